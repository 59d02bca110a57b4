//! A plain search of a coroutine's control-flow graph, one instruction at a time.
//!
//! It shares no code with the analyses whose answers it checks, and is as simple as it can be, not as fast.

use coroscope_ir::{Block, Function, Inst, Intrinsic, Value};
use std::collections::{HashMap, HashSet};

pub struct Paths<'a> {
    function: &'a Function,
    /// The block of each instruction, and its position there.
    places: HashMap<Inst, (Block, usize)>,
    /// The values that a `switch` tests, and those that reach it through phis.
    selectors: HashSet<Value>,
}

/// Clang sends all exits from a scope through one clean-up, and a `switch` behind it tells them apart by a phi of
/// constants. So a search remembers the latest constant that such a phi got, or it would find paths that no run takes.
type Selected = Option<(Value, Value)>;

impl<'a> Paths<'a> {
    pub fn new(function: &'a Function) -> Paths<'a> {
        let positions =
            |&block: &Block| function[block].insts.iter().enumerate().map(move |(at, &it)| (it, (block, at)));
        let mut waiting: Vec<_> = function.instructions().filter_map(|(_, it)| Some(it.as_switch()?.value)).collect();
        let mut selectors = HashSet::new();
        while let Some(value) = waiting.pop() {
            if let Some(phi) = function.definition(value).filter(|data| data.is_phi() && selectors.insert(value)) {
                waiting.extend(&phi.args);
            }
        }
        Paths { function, places: function.order.iter().flat_map(positions).collect(), selectors }
    }

    pub fn first(&self) -> Inst {
        self.function[self.function.entry()].insts[0]
    }

    pub fn is_suspend(&self, inst: Inst) -> bool {
        let suspends = [Intrinsic::CoroSuspend, Intrinsic::CoroSuspendRetcon, Intrinsic::CoroSuspendAsync];
        suspends.into_iter().any(|suspend| self.function[inst].is(suspend))
    }

    /// The instructions that may run after one of `starts`. One for which `stops` holds is reached, but not passed.
    pub fn after(&self, starts: impl IntoIterator<Item = Inst>, stops: impl Fn(Inst) -> bool) -> HashSet<Inst> {
        let mut waiting: Vec<_> = starts.into_iter().flat_map(|start| self.successors(start, None)).collect();
        let mut seen = HashSet::new();
        while let Some((inst, selected)) = waiting.pop() {
            if seen.insert((inst, selected)) && !stops(inst) {
                waiting.extend(self.successors(inst, selected));
            }
        }
        seen.into_iter().map(|(inst, _)| inst).collect()
    }

    /// Two ways on are left out, since they return to the caller and are no part of the coroutine's own life: that
    /// which `coro.suspend` takes as it suspends, and that past `coro.end`.
    fn successors(&self, inst: Inst, selected: Selected) -> Vec<(Inst, Selected)> {
        let (function, (block, position)) = (self.function, self.places[&inst]);
        let data = &function[inst];
        if data.is(Intrinsic::CoroEnd) || data.is(Intrinsic::CoroEndAsync) {
            return Vec::new();
        } else if !data.is_terminator() {
            return vec![(function[block].insts[position + 1], selected)];
        }
        let suspend = |value| function.definition(value).filter(|data| data.is(Intrinsic::CoroSuspend));
        let targets: Vec<Block> = match (data.as_switch(), selected) {
            (Some(switch), Some((phi, constant))) if switch.value == phi => vec![switch.target_for(constant)],
            (Some(switch), _) if let Some(suspend) = suspend(switch.value) => {
                let outcomes = if suspend.is_final_suspend() { 1..2 } else { 0..2 };
                outcomes.map(|outcome| switch.target_for(Value::Int(suspend.ty, outcome))).collect()
            }
            _ => data.targets.to_vec(),
        };
        targets.into_iter().map(|to| (function[to].insts[0], self.over_edge(block, to, selected))).collect()
    }

    fn over_edge(&self, from: Block, to: Block, selected: Selected) -> Selected {
        let mut phis = self.function.phis(to).filter(|&phi| self.selectors.contains(&phi.into()));
        let Some(phi) = phis.next() else { return selected };
        let (_, incoming) = self.function[phi].incoming().find(|&(block, _)| block == from)?;
        let copied = selected.filter(|&(earlier, _)| earlier == incoming).map(|(_, constant)| constant);
        Some((phi.into(), incoming.as_int().map(|_| incoming).or(copied)?))
    }
}
