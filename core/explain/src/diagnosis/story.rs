//! Puts a diagnosis together: its message, the chapters of its story with their call stacks, and its cure.

use super::words::{Words, capitalised};
use crate::debug::{Awaits, Waiter};
use coroscope_driver::Compilation;
use coroscope_interp::{Call, Machine};
use coroscope_ir::diag::{self, Chapter, Diagnostic, Span, count};

/// The most lines of one stack.
const LINES: usize = 16;

/// The longest run of calls that is looked for again, and how often it must come to be folded.
const LONGEST_CYCLE: usize = 12;
const FEWEST_ROUNDS: usize = 3;

/// A run that has stopped.
pub struct Case<'a> {
    pub words: Words<'a>,
    pub compilation: &'a Compilation,
    pub machine: &'a Machine,
    /// What the interpreter said.
    pub stop: &'a Diagnostic,
    pub stack: Vec<Call>,
}

/// A diagnostic that is being told.
pub struct Story<'a> {
    words: Words<'a>,
    diagnostic: Diagnostic,
}

impl<'a> Case<'a> {
    pub fn begin(&self, message: impl Into<String>) -> Story<'a> {
        Story::new(self.words, Diagnostic::error(self.stop.code, self.stop.span, message))
    }

    /// Adds the last chapters: the stack at the fault, and the coroutines that wait for the one that ran.
    pub fn conclude(&self, story: Story<'a>, text: &str) -> Story<'a> {
        let is_news = !story.diagnostic.story.is_empty() || self.words.own_calls(&self.stack).nth(1).is_some();
        let mut story = if is_news { story.chapter(text, &self.stack) } else { story };
        let waiters = Awaits::of(self.compilation, self.machine).shown;
        let chain = waiters.iter().enumerate().take_while(|(index, waiter)| waiter.depth == *index);
        let mut calls: Vec<_> = chain.map(|(_, waiter)| self.line_of(waiter)).take(LINES).collect();
        calls.reverse();
        if calls.len() > 1 && self.machine.is_in_coroutine() {
            story.diagnostic = story.diagnostic.with_chapter(Chapter { text: "Who awaits whom:".into(), calls });
        }
        story
    }

    fn line_of(&self, waiter: &Waiter) -> diag::Call {
        let line = waiter.line.and_then(|line| self.words.source.line_range(line as usize));
        diag::Call { text: format!("{} {}", waiter.coroutine, waiter.text), span: line.map(Span::from) }
    }
}

impl<'a> Story<'a> {
    pub fn new(words: Words<'a>, diagnostic: Diagnostic) -> Story<'a> {
        Story { words, diagnostic }
    }

    pub fn at(self, span: Option<Span>) -> Story<'a> {
        Story { diagnostic: span.into_iter().fold(self.diagnostic, Diagnostic::at), ..self }
    }

    /// A place that is marked already gets no second label.
    pub fn label(self, span: Option<Span>, text: &str) -> Story<'a> {
        let is_new =
            |span: &Span| *span != self.diagnostic.span && self.diagnostic.labels.iter().all(|it| it.span != *span);
        match span.filter(is_new) {
            Some(span) => Story { diagnostic: self.diagnostic.with_label(span, text), ..self },
            None => self,
        }
    }

    /// A chapter, with a label at its innermost call.
    pub fn scene(self, label: &str, text: &str, stack: &[Call]) -> Story<'a> {
        let place = self.words.own_calls(stack).next().map(|(_, span)| span);
        self.label(place, label).chapter(text, stack)
    }

    pub fn chapter(self, text: &str, stack: &[Call]) -> Story<'a> {
        let calls = folded(self.words, stack);
        let text = format!("{}{}", capitalised(text), if calls.is_empty() { "." } else { ":" });
        Story { diagnostic: self.diagnostic.with_chapter(Chapter { text, calls }), ..self }
    }

    pub fn fix(self, fix: Option<(Span, String)>) -> Story<'a> {
        Story { diagnostic: fix.into_iter().fold(self.diagnostic, |it, (span, text)| it.with_fix(span, text)), ..self }
    }

    pub fn cure(self, cure: impl Into<String>) -> Diagnostic {
        self.diagnostic.with_help(cure)
    }

    pub fn end(self) -> Diagnostic {
        self.diagnostic
    }
}

/// The user's calls on a stack, with calls that repeat shown once.
fn folded<'a>(words: Words, stack: &'a [Call]) -> Vec<diag::Call> {
    let calls: Vec<_> = words.own_calls(stack).collect();
    let name = |function| if words.is_lambda(function) { "a lambda".into() } else { words.function(function) };
    let line = |&(call, span): &(&'a Call, Span)| diag::Call { text: name(&call.function), span: Some(span) };
    let summary = |text| diag::Call { text, span: None };
    let (mut lines, mut rest) = (Vec::new(), &calls[..]);
    while !rest.is_empty() && lines.len() < LINES {
        let (length, rounds) = cycle(rest).unwrap_or((1, 1));
        lines.extend(rest[..length].iter().map(line));
        let these = if length == 1 { "that call".into() } else { format!("those {length} calls") };
        lines.extend((rounds > 1).then(|| summary(format!("… and {these} {} more times", rounds - 1))));
        rest = &rest[length * rounds..];
    }
    if let [skipped @ .., outermost] = rest {
        lines.extend((!skipped.is_empty()).then(|| summary(format!("… and {}", count(skipped.len(), "more call")))));
        lines.push(line(outermost));
    }
    lines
}

/// The length of the run of calls that a stack begins by repeating, and how often it comes. Of several, this is the
/// shortest of those that reach furthest.
fn cycle(calls: &[(&Call, Span)]) -> Option<(usize, usize)> {
    let reach = |length: usize| length + calls.iter().zip(&calls[length..]).take_while(|(a, b)| a.0 == b.0).count();
    let lengths = (1..=LONGEST_CYCLE.min(calls.len())).rev().map(|length| (length, reach(length)));
    let (length, reach) = lengths.filter(|(length, reach)| reach / length >= FEWEST_ROUNDS).max_by_key(|it| it.1)?;
    Some((length, reach / length))
}
