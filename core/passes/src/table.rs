//! The table of passes. The command, the page and the lessons know a pass only by its row here.
//!
//! The order of the rows is only the order in which menus list them. The order in which they run is in `level.rs`.

use crate::pass::{Kind, Label, Needs, Pass, Row, Scope};
use crate::{coro, opt};

/// Makes each row a constant of `Pass`, and lists them all.
macro_rules! table {
    ($($constant:ident = $row:expr;)*) => {
        #[derive(Clone, Copy)]
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        pub enum Builtin {
            $($constant),*
        }

        impl Builtin {
            pub(crate) fn row(self) -> &'static Row {
                match self {
                    $(Builtin::$constant => const { &$row }),*
                }
            }

            pub(crate) fn label(self) -> Label {
                match self {
                    $(Builtin::$constant => const { $row.label() }),*
                }
            }
        }

        impl Pass {
            $(pub const $constant: Pass = Pass::Builtin(Builtin::$constant);)*
            pub const ALL: &[Pass] = &[$(Pass::$constant),*];
        }
    };
}

table! {
    ALWAYS_INLINE = Row {
        name: "always-inline",
        purpose: "Pastes each `alwaysinline` function into its callers. A coroutine is left alone until it is split.",
        kind: Kind::Lowering,
        needs: Needs::UnwindEdgesIf(opt::inline::always::has_forced_call),
        scope: Scope::Function(&opt::inline::always::always_inline),
    };
    CORO_UNWIND = Row {
        name: "coro-unwind",
        purpose: "Draws the edge from where an exception leaves a coroutine to the clean-ups that destroying it \
                  still owes, so that no optimisation can break that path. If it has not run, the first pass that \
                  rewrites the coroutine draws the edge.",
        kind: Kind::Lowering,
        needs: Needs::Nothing,
        scope: Scope::Function(&coro::unwind),
    };
    CORO_EARLY = Row {
        name: "coro-early",
        purpose: "Lowers what is done to a coroutine from outside. Resuming, destroying and finding the promise need \
                  only the start of the frame, which is alike for all switch coroutines.",
        kind: Kind::Lowering,
        needs: Needs::Nothing,
        scope: Scope::Function(&coro::early),
    };
    INLINE = Row {
        name: "inline",
        purpose: "Pastes small functions into their callers, and larger ones where that may let a frame be elided. A \
                  coroutine is left alone until it is split.",
        kind: Kind::Optimisation,
        needs: Needs::UnwindEdges,
        scope: Scope::Function(&opt::inline::inline),
    };
    SROA = Row {
        name: "sroa",
        purpose: "Cuts locals into their fields, and turns those that are only loaded and stored into plain values. \
                  A value needs a slot in the frame only if it is used after a suspend.",
        kind: Kind::Optimisation,
        needs: Needs::UnwindEdges,
        scope: Scope::Function(&opt::sroa::sroa),
    };
    FOLD = Row {
        name: "fold",
        purpose: "Works out what is constant, applies simple algebra, and reuses earlier results, though never \
                  across a suspend.",
        kind: Kind::Optimisation,
        needs: Needs::UnwindEdges,
        scope: Scope::Function(&opt::fold::fold),
    };
    SIMPLIFYCFG = Row {
        name: "simplifycfg",
        purpose: "Removes needless blocks and edges, and sends a path whose next branch is known straight on. That \
                  parts a coroutine's clean-up from the code that it runs when resumed.",
        kind: Kind::Optimisation,
        needs: Needs::UnwindEdges,
        scope: Scope::Function(&opt::simplifycfg::simplify_cfg),
    };
    FORWARD = Row {
        name: "forward",
        purpose: "Replaces a load by the value that was stored or loaded there before. That is how a handle is \
                  followed through the object that owns it.",
        kind: Kind::Optimisation,
        needs: Needs::UnwindEdges,
        scope: Scope::Function(&opt::forward::forward),
    };
    DCE = Row {
        name: "dce",
        purpose: "Removes instructions whose results nothing needs, and stores that nothing reads.",
        kind: Kind::Optimisation,
        needs: Needs::UnwindEdges,
        scope: Scope::Function(&opt::dce::dce),
    };
    CORO_DEVIRT = Row {
        name: "coro-devirt",
        purpose: "Turns a resume or destroy into a direct call, where the handle comes straight from an inlined \
                  ramp.",
        kind: Kind::Optimisation,
        needs: Needs::UnwindEdges,
        scope: Scope::Function(&coro::devirtualise),
    };
    CORO_ELIDE = Row {
        name: "coro-elide",
        purpose: "Takes a coroutine's frame off the heap and makes it a local of its caller, if every way out of the \
                  caller destroys it first.",
        kind: Kind::Optimisation,
        needs: Needs::UnwindEdges,
        scope: Scope::Function(&coro::elide),
    };
    CORO_SPLIT = Row {
        name: "coro-split",
        purpose: "Moves all that must outlive a suspend into a frame, and cuts the coroutine into a ramp, which \
                  starts it, and plain functions that carry it on.",
        kind: Kind::Lowering,
        needs: Needs::Nothing,
        scope: Scope::Function(&coro::split),
    };
    INFER_ATTRS = Row {
        name: "infer-attrs",
        purpose: "Notes which functions never throw, and which keep no copy of a pointer. Their callers then need \
                  fewer landing pads, and fewer of their locals escape into a frame.",
        kind: Kind::Optimisation,
        needs: Needs::Nothing,
        scope: Scope::Function(&opt::infer_attrs::infer_attrs),
    };
    CORO_CLEANUP = Row {
        name: "coro-cleanup",
        purpose: "Replaces the last placeholders for coroutine steps, such as finding a resume function, with \
                  ordinary code.",
        kind: Kind::Lowering,
        needs: Needs::Nothing,
        scope: Scope::Function(&coro::cleanup),
    };
    GLOBALDCE = Row {
        name: "globaldce",
        purpose: "Removes the functions and variables that nothing refers to.",
        kind: Kind::Optimisation,
        needs: Needs::Nothing,
        scope: Scope::Module(&opt::globaldce::global_dce),
    };
}
