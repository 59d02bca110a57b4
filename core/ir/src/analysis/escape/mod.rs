//! Escape analysis: where a pointer goes, and what is done to the object that it points into.
//!
//! [`Effect::of`] says what one instruction does with one pointer. It is the only place that does, so the optimiser,
//! heap elision and the coroutine splitter cannot disagree. These are its rules:
//!
//! | The pointer is | Effect |
//! |---|---|
//! | the base of a `getelementptr` | None. The result points into the same object, and is followed |
//! | an operand of a `phi`, `select`, `freeze` or pointer cast | Merges. The result may point there, and is followed |
//! | the address of a `load`, `store`, `memcpy`, `memmove` or `memset` | Reads or writes; captures too, if volatile |
//! | the address of an `atomicrmw` or `cmpxchg` | Reads and writes; captures too, if volatile |
//! | the handle of a `coro.subfn.addr`, or a `byval` argument | Reads |
//! | given to a lifetime marker | None |
//! | compared with null | Tests for null |
//! | compared with another pointer, or named as the promise by `coro.id` | Captures |
//! | an argument that the callee declares `captures(none)` | Reads; writes too, unless `readonly` or `readnone` |
//! | an argument that it declares `captures(address_is_null)` | The same, and tests for null |
//! | an argument that only the call marks `captures(none)` | Reads, writes and captures |
//! | the awaiter of a `coro.await.suspend` | The same as the first argument of its wrapper function |
//! | stored, returned, cast to an integer, or used in any other way | Escapes |
//!
//! The rules can be applied in two directions:
//!
//! - [`Accesses`] goes forwards from one object, and lists each instruction that touches it.
//! - [`Pointers`] goes backwards from every use, and sums up the effects on all objects at once, in linear time.
//!
//! In this example `%a` and `%b` are both written. Neither escapes, so a suspend cannot let other code reach them. But
//! neither is [private](Pointers::is_private), because the store does not show which of the two it changes.
//!
//! ```text
//! %p = select i1 %c, ptr %a, ptr %b
//! store i32 1, ptr %p
//! ```

mod accesses;
mod pointers;

pub use accesses::Accesses;
pub use pointers::{Address, Pointers, constant_offset, is_alloca};

use crate::view::{AtomicRmw, CmpXchg, CoroAwaitSuspend, Gep, MemTransfer, Memset, Store};
use crate::{AttrKind, AttributeSet, CaptureInfo, CastOp, Components, InstData, Module, Op, Value, View};
use std::ops::BitOr;

/// What may be done with a pointer, and to the object that it points into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effect {
    pub reads: bool,
    pub writes: bool,
    /// The pointer flows into a value that does not show which object it points into.
    pub merges: bool,
    /// Whether the pointer is null may matter. That rules out `captures(none)`, but tells nothing of a local.
    pub tests_null: bool,
    /// The use rules out `captures(address_is_null)`: the address itself may matter, or the object may be reached by other
    /// means than a copy of this pointer. The optimiser must leave such an object as it is.
    pub captures: bool,
    /// A copy of the pointer may be kept, so that unknown code can reach the object from here on. An escape is also a
    /// read, a write and a capture.
    pub escapes: bool,
}

impl Effect {
    const NONE: Effect =
        Effect { reads: false, writes: false, merges: false, tests_null: false, captures: false, escapes: false };
    const TEST_NULL: Effect = Effect { tests_null: true, ..Effect::NONE };
    const READ: Effect = Effect { reads: true, ..Effect::NONE };
    const WRITE: Effect = Effect { writes: true, ..Effect::NONE };
    const READ_WRITE: Effect = Effect { reads: true, writes: true, ..Effect::NONE };
    const MERGE: Effect = Effect { merges: true, ..Effect::NONE };
    const CAPTURE: Effect = Effect { captures: true, ..Effect::NONE };
    const ESCAPE: Effect = Effect { captures: true, escapes: true, ..Effect::READ_WRITE };

