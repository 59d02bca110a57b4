//! A *turn* is one activation of a coroutine. This finds whose it is, and puts into words how it came and went.
//!
//! Optimisation may remove any instruction that stood for a suspend, so how a turn ended is read off the state that it
//! leaves: a frame that is gone, a null resume pointer, a null continuation.

use super::Recorder;
use crate::cell::Cell;
use crate::code::{Body, CoroStep, Step};
use crate::debug::outline::Coroutine;
use crate::debug::show::Shower;
use crate::memory::{Kind, State};
use crate::program::{Callee, Role};
use crate::{EventKind, Machine};
use coroscope_ir::analysis::Abi;
use coroscope_ir::frame::{CloneRole, Home};
use coroscope_ir::marks::Subject;
use coroscope_ir::{Origin, Symbol, Type, TypeData, Value};

pub(super) struct Turn {
    pub lane: usize,
    pub depth: usize,
    /// Its latest.
    pub stretch: usize,
    coroutine: Symbol,
    callee: Callee,
    is_ramp: bool,
    is_destroy: bool,
    /// Whether a continuation was passed `true`, which by convention asks it to clean up.
    is_flagged: bool,
    /// The buffer, in a ramp that is yet to store the frame's address there.
    buffer: Option<u64>,
    /// The moment after it last saved its state.
    saved: Option<usize>,
    /// The first moment of the function that an async suspend calls, if that was inlined.
    handed_over: Option<usize>,
    /// The numbers that it may be yielding.
    offers: Vec<Offer>,
}

struct Offer {
    address: u64,
    ty: Type,
    value: Cell,
    origin: Origin,
}

/// More offers than this are not told apart.
const OFFERS: usize = 8;

