//! Where an activation is, and how branches and the `scf` dialect move it.
//!
//! A loop keeps no state of its own. Its counter is an argument of its region, and its bounds are operands, which
//! nothing inside the loop can change.

use super::values::Row;
use super::{Interpreter, Result, cannot_run};
use crate::arithmetic;
use crate::cell::Cell;
use crate::stop::Stop;
use coroscope_ir::diag::Code;
use coroscope_ir::{BinaryOp, Flags};
use coroscope_mlir::tree::{Block, Edge, Op, Value};

/// A place in one region of an operation.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'s> {
    pub owner: &'s Op,
    pub region: usize,
    pub block: &'s Block,
    pub next: usize,
}

impl<'s> Cursor<'s> {
    pub fn at_start(owner: &'s Op, region: usize) -> Cursor<'s> {
        Cursor { owner, region, block: &owner.regions[region][0], next: 0 }
    }

    pub fn advance(&mut self) -> &'s Op {
        self.next += 1;
        self.current()
    }

    /// The operation that was begun last.
    pub fn current(&self) -> &'s Op {
        &self.block.ops[self.next - 1]
    }
}

impl<'s> Interpreter<'s> {
    pub(super) fn cursor(&mut self) -> &mut Cursor<'s> {
        self.top_mut().cursors.last_mut().expect("an activation is in a region")
    }

    pub(super) fn enter(&mut self, op: &'s Op, region: usize, args: Vec<Row>) {
        let cursor = Cursor::at_start(op, region);
        self.top_mut().cursors.push(cursor);
        self.set_all(&cursor.block.args, args);
    }

    pub(super) fn take_edge(&mut self, edge: &Edge) -> Result {
        let (args, position, cursor) = (self.all(&edge.args)?, self.positions[&edge.to], self.cursor());
        let block = &cursor.owner.regions[cursor.region][position];
        (cursor.block, cursor.next) = (block, 0);
        self.set_all(&block.args, args);
        Ok(())
    }

    pub(super) fn branch(&mut self, op: &Op) -> Result {
        let Some(&tested) = op.operands.first() else { return self.take_edge(&op.edges[0]) };
        let value = self.known(tested, "the condition of this branch")?;
        let edge = if op.name().ends_with("switch") {
            let (cases, unused) = (op.attrs.array("case_values"), 128 - self.width(self.ty(tested)));
            self.pay_for(cases.len() as u64);
            let is_taken = |case: i128| case << unused == value << unused;
            cases.iter().position(|case| case.as_int().is_some_and(is_taken)).map_or(0, |case| case + 1)
        } else {
            usize::from(value == 0)
        };
        self.take_edge(&op.edges[edge])
    }

    pub(super) fn structured(&mut self, op: &'s Op, what: &str) -> Result {
        match what {
            "for" => {
                let ([start, _end, _step], initial) = op.split_operands();
                return self.iterate(op, self.get(start)?.clone(), self.all(initial)?);
            }
            "parallel" => return self.start_parallel(op),
            "while" | "execute_region" => self.enter(op, 0, self.all(&op.operands)?),
            "if" => {
                let region = usize::from(self.known(op.operands[0], "the condition of this `scf.if`")? == 0);
                if !op.regions[region].is_empty() {
                    self.enter(op, region, Vec::new());
                }
            }
            "index_switch" => {
                let (value, cases) = (self.known(op.operands[0], "the index of this switch")?, op.attrs.ints("cases"));
                self.pay_for(cases.len() as u64);
                let case = cases.iter().position(|&case| i128::from(case) == value);
                self.enter(op, case.map_or(0, |case| case + 1), Vec::new());
            }
            "reduce" => return self.reduce(op, 0),
            "yield" | "condition" | "reduce.return" => return self.leave_region(op),
            _ => return Err(cannot_run(op.name())),
        }
        Ok(())
    }

    fn leave_region(&mut self, exit: &Op) -> Result {
        let mut yielded = self.all(&exit.operands)?;
        let Cursor { owner, region, .. } = self.top_mut().cursors.pop().expect("an exit is in a region");
        match (owner.name(), region) {
            ("scf.for", _) => {
                let ([_start, _end, step], _) = owner.split_operands();
                let next = self.stepped(counter_of(owner), step)?;
                return self.iterate(owner, next, yielded);
            }
            ("scf.while", 0) => {
                let passed = yielded.split_off(1);
                match self.known(exit.operands[0], "the condition of this loop")? {
                    0 => self.set_all(&owner.results, passed),
                    _ => self.enter(owner, 1, passed),
                }
            }
            ("scf.while", _) => self.enter(owner, 0, yielded),
            ("scf.reduce", _) => {
                let parallel = self.cursor().owner;
                self.set_all(&parallel.results[region..], yielded);
                return self.reduce(owner, region + 1);
            }
            _ => self.set_all(&owner.results, yielded),
        }
        Ok(())
    }

    /// Runs the body of an `scf.for` with this counter, or ends the loop.
    fn iterate(&mut self, op: &'s Op, counter: Row, carried: Vec<Row>) -> Result {
        let (own, ([_start, end, step], _)) = (counter_of(op), op.split_operands());
        self.set(own, counter.clone());
        if self.is_in_range(op, own, end, step)? {
            self.enter(op, 0, [counter].into_iter().chain(carried).collect());
        } else {
            self.set_all(&op.results, carried);
        }
        Ok(())
    }

    fn is_in_range(&self, op: &Op, counter: Value, end: Value, step: Value) -> Result<bool> {
        let [at, end] = [self.known(counter, "the start of this loop")?, self.known(end, "the end of this loop")?];
        let is_unsigned = op.attrs.has("unsignedCmp");
        if if is_unsigned { at as u128 >= end as u128 } else { at >= end } {
            return Ok(false);
        }
        match self.known(step, "the step of this loop")? {
            step if step > 0 || (step < 0 && is_unsigned) => Ok(true),
            step => Err(Stop::undefined(
                Code::UndefinedOperation,
                format!("the step of a loop must be positive, but is {step}"),
            )),
        }
    }

    fn stepped(&self, counter: Value, step: Value) -> Result<Row> {
        let mut row = Row::from_elem(Cell::ZERO, self.get(counter)?.len());
        arithmetic::binary(BinaryOp::Add, Flags::default(), self.number(counter)?, self.number(step)?)?.write(&mut row);
        Ok(row)
    }

    /// The results of an `scf.parallel` hold what has been reduced so far.
    fn start_parallel(&mut self, op: &'s Op) -> Result {
        let counters = &op.body()[0].args;
        let ([starts, ends, steps], initial) = op.parallel_operands(counters.len());
        self.set_all(&op.results, self.all(initial)?);
        self.set_all(counters, self.all(starts)?);
        for (index, &counter) in counters.iter().enumerate() {
            if !self.is_in_range(op, counter, ends[index], steps[index])? {
                return Ok(());
            }
        }
        let mut iterations = 1i128;
        for ((&start, &end), &step) in starts.iter().zip(ends).zip(steps) {
            let [start, end, step] = [self.number(start)?, self.number(end)?, self.number(step)?].map(|it| it.signed());
            iterations = iterations.saturating_mul((end - start + step - 1) / step);
        }
        if op.results.is_empty() && iterations > coroscope_mlir::MIN_TASK_SIZE.into() {
            self.note_open_choice("which other tasks run during this `scf.parallel`");
        }
        self.enter(op, 0, Vec::new());
        Ok(())
    }

    /// Folds one operand of an `scf.reduce` into its result. After the last, the iteration is over.
    fn reduce(&mut self, op: &'s Op, index: usize) -> Result {
        let parallel = self.cursor().owner;
        if let Some(&operand) = op.operands.get(index) {
            self.enter(op, index, self.all(&[parallel.results[index], operand])?);
            return Ok(());
        }
        self.top_mut().cursors.pop();
        // The counters turn as the digits of a number do.
        let counters = &parallel.body()[0].args;
        let ([starts, ends, steps], _) = parallel.parallel_operands(counters.len());
        for (index, &counter) in counters.iter().enumerate().rev() {
            self.set(counter, self.stepped(counter, steps[index])?);
            if self.is_in_range(parallel, counter, ends[index], steps[index])? {
                self.enter(parallel, 0, Vec::new());
                break;
            }
            self.set(counter, self.get(starts[index])?.clone());
        }
        Ok(())
    }
}

/// The counter of an `scf.for`.
fn counter_of(op: &Op) -> Value {
    op.body()[0].args[0]
}
