//! The steps that only a program with threads has: finding a thread's own variables, and polling.

use super::Decoder;
use crate::code::Step;
use coroscope_ir::analysis::is_volatile;
use coroscope_ir::{InstData, Op, Value};

impl Decoder<'_> {
    /// Emits what must come before an instruction's own steps.
    pub(super) fn prepare_for_threads(&mut self, data: &InstData) {
        let function = self.function;
        let is_poll = match data.op {
            Op::Load(access) => access.ordering.is_some() || is_volatile(data),
            Op::AtomicRmw(..) | Op::CmpXchg(..) => true,
            _ => false,
        };
        if is_poll {
            self.emit(Step::Poll);
        }
        if data.op != Op::Phi {
            data.args.iter().for_each(|&arg| self.find_own_copy(arg));
        }
        // A phi reads its operand on the edge.
        for &target in function.successors(self.block).iter().filter(|_| data.is_terminator()) {
            let phis = function[target].insts.iter().map(|&inst| &function[inst]).take_while(|it| it.op == Op::Phi);
            for (from, value) in phis.flat_map(InstData::incoming) {
                if from == self.block {
                    self.find_own_copy(value);
                }
            }
        }
    }

    /// The address of a thread-local variable is no constant, although the IR writes it as one. It is found anew for
    /// each use, since a coroutine may have moved to another thread.
    fn find_own_copy(&mut self, value: Value) {
        if let Some(index) = self.thread_local_in(value) {
            let (to, from) = (self.reg(value), self.pooled(&self.program.constant(value)));
            self.emit(Step::ThreadLocal { to, from, index: index as u32 });
        }
    }

    /// The index of the thread-local variable that a constant points into.
    pub(super) fn thread_local_in(&self, value: Value) -> Option<usize> {
        let may_be = self.program.has_threads && matches!(value, Value::Global(_) | Value::Const(_));
        let is_scalar = || self.cells(self.type_of(value)) == 1;
        (may_be && is_scalar()).then(|| self.program.thread_local_at(self.program.constant(value)[0]))?
    }
}
