//! The rules of coroutines that hold under every ABI: one id, its marker, one begin, and the right kinds of suspend
//! and end. LLVM's verifier checks none of this; its passes stop with a fatal error instead, or miscompile.

mod asynchronous;
mod retcon;
mod switch;

use super::Checker;
use Intrinsic::*;
use coroscope_ir::analysis::{Abi, coroutine_id};
use coroscope_ir::diag::{Code, Diagnostic};
use coroscope_ir::{AttrKind, Function, Inst, Intrinsic, Module, Value, View, view};

/// The reachable calls of coroutine intrinsics in one function.
struct Calls(Vec<(Inst, Intrinsic)>);

impl Calls {
    fn of(&self, wanted: impl Fn(Intrinsic) -> bool) -> impl Iterator<Item = Inst> {
        self.0.iter().filter(move |&&(_, intrinsic)| wanted(intrinsic)).map(|&(inst, _)| inst)
    }
}

/// Whether an intrinsic means anything only inside a coroutine's own body.
fn needs_coroutine(intrinsic: Intrinsic) -> bool {
    needs_frame(intrinsic)
        || intrinsic.is_coro_end()
        || matches!(intrinsic, CoroSize | CoroAlign | CoroEndResults | CoroIsInRamp | CoroAsyncResume | CoroAllocaAlloc)
}

fn needs_frame(intrinsic: Intrinsic) -> bool {
    intrinsic.is_suspend() || intrinsic.is_await_suspend() || matches!(intrinsic, CoroSave | CoroFrame)
}

/// The only ABIs under which an intrinsic makes sense, if not all.
fn abis_of(intrinsic: Intrinsic) -> Option<&'static [Abi]> {
    match intrinsic {
        CoroSuspend | CoroSave | CoroAwaitSuspendVoid | CoroAwaitSuspendBool | CoroAwaitSuspendHandle => {
            Some(&[Abi::Switch])
        }
        CoroSuspendRetcon => Some(&[Abi::Retcon, Abi::Once]),
        CoroSuspendAsync | CoroAsyncResume | CoroEndAsync => Some(&[Abi::Async]),
        _ => None,
    }
}

impl<'a> Checker<'a> {
    pub(super) fn coroutine(&mut self) {
        let function = self.function;
        let reachable = function.placed().filter(|&(block, _)| self.cfg.is_reachable(block));
        let calls = Calls(
            reachable
                .filter_map(|(_, inst)| Some((inst, function[inst].intrinsic().filter(|i| i.is_coroutine())?)))
                .collect(),
        );
        // From here on, operands are taken to be there and of the right types.
        if calls.0.is_empty() || self.diagnostics.iter().any(|problem| problem.code == Code::IntrinsicSignature) {
            return;
        }
        self.operand_sources(&calls);
        let mut ids = calls.0.iter().filter_map(|&(inst, _)| Some((inst, Abi::defined_by(&function[inst])?)));
        let Some((id, abi)) = ids.next() else { return self.outside_coroutine(&calls) };
        if let Some((second, _)) = ids.next() {
            let error = self.error(
                Code::CoroId,
                second,
                "this is a second `coro.id`, but a function can be only one coroutine",
            );
            return self.report(error.with_label(self.span(id), "the first"));
        }
        self.marker(id, abi);
        self.begin(id, &calls);
        self.fits_abi(id, abi, &calls);
        self.ends(abi, &calls);
        match abi {
            Abi::Switch => self.switch_coroutine(id, &calls),
            Abi::Retcon | Abi::Once => self.retcon_coroutine(id, abi, &calls),
            Abi::Async => self.async_coroutine(id, &calls),
        }
    }

    fn source_of(&self, token: Value) -> Option<Intrinsic> {
        self.function.definition(token)?.intrinsic()
    }

    /// Each token must come from the intrinsic that its user expects, and constants must be in range.
    fn operand_sources(&mut self, calls: &Calls) {
        for &(inst, intrinsic) in &calls.0 {
            if let Some((code, position, wanted)) = self.misfit(self.function[inst].view()) {
                let message = format!("argument {} of `{}` must be {wanted}", position + 1, intrinsic.name());
                self.report(self.error(code, inst, message));
            }
        }
    }

