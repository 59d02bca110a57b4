//! Refuses a local that must move into the frame, if a copy of its address is kept from before `coro.begin`.
//!
//! Until the frame exists, the local is on the stack. `relocate` can work out again each pointer that is a value of
//! the coroutine, but it cannot find a copy in memory, which would go on leading to the stack:
//!
//! ```text
//! store ptr %x, ptr @kept         ; the address on the stack
//! %h = coro.begin(…)              ; from here on, %x is in the frame
//! ```
//!
//! Only a copy that can be seen counts. A function without a body is taken to keep none, and so is the frame's
//! allocator: C++ shows `operator new` the original parameters, and not the copies in the frame.

use super::locals::Local;
use super::shape::Shape;
use crate::analysis::graph::{self, NodeSet};
use crate::analysis::{Accesses, Uses, is_alloca};
use crate::diag::{Code, Diagnostic};
use crate::ir::*;
use rustc_hash::FxHashMap;

pub(super) fn check(module: &Module, function: &Function, shape: &Shape, locals: &[Local]) -> Result<(), Diagnostic> {
    let cfg = &shape.cfg;
    let late = cfg.after([cfg.block_of(shape.begin)]);
    let allocating = allocating_blocks(function, shape);
    let is_early = |inst: Inst| !cfg.precedes(shape.begin, inst) && !late.contains(&cfg.block_of(inst));
    let is_allocation = |inst: Inst| {
        function[shape.begin].args[1] == inst.into()
            || allocating.iter().any(|&block| cfg.dominators().dominates(block, cfg.block_of(inst)))
    };
    let counts = |inst: Inst| is_early(inst) && !is_allocation(inst);
    let mut search = Search { module, uses: FxHashMap::default() };
    for local in locals.iter().filter(|local| local.verdict.is_ok()) {
        let mut escapes = local.accesses.escapes.iter().copied().filter(|&escape| counts(escape));
        let Some(escape) = escapes.find(|&it| search.keeps(function, shape, &local.accesses, it, &counts, &is_early))
        else {
            continue;
        };
        let message = "this keeps the address of a local before `coro.begin`, and the local then moves into the frame";
        let error = Diagnostic::error(Code::EarlyEscape, module.span(function[escape].origin), message)
            .with_label(module.span(function.value_origin(local.address)), "the local")
            .with_label(module.span(function[shape.begin].origin), "it has another address from here on");
        return Err(error.with_help("The copy would lead to a dead stack slot. Make it after `coro.begin`."));
    }
    Ok(())
}

/// The blocks that are entered when `coro.alloc` asks for memory.
fn allocating_blocks(function: &Function, shape: &Shape) -> Vec<Block> {
    let users = |value: Inst| shape.uses.of(value).iter().map(|used| used.inst);
    let tests = users(shape.id).filter(|&inst| function[inst].is(Intrinsic::CoroAlloc)).flat_map(users);
    tests.filter(|&test| function[test].op == Op::Br).map(|test| function[test].targets[0]).collect()
}

/// A value that holds the address, in a callee or (with `None`) in the coroutine itself.
type Holder = (Option<Symbol>, Value);

struct Search<'a> {
    module: &'a Module,
    uses: FxHashMap<Symbol, Uses>,
}

impl Search<'_> {
    /// Follows the address from one escape, through callees and their locals, until a copy outlasts them.
    fn keeps(
        &mut self,
        coroutine: &Function,
        shape: &Shape,
        local: &Accesses,
        escape: Inst,
        counts: &impl Fn(Inst) -> bool,
        is_early: &impl Fn(Inst) -> bool,
    ) -> bool {
        let module = self.module;
        let Some(first) = holders(module, coroutine, &shape.uses, &local.aliases, escape, is_early) else {
            return true;
        };
        let mut is_kept = false;
        graph::reachable(first, |(callee, value): Holder| {
            let function = callee.and_then(|callee| module.function(callee)).map_or(coroutine, |callee| callee);
            let uses = callee.map_or(&shape.uses, |it| self.uses.entry(it).or_insert_with(|| Uses::new(function)));
            let accesses = Accesses::of(module, function, uses, value, None);
            let mut next = Vec::new();
            for &escape in accesses.escapes.iter().filter(|&&escape| callee.is_some() || counts(escape)) {
                match holders(module, function, uses, &accesses.aliases, escape, &|it| callee.is_some() || is_early(it))
                {
                    Some(more) => next.extend(more.into_iter().map(|(other, value)| (other.or(callee), value))),
                    None => is_kept = true,
                }
            }
            next
        });
        is_kept
    }
}

/// Where one of the `aliases` goes at `escape`, or `None` if it gets beyond what can be followed.
fn holders(
    module: &Module,
    function: &Function,
    uses: &Uses,
    aliases: &NodeSet<Value>,
    escape: Inst,
    is_early: &dyn Fn(Inst) -> bool,
) -> Option<Vec<Holder>> {
    let data = &function[escape];
    match data.op {
        Op::Store(_) if !aliases.contains(&data.args[0]) => Some(Vec::new()),
        Op::Store(_) => {
            let slot = function.without_casts(data.args[1]);
            let reads = is_alloca(function, slot).then(|| Accesses::of(module, function, uses, slot, None).reads)?;
            let is_followed = |&read: &Inst| matches!(function[read].op, Op::Load(_)) && is_early(read);
            reads.iter().all(is_followed).then(|| reads.iter().map(|&load| (None, load.into())).collect())
        }
        Op::Cast(_) => Some(vec![(None, escape.into())]),
        Op::Call(_) => {
            let symbol = data.args[0].as_global()?;
            let callee = module.function(symbol).filter(|callee| !callee.has(AttrKind::PresplitCoroutine))?;
            let given = (0..callee.params.len() as u32).zip(data.call_args()).filter(|(_, arg)| aliases.contains(*arg));
            Some(given.filter(|_| !callee.is_declaration()).map(|(at, _)| (Some(symbol), Value::Param(at))).collect())
        }
        Op::Intrinsic(_) | Op::Load(_) => Some(Vec::new()),
        _ => None,
    }
}
