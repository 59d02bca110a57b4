//! Where the source sets and reads its variables, and where each is in scope. These are facts about the input.

use super::Variable;
use crate::diag::Span;
use crate::{Module, Origin};

/// A place where the source sets or reads a variable. Coro lists them, since `let left = n;` makes no instruction. In
/// other languages they are the loads, stores and operands of the IR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub variable: Variable,
    pub kind: AccessKind,
    /// The instruction of the input that it comes just before. Several before one instruction are listed in order.
    pub before: Origin,
    /// The variable's name there.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessKind {
    /// Gives all of it a new value. A declaration does that too.
    Set,
    /// Gives one element a new value.
    SetPart,
    /// Reads it, or an element.
    Read,
    /// Takes its address, or that of an element.
    Borrow,
}

impl Module {
    /// Whether the variable has been declared, and its block has not ended, at the instruction of this origin. A
    /// variable that another of its name hides is still in scope. So is one of whose scope nothing is known.
    pub fn is_in_scope(&self, variable: Variable, at: Origin) -> bool {
        let (info, at) = (&*self.debug_info, &self.origins[at]);
        if let Some(extent) = info.extents[variable] {
            return extent.range().contains(&at.span.range().start);
        }
        let data = &info.variables[variable];
        let outermost = at.location.and_then(|location| info.inlining_chain(location).last());
        let (Some(home), Some(location)) = (data.scope, outermost.map(|location| &info.locations[location])) else {
            return true;
        };
        let is_declared = data.argument.is_some() || location.line.is_none_or(|line| data.line <= Some(line));
        is_declared && location.scope.is_none_or(|scope| info.scopes_around(scope).any(|around| around == home))
    }
}
