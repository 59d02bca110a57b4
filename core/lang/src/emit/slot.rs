//! The places where a value can be kept, and the choice of one for each variable of the source.

use super::{Emitter, Variable};
use crate::ast::{Binding, Expr, ExprKind};
use crate::ty::Ty;
use coroscope_ir::debug_info::AccessKind;
use coroscope_ir::marks::State;
use coroscope_ir::{InstData, Intrinsic, Op, Type, Value};

#[derive(Clone, Copy)]
pub(super) enum Slot {
    /// A value that never changes.
    Fixed(Value),
    Variable(Variable),
    Memory(Type, Value),
}

impl Slot {
    pub fn address(self) -> Value {
        let Slot::Memory(_, address) = self else { unreachable!("what has its address taken is in memory") };
        address
    }
}

impl Emitter<'_> {
    pub(super) fn get(&mut self, name: &str, slot: Slot) -> Value {
        match slot {
            Slot::Fixed(value) => value,
            Slot::Variable(variable) => self.read(variable),
            Slot::Memory(ty, address) => self.build.load(name, ty, address),
        }
    }

    pub(super) fn set(&mut self, slot: Slot, value: Value) {
        match slot {
            Slot::Fixed(_) => unreachable!("what is assigned is not fixed"),
            Slot::Variable(variable) => self.write(variable, value),
            Slot::Memory(_, address) => self.build.store(value, address),
        }
    }

    /// Memory in the entry block, which lasts as long as the function.
    pub(super) fn alloca(&mut self, name: &str, ty: Type) -> Value {
        self.aligned_alloca(name, ty, self.build.module.types.layout(ty).align)
    }

    pub(super) fn aligned_alloca(&mut self, name: &str, element: Type, align: u64) -> Value {
        let (op, one) = (Op::Alloca { element, align }, Value::Int(Type::I32, 1));
        let data = InstData::new(op, Type::PTR, [one], self.build.origin);
        let alloca = self.build.function.insts.push(data);
        self.build.function[alloca].name = Some(name.into());
        self.allocas.push(alloca);
        alloca.into()
    }

    /// One field of the struct of type `record` at `base`.
    pub(super) fn field(&mut self, name: &str, record: Type, base: Value, index: usize) -> Slot {
        let (ty, _) = self.build.module.types.member(record, index as u64).expect("the record has this field");
        let indices = [0, index as i64].map(|index| Value::Int(Type::I32, index));
        Slot::Memory(
            ty,
            if index == 0 { base } else { self.build.gep(&format!("{name}.addr"), record, base, &indices) },
        )
    }

    /// Declares a variable with its first value.
    pub(super) fn bind(&mut self, binding: &Binding, value: Value) {
        let local = &self.source.locals[binding.local];
        if local.in_memory || local.is_assigned {
            let slot = self.declare(binding);
            self.set(slot, value);
        } else {
            self.locals[binding.local] = Slot::Fixed(value);
        }
        self.note_assignment(binding, value);
    }

    /// Says that the source has just given a whole variable this value.
    pub(super) fn note_assignment(&mut self, binding: &Binding, value: Value) {
        let variable = self.variables[binding.local];
        if !self.source.locals[binding.local].in_memory {
            self.note_state(variable, State::is(value));
        }
        self.note_access(variable, AccessKind::Set, binding.name.span);
    }

    /// Notes an access of the variable that a place is, or is an element of. A pointer on the way there is only read.
    pub(super) fn note_access_of(&mut self, mut place: &Expr, kind: AccessKind) {
        while let ExprKind::Index(array, _) = &*place.kind
            && !matches!(array.ty, Ty::Pointer(_))
        {
            place = array;
        }
        if let ExprKind::Variable(binding) = &*place.kind {
            self.note_access(self.variables[binding.local], kind, binding.name.span);
        }
    }

    pub(super) fn declare(&mut self, binding: &Binding) -> Slot {
        let (name, local) = (binding.name.text, &self.source.locals[binding.local]);
        let ty = self.ty(&local.ty);
        self.locals[binding.local] = self.as_declaration(binding, |emitter| match local.in_memory {
            true => Slot::Memory(ty, emitter.alloca(name, ty)),
            false => Slot::Variable(emitter.variable(name, ty)),
        });
        // Lifetimes let locals share a frame's slots. Without one, LLVM also misses an escape through the promise.
        if local.in_memory && self.source.is_coroutine {
            self.build.intrinsic("", Intrinsic::LifetimeStart, Type::VOID, [self.locals[binding.local].address()]);
        }
        if let Slot::Memory(_, address) = self.locals[binding.local] {
            self.note_state(self.variables[binding.local], State::at(address));
        }
        self.locals[binding.local]
    }

    /// What `make` builds stands for the variable, and comes from its declaration.
    pub(super) fn as_declaration<T>(&mut self, binding: &Binding, make: impl FnOnce(&mut Self) -> T) -> T {
        let origin = self.program.origin(self.build.module, binding.name.span, Some(self.variables[binding.local]));
        let outer = std::mem::replace(&mut self.build.origin, origin);
        let made = make(self);
        self.build.origin = outer;
        made
    }

    /// Names a value after the variable that it is for, if `compute` made it and did not just pass it on.
    pub(super) fn named(&mut self, binding: &Binding, suffix: &str, compute: impl FnOnce(&mut Self) -> Value) -> Value {
        let first_new = self.build.function.insts.next_key();
        let value = compute(self);
        if value.as_inst().is_some_and(|inst| inst >= first_new && !self.build.function[inst].is_phi()) {
            self.name_after(binding, if self.source.locals[binding.local].in_memory { ".new" } else { suffix }, value);
        }
        value
    }

    pub(super) fn name_after(&mut self, binding: &Binding, suffix: &str, value: Value) {
        if let Value::Inst(inst) = value {
            self.build.function[inst].name = Some(format!("{}{suffix}", binding.name.text).into());
            self.holds.insert(inst, self.variables[binding.local]);
        }
    }

    /// Declares a variable with the value that `compute` gives.
    pub(super) fn bind_new(&mut self, binding: &Binding, compute: impl FnOnce(&mut Self) -> Value) {
        let suffix = if self.source.locals[binding.local].is_assigned { ".start" } else { "" };
        let value = self.named(binding, suffix, compute);
        self.bind(binding, value);
    }
}
