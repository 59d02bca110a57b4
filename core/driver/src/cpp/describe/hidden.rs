//! Tells Clang's own bookkeeping from the program's temporaries, by how each is used.

use super::Body;
use coroscope_ir::debug_info::{Encoding, Role, Type, TypeKind};
use coroscope_ir::{self as ir, InstData, Value, View};

const NEXT_STEP: &str = "the note of where to go on after the destructors have run";

impl Body<'_> {
    /// Gives a variable to each `alloca` that has none yet.
    pub(super) fn describe_undeclared(&mut self) {
        let result = self.returned_local();
        for alloca in self.allocas().map(Value::from) {
            if !self.variables.contains_key(&alloca) {
                let own = if Some(alloca) == result { Some(self.result()) } else { self.bookkeeping(alloca) };
                let (role, ty) = own.map_or((Role::Temporary, Type::UNKNOWN), |(why, ty)| (Role::Compiler(why), ty));
                self.add_variable(alloca, role, ty);
            }
        }
        // In a coroutine, Clang has already turned that note into phis.
        for (phi, data) in self.function.instructions() {
            if data.name.as_deref().is_some_and(|name| name.starts_with("cleanup.dest.slot.")) {
                let int = self.int();
                self.add_variable(phi.into(), Role::Compiler(NEXT_STEP), int);
            }
        }
    }

    /// Clang calls `await_suspend` from a function of its own making, in which nothing is the program's.
    pub(super) fn hide_wrapper(&mut self) {
        if self.function.name().contains(".__await_suspend_wrapper__") {
            for &variable in self.variables.values() {
                let data = &mut self.table.info.variables[variable];
                (data.name, data.role) = (None, Role::Compiler("a value for the call of `await_suspend`"));
            }
        }
    }

    /// The `alloca` in which a result is built that is returned in registers. Clang makes that one first.
    fn returned_local(&self) -> Option<Value> {
        let first = self.allocas().next()?.into();
        let returned = self.function.instructions().find_map(|(_, data)| data.as_ret()?.value)?;
        let load = self.function.definition(returned)?.as_load()?;
        let is_class = self.ir_class_name(first).is_some() && self.lifetime_start(first).is_none();
        (self.base(load.address) == first || is_class && self.fits(self.result().1, first)).then_some(first)
    }

    fn result(&self) -> (&'static str, Type) {
        ("the function's result", self.signature(self.subprogram).map_or(Type::UNKNOWN, |(result, _)| result))
    }

    /// What the `alloca` is for, and its type, if it is no object of the program's.
    fn bookkeeping(&mut self, alloca: Value) -> Option<(&'static str, Type)> {
        let element = self.element(alloca)?;
        if self.lifetime_start(alloca).is_some() {
            return None;
        }
        if self.uses.of(alloca).is_empty() {
            return Some(("an empty object that is never read", self.class_for(element).unwrap_or(Type::UNKNOWN)));
        }
        if let ir::TypeData::Struct(ir::StructType { name, .. }) = &self.module.types[element] {
            return name.is_none().then_some(("a copy of an object that is passed in registers", Type::UNKNOWN));
        }
        let is_accessed =
            |user: &InstData| user.as_load().is_some() || user.as_store().is_some_and(|it| it.value != alloca);
        if !self.users(alloca).all(is_accessed) {
            return None;
        }
        let first = self.stored_at(alloca).next()?;
        Some(match first {
            // The value of a condition is kept in a `bool` too, while its temporaries are destroyed.
            _ if element == ir::Type::I1 && self.stored_at(alloca).all(Value::is_constant) => {
                ("the flag that says whether an object is yet to be destroyed", self.bool())
            }
            _ if self.is_from_landingpad(first) && element == ir::Type::PTR => {
                ("the exception in flight", self.pointer_to(Type::VOID))
            }
            _ if self.is_from_landingpad(first) => ("the number of the `catch` that takes the exception", self.int()),
            _ if first.is_constant() && self.is_switched_on(alloca) => (NEXT_STEP, self.int()),
            Value::Param(index) if self.function.attrs.param(index as usize).has(ir::AttrKind::StructRet) => {
                ("the address of the function's result", self.pointer_to(self.result().1))
            }
            Value::Param(_) if let Some(parameter) = self.variable(first) => {
                ("the address of a parameter", self.pointer_to(parameter.ty))
            }
            _ => ("an intermediate result", Type::UNKNOWN),
        })
    }

    fn is_from_landingpad(&self, value: Value) -> bool {
        let part = self.function.definition(value).and_then(InstData::as_extract_value);
        part.and_then(|part| self.function.definition(part.aggregate)).is_some_and(InstData::is_landingpad)
    }

    fn is_switched_on(&self, alloca: Value) -> bool {
        let mut users_of_loads = self.uses.of(alloca).iter().flat_map(|load| self.users(load.inst));
        users_of_loads.all(|user| matches!(user.view(), View::Switch(_)))
    }

    pub(super) fn bool(&mut self) -> Type {
        self.table.add_type(TypeKind::Basic(Encoding::Boolean), Some("bool"), 1)
    }

    fn int(&mut self) -> Type {
        self.table.add_type(TypeKind::Basic(Encoding::Signed), Some("int"), 4)
    }

    fn pointer_to(&mut self, base: Type) -> Type {
        self.table.add_type(TypeKind::Pointer(base), None, self.module.types.layout(ir::Type::PTR).size)
    }
}
