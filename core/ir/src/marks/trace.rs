//! Answers, without running anything, whether a variable is sure to have a certain value at the edge of a block.
//!
//! The search goes backwards along every path to the last mark of the variable. Where it passes the phi that it is
//! asking about, it asks about that phi's operand instead. So here `i` is `%i` at the end of `loop`:
//!
//! ```text
//! entry:   i is 0
//! loop:    %i = phi i32 [ 0, %entry ], [ %next, %body ]
//! body:    %next = add i32 %i, 1          i is %next
//! ```

use super::{Mark, Operand, State, Subject};
use crate::analysis::Cfg;
use crate::debug_info::Variable;
use crate::{Block, Function, Inst, Module, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// All searches share this many steps, and some more for each instruction. After that the answer is no.
const STEPS: usize = 1 << 16;
const STEPS_PER_INSTRUCTION: usize = 64;

/// How many phis and operands of phis are looked at for the variables that a phi may be.
const MOST_MERGED: usize = 32;

pub struct Tracer<'a> {
    function: &'a Function,
    cfg: &'a Cfg,
    /// The last mark of each subject in each block: its place among all marks, and what it says.
    last: FxHashMap<(Block, u32, Subject), (usize, State)>,
    /// For each subject that has just one mark, the instruction that this stands before.
    only: FxHashMap<(u32, Subject), Option<Inst>>,
    /// The function's own variables that each value is given to, and the parts that each of them has.
    given_to: FxHashMap<Value, Vec<Subject>>,
    parts: FxHashMap<Variable, Vec<Subject>>,
    steps: usize,
}

impl<'a> Tracer<'a> {
    pub fn new(function: &'a Function, cfg: &'a Cfg) -> Tracer<'a> {
        let (last, only, given_to, parts) = Default::default();
        let steps = STEPS + STEPS_PER_INSTRUCTION * function.insts.len();
        let mut tracer = Tracer { function, cfg, last, only, given_to, parts, steps };
        let mut place = 0;
        for (block, inst) in function.placed() {
            for &Mark { body, subject, state } in function.marks.before(inst) {
                place += 1;
                tracer.last.insert((block, body, subject), (place, state));
                let is_first = tracer.only.insert((body, subject), None).is_none();
                tracer.only.insert((body, subject), is_first.then_some(inst));
                let (0, Subject::Variable(variable, _)) = (body, subject) else { continue };
                tracer.parts.entry(variable).or_default().extend(is_first.then_some(subject));
                if let State::Is(Operand { value, offset: 0 }) = state
                    && !value.is_constant()
                {
                    tracer.given_to.entry(value).or_default().push(subject);
                }
            }
        }
        tracer
    }

    /// The function's own variables that may have this value somewhere.
    pub fn candidates(&self, module: &Module, value: Value) -> Vec<Subject> {
        let (mut values, mut found, mut seen) = (vec![value], Vec::new(), FxHashSet::default());
        let mut next = 0;
        while let Some(&value) = values.get(next) {
            let mut subjects = self.given_to.get(&value).cloned().unwrap_or_default();
            if let Some(phi) = self.function.definition(value).filter(|data| data.is_phi()) {
                let made_for = module.origins[phi.origin].variable;
                subjects.extend(made_for.and_then(|variable| self.parts.get(&variable)).into_iter().flatten());
                for &operand in phi.args.iter().take(MOST_MERGED) {
                    values.extend(Some(operand).filter(|it| values.len() < MOST_MERGED && !values.contains(it)));
                }
            }
            found.extend(subjects.into_iter().filter(|&subject| seen.insert(subject)));
            next += 1;
        }
        found
    }

    /// Whether what `mark` says is true at the end of `block`, however control came there.
    pub fn holds_after(&mut self, mark: Mark, block: Block) -> bool {
        if let Some(&Some(anchor)) = self.only.get(&(mark.body, mark.subject))
            && self.last[&(self.cfg.block_of(anchor), mark.body, mark.subject)].1 == mark.state
        {
            return self.cfg.dominators().dominates(self.cfg.block_of(anchor), block);
        }
        self.search(mark, vec![(block, mark.state)])
    }

    /// The same for the start of `block`, behind its phis.
    pub fn holds_before(&mut self, mark: Mark, block: Block) -> bool {
        let mut work = Vec::new();
        self.go_back(block, mark.state, &mut work) && self.search(mark, work)
    }

    /// Whether some answers may have been no only for want of steps.
    pub fn has_given_up(&self) -> bool {
        self.steps == 0
    }

    /// Spends steps on other work. Says whether there were enough.
    pub fn spend(&mut self, steps: usize) -> bool {
        self.steps = self.steps.saturating_sub(steps);
        !self.has_given_up()
    }

    /// `work` has the blocks at whose end the subject must be in some state.
    fn search(&mut self, mark: Mark, mut work: Vec<(Block, State)>) -> bool {
        let mut seen = FxHashSet::default();
        while let Some((block, state)) = work.pop() {
            // Any value will do for one that is undefined.
            if matches!(state.operand(), Some(Value::Undef(_) | Value::Poison(_))) || !seen.insert((block, state)) {
                continue;
            }
            // After another spill, the value that was last spilled is another.
            let spill = match state {
                State::AsSpilled { body, slot } => self.last.get(&(block, body, Subject::Slot(slot))).map(|it| it.0),
                _ => None,
            };
            let is_sound = match self.last.get(&(block, mark.body, mark.subject)) {
                Some(&(place, last)) => last == state && spill < Some(place),
                None => spill.is_none() && self.go_back(block, state, &mut work),
            };
            if !is_sound {
                return false;
            }
        }
        true
    }

    /// Asks the question of the block's predecessors. That fails at the entry, and where the value is computed anew.
    fn go_back(&mut self, block: Block, state: State, work: &mut Vec<(Block, State)>) -> bool {
        let (cfg, predecessors) = (self.cfg, self.cfg.predecessors(block));
        if predecessors.is_empty() || !self.spend(predecessors.len()) {
            return false;
        }
        let definition = state.operand().and_then(Value::as_inst);
        match definition.filter(|&inst| cfg.is_placed(inst) && cfg.block_of(inst) == block) {
            Some(phi) if self.function[phi].is_phi() => {
                let taking = |value| Mark::own(Subject::Place, state).translated(|_| Some(value)).state;
                work.extend(self.function[phi].incoming().map(|(from, value)| (from, taking(value))));
            }
            Some(_) => return false,
            None => work.extend(predecessors.iter().map(|&from| (from, state))),
        }
        true
    }
}
