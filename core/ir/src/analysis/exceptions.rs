//! Where an exception can arise, and whether it can leave its function.

use super::hands_over;
use crate::{AttrKind, Function, InlineAsm, InstData, Module, Op, Value};

/// Whether this call or invoke might throw.
pub fn may_throw(module: &Module, data: &InstData) -> bool {
    // Few of the intrinsics that we do not know can throw, and nobody would invoke one of the others.
    let is_harmless = |name: &str| name.starts_with("llvm.") && (!data.is_invoke() || name == "llvm.donothing");
    let callee_throws = |callee: Value| match module.function_at(callee) {
        Some(function) => !function.has(AttrKind::NoUnwind) && !is_harmless(function.name()),
        None => module.asm_at(callee).is_none_or(InlineAsm::may_unwind),
    };
    let throws = match data.callee().or(data.as_coro_await_suspend().map(|call| call.wrapper)) {
        Some(callee) => callee_throws(callee),
        None => data.intrinsic().is_some_and(|intrinsic| intrinsic.may_unwind()),
    };
    let starts_another =
        || data.callee().and_then(|callee| module.function_at(callee)).is_some_and(|it| hands_over(it));
    (throws && !data.attrs.function().has(AttrKind::NoUnwind)) || starts_another()
}

/// Whether an exception may leave the function at this instruction.
pub fn unwinds_to_caller(module: &Module, function: &Function, data: &InstData) -> bool {
    let is_stopped = || {
        let pad = data.as_invoke().and_then(|invoke| function.landingpad(invoke.unwind));
        pad.is_some_and(|pad| stops_all(&function[pad]))
    };
    data.op == Op::Resume || (may_throw(module, data) && !is_stopped())
}

/// Whether the body has a way for an exception to leave it.
pub fn lets_exception_out(module: &Module, function: &Function) -> bool {
    function.instructions().any(|(_, data)| unwinds_to_caller(module, function, data))
}

/// Whether this landingpad is entered for every exception. One that only catches some types lets the others pass.
pub fn stops_all(pad: &InstData) -> bool {
    pad.as_landingpad().is_some_and(|pad| pad.cleanup || pad.values.contains(&Value::NULL))
}
