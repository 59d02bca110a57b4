//! LLVM's text format in both directions, and the [verifier](verify) of the IR that any front end or pass has made.
//!
//! The parser reads the spellings of LLVM 14 to 22 and upgrades old ones as it goes. Debug metadata becomes the
//! module's `debug_info`; all other metadata but `!coro.outside.frame` is dropped, as are comdats.
//! The printer writes LLVM 22.

pub mod verify;

mod fixes;
mod floats;
mod lexer;
mod names;
mod parse;
mod print;

pub use fixes::tidy_removal;
pub use names::{demangle, full_name, label, short_name};
pub use parse::{Parsed, parse, source_places, upgrade_intrinsics};
pub use print::{Line, list_global, local_names, print_module, signature_name, type_name};
