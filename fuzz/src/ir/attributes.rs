//! Random attributes for the coroutine, for its parameter `%own` and for its call. All are true of the coroutine as a
//! whole, though not all are true of its ramp.

use super::Demands;
use crate::Choices;

/// What the coroutine may do with `%own`, which points to two `i32`s of `main`. It never keeps a copy of the pointer.
#[derive(Clone, Copy)]
pub(super) struct Access {
    pub reads: bool,
    pub writes: bool,
}

impl Access {
    pub fn choose(choices: &mut Choices) -> Access {
        Access { reads: choices.chance(70), writes: choices.chance(70) }
    }
}

pub(super) fn of_param(choices: &mut Choices, access: Access) -> String {
    let memory = match (access.reads, access.writes) {
        (false, false) => "readnone",
        (true, false) => "readonly",
        (false, true) => "writeonly",
        (true, true) => "writable",
    };
    some_of(choices, &["captures(none)", memory, "noalias", "nofree", "nonnull noundef", "align 4 dereferenceable(8)"])
}

pub(super) fn of_function(choices: &mut Choices, demands: Demands, may_unwind: bool) -> String {
    if demands == Demands::Portable {
        return String::new();
    }
    let inlining = *choices.pick(&["noinline", "alwaysinline", "inlinehint"]);
    let unwinding = if may_unwind { "uwtable" } else { "nounwind" };
    some_of(choices, &[inlining, unwinding, "willreturn", "mustprogress", "nosync", "norecurse", "memory(readwrite)"])
}

fn some_of(choices: &mut Choices, attributes: &[&str]) -> String {
    attributes.iter().filter(|_| choices.chance(50)).flat_map(|attribute| [attribute, " "]).collect()
}
