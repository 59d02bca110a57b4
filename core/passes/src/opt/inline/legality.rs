//! Whether a call can be inlined without changing what the program does. Even `alwaysinline` must pass these tests.

use crate::remark::NotInlined;
use coroscope_ir::analysis::{graph, stops_all};
use coroscope_ir::*;

/// Gives the reason if `callee` cannot be inlined at `call`. `handling` is that of the caller.
pub(super) fn check(
    module: &Module,
    caller: &Function,
    call: &InstData,
    callee: &Function,
    handling: ExceptionHandling,
) -> Result<(), NotInlined> {
    let body = || callee.instructions().map(|(_, data)| data);
    let is_variadic = module.types.signature(callee.signature).variadic;
    if callee.has(AttrKind::PresplitCoroutine) {
        Err(NotInlined::Presplit)
    } else if call.attrs.function().has(AttrKind::NoInline) {
        Err(NotInlined::NoInline)
    } else if body().any(|data| data.callee() == call.callee()) {
        Err(NotInlined::Recursive)
    } else if view::Call::of(call).site.signature != callee.signature {
        Err(NotInlined::Mismatched)
    } else if is_variadic && body().any(|data| data.is(Intrinsic::VaStart)) {
        Err(NotInlined::Variadic)
    } else if call.is_musttail() || (call.tail() == Some(Tail::Tail) && body().any(must_stay_tail_call)) {
        Err(NotInlined::TailCalls)
    } else if handling.clashes_with(ExceptionHandling::of(module, callee)) {
        Err(NotInlined::Personality)
    } else if call.is_invoke() && callee.order.iter().any(|&block| trusts_its_clauses(callee, block)) {
        Err(NotInlined::TrustsClauses)
    } else if call.attrs.function().has(AttrKind::Bundle) || is_opaque(module, callee) {
        Err(NotInlined::Opaque)
    } else if !is_compiled_alike(caller, callee) {
        Err(NotInlined::OtherTarget)
    } else {
        Ok(())
    }
}

/// Whether a function has something whose meaning may depend on the stack frame that it is in, or that no frame of a
/// coroutine could hold.
fn is_opaque(module: &Module, function: &Function) -> bool {
    let is_opaque = |data: &InstData| {
        let callee = data.callee().and_then(|callee| module.function_at(callee));
        data.as_opaque().is_some()
            || module.types.has_unknown_size(data.ty)
            || data.attrs.function().has(AttrKind::Bundle)
            || callee.is_some_and(|callee| callee.has(AttrKind::ReturnsTwice) || &**callee.name() == "llvm.localescape")
    };
    function.has(AttrKind::Naked) || function.instructions().any(|(_, data)| is_opaque(data))
}

/// Whether the code generator could make the callee's code within the caller. It may need instructions that only the
/// callee is allowed, as after `[[gnu::target("avx2")]]`.
fn is_compiled_alike(caller: &Function, callee: &Function) -> bool {
    let [ours, theirs] = [caller, callee].map(|it| it.attrs.function().setting("target-features"));
    let has_all = |(ours, theirs): (&str, &str)| {
        ours == theirs
            || theirs.split(',').all(|wanted| !wanted.starts_with('+') || ours.split(',').any(|it| it == wanted))
    };
    ours.zip(theirs).is_none_or(has_all)
        && (caller.has(AttrKind::StrictFp) == callee.has(AttrKind::StrictFp))
        && callee.header.options.iter().all(|option| caller.header.options.contains(option))
}

/// What all landing pads of one function must agree on. A function that has none agrees with any other.
#[derive(Clone, Copy)]
pub(super) struct ExceptionHandling {
    personality: Option<Value>,
    /// The type that a `landingpad` gives, and a `resume` takes.
    exception: Option<Type>,
}

impl ExceptionHandling {
    pub fn of(module: &Module, function: &Function) -> ExceptionHandling {
        let exception = function.instructions().find_map(|(_, data)| match data.as_resume() {
            Some(resume) => Some(module.type_of(function, resume.exception)),
            None => data.is_landingpad().then_some(data.ty),
        });
        ExceptionHandling { personality: function.personality, exception }
    }

    /// That of a caller, once this callee is inlined into it.
    pub fn with(self, callee: ExceptionHandling) -> ExceptionHandling {
        ExceptionHandling {
            personality: self.personality.or(callee.personality),
            exception: self.exception.or(callee.exception),
        }
    }

    fn clashes_with(self, other: ExceptionHandling) -> bool {
        self.personality.zip(other.personality).is_some_and(|(ours, theirs)| ours != theirs)
            || self.exception.zip(other.exception).is_some_and(|(ours, theirs)| ours != theirs)
    }
}

/// Inlining makes the callee's tail calls plain calls. That would fill the stack if this one is a link in an endless
/// chain, as in symmetric transfer, where each coroutine resumes the next through a pointer.
fn must_stay_tail_call(data: &InstData) -> bool {
    let Some(call) = data.as_call() else { return false };
    match call.site.tail {
        Some(Tail::MustTail) => true,
        Some(Tail::Tail) => call.site.convention.guarantees_tail_calls() || !call.callee.is_constant(),
        Some(Tail::NoTail) | None => false,
    }
}

/// Whether `block` is a landing pad that stops only some exceptions and has no way to pass one on. Once it had the
/// caller's clauses too, it would take the caller's exceptions for its own.
fn trusts_its_clauses(function: &Function, block: Block) -> bool {
    let Some(pad) = function.landingpad(block) else { return false };
    if stops_all(&function[pad]) {
        return false;
    }
    let handler = graph::reachable([block], |block| function.successors(block).iter().copied());
    !handler.iter().any(|&block| function[function.terminator(block)].op == Op::Resume)
}
