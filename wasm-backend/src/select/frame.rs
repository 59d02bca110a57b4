//! The stack in memory, which holds what has an address: allocas, and the callee's copy of each `byval` argument.
//!
//! It grows down from the global `__stack_pointer`. A function with nothing on it has no prologue, and one that
//! calls nothing uses the room below the pointer without moving it.

use super::Selector;
use crate::image::{ALIGN, STACK_BYTES, STACK_LIMIT};
use crate::machine::{Extend, Int, Val};
use crate::refusal::Result;
use crate::stack_slots;
use crate::trap::Trap;
use coroscope_ir::{AttrKind, BinaryOp, IntPredicate, Layout, Op, Type, Value, view};
use smallvec::smallvec;
use wasm_encoder::Instruction::{GlobalGet, GlobalSet};
use wasm_encoder::ValType::I32;

#[derive(Default)]
pub struct Frame {
    /// The stack pointer to go back to on leaving, if the function moves it.
    on_entry: Option<Val>,
    /// The stack pointer at the latest `invoke`.
    at_invoke: Option<Val>,
    has_dynamic_allocas: bool,
}

impl Selector<'_, '_> {
    pub(super) fn prologue(&mut self) -> Result<()> {
        let objects = self.fixed_objects();
        let any = |test: fn(&Op) -> bool| self.function.instructions().any(|(_, data)| test(&data.op));
        let (calls, catches) = (any(|op| matches!(op, Op::Call(_))), any(|op| matches!(op, Op::LandingPad { .. })));
        let allocas = self.function.instructions().filter(|(_, data)| matches!(data.op, Op::Alloca { .. }));
        let is_dynamic = allocas.count() > objects.iter().filter(|(value, _)| value.as_inst().is_some()).count();
        if objects.is_empty() && !is_dynamic && !catches {
            return Ok(());
        }

        let (offsets, size) = stack_slots::lay_out(self.function, &objects);
        let align = objects.iter().map(|(_, layout)| layout.align).fold(ALIGN, u64::max);
        // Anything beyond the stack's size traps below, whatever its exact size.
        let size = size.min(STACK_BYTES + 1).next_multiple_of(ALIGN);
        let on_entry = self.stack_pointer();
        let base = if size == 0 { on_entry } else { self.reserve(on_entry, Val::i32(size), align) };
        self.b.named(base, "stack_frame");
        let moves_pointer = is_dynamic || (calls && size > 0);
        if moves_pointer {
            self.set_stack_pointer(base);
        }
        self.frame = Frame {
            on_entry: moves_pointer.then_some(if align > ALIGN { on_entry } else { base.plus(size) }),
            at_invoke: Some(if is_dynamic {
                self.b.register(I32)
            } else if moves_pointer {
                base
            } else {
                on_entry
            })
            .filter(|_| catches),
            has_dynamic_allocas: is_dynamic,
        };

        let pointer = self.b.convert(base, self.program.pointer);
        self.b.named(pointer, "stack_frame.wide");
        for ((value, layout), offset) in objects.into_iter().zip(offsets) {
            let offset = offset.min(size);
            if let Value::Param(_) = value {
                let argument = self.address(value)?;
                self.copy(base.plus(offset), argument, Val::i32(layout.size));
            }
            self.values.insert(value, smallvec![pointer.plus(offset)]);
        }
        Ok(())
    }

    /// The `byval` parameters, and the allocas that are made once and whose size is known.
    fn fixed_objects(&self) -> Vec<(Value, Layout)> {
        let (function, types) = (self.function, &self.module.types);
        let copies = (0..function.params.len()).filter_map(|index| {
            let attributes = function.attrs.param(index);
            let Layout { size, align } = types.layout(attributes.ty(AttrKind::ByVal)?);
            Some((Value::Param(index as u32), Layout { size, align: attributes.int(AttrKind::Align).unwrap_or(align) }))
        });
        let allocas = function[function.entry()].insts.iter().filter_map(|&inst| {
            let view::Alloca { element, align, count } = function[inst].as_alloca()?;
            let count = u64::try_from(count.as_int()?).ok()?;
            Some((inst.into(), Layout { size: types.layout(element).size.saturating_mul(count).min(1 << 32), align }))
        });
        copies.chain(allocas).collect()
    }

    pub(super) fn epilogue(&mut self) {
        if let Some(on_entry) = self.frame.on_entry {
            self.set_stack_pointer(on_entry);
        }
    }

    pub(super) fn dynamic_alloca(&mut self, element: Type, align: u64, count: Value) -> Result<Val> {
        let size = self.module.types.layout(element).size;
        let count = self.b.resize(self.int(count)?, 64, Extend::Zero);
        if let Some(most) = STACK_BYTES.checked_div(size) {
            let too_many = self.b.int_compare(IntPredicate::Ugt, count, Int::constant(64, most.into()));
            self.b.trap_if(too_many, Trap::FullStack);
        }
        let count = self.b.convert(count.low, I32);
        let bytes = self.b.with(BinaryOp::Mul, count, size);
        let bytes = self.b.with(BinaryOp::And, bytes.plus(ALIGN - 1), ALIGN.wrapping_neg());
        let top = self.stack_pointer();
        let address = self.reserve(top, bytes, align);
        self.set_stack_pointer(address);
        Ok(self.b.convert(address, self.program.pointer))
    }

    /// The address `bytes` below `top`, rounded down to `align`. Traps if that is beyond the stack.
    fn reserve(&mut self, top: Val, bytes: Val, align: u64) -> Val {
        let mut address = self.b.binary(BinaryOp::Sub, top, bytes);
        if align > ALIGN {
            address = self.b.with(BinaryOp::And, address, align.wrapping_neg());
        }
        let is_full = self.b.compare(IntPredicate::Slt, address, Val::i32(STACK_LIMIT));
        self.b.trap_if(is_full, Trap::FullStack);
        address
    }

    pub(super) fn before_invoke(&mut self) {
        if let Some(saved) = self.frame.at_invoke.filter(|_| self.frame.has_dynamic_allocas) {
            let (current, rest) = (self.stack_pointer(), self.b.new_node());
            self.b.jump(rest, &[(saved, current)]);
            self.b.node = rest;
        }
    }

    /// The functions that an exception passed through have not given their stack back.
    pub(super) fn after_unwinding(&mut self) {
        self.set_stack_pointer(self.frame.at_invoke.expect("the prologue saw the landing pad"));
    }

    pub(super) fn stack_pointer(&mut self) -> Val {
        self.b.compute(GlobalGet(self.program.stack_pointer), &[], I32)
    }

    pub(super) fn set_stack_pointer(&mut self, address: Val) {
        self.b.perform(GlobalSet(self.program.stack_pointer), &[address]);
    }
}
