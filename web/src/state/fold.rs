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
    Fold(Range<usize>),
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
