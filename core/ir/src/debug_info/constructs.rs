//! The constructs of Coro that leave no sign in its IR. An `await` is there a loop like any other, and a `defer` is
//! only copies of its body.

use crate::Origin;
use crate::diag::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Construct {
    pub kind: ConstructKind,
    /// The whole statement or, for an `await` or a `for`, the call of the coroutine. An `await` is listed a
    /// second time with its keyword.
    pub span: Span,
    /// One that has the construct's line.
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConstructKind {
    Await,
    For,
    Defer,
    Return,
}
