//! Finds the instruction that builds each temporary, which is nearly always the first that touches it.

use super::Body;
use super::callee::result_address;
use coroscope_ir::debug_info::{Role, Type};
use coroscope_ir::{self as ir, Inst, InstData, Value, View};
use rustc_hash::FxHashMap;

/// How an instruction builds an object.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Builder {
    /// It is a call that returns the object, or a constructor.
    Call,
    /// It stores this value, or copies the bytes at this address.
    Copy(Value),
    /// The object is filled in piece by piece, as an aggregate or a closure is, or it has no bytes to fill in.
    Pieces,
    /// It is one of several that may, as in `c ? f() : g()`.
    OneOfSeveral,
}

impl Body<'_> {
    /// For each instruction, the objects that it builds.
    pub(super) fn builders(&self) -> FxHashMap<Inst, Vec<(Value, Builder)>> {
        let mut found = FxHashMap::<Value, (Inst, Builder)>::default();
        // The objects whose lifetime has begun.
        let mut begun = Vec::new();
        for (inst, data) in self.function.instructions() {
            if let Some(marker) = data.as_lifetime() {
                begun.extend(Some(marker.address).filter(|&object| marker.is_start() && self.needs_builder(object)));
                continue;
            }
            for &address in data.args.iter().filter(|_| data.as_gep().is_none()) {
                let Some(object) = Some(self.base(address)).filter(|&it| self.needs_builder(it)) else { continue };
                let (by, builder) = self.builder(inst, object, address);
                match found.get_mut(&object) {
                    Some((first, old @ Builder::Call)) if builder == Builder::Call && *first != by => {
                        *old = Builder::OneOfSeveral
                    }
                    Some(_) => {}
                    None => _ = found.insert(object, (by, builder)),
                }
            }
            // A call that returns an empty class returns nothing in the IR. It makes the innermost object that waits.
            while begun.pop_if(|object| found.contains_key(object)).is_some() {}
            if let Some(&object) = begun.last()
                && data.ty == ir::Type::VOID
                && result_address(data).is_none()
                && self.callee(data).is_some_and(|it| !it.is_constructor && self.fits(it.product, object))
            {
                found.insert(object, (inst, Builder::Call));
            }
        }
        let mut builders = FxHashMap::<_, Vec<_>>::default();
        for object in self.allocas().filter(|&alloca| self.needs_builder(alloca.into())) {
            let (by, builder) = found.get(&object.into()).copied().unwrap_or((object, Builder::Pieces));
            builders.entry(by).or_default().push((object.into(), builder));
        }
        builders
    }

    fn needs_builder(&self, object: Value) -> bool {
        let is_open =
            self.variable(object).is_some_and(|data| data.role == Role::Temporary || data.ty == Type::UNKNOWN);
        is_open && self.element(object).is_some()
    }

    /// Which instruction builds the object and how, if `inst` is the first to touch it, at `address`.
    fn builder(&self, inst: Inst, object: Value, address: Value) -> (Inst, Builder) {
        let data = &self.function[inst];
        let is_scalar = self.element(object).is_some_and(|element| !self.module.types.is_aggregate(element));
        let is_whole = |length: Value| self.size(object).is_some_and(|size| length.as_int() == Some(size as i64));
        match data.view() {
            View::Call(call) if address == object && call.arguments.first() == Some(&object) => {
                let callee = self.callee(data);
                let is_made = result_address(data).is_some() || callee.as_ref().is_some_and(|it| it.is_constructor);
                // The base of an aggregate has the same address.
                let is_part = callee.is_some_and(|it| it.product != Type::UNKNOWN && !self.fits(it.product, object));
                (inst, if is_made && !is_part { Builder::Call } else { Builder::Pieces })
            }
            View::Store(store) if store.address == address && is_scalar => (inst, Builder::Copy(store.value)),
            View::Store(store) if let Some(call) = self.returned_by(store.value, object) => (call, Builder::Call),
            View::MemTransfer(copy) if copy.destination == object && is_whole(copy.length) => {
                // A result in registers may be larger than the object, and then goes by way of other memory.
                let is_own = self.variable(copy.source).is_some_and(|it| matches!(it.role, Role::Compiler(_)));
                match self.stored_at(copy.source).find_map(|value| self.returned_by(value, object)).filter(|_| is_own) {
                    Some(call) => (call, Builder::Call),
                    None if copy.source.is_constant() => (inst, Builder::Pieces),
                    None => (inst, Builder::Copy(copy.source)),
                }
            }
            _ => (inst, Builder::Pieces),
        }
    }

    /// The call that returns the object in registers, of which `value` is all or one.
    fn returned_by(&self, value: Value, object: Value) -> Option<Inst> {
        let part = self.function.definition(value).and_then(InstData::as_extract_value);
        let call = part.map_or(value, |part| part.aggregate).as_inst()?;
        self.fits(self.callee(&self.function[call])?.product, object).then_some(call)
    }
}
