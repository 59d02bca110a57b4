//! Gathers what the passes chose, so that the interpreter can run earlier stages as if they had chosen already.

use coroscope_interp::{Elision, Replay};
use coroscope_passes::{Choice, Lowering};
use std::rc::Rc;

pub fn replay(lowering: &Lowering) -> Replay {
    let mut replay = Replay::default();
    for decision in lowering.decisions() {
        match &decision.choice {
            Choice::Frame(frame) => _ = replay.frames.insert(decision.function, (decision.origin, Rc::clone(frame))),
            Choice::Elide { callee, calls, verdict, .. } => {
                let call = Elision { coroutine: callee.clone(), calls: calls.clone() };
                match verdict {
                    Ok(()) => replay.elisions.push(call),
                    Err(_) if !calls.is_empty() => replay.refusals.push(call),
                    Err(_) => {}
                }
            }
            Choice::ContextSize { pointer, size } => replay.context_sizes.push((*pointer, *size)),
            Choice::Clone { .. } | Choice::Inline { .. } => {}
        }
    }
    replay
}
