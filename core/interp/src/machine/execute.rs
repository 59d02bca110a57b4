//! The meaning of each step that stays within one activation.

use super::{Freedom, Machine};
use crate::arithmetic;
use crate::cell;
use crate::cell::{Cell, FROM_ADDRESS, low_bits};
use crate::code::{Body, Label, Local, Reg, Row, Step};
use crate::memory::{Access, Kind, Slot, State, is_loan};
use crate::program::Program;
use crate::stop::{Cause, Stop};
use coroscope_ir::diag::Code;
use coroscope_ir::{CastOp, Origin};

/// How many bytes can be moved in about the time of a step.
pub(super) const BYTES_PER_STEP: u64 = 16;

impl Machine {
    #[inline(always)]
    pub(super) fn execute(&mut self, program: &Program, body: &Body, step: &Step) -> Result<(), Stop> {
        match *step {
            Step::Move { to, from } => self.transfer(body, to, from, |cell| cell),
            Step::Binary { op, flags, width, to, left, right } => {
                let (a, b) = (self.number(body, left, width), self.number(body, right, width));
                let mut result = arithmetic::binary(op, flags, a, b)?;
                if result.tag != 0 && self.is_same_anywhere(op, self.get(body, left), self.get(body, right)) {
                    result.tag = 0;
                }
                result.write(self.row_mut(to));
            }
            Step::Compare { predicate, width, to, left, right } => {
                let (a, b) = (self.number(body, left, width), self.number(body, right, width));
                let result = arithmetic::compare(predicate, a, b);
                if a.tag | b.tag != 0 && self.choices.is_some() {
                    self.note_comparison(predicate, [self.get(body, left), self.get(body, right)], result.bits as u64);
                }
                result.write(self.row_mut(to));
            }
            Step::CompareFloats { predicate, width, to, left, right } => {
                let (left, right) = (self.number(body, left, width), self.number(body, right, width));
                let result = arithmetic::compare_floats(predicate, left, right);
                self.depend_on(Cell { tag: left.tag | right.tag, ..Cell::known(result.bits as u64) });
                result.write(self.row_mut(to));
            }
            Step::Cast { op, from_width, width, to, from } => {
                if op == CastOp::PtrToInt {
                    self.memory.expose(self.get(body, from));
                }
                arithmetic::cast(op, self.number(body, from, from_width), width).write(self.row_mut(to));
            }
            Step::Compute { intrinsic, width, to, operands } => {
                let operands = operands.map(|operand| self.number(body, operand, width));
                arithmetic::intrinsic(intrinsic, operands).write(self.row_mut(to));
            }
            Step::Select { to, test, yes, no } => {
                let test = self.get(body, test);
                let (chosen, other) = if test.bits & 1 == 1 { (yes, no) } else { (no, yes) };
                self.depend_on(test);
                self.transfer(body, to, chosen, |cell| cell);
                if test.unset & 1 == 1 {
                    self.keep_common_bits(body, to, other);
                }
            }
            Step::Freeze { to, from } => self.freeze(body, to, from),
            Step::Extract { to, whole, offset, bytes } => {
                for (reg, (at, length)) in (to..).zip(cell::pieces(bytes.into())) {
                    self.set(reg, cell::read(self.row(body, whole), u64::from(offset) + at, length));
                }
            }
            Step::Insert { whole, from, offset, bytes } => {
                for (reg, (at, length)) in (from..).zip(cell::pieces(bytes.into())) {
                    let piece = self.get(body, reg);
                    cell::write(self.row_mut(whole), u64::from(offset) + at, length, piece);
                }
            }

            Step::Offset { to, base, bytes } => {
                self.set(to, self.get(body, base).plus(bytes).masked(low_bits(program.pointer_bytes() * 8)));
            }
            Step::Index { to, base, index, width, stride } => {
                let (number, mut pointer) = (self.number(body, index, width), self.get(body, base));
                // An index that is made from an address may lead from one allocation to another.
                if number.tag != 0 {
                    self.depend_on(self.get(body, index));
                    self.memory.expose(pointer);
                    pointer.tag = FROM_ADDRESS;
                }
                let moved = pointer.plus((number.signed() as u64).wrapping_mul(stride));
                let moved = moved.masked(low_bits(program.pointer_bytes() * 8));
                self.set(to, if number.unset == 0 { moved } else { Cell::UNSET });
            }
            Step::Alloca(local) => self.alloca(body, local, self.place())?,
            Step::Load { to, address, bytes: bytes @ 1..=8, align } => {
                let pointer = self.get(body, address);
                let value = self.memory.load(pointer, bytes.into(), align)?;
                self.set(to, value);
                self.watch_load(to, pointer, bytes.into())?;
            }
            Step::Load { to, address, bytes, align } => {
                self.load_row(to, self.get(body, address), bytes.into(), align)?
            }
            Step::Store { from, address, bytes, align } => {
                let (pointer, value, bytes) = (self.get(body, address), self.get(body, from), u64::from(bytes));
                match bytes {
                    1..=8 => self.memory.store(pointer, bytes, align, value)?,
                    _ => self.store_row(body, from, pointer, bytes, align)?,
                }
                self.watch_write(pointer, bytes)?;
                if is_loan(value.tag) {
                    self.note_copy(value, pointer, address);
                }
            }
            Step::Copy { to, from, bytes, may_overlap } => {
                self.copy(self.get(body, to), self.get(body, from), self.get(body, bytes), may_overlap)?;
            }
            Step::Fill { to, byte, bytes } => {
                self.fill(self.get(body, to), self.get(body, byte), self.get(body, bytes))?
            }
            Step::Lifetime { local, starts } => {
                let (local, state) = (self.get(body, local), if starts { State::Live } else { State::OutOfScope });
                self.work += self.memory.tagged(local).map_or(0, |slot| self.memory[slot].size / BYTES_PER_STEP);
                self.memory.set_scope(local, state, self.place());
            }
            Step::Renew { local } => {
                let pointer = self.memory.renew(self.get(body, local));
                self.set(local, pointer);
            }
            Step::ThreadLocal { to, from, index } => self.set(to, self.own_copy(self.get(body, from), index as usize)),
            Step::Poll => self.poll(),
            Step::StackSave { to } => {
                let pointer = self.save_stack()?;
                self.set(to, pointer);
            }
            Step::StackRestore { saved } => self.restore_stack(self.get(body, saved)),

            Step::Jump(label) => self.jump(body, label),
            Step::Branch { test, yes, no } => match self.get(body, test) {
                test if test.unset & 1 == 1 => return Err(Stop::unset("the condition of this branch")),
                test => {
                    self.depend_on(test);
                    self.jump(body, if test.bits & 1 == 1 { yes } else { no });
                }
            },
            Step::Switch { test, width, default, ref sorted_cases } => {
                self.depend_on(self.get(body, test));
                let test = self.number(body, test, width);
                if test.unset != 0 {
                    return Err(Stop::unset("the value that this `switch` tests"));
                }
                let case = sorted_cases.binary_search_by_key(&test.bits, |&(value, _)| value);
                self.jump(body, case.map_or(default, |index| sorted_cases[index].1));
            }
            Step::Call(ref call) => self.call(program, body, call)?,
            Step::Disagree(ref sides) => {
                let (callee, [given, expected]) = &**sides;
                return Err(self.disagreement(callee, given, expected));
            }
            Step::Require { to, from, ref rule } => self.copy_checked(body, to, from, rule)?,
            Step::GivesStatus => self.status_from = self.place(),
            Step::Return(result) => self.return_with(body, result)?,
            Step::Landed { to } => self.set(to, self.exception),
            Step::Rethrow => self.unwind(program, None)?,
            Step::Uncaught => self.settle_by_terminating()?,
            Step::Throw { exception } => {
                self.exception = self.get(body, exception);
                self.unwind(program, None)?;
            }
            Step::Unreachable => {
                return Err(Stop::undefined(Code::UndefinedOperation, "the program reached `unreachable`")
                    .help("this instruction promises that control never gets here")
                    .because(Cause::Unreachable));
            }
            Step::Trap(message) => return Err(Stop::trap(message)),
            Step::Unsupported(ref message) => return Err(Stop::unsupported(&**message)),
            Step::Effect(ref step) => self.effect_step(body, step)?,
            Step::Coroutine(ref step) => self.coroutine_step(program, body, step)?,
        }
        Ok(())
    }

