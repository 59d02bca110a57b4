//! Step 4, spills: makes the coroutine keep in its frame all that crosses a suspend.
//!
//! The address of each field, its *slot*, is computed once, after `coro.begin`. `values` then stores each crossing
//! value in its slot, and loads it again where it is needed. `locals` makes each local that moves use its slot for an
//! address.
//!
//! ```llvm
//! ; count.ll, after step 4
//!   %memory = call ptr @malloc(i64 24)                                ; was `coro.size`
//!   %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
//!   %second.slot = getelementptr inbounds i8, ptr %handle, i64 16     ; new
//!   %second = add i32 %first, 1
//!   store i32 %second, ptr %second.slot                               ; new: the spill
//!   %how = call i8 @llvm.coro.suspend(…)
//! again:
//!   %second.reload = load i32, ptr %second.slot                       ; new: the reload
//!   call void @print(i32 %second.reload)
//! ```
//!
//! The coroutine is still one function, with its suspends, and can still be run. But now resumed code needs nothing
//! from before a suspend that it cannot work out from the frame's address, and so step 5 can cut it loose.

mod locals;
mod marks;
mod values;

use super::crossing::Crossing;
use super::frame::{Field, FrameLayout};
use super::suspend_points::Prepared;
use coroscope_ir::analysis::graph::NodeSet;
use coroscope_ir::transform::tidy;
use coroscope_ir::*;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The result of step 4.
pub struct Spilled {
    pub function: Rc<Function>,
    pub slots: Slots,
}

/// The addresses of the frame's fields.
pub struct Slots {
    /// In the order of the fields.
    pub addresses: Vec<Value>,
    /// The instructions that compute the addresses, which each clone repeats as far as it needs them.
    pub insts: NodeSet<Inst>,
    /// The instruction after which all the addresses are known.
    pub known_after: Inst,
    /// The slot of each value and each local in the frame.
    holding: FxHashMap<Value, Slot>,
}

#[derive(Clone, Copy)]
struct Slot {
    address: Value,
    align: u64,
}

pub fn insert(module: &mut Module, prepared: &Prepared, crossing: &Crossing, frame: &FrameLayout) -> Spilled {
    let shape = &prepared.shape;
    let mut function = Function::clone(&prepared.function);
    let first_new = Inst::from_u32(function.insts.len() as u32);

    let mut builder = Builder::new(module, &mut function, Origin::default());
    let slots = build_slots(&mut builder, frame, shape.begin);
    let mut patch = Patch::default();
    patch.insert_after(shape.begin, slots.insts.iter().copied());
    let stores = values::spill(&mut builder, &mut patch, shape, &slots, &crossing.values);
    let new_marks = marks::update(builder.module, builder.function, shape, crossing, frame, &slots, &stores);
    patch.apply(builder.function);
    builder.function.mark_after(new_marks);
    locals::move_into_frame(&mut builder, shape, &slots, &crossing.locals);

    tidy::trivial_phis(&mut function, |phi| phi >= first_new);
    answer_frame_queries(module, &mut function, shape.begin, frame.layout);
    function.settle_marks();
    Spilled { function: Rc::new(function), slots }
}

fn build_slots(builder: &mut Builder, frame: &FrameLayout, begin: Inst) -> Slots {
    let mut addresses = Vec::new();
    let mut holding = FxHashMap::default();
    for (offset, field) in &frame.fields {
        let address = field_address(builder, begin.into(), *offset, field);
        addresses.push(address);
        if let Some(value) = field.holds {
            holding.insert(value, Slot { address, align: field.layout.align });
        }
    }
    let insts: NodeSet<Inst> = builder.take().into_iter().collect();
    let known_after = insts.last().copied().unwrap_or(begin);
    Slots { addresses, insts, known_after, holding }
}

fn field_address(builder: &mut Builder, frame: Value, offset: u64, field: &Field) -> Value {
    builder.origin = field.origin;
    match field.realign_to {
        None => builder.offset(&derived_name(&field.name, "slot"), frame, offset as i64),
        Some(align) => {
            let room = builder.offset(&derived_name(&field.name, "room"), frame, offset as i64);
            align_up(builder, &field.name, room, align)
        }
    }
}

/// Builds the first address from `room` on that is a multiple of `align`, which is `room + (-room & (align - 1))`.
pub fn align_up(builder: &mut Builder, name: &str, room: Value, align: u64) -> Value {
    let named = |suffix| derived_name(name, suffix);
    let integer = builder.module.types.size_type();
    let address = builder.cast(&named("address"), CastOp::PtrToInt, room, integer);
    let negated = builder.binary(&named("negated"), BinaryOp::Sub, Value::Int(integer, 0), address);
    let mask = builder.module.int(integer, align as i64 - 1);
    let padding = builder.binary(&named("padding"), BinaryOp::And, negated, mask);
    builder.gep(&named("slot"), Type::I8, room, &[padding])
}

/// Replaces `coro.size`, `coro.align` and `coro.frame`, whose answers are known now.
fn answer_frame_queries(module: &Module, function: &mut Function, begin: Inst, frame: Layout) {
    let mut patch = Patch::default();
    for (inst, data) in function.instructions() {
        match data.intrinsic() {
            Some(Intrinsic::CoroSize) => patch.replace(inst, module.int(data.ty, frame.size as i64)),
            Some(Intrinsic::CoroAlign) => patch.replace(inst, module.int(data.ty, frame.align as i64)),
            Some(Intrinsic::CoroFrame) => patch.replace(inst, begin.into()),
            _ => {}
        }
    }
    patch.apply(function);
}
