//! Instructions. All operands are in `args` and all blocks in `targets`, whatever the operation, so a pass can
//! follow or replace them without knowing it. To read one operand, ask for it by name: see [`crate::view`].

use super::{Attributes, Block, Convention, Intrinsic, LineStarts, Name, OpaqueOp, Origin, Type, Value};
use cranelift_entity::entity_impl;
use smallvec::SmallVec;
use strum::{EnumString, IntoStaticStr};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Inst(u32);
entity_impl!(Inst, "inst");

#[derive(Clone, Debug, PartialEq)]
pub struct InstData {
    pub op: Op,
    /// The type of the result, or `void`.
    pub ty: Type,
    pub args: SmallVec<[Value; 2]>,
    pub targets: SmallVec<[Block; 2]>,
    /// Need not be unique: the printer tells equal names apart.
    pub name: Option<Name>,
    pub flags: Flags,
    /// Only calls have attributes.
    pub attrs: Attributes,
    pub origin: Origin,
    /// Where a fault in it is reported, if not at its origin. The default origin stands for the call of its function.
    pub blame: Option<Origin>,
    /// The lines of the source that begin just before it runs.
    pub begins: LineStarts,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Binary(BinaryOp),
    FNeg,
    ICmp(IntPredicate),
    FCmp(FloatPredicate),
    Cast(CastOp),
    Select,
    Freeze,
    /// There is one entry for each edge.
    Phi,
    ExtractValue(Box<[u32]>),
    InsertValue(Box<[u32]>),
    ExtractElement,
    InsertElement,
    ShuffleVector,
    Alloca {
        element: Type,
        align: u64,
    },
    Load(MemoryAccess),
    Store(MemoryAccess),
    /// The type is what the first index steps over.
    GetElementPtr(Type),
    AtomicRmw(RmwOp, MemoryAccess),
    /// The second ordering is that of a failure.
    CmpXchg(MemoryAccess, Ordering),
    Fence(Ordering),
    /// A `call`, or an `invoke` if it has targets.
    Call(CallSite),
    /// A call of an intrinsic, which may be an `invoke` too.
    Intrinsic(Intrinsic),
    LandingPad {
        cleanup: bool,
        clauses: Box<[Clause]>,
    },
    Br,
    Switch,
    Ret,
    Resume,
    Unreachable,
    /// What coroscope does not model. It ends its block if it has targets.
    Opaque(Box<OpaqueOp>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CallSite {
    /// The function type as this call sees it, which need not be the callee's own.
    pub signature: Type,
    pub convention: Convention,
    pub tail: Option<Tail>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemoryAccess {
    pub align: u64,
    pub ordering: Option<Ordering>,
}

/// Enums whose variants are spelled as LLVM's keywords.
macro_rules! keywords {
    ($($(#[$doc:meta])* $name:ident { $($variants:tt)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr)]
        #[strum(serialize_all = "lowercase")]
        pub enum $name { $($variants)* }

        impl $name {
            pub fn keyword(self) -> &'static str {
                self.into()
            }
        }
    )*};
}

keywords! {
    BinaryOp { Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor, FAdd, FSub, FMul, FDiv, FRem }
    CastOp {
        Trunc, ZExt, SExt, FpTrunc, FpExt, FpToUi, FpToSi, UiToFp, SiToFp, PtrToInt, PtrToAddr, IntToPtr, BitCast,
        AddrSpaceCast,
    }
    IntPredicate { Eq, Ne, Ugt, Uge, Ult, Ule, Sgt, Sge, Slt, Sle }
    FloatPredicate { False, Oeq, Ogt, Oge, Olt, Ole, One, Ord, Ueq, Ugt, Uge, Ult, Ule, Une, Uno, True }
    RmwOp { Xchg, Add, Sub, And, Nand, Or, Xor, Max, Min, UMax, UMin, FAdd, FSub }
    /// Kept for printing: programs have one thread.
    Ordering {
        Unordered, Monotonic, Acquire, Release,
        #[strum(serialize = "acq_rel")] AcqRel,
        #[strum(serialize = "seq_cst")] SeqCst,
    }
    Tail { Tail, MustTail, NoTail }
    Clause { Catch, Filter }
}

impl BinaryOp {
    pub fn is_float(self) -> bool {
        matches!(self, BinaryOp::FAdd | BinaryOp::FSub | BinaryOp::FMul | BinaryOp::FDiv | BinaryOp::FRem)
    }

    /// Whether this divides integers, and so has undefined behaviour for some operands.
    pub fn is_division(self) -> bool {
        matches!(self, BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::URem | BinaryOp::SRem)
    }
}

impl IntPredicate {
    pub fn is_signed(self) -> bool {
        matches!(self, IntPredicate::Sgt | IntPredicate::Sge | IntPredicate::Slt | IntPredicate::Sle)
    }

    /// The predicate that holds exactly when this one does not.
    pub fn inverse(self) -> IntPredicate {
        use IntPredicate::*;
        match self {
            Eq => Ne,
            Ne => Eq,
            Ugt => Ule,
            Uge => Ult,
            Ult => Uge,
            Ule => Ugt,
            Sgt => Sle,
            Sge => Slt,
            Slt => Sge,
            Sle => Sgt,
        }
    }
}

/// The words that may stand between an opcode and its operands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flags(u32);

impl Flags {
    /// In the order that LLVM prints them; word `i` is bit `i`.
    const WORDS: [&str; 20] = [
        "weak",
        "volatile",
        "swifterror",
        "inbounds",
        "nusw",
        "nuw",
        "nsw",
        "exact",
        "disjoint",
        "nneg",
        "samesign",
        "fast",
        "reassoc",
        "nnan",
        "ninf",
        "nsz",
        "arcp",
        "contract",
        "afn",
        "inalloca",
    ];
    pub const VOLATILE: Flags = Flags(1 << 1);
    pub const SWIFTERROR: Flags = Flags(1 << 2);
    pub const INBOUNDS: Flags = Flags(1 << 3);
    pub const NUW: Flags = Flags(1 << 5);
    pub const NSW: Flags = Flags(1 << 6);
    pub const EXACT: Flags = Flags(1 << 7);
    pub const INALLOCA: Flags = Flags(1 << 19);
    /// `!coro.outside.frame` on an alloca: the one piece of metadata that changes what a program means.
    pub const OUTSIDE_FRAME: Flags = Flags(1 << 31);

    pub fn from_word(word: &str) -> Option<Flags> {
        Flags::WORDS.iter().position(|known| *known == word).map(|bit| Flags(1 << bit))
    }

    pub fn words(self) -> impl Iterator<Item = &'static str> {
        Flags::WORDS.into_iter().enumerate().filter(move |(bit, _)| self.0 >> bit & 1 == 1).map(|(_, word)| word)
    }

    pub fn contains(self, other: Flags) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn insert(&mut self, other: Flags) {
        self.0 |= other.0;
    }
}

impl InstData {
    pub fn new(op: Op, ty: Type, args: impl IntoIterator<Item = Value>, origin: Origin) -> InstData {
        let (args, targets) = (args.into_iter().collect(), SmallVec::new());
        let (flags, attrs, begins) = Default::default();
        InstData { op, ty, args, targets, name: None, flags, attrs, origin, blame: None, begins }
    }

    pub fn jump(target: Block, origin: Origin) -> InstData {
        InstData { targets: [target].into_iter().collect(), ..InstData::new(Op::Br, Type::VOID, [], origin) }
    }

    pub fn intrinsic(&self) -> Option<Intrinsic> {
        if let Op::Intrinsic(intrinsic) = self.op { Some(intrinsic) } else { None }
    }

    pub fn is(&self, intrinsic: Intrinsic) -> bool {
        self.intrinsic() == Some(intrinsic)
    }

    /// Whether this calls or invokes a function or an intrinsic.
    pub fn is_call(&self) -> bool {
        matches!(self.op, Op::Call(_) | Op::Intrinsic(_))
    }

    pub fn is_invoke(&self) -> bool {
        self.is_call() && !self.targets.is_empty()
    }

    pub fn is_musttail(&self) -> bool {
        matches!(self.op, Op::Call(CallSite { tail: Some(Tail::MustTail), .. }))
    }

    pub fn tail(&self) -> Option<Tail> {
        if let Op::Call(site) = self.op { site.tail } else { None }
    }

    /// Whether this is a `br` with no condition.
    pub fn is_jump(&self) -> bool {
        self.op == Op::Br && self.args.is_empty()
    }

    pub fn is_phi(&self) -> bool {
        matches!(self.op, Op::Phi)
    }

    pub fn is_landingpad(&self) -> bool {
        matches!(self.op, Op::LandingPad { .. })
    }

    pub fn is_terminator(&self) -> bool {
        matches!(self.op, Op::Ret | Op::Resume | Op::Unreachable | Op::Br | Op::Switch)
            || !(self.targets.is_empty() || self.is_phi())
    }

    /// Whether the result depends on the operands alone, and computing it changes nothing else.
    pub fn is_pure(&self) -> bool {
        use Op::*;
        matches!(self.op, Binary(_) | FNeg | ICmp(_) | FCmp(_) | Cast(_) | Select | GetElementPtr(_))
            || matches!(self.op, ExtractValue(_) | InsertValue(_) | ExtractElement | InsertElement | ShuffleVector)
    }

    /// The function or pointer that a call calls.
    pub fn callee(&self) -> Option<Value> {
        self.as_call().map(|call| call.callee)
    }

    /// The arguments of a call, without the callee; the operands of anything else. The operands of a call's bundles
    /// come last, so that a pass takes them for further arguments.
    pub fn call_args(&self) -> &[Value] {
        self.as_call().map_or(&self.args, |call| call.arguments)
    }

    /// A phi's entries.
    pub fn incoming(&self) -> impl Iterator<Item = (Block, Value)> + Clone + '_ {
        self.targets.iter().copied().zip(self.args.iter().copied())
    }

    pub fn add_incoming(&mut self, from: Block, value: Value) {
        self.targets.push(from);
        self.args.push(value);
    }

    /// Replaces all the entries of a phi.
    pub fn set_incoming(&mut self, entries: impl IntoIterator<Item = (Block, Value)>) {
        (self.targets, self.args) = entries.into_iter().unzip();
    }

    /// Keeps the entries of a phi for which `keep` holds.
    pub fn retain_incoming(&mut self, mut keep: impl FnMut(Block) -> bool) {
        (self.targets, self.args) = self.incoming().filter(|&(from, _)| keep(from)).unzip();
    }

    /// The keyword that the instruction is written with.
    pub fn opcode(&self) -> &'static str {
        if self.is_invoke() { "invoke" } else { self.op.keyword() }
    }
}

