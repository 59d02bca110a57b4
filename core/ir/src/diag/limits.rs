//! The sizes beyond which input is refused, so that nothing a learner pastes can hang or crash the compiler.

/// Bytes of source text.
pub const SOURCE_BYTES: usize = 32 << 20;

/// Headers of the user's own, and lines in one. The key of each line must fit 32 bits.
pub const HEADERS: usize = 4000;
pub const HEADER_LINES: u32 = 1_000_000;

/// Levels of nesting in a type or a constant. This bounds all recursion in the compiler.
pub const NESTING: usize = 256;

/// Bytes of memory that a running program may have.
pub const PROGRAM_MEMORY: u64 = 256 << 20;

/// Bytes in one type. Sums of sizes below this cannot overflow.
pub const TYPE_BYTES: u64 = 1 << 40;

/// Instructions that inlining may add to a module: `alwaysinline` calls can double the code at each level.
pub const INLINED_INSTRUCTIONS: usize = 1_000_000;

/// Instructions in one coroutine when it is split.
pub const COROUTINE_INSTRUCTIONS: usize = 500_000;

/// Pointers to the locals of one coroutine, and accesses of them. One that may be of many locals counts for each.
pub const LOCAL_ACCESSES: usize = 4_000_000;

/// Entries in all the phis of a Coro program. Each variable may need one for each edge into a block.
pub const PHI_ENTRIES: usize = 1_000_000;

/// Instructions in all the clones of one coroutine. Outside the switch ABI each suspend has a clone of its own.
pub const CLONED_INSTRUCTIONS: usize = 4_000_000;

/// Bytes that a name for a type other than a struct may stand for. Such a type is always printed in full, and each
/// name in a chain of them could double it.
pub const TYPE_TEXT_BYTES: usize = 16 << 10;

/// Attributes in one group. Each function and call that names the group gets a copy.
pub const GROUP_ATTRIBUTES: usize = 256;

/// Problems reported for one file. More than this means that the file is something other than we took it for.
pub const DIAGNOSTICS: usize = 200;
