//! The values that have a syntax of their own. Each displays as LLVM prints it between the parentheses.

use std::fmt::{self, Display, Formatter};
use std::num::FpCategory;

/// What may be done to some memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    None,
    Read,
    Write,
    ReadWrite,
}

impl Access {
    pub const ALL: [Access; 4] = [Access::None, Access::Read, Access::Write, Access::ReadWrite];

    pub fn keyword(self) -> &'static str {
        ["none", "read", "write", "readwrite"][self as usize]
    }

    pub fn reads(self) -> bool {
        matches!(self, Access::Read | Access::ReadWrite)
    }

    pub fn writes(self) -> bool {
        matches!(self, Access::Write | Access::ReadWrite)
    }

    /// What both allow.
    pub fn meet(self, other: Access) -> Access {
        Access::ALL[self as usize & other as usize]
    }
}

/// The locations that `memory(…)` tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MemoryKind {
    /// What is reached through a pointer that is based on an argument.
    Argument,
    /// What the module cannot reach, such as the allocator's own records.
    Inaccessible,
    Errno,
    Target0,
    Target1,
    /// Globals, and what is reached through any other pointer.
    Other,
}

impl MemoryKind {
    /// All but [`MemoryKind::Other`], which has no keyword.
    pub const NAMED: [(&str, MemoryKind); 5] = [
        ("argmem", MemoryKind::Argument),
        ("inaccessiblemem", MemoryKind::Inaccessible),
        ("errnomem", MemoryKind::Errno),
        ("target_mem0", MemoryKind::Target0),
        ("target_mem1", MemoryKind::Target1),
    ];
}

/// The value of `memory`: an access for each kind of memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemoryEffects([Access; 6]);

impl MemoryEffects {
    pub const NONE: MemoryEffects = MemoryEffects::everywhere(Access::None);
    pub const ANY: MemoryEffects = MemoryEffects::everywhere(Access::ReadWrite);

    pub const fn everywhere(access: Access) -> MemoryEffects {
        MemoryEffects([access; 6])
    }

    pub fn on(self, kind: MemoryKind) -> Access {
        self.0[kind as usize]
    }

    pub fn with(mut self, kind: MemoryKind, access: Access) -> MemoryEffects {
        self.0[kind as usize] = access;
        self
    }

    /// What both allow.
    pub fn meet(self, other: MemoryEffects) -> MemoryEffects {
        MemoryEffects(std::array::from_fn(|kind| self.0[kind].meet(other.0[kind])))
    }
}

impl Display for MemoryEffects {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let default = self.on(MemoryKind::Other);
        let mut separator = "";
        if default != Access::None || *self == MemoryEffects::NONE {
            f.write_str(default.keyword())?;
            separator = ", ";
        }
        for (keyword, kind) in MemoryKind::NAMED.into_iter().filter(|&(_, kind)| self.on(kind) != default) {
            write!(f, "{separator}{keyword}: {}", self.on(kind).keyword())?;
            separator = ", ";
        }
        Ok(())
    }
}

/// A set of the parts of a pointer that can be captured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Components(pub u16);

impl Components {
    pub const NONE: Components = Components(0);
    pub const ADDRESS_IS_NULL: Components = Components(0b0001);
    /// Includes whether it is null.
    pub const ADDRESS: Components = Components(0b0011);
    /// The right to read through the pointer after the call.
    pub const READ_PROVENANCE: Components = Components(0b0100);
    /// The right to read and to write.
    pub const PROVENANCE: Components = Components(0b1100);
    pub const ALL: Components = Components(0b1111);

    pub const WORDS: [(&str, u16); 4] = [
        ("address", Components::ADDRESS.0),
        ("address_is_null", Components::ADDRESS_IS_NULL.0),
        ("provenance", Components::PROVENANCE.0),
        ("read_provenance", Components::READ_PROVENANCE.0),
    ];

    pub fn contains(self, other: Components) -> bool {
        self.0 & other.0 == other.0
    }
}

impl Display for Components {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if *self == Components::NONE { f.write_str("none") } else { write_set(f, self.0, &Components::WORDS, ", ") }
    }
}

/// The value of `captures`: what may be captured by way of the result, and what in any other way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CaptureInfo {
    pub other: Components,
    pub ret: Components,
}

impl CaptureInfo {
    pub const NONE: CaptureInfo = CaptureInfo { other: Components::NONE, ret: Components::NONE };
    pub const ALL: CaptureInfo = CaptureInfo { other: Components::ALL, ret: Components::ALL };
}

