//! What each promise means on a coroutine. `docs/attributes.md` has the same as a table.

use super::OnCoroutine;
use coroscope_ir::AttrKind::{self, *};

const IF_BORNE_OUT: &str = "The ramp keeps it only if its own body bears it out. It does not if it saves the pointer in \
                            the frame.";
const UNLESS_HANDING_OVER: &str = "The ramp keeps it, unless it hands control to another coroutine. No clone gets it.";
const DROPPED: &str = "It is dropped.";

pub(super) fn meaning(kind: AttrKind) -> Option<OnCoroutine> {
    let (before, after) = match kind {
        PresplitCoroutine => ("It marks the function as a coroutine.", DROPPED),
        NonNull | NoUndef | Align | Range | NoFpClass | Dereferenceable | DereferenceableOrNull => (
            "It describes an argument as it arrives, or what the call returns. It says nothing of a later resume.",
            "The ramp keeps it on a parameter, and under the switch ABI on its result.",
        ),
        Returned | AllocSize => (
            "It describes what the call returns, which is at the first suspend.",
            "The ramp keeps it under the switch ABI. Under the others, the split decides what is returned.",
        ),
        ByVal => (
            "The copy is a local of the coroutine.",
            "The ramp keeps it, and moves the copy into the frame if it is needed after a suspend.",
        ),
        NoUnwind => (
            "No exception leaves the coroutine before its first suspend. One may once it has been resumed.",
            "A clone keeps it only if no exception can leave it. So does a ramp that hands control to another coroutine.",
        ),
        NoReturn => {
            ("The body never reaches a `ret`.", "It is dropped, as the ramp and the clones return at a suspend.")
        }
        NoRecurse => (
            "The coroutine is not called again while it runs. It may be while it is suspended.",
            "It is dropped, as one clone serves every instance of the coroutine.",
        ),
        Memory => (
            "It covers all that the coroutine does, before and after its suspends, but not its own frame.",
            "It is dropped, as the ramp and the clones write the frame.",
        ),
        Captures => (
            "The coroutine may keep the pointer across its suspends, but nothing may use it once the coroutine has ended.",
            IF_BORNE_OUT,
        ),
        ReadNone | ReadOnly | WriteOnly => {
            ("It covers all that the coroutine does with the pointer, before and after its suspends.", IF_BORNE_OUT)
        }
        DeadOnUnwind => (
            "It speaks of an exception that leaves before the first suspend.",
            "The ramp keeps it, unless it may keep a copy of a pointer that is not `sret`.",
        ),
        DeadOnReturn => (
            "It speaks of the coroutine's end, and not of a suspend.",
            "The ramp keeps it only if it neither writes through the pointer nor keeps a copy.",
        ),
        NoAlias => (
            "On a parameter, it holds until the first suspend. From then on, others may use the memory.",
            "A parameter has lost it in coro-early already. Under the switch ABI the ramp keeps it on its result.",
        ),
        Initializes => (
            "The coroutine writes the bytes before it reads them, though perhaps only after a suspend.",
            "It is dropped, as the ramp may return before the write.",
        ),
        NoFree => ("It covers all that the coroutine does, but not the freeing of its own frame.", UNLESS_HANDING_OVER),
        WillReturn | NoSync | NoCallback => ("It covers the coroutine's own code.", UNLESS_HANDING_OVER),
        AlwaysInline => {
            ("It waits: no coroutine is inlined before it is split.", "The ramp keeps it. No clone gets it.")
        }
        NoInline => ("No coroutine is inlined before it is split in any case.", "The ramp and the clones keep it."),
        _ => return None,
    };
    Some(OnCoroutine { before_split: before.into(), after_split: after.into() })
}
