//! Each coroutine's frame. Serialised, it is the documented JSON of `frames --json` and of the JavaScript package.

use crate::calls::Call;
use crate::names;
use coroscope_ir::Module;
use coroscope_ir::frame::Frame;
use coroscope_passes::Lowering;
use serde::Serialize;

#[derive(Serialize)]
pub struct FrameReport<'a> {
    pub function: &'a str,
    /// The function's name in full, if it is from C++.
    #[serde(skip)]
    pub demangled: Option<String>,
    pub abi: &'static str,
    pub size: u64,
    pub align: u64,
    /// Whose memory holds the frame, in words.
    #[serde(skip)]
    pub home: String,
    /// By offset.
    pub slots: Vec<SlotReport<'a>>,
    /// The calls of this coroutine, in the order of the text.
    pub calls: Vec<&'a Call>,
    #[serde(skip)]
    pub left_out: Vec<LeftOutGroup<'a>>,
}

#[derive(Serialize)]
pub struct SlotReport<'a> {
    pub name: &'a str,
    pub offset: u64,
    pub size: u64,
    pub reason: String,
    /// Whether it is the ABI's own, and holds nothing of the program's.
    #[serde(skip)]
    pub is_bookkeeping: bool,
}

/// The locals that stay on the stack for one reason.
pub struct LeftOutGroup<'a> {
    pub reason: String,
    pub names: Vec<&'a str>,
}

/// In the order in which the coroutines were split.
pub fn frames<'a>(lowering: &'a Lowering, calls: &'a [Call]) -> Vec<FrameReport<'a>> {
    lowering.frames().map(|(_, frame)| report(&lowering.module, frame, calls)).collect()
}

fn report<'a>(module: &Module, frame: &'a Frame, calls: &'a [Call]) -> FrameReport<'a> {
    let slots = frame.slots.iter().map(|slot| SlotReport {
        name: &slot.name,
        offset: slot.offset,
        size: slot.size,
        reason: slot.reason.to_string(),
        is_bookkeeping: slot.reason.is_bookkeeping(),
    });
    FrameReport {
        function: &frame.function,
        demangled: names::readable(module, &frame.function),
        abi: frame.abi.name(),
        size: frame.size,
        align: frame.align,
        home: frame.home.to_string(),
        slots: slots.collect(),
        calls: calls.iter().filter(|call| call.is_of(&frame.function)).collect(),
        left_out: left_out(frame),
    }
}

fn left_out(frame: &Frame) -> Vec<LeftOutGroup<'_>> {
    let mut groups: Vec<LeftOutGroup> = Vec::new();
    for local in &frame.left_out {
        let reason = local.reason.to_string();
        match groups.iter_mut().find(|group| group.reason == reason) {
            Some(group) => group.names.push(&local.name),
            None => groups.push(LeftOutGroup { reason, names: vec![&local.name] }),
        }
    }
    groups
}