impl Display for CaptureInfo {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            CaptureInfo { other, ret } if other == ret => write!(f, "{other}"),
            CaptureInfo { other: Components::NONE, ret } => write!(f, "ret: {ret}"),
            CaptureInfo { other, ret } => write!(f, "{other}, ret: {ret}"),
        }
    }
}

/// The value of `range`: from `low` up to but without `high`, wrapping round if need be. Equal bounds hold nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntRange {
    /// From 1 to 128.
    pub bits: u32,
    /// Sign-extended, like `high`.
    pub low: i128,
    pub high: i128,
}

impl IntRange {
    /// Only the lowest `bits` bits of each bound count.
    pub fn new(bits: u32, low: i128, high: i128) -> IntRange {
        let extend = |bound: i128| bound << (128 - bits) >> (128 - bits);
        IntRange { bits, low: extend(low), high: extend(high) }
    }

    /// Only the lowest `bits` bits of the number count, so it may be extended in either way.
    pub fn contains(self, number: i128) -> bool {
        let from_low = |number: i128| (number.wrapping_sub(self.low) as u128) << (128 - self.bits);
        from_low(number) < from_low(self.high)
    }
}

impl Display for IntRange {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "i{} {}, {}", self.bits, self.low, self.high)
    }
}

/// The value of `nofpclass`: a set of classes of floating-point numbers, as the mask that `llvm.is.fpclass` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FpClasses(pub u16);

impl FpClasses {
    pub const ALL: FpClasses = FpClasses(1023);

    pub const WORDS: [(&str, u16); 16] = [
        ("all", FpClasses::ALL.0),
        ("nan", 1 | 2),
        ("snan", 1),
        ("qnan", 2),
        ("inf", 4 | 512),
        ("ninf", 4),
        ("pinf", 512),
        ("zero", 32 | 64),
        ("nzero", 32),
        ("pzero", 64),
        ("sub", 16 | 128),
        ("nsub", 16),
        ("psub", 128),
        ("norm", 8 | 256),
        ("nnorm", 8),
        ("pnorm", 256),
    ];

    /// The one class of a number. `is_quiet` counts only for a NaN, and `is_negative` only for the others.
    pub fn of(category: FpCategory, is_negative: bool, is_quiet: bool) -> FpClasses {
        let (negative, positive) = match category {
            FpCategory::Nan => return FpClasses(if is_quiet { 2 } else { 1 }),
            FpCategory::Infinite => (4, 512),
            FpCategory::Normal => (8, 256),
            FpCategory::Subnormal => (16, 128),
            FpCategory::Zero => (32, 64),
        };
        FpClasses(if is_negative { negative } else { positive })
    }

    pub fn contains(self, other: FpClasses) -> bool {
        self.0 & other.0 == other.0
    }
}

impl Display for FpClasses {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write_set(f, self.0, &FpClasses::WORDS, " ")
    }
}

/// The value of `allockind`: a set of what an allocator does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AllocKinds(pub u16);

impl AllocKinds {
    pub const ALLOC: AllocKinds = AllocKinds(1);
    pub const REALLOC: AllocKinds = AllocKinds(2);
    pub const FREE: AllocKinds = AllocKinds(4);
    pub const UNINITIALIZED: AllocKinds = AllocKinds(8);
    pub const ZEROED: AllocKinds = AllocKinds(16);
    pub const ALIGNED: AllocKinds = AllocKinds(32);

    pub const WORDS: [(&str, u16); 6] = [
        ("alloc", AllocKinds::ALLOC.0),
        ("realloc", AllocKinds::REALLOC.0),
        ("free", AllocKinds::FREE.0),
        ("uninitialized", AllocKinds::UNINITIALIZED.0),
        ("zeroed", AllocKinds::ZEROED.0),
        ("aligned", AllocKinds::ALIGNED.0),
    ];

    pub fn contains(self, other: AllocKinds) -> bool {
        self.0 & other.0 == other.0
    }
}

impl Display for AllocKinds {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write_set(f, self.0, &AllocKinds::WORDS, ",")
    }
}

/// Writes a set of bits in the fewest words, given that a word is listed before those for its parts.
fn write_set(f: &mut Formatter, mut set: u16, words: &[(&str, u16)], separator: &str) -> fmt::Result {
    for &(word, bits) in words {
        if set & bits == bits {
            set &= !bits;
            write!(f, "{word}{}", if set == 0 { "" } else { separator })?;
        }
    }
    Ok(())
}
