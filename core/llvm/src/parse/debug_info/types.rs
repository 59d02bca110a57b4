//! Reads the nodes that describe types, and the lists of their members, enumerators and so on.

use super::reader::{Reader, ordinal};
use crate::parse::metadata::{Fields, Node, Value};
use coroscope_ir::debug_info::{
    Encoding, Enumerator, Member, MemberKind, Qualifier, StructKeyword, TemplateArgument, TemplateValue, Type,
    TypeData, TypeKind,
};
use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// [`Type::UNKNOWN`] and [`Type::VOID`] have no node, and come first in the table.
const BUILT_IN: usize = 2;

/// Many types may share one list, and many lists one item. Reading either each time could take quadratic time.
#[derive(Default)]
pub(super) struct TypeCaches {
    members: Cache<Member>,
    enumerators: Cache<Enumerator>,
    counts: Cache<Option<u64>>,
    arguments: Cache<TemplateArgument>,
    packed_arguments: Cache<TemplateArgument>,
    signatures: FxHashMap<Node, TypeKind>,
}

struct Cache<T> {
    lists: FxHashMap<Node, Rc<[T]>>,
    items: FxHashMap<Node, Option<T>>,
}

impl<T> Default for Cache<T> {
    fn default() -> Cache<T> {
        Cache { lists: FxHashMap::default(), items: FxHashMap::default() }
    }
}

