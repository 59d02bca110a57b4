//! Cuts a local that is accessed only at constant offsets into smaller locals.
//!
//! Loads and stores decide where: those that overlap share a piece, which is a scalar if they all cover the same
//! bytes. A `memcpy` or `memset` is cut to fit, and bytes that only such copies touch become pieces too.

use super::remarks::name_of;
use super::{Declined, OUT_OF_BOUNDS, size_of};
use crate::opt::edit::Edit;
use crate::remark::RemarkKind;
use coroscope_ir::analysis::{Address, Pointers};
use coroscope_ir::marks::{Mark, Operand, State};
use coroscope_ir::sort::sort_by_rank;
use coroscope_ir::*;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::ops::Range;

/// A copy that would fall into more pieces than this is better left whole.
const MOST_COPIED_PIECES: usize = 24;
/// A load or store of a struct with more members than this is not taken apart.
const MOST_MEMBERS: usize = 8;
/// Each piece needs a copy of each lifetime marker. There may be this many copies for each access of the local.
const MOST_MARKERS_PER_ACCESS: usize = 32;

/// How a local is used: which bytes each instruction touches.
#[derive(Default)]
struct Slices {
    /// Loads and stores: the instruction, its offset and its type.
    typed: Vec<(Inst, u64, Type)>,
    /// Copies and fills: the instruction, the operand that points into the local, and the bytes.
    copies: Vec<(Inst, usize, Range<u64>)>,
    markers: Vec<Inst>,
    addresses: Vec<Inst>,
}

struct Piece {
    bytes: Range<u64>,
    scalar: Option<Type>,
    /// Its alloca, once that is made.
    address: Value,
}

/// Gives whether any local was cut.
pub(super) fn cut(edit: &mut Edit, declined: &mut Declined) -> bool {
    let (mut patch, mut claimed, mut cut_up) = (Patch::default(), FxHashSet::default(), FxHashMap::default());
    for (local, slices) in slices(edit) {
        let Some(slices) = slices.filter(|_| !declined.contains_key(&local)) else { continue };
        // A copy between two locals is cut for one of them in this round, and for the other in the next.
        if slices.copies.iter().any(|(copy, ..)| claimed.contains(copy)) {
            continue;
        }
        let Some(pieces) = partition(edit.module, &edit.function, &slices) else { continue };
        if let Some(why) = objection(size_of(edit.module, &edit.function, local), &slices, &pieces) {
            declined.insert(local, why);
            continue;
        }
        claimed.extend(slices.copies.iter().map(|&(copy, ..)| copy));
        let origin = edit.function[local].origin;
        edit.remark(origin, RemarkKind::CutUp { name: name_of(edit, local), pieces: pieces.len() });
        let builder = Builder::new(edit.module, edit.function.to_mut(), origin);
        let pieces = Cutter { builder, patch: &mut patch, pieces }.local(local, &slices);
        cut_up.insert(Value::Inst(local), (size_of(edit.module, &edit.function, local), pieces));
    }
    if !patch.is_empty() {
        mark_pieces(edit.function.to_mut(), &cut_up);
    }
    let is_changed = !patch.is_empty();
    edit.apply(patch);
    is_changed
}

/// A variable that was in one of these locals, which each have a size and pieces, is now in the pieces.
fn mark_pieces(function: &mut Function, cut_up: &FxHashMap<Value, (u64, Vec<Piece>)>) {
    function.marks.rewrite(&mut |mark, marks| match mark.state {
        State::At(Operand { value, offset: 0 }) if let Some((size, pieces)) = cut_up.get(&value) => {
            marks.extend(pieces.iter().map(|Piece { bytes, address, .. }| {
                let subject = if *bytes == (0..*size) { mark.subject } else { mark.subject.part(bytes.clone()) };
                Mark { subject, state: State::at(*address), ..mark }
            }));
        }
        _ => marks.push(mark),
    });
}

/// Why a local of this size must not be cut into these pieces.
fn objection(size: u64, slices: &Slices, pieces: &[Piece]) -> Option<&'static str> {
    let markers = slices.markers.len();
    let uses = slices.typed.len() + slices.copies.len() + markers;
    if pieces.iter().any(|piece| piece.bytes.end > size) {
        Some(OUT_OF_BOUNDS)
    } else {
        (pieces.len().saturating_mul(markers) > MOST_MARKERS_PER_ACCESS * uses)
            .then_some("each of its many pieces would need a copy of each of its many lifetime markers")
    }
}

