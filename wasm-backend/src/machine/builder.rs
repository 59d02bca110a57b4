//! Writes machine code, and leaves out what it can see is needless: arithmetic on constants, identities, and masks
//! of bits that are zero already.

use super::{Action, Body, Exit, Instr, Node, NodeData, Reg, RegData, Step, Val, Vals};
use crate::trap::Trap;
use coroscope_ir::integer;
use coroscope_ir::{BinaryOp, IntPredicate, Name, Origin};
use cranelift_entity::SecondaryMap;
use wasm_encoder::ValType::{self, F32, I32, I64};

pub struct Builder {
    pub body: Body,
    /// Where steps are added.
    pub node: Node,
    pub origin: Origin,
    /// How many of a register's low bits may be set, if that is known.
    significant: SecondaryMap<Reg, Option<u32>>,
    /// The `i32` that an `i64` was extended from.
    extended_from: SecondaryMap<Reg, Option<Val>>,
}

impl Builder {
    pub fn new(origin: Origin) -> Builder {
        let mut body = Body::default();
        let node = body.nodes.push(NodeData::default());
        Builder { body, node, origin, significant: SecondaryMap::new(), extended_from: SecondaryMap::new() }
    }

    pub fn register(&mut self, ty: ValType) -> Val {
        Val { ty, reg: Some(self.body.regs.push(RegData { ty, name: None })), constant: 0 }
    }

    pub fn param(&mut self, ty: ValType, name: &str) -> Val {
        let param = self.register(ty);
        self.body.params.extend(param.reg);
        self.named(param, name)
    }

    /// A register keeps the first name that it is given.
    pub fn named(&mut self, value: Val, name: &str) -> Val {
        if let Some(reg) = value.plain().filter(|_| !name.is_empty()) {
            self.body.regs[reg].name.get_or_insert_with(|| Name::from(name));
        }
        value
    }

    /// Records that no bit of a register but the low `bits` is ever set.
    pub fn within(&mut self, value: Val, bits: u32) -> Val {
        if let Some(reg) = value.plain() {
            self.significant[reg] = Some(bits);
        }
        value
    }

    pub(super) fn significant(&self, value: Val) -> u32 {
        match value.known() {
            Some(bits) => 64 - bits.leading_zeros(),
            None => value.plain().and_then(|reg| self.significant[reg]).unwrap_or(value.width()),
        }
    }

    pub fn step(&mut self, action: Action, args: &[Val], results: &[Val]) {
        let results = results.iter().filter_map(|result| result.reg).collect();
        self.body.nodes[self.node].steps.push(Step { action, args: args.into(), results, origin: self.origin });
    }

    /// An instruction with no result.
    pub fn perform(&mut self, instr: Instr, args: &[Val]) {
        self.step(Action::Instr(instr), args, &[]);
    }

    /// An instruction with one result.
    pub fn compute(&mut self, instr: Instr, args: &[Val], ty: ValType) -> Val {
        let result = self.register(ty);
        self.step(Action::Instr(instr), args, &[result]);
        result
    }

    pub fn unary(&mut self, op: Instr, value: Val, ty: ValType) -> Val {
        self.compute(op, &[value], ty)
    }

    /// Picks an instruction by the operands' width: the first for 32 bits, the second for 64.
    pub fn either(&mut self, [narrow, wide]: [Instr; 2], left: Val, right: Val, ty: ValType) -> Val {
        self.compute(if left.width() == 64 { wide } else { narrow }, &[left, right], ty)
    }

    /// Arithmetic over the whole width of the operands. There is no `frem`.
    pub fn binary(&mut self, op: BinaryOp, left: Val, right: Val) -> Val {
        use BinaryOp::*;
        use wasm_encoder::Instruction::*;
        // A division is left for the program to do, since it may trap.
        if let Some((a, b)) = left.known_integer().zip(right.known_integer())
            && !(op.is_division() || op.is_float())
        {
            return left.like(integer::wrapping(op, a, b).unsigned() as u64);
        }
        match (op, left.known(), right.known()) {
            (Add | Sub | Or | Xor | Shl | LShr | AShr, _, Some(0)) | (Mul, _, Some(1)) => return left,
            (Add | Or | Xor, Some(0), _) => return right,
            (Mul | And, _, Some(0)) | (Mul | And | Shl | LShr, Some(0), _) => return left.like(0),
            _ => {}
        }
        let (a, b, all) = (self.significant(left), self.significant(right), left.width());
        let (ops, significant) = match op {
            Add => ([I32Add, I64Add], a.max(b) + 1),
            Sub => ([I32Sub, I64Sub], all),
            Mul => ([I32Mul, I64Mul], a + b),
            UDiv => ([I32DivU, I64DivU], a),
            SDiv => ([I32DivS, I64DivS], all),
            URem => ([I32RemU, I64RemU], a.min(b)),
            SRem => ([I32RemS, I64RemS], all),
            Shl => ([I32Shl, I64Shl], all),
            LShr => ([I32ShrU, I64ShrU], a.saturating_sub(right.known().unwrap_or(0) as u32 % all)),
            AShr => ([I32ShrS, I64ShrS], all),
            And => ([I32And, I64And], a.min(b)),
            Or => ([I32Or, I64Or], a.max(b)),
            Xor => ([I32Xor, I64Xor], a.max(b)),
            FAdd => ([F32Add, F64Add], all),
            FSub => ([F32Sub, F64Sub], all),
            FMul => ([F32Mul, F64Mul], all),
            FDiv => ([F32Div, F64Div], all),
            FRem => unreachable!("the linker makes `frem` a call"),
        };
        let result = self.either(ops, left, right, left.ty);
        self.within(result, significant.min(all))
    }

