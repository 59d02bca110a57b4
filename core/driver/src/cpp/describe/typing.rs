//! The C++ types of values and temporaries. The IR gives only sizes and the bare names of classes, so a type is taken
//! from whatever makes or receives the value, and then held against the IR.

use super::builders::Builder;
use super::{Body, Table};
use coroscope_ir::debug_info::{Encoding, Expression, Field, Qualifier, Type, TypeData, TypeKind, tidied};
use coroscope_ir::{self as ir, BinaryOp, CastOp, Flags, Inst, InstData, Module, Value, View, view};

impl Table {
    /// Clang makes one struct of the IR for each class, so a declared variable tells the class of all its like.
    pub(super) fn learn_classes(&mut self, module: &Module) {
        for (_, data) in module.definitions().flat_map(|(_, function)| function.instructions()) {
            if let Some(alloca) = data.as_alloca()
                && let Some(&[only]) = self.declarations.get(&data.origin).map(Vec::as_slice)
                && let record = &self.info.records[only]
                && record.expression == Expression::Whole
                && let class = self.info.peeled(self.info.variables[record.variable].ty)
                && struct_name(module, alloca.element).is_some()
                && self.fits(module, class, alloca.element)
            {
                self.classes.insert(alloca.element, class);
            }
        }
        for (ty, data) in &self.info.types {
            if let (Some(name), TypeKind::Struct { .. }) = (&data.name, self.info.kind_of(ty)) {
                self.by_name
                    .entry(name.split('<').next().unwrap_or(name).into())
                    .or_default()
                    .push(self.info.peeled(ty));
            }
        }
    }

    /// Whether an object of this type may be what the IR calls `element`.
    fn fits(&self, module: &Module, ty: Type, element: ir::Type) -> bool {
        let has_size = |size| size == module.types.layout(element).size;
        let size = self.info.size_of(ty);
        match (self.info.kind_of(ty), struct_name(module, element)) {
            // A class without a name of its own goes by that of a typedef, or is `anon`.
            (TypeKind::Struct { .. }, Some(name)) => {
                size.is_none_or(has_size)
                    && self.info.class_name(ty).is_none_or(|own| own == last_word(name))
                    && (!self.info.is_closure(ty) || last_word(name) == "anon")
            }
            (TypeKind::Struct { .. }, None) | (_, Some(_)) => false,
            _ => size.is_some_and(has_size),
        }
    }

    /// A type that the debug information may lack. `size` is in bytes.
    pub(super) fn add_type(&mut self, mut kind: TypeKind, name: Option<&'static str>, size: u64) -> Type {
        let form = match kind {
            TypeKind::Pointer(_) => "*",
            TypeKind::Reference(_) => "&",
            _ => name.unwrap_or("[]"),
        };
        let (types, key) = (&mut self.info.types, (form, kind.base_mut().copied(), size));
        let data = TypeData { kind, name: name.map(Into::into), scope: None, size: Some(size.saturating_mul(8)) };
        *self.added.entry(key).or_insert_with(|| types.push(data))
    }
}

/// The `std::pair` of `%"struct.std::pair.3"`.
fn struct_name(module: &Module, ty: ir::Type) -> Option<&str> {
    let ir::TypeData::Struct(ir::StructType { name: Some(name), .. }) = &module.types[ty] else { return None };
    let (_, name) = name.split_once('.')?;
    Some(name.rsplit_once('.').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(name, |(name, _)| name))
}

fn last_word(name: &str) -> &str {
    name.rsplit("::").next().unwrap_or(name)
}

