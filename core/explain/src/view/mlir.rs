//! The stages of an MLIR program, which the rail shows ahead of LLVM's passes.
//!
//! These stages are kept as text, in the module's `front_stages`. A task has no function of its own until it is
//! outlined, so until then the function that holds it is shown.

use super::Tab;
use super::description::Description;
use super::diff::{diff, unchanged};
use super::history::History;
use super::listing::{self, Listing};
use super::rail::{Outcome, RailEntry};
use crate::attribute::attributes_in;
use crate::explainer::Context;
use crate::glossary;
use crate::source::{Note, SourceMap};
use coroscope_driver::StageId;
use coroscope_ir::{FrontItem, FrontStage, Module, Origin};
use coroscope_llvm::Line;
use std::collections::BTreeSet;

/// The input and each of MLIR's passes, in the order of `front_stages`.
fn stage_ids() -> impl Iterator<Item = StageId> {
    [StageId::Input].into_iter().chain(StageId::of_mlir().filter(|&stage| stage != StageId::Translate))
}

/// The index of a stage in `front_stages`, unless the stage comes after them.
pub fn index_of(stage: StageId) -> Option<usize> {
    stage_ids().position(|known| known == stage)
}

/// One function through all these stages. A clone's history is that of the function that it is cloned from.
pub struct MlirHistory<'a> {
    stages: &'a [FrontStage],
    name: &'a str,
    /// The function's index among the items of a stage.
    item: usize,
    /// The index of the first stage that has it.
    born: usize,
}

impl<'a> MlirHistory<'a> {
    /// There is none unless the program is MLIR, and MLIR knows the function.
    pub fn of(module: &'a Module, history: &History) -> Option<MlirHistory<'a>> {
        let (stages, name) = (&module.front_stages[..], &history.input.as_ref()?.header().name);
        let items = &stages.last()?.items;
        let item = items.iter().position(|item| item.name == *name)?;
        let born = stages.partition_point(|stage| stage.items.len() <= item);
        Some(MlirHistory { stages, name: &items[item].name, item, born })
    }

    pub fn rail(&self) -> Vec<RailEntry> {
        let entry = |(index, stage): (usize, StageId)| {
            let (before, after) = self.versions(index);
            let outcome = match index {
                _ if after.is_empty() => Outcome::Absent,
                0 => Outcome::Lines(after.len()),
                _ => Outcome::of_lines(&before, &after),
            };
            let entry = RailEntry::new(stage, stage.name(), outcome);
            let has_remarks = self.stages[index].remarks.iter().any(|remark| *remark.function == *self.name);
            if index == 0 { entry } else { entry.in_group(has_remarks) }
        };
        stage_ids().enumerate().map(entry).collect()
    }

    pub fn description(&self, Context { source, functions, .. }: Context, index: usize) -> Description {
        let Some(before) = index.checked_sub(1).map(|index| &self.stages[index]) else {
            let purpose = "Nothing here is a coroutine yet. MLIR's passes make them, LLVM's split them. Put the cursor \
                           on an `async.await` and step along the rail: what comes of that line stays marked.";
            return Description::new("The program as it was read", purpose);
        };
        let (stage, shown) = (&self.stages[index], self.shown(index).map_or(self.name, |item| &item.name));
        let others = || functions.iter().filter(|other| other.name != shown);
        let notes = stage.remarks.iter().filter(|remark| *remark.function == *shown).map(|remark| {
            // A sentence that names another function links to it.
            let named = others().find(|other| remark.text.contains(&format!("`@{}`", other.name)));
            Note { opens: named.map(|other| other.name.clone()), ..source.note(&remark.text, [remark.origin]) }
        });
        let changed: BTreeSet<&str> = stage.changes(before).map(|item| &*item.name).collect();
        Description {
            notes: notes.collect(),
            elsewhere: others().filter(|other| changed.contains(&*other.name)).cloned().collect(),
            ..Description::new(stage.pass, stage.purpose)
        }
    }

    pub fn listing(&self, source: SourceMap, index: usize, tab: Tab) -> Listing {
        if tab.is_drawn() {
            let title = tab.title();
            return Listing::of_caption(format!(
                "{title} is drawn of LLVM IR. Go on to mlir-translate, or to a later pass."
            ));
        }
        let (name, (before, after)) = (self.name, self.versions(index));
        let caption = match self.shown(index) {
            None => Some(format!("`@{name}` does not exist at this stage.")),
            Some(holder) if index < self.born => {
                Some(format!("`@{name}` is not made yet. It will be a task of `@{}`.", holder.name))
            }
            _ if index == self.born && tab.shows_changes() && self.task().is_some() => {
                Some(format!("`@{name}` is new. It is compared with the task that it is made from."))
            }
            _ => None,
        };
        let no_code = "This stage is still MLIR. The Code view begins at mlir-translate.";
        let caption = match caption {
            Some(caption) if tab.is_code() => Some(format!("{no_code} {caption}")),
            _ => caption.or(tab.is_code().then(|| no_code.into())),
        };
        let rows =
            listing::rows(source, None, if tab.shows_changes() { diff(&before, &after) } else { unchanged(&after) });
        let mut listing = Listing { caption, rows, is_mlir: true, ..Listing::default() };
        for row in &mut listing.rows {
            row.attributes = attributes_in(&row.text, true);
            glossary::add_mlir(&mut listing.terms, &row.text);
        }
        listing
    }

    /// If the function is an outlined task: the index of the item that held the task, and the task's lines there.
    fn task(&self) -> Option<(usize, &'a [(String, Origin)])> {
        let origin = self.stages[self.born].items[self.item].lines[0].1;
        self.stages[self.born.checked_sub(1)?].items.iter().enumerate().find_map(|(index, holder)| {
            let first = holder.lines.iter().position(|line| line.1 == origin && line.0.contains("async.execute"))?;
            Some((index, &holder.lines[first..=holder.lines.iter().rposition(|line| line.1 == origin)?]))
        })
    }

    /// The function itself, or the one that still holds it.
    fn shown(&self, index: usize) -> Option<&'a FrontItem> {
        let item = if index < self.born { self.task()?.0 } else { self.item };
        self.stages[index].items.get(item).map(|item| &**item)
    }

    /// The function's lines before and after a stage.
    fn versions(&self, index: usize) -> (Vec<Line>, Vec<Line>) {
        let lines_at = |index| self.shown(index).map_or(&[][..], |item| &item.lines);
        let before = match index.checked_sub(1) {
            Some(_) if index == self.born => self.task().map_or(&[][..], |(_, lines)| lines),
            previous => lines_at(previous.unwrap_or(0)),
        };
        (unindented(before), unindented(lines_at(index)))
    }
}

fn unindented(lines: &[(String, Origin)]) -> Vec<Line> {
    let margin = lines.first().map_or(0, |(first, _)| first.len() - first.trim_start().len());
    lines.iter().map(|(text, origin)| Line { text: text[margin..].into(), origin: *origin }).collect()
}
