//! The promises about one argument or result.
//!
//! A value that breaks `nonnull`, `align`, `range` or `nofpclass` only becomes poison. That is undefined at once if
//! the value is also `noundef` or `dereferenceable`, and otherwise only where it is used.

use crate::arithmetic::Number;
use crate::cell::Cell;
use crate::code::{Body, Reg, Row};
use crate::contract::{Operand, Promise, Rule, Scalar};
use crate::machine::Machine;
use crate::memory::{Kind, Slot, State};
use crate::post_mortem::BadAddress;
use crate::stop::{Cause, Stop};
use coroscope_ir::AttrKind::*;
use coroscope_ir::diag::count;
use coroscope_ir::{AttrValue, Attribute, FpClasses, Origin, Type};

impl Machine {
    /// Copies an operand or the result of an intrinsic, which has no call to check it.
    pub(in crate::machine) fn copy_checked(
        &mut self,
        body: &Body,
        to: Row,
        from: Reg,
        rule: &Rule,
    ) -> Result<(), Stop> {
        self.gather(body, from..from + to.cells);
        self.require(rule)?;
        self.require_memory(rule)?;
        self.receive(to, 0);
        Ok(())
    }

    /// Whether the value that is being passed surely keeps a rule. If not, the checks below find out.
    #[inline(always)]
    pub(super) fn plainly_keeps(&self, rule: &Rule) -> bool {
        let Some((digest, &value)) = rule.digest.and_then(|it| Some((it, self.passing.get(it.cell)?))) else {
            return false;
        };
        let has_room =
            |slot: Slot| self.memory[slot].state == State::Live && self.memory[slot].holds(value.bits, digest.bytes);
        value.unset & digest.bits | value.bits & digest.misaligned == 0
            && (digest.may_be_null || value.bits & digest.bits != 0)
            && (digest.bytes == 0 || self.memory.tagged(value).is_some_and(has_room))
    }

    /// Checks all that the value's own bits decide.
    pub(super) fn require(&mut self, rule: &Rule) -> Result<(), Stop> {
        for (position, &scalar) in rule.operand.scalars.iter().enumerate() {
            let number = scalar.read(&self.passing);
            if number.unset != 0 {
                self.require_defined(rule, position, number)?;
            } else if let Some(promise) = rule.promises.iter().find(|it| !keeps(&it.attribute, scalar.ty, number)) {
                self.breach(rule, position, promise)?;
            }
        }
        Ok(())
    }

    #[cold]
    fn require_defined(&self, rule: &Rule, position: usize, number: Number) -> Result<(), Stop> {
        // An `i64` may be a word of `std::vector<bool>`, which libc++ passes on with only its first bits set.
        let is_partly_set = rule.operand.scalars[position].ty == Type::I64 && number.unset != u64::MAX.into();
        let Some(promise) = rule.defined.as_ref().filter(|_| !is_partly_set) else { return Ok(()) };
        let what = match rule.operand.index {
            Some(_) if self.is_cpp() => "an argument of this call".to_owned(),
            None if self.is_cpp() => "the result".to_owned(),
            _ => format!("{}, which is `{}`,", self.operand_words(&rule.operand, position), promise.attribute),
        };
        Err(Stop::unset(&what).forbidden_by(&promise.attribute))
    }

    #[cold]
    fn breach(&mut self, rule: &Rule, position: usize, promise: &Promise) -> Result<(), Stop> {
        let scalar = rule.operand.scalars[position];
        if rule.defined.is_some() {
            return Err(self.broken_value(rule, position, promise));
        }
        let (place, mut breaches) = (self.place(), std::mem::take(&mut self.breaches));
        let reason =
            || format!("{}, which breaks `{}`", self.deed(&rule.operand, position, promise), promise.attribute);
        if breaches.spoils(&promise.attribute, place, reason) {
            scalar.spoil(&mut self.passing);
        }
        self.breaches = breaches;
        Ok(())
    }

    fn broken_value(&self, rule: &Rule, position: usize, promise: &Promise) -> Stop {
        let operand = &rule.operand;
        let flaw = match promise.kind() {
            NonNull | Dereferenceable if self.is_cpp() => "is null, but must refer to an object",
            Align if self.is_cpp() => "refers to an address that is not aligned for its type",
            _ => return promise.broken_by(&self.deed(operand, position, promise)),
        };
        let facts = BadAddress {
            argument: operand.index,
            is_null: promise.kind() != Align,
            is_reference: rule.promises.iter().any(|it| it.kind() == Dereferenceable),
        };
        Stop::broken(&promise.attribute, format!("{} {flaw}", self.operand_words(operand, position)))
            .because(Cause::BadAddress(facts))
    }

    fn deed(&self, operand: &Operand, position: usize, promise: &Promise) -> String {
        let scalar = operand.scalars[position];
        let (what, number) = (self.operand_words(operand, position), scalar.read(&self.passing));
        match promise.kind() {
            Align => format!("{what} is aligned to only {}", count(1u64 << number.bits.trailing_zeros(), "byte")),
            NoFpClass => format!("{what} is {} (`{}`)", self.value_words(scalar, number), class_of(number)),
            _ => format!("{what} is {}", self.value_words(scalar, number)),
        }
    }

