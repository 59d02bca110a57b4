//! How much of a view is shown: its folds, its long lists, a graph's instructions and an analysis's round.
//!
//! All of it is kept in the panes, and none in a component, so that a link holds it.

use super::{Marks, Outline, State};
use crate::protocol::View;
use crate::protocol::attribute::Pick;
use crate::scene::List;
use serde::Deserialize;
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum Detail {
    Unfold(Range<usize>),
    /// Opens or closes a fold of the Code view, and puts the cursor on a row.
    Fold {
        fold: u32,
        open: bool,
        row: usize,
    },
    /// A row of the listing, and the marks that picking it makes.
    PickRow(usize, Marks),
    /// A row of the listing, and the offset of an attribute in it.
    PickAttribute(usize, usize),
    Lengthen(List),
    Graph(GraphDetail),
    IrNames(bool),
}

/// What a graph's controls ask for. `js/diagram/data.ts` declares the same.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GraphDetail {
    Instructions(bool),
    Round(usize),
}

impl State {
    pub(super) fn show_detail(&mut self, detail: Detail) {
        match detail {
            Detail::Unfold(run) => self.panes.unfolded.push(run),
            Detail::Fold { fold, open, row } => {
                self.panes.opened.retain(|&other| other != fold);
                self.panes.opened.extend(open.then_some(fold));
                self.panes.row = Some(row);
            }
            Detail::PickRow(row, marks) => {
                self.pick_row(row, marks);
                self.pick_attribute(None);
            }
            Detail::PickAttribute(row, offset) => {
                let Some(view) = self.view.clone() else { return };
                let lines = view.listing.rows.get(row).and_then(|row| row.line).into_iter().collect();
                self.pick_row(row, Marks { lines, ..Marks::default() });
                self.pick_attribute(Some(Pick::Listing { selection: view.selection(), row, offset }));
            }
            Detail::Lengthen(list) => self.panes.lengthened.push(list),
            Detail::IrNames(shown) => self.panes.ir_names = shown,
            Detail::Graph(GraphDetail::Instructions(shown)) => self.panes.instructions = shown,
            Detail::Graph(GraphDetail::Round(round)) => self.panes.round = Some(round),
        }
    }

    /// For marks that were not picked in the listing.
    pub(super) fn set_marks(&mut self, marks: Marks) {
        self.reveal(&marks.lines);
        (self.marks, self.panes.row) = (Rc::new(marks), None);
        self.panes.picked.clear();
    }

    /// The row must not move from under the pointer. So its marks open no fold, and what the last ones opened stays.
    fn pick_row(&mut self, row: usize, marks: Marks) {
        let folding = self.view.as_ref().filter(|view| view.tab.shows_changes() && !view.listing.is_code);
        if let Some(view) = folding.filter(|_| self.panes.row.is_none()) {
            let mut rows = self.marks.rows_in(&view.listing);
            rows.extend(Outline { rows: &view.listing.rows, opened: &[] }.rows_of(&self.panes.picked));
            let runs = rows.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[0] + run.len());
            self.panes.unfolded.extend(runs);
        }
        self.reveal(&marks.lines);
        (self.marks, self.panes.row) = (Rc::new(marks), Some(row));
        let picked = self.view.as_ref().and_then(|view| view.listing.rows.get(row));
        self.panes.picked = picked.map(|row| row.instructions.clone()).unwrap_or_default();
    }

    /// Drops the details that belong to the view in sight, and mean nothing in the next.
    pub(super) fn leave_details(&mut self, next: &View) {
        let last = self.view.as_ref().filter(|last| last.function == next.function);
        let same_stop = last.is_some_and(|last| last.stop == next.stop);
        let same_tab = last.is_some_and(|last| last.tab == next.tab);
        if !same_stop {
            self.panes.lengthened.retain(|&list| list == List::Compared);
            self.panes.picked.clear();
        }
        if !same_tab {
            self.panes.round = None;
        }
        if !(same_stop && same_tab) {
            (self.panes.unfolded, self.panes.row) = Default::default();
        }
    }
}
