//! A coroutine was used in a state that forbids it. The mistakes differ in who ended the coroutine.

use super::fixes;
use super::story::{Case, Story};
use super::words::{Words, verb};
use coroscope_interp::post_mortem::{CoroutineState, HandleOwner, StaleHandle, Storage, Use};
use coroscope_ir::diag::Diagnostic;

const CATALOGUE: [fn(&Case, &StaleHandle) -> Option<Diagnostic>; 5] =
    [ran_off_its_end, two_owners, after_destroy, at_final_suspend, while_running];

pub fn diagnose(case: &Case, facts: &StaleHandle) -> Diagnostic {
    CATALOGUE.iter().find_map(|recognise| recognise(case, facts)).unwrap_or_else(|| plain(case, facts))
}

/// `final_suspend` does not suspend, and someone keeps the handle.
fn ran_off_its_end(case: &Case, facts: &StaleHandle) -> Option<Diagnostic> {
    let final_suspend = facts.final_suspend.as_ref().filter(|_| facts.state == CoroutineState::FreedItself)?;
    let words = case.words;
    let declared = words.definition(final_suspend);
    let declared = declared.and_then(|function| fixes::name_of(words, function.header.origin, "final_suspend"));
    let story = begin(case, facts, "which has run off its end and freed its own frame")
        .label(declared, "its awaiter does not suspend")
        .chapter("it came to its end, did not suspend there, and so freed its frame", &facts.ended);
    let keep = "`std::suspend_always` from `final_suspend`, so that the frame stays until its handle is destroyed.";
    let (fix, cure) = match facts.attempt {
        Use::Destroy => (declared.and_then(|name| fixes::suspend_always(words, name)), format!("Return {keep}")),
        // A coroutine that nobody owns is right to free itself. The mistake is then the second resume.
        Use::Resume => (
            None,
            format!(
                "Resume a coroutine only once for each time that it suspends: do not queue its handle twice, or keep \
                 it afterwards. If the caller cannot know when it ends, return {keep} Then test `done()` before each \
                 `resume()`, and call `destroy()` once at the end."
            ),
        ),
        _ => (None, format!("Return {keep} Then make sure that `destroy()` is called once, after the last use.")),
    };
    Some(conclude(case, story).fix(fix).cure(cure))
}

/// A class destroys its handle, but a copy or a move of it leaves the handle in both objects.
fn two_owners(case: &Case, facts: &StaleHandle) -> Option<Diagnostic> {
    let (words, first, second) = (case.words, facts.destroyer.as_ref()?, facts.user.as_ref()?);
    let is_one_class = first.class == second.class;
    if first.address == second.address || !(is_one_class || first.is_in_destructor && second.is_in_destructor) {
        return None;
    }
    let time = |owner: &HandleOwner| owner.filled.as_ref().map(|&(time, _)| time);
    let copy = if time(first) > time(second) { first } else { second };
    let (_, copied) = copy.filled.as_ref()?;
    let story = begin(case, facts, "but its handle has two owners, and the other has destroyed it already")
        .scene("the handle is copied here", &format!("its handle was copied into {}", owner(words, copy)), copied)
        .scene("first destroyed here", &format!("one owner, {}, destroyed it", owner(words, first)), &facts.ended);
    let class = words.info.class_name(first.class).unwrap_or("T");
    let cure = match is_one_class {
        true => format!(
            "Give the handle one owner. `{class}` must be move-only, and both its move constructor and its move \
             assignment must take the handle by `std::exchange(other.handle, nullptr)`, since `std::move` and \
             `= default` only copy a handle. Destroy only a handle that is not null."
        ),
        false => {
            "Give the handle one owner: take it from the first with `std::exchange(handle, nullptr)`, and destroy \
                  only a handle that is not null."
                .into()
        }
    };
    let text = format!("after that, the other owner, {}, used it", owner(words, second));
    Some(case.conclude(story, &text).cure(cure))
}

