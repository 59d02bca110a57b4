//! What a lowering chose, where the language left it free.
//!
//! A program can see those choices: its `operator new` may print a frame's size, or count its calls. So a stage that
//! has not made them yet runs as if it had.

use crate::ir::{Name, Origin, Symbol};
use crate::remark::Frame;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// By default, frames are as small as can be and none is elided.
#[derive(Clone, Debug, Default)]
pub struct Replay {
    /// Each coroutine's frame, and the origin of its id, by which its ramp is known once that is inlined.
    pub frames: FxHashMap<Symbol, (Origin, Rc<Frame>)>,
    /// The context size in each async function pointer.
    pub context_sizes: Vec<(Symbol, u32)>,
    pub elisions: Vec<Elision>,
}

impl Replay {
    /// The indices of each coroutine's elisions, under each call that leads to them, or under `None` if none does.
    pub(super) fn elisions_by_call(&self) -> FxHashMap<(Name, Option<Origin>), Vec<usize>> {
        let mut indices = FxHashMap::<_, Vec<_>>::default();
        for (index, Elision { coroutine, calls }) in self.elisions.iter().enumerate() {
            for call in calls.iter().copied().map(Some).chain(calls.is_empty().then_some(None)) {
                indices.entry((coroutine.clone(), call)).or_default().push(index);
            }
        }
        indices
    }
}

/// A call of a coroutine for which `coro.alloc` gives false.
#[derive(Clone, Debug)]
pub struct Elision {
    pub coroutine: Name,
    /// The calls that lead to it from the function that holds its frame, outermost first.
    pub calls: Vec<Origin>,
}
