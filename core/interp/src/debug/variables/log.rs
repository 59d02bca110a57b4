//! Notes each mark that a run passes, so that a variable at any moment is the last entry about it.
//!
//! An entry belongs to an *owner*: one call of a function of the source. A coroutine has one owner from its ramp to its
//! end, through all its clones, and also where a ramp or a clone was inlined.

use super::blanks::Blanks;
use super::plan::{Destructor, Plan, Source};
use super::slots::key_of;
use super::stale::Stale;
use crate::cell::{Cell, cells_for};
use crate::code::Reg;
use crate::debug::lanes::Lanes;
use crate::debug::outline::Outline;
use crate::debug::threads::PerThread;
use crate::program::Role;
use crate::{Machine, Program};
use coroscope_ir::debug_info::{self, End, TypeKind, Variable};
use coroscope_ir::frame::Held;
use coroscope_ir::marks::{Body, Loss, Mark, Part, Subject};
use coroscope_ir::{Origin, Symbol};
use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use std::rc::Rc;

/// Once the log has this many entries or cells, it takes no more, and from then on no variable has a value.
const MOST_ENTRIES: usize = 1 << 22;

pub(super) type Owner = u32;

/// The index of an entry, which also orders the entries in time.
pub(super) type Time = u32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Of(Subject),
    /// The owner's code starts to run, or goes on after a suspend.
    Turn,
    /// The owner has saved its state, but then went on without suspending.
    WentOn,
    /// Which inlined call the owner's activation is in.
    Inlined,
    /// Whether the local in this slot is still waiting for its first write.
    Blank(u32),
    /// Whether a variable's destructor has run. Its memory may last longer.
    Destroyed(Variable),
}

#[derive(Clone, Copy)]
pub(super) enum Content {
    /// So many bytes, which are in [`Log::cells`] from `first` on.
    Value {
        first: u32,
        bytes: u32,
        is_constant: bool,
    },
    /// In memory, at the address in this cell of the log.
    Address(u32),
    /// In a local. Its address is looked up when it is needed, since a promise moves, and C++ renews a local.
    Local {
        address: Reg,
        activation: u32,
    },
    InSlot(u32),
    Place(Origin),
    Turn {
        activation: u32,
        is_resumed: bool,
    },
    Owner(Owner),
    Frame(FrameId),
    Lost(Loss),
}

/// What tells a frame from the others of its coroutine that are alive.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum FrameId {
    Address(u64),
    /// It has become values of another call.
    Dissolved(Owner, u32),
}

pub(super) struct OwnerData {
    pub body: Body,
    pub lane: Option<usize>,
    pub frame: Option<Cell>,
    pub is_dissolved: bool,
    /// Whether its first turns were missed, because it was not known which coroutine they were of.
    pub is_late: bool,
}

#[derive(Default)]
pub(crate) struct Log {
    /// Each with the machine's steps until then.
    entries: Vec<(u32, Content)>,
    cells: Vec<Cell>,
    times: FxHashMap<(Owner, Key), Vec<Time>>,
    pub(super) owners: Vec<OwnerData>,
    /// The pieces that each variable was ever cut into.
    pub(super) parts: FxHashMap<Variable, Vec<Part>>,
    /// By when the activation was entered.
    activations: Vec<(u64, Owner)>,
    lanes: FxHashMap<usize, Owner>,
    /// The owners of the frames that a coroutine has had in one place, each from the steps at which it got there.
    frames: FxHashMap<(Symbol, FrameId), Vec<(u64, Owner)>>,
    /// When inlined code of a coroutine ran on a frame that is not known, and so may have changed any of them.
    doubts: FxHashMap<Symbol, Vec<Time>>,
    pub(super) stale: Stale,
    /// The steps at which the log became full.
    full_at: Option<u64>,
}

impl Log {
    /// The time of the first entry that has not happened after so many steps. None if the log was full by then.
    pub(super) fn time_after(&self, steps: u64) -> Option<Time> {
        let time = self.entries.partition_point(|&(at, _)| u64::from(at) <= steps) as Time;
        self.full_at.is_none_or(|full| steps < full).then_some(time)
    }

    pub(super) fn last(&self, owner: Owner, key: Key, before: Time) -> Option<(Time, Content)> {
        let time = last_before(self.times.get(&(owner, key))?, before)?;
        let data = &self.owners[owner as usize];
        let is_known = data.frame.is_some() || data.lane.is_some() || data.is_dissolved;
        let doubts = self.doubts.get(&data.body.function).filter(|_| is_known);
        let is_doubtful = doubts.and_then(|doubts| last_before(doubts, before)).is_some_and(|doubt| doubt > time);
        Some((time, if is_doubtful { Content::Lost(Loss::Removed) } else { self.entries[time as usize].1 }))
    }

