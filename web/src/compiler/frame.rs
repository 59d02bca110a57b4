//! A frame as a drawing: rows of bytes, cut into slots and padding.

use super::compilation::label;
use super::places::Places;
use crate::protocol::{Cell, Frame, FrameRow, LeftOut, Note, ROW_BYTES, Slot};
use coroscope_core::remark;

pub fn draw(places: Places, frame: &remark::Frame) -> Frame {
    let slots = frame.slots.iter().map(|slot| Slot {
        name: slot.name.to_string(),
        offset: slot.offset,
        size: slot.size,
        bookkeeping: slot.reason.is_bookkeeping(),
        why: why(places, slot),
    });
    let left_out = frame
        .left_out
        .iter()
        .map(|local| LeftOut { name: local.name.to_string(), why: places.note(local.reason, [local.origin]) });
    Frame {
        function: label(&frame.function),
        abi: frame.abi.name().to_owned(),
        size: frame.size,
        align: frame.align,
        home: frame.home.to_string(),
        slots: slots.collect(),
        rows: rows(frame.slots.iter().map(|slot| (slot.offset, slot.size)), frame.size),
        left_out: left_out.collect(),
    }
}

pub fn why(places: Places, slot: &remark::Slot) -> Note {
    let path = slot.reason.path().into_iter().map(|site| site.origin);
    places.note(&slot.reason, std::iter::once(slot.origin).chain(path))
}

/// Takes each slot's offset and size, by offset. A slot of any size takes at most three rows.
fn rows(slots: impl Iterator<Item = (u64, u64)>, size: u64) -> Vec<FrameRow> {
    let (mut rows, mut end) = (Vec::new(), 0);
    for (index, (offset, size)) in slots.enumerate() {
        fill(&mut rows, None, end, offset);
        if size == 0 {
            place(&mut rows, Cell { slot: Some(index), offset, size });
        }
        fill(&mut rows, Some(index), offset, offset + size);
        end = end.max(offset + size);
    }
    fill(&mut rows, None, end, size);
    rows
}

fn fill(rows: &mut Vec<FrameRow>, slot: Option<usize>, mut offset: u64, end: u64) {
    while offset < end {
        let (left, column) = (end - offset, offset % ROW_BYTES);
        let size =
            if column == 0 && left >= ROW_BYTES { left - left % ROW_BYTES } else { left.min(ROW_BYTES - column) };
        place(rows, Cell { slot, offset, size });
        offset += size;
    }
}

/// An empty cell has a row to itself, and one that shares its bytes with the last starts a new row.
fn place(rows: &mut Vec<FrameRow>, cell: Cell) {
    let column = cell.offset % ROW_BYTES;
    let follows = |last: &Cell| column > 0 && last.size > 0 && cell.size > 0 && last.offset + last.size == cell.offset;
    match rows.last_mut() {
        Some(row) if row.cells.last().is_some_and(follows) => row.cells.push(cell),
        _ => rows.push(FrameRow { offset: cell.offset - column, cells: vec![cell] }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(slots: &[(u64, u64)], size: u64) -> Vec<String> {
        let cell = |cell: &Cell| format!(" {}×{}", cell.slot.map_or('_', |slot| (b'a' + slot as u8).into()), cell.size);
        let row = |row: &FrameRow| format!("{}:{}", row.offset, row.cells.iter().map(cell).collect::<String>());
        rows(slots.iter().copied(), size).iter().map(row).collect()
    }

    #[test]
    fn gaps_and_the_tail_are_padding() {
        assert_eq!(drawn(&[(0, 8), (8, 1), (12, 4), (16, 2)], 24), ["0: a×8", "8: b×1 _×3 c×4", "16: d×2 _×6"]);
    }

    #[test]
    fn a_huge_slot_takes_three_rows() {
        let rows = ["0: a×2 b×6", "8: b×999992", "1000000: b×2 _×6", "1000008: _×4088"];
        assert_eq!(drawn(&[(0, 2), (2, 1_000_000)], 1_004_096), rows);
    }

    #[test]
    fn empty_and_overlapping_slots_stay_visible() {
        assert_eq!(drawn(&[(0, 4), (4, 0), (4, 4), (4, 2)], 8), ["0: a×4", "0: b×0", "0: c×4", "0: d×2"]);
    }
}