    /// Checks that there is as much memory behind a pointer as `dereferenceable` says. That holds only for this moment.
    pub(super) fn require_memory(&mut self, rule: &Rule) -> Result<(), Stop> {
        for promise in rule.promises.iter().filter(|it| matches!(it.kind(), Dereferenceable | DereferenceableOrNull)) {
            let AttrValue::Int(bytes) = promise.attribute.value else { continue };
            for (position, scalar) in rule.operand.scalars.iter().enumerate() {
                let pointer = pointer_in(scalar.read(&self.passing));
                if pointer.bits != 0
                    && !self.has_room(pointer, bytes)
                    && !self.has_room(pointer, rule.without_padding(bytes))
                {
                    self.too_little_memory(&rule.operand, position, promise, pointer)?;
                }
            }
        }
        Ok(())
    }

    /// A local that is out of scope is still there. The runtime's objects, such as `std::cout`, are smaller than the
    /// program's headers say.
    #[inline]
    pub(super) fn has_room(&mut self, pointer: Cell, bytes: u64) -> bool {
        let Some(slot) = self.memory.tagged(pointer).or_else(|| self.memory.find(pointer)) else {
            return self.memory.owner(pointer).is_some_and(|local| local.state == State::OutOfScope);
        };
        let object = &self.memory[slot];
        let is_built_in = || object.born == Origin::default() && matches!(object.kind, Kind::Variable | Kind::Constant);
        object.state != State::Dead && (object.holds(pointer.bits, bytes) || is_built_in())
    }

    /// Memory that has died keeps the code and the story that any other use of it has.
    ///
    /// C++ programs make references only for their address, as in `&v[v.size()]`, and allocate less than the size of a
    /// struct that ends in an array. So there the bounds are left to each access.
    #[cold]
    fn too_little_memory(
        &self,
        operand: &Operand,
        position: usize,
        promise: &Promise,
        pointer: Cell,
    ) -> Result<(), Stop> {
        let what = self.operand_words(operand, position);
        let dead = || match self.is_cpp() {
            true => format!("{what} refers to memory"),
            false => format!("{what} is `{}`, but lies", promise.attribute),
        };
        self.memory.require_alive(pointer, dead).map_err(|stop| stop.forbidden_by(&promise.attribute))?;
        if self.is_cpp() {
            return Ok(());
        }
        let (room, born) = self.room_words(pointer);
        Err(promise.broken_by(&format!("{what} {room}")).label(born, "allocated here"))
    }

    /// "points to only 4 bytes", and where those were allocated.
    pub(super) fn room_words(&self, pointer: Cell) -> (String, Origin) {
        let Some(object) = self.memory.owner(pointer) else { return ("points to no object".into(), Origin::default()) };
        let words = match pointer.bits.wrapping_sub(object.base) {
            _ if object.state == State::Dead => "points to memory that is gone".into(),
            offset if offset < object.size => format!("points to only {}", count(object.size - offset, "byte")),
            offset => format!("points to offset {} of an object of {}", offset as i64, count(object.size, "byte")),
        };
        (words, object.born)
    }

    /// A C++ programmer does not count `this` among the arguments, nor the room for the result.
    pub(super) fn operand_words(&self, operand: &Operand, position: usize) -> String {
        let whole = match operand.index {
            Some(_) if self.is_cpp() => "the object or an argument of this call".to_owned(),
            Some(index) if self.is_in_library() => format!("argument {} of a call that this leads to", index + 1),
            Some(index) => format!("argument {}", index + 1),
            None => "the result".to_owned(),
        };
        match self.program.module.types.lanes(operand.ty) {
            Some(_) => format!("lane {position} of {whole}"),
            None if operand.scalars[position].ty != operand.ty => format!("a member of {whole}"),
            None => whole,
        }
    }

    /// An address would differ from stage to stage, and so is not given.
    pub(super) fn value_words(&self, scalar: Scalar, number: Number) -> String {
        match scalar.ty {
            Type::FLOAT => format!("{:?}", f32::from_bits(number.bits as u32)),
            Type::DOUBLE => format!("{:?}", f64::from_bits(number.bits as u64)),
            Type::I1 => (number.bits == 1).to_string(),
            ty if self.program.module.types.is_pointer(ty) => {
                if number.bits == 0 { "null" } else { "a pointer" }.into()
            }
            _ => number.signed().to_string(),
        }
    }

    pub(in crate::machine) fn is_cpp(&self) -> bool {
        !self.program.module.cpp_functions.is_empty()
    }
}

#[inline]
fn keeps(attribute: &Attribute, ty: Type, number: Number) -> bool {
    match (attribute.kind, &attribute.value) {
        (NonNull | Dereferenceable, _) => number.bits != 0,
        (Align, &AttrValue::Int(align)) => number.bits as u64 & align.wrapping_sub(1) == 0,
        (_, AttrValue::Range(range)) => range.contains(number.bits as i128),
        (_, AttrValue::FpClasses(classes)) => {
            !matches!(ty, Type::FLOAT | Type::DOUBLE) || !classes.contains(class_of(number))
        }
        _ => true,
    }
}

/// Of a `float` or a `double`. A NaN is quiet if the first bit of its fraction is set.
fn class_of(number: Number) -> FpClasses {
    let (category, digits) = match number.width {
        32 => (f32::from_bits(number.bits as u32).classify(), f32::MANTISSA_DIGITS),
        _ => (f64::from_bits(number.bits as u64).classify(), f64::MANTISSA_DIGITS),
    };
    FpClasses::of(category, number.signed() < 0, number.bits >> (digits - 2) & 1 == 1)
}

pub(super) fn pointer_in(number: Number) -> Cell {
    Cell { bits: number.bits as u64, unset: number.unset as u64, tag: number.tag }
}
