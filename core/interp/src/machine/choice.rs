//! The points at which a run took one of several right paths, because the program left the choice open.
//!
//! `std::map<void *, int>` asks which of two blocks has the lower address. Either answer is right, and the program may
//! print something else for each. So a difference between two runs proves a fault only while both got the same answers.
//!
//! A value that is computed from an address carries a tag. A choice is noted wherever the tag is lost although the
//! value still matters: at a comparison, a branch, an index or a size.

use super::Machine;
use crate::Stream;
use crate::cell::{Cell, IDENTITY};
use crate::memory::{NEAR_NULL, Slot, State};
use coroscope_ir::{BinaryOp, IntPredicate, Origin};

/// How many choices are kept. Two runs are taken to part ways at the last of so many.
const KEPT: usize = 1 << 16;

/// What a program cannot rely on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freedom {
    /// Where an object lies.
    Address,
    /// What `freeze` makes of an uninitialised or poison value.
    Freeze,
    /// When memory runs out.
    Memory,
    /// The upper bits of an integer that is passed to, or returned from, a function with another width for it.
    CallType,
    /// When a thread is preempted.
    Schedule,
}

#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub freedom: Freedom,
    /// In the program's own code.
    pub place: Origin,
    /// How many lines of standard output and of standard error were finished by then.
    pub lines: [usize; 2],
    instruction: Origin,
    /// `None` if no other run can be shown to have got the same.
    answer: Option<u64>,
}

/// The choices of one run, in order.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    made: Vec<Choice>,
    lines: [usize; 2],
}

impl Choices {
    /// The first choice of this run that `other` did not make in the same way.
    pub fn first_unshared(&self, other: &Choices) -> Option<&Choice> {
        let is_shared = |(ours, theirs): &(&Choice, &Choice)| {
            ours.answer.is_some() && (ours.instruction, ours.answer) == (theirs.instruction, theirs.answer)
        };
        self.made.get(self.made.iter().zip(&other.made).take_while(is_shared).count().min(KEPT - 1))
    }
}

/// What a compared value is, as far as addresses go.
#[derive(Clone, Copy)]
enum Operand {
    Plain(u64),
    /// The address of a function, or the number of an exception's type.
    Identity,
    /// A pointer into an allocation, or just behind it. No other pointer can equal one that `is_distinct`.
    Pointer {
        into: Slot,
        is_distinct: bool,
    },
    Computed,
}

impl Machine {
    pub fn record_choices(&mut self) {
        self.choices.get_or_insert_default();
    }

    pub fn take_choices(&mut self) -> Choices {
        self.choices.take().unwrap_or_default()
    }

    #[cold]
    pub(super) fn choose(&mut self, freedom: Freedom, answer: Option<u64>) {
        let (place, instruction) = (self.place(), self.origin_of(&self.top, false));
        if let Some(choices) = self.choices.as_mut().filter(|choices| choices.made.len() < KEPT) {
            choices.made.push(Choice { freedom, place, lines: choices.lines, instruction, answer });
        }
    }

    /// Notes that what happens next depends on this value.
    #[inline]
    pub(super) fn depend_on(&mut self, value: Cell) {
        if value.tag != 0 {
            self.choose(Freedom::Address, Some(value.bits));
        }
    }

    /// Notes a comparison, unless it has this result wherever the objects lie.
    pub(super) fn note_comparison(&mut self, predicate: IntPredicate, operands: [Cell; 2], result: u64) {
        use Operand::*;
        let is_equality = matches!(predicate, IntPredicate::Eq | IntPredicate::Ne);
        let is_fixed = match operands.map(|operand| self.classify(operand)) {
            [Computed, _] | [_, Computed] => false,
            [Plain(number), _] | [_, Plain(number)] => is_equality || number < NEAR_NULL,
            [Pointer { into: a, .. }, Pointer { into: b, .. }] if a == b => true,
            [Pointer { is_distinct: a, .. }, Pointer { is_distinct: b, .. }] => is_equality && a && b,
            [Identity, _] | [_, Identity] => is_equality,
        };
        if !is_fixed {
            self.choose(Freedom::Address, Some(result));
        }
    }

    /// Whether an operation on addresses has this result wherever the objects lie.
    pub(super) fn is_same_anywhere(&self, op: BinaryOp, left: Cell, right: Cell) -> bool {
        let is_distance = || self.memory.tagged(left).is_some_and(|slot| self.memory.tagged(right) == Some(slot));
        op == BinaryOp::Sub && is_distance() || self.tests_alignment(op, left, right)
    }

    /// Whether this takes only the low bits of an address, which its object's alignment fixes.
    fn tests_alignment(&self, op: BinaryOp, address: Cell, number: Cell) -> bool {
        // A function's address is even, as C++ uses bit 0 of a member pointer.
        let of_function = (address.tag as u32 == IDENTITY as u32).then_some(2);
        let align = self.memory.tagged(address).map(|slot| self.memory[slot].align).or(of_function);
        align.filter(|_| number.tag == 0).is_some_and(|align| match op {
            BinaryOp::And => number.bits < align,
            BinaryOp::URem => align.is_multiple_of(number.bits),
            _ => false,
        })
    }

    fn classify(&self, value: Cell) -> Operand {
        let Some(slot) = self.memory.tagged(value) else {
            return match value.tag as u32 {
                0 => Operand::Plain(value.bits),
                tag if tag == IDENTITY as u32 => Operand::Identity,
                _ => Operand::Computed,
            };
        };
        let allocation = &self.memory[slot];
        match value.bits.wrapping_sub(allocation.base) {
            offset if offset > allocation.size => Operand::Computed,
            // A dead object's address may be used again, and another object may start where this one ends.
            offset => Operand::Pointer {
                into: slot,
                is_distinct: offset < allocation.size && allocation.state == State::Live,
            },
        }
    }

    /// Counts the lines of one write.
    ///
    /// `printf("%p")` branches on the digits of an address. Those choices show only in the digits, which are masked
    /// when outputs are compared, so they are forgotten.
    pub(super) fn note_output(&mut self, stream: Stream, lines: usize, is_from_address: bool) {
        let place = self.place();
        let Some(choices) = &mut self.choices else { return };
        if is_from_address && choices.made.len() < KEPT {
            let is_formatting = |choice: &&Choice| {
                (choice.freedom, choice.place, choice.instruction) == (Freedom::Address, place, Origin::default())
            };
            match choices.made.iter().rev().take_while(is_formatting).count() {
                0 => self.choose(Freedom::Address, None),
                count => choices.made.truncate(choices.made.len() - count),
            }
        }
        self.choices.iter_mut().for_each(|choices| choices.lines[stream as usize] += lines);
    }
}
