//! The constructs of Coro that leave no sign in its IR. An `await` is there a loop like any other, and a `defer` is
//! only copies of its body.

use crate::diag::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Construct {
    pub kind: ConstructKind,
    /// The whole statement or, for an `await` or a `for`, the call of the coroutine.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConstructKind {
    Await,
    For,
    Defer,
    Return,
}