    pub(super) fn cells(&self, first: u32, bytes: u32) -> &[Cell] {
        &self.cells[first as usize..][..cells_for(bytes.into())]
    }

    pub(super) fn of_activation(&self, entered: u64) -> Option<Owner> {
        Some(self.activations[self.activations.binary_search_by_key(&entered, |&(at, _)| at).ok()?].1)
    }

    /// A lane whose ramp was inlined is known only by its frame.
    pub(super) fn of_lane(&self, lanes: &Lanes, lane: usize, steps: u64) -> Option<Owner> {
        let by_frame =
            || self.of_frame(lanes.all[lane].coroutine?, FrameId::Address(lanes.all[lane].frame?.1.bits), steps);
        self.lanes.get(&lane).copied().or_else(by_frame)
    }

    fn of_frame(&self, coroutine: Symbol, frame: FrameId, steps: u64) -> Option<Owner> {
        let owners = self.frames.get(&(coroutine, frame))?;
        Some(owners[owners.partition_point(|&(since, _)| since <= steps).checked_sub(1)?].1)
    }

    fn add(&mut self, steps: u64, owner: Owner, key: Key, content: Content) {
        self.times.entry((owner, key)).or_default().push(self.entries.len() as Time);
        self.entries.push((steps as u32, content));
    }

    fn new_owner(&mut self, body: &Body, is_late: bool) -> Owner {
        self.owners.push(OwnerData { body: body.clone(), lane: None, frame: None, is_dissolved: false, is_late });
        self.owners.len() as Owner - 1
    }

    /// The frame that the content of a mark names, and its address if it has one.
    fn frame_in(&self, content: Content) -> Option<(FrameId, Option<Cell>)> {
        match content {
            Content::Frame(id) => Some((id, None)),
            Content::Value { first, .. } => {
                let address = self.cells.get(first as usize).filter(|address| address.unset == 0)?;
                Some((FrameId::Address(address.bits), Some(*address)))
            }
            _ => None,
        }
    }

    fn give_frame(&mut self, steps: u64, owner: Owner, (id, address): (FrameId, Option<Cell>)) {
        let data = &mut self.owners[owner as usize];
        (data.frame, data.is_dissolved) = (address, address.is_none());
        self.frames.entry((data.body.function, id)).or_default().push((steps, owner));
    }
}

fn last_before(times: &[Time], before: Time) -> Option<Time> {
    times[..times.partition_point(|&time| time < before)].last().copied()
}

/// Watches a machine step by step, and fills a log.
pub(crate) struct Logger<'a> {
    program: &'a Program,
    outline: &'a Outline,
    /// For each callee. Most have no marks.
    plans: Vec<OnceCell<Option<Rc<Plan>>>>,
    /// The activations of functions that have marks, outermost first.
    stack: Vec<Running>,
    other_stacks: PerThread<Vec<Running>>,
    blanks: Blanks,
    /// The destroyed temporaries that have no lifetime markers. Only a write shows that one is made again.
    remains: Blanks,
    /// The others that each owner has destroyed since its line began. A later line may make them again.
    destroyed: FxHashMap<Owner, Vec<Variable>>,
    pub log: Log,
}

struct Running {
    entered: u64,
    depth: usize,
    own: Owner,
    /// The owner of each inlined body that it has entered.
    inlined: FxHashMap<u32, Owner>,
    has_saved: bool,
    /// The instruction at hand, if it is one.
    destructor: Option<Destructor>,
}

impl Running {
    fn owner(&self, body: u32) -> Option<Owner> {
        if body == 0 { Some(self.own) } else { self.inlined.get(&body).copied() }
    }
}

