//! Turns one IR function into machine code, instruction by instruction.
//!
//! Each value becomes one operand for each of its leaves. Wherever a value passes between blocks by a phi or between
//! functions, the spare bits of its integers are zero.

mod call;
mod cast;
mod control;
mod exception;
mod frame;
mod guard;
mod intrinsic;
mod memory;

pub use guard::Guards;

use crate::leaves::{Leaf, leaves, member_range};
use crate::machine::{Action, Body, Builder, Extend, Instr, Int, Node, Val, Vals};
use crate::program::Program;
use crate::refusal::Result;
use crate::trap::Trap;
use coroscope_ir::analysis::block_order;
use coroscope_ir::diag::Diagnostic;
use coroscope_ir::{
    BinaryOp, Block, FloatPredicate, Function, Inst, InstData, Module, Op, OpaqueOp, Type, Value, View, view,
};
use coroscope_runtime::lane_number;
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use smallvec::smallvec;
use wasm_encoder::ValType;

pub fn select<'a>(program: &mut Program<'a>, function: &'a Function) -> std::result::Result<Body, Diagnostic> {
    let module = program.module;
    let mut selector = Selector {
        module,
        program,
        function,
        b: Builder::new(function.header.origin),
        values: FxHashMap::default(),
        nodes: SecondaryMap::new(),
        incoming: FxHashMap::default(),
        frame: frame::Frame::default(),
        block: function.entry(),
        sources: FxHashMap::default(),
        tested: guard::Tested::default(),
    };
    match selector.run() {
        Ok(()) => Ok(selector.b.body),
        Err(refusal) => Err(refusal.at(module.span(selector.b.origin))),
    }
}

struct Selector<'p, 'a> {
    module: &'a Module,
    program: &'p mut Program<'a>,
    function: &'a Function,
    b: Builder,
    values: FxHashMap<Value, Vals>,
    nodes: SecondaryMap<Block, Option<Node>>,
    /// What each phi takes on the edge from one block to another.
    incoming: FxHashMap<(Block, Block), Vec<(Inst, Value)>>,
    frame: frame::Frame,
    /// The block that is being selected.
    block: Block,
    /// For the result of each `getelementptr`.
    sources: FxHashMap<Value, guard::Source>,
    tested: guard::Tested,
}

impl Selector<'_, '_> {
    fn run(&mut self) -> Result<()> {
        let function = self.function;
        // In this order each value is selected before its uses, phis aside.
        let order = block_order(function);
        for (index, param) in (0..).zip(&function.params) {
            let registers = self.registers(param.ty)?;
            self.b.body.params.extend(registers.iter().filter_map(|register| register.reg));
            self.define(Value::Param(index), registers);
        }
        self.prologue()?;
        self.nodes[function.entry()] = Some(self.b.node);
        for &block in &order[1..] {
            self.nodes[block] = Some(self.b.new_node());
            function.phis(block).try_for_each(|phi| self.declare_phi(block, phi))?;
        }
        order.into_iter().try_for_each(|block| self.block(block))
    }

    fn block(&mut self, block: Block) -> Result<()> {
        let function = self.function;
        (self.block, self.b.node) = (block, self.node(block));
        let insts = &function[block].insts;
        for (index, &inst) in insts.iter().enumerate() {
            let data = &function[inst];
            // Phis and the allocas of the frame are defined already.
            if self.values.contains_key(&inst.into()) {
                continue;
            }
            // One origin serves both the listing and the traps, so it changes only where the listing loses nothing.
            let has_code_to_show = self.module.is_own(data.origin) && data.op != Op::Unreachable;
            self.b.origin = data.blame.filter(|_| !has_code_to_show).unwrap_or(data.origin);
            if self.is_tail_call(inst, insts.get(index + 1).copied())? {
                return self.tail_call(data);
            }
            let result = self.instruction(data)?;
            self.define(inst.into(), result);
            if let Some(gep) = data.as_gep() {
                self.derive(inst.into(), gep.base, data.flags);
            }
            if data.is_terminator() {
                self.terminator(block, data)?;
            }
        }
        Ok(())
    }

