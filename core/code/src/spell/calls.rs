//! Calls, as the source would make them.
//!
//! | The IR calls | The text |
//! |---|---|
//! | `Task::await_ready(&task)` | `task.await_ready()` |
//! | `square(&task, n)`, whose first parameter is for its result | `task = square(n)` |
//! | `Task::Task(&task, handle)` | `new (&task) Task(handle)` |
//! | `operator<<(&out, n)` | `out << n` |
//! | The function at the start of `frame`, with `frame` | `frame->resume(frame)` |
//! | `llvm.coro.begin(id, memory)` | `coro_begin(id, memory)` |

use super::Speller;
use super::code::{Code, Precedence, list};
use super::places::Want;
use crate::tree::{Expr, Kind};
use crate::types::{Form, LAST_REGISTER, Need, Parameter, Passing, Signature, Ty};
use coroscope_ir::{Attributes, CallSite, Convention, Intrinsic, Op, Type, Value};

impl Speller<'_> {
    pub(super) fn call(&self, expr: &Expr) -> Code {
        let (site, callee, arguments) = match (expr.op(), expr.operands.split_first()) {
            (Some(&Op::Call(site)), Some((callee, arguments))) => (site, callee, arguments),
            (Some(&Op::Intrinsic(intrinsic)), _) => return self.intrinsic(intrinsic, expr),
            _ => unreachable!("only a call is given"),
        };
        let signature = self.signature_of(expr, site, callee);
        let Some(symbol) = callee.as_constant().and_then(Value::as_global) else {
            return self.call_through_pointer(site, callee, arguments, &signature);
        };
        let name = match signature.name.strip_prefix("__cxa_") {
            Some(name @ ("begin_catch" | "end_catch")) => self.exception_function(name),
            _ => {
                self.types.need(Need::Global(symbol));
                format!("{}{}", signature.qualifier, signature.name)
            }
        };
        self.direct_call(&name, &signature, arguments)
    }

    fn signature_of(&self, expr: &Expr, site: CallSite, callee: &Expr) -> Signature {
        let (symbol, none) = (callee.as_constant().and_then(Value::as_global), Attributes::default());
        let attrs = self.function.zip(expr.inst).map_or(&none, |(function, inst)| &function[inst].attrs);
        self.types.signature(symbol, site.signature, attrs)
    }

    /// The function that an expression calls, without its class.
    pub fn callee_name(&self, expr: &Expr) -> Option<String> {
        let (&Op::Call(site), callee) = (expr.op()?, expr.operands.first()?) else { return None };
        Some(self.signature_of(expr, site, callee).name)
    }

    /// The class of the result, if the IR has none because that class is empty.
    pub fn empty_result(&self, expr: &Expr) -> Option<Ty> {
        let (&Op::Call(site), callee) = (expr.op()?, expr.operands.first()?) else { return None };
        let Signature { result, parameters, .. } = self.signature_of(expr, site, callee);
        let is_built = parameters.iter().any(|it| it.passing == Passing::Result);
        (expr.ty == Type::VOID && !is_built && self.types.is_class(&result)).then_some(result)
    }

    /// The object of a member call, and its arguments.
    pub fn object_and_arguments(&self, expr: &Expr) -> Option<(Code, String)> {
        let (&Op::Call(site), (callee, arguments)) = (expr.op()?, expr.operands.split_first()?) else { return None };
        let Arguments { object, written, .. } = self.arguments(&self.signature_of(expr, site, callee), arguments);
        Some((object?, list(&written)))
    }

    pub(super) fn exception_function(&self, name: &str) -> String {
        self.types.need(Need::Exceptions);
        name.into()
    }

    fn arguments(&self, signature: &Signature, arguments: &[Expr]) -> Arguments {
        let (mut all, mut given) = (Arguments::default(), arguments.iter());
        for parameter in &signature.parameters {
            if parameter.passing == Passing::Omitted {
                all.written.push(Code::atom("{}", parameter.ty.clone()));
                continue;
            }
            let Some(argument) = given.next() else { break };
            match parameter.passing {
                Passing::Result => all.result = Some(self.referent(argument, &parameter.ty)),
                Passing::This => all.object = Some(self.referent(argument, &parameter.ty)),
                Passing::Reference | Passing::Copy => all.written.push(self.referent(argument, &parameter.ty)),
                Passing::RvalueReference => {
                    let object = self.referent(argument, &parameter.ty);
                    let has_name = !object.text.ends_with(')') && !object.text.contains("temporary");
                    all.written.push(if has_name {
                        Code::atom(format!("std::move({})", object.text), object.ty)
                    } else {
                        object
                    });
                }
                // The first half has named the whole struct, if both are loaded from it.
                Passing::SecondHalf
                    if all.written.last().is_some_and(|it| self.types.is_class(&it.ty))
                        && matches!(argument.op(), Some(Op::Load(_))) => {}
                _ => all.written.push(self.converted(argument, &parameter.ty)),
            }
        }
        all.written.extend(given.map(|argument| self.of_exact_width(argument)));
        all
    }

    fn direct_call(&self, name: &str, signature: &Signature, arguments: &[Expr]) -> Code {
        let Arguments { result, object, mut written } = self.arguments(signature, arguments);
        if let Some(symbol) = signature.packs {
            self.types.need(Need::Arguments(symbol));
            // C++ narrows nothing between braces by itself.
            let exact = |(code, it): (Code, &Parameter)| {
                if code.ty == it.ty || code.literal.is_some() { code } else { self.cast(&code, it.ty.clone()) }
            };
            let rest: Vec<Code> =
                written.drain(LAST_REGISTER..).zip(&signature.parameters[LAST_REGISTER..]).map(exact).collect();
            written.push(Code::new(
                format!("{name}_more_arguments = {{{}}}", list(&rest)),
                Precedence::Assignment,
                Ty::Void,
            ));
        }
        let ty = match self.types.pointee(&signature.result) {
            Some(referent) if signature.returns_reference => referent,
            _ => signature.result.clone(),
        };
        let operands: Vec<Code> = object.iter().chain(&written).cloned().collect();
        let call = match (signature.name.strip_prefix("operator"), &object) {
            (Some(operator), _) if let Some(call) = self.operator(operator, &operands, &ty) => call,
            (_, Some(object)) if signature.form == Form::Constructor => {
                let class = if self.types.is_class(&object.ty) && signature.qualifier.starts_with("std::") {
                    self.types.name(&object.ty)
                } else {
                    signature.qualifier.trim_end_matches("::").into()
                };
                Code::new(
                    format!("new ({}) {class}({})", object.clone().address().text, list(&written)),
                    Precedence::Prefix,
                    Ty::Void,
                )
            }
            (_, Some(object)) => object.member(&signature.name, Ty::Void).called(&written, ty),
            (_, None) => Code::atom(name, Ty::Void).called(&written, ty),
        };
        match result {
            Some(result) => result.infix("=", &call, Ty::Void),
            None if signature.returns_reference => call.address(),
            None => call,
        }
    }

    fn operator(&self, operator: &str, operands: &[Code], ty: &Ty) -> Option<Code> {
        // The demangler writes the arguments of a template behind its name.
        let operator = if operator.starts_with(' ') { operator } else { operator.split(' ').next()? };
        let is_conversion =
            operator.starts_with(' ') && !["new", "delete", "co_await"].iter().any(|it| operator[1..].starts_with(it));
        Some(match (operator, operands) {
            ("()", [object, arguments @ ..]) => object.called(arguments, ty.clone()),
            ("[]", [object, index]) => object.element(index, ty.clone()),
            ("*" | "!" | "-" | "+" | "~" | "++" | "--", [operand]) => operand.prefixed(operator, ty.clone()),
            ("++" | "--", [operand, _]) => Code::atom(operand.within(Precedence::Postfix) + operator, ty.clone()),
            // `x = f()` is kept for a call that builds its result in `x`.
            ("=", [_, right]) if right.text.ends_with(')') && !right.text.starts_with("std::move(") => return None,
            (_, [left, right]) if Precedence::of(operator).is_some() => left.infix(operator, right, ty.clone()),
            (_, [object]) if is_conversion => self.cast(object, ty.clone()),
            _ => return None,
        })
    }

    fn call_through_pointer(&self, site: CallSite, callee: &Expr, arguments: &[Expr], signature: &Signature) -> Code {
        if let (Convention::FastCc, [handle]) = (site.convention, arguments)
            && let Some(slot) = self.clone_slot(callee, handle)
        {
            let handle = self.expr(handle);
            let is_frame = matches!(self.types.pointee(&handle.ty), Some(Ty::Frame(_) | Ty::FrameWith(_)));
            let frame = if is_frame { handle } else { self.cast(&handle, Ty::Frame(None).pointer()) };
            return frame.clone().dereferenced(Ty::Void).member(slot, Ty::Void).called(&[frame], Ty::Void);
        }
        let (code, is_async) = (self.expr(callee), site.convention == Convention::SwiftTailCc);
        if let (Some(Ty::Clone(frame)), [handle]) = (self.types.pointee(&code.ty), arguments)
            && *frame != Ty::Auto
        {
            return code.called(&[self.converted(handle, &Ty::Pointer(frame))], Ty::Void);
        }
        let wanted = Ty::Function { signature: site.signature, is_async }.pointer();
        let function = match callee.kind {
            Kind::Constant(value) if self.types.printer.module.asm_at(value).is_some() => code,
            Kind::Constant(_) => self.cast(&code, wanted),
            _ if callee.is(Intrinsic::CoroSubfnAddr) => code,
            _ => self.as_pointer(code, &wanted),
        };
        let Arguments { result, written, .. } = self.arguments(signature, arguments);
        let call = function.called(&written, signature.result.clone());
        result.map_or_else(|| call.clone(), |result| result.infix("=", &call, Ty::Void))
    }

    /// The slot of the handle's own frame that the callee is loaded from.
    fn clone_slot(&self, callee: &Expr, handle: &Expr) -> Option<&'static str> {
        let (Op::Load(_), [address]) = (callee.op()?, &callee.operands[..]) else { return None };
        let (base, bytes) = match (&address.kind, &address.operands[..]) {
            (Kind::Offset(offset), [base]) if !address.is_like(handle) => (base, offset.bytes as u64),
            _ => (address, 0),
        };
        let is_second = bytes == self.types.ir().target().pointer.size;
        (base.is_like(handle) && (bytes == 0 || is_second)).then_some(if is_second { "destroy" } else { "resume" })
    }

    fn intrinsic(&self, intrinsic: Intrinsic, expr: &Expr) -> Code {
        use Intrinsic::*;
        let (ty, operands) = (self.types.of_ir(expr.ty), &expr.operands[..]);
        let (name, shown) = match (intrinsic, operands) {
            (Memcpy, [to, from, length, _]) if let Some(copy) = self.copy(to, from, length) => return copy,
            (Memcpy | Memmove | Memset, [shown @ .., _]) => {
                self.types.need(Need::Prelude(match intrinsic {
                    Memcpy => "extern \"C\" void* memcpy(void*, const void*, uint64_t);",
                    Memmove => "extern \"C\" void* memmove(void*, const void*, uint64_t);",
                    _ => "extern \"C\" void* memset(void*, int, uint64_t);",
                }));
                (intrinsic.name().into(), shown)
            }
            (CoroAwaitSuspendVoid | CoroAwaitSuspendBool | CoroAwaitSuspendHandle, [awaiter, handle, _]) => {
                let call = self
                    .referent(awaiter, &Ty::Void)
                    .member("await_suspend", Ty::Void)
                    .called(&[self.expr(handle)], ty);
                return if intrinsic == CoroAwaitSuspendHandle {
                    Code::atom(call.text + ".resume()", Ty::Void)
                } else {
                    call
                };
            }
            // A suspend with no `coro_save` before it saves by itself.
            (CoroSuspend, [save, _]) => ("suspend".into(), &operands[..usize::from(save.as_read().is_some())]),
            (CoroSave, [handle]) if handle.as_constant().is_some() => ("coro_save".into(), &[][..]),
            (CoroSuspendRetcon | CoroSuspendAsync, _) => ("suspend".into(), operands),
            (EhTypeidFor, [info]) => return self.expr(info).dereferenced(Ty::Void).typed(ty),
            (Expect, [value, _]) | (ThreadLocalAddress, [value]) => return self.expr(value),
            (FMulAdd, [a, b, c]) => {
                let product = self.expr(a).infix("*", &self.expr(b), ty.clone());
                return match (c.op(), &c.operands[..]) {
                    (Some(Op::FNeg), [subtrahend]) => product.infix("-", &self.expr(subtrahend), ty),
                    _ => product.infix("+", &self.expr(c), ty),
                };
            }
            (Trap, _) => ("__builtin_trap".into(), operands),
            _ => (intrinsic.name().replace('.', "_"), operands),
        };
        let count = shown.iter().rposition(|it| it.as_constant() != Some(Value::NONE)).map_or(0, |last| last + 1);
        let argument =
            |it: &Expr| if self.types.ir().is_pointer(it.ty) { self.pointer(it, Want::Any) } else { self.expr(it) };
        Code::atom(name, Ty::Void).called(&shown[..count].iter().map(argument).collect::<Vec<_>>(), ty)
    }

    /// A `memcpy` of a whole object of a class is its assignment.
    fn copy(&self, to: &Expr, from: &Expr, length: &Expr) -> Option<Code> {
        let size = length.as_constant()?.as_int()? as u64;
        let (to, from) = (self.whole(to, size).filter(|it| self.types.is_class(&it.ty))?, self.whole(from, size)?);
        self.types.are_alike(&to.ty, &from.ty).then(|| to.infix("=", &from, Ty::Void))
    }
}

#[derive(Default)]
struct Arguments {
    result: Option<Code>,
    object: Option<Code>,
    written: Vec<Code>,
}
