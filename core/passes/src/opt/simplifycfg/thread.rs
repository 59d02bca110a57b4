//! Jump threading: an edge that brings a constant to a phi, and so decides a branch soon after, gets a copy of the
//! blocks on the way that goes straight on.
//!
//! Clang shares one clean-up between all ways out of a scope, and then switches on a number to find the way again:
//!
//! ```text
//! %dest = phi [0, %resumed], [2, %destroyed]
//! call @llvm.lifetime.end(%awaiter)
//! switch %dest, %cleanup [0, %carry.on]
//! ```
//!
//! Until that is undone, a coroutine that is being destroyed seems able to carry on.
//!
//! Copying a loop's header can give the loop a second way in, which WebAssembly pays for dearly. It is tried only to
//! get past a `switch`, such as that of a resume function inlined into a loop, and kept only if all loops stay whole.

use super::{extend_phis, redirect};
use crate::opt::edit::Edit;
use crate::opt::{algebra, evaluate};
use crate::remark::Simplification;
use coroscope_ir::analysis::graph::Dominators;
use coroscope_ir::analysis::{Cfg, block_order};
use coroscope_ir::sort::sort_by_rank;
use coroscope_ir::transform::tidy;
use coroscope_ir::transform::variable::Variables;
use coroscope_ir::*;
use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;
use std::collections::BTreeMap;

/// The most that one edge may have copied: instructions that will still be there after folding, and all others.
const MOST_COSTLY: usize = 6;
const MOST_COPIED: usize = 64;

/// A phi or a `switch` with more operands than this is put in a hash table, as it may be asked once for each.
const MOST_SEARCHED: usize = 16;

/// The blocks that control must pass after leaving `from` for the first of them, before it comes to `target`.
struct Route {
    from: Block,
    blocks: Vec<Block>,
    target: Block,
}

pub(super) fn thread(edit: &mut Edit) {
    let (mut found, is_header) = routes(edit, !edit.is_coroutine());
    let passes_header = |route: &Route| route.blocks.iter().any(|&block| is_header[block]);
    if found.iter().any(passes_header) {
        let mut trial = Function::clone(&edit.function);
        follow(&mut trial, &found);
        let successors = |block| trial.successors(block).iter().copied();
        if Dominators::new(trial.entry(), successors).is_reducible(successors) {
            edit.function = Cow::Owned(trial);
            edit.order = block_order(&edit.function);
            return edit.count(Simplification::Threaded, found.len());
        }
        (found, _) = routes(edit, false);
    }
    if !found.is_empty() {
        follow(edit.function.to_mut(), &found);
        edit.order = block_order(&edit.function);
        edit.count(Simplification::Threaded, found.len());
    }
}

fn follow(function: &mut Function, routes: &[Route]) {
    let copies = copy_routes(function, routes);
    tidy::unreachable_blocks(function);
    merge_copies(function, &copies);
}

/// Also gives the loops' headers.
fn routes(edit: &Edit, may_pass_headers: bool) -> (Vec<Route>, SecondaryMap<Block, bool>) {
    let (module, function) = (&*edit.module, &*edit.function);
    let mut finder = Finder {
        module,
        function,
        may_pass_headers,
        is_header: SecondaryMap::new(),
        entries: FxHashMap::default(),
        cases: FxHashMap::default(),
    };
    let (mut is_seen, mut edges) = (SecondaryMap::<Block, bool>::new(), Vec::new());
    for &block in &edit.order {
        is_seen[block] = true;
        function.successors(block).iter().filter(|&&to| is_seen[to]).for_each(|&to| finder.is_header[to] = true);
        for phi in function.phis(block).filter(|&phi| function[phi].args.len() > 1) {
            edges.extend(
                function[phi]
                    .incoming()
                    .filter(|&(_, value)| is_telling(function, value))
                    .map(|(from, _)| (from, block)),
            );
        }
    }
    sort_by_rank(&mut edges, |(from, to)| u64::from(from.as_u32()) << 32 | u64::from(to.as_u32()));
    edges.dedup();
    (edges.into_iter().filter_map(|(from, block)| finder.route(from, block)).collect(), finder.is_header)
}

/// Whether a branch could be decided by knowing that it tests this value.
fn is_telling(function: &Function, value: Value) -> bool {
    matches!(value, Value::Int(..) | Value::NULL | Value::Global(_))
        || function.definition(value).is_some_and(|data| data.is(Intrinsic::CoroBegin))
}