    #[inline]
    fn transfer(&mut self, body: &Body, to: Row, from: Reg, change: impl Fn(Cell) -> Cell) {
        (0..to.cells).for_each(|cell| self.set(to.first + cell, change(self.get(body, from + cell))));
    }

    /// For a `select` whose condition is unset: only the bits on which both operands agree are known.
    fn keep_common_bits(&mut self, body: &Body, to: Row, other: Reg) {
        for cell in 0..to.cells {
            let (chosen, other) = (self.get(body, to.first + cell), self.get(body, other + cell));
            self.set(to.first + cell, Cell { unset: chosen.unset | other.unset | chosen.bits ^ other.bits, ..chosen });
        }
    }

    fn freeze(&mut self, body: &Body, to: Row, from: Reg) {
        for cell in 0..to.cells {
            let value = self.get(body, from + cell);
            if value.unset != 0 {
                self.choose(Freedom::Freeze, Some(value.bits));
            }
            self.set(to.first + cell, Cell { unset: 0, ..value });
        }
    }

    #[inline]
    pub(super) fn jump(&mut self, body: &Body, label: Label) {
        let edge = &body.edges[label as usize];
        self.top.next = edge.step;
        if !edge.moves.is_empty() {
            self.gather(body, edge.moves.iter().map(|&(_, from)| from));
            for (&(to, _), &value) in edge.moves.iter().zip(&self.passing) {
                self.top.registers[to as usize] = value;
            }
        }
    }

