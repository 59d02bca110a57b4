//! One call of a function of the source, at the present moment: where it is, and what is left of its variables.
//!
//! A split coroutine loses its registers and its stack at each suspend. So a value from an earlier turn counts only if
//! a slot has kept it, or it is a constant.

use super::log::{Content, Key, Owner, OwnerData, Time};
use super::slots::Frame;
use super::{Absence, Contents, VariableState, is_unset};
use crate::cell::{self, Cell, cells_for};
use crate::debug::Recording;
use crate::machine::{Activation, Position};
use coroscope_ir::Origin;
use coroscope_ir::debug_info::{End, Implicit, Role, Variable};
use coroscope_ir::frame::Fate;
use coroscope_ir::marks::{Loss, Part, Subject};
use rustc_hash::FxHashMap;

/// A variable that is larger than this is not put together from its pieces.
const MOST_BYTES: u64 = 1 << 20;

pub(super) struct Call<'a> {
    pub recording: &'a Recording,
    id: Owner,
    pub owner: &'a OwnerData,
    /// None if the log was full before.
    pub now: Option<Time>,
    /// When its latest turn began, and whether that followed a suspend.
    pub turn: Time,
    is_resumed: bool,
    /// The activation that runs it, unless it is suspended.
    position: Option<Position>,
    /// Whether it has saved its state in this turn, and is on its way out.
    is_leaving: bool,
    /// The registers of a coroutine that is not split, which last through its suspends.
    saved: Option<&'a [Cell]>,
    pub frame: Option<Frame<'a>>,
}

impl<'a> Call<'a> {
    /// With a `lane`, it is seen from outside: as suspended as soon as it has saved its state.
    pub fn new(recording: &'a Recording, id: Owner, lane: Option<usize>) -> Call<'a> {
        let (machine, owner) = (recording.now(), &recording.log.owners[id as usize]);
        let now = recording.log.time_after(machine.steps());
        let own_lane = lane.or(owner.lane).map(|lane| &recording.lanes.all[lane]);
        let saved = own_lane.and_then(|lane| Some(machine.saved(lane.instance?)?.registers));
        let (position, frame) = (None, None);
        let mut call =
            Call { recording, id, owner, now, turn: 0, is_resumed: false, position, is_leaving: false, saved, frame };
        if let Some((turn, Content::Turn { activation, is_resumed })) = call.last(Key::Turn) {
            let time_of = |key| call.last(key).map_or(0, |(time, _)| time);
            let has_returned = time_of(Key::Of(Subject::Exit)) > turn;
            let is_leaving = time_of(Key::Of(Subject::Suspend)) > turn.max(time_of(Key::WentOn));
            let is_running = !(has_returned || is_leaving && lane.is_some());
            call.position = machine.position_of(activation.into()).filter(|_| is_running);
            (call.turn, call.is_resumed, call.is_leaving) = (turn, is_resumed, is_leaving);
        }
        call.frame = Frame::of(&call, own_lane.and_then(|lane| lane.frame).map(|(_, frame)| frame).or(owner.frame));
        call
    }

    pub fn last(&self, key: Key) -> Option<(Time, Content)> {
        self.last_before(key, self.now?)
    }

    pub fn last_before(&self, key: Key, time: Time) -> Option<(Time, Content)> {
        self.recording.log.last(self.id, key, time)
    }

    /// The inlined call that its activation is in.
    pub fn inlined(&self) -> Option<Call<'a>> {
        let (time, Content::Owner(inner)) = self.last(Key::Inlined)? else { return None };
        // An exception leaves an inlined call without passing its last mark.
        let running = self.recording.outline.owner(self.statement()?);
        let inner = Call::new(self.recording, Some(inner).filter(|&it| it != self.id && time > self.turn)?, None);
        (running == Some(inner.owner.body.function)).then_some(inner)
    }

    pub fn place(&self) -> Option<Origin> {
        let is_own = |origin: &Origin| self.recording.outline.owner(*origin) == Some(self.owner.body.function);
        let noted = |subject| match self.last(Key::Of(subject))? {
            (_, Content::Place(origin)) => Some(origin),
            _ => None,
        };
        if self.position.is_none() || self.is_leaving {
            return noted(Subject::Suspend);
        }
        self.statement().filter(is_own).or_else(|| noted(Subject::Place).filter(is_own))
    }

