//! Lowers expressions to instructions.

use super::Order;
use super::statements::Lowerer;
use coroscope_code::tree::{Expr, Kind, Label, Offset};
use coroscope_ir::{BinaryOp, Inst, InstData, Op, Type, Value};

impl Lowerer<'_> {
    pub fn expression(&mut self, expr: &Expr) -> Value {
        let operands = if expr.kind == Kind::Conditional { Vec::new() } else { self.operands(expr) };
        match &expr.kind {
            &Kind::Constant(value) => value,
            &Kind::Read(var) => self.read(var),
            Kind::Address(var) => self.objects[var],
            Kind::Offset(offset) => self.offset(offset, expr.ty, &operands),
            Kind::Conditional => self.conditional(expr),
            Kind::Not => self.builder.binary("", BinaryOp::Xor, operands[0], Value::TRUE),
            Kind::Aggregate => self.builder.pack("", expr.ty, &operands),
            &Kind::Update { load, op } => {
                let (&[address, value], Some(store)) = (&operands[..], expr.inst) else { panic!("a broken update") };
                let old = self.repeat_with(load, vec![address]);
                let new = self.repeat_with(op, vec![old, value]);
                self.repeat_with(store, vec![new, address])
            }
            Kind::Op { op, unwind } => {
                let inst = self.emit(op.clone(), expr.ty, operands, expr.inst);
                unwind.iter().for_each(|&label| self.make_invoke(inst, expr, label));
                inst.into()
            }
        }
    }

    fn operands(&mut self, expr: &Expr) -> Vec<Value> {
        if self.order == Order::LeftToRight {
            return expr.operands.iter().map(|operand| self.expression(operand)).collect();
        }
        let mut values: Vec<Value> = expr.operands.iter().rev().map(|operand| self.expression(operand)).collect();
        values.reverse();
        values
    }

    /// An instruction with the flags, the attributes and the origin of `like`, which is one of the original's.
    pub fn emit(&mut self, op: Op, ty: Type, operands: Vec<Value>, like: Option<Inst>) -> Inst {
        let mut data = InstData::new(op, ty, operands, self.builder.origin);
        if let Some(like) = like.map(|inst| &self.original[inst]) {
            data = InstData { flags: like.flags, attrs: like.attrs.clone(), origin: like.origin, ..data };
        }
        self.builder.push(data)
    }

    fn repeat_with(&mut self, inst: Inst, operands: Vec<Value>) -> Value {
        self.emit(self.original[inst].op.clone(), self.original[inst].ty, operands, Some(inst)).into()
    }

    fn offset(&mut self, offset: &Offset, ty: Type, operands: &[Value]) -> Value {
        assert_eq!(operands.len(), 1 + offset.strides.len(), "each index has a stride");
        let indices = operands[1..].iter().copied().zip(offset.strides.iter().copied());
        indices.chain([(Value::Int(Type::I64, offset.bytes), 1)]).fold(operands[0], |base, (index, stride)| {
            let element = self.builder.module.types.array(Type::I8, stride);
            self.emit(Op::GetElementPtr(element), ty, vec![base, index], None).into()
        })
    }

    fn conditional(&mut self, expr: &Expr) -> Value {
        let [test, then, otherwise] = expr.parts();
        let mut condition = self.expression(test);
        // A `select` may be given poison, which only a branch may not.
        if expr.inst.is_some_and(|inst| self.original[inst].op == Op::Select) {
            condition = self.emit(Op::Freeze, test.ty, vec![condition], None).into();
        }
        let [yes, no, end] = [(); 3].map(|_| self.new_block());
        self.builder.branch(condition, yes, no);
        let incoming = [(yes, then), (no, otherwise)].map(|(start, arm)| {
            self.enter(start);
            let value = self.expression(arm);
            self.builder.jump(end);
            (self.block, value)
        });
        self.enter(end);
        self.builder.phi("", expr.ty, incoming).into()
    }

    /// Gives a call a landing pad of its own, which assigns the exception and goes on at `label`.
    fn make_invoke(&mut self, call: Inst, expr: &Expr, label: Label) {
        let invoke = expr.inst.and_then(|inst| self.original[inst].as_invoke()).expect("only an `invoke` has a label");
        let pad = self.original.landingpad(invoke.unwind).expect("the original is verified");
        let (normal, landing, target) = (self.new_block(), self.new_block(), self.block_of(label));
        self.builder.function[call].targets = [normal, landing].into();
        self.enter(landing);
        let exception = self.repeat_with(pad, self.original[pad].args.to_vec());
        self.assign(self.tree.exception, exception);
        self.jump_and_enter(target, normal);
    }
}
