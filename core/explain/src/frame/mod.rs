//! A coroutine's frame as it is drawn: its slots with their reasons, and the locals that need none.

mod grid;

pub use grid::{Cell, FrameRow, ROW_BYTES, rows};

use crate::source::{Note, SourceMap};
use crate::view::listing::Value;
use crate::{names, reasons};
use coroscope_ir::frame::{self as layout, OnStack};
use coroscope_passes::Lowering;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    /// The coroutine's name, as a person would write it.
    pub function: String,
    pub abi: String,
    pub size: u64,
    pub align: u64,
    /// Whose memory holds the frame, in words.
    pub home: String,
    /// By offset.
    pub slots: Vec<Slot>,
    pub rows: Vec<FrameRow>,
    pub left_out: Vec<LeftOut>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slot {
    pub name: String,
    pub offset: u64,
    pub size: u64,
    /// Whether it is the ABI's own, and holds nothing of the program's.
    pub bookkeeping: bool,
    /// The [`Value::id`] of what it holds.
    pub value: Option<u32>,
    /// The number of its colour.
    pub tint: usize,
    /// Whether its reason is a path through the coroutine, which a diagram can show.
    pub has_path: bool,
    pub why: Note,
}

/// A local that stays on the stack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LeftOut {
    pub name: String,
    pub why: Note,
}

impl Frame {
    pub(crate) fn of(source: SourceMap, frame: &layout::Frame) -> Frame {
        Frame {
            function: names::label(source.module, &frame.function),
            abi: frame.abi.name().to_owned(),
            size: frame.size,
            align: frame.align,
            home: frame.home.to_string(),
            slots: slots(source, frame),
            rows: rows(frame.slots.iter().map(|slot| (slot.offset, slot.size)), frame.size),
            left_out: left_out(source, frame),
        }
    }
}

/// The layout of the frame that a function works on: a coroutine's own, or that of the coroutine it was cloned from.
pub fn layout_of<'a>(lowering: &'a Lowering, function: &str) -> Option<&'a layout::Frame> {
    let name = |symbol| &**lowering.module.symbol_name(symbol);
    // A clone is made after its parent, so one walk backwards finds the first ancestor.
    let clones = lowering.stages.iter().flat_map(|stage| stage.effects.clones()).rev();
    let coroutine =
        clones.fold(function, |wanted, (clone, parent)| if name(clone) == wanted { name(parent) } else { wanted });
    lowering.frames().map(|(_, frame)| &**frame).find(|frame| *frame.function == *coroutine)
}

pub(crate) fn slots(source: SourceMap, frame: &layout::Frame) -> Vec<Slot> {
    let slot = |(index, slot): (usize, &layout::Slot)| {
        let bookkeeping = slot.reason.is_bookkeeping();
        Slot {
            name: slot.name.to_string(),
            offset: slot.offset,
            size: slot.size,
            bookkeeping,
            value: Value::of(source, slot.origin).filter(|_| !bookkeeping).map(|value| value.id),
            tint: index,
            has_path: !slot.reason.path().is_empty(),
            why: reasons::slot_note(source, slot),
        }
    };
    frame.slots.iter().enumerate().map(slot).collect()
}

/// One variable may be many values in the IR. It is listed once, and only if none of those values has a slot.
fn left_out(source: SourceMap, frame: &layout::Frame) -> Vec<LeftOut> {
    let mut named: HashSet<&str> = frame.slots.iter().map(|slot| &*slot.name).collect();
    let locals = frame.left_out.iter();
    let listed = locals.filter(|local| local.reason != OnStack::NoSuspendBeforeLastUse || named.insert(&local.name));
    listed.map(|local| LeftOut { name: local.name.to_string(), why: reasons::left_out_note(source, local) }).collect()
}
