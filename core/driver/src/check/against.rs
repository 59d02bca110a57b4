//! Holds another program against the input, such as the one that LLVM made of it.
//!
//! Nothing is known of how the other was made, so nothing can be replayed: whatever the input leaves open, the other may
//! have chosen differently. That includes the sizes of frames and which are elided.

use super::allocator::where_allocation_shows;
use super::comparison::{Comparison, compare, ends, excusing_full_stack};
use super::doubt::{Doubt, unfinished};
use super::{Check, CheckOptions, Verdict};
use crate::{Compilation, Language, Phase};
use coroscope_interp::{Choices, Ending, Outcome, Replay};
use coroscope_ir::AttrKind::Dereferenceable;
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_ir::{Attributes, Function, Module};

/// `name` is what the other program is called in a sentence. All diagnostics are placed in the input.
pub fn against(input: &Compilation, other: &Compilation, name: &str, mut options: CheckOptions) -> Check {
    let mut check = Check::of_invalid_input();
    if let Some(module) = input.input() {
        let (verdict, reasons) = judge(module, input.replay(), other, name, &mut options, &mut check.input);
        check.conclude(verdict, reasons);
    }
    check
}

/// What the input did is left in `outcome`.
fn judge(
    module: &Module,
    replay: &Replay,
    other: &Compilation,
    name: &str,
    options: &mut CheckOptions,
    outcome: &mut Option<Outcome>,
) -> (Verdict, Vec<Diagnostic>) {
    let cannot_run = |name: &str, errors: &[Diagnostic], is_placed: bool| {
        let error = errors.iter().find(|it| it.is_error());
        let message = format!("{name} cannot be run: {}", error.map_or("", |it| &it.message));
        let span = error.filter(|_| is_placed).map_or(Span::default(), |it| it.span);
        (Verdict::NotChecked, vec![Diagnostic::warning(Code::NotChecked, span, message)])
    };
    let input = match options.run(module, replay, u64::MAX) {
        Ok(input) => input,
        Err(errors) => return cannot_run("the program", &errors, true),
    };
    match &outcome.insert(input.outcome.clone()).ending {
        Ending::Exited(_) | Ending::Trapped(_) => {}
        Ending::Undefined(stop) => return (Verdict::Undefined, vec![stop.clone()]),
        Ending::Exhausted(_) | Ending::CutOff => {
            return (Verdict::NotChecked, vec![unfinished("the program", &input.outcome)]);
        }
    }
    let limit = options.limit_after(&input);
    let run = other.input().ok_or_else(|| other.diagnostics(Phase::Read));
    let is_ir_of_cpp = !module.cpp_functions.is_empty() && other.language() == Language::Llvm;
    let run = run.map(|it| if is_ir_of_cpp { without_sizes_of_references(it) } else { Module::clone(it) });
    let later = match run.and_then(|module| options.run(&module, other.replay(), limit)) {
        Ok(later) => later,
        Err(errors) => return cannot_run(name, &errors, false),
    };
    let doubt =
        where_allocation_shows(module).map(|span| Doubt::throughout(span, "what is allocated and how large it is"));
    let doubt = doubt.or_else(|| Doubt::between(&input, &Choices::default(), module));
    match (compare(&input.outcome, &excusing_full_stack(later.outcome.clone())), doubt) {
        (Comparison::Same, _) => (Verdict::Same, Vec::new()),
        (Comparison::Differs(mismatch), Some(doubt)) if doubt.covers(&mismatch) => {
            (Verdict::NotChecked, vec![doubt.explain(name, &mismatch)])
        }
        (Comparison::Differs(mismatch), _) => {
            let mut message = format!("{name} behaves differently: {}", mismatch.summary);
            // Where the outputs agree, the summary is of the endings already.
            if mismatch.difference.is_some() && later.outcome.ending.status() != input.outcome.ending.status() {
                message += &format!(", and it {}", ends(&later.outcome.ending));
            }
            (Verdict::Differs, vec![Diagnostic::error(Code::BehavesDifferently, start(module), message)])
        }
        _ => (Verdict::NotChecked, vec![unfinished(name, &later.outcome).at(start(module))]),
    }
}

/// C++ may make a reference such as `v[v.size()]` only for its address, so the IR that was made of it may too.
fn without_sizes_of_references(module: &Module) -> Module {
    let forget = |attrs: &mut Attributes, params: usize| {
        *attrs.result_mut() = attrs.result().without(&[Dereferenceable]);
        for index in 0..params {
            *attrs.param_mut(index) = attrs.param(index).without(&[Dereferenceable]);
        }
    };
    let mut lenient = module.clone();
    for function in module.globals().filter_map(|(_, global)| global.as_function()) {
        let mut copy = Function::clone(function);
        forget(&mut copy.attrs, function.params.len());
        for (inst, data) in function.instructions().filter(|(_, data)| data.as_call().is_some()) {
            forget(&mut copy[inst].attrs, data.call_args().len());
        }
        lenient.define(copy);
    }
    lenient
}

fn start(module: &Module) -> Span {
    let main = module.find("main").and_then(|main| module.global(main));
    main.map_or(Span::default(), |main| module.span(main.header().origin))
}
