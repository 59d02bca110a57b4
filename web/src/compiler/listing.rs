//! Lines of IR or WebAssembly as rows, alone or against an earlier version.

use super::places::Places;
use crate::protocol::{Outcome, Row, RowChange};
use coroscope_core::ir::{Global, Module, Origin};
use coroscope_core::llvm::{self, Line};
use coroscope_core::remark::Frame;
use similar::{Algorithm, capture_diff_slices};
use std::collections::HashMap;

pub fn lines(module: &Module, global: Option<&Global>) -> Vec<Line> {
    global.map(|global| llvm::list_global(module, global)).unwrap_or_default()
}

pub fn unchanged(lines: &[Line]) -> Vec<(RowChange, &Line)> {
    lines.iter().map(|line| (RowChange::Same, line)).collect()
}

pub fn diff<'a>(before: &'a [Line], after: &'a [Line]) -> Vec<(RowChange, &'a Line)> {
    let keys = |lines: &'a [Line]| lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>();
    let mut rows = Vec::new();
    for op in capture_diff_slices(Algorithm::Patience, &keys(before), &keys(after)) {
        let (old, new) = (&before[op.old_range()], &after[op.new_range()]);
        if op.tag() == similar::DiffTag::Equal {
            rows.extend(unchanged(new));
        } else {
            rows.extend(old.iter().map(|line| (RowChange::Removed, line)));
            rows.extend(new.iter().map(|line| (RowChange::Added, line)));
        }
    }
    rows
}

pub fn outcome(module: &Module, before: Option<&Global>, after: Option<&Global>) -> Outcome {
    match (before, after) {
        (None, None) => return Outcome::Absent,
        (Some(_), None) => return Outcome::Deleted,
        _ if before == after => return Outcome::Unchanged,
        _ => {}
    }
    let (before, after) = (lines(module, before), lines(module, after));
    let rows = diff(&before, &after);
    let count = |change| rows.iter().filter(|row| row.0 == change).count();
    match (count(RowChange::Added), count(RowChange::Removed)) {
        (0, 0) => Outcome::Unchanged,
        (added, removed) => Outcome::Changed { added, removed },
    }
}

pub fn rows(places: Places, frame: Option<&Frame>, lines: Vec<(RowChange, &Line)>) -> Vec<Row> {
    let slots = frame.iter().flat_map(|frame| frame.slots.iter().enumerate());
    let slots: HashMap<Origin, usize> =
        slots.filter(|(_, slot)| !slot.reason.is_bookkeeping()).map(|(index, slot)| (slot.origin, index)).collect();
    let row = |(change, line): (RowChange, &Line)| Row {
        change,
        text: line.text.clone(),
        line: places.line(line.origin),
        slot: slots.get(&line.origin).copied(),
    };
    lines.into_iter().map(row).collect()
}
