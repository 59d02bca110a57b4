//! Marks the lines that a reader can do without at first. They stay in the text, behind a line that opens them.
//!
//! - What C++ adds before and after a coroutine's body: the initial and the final suspend.
//! - The assignments of clean-up flags, which only tell clean-up code what there is to destroy.
//! - The paths of exceptions, and of a coroutine that is destroyed. Those are sections of their own.

use super::awaits::call_of;
use super::line::{Fold, Heading, Line};
use super::statements::{Writer, Written};
use crate::tree::{Path, Statement, Step, Var};
use coroscope_ir::debug_info::{End, Implicit, Role, SuspendKind};
use coroscope_ir::{AttrKind, Op, Origin};
use std::ops::Range;

/// A fold of fewer lines than this would save nothing.
const SHORTEST: usize = 3;

/// The names in the IR of the flags that say whether an object has been built.
const FLAGS: [&str; 5] = ["cleanup.isactive", "cleanup.cond", "gro.active", "nrvo", "awaiter.built"];

impl Writer<'_> {
    fn enclose(&mut self, rows: Range<usize>, depth: usize, fold: Fold, title: &str) {
        if rows.is_empty() {
            return;
        }
        // The steps of a `co_await` stay behind their summary, and that goes into this fold.
        for line in &mut self.lines[rows.clone()] {
            line.fold = line.fold.filter(|&inner| inner >= Fold::FIRST_AWAIT).or(Some(fold));
        }
        // An inner block may have found a part of the same fold.
        let heading = Some(Heading::Title(fold));
        self.lines.extract_if(rows.clone(), |line| line.heading == heading).for_each(drop);
        self.lines.insert(rows.start, Line { heading, ..Line::new(depth, title, Origin::default()) });
    }

    /// The lines of the section must be the writer's last, from `start` on.
    pub fn fold_section(&mut self, path: Path, statements: &[Statement], start: usize) {
        let mut is_handled = false;
        let handles = |step: &&Step| call_of(self.speller, &step.value, "unhandled_exception").is_some();
        let (fold, title) = match path {
            Path::Main => return,
            Path::Suspend => (Fold::SUSPEND, "when it suspends, or is destroyed"),
            Path::Throw => {
                statements.iter().for_each(|it| it.walk(&mut |inner| is_handled |= inner.steps().iter().any(handles)));
                (Fold::THROW, if is_handled { "if anything throws: unhandled_exception" } else { "if anything throws" })
            }
        };
        self.enclose(start..self.lines.len(), 1, fold, title);
    }

    /// Folds the statements around the initial and the final suspend that nobody wrote.
    pub fn fold_implicit(&mut self, mut block: &[Written], depth: usize) {
        // A title moves the lines after it, so the later fold is made first.
        for (kind, fold) in [(SuspendKind::Final, Fold::FINISH), (SuspendKind::Initial, Fold::START)] {
            let Some((run, title)) = self.implicit_run(block, kind) else { continue };
            let rows = block[run.start].rows.start..block[run.end - 1].rows.end;
            if rows.len() >= SHORTEST {
                block = &block[..run.start];
                self.enclose(rows, depth, fold, title);
            }
        }
    }

    fn implicit_run(&self, block: &[Written], kind: SuspendKind) -> Option<(Range<usize>, &'static str)> {
        let is_suspend = |step: &&Step| self.suspends.described(self.origin(step)).is_some_and(|it| it.kind == kind);
        let belongs = |it: &&Written| self.is_implicit(it.statement, kind, 2);
        let suspends = |it: &Written| {
            let mut is_found = false;
            it.statement.walk(&mut |inner| is_found |= inner.steps().iter().any(is_suspend));
            is_found
        };
        let at = block.iter().position(|it| belongs(&it) && suspends(it))?;
        let first = at - block[..at].iter().rev().take_while(belongs).count();
        let end = at + block[at..].iter().take_while(belongs).count();
        if kind == SuspendKind::Final {
            // Its label is worth seeing only if a `goto` that is in sight leads there.
            let is_hidden = |it: &Written| matches!(*it.statement, Statement::Label(label) if !self.is_in_sight[label]);
            return Some((first - usize::from(block[..first].last().is_some_and(is_hidden))..end, "final suspend"));
        } else if self.function.has(AttrKind::PresplitCoroutine) {
            return Some((first..end, "the frame, the promise and the initial suspend"));
        }
        // A ramp is there to make the frame and the promise, so those stay in sight.
        let asks = |step: &&Step| call_of(self.speller, &step.value, "initial_suspend").is_some();
        let start = (first..at).find(|&index| block[index].statement.steps().iter().any(asks));
        Some((start.unwrap_or(at)..end, "initial suspend"))
    }

    /// Whether the statement is all part of the code around the suspend. That has `if`s only so many `levels` deep.
    fn is_implicit(&self, statement: &Statement, kind: SuspendKind, levels: usize) -> bool {
        let info = self.speller.types.info;
        let part = if kind == SuspendKind::Initial { Implicit::Start } else { Implicit::Finish };
        let is_part = |step: &&Step| match (info.implicit.get(&self.origin(step)), step.value.op()) {
            (Some(&Implicit::Destroys(variable, end)), _) => match info.variables[variable].role {
                Role::Awaiter(suspend) => info.suspends[suspend].kind == kind,
                _ => end == End::Frame && kind == SuspendKind::Final,
            },
            // It ends the body, even if nobody wrote `co_return`.
            _ if call_of(self.speller, &step.value, "return_void").is_some() => false,
            // All suspends share the function's one `return`.
            (Some(_), Some(Op::Ret)) => true,
            (Some(&own), _) => own == part,
            (None, _) if let Some(suspend) = self.suspends.described(self.origin(step)) => suspend.kind == kind,
            (None, op) => matches!(op, Some(Op::Intrinsic(it)) if it.is_coroutine()) || self.is_flag_assignment(step),
        };
        let is_inner_part = |inner: &Statement| levels > 0 && self.is_implicit(inner, kind, levels - 1);
        !matches!(statement, Statement::Label(_) | Statement::Loop(_) | Statement::Switch { .. })
            && statement.steps().iter().all(is_part)
            && statement.bodies().into_iter().flatten().all(is_inner_part)
    }

    pub fn is_flag(&self, var: Var) -> bool {
        self.tree.variables[var].value.is_some_and(|value| self.is_named_flag(self.function.value_name(value)))
    }

    /// Whether the step gives a constant to a clean-up flag, on the stack or in the frame.
    pub fn is_flag_assignment(&self, step: &Step) -> bool {
        match (step.target, self.function[step.inst].as_store()) {
            (Some(var), _) => step.value.as_constant().is_some() && self.is_flag(var),
            (_, Some(store)) => {
                store.value.as_int().is_some() && self.is_named_flag(self.function.value_name(store.address))
            }
            _ => false,
        }
    }

    fn is_named_flag(&self, ir_name: &str) -> bool {
        self.speller.types.info.describes_cpp && FLAGS.iter().any(|flag| ir_name.starts_with(flag))
    }
}
