//! Machine code: WebAssembly's instructions, but over registers and in a control-flow graph.
//!
//! A register is set by one step, which dominates its uses, or else only by [`Action::Move`]s at the ends of nodes.
//! So a register never changes between two steps of a node.

mod builder;
mod division;
mod float;
mod integer;

pub use builder::Builder;
pub use integer::{Extend, Int};

use crate::trap::Trap;
use coroscope_ir::analysis::graph;
use coroscope_ir::analysis::graph::structure::Terminator;
use coroscope_ir::integer::{Integer, mask};
use coroscope_ir::{Name, Origin};
use cranelift_entity::{PrimaryMap, entity_impl};
use smallvec::SmallVec;
use wasm_encoder::{Ieee32, Ieee64, ValType};

/// One of WebAssembly's instructions.
pub type Instr = wasm_encoder::Instruction<'static>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Reg(u32);
entity_impl!(Reg, "reg");

/// A basic block. WebAssembly and the IR each mean something else by "block".
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Node(u32);
entity_impl!(Node, "node");

pub struct RegData {
    pub ty: ValType,
    pub name: Option<Name>,
}

/// An operand: a register, a constant, or their sum, which lets an address lend its offset to a load or store.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Val {
    pub ty: ValType,
    pub reg: Option<Reg>,
    /// Zero-extended; the bits of a float.
    pub constant: u64,
}

/// The leaves of one IR value, or the operands of one step.
pub type Vals = SmallVec<[Val; 2]>;

impl Val {
    pub fn new(ty: ValType, bits: u64) -> Val {
        Val { ty, reg: None, constant: 0 }.plus(bits)
    }

    pub fn i32(bits: u64) -> Val {
        Val::new(ValType::I32, bits)
    }

    pub fn i64(bits: u64) -> Val {
        Val::new(ValType::I64, bits)
    }

    /// A constant of the same type.
    pub fn like(self, bits: u64) -> Val {
        Val::new(self.ty, bits)
    }

    pub fn plus(self, offset: u64) -> Val {
        Val { constant: self.constant.wrapping_add(offset) & mask(self.width()) as u64, ..self }
    }

    fn known_integer(self) -> Option<Integer> {
        self.known().map(|bits| Integer::new(self.width(), bits.into()))
    }

    pub fn known(self) -> Option<u64> {
        self.reg.is_none().then_some(self.constant)
    }

    /// The register, if nothing is added to it.
    pub fn plain(self) -> Option<Reg> {
        self.reg.filter(|_| self.constant == 0)
    }

    /// The instruction that gives the constant part.
    pub fn literal(self) -> Instr {
        match self.ty {
            ValType::I32 => Instr::I32Const(self.constant as i32),
            ValType::I64 => Instr::I64Const(self.constant as i64),
            ValType::F32 => Instr::F32Const(Ieee32::new(self.constant as u32)),
            _ => Instr::F64Const(Ieee64::new(self.constant)),
        }
    }

    pub fn width(self) -> u32 {
        if matches!(self.ty, ValType::I32 | ValType::F32) { 32 } else { 64 }
    }
}

pub enum Action {
    Instr(Instr),
    /// Sets all results to the operands at once.
    Move,
    /// Hands the operand to the node's [`Exit`].
    Test,
    Trap(Trap),
    TrapIf(Trap),
}

/// What a step must keep its order with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    None,
    /// It reads memory or a global, or may trap.
    Reads,
    Writes,
}

pub struct Step {
    pub action: Action,
    pub args: Vals,
    pub results: SmallVec<[Reg; 2]>,
    pub origin: Origin,
}

impl Step {
    pub fn effect(&self) -> Effect {
        let Action::Instr(instr) = &self.action else { return Effect::Writes };
        match instr {
            // An instruction without a result is only there for its effect.
            _ if self.results.is_empty() => Effect::Writes,
            Instr::Call(_) | Instr::CallIndirect { .. } | Instr::MemoryGrow(_) => Effect::Writes,
            Instr::GlobalGet(_) | Instr::MemorySize(_) => Effect::Reads,
            _ if Trap::of(instr).is_some() => Effect::Reads,
            _ => Effect::None,
        }
    }

    pub fn is_move(&self) -> bool {
        matches!(self.action, Action::Move)
    }

    pub fn operands(&self) -> impl Iterator<Item = Reg> + '_ {
        self.args.iter().filter_map(|arg| arg.reg)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Exit {
    /// The last step returns, throws or traps.
    #[default]
    Leave,
    Jump,
    /// To the first target if the tested value is not zero, and else to the second.
    Branch,
    /// To the target that the tested value indexes, or to the last one.
    Table,
    /// The last step is a call. To the first target if it returns, and to the second if it throws.
    Invoke,
}

#[derive(Default)]
pub struct NodeData {
    pub steps: Vec<Step>,
    pub exit: Exit,
    pub targets: SmallVec<[Node; 2]>,
    /// That of the exit.
    pub origin: Origin,
}

/// One function.
#[derive(Default)]
pub struct Body {
    pub params: Vec<Reg>,
    pub regs: PrimaryMap<Reg, RegData>,
    pub nodes: PrimaryMap<Node, NodeData>,
}

impl Body {
    /// Nothing jumps to it.
    pub const ENTRY: Node = Node(0);

    pub fn successors(&self, node: Node) -> impl Iterator<Item = Node> + '_ {
        self.nodes[node].targets.iter().copied()
    }

    pub fn terminator(&self, node: Node) -> Terminator<'_, Node> {
        let NodeData { exit, targets, .. } = &self.nodes[node];
        match (exit, &targets[..]) {
            (Exit::Leave, _) => Terminator::Leave,
            (Exit::Jump, &[to]) => Terminator::Jump(to),
            (Exit::Branch, &[if_true, if_false]) => Terminator::Branch { if_true, if_false },
            (Exit::Table, targets) => Terminator::Switch(targets),
            (Exit::Invoke, &[normal, unwind]) => Terminator::Invoke { normal, unwind },
            _ => panic!("{node} has the wrong number of targets"),
        }
    }

    /// The reachable nodes, in reverse postorder.
    pub fn order(&self) -> Vec<Node> {
        graph::reverse_postorder(Body::ENTRY, |node| self.successors(node))
    }

    pub fn dominators(&self) -> graph::Dominators<Node> {
        graph::Dominators::new(Body::ENTRY, |node| self.successors(node))
    }
}