impl Recorder<'_> {
    /// Gives the lane of the activation just entered, if it is a coroutine's.
    pub(super) fn start_turn(&mut self, machine: &Machine, symbol: Symbol) -> Option<usize> {
        let (top, moment) = (machine.activation(machine.depth()), self.moments.len());
        let target = &self.program.targets[top.callee as usize];
        let is_piece =
            |it: &&Coroutine| matches!(target.role, Role::Function) && (it.is_spilled || top.coroutine.is_some());
        let coroutine = self.outline.coroutines.get(&symbol).filter(is_piece)?;
        let role = self.outline.clone_of(target.symbol).map(|(_, role)| role);
        let is_ramp = role.is_none() && !top.is_resumed;
        let param = |value| top.registers.get(*self.program.body(top.callee).homes.get(&value)? as usize).copied();

        let address = match role {
            _ if top.coroutine.is_some() => None,
            None => coroutine.storage.and_then(param),
            Some(CloneRole::Continuation { suspend }) if coroutine.abi == Abi::Async => {
                let projection = &coroutine.projections[suspend];
                let offsets = projection.offsets.iter().map(|&offset| offset as u64).enumerate();
                param(Value::Param(projection.param)).and_then(|passed| {
                    offsets.into_iter().try_fold(passed, |pointer, (index, offset)| {
                        Some(if index == 0 { pointer } else { machine.pointer_at(pointer)? }.plus(offset))
                    })
                })
            }
            Some(_) => param(Value::Param(0)),
        };
        let known = match top.coroutine {
            Some(id) => self.by_instance.get(&id),
            None => address.and_then(|address| self.by_address.get(&(symbol, address.bits))),
        };
        let known = known.copied().filter(|&lane| !is_ramp && self.lanes.all[lane].finished.is_none());
        let lane = known.unwrap_or_else(|| self.lanes.add_call(&self.program.module, symbol, moment));
        let is_allocated = matches!(coroutine.home(), Some(Home::Allocated { .. }));
        if let Some(id) = top.coroutine {
            self.by_instance.insert(id, lane);
            self.lanes.all[lane].instance = Some(id);
        } else if let Some(address) = address.filter(|_| known.is_none()) {
            let frame = match coroutine.home() {
                Some(Home::Context { offset }) => Some(address.plus(offset)),
                _ if is_allocated => machine.pointer_at(address).filter(|_| !is_ramp),
                _ => Some(address),
            };
            self.bind(machine, lane, symbol, address);
            frame.into_iter().for_each(|frame| self.lanes.set_frame(lane, machine.steps(), frame));
        }

        let event = machine.events().next_back().filter(|event| event.step == machine.steps());
        let is_destroy =
            role == Some(CloneRole::Destroy) || event.is_some_and(|it| matches!(it.kind, EventKind::Destroy { .. }));
        let stretch = self.lanes.start_stretch(lane, moment);
        if is_ramp || is_destroy {
            self.lanes.label(stretch, if is_ramp { "ramp" } else { "destroy" });
        }
        self.lanes.all[lane].destroyed = is_destroy.then_some(moment);
        self.lanes.activations.push((top.entered, lane));
        self.turns.push(Turn {
            lane,
            depth: machine.depth(),
            stretch,
            coroutine: symbol,
            callee: top.callee,
            is_ramp,
            is_destroy,
            is_flagged: !is_ramp && coroutine.takes_flag && machine.passed().last().is_some_and(|flag| flag.bits == 1),
            buffer: address.filter(|_| is_ramp && is_allocated).map(|buffer| buffer.bits),
            saved: None,
            handed_over: None,
            offers: Vec::new(),
        });
        Some(lane)
    }

    /// Whichever call of the coroutine had this address before is over.
    fn bind(&mut self, machine: &Machine, lane: usize, coroutine: Symbol, address: Cell) {
        if let Some(earlier) = self.by_address.insert((coroutine, address.bits), lane) {
            self.lanes.all[earlier].finished.get_or_insert(machine.steps());
        }
    }

    /// Looks at one of the program's steps before it is taken.
    pub(super) fn watch(&mut self, machine: &Machine, body: &Body, next: usize) {
        self.watch_for_inlined_tail(machine, body, next);
        match body.steps[next] {
            Step::Coroutine(CoroStep::Begin { frame }) => self.set_frame(machine, machine.operand(body, frame)),
            Step::Coroutine(CoroStep::Save(_)) => self.note_save(),
            Step::Store { from, address, bytes: 1..=8, .. } => {
                let (address, value) = (machine.operand(body, address), machine.operand(body, from));
                self.watch_for_frame(machine, address, value);
                let function = self.program.function(machine.activation(machine.depth()).callee);
                let stored = body.starts[next].expand().and_then(|inst| Some(function[inst].as_store()?.value));
                if let Some(ty) = stored.map(|stored| self.program.module.type_of(function, stored)) {
                    self.watch_for_yield(
                        machine,
                        Offer { address: address.bits, ty, value, origin: body.origins[next] },
                    );
                }
            }
            _ => {}
        }
    }

    fn watch_for_inlined_tail(&mut self, machine: &Machine, body: &Body, next: usize) -> Option<()> {
        let turn = self.turns.last_mut().filter(|turn| turn.depth == machine.depth())?;
        let is_inlined = self.outline.owner(body.origins[next]) != Some(turn.coroutine);
        let inst = body.starts[next].expand().filter(|_| is_inlined)?;
        let marks = self.program.function(turn.callee).marks.before(inst);
        marks.iter().find(|mark| (mark.body, mark.subject) == (0, Subject::Suspend))?;
        turn.handed_over =
            Some(self.moments.len() - 1).filter(|_| self.outline.coroutines[&turn.coroutine].abi == Abi::Async);
        Some(())
    }

    fn note_save(&mut self) {
        self.turns.last_mut().into_iter().for_each(|turn| turn.saved = Some(self.moments.len()));
    }

    /// Gives the running ramp its frame.
    fn set_frame(&mut self, machine: &Machine, frame: Cell) {
        let Some(turn) = self.turns.last() else { return };
        self.lanes.set_frame(turn.lane, machine.steps() + 1, frame);
        let is_own =
            matches!(self.outline.coroutines[&turn.coroutine].home(), None | Some(Home::Own | Home::Allocated { .. }));
        if is_own && is_on_heap(machine, frame) {
            self.lanes.label(turn.stretch, "malloc");
        }
    }

    /// A switch frame is wherever a resume function is stored, whether by a ramp or by what is left of an inlined one.
    fn watch_for_frame(&mut self, machine: &Machine, address: Cell, value: Cell) {
        if self.turns.last_mut().and_then(|turn| turn.buffer.take_if(|buffer| *buffer == address.bits)).is_some() {
            return self.set_frame(machine, value);
        }
        let stored = self.program.callee_at(value).filter(|_| value.tag != 0);
        let stored = stored.and_then(|callee| self.outline.clone_of(self.program.targets[callee as usize].symbol));
        let Some((coroutine, CloneRole::Resume)) = stored else { return };
        let is_waiting = |turn: &&Turn| turn.coroutine == coroutine && self.lanes.all[turn.lane].frame.is_none();
        let lane = match self.turns.last().filter(is_waiting).map(|turn| turn.lane) {
            Some(lane) => {
                self.set_frame(machine, address);
                lane
            }
            None => {
                let lane = self.lanes.add_call(&self.program.module, coroutine, self.moments.len());
                self.lanes.set_frame(lane, machine.steps() + 1, address);
                lane
            }
        };
        self.bind(machine, lane, coroutine, address);
    }

    /// A switch coroutine yields through its promise, and an async one through memory that is not its own.
    fn watch_for_yield(&mut self, machine: &Machine, offer: Offer) {
        let Some(turn) = self.turns.last_mut() else { return };
        let (coroutine, types) = (&self.outline.coroutines[&turn.coroutine], &self.program.module.types);
        if turn.depth == machine.depth() && coroutine.suspends.contains(&offer.origin) {
            return self.note_save();
        }
        let Some((_, frame)) = self.lanes.all[turn.lane].frame else { return };
        let offset = offer.address.wrapping_sub(frame.bits);
        let is_offered = match coroutine.abi {
            Abi::Switch => coroutine.promise().is_some_and(|slot| offset.wrapping_sub(slot.offset) < slot.size),
            _ => coroutine.frame.as_ref().is_none_or(|frame| offset >= frame.size),
        };
        if is_offered && (types.is_int(offer.ty) || types.is_float(offer.ty)) {
            turn.offers.retain(|earlier| earlier.address != offer.address);
            turn.offers.insert(0, offer);
            turn.offers.truncate(OFFERS);
        }
    }

    pub(super) fn end_turn(&mut self, machine: &Machine, turn: Turn) {
        let (coroutine, lane) = (&self.outline.coroutines[&turn.coroutine], &self.lanes.all[turn.lane]);
        let (frame, has_thrown) = (lane.frame.map(|(_, frame)| frame), self.leaving != Some(turn.depth));
        let latest = self.visits[turn.depth].latest;
        let origin = latest.map(|latest| self.program.body(turn.callee).origins[self.moments[latest].next as usize]);
        let is_over = match coroutine.abi {
            // What it called after saving its state may have destroyed it already.
            Abi::Switch => turn.is_destroy || lane.live_frame(machine).is_none() && lane.finished.is_none(),
            _ if has_thrown => true,
            Abi::Once if !turn.is_ramp => true,
            Abi::Retcon | Abi::Once => machine.passed().first().is_none_or(|continuation| continuation.bits == 0),
            Abi::Async => !origin.is_some_and(|origin| coroutine.suspends.contains(&origin)),
        };
        let is_freed = |frame| {
            let block = machine.memory().peek(frame).map(|(slot, _)| &machine.memory()[slot]);
            block.is_some_and(|block| block.kind == Kind::Heap && block.state == State::Dead)
        };
        let is_final = || frame.and_then(|frame| machine.pointer_at(frame)).is_some_and(|resume| resume.bits == 0);
        let words = match coroutine.abi {
            _ if has_thrown => Some("throw".into()),
            _ if turn.is_destroy => None,
            _ if is_over => Some(if turn.is_flagged { "destroy" } else { "end" }.into()),
            Abi::Switch if is_final() => Some("final".into()),
            _ => Some(self.yielded(machine, &turn, origin).map_or("suspend".into(), |value| format!("yield {value}"))),
        };
        words.into_iter().for_each(|words: String| self.lanes.label(turn.stretch, &words));
        if is_over {
            self.lanes.all[turn.lane].finished = Some(machine.steps());
            frame.filter(|&frame| is_freed(frame)).into_iter().for_each(|_| self.lanes.label(turn.stretch, "free"));
        } else if !has_thrown {
            self.lanes
                .suspends
                .extend(turn.saved.filter(|_| coroutine.abi == Abi::Switch).or(turn.handed_over).or(latest));
        }
    }

    /// What a turn that suspended at `suspend` handed out, where there is no doubt of that.
    fn yielded(&self, machine: &Machine, turn: &Turn, suspend: Option<Origin>) -> Option<String> {
        let (coroutine, module) = (&self.outline.coroutines[&turn.coroutine], &self.program.module);
        let shower = Shower::plain(self.program, machine);
        let offer = match coroutine.abi {
            Abi::Retcon | Abi::Once => {
                let result = self.program.function(turn.callee).result;
                let members = (1..).map_while(|index| module.types.member(result, index)).take(OFFERS);
                // An address differs from stage to stage, and says nothing.
                let show = |(ty, offset)| match module.types.is_pointer(ty) {
                    true => "ptr".into(),
                    false => shower.value(machine.passed(), offset, ty),
                };
                let values: Vec<_> = members.map(show).collect();
                return (!values.is_empty()).then(|| values.join(" "));
            }
            Abi::Async => {
                turn.offers.iter().find(|offer| Some(module.span(offer.origin)) == suspend.map(|it| module.span(it)))?
            }
            Abi::Switch => {
                // A class's constructor fills the promise in the ramp, and a flag may stand beside the value.
                let promise = &module.types[coroutine.slot_type(module, coroutine.promise()?)?];
                let is_built = turn.is_ramp && matches!(promise, TypeData::Struct(it) if it.name.is_some());
                let size = |offer: &Offer| module.types.store_size(offer.ty);
                let widest = turn.offers.iter().map(size).max().filter(|_| !is_built)?;
                let mut offers = turn.offers.iter().filter(|offer| size(offer) == widest);
                offers.next().filter(|_| offers.next().is_none())?
            }
        };
        Some(shower.value(&[offer.value], 0, offer.ty))
    }
}

fn is_on_heap(machine: &Machine, pointer: Cell) -> bool {
    machine.memory().peek(pointer).is_some_and(|(slot, _)| machine.memory()[slot].kind == Kind::Heap)
}