impl Op {
    pub fn keyword(&self) -> &'static str {
        match self {
            Op::Binary(op) => op.keyword(),
            Op::Cast(op) => op.keyword(),
            Op::FNeg => "fneg",
            Op::ICmp(_) => "icmp",
            Op::FCmp(_) => "fcmp",
            Op::Select => "select",
            Op::Freeze => "freeze",
            Op::Phi => "phi",
            Op::ExtractValue(_) => "extractvalue",
            Op::InsertValue(_) => "insertvalue",
            Op::ExtractElement => "extractelement",
            Op::InsertElement => "insertelement",
            Op::ShuffleVector => "shufflevector",
            Op::Alloca { .. } => "alloca",
            Op::Load(_) => "load",
            Op::Store(_) => "store",
            Op::GetElementPtr(_) => "getelementptr",
            Op::AtomicRmw(..) => "atomicrmw",
            Op::CmpXchg(..) => "cmpxchg",
            Op::Fence(_) => "fence",
            Op::Call(_) | Op::Intrinsic(_) => "call",
            Op::LandingPad { .. } => "landingpad",
            Op::Br => "br",
            Op::Switch => "switch",
            Op::Ret => "ret",
            Op::Resume => "resume",
            Op::Unreachable => "unreachable",
            Op::Opaque(op) => op.keyword(),
        }
    }
}
