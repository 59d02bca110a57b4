//! Watches a machine step by step, and notes the moments and whose turn each belongs to.

mod turn;

use super::lanes::Lanes;
use super::threads::PerThread;
use super::{LineBegun, Moment, Outline};
use crate::code::Step;
use crate::machine::MAIN_THREAD;
use crate::{Machine, Program};
use coroscope_ir::{Origin, Symbol};
use rustc_hash::FxHashMap;
use turn::Turn;

pub(super) struct Recorder<'a> {
    program: &'a Program,
    outline: &'a Outline,
    moments: Vec<Moment>,
    pub lines: Vec<LineBegun>,
    pub lanes: Lanes,
    /// One for each activation on the machine's stack.
    visits: Vec<Visit>,
    /// One for each of those that is a coroutine's.
    turns: Vec<Turn>,
    other_stacks: PerThread<(Vec<Visit>, Vec<Turn>)>,
    /// The lane of each coroutine that is not split, by the machine's number for it.
    by_instance: FxHashMap<u64, usize>,
    /// That of each split one, by the address that it is resumed with.
    by_address: FxHashMap<(Symbol, u64), usize>,
    /// The depth of the activation that the step at hand leaves, by a return or a tail call.
    leaving: Option<usize>,
}

struct Visit {
    entered: u64,
    /// The function of the input that it runs.
    function: Symbol,
    lane: usize,
    /// The lane of the coroutine whose inlined code it is in.
    inlined: Option<usize>,
    /// Its latest moment.
    latest: Option<usize>,
}

impl<'a> Recorder<'a> {
    pub fn new(program: &'a Program, outline: &'a Outline) -> Recorder<'a> {
        let function = program.targets[program.entry() as usize].symbol;
        Recorder {
            program,
            outline,
            moments: Vec::new(),
            lines: Vec::new(),
            lanes: Lanes::new(),
            visits: vec![Visit { entered: 0, function, lane: 0, inlined: None, latest: None }],
            turns: Vec::new(),
            other_stacks: PerThread::default(),
            by_instance: FxHashMap::default(),
            by_address: FxHashMap::default(),
            leaving: None,
        }
    }

    pub fn before_step(&mut self, machine: &Machine) {
        let top = machine.activation(machine.depth());
        let (body, next) = (self.program.body(top.callee), top.next as usize);
        let is_leaving = match &body.steps[next] {
            Step::Call(call) => call.is_tail,
            step => matches!(step, Step::Return(_)),
        };
        self.leaving = is_leaving.then_some(machine.depth());
        if body.origins[next] == Origin::default() {
            return;
        }
        if body.starts[next].is_some() {
            self.note_moment(machine, body.origins[next]);
        }
        self.watch(machine, body, next);
    }

    /// Brings the visits into line with the machine's stack.
    pub fn after_step(&mut self, machine: &Machine) {
        if self.other_stacks.has_switched(machine) {
            self.switch_thread(machine);
        }
        let (depth, top) = (machine.depth(), machine.activation(machine.depth()));
        let kept = depth + usize::from(self.visits.get(depth).is_some_and(|visit| visit.entered == top.entered));
        while let Some(turn) = self.turns.pop_if(|turn| turn.depth >= kept) {
            self.end_turn(machine, turn);
        }
        self.visits.truncate(kept);
        if kept == depth {
            let symbol = self.program.targets[top.callee as usize].symbol;
            let function = self.outline.clone_of(symbol).map_or(symbol, |(coroutine, _)| coroutine);
            let callers = match self.visits.last() {
                Some(caller) => caller.inlined.unwrap_or(caller.lane),
                None if machine.thread() == MAIN_THREAD => 0,
                None => self.lanes.add_thread(machine.thread(), self.moments.len()),
            };
            let lane = self.start_turn(machine, function).unwrap_or(callers);
            self.visits.push(Visit { entered: top.entered, function, lane, inlined: None, latest: None });
        }
    }

    fn switch_thread(&mut self, machine: &Machine) {
        let left = (std::mem::take(&mut self.visits), std::mem::take(&mut self.turns));
        (self.visits, self.turns) = self.other_stacks.exchange(machine, left);
    }

    fn note_moment(&mut self, machine: &Machine, origin: Origin) {
        let (top, moment) = (machine.activation(machine.depth()), self.moments.len());
        let visit = &mut self.visits[machine.depth()];
        // What is neither the function's own nor a coroutine's is a helper of whichever came before it.
        let inlined = match self.outline.owner(origin) {
            Some(owner) if owner == visit.function => None,
            Some(owner) if self.outline.coroutines.contains_key(&owner) => {
                Some(self.lanes.inlined(&self.program.module, owner, moment))
            }
            _ => visit.inlined,
        };
        if visit.inlined.is_some() && inlined != visit.inlined {
            self.lanes.suspends.extend(visit.latest);
        }
        let lines = &self.program.body(top.callee).lines;
        let here =
            lines[lines.partition_point(|&(step, _)| step < top.next)..].iter().take_while(|it| it.0 == top.next);
        self.lines.extend(here.map(|&(_, start)| LineBegun { moment, start }));
        self.moments.push(Moment { steps: machine.steps() as u32, callee: top.callee, next: top.next });
        (visit.inlined, visit.latest) = (inlined, Some(moment));

        let lane = inlined.unwrap_or(visit.lane);
        self.lanes.all[lane].life.end = moment + 1;
        if self.lanes.stretches.last().is_none_or(|stretch| stretch.lane != lane) {
            let stretch = self.lanes.start_stretch(lane, moment);
            self.turns.last_mut().filter(|turn| turn.lane == lane).into_iter().for_each(|turn| turn.stretch = stretch);
        }
    }

    pub fn finish(mut self, machine: &Machine) -> (Vec<Moment>, Lanes) {
        let end = self.moments.len();
        for (index, lane) in self.lanes.all.iter_mut().enumerate() {
            if index == 0 || lane.live_frame(machine).is_some() {
                lane.life.end = end;
            }
        }
        self.lanes.suspends.sort_unstable();
        self.lanes.suspends.dedup();
        (self.moments, self.lanes)
    }
}
