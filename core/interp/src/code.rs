//! The form in which functions run: a flat list of small steps over numbered registers.
//!
//! A value takes as many registers in a row as it has cells. Phis are moves on edges, and an instruction that has
//! several effects, such as a `landingpad` or a suspend, is several steps.

use super::cell::Cell;
use super::contract::{Contract, Passing, Rule};
use super::effects::{CallEffects, EffectStep};
use coroscope_ir::analysis::Abi;
use coroscope_ir::frame::Home;
use coroscope_ir::*;
use cranelift_entity::packed_option::PackedOption;
use rustc_hash::FxHashMap;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

/// An index into the activation's registers or, with [`CONSTANT`] added, into the body's constants.
pub(super) type Reg = u32;
pub(super) const CONSTANT: Reg = 1 << 31;

/// An index into [`Body::edges`].
pub(super) type Label = u32;

/// The registers of one value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Row {
    pub first: Reg,
    pub cells: u32,
}

#[derive(Default)]
pub(super) struct Body {
    pub steps: Vec<Step>,
    /// The origin of each step's instruction.
    pub origins: Vec<Origin>,
    /// Where a fault in each step is reported. The default origin stands for the call of this function.
    pub places: Vec<Origin>,
    /// The instruction that each step is the first of.
    pub starts: Vec<PackedOption<Inst>>,
    /// The lines of the source that begin before each of these steps, by rising step.
    pub lines: Vec<(u32, LineStart)>,
    /// Where each value is.
    pub homes: FxHashMap<Value, Reg>,
    pub edges: Vec<Edge>,
    pub constants: Vec<Cell>,
    /// The parameters come first.
    pub registers: u32,
    pub coroutine: Option<Coroutine>,
}

#[derive(Default)]
pub(super) struct Edge {
    pub step: u32,
    /// To and from, all at once.
    pub moves: Vec<(Reg, Reg)>,
}

pub(super) enum Step {
    Move {
        to: Row,
        from: Reg,
    },
    Binary {
        op: BinaryOp,
        flags: Flags,
        width: u32,
        to: Reg,
        left: Reg,
        right: Reg,
    },
    Compare {
        predicate: IntPredicate,
        width: u32,
        to: Reg,
        left: Reg,
        right: Reg,
    },
    CompareFloats {
        predicate: FloatPredicate,
        width: u32,
        to: Reg,
        left: Reg,
        right: Reg,
    },
    Cast {
        op: CastOp,
        from_width: u32,
        width: u32,
        to: Reg,
        from: Reg,
    },
    Compute {
        intrinsic: Intrinsic,
        width: u32,
        to: Reg,
        operands: [Reg; 3],
    },
    Select {
        to: Row,
        test: Reg,
        yes: Reg,
        no: Reg,
    },
    Freeze {
        to: Row,
        from: Reg,
    },
    Extract {
        to: Reg,
        whole: Reg,
        offset: u32,
        bytes: u32,
    },
    Insert {
        whole: Reg,
        from: Reg,
        offset: u32,
        bytes: u32,
    },

    Offset {
        to: Reg,
        base: Reg,
        bytes: u64,
    },
    Index {
        to: Reg,
        base: Reg,
        index: Reg,
        width: u32,
        stride: u64,
    },
    Alloca(Local),
    Load {
        to: Reg,
        address: Reg,
        bytes: u32,
        align: u64,
    },
    Store {
        from: Reg,
        address: Reg,
        bytes: u32,
        align: u64,
    },
    Copy {
        to: Reg,
        from: Reg,
        bytes: Reg,
        may_overlap: bool,
    },
    Fill {
        to: Reg,
        byte: Reg,
        bytes: Reg,
    },
    Lifetime {
        local: Reg,
        starts: bool,
    },
    /// Makes a local whose lifetime has ended a new object, to which no older pointer leads.
    Renew {
        local: Reg,
    },
    /// Moves a pointer into the thread-local variable of this index to the running thread's copy.
    ThreadLocal {
        to: Reg,
        from: Reg,
        index: u32,
    },
    /// Comes before an atomic or volatile read, and may let another thread run.
    Poll,
    StackSave {
        to: Reg,
    },
    StackRestore {
        saved: Reg,
    },

