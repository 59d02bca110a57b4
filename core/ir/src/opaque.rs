//! What real compilers write and coroscope does not model: inline asm, `va_arg`, scalable vectors and their like.
//!
//! Such an instruction or constant is *opaque*. It keeps its type, its operands and its targets, so it is verified,
//! lowered and printed. A pass knows nothing else of it, and so assumes the worst: that it reads and writes any memory,
//! and lets each pointer escape. Only running it is an error.
//!
//! Inline asm is a constant, as in LLVM. To a pass, `call void asm "pause", ""()` is a call of an unknown function.

use super::{CallSite, Constant, InstData, MemoryAccess, Module, Name, Op, Value};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum OpaqueOp {
    /// An ordinary operation whose usual rules do not hold: one on a type of unknown size, arithmetic on an integer of
    /// over 128 bits, or `alloca inalloca`.
    Like(Op),
    /// `callbr`, a call of inline asm that may jump. It falls through to its first target.
    CallBr(CallSite),
    VaArg,
    /// An `atomicrmw` with an operation such as `fmax`.
    AtomicRmw(&'static str, MemoryAccess),
    /// The linker puts this in the place of an instruction that cannot run. It ends the run with this message.
    Stop(Name),

    // The rest are constants.
    Asm(InlineAsm),
    /// `keyword (operands)`, such as `ptrauth (ptr @f, i32 0)`.
    Keyword(&'static str),
    /// `dso_local_equivalent @f` or `no_cfi @f`, which are other addresses of the same function.
    Equivalent(&'static str),
    /// The text of a `metadata` argument, such as `!"round.dynamic"`.
    Metadata(Name),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct InlineAsm {
    /// Such as `sideeffect`.
    pub keywords: Vec<&'static str>,
    pub template: Vec<u8>,
    /// Such as `=r,0,~{memory}`.
    pub constraints: Name,
}

impl InlineAsm {
    pub fn may_unwind(&self) -> bool {
        self.keywords.contains(&"unwind")
    }
}

impl OpaqueOp {
    /// What to tell someone whose run has met a [`OpaqueOp::Stop`].
    pub const HELP: &str =
        "the program can still be lowered and explained; `coroscope run --native` runs it on this machine";

    pub fn keyword(&self) -> &'static str {
        match self {
            OpaqueOp::Like(op) => op.keyword(),
            OpaqueOp::CallBr(_) => "callbr",
            OpaqueOp::VaArg => "va_arg",
            OpaqueOp::AtomicRmw(..) => "atomicrmw",
            OpaqueOp::Stop(_) => "stop",
            OpaqueOp::Asm(_) => "asm",
            OpaqueOp::Keyword(keyword) | OpaqueOp::Equivalent(keyword) => keyword,
            OpaqueOp::Metadata(_) => "metadata",
        }
    }
}

impl From<OpaqueOp> for Op {
    fn from(op: OpaqueOp) -> Op {
        Op::Opaque(Box::new(op))
    }
}

impl InstData {
    /// The ordinary instruction that is written as this opaque one is, for the printer and the verifier.
    pub fn look_alike(&self) -> Option<InstData> {
        let op = match self.as_opaque()?.op {
            OpaqueOp::Like(op) => op.clone(),
            &OpaqueOp::CallBr(site) => Op::Call(site),
            _ => return None,
        };
        Some(InstData { op, targets: Default::default(), ..self.clone() })
    }
}

impl Module {
    pub fn opaque_constant(&self, value: Value) -> Option<&OpaqueOp> {
        let Value::Const(constant) = value else { return None };
        if let Constant::Expr(_, Op::Opaque(op), _) = self.constant(constant) { Some(op) } else { None }
    }

    /// The inline asm that a call's callee is.
    pub fn asm_at(&self, callee: Value) -> Option<&InlineAsm> {
        if let OpaqueOp::Asm(asm) = self.opaque_constant(callee)? { Some(asm) } else { None }
    }
}
