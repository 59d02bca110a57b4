//! Writes `co_await` and `co_yield` for the steps that Clang has made of them, in a coroutine that is not split yet.
//!
//! ```text
//! if (!awaiter.await_ready()) {
//!   auto saved = coro_save();
//!   awaiter.await_suspend(handle);               sum += co_await awaiter;
//!   suspend(saved);
//! }
//! sum += awaiter.await_resume();
//! ```
//!
//! The line on the right is the summary of a fold, which has those on the left.

use super::line::{Heading, Line};
use super::statements::{Writer, Written};
use crate::spell::Speller;
use crate::tree::{Expr, Kind, Statement, Step};
use coroscope_ir::{Intrinsic, Op};
use std::ops::Range;

/// The lines of one `co_await`.
struct Await {
    rows: Range<usize>,
    /// The one that calls `await_resume`, and the text of that call.
    resume: (usize, String),
    /// Such as `co_await awaiter`.
    expression: String,
}

/// Adds a summary before each `co_await` of a block. Its lines must be the writer's last.
pub fn summarise(writer: &mut Writer, block: &mut [Written]) {
    let summary = |index| find(writer, block, index).and_then(|found| enclose(writer, found));
    let summaries: Vec<(usize, Line)> = (0..block.len()).filter_map(summary).collect();
    let Some(&(first, _)) = summaries.first() else { return };
    // Each summary moves the lines after it.
    let moved = |row: usize| row + summaries.partition_point(|&(at, _)| at < row);
    block.iter_mut().for_each(|it| it.rows = moved(it.rows.start)..moved(it.rows.end));
    let mut summaries = summaries.into_iter().peekable();
    for (row, line) in (first..).zip(writer.lines.split_off(first)) {
        writer.lines.extend(summaries.next_if(|&(at, _)| at == row).map(|(_, summary)| summary));
        writer.lines.push(line);
    }
}

/// The `co_await` whose `if` is the statement at this index.
fn find(writer: &Writer, block: &[Written], index: usize) -> Option<Await> {
    let (speller, waits) = (writer.speller, &block[index]);
    let Statement::If { test, then, otherwise } = waits.statement else { return None };
    if test.value.kind != Kind::Not || !only_suspends(then) {
        return None;
    }
    let (awaiter, _) = speller.object_and_arguments(call_of(speller, &test.value, "await_ready")?)?;
    let call = awaiter.member("await_resume()", awaiter.ty.clone()).text;
    // A coroutine is never resumed at its final suspend, so there `await_resume` may be the `else`.
    let resumes = match (&otherwise[..], block.get(index + 1)) {
        ([Statement::Step(_)], _) => waits,
        ([], Some(next)) if !matches!(next.statement, Statement::Loop(_)) => next,
        _ => return None,
    };
    let row = resumes.rows.clone().take(8).find(|&row| writer.lines[row].text.contains(&call))?;
    let end = if otherwise.is_empty() { row + 1 } else { waits.rows.end };
    let (start, expression) = match index.checked_sub(1).and_then(|before| yielded(writer, &block[before])) {
        Some(value) => (block[index - 1].rows.start, format!("co_yield {value}")),
        None => (waits.rows.start, format!("co_await {}", awaiter.text)),
    };
    Some(Await { rows: start..end, resume: (row, call), expression })
}

/// Whether these statements do nothing but call `await_suspend` and suspend.
fn only_suspends(statements: &[Statement]) -> bool {
    let is_part = |step: &Step| match step.value.op() {
        Some(&Op::Intrinsic(it)) => it.is_await_suspend() || it.is_suspend() || it == Intrinsic::CoroSave,
        _ => false,
    };
    let is_plain = |statement: &Statement| match statement {
        Statement::Step(step) | Statement::Suspend { call: step, .. } => is_part(step),
        // An `await_suspend` that returns `bool` decides whether to suspend.
        Statement::If { test, then, otherwise } => {
            is_part(test) && matches!(then[..], [Statement::Suspend { .. }]) && otherwise.is_empty()
        }
        _ => false,
    };
    matches!(statements.last(), Some(Statement::Suspend { .. } | Statement::If { .. }))
        && statements.iter().all(is_plain)
}

/// What a statement passes to `yield_value`, unless it is the end of an earlier `co_await`.
fn yielded(writer: &Writer, written: &Written) -> Option<String> {
    let Statement::Step(Step { target: None, value, .. }) = written.statement else { return None };
    let is_free = writer.lines[written.rows.clone()].iter().all(|line| line.fold.is_none());
    let is_yield = is_free && writer.speller.callee_name(value)? == "yield_value";
    writer.speller.object_and_arguments(value).filter(|_| is_yield).map(|(_, arguments)| arguments)
}

/// Makes a fold of the lines. Gives the row of the first, and the summary.
fn enclose(writer: &mut Writer, Await { rows, resume: (row, call), expression }: Await) -> Option<(usize, Line)> {
    // A declaration on a line of its own is no step of the `co_await`.
    let first = rows.clone().find(|&row| !writer.lines[row].insts.is_empty())?;
    let depth = writer.lines[first].text.len() - writer.lines[first].text.trim_start().len();
    let (head, tail) = writer.lines[row].text.trim_start().split_once(&call)?;
    let expression = if tail.starts_with([';', ')', ',']) { expression } else { format!("({expression})") };
    let (fold, text) = (writer.next_fold, format!("{:depth$}{head}{expression}{tail}", ""));
    let mut summary =
        Line { text, origin: writer.lines[row].origin, heading: Some(Heading::Summary(fold)), ..Line::default() };
    writer.next_fold.0 += 1;
    let is_step = |line: &&mut Line| !line.insts.is_empty() || line.text.trim_start().starts_with('}');
    for line in writer.lines[first..rows.end].iter_mut().filter(is_step) {
        line.fold = Some(fold);
        summary.insts.extend(&line.insts);
        for aside in &line.asides {
            summary.asides.extend(Some(aside.clone()).filter(|it| !summary.asides.contains(it)));
        }
    }
    Some((first, summary))
}

/// The awaiter that a call makes, if that is an empty object. The IR then has no word for the assignment.
pub fn empty_awaiter(speller: &Speller, call: &Step, next: &Statement) -> Option<String> {
    let Statement::If { test, .. } = next else { return None };
    let made = speller.empty_result(&call.value)?;
    let (awaiter, _) = speller.object_and_arguments(call_of(speller, &test.value, "await_ready")?)?;
    speller.types.are_alike(&made, &awaiter.ty).then_some(awaiter.text)
}

/// A call of the function of this name, anywhere in the expression.
pub fn call_of<'a>(speller: &Speller, expr: &'a Expr, name: &str) -> Option<&'a Expr> {
    let own = Some(expr).filter(|it| speller.callee_name(it).as_deref() == Some(name));
    own.or_else(|| expr.operands.iter().find_map(|operand| call_of(speller, operand, name)))
}
