//! Blocks, and variables that become SSA values.
//!
//! Reading a variable that the block has not written gives a stand-in. Once every edge is known, each of these is
//! replaced by the value that reaches its block, with phis where paths meet.

use super::Emitter;
use crate::ty::Ty;
use coroscope_ir::analysis::Cfg;
use coroscope_ir::debug_info::{self, AccessKind};
use coroscope_ir::diag::limits;
use coroscope_ir::marks::State;
use coroscope_ir::transform::tidy;
use coroscope_ir::transform::variable::Variables;
use coroscope_ir::{Block, Inst, InstData, Name, Op, Origin, Type, Value};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

#[derive(Clone, Copy)]
pub(super) struct Variable(usize);

struct VariableData {
    name: Name,
    ty: Type,
    origin: Origin,
    /// Its entry in the table, if it is one of the compiler's that may last across a suspend.
    hidden: Option<debug_info::Variable>,
    /// What each block has last written to it.
    written: FxHashMap<Block, Value>,
    /// The stand-in for its value on entry to each block that reads that, in the order of the text.
    stand_ins: IndexMap<Block, Inst, FxBuildHasher>,
}

pub(super) struct Flow {
    current: Block,
    variables: Vec<VariableData>,
    /// Blocks that matter even if they hold only a jump.
    kept: FxHashSet<Block>,
}

impl Flow {
    pub fn starting_at(entry: Block) -> Flow {
        Flow { current: entry, variables: Vec::new(), kept: FxHashSet::from_iter([entry]) }
    }
}

