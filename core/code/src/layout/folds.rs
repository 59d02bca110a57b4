//! Marks the lines that a reader can do without at first. They stay in the text, behind a line that opens them.
//!
//! - What C++ adds before and after a coroutine's body: the initial and the final suspend.
//! - The steps of a `co_await` or a `co_yield`, before the split. The keyword stands for them.
//! - The assignments of clean-up flags, which only tell clean-up code what there is to destroy.
//! - The paths of exceptions, which `layout` puts after the main path.

use super::line::{Fold, Heading, Line};
use super::statements::{TO_RETURN, Writer};
use crate::spell::Speller;
use crate::tree::{Expr, Kind, Statement, Step, Var};
use coroscope_ir::debug_info::{End, Implicit, Role, SuspendKind};
use coroscope_ir::{AttrKind, Intrinsic, Op, Origin};

/// A fold of fewer lines than this would save nothing.
const SHORTEST: usize = 3;

/// A statement of a block, and the index of its first line.
pub struct Written<'a> {
    pub statement: &'a Statement,
    pub start: usize,
}

/// Makes a fold of the lines from `start` on.
pub fn enclose(lines: &mut Vec<Line>, start: usize, depth: usize, fold: Fold, title: &str) {
    let end = lines.len();
    enclose_range(lines, start..end, depth, fold, title);
}

fn enclose_range(lines: &mut Vec<Line>, range: std::ops::Range<usize>, depth: usize, fold: Fold, title: &str) {
    // Folds do not nest. The steps of a `co_await` stay behind its keyword, and that goes into this fold.
    for line in &mut lines[range.clone()] {
        line.fold = line.fold.filter(|&inner| inner >= Fold::FIRST_AWAIT).or(Some(fold));
    }
    // An inner block may have found a part of the same fold.
    let is_empty = range.is_empty();
    lines.extract_if(range.clone(), |line| line.heading == Some(Heading::Title(fold))).for_each(drop);
    if !is_empty {
        lines.insert(
            range.start,
            Line { heading: Some(Heading::Title(fold)), ..Line::new(depth, title, Origin::default()) },
        );
    }
}

pub fn throw_title(speller: &Speller, statements: &[Statement]) -> &'static str {
    let mut is_handled = false;
    let mut look = |it: &Statement| {
        is_handled |= it.steps().iter().any(|step| call_of(speller, &step.value, "unhandled_exception").is_some())
    };
    statements.iter().for_each(|statement| statement.walk(&mut look));
    if is_handled { "if anything throws: unhandled_exception" } else { "if anything throws" }
}

/// The lines of the block end the writer's lines so far.
pub fn fold_block(writer: &mut Writer, written: &[Written], depth: usize) {
    if !writer.speller.types.info.describes_cpp {
        return;
    }
    let mut starts: Vec<usize> = written.iter().map(|it| it.start).chain([writer.lines.len()]).collect();
    let summaries: Vec<_> = (1..written.len()).filter_map(|index| summary(writer, &written[..=index])).collect();
    // Each summary moves the lines after it.
    starts.iter_mut().for_each(|start| *start += summaries.partition_point(|(row, _)| row < start));
    let (first, mut summaries) = (starts[0], summaries.into_iter().peekable());
    for (row, line) in (first..).zip(writer.lines.split_off(first)) {
        writer.lines.extend(summaries.next_if(|(at, _)| *at == row).map(|(_, summary)| summary));
        writer.lines.push(line);
    }
    for (part, fold) in [(Implicit::Finish, Fold::FINISH), (Implicit::Start, Fold::START)] {
        if let Some((range, title)) =
            implicit_run(writer, written, part).filter(|(it, _)| starts[it.end] - starts[it.start] >= SHORTEST)
        {
            enclose_range(&mut writer.lines, starts[range.start]..starts[range.end], depth, fold, title);
        }
    }
}

