//! Finds the slots that no call can change, so that `frame->i < text.size()` needs no copy of `i`.
//!
//! A slot is private if the coroutine only loads and stores it, and never hands its address on. Then a callee could
//! change it only by resuming or destroying the coroutine, which is undefined while that runs.

use crate::catalog::Coroutine;
use coroscope_ir::analysis::{Use, Uses};
use coroscope_ir::frame::{InFrame, Slot};
use coroscope_ir::{Function, Intrinsic, View, view};
use std::ops::Range;

/// In order. A slot that shares its bytes is left out.
pub fn private_slots(Coroutine { body, layout, .. }: &Coroutine) -> Vec<Range<u64>> {
    if has_code_while_suspended(body) {
        return Vec::new();
    }
    let uses = Uses::new(body);
    let is_access = |used: &Use| match body[used.inst].view() {
        View::Load(_) | View::Lifetime(_) => true,
        View::Store(_) => used.operand == view::Store::ADDRESS,
        _ => false,
    };
    let is_private = |slot: &Slot| match slot.reason {
        InFrame::Crosses { .. } => true,
        InFrame::Contents { .. } => slot.holds.is_some_and(|local| uses.of(local).iter().all(is_access)),
        _ => false,
    };
    let (mut found, mut end) = (Vec::<Range<u64>>::new(), 0);
    for slot in &layout.slots {
        found.pop_if(|last| last.end > slot.offset);
        found.extend((slot.offset >= end && is_private(slot)).then(|| slot.offset..slot.offset + slot.size));
        end = end.max(slot.offset + slot.size);
    }
    found
}

/// From its `coro.save` on, a coroutine counts as suspended, and a call may then resume or destroy it.
fn has_code_while_suspended(body: &Function) -> bool {
    let ends_at_once = |it: Intrinsic| it.is_suspend() || it.is_await_suspend();
    let mut pairs = body.order.iter().flat_map(|&block| body[block].insts.windows(2));
    pairs.any(|pair| body[pair[0]].is(Intrinsic::CoroSave) && !body[pair[1]].intrinsic().is_some_and(ends_at_once))
}
