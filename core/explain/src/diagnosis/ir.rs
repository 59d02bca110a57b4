//! A fault in LLVM IR keeps the interpreter's message, which is in the reader's terms already. It gains the story.

use super::story::{Case, Story};
use coroscope_interp::post_mortem::{CoroutineState, Death, Fault};
use coroscope_ir::diag::Diagnostic;

pub fn diagnose(case: &Case, fault: &Fault) -> Diagnostic {
    let story = Story::new(case.words, case.stop.clone());
    let (story, last) = match fault {
        Fault::Dangling(facts) => {
            let death = match facts.death {
                Death::OutOfScope => "its lifetime ended",
                Death::Returned => "it died when its function ended",
                Death::WithFrame => "it died with its coroutine's frame",
                Death::WithThread => "it died when its thread ended",
                Death::Freed => "it was freed",
            };
            let story = story.chapter("the memory came into use", &facts.made).chapter(death, &facts.died);
            (story, "after that, it was used")
        }
        Fault::Handle(facts) => {
            let story = story.chapter("the coroutine began", &facts.made);
            let story = match facts.state {
                CoroutineState::Running => story,
                CoroutineState::AtFinalSuspend => story.chapter("it came to its end", &facts.ended),
                CoroutineState::Destroyed => story.chapter("it was destroyed", &facts.ended),
                CoroutineState::FreedItself => story.chapter("it went on to free its frame", &facts.ended),
            };
            (story, "after that, it was used")
        }
        _ => (story, "the call stack"),
    };
    case.conclude(story, last).end()
}
