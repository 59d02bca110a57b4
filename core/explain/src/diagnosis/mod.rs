//! Why a run stopped: the name of the mistake, its story and its cure, in the language of the source.
//!
//! The interpreter's [post-mortem](coroscope_interp::post_mortem) supplies the facts. Each kind of fault has a
//! *catalogue*, which is a list of recognisers. A recogniser is a function that gives a diagnostic if the facts show its
//! mistake beyond doubt. The first that does so wins. If none does, a plain message says what happened and no more,
//! since a wrong diagnosis is worse than a plain one.
//!
//! | File | Mistakes |
//! |---|---|
//! | `addresses` | A reference, `this` or a pointer with a promise is null or misaligned |
//! | `attributes` | A promise such as `[[noreturn]]` or `__restrict` is false |
//! | `dangling` | A closure, a captured variable, an argument or `*this` dies before the coroutine has done with it |
//! | `deadlock` | Every thread waits |
//! | `handles` | A coroutine is used after it has freed itself or was destroyed, when it is finished, or while it runs |
//! | `others` | Nested resumes, a missing `co_return`, an over-aligned local, and faults that any program can have |
//! | `unfinished` | A frame that is never destroyed, and a task that is never resumed |
//! | `declaration` | Where the text makes a promise |
//! | `intent` | Signs that a task was meant to be left so |
//! | `ir` | The story of a fault in LLVM IR |
//! | `unsplit` | IR that is not ready for `llc` |
//!
//! Only the input is diagnosed, since only there does each variable still have a life of its own. A diagnosis keeps
//! the code that the interpreter gave. IR and MLIR keep the interpreter's message too.

mod addresses;
mod attributes;
mod dangling;
mod deadlock;
mod declaration;
mod fixes;
mod handles;
mod intent;
mod ir;
mod others;
mod story;
mod unfinished;
mod unsplit;
mod words;

pub use unsplit::note_on_llc;

use coroscope_driver::{Check, Compilation, Language, StageId, broken_promise};
use coroscope_interp::post_mortem::{Fault, LONGEST_RUN};
use coroscope_interp::{Ending, Machine};
use coroscope_ir::diag::{Chapter, Code, Diagnostic};
use story::Case;
use words::Words;

/// The steps that a user can wait for, to learn from the input why another stage stopped.
pub const STEPS: u64 = 50_000_000;

/// The output of such a run is thrown away after this many steps.
const SLICE: u64 = 1 << 20;

/// All that there is to say of a run of the input that has ended: the warnings, and then the fault.
pub fn of_run(compilation: &Compilation, machine: &Machine) -> Vec<Diagnostic> {
    let warnings = match Words::new(compilation, machine.module()).filter(|words| !words.is_ir) {
        Some(words) => unfinished::warnings(words, &machine.unfinished()),
        None => machine.leaks(),
    };
    warnings.into_iter().chain(diagnose(compilation, machine)).collect()
}

/// The undefined behaviour, the deadlock or the full stack at which the input stops, if it does so within these steps.
pub fn of_input(compilation: &Compilation, steps: u64) -> Option<Ending> {
    let machine = run_input(compilation, steps)?;
    match machine.ending()? {
        Ending::Undefined(_) => diagnose(compilation, &machine).map(Ending::Undefined),
        Ending::Trapped(stop) if stop.code == Code::Deadlock => diagnose(compilation, &machine).map(Ending::Trapped),
        Ending::Exhausted(stop) if stop.code == Code::Trap => diagnose(compilation, &machine).map(Ending::Exhausted),
        _ => None,
    }
}

