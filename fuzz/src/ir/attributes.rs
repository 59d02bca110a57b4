//! Random attributes. Those of the coroutine are true of it as a whole, though not all are true of its ramp.
//!
//! The text of a program offers them as `{{nonnull|readonly|!noalias}}`. Any of the plain ones may be taken, as all
//! are true. One behind a `!` is false in some runs, and is taken only by a program that may [lie](Demands::Lying).

use super::Demands;
use crate::Choices;
use coroscope_ir::analysis::Abi;

/// What the coroutine may do with `%own`, which points to two `i32`s of `main`. It never keeps a copy of the pointer.
#[derive(Clone, Copy)]
pub(super) struct Access {
    pub reads: bool,
    pub writes: bool,
    /// Whether it writes the first `i32` before anything else.
    pub initialises: bool,
}

impl Access {
    pub fn choose(choices: &mut Choices) -> Access {
        let (reads, writes) = (choices.chance(70), choices.chance(70));
        Access { reads, writes, initialises: writes && choices.chance(30) }
    }
}

/// For `%own`, as a parameter and as an argument.
pub(super) fn of_own(access: Access) -> String {
    let memory = match (access.reads, access.writes) {
        (false, false) => "readnone",
        (true, false) => "readonly",
        (false, true) => "writeonly",
        (true, true) => "writable",
    };
    let first = if access.initialises { "initializes((0, 4))" } else { "!initializes((0, 4))" };
    let lies = "!readonly|!writeonly|!dead_on_return|!dead_on_unwind";
    offer(&["captures(none)", memory, first, "noalias|nofree|nonnull noundef|align 4 dereferenceable(8)", lies])
}

/// For the coroutine, and for its call.
pub(super) fn of_function(abi: Abi, may_unwind: bool) -> String {
    let unwinding = if may_unwind { "!nounwind" } else { "nounwind" };
    // Only under the switch ABI does the body have a `ret`.
    let returning = if abi == Abi::Switch { "willreturn" } else { "!noreturn" };
    offer(&[unwinding, returning, "mustprogress|nosync|nofree|norecurse|memory(readwrite)|!memory(argmem: readwrite)"])
}

fn offer(attributes: &[&str]) -> String {
    ["{{", &attributes.join("|"), "}}"].concat()
}

/// Takes up or declines each offer of a text.
pub(super) fn choose(text: &str, choices: &mut Choices, demands: Demands) -> String {
    let mut parts = text.split("{{");
    let mut chosen = parts.next().unwrap_or_default().to_owned();
    // If every function had attributes, infer-attrs would have nothing to do.
    let percent = if demands == Demands::Portable { 0 } else { *choices.pick(&[15, 50, 85]) };
    for part in parts {
        let (offer, rest) = part.split_once("}}").expect("an offer is closed");
        let (lies, mut truths): (Vec<_>, Vec<_>) = offer.split('|').partition(|it| it.starts_with('!'));
        if demands == Demands::Lying && !lies.is_empty() && choices.chance(6) {
            // Beside the truths, it might contradict one.
            chosen += &choices.pick(&lies)[1..];
        } else {
            truths.retain(|_| choices.chance(percent));
            chosen += &truths.join(" ");
        }
        chosen += rest;
    }
    chosen
}
