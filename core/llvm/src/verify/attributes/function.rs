//! The rules that hold for a function and not for a call.

use super::{Checker, Owner, error};
use AttrKind::*;
use coroscope_ir::diag::Code;
use coroscope_ir::{AttrKind, Attribute, Function, Type, Value};

impl Checker<'_> {
    pub(super) fn function(&mut self, function: &Function) {
        let mut owner = Owner {
            attrs: function.attrs.clone(),
            result: function.result,
            params: function.params.iter().map(|param| param.ty).collect(),
            fixed: function.params.len(),
            is_variadic: self.module.types.signature(function.signature).variadic,
            wraps_call: false,
            span: self.module.span(function.header.origin),
        };
        self.owner(&mut owner);
        let (owner, set) = (&owner, owner.attrs.function());
        self.convention(owner, function.convention);
        if let Some((_, sret)) = owner.params_with(StructRet).next().filter(|_| function.result != Type::VOID) {
            let message = "a function with an `sret` parameter gives its result there, so it must return `void`";
            self.refuse(owner, Code::AttributeConflict, sret, message);
        }
        for (_, immarg) in owner.params_with(ImmArg).filter(|_| !function.name().starts_with("llvm.")) {
            self.remove(owner, Code::AttributePlacement, immarg, "`immarg` is only for intrinsics");
        }
        for (_, element) in owner.params_with(ElementType) {
            let message = "`elementtype` is only for intrinsics and inline assembly, and belongs on the call";
            self.remove(owner, Code::AttributePlacement, element, message);
        }
        for attribute in set.iter().filter(|it| it.kind == Builtin || it.is_setting("aarch64_zt0_undef")) {
            let message = format!("{} belongs on a call, not on a function", super::quoted(attribute));
            self.remove(owner, Code::AttributePlacement, attribute, &message);
        }
        set.get(JumpTable).into_iter().for_each(|attribute| self.jump_table(owner, function, attribute));
        set.get(Naked).into_iter().for_each(|attribute| self.naked(function, attribute));
    }

    fn jump_table(&mut self, owner: &Owner, function: &Function, attribute: &Attribute) {
        let has = |word| function.header.qualifiers.contains(&word);
        let message = "`jumptable` gives the function another address, so the function must be `unnamed_addr`";
        if has("local_unnamed_addr") {
            self.refuse(owner, Code::AttributeConflict, attribute, message);
        } else if !has("unnamed_addr") {
            let error = error(Code::AttributeConflict, attribute, message, "Say that its address does not matter.");
            let error = error.with_fix(function.params_end.behind(), " unnamed_addr");
            self.diagnostics.push(self.applied(owner, attribute, error));
        }
    }

    fn naked(&mut self, function: &Function, attribute: &Attribute) {
        let mut users = function.instructions().map(|(_, data)| data);
        if let Some(user) = users.find(|data| data.args.iter().any(|arg| matches!(arg, Value::Param(_)))) {
            let message = "a `naked` function has no prologue to fetch its parameters, so it cannot use them";
            let error = error(Code::AttributeConflict, attribute, message, "").at(self.module.span(user.origin));
            self.diagnostics.push(error.with_label(attribute.span, "said here"));
        }
    }
}