    /// Arithmetic with a constant on the right.
    pub fn with(&mut self, op: BinaryOp, left: Val, right: u64) -> Val {
        self.binary(op, left, left.like(right))
    }

    /// Compares integers over their whole width.
    pub fn compare(&mut self, predicate: IntPredicate, left: Val, right: Val) -> Val {
        use IntPredicate::*;
        use wasm_encoder::Instruction::*;
        if let Some((a, b)) = left.known_integer().zip(right.known_integer()) {
            return Val::i32(integer::compare(predicate, a, b).into());
        }
        let ops = match predicate {
            Eq if right.known() == Some(0) => return self.is_zero(left),
            Ne if right.known() == Some(0) && left.ty == I32 && self.significant(left) <= 1 => return left,
            Eq => [I32Eq, I64Eq],
            Ne => [I32Ne, I64Ne],
            Ugt => [I32GtU, I64GtU],
            Uge => [I32GeU, I64GeU],
            Ult => [I32LtU, I64LtU],
            Ule => [I32LeU, I64LeU],
            Sgt => [I32GtS, I64GtS],
            Sge => [I32GeS, I64GeS],
            Slt => [I32LtS, I64LtS],
            Sle => [I32LeS, I64LeS],
        };
        let result = self.either(ops, left, right, I32);
        self.within(result, 1)
    }

    pub fn is_zero(&mut self, value: Val) -> Val {
        let result = self.unary(if value.ty == I32 { Instr::I32Eqz } else { Instr::I64Eqz }, value, I32);
        self.within(result, 1)
    }

    pub fn select(&mut self, condition: Val, yes: Val, no: Val) -> Val {
        match condition.known() {
            Some(0) => no,
            Some(_) => yes,
            None if yes == no => yes,
            None => {
                let result = self.compute(Instr::Select, &[yes, no, condition], yes.ty);
                self.within(result, self.significant(yes).max(self.significant(no)))
            }
        }
    }

    /// Wraps or zero-extends between `i32` and `i64`.
    pub fn convert(&mut self, value: Val, ty: ValType) -> Val {
        let Some(reg) = value.reg else { return Val::new(ty, value.constant) };
        if value.ty == ty {
            return value;
        }
        if ty == I64 {
            let wide = self.unary(Instr::I64ExtendI32U, value, I64);
            self.extended_from[wide.reg.expect("a step's result is a register")] = Some(value);
            return self.within(wide, self.significant(value));
        }
        let base = Val { constant: 0, ..value };
        let narrow = self.extended_from[reg].unwrap_or_else(|| {
            let narrow = self.unary(Instr::I32WrapI64, base, I32);
            self.within(narrow, self.significant(base).min(32))
        });
        narrow.plus(value.constant)
    }

    /// The same bits as another type of the same width.
    pub fn reinterpret(&mut self, value: Val, ty: ValType) -> Val {
        let op = match ty {
            _ if value.ty == ty || value.reg.is_none() => return Val { ty, ..value },
            I32 => Instr::I32ReinterpretF32,
            I64 => Instr::I64ReinterpretF64,
            F32 => Instr::F32ReinterpretI32,
            _ => Instr::F64ReinterpretI64,
        };
        self.unary(op, value, ty)
    }

    pub fn trap_if(&mut self, condition: Val, trap: Trap) {
        if condition.known() != Some(0) {
            self.step(Action::TrapIf(trap), &[condition], &[]);
        }
    }

    pub fn new_node(&mut self) -> Node {
        self.body.nodes.push(NodeData::default())
    }

    /// Ends the current node.
    pub fn exit(&mut self, exit: Exit, targets: &[Node]) {
        let node = &mut self.body.nodes[self.node];
        (node.exit, node.targets, node.origin) = (exit, targets.into(), self.origin);
    }

    /// Jumps, having set each register of `moves` to the value beside it.
    pub fn jump(&mut self, target: Node, moves: &[(Val, Val)]) {
        let (results, args): (Vals, Vals) = moves.iter().copied().filter(|(to, from)| to != from).unzip();
        self.step(Action::Move, &args, &results);
        self.exit(Exit::Jump, &[target]);
    }

    pub fn branch(&mut self, condition: Val, yes: Node, no: Node) {
        match condition.known() {
            Some(known) => self.jump(if known != 0 { yes } else { no }, &[]),
            None => {
                self.step(Action::Test, &[condition], &[]);
                self.exit(Exit::Branch, &[yes, no]);
            }
        }
    }

    /// Leaves for `target` if the condition holds, and else carries on in a new node.
    pub fn branch_off(&mut self, condition: Val, target: Node) {
        let rest = self.new_node();
        self.branch(condition, target, rest);
        self.node = rest;
    }

    /// A new node that `fill` writes, while the current one waits.
    pub fn aside(&mut self, fill: impl FnOnce(&mut Builder)) -> Node {
        let (current, node) = (self.node, self.new_node());
        self.node = node;
        fill(self);
        self.node = current;
        node
    }
}
