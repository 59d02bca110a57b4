//! Warnings about a run that ended well: a frame that is never destroyed, and a task that is never resumed.
//!
//! To destroy a suspended coroutine is legal, and is how a generator is left early or a task is cancelled. So only two
//! cases of that draw a warning: a task that never ran at all, and one that still waits when the program ends.
//! Even these draw none if the program shows [another intent](super::intent).

use super::intent;
use super::story::Story;
use super::words::Words;
use coroscope_interp::Call;
use coroscope_interp::post_mortem::Unfinished;
use coroscope_ir::debug_info::{SuspendData, SuspendKind};
use coroscope_ir::diag::{Code, Diagnostic};

pub fn warnings(words: Words, all: &[Unfinished]) -> Vec<Diagnostic> {
    let warning = |left: &Unfinished| match &left.destroyed {
        None => Some(never_destroyed(words, left)),
        Some(_) if intent::is_generator(words, &left.coroutine) => None,
        Some(destroyed) => never_started(words, left, destroyed).or_else(|| left_waiting(words, left, destroyed, all)),
    };
    all.iter().filter_map(warning).collect()
}

fn never_destroyed(words: Words, left: &Unfinished) -> Diagnostic {
    let destroy = words.either(
        "Call `destroy()` on its handle, as the destructor of the coroutine's return type usually does.",
        "Call `destroy` on its handle: `defer destroy(h);` does so on every path.",
    );
    let kind = suspend(words, left).map(|suspend| suspend.kind).filter(|_| words.is_cpp);
    let (state, cure) = match kind {
        _ if left.is_at_final_suspend => (
            "finishes, but its frame is never destroyed",
            words.either(" If nobody keeps the handle, return `std::suspend_never` from `final_suspend` instead.", ""),
        ),
        Some(SuspendKind::Initial) => {
            ("is never started, and its frame is never destroyed", " Its body runs only once it is resumed or awaited.")
        }
        Some(SuspendKind::Await) => (
            "is left waiting, and its frame is never destroyed",
            " If it should have gone on, see to it that whoever holds its handle resumes it before `main` returns.",
        ),
        _ => ("is left suspended, and its frame is never destroyed", ""),
    };
    let is_in_body = !left.is_at_final_suspend && kind != Some(SuspendKind::Initial);
    let place = left.suspend.filter(|_| is_in_body).and_then(|origin| words.span(origin));
    begin(words, Code::LeakedFrame, left, state).label(place, "it stays here").cure(format!("{destroy}{cure}"))
}

/// `work();` where `co_await work();` was meant.
fn never_started(words: Words, left: &Unfinished, destroyed: &[Call]) -> Option<Diagnostic> {
    suspend(words, left)
        .filter(|suspend| suspend.kind == SuspendKind::Initial && is_by_destructor(words, destroyed))?;
    // Whether a task that another coroutine holds is needed is up to that one, which may have been cancelled.
    let is_spare = destroyed.get(2).is_some_and(|call| intent::is_started_on_another_path(words, call));
    if is_spare || !intent::destroyed_with(words, destroyed).is_empty() {
        return None;
    }
    let story = begin(words, Code::NeverResumed, left, "is called, but never started");
    Some(story.chapter("it was destroyed before its body had begun", destroyed).cure(
        "Its `initial_suspend` suspends, so the call only makes the coroutine. Await the result with `co_await`, or \
         resume it.",
    ))
}

/// Of a chain of tasks that await each other, only the innermost is reported.
fn left_waiting(words: Words, left: &Unfinished, destroyed: &[Call], all: &[Unfinished]) -> Option<Diagnostic> {
    let suspend = suspend(words, left).filter(|suspend| suspend.kind == SuspendKind::Await)?;
    let is_waiting = |it: &&Unfinished| self::suspend(words, it).is_some_and(|it| it.kind == SuspendKind::Await);
    let waiting = || all.iter().filter(is_waiting);
    let holders = |it| intent::destroyed_with(words, it);
    let mut others = waiting().filter(|other| *other != left).filter_map(|other| other.destroyed.as_deref());
    let is_innermost = !others.any(|stack| holders(stack).contains(&&*left.coroutine));
    // A coroutine that has gone on from its `co_await` before is not listed. It is a loop that waits for more work.
    let is_stuck = |name: &str| !intent::is_endless(words, name) && waiting().any(|it| &*it.coroutine == name);
    let is_chain_stuck = is_stuck(&left.coroutine) && holders(destroyed).into_iter().all(is_stuck);
    if !is_innermost || !is_chain_stuck || !is_by_destructor(words, destroyed) || !is_at_end_of_main(words, destroyed) {
        return None;
    }
    let story = begin(words, Code::NeverResumed, left, "is left waiting, and never resumed");
    let story = story.label(suspend.span.or(words.span(suspend.origin)), "it waits here");
    Some(story.chapter("it was still waiting when `main` ended, and was destroyed", destroyed).cure(
        "The code after that `co_await` never runs. See to it that whoever holds the handle resumes it before `main` \
         returns. If it awaits another task, the `final_suspend` of that one must do so.",
    ))
}

fn begin<'a>(words: Words<'a>, code: Code, left: &Unfinished, state: &str) -> Story<'a> {
    let times = if left.count > 1 { format!(" ({} times)", left.count) } else { String::new() };
    let message = format!("{} {state}{times}", words.function(&left.coroutine));
    Story::new(words, Diagnostic::warning(code, words.module.span(left.called_at), message))
}

fn suspend<'a>(words: Words<'a>, left: &Unfinished) -> Option<&'a SuspendData> {
    words.info.suspends.values().find(|suspend| Some(suspend.origin) == left.suspend)
}

/// A `destroy()` that is called by hand is meant. The first call on the stack is that function itself.
fn is_by_destructor(words: Words, destroyed: &[Call]) -> bool {
    destroyed.get(1).is_some_and(|call| words.bare_name(&call.function).starts_with('~'))
}

/// The destructors of the outermost variables of `main` are placed on its closing brace, behind all its other code.
fn is_at_end_of_main(words: Words, stack: &[Call]) -> bool {
    let main = words.definition("main");
    let end = main.and_then(|main| main.instructions().filter_map(|(_, data)| words.span(data.origin)).max());
    stack.iter().any(|call| &*call.function == "main" && words.span(call.origin) == end)
}