    /// The first operand of a call that breaks such a rule: the error's code, its position, and what it must be.
    fn misfit(&self, call: View) -> Option<(Code, usize, &'static str)> {
        let id = |position, token| {
            let holds = self.source_of(token).is_some_and(Intrinsic::is_coro_id);
            (!holds).then_some((Code::CoroId, position, "the result of a `coro.id`"))
        };
        let require = |holds: bool, position, wanted| (!holds).then_some((Code::IntrinsicSignature, position, wanted));
        let allocation = |position, token| {
            require(self.source_of(token) == Some(CoroAllocaAlloc), position, "the result of `coro.alloca.alloc`")
        };
        let alignment = |position, bytes: Value| {
            let holds = bytes.as_int().is_some_and(|bytes| bytes >= 0 && bytes.count_ones() <= 1);
            require(holds, position, "an alignment, which is a power of two")
        };
        let size = |position, bytes: Value| require(bytes.as_int() >= Some(0), position, "a size in bytes");
        let is_none_or = |source, token| token == Value::NONE || self.source_of(token) == Some(source);
        match call {
            View::CoroBegin(begin) => id(view::CoroBegin::ID, begin.id),
            View::CoroAlloc(alloc) => id(view::CoroAlloc::ID, alloc.id),
            View::CoroSuspend(suspend) if !is_none_or(CoroSave, suspend.save) => {
                Some((Code::CoroSave, view::CoroSuspend::SAVE, "`none` or the result of a `coro.save`"))
            }
            View::CoroEnd(end) if !is_none_or(CoroEndResults, end.results) => {
                Some((Code::OnceResults, view::CoroEnd::RESULTS, "`none` or the result of `coro.end.results`"))
            }
            View::CoroAllocaGet(get) => allocation(view::CoroAllocaGet::ALLOCATION, get.allocation),
            View::CoroAllocaFree(free) => allocation(view::CoroAllocaFree::ALLOCATION, free.allocation),
            View::CoroSubfnAddr(subfn) => {
                require(matches!(subfn.index.as_int(), Some(0 | 1)), view::CoroSubfnAddr::INDEX, "0 or 1")
            }
            View::CoroPromise(promise) => alignment(view::CoroPromise::ALIGN, promise.align),
            View::CoroAllocaAlloc(alloc) => alignment(view::CoroAllocaAlloc::ALIGN, alloc.align),
            View::CoroIdRetcon(id) => {
                alignment(view::CoroIdRetcon::ALIGN, id.align).or(size(view::CoroIdRetcon::SIZE, id.size))
            }
            View::CoroIdAsync(id) => {
                alignment(view::CoroIdAsync::ALIGN, id.align).or(size(view::CoroIdAsync::SIZE, id.size))
            }
            _ => None,
        }
    }

    fn outside_coroutine(&mut self, calls: &Calls) {
        // The ramp of a coroutine that is already split may still hold its end.
        let is_ramp = calls.of(|intrinsic| intrinsic == CoroId).next().is_some();
        let lack = if is_ramp {
            "argument 4 of its `coro.id` is not `null`, which marks a coroutine that is already split"
        } else if coroutine_id(self.function).is_some() {
            "its `coro.id` can never be reached"
        } else if self.function.calls_of(CoroId).chain(self.function.calls_of(CoroBegin)).next().is_some() {
            "it has no `coro.id` that can be reached"
        } else {
            "it has no `coro.id` and `coro.begin`"
        };
        for &(inst, intrinsic) in
            calls.0.iter().filter(|&&(_, i)| needs_coroutine(i) && !(is_ramp && matches!(i, CoroEnd | CoroIsInRamp)))
        {
            let message = format!("`{}` is in a function that is not a coroutine: {lack}", intrinsic.name());
            self.report(
                self.error(Code::OutsideCoroutine, inst, message)
                    .with_label(self.header(self.function), "this function"),
            );
        }
    }

    fn marker(&mut self, id: Inst, abi: Abi) {
        // LLVM's coro-early marks the coroutines of the other ABIs itself, so Swift's compiler does not.
        if abi != Abi::Switch || self.function.has(AttrKind::PresplitCoroutine) {
            return;
        }
        let message = format!("`@{}` is a coroutine, but it is not marked `presplitcoroutine`", self.function.name());
        let help = "Add the marker, which keeps the function from being inlined before it is split. If the text is from Compiler \
                    Explorer, the marker was in an attribute group such as `#0`: turn off the filter that hides those.";
        let problem = self
            .error(Code::MissingPresplit, id, message)
            .with_label(self.header(self.function), "this lacks the marker");
        self.report(problem.with_help(help).with_fix(self.function.params_end.behind(), " presplitcoroutine"));
    }

