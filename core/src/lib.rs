//! The compiler behind coroscope: it reads LLVM IR, verifies it, and lowers its coroutines pass by pass, keeping
//! every stage and the reason for every decision. It does no I/O and knows nothing of browsers or WebAssembly.
//!
//! This crate serves coroscope's own command, backend and page, and offers no API to other programs: its modules
//! are hidden and change freely. Programs should use the `coroscope` command and its JSON.

// Each module uses only those above it.
mod bug;

#[doc(hidden)]
pub mod sort;

#[doc(hidden)]
pub mod diag;

#[doc(hidden)]
pub mod ir;

#[doc(hidden)]
pub mod analysis;

#[doc(hidden)]
pub mod remark;

#[doc(hidden)]
pub mod llvm;

#[doc(hidden)]
pub mod runtime;

#[doc(hidden)]
pub mod verify;

mod pass;

mod opt;

mod coro;
#[doc(hidden)]
pub use coro::study;

mod lang;

mod mlir;

#[doc(hidden)]
pub mod interp;

#[doc(hidden)]
pub mod pipeline;

#[doc(hidden)]
pub mod cpp;
