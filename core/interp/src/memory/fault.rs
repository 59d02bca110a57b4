//! What to say about an access or a `free` that is undefined.

use super::{Allocation, Kind, State, has_tag};
use crate::cell::Cell;
use crate::post_mortem::Use;
use crate::stop::Stop;
use coroscope_ir::diag::{Code, count};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
    /// Reading the start of a frame, to resume or destroy its coroutine.
    Handle,
}

/// Addresses below this are null, plus the offset of a field.
pub(crate) const NEAR_NULL: u64 = 4096;

fn noun(allocation: &Allocation) -> &'static str {
    match allocation.kind {
        Kind::Variable => "global variable",
        Kind::Constant => "constant",
        Kind::Local | Kind::CoroutineLocal => "local",
        Kind::Heap if !allocation.holds_frame => "heap block",
        Kind::Heap | Kind::ElidedFrame => "coroutine frame",
    }
}

#[cold]
pub(super) fn explain(allocation: Option<&Allocation>, pointer: Cell, bytes: u64, align: u64, access: Access) -> Stop {
    let attempt = if access == Access::Write { Use::Write } else { Use::Read };
    bad_access(allocation, pointer, bytes, align, access).through(pointer, attempt, bytes, align)
}

fn bad_access(allocation: Option<&Allocation>, pointer: Cell, bytes: u64, align: u64, access: Access) -> Stop {
    let what = match access {
        Access::Read => format!("read of {}", count(bytes as usize, "byte")),
        Access::Write => format!("write of {}", count(bytes as usize, "byte")),
        Access::Handle => "use of a handle".to_owned(),
    };
    let invalid = |message: String| Stop::undefined(Code::InvalidAccess, message);
    let allocation = match allocation {
        _ if pointer.unset != 0 => return Stop::unset(&format!("the address of this {what}")),
        Some(allocation) => allocation,
        None if pointer.bits < NEAR_NULL => return invalid(format!("{what} through a null pointer")),
        None if has_tag(pointer.tag) => {
            return Stop::undefined(Code::DanglingPointer, format!("dangling {what}, in memory freed long ago"));
        }
        None => return invalid(format!("{what} at {:#x}, where there is no data", pointer.bits)),
    };
    let (noun, offset) = (noun(allocation), pointer.bits.wrapping_sub(allocation.base) as i64);
    let message = if allocation.state != State::Live {
        return dead(allocation, &what);
    } else if !allocation.holds(pointer.bits, bytes) {
        format!("out-of-bounds {what}, at offset {offset} of a {noun} of {}", count(allocation.size as usize, "byte"))
    } else if !pointer.bits.is_multiple_of(align) {
        format!("misaligned {what}: it asks for `align {align}`, which offset {offset} of this {noun} does not have")
    } else {
        format!("{what} to a constant")
    };
    invalid(message).label(allocation.born, "allocated here")
}

#[cold]
pub(super) fn dead(allocation: &Allocation, what: &str) -> Stop {
    let (code, how, end) = match allocation.kind {
        _ if allocation.state == State::OutOfScope => {
            (Code::DanglingPointer, "whose lifetime has ended", "its lifetime ended here")
        }
        Kind::Local => (Code::DanglingPointer, "whose function has returned", "its function returned here"),
        Kind::Variable => (Code::DanglingPointer, "whose thread has ended", "its thread ended here"),
        Kind::CoroutineLocal => (Code::UseAfterFree, "whose coroutine's frame was freed", "freed here"),
        _ if allocation.holds_frame => (Code::UseAfterFree, "that was destroyed and freed", "freed here"),
        _ => (Code::UseAfterFree, "that was freed", "freed here"),
    };
    Stop::undefined(code, format!("{what} in a {} {how}", noun(allocation)))
        .label(allocation.born, "allocated here")
        .label(allocation.died, end)
}

#[cold]
pub(super) fn bad_free(allocation: Option<&Allocation>, pointer: Cell) -> Stop {
    let invalid = |message: String| Stop::undefined(Code::InvalidFree, message);
    let allocation = match allocation {
        _ if pointer.unset != 0 => return Stop::unset("the pointer to free"),
        Some(allocation) => allocation,
        None => return invalid("free of a pointer that is not to a live heap block".into()),
    };
    let (noun, offset) = (noun(allocation), pointer.bits.wrapping_sub(allocation.base) as i64);
    let stop = match (allocation.kind, allocation.state) {
        (Kind::Heap, State::Dead) => {
            invalid(format!("double free: this {noun} was freed already")).label(allocation.died, "first freed here")
        }
        (Kind::Heap, _) => invalid(format!("free of a pointer to offset {offset} of a {noun}, and not to its start")),
        _ => invalid(format!("free of a {noun}, which is not from the heap")),
    };
    stop.label(allocation.born, "allocated here")
}
