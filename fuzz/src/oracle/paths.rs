//! A plain search of a coroutine's control-flow graph, one instruction at a time.
//!
//! It shares no code with the analyses whose answers it checks, and is as simple as it can be, not as fast.

use coroscope_ir::{Block, CastOp, Function, Inst, IntPredicate, Intrinsic, Value, View};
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

/// The latest `coro.suspend`, and what it gave.
type Outcome = Option<(Inst, i64)>;

/// An instruction, and what is known on the path to it.
type Point = (Inst, Selected, Outcome);

/// The results of `coro.suspend`.
const SUSPENDS: i64 = -1;
const RESUMED: i64 = 0;
const DESTROYED: i64 = 1;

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
    ///
    /// The code to which a `coro.suspend` goes as it suspends is not after that suspend, but is after all before it.
    pub fn after(&self, starts: impl IntoIterator<Item = Inst>, stops: impl Fn(Inst) -> bool) -> HashSet<Inst> {
        let mut waiting: Vec<_> = starts.into_iter().flat_map(|start| self.successors((start, None, None))).collect();
        waiting.retain(|&(.., outcome)| !matches!(outcome, Some((_, SUSPENDS))));
        let mut seen = HashSet::new();
        while let Some(point) = waiting.pop() {
            if seen.insert(point) && !stops(point.0) {
                waiting.extend(self.successors(point));
            }
        }
        // The phis of a block run all at once.
        let mut reached: HashSet<_> = seen.into_iter().map(|(inst, ..)| inst).collect();
        let joins: Vec<_> =
            reached.iter().filter(|&&it| self.function[it].is_phi()).map(|it| self.places[it].0).collect();
        reached.extend(joins.into_iter().flat_map(|block| self.function.phis(block)));
        reached
    }

    /// The way past `coro.end` is left out, since only the ramp takes it, and it is no part of the coroutine's life.
    fn successors(&self, (inst, selected, outcome): Point) -> Vec<Point> {
        let (function, (block, position)) = (self.function, self.places[&inst]);
        let data = &function[inst];
        if data.is(Intrinsic::CoroEnd) || data.is(Intrinsic::CoroEndAsync) {
            return Vec::new();
        } else if data.is(Intrinsic::CoroSuspend) {
            let results = [SUSPENDS, RESUMED, DESTROYED].into_iter();
            let possible = results.filter(|&result| result != RESUMED || !data.is_final_suspend());
            return possible.map(|it| (function[block].insts[position + 1], selected, Some((inst, it)))).collect();
        } else if !data.is_terminator() {
            return vec![(function[block].insts[position + 1], selected, outcome)];
        }
        let tested = data.as_switch().map(|it| it.value).or(data.as_branch().map(|it| it.condition));
        let known = tested.and_then(|tested| self.evaluate(tested, outcome));
        let targets: Vec<Block> = match (data.as_switch(), selected) {
            (Some(switch), Some((phi, constant))) if switch.value == phi => vec![switch.target_for(constant)],
            (Some(switch), _) if known.is_some() => {
                vec![switch.cases().find(|(case, _)| case.as_int() == known).map_or(switch.default, |(_, to)| to)]
            }
            _ if let Some((branch, known)) = data.as_branch().zip(known) => {
                vec![if known == 0 { branch.if_false } else { branch.if_true }]
            }
            _ => data.targets.to_vec(),
        };
        // To keep the search small, the outcome is forgotten at the first block that does not test it.
        let outcome = outcome.filter(|_| known.is_some());
        targets.into_iter().map(|to| (function[to].insts[0], self.over_edge(block, to, selected), outcome)).collect()
    }

    /// The number that a value is, if it follows from the outcome of the suspend.
    fn evaluate(&self, value: Value, outcome: Outcome) -> Option<i64> {
        let (suspend, result) = outcome?;
        match self.function.definition(value)?.view() {
            _ if value == suspend.into() => Some(result),
            View::Cast(cast) if cast.op == CastOp::SExt => self.evaluate(cast.value, outcome),
            View::ICmp(test) => {
                let (left, right) = (self.evaluate(test.left, outcome)?, test.right.as_int()?);
                match test.predicate {
                    IntPredicate::Eq => Some((left == right).into()),
                    IntPredicate::Ne => Some((left != right).into()),
                    IntPredicate::Slt => Some((left < right).into()),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn over_edge(&self, from: Block, to: Block, selected: Selected) -> Selected {
        let mut phis = self.function.phis(to).filter(|&phi| self.selectors.contains(&phi.into()));
        let Some(phi) = phis.next() else { return selected };
        let (_, incoming) = self.function[phi].incoming().find(|&(block, _)| block == from)?;
        let copied = selected.filter(|&(earlier, _)| earlier == incoming).map(|(_, constant)| constant);
        Some((phi.into(), incoming.as_int().map(|_| incoming).or(copied)?))
    }
}
