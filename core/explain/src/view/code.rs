//! The Code view of one function: the lines of [`coroscope_code`] as rows, alone or against their earlier version.
//!
//! Once a coroutine's frame is laid out, its `struct` stands above the ramp and above each clone.

use super::code_row::{Aside, CodeRow, Heading, Mention};
use super::diff::{diff, unchanged};
use super::history::{History, Versions};
use super::listing::{Listing, Row, RowChange, Value};
use crate::code::printer;
use crate::explainer::Context;
use crate::source::SourceMap;
use coroscope_code::{self as code, Fold, Line, Printer};
use coroscope_driver::{StageId, Stop};
use coroscope_ir::debug_info::{Role, Variable};
use coroscope_ir::frame::Frame;
use coroscope_ir::{Global, Inst, Origin};
use coroscope_passes::{Pass, SplitStep};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// The fold of the frame's `struct`. The printer counts its own folds up from 0.
const FRAME: Fold = Fold(u32::MAX);

/// `versions` are those of `stop`. With `shows_changes`, the rows that the stop has removed are there too.
pub fn listing(context: Context, history: &History, stop: Stop, versions: Versions, shows_changes: bool) -> Listing {
    let after = printer(context, context.source.module, stop);
    let frame = if stop.stage == StageId::Wasm { history.frame() } else { versions.frame };
    let earlier_runs = || history.runs.iter().take_while(|run| run.stage() != stop.stage);
    let (frame_step, coroutine) = (SplitStep::Frame as usize, context.functions.original(history.symbol));
    // The struct and the function are compared apart, so that no row of one comes between those of the other.
    let text = |printer: Printer, global: Option<&Global>, has_frame: bool| {
        let of_frame = frame.filter(|_| has_frame && global.is_some()).map(|frame| {
            let lines = printer.frame(coroutine);
            // The struct is all that is new at the step that lays it out.
            if stop.step == Some(frame_step) { lines } else { folded(lines, frame) }
        });
        let own = global.map(|global| match global.as_function() {
            Some(function) if !function.is_declaration() => printer.function(function),
            _ => printer.global(global),
        });
        [of_frame, own].map(Option::unwrap_or_default)
    };

    let new = text(after, versions.after, stop.step.is_none_or(|step| step >= frame_step));
    let old = (shows_changes && history.run(stop.stage).is_some()).then(|| {
        let before = Printer { is_split: earlier_runs().any(|run| run.pass == Pass::CORO_SPLIT), ..after };
        let is_laid_out = earlier_runs().any(|run| run.frame.is_some());
        // A new clone is compared with a body that has its frame already.
        let had_frame = stop.step.map_or(is_laid_out || coroutine != history.symbol, |step| step > frame_step);
        text(before, versions.before, had_frame)
    });
    let lines = [0, 1].map(|part| merge(old.as_ref().map(|old| &*old[part]), &new[part])).concat();

    let placed = versions.after.and_then(Global::as_function).into_iter().flat_map(|function| function.placed());
    let positions: FxHashMap<Inst, u32> = placed.map(|(_, inst)| inst).zip(0..).collect();
    let mut names = Names::new(context.source, frame);
    let mut rows = Vec::new();
    for &(change, line) in &lines {
        let instructions = line.insts.iter().filter(|_| change != RowChange::Removed);
        let mentions = line.mentions.iter().filter_map(|mention| names.mention(line, mention)).collect();
        rows.push(Row {
            instructions: instructions.filter_map(|inst| positions.get(inst).copied()).collect(),
            code: Some(CodeRow { mentions, ..CodeRow::default() }),
            ..Row::new(change, line.text.clone(), context.source.line(line.origin))
        });
    }
    // A brace between two rows of one source line is marked with them.
    for index in 1..rows.len().saturating_sub(1) {
        if rows[index].line.is_none() && rows[index].text.trim() == "}" && rows[index - 1].line == rows[index + 1].line
        {
            rows[index].line = rows[index - 1].line;
        }
    }
    link_folds(&mut rows, &lines);
    Listing { rows, values: names.values, is_code: true, ..Listing::default() }
}

fn folded(mut lines: Vec<Line>, frame: &Frame) -> Vec<Line> {
    lines.iter_mut().for_each(|line| line.fold = Some(FRAME));
    let text = format!("the frame, a struct of {} bytes", frame.size);
    lines.insert(0, Line { text, heading: Some(code::Heading::Title(FRAME)), ..Line::default() });
    lines
}

/// The lines of both versions in one list. A line that both have is the new version's.
fn merge<'a>(old: Option<&'a [Line]>, new: &'a [Line]) -> Vec<(RowChange, &'a Line)> {
    let whole_text = |line: &Line| {
        let asides = line.asides.iter().flat_map(|aside| [aside.condition, &aside.action]);
        coroscope_llvm::Line { text: [&*line.text].into_iter().chain(asides).collect(), origin: line.origin }
    };
    let [old_texts, new_texts] = [old.unwrap_or_default(), new].map(|it| Vec::from_iter(it.iter().map(whole_text)));
    let changes = if old.is_some() { diff(&old_texts, &new_texts) } else { unchanged(&new_texts) };
    let (mut old, mut new) = (old.unwrap_or_default().iter(), new.iter());
    let next = |(change, _)| {
        let earlier = if change == RowChange::Added { None } else { old.next() };
        Some((change, if change == RowChange::Removed { earlier? } else { new.next()? }))
    };
    changes.into_iter().filter_map(next).collect()
}