    fn activation(&self) -> Option<&'a Activation> {
        Some(self.recording.now().activation_at(self.position?))
    }

    /// The origin of the instruction at hand. A spill or a reload has that of a line which ran long ago, so in its
    /// place counts the next instruction that the input has too.
    fn statement(&self) -> Option<Origin> {
        let (recording, activation) = (self.recording, self.activation()?);
        let (function, code) =
            (recording.program.function(activation.callee), recording.program.body(activation.callee));
        let is_ahead = recording.now().is_ahead(self.position?);
        let step = activation.next.saturating_sub((!is_ahead).into()) as usize;
        let mut ahead = code.starts[step..].iter().filter_map(|inst| Some(&function[inst.expand()?]));
        let found = ahead.find(|data| data.is_terminator() || data.is_call() || recording.outline.is_from_input(data));
        Some(found.filter(|_| is_ahead).map_or(code.origins[step], |data| data.origin))
    }

    pub fn is_in_scope(&self, variable: Variable, place: Option<Origin>) -> bool {
        place.is_none_or(|place| self.recording.module.is_in_scope(variable, place))
    }

    /// Clang places the destructors of a scope's locals outside that scope, although each is alive until its turn.
    fn is_yet_to_die(&self, variable: Variable, place: Option<Origin>) -> bool {
        let info = &self.recording.module.debug_info;
        let implicit = place.and_then(|place| info.implicit.get(&place));
        matches!(implicit, Some(Implicit::Destroys(_, End::Scope) | Implicit::Finish))
            && self.position.is_some()
            && info.variables[variable].role == Role::Local
            && self.recording.outline.has_lifetime(variable)
            && self.contents(variable).is_ok_and(|it| it.address().is_some() && !self.is_unset(variable, &it))
    }

    pub fn variables(&self) -> Vec<VariableState> {
        let (info, place, function) = (&self.recording.module.debug_info, self.place(), self.owner.body.function);
        let line = place.and_then(|place| self.recording.module.origins[place].source_line);
        let is_on_its_line = |variable: Variable| info.line_of(variable) == line;
        let is_present = |variable| self.is_in_scope(variable, place) || self.is_yet_to_die(variable, place);
        let mut states = Vec::new();
        for &variable in self.owner.body.variables.iter().filter(|&&it| is_present(it)) {
            let contents = self.contents(variable);
            // What has no name in the source is worth listing only while it exists.
            let is_listed = match (info.variables[variable].role, &contents) {
                (_, Err(Absence::NotSet)) if info.are_values_variables || place.is_none() => false,
                (Role::Parameter | Role::Local | Role::Promise, _) => true,
                (Role::ParameterCopy(_), Err(Absence::OutsideLifetime)) => self.is_resumed,
                (Role::ParameterCopy(_), Err(why)) => *why != Absence::NotSet,
                (_, Err(_)) => false,
                (Role::Compiler(_), _) if info.describes_cpp => false,
                // Clang marks no end for a temporary that is passed by value.
                (Role::Temporary, _) if !self.recording.outline.has_lifetime(variable) && !is_on_its_line(variable) => {
                    false
                }
                (Role::Awaiter(_), Ok(_)) => true,
                (_, Ok(contents)) => !self.is_unset(variable, contents),
            };
            states.extend(is_listed.then_some(VariableState { variable, function, contents }));
        }
        // Once a parameter has been copied, its name stands for the copy.
        let copy_of = |state: &VariableState| match info.variables[state.variable].role {
            Role::ParameterCopy(parameter) => Some((parameter, state.clone())),
            _ => None,
        };
        let mut copies: FxHashMap<_, _> = states.iter().filter_map(copy_of).collect();
        let listed: Vec<_> = states.iter().map(|it| it.variable).filter(|it| copies.contains_key(it)).collect();
        states.retain(|state| copy_of(state).is_none_or(|(parameter, _)| !listed.contains(&parameter)));
        states.into_iter().map(|state| copies.remove(&state.variable).unwrap_or(state)).collect()
    }

    pub fn contents(&self, variable: Variable) -> Result<Contents, Absence> {
        self.now.ok_or(Absence::NotRecorded)?;
        if let Some((_, Content::Lost(Loss::Ended))) = self.last(Key::Destroyed(variable)) {
            return Err(Absence::OutsideLifetime);
        }
        let whole = self.last(Key::Of(Subject::Variable(variable, None)));
        let mut parts = Vec::new();
        for &part in self.recording.log.parts.get(&variable).into_iter().flatten() {
            let entry = self.last(Key::Of(Subject::Variable(variable, Some(part))));
            parts.extend(entry.filter(|&(time, _)| whole.is_none_or(|(then, _)| then < time)).map(|it| (part, it)));
        }
        let size = self.recording.size_of(variable).unwrap_or(0);
        let has_own_place = !parts.is_empty() || !matches!(whole, None | Some((_, Content::InSlot(_))));
        // In IR, and for a temporary, no scope tells whether it was alive at the last suspend.
        let info = &self.recording.module.debug_info;
        let was_alive = || {
            !info.are_values_variables
                && info.variables[variable].role == Role::Local
                && self.is_older_than_turn(variable)
        };
        let contents = match whole {
            _ if !parts.is_empty() => self.assemble(variable, size, whole, parts),
            Some(entry) => self.piece(variable, None, size, entry),
            None if self.owner.is_late || was_alive() => Err(Absence::OptimisedAway),
            // A whole turn of an inlined coroutine can be optimised away, with its marks.
            None if self.is_resumed && self.owner.body.caller.is_some() && !info.are_values_variables => {
                Err(Absence::OptimisedAway)
            }
            None => Err(Absence::NotSet),
        };
        // A clone has a new local for each that stays on the stack. It is empty, although the variable was set.
        let is_empty = match &contents {
            Ok(contents) => self.is_unset(variable, contents),
            // No marker has begun the new local's life, or the inliner has ended that of an earlier turn's.
            Err(Absence::OutsideLifetime) => {
                whole.is_some_and(|(time, it)| time < self.turn || matches!(it, Content::Local { .. })) && was_alive()
            }
            Err(why) => *why == Absence::NotSet,
        };
        let is_in_frame = |it: &Contents| self.frame.as_ref().zip(it.address()).is_some_and(|(f, at)| f.contains(at));
        let is_on_stack = has_own_place && !contents.as_ref().is_ok_and(is_in_frame);
        if is_empty && is_on_stack && self.is_older_than_turn(variable) {
            // One that is used after the frame is freed has a slot too, until it is copied out.
            let in_slot = |frame: &Frame| frame.spilled(self, *frame.slots_of(variable, None).first()?).ok();
            return self.frame.as_ref().and_then(in_slot).ok_or(Absence::NotKept);
        }
        contents
    }

    /// Whether it was, or may have been, in scope at the suspend that a clone is going on from.
    fn is_older_than_turn(&self, variable: Variable) -> bool {
        let suspend = self.last_before(Key::Of(Subject::Suspend), self.turn);
        let was_in_scope = match suspend {
            Some((_, Content::Place(place))) => self.is_in_scope(variable, Some(place)),
            // A pass has lost track of which suspend it was.
            Some(_) => !self.recording.module.debug_info.are_values_variables,
            None => false,
        };
        self.is_resumed && self.saved.is_none() && was_in_scope
    }

    fn is_unset(&self, variable: Variable, contents: &Contents) -> bool {
        let size = self.recording.size_of(variable).unwrap_or(0);
        self.recording.row(contents, size).is_some_and(|(row, offset)| is_unset(row, offset, size))
    }

    /// Lays the pieces over each other, the newest last.
    fn assemble(
        &self,
        variable: Variable,
        size: u64,
        whole: Option<(Time, Content)>,
        mut parts: Vec<(Part, (Time, Content))>,
    ) -> Result<Contents, Absence> {
        coroscope_ir::sort::sort_by_rank(&mut parts, |&(_, (time, _))| time.into());
        if size > MOST_BYTES {
            return Err(Absence::OptimisedAway);
        }
        let (mut cells, mut gaps, mut known) = (vec![Cell::UNSET; cells_for(size)], None, 0);
        let parts = parts.into_iter().map(|(part, entry)| (Some(part), entry));
        for (part, entry) in whole.map(|entry| (None, entry)).into_iter().chain(parts) {
            let bytes = part.map_or(0..size, Part::bytes);
            let length = bytes.end.min(size).saturating_sub(bytes.start);
            let piece = self.piece(variable, part, length, entry);
            if length == size && piece.is_ok() {
                (known, gaps) = (0, None);
            }
            let row = piece.as_ref().ok().and_then(|piece| self.recording.row(piece, length));
            for (offset, length) in cell::pieces(length) {
                let value = row.map_or(Cell::UNSET, |(row, start)| cell::read(row, start + offset, length));
                cell::write(&mut cells, bytes.start + offset, length, value);
            }
            match piece {
                Ok(_) => known += length,
                Err(why) => gaps = gaps.filter(|&first| first != Absence::NotSet).or(Some(why)),
            }
        }
        match gaps {
            Some(why) if known == 0 => Err(why),
            // The bytes that no instruction touches get no piece.
            None if known < size => Ok(Contents { gaps: Some(Absence::OptimisedAway), ..Contents::copy(cells) }),
            _ => Ok(Contents { gaps: gaps.filter(|&why| why != Absence::NotSet), ..Contents::copy(cells) }),
        }
    }

    /// What one entry gives for `size` bytes of a variable.
    pub fn piece(
        &self,
        variable: Variable,
        part: Option<Part>,
        size: u64,
        (time, content): (Time, Content),
    ) -> Result<Contents, Absence> {
        let log = &self.recording.log;
        let address = match content {
            Content::Value { first, bytes, is_constant } => {
                return self.value(variable, part, size, log.cells(first, bytes), bytes.into(), is_constant, time);
            }
            Content::Address(first) => log.cells(first, 1)[0],
            Content::Local { address, activation } => {
                let own = self.activation().filter(|own| own.entered == u64::from(activation));
                let registers = self.saved.or(own.map(|own| &own.registers[..]));
                *registers.and_then(|registers| registers.get(address as usize)).ok_or(Absence::NotKept)?
            }
            Content::InSlot(slot) => {
                self.frame.as_ref().ok_or(Absence::OptimisedAway)?.address_of_local(self, slot as usize)?
            }
            Content::Lost(loss) => return Err(loss.into()),
            Content::Place(_) | Content::Turn { .. } | Content::Owner(_) | Content::Frame(_) => {
                return Err(Absence::OptimisedAway);
            }
        };
        match self.recording.now().memory().peek_bytes(address, size) {
            Some(_) => self.recording.up_to_date(address, size),
            None if self.frame.as_ref().is_some_and(|frame| frame.contains(address.bits)) => Err(Absence::Freed),
            None => Err(Absence::OutsideLifetime),
        }
    }

    /// The source gave the variable these `bytes` at some `time`. Does the program still have them?
    #[expect(clippy::too_many_arguments)]
    fn value(
        &self,
        variable: Variable,
        part: Option<Part>,
        size: u64,
        cells: &[Cell],
        bytes: u64,
        is_constant: bool,
        time: Time,
    ) -> Result<Contents, Absence> {
        if is_unset(cells, 0, bytes) {
            return Err(Absence::NotSet);
        }
        let mut copy = cells.to_vec();
        copy.resize(cells_for(size).max(copy.len()), Cell::ZERO);
        let is_running = self.position.is_some();
        let is_split = self.recording.outline.coroutines.get(&self.owner.body.function).is_some_and(|it| it.is_spilled);
        let Some(frame) = self.frame.as_ref().filter(|_| is_split) else {
            let is_there = !is_split || self.owner.is_dissolved || is_constant || is_running && time > self.turn;
            return if is_there { Ok(Contents::copy(copy)) } else { Err(Absence::NotKept) };
        };
        let slots = frame.slots_of(variable, part);
        let holders = || slots.iter().copied().filter(|&slot| frame.was_given(self, slot, self.now, cells, bytes));
        if let Some(contents) = holders().find_map(|slot| frame.spilled(self, slot).ok()) {
            return Ok(if bytes >= size { contents } else { Contents::copy(copy) });
        }
        let is_reloadable = || {
            slots
                .iter()
                .any(|&slot| frame.was_given(self, slot, Some(self.turn), cells, bytes) && frame.was_kept(self, slot))
        };
        // Each clone can work out an address in the frame.
        let is_address = cells.first().is_some_and(|first| first.tag != 0 && frame.contains(first.bits));
        if is_constant || is_address || is_running && (time > self.turn || is_reloadable()) {
            Ok(Contents::copy(copy))
        } else if matches!(frame.fate(variable), Some(Fate::ComputedAgain { .. })) {
            Err(Absence::ComputedAgain)
        } else if holders().any(|slot| frame.address_in_use(slot) == Err(Absence::Overwritten)) {
            Err(Absence::Overwritten)
        } else if !frame.is_traced() {
            Err(Absence::Untraced)
        } else {
            Err(Absence::NotKept)
        }
    }
}
