//! The classes of C++'s library as a programmer thinks of them: a `std::string` is its text, not three pointers.
//!
//! Members are found by name. A path has libstdc++'s spelling, then `|`, then libc++'s. To add a class, give it a row in
//! `CLASSES`. A class without a row, or whose members have other names, keeps its private members to itself.

use super::object::{Object, size_of};
use super::source::quoted;
use super::{Bytes, Gap, NODES, Result, Shower, TypedValue, nodes};
use crate::cell::Cell;
use coroscope_ir::debug_info::{Type, TypeKind};
use coroscope_llvm as llvm;

#[derive(Clone, Copy)]
enum Shape {
    /// It is as good as this member.
    Wraps(&'static str),
    /// It refers to the elements that this pointer and this count give.
    Views(&'static str, &'static str),
    Special(fn(&Shower, Object) -> Result<TypedValue>),
}

use Shape::{Special, Views, Wraps};

const CLASSES: &[(&str, Shape)] = &[
    ("coroutine_handle", Special(|shower, it| Ok(shower.handle(it.member("_M_fr_ptr|__handle_")?.cell()?)))),
    ("basic_string", Special(string)),
    ("basic_string_view", Views("_M_str|__data_", "_M_len|__size_")),
    ("span", Views("_M_ptr|__data_", "_M_extent._M_extent_value|__size_")),
    ("initializer_list", Views("_M_array|__begin_", "_M_len|__size_")),
    ("array", Wraps("_M_elems|__elems_")),
    ("vector", Special(vector)),
    ("deque", Special(deque)),
    ("queue stack priority_queue", Wraps("c")),
    ("list", Special(nodes::list)),
    ("map set multimap multiset", Special(nodes::tree)),
    ("unordered_map unordered_set unordered_multimap unordered_multiset", Special(nodes::table)),
    ("__normal_iterator __wrap_iter", Wraps("_M_current|__i_")),
    ("optional", Special(optional)),
    ("variant", Special(variant)),
    ("monostate", Special(|_, _| Ok(TypedValue::new("monostate")))),
    ("tuple", Special(tuple)),
    ("unique_ptr", Special(unique_ptr)),
    ("shared_ptr", Wraps("_M_ptr|__ptr_")),
    ("reference_wrapper", Special(reference_wrapper)),
    ("exception_ptr", Special(exception_ptr)),
    ("atomic", Wraps("_M_i|_M_base._M_i|_M_b._M_p|__a_.__a_value")),
    ("duration", Wraps("__r|__rep_")),
    ("time_point", Wraps("__d|__d_")),
];

impl Shower<'_> {
    pub(super) fn is_from_library(&self, ty: Type) -> bool {
        self.info().types[self.info().peeled(ty)].scope.is_some_and(|scope| self.info().is_in_library(scope))
    }

    /// Gives nothing for a class of the user's.
    pub(super) fn library_class(&self, object: Object) -> Option<Result<TypedValue>> {
        let name = self.info().class_name(object.ty).filter(|_| self.is_from_library(object.ty))?;
        let row = CLASSES.iter().find(|(names, _)| names.split(' ').any(|it| it == name));
        Some(match row.map_or(Err(Gap::Undescribed), |&(_, shape)| self.in_shape(object, shape)) {
            Err(Gap::Undescribed) if object.size > 1 && object.is_unset() => Err(Gap::Unset),
            Err(Gap::Undescribed) => {
                Ok(self.members(object, &|name, value| !name.starts_with('_') || has_handle(value)))
            }
            shown => shown,
        })
    }

    fn in_shape(&self, object: Object, shape: Shape) -> Result<TypedValue> {
        match shape {
            Wraps(member) => Ok(self.show(object.member(member)?)),
            Views(first, count) => {
                // A span of a fixed length has that only in its type.
                let count = object.member(count).map_or_else(|_| object.number_argument(1), Object::number)?;
                let (first, element) = (object.member(first)?.cell()?, object.type_argument(0)?);
                let contents = || self.contents(first, count, element, object.ty);
                if count == 0 { contents() } else { Ok(self.view(first, element, &contents)) }
            }
            Special(show) => show(self, object),
        }
    }

    /// The elements of a container, which are text if that is a string.
    fn contents(&self, first: Cell, count: u64, element: Type, container: Type) -> Result<TypedValue> {
        let is_text =
            self.is_char(element) && self.info().class_name(container).is_some_and(|it| it.starts_with("basic_string"));
        if is_text { self.text(first, count) } else { self.elements(first, count, element) }
    }
}

