//! Signs in a C++ program that a coroutine was meant to be destroyed before its end. Each stops a warning.

use super::words::Words;
use coroscope_interp::Call;
use coroscope_ir::debug_info::{Implicit, SuspendKind};
use coroscope_ir::{AttrKind, Function, InstData, Intrinsic, Value};

/// How many calls may lie between a task's member function and the resume that it leads to.
const DEPTH: usize = 3;

pub fn is_generator(words: Words, coroutine: &str) -> bool {
    let yields: Vec<_> = words.info.suspends.values().filter(|it| it.kind == SuspendKind::Yield).collect();
    let is_yield = |data: &InstData| yields.iter().any(|at| at.origin == data.origin);
    words.definition(coroutine).is_none_or(|it| it.instructions().any(|(_, data)| is_yield(data)))
}

/// `for (;;) co_await next_job();` has no way to return, and so is always left waiting.
pub fn is_endless(words: Words, coroutine: &str) -> bool {
    let returns = |callee: &Function| matches!(words.bare_name(callee.name()), "return_void" | "return_value");
    words
        .definition(coroutine)
        .is_some_and(|it| !it.instructions().filter_map(|(_, at)| callee(words, at)).any(returns))
}

/// The coroutines on the stack of a destroy, whose frames hold the one that is destroyed.
pub fn destroyed_with<'a>(words: Words, destroyed: &'a [Call]) -> Vec<&'a str> {
    let is_coroutine =
        |call: &Call| words.definition(&call.function).is_some_and(|it| it.has(AttrKind::PresplitCoroutine));
    let pairs = destroyed.windows(2).filter(|pair| is_coroutine(&pair[0]));
    pairs.filter(|pair| words.bare_name(&pair[1].function) == "destroy").map(|pair| &*pair[0].function).collect()
}

/// `Task fallback = load(); if (failed) co_await fallback;`, given the call of the task's destructor.
pub fn is_started_on_another_path(words: Words, call: &Call) -> bool {
    let (Some(function), Some(&Implicit::Destroys(task, _))) =
        (words.definition(&call.function), words.info.implicit.get(&call.origin))
    else {
        return false;
    };
    let is_task = |&it: &Value| {
        function.definition(it).is_some_and(|data| words.module.origins[data.origin].variable == Some(task))
    };
    let uses =
        function.instructions().filter(|(_, data)| data.callee().is_some() && data.call_args().iter().any(is_task));
    // The first call that gets the task's address is the one that makes it.
    uses.skip(1).any(|(_, data)| callee(words, data).is_some_and(|callee| starts_a_task(words, callee, DEPTH)))
}

fn starts_a_task(words: Words, function: &Function, depth: usize) -> bool {
    let starts = |data: &InstData| {
        data.is(Intrinsic::CoroResume)
            || depth > 0 && callee(words, data).is_some_and(|callee| starts_a_task(words, callee, depth - 1))
    };
    matches!(words.bare_name(function.name()), "await_ready" | "await_transform" | "operator co_await")
        || function.instructions().any(|(_, data)| starts(data))
}

fn callee<'a>(words: Words<'a>, call: &InstData) -> Option<&'a Function> {
    words.module.function_at(call.callee()?).map(|it| &**it)
}
