//! Facts about functions and modules, as plain records. Nothing here changes the IR, and nothing recurses over a
//! graph: a browser's stack is small.

mod call_graph;
mod cfg;
mod coroutine;
pub mod dataflow;
mod escape;
mod exceptions;
pub mod graph;
mod recursion;
pub mod sweep;
mod uses;

pub use call_graph::callees_first;
pub use cfg::{Cfg, Point, block_order};
pub use coroutine::{Abi, coroutine_id, frees_given_frame, hands_over, unbuilt_cleanups};
pub use escape::{Accesses, Address, Effect, Pointers, constant_offset, is_alloca, is_volatile};
pub use exceptions::{lets_exception_out, may_throw, stops_all, unwinds_to_caller};
pub use recursion::recursive_functions;
pub use uses::{Use, Uses};