/// The statements around the initial or the final suspend that nobody wrote.
fn implicit_run(
    writer: &Writer,
    written: &[Written],
    part: Implicit,
) -> Option<(std::ops::Range<usize>, &'static str)> {
    let (info, is_start) = (writer.speller.types.info, part == Implicit::Start);
    let kind = if is_start { SuspendKind::Initial } else { SuspendKind::Final };
    let is_suspend = |step: &&Step| writer.suspends.described(writer.origin(step)).is_some_and(|it| it.kind == kind);
    let is_part = |step: &&Step| match info.implicit.get(&writer.origin(step)) {
        Some(Implicit::Destroys(variable, end)) => {
            *end == End::Frame && !is_start
                || matches!(info.variables[*variable].role, Role::Awaiter(it) if info.suspends[it].kind == kind)
        }
        None if matches!(step.value.op(), Some(Op::Intrinsic(it)) if it.is_coroutine()) => true,
        own => own == Some(&part) || is_suspend(step) || own.is_some() && step.value.op() == Some(&Op::Ret),
    };
    // Each statement is looked at with its own branches, and no deeper.
    let steps = |it: &'_ Written<'_>| -> Vec<Step> {
        let inner =
            it.statement.bodies().into_iter().flatten().filter(|_| matches!(it.statement, Statement::If { .. }));
        let deeper = inner.clone().flat_map(|inner| inner.bodies().into_iter().flatten().take(4)).take(8);
        [it.statement]
            .into_iter()
            .chain(inner.take(16))
            .chain(deeper)
            .flat_map(Statement::steps)
            .map(|step| Step { value: Expr { operands: Vec::new(), ..step.value.clone() }, ..*step })
            .collect()
    };
    let belongs = |it: &&Written| {
        !matches!(it.statement, Statement::Label(_) | Statement::Loop(_)) && steps(it).iter().all(|step| is_part(&step))
    };
    let at = written.iter().position(|it| belongs(&it) && steps(it).iter().any(|step| is_suspend(&step)))?;
    let end = at + written[at..].iter().take_while(belongs).count();
    let first = at - written[..at].iter().rev().take_while(belongs).count();
    if !is_start {
        return Some((first..end, "final suspend"));
    } else if writer.function.has(AttrKind::PresplitCoroutine) {
        return Some((first..end, "the frame, the promise and the initial suspend"));
    }
    // A ramp is there to make the frame and the promise, so those stay in sight.
    let asks = |it: &Written| {
        it.statement.steps().iter().any(|step| call_of(writer.speller, &step.value, "initial_suspend").is_some())
    };
    Some((written[first..at].iter().position(asks).map_or(at, |index| first + index)..end, "initial suspend"))
}

