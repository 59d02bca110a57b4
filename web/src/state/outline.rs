//! Which rows of the Code view are shown, with some of its folds open.
//!
//! A closed fold hides nothing that the learner is following. The debugger's row and the picked rows are shown even
//! so, unless a `co_await` stands for them, and then that is marked in their place.

use super::Piece;
use crate::protocol::{Heading, Row};

/// The steps of a `co_await` may lie in another fold. Folds nest no deeper.
const DEEPEST: usize = 2;

#[derive(Clone, Copy)]
pub struct Outline<'a> {
    pub rows: &'a [Row],
    /// The folds that are open.
    pub opened: &'a [u32],
}

impl Outline<'_> {
    /// The rows outside closed folds, and the `wanted` ones.
    pub fn pieces(self, wanted: impl Fn(usize) -> bool) -> Vec<Piece> {
        (0..self.rows.len()).filter(|&row| self.stand_in(row) == row || wanted(row)).map(Piece::Row).collect()
    }

    /// The heading of the outermost closed fold that a row is in, or else the row itself.
    pub fn stand_in(self, row: usize) -> usize {
        let headings = std::iter::successors(self.under(row), |&heading| self.under(heading)).take(DEEPEST);
        headings.filter(|&heading| self.closed(heading).is_some()).last().unwrap_or(row)
    }

    /// The closed `co_await` that a row is a step of, or else the row itself.
    pub fn summary_of(self, row: usize) -> usize {
        self.under(row).filter(|&heading| self.closed(heading).is_some_and(|it| it.is_summary)).unwrap_or(row)
    }

    /// The rows to mark for some instructions of the function. It works for a listing of IR too.
    pub fn rows_of(self, instructions: &[u32]) -> Vec<usize> {
        let has_one =
            |row: &Row| row.heading().is_none() && row.instructions.iter().any(|it| instructions.contains(it));
        (0..self.rows.len()).filter(|&row| has_one(&self.rows[row])).map(|row| self.summary_of(row)).collect()
    }

    /// The row that shows the breakpoint of a source line. The debugger stops once for a line, before its first code.
    pub fn breakpoint_row(self, line: u32) -> Option<usize> {
        let is_code_of_line = |row: &Row| row.line == Some(line) && !row.instructions.is_empty();
        (0..self.rows.len()).find(|&row| is_code_of_line(&self.rows[row]) && self.stand_in(row) == row)
    }

    fn under(self, row: usize) -> Option<usize> {
        self.rows[row].code.as_ref()?.under
    }

    fn closed(self, row: usize) -> Option<Heading> {
        self.rows[row].heading().filter(|heading| !self.opened.contains(&heading.fold))
    }
}
