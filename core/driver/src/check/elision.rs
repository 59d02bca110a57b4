//! Does the program behave differently because a frame is elided?
//!
//! Elision is a compiler's right, so the stage check runs every stage with the same frames elided, and blames no pass
//! for it. But the author of a program that counts its allocations needs to know. So the input is run once more with
//! every frame on the heap, and bisection over the elisions finds one that matters.

use super::CheckOptions;
use super::comparison::{Comparison, Mismatch, compare, ends, has_ended, quoted, stream_name};
use super::doubt::{Doubt, unfinished};
use super::run::Run;
use coroscope_interp::{Elision, Ending, Replay};
use coroscope_ir::Module;
use coroscope_ir::diag::{Code, Diagnostic};
use coroscope_passes::Lowering;

/// The warning that [`super::check`] would give, for a caller that wants nothing else.
pub fn elision_warning(lowering: &Lowering, replay: &Replay, mut options: CheckOptions) -> Option<Diagnostic> {
    if replay.elisions.is_empty() {
        return None;
    }
    let input = lowering.module_at(0);
    let elided = options.run(&input, replay, u64::MAX).ok()?;
    dependence(&input, replay, &elided, &mut options).ok()?
}

/// `elided` is the run of `input` under `replay`. The error is why the question has no answer.
pub(super) fn dependence(
    input: &Module,
    replay: &Replay,
    elided: &Run,
    options: &mut CheckOptions,
) -> Result<Option<Diagnostic>, Diagnostic> {
    let is_finished = |run: &Run| has_ended(&run.outcome) || matches!(run.outcome.ending, Ending::Undefined(_));
    if replay.elisions.is_empty() || !is_finished(elided) {
        return Ok(None);
    }
    let limit = options.limit_after(elided);
    let mut run_with = |count: usize| {
        let replay = Replay { elisions: replay.elisions[..count].into(), ..replay.clone() };
        options.run(input, &replay, limit).expect("it was linked before")
    };
    let on_heap = run_with(0);
    if !is_finished(&on_heap) {
        return Err(unfinished("the program without elision", &on_heap.outcome));
    }
    let mismatch_of = |run: &Run| match compare(&on_heap.outcome, &run.outcome) {
        // One fault may be worded differently for a frame that is not on the heap.
        _ if !has_ended(&on_heap.outcome) && !has_ended(&run.outcome) => None,
        Comparison::Differs(mismatch) => {
            let doubt = Doubt::between(&on_heap, &run.choices, input);
            (!doubt.is_some_and(|doubt| doubt.covers(&mismatch))).then_some(mismatch)
        }
        _ => None,
    };
    let Some(mismatch) = mismatch_of(elided) else { return Ok(None) };
    let counts: Vec<_> = (1..replay.elisions.len()).collect();
    let harmless = counts.partition_point(|&count| mismatch_of(&run_with(count)).is_none());
    Ok(Some(warning(input, &replay.elisions[harmless], &contrast(&on_heap, elided, &mismatch))))
}

fn contrast(on_heap: &Run, elided: &Run, mismatch: &Mismatch) -> String {
    let (without, with) = (&on_heap.outcome.ending, &elided.outcome.ending);
    match mismatch.difference.as_ref().filter(|_| without.status() == with.status()) {
        Some(difference) => format!(
            "line {} of its {} is {} with elision, and {} without",
            difference.line,
            stream_name(difference.stream),
            quoted(&difference.found),
            quoted(&difference.expected)
        ),
        None => format!("with elision it {}; without elision it {}", ends(with), ends(without)),
    }
}

fn warning(module: &Module, elision: &Elision, contrast: &str) -> Diagnostic {
    let call = elision.calls.iter().rfind(|&&call| module.is_own(call)).or(elision.calls.first());
    let (name, allocator) = match coroscope_llvm::full_name(module, &elision.coroutine) {
        Some(name) => (name, "`operator new` and `operator delete`"),
        None => (format!("@{}", elision.coroutine), "the functions that allocate and free it"),
    };
    let message = format!("the program's behaviour depends on elision: {contrast}");
    Diagnostic::warning(Code::DependsOnElision, module.span(call.copied().unwrap_or_default()), message).with_help(
        format!(
            "the frame of this call of `{name}` is elided: it is a local of the caller, so {allocator} are never \
             called. A compiler may do that or not, as it likes, so do not rely on what those functions do"
        ),
    )
}
