//! `call`, `invoke` and `callbr`. A call of an intrinsic that we know becomes that operation, declared or not.

use super::{Parser, Result, body::Scope, unsupported, upgrade};
use crate::lexer::Kind;
use coroscope_ir::Intrinsic::{CoroDestroy, CoroResume, CoroSubfnAddr};
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_ir::*;

impl<'t> Parser<'t> {
    pub(super) fn call(&mut self, scope: &mut Scope<'t, '_>) -> Result<Option<InstData>> {
        let tail = self.eat_parsed();
        let is_invoke = tail.is_none() && self.eat("invoke");
        let is_callbr = tail.is_none() && !is_invoke && self.eat("callbr");
        if !is_invoke && !is_callbr {
            self.expect("call")?;
        }
        let (opcode, flags) = (&self.text[self.last_span().range()], self.flags());
        let convention = self.convention()?;
        let result_attrs = self.value_attributes()?;
        self.global_address_space()?;
        let type_span = self.span();
        let written = self.ty()?;
        let (result, signature) = match &self.module.types[written] {
            TypeData::Function(signature) => (signature.result, Some(written)),
            _ => (written, None),
        };
        self.require_result(result, type_span)?;
        self.end_result(type_span)?;

        let name = if self.kind() == Kind::Global { self.name() } else { "".into() };
        if upgrade::is_dropped(&name) && !is_invoke && !is_callbr {
            self.bump();
            self.debug_record(&name, &mut scope.body.records)?;
            return Ok(None);
        }
        // LLVM's tests invoke `llvm.donothing` to keep a landing pad alive.
        let intrinsic = Intrinsic::from_name(&name).filter(|&it| !(is_invoke && it == Intrinsic::DoNothing));
        let (name_span, mut callee) = (self.span(), self.callee(scope, &name, intrinsic)?);
        self.expect("(")?;
        // A variadic function's `musttail` call ends in `...`, which the printer adds again.
        let is_forwarded =
            |parser: &mut Self| tail == Some(Tail::MustTail) && parser.ahead(1) == ")" && parser.eat("...");
        let arguments = self.list(")", |parser| (!is_forwarded(parser)).then(|| parser.argument(scope)).transpose())?;
        if tail == Some(Tail::MustTail) {
            self.check_forwarding(scope.function, signature, matches!(arguments.last(), Some(None)));
        }
        let (param_attrs, args): (Vec<_>, Vec<_>) = arguments.into_iter().flatten().unzip();

        if let (Some(Tail::MustTail), Some(which @ (CoroResume | CoroDestroy)), &[handle]) =
            (tail, intrinsic, &args[..])
        {
            callee = self.function_in_frame(scope, which, handle, name_span);
        }
        let op = match (intrinsic, callee) {
            (Some(intrinsic), None) => {
                // The operation keeps no type of its own, so one that is written out is compared here.
                let given: Vec<_> = args.iter().map(|&arg| self.module.type_of(scope.function, arg)).collect();
                if signature.is_some_and(|ty| !self.module.types.signature(ty).accepts(&given)) {
                    let message = "this call's arguments are not those of the type that it states";
                    self.diagnostics.push(Diagnostic::error(Code::TypeMismatch, type_span, message));
                }
                Op::Intrinsic(intrinsic)
            }
            (_, callee) => {
                let params = args.iter().map(|&arg| self.module.type_of(scope.function, arg)).collect();
                let signature = signature.unwrap_or_else(|| self.module.types.function(result, params));
                callee.into_iter().for_each(|callee| self.used_as_function(callee, signature));
                Op::Call(CallSite { signature, convention, tail })
            }
        };
        let mut data = InstData::new(op, result, callee.into_iter().chain(args), Origin::default());
        data.flags = self.suitable(&flags, opcode, result);
        let params_end = self.last_span();
        data.attrs = Attributes::new(self.function_attributes()?, result_attrs, param_attrs);
        self.place_in_call(scope.function, &mut data, (type_span, params_end));
        match data.intrinsic() {
            _ if !self.is("[") => {}
            Some(intrinsic) if intrinsic != Intrinsic::Assume => {
                let start = self.span();
                self.operand_bundles(scope, &mut data)?;
                return Err(unsupported(self.since(start), format_args!("operand bundles on `{}`", intrinsic.name())));
            }
            _ => self.operand_bundles(scope, &mut data)?,
        }
        if is_callbr {
            let Op::Call(site) = data.op else { return Err(unsupported(name_span, "`callbr` of this intrinsic")) };
            data.op = OpaqueOp::CallBr(site).into();
            self.expect("to")?;
            data.targets.push(self.label(scope)?);
            self.expect("[")?;
            data.targets.extend(self.list("]", |parser| parser.label(scope))?);
        } else if is_invoke {
            self.expect("to")?;
            data.targets.push(self.label(scope)?);
            self.expect("unwind")?;
            data.targets.push(self.label(scope)?);
        }
        Ok(Some(data))
    }

    /// Checks the end of a `musttail` call's arguments, which have just been read. Whether a variadic `signature` suits
    /// the caller is for the verifier to say.
    fn check_forwarding(&mut self, caller: &Function, signature: Option<Type>, forwards: bool) {
        let is_variadic = |ty| self.module.types.signature(ty).variadic;
        let (end, before) = (self.last_span(), self.tokens[self.at - 2].span);
        let error = |span, message| Diagnostic::error(Code::Musttail, span, message);
        if forwards && !is_variadic(caller.signature) {
            self.diagnostics.push(error(before, "`...` passes on the caller's further arguments, but it takes none"));
        } else if !forwards && is_variadic(caller.signature) && signature.is_some_and(is_variadic) {
            let message = "a `musttail` call passes on a variadic caller's further arguments, so it must end in `...`";
            let ending = if self.text[before.range()] == *"(" { "...)" } else { ", ...)" };
            self.diagnostics.push(error(end, message).with_fix(end, ending));
        }
    }

    fn callee(&mut self, scope: &mut Scope<'t, '_>, name: &str, intrinsic: Option<Intrinsic>) -> Result<Option<Value>> {
        if intrinsic.is_some() {
            self.bump();
            Ok(None)
        } else if self.is("asm") {
            self.inline_asm().map(Some)
        } else if name.starts_with("llvm.coro.") {
            Err(Diagnostic::error(
                Code::Unsupported,
                self.span(),
                format!("`@{name}` is not a coroutine intrinsic that coroscope knows"),
            ))
        } else {
            self.value(scope, Type::PTR).map(Some)
        }
    }

    /// Only a plain call can be `musttail`, so such a resume or destroy is read as coro-early would leave it.
    fn function_in_frame(
        &mut self,
        scope: &mut Scope<'t, '_>,
        which: Intrinsic,
        handle: Value,
        at: Span,
    ) -> Option<Value> {
        let args = [handle, Value::Int(Type::I8, (which == CoroDestroy).into())];
        let mut data = InstData::new(Op::Intrinsic(CoroSubfnAddr), Type::PTR, args, self.module.new_origin(at));
        data.name = Some(if which == CoroDestroy { "destroy.fn" } else { "resume.fn" }.into());
        Some(scope.function.append(scope.body.open?, data).into())
    }

    pub(super) fn argument(&mut self, scope: &mut Scope<'t, '_>) -> Result<(AttributeSet, Value)> {
        if self.is("metadata") {
            return Ok((AttributeSet::default(), self.metadata_argument()?));
        }
        let ty = self.parameter_type()?;
        let (attrs, start, value) = (self.value_attributes()?, self.span(), self.value(scope, ty)?);
        self.end_parameter(start)?;
        Ok((attrs, value))
    }
}
