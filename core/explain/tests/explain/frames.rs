//! Frames: their drawing, their reasons, and their comparison.

use crate::{example, view};
use coroscope_driver::{Abi, Level, Options};
use coroscope_explain::frame::{Cell, FrameRow, layout_of, rows};
use coroscope_explain::{Tab, reasons};

fn drawn(slots: &[(u64, u64)], size: u64) -> Vec<String> {
    let cell = |cell: &Cell| format!(" {}×{}", cell.slot.map_or('_', |slot| (b'a' + slot as u8).into()), cell.size);
    let row = |row: &FrameRow| {
        let cells: String = row.cells.iter().map(cell).collect();
        format!("{}{}:{cells}", if row.shared { "or " } else { "" }, row.offset)
    };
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
    assert_eq!(drawn(&[(0, 4), (4, 0), (4, 4), (4, 2)], 8), ["0: a×4", "0: b×0", "0: c×4", "or 0: d×2"]);
}

#[test]
fn a_slot_that_shares_bytes_follows_their_row() {
    let slots = [(0, 4), (0, 4), (0, 2), (4, 4), (8, 4), (8, 10), (20, 4)];
    let rows = ["0: a×4 d×4", "or 0: b×4", "or 0: c×2", "8: e×4", "or 8: f×8", "16: _×2 g×4", "or 16: f×2"];
    assert_eq!(drawn(&slots, 24), rows);
}

#[test]
fn frames_are_compared() {
    let explainer = example("fibonacci.coro", Level::O0);
    let compare = |rival| explainer.compare("fib.destroy", rival).unwrap().variants;
    let abis = compare(Options { abi: Abi::Retcon, ..Options::default() }).map(|it| it.frame.unwrap().abi);
    assert_eq!(abis, ["switch", "retcon"]);
    assert_eq!(compare(Level::O2.into()).map(|variant| variant.figures[3].1), [Some(0), Some(1)]);
    let [_, once] = compare(Options { abi: Abi::Once, ..Options::default() });
    assert!(once.frame.is_none() && once.absence.contains("once"), "{once:?}");
}

#[test]
fn elision_is_explained() {
    let note = |level| view(&example("fibonacci.coro", level), "coro-split", Tab::Ir).description.elision.remove(0);
    assert!(note(Level::O0).text.ends_with("Nothing is elided at -O0."));
    let elided = note(Level::O2);
    assert!(elided.text.ends_with("it is a local of `main`, on the stack.") && elided.lines == [14], "{elided:?}");
}

#[test]
fn a_clone_works_on_the_frame_of_its_coroutine() {
    let explainer = example("fibonacci.coro", Level::O2);
    let owner = |name| layout_of(explainer.compilation().lowering().unwrap(), name).map(|frame| &*frame.function);
    assert_eq!(["fib", "fib.resume", "fib.cleanup", "main"].map(owner), [Some("fib"), Some("fib"), Some("fib"), None]);
}

#[test]
fn a_variable_is_placed_by_its_name() {
    for level in Level::ALL {
        let explainer = example("fibonacci.coro", level);
        let has_slot = |name| reasons::placement(explainer.compilation(), "fib", name).map(|it| it.has_slot);
        assert_eq!(["a", "%b", "next", "nothing"].map(has_slot), [Some(true), Some(true), Some(false), None]);
    }
}