impl<'a> Logger<'a> {
    pub fn new(program: &'a Program, outline: &'a Outline) -> Logger<'a> {
        let plans = vec![OnceCell::new(); program.targets.len()];
        let (stack, other_stacks, blanks, remains, destroyed, log) = Default::default();
        Logger { program, outline, plans, stack, other_stacks, blanks, remains, destroyed, log }
    }

    pub fn before_step(&mut self, machine: &Machine, lanes: &Lanes) {
        if self.other_stacks.has_switched(machine) {
            self.stack = self.other_stacks.exchange(machine, std::mem::take(&mut self.stack));
        }
        self.pass_marks(machine, lanes);
        while let Some((owner, slot)) = self.blanks.take_written(self.program, machine) {
            self.log.add(machine.steps() + 1, owner, Key::Blank(slot), Content::InSlot(slot));
        }
        while let Some((owner, variable)) = self.remains.take_written(self.program, machine) {
            self.log.add(
                machine.steps() + 1,
                owner,
                Key::Destroyed(Variable::from_u32(variable)),
                Content::Owner(owner),
            );
        }
    }

    fn pass_marks(&mut self, machine: &Machine, lanes: &Lanes) {
        let top = machine.activation(machine.depth());
        let is_function = || matches!(self.program.targets[top.callee as usize].role, Role::Function);
        let plan = self.plans[top.callee as usize].get_or_init(|| {
            is_function().then(|| Plan::of(self.program, self.outline, top.callee)).flatten().map(Rc::new)
        });
        let Some(plan) = plan.clone().filter(|_| self.log.full_at.is_none()) else { return };
        while self.stack.pop_if(|it| it.depth >= machine.depth() && it.entered != top.entered).is_some() {}
        let mut running = match self.stack.pop_if(|running| running.entered == top.entered) {
            Some(running) => running,
            None => self.enter(machine, lanes, &plan.bodies[0]),
        };
        if plan.begins_own_line(top.next) && std::mem::take(&mut running.has_saved) {
            self.log.add(machine.steps(), running.own, Key::WentOn, Content::Owner(running.own));
        }
        if self.program.body(top.callee).starts[top.next as usize].is_some() {
            self.follow_destructors(machine, &mut running, &plan);
        }
        for (mark, source) in plan.before(top.next) {
            let content = self.evaluate(machine, &running, source);
            if let (Subject::Slot(slot), Content::InSlot(_), Some(owner)) =
                (mark.subject, content, running.owner(mark.body))
            {
                self.start_life(machine.steps(), lanes, owner, slot);
            }
            self.note(machine.steps(), &mut running, &plan.bodies, mark, content);
        }
        self.stack.push(running);
        if self.log.entries.len().max(self.log.cells.len()) > MOST_ENTRIES {
            self.log.full_at = Some(machine.steps() + 1);
        }
    }

    /// An instruction is about to start, so the one before it is over.
    fn follow_destructors(&mut self, machine: &Machine, running: &mut Running, plan: &Plan) {
        let (own, steps, next) = (running.own, machine.steps(), machine.activation(machine.depth()).next);
        if let Some(Destructor { variable, end, object }) =
            std::mem::replace(&mut running.destructor, plan.destructor(next))
        {
            self.log.add(steps, own, Key::Destroyed(variable), Content::Lost(Loss::Ended));
            let info = &self.program.module.debug_info;
            let is_unmarked =
                info.variables[variable].role == debug_info::Role::Temporary && !self.outline.has_lifetime(variable);
            match machine.value(machine.depth(), object).first().zip(info.size_of(info.variables[variable].ty)) {
                _ if end == End::Frame => {}
                Some((first, size)) if is_unmarked => {
                    self.remains.add(first.bits..first.bits.saturating_add(size), own, variable.as_u32())
                }
                _ => self.destroyed.entry(own).or_default().push(variable),
            }
        }
        if plan.begins_own_line(next) {
            for variable in self.destroyed.remove(&own).unwrap_or_default() {
                self.log.add(steps, own, Key::Destroyed(variable), Content::Owner(own));
            }
        }
    }

    fn enter(&mut self, machine: &Machine, lanes: &Lanes, body: &Body) -> Running {
        let (top, steps, log) = (machine.activation(machine.depth()), machine.steps(), &mut self.log);
        let is_clone = self.outline.clone_of(self.program.targets[top.callee as usize].symbol).is_some();
        let (lane, is_resumed) = (lanes.of_activation(top.entered), is_clone || top.is_resumed);
        let known = lane.filter(|_| is_resumed).and_then(|lane| log.of_lane(lanes, lane, steps));
        let own = known.unwrap_or_else(|| log.new_owner(body, is_resumed));
        log.owners[own as usize].lane = lane;
        log.lanes.extend(lane.map(|lane| (lane, own)));
        log.activations.push((top.entered, own));
        log.add(steps, own, Key::Turn, Content::Turn { activation: top.entered as u32, is_resumed });
        let (inlined, has_saved, destructor) = Default::default();
        Running { entered: top.entered, depth: machine.depth(), own, inlined, has_saved, destructor }
    }

    /// Notes that a local in a frame is blank, if its bytes may have been used before.
    fn start_life(&mut self, steps: u64, lanes: &Lanes, owner: Owner, slot: u32) -> Option<()> {
        let (log, data) = (&self.log, &self.log.owners[owner as usize]);
        let has_had = |subject| log.times.contains_key(&(owner, Key::Of(subject)));
        let frame = data.lane.and_then(|lane| Some(lanes.all[lane].frame?.1)).or(data.frame)?;
        let layout = &self.outline.coroutines.get(&data.body.function)?.frame.as_ref()?.slots[slot as usize];
        let info = &self.program.module.debug_info;
        // Nothing is ever written to an empty object, such as most awaiters.
        let is_empty = |held: &Held| {
            layout.size == 1
                && info.fields(info.variables[held.variable].ty).is_empty()
                && matches!(info.kind_of(info.variables[held.variable].ty), TypeKind::Struct { .. })
        };
        // A mark that was moved to the head of a loop is passed again in the middle of a life.
        let is_alive = |held: &Held| {
            let last = log.last(owner, key_of(held), log.entries.len() as Time);
            has_had(Subject::Slot(slot)) && matches!(last, Some((_, Content::InSlot(it))) if it == slot)
        };
        let is_used = has_had(Subject::Slot(slot)) || has_had(Subject::Suspend);
        if is_used && !layout.variables.iter().any(|held| is_empty(held) || is_alive(held)) {
            self.blanks.add(frame.bits + layout.offset..frame.bits + layout.offset + layout.size, owner, slot);
            self.log.add(steps, owner, Key::Blank(slot), Content::Lost(Loss::NotSet));
        }
        Some(())
    }

    fn evaluate(&mut self, machine: &Machine, running: &Running, source: &Source) -> Content {
        let (registers, first) = (&machine.activation(machine.depth()).registers, self.log.cells.len() as u32);
        match *source {
            Source::Known(content) => content,
            Source::Local(address) => Content::Local { address, activation: running.entered as u32 },
            Source::Dissolved { body, number } => match running.owner(body) {
                Some(home) => Content::Frame(FrameId::Dissolved(home, number)),
                None => Content::Lost(Loss::Removed),
            },
            Source::Spill { body, slot } => {
                let now = self.log.entries.len() as Time;
                let spill = running.owner(body).and_then(|it| self.log.last(it, Key::Of(Subject::Slot(slot)), now));
                spill.map_or(Content::Lost(Loss::Removed), |(_, content)| content)
            }
            Source::Value(ref value) => {
                value.copy(registers, &mut self.log.cells);
                Content::Value { first, bytes: value.bytes, is_constant: value.is_constant() }
            }
            Source::Address(ref address) => {
                address.copy(registers, &mut self.log.cells);
                Content::Address(first)
            }
        }
    }

    fn note(&mut self, steps: u64, running: &mut Running, bodies: &[Body], mark: &Mark, content: Content) {
        let (log, body) = (&mut self.log, &bodies[mark.body as usize]);
        let is_frame = matches!(mark.subject, Subject::Frame | Subject::NewFrame);
        let frame = log.frame_in(content).filter(|_| is_frame);
        let is_entered = running.owner(mark.body).is_some();
        if is_frame && frame.is_none() && mark.body != 0 && (is_entered || mark.subject == Subject::NewFrame) {
            log.doubts.entry(body.function).or_default().push(log.entries.len() as Time);
        }
        match (mark.subject, running.owner(mark.body)) {
            (Subject::Stale(size) | Subject::Fresh(size), _) => {
                let Content::Value { first, .. } = content else { return };
                let start = log.cells[first as usize].bits;
                let bytes = start..start.saturating_add(size.into());
                match mark.subject {
                    Subject::Stale(_) => log.stale.begin(bytes, steps),
                    _ => log.stale.end(&bytes, steps),
                }
            }
            (Subject::Frame, _) if mark.body == 0 || !is_entered => {}
            (Subject::Frame, owner) if owner == frame.and_then(|(id, _)| log.of_frame(body.function, id, steps)) => {}
            (Subject::Entry | Subject::Frame, _) => {
                let is_resumed = mark.subject == Subject::Frame;
                let known = frame.and_then(|(id, _)| log.of_frame(body.function, id, steps));
                let owner = known.unwrap_or_else(|| log.new_owner(body, is_resumed));
                frame.filter(|_| known.is_none()).into_iter().for_each(|frame| log.give_frame(steps, owner, frame));
                running.inlined.insert(mark.body, owner);
                log.add(steps, owner, Key::Turn, Content::Turn { activation: running.entered as u32, is_resumed });
                log.add(steps, running.own, Key::Inlined, Content::Owner(owner));
            }
            (_, None) => {}
            (Subject::NewFrame, Some(owner)) => frame.into_iter().for_each(|it| log.give_frame(steps, owner, it)),
            (Subject::Exit, Some(owner)) => {
                let caller = body.caller.and_then(|caller| running.owner(caller)).unwrap_or(running.own);
                running.inlined.remove(&mark.body);
                log.add(steps, owner, Key::Of(Subject::Exit), content);
                log.add(steps, running.own, Key::Inlined, Content::Owner(caller));
            }
            (subject, Some(owner)) => {
                if let Subject::Variable(variable, Some(part)) = subject {
                    let parts = log.parts.entry(variable).or_default();
                    let is_new = !log.times.contains_key(&(owner, Key::Of(subject))) && !parts.contains(&part);
                    parts.extend(is_new.then_some(part));
                }
                running.has_saved |= subject == Subject::Suspend && mark.body == 0;
                log.add(steps, owner, Key::Of(subject), content);
            }
        }
    }
}
