//! Source types for things that have only a type of the IR: named values, and what a front end adds.

use super::{DebugInfo, Encoding, Member, MemberKind, StructKeyword, Type, TypeData, TypeKind};
use crate::{self as ir, Types};
use rustc_hash::FxHashMap;

impl DebugInfo {
    /// `known` has the answers so far. This recurses as deep as the type is nested, which the parser limits.
    pub fn type_of_ir(&mut self, types: &Types, ty: ir::Type, known: &mut FxHashMap<ir::Type, Type>) -> Type {
        if let Some(&known) = known.get(&ty) {
            return known;
        }
        let (kind, name) = match &types[ty] {
            ir::TypeData::Int(1) => (TypeKind::Basic(Encoding::Boolean), Some("i1".into())),
            ir::TypeData::Int(bits) => (TypeKind::Basic(Encoding::Signed), Some(format!("i{bits}").into())),
            ir::TypeData::Float => (TypeKind::Basic(Encoding::Float), Some("float".into())),
            ir::TypeData::Double => (TypeKind::Basic(Encoding::Float), Some("double".into())),
            ir::TypeData::Pointer { .. } => (TypeKind::Pointer(Type::VOID), Some("ptr".into())),
            // The elements of `[2 x i24]` lie further apart than their size says.
            &ir::TypeData::Array(element, _) if types.store_size(element) != types.layout(element).size => {
                return Type::UNKNOWN;
            }
            &ir::TypeData::Array(element, count) => {
                let element = self.type_of_ir(types, element, known);
                let name = self.types[element].name.as_ref().map(|name| format!("[{count} x {name}]").into());
                (TypeKind::Array { element, counts: [Some(count)].into() }, name)
            }
            ir::TypeData::Struct(body) => {
                let fields = (0..body.fields.len() as u64).filter_map(|index| types.member(ty, index));
                let fields: Vec<_> = fields.map(|(ty, at)| (None, self.type_of_ir(types, ty, known), at)).collect();
                let name = body.name.as_ref().map(|name| format!("%{name}").into());
                (self.struct_of(&fields), name.or_else(|| self.name_of_tuple(&fields)))
            }
            _ => return Type::UNKNOWN,
        };
        // An integer's sign is in its own last bit, whatever padding follows.
        let size = Some(types.int_bits(ty).map_or(types.layout(ty).size.saturating_mul(8), u64::from));
        let made = self.types.push(TypeData { kind, name, scope: None, size });
        known.insert(ty, made);
        made
    }

    /// A struct of fields that each have a name, or else are numbered, a type, and an offset in bytes.
    pub fn struct_of(&self, fields: &[Field]) -> TypeKind {
        let member = |(index, &(name, ty, offset)): (usize, &Field)| Member {
            kind: MemberKind::Field { offset: offset.saturating_mul(8) },
            name: Some(name.map_or_else(|| index.to_string().into(), Into::into)),
            ty,
            is_artificial: false,
        };
        let members = fields.iter().enumerate().map(member).collect();
        TypeKind::Struct {
            keyword: StructKeyword::Struct,
            is_declaration: false,
            members,
            arguments: [].into(),
            place: None,
        }
    }

    /// Such as `{ ptr, i32 }`.
    pub fn name_of_tuple(&self, fields: &[Field]) -> Option<ir::Name> {
        let names: Option<Vec<_>> = fields.iter().map(|&(_, ty, _)| self.types[ty].name.as_deref()).collect();
        Some(format!("{{ {} }}", names?.join(", ")).into())
    }
}

type Field = (Option<&'static str>, Type, u64);