fn has_handle(value: &TypedValue) -> bool {
    value.pointee.as_ref().is_some_and(|pointee| pointee.is_handle)
        || value.members.iter().any(|(_, it)| has_handle(it))
}

pub(super) fn counted(count: u64) -> TypedValue {
    TypedValue::new(coroscope_ir::diag::count(count as usize, "element"))
}

/// A container's text says how long it is, if it does not show every element.
pub(super) fn with_length(mut value: TypedValue) -> TypedValue {
    if value.text.ends_with("…]") {
        value.text = format!("{} ({})", value.text, counted(value.members.len() as u64 + value.omitted).text);
    }
    value
}

/// How many elements lie between two pointers.
fn distance(shower: &Shower, from: Object, to: Object, element: Type) -> Result<u64> {
    let bytes = to.number()?.checked_sub(from.number()?).ok_or(Gap::Invalid)?;
    bytes.checked_div(size_of(shower.info(), element)?).ok_or(Gap::Undescribed)
}

fn string(shower: &Shower, string: Object) -> Result<TypedValue> {
    let character = string.type_argument(0)?;
    // libc++ keeps a short string where a long one has its pointer and its length.
    if let Ok(short) = string.member("__rep_.__s")
        && short.number_in("__is_long_")? == 0
    {
        let (data, length) = (short.member("__data_")?, short.number_in("__size_")?);
        return match data.address {
            _ if length > data.size => Err(Gap::Invalid),
            Some(first) => shower.contents(first, length, character, string.ty),
            None if shower.is_char(character) => {
                let bytes: Result<Vec<u8>> = (0..length).map(|index| data.byte(index)).collect();
                Ok(TypedValue::new(quoted(&bytes?, length)))
            }
            None => Ok(counted(length)),
        };
    }
    let first = string.member("_M_dataplus._M_p|__rep_.__l.__data_")?.cell()?;
    shower.contents(first, string.member("_M_string_length|__rep_.__l.__size_")?.number()?, character, string.ty)
}

fn vector(shower: &Shower, vector: Object) -> Result<TypedValue> {
    let element = vector.type_argument(0)?;
    if shower.info().class_name(element) == Some("bool") {
        return vector_of_bits(shower, vector);
    }
    let (start, finish) = (vector.member("_M_impl._M_start|__begin_")?, vector.member("_M_impl._M_finish|__end_")?);
    shower.elements(start.cell()?, distance(shower, start, finish, element)?, element).map(with_length)
}

fn vector_of_bits(shower: &Shower, vector: Object) -> Result<TypedValue> {
    let start = vector.member("_M_impl._M_start._M_p|__begin_")?;
    let count = match vector.member("_M_impl._M_finish") {
        Ok(finish) => {
            let bytes = finish.member("_M_p")?.number()?.wrapping_sub(start.number()?);
            bytes.wrapping_mul(8).wrapping_add(finish.number_in("_M_offset")?)
        }
        Err(_) => vector.number_in("__size_")?,
    };
    let (first, &TypeKind::Pointer(word)) = (start.cell()?, start.kind()) else { return Err(Gap::Undescribed) };
    let bit = |index| Ok(TypedValue::new((shower.object(Bytes::At(first), word)?.bits(index, 1)? == 1).to_string()));
    Ok(with_length(shower.sequence(count, &|index| shower.node(&|| bit(index)))))
}

/// A deque has a table of pointers to blocks of equal length. Its first element is some way into the first block.
fn deque(shower: &Shower, deque: Object) -> Result<TypedValue> {
    let element = deque.type_argument(0)?;
    let (size, word) = (size_of(shower.info(), element)?.max(1), shower.program.pointer_bytes());
    let (table, per_block, skipped, count) = match deque.member("_M_impl._M_start") {
        Ok(start) => {
            let finish = deque.member("_M_impl._M_finish")?;
            let into_block = |it: Object, end| distance(shower, it.member("_M_first")?, it.member(end)?, element);
            let (table, per_block) = (start.member("_M_node")?.cell()?, into_block(start, "_M_last")?);
            let blocks = finish.number_in("_M_node")?.wrapping_sub(table.bits) / word;
            let end = blocks.wrapping_mul(per_block).wrapping_add(into_block(finish, "_M_cur")?);
            let skipped = into_block(start, "_M_cur")?;
            (table, per_block, skipped, end.checked_sub(skipped).ok_or(Gap::Invalid)?)
        }
        Err(_) => {
            let per_block = if size < 256 { 4096 / size } else { 16 };
            let table = deque.member("__map_.__begin_")?.cell()?;
            (table, per_block, deque.number_in("__start_")?, deque.number_in("__size_")?)
        }
    };
    let at = |index: u64| {
        let index = index.wrapping_add(skipped);
        let entry = table.plus(index.checked_div(per_block).ok_or(Gap::Invalid)?.wrapping_mul(word));
        shower.locate(Bytes::At(entry), word)?;
        let block = shower.machine.pointer_at(entry).ok_or(Gap::Invalid)?;
        shower.object(Bytes::At(block.plus((index % per_block).wrapping_mul(size))), element)
    };
    // If the last element is there, the count is no garbage.
    count.checked_sub(1).map(at).transpose()?;
    Ok(with_length(shower.sequence(count, &|index| shower.show_or_why_not(at(index), element))))
}