/// Adds what [`of_input`] found to the stop of a later stage, or to a trap of the WebAssembly. A trap keeps its
/// code and its place. It may come later than the input's fault, so that is not claimed to be its cause.
pub fn with_cause(compilation: &Compilation, stop: &Diagnostic, input: Option<&Ending>) -> Diagnostic {
    let stop = &compilation.reworded(stop.clone());
    if input.is_none() && stop.code == Code::BrokenAttribute {
        let text = "No such fault was found in the input, so a pass may have made the attribute false. The stage check \
                    names that pass.";
        return stop.clone().with_chapter(Chapter { text: text.into(), calls: Vec::new() });
    }
    let Some(cause) = input.filter(|input| speaks_for_input(compilation, input)).and_then(Ending::diagnostic) else {
        return stop.clone();
    };
    let (source, is_ir) = (compilation.source(), matches!(compilation.language(), Language::Llvm | Language::Mlir));
    let line = source.line(cause.span);
    // The passes change what a fault looks like: a freed frame may by now be a value that was never set.
    let is_disguised = stop.code == Code::UndefinedValue && cause.code != Code::Trap;
    let is_same_fault = !is_ir && stop.code != Code::Trap && (is_disguised || line == source.line(stop.span));
    let are_deadlocks = (stop.code, cause.code) == (Code::Deadlock, Code::Deadlock);
    if is_same_fault || are_deadlocks || (cause.code, cause.span) == (stop.code, stop.span) {
        return cause.clone();
    }
    if cause.span == stop.span && cause.story.is_empty() && cause.labels.is_empty() {
        return stop.clone();
    }
    let line = source.line_words(line as u32);
    let text = format!("With every step checked, the program stops on {line}: {}.", cause.message);
    let opening = Chapter { text, calls: Vec::new() };
    let stop = cause.story.iter().cloned().fold(stop.clone().with_chapter(opening), Diagnostic::with_chapter);
    let stop = cause.help.iter().fold(stop, Diagnostic::with_help);
    cause.fix.iter().fold(stop, |stop, fix| stop.with_fix(fix.span, &fix.replacement))
}

/// Puts diagnoses in the place of what the stage check's run of the input said.
pub fn add_to_check(compilation: &Compilation, check: &mut Check) {
    if let Some(words) = compilation.input().and_then(|module| Words::new(compilation, module))
        && !words.is_ir
    {
        check.diagnostics.retain(|diagnostic| diagnostic.code != Code::LeakedFrame);
        check.diagnostics.splice(..0, unfinished::warnings(words, &check.unfinished));
    }
    let stop = check.input.as_ref().and_then(|input| input.ending.diagnostic());
    if check.input.as_ref().is_some_and(|input| speaks_for_input(compilation, &input.ending))
        && let Some(plain) = check.diagnostics.iter_mut().find(|it| Some(&**it) == stop)
        && let Some(machine) = run_input(compilation, LONGEST_RUN)
        && machine.ending().and_then(Ending::diagnostic) == stop
        && let Some(diagnosis) = diagnose(compilation, &machine)
    {
        *plain = diagnosis;
    }
}

/// MLIR has an interpreter of its own, and its translation need not stop where that one does, unless at an attribute.
fn speaks_for_input(compilation: &Compilation, ending: &Ending) -> bool {
    compilation.language() != Language::Mlir
        || compilation.input().is_some_and(|module| broken_promise(module, ending).is_some())
}

fn run_input(compilation: &Compilation, steps: u64) -> Option<Machine> {
    let mut machine = Machine::new(&compilation.link(StageId::Input).ok()?);
    while machine.work() < steps && machine.run(SLICE).is_none() {
        machine.take_output();
    }
    Some(machine)
}

fn diagnose(compilation: &Compilation, machine: &Machine) -> Option<Diagnostic> {
    let stop = machine.ending()?.diagnostic()?;
    let Some(words) = Words::new(compilation, machine.module()).filter(|_| stop.code != Code::Unsupported) else {
        return Some(compilation.reworded(stop.clone()));
    };
    let case = &Case { words, compilation, machine, stop, stack: machine.stack().collect() };
    Some(match &machine.post_mortem() {
        Fault::Deadlock(threads) => deadlock::diagnose(case, threads),
        fault if words.is_ir => ir::diagnose(case, fault),
        Fault::Dangling(facts) => dangling::diagnose(case, facts),
        Fault::Handle(facts) => handles::diagnose(case, facts),
        Fault::FullStack(facts) => others::full_stack(case, facts),
        Fault::NoReturn(last) => others::no_return(case, *last),
        Fault::FrameAlignment(facts) => others::over_aligned(case, facts),
        &Fault::Pointer(attempt, flaw, object) => others::bad_pointer(case, attempt, flaw, object),
        Fault::Unset(what) => others::no_value(case, what),
        Fault::Unreachable => others::unreachable(case),
        &Fault::Broken(kind) if words.is_cpp => attributes::diagnose(case, kind),
        &Fault::BadAddress(facts) => addresses::diagnose(case, facts),
        Fault::Broken(_) | Fault::Other => others::as_it_is(case),
    })
}