fn after_destroy(case: &Case, facts: &StaleHandle) -> Option<Diagnostic> {
    if facts.state != CoroutineState::Destroyed {
        return None;
    }
    let words = case.words;
    let destroyer = facts.destroyer.as_ref().filter(|owner| owner.is_in_destructor);
    let by = destroyer.map(|it| format!(" by the destructor of {}", owner(words, it))).unwrap_or_default();
    let story = begin(case, facts, "which has been destroyed already");
    let story = story.scene("destroyed here", &format!("it was destroyed{by}"), &facts.ended);
    Some(conclude(case, story).cure(match facts.attempt {
        Use::Destroy => words.either(
            "Destroy a coroutine in one place only. `destroy()` does not clear the handle or its copies, so set the \
             handle to `nullptr` after it if it may be destroyed again.",
            "Call `destroy` once for each handle.",
        ),
        Use::Read | Use::Write | Use::Refer if destroyer.is_some() && facts.user.is_none() => {
            "The promise dies with its coroutine, and so with the owner. Copy the value out of the promise first, or \
             keep the owner alive for as long as the value is used."
        }
        _ if destroyer.is_some() => {
            "A handle does not keep its coroutine alive. Keep the owner alive for as long as the coroutine is used. \
             If the object that died is only a copy of the owner, make its class move-only."
        }
        _ => "Destroy the coroutine only after its last use. Each copy of its handle dangles from then on.",
    }))
}

fn at_final_suspend(case: &Case, facts: &StaleHandle) -> Option<Diagnostic> {
    if facts.state != CoroutineState::AtFinalSuspend {
        return None;
    }
    let state = case.words.either("which has finished and stands at its final suspend", "which is done");
    let story = begin(case, facts, state);
    let story = if facts.ended.is_empty() { story } else { story.chapter("it came to its end", &facts.ended) };
    let test = case.words.either("`done()`", "`done(h)`");
    Some(conclude(case, story).cure(format!("Test {test} first. A finished coroutine must not be resumed.")))
}

fn while_running(case: &Case, facts: &StaleHandle) -> Option<Diagnostic> {
    if facts.state != CoroutineState::Running {
        return None;
    }
    let running = case.words.own_calls(&case.stack).find(|(call, _)| call.function == facts.coroutine);
    let story = begin(case, facts, "which is running and not suspended");
    let story = story.label(running.map(|(_, span)| span), "it is still in this call");
    Some(case.conclude(story, "it was still running when its handle was used").cure(
        "Only a suspended coroutine may be resumed or destroyed. Note what is to be done, and do it once the coroutine \
         has suspended.",
    ))
}

fn plain(case: &Case, facts: &StaleHandle) -> Diagnostic {
    let story = begin(case, facts, "whose frame has been freed already").chapter("it freed its frame", &facts.ended);
    conclude(case, story).cure("Use no handle of a coroutine once its frame is freed.")
}

/// The message, and where the coroutine was called.
fn begin<'a>(case: &Case<'a>, facts: &StaleHandle, state: &str) -> Story<'a> {
    let coroutine = case.words.function(&facts.coroutine);
    let action = match facts.attempt {
        Use::Resume | Use::Destroy | Use::AskIfDone => verb(facts.attempt),
        Use::Free => "frees the frame of",
        Use::Read | Use::Write | Use::Refer => case.words.either("uses the promise of", "asks for a value of"),
    };
    let kind = if case.words.is_lambda(&facts.coroutine) { "" } else { "the coroutine " };
    let callers = facts.made.get(1..).unwrap_or_default();
    case.begin(format!("this {action} {kind}{coroutine}, {state}")).scene(
        "called here",
        &format!("{coroutine} was called"),
        callers,
    )
}

fn conclude<'a>(case: &Case<'a>, story: Story<'a>) -> Story<'a> {
    case.conclude(story, "after that, it was used")
}

/// "the local variable `g`", "the argument of `f`", or "an object of type `Task`" if it is no variable of its own.
fn owner(words: Words, owner: &HandleOwner) -> String {
    let variable = words.variable(owner.within.origin).filter(|_| owner.within.storage != Storage::Heap);
    match variable.filter(|variable| words.info.peeled(variable.ty) == owner.class) {
        Some(_) => match words.passed_to(owner.within) {
            Some(function) => format!("the argument of {function}"),
            None => words.object(owner.within),
        },
        None => words.ty(owner.class).map_or("an object".into(), |ty| format!("an object of type {ty}")),
    }
}
