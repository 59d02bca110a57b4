//! Finds what a variable holds on entry to a block, given what it holds at the end of the blocks that set it.
//!
//! This is the lookup of Braun et al., "Simple and Efficient Construction of SSA Form" (2013), for many variables in
//! turn. It costs what the variable's live range does, and makes a phi at each join in that range; the needless ones
//! go when it finishes.

use super::tidy;
use crate::analysis::Cfg;
use crate::ir::{Block, Function, Inst, InstData, Name, Op, Origin, Patch, Type, Value};
use cranelift_entity::SecondaryMap;

pub struct Variables<'a> {
    cfg: &'a Cfg,
    pub patch: Patch,
    /// An empty phi of the current variable.
    phi: InstData,
    /// Each entry has the number of its variable, so that nothing needs clearing between them.
    at_end: SecondaryMap<Block, Option<(u32, Value)>>,
    at_start: SecondaryMap<Block, Option<(u32, Value)>>,
    current: u32,
    first_phi: Option<Inst>,
}

impl<'a> Variables<'a> {
    /// All blocks of `cfg` must be reachable.
    pub fn new(cfg: &'a Cfg) -> Variables<'a> {
        Variables {
            cfg,
            patch: Patch::default(),
            phi: InstData::new(Op::Phi, Type::VOID, [], Origin::default()),
            at_end: SecondaryMap::new(),
            at_start: SecondaryMap::new(),
            current: 0,
            first_phi: None,
        }
    }

    /// Turns to another variable, whose phis get this name and origin.
    pub fn begin(&mut self, ty: Type, name: Option<Name>, origin: Origin) {
        self.phi = InstData { name, ..InstData::new(Op::Phi, ty, [], origin) };
        self.current += 1;
    }

    /// All of a variable's definitions must come before its first lookup.
    pub fn define(&mut self, block: Block, value: Value) {
        self.at_end[block] = Some((self.current, value));
    }

    pub fn defined_in(&self, block: Block) -> Option<Value> {
        self.at_end[block].filter(|&(variable, _)| variable == self.current).map(|(_, value)| value)
    }

    pub fn on_entry(&mut self, function: &mut Function, block: Block) -> Value {
        let mut unfinished = Vec::new();
        let value = self.nearest(function, block, &mut unfinished);
        while let Some((join, phi)) = unfinished.pop() {
            for &from in self.cfg.predecessors(join) {
                let value = self.defined_in(from).unwrap_or_else(|| self.nearest(function, from, &mut unfinished));
                function[phi].args.push(value);
                function[phi].targets.push(from);
            }
        }
        value
    }

    /// Walks back to a definition, or to a join, which gets a phi that is still to be filled.
    fn nearest(&mut self, function: &mut Function, start: Block, unfinished: &mut Vec<(Block, Inst)>) -> Value {
        let mut block = start;
        let value = loop {
            match (self.at_start[block], self.cfg.predecessors(block)) {
                (Some((variable, value)), _) if variable == self.current => break value,
                (_, []) => break Value::Undef(self.phi.ty),
                (_, &[from]) if let Some(value) = self.defined_in(from) => break value,
                (_, &[from]) => block = from,
                _ => {
                    let phi = function.insts.push(self.phi.clone());
                    self.first_phi.get_or_insert(phi);
                    self.patch.insert_phis(block, [phi]);
                    unfinished.push((block, phi));
                    break phi.into();
                }
            }
        };
        let passed = std::iter::successors(Some(start), |&at| (at != block).then(|| self.cfg.predecessors(at)[0]));
        passed.for_each(|at| self.at_start[at] = Some((self.current, value)));
        value
    }

    pub fn finish(self, function: &mut Function) {
        self.patch.apply(function);
        if let Some(first) = self.first_phi {
            tidy::trivial_phis(function, |phi| phi >= first);
        }
    }
}