struct Finder<'a> {
    module: &'a Module,
    function: &'a Function,
    may_pass_headers: bool,
    is_header: SecondaryMap<Block, bool>,
    /// The entries of the phis met so far, as one phi may have thousands.
    entries: FxHashMap<Inst, FxHashMap<Block, Value>>,
    /// The same for the cases of each `switch`.
    cases: FxHashMap<Inst, FxHashMap<Value, Block>>,
}

impl Finder<'_> {
    fn route(&mut self, from: Block, first: Block) -> Option<Route> {
        let function = self.function;
        let (mut blocks, mut known) = (Vec::new(), Vec::<(Value, Value)>::new());
        let (mut block, mut decided, mut costly, mut copied) = (first, None, 0, 0);
        let mut has_passed_header = false;
        'route: while !blocks.contains(&block) && (self.may_pass_headers || !self.is_header[block]) {
            has_passed_header |= self.is_header[block];
            // A block's phis all read what was known before it.
            let known_before = known.len();
            let (&last, body) = function[block].insts.split_last()?;
            copied += 1 + body.len();
            for &inst in body.iter().filter(|_| copied <= MOST_COPIED) {
                let data = &function[inst];
                let value = match data.op {
                    Op::Phi => {
                        let value = look_up(&known[..known_before], self.entry(inst, *blocks.last().unwrap_or(&from))?);
                        known.extend(is_telling(function, value).then_some((inst.into(), value)));
                        continue;
                    }
                    Op::Intrinsic(Intrinsic::LifetimeEnd) => continue,
                    Op::Load(_) | Op::Store(_) | Op::Intrinsic(Intrinsic::CoroSubfnAddr) => None,
                    Op::Call(_) if may_copy(self.module, data) => None,
                    _ if data.is_pure() => self.result(data, &known),
                    _ => break 'route,
                };
                known.extend(value.map(|value| (inst.into(), value)));
                costly += usize::from(value.is_none());
            }
            let next = self.target(last, &known);
            let Some(next) = next.filter(|_| costly <= MOST_COSTLY && copied <= MOST_COPIED) else { break };
            blocks.push(block);
            if function[last].op == Op::Switch || !(has_passed_header || function[last].is_jump()) {
                decided = Some((blocks.len(), next));
            }
            block = next;
        }
        let (length, target) = decided?;
        blocks.truncate(length);
        Some(Route { from, blocks, target })
    }

    fn entry(&mut self, phi: Inst, from: Block) -> Option<Value> {
        let data = &self.function[phi];
        if data.args.len() <= MOST_SEARCHED {
            return data.incoming().find(|&(source, _)| source == from).map(|(_, value)| value);
        }
        self.entries.entry(phi).or_insert_with(|| data.incoming().collect()).get(&from).copied()
    }

    fn target(&mut self, terminator: Inst, known: &[(Value, Value)]) -> Option<Block> {
        let data = &self.function[terminator];
        let Some(switch) = data.as_switch().filter(|_| data.args.len() > MOST_SEARCHED) else {
            return evaluate::target(data, |test| Some(look_up(known, test)));
        };
        let test = Some(look_up(known, switch.value)).filter(|test| test.as_int().is_some())?;
        let cases = self.cases.entry(terminator).or_insert_with(|| switch.cases().collect());
        Some(cases.get(&test).copied().unwrap_or(switch.default))
    }

    fn result(&self, data: &InstData, known: &[(Value, Value)]) -> Option<Value> {
        let args = data.args.iter().map(|&arg| look_up(known, arg));
        let data = InstData::new(data.op.clone(), data.ty, args, data.origin);
        match algebra::simplify(self.module, self.function, &data)? {
            algebra::Simpler::Is(value) if value.is_constant() => Some(value),
            _ => None,
        }
    }
}

fn may_copy(module: &Module, call: &InstData) -> bool {
    let callee = module.function_at(view::Call::of(call).callee);
    let is_marked = |kind| call.attrs.function().has(kind) || callee.is_some_and(|callee| callee.has(kind));
    call.ty != Type::TOKEN && !is_marked(AttrKind::NoDuplicate) && !is_marked(AttrKind::Convergent)
}

fn look_up(known: &[(Value, Value)], value: Value) -> Value {
    known.iter().find(|&&(of, _)| of == value).map_or(value, |&(_, value)| value)
}

