//! Writes an address as the member or the element that lies there.
//!
//! The IR has only a pointer and a number of bytes. The pointer's type says what lies at that offset, and the search
//! goes inwards until it finds what is wanted. If that fails, the text casts and counts bytes, as the IR does.

use super::Speller;
use super::code::{Code, mention};
use crate::tree::{Expr, Kind};
use crate::types::{Member, Ty};
use coroscope_ir::{Op, Origin, Type};

/// Only broken debug information nests its types deeper.
const DEEPEST: usize = 32;
/// How many of the members before an offset are asked whether they reach it. Only slots that share bytes need several.
const OVERLAPS: usize = 64;

/// Which of the objects at one address is meant. A struct and its first member have the same.
#[derive(Clone, Copy)]
pub enum Want<'a> {
    /// The outermost.
    Any,
    Object(&'a Ty),
    /// One that can be loaded as this type of the IR.
    Scalar(Type),
    /// The outermost of this size.
    Bytes(u64),
}

/// An address whose parts are written already, so that several searches cost no more than one.
struct Address {
    base: Code,
    bytes: i64,
    indices: Vec<(Code, u64)>,
    element: Option<Type>,
    /// If the IR computes an offset, even one of 0, then a part of the object is meant.
    origin: Option<Origin>,
}

impl Speller<'_> {
    /// The value of a pointer.
    pub(super) fn pointer(&self, expr: &Expr, want: Want) -> Code {
        let address = self.address(expr);
        if address.origin.is_none() && !matches!((&expr.kind, want), (Kind::Address(_), _) | (_, Want::Object(_))) {
            return address.base;
        }
        if let Want::Object(derived) = want
            && self.is_downcast(&address, derived)
        {
            return self.cast(&address.base, derived.clone().pointer());
        }
        let found = self.find(&address, want).or_else(|| self.find(&address, Want::Any));
        if let (Some(step), Some(place)) = (self.stepped(&address), &found)
            && self.types.shape(&step.ty) == place.ty.clone().pointer()
        {
            return step.pointing_to(place.clone());
        }
        match found {
            // An array is a pointer to its first element.
            Some(array) if let (Ty::Array(element, _), Want::Any) = (self.types.shape(&array.ty), want) => {
                array.typed(Ty::Pointer(element))
            }
            // `&vector[0]` calls an operator, so it is not `vector`.
            Some(place) if place.clone().address().text == address.base.text => place.address(),
            Some(place) => match place.text.strip_suffix("[0]") {
                Some(array) => Code::atom(array, place.ty.pointer()),
                None => place.address(),
            },
            None => self.in_bytes(address),
        }
    }

    /// Whether the address leads back from a base class to the start of the `derived` object.
    fn is_downcast(&self, address: &Address, derived: &Ty) -> bool {
        let lies_there = |base: Ty| self.types.has_base_at(derived, &base, address.bytes.unsigned_abs());
        address.bytes < 0 && address.indices.is_empty() && self.types.pointee(&address.base.ty).is_some_and(lies_there)
    }

    /// `p + 1`, if the address lies a whole number of elements from a pointer.
    fn stepped(&self, address: &Address) -> Option<Code> {
        let pointee = self
            .types
            .pointee(&address.base.ty)
            .filter(|it| !matches!(self.types.shape(it), Ty::Frame(_) | Ty::FrameWith(_) | Ty::Array(..)))?;
        let (size, mut bytes, mut indices) = (self.types.size(&pointee), address.bytes, &address.indices[..]);
        let index =
            (size > 0).then(|| self.index(&mut bytes, &mut indices, size)).filter(|it| it.literal != Some(0))?;
        let base = address.base.clone();
        (bytes == 0 && indices.is_empty()).then(|| match index.literal {
            Some(count) => self.plus(base, count),
            None => base.infix("+", &index, base.ty.clone()),
        })
    }

    /// What a load or a store of this type works on. That is an object of the `class`, if one lies there.
    pub(super) fn place(&self, address: &Expr, ty: Type, class: Option<&Ty>) -> Code {
        let address = self.address(address);
        let found = class.and_then(|class| self.find(&address, Want::Object(class)));
        let found = found.or_else(|| self.find(&address, Want::Scalar(ty)));
        // C++ copies a small struct as one integer.
        let whole = || {
            self.find(&address, Want::Bytes(self.types.ir().store_size(ty))).filter(|it| self.types.is_class(&it.ty))
        };
        found.or_else(whole).unwrap_or_else(|| self.untyped(address, self.types.of_ir(ty)))
    }

    /// What a reference or `this` refers to. The wanted type is `void` if it is not known.
    pub(super) fn referent(&self, pointer: &Expr, ty: &Ty) -> Code {
        let address = self.address(pointer);
        let found = self.find(&address, Want::Object(ty)).or_else(|| self.find(&address, Want::Any));
        found.unwrap_or_else(|| self.untyped(address, ty.clone()))
    }

    /// An object of a class that is passed by value: as its bytes, or as the address of a copy.
    pub(super) fn object(&self, expr: &Expr, class: &Ty) -> Code {
        if let (Some(Op::Load(_)), [address]) = (expr.op(), &expr.operands[..]) {
            return self.within(expr, || self.place(address, expr.ty, Some(class)));
        }
        let address = self.address(expr);
        self.find(&address, Want::Object(class))
            .unwrap_or_else(|| self.as_class(self.in_bytes(address), expr.ty, class))
    }

    /// The IR has a number where the source has a small struct. `f(2)` would seem to call another overload than `f(Id{2})`.
    fn as_class(&self, code: Code, ty: Type, class: &Ty) -> Code {
        let types = self.types;
        if types.is_class(&code.ty) || types.ir().is_pointer(ty) || types.size(class) != types.ir().store_size(ty) {
            return code;
        }
        let text = match &types.members(class)[..] {
            [only] if types.fits(&only.ty, ty) => format!("{}{{{}}}", types.name(class), code.text),
            _ => format!("std::bit_cast<{}>({})", types.name(class), code.text),
        };
        Code::atom(text, class.clone())
    }

    /// The object of just this size at an address, if there is one.
    pub(super) fn whole(&self, address: &Expr, size: u64) -> Option<Code> {
        self.find(&self.address(address), Want::Bytes(size))
    }

    fn address(&self, expr: &Expr) -> Address {
        let base = |expr: &Expr| match expr.kind {
            Kind::Address(var) => self.variables[var].code().address(),
            _ => self.expr(expr),
        };
        match (&expr.kind, expr.operands.split_first()) {
            (Kind::Offset(offset), Some((first, indices))) => Address {
                base: base(first),
                bytes: offset.bytes,
                indices: indices.iter().map(|index| self.signed(index)).zip(offset.strides.iter().copied()).collect(),
                element: offset.element,
                origin: Some(offset.origin),
            },
            (&Kind::Constant(value), _) if let Some(expanded) = self.expanded(value) => self.address(&expanded),
            _ => Address { base: base(expr), bytes: 0, indices: Vec::new(), element: None, origin: None },
        }
    }

    fn find(&self, address: &Address, want: Want) -> Option<Code> {
        let own = self
            .types
            .pointee(&address.base.ty)
            .and_then(|pointee| self.search(address, address.base.clone(), pointee, want));
        own.or_else(|| {
            let element = self.types.of_ir(address.element?);
            self.search(address, self.cast(&address.base, element.clone().pointer()), element, want)
        })
    }

    fn search(&self, address: &Address, base: Code, pointee: Ty, want: Want) -> Option<Code> {
        let types = self.types;
        let (size, mut bytes, mut indices) = (types.size(&pointee), address.bytes, &address.indices[..]);
        // A frame is never one of an array, and an opaque class has no size to count by.
        let is_stepped = !(0..size as i64).contains(&bytes) || indices.first().is_some_and(|it| it.1 >= size);
        let mut place = match types.shape(&pointee) {
            Ty::Source(_) if size == 0 && bytes == 0 && indices.is_empty() => base.dereferenced(pointee),
            _ if size == 0 => return None,
            Ty::Frame(_) | Ty::FrameWith(_) if is_stepped => return None,
            Ty::Struct(_) | Ty::Source(_) if is_stepped && indices.is_empty() && bytes % size as i64 != 0 => {
                return None;
            }
            Ty::Array(_, 1) if indices.len() == 1 && indices[0].1 == size => base.dereferenced(pointee),
            _ if is_stepped => base.element(&self.index(&mut bytes, &mut indices, size), pointee),
            _ => base.dereferenced(pointee),
        };
        for depth in 0..DEEPEST {
            let is_part_meant =
                depth == 0 && !is_stepped && address.origin.is_some() && matches!(place.ty, Ty::Frame(Some(_)));
            let is_wanted = match want {
                Want::Any => !is_part_meant || address.origin == Some(Origin::default()),
                Want::Object(ty) => types.are_alike(&place.ty, ty),
                Want::Scalar(ty) => types.fits(&place.ty, ty),
                Want::Bytes(size) => types.size(&place.ty) == size && !is_part_meant,
            };
            // C++ converts an object to its base class by itself.
            let is_derived = matches!(want, Want::Object(base) if types.has_base_at(&place.ty, base, bytes as u64));
            if indices.is_empty() && (bytes == 0 && is_wanted || is_derived) {
                return Some(place);
            }
            place = match types.shape(&place.ty) {
                Ty::Array(element, _) if types.size(&element) > 0 => {
                    place.element(&self.index(&mut bytes, &mut indices, types.size(&element)), Ty::clone(&element))
                }
                _ => {
                    let member = self.member_at(&place.ty, bytes as u64, want)?;
                    bytes -= member.offset as i64;
                    place.member(&mention(&member.name, member.origin), member.ty)
                }
            };
        }
        None
    }

    /// Takes from an offset all that counts whole elements of this size.
    fn index(&self, bytes: &mut i64, indices: &mut &[(Code, u64)], size: u64) -> Code {
        let constant = bytes.div_euclid(size as i64);
        *bytes = bytes.rem_euclid(size as i64);
        let Some(((index, _), rest)) = indices.split_first().filter(|((_, stride), _)| *stride == size) else {
            return self.integer(constant);
        };
        *indices = rest;
        self.plus(index.clone(), constant)
    }

    fn plus(&self, code: Code, constant: i64) -> Code {
        match constant {
            0 => code,
            i64::MIN | 1.. => code.infix("+", &self.integer(constant), code.ty.clone()),
            _ => code.infix("-", &self.integer(-constant), code.ty.clone()),
        }
    }

    /// If it is not clear which of the slots at an offset is meant, none is named.
    fn member_at(&self, record: &Ty, offset: u64, want: Want) -> Option<Member> {
        let (types, members) = (self.types, self.types.members(record));
        let before = members.partition_point(|member| member.offset <= offset);
        let reaches = |&index: &usize| offset - members[index].offset < types.size(&members[index].ty).max(1);
        let there: Vec<usize> = (before.saturating_sub(OVERLAPS)..before).filter(reaches).collect();
        // An empty member takes no bytes of its own, and a union's member must be of the right kind.
        let is_apt = |&&index: &&usize| match (want, &members[index].ty) {
            (Want::Scalar(wanted), ty) => {
                types.fits(ty, wanted) || matches!(types.shape(ty), Ty::Array(..)) || !types.members(ty).is_empty()
            }
            (Want::Object(wanted), ty) => types.are_alike(ty, wanted),
            (Want::Any | Want::Bytes(_), _) => true,
        };
        let index = match (record, &there[..]) {
            (_, &[only]) => only,
            (&Ty::Frame(Some(coroutine)), _) => self.slot_in_use(coroutine, &there)?,
            _ => *there.iter().find(is_apt).or(there.first())?,
        };
        Some(members[index].clone())
    }

    /// `((int*)p)[2]`, `*(int*)&p->member`, or `*(int*)((char*)p + 2)`.
    fn untyped(&self, address: Address, ty: Ty) -> Code {
        if ty == Ty::Void {
            return self.in_bytes(address).dereferenced(ty);
        }
        let is_array = !address.indices.is_empty() && address.indices.iter().all(|it| it.1 == self.types.size(&ty));
        let base = self.cast(&address.base, ty.clone().pointer());
        let element = is_array.then(|| self.search(&address, base, ty.clone(), Want::Object(&ty))).flatten();
        element.unwrap_or_else(|| {
            let member = self.find(&address, Want::Any).filter(|_| address.bytes != 0);
            let pointer = member.map_or_else(|| self.in_bytes(address), Code::address);
            self.cast(&pointer, ty.clone().pointer()).dereferenced(ty)
        })
    }

    fn in_bytes(&self, address: Address) -> Code {
        if address.bytes == 0 && address.indices.is_empty() {
            return address.base;
        }
        let is_bytes = self.types.pointee(&address.base.ty).is_some_and(|it| self.types.size(&it) == 1);
        let base = if is_bytes { address.base } else { self.cast(&address.base, Ty::Char.pointer()) };
        let add = |sum: Code, (index, stride): (Code, u64)| {
            let term = if stride == 1 { index } else { index.infix("*", &self.integer(stride as i64), Ty::INT) };
            sum.infix("+", &term, sum.ty.clone())
        };
        self.plus(address.indices.into_iter().fold(base, add), address.bytes)
    }
}