/// If the block ends in the steps of a `co_await`, marks their lines. Gives the index of the first of them, and the
/// line that stands for them all.
fn summary(writer: &mut Writer, written: &[Written]) -> Option<(usize, Line)> {
    let (speller, [.., waits, resumes]) = (writer.speller, written) else { return None };
    let Statement::If { test, otherwise, .. } = waits.statement else { return None };
    let (mut suspends, mut is_plain) = (0, otherwise.is_empty());
    waits.statement.bodies().into_iter().flatten().take(8).for_each(|it| {
        it.walk(&mut |inner| {
            suspends += usize::from(matches!(inner, Statement::Suspend { .. }));
            let is_step = |it: &Expr| matches!(it.op(), Some(&Op::Intrinsic(it)) if it.is_await_suspend() || matches!(it, Intrinsic::CoroSave | Intrinsic::CoroSuspend));
            is_plain &= inner.steps().first().is_some_and(|step| is_step(&step.value));
        });
    });
    let ready = call_of(speller, &test.value, "await_ready")
        .filter(|_| is_plain && suspends == 1 && test.value.kind == Kind::Not)?;
    let resume = call_of(
        speller,
        &resumes.statement.steps().first().filter(|_| !matches!(resumes.statement, Statement::Loop(_)))?.value,
        "await_resume",
    )?;
    let ((awaiter, _), (resumed, _)) = (speller.object_and_arguments(ready)?, speller.object_and_arguments(resume)?);
    let call = resumed.member("await_resume()", resumed.ty.clone()).text;
    let last = (resumes.start..writer.lines.len())
        .take(4)
        .find(|&row| writer.lines[row].text.contains(&call))
        .filter(|_| awaiter.text == resumed.text)?;

    let before = written
        .len()
        .checked_sub(3)
        .and_then(|index| if let Statement::Step(step) = written[index].statement { Some(step) } else { None });
    let yielded = before.filter(|it| it.target.is_none()).and_then(|it| {
        Some(it.value.clone()).filter(|value| speller.callee_name(value).as_deref() == Some("yield_value"))
    });
    let yielded = yielded.and_then(|call| speller.object_and_arguments(&call));
    let first = written.len() - if yielded.is_some() { 3 } else { 2 };
    let keyword = yielded.map_or(format!("co_await {}", awaiter.text), |(_, value)| format!("co_yield {value}"));

    let (fold, text) = (writer.next_fold, &writer.lines[last].text);
    writer.next_fold.0 += 1;
    let (head, tail) = text.split_once(&call)?;
    let keyword = if tail.starts_with([';', ')', ',']) { keyword } else { format!("({keyword})") };
    let mut heading = Line {
        text: format!("{head}{keyword}{tail}"),
        origin: writer.lines[last].origin,
        heading: Some(Heading::Summary(fold)),
        ..Line::default()
    };
    // A declaration on a line of its own is no step of the `co_await`.
    let first = (written[first].start..last).find(|&row| !writer.lines[row].insts.is_empty())?;
    for line in writer.lines[first..=last].iter_mut().filter(|line| !line.insts.is_empty() || line.text.trim() == "}") {
        line.fold = Some(fold);
        heading.insts.extend(&line.insts);
        let new = line.asides.iter().filter(|it| !heading.asides.contains(it) && it.condition != TO_RETURN);
        heading.asides.extend(new.cloned().collect::<Vec<_>>());
    }
    Some((first, heading))
}

/// The awaiter that a call makes, if that is an empty object. The IR then has no word for the assignment.
pub fn empty_awaiter(speller: &Speller, call: &Step, next: &Statement) -> Option<String> {
    let (made, Statement::If { test, .. }) = (speller.empty_result(&call.value)?, next) else { return None };
    let (awaiter, _) = speller.object_and_arguments(call_of(speller, &test.value, "await_ready")?)?;
    speller.types.are_alike(&made, &awaiter.ty).then_some(awaiter.text)
}

fn call_of<'a>(speller: &Speller, expr: &'a Expr, name: &str) -> Option<&'a Expr> {
    let own = Some(expr).filter(|it| speller.callee_name(it).as_deref() == Some(name));
    own.or_else(|| expr.operands.iter().find_map(|operand| call_of(speller, operand, name)))
}

impl Writer<'_> {
    pub fn fold_of_variable(&self, var: Var) -> Option<Fold> {
        self.is_flag(self.tree.variables[var].value.map(|value| self.function.value_name(value))?)
            .then_some(Fold::FLAGS)
    }

    /// Whether the step gives a constant to a clean-up flag, on the stack or in the frame.
    pub fn is_flag_assignment(&self, step: &Step) -> bool {
        let data = &self.function[step.inst];
        match (step.target, data.as_store()) {
            (Some(var), _) => self.fold_of_variable(var).is_some() && step.value.as_constant().is_some(),
            (_, Some(store)) => store.value.as_int().is_some() && self.is_flag(self.function.value_name(store.address)),
            _ => false,
        }
    }

    /// These are Clang's names for the flags that say whether an object has been built.
    fn is_flag(&self, ir_name: &str) -> bool {
        let flags = ["cleanup.isactive", "cleanup.cond", "gro.active", "nrvo", "awaiter.built"];
        self.speller.types.info.describes_cpp && flags.iter().any(|flag| ir_name.starts_with(flag))
    }
}