    /// The effect of `data` on the pointer that is its operand at position `operand`.
    pub fn of(module: &Module, data: &InstData, operand: usize) -> Effect {
        let effect = match (data.view(), operand) {
            (View::Gep(_), Gep::BASE) => Effect::NONE,
            _ if derives_pointer(data) => Effect::MERGE,

            (View::Load(_), _) | (View::MemTransfer(_), MemTransfer::SOURCE) => Effect::READ,
            (View::Store(_), Store::ADDRESS)
            | (View::MemTransfer(_), MemTransfer::DESTINATION)
            | (View::Memset(_), Memset::DESTINATION) => Effect::WRITE,
            (View::AtomicRmw(_), AtomicRmw::ADDRESS) | (View::CmpXchg(_), CmpXchg::ADDRESS) => Effect::READ_WRITE,
            (View::CoroSubfnAddr(_), _) => Effect::READ,

            (View::Lifetime(_), _) => Effect::NONE,
            (View::ICmp(test), _) if test.left == Value::NULL || test.right == Value::NULL => Effect::TEST_NULL,
            // Others reach a promise through the coroutine's handle, and never through this address.
            (View::ICmp(_) | View::CoroId(_), _) => Effect::CAPTURE,

            (View::Call(call), _) if let Some(index) = data.argument_index(operand) => {
                Effect::on_argument(module, call.callee, index, data.attrs.param(index))
            }
            (View::CoroAwaitSuspend(call), CoroAwaitSuspend::AWAITER) => {
                Effect::declared_by(module, call.wrapper, 0).unwrap_or(Effect::ESCAPE)
            }
            _ => Effect::ESCAPE,
        };
        // Whatever watches a volatile access sees its address too.
        if is_volatile(data) { effect | Effect::CAPTURE } else { effect }
    }

    /// The effect of a call on its argument at `index`, to which the call itself gives the attributes `at_call`.
    fn on_argument(module: &Module, callee: Value, index: usize, at_call: &AttributeSet) -> Effect {
        if at_call.has(AttrKind::ByVal) {
            Effect::READ
        } else if let Some(effect) = Effect::declared_by(module, callee, index) {
            effect
        } else if keeps_no_copy(at_call) {
            // The callee may be a coroutine whose ramp breaks this promise. coro-split corrects such calls before it
            // asks what escapes. The optimiser runs earlier, so for its sake this still counts as a capture.
            Effect::READ_WRITE | Effect::CAPTURE
        } else {
            Effect::ESCAPE
        }
    }

    /// What `callee` does with its parameter at `index`, if it promises to keep no copy.
    fn declared_by(module: &Module, callee: Value, index: usize) -> Option<Effect> {
        let callee = module.function_at(callee)?;
        let attrs = callee.attrs.param(index);
        // A coroutine's attributes describe its whole run, but a call returns as soon as the coroutine suspends.
        if callee.has(AttrKind::PresplitCoroutine) || !keeps_no_copy(attrs) {
            return None;
        }
        let never_writes = attrs.has(AttrKind::ReadOnly) || attrs.has(AttrKind::ReadNone);
        let tests_null = attrs.captures() != CaptureInfo::NONE;
        Some(Effect { writes: !never_writes, tests_null, ..Effect::READ })
    }
}

impl BitOr for Effect {
    type Output = Effect;

    fn bitor(self, other: Effect) -> Effect {
        Effect {
            reads: self.reads | other.reads,
            writes: self.writes | other.writes,
            merges: self.merges | other.merges,
            tests_null: self.tests_null | other.tests_null,
            captures: self.captures | other.captures,
            escapes: self.escapes | other.escapes,
        }
    }
}

/// Whether the result may point into whatever an operand points into, and so must be followed.
fn derives_pointer(data: &InstData) -> bool {
    matches!(
        data.op,
        Op::GetElementPtr(_) | Op::Phi | Op::Select | Op::Freeze | Op::Cast(CastOp::BitCast | CastOp::AddrSpaceCast)
    )
}

fn keeps_no_copy(attrs: &AttributeSet) -> bool {
    let CaptureInfo { other, ret } = attrs.captures();
    Components::ADDRESS_IS_NULL.contains(other) && Components::ADDRESS_IS_NULL.contains(ret)
}

pub fn is_volatile(data: &InstData) -> bool {
    let flag = data.as_mem_transfer().map(|copy| copy.volatile).or(data.as_memset().map(|fill| fill.volatile));
    data.flags.contains(crate::Flags::VOLATILE) || flag.is_some_and(|flag| flag != Value::FALSE)
}