    /// Reads these registers into [`Machine::passing`].
    #[inline]
    pub(super) fn gather(&mut self, body: &Body, regs: impl Iterator<Item = Reg>) {
        self.passing.clear();
        regs.for_each(|reg| self.passing.push(self.get(body, reg)));
    }

    pub(super) fn alloca(&mut self, body: &Body, local: Local, at: Origin) -> Result<(), Stop> {
        let count = Some(self.get(body, local.count)).filter(|count| count.unset == 0);
        let size = count.ok_or_else(|| Stop::unset("the size of this local"))?.bits.saturating_mul(local.size);
        let slot = self.new_local(size, local.align, local.is_kept, at)?;
        self.set(local.to, self.memory[slot].pointer());
        Ok(())
    }

    fn new_local(&mut self, size: u64, align: u64, is_kept: bool, at: Origin) -> Result<Slot, Stop> {
        let kind = if is_kept { Kind::CoroutineLocal } else { Kind::Local };
        let slot = self.memory.allocate(kind, size, align, at).ok_or_else(Stop::full_stack)?;
        self.work += size / BYTES_PER_STEP;
        match self.top.coroutine.filter(|_| is_kept) {
            Some(id) => self.coroutines[id].locals.push(slot),
            None => self.locals.push(slot),
        }
        Ok(slot)
    }

    /// The list that `stacksave` and `stackrestore` work on, and where the running function's part of it starts.
    pub(super) fn own_locals(&mut self) -> (&mut Vec<Slot>, usize) {
        match self.top.coroutine {
            Some(id) => (&mut self.coroutines[id].locals, 0),
            None => (&mut self.locals, self.top.first_local),
        }
    }

    /// The stack pointer is an empty local on top of the others.
    fn save_stack(&mut self) -> Result<Cell, Stop> {
        let (locals, first) = self.own_locals();
        let slot = match locals[first..].last().copied().filter(|&top| self.memory[top].size == 0) {
            Some(top) => top,
            None => self.new_local(0, 1, self.top.coroutine.is_some(), self.place())?,
        };
        Ok(self.memory[slot].pointer())
    }

    /// Releases the locals that came after `saved`. That one goes too unless it is a stack pointer, which may be
    /// restored again.
    fn restore_stack(&mut self, saved: Cell) {
        let Some(saved) = self.memory.tagged(saved) else { return };
        let stays = self.memory[saved].size == 0;
        let (locals, first) = self.own_locals();
        let Some(position) = locals[first..].iter().rposition(|&slot| slot == saved) else { return };
        for slot in locals.split_off(first + position + usize::from(stays)) {
            self.release(slot, self.place());
        }
    }

    fn load_row(&mut self, to: Reg, pointer: Cell, bytes: u64, align: u64) -> Result<(), Stop> {
        let (slot, offset) = self.memory.locate(pointer, bytes, align, Access::Read)?;
        for (reg, (at, length)) in (to..).zip(cell::pieces(bytes)) {
            self.set(reg, cell::read(self.memory.cells(slot), offset + at, length));
        }
        self.watch_load(to, pointer, bytes)
    }

    fn store_row(&mut self, body: &Body, from: Reg, pointer: Cell, bytes: u64, align: u64) -> Result<(), Stop> {
        let (slot, offset) = self.memory.locate(pointer, bytes, align, Access::Write)?;
        for (reg, (at, length)) in (from..).zip(cell::pieces(bytes)) {
            let piece = self.get(body, reg);
            cell::write(self.memory.cells_mut(slot), offset + at, length, piece);
        }
        Ok(())
    }

    pub(super) fn fill(&mut self, to: Cell, byte: Cell, bytes: Cell) -> Result<(), Stop> {
        let bytes = self.length(bytes)?;
        self.memory.fill(to, byte, bytes)?;
        self.watch_write(to, bytes)
    }

    pub(super) fn copy(&mut self, to: Cell, from: Cell, bytes: Cell, may_overlap: bool) -> Result<(), Stop> {
        let bytes = self.length(bytes)?;
        self.memory.copy(to, from, bytes)?;
        if !may_overlap && (1..bytes).contains(&to.bits.abs_diff(from.bits)) {
            return Err(Stop::undefined(Code::InvalidAccess, "`memcpy` between places that overlap")
                .help("`memmove` allows that"));
        }
        self.watch_copy(to, from, bytes)
    }

    /// A number of bytes that are about to be moved, which is charged to the budget.
    pub(super) fn length(&mut self, bytes: Cell) -> Result<u64, Stop> {
        if bytes.unset != 0 {
            return Err(Stop::unset("the number of bytes"));
        }
        self.depend_on(bytes);
        self.work += bytes.bits.min(coroscope_ir::diag::limits::PROGRAM_MEMORY) / BYTES_PER_STEP;
        Ok(bytes.bits)
    }
}
