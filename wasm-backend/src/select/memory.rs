//! Addresses, loads and stores. A program has one thread, so its atomics are plain accesses.

use super::Selector;
use super::guard::Access;
use crate::image::STACK_LIMIT;
use crate::leaves::Leaf;
use crate::machine::{Extend, Instr, Int, Val, Vals};
use crate::refusal::Result;
use crate::sections::MEMORY;
use coroscope_ir::{BinaryOp, IntPredicate, RmwOp, Type, Value};
use smallvec::smallvec;
use wasm_encoder::MemArg;
use wasm_encoder::ValType::{self, F32, F64, I32};

impl Selector<'_, '_> {
    pub(super) fn element_address(&mut self, element: Type, base: Value, indices: &[Value]) -> Result<Val> {
        let (offset, terms) = self.module.address_terms(element, indices).expect("the verifier checked the indices");
        let mut address = self.scalar(base)?.plus(offset as u64);
        for (index, stride) in terms {
            let index = self.b.resize(self.int(index)?, address.width(), Extend::Sign).low;
            let scaled = match stride.is_power_of_two() && stride.ilog2() < address.width() {
                true => self.b.with(BinaryOp::Shl, index, stride.ilog2().into()),
                false => self.b.with(BinaryOp::Mul, index, stride),
            };
            let (base, offset) = split_offset(address);
            address = self.b.binary(BinaryOp::Add, base, scaled).plus(offset);
        }
        Ok(address)
    }

    /// A pointer or a size, as the `i32` that WebAssembly's memory takes.
    pub(super) fn address(&mut self, value: Value) -> Result<Val> {
        Ok(self.b.resize(self.int(value)?, 32, Extend::Zero).low)
    }

    pub(super) fn size_of(&self, ty: Type) -> Val {
        Val::i32(self.module.types.store_size(ty).min(u32::MAX.into()))
    }

    pub(super) fn load(&mut self, ty: Type, pointer: Value, align: u64) -> Result<Vals> {
        self.guard(Access::Read, pointer, self.size_of(ty))?;
        let address = self.address(pointer)?;
        Ok(self.leaves(ty)?.into_iter().map(|leaf| self.load_leaf(leaf, address, align)).collect())
    }

    fn load_leaf(&mut self, leaf: Leaf, address: Val, align: u64) -> Val {
        let mut whole = None;
        for (start, bytes) in pieces(leaf) {
            let (base, arg) = access(address, leaf.offset + start, bytes, align);
            let piece = self.b.compute(load(leaf.ty, bytes, arg), &[base], leaf.ty);
            let piece = self.b.within(piece, bytes * 8);
            let piece = self.b.with(BinaryOp::Shl, piece, start * 8);
            whole = Some(whole.map_or(piece, |lower| self.b.binary(BinaryOp::Or, lower, piece)));
        }
        whole.expect("a leaf has a byte")
    }

    pub(super) fn store(&mut self, ty: Type, value: &[Val], pointer: Value, align: u64) -> Result<()> {
        self.guard(Access::Write, pointer, self.size_of(ty))?;
        let address = self.address(pointer)?;
        for (leaf, &value) in self.leaves(ty)?.into_iter().zip(value) {
            let value = if leaf.bits % 8 == 0 { value } else { self.b.fill(value, leaf.bits, Extend::Zero) };
            for (start, bytes) in pieces(leaf) {
                let (base, arg) = access(address, leaf.offset + start, bytes, align);
                let piece = self.b.with(BinaryOp::LShr, value, start * 8);
                self.b.perform(store(leaf.ty, bytes, arg), &[base, piece]);
            }
        }
        Ok(())
    }

    /// `memcpy` and `memmove`. Engines call out for `memory.copy`, so a few bytes go faster through locals.
    pub(super) fn copy(&mut self, to: Val, from: Val, length: Val) {
        let Some(length @ ..=32) = length.known() else {
            return self.b.perform(Instr::MemoryCopy { src_mem: MEMORY, dst_mem: MEMORY }, &[to, from, length]);
        };
        let words: Vec<_> = words(length).map(|word| (word, self.load_leaf(word, from, 8))).collect();
        words.into_iter().for_each(|(word, value)| self.store_word(word, to, value));
    }

    /// `memset`.
    pub(super) fn set(&mut self, to: Val, byte: Val, length: Val) {
        let (Some(byte), Some(length @ ..=32)) = (byte.known(), length.known()) else {
            return self.b.perform(Instr::MemoryFill(MEMORY), &[to, byte, length]);
        };
        let pattern = u64::from_le_bytes([byte as u8; 8]);
        words(length).for_each(|word| self.store_word(word, to, Val::new(word.ty, pattern)));
    }

    fn store_word(&mut self, word: Leaf, address: Val, value: Val) {
        let (base, arg) = access(address, word.offset, word.bytes(), 8);
        self.b.perform(store(word.ty, word.bytes(), arg), &[base, value]);
    }