/// Something that is shown as the one value that it holds.
fn holding(shower: &Shower, held: Object) -> TypedValue {
    let value = shower.show(held);
    TypedValue { members: vec![("value".into(), value.clone())], ..TypedValue::new(value.text) }
}

fn optional(shower: &Shower, optional: Object) -> Result<TypedValue> {
    if optional.member("_M_payload._M_engaged|__engaged_")?.bits(0, 1)? == 0 {
        return Ok(TypedValue::new("nullopt"));
    }
    Ok(holding(shower, optional.member("_M_payload._M_payload._M_value|__val_")?))
}

fn variant(shower: &Shower, variant: Object) -> Result<TypedValue> {
    let (index, storage) = (variant.member("_M_index|__impl_.__index")?, variant.member("_M_u|__impl_.__data")?);
    if index.number()? == crate::cell::low_bits(index.size * 8) {
        return Ok(TypedValue::new("valueless"));
    }
    Ok(holding(shower, storage.part(0, variant.type_argument(index.number()?).map_err(|_| Gap::Invalid)?)?))
}

/// Both libraries give a tuple a base class for each element, whose template arguments are its index and its type.
fn tuple_element<'a>(shower: &Shower, tuple: Object<'a>, index: u64) -> Result<Object<'a>> {
    let mut pending = vec![tuple.member("__base_").unwrap_or(tuple)];
    for _ in 0..NODES {
        let Some(base) = pending.pop() else { break };
        match shower.info().class_name(base.ty) {
            Some("_Head_base" | "__tuple_leaf") if base.number_argument(0) == Ok(index) => {
                return base.part(0, base.type_argument(1)?);
            }
            Some("_Head_base" | "__tuple_leaf") => {}
            _ => pending.extend(base.bases()),
        }
    }
    Err(Gap::Undescribed)
}

fn tuple(shower: &Shower, tuple: Object) -> Result<TypedValue> {
    let count = (0..).take_while(|&index| tuple.argument(index).is_ok()).count() as u64;
    let element = |index| shower.show_or_why_not(tuple_element(shower, tuple, index), Type::UNKNOWN);
    let TypedValue { members, omitted, .. } = shower.sequence(count, &element);
    Ok(TypedValue::aggregate(["(", ")"], false, members, omitted))
}

fn unique_ptr(shower: &Shower, owner: Object) -> Result<TypedValue> {
    Ok(shower.show(owner.member("__ptr_").or_else(|_| tuple_element(shower, owner.member("_M_t._M_t")?, 0))?))
}

fn reference_wrapper(shower: &Shower, wrapper: Object) -> Result<TypedValue> {
    Ok(shower.reference(wrapper.member("_M_data|__f_")?.cell()?, wrapper.type_argument(0)?))
}

/// The runtime puts a header before a thrown object, and one of its words points to the object's `type_info`.
fn exception_ptr(shower: &Shower, pointer: Object) -> Result<TypedValue> {
    let thrown = pointer.member("_M_exception_object|__ptr_")?.cell()?;
    if thrown.bits == 0 {
        return Ok(TypedValue::new("null"));
    }
    let ((_, header), program) = (shower.locate(Bytes::At(thrown), 0)?, shower.program);
    let type_name = |back: u64| {
        let word = shower.machine.pointer_at(thrown.plus(back.wrapping_neg())).filter(|word| word.tag != 0)?;
        let name = llvm::demangle(program.module.symbol_name(program.variable_at(word.bits)?))?;
        name.strip_prefix("typeinfo for ").map(str::to_owned)
    };
    let name = (0..=header.min(256)).step_by(program.pointer_bytes() as usize).skip(1).find_map(type_name);
    Ok(TypedValue::new(name.map_or("an exception".into(), |name| format!("a thrown {name}"))))
}
