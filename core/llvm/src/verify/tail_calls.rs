//! `musttail`: the callee takes over the caller's stack frame, so nothing may follow it and the two must fit.

use super::Checker;
use coroscope_ir::AttrKind::{
    Align, AlignStack, ByRef, ByVal, InAlloca, InReg, Preallocated, StructRet, SwiftAsync, SwiftError, SwiftSelf,
};
use coroscope_ir::diag::Code;
use coroscope_ir::{AttrKind, AttributeSet, CastOp, Function, Inst, InstData, Module, Op, Value};

/// The attributes that say where an argument lies. A convention that guarantees tail calls allows only the second kind.
const PINNED: [AttrKind; 5] = [InReg, ByRef, InAlloca, Preallocated, SwiftError];
const PLACED: [AttrKind; 5] = [StructRet, ByVal, AlignStack, SwiftSelf, SwiftAsync];

/// Why `call` cannot take over the stack frame of `caller`, if it cannot.
pub fn mismatch(module: &Module, caller: &Function, call: &InstData) -> Option<&'static str> {
    let Op::Call(site) = call.op else { return Some("it is an intrinsic") };
    let (ours, theirs) = (module.types.signature(caller.signature), module.types.signature(site.signature));
    let placement = |set: &AttributeSet| -> AttributeSet {
        let is_copy = set.has(ByVal) || set.has(ByRef);
        let counts = |kind| PINNED.contains(&kind) || PLACED.contains(&kind) || (kind == Align && is_copy);
        set.iter().filter(|attribute| counts(attribute.kind)).cloned().collect()
    };
    let covers =
        |a: &AttributeSet, b: &AttributeSet| b.iter().all(|b| a.get(b.kind).is_some_and(|a| a.value == b.value));
    let is_passed_alike = |index| {
        let (ours, theirs) = (placement(caller.attrs.param(index)), placement(call.attrs.param(index)));
        covers(&ours, &theirs) && covers(&theirs, &ours)
    };
    let is_pinned = |set: &AttributeSet| PINNED.iter().any(|&kind| set.has(kind));
    if call.callee().is_some_and(|callee| module.asm_at(callee).is_some()) {
        Some("inline asm is no function that could take over the frame")
    } else if site.convention != caller.convention {
        Some("its calling convention differs from the caller's")
    } else if ours.result != theirs.result {
        Some("its return type differs from the caller's")
    } else if ours.variadic != theirs.variadic {
        Some("only one of it and the caller is variadic")
    } else if site.convention.guarantees_tail_calls() {
        let mut sets = (0..ours.params.len())
            .map(|index| caller.attrs.param(index))
            .chain((0..theirs.params.len()).map(|index| call.attrs.param(index)));
        match ours.variadic {
            true => Some("`tailcc` and `swifttailcc` have the callee pop its arguments, so their number must be fixed"),
            false => sets.any(is_pinned).then_some(
                "`tailcc` and `swifttailcc` move the arguments, which `inreg`, `byref`, `inalloca`, `preallocated` and \
                 `swifterror` forbid",
            ),
        }
    } else if ours.params != theirs.params {
        Some("its parameters differ from the caller's, which only `tailcc` and `swifttailcc` allow")
    } else if !(0..ours.params.len()).all(is_passed_alike) {
        Some("an attribute such as `sret` or `byval` has an argument passed otherwise than the caller's parameter")
    } else {
        None
    }
}

impl Checker<'_> {
    pub(super) fn tail_calls(&mut self) {
        for (block, call) in self.function.placed().filter(|&(_, inst)| self.function[inst].is_musttail()) {
            let rest = &self.function[block].insts[self.cfg.point(call).index as usize + 1..];
            if let Some((message, obstacle)) = self.after_tail_call(call, rest) {
                self.report(
                    self.error(Code::Musttail, call, message).with_label(self.span(obstacle), "this follows it"),
                );
            } else if let Some(why) = mismatch(self.module, self.function, &self.function[call]) {
                let error =
                    self.error(Code::Musttail, call, format!("this `musttail` call cannot be a tail call: {why}"));
                self.report(error.with_label(self.header(self.function), "the caller"));
            }
        }
    }

    fn after_tail_call(&self, call: Inst, rest: &[Inst]) -> Option<(&'static str, Inst)> {
        let casts_result = |inst: Inst| {
            self.function[inst].as_cast().is_some_and(|cast| cast.op == CastOp::BitCast && cast.value == call.into())
        };
        let (result, next) = match *rest {
            [cast, next, ..] if casts_result(cast) => (cast, next),
            _ => (call, *rest.first()?),
        };
        match self.function[next].as_ret().map(|ret| ret.value) {
            Some(None | Some(Value::Undef(_) | Value::Poison(_))) => None,
            Some(Some(value)) => {
                (value != result.into()).then_some(("the `ret` after a `musttail` call must return its result", next))
            }
            None => Some(("a `musttail` call must be followed at once by `ret`", next)),
        }
    }
}
