//! The mistakes that need no dead object, and the plain words for faults that any program can have.

use super::declaration::PROMISED;
use super::story::{Case, Story};
use super::words::{capitalised, verb};
use coroscope_interp::post_mortem::{Flaw, FrameAlignment, Nesting, Object, Storage, Use};
use coroscope_ir::Origin;
use coroscope_ir::debug_info::Role;
use coroscope_ir::diag::{Diagnostic, Span, count};

/// What fills a stack is judged by this many of its innermost calls, and must come among them this often.
const INNERMOST: usize = 1000;
const OFTEN: usize = 8;

const HERE: &str = "the call stack";

pub fn full_stack(case: &Case, facts: &Nesting) -> Diagnostic {
    nested_resumes(case, facts).unwrap_or_else(|| {
        let story = case.begin(format!("the stack is full, with {} under way", count(facts.depth, "call")));
        story.chapter(HERE, &case.stack).cure("Look for recursion that never ends, or for very large local variables.")
    })
}

/// `void await_suspend(handle h) { other.resume(); }`, many times over.
fn nested_resumes(case: &Case, facts: &Nesting) -> Option<Diagnostic> {
    let words = case.words;
    let innermost = &case.stack[..INNERMOST.min(case.stack.len())];
    // A call of `resume` is the library's, so its caller is the next on the stack.
    let is_resume = |function: &str| {
        let class = words.subprogram(function).and_then(|it| words.info.class_of(it));
        class.and_then(|it| words.info.std_name(it)) == Some("coroutine_handle")
            && matches!(words.bare_name(function), "resume" | "operator()")
    };
    let resumers: Vec<_> =
        innermost.windows(2).filter(|pair| is_resume(&pair[0].function)).map(|pair| &pair[1]).collect();
    let resumers: Vec<_> = resumers.into_iter().filter(|call| !is_resume(&call.function)).collect();
    if resumers.len() < OFTEN {
        return None;
    }
    let in_awaiter = resumers.iter().filter(|call| words.bare_name(&call.function) == "await_suspend").count();
    let cure = match in_awaiter == resumers.len() {
        true => {
            "use symmetric transfer: let `await_suspend` return the `std::coroutine_handle<>` to go on with, in place \
             of calling `resume()` on it. The stack then does not grow."
        }
        false => {
            "put the handle in a queue, and resume it from one loop. An `await_suspend` can instead return the handle \
             to go on with, which is called symmetric transfer. Either way the stack does not grow."
        }
    };
    let cure = match facts.has_repeats {
        true => capitalised(cure),
        false => {
            format!("No coroutine is resumed twice, so look for recursion that never ends. If there is none, {cure}")
        }
    };
    let message = format!("the stack is full: {} resumes are nested, and none has returned", facts.resumes);
    let places = || resumers.iter().filter_map(|call| words.span(call.origin));
    let story = places().fold(case.begin(message).at(places().min()), |story, at| story.label(Some(at), "and here"));
    let text = "each `resume()` is an ordinary call, which stays on the stack while the other coroutine runs";
    Some(story.chapter(text, &case.stack).cure(cure))
}

pub fn no_return(case: &Case, last: Option<Origin>) -> Diagnostic {
    let coroutine = case.words.function(&case.stack[0].function);
    let story = case.begin(format!("{coroutine} flows off its end without a `co_return`"));
    let story = story.label(last.and_then(|it| case.words.span(it)), "the last place that it reached");
    case.conclude(story, HERE).cure(
        "That is undefined unless the promise type has `return_void`, and this one has none. End every path with a \
         `co_return` that gives a value. If the coroutine has no result, add `void return_void() {}` to the promise \
         type.",
    )
}

pub fn over_aligned(case: &Case, facts: &FrameAlignment) -> Diagnostic {
    let (words, &FrameAlignment { needed, given, .. }) = (case.words, facts);
    let variable = facts.locals.iter().find_map(|&local| words.variable(local));
    let is_plain = matches!(facts.allocator.as_deref(), Some("_Znwm" | "_Znwj"));
    let source = match facts.allocator.as_deref() {
        _ if is_plain => format!("the plain `operator new`, which aligns to only {given}"),
        Some(own) => format!("{}, which gave memory that is aligned to only {given}", words.function(own)),
        None => format!("memory that is aligned to only {given}"),
    };
    let coroutine = words.function(&case.stack[0].function);
    let message = match variable {
        Some(variable) => format!(
            "{} must be aligned to {needed} bytes, but it is in the frame of {coroutine}, which comes from {source}",
            words.described(variable)
        ),
        None => format!("the frame of {coroutine} must be aligned to {needed} bytes, but it comes from {source}"),
    };
    let story = case.begin(message).at(variable.and_then(|it| it.span)).label(Some(case.stop.span), "its frame");
    let elsewhere = match variable {
        Some(variable) if variable.role == Role::Local => ", or keep the object on the heap, with `std::make_unique`",
        _ => "",
    };
    let cure = match is_plain {
        true => format!(
            "Give the promise type an `operator new` that returns `::operator new(size, std::align_val_t{{{needed}}})` \
             and an `operator delete` to match{elsewhere}"
        ),
        false => format!("Make the promise type's `operator new` return an address that is a multiple of {needed}"),
    };
    case.conclude(story, HERE)
        .cure(format!("A coroutine does not tell `operator new` what alignment its frame needs. {cure}."))
}

