//! Where each line of the source begins. Breakpoints and line steps stop only there.
//!
//! An origin cannot tell this, since a spill or a reload has the origin of a line that ran long before. So the front
//! end marks the first instruction of each statement, and the marks follow three rules:
//!
//! - A new instruction has no mark, and so whatever a pass inserts is passed over.
//! - A copy that runs *instead of* its original, as in a clone, keeps the marks. One that runs *as well*, such as a
//!   value that is computed again, is made by [`InstData::repeated`] and has none.
//! - An instruction that is removed hands its marks on to the next one in its block.
//!
//! Every stage therefore begins the same lines in the same order as the input. Only an optimisation that removes a
//! whole block or call can leave some out.

use crate::{Block, Function, Inst, InstData, Op};
use smallvec::SmallVec;

/// The mark of a statement, or of the next round of a loop. Its lines are [keys](crate::diag::FileLine).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LineStart {
    pub line: u32,
    /// A breakpoint on any line of a long statement stops at its start.
    pub last_line: u32,
    /// Whether a step by lines stops here. Only a breakpoint stops for a line that does nothing of its own, such as a
    /// function's first line, or Coro's `a = b`.
    pub is_step: bool,
}

/// In the order in which the lines begin.
pub type LineStarts = SmallVec<[LineStart; 1]>;

impl LineStart {
    pub fn step(line: u32, last_line: u32) -> LineStart {
        LineStart { line, last_line, is_step: true }
    }

    pub fn without_step(line: u32) -> LineStart {
        LineStart { line, last_line: line, is_step: false }
    }

    pub fn covers(self, line: u32) -> bool {
        (self.line..=self.last_line).contains(&line)
    }
}

impl InstData {
    /// A copy that runs as well as this instruction, and so does not begin its lines again.
    pub fn repeated(&self) -> InstData {
        InstData { begins: LineStarts::new(), ..self.clone() }
    }

    /// Makes a terminator a jump, which begins the same lines.
    pub fn become_jump(&mut self, target: Block) {
        *self = InstData { begins: std::mem::take(&mut self.begins), ..InstData::jump(target, self.origin) };
    }

    /// A phi takes no step, and an `alloca` may be moved to another place.
    pub fn can_begin_line(&self) -> bool {
        !matches!(self.op, Op::Phi | Op::Alloca { .. })
    }

    /// Takes all the marks that are `waiting` for an instruction, if this one can.
    pub fn inherit_lines(&mut self, waiting: &mut LineStarts) {
        if !waiting.is_empty() && self.can_begin_line() {
            waiting.append(&mut self.begins);
            self.begins = std::mem::take(waiting);
        }
    }

    /// Adds its marks to those that are `waiting` for an instruction, as it is being removed.
    pub fn hand_on_lines(&mut self, waiting: &mut LineStarts) {
        match waiting.is_empty() {
            true => std::mem::swap(waiting, &mut self.begins),
            false => waiting.append(&mut self.begins),
        }
    }
}

impl Function {
    /// Removes from a block the instructions that are not to be kept, and hands on their lines and the
    /// [marks of variables](crate::marks) that stand before them.
    pub fn retain_insts(&mut self, block: Block, mut keep: impl FnMut(Inst) -> bool) {
        let (mut waiting, mut marks) = (LineStarts::new(), Vec::new());
        self.blocks[block].insts.retain(|&inst| {
            let is_kept = keep(inst);
            match is_kept {
                true => self.marks.prepend(inst, std::mem::take(&mut marks)),
                false => marks.extend(self.marks.take(inst)),
            }
            match is_kept {
                true => self.insts[inst].inherit_lines(&mut waiting),
                false => self.insts[inst].hand_on_lines(&mut waiting),
            }
            is_kept
        });
    }

    /// Hands both kinds of mark of an instruction to those that run in its place, or do the first part of its work.
    pub fn move_lines(&mut self, from: Inst, to: &[Inst]) {
        if let Some(&first) = to.first() {
            self.marks.pass_on(from, first);
        }
        let mut waiting = std::mem::take(&mut self[from].begins);
        if let Some(&first) = to.iter().find(|&&inst| self[inst].can_begin_line()) {
            self[first].inherit_lines(&mut waiting);
        }
    }
}
