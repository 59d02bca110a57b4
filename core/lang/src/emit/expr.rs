//! Expressions, evaluated from left to right.

use super::{Emitter, Slot};
use crate::ast::{Builtin, Call, Expr, ExprKind, Operator};
use crate::check::Thrower;
use crate::ty::Ty;
use coroscope_ir::debug_info::AccessKind;
use coroscope_ir::{BinaryOp, Block, CastOp, FloatPredicate, IntPredicate, Op, Type, Value};
use std::cmp::Ordering;

/// Stands for the value of an expression that has none. The checker found that nothing uses it.
pub(super) const NOTHING: Value = Value::Poison(Type::VOID);

impl<'a> Emitter<'a> {
    pub(super) fn expr(&mut self, expr: &'a Expr) -> Value {
        self.inside(expr, |emitter| emitter.evaluate(expr))
    }

    /// What `emit` builds comes from `expr`, and what is built afterwards from whatever encloses it.
    pub(super) fn inside<T>(&mut self, expr: &Expr, emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.build.origin;
        self.at(expr.span);
        let emitted = emit(self);
        self.build.origin = outer;
        emitted
    }

    fn evaluate(&mut self, expr: &'a Expr) -> Value {
        let ty = self.ty(&expr.ty);
        match &*expr.kind {
            ExprKind::Int(value) => self.build.module.int(ty, *value as i64),
            ExprKind::Float(value) => Value::Float(ty, value.to_bits()),
            ExprKind::Bool(value) => Value::bool(*value),
            ExprKind::Text(_) => unreachable!("only `print` takes a string"),
            ExprKind::Variable(binding) => {
                self.note_access_of(expr, AccessKind::Read);
                self.get(&format!("{}.now", binding.name.text), self.locals[binding.local])
            }
            ExprKind::Deref(_) | ExprKind::Index(..) => {
                let slot = self.place(expr);
                self.note_access_of(expr, AccessKind::Read);
                self.get("loaded", slot)
            }
            ExprKind::AddressOf(place) => {
                let address = self.place(place).address();
                self.note_access_of(place, AccessKind::Borrow);
                address
            }
            ExprKind::Negate(operand) => match self.expr(operand) {
                value if ty == Type::DOUBLE => self.build.inst("negated", Op::FNeg, ty, [value]).into(),
                value => self.build.binary("negated", BinaryOp::Sub, Value::Int(ty, 0), value),
            },
            ExprKind::Not(operand) => {
                let value = self.expr(operand);
                self.build.binary("not", BinaryOp::Xor, value, Value::TRUE)
            }
            ExprKind::Cast(operand, _) => {
                let value = self.expr(operand);
                self.convert(value, ty)
            }
            ExprKind::Binary(operator @ (Operator::And | Operator::Or), left, right) => {
                self.short_circuit(*operator, left, right)
            }
            ExprKind::Binary(operator, left, right) => {
                let (left, right) = (self.expr(left), self.expr(right));
                self.operate(*operator, left, right)
            }
            ExprKind::Call(call) if self.program.functions[call.callee].is_coroutine => self.new_handle(call),
            ExprKind::Call(call) => self.call(call, ty),
            ExprKind::Await(call) => self.await_call(call),
            ExprKind::Builtin(Builtin::Print, args) => self.print(args),
            ExprKind::Builtin(builtin, args) => self.use_handle(*builtin, &args[0]),
        }
    }

    pub(super) fn place(&mut self, place: &'a Expr) -> Slot {
        self.inside(place, |emitter| match &*place.kind {
            ExprKind::Variable(binding) => emitter.locals[binding.local],
            ExprKind::Deref(pointer) => Slot::Memory(emitter.ty(&place.ty), emitter.expr(pointer)),
            ExprKind::Index(array, index) => {
                let array = match &array.ty {
                    Ty::Pointer(ty) => Slot::Memory(emitter.ty(ty), emitter.expr(array)),
                    _ => emitter.place(array),
                };
                let index = emitter.expr(index);
                emitter.element(array, index)
            }
            _ => unreachable!("the checker found a place"),
        })
    }

    pub(super) fn branch_on(&mut self, condition: &'a Expr, yes: Block, no: Block) {
        self.inside(condition, |emitter| match &*condition.kind {
            ExprKind::Bool(true) => emitter.build.jump(yes),
            ExprKind::Not(operand) => emitter.branch_on(operand, no, yes),
            ExprKind::Binary(operator @ (Operator::And | Operator::Or), left, right) => {
                let is_and = *operator == Operator::And;
                let second = emitter.new_block(if is_and { "and" } else { "or" });
                emitter.branch_on(left, if is_and { second } else { yes }, if is_and { no } else { second });
                emitter.start(second);
                emitter.branch_on(right, yes, no);
            }
            _ => {
                let value = emitter.expr(condition);
                emitter.build.branch(value, yes, no);
            }
        });
    }

