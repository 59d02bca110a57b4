//! The state at one moment as plain data, of a size that does not grow with the run.

use super::Run;
use crate::names::label;
use crate::run::Chunk;
use coroscope_interp::debug::{LiveFrame, NamedValue, Pointee, Site, StackEntry, Standing};
use coroscope_ir::Symbol;
use coroscope_llvm as llvm;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The most entries of a list.
const LISTED: usize = 40;
/// The bytes of output that are shown on each side of the present.
const OUTPUT_BYTES: usize = 8 << 10;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProgramState {
    pub moment: usize,
    /// As [`Move::ToStep`](super::Move::ToStep) counts.
    pub step: u64,
    pub line: Option<u32>,
    /// The instruction that is next, or that failed.
    pub instruction: Option<Instruction>,
    /// The function that the view should turn to.
    pub opens: Option<String>,
    /// Innermost first.
    pub stack: MemoryList,
    pub frames: MemoryList,
    pub heap: MemoryList,
    /// A frame of the target's coroutine, with a value for each slot.
    pub drawn: Option<MemoryObject>,
    /// The output before this moment, and after it.
    pub printed: Vec<Chunk>,
    pub unprinted: Vec<Chunk>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Instruction {
    pub function: String,
    /// The index of its line in the function's IR.
    pub row: usize,
    pub text: String,
}

/// The first few of a list, and its length.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MemoryList {
    pub shown: Vec<MemoryObject>,
    pub total: usize,
}

/// A call on the stack, a frame or a block of the heap.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MemoryObject {
    pub title: String,
    pub detail: String,
    pub line: Option<u32>,
    /// Names and values.
    pub values: Vec<(String, String)>,
}

impl Run {
    /// The recording must be at `moment`. `coroutine` is the one whose frame is drawn.
    pub(super) fn state(&self, moment: usize, coroutine: Symbol, is_followed: impl Fn(Symbol) -> bool) -> ProgramState {
        let (recording, fault) = (&self.recording, self.recording.outcome().ending.diagnostic());
        let site = recording.site(moment).or_else(|| recording.site(fault.and(moment.checked_sub(1))?));
        let stack: Vec<_> = recording.stack().take(LISTED).map(|entry| self.activation(entry)).collect();
        let (live, heap) = (Vec::from_iter(recording.live_lanes()), recording.heap());

        // Of a coroutine's frames, the one that ran last says most.
        let is_drawn = |lane: &usize| recording.lanes()[*lane].coroutine == Some(coroutine);
        let past = &recording.stretches()[..recording.stretches().partition_point(|stretch| stretch.start <= moment)];
        let latest = past.iter().rev().map(|stretch| stretch.lane).filter(|lane| live.binary_search(lane).is_ok());
        let drawn = latest.chain(live.iter().copied()).find(is_drawn);
        let frames = |lanes: &[usize]| recording.frames(lanes.iter().copied()).into_iter().map(|it| self.frame(it));

        let printed = recording.output_so_far().size();
        ProgramState {
            moment,
            step: recording.steps_at(moment),
            line: site.and_then(|site| self.line_of(site.origin)).or(stack.iter().find_map(|entry| entry.line)),
            instruction: site.and_then(|site| self.instruction(site)),
            opens: site.filter(|site| is_followed(site.function)).map(|site| self.name(site.function).into()),
            stack: MemoryList { shown: stack, total: recording.depth() },
            frames: MemoryList { shown: frames(&live[..live.len().min(LISTED)]).collect(), total: live.len() },
            heap: MemoryList { total: heap.len(), shown: heap.take(LISTED).map(|block| self.block(block)).collect() },
            drawn: frames(drawn.as_slice()).next(),
            printed: self.output(printed.saturating_sub(OUTPUT_BYTES)..printed, true),
            unprinted: self.output(printed..printed + OUTPUT_BYTES, false),
        }
    }

    fn name(&self, function: Symbol) -> &str {
        self.recording.module().symbol_name(function)
    }

    fn lane(&self, lane: usize) -> String {
        self.recording.lanes()[lane].name.clone()
    }

    fn instruction(&self, site: Site) -> Option<Instruction> {
        let module = self.recording.module();
        let index = module.function(site.function)?.placed().position(|(_, inst)| inst == site.inst)?;
        let lines = llvm::list_global(module, module.global(site.function)?);
        // The further lines of an instruction are indented more, or close a bracket.
        let is_first = |text: &str| text.strip_prefix("  ").is_some_and(|rest| !rest.starts_with([' ', ']']));
        let (row, line) = lines.iter().enumerate().filter(|(_, line)| is_first(&line.text)).nth(index)?;
        Some(Instruction { function: self.name(site.function).into(), row, text: line.text.trim().into() })
    }

    fn activation(&self, entry: StackEntry) -> MemoryObject {
        MemoryObject {
            title: label(self.recording.module(), self.name(entry.function)),
            detail: entry.lane.map(|lane| self.lane(lane)).unwrap_or_default(),
            line: self.line_of(entry.origin),
            values: pairs(entry.values),
        }
    }

    fn frame(&self, frame: LiveFrame) -> MemoryObject {
        let standing = match frame.standing {
            Standing::Running => "running",
            Standing::Suspended => "suspended",
            Standing::Done => "done",
        };
        let place = match (frame.is_spilled, frame.is_on_heap) {
            (false, _) => "not spilled yet",
            (true, true) => "on the heap",
            (true, false) => "off the heap",
        };
        MemoryObject {
            title: self.lane(frame.lane),
            detail: format!("{standing}, {place}"),
            line: None,
            values: pairs(frame.values),
        }
    }

    fn block(&self, block: Pointee) -> MemoryObject {
        let holds = block.lane.map(|lane| ("frame of".into(), self.lane(lane)));
        MemoryObject {
            title: format!("{:#x}", block.address()),
            detail: format!("{} B", block.block.size),
            line: self.line_of(block.block.born),
            values: holds.into_iter().chain([("holds".into(), self.recording.follow(&block).text)]).collect(),
        }
    }

    /// These bytes of all that the run prints, with a sign at the far end if there is more beyond it.
    fn output(&self, bytes: Range<usize>, is_past: bool) -> Vec<Chunk> {
        let (output, mut start, mut chunks) = (&self.recording.outcome().output, 0, Vec::new());
        let more = || Chunk { fd: 1, text: "…".into() };
        chunks.extend((is_past && bytes.start > 0).then(more));
        for (stream, piece) in output.pieces() {
            let within = |at: usize| at.saturating_sub(start).min(piece.len());
            let part = Some(&piece[within(bytes.start)..within(bytes.end)]).filter(|part| !part.is_empty());
            chunks.extend(part.map(|part| Chunk::of(stream, part)));
            start += piece.len();
        }
        chunks.extend((!is_past && bytes.end < output.size()).then(more));
        chunks
    }
}

fn pairs(values: Vec<NamedValue>) -> Vec<(String, String)> {
    values.into_iter().map(|value| (value.name.to_string(), value.value.text)).collect()
}