    /// All that an instruction does but for passing control on.
    fn instruction(&mut self, data: &InstData) -> Result<Vals> {
        Ok(match data.view() {
            View::Binary(binary) => self.binary(binary.op, binary.left, binary.right)?,
            View::FNeg(fneg) => self.float_unary([Instr::F32Neg, Instr::F64Neg], fneg.value)?,
            View::ICmp(icmp) => {
                let (left, right) = (self.int(icmp.left)?, self.int(icmp.right)?);
                smallvec![self.b.int_compare(icmp.predicate, left, right)]
            }
            View::FCmp(fcmp) => {
                let (left, right) = (self.scalar(fcmp.left)?, self.scalar(fcmp.right)?);
                smallvec![compare_floats(&mut self.b, fcmp.predicate, left, right)]
            }
            View::Cast(cast) => self.cast(cast.op, cast.value, data.ty)?,
            View::Select(select) => {
                let condition = self.condition(select.condition)?;
                let (yes, no) = (self.value(select.if_true)?, self.value(select.if_false)?);
                yes.into_iter().zip(no).map(|(yes, no)| self.b.select(condition, yes, no)).collect()
            }
            View::Freeze(freeze) => self.value(freeze.value)?,
            View::ExtractValue(it) => self.extract(it.aggregate, it.indices)?,
            View::InsertValue(it) => self.insert(it.aggregate, it.indices, it.value)?,
            View::ExtractElement(it) => self.extract(it.vector, &[lane_number(it.index)])?,
            View::InsertElement(it) => self.insert(it.vector, &[lane_number(it.index)], it.value)?,
            View::Alloca(alloca) => smallvec![self.dynamic_alloca(alloca.element, alloca.align, alloca.count)?],
            View::Load(load) => self.load(data.ty, load.address, load.access.align)?,
            View::Store(store) => {
                let value = self.value(store.value)?;
                self.store(self.type_of(store.value), &value, store.address, store.access.align)?;
                Vals::new()
            }
            View::Gep(gep) => smallvec![self.element_address(gep.element, gep.base, gep.indices)?],
            View::AtomicRmw(rmw) => self.read_modify_write(rmw.op, rmw.address, rmw.value, rmw.access.align)?,
            View::CmpXchg(it) => self.compare_exchange(it.address, it.expected, it.new, it.access.align)?,
            View::Call(_) => self.call(data)?,
            View::Opaque(view::Opaque { op: OpaqueOp::Stop(message), .. }) => {
                let (trap, always) = (Trap::Unsupported(self.program.unsupported.len() as u32), Val::i32(1));
                self.program.unsupported.push(message.to_string());
                self.b.step(Action::TrapIf(trap), &[always], &[]);
                Vals::new()
            }
            View::LandingPad(pad) => self.landing_pad(pad.cleanup, pad.clauses, data)?,
            _ if let Some(intrinsic) = data.intrinsic() => self.intrinsic(intrinsic, data)?,
            // A fence orders nothing in one thread, and phis and terminators are in `control.rs`.
            _ => Vals::new(),
        })
    }

    fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Result<Vals> {
        if op.is_float() {
            let (left, right) = (self.scalar(left)?, self.scalar(right)?);
            return Ok(smallvec![self.b.binary(op, left, right)]);
        }
        let (left, right) = (self.int(left)?, self.int(right)?);
        Ok(self.b.int(op, left, right).leaves())
    }

    fn extract(&self, whole: Value, path: &[u32]) -> Result<Vals> {
        Ok(self.value(whole)?[member_range(self.module, self.type_of(whole), path)?].into())
    }

    fn insert(&self, whole: Value, path: &[u32], member: Value) -> Result<Vals> {
        let mut leaves = self.value(whole)?;
        leaves[member_range(self.module, self.type_of(whole), path)?].copy_from_slice(&self.value(member)?);
        Ok(leaves)
    }

    /// Picks an instruction: the first for a `float`, the second for a `double`.
    fn float_unary(&mut self, [float, double]: [Instr; 2], value: Value) -> Result<Vals> {
        let value = self.scalar(value)?;
        Ok(smallvec![self.b.unary(if value.width() == 64 { double } else { float }, value, value.ty)])
    }

