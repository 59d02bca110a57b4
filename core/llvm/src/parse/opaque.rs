//! The instructions and constants that are kept [opaque](coroscope_ir::OpaqueOp).

use super::{Parser, Result, unsupported};
use crate::lexer::{self, Kind};
use crate::type_name;
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_ir::*;

const ASM_KEYWORDS: [&str; 4] = ["sideeffect", "alignstack", "inteldialect", "unwind"];
/// The operations of `atomicrmw` that are no [`RmwOp`], or are one only for `float` and `double`.
pub(super) const OTHER_UPDATES: [&str; 10] =
    ["fadd", "fsub", "fmax", "fmin", "fmaximum", "fminimum", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat"];

impl<'t> Parser<'t> {
    /// Makes an ordinary instruction opaque if the passes would draw wrong conclusions from it.
    pub(super) fn hide_if_unmodelled(&self, function: &Function, data: &mut InstData) {
        let element = match data.op {
            // These only pass a value on, whatever its size.
            Op::Call(_) | Op::Intrinsic(_) | Op::Phi | Op::Ret | Op::Opaque(_) => return,
            _ if data.is_terminator() || data.is_landingpad() => return,
            Op::Alloca { element, .. } | Op::GetElementPtr(element) => element,
            _ => data.ty,
        };
        let computes = !matches!(
            data.op,
            Op::Load(_)
                | Op::Store(_)
                | Op::Select
                | Op::Freeze
                | Op::ExtractValue(_)
                | Op::InsertValue(_)
                | Op::Cast(CastOp::BitCast)
        );
        let types = &self.module.types;
        let mut used = data.args.iter().map(|&arg| self.module.type_of(function, arg)).chain([data.ty]);
        let is_unmodelled = |ty| types.has_unknown_size(ty) || (computes && types.is_huge(ty));
        if used.any(is_unmodelled) || types.has_unknown_size(element) || data.flags.contains(Flags::INALLOCA) {
            data.op = OpaqueOp::Like(data.op.clone()).into();
        }
    }

    /// A constant of over 128 bits, wrapped to its width: in decimal, or in hexadecimal behind `u0x`.
    pub(super) fn huge_integer(&mut self, ty: Type, bits: u32) -> Result<Value> {
        let text = self.ahead(0);
        let (digits, radix) =
            text.strip_prefix("u0x").map_or((text.trim_start_matches('-'), 10), |digits| (digits, 16));
        let (mut bytes, is_negative) = (vec![0u8; bits.div_ceil(8) as usize], text.starts_with('-'));
        for digit in digits.chars() {
            let digit = digit.to_digit(radix).filter(|_| digits.len() <= bits as usize);
            let digit = digit.ok_or_else(|| self.expected(&format!("an integer of {bits} bits")))?.cast_signed();
            let mut carry = if is_negative { -digit } else { digit };
            for byte in &mut bytes {
                carry += i32::from(*byte) * radix.cast_signed();
                (*byte, carry) = (carry as u8, carry >> 8);
            }
        }
        bytes.last_mut().into_iter().for_each(|top| *top &= u8::MAX >> (bits.next_multiple_of(8) - bits));
        self.bump();
        Ok(self.module.intern(Constant::Bytes(ty, bytes)))
    }

    /// `asm sideeffect "pause", "~{memory}"`
    pub(super) fn inline_asm(&mut self) -> Result<Value> {
        self.expect("asm")?;
        let keywords = ASM_KEYWORDS.into_iter().filter(|word| self.eat(word)).collect();
        let template = lexer::unescape(self.ahead(0));
        self.expect_name(Kind::String, "the asm's instructions, in quotes")?;
        self.expect(",")?;
        let constraints = self.expect_name(Kind::String, "the asm's constraints, in quotes")?.0.into();
        Ok(self.opaque_constant(Type::PTR, OpaqueOp::Asm(InlineAsm { keywords, template, constraints }), Vec::new()))
    }

    /// `keyword (ptr @f, i32 0)`
    pub(super) fn keyword_constant(&mut self, keyword: &'static str, ty: Type) -> Result<Value> {
        let start = self.span();
        self.expect(keyword)?;
        self.expect("(")?;
        let operands = self.list(")", Self::typed_constant)?;
        let (types, type_of) = (&self.module.types, |value| self.module.constant_type(value));
        let is_pointer = |&value: &Value| types.is_pointer(type_of(value));
        let fits = match (keyword, &operands[..]) {
            ("splat", &[lane]) => type_of(lane) == types.scalar(ty) && type_of(lane) != ty,
            ("ptrauth", [pointer, Value::Int(Type::I32, _)]) => is_pointer(pointer),
            ("ptrauth", [pointer, Value::Int(Type::I32, _), Value::Int(Type::I64, _), rest @ ..]) => {
                is_pointer(pointer) && rest.len() <= 2 && rest.iter().all(is_pointer)
            }
            _ => false,
        };
        if !fits {
            let message = match keyword {
                "splat" => format!("`splat` takes one lane of `{}`", type_name(&self.module, ty)),
                _ => "`ptrauth` takes a pointer and an `i32` key, and then perhaps an `i64` and pointers".to_owned(),
            };
            return Err(Diagnostic::error(Code::TypeMismatch, self.since(start), message));
        }
        Ok(self.opaque_constant(ty, OpaqueOp::Keyword(keyword), operands))
    }

    /// `no_cfi @f`
    pub(super) fn equivalent_function(&mut self, keyword: &'static str) -> Result<Value> {
        self.expect(keyword)?;
        if self.kind() != Kind::Global {
            return Err(self.expected("a function's name"));
        }
        let function = Value::Global(self.global_reference());
        Ok(self.opaque_constant(Type::PTR, OpaqueOp::Equivalent(keyword), vec![function]))
    }

    /// `metadata !"round.dynamic"`, or `metadata !7`, whose node is then written in place.
    pub(super) fn metadata_argument(&mut self) -> Result<Value> {
        let (ty, start) = (self.ty()?, self.span());
        if self.kind() != Kind::Metadata {
            return Err(unsupported(start, "a value as a `metadata` argument"));
        }
        if self.bump() == "!" {
            self.skip_group()?;
        }
        let text = self.debug_info.metadata.written_in_place(&self.text[self.since(start).range()]);
        let text = text.ok_or_else(|| unsupported(self.since(start), "this node as a `metadata` argument"))?;
        Ok(self.opaque_constant(ty, OpaqueOp::Metadata(text.into()), Vec::new()))
    }

    fn opaque_constant(&mut self, ty: Type, op: OpaqueOp, operands: Vec<Value>) -> Value {
        self.module.intern(Constant::Expr(ty, op.into(), operands))
    }
}

pub(super) fn funclets(span: Span) -> Diagnostic {
    Diagnostic::error(Code::Unsupported, span, FUNCLETS).with_help(
        "Compile with `-fno-exceptions`, or for MinGW (`--target=x86_64-w64-windows-gnu`), Linux or macOS, whose \
         exceptions use `landingpad`.",
    )
}

const FUNCLETS: &str = "coroscope does not support funclets (`cleanuppad`, `catchpad` and `catchswitch`), the exceptions of Microsoft's ABI and of `-fwasm-exceptions`";

/// The first complaint about funclets, which explains all other errors in such a module.
pub(super) fn first_funclet(diagnostics: &[Diagnostic]) -> Option<Diagnostic> {
    diagnostics.iter().find(|diagnostic| diagnostic.message == FUNCLETS).cloned()
}
