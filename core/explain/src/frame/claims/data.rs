//! What is claimed of each slot and variable, as data. A sentence is made from a [`Claim`] alone, so a check of the
//! claim is a check of the sentence.

use coroscope_ir::debug_info::{End, Variable};
use coroscope_ir::diag::Span;
use coroscope_ir::frame::{Fate, InFrame};
use coroscope_ir::{Inst, Origin, Symbol, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    /// There is none for the ABI's slots, and for what a pass made or inlined.
    pub subject: Option<Subject>,
    pub place: Place,
    pub need: Need,
}

/// Something of the coroutine as the front end made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Variable(Variable),
    /// A value or local of the input's IR, such as a part of an expression.
    Value(Value),
}

/// What the passes did with it.
#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    /// It is what the slot of this index is named after.
    Slot(usize),
    /// It has the value that this slot holds for another variable.
    SameAs(usize),
    /// The optimiser has taken it apart, and one of its parts has that value.
    PartlySameAs(usize),
    Unslotted(Fate),
}

/// What the input does with it.
///
/// A *path* follows the input's control flow, and leaves a suspend by its resume or its destroy edge. It passes no
/// `coro.end` and no lifetime marker of the subject's.
#[derive(Clone, Debug, PartialEq)]
pub enum Need {
    /// A path leads from `defined` through `suspend` to `used`, and does not overwrite it. A parameter has no `defined`.
    Used {
        defined: Option<Site>,
        suspend: Site,
        used: Site,
    },
    /// A path leads from `escape` to `suspend`. It lives until `end`, or for ever if its end is not marked.
    Escapes {
        escape: Site,
        suspend: Site,
        end: Option<End>,
    },
    /// Its lifetime holds no suspend, but begins in a loop that does, and its address escapes.
    Reborn {
        escape: Site,
        suspend: Site,
    },
    /// Its lifetime holds no suspend, and a path leads from its `end` to `suspend`.
    ScopeEnds {
        end: Site,
        suspend: Site,
    },
    /// No path leads from a write through a suspend to a read.
    NotNeeded,
    NeverRead,
    /// A constant of C++, whose uses Clang has replaced by its value.
    Folded,
    /// Nothing is claimed of the input. For a slot, this is coro-split's own reason, on the body that it was given.
    Compiled(Option<InFrame>),
}

/// An instruction of the input. Coro sets and reads a variable just before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Site {
    pub inst: Inst,
    pub origin: Origin,
    /// Its place in the text, if that is known more exactly than the instruction's.
    pub span: Option<Span>,
    pub action: Action,
}

/// What happens to the subject at a site, in the source's terms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Set,
    Read,
    /// Its address is an argument of this function, or of one that is not known.
    Passed(Option<Symbol>),
    /// This function returns its result there.
    Built(Option<Symbol>),
    /// Its address is kept in this variable, or elsewhere.
    Stored(Option<Variable>),
    AwaitSuspend,
    AwaitResume,
    Destructor(End),
    /// A suspend, a lifetime marker, or a use that has no word of its own.
    Other,
}