    Jump(Label),
    Branch {
        test: Reg,
        yes: Label,
        no: Label,
    },
    Switch {
        test: Reg,
        width: u32,
        default: Label,
        sorted_cases: Box<[(u128, Label)]>,
    },
    Call(Box<CallStep>),
    /// Stands before a call of the function of this name. The call passes values in one way, and that takes them in
    /// the other.
    Disagree(Box<(Name, [Passing; 2])>),
    /// Moves an intrinsic's operand or result, and checks its attributes.
    Require {
        to: Row,
        from: Reg,
        rule: Box<Rule>,
    },
    /// Stands before an instruction by which `main` may give its result.
    GivesStatus,
    Return(Row),
    /// Gives the exception in flight.
    Landed {
        to: Reg,
    },
    Rethrow,
    /// Stands before the runtime ends the program for an exception that nothing can catch.
    Uncaught,
    Throw {
        exception: Reg,
    },
    Unreachable,
    Trap(&'static str),
    Unsupported(Box<str>),
    Coroutine(CoroStep),
    Effect(EffectStep),
}

#[derive(Clone, Copy)]
pub(super) struct Local {
    pub to: Reg,
    pub count: Reg,
    pub size: u64,
    pub align: u64,
    /// Whether it belongs to the coroutine, and not to one activation.
    pub is_kept: bool,
}

#[derive(Default)]
pub(super) struct CallStep {
    pub callee: Reg,
    pub arguments: Vec<Reg>,
    /// `None` for the calls that intrinsics make, which pass what the callee takes.
    pub shape: Option<CallShape>,
    pub contract: Contract,
    /// Whether `contract` has the callee's promises too.
    pub is_direct: bool,
    /// What the call promises about memory, besides what its callee does.
    pub effects: Option<Rc<CallEffects>>,
    pub is_tail: bool,
    pub link: Link,
}

/// Where a caller takes the result, and where it goes on if the callee unwinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Link {
    pub result: Row,
    pub unwind: Option<Label>,
}

pub(super) enum CoroStep {
    /// The resume (0) or destroy (1) function in a frame.
    Subfunction {
        to: Reg,
        handle: Reg,
        which: u64,
    },
    /// Whether the frame needs memory, for the coroutine of this name, whose ramp these calls inlined here.
    Alloc {
        to: Reg,
        coroutine: Name,
        inlined: Box<[Origin]>,
    },
    /// Replaces null by a frame that is not from the heap.
    Elide {
        to: Reg,
        memory: Reg,
        layout: Layout,
    },
    Begin {
        frame: Reg,
    },
    Free {
        to: Reg,
        frame: Reg,
    },
    InRamp {
        to: Reg,
    },
    HasUnwound {
        to: Reg,
    },
    /// From here on the coroutine stands at the suspend of this index.
    Save(u32),
    /// The coroutine is about to call the one that it has chosen to go on.
    HandOver,
    /// A C++ coroutine gives its promise a result or an exception.
    Returns,
    /// A C++ coroutine is about to call `final_suspend`.
    Finishes,
    End,
    UnwindingEnd,
    /// Turns an async entrance, whose arguments these are, into an activation of the coroutine with this context.
    Continue {
        context: Reg,
        arguments: Row,
    },
}

pub(super) struct Coroutine {
    /// Its short name, which overloads share.
    pub name: Rc<str>,
    pub abi: Abi,
    pub frame: Layout,
    pub home: Home,
    pub suspends: Vec<Suspend>,
    pub final_suspend: Option<u32>,
    pub promise: Option<Promise>,
    /// The locals that each activation has anew.
    pub outside_frame: Vec<(Local, Origin)>,
    /// The `swifterror` parameter, and the cell of a continuation's arguments that stands in for it.
    pub error_slot: Option<(Reg, usize)>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Suspend {
    /// The step behind it.
    pub step: u32,
    /// Where it takes what it is resumed with.
    pub arguments: Row,
    /// After coro-unwind there may be several.
    pub is_final: bool,
    pub origin: Origin,
}

#[derive(Clone, Copy)]
pub(super) struct Promise {
    pub alloca: Reg,
    pub offset: u64,
    pub size: u64,
}

/// What a call and its callee must agree on: the machine types of the result and of each argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CallShape {
    hash: u64,
    /// Also tells `i8` from `i32`, which travel alike.
    exact_hash: u64,
    is_empty: bool,
    is_callback: bool,
}

impl CallShape {
    pub fn new(types: &Types, result: Type, params: &[Type]) -> CallShape {
        let [mut hasher, mut exact] = <[rustc_hash::FxHasher; 2]>::default();
        for &ty in [result].iter().chain(params) {
            let words = if ty == Type::VOID { 0 } else { types.store_size(ty).div_ceil(4) };
            (words, types.is_float(ty)).hash(&mut hasher);
            types.int_bits(ty).filter(|bits| !bits.is_multiple_of(32)).hash(&mut exact);
        }
        let takes = |wanted: &[Type]| result == Type::VOID && params == wanted;
        CallShape {
            hash: hasher.finish(),
            exact_hash: exact.finish(),
            is_empty: takes(&[]),
            is_callback: takes(&[Type::PTR]),
        }
    }

    pub fn of(types: &Types, signature: Type) -> CallShape {
        let signature = types.signature(signature);
        CallShape::new(types, signature.result, &signature.params)
    }

    /// Whether it is `void (ptr)`, as a resume function is.
    pub fn is_callback(self) -> bool {
        self.is_callback
    }

    pub fn differs_in_widths(self, callee: CallShape) -> bool {
        self.hash == callee.hash && self.exact_hash != callee.exact_hash
    }

    /// libstdc++ calls a `void ()` as a `void (ptr)`.
    pub fn may_call(self, callee: CallShape) -> bool {
        self.hash == callee.hash || (self.is_callback && callee.is_empty)
    }
}