/// A local has `None` if some use of it is not understood.
fn slices(edit: &Edit) -> IndexMap<Inst, Option<Slices>, FxBuildHasher> {
    let (module, function) = (&*edit.module, &*edit.function);
    let mut locals: IndexMap<_, _, _> = super::locals(function).map(|local| (local, Some(Slices::default()))).collect();
    if locals.is_empty() {
        return locals;
    }
    let pointers = Pointers::new(module, function, &edit.order);
    locals.retain(|&local, _| pointers.is_private(function, local.into()) && function[local].ty == Type::PTR);
    if locals.is_empty() {
        return locals;
    }
    for (inst, data) in function.instructions() {
        for (operand, &arg) in data.args.iter().enumerate() {
            let address = pointers.address(arg);
            let Some(known) = address.object.as_inst().and_then(|local| locals.get_mut(&local)) else { continue };
            let is_understood = match (known.as_mut(), fixed_offset(&pointers, data, address)) {
                (Some(slices), Some(offset)) => slices.add(module, function, inst, operand, offset).is_some(),
                _ => false,
            };
            if !is_understood {
                *known = None;
            }
        }
    }
    locals
}

/// Where in its local `data` accesses `address`, if the access can be cut to fit the pieces.
fn fixed_offset(pointers: &Pointers, data: &InstData, address: Address) -> Option<u64> {
    let object = |pointer| pointers.address(pointer).object;
    let copies_within_local =
        data.as_mem_transfer().is_some_and(|copy| object(copy.source) == object(copy.destination));
    if address.base != address.object || copies_within_local {
        return None;
    }
    u32::try_from(address.offset).ok().map(u64::from)
}

impl Slices {
    /// Gives `None` if the instruction is of a kind that cannot be cut.
    fn add(&mut self, module: &Module, function: &Function, inst: Inst, operand: usize, offset: u64) -> Option<()> {
        let data = &function[inst];
        match data.view() {
            View::Gep(_) => self.addresses.push(inst),
            View::Load(load) if load.access.ordering.is_none() => self.typed.push((inst, offset, data.ty)),
            View::Store(store) if store.access.ordering.is_none() => {
                self.typed.push((inst, offset, module.type_of(function, store.value)));
            }
            View::Lifetime(_) => self.markers.push(inst),
            View::MemTransfer(view::MemTransfer { length, .. }) | View::Memset(view::Memset { length, .. }) => {
                let length = u32::try_from(length.as_int()?).ok()?;
                self.copies.push((inst, operand, offset..offset + u64::from(length)));
            }
            _ => return None,
        }
        Some(())
    }
}

/// The types and offsets of a small struct's scalar members, or else the type itself.
fn members(types: &Types, ty: Type) -> Vec<(Type, u64)> {
    match &types[ty] {
        TypeData::Struct(body)
            if (1..=MOST_MEMBERS).contains(&body.fields.len())
                && body.fields.iter().all(|&f| types.bits(f).is_some()) =>
        {
            (0..body.fields.len() as u64).filter_map(|index| types.member(ty, index)).collect()
        }
        _ => vec![(ty, 0)],
    }
}

/// Whether a value of this type keeps every bit of the bytes that it is loaded from.
fn fills_bytes(types: &Types, ty: Type) -> bool {
    types.bits(ty).is_some_and(|bits| bits % 8 == 0)
}

/// The type that can stand for both, which are of one size: an integer, if they differ.
fn common_type(types: &Types, a: Type, b: Type) -> Option<Type> {
    let converts = |int, other| {
        types.is_int(int) && types.bits(int) == types.bits(other) && (other == Type::PTR || types.is_float(other))
    };
    if a == b || converts(a, b) { Some(a) } else { converts(b, a).then_some(b) }
}

fn piece(bytes: Range<u64>, scalar: Option<Type>) -> Piece {
    Piece { bytes, scalar, address: Value::NULL }
}

/// The pieces that the loads and stores make, in order. Those that overlap are joined into one.
fn accessed_pieces(types: &Types, slices: &Slices) -> Option<Vec<Piece>> {
    let mut touched = Vec::new();
    for &(_, offset, whole) in &slices.typed {
        for (ty, at) in members(types, whole) {
            let size = Some(types.store_size(ty)).filter(|&size| size > 0)?;
            touched.push(piece(offset + at..offset + at + size, Some(ty)));
        }
    }
    sort_by_rank(&mut touched, |piece| piece.bytes.start);
    touched.dedup_by(|next, last| {
        let overlaps = next.bytes.start < last.bytes.end;
        if overlaps {
            let both = last.scalar.zip(next.scalar).filter(|_| last.bytes == next.bytes);
            last.scalar = both.and_then(|(a, b)| common_type(types, a, b));
            last.bytes.end = last.bytes.end.max(next.bytes.end);
        }
        overlaps
    });
    Some(touched)
}

