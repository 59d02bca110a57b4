//! Which rows of a listing are shown: long runs that a pass left alone are folded away.

use crate::protocol::{Row, RowChange};
use std::ops::Range;

/// Rows shown on each side of a change.
const CONTEXT: usize = 3;

/// A fold takes a row itself, so hiding fewer than this gains nothing.
const SHORTEST: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Row(usize),
    /// A row as it was, beside one as it is.
    Pair(Option<usize>, Option<usize>),
    Fold(Range<usize>),
}

impl Piece {
    /// The rows that it shows.
    pub fn rows(&self) -> impl Iterator<Item = usize> + use<> {
        let (first, second) = match *self {
            Piece::Row(row) => (Some(row), None),
            Piece::Pair(before, after) => (before, after),
            Piece::Fold(_) => (None, None),
        };
        first.into_iter().chain(second)
    }
}

/// The same pieces in two columns. In each run of changes, what is removed stands beside what is added.
pub fn side_by_side(rows: &[Row], pieces: Vec<Piece>) -> Vec<Piece> {
    let is_changed = |piece: &Piece| piece.rows().any(|row| rows[row].change != RowChange::Same);
    let mut paired = Vec::new();
    for run in pieces.chunk_by(|a, b| is_changed(a) && is_changed(b)) {
        let side = |hidden| run.iter().flat_map(Piece::rows).filter(|&row| rows[row].change != hidden).collect();
        let (before, after): (Vec<_>, Vec<_>) = (side(RowChange::Added), side(RowChange::Removed));
        let pair = |index| Piece::Pair(before.get(index).copied(), after.get(index).copied());
        paired.extend((0..before.len().max(after.len())).map(pair));
        paired.extend(run.iter().filter(|piece| matches!(piece, Piece::Fold(_))).cloned());
    }
    paired
}

/// A listing without changes is shown whole. Otherwise the first row, and any that is `wanted`, stay in sight.
pub fn fold(rows: &[Row], wanted: impl Fn(usize) -> bool) -> Vec<Piece> {
    let changed = |row: &Row| row.change != RowChange::Same;
    let whole = !rows.iter().any(changed);
    let near_change =
        |index: usize| rows.iter().take(index + CONTEXT + 1).skip(index.saturating_sub(CONTEXT)).any(changed);
    let shown = (0..rows.len()).filter(|&index| whole || index == 0 || near_change(index) || wanted(index));

    let (mut pieces, mut next) = (Vec::new(), 0);
    for index in shown.chain([rows.len()]) {
        if index - next >= SHORTEST {
            pieces.push(Piece::Fold(next..index));
        } else {
            pieces.extend((next..index).map(Piece::Row));
        }
        pieces.extend((index < rows.len()).then_some(Piece::Row(index)));
        next = index + 1;
    }
    pieces
}
