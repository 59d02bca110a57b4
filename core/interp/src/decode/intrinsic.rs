//! The intrinsics that have nothing to do with coroutines, and the atomic instructions, which no thread interrupts.

use super::Decoder;
use crate::code::*;
use Intrinsic::*;
use coroscope_ir::*;

impl Decoder<'_> {
    pub(super) fn intrinsic(&mut self, inst: Inst, data: &InstData, intrinsic: Intrinsic) {
        let row = self.row(inst.into());
        match intrinsic.family() {
            Family::Coroutine => self.coroutine_intrinsic(inst, data, intrinsic),
            // The operand of a marker is a local, of which the attributes are true.
            Family::General if matches!(data.view(), View::Lifetime(_)) => self.general_intrinsic(row, data, intrinsic),
            Family::General => self.with_rules(row, data, |it| it.general_intrinsic(row, data, intrinsic)),
            Family::Integer | Family::Float | Family::Reduction => {
                self.with_rules(row, data, |it| it.arithmetic_intrinsic(row, data, intrinsic));
            }
        }
    }

    fn general_intrinsic(&mut self, to: Row, data: &InstData, intrinsic: Intrinsic) {
        let step = match data.view() {
            View::MemTransfer(_) | View::Memset(_) if let Some(step) = self.promising_transfer(data, intrinsic) => step,
            View::Lifetime(marker) => Step::Lifetime { local: self.reg(marker.address), starts: marker.is_start() },
            View::MemTransfer(copy) => {
                let (to, from, bytes) = (self.reg(copy.destination), self.reg(copy.source), self.reg(copy.length));
                Step::Copy { to, from, bytes, may_overlap: intrinsic == Memmove }
            }
            View::Memset(fill) => {
                Step::Fill { to: self.reg(fill.destination), byte: self.reg(fill.byte), bytes: self.reg(fill.length) }
            }
            View::OtherIntrinsic(StackSave) => Step::StackSave { to: to.first },
            View::StackRestore(restore) => Step::StackRestore { saved: self.reg(restore.saved) },
            View::ThreadLocalAddress(address) => Step::Move { to, from: self.reg(address.variable) },
            View::Expect(expect) => Step::Move { to, from: self.reg(expect.value) },
            // A guard, which may have its one operand any number of times. See `guards.rs`.
            View::OtherIntrinsic(Expect) if let Some(&value) = data.args.first() => {
                Step::Move { to, from: self.reg(value) }
            }
            View::EhTypeidFor(typeid) => Step::Move { to, from: self.type_id(typeid.type_info) },
            View::OtherIntrinsic(IsConstant) => Step::Move { to, from: self.known(0) },
            View::ObjectSize(size) => {
                let unknown = self.module.int(data.ty, if size.min == Value::TRUE { 0 } else { -1 });
                Step::Move { to, from: self.reg(unknown) }
            }
            View::Assume(assume) => {
                let condition = self.reg(assume.condition);
                return self.when(condition, false, |decoder| decoder.emit(Step::Unreachable));
            }
            View::OtherIntrinsic(Trap) => Step::Trap("the program called `llvm.trap`"),
            View::OtherIntrinsic(DoNothing) => return,
            _ => return self.cannot_run(intrinsic),
        };
        self.emit(step);
    }

    fn arithmetic_intrinsic(&mut self, to: Row, data: &InstData, intrinsic: Intrinsic) {
        match intrinsic {
            SAddWithOverflow | UAddWithOverflow => self.with_overflow(intrinsic, BinaryOp::Add, to, data),
            SSubWithOverflow | USubWithOverflow => self.with_overflow(intrinsic, BinaryOp::Sub, to, data),
            SMulWithOverflow | UMulWithOverflow => self.with_overflow(intrinsic, BinaryOp::Mul, to, data),
            Abs | Ctlz | Cttz => {
                let [value, is_poison] = data.operands();
                let operands = [self.reg(value), self.known((is_poison == Value::TRUE).into())];
                self.compute(intrinsic, data.ty, to.first, &operands);
            }
            SMax | SMin | UMax | UMin | Ctpop | Bswap | Fshl | Fshr | FAbs | CopySign | Floor | Ceil | Trunc | Rint
            | Sqrt => {
                let operands: Vec<_> = data.args.iter().map(|&operand| self.reg(operand)).collect();
                self.compute(intrinsic, data.ty, to.first, &operands);
            }
            _ => self.cannot_run(intrinsic),
        }
    }

    fn cannot_run(&mut self, intrinsic: Intrinsic) {
        self.refuse(format!("`llvm.{}` cannot be run", intrinsic.name()));
    }

    /// The step always reads three operands, so the first stands in for those that an intrinsic lacks.
    fn compute(&mut self, intrinsic: Intrinsic, ty: Type, to: Reg, given: &[Reg]) {
        let operands = std::array::from_fn(|index| *given.get(index).unwrap_or(&given[0]));
        self.emit(Step::Compute { intrinsic, width: self.program.width(ty), to, operands });
    }

    fn with_overflow(&mut self, intrinsic: Intrinsic, op: BinaryOp, to: Row, data: &InstData) {
        let [left, right] = data.operands();
        let (ty, left, right) = (self.type_of(left), self.reg(left), self.reg(right));
        let (value, flag) = (self.fresh(ty).first, self.fresh(Type::I1).first);
        self.binary(op, self.program.width(ty), value, left, right);
        self.compute(intrinsic, ty, flag, &[left, right]);
        self.pack(to, data.ty, &[(value, ty), (flag, Type::I1)]);
    }

    pub(super) fn read_modify_write(&mut self, old: Reg, ty: Type, rmw: view::AtomicRmw) {
        let (op, access, address, value) = (rmw.op, rmw.access, self.reg(rmw.address), self.reg(rmw.value));
        let (new, width) = (self.fresh(ty), self.program.width(ty));
        self.load(old, address, ty, access.align);
        match op {
            RmwOp::Xchg => self.emit(Step::Move { to: new, from: value }),
            RmwOp::Add => self.binary(BinaryOp::Add, width, new.first, old, value),
            RmwOp::Sub => self.binary(BinaryOp::Sub, width, new.first, old, value),
            RmwOp::FAdd => self.binary(BinaryOp::FAdd, width, new.first, old, value),
            RmwOp::FSub => self.binary(BinaryOp::FSub, width, new.first, old, value),
            RmwOp::And | RmwOp::Nand => self.binary(BinaryOp::And, width, new.first, old, value),
            RmwOp::Or => self.binary(BinaryOp::Or, width, new.first, old, value),
            RmwOp::Xor => self.binary(BinaryOp::Xor, width, new.first, old, value),
            RmwOp::Max => self.compute(SMax, ty, new.first, &[old, value]),
            RmwOp::Min => self.compute(SMin, ty, new.first, &[old, value]),
            RmwOp::UMax => self.compute(UMax, ty, new.first, &[old, value]),
            RmwOp::UMin => self.compute(UMin, ty, new.first, &[old, value]),
        }
        if op == RmwOp::Nand {
            let ones = self.reg(self.module.int(ty, -1));
            self.binary(BinaryOp::Xor, width, new.first, new.first, ones);
        }
        self.store(new.first, address, ty, access.align);
    }

    pub(super) fn compare_exchange(&mut self, to: Row, result: Type, cmpxchg: view::CmpXchg) {
        let (ty, access) = (self.type_of(cmpxchg.expected), cmpxchg.access);
        let [address, expected, new] = [cmpxchg.address, cmpxchg.expected, cmpxchg.new].map(|it| self.reg(it));
        let (old, same, width) = (self.fresh(ty).first, self.fresh(Type::I1).first, self.program.width(ty));
        self.load(old, address, ty, access.align);
        self.emit(Step::Compare { predicate: IntPredicate::Eq, width, to: same, left: old, right: expected });
        self.when(same, true, |decoder| decoder.store(new, address, ty, access.align));
        self.pack(to, result, &[(old, ty), (same, Type::I1)]);
    }
}