impl Body<'_> {
    pub(super) fn fits(&self, ty: Type, object: Value) -> bool {
        self.element(object).is_some_and(|element| self.table.fits(self.module, ty, element))
    }

    pub(super) fn size(&self, object: Value) -> Option<u64> {
        Some(self.module.types.layout(self.element(object)?).size)
    }

    pub(super) fn ir_class_name(&self, object: Value) -> Option<&str> {
        struct_name(self.module, self.element(object)?).map(last_word)
    }

    pub(super) fn is_array(&self, ty: ir::Type) -> bool {
        matches!(self.module.types[ty], ir::TypeData::Array(..))
    }

    /// The class that a struct of the IR stands for. Its name will do, unless the class is a template's.
    pub(super) fn class_for(&self, element: ir::Type) -> Option<Type> {
        self.table.classes.get(&element).copied().or_else(|| {
            let name = struct_name(self.module, element)?;
            let is_meant = |&class: &Type| {
                self.table.fits(self.module, class, element) && self.info().type_name(class) == tidied(name)
            };
            let is_plain = |&class: &Type| self.info().types[class].name.as_deref() == Some(last_word(name));
            self.table.by_name.get(last_word(name))?.iter().copied().filter(is_plain).find(is_meant)
        })
    }

    pub(super) fn temporary_type(&mut self, object: Value, builder: Builder, by: &InstData) -> Type {
        let Some(element) = self.element(object) else { return Type::UNKNOWN };
        let made = match builder {
            Builder::Call | Builder::OneOfSeveral => self.callee(by).map(|callee| callee.product),
            Builder::Copy(source) if by.as_store().is_some() => self.value_types.get(&source).copied(),
            Builder::Copy(source) => self.object_type(source),
            Builder::Pieces => None,
        };
        // A conversion between scalars may leave no trace, so what receives one knows better than what makes it.
        let is_scalar = !self.module.types.is_aggregate(element);
        let received = self.users(object).filter_map(|user| self.received_as(user, object));
        let candidates = made.filter(|_| !is_scalar).into_iter().chain(received).chain(made);
        let found = candidates.into_iter().find(|&ty| self.fits(ty, object)).or_else(|| self.class_for(element));
        let Some(mut ty) = found.or_else(|| self.unlisted_type(object, builder, by)) else { return Type::UNKNOWN };
        while let TypeKind::Qualified(Qualifier::Const, base) = self.info().types[ty].kind {
            ty = base;
        }
        if struct_name(self.module, element).is_some() {
            self.table.classes.insert(element, self.table.info.peeled(ty));
        }
        ty
    }

    /// What an instruction takes the object at this address for.
    fn received_as(&self, user: &InstData, address: Value) -> Option<Type> {
        let ty = match user.as_store() {
            Some(store) if store.value == address => self.variable(store.address)?.ty,
            _ => self.parameter_for(user, address)?,
        };
        // An object that is passed by value may still be passed by its address.
        Some(self.info().pointee(ty).unwrap_or(ty))
    }

    /// A type that no declaration need mention: the array behind an `initializer_list`, or the reference behind
    /// `auto& [a, b]`.
    fn unlisted_type(&mut self, object: Value, builder: Builder, by: &InstData) -> Option<Type> {
        let size = self.size(object)?;
        let kind = match (&self.module.types[self.element(object)?], builder) {
            (ir::TypeData::Pointer { .. }, Builder::Copy(source)) if self.lifetime_start(object).is_some() => {
                TypeKind::Reference(self.object_type(source)?)
            }
            (&ir::TypeData::Array(item, count), _) => {
                let first = by.as_store().and_then(|store| self.value_types.get(&store.value).copied());
                let element = self.list_item(object).or(first).or_else(|| self.class_for(item));
                TypeKind::Array {
                    element: element.filter(|&ty| self.table.fits(self.module, ty, item))?,
                    counts: [Some(count)].into(),
                }
            }
            _ => return None,
        };
        Some(self.table.add_type(kind, None, size))
    }

    /// The `T` of the `std::initializer_list<T>` that points to this array.
    fn list_item(&self, array: Value) -> Option<Type> {
        let store = self.users(array).filter_map(InstData::as_store).find(|store| store.value == array)?;
        let object = self.base(store.address);
        let received = || self.users(object).find_map(|user| self.received_as(user, object));
        let list = self.class_for(self.element(object)?).or_else(received)?;
        self.info().type_argument(list, 0).filter(|_| self.info().std_name(list) == Some("initializer_list"))
    }

    fn object_type(&self, address: Value) -> Option<Type> {
        let is_place = self.element(address).is_some() || matches!(address, Value::Param(_) | Value::Global(_));
        let declared = self.variable(address).filter(|_| is_place).map(|variable| variable.ty);
        let pointee = || self.info().pointee(*self.value_types.get(&address)?);
        declared.or_else(|| self.object_types.get(&address).copied()).or_else(pointee)
    }

    /// The field that a `getelementptr` selects in a class.
    pub(super) fn field_at(&self, gep: view::Gep) -> Option<Field> {
        let class = self.object_type(gep.base).filter(|&class| self.table.fits(self.module, class, gep.element))?;
        let [Value::Int(_, 0), Value::Int(_, index)] = *gep.indices else { return None };
        let (element, offset) = self.module.types.member(gep.element, index as u64)?;
        let is_there = |field: &Field| field.offset / 8 == offset && field.width.is_none() && !field.is_in_union;
        self.info()
            .fields(class)
            .into_iter()
            .find(|field| is_there(field) && self.table.fits(self.module, field.ty, element))
    }

    /// Notes the type of an instruction's result or, for a `getelementptr`, of the object that it leads to.
    pub(super) fn infer_type(&mut self, inst: Inst, data: &InstData) {
        let ty = match data.view() {
            View::Call(_) => self.callee(data).map(|callee| callee.product),
            View::Load(load) => self.object_type(load.address).filter(|&ty| self.table.fits(self.module, ty, data.ty)),
            View::Binary(binary) => self.arithmetic_type(binary, data),
            View::ICmp(_) | View::FCmp(_) => Some(self.bool()),
            View::Cast(cast) if cast.op == CastOp::Trunc && data.ty == ir::Type::I1 => Some(self.bool()),
            View::Gep(gep) => return self.object_types.extend(self.selected_type(gep).map(|ty| (inst.into(), ty))),
            _ => None,
        };
        self.value_types.extend(ty.map(|ty| (inst.into(), ty)));
    }

    fn selected_type(&self, gep: view::Gep) -> Option<Type> {
        let outer = self.object_type(gep.base).filter(|&outer| self.table.fits(self.module, outer, gep.element))?;
        match (self.info().kind_of(outer), gep.indices) {
            (_, [_]) => Some(outer),
            (TypeKind::Array { element, counts }, [_, _]) if counts.len() == 1 => Some(*element),
            _ => Some(self.field_at(gep)?.ty),
        }
    }

    /// That of the operands, if they agree. A constant does not show its type, but only signed arithmetic is `nsw`.
    fn arithmetic_type(&self, binary: view::Binary, data: &InstData) -> Option<Type> {
        let mut types =
            [binary.left, binary.right].into_iter().filter(|it| !it.is_constant()).map(|it| self.value_types.get(&it));
        let (ty, info) = (*types.next()??, self.info());
        let agrees = types.all(|other| other.is_some_and(|&other| info.peeled(other) == info.peeled(ty)));
        let may_overflow = matches!(binary.op, BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul);
        let is_unsigned =
            matches!(binary.op, BinaryOp::UDiv | BinaryOp::URem) || may_overflow && !data.flags.contains(Flags::NSW);
        match info.kind_of(ty) {
            TypeKind::Basic(Encoding::Signed) if is_unsigned => None,
            TypeKind::Basic(_) if agrees => {
                info.layers(ty).find(|&it| !matches!(info.types[it].kind, TypeKind::Qualified(..)))
            }
            _ => None,
        }
    }
}
