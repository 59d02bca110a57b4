//! Which coroutine's frame has an address, and which variable in that frame.

use super::{Block, Bytes, Pointee, Shower, TypedValue};
use crate::cell::Cell;
use crate::debug::lanes::Lanes;
use crate::debug::{Absence, Outline};
use coroscope_ir::analysis::Abi;
use coroscope_ir::debug_info::{Role, Type, TypeKind, Variable};
use coroscope_ir::frame::{Home, InFrame};
use std::ops::Range;

/// The most bytes of an async context that come before its frame.
const CONTEXT_HEADER: u64 = 64;

/// A variable that has, or had, some address.
#[derive(Clone, Copy)]
pub(super) struct Holder {
    pub variable: Variable,
    pub start: u64,
    pub has_ended: bool,
}

impl Shower<'_> {
    fn coroutines(&self) -> Option<(&Lanes, &Outline)> {
        self.recording.map(|recording| (&recording.lanes, &recording.outline))
    }

    /// A handle to a live frame.
    pub fn handle_to(&self, lane: usize, frame: Cell) -> TypedValue {
        let value = self.handle(frame);
        let pointee = value.pointee.map(|pointee| Pointee { lane: Some(lane), death: None, ..pointee });
        TypedValue { pointee, ..TypedValue::new(format!("→ {}", self.lane_name(lane))) }
    }

    /// Under the retcon and async ABIs, a handle of Coro's points to a record that holds the frame, or leads to it.
    pub(super) fn coro_handle(&self, handle: Cell) -> TypedValue {
        let direct = self.handle(handle);
        let Some(((lanes, outline), None)) = self.coroutines().zip(direct.pointee.as_ref().map(|it| it.death)) else {
            return direct;
        };
        let words =
            (0..3).filter_map(|index| self.machine.pointer_at(handle.plus(index * self.program.pointer_bytes())));
        let lane_at = |pointer: Cell| {
            let (start, steps) = (Some(pointer).filter(|it| it.tag != 0)?.bits, self.machine.steps());
            lanes.frames_between(start, start + CONTEXT_HEADER, steps).find_map(|(address, lane)| {
                let coroutine = &outline.coroutines[&lanes.all[lane].coroutine?];
                let offset = if let Some(Home::Context { offset }) = coroutine.home() { offset } else { 0 };
                (coroutine.abi != Abi::Switch && address == start + offset).then_some(lane)
            })
        };
        // The coroutine that the handle was made for is older than those that it awaits.
        let Some(lane) = words.chain([handle]).filter_map(lane_at).min() else { return direct };
        match lanes.all[lane].live_frame(self.machine) {
            Some(frame) => self.handle_to(lane, frame),
            None => TypedValue::new(format!("{}, which is done", self.lane_name(lane))),
        }
    }

    pub(super) fn lane_name(&self, lane: usize) -> &str {
        self.coroutines().map_or("", |(lanes, _)| &lanes.all[lane].name)
    }

    /// The innermost live frame that has this address, and the latest frame there that has been destroyed.
    pub fn frames_around(&self, pointer: Cell, block: Block) -> (Option<usize>, Option<usize>) {
        let Some((lanes, outline)) = self.coroutines() else { return (None, None) };
        let mut ended = None;
        for (_, lane) in lanes.frames_between(block.address, pointer.bits, self.machine.steps()) {
            let Some(coroutine) = lanes.all[lane].coroutine.map(|symbol| &outline.coroutines[&symbol]) else {
                continue;
            };
            if !self.frame_bytes(lane).contains(&pointer.bits) {
                continue;
            }
            if lanes.all[lane].live_frame(self.machine).is_some() {
                return (Some(lane), ended);
            }
            // Under the other ABIs the caller owns the memory, and may point to it for as long as it likes.
            let is_gone = coroutine.abi == Abi::Switch || self.locate(Bytes::At(pointer), 0).is_err();
            ended = ended.or(is_gone.then_some(lane));
        }
        (None, ended)
    }

    /// The addresses of a lane's frame. Even an empty frame has one.
    pub fn frame_bytes(&self, lane: usize) -> Range<u64> {
        let bytes = self.coroutines().and_then(|(lanes, outline)| {
            let (start, layout) =
                (lanes.all[lane].frame?.1.bits, &outline.coroutines[&lanes.all[lane].coroutine?].frame);
            Some(start..start + layout.as_ref().map_or(1, |layout| layout.size.max(1)))
        });
        bytes.unwrap_or_default()
    }

    pub(super) fn is_start_of(&self, lane: usize, pointer: Cell) -> bool {
        self.frame_bytes(lane).start == pointer.bits
    }

    /// The variable in a frame that a pointer to a `ty` points into, if there is no doubt of that.
    ///
    /// After the split a local is only some bytes of the frame, so its slot's state must tell whether it is alive.
    pub(super) fn holder_in_frame(&self, lane: usize, pointer: Cell, ty: Type) -> Option<Holder> {
        let (recording, info, frame) = (self.recording?, self.info(), self.frame_bytes(lane).start);
        let coroutine = &recording.outline.coroutines[&recording.lanes.all[lane].coroutine?];
        let is_live = recording.lanes.all[lane].live_frame(self.machine).is_some();
        let states = if coroutine.is_spilled && is_live { recording.slots_of_lane(lane) } else { Vec::new() };
        let mut holders = Vec::new();
        for (index, slot) in coroutine.frame.as_ref()?.slots.iter().enumerate() {
            let (start, state) = (frame + slot.offset, states.get(index).and_then(Option::as_ref));
            let absence = state.and_then(|state| state.contents.as_ref().err());
            let is_there = coroutine.is_spilled && absence != Some(&Absence::NotSet) || slot.reason == InFrame::Promise;
            let held = state.map_or(slot.variables.first(), |state| state.held.as_ref());
            let Some(held) = held.filter(|held| is_there && held.part.is_none()) else { continue };
            let data = &info.variables[held.variable];
            let has_ended = absence == Some(&Absence::OutsideLifetime) && data.role != Role::Promise;
            let holder = Holder { variable: held.variable, start, has_ended };
            // The end of an array is also the start of the next slot.
            let element = match info.kind_of(data.ty) {
                TypeKind::Array { element, .. } => Some(*element),
                _ => info.type_argument(data.ty, 0).filter(|_| info.std_name(data.ty) == Some("array")),
            };
            if pointer.bits == start + slot.size && element.is_some_and(|it| info.peeled(it) == info.peeled(ty)) {
                return None;
            }
            holders.extend((start..start + slot.size).contains(&pointer.bits).then_some(holder));
        }
        // Of the slots that share bytes, a pointer does not say which it was made for.
        holders.first().copied().filter(|_| holders.len() == 1)
    }
}