    pub(super) fn read_modify_write(&mut self, op: RmwOp, pointer: Value, operand: Value, align: u64) -> Result<Vals> {
        let ty = self.type_of(operand);
        let loaded = self.load(ty, pointer, align)?;
        let new = match op {
            RmwOp::Xchg => self.value(operand)?,
            RmwOp::FAdd | RmwOp::FSub => {
                let (op, operand) =
                    (if op == RmwOp::FAdd { BinaryOp::FAdd } else { BinaryOp::FSub }, self.scalar(operand)?);
                smallvec![self.b.binary(op, loaded[0], operand)]
            }
            _ => {
                let (old, operand) = (Int::from_leaves(self.bits(ty), &loaded), self.int(operand)?);
                self.updated(op, old, operand).leaves()
            }
        };
        self.store(ty, &new, pointer, align)?;
        Ok(loaded)
    }

    fn updated(&mut self, op: RmwOp, old: Int, operand: Int) -> Int {
        match op {
            RmwOp::Add => self.b.int(BinaryOp::Add, old, operand),
            RmwOp::Sub => self.b.int(BinaryOp::Sub, old, operand),
            RmwOp::And => self.b.int(BinaryOp::And, old, operand),
            RmwOp::Or => self.b.int(BinaryOp::Or, old, operand),
            RmwOp::Xor => self.b.int(BinaryOp::Xor, old, operand),
            RmwOp::Nand => {
                let both = self.b.int(BinaryOp::And, old, operand);
                self.b.int_with(BinaryOp::Xor, both, u128::MAX)
            }
            RmwOp::Max => self.pick(IntPredicate::Sgt, old, operand),
            RmwOp::Min => self.pick(IntPredicate::Slt, old, operand),
            RmwOp::UMax => self.pick(IntPredicate::Ugt, old, operand),
            RmwOp::UMin => self.pick(IntPredicate::Ult, old, operand),
            RmwOp::Xchg | RmwOp::FAdd | RmwOp::FSub => unreachable!("these are no arithmetic on integers"),
        }
    }

    pub(super) fn compare_exchange(&mut self, pointer: Value, expected: Value, new: Value, align: u64) -> Result<Vals> {
        let ty = self.type_of(new);
        let mut result = self.load(ty, pointer, align)?;
        let old = Int::from_leaves(self.bits(ty), &result);
        let is_expected = self.b.int_compare(IntPredicate::Eq, old, self.int(expected)?);
        let stored = self.b.int_select(is_expected, self.int(new)?, old);
        self.store(ty, &stored.leaves(), pointer, align)?;
        result.push(is_expected);
        Ok(result)
    }
}

/// Takes off an address the offset that a load or store can add by itself.
fn split_offset(address: Val) -> (Val, u64) {
    match address.reg {
        Some(_) if address.constant < STACK_LIMIT => (Val { constant: 0, ..address }, address.constant),
        _ => (address, 0),
    }
}

/// The operand and the immediates of an access `offset` bytes into an object that is aligned to `align`.
fn access(address: Val, offset: u64, bytes: u32, align: u64) -> (Val, MemArg) {
    let align = (align | offset | u64::from(bytes)).trailing_zeros();
    let (base, offset) = split_offset(address.plus(offset));
    (base, MemArg { align, offset, memory_index: MEMORY })
}

/// The offset and size of each access that a leaf takes: an `i24` is two bytes and one.
fn pieces(leaf: Leaf) -> impl Iterator<Item = (u64, u32)> {
    words(leaf.bytes().into()).map(|word| (word.offset, word.bytes()))
}

/// Covers `length` bytes with the fewest integers that one instruction can move.
fn words(length: u64) -> impl Iterator<Item = Leaf> {
    let word_at = move |offset: u64| Some(Leaf::int(8 << (length - offset).min(8).checked_ilog2()?, offset));
    std::iter::successors(word_at(0), move |last| word_at(last.offset + u64::from(last.bytes())))
}

fn load(ty: ValType, bytes: u32, arg: MemArg) -> Instr {
    match (ty, bytes) {
        (F32, _) => Instr::F32Load(arg),
        (F64, _) => Instr::F64Load(arg),
        (I32, 1) => Instr::I32Load8U(arg),
        (I32, 2) => Instr::I32Load16U(arg),
        (I32, _) => Instr::I32Load(arg),
        (_, 1) => Instr::I64Load8U(arg),
        (_, 2) => Instr::I64Load16U(arg),
        (_, 4) => Instr::I64Load32U(arg),
        _ => Instr::I64Load(arg),
    }
}

fn store(ty: ValType, bytes: u32, arg: MemArg) -> Instr {
    match (ty, bytes) {
        (F32, _) => Instr::F32Store(arg),
        (F64, _) => Instr::F64Store(arg),
        (I32, 1) => Instr::I32Store8(arg),
        (I32, 2) => Instr::I32Store16(arg),
        (I32, _) => Instr::I32Store(arg),
        (_, 1) => Instr::I64Store8(arg),
        (_, 2) => Instr::I64Store16(arg),
        (_, 4) => Instr::I64Store32(arg),
        _ => Instr::I64Store(arg),
    }
}
