//! Lays a frame out again under other conditions, to tell the user what a change would save. No pass uses it.

use super::arrange;
use crate::coro::split::abi;
use crate::coro::split::crossing::{self, Placement};
use crate::coro::split::shape::Shape;
use crate::coro::split::suspend_points::Prepared;
use coroscope_ir::analysis::coroutine_id;
use coroscope_ir::frame::{Frame, OnStack};
use coroscope_ir::{Function, Module, Symbol, Value};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The size that `frame` would have if the locals `without` stayed on the stack. `body` is the coroutine that the frame
/// was laid out for, and `share` says whether slots may share bytes.
pub fn size_without(
    module: &Module,
    (symbol, body): (Symbol, &Rc<Function>),
    frame: &Frame,
    without: &[Value],
    share: bool,
) -> Option<u64> {
    let (id, abi) = coroutine_id(body)?;
    let (shape, rules) = (Shape::new(module, body, id, abi), abi::rules(module, body, id, abi));
    let (function, recomputed) = (Rc::clone(body), Default::default());
    let prepared = Prepared { symbol, function, shape, rules, first_added: body.entry(), recomputed };
    let mut crossing = crossing::find(module, &prepared).ok()?;

    // Later passes may have learnt more about the callees, so the frame's record says which locals move.
    let mut moved: FxHashMap<_, _> = frame.slots.iter().filter_map(|slot| Some((slot.holds?, &slot.reason))).collect();
    without.iter().for_each(|local| _ = moved.remove(local));
    for local in &mut crossing.locals {
        local.placement = match moved.get(&local.address).filter(|_| local.size.is_some()) {
            Some(&reason) => Placement::Frame(reason.clone()),
            None => Placement::Stack(OnStack::NoSuspendBeforeLastUse),
        };
    }
    Some(arrange(module, &prepared, &crossing, share).layout.size)
}