/// Copies the blocks of each route. All operands still name the originals; the result lists each one's copies.
fn copy_routes(function: &mut Function, routes: &[Route]) -> BTreeMap<Inst, Vec<Inst>> {
    let (mut copies, mut placed) = (BTreeMap::<Inst, Vec<Inst>>::new(), Vec::new());
    let (mut new_edges, mut entries) = (FxHashMap::<Block, Vec<_>>::default(), FxHashMap::default());
    // A switch may have several edges to a route's first block, and a phi needs an entry for each.
    let (mut edge_counts, mut redirected) = (FxHashMap::<(Block, Block), usize>::default(), Vec::new());
    for &from in &function.order {
        function.successors(from).iter().for_each(|&to| *edge_counts.entry((from, to)).or_default() += 1);
    }
    for route in routes {
        let ways_in = edge_counts[&(route.from, route.blocks[0])];
        let (mut from, mut from_copy) = (route.from, route.from);
        let new: Vec<_> =
            route.blocks.iter().map(|&b| function.new_block(function[b].name.clone(), function[b].origin)).collect();
        for (index, (&block, &copy)) in route.blocks.iter().zip(&new).enumerate() {
            for inst in function[block].insts.clone() {
                let old = &function[inst];
                let data = if old.is_terminator() {
                    let target = new.get(index + 1).copied().unwrap_or(route.target);
                    InstData { begins: old.begins.clone(), ..InstData::jump(target, old.origin) }
                } else if old.is_phi() {
                    let values: &FxHashMap<_, _> = entries.entry(inst).or_insert_with(|| old.incoming().collect());
                    let edges = if index > 0 { 1 } else { ways_in };
                    let phi = InstData::new(Op::Phi, old.ty, std::iter::repeat_n(values[&from], edges), old.origin);
                    InstData { name: old.name.clone(), targets: std::iter::repeat_n(from_copy, edges).collect(), ..phi }
                } else {
                    old.clone()
                };
                let has_result = data.ty != Type::VOID;
                let inst_copy = function.append(copy, data);
                function.marks.prepend(inst_copy, function.marks.before(inst).to_vec());
                if has_result {
                    copies.entry(inst).or_default().push(inst_copy);
                }
            }
            placed.push((route.from, copy));
            (from, from_copy) = (block, copy);
        }
        new_edges.entry(route.target).or_default().push((from_copy, from));
        redirected.extend(std::iter::repeat_n((route.from, route.blocks[0], new[0]), ways_in));
    }
    redirect(function, redirected);
    new_edges.iter().for_each(|(&target, edges)| extend_phis(function, target, edges));
    function.place_after(placed);
    copies
}

/// Points each use of a copied instruction at the version that reaches it.
fn merge_copies(function: &mut Function, copies: &BTreeMap<Inst, Vec<Inst>>) {
    let cfg = Cfg::new(function);
    let (originals, mut uses) =
        (copies.keys().copied().collect::<FxHashSet<_>>(), FxHashMap::<Inst, Vec<_>>::default());
    for (block, inst) in function.placed() {
        let data = &function[inst];
        for (operand, original) in data.args.iter().enumerate().filter_map(|(at, arg)| Some((at, arg.as_inst()?))) {
            if originals.contains(&original) {
                let read_in = if data.is_phi() { data.incoming_block(operand) } else { block };
                uses.entry(original).or_default().push((inst, operand, read_in));
            }
        }
    }
    let (mut marks, mut marked) = (std::mem::take(&mut function.marks), FxHashMap::<Inst, Vec<_>>::default());
    for (anchor, mark) in marks.iter_mut().filter(|&(anchor, _)| cfg.is_placed(anchor)) {
        if let Some(original) = mark.state.operand().and_then(Value::as_inst).filter(|it| originals.contains(it)) {
            marked.entry(original).or_default().push((cfg.block_of(anchor), mark));
        }
    }
    let mut variables = Variables::new(&cfg, Value::Undef);
    for (original, copies) in copies {
        variables.begin(function[*original].ty, function[*original].name.clone(), function[*original].origin);
        for &version in copies.iter().chain([original]).filter(|&&version| cfg.is_placed(version)) {
            variables.define(cfg.block_of(version), version.into());
        }
        for (user, operand, block) in uses.remove(original).unwrap_or_default() {
            let version = variables.defined_in(block).unwrap_or_else(|| variables.on_entry(function, block));
            function[user].set_operand(operand, version);
        }
        for (block, mark) in marked.remove(original).unwrap_or_default() {
            *mark = mark.translated(|_| variables.defined_in(block).or_else(|| variables.existing_on_entry(block)));
        }
    }
    function.marks = marks;
    variables.finish(function);
}
