//! Marks the instruction at which each statement begins, for breakpoints and line steps.
//!
//! Of several statements on one line only the first is marked, but a loop is marked again for each round. What the
//! compiler adds, such as a coroutine's allocation, final suspend and clean-up, begins no line.

use super::Emitter;
use crate::ast::{Statement, StatementKind};
use coroscope_ir::diag::Span;
use coroscope_ir::{Block, Inst, LineStart};

#[derive(Default)]
pub(super) struct Lines {
    /// The line that has begun on every path to the code at hand.
    pub begun: Option<LineStart>,
    /// The marks for the current block, each with the first instruction that was made after it.
    waiting: Vec<(Inst, LineStart)>,
}

impl Emitter<'_> {
    pub(super) fn begin_statement(&mut self, Statement { kind, span }: &Statement) {
        match kind {
            // These only hold other statements, and the loop over a condition begins at its head.
            StatementKind::Block(_) | StatementKind::Try(..) | StatementKind::Defer(_) | StatementKind::While(..) => {}
            StatementKind::If(arms, _) => self.begin_line(*span, arms[0].0.span),
            StatementKind::Count(_, _, to, _) => self.begin_line(*span, to.span),
            StatementKind::Iterate(_, call, _) => self.begin_line(*span, call.span),
            _ => self.begin_line(*span, *span),
        }
    }

    /// What is built next begins the text from `first` to `last`, unless that line has begun already.
    pub(super) fn begin_line(&mut self, first: Span, last: Span) {
        if !self.lines.begun.is_some_and(|begun| begun.covers(self.program.line(first))) {
            self.begin_round(first, last);
        }
    }

    /// What is built next begins the text from `first` to `last` in any case.
    pub(super) fn begin_round(&mut self, first: Span, last: Span) {
        let start = LineStart::step(self.program.line(first), self.program.line(last.behind()));
        self.lines.begun = Some(start);
        self.mark(start);
        // A `break` is only a jump, but a breakpoint on it needs a block to stop in.
        self.keep_block();
    }

    /// Lets a breakpoint stop on the function's first line, unless a statement stands there.
    pub(super) fn mark_header(&mut self) {
        let first = self.source.body.statements.first().map(|statement| statement.span);
        let line = self.program.line(self.source.name.span);
        if first.is_none_or(|first| self.program.line(first) != line) {
            self.mark(LineStart::without_step(line));
        }
    }

    /// Lets a breakpoint stop on the function's closing brace, if that has a line to itself.
    pub(super) fn mark_closing_brace(&mut self) {
        let (source, line) = (self.program.source, self.program.line(self.source.body.end));
        let text = source.line_range(line as usize).map_or("", |range| &source.text()[range]);
        if text.split("//").next().is_some_and(|code| code.trim() == "}") {
            self.mark(LineStart::without_step(line));
        }
    }

    fn mark(&mut self, start: LineStart) {
        self.lines.waiting.push((self.build.function.insts.next_key(), start));
    }

    /// Puts the waiting marks on the instructions of a block that is complete.
    pub(super) fn place_marks(&mut self, block: Block) {
        let function = &mut *self.build.function;
        for (next, mut start) in self.lines.waiting.drain(..) {
            let insts = &function[block].insts;
            let first = insts[insts.partition_point(|&inst| inst < next)];
            // A statement such as `a = b` has no instruction, so this one is of a later statement.
            start.is_step &=
                self.build.module.origins[function[first].origin].source_line.is_some_and(|it| start.covers(it));
            function[first].begins.push(start);
        }
    }
}
