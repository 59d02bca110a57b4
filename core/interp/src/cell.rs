//! Eight bytes, and what is known about each. Registers, constants and memory are all rows of cells.
//!
//! A value of any type is held as it would lie in memory, so copying never loses what is known: a pointer survives
//! `memcpy`, a trip through an integer or a struct, and so do the unset bits of a bit-field.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cell {
    pub bits: u64,
    /// The bits that are uninitialised or poison.
    pub unset: u64,
    /// A byte that depends on an address has its top bit set here. In a pointer, the other bits of the first four
    /// bytes name its allocation.
    pub tag: u64,
}

/// The tag of a value that depends on an address, but belongs to no allocation.
pub(super) const FROM_ADDRESS: u64 = 0x8080_8080_8080_8080;

/// The tag of a function's address or of an exception's type id. Either can be any number, but equals only itself.
pub(super) const IDENTITY: u64 = FROM_ADDRESS | 1 << 30;

/// The lowest `bits` bits, of which there are from 1 to 64.
pub(super) fn low_bits(bits: u64) -> u64 {
    u64::MAX >> (64 - bits)
}

pub(super) fn cells_for(bytes: u64) -> usize {
    bytes.div_ceil(8) as usize
}

impl Cell {
    pub const ZERO: Cell = Cell::known(0);
    pub const UNSET: Cell = Cell { bits: 0, unset: u64::MAX, tag: 0 };

    pub const fn known(bits: u64) -> Cell {
        Cell { bits, unset: 0, tag: 0 }
    }

    pub fn masked(self, mask: u64) -> Cell {
        self.map(|plane| plane & mask)
    }

    /// The same pointer, `bytes` further on.
    pub fn plus(self, bytes: u64) -> Cell {
        Cell { bits: self.bits.wrapping_add(bytes), ..self }
    }

    /// The same pointer, named otherwise.
    pub fn with_tag(self, tag: u32) -> Cell {
        Cell { tag: self.tag & !u64::from(u32::MAX) | u64::from(tag), ..self }
    }

    pub fn map(self, change: impl Fn(u64) -> u64) -> Cell {
        Cell { bits: change(self.bits), unset: change(self.unset), tag: change(self.tag) }
    }

    pub fn joined(self, other: Cell) -> Cell {
        Cell { bits: self.bits | other.bits, unset: self.unset | other.unset, tag: self.tag | other.tag }
    }
}

/// From 1 to 8 bytes of a row.
#[inline]
pub(super) fn read(row: &[Cell], offset: u64, bytes: u64) -> Cell {
    let (index, shift) = ((offset / 8) as usize, offset % 8 * 8);
    let mut value = row[index].map(|plane| plane >> shift);
    if shift + bytes * 8 > 64 {
        value = value.joined(row[index + 1].map(|plane| plane << (64 - shift)));
    }
    value.masked(low_bits(bytes * 8))
}

#[inline]
pub(super) fn write(row: &mut [Cell], offset: u64, bytes: u64, value: Cell) {
    let (index, shift, mask) = ((offset / 8) as usize, offset % 8 * 8, low_bits(bytes * 8));
    let value = value.masked(mask);
    row[index] = row[index].masked(!(mask << shift)).joined(value.map(|plane| plane << shift));
    if shift + bytes * 8 > 64 {
        let rest = 64 - shift;
        row[index + 1] = row[index + 1].masked(!(mask >> rest)).joined(value.map(|plane| plane >> rest));
    }
}

/// Makes one byte of a row poison.
pub(super) fn spoil(row: &mut [Cell], offset: u64) {
    row[(offset / 8) as usize].unset |= 0xff << (offset % 8 * 8);
}

/// Cuts a length into pieces of a cell or less: the offset and the length of each.
pub(super) fn pieces(bytes: u64) -> impl DoubleEndedIterator<Item = (u64, u64)> {
    (0..bytes.div_ceil(8)).map(move |index| (index * 8, (bytes - index * 8).min(8)))
}