/// All the pieces in order, if any of them is a scalar. Bytes that only copies touch fill the gaps between the others.
fn partition(module: &Module, function: &Function, slices: &Slices) -> Option<Vec<Piece>> {
    let types = &module.types;
    let touched = accessed_pieces(types, slices)?;
    let copied_end = slices.copies.iter().map(|(.., bytes)| bytes.end).max().unwrap_or(0);
    if copied_end > 0 && touched.len() > MOST_COPIED_PIECES {
        return None;
    }
    let copies_of =
        |bytes: Range<u64>| slices.copies.iter().filter(move |(.., copied)| !overlap(copied, &bytes).is_empty());
    let (mut pieces, mut end) = (Vec::new(), 0);
    for mut next in touched.into_iter().chain([piece(copied_end..copied_end, None)]) {
        if copies_of(end..next.bytes.start).next().is_some() {
            pieces.push(piece(end..next.bytes.start, None));
        }
        // A piece stays a scalar only if each copy of it can become a load and a store.
        let fits = |ty: Type, (copy, _, copied): &(Inst, usize, Range<u64>)| {
            let is_plain = function[*copy].as_memset().is_none_or(|fill| fill.byte.as_int() == Some(0));
            is_plain && fills_bytes(types, ty) && overlap(copied, &next.bytes) == next.bytes
        };
        next.scalar = next.scalar.filter(|&ty| copies_of(next.bytes.clone()).all(|copy| fits(ty, copy)));
        end = next.bytes.end;
        pieces.extend(Some(next).filter(|next| !next.bytes.is_empty()));
    }
    pieces.iter().any(|piece| piece.scalar.is_some()).then_some(pieces)
}

fn overlap(a: &Range<u64>, b: &Range<u64>) -> Range<u64> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// The alignment of what lies `offset` bytes past an address of alignment `align`.
fn aligned_at(align: u64, offset: u64) -> u64 {
    1 << (align | offset).trailing_zeros()
}

/// Rewrites one local's accesses to use its pieces.
struct Cutter<'a> {
    builder: Builder<'a>,
    patch: &'a mut Patch,
    pieces: Vec<Piece>,
}

