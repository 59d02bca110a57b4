//! The rules that hold for a call and not for a function: its attributes against its callee and its arguments.

use super::{Checker, Owner, error};
use AttrKind::*;
use coroscope_ir::diag::{Code, Diagnostic};
use coroscope_ir::{AttrKind, Attribute, Flags, Function, InstData, Op, Tail, Value};

/// The intrinsics that must be told what an argument points to, by the start of their names.
const NEED_ELEMENT_TYPE: [(&str, usize); 3] = [
    ("preserve.array.access.index preserve.struct.access.index aarch64.ldxr aarch64.ldaxr arm.ldrex arm.ldaex", 0),
    ("aarch64.stxr aarch64.stlxr arm.strex arm.stlex", 1),
    ("experimental.gc.statepoint", 2),
];

struct Call<'a> {
    owner: Owner,
    caller: &'a Function,
    data: &'a InstData,
    /// Without the operands of bundles.
    args: &'a [Value],
    /// If it is called by name and with its own type.
    callee: Option<&'a Function>,
    /// Without `llvm.`.
    intrinsic: Option<&'a str>,
}

impl Call<'_> {
    /// An argument has the attributes of the call and those of the callee's parameter.
    fn attribute(&self, index: usize, kind: AttrKind) -> Option<&Attribute> {
        self.owner.attrs.param(index).get(kind).or_else(|| self.callee?.attrs.param(index).get(kind))
    }
}