impl Emitter<'_> {
    pub(super) fn new_block(&mut self, name: &str) -> Block {
        self.build.function.new_block(name, self.build.origin)
    }

    /// Goes on in `block`. The current one must have its terminator.
    pub(super) fn start(&mut self, block: Block) {
        self.build.append_to(self.flow.current);
        self.place_marks(self.flow.current);
        self.build.function.order.push(block);
        self.flow.current = block;
    }

    /// Falls through into `block`.
    pub(super) fn enter(&mut self, block: Block) {
        self.build.jump(block);
        self.start(block);
    }

    /// A place for the statements behind a jump.
    pub(super) fn start_unreachable(&mut self) {
        let block = self.new_block("unreachable");
        self.start(block);
    }

    /// Goes on in a new block if `condition` holds, and else leaves for `otherwise`.
    pub(super) fn only_if(&mut self, condition: Value, name: &str, otherwise: Block) {
        let block = self.new_block(name);
        self.build.branch(condition, block, otherwise);
        self.start(block);
    }

    /// Leaves for `otherwise` if `condition` holds, and else goes on in a new block.
    pub(super) fn unless(&mut self, condition: Value, name: &str, otherwise: Block) {
        let block = self.new_block(name);
        self.build.branch(condition, otherwise, block);
        self.start(block);
    }

    pub(super) fn current_block(&self) -> Block {
        self.flow.current
    }

    pub(super) fn keep_block(&mut self) {
        self.flow.kept.insert(self.flow.current);
    }

    pub(super) fn variable(&mut self, name: &str, ty: Type) -> Variable {
        let (name, origin) = (name.into(), self.build.origin);
        self.flow.variables.push(VariableData {
            name,
            ty,
            origin,
            hidden: None,
            written: FxHashMap::default(),
            stand_ins: IndexMap::default(),
        });
        Variable(self.flow.variables.len() - 1)
    }

    /// One that the table of source variables lists as the compiler's, for this purpose.
    pub(super) fn hidden_variable(&mut self, name: &str, ty: Type, purpose: &'static str) -> Variable {
        let variable = self.variable(name, ty);
        if ty != Type::VOID {
            let ty = if ty == Type::DOUBLE { self.source_type(&Ty::F64) } else { self.type_like(ty) };
            let (entry, span) = (self.hidden(purpose, ty), self.build.module.span(self.build.origin));
            let data = &mut self.flow.variables[variable.0];
            (data.hidden, data.origin) = (Some(entry), self.program.origin(self.build.module, span, Some(entry)));
        }
        variable
    }

    pub(super) fn write(&mut self, variable: Variable, value: Value) {
        self.keep_block();
        if let Some(hidden) = self.flow.variables[variable.0].hidden {
            self.note_state(hidden, State::is(value));
            self.note_hidden_access(hidden, AccessKind::Set);
        }
        self.flow.variables[variable.0].written.insert(self.flow.current, value);
    }

    pub(super) fn read(&mut self, variable: Variable) -> Value {
        self.keep_block();
        if let Some(hidden) = self.flow.variables[variable.0].hidden {
            self.note_hidden_access(hidden, AccessKind::Read);
        }
        let (block, data) = (self.flow.current, &mut self.flow.variables[variable.0]);
        let stand_in = || self.build.function.insts.push(InstData::new(Op::Phi, data.ty, [], data.origin));
        match data.written.get(&block) {
            Some(&value) => value,
            None => Value::Inst(*data.stand_ins.entry(block).or_insert_with(stand_in)),
        }
    }

    pub(super) fn finish_flow(&mut self) {
        self.build.append_to(self.flow.current);
        self.skip_empty_blocks();
        tidy::unreachable_blocks(self.build.function);
        self.replace_stand_ins();
        tidy::dead_code(self.build.function);
        tidy::join_blocks(self.build.function, |_| true);
    }

    fn skip_empty_blocks(&mut self) {
        let function = &mut *self.build.function;
        let mut onward = FxHashMap::<Block, Block>::default();
        let resolve = |onward: &FxHashMap<Block, Block>, block| {
            std::iter::successors(Some(block), |block| onward.get(block).copied()).last().unwrap_or(block)
        };
        for &block in function.order.iter().rev().filter(|block| !self.flow.kept.contains(block)) {
            let first = &function[function[block].insts[0]];
            if let Some(target) = first.as_jump().map(|jump| resolve(&onward, jump.target))
                && target != block
            {
                onward.insert(block, target);
            }
        }
        // The marks of a block that is skipped move up to the branches that lead there. They set only variables that are
        // never assigned, and those are not in scope on a branch's other edge.
        for &block in function.order.iter().filter(|block| !onward.contains_key(block)) {
            let last = function.terminator(block);
            for mut skipped in function[last].targets.clone() {
                while onward.contains_key(&skipped) {
                    let marks = function.marks.before(function.terminator(skipped)).to_vec();
                    marks.into_iter().for_each(|mark| function.marks.push(last, mark));
                    skipped = function.successors(skipped)[0];
                }
            }
        }
        for target in function.insts.values_mut().flat_map(|data| &mut data.targets) {
            *target = resolve(&onward, *target);
        }
    }

    fn replace_stand_ins(&mut self) {
        let function = &mut *self.build.function;
        let cfg = Cfg::new(function);
        let (mut variables, earlier) = (Variables::new(&cfg, Value::Poison), self.program.phi_entries.get());
        for VariableData { name, ty, origin, written, stand_ins, .. } in std::mem::take(&mut self.flow.variables) {
            // The program is then refused, so the remaining stand-ins are never looked at.
            if earlier + variables.phi_entries > limits::PHI_ENTRIES {
                break;
            }
            variables.begin(ty, Some(name), origin);
            for (block, value) in written.into_iter().filter(|&(block, _)| cfg.is_reachable(block)) {
                variables.define(block, value);
            }
            for (block, stand_in) in stand_ins.into_iter().filter(|&(block, _)| cfg.is_reachable(block)) {
                let value = variables.on_entry(function, block);
                variables.patch.replace_uses(stand_in.into(), value);
            }
        }
        self.program.phi_entries.set(earlier + variables.phi_entries);
        variables.finish(function);
    }
}