impl Cutter<'_> {
    fn local(mut self, local: Inst, slices: &Slices) -> Vec<Piece> {
        self.allocate(local);
        for &address in &slices.addresses {
            self.patch.remove(address);
        }
        for &marker in &slices.markers {
            for piece in &self.pieces {
                let data = self.builder.function[marker].repeated();
                self.builder.push(InstData { args: [piece.address].into_iter().collect(), ..data });
            }
            self.replace(marker);
        }
        for &(inst, offset, ty) in &slices.typed {
            self.typed(inst, offset, ty);
        }
        for (inst, operand, bytes) in &slices.copies {
            self.copy(*inst, *operand, bytes);
        }
        self.pieces
    }

    /// Puts what was built in the place of `inst`.
    fn replace(&mut self, inst: Inst) {
        self.patch.insert_before(inst, self.builder.take());
        self.patch.remove(inst);
    }

    fn allocate(&mut self, local: Inst) {
        let (whole, is_alone) = (self.builder.function[local].clone(), self.pieces.len() == 1);
        let align = view::Alloca::of(&whole).align;
        let name = whole.name.unwrap_or_default();
        for piece in &mut self.pieces {
            let (types, Range { start, end }) = (&mut self.builder.module.types, piece.bytes.clone());
            // An `alloca i24` has a fourth byte of padding, which the local may not have had.
            let unpadded = piece.scalar.filter(|&ty| types.layout(ty).size == end - start);
            let ty = unpadded.unwrap_or_else(|| types.array(Type::I8, end - start));
            let name = if is_alone { name.clone() } else { derived_name(&name, &format!("at{start}")) };
            let alloca = self.builder.alloca(&name, ty, aligned_at(align, start));
            self.builder.function[alloca].flags = whole.flags;
            piece.address = alloca.into();
        }
        self.replace(local);
    }

    /// The address and alignment of a byte of the local, and the type of its piece if that is a scalar.
    fn locate(&mut self, offset: u64) -> (Value, u64, Option<Type>) {
        let piece = &self.pieces[self.pieces.partition_point(|piece| piece.bytes.end <= offset)];
        let alloca = self.builder.function.definition(piece.address).expect("a piece is an alloca");
        let align = view::Alloca::of(alloca).align;
        let (within, address, scalar) = (offset - piece.bytes.start, piece.address, piece.scalar);
        (self.past(address, within), aligned_at(align, within), scalar)
    }

    fn past(&mut self, address: Value, bytes: u64) -> Value {
        if bytes == 0 { address } else { self.builder.offset("part", address, bytes as i64) }
    }

    fn convert(&mut self, value: Value, to: Type) -> Value {
        let cast = match (self.builder.type_of(value), to) {
            (from, to) if from == to => return value,
            (Type::PTR, _) => CastOp::PtrToInt,
            (_, Type::PTR) => CastOp::IntToPtr,
            _ => CastOp::BitCast,
        };
        self.builder.cast("bits", cast, value, to)
    }

    /// Rewrites a load or store of the type `whole`, as one access for each member.
    fn typed(&mut self, inst: Inst, offset: u64, whole: Type) {
        let data = self.builder.function[inst].clone();
        let (name, mut loaded) = (data.name.as_deref().unwrap_or_default(), Vec::new());
        self.builder.origin = data.origin;
        for (index, (ty, at)) in (0..).zip(members(&self.builder.module.types, whole)) {
            let (address, align, scalar) = self.locate(offset + at);
            if let Some(view::Store { mut value, .. }) = data.as_store() {
                if ty != whole {
                    value = self.builder.inst("member", Op::ExtractValue([index].into()), ty, [value]).into();
                }
                let value = self.convert(value, scalar.unwrap_or(ty));
                self.builder.store_aligned(value, address, align);
            } else {
                let value = self.builder.load_aligned(name, scalar.unwrap_or(ty), address, align);
                loaded.push(self.convert(value, ty));
            }
        }
        if !loaded.is_empty() {
            self.patch.replace_uses(inst.into(), self.builder.pack(name, whole, &loaded));
        }
        self.replace(inst);
    }

    /// Rewrites a copy or fill, as one for each piece that it touches. Its `operand` points to these `bytes` of the local.
    fn copy(&mut self, inst: Inst, operand: usize, bytes: &Range<u64>) {
        let data = self.builder.function[inst].clone();
        self.builder.origin = data.origin;
        let parts = self.pieces.iter().map(|piece| overlap(&piece.bytes, bytes)).filter(|part| !part.is_empty());
        for part in parts.collect::<Vec<_>>() {
            if data.is(Intrinsic::Memset) {
                self.fill_part(&data, part);
            } else {
                let skipped = part.start - bytes.start;
                self.copy_part(&data, operand == view::MemTransfer::DESTINATION, part, skipped);
            }
        }
        self.replace(inst);
    }

    /// Only a fill with zeros leaves a piece a scalar.
    fn fill_part(&mut self, data: &InstData, part: Range<u64>) {
        let (address, align, scalar) = self.locate(part.start);
        match scalar {
            Some(ty) => self.builder.store_aligned(self.builder.module.zero(ty), address, align),
            None => {
                let fill = view::Memset::of(data);
                let length = self.length_like(fill.length, &part);
                self.builder.inst("", data.op.clone(), Type::VOID, [address, fill.byte, length, Value::FALSE]);
            }
        }
    }

    /// `part` lies `skipped` bytes into what the whole copy touches.
    fn copy_part(&mut self, data: &InstData, is_into_local: bool, part: Range<u64>, skipped: u64) {
        let copy = view::MemTransfer::of(data);
        let (address, align, scalar) = self.locate(part.start);
        let position = if is_into_local { view::MemTransfer::SOURCE } else { view::MemTransfer::DESTINATION };
        let other_align = aligned_at(data.attrs.param(position).int(AttrKind::Align).unwrap_or(1), skipped);
        let (own, other) = ((address, align), (self.past(data.operand(position), skipped), other_align));
        let ((to, to_align), (from, from_align)) = if is_into_local { (own, other) } else { (other, own) };
        match scalar {
            Some(ty) => {
                let value = self.builder.load_aligned("copied", ty, from, from_align);
                self.builder.store_aligned(value, to, to_align);
            }
            None => {
                let length = self.length_like(copy.length, &part);
                self.builder.inst("", data.op.clone(), Type::VOID, [to, from, length, Value::FALSE]);
            }
        }
    }

    /// The length of `part`, in the type of another length.
    fn length_like(&self, other: Value, part: &Range<u64>) -> Value {
        self.builder.module.int(self.builder.type_of(other), (part.end - part.start) as i64)
    }
}