/// Puts each row of a fold under its heading, and leads each aside to its label.
fn link_folds(rows: &mut [Row], lines: &[(RowChange, &Line)]) {
    let fold_of = |(code::Heading::Title(fold) | code::Heading::Summary(fold))| fold;
    let headings = lines.iter().enumerate().filter_map(|(index, (_, line))| Some((fold_of(line.heading?), index)));
    // A row belongs to the latest heading of its fold. That of the clean-up flags comes after its rows.
    let mut latest: FxHashMap<Fold, usize> = headings.rev().collect();
    let (mut sizes, mut labels) = (vec![(0, 0); rows.len()], FxHashMap::default());
    for (index, &(change, line)) in lines.iter().enumerate() {
        let under = line.fold.and_then(|fold| latest.get(&fold).copied()).filter(|&heading| heading != index);
        latest.extend(line.heading.map(|heading| (fold_of(heading), index)));
        rows[index].code.get_or_insert_default().under = under;
        let Some(under) = under else { continue };
        labels.extend(line.text.trim().split_once(':').map(|(label, _)| (label, index)));
        sizes[under].0 += usize::from(change != RowChange::Removed);
        // A change in the steps of a `co_await` also counts for the fold that the `co_await` is in.
        let outer = rows[under].code.as_ref().and_then(|code| code.under);
        [under].into_iter().chain(outer).for_each(|it| sizes[it].1 += usize::from(change != RowChange::Same));
        if matches!(lines[under].1.heading, Some(code::Heading::Summary(_))) {
            let instructions = rows[index].instructions.clone();
            rows[under].instructions.extend(instructions);
        }
    }
    for ((row, (_, line)), (lines, changed)) in rows.iter_mut().zip(lines).zip(sizes) {
        let code = row.code.get_or_insert_default();
        let is_summary = matches!(line.heading, Some(code::Heading::Summary(_)));
        code.heading = line.heading.map(|heading| Heading { fold: fold_of(heading).0, is_summary, lines, changed });
        // A title whose lines an outer fold has taken over is only a comment.
        if code.heading.take_if(|_| lines + changed == 0).is_some() && !is_summary {
            row.text.insert_str(row.text.len() - row.text.trim_start().len(), "// ");
        }
        let aside = |aside: &code::Aside| {
            let label = aside.action.strip_prefix("goto ").and_then(|label| labels.get(label));
            let leads_to = aside.fold.and_then(|fold| Some((fold.0, *label.or(latest.get(&fold))?)));
            Aside { condition: aside.condition.into(), action: aside.action.clone(), leads_to }
        };
        code.asides = line.asides.iter().map(aside).collect();
    }
}

/// Finds the value and the slot that a name in the text stands for.
struct Names<'a> {
    source: SourceMap<'a>,
    /// The index and the origin of the slot that holds a value.
    slots: FxHashMap<Origin, (usize, Origin)>,
    /// The same for a variable of the source, which may be many values.
    slots_of_variables: FxHashMap<Variable, (usize, Origin)>,
    /// For each name, the number of each value that goes by it.
    namesakes: FxHashMap<&'a str, FxHashMap<u32, usize>>,
    values: BTreeMap<String, Value>,
}

impl<'a> Names<'a> {
    fn new(source: SourceMap<'a>, frame: Option<&Frame>) -> Names<'a> {
        let (slots, slots_of_variables, namesakes, values) = Default::default();
        let mut names = Names { source, slots, slots_of_variables, namesakes, values };
        let slots = frame.into_iter().flat_map(|frame| frame.slots.iter().enumerate());
        for (index, slot) in slots.filter(|(_, slot)| !slot.reason.is_bookkeeping()) {
            names.slots.insert(slot.origin, (index, slot.origin));
            let Some(variable) = names.variable(slot.origin) else { continue };
            names.slots_of_variables.entry(variable).or_insert((index, slot.origin));
            if let Role::ParameterCopy(parameter) = source.module.debug_info.variables[variable].role {
                names.slots_of_variables.entry(parameter).or_insert((index, slot.origin));
            }
        }
        names
    }

    fn variable(&self, origin: Origin) -> Option<Variable> {
        self.source.module.origins.get(origin)?.variable
    }

    fn mention(&mut self, line: &'a Line, code::Mention { range, origin }: &code::Mention) -> Option<Mention> {
        let slot = self.slots.get(origin).or_else(|| self.slots_of_variables.get(&self.variable(*origin)?)).copied();
        let value = Value::of(self.source, slot.map_or(*origin, |(_, held)| held))?;
        let (before, text) = (line.text.get(..range.start)?, line.text.get(range.clone())?);
        let namesakes = self.namesakes.entry(text).or_default();
        let next = namesakes.len() + 1;
        let name = match *namesakes.entry(value.id).or_insert(next) {
            1 => text.to_owned(),
            number => format!("{text}#{number}"),
        };
        self.values.insert(name.clone(), value);
        Some(Mention { column: before.encode_utf16().count(), name, slot: slot.map(|(index, _)| index) })
    }
}
