//! The variables of the source. Every name, type and role that a user sees of a value comes from here.

use super::{File, Location, Scope, Type};
use crate::diag::Span;
use crate::{Name, Origin};
use cranelift_entity::entity_impl;

/// Anything of a function's that has a value: a parameter, a local, a temporary, or something that the compiler added.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variable(u32);
entity_impl!(Variable, "variable");

#[derive(Clone, Debug)]
pub struct VariableData {
    /// For an awaiter or a temporary, the text of its expression.
    pub name: Option<Name>,
    pub role: Role,
    pub ty: Type,
    /// Its name where it is declared, or its expression, if that is in the user's text.
    pub span: Option<Span>,
    pub scope: Option<Scope>,
    pub file: Option<File>,
    pub line: Option<u32>,
    /// Which parameter it is, from 1.
    pub argument: Option<u32>,
    /// Whether the compiler made it up, as Clang does `this` and `__promise`.
    pub is_artificial: bool,
}

/// What a variable is to the programmer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Parameter,
    /// The copy that a C++ coroutine makes of this parameter, and that its body uses.
    ParameterCopy(Variable),
    Local,
    /// It lasts for the whole run, also if it is declared `static` in a function.
    Global,
    Promise,
    /// The object that `await_ready`, `await_suspend` and `await_resume` are called on.
    Awaiter(Suspend),
    /// An unnamed object, which an expression makes.
    Temporary,
    /// The compiler's own. The text says what it is for, as a noun phrase: "the end of the loop's range".
    Compiler(&'static str),
}

/// A place where the source may suspend.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Suspend(u32);
entity_impl!(Suspend, "suspend");

#[derive(Debug)]
pub struct SuspendData {
    pub kind: SuspendKind,
    /// That of the intrinsic that suspends.
    pub origin: Origin,
    /// The keyword with its operand, if that is in the user's text.
    pub span: Option<Span>,
    pub awaiter: Option<Variable>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SuspendKind {
    Initial,
    Await,
    Yield,
    Final,
}

/// Says where a variable is: a `#dbg_declare`, a `#dbg_value`, or a call of `llvm.dbg.declare` or its like.
#[derive(Debug)]
pub struct Record {
    pub kind: RecordKind,
    pub operand: Operand,
    pub variable: Variable,
    pub expression: Expression,
    /// Its inlining chain tells apart the copies of a variable whose function was inlined twice.
    pub location: Option<Location>,
    /// The instruction that it stands before.
    pub before: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordKind {
    /// The operand is the variable's address.
    Declare,
    /// The operand is the variable's value, from here to its next record.
    Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// The parameter or instruction with this origin.
    Local(Origin),
    /// As the text spells it, so an unsigned value with its top bit set is negative.
    Int(i128),
    /// Poison, another kind of constant, or several values.
    Unknown,
}

/// How the operand of a record relates to the variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expression {
    Whole,
    /// It stands for only these bits of the variable.
    Fragment {
        offset: u64,
        size: u64,
    },
    /// It needs arithmetic or a load that we do not keep, so it must not be shown as the variable.
    Computed,
}
