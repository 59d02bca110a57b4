//! The sizes beyond which input is refused, so that nothing a learner pastes can hang or crash the compiler.

/// Bytes of source text.
pub const SOURCE_BYTES: usize = 32 << 20;

/// Levels of nesting in a type or a constant. This bounds all recursion in the compiler.
pub const NESTING: usize = 256;

/// Bytes of memory that a running program may have.
pub const PROGRAM_MEMORY: u64 = 256 << 20;

/// Bytes in one type. Sums of sizes below this cannot overflow.
pub const TYPE_BYTES: u64 = 1 << 40;

/// Instructions that inlining may add to a module: `alwaysinline` calls can double the code at each level.
pub const INLINED_INSTRUCTIONS: usize = 1_000_000;

/// Problems reported for one file. More than this means that the file is something other than we took it for.
pub const DIAGNOSTICS: usize = 200;
