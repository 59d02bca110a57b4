//! Atomic instructions: the orderings that suit each, and the types that a processor can access in one step.

use super::Checker;
use coroscope_ir::Ordering::{self, *};
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_ir::{Inst, InstData, Op, OpaqueOp, RmwOp, TypeData};

/// What an ordering is for.
#[derive(Clone, Copy)]
pub(crate) enum Role {
    Load,
    Store,
    /// `atomicrmw`, and a `cmpxchg` that succeeds.
    Update,
    /// A `cmpxchg` that fails.
    Failure,
    Fence,
}

/// Gives back the ordering that is written at `span`, if it suits its role.
pub(crate) fn ordering(role: Role, ordering: Ordering, span: Span) -> Result<Ordering, Diagnostic> {
    // A fix keeps as much of the meaning as the role allows. Where nothing is left, there is no telling what was meant.
    let half = |half| (ordering == AcqRel).then_some(half);
    let (why, instead) = match (role, ordering) {
        (Role::Load, Release | AcqRel) => ("a `load` writes nothing that it could release", half(Acquire)),
        (Role::Failure, Release | AcqRel) => {
            ("a `cmpxchg` that fails writes nothing that it could release", half(Acquire).or(Some(Monotonic)))
        }
        (Role::Store, Acquire | AcqRel) => ("a `store` reads nothing that it could acquire", half(Release)),
        (Role::Update | Role::Failure, Unordered) => {
            ("an update must see the latest value, which takes at least `monotonic`", Some(Monotonic))
        }
        (Role::Fence, Unordered | Monotonic) => ("a `fence` that neither acquires nor releases does nothing", None),
        _ => return Ok(ordering),
    };
    let error = Diagnostic::error(Code::Atomic, span, format!("`{}` cannot stand here: {why}", ordering.keyword()));
    Err(match instead.map(Ordering::keyword) {
        Some(instead) => error.with_help(format!("Write `{instead}`.")).with_fix(span, instead),
        None => error.with_help("`seq_cst` suits every atomic instruction."),
    })
}

impl Checker<'_> {
    pub(super) fn atomic(&mut self, inst: Inst, data: &InstData) {
        let (role, written) = match &data.op {
            Op::Load(access) => (Role::Load, access.ordering),
            Op::Store(access) => (Role::Store, access.ordering),
            Op::AtomicRmw(_, access) | Op::CmpXchg(access, _) => (Role::Update, access.ordering),
            Op::Opaque(op) if let OpaqueOp::AtomicRmw(_, access) = **op => (Role::Update, access.ordering),
            &Op::Fence(written) => (Role::Fence, Some(written)),
            _ => return,
        };
        let Some(written) = written else { return };
        // The parser has checked the orderings of LLVM's text, but not those that another front end made.
        let failure = data.as_cmpxchg().map(|exchange| (Role::Failure, exchange.failure));
        for (role, written) in failure.into_iter().chain([(role, written)]) {
            self.diagnostics.extend(ordering(role, written, self.span(inst)).err().map(Diagnostic::without_fix));
        }
        if let Some(message) = self.atomic_type(data) {
            self.report(self.error(Code::Atomic, inst, message));
        }
    }

    fn atomic_type(&self, data: &InstData) -> Option<String> {
        let types = &self.module.types;
        let value = data.as_store().map(|store| store.value).or(data.as_cmpxchg().map(|exchange| exchange.new));
        let ty = value.map_or(data.ty, |value| self.type_of(value));
        let (lane, is_fixed) = (types.scalar(ty), types.bits(ty).is_some());
        let (fits, wanted) = match &data.op {
            Op::Fence(_) => return None,
            Op::AtomicRmw(RmwOp::Xchg, _) => (is_fixed && lane == ty, "one number or pointer"),
            Op::Opaque(op) if matches!(**op, OpaqueOp::AtomicRmw(word, _) if word.starts_with('f')) => {
                (is_fixed && types.is_any_float(lane), "floating-point numbers")
            }
            Op::Opaque(_) => (types.is_any_int(ty), "an integer"),
            _ => (is_fixed || matches!(types[ty], TypeData::Scalable(..)), "numbers and pointers"),
        };
        if !fits {
            return Some(format!("this atomic `{}` works on {wanted}, not on {}", data.opcode(), self.name(ty)));
        }
        types.bits(ty).filter(|&bits| bits < 8 || !bits.is_power_of_two()).map(|_| {
            format!("an atomic access has 1, 2, 4 or another power of two of bytes, which {} has not", self.name(ty))
        })
    }
}