    fn trap(&mut self, trap: Trap) {
        self.b.step(Action::Trap(trap), &[], &[]);
    }

    fn node(&self, block: Block) -> Node {
        self.nodes[block].expect("the block is reachable")
    }

    fn type_of(&self, value: Value) -> Type {
        self.module.type_of(self.function, value)
    }

    fn leaves(&self, ty: Type) -> Result<Vec<Leaf>> {
        leaves(self.module, ty)
    }

    /// The width of an integer or a pointer.
    fn bits(&self, ty: Type) -> u32 {
        self.module.types.bits(ty).expect("the verifier checked the type") as u32
    }

    fn define(&mut self, value: Value, leaves: Vals) {
        let name = self.function.value_name(value);
        for (index, &leaf) in leaves.iter().enumerate().filter(|_| !name.is_empty()) {
            match leaves.len() {
                1 => self.b.named(leaf, name),
                _ => self.b.named(leaf, &format!("{name}.{index}")),
            };
        }
        self.values.insert(value, leaves);
    }

    /// Fresh registers for a value that will come with its spare bits zero.
    fn registers(&mut self, ty: Type) -> Result<Vals> {
        let register = |leaf: Leaf| {
            let register = self.b.register(leaf.ty);
            self.b.within(register, leaf.bits)
        };
        Ok(leaves(self.module, ty)?.into_iter().map(register).collect())
    }

    fn value(&self, value: Value) -> Result<Vals> {
        if !value.is_constant() {
            return Ok(self.values[&value].clone());
        }
        let leaves = self.leaves(self.type_of(value))?;
        let bits = self.program.image.leaf_values(value, &leaves)?;
        Ok(leaves.iter().zip(bits).map(|(leaf, bits)| Val::new(leaf.ty, bits)).collect())
    }

    /// A value with the spare bits of its integers zero.
    fn clean(&mut self, value: Value) -> Result<Vals> {
        let pairs = self.value(value)?.into_iter().zip(self.leaves(self.type_of(value))?);
        Ok(pairs.map(|(value, leaf)| self.b.fill(value, leaf.bits, Extend::Zero)).collect())
    }

    /// A float or a pointer.
    fn scalar(&self, value: Value) -> Result<Val> {
        Ok(self.value(value)?[0])
    }

    fn condition(&mut self, value: Value) -> Result<Val> {
        Ok(self.clean(value)?[0])
    }

    /// An integer or a pointer.
    fn int(&self, value: Value) -> Result<Int> {
        Ok(Int::from_leaves(self.bits(self.type_of(value)), &self.value(value)?))
    }
}

/// WebAssembly's comparisons are false for a NaN, `ne` aside. The other predicates are their negations.
fn compare_floats(b: &mut Builder, predicate: FloatPredicate, left: Val, right: Val) -> Val {
    use FloatPredicate::*;
    use wasm_encoder::Instruction::*;
    let mut either = |first, second| {
        let (first, second) = (compare_floats(b, first, left, right), compare_floats(b, second, left, right));
        b.binary(BinaryOp::Or, first, second)
    };
    let result = match predicate {
        False => return Val::i32(0),
        True => return Val::i32(1),
        One => either(Olt, Ogt),
        Ord => either(Olt, Oge),
        Oeq => b.either([F32Eq, F64Eq], left, right, ValType::I32),
        Une => b.either([F32Ne, F64Ne], left, right, ValType::I32),
        Ogt => b.either([F32Gt, F64Gt], left, right, ValType::I32),
        Oge => b.either([F32Ge, F64Ge], left, right, ValType::I32),
        Olt => b.either([F32Lt, F64Lt], left, right, ValType::I32),
        Ole => b.either([F32Le, F64Le], left, right, ValType::I32),
        Ueq | Uno | Ugt | Uge | Ult | Ule => {
            let opposite = match predicate {
                Ueq => One,
                Uno => Ord,
                Ugt => Ole,
                Uge => Olt,
                Ult => Oge,
                _ => Ogt,
            };
            let opposite = compare_floats(b, opposite, left, right);
            b.is_zero(opposite)
        }
    };
    b.within(result, 1)
}