impl Checker<'_> {
    pub(super) fn instruction(&mut self, caller: &Function, data: &InstData) {
        let module = self.module;
        let site = match data.op {
            Op::Call(site) => Some(site),
            Op::Intrinsic(_) if !data.attrs.sets().is_empty() => None,
            _ => return,
        };
        let in_bundles: usize = data.attrs.function().bundles().map(|(_, count)| count).sum();
        let args = &data.call_args()[..data.call_args().len().saturating_sub(in_bundles)];
        let signature = site.map(|site| module.types.signature(site.signature));
        let named = data.callee().and_then(|callee| module.function_at(callee)).map(|callee| &**callee);
        let callee = named.filter(|callee| site.is_some_and(|site| site.signature == callee.signature));
        let intrinsic = data.intrinsic().map(|it| it.name()).or_else(|| named?.name().strip_prefix("llvm."));
        let mut owner = Owner {
            wraps_call: intrinsic.is_some_and(|name| name.starts_with("experimental.gc.statepoint")),
            attrs: data.attrs.clone(),
            result: data.ty,
            params: args.iter().map(|&arg| module.type_of(caller, arg)).collect(),
            fixed: signature.map_or(args.len(), |it| it.params.len().min(args.len())),
            is_variadic: signature.is_some_and(|it| it.variadic),
            span: module.span(data.origin),
        };
        self.owner(&mut owner);
        let call = Call { owner, caller, data, args, callee, intrinsic };

        self.of_whole_call(&call);
        self.element_types(&call);
        for index in 0..call.owner.fixed {
            self.immediate(&call, index);
            self.passed_in_place(&call, index);
        }
    }

    fn of_whole_call(&mut self, call: &Call) {
        let (owner, set) = (&call.owner, call.owner.attrs.function());
        // LLVM gives an intrinsic its attributes, whatever its declaration says.
        let named = call.data.callee().and_then(|callee| self.module.function_at(callee));
        let may_speculate = match call.data.intrinsic() {
            Some(intrinsic) => !intrinsic.has_side_effects(),
            None => call.intrinsic.is_some() || named.is_some_and(|callee| callee.has(Speculatable)),
        };
        if let Some(attribute) = set.get(Speculatable).filter(|_| !may_speculate) {
            let message = "a call can be `speculatable` only if its callee is, for it may be run with any arguments";
            self.remove(owner, Code::AttributePlacement, attribute, message);
        }
        match (set.get(Preallocated), call.intrinsic == Some("call.preallocated.arg")) {
            (Some(attribute), false) => {
                let message = "only a call of `llvm.call.preallocated.arg` can be `preallocated` as a whole";
                self.remove(owner, Code::AttributePlacement, attribute, message);
            }
            (None, true) => self.missing(call, "this call must say what it makes room for, as in `preallocated(i32)`"),
            _ => {}
        }
    }

    /// Inline assembly has rules of its own.
    fn element_types(&mut self, call: &Call) {
        let owner = &call.owner;
        if let Some(name) = call.intrinsic {
            let is_named = |stem| name.strip_prefix(stem).is_some_and(|rest| rest.starts_with(".p"));
            if let Some(&(_, index)) = NEED_ELEMENT_TYPE.iter().find(|(stems, _)| stems.split(' ').any(is_named))
                && !call.data.attrs.param(index).has(ElementType)
            {
                self.missing(
                    call,
                    &format!("argument {} must say what it points to, as in `elementtype(i32)`", index + 1),
                );
            }
        } else if call.data.callee().and_then(|callee| self.module.asm_at(callee)).is_none() {
            for (_, attribute) in owner.params_with(ElementType).filter(|&(index, _)| index < owner.fixed) {
                let message = "`elementtype` is only for intrinsics and inline assembly";
                self.remove(owner, Code::AttributePlacement, attribute, message);
            }
        }
    }

    fn immediate(&mut self, call: &Call, index: usize) {
        let Some(immarg) = call.attribute(index, ImmArg) else { return };
        if call.intrinsic.is_none() {
            if let Some(own) = call.owner.attrs.param(index).get(ImmArg) {
                self.remove(&call.owner, Code::AttributePlacement, own, "`immarg` is only for intrinsics");
            }
            return;
        }
        let (arg, ty, types) = (call.args[index], call.owner.params[index], &self.module.types);
        let is_literal = match arg {
            Value::Int(..) | Value::Float(..) | Value::Zero(_) => true,
            // LLVM works out a constant expression as it reads it, unless that needs an address.
            Value::Const(_) => self.module.symbols_in(vec![arg]).is_empty(),
            _ => false,
        };
        if !is_literal || !(types.is_any_float(ty) || super::single::int_bits(types, ty).is_some()) {
            return self.bad_argument(call, index, immarg, "must be a number that is written out");
        }
        let range = call.owner.attrs.param(index).range().or_else(|| call.callee?.attrs.param(index).range());
        if let (Some(range), Some(attribute), Some(number)) = (range, call.attribute(index, Range), arg.as_int())
            && !range.contains(number.into())
        {
            self.bad_argument(
                call,
                index,
                attribute,
                &format!("must be at least {} and below {}", range.low, range.high),
            );
        }
    }

    /// The arguments that are no mere pointers, and so must come from the right instruction.
    fn passed_in_place(&mut self, call: &Call, index: usize) {
        let arg = call.args[index];
        if let Some(attribute) = call.attribute(index, SwiftError).filter(|_| !call.caller.is_swifterror(arg)) {
            self.bad_argument(call, index, attribute, "must be an `alloca swifterror` or a `swifterror` parameter");
        }
        if let Some(attribute) = call.attribute(index, InAlloca).filter(|_| is_in_plain_alloca(call.caller, arg)) {
            self.bad_argument(call, index, attribute, "must be made by `alloca inalloca`, not by a plain `alloca`");
        }
        if let Some(attribute) = call.attribute(index, Preallocated) {
            let has_bundle = call.data.attrs.function().bundles().any(|(tag, _)| tag == "\"preallocated\"");
            if has_bundle == matches!(call.data.op, Op::Call(site) if site.tail == Some(Tail::MustTail)) {
                let rule = "takes its room from either a `\"preallocated\"` bundle or, under `musttail`, the caller";
                self.bad_argument(call, index, attribute, rule);
            }
        }
    }

    fn bad_argument(&mut self, call: &Call, index: usize, attribute: &Attribute, rule: &str) {
        let message = format!("argument {} has `{}`, so it {rule}", index + 1, attribute.kind.keyword());
        let error = error(Code::AttributeConflict, attribute, &message, "").at(call.owner.span);
        self.diagnostics.push(error.with_label(attribute.span, "said here"));
    }

    fn missing(&mut self, call: &Call, message: &str) {
        self.diagnostics.push(Diagnostic::error(Code::AttributePlacement, call.owner.span, message));
    }
}

fn is_in_plain_alloca(function: &Function, address: Value) -> bool {
    // Unreachable code may hold a cycle of offsets.
    const STEPS: usize = 32;
    let base = |data: &&InstData| {
        let offset = data.as_gep().filter(|_| data.flags.contains(Flags::INBOUNDS))?;
        Some(&function[offset.base.as_inst()?])
    };
    let root = std::iter::successors(address.as_inst().map(|inst| &function[inst]), base).take(STEPS).last();
    root.is_some_and(|data| matches!(data.op, Op::Alloca { .. }) && !data.flags.contains(Flags::INALLOCA))
}
