//! Operand bundles, such as `[ "ptrauth"(i32 0, i64 %salt) ]`, and the operands that the known tags take.

use super::{Parser, Result, body::Scope, opaque};
use crate::lexer::Kind;
use coroscope_ir::diag::{Code, Diagnostic};
use coroscope_ir::{AttrKind, AttrValue, Attribute, Function, InstData, Intrinsic, Type, Value};

/// The tags of which a call may have only one.
const SINGLE: &str =
    "deopt gc-transition gc-live cfguardtarget ptrauth kcfi preallocated convergencectrl clang.arc.attachedcall";

impl<'t> Parser<'t> {
    /// The operands follow the call's arguments, and an attribute counts them. Those of an assumption are hints, which
    /// are safe to forget.
    pub(super) fn operand_bundles(&mut self, scope: &mut Scope<'t, '_>, call: &mut InstData) -> Result<()> {
        self.expect("[")?;
        if self.is("]") {
            return Err(self.expected("a bundle's tag, in quotes"));
        }
        let (is_assumption, mut seen) = (call.is(Intrinsic::Assume), Vec::new());
        let bundles = self.list("]", |parser| {
            let (quoted, (tag, span)) =
                (parser.ahead(0), parser.expect_name(Kind::String, "a bundle's tag, in quotes")?);
            if tag == "funclet" {
                return Err(opaque::funclets(span));
            }
            parser.expect("(")?;
            let operands = parser.list(")", |parser| Ok(parser.argument(scope)?.1))?;
            let single = SINGLE.split(' ').find(|&it| it == tag);
            let problem = if single.is_some_and(|it| seen.contains(&it)) {
                Some("stands twice, but a call may have only one")
            } else {
                seen.extend(single);
                parser.bundle_problem(scope.function, &tag, &operands, is_assumption)
            };
            if let Some(problem) = problem {
                let message = format!("the bundle `{quoted}` {problem}");
                parser.diagnostics.push(Diagnostic::error(Code::TypeMismatch, parser.since(span), message));
            }
            call.args.extend(operands.iter().copied().filter(|_| !is_assumption));
            Ok(Attribute {
                kind: AttrKind::Bundle,
                value: AttrValue::Bundle(quoted.into(), operands.len() as u32),
                span,
            })
        })?;
        if !is_assumption {
            *call.attrs.function_mut() = call.attrs.function().iter().cloned().chain(bundles).collect();
        }
        Ok(())
    }

    fn bundle_problem(
        &self,
        function: &Function,
        tag: &str,
        operands: &[Value],
        is_assumption: bool,
    ) -> Option<&'static str> {
        let (types, ty) = (&self.module.types, |value| self.module.type_of(function, value));
        let (is_pointer, is_int) = (|&it: &Value| types.is_pointer(ty(it)), |&it: &Value| types.is_any_int(ty(it)));
        let (holds, rule) = match (is_assumption, tag) {
            (false, "cfguardtarget") => (operands.len() == 1, "takes one operand"),
            (false, "kcfi") => (matches!(operands, [Value::Int(Type::I32, _)]), "takes one constant `i32`"),
            (false, "ptrauth") => (
                matches!(*operands, [Value::Int(Type::I32, _), salt] if ty(salt) == Type::I64),
                "takes a constant `i32` and an `i64`",
            ),
            (false, "preallocated" | "convergencectrl") => {
                (matches!(*operands, [token] if ty(token) == Type::TOKEN), "takes one token")
            }
            (false, _) | (true, "ignore") => return None,
            (true, "separate_storage") => {
                (operands.len() == 2 && operands.iter().all(is_pointer), "takes two pointers")
            }
            (true, "align") => (
                matches!(operands, [address, rest @ ..]
                    if is_pointer(address) && matches!(rest.len(), 1 | 2) && rest.iter().all(is_int)),
                "takes a pointer, an alignment and perhaps an offset",
            ),
            (true, _) => (AttrKind::from_keyword(tag).is_some(), "names no attribute, so it cannot be assumed"),
        };
        (!holds).then_some(rule)
    }
}
