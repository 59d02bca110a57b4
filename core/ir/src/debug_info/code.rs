//! What an instruction of Clang's is in the C++: the value of an expression, or code that nobody wrote.

use super::{Type, Variable};
use crate::Name;
use crate::diag::Span;

/// The expression that an instruction computes, such as `a * 2` or `fetch(buf)`.
#[derive(Clone, Debug)]
pub struct SourceExpression {
    /// On one line, and shortened with `…` if it is long.
    pub text: Name,
    pub span: Span,
    /// May be [`Type::UNKNOWN`].
    pub ty: Type,
}

/// Why there is an instruction that no statement asks for. Its line is not that of a use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Implicit {
    /// It starts a coroutine: the frame, the copies of the parameters, the promise, the return object and the initial
    /// suspend. A copy is placed on its parameter, and the rest on the function's name or its last brace.
    Start,
    /// It comes after a coroutine's body: `unhandled_exception`, the final suspend, the free and the return. It is
    /// placed on the function's name or on its last brace.
    Finish,
    /// It calls this variable's destructor, or marks the end of its lifetime.
    Destroys(Variable, End),
}

/// When an object is destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// At the end of the full expression that made it. The instruction is placed within that statement.
    Statement,
    /// When its scope is left. The instruction is placed on the scope's closing brace, or on a statement that has a
    /// scope but no brace, as a `for` does.
    Scope,
    /// With the coroutine's frame, as the promise and the copies of the parameters are.
    Frame,
}