impl Reader<'_> {
    pub(super) fn ty(&mut self, value: Value) -> Type {
        let kinds = ["!DIDerivedType", "!DICompositeType", "!DIBasicType", "!DISubroutineType"];
        match self.types.index(&self.metadata, value, &kinds) {
            Some(index) => Type::new(BUILT_IN + index),
            None if value == Value::NULL => Type::VOID,
            None => Type::UNKNOWN,
        }
    }

    pub(super) fn read_type(&mut self, node: Node) -> TypeData {
        let fields = self.metadata.fields(node);
        let kind = match self.metadata.kind(node) {
            "!DIBasicType" => TypeKind::Basic(encoding(&fields)),
            "!DIDerivedType" => self.derived_type(&fields),
            "!DICompositeType" => self.composite_type(&fields),
            _ => self.subroutine_type(&fields),
        };
        let (name, size) = (fields.get("name").string(), fields.get("size").number());
        TypeData { kind, name, scope: self.scope(fields.get("scope")), size }
    }

    fn derived_type(&mut self, fields: &Fields) -> TypeKind {
        let base = self.ty(fields.get("baseType"));
        match tag(fields) {
            "DW_TAG_pointer_type" => TypeKind::Pointer(base),
            "DW_TAG_reference_type" => TypeKind::Reference(base),
            "DW_TAG_rvalue_reference_type" => TypeKind::RvalueReference(base),
            "DW_TAG_ptr_to_member_type" => TypeKind::MemberPointer { base, class: self.ty(fields.get("extraData")) },
            "DW_TAG_const_type" => TypeKind::Qualified(Qualifier::Const, base),
            "DW_TAG_volatile_type" => TypeKind::Qualified(Qualifier::Volatile, base),
            "DW_TAG_restrict_type" => TypeKind::Qualified(Qualifier::Restrict, base),
            "DW_TAG_atomic_type" => TypeKind::Qualified(Qualifier::Atomic, base),
            "DW_TAG_typedef" | "DW_TAG_template_alias" => TypeKind::Typedef(base),
            _ => TypeKind::Unknown,
        }
    }

    fn composite_type(&mut self, fields: &Fields) -> TypeKind {
        match tag(fields) {
            "DW_TAG_structure_type" => self.struct_type(StructKeyword::Struct, fields),
            "DW_TAG_class_type" => self.struct_type(StructKeyword::Class, fields),
            "DW_TAG_union_type" => self.struct_type(StructKeyword::Union, fields),
            "DW_TAG_array_type" => TypeKind::Array {
                element: self.ty(fields.get("baseType")),
                counts: self.list(fields.get("elements"), |caches| &mut caches.counts, Self::count),
            },
            "DW_TAG_enumeration_type" => TypeKind::Enum {
                underlying: self.ty(fields.get("baseType")),
                is_scoped: fields.has_flag("DIFlagEnumClass"),
                enumerators: self.list(fields.get("elements"), |caches| &mut caches.enumerators, Self::enumerator),
            },
            _ => TypeKind::Unknown,
        }
    }

    fn struct_type(&mut self, keyword: StructKeyword, fields: &Fields) -> TypeKind {
        TypeKind::Struct {
            keyword,
            is_declaration: fields.has_flag("DIFlagFwdDecl"),
            members: self.list(fields.get("elements"), |caches| &mut caches.members, Self::member),
            arguments: self.list(fields.get("templateParams"), |caches| &mut caches.arguments, Self::argument_or_pack),
            place: self.file(fields.get("file")).zip(ordinal(fields, "line")),
        }
    }

    /// The list has the result first. A `null` there is `void`, and as the last parameter it is `...`.
    fn subroutine_type(&mut self, fields: &Fields) -> TypeKind {
        let Some(list) = fields.get("types").node() else { return TypeKind::Unknown };
        if !self.caches.signatures.contains_key(&list) {
            let types: Vec<_> = self.metadata.fields(list).values().map(|value| self.ty(value)).collect();
            let first = self.metadata.fields(list).values().nth(1).and_then(Value::node);
            let has_this = first.is_some_and(|first| self.metadata.fields(first).has_flag("DIFlagArtificial"));
            let (result, parameters, is_variadic) = match types[..] {
                [] => (Type::UNKNOWN, Rc::default(), false),
                [result, ref parameters @ .., Type::VOID] => (result, parameters.into(), true),
                [result, ref parameters @ ..] => (result, parameters.into(), false),
            };
            self.caches.signatures.insert(list, TypeKind::Subroutine { result, parameters, is_variadic, has_this });
        }
        self.caches.signatures[&list].clone()
    }

    /// The items that `read` finds in a tuple of nodes.
    fn list<T: Clone>(
        &mut self,
        tuple: Value,
        cache: fn(&mut TypeCaches) -> &mut Cache<T>,
        read: fn(&mut Self, Node) -> Option<T>,
    ) -> Rc<[T]> {
        let Some(tuple) = tuple.node() else { return Rc::default() };
        if let Some(known) = cache(&mut self.caches).lists.get(&tuple) {
            return known.clone();
        }
        let mut items = Vec::new();
        for node in self.metadata.fields(tuple).values().filter_map(Value::node) {
            let item = cache(&mut self.caches).items.get(&node).cloned().unwrap_or_else(|| read(self, node));
            items.extend(item.clone());
            cache(&mut self.caches).items.insert(node, item);
        }
        cache(&mut self.caches).lists.entry(tuple).or_insert(items.into()).clone()
    }

    fn member(&mut self, node: Node) -> Option<Member> {
        let fields = self.metadata.fields_of("!DIDerivedType", node)?;
        // LLVM leaves out a field that is 0.
        let [offset, width] = ["offset", "size"].map(|name| match fields.get(name) {
            Value::Missing => Some(0),
            value => value.number(),
        });
        let kind = match tag(&fields) {
            "DW_TAG_inheritance" if fields.has_flag("DIFlagVirtual") => MemberKind::VirtualBase,
            "DW_TAG_inheritance" => MemberKind::Base { offset: offset? },
            "DW_TAG_member" if fields.has_flag("DIFlagStaticMember") => return None,
            "DW_TAG_member" if fields.has_flag("DIFlagBitField") => {
                MemberKind::BitField { offset: offset?, width: width? }
            }
            "DW_TAG_member" => MemberKind::Field { offset: offset? },
            _ => return None,
        };
        let (name, ty) = (fields.get("name").string(), self.ty(fields.get("baseType")));
        Some(Member { kind, name, ty, is_artificial: fields.has_flag("DIFlagArtificial") })
    }

    fn enumerator(&mut self, node: Node) -> Option<Enumerator> {
        let fields = self.metadata.fields_of("!DIEnumerator", node)?;
        Some(Enumerator { name: fields.get("name").string()?, value: fields.get("value").number()? })
    }

    /// An open array has the count -1, and one of variable length names a variable.
    fn count(&mut self, node: Node) -> Option<Option<u64>> {
        Some(self.metadata.fields(node).get("count").number())
    }

    fn argument_or_pack(&mut self, node: Node) -> Option<TemplateArgument> {
        let fields = self.metadata.fields(node);
        if tag(&fields) != "DW_TAG_GNU_template_parameter_pack" {
            return self.argument(node);
        }
        let pack = self.list(fields.get("value"), |caches| &mut caches.packed_arguments, Self::argument);
        Some(TemplateArgument {
            name: fields.get("name").string(),
            value: TemplateValue::Pack(pack),
            is_default: false,
        })
    }

    fn argument(&mut self, node: Node) -> Option<TemplateArgument> {
        let fields = self.metadata.fields(node);
        let value = match (self.metadata.kind(node), fields.get("value").number()) {
            ("!DITemplateTypeParameter", _) => TemplateValue::Type(self.ty(fields.get("type"))),
            ("!DITemplateValueParameter", Some(number)) => TemplateValue::Int(self.ty(fields.get("type")), number),
            ("!DITemplateValueParameter", None) => TemplateValue::Other,
            _ => return None,
        };
        let is_default = fields.get("defaulted") == Value::Word("true");
        Some(TemplateArgument { name: fields.get("name").string(), value, is_default })
    }
}

fn tag<'t>(fields: &Fields<'t>) -> &'t str {
    fields.get("tag").word().unwrap_or_default()
}

fn encoding(fields: &Fields) -> Encoding {
    match fields.get("encoding").word().unwrap_or_default() {
        "DW_ATE_boolean" => Encoding::Boolean,
        "DW_ATE_signed" => Encoding::Signed,
        "DW_ATE_unsigned" => Encoding::Unsigned,
        "DW_ATE_signed_char" => Encoding::SignedChar,
        "DW_ATE_unsigned_char" => Encoding::UnsignedChar,
        "DW_ATE_UTF" => Encoding::Utf,
        "DW_ATE_float" => Encoding::Float,
        _ => Encoding::Other,
    }
}
