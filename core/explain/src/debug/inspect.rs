//! The state at one moment as plain data, of a size that does not grow with the run.

use super::memory::{Entry, Field, MemoryBox, Picture, Scene, Sketch, fields, worth_showing};
use super::{CodePlace, Run};
use crate::frame::slot_names;
use crate::run::Chunk;
use crate::view::listing::positions;
use coroscope_interp::debug::{LiveFrame, NamedValue, Pointee, Site, StackEntry, TypedValue};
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
    /// The calls of the user's own functions, innermost first.
    pub stack: MemoryList,
    pub frames: MemoryList,
    pub heap: MemoryList,
    /// A frame of the target's coroutine, with a value for each slot.
    pub drawn: Option<MemoryObject>,
    pub picture: Picture,
    /// The output before this moment, and after it.
    pub printed: Vec<Chunk>,
    pub unprinted: Vec<Chunk>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Instruction {
    pub function: String,
    /// As [`Row::instructions`](crate::Row::instructions) counts.
    pub position: u32,
    pub text: String,
    pub in_code: CodePlace,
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
    pub values: Vec<Field>,
}

impl Run {
    /// The recording must be at `moment`. `coroutine` is the one whose frame is drawn.
    pub(super) fn state(&self, moment: usize, coroutine: Symbol, is_followed: impl Fn(Symbol) -> bool) -> ProgramState {
        let (recording, fault) = (&self.recording, self.recording.outcome().ending.diagnostic());
        let at = if recording.site(moment).is_none() && fault.is_some() { moment.saturating_sub(1) } else { moment };
        let site = recording.site(at);
        let context = self.explainer.context().expect("a program that runs has been read");
        let scene = Scene { recording, source: context.source, language: context.compilation.language(), moment };
        let is_users = |function| scene.is_users(function);
        let stack: Vec<_> =
            recording.stack_of(&is_users).take(LISTED).map(|it| MemoryObject::call(scene, it)).collect();
        let sketch = Sketch::of(scene);
        let (live, heap) = (Vec::from_iter(recording.live_lanes()), recording.heap());

        // Of a coroutine's frames, the one that ran last says most.
        let is_drawn = |lane: &usize| recording.lanes()[*lane].coroutine == Some(coroutine);
        let past = &recording.stretches()[..recording.stretches().partition_point(|stretch| stretch.start <= moment)];
        let latest = past.iter().rev().map(|stretch| stretch.lane).filter(|lane| live.binary_search(lane).is_ok());
        let drawn = latest.chain(live.iter().copied()).find(is_drawn);
        let layout = context.lowering.frames().find(|&(symbol, _)| symbol == coroutine).map(|(_, frame)| &**frame);
        let names =
            || layout.map(|it| slot_names(scene.source, context.compilation.language(), it)).unwrap_or_default();
        let frames = recording.frames(live.iter().copied().take(LISTED)).into_iter();
        let block = |block| MemoryObject::block(scene, block, &sketch);

        let printed = recording.output_so_far().size();
        ProgramState {
            moment,
            step: recording.steps_at(moment),
            line: site.and_then(|site| self.line_of(site.origin)).or(stack.iter().find_map(|entry| entry.line)),
            instruction: site.and_then(|site| self.instruction(site, at)),
            opens: site.filter(|site| is_followed(site.function)).map(|site| self.name(site.function).into()),
            stack: MemoryList { shown: stack, total: recording.depth(&is_users) },
            frames: MemoryList { shown: frames.map(|it| MemoryObject::frame(scene, it)).collect(), total: live.len() },
            heap: MemoryList { total: heap.len(), shown: heap.take(LISTED).map(block).collect() },
            drawn: recording.frames(drawn).pop().map(|frame| MemoryObject::slots(scene, frame, names())),
            picture: sketch.finish(),
            printed: self.output(printed.saturating_sub(OUTPUT_BYTES)..printed, true),
            unprinted: self.output(printed..printed + OUTPUT_BYTES, false),
        }
    }

    fn name(&self, function: Symbol) -> &str {
        self.recording.module().symbol_name(function)
    }

    fn instruction(&self, site: Site, moment: usize) -> Option<Instruction> {
        let module = self.recording.module();
        let position = module.function(site.function)?.placed().position(|(_, inst)| inst == site.inst)? as u32;
        let lines = llvm::list_global(module, module.global(site.function)?);
        let line = &lines[positions(&lines).position(|it| it == Some(position))?];
        let in_code = self.place_in_code(site, moment)?;
        Some(Instruction {
            function: self.name(site.function).into(),
            position,
            text: line.text.trim().into(),
            in_code,
        })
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

impl MemoryObject {
    fn of(scene: Scene, drawn: MemoryBox, entries: &[Entry]) -> MemoryObject {
        let detail = [drawn.state, drawn.place].into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>();
        let values = fields(scene.source, entries);
        MemoryObject { title: drawn.title, detail: detail.join(", "), line: drawn.line, values }
    }

    fn call(scene: Scene, entry: StackEntry) -> MemoryObject {
        let drawn = MemoryBox { state: String::new(), ..scene.call(&entry) };
        MemoryObject::of(scene, drawn, &worth_showing(scene, entry.values, entry.lane))
    }

    fn frame(scene: Scene, frame: LiveFrame) -> MemoryObject {
        MemoryObject::of(scene, scene.frame(&frame), &worth_showing(scene, frame.variables, Some(frame.lane)))
    }

    /// A frame with a value for each slot, under the names that its drawing has.
    fn slots(scene: Scene, frame: LiveFrame, names: Vec<String>) -> MemoryObject {
        let (drawn, mut names) = (scene.frame(&frame), names.into_iter());
        let entry = |named: NamedValue| Entry::plain(names.next().as_deref().unwrap_or(&named.name), named.value);
        MemoryObject::of(scene, drawn, &Vec::from_iter(frame.values.into_iter().map(entry)))
    }

    /// Memory has no types, so only the picture can tell what a block holds.
    fn block(scene: Scene, block: Pointee, sketch: &Sketch) -> MemoryObject {
        let pointee = if block.lane.is_some() { block } else { sketch.pointer_to(block.block).unwrap_or(block) };
        let entry = match (pointee.lane, sketch.owner_of(pointee.block)) {
            (Some(lane), _) => Entry::plain("frame of", TypedValue::new(scene.lane(lane))),
            (None, Some(owner)) => Entry::plain("buffer of", TypedValue::new(owner)),
            (None, None) => Entry::plain("holds", scene.recording.follow(&pointee)),
        };
        let drawn = MemoryBox { state: String::new(), place: String::new(), ..scene.block(&pointee) };
        MemoryObject::of(scene, drawn, &[entry])
    }
}