    fn begin(&mut self, id: Inst, calls: &Calls) {
        let function = self.function;
        // One with the wrong token is reported already, and is still meant to begin this coroutine.
        let is_own = |&begin: &Inst| {
            let token = view::CoroBegin::of(&function[begin]).id;
            token == id.into() || !self.source_of(token).is_some_and(Intrinsic::is_coro_id)
        };
        let begins: Vec<_> = calls.of(|intrinsic| intrinsic == CoroBegin).filter(is_own).collect();
        let Some((&begin, others)) = begins.split_first() else { return self.missing_begin(id, calls) };
        for &again in others {
            let error =
                self.error(Code::CoroBegin, again, "this is a second `coro.begin`, but a coroutine has only one frame");
            self.report(error.with_label(self.span(begin), "the first"));
        }
        let home = self.cfg.block_of(begin);
        if self.cfg.after([home]).contains(&home) {
            self.report(self.error(
                Code::CoroBegin,
                begin,
                "this `coro.begin` is in a loop, but a coroutine has only one frame",
            ));
        }
        // Two of them may share the paths between them.
        for &(inst, intrinsic) in calls.0.iter().filter(|&&(_, it)| needs_frame(it) && others.is_empty()) {
            if !self.cfg.precedes(begin, inst) {
                let error = self.error(
                    Code::CoroBegin,
                    inst,
                    format!("`{}` can be reached before `coro.begin` has made the frame", intrinsic.name()),
                );
                self.report(error.with_label(self.span(begin), "this must come first on every path"));
            }
        }
    }

    fn missing_begin(&mut self, id: Inst, calls: &Calls) {
        let function = self.function;
        let unreached =
            function.calls_of(CoroBegin).find(|&begin| view::CoroBegin::of(&function[begin]).id == id.into());
        let (problem, label) = match (unreached, function.calls_of(CoroBegin).next()) {
            (Some(begin), _) => ("this coroutine never reaches its `coro.begin`", Some((begin, "no path leads here"))),
            (None, Some(begin)) => ("no `coro.begin` is given this id", Some((begin, "this is given another token"))),
            (None, None) => ("this coroutine has no `coro.begin`", None),
        };
        let mut error = self.error(Code::CoroBegin, id, format!("{problem}, so it has no frame to suspend into"));
        let suspend = calls.of(Intrinsic::is_suspend).next().map(|suspend| (suspend, "this needs the frame"));
        for (inst, message) in label.into_iter().chain(suspend) {
            error = error.with_label(self.span(inst), message);
        }
        self.report(error);
    }

    fn fits_abi(&mut self, id: Inst, abi: Abi, calls: &Calls) {
        for &(inst, intrinsic) in
            calls.0.iter().filter(|&&(_, intrinsic)| abis_of(intrinsic).is_some_and(|abis| !abis.contains(&abi)))
        {
            let message = format!("`{}` does not belong in a coroutine of the {} ABI", intrinsic.name(), abi.name());
            let error = self.error(Code::WrongAbi, inst, message).with_label(self.span(id), "this chooses the ABI");
            self.report(error.with_help(format!("This ABI suspends with `{}`.", abi.suspend().name())));
        }
        for results in calls.of(|intrinsic| intrinsic == CoroEndResults).filter(|_| abi != Abi::Once) {
            let message =
                format!("only a `retcon.once` coroutine has normal results, and this one's ABI is {}", abi.name());
            self.report(
                self.error(Code::OnceResults, results, message).with_label(self.span(id), "this chooses the ABI"),
            );
        }
    }

    fn ends(&mut self, abi: Abi, calls: &Calls) {
        let function = self.function;
        let mut ordinary = calls.of(|intrinsic| intrinsic == CoroEnd).filter(|&end| !function[end].is_unwinding_end());
        let Some(first) = ordinary.next().filter(|_| abi != Abi::Async) else { return };
        for again in ordinary {
            let error = self.error(
                Code::CoroEnd,
                again,
                "only one `coro.end` may be the ordinary (fallthrough) one that does not unwind",
            );
            self.report(error.with_label(self.span(first), "the first").with_help("Branch to one shared `coro.end`."));
        }
    }

    /// The function that an operand of `inst` must name directly.
    fn named_function(&mut self, code: Code, inst: Inst, operand: usize, role: &str) -> Option<&'a Function> {
        let function = self.module.function_at(self.function.without_casts(self.function[inst].operand(operand)));
        if function.is_none() {
            self.report(self.error(
                code,
                inst,
                format!("the {role}, argument {}, must be a function's name", operand + 1),
            ));
        }
        function.map(|function| &**function)
    }
}

/// Warns of IR in which LLVM has done our work already.
pub(super) fn already_split(module: &Module) -> Option<Diagnostic> {
    let is_clone = |name: &str| {
        let ramp = name.strip_suffix(".resume.0");
        let ramp = ramp
            .or_else(|| name.strip_suffix(".resume").filter(|ramp| module.find(&format!("{ramp}.destroy")).is_some()));
        ramp.is_some()
    };
    let (_, clone) = module.definitions().find(|(_, function)| is_clone(function.name()))?;
    module.definitions().all(|(_, function)| coroutine_id(function).is_none()).then(|| {
        let message = "the coroutines in this IR are already split, so there is nothing left to lower";
        Diagnostic::warning(Code::AlreadySplit, module.span(clone.header.origin), message).with_help(
            "Clang splits them even at -O0. To get the IR from before that, add `-Xclang -disable-llvm-passes`.",
        )
    })
}