    fn short_circuit(&mut self, operator: Operator, left: &'a Expr, right: &'a Expr) -> Value {
        let is_and = operator == Operator::And;
        let (outcome, end) =
            (self.variable(if is_and { "both" } else { "either" }, Type::I1), self.new_block("decided"));
        let left = self.expr(left);
        self.write(outcome, Value::bool(!is_and));
        if is_and {
            self.only_if(left, "and", end)
        } else {
            self.unless(left, "or", end)
        };
        let right = self.expr(right);
        self.write(outcome, right);
        self.enter(end);
        self.read(outcome)
    }

    pub(super) fn operate(&mut self, operator: Operator, left: Value, right: Value) -> Value {
        use {BinaryOp::*, FloatPredicate::*, IntPredicate::*};
        let arithmetic = |name, int, float| (name, Op::Binary(int), Op::Binary(float));
        let comparison = |name, int, float| (name, Op::ICmp(int), Op::FCmp(float));
        let (name, int, float) = match operator {
            Operator::Add => arithmetic("sum", Add, FAdd),
            Operator::Subtract => arithmetic("difference", Sub, FSub),
            Operator::Multiply => arithmetic("product", Mul, FMul),
            Operator::Divide => arithmetic("quotient", SDiv, FDiv),
            Operator::Remainder => arithmetic("remainder", SRem, FRem),
            Operator::BitAnd | Operator::And => arithmetic("bits", And, And),
            Operator::BitOr | Operator::Or => arithmetic("bits", Or, Or),
            Operator::BitXor => arithmetic("bits", Xor, Xor),
            Operator::Equal => comparison("equal", Eq, Oeq),
            Operator::NotEqual => comparison("differs", Ne, Une),
            Operator::Less => comparison("less", Slt, Olt),
            Operator::LessEqual => comparison("at.most", Sle, Ole),
            Operator::Greater => comparison("more", Sgt, Ogt),
            Operator::GreaterEqual => comparison("at.least", Sge, Oge),
        };
        let ty = self.build.type_of(left);
        let op = if ty == Type::DOUBLE { float } else { int };
        self.build.inst(name, op, if operator.compares() { Type::I1 } else { ty }, [left, right]).into()
    }

    fn convert(&mut self, value: Value, to: Type) -> Value {
        let (from, types) = (self.build.type_of(value), &self.build.module.types);
        let (name, op) = match (from, to, types.bits(from).cmp(&types.bits(to))) {
            _ if from == to => return value,
            (Type::DOUBLE, ..) => ("whole", CastOp::FpToSi),
            (_, Type::DOUBLE, _) => ("real", CastOp::SiToFp),
            (Type::I1, ..) => ("bit", CastOp::ZExt),
            _ if let Value::Int(_, constant) = value => return self.build.module.int(to, constant),
            (.., Ordering::Less) => ("wide", CastOp::SExt),
            _ => ("narrow", CastOp::Trunc),
        };
        self.build.cast(name, op, value, to)
    }

    pub(super) fn extract(&mut self, name: &str, whole: Value, index: u32) -> Value {
        let ty = self.build.module.types.member_at(self.build.type_of(whole), &[index]).expect("it has this member");
        self.build.inst(name, Op::ExtractValue([index].into()), ty, [whole]).into()
    }

    pub(super) fn arguments(&mut self, call: &'a Call) -> Vec<Value> {
        call.args.iter().map(|arg| self.expr(arg)).collect()
    }

    /// A function of the program, or with a suffix one of the globals that its ABI declared beside it.
    pub(super) fn global(&mut self, function: usize, suffix: &str) -> Value {
        Value::Global(self.build.module.symbol(&format!("{}{suffix}", self.program.names[function])))
    }

    fn call(&mut self, call: &'a Call, result: Type) -> Value {
        let (args, callee) = (self.arguments(call), self.global(call.callee, ""));
        let inst = self.build.call(call.name.text, result, callee, &args);
        self.guard(inst, &Thrower::Function(call.callee))
    }

    fn print(&mut self, args: &'a [Expr]) -> Value {
        let (mut parts, mut values) = (Vec::new(), Vec::new());
        for arg in args {
            if let ExprKind::Text(text) = &*arg.kind {
                parts.push(text.replace('%', "%%"));
                continue;
            }
            let value = self.expr(arg);
            let (format, value) = match arg.ty {
                Ty::Bool => {
                    let (yes, no) = (self.string("true"), self.string("false"));
                    ("%s", self.build.select("word", value, yes, no))
                }
                Ty::F64 => ("%g", value),
                Ty::Int(64) => ("%lld", value),
                _ => ("%d", self.convert(value, Type::I32)),
            };
            parts.push(format.to_owned());
            values.push(value);
        }
        self.printf(&(parts.join(" ") + "\n"), &values);
        NOTHING
    }

    pub(super) fn printf(&mut self, format: &str, values: &[Value]) {
        let args = [&[self.string(format)], values].concat();
        self.call_support("printed", "printf", &args);
    }

    fn string(&mut self, text: &str) -> Value {
        self.program.string(self.build.module, text, self.build.origin)
    }
}