pub fn bad_pointer(case: &Case, attempt: Use, flaw: Flaw, object: Option<Object>) -> Diagnostic {
    let (words, action) = (case.words, verb(attempt));
    let is_handle = matches!(attempt, Use::Resume | Use::Destroy | Use::AskIfDone);
    let subject = object.map(|object| words.object_with_type(object)).unwrap_or_default();
    let message = match flaw {
        Flaw::Null if is_handle => format!("this {action} a null handle"),
        _ if is_handle => format!("this {action} a handle that is not that of a coroutine"),
        Flaw::Null => format!("this {action} memory through a null pointer"),
        Flaw::Wild => format!("this {action} memory at an address where there is no object"),
        Flaw::OutOfBounds { offset } => {
            let size = count(object.map_or(0, |object| object.size), "byte");
            format!("this is out of bounds: it {action} offset {offset} of {subject}, which has {size}")
        }
        Flaw::Misaligned => format!("this {action} {subject} at an address that is not aligned for the type it uses"),
        Flaw::ReadOnly => "this writes to a constant".into(),
        Flaw::NotFreeable if object.is_some_and(|it| it.storage == Storage::Heap) => {
            "this frees a pointer into the middle of memory from the heap".into()
        }
        Flaw::NotFreeable => format!("this frees {subject}, which is not from the heap"),
    };
    let made = object.and_then(|it| words.variable(it.origin).and_then(|it| it.span).or(words.span(it.origin)));
    let story = case.conclude(case.begin(message).label(made, "made here"), HERE);
    match flaw == Flaw::Null && is_handle {
        true => story.cure("Test the handle first. It is null if it was never given a coroutine or was cleared, as it is in a task that has been moved from."),
        false => story.end(),
    }
}

pub fn no_value(case: &Case, what: &str) -> Diagnostic {
    let what = if what.contains("`noundef`") { "an argument or a result" } else { what };
    case.conclude(case.begin(format!("{what} is uninitialised or undefined")), HERE).cure(case.words.either(
        "It comes from memory that was never given a value, or from undefined arithmetic, such as a signed number \
         that overflows or a shift that goes too far.",
        "It comes from a value that was never set, or from a conversion whose result does not fit its type.",
    ))
}

pub fn unreachable(case: &Case) -> Diagnostic {
    let function = case.words.function(&case.stack[0].function);
    let story = case.conclude(case.begin(format!("{function} has come to a place that it must never reach")), HERE);
    match case.words.is_cpp {
        true => story.cure(
            "A function that returns a value must not reach its closing brace, a `[[noreturn]]` function must not \
             return, and `__builtin_unreachable()` must not be called.",
        ),
        false => story.end(),
    }
}

/// The interpreter's own words, with the functions' names from the source, and the stack.
pub fn as_it_is(case: &Case) -> Diagnostic {
    retold(case, &case.stop.message, None)
}

/// The same with another message. `promised` is a better place for the promise than the interpreter knows.
pub fn retold(case: &Case, message: &str, promised: Option<Span>) -> Diagnostic {
    let (words, stop) = (case.words, case.stop);
    let part = |(index, part): (usize, &str)| match part.strip_prefix('@') {
        _ if index % 2 == 0 => part.into(),
        Some(function) => words.function(function),
        None => format!("`{part}`"),
    };
    let story = case.begin(message.split('`').enumerate().map(part).collect::<String>());
    let labels = stop.labels.iter().filter(|label| promised.is_none() || label.message != PROMISED);
    let story = story.label(promised, PROMISED);
    let story = labels.fold(story, |story: Story, label| story.label(Some(label.span), &label.message));
    let story = case.conclude(story, HERE);
    match &stop.help {
        Some(help) => story.cure(help),
        None => story.end(),
    }
}
