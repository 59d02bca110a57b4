//! Warnings about a run that ended well: a frame that is never destroyed, and a task that is never resumed.
//!
//! To destroy a suspended coroutine is legal, and is how a generator is left early or a task is cancelled. So only two
//! cases of that draw a warning: a task that never ran at all, and one that still waits when the program ends.

use super::story::Story;
use super::words::Words;
use coroscope_interp::Call;
use coroscope_interp::post_mortem::Unfinished;
use coroscope_ir::debug_info::{SuspendData, SuspendKind};
use coroscope_ir::diag::{Code, Diagnostic};

pub fn warnings(words: Words, all: &[Unfinished]) -> Vec<Diagnostic> {
    let warning = |left: &Unfinished| match &left.destroyed {
        None => Some(never_destroyed(words, left)),
        Some(_) if is_generator(words, left) => None,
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
    let story = begin(words, Code::NeverResumed, left, "is called, but never started");
    Some(story.chapter("it was destroyed before its body had begun", destroyed).cure(
        "Its `initial_suspend` suspends, so the call only makes the coroutine. Await the result with `co_await`, or \
         resume it.",
    ))
}

/// Of a chain of tasks that await each other, only the innermost is reported.
fn left_waiting(words: Words, left: &Unfinished, destroyed: &[Call], all: &[Unfinished]) -> Option<Diagnostic> {
    let suspend = suspend(words, left).filter(|suspend| suspend.kind == SuspendKind::Await)?;
    let destroys_another = all.iter().filter(|other| *other != left).flat_map(|other| other.destroyed.iter().flatten());
    let destroys_another = destroys_another.into_iter().any(|call| call.function == left.coroutine);
    if destroys_another || !is_by_destructor(words, destroyed) || !is_at_end_of_main(words, destroyed) {
        return None;
    }
    let story = begin(words, Code::NeverResumed, left, "is left waiting, and never resumed");
    let story = story.label(suspend.span.or(words.span(suspend.origin)), "it waits here");
    Some(story.chapter("it was still waiting when `main` ended, and was destroyed", destroyed).cure(
        "The code after that `co_await` never runs. See to it that whoever holds the handle resumes it before `main` \
         returns.",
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

fn is_generator(words: Words, left: &Unfinished) -> bool {
    let yields: Vec<_> = words.info.suspends.values().filter(|it| it.kind == SuspendKind::Yield).collect();
    let function = words.module.find(&left.coroutine).and_then(|symbol| words.module.function(symbol));
    function.is_none_or(|it| it.instructions().any(|(_, data)| yields.iter().any(|at| at.origin == data.origin)))
}

/// A `destroy()` that is called by hand is meant. The first call on the stack is that function itself.
fn is_by_destructor(words: Words, destroyed: &[Call]) -> bool {
    destroyed.get(1).is_some_and(|call| words.bare_name(&call.function).starts_with('~'))
}

/// The destructors of the outermost variables of `main` are placed on its closing brace, behind all its other code.
fn is_at_end_of_main(words: Words, stack: &[Call]) -> bool {
    let main = words.module.find("main").and_then(|symbol| words.module.function(symbol));
    let end = main.and_then(|main| main.instructions().filter_map(|(_, data)| words.span(data.origin)).max());
    stack.iter().any(|call| &*call.function == "main" && words.span(call.origin) == end)
}
