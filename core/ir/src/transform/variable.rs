//! Finds what a variable holds on entry to a block, given what it holds at the end of the blocks that set it.
//!
//! Its values can meet only in the iterated dominance frontier of those blocks (Cytron et al., 1991). So the answer
//! lies in the nearest dominator that is such a join or sets the variable, which a binary search finds. A join gets
//! its phi when it is first asked for. The blocks that a variable only passes through cost nothing.

use super::tidy;
use crate::analysis::Cfg;
use crate::analysis::graph::{Dominators, Frontiers, NodeSet};
use crate::sort::sort_by_rank;
use crate::{Block, Function, Inst, InstData, Name, Op, Origin, Patch, Type, Value};
use rustc_hash::FxHashMap;
use std::cell::OnceCell;

/// Answers for many variables in turn.
pub struct Variables<'a> {
    cfg: &'a Cfg,
    pub patch: Patch,
    /// What a variable holds before it is set.
    unset: fn(Type) -> Value,
    /// How many entries the phis that were made so far have.
    pub phi_entries: usize,
    frontiers: OnceCell<Frontiers<'a, Block>>,
    first_phi: Option<Inst>,
    current: Variable,
}

struct Variable {
    empty_phi: InstData,
    at_end: FxHashMap<Block, Value>,
    phis: FxHashMap<Block, Inst>,
    survey: Option<Survey>,
}

impl Variable {
    fn new(ty: Type, name: Option<Name>, origin: Origin) -> Variable {
        let empty_phi = InstData { name, ..InstData::new(Op::Phi, ty, [], origin) };
        Variable { empty_phi, at_end: FxHashMap::default(), phis: FxHashMap::default(), survey: None }
    }
}

impl<'a> Variables<'a> {
    /// All blocks of `cfg` must be reachable.
    pub fn new(cfg: &'a Cfg, unset: fn(Type) -> Value) -> Variables<'a> {
        let current = Variable::new(Type::VOID, None, Origin::default());
        let (patch, frontiers) = (Patch::default(), OnceCell::new());
        Variables { cfg, patch, unset, phi_entries: 0, frontiers, first_phi: None, current }
    }

    /// Turns to another variable, whose phis get this name and origin.
    pub fn begin(&mut self, ty: Type, name: Option<Name>, origin: Origin) {
        self.current = Variable::new(ty, name, origin);
    }

    /// All of a variable's definitions must come before its first lookup.
    pub fn define(&mut self, block: Block, value: Value) {
        self.current.at_end.insert(block, value);
    }

    pub fn defined_in(&self, block: Block) -> Option<Value> {
        self.current.at_end.get(&block).copied()
    }

    pub fn on_entry(&mut self, function: &mut Function, block: Block) -> Value {
        let mut unfinished = Vec::new();
        let value = self.nearest(function, block, &mut unfinished);
        while let Some((join, phi)) = unfinished.pop() {
            self.phi_entries += self.cfg.predecessors(join).len();
            for &from in self.cfg.predecessors(join) {
                let value = self.defined_in(from).unwrap_or_else(|| self.nearest(function, from, &mut unfinished));
                function[phi].add_incoming(from, value);
            }
        }
        value
    }

    /// The value on entry to `block`, unless that needs a phi which nothing has asked for.
    pub fn existing_on_entry(&mut self, block: Block) -> Option<Value> {
        self.value_or_join(block).map_or_else(|join| self.current.phis.get(&join).map(|&phi| phi.into()), Some)
    }

    /// The value on entry to `block`, or else the join whose phi that is.
    fn value_or_join(&mut self, block: Block) -> Result<Value, Block> {
        let (dominators, unset) = (self.cfg.dominators(), (self.unset)(self.current.empty_phi.ty));
        let Some(parent) = dominators.parent(block) else { return Ok(unset) };
        let survey = self.survey_below(parent);
        if survey.joins.contains(&block) {
            return Err(block);
        }
        survey.source(dominators, parent).map_or(Ok(unset), |source| self.defined_in(source).ok_or(source))
    }

    /// The value on entry to `block`. If that is a new phi, it is still to be filled.
    fn nearest(&mut self, function: &mut Function, block: Block, unfinished: &mut Vec<(Block, Inst)>) -> Value {
        let join = match self.value_or_join(block) {
            Ok(value) => return value,
            Err(join) => join,
        };
        let new_phi = || {
            let phi = function.insts.push(self.current.empty_phi.clone());
            self.first_phi.get_or_insert(phi);
            self.patch.insert_phis(join, [phi]);
            unfinished.push((join, phi));
            phi
        };
        Value::Inst(*self.current.phis.entry(join).or_insert_with(new_phi))
    }

    /// A survey that covers what `block` dominates. Most variables are used only below the block that first sets them,
    /// and then the joins on the way out of their scope, which may be thousands, need not be found.
    fn survey_below(&mut self, block: Block) -> &Survey {
        let (cfg, variable) = (self.cfg, &mut self.current);
        let dominators = cfg.dominators();
        let set = || variable.at_end.keys().copied();
        let too_narrow = variable.survey.take_if(|survey| !dominators.dominates(survey.top, block));
        variable.survey.get_or_insert_with(|| {
            let first = set().min_by_key(|&block| dominators.position(block));
            let top = first.filter(|&first| too_narrow.is_none() && dominators.dominates(first, block));
            let frontiers = self.frontiers.get_or_init(|| Frontiers::new(dominators, |block| cfg.predecessors(block)));
            Survey::new(dominators, frontiers, top.unwrap_or(dominators.order()[0]), set().collect())
        })
    }

    pub fn finish(self, function: &mut Function) {
        self.patch.apply(function);
        if let Some(first) = self.first_phi {
            tidy::trivial_phis(function, |phi| phi >= first);
        }
    }
}

/// Where one variable's value can change, in the blocks that `top` dominates.
struct Survey {
    top: Block,
    joins: NodeSet<Block>,
    /// From each of these places in a preorder of the dominator tree on, the nearest block that sets it or is a join.
    sources: Vec<(usize, Option<Block>)>,
}

impl Survey {
    fn new(
        dominators: &Dominators<Block>,
        frontiers: &Frontiers<Block>,
        top: Block,
        mut changing: Vec<Block>,
    ) -> Survey {
        let joins = frontiers.iterated(&changing, top);
        changing.extend(&joins);
        sort_by_rank(&mut changing, |&block| dominators.subtree(block).start as u64);

        let (mut sources, mut open) = (vec![(0, None)], Vec::new());
        for next in changing.into_iter().map(Some).chain([None]) {
            while let Some(left) = open.pop_if(|&mut last| next.is_none_or(|next| !dominators.dominates(last, next))) {
                sources.push((dominators.subtree(left).end, open.last().copied()));
            }
            sources.extend(next.map(|block| (dominators.subtree(block).start, next)));
            open.extend(next);
        }
        Survey { top, joins, sources }
    }

    /// The block that decides the value at the end of `block`, unless the variable is not set there.
    fn source(&self, dominators: &Dominators<Block>, block: Block) -> Option<Block> {
        let place = dominators.subtree(block).start;
        self.sources[self.sources.partition_point(|&(start, _)| start <= place) - 1].1
    }
}
