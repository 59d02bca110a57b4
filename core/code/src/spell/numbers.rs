//! Arithmetic, comparisons and casts.
//!
//! In the IR an operation has a sign, and in C++ a type has one. C++ also computes with `int` where the IR has `i8`.
//! To need few casts, the type of an integer's text may differ from the IR's, by two rules:
//!
//! - If it is *narrower*, its value is the right one, read with a sign. So a `sext` is not written at all.
//! - If it is *as wide or wider*, its low bits are the right ones. That is enough for `+`, `*` and an assignment. A
//!   division or a comparison asks for [`Speller::signed`] or `unsigned`, which add a cast if one is needed.
//!
//! Signed arithmetic wraps, as it does under `-fwrapv`.

use super::Speller;
use super::code::{Code, Precedence};
use crate::tree::Expr;
use crate::types::{Need, Ty};
use coroscope_ir::debug_info::{Encoding, TypeKind};
use coroscope_ir::{BinaryOp, CastOp, FloatPredicate, IntPredicate, Op, Type};

/// Some processors could otherwise round `a * b + c` only once.
const NO_CONTRACTION: &str = "#pragma STDC FP_CONTRACT OFF";

impl Speller<'_> {
    fn bits(&self, expr: &Expr) -> u32 {
        self.types.ir().int_bits(expr.ty).unwrap_or(64)
    }

    /// The width and the sign that C++ sees.
    fn kind(&self, code: &Code) -> (u32, bool) {
        match self.types.shape(&code.ty) {
            Ty::Bool => (1, false),
            Ty::Int { bits, is_signed } => (bits, is_signed),
            other => (self.types.size(&other).clamp(1, 16) as u32 * 8, true),
        }
    }

    pub(super) fn integer(&self, value: i64) -> Code {
        let bits = if value.unsigned_abs() <= i32::MAX as u64 { 32 } else { 64 };
        let text = if value == i64::MIN { "INT64_MIN".into() } else { value.to_string() };
        let precedence = if value < 0 { Precedence::Prefix } else { Precedence::Postfix };
        let mut code = Code::new(text, precedence, Ty::Int { bits, is_signed: true });
        code.literal = Some(value);
        code
    }

    /// A text whose value is that of the integer, read with a sign.
    pub fn signed(&self, expr: &Expr) -> Code {
        let (code, bits) = (self.expr(expr), self.bits(expr));
        match self.kind(&code) {
            _ if bits == 1 => code.prefixed("-", Ty::INT),
            (own, is_signed) if code.literal.is_some() || own < bits || own == bits && is_signed => code,
            _ => self.cast(&code, Ty::Int { bits, is_signed: true }),
        }
    }

    fn unsigned(&self, expr: &Expr) -> Code {
        let bits = self.bits(expr);
        if let (Some(Op::Cast(CastOp::Trunc)), [wide], 2..) = (expr.op(), &expr.operands[..], bits) {
            return self.cast(&self.expr(wide), Ty::Int { bits, is_signed: false });
        }
        let code = self.expr(expr);
        match (code.literal, self.kind(&code)) {
            (Some(0..), _) => code,
            (Some(negative), _) if bits <= 64 => {
                let value = negative as u64 & u64::MAX >> (64 - bits);
                Code::atom(format!("{value}u"), Ty::Int { bits: bits.max(32), is_signed: false })
            }
            (_, (own, false)) if own <= bits => code,
            _ => self.cast(&code, Ty::Int { bits, is_signed: false }),
        }
    }

    /// The type that C++ brings two integers to.
    pub(super) fn common_type(&self, left: &Code, right: &Code) -> Ty {
        let promoted = |code: &Code| Some(self.kind(code)).filter(|&(bits, _)| bits >= 32).unwrap_or((32, true));
        let (left, right) = (promoted(left), promoted(right));
        let bits = left.0.max(right.0);
        Ty::Int { bits, is_signed: [left, right].iter().all(|&(own, is_signed)| is_signed || own < bits) }
    }

    /// As an argument of `printf` must be, since nothing says what to convert it to.
    pub(super) fn of_exact_width(&self, expr: &Expr) -> Code {
        let (code, bits) = (self.expr(expr), self.bits(expr).max(32));
        // Coro prints with `%lld`, and `int64_t` may be `long`.
        if self.types.printer.catalog.is_coro && expr.ty == Type::I64 {
            return code.prefixed("(long long)", self.types.of_ir(expr.ty));
        }
        let is_exact = !self.types.ir().is_int(expr.ty) || self.kind(&code).0.max(32) == bits;
        if is_exact { code } else { self.cast(&code, Ty::Int { bits, is_signed: true }) }
    }

    /// An assignment converts by itself, so a cast at the top of the value is left out.
    pub(super) fn converted_integer(&self, expr: &Expr, wanted: &Ty) -> Code {
        match (expr.op(), &expr.operands[..]) {
            (Some(Op::Cast(CastOp::ZExt)), [value]) => self.unsigned(value),
            (Some(Op::Cast(CastOp::Trunc)), [value]) if expr.ty != Type::I1 => self.expr(value),
            _ => self.named(self.expr(expr), wanted),
        }
    }

    /// A number that meets a `bool`, a `char`, an unsigned type or an enumeration is written as one of those.
    pub fn named(&self, code: Code, beside: &Ty) -> Code {
        let (Some(value), &Ty::Source(ty)) = (code.literal, beside) else { return code };
        let text = match self.types.info.kind_of(ty) {
            TypeKind::Basic(Encoding::Boolean) => (value != 0).to_string(),
            TypeKind::Basic(Encoding::SignedChar)
                if self.types.info.type_name(ty).ends_with("char") && matches!(value, 10 | 32..=126) =>
            {
                format!("'{}'", (value as u8).escape_ascii())
            }
            TypeKind::Basic(Encoding::Unsigned | Encoding::UnsignedChar)
                if let (..0, bits @ ..=64) = (value, self.types.size(beside).max(1) * 8) =>
            {
                format!("{}u", value as u64 & u64::MAX >> (64 - bits))
            }
            TypeKind::Enum { enumerators, is_scoped, .. }
                if let Some(it) = enumerators.iter().find(|it| it.value == value.into()) =>
            {
                let name = crate::names::identifier(&it.name);
                if *is_scoped {
                    format!("{}::{name}", self.types.name(&Ty::Source(self.types.info.peeled(ty))))
                } else {
                    name
                }
            }
            _ => return code,
        };
        Code::atom(text, beside.clone())
    }

    pub(super) fn binary(&self, op: BinaryOp, left: &Expr, right: &Expr) -> Code {
        use BinaryOp::*;
        let (operator, bits) = (operator(op), self.bits(left));
        let (mut left, mut right) = match op {
            FRem => {
                return Code::atom("fmod", Ty::Void)
                    .called(&[self.expr(left), self.expr(right)], self.types.of_ir(left.ty));
            }
            FAdd | FSub | FMul | FDiv => {
                self.types.need(Need::Prelude(NO_CONTRACTION));
                return self.expr(left).infix(operator, &self.expr(right), self.types.of_ir(left.ty));
            }
            _ if bits == 1 => return self.logical(op, left, right),
            SDiv | SRem => (self.signed(left), self.signed(right)),
            UDiv | URem => (self.unsigned(left), self.unsigned(right)),
            AShr => (self.signed(left), self.expr(right)),
            LShr => (self.unsigned(left), self.expr(right)),
            Shl | Add | Sub | Mul | And | Or | Xor => (self.expr(left), self.expr(right)),
        };
        let is_shift = matches!(op, Shl | LShr | AShr);
        let common = |left: &Code, right: &Code| self.common_type(left, if is_shift { left } else { right });
        if matches!(common(&left, &right), Ty::Int { bits: own, .. } if own < bits) {
            left = self.cast(&left, Ty::Int { bits, is_signed: true });
        }
        let ty = common(&left, &right);
        match (op, left.literal, right.literal) {
            (Sub, Some(0), _) if self.kind(&right).0 >= bits => right.prefixed("-", ty),
            (Xor, _, Some(-1)) => left.prefixed("~", ty),
            (Add, _, Some(negative @ -0x7fff_ffff..=-1)) => {
                right = self.integer(-negative);
                left.infix("-", &right, ty)
            }
            _ => left.infix(operator, &right, ty),
        }
    }

    fn logical(&self, op: BinaryOp, left: &Expr, right: &Expr) -> Code {
        // `&&` would leave out the right operand, and with it a call.
        let can_skip = !right.any(&|it| {
            matches!(it.op(), Some(Op::Call(_) | Op::Intrinsic(_) | Op::AtomicRmw(..) | Op::CmpXchg(..) | Op::Load(_)))
        });
        let (left, right) = (self.expr(left), self.expr(right));
        match op {
            BinaryOp::Xor | BinaryOp::Add | BinaryOp::Sub => left.infix("!=", &right, Ty::Bool),
            BinaryOp::And | BinaryOp::Mul if can_skip => left.infix("&&", &right, Ty::Bool),
            BinaryOp::Or if can_skip => left.infix("||", &right, Ty::Bool),
            BinaryOp::Mul => self.cast(&left.infix("&", &right, Ty::INT), Ty::Bool),
            _ => self.cast(&left.infix(operator(op), &right, Ty::INT), Ty::Bool),
        }
    }

    /// `place += value`, or `place++`, unless the operator depends on a sign.
    pub(super) fn update(&self, place: &Code, op: BinaryOp, value: &Expr) -> Option<Code> {
        use BinaryOp::*;
        if !matches!(op, Add | Sub | Mul | And | Or | Xor | FAdd | FSub | FMul | FDiv) || value.ty == Type::I1 {
            return None;
        } else if op.is_float() {
            self.types.need(Need::Prelude(NO_CONTRACTION));
        }
        let value = self.converted(value, &self.types.of_ir(value.ty));
        Some(match (op, value.literal) {
            (Add, Some(1)) | (Sub, Some(-1)) => Code::atom(place.within(Precedence::Postfix) + "++", Ty::Void),
            (Sub, Some(1)) | (Add, Some(-1)) => Code::atom(place.within(Precedence::Postfix) + "--", Ty::Void),
            (Add, Some(negative @ -0x7fff_ffff..=-1)) => place.infix("-=", &self.integer(-negative), Ty::Void),
            _ => place.infix(&format!("{}=", operator(op)), &value, Ty::Void),
        })
    }

    pub(super) fn compare(&self, predicate: IntPredicate, left: &Expr, right: &Expr) -> Code {
        use IntPredicate::*;
        let operator = match predicate {
            Eq => "==",
            Ne => "!=",
            Ugt | Sgt => ">",
            Uge | Sge => ">=",
            Ult | Slt => "<",
            Ule | Sle => "<=",
        };
        if self.types.ir().is_pointer(left.ty) {
            let [left, right] = self.of_one_pointer_type(left, right);
            return left.infix(operator, &right, Ty::Bool);
        }
        // For equality either sign will do, so that of the left side needs no cast.
        let is_signed = if matches!(predicate, Eq | Ne) { self.declared_sign(left) } else { predicate.is_signed() };
        let [left, right] = [left, right].map(|it| if is_signed { self.signed(it) } else { self.unsigned(it) });
        left.infix(operator, &self.named(right, &left.ty), Ty::Bool)
    }

    /// Whether C++ takes the text for signed. Only a variable or a load is looked at, so nothing is written many times.
    fn declared_sign(&self, expr: &Expr) -> bool {
        let is_shallow = expr.size() <= 6 && self.types.info.describes_cpp;
        expr.ty != Type::I1 && (!is_shallow || self.kind(&self.expr(expr)).1)
    }

    pub(super) fn compare_floats(&self, predicate: FloatPredicate, left: &Expr, right: &Expr) -> Code {
        use FloatPredicate::*;
        let (left, right) = (self.expr(left), self.expr(right));
        // A predicate that holds for a NaN is the opposite of one that does not.
        let (test, is_negated) = match predicate {
            Oeq => ("==", false),
            Une => ("!=", false),
            Ogt | Ule => (">", predicate == Ule),
            Oge | Ult => (">=", predicate == Ult),
            Olt | Uge => ("<", predicate == Uge),
            Ole | Ugt => ("<=", predicate == Ugt),
            One | Ueq => ("__builtin_islessgreater", predicate == Ueq),
            Uno | Ord => ("__builtin_isunordered", predicate == Ord),
            True | False => ("always", predicate == False),
        };
        let code = match Precedence::of(test) {
            Some(_) => left.infix(test, &right, Ty::Bool),
            None => Code::atom(test, Ty::Void).called(&[left, right], Ty::Bool),
        };
        if is_negated { code.prefixed("!", Ty::Bool) } else { code }
    }

    pub(super) fn conversion(&self, op: CastOp, value: &Expr, to: Type) -> Code {
        let (ty, bits) = (self.types.of_ir(to), self.types.ir().int_bits(to).unwrap_or(64));
        match op {
            CastOp::SExt => self.signed(value),
            // An `unsigned` would make what it is compared with unsigned too.
            CastOp::ZExt => match self.unsigned(value) {
                code if self.kind(&code).0 < 32 || code.literal.is_some() => code,
                code => self.cast(&code, ty),
            },
            CastOp::Trunc if to == Type::I1 => match self.expr(value) {
                code if self.types.shape(&code.ty) == Ty::Bool => code,
                code => self.cast(&code.infix("&", &self.integer(1), Ty::INT), Ty::Bool),
            },
            CastOp::SiToFp => self.cast(&self.signed(value), ty),
            CastOp::UiToFp => self.cast(&self.unsigned(value), ty),
            CastOp::FpToUi => self.cast(&self.expr(value), Ty::Int { bits, is_signed: false }),
            CastOp::BitCast | CastOp::AddrSpaceCast if self.types.ir().is_pointer(to) => self.expr(value),
            CastOp::BitCast => {
                Code::atom(format!("std::bit_cast<{}>", self.types.name(&ty)), Ty::Void).called(&[self.expr(value)], ty)
            }
            _ => self.cast(&self.expr(value), ty),
        }
    }
}

fn operator(op: BinaryOp) -> &'static str {
    use BinaryOp::*;
    match op {
        Add | FAdd => "+",
        Sub | FSub => "-",
        Mul | FMul => "*",
        UDiv | SDiv | FDiv => "/",
        URem | SRem | FRem => "%",
        Shl => "<<",
        LShr | AShr => ">>",
        And => "&",
        Or => "|",
        Xor => "^",
    }
}
