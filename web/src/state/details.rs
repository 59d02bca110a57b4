//! How much of a view is shown: its folds, its long lists, a graph's instructions and an analysis's round.
//!
//! All of it is kept in the panes, and none in a component, so that a link holds it.

use super::{Marks, State};
use crate::protocol::{Tab, View};
use crate::scene::List;
use serde::Deserialize;
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum Detail {
    Unfold(Range<usize>),
    /// A row of the listing, and the marks that picking it makes.
    PickRow(usize, Marks),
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
            Detail::PickRow(row, marks) => self.pick_row(row, marks),
            Detail::Lengthen(list) => self.panes.lengthened.push(list),
            Detail::IrNames(shown) => self.panes.ir_names = shown,
            Detail::Graph(GraphDetail::Instructions(shown)) => self.panes.instructions = shown,
            Detail::Graph(GraphDetail::Round(round)) => self.panes.round = Some(round),
        }
    }

    /// For marks that were not picked in the listing.
    pub(super) fn set_marks(&mut self, marks: Marks) {
        (self.marks, self.panes.row) = (Rc::new(marks), None);
    }

    /// The row must not move from under the pointer. So its marks open no fold, and what the last ones opened stays.
    fn pick_row(&mut self, row: usize, marks: Marks) {
        if let Some(view) = self.view.as_ref().filter(|view| view.tab == Tab::Changes && self.panes.row.is_none()) {
            let rows = self.marks.rows_in(&view.listing);
            let runs = rows.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[0] + run.len());
            self.panes.unfolded.extend(runs);
        }
        (self.marks, self.panes.row) = (Rc::new(marks), Some(row));
    }

    /// Drops the details that belong to the view in sight, and mean nothing in the next.
    pub(super) fn leave_details(&mut self, next: &View) {
        let last = self.view.as_ref().filter(|last| last.function == next.function);
        let same_stop = last.is_some_and(|last| last.stop == next.stop);
        let same_tab = last.is_some_and(|last| last.tab == next.tab);
        if !same_stop {
            self.panes.lengthened.retain(|&list| list == List::Compared);
        }
        if !same_tab {
            self.panes.round = None;
        }
        if !(same_stop && same_tab) {
            (self.panes.unfolded, self.panes.row) = Default::default();
        }
    }
}
