//! Holds another program against the input, such as the one that LLVM made of it.
//!
//! Nothing is known of how the other was made, so nothing can be replayed: whatever the input leaves open, the other may
//! have chosen differently. That includes the sizes of frames and which are elided.

use super::comparison::{Comparison, compare, excusing_full_stack};
use super::doubt::{Doubt, unfinished};
use super::{Check, CheckOptions, Verdict};
use crate::{Compilation, Phase};
use coroscope_interp::{Choices, Ending, Replay};
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_ir::{Intrinsic, Module, Value};

/// `name` is what the other program is called in a sentence. All diagnostics are placed in the input.
pub fn against(input: &Compilation, other: &Compilation, name: &str, mut options: CheckOptions) -> Check {
    let mut check = Check::of_invalid_input();
    if let Some(module) = input.input() {
        let (verdict, reasons) = judge(module, input.replay(), other, name, &mut options);
        check.conclude(verdict, reasons);
    }
    check
}

fn judge(
    module: &Module,
    replay: &Replay,
    other: &Compilation,
    name: &str,
    options: &mut CheckOptions,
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
    match &input.outcome.ending {
        Ending::Exited(_) | Ending::Trapped(_) => {}
        Ending::Undefined(stop) => return (Verdict::Undefined, vec![stop.clone()]),
        Ending::Exhausted(_) | Ending::CutOff => {
            return (Verdict::NotChecked, vec![unfinished("the program", &input.outcome)]);
        }
    }
    let limit = options.limit_after(&input);
    let run = other.input().ok_or_else(|| other.diagnostics(Phase::Read));
    let later = match run.and_then(|module| options.run(module, other.replay(), limit)) {
        Ok(later) => later,
        Err(errors) => return cannot_run(name, &errors, false),
    };
    let doubt = own_allocator(module).map(|span| Doubt::throughout(span, "what is allocated and how large it is"));
    let doubt = doubt.or_else(|| Doubt::between(&input, &Choices::default(), module));
    match (compare(&input.outcome, &excusing_full_stack(later.outcome.clone())), doubt) {
        (Comparison::Same, _) => (Verdict::Same, Vec::new()),
        (Comparison::Differs(mismatch), Some(doubt)) if doubt.covers(&mismatch) => {
            (Verdict::NotChecked, vec![doubt.explain(name, &mismatch)])
        }
        (Comparison::Differs(mismatch), _) => {
            let message = format!("{name} behaves differently: {}", mismatch.summary);
            (Verdict::Differs, vec![Diagnostic::error(Code::BehavesDifferently, start(module), message)])
        }
        _ => (Verdict::NotChecked, vec![unfinished(name, &later.outcome).at(start(module))]),
    }
}

fn start(module: &Module) -> Span {
    let main = module.find("main").and_then(|main| module.global(main));
    main.map_or(Span::default(), |main| module.span(main.header().origin))
}

/// Where the program can see what a compiler allocates: in a replacement for `operator new` or `operator delete`, or
/// where a frame's size goes to anything but the library.
fn own_allocator(module: &Module) -> Option<Span> {
    let is_own =
        |symbol| module.function(symbol).is_some_and(|it| !it.is_declaration() && module.is_own(it.header.origin));
    let is_allocator = |name: &str| ["_Znw", "_Zna", "_Zdl", "_Zda"].iter().any(|start| name.starts_with(start));
    let is_library = |symbol| {
        let name = module.symbol_name(symbol);
        let allocates = is_allocator(name) || ["malloc", "aligned_alloc"].contains(&&**name);
        !is_own(symbol) && (allocates || module.function(symbol).is_some_and(|it| !it.is_declaration()))
    };
    module.definitions().find_map(|(symbol, function)| {
        if is_own(symbol) && is_allocator(module.symbol_name(symbol)) {
            return Some(module.span(function.header.origin));
        }
        let is_size = |&arg: &Value| {
            function.definition(arg).is_some_and(|it| it.is(Intrinsic::CoroSize) || it.is(Intrinsic::CoroAlign))
        };
        function.instructions().find_map(|(_, data)| {
            let allocator = match data.as_coro_id_retcon() {
                Some(id) => Some(id.alloc),
                None => data.args.iter().any(is_size).then(|| data.callee())?,
            };
            (!allocator.and_then(Value::as_global).is_some_and(is_library)).then(|| module.span(data.origin))
        })
    })
}
