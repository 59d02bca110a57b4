//! Chooses the boxes of a picture, by a breadth-first search along its arrows from the running call.

use super::arrows::{landing, spots};
use super::fields::{Entry, fields, worth_showing};
use super::words::Scene;
use super::{Anchor, Arrow, BoxKind, MemoryBox, Picture};
use coroscope_interp::debug::{Block, FrameHome, Pointee, Region, TypedValue};

/// The most boxes of each kind.
const CALLS: usize = 8;
const FRAMES: usize = 12;
const BLOCKS: usize = 8;
const GHOSTS: usize = 8;
/// The most fields of a box, and the most arrows of a picture.
const FIELDS: usize = 32;
const ARROWS: usize = 200;

/// What a box stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    /// By its depth in the stack.
    Call(usize),
    Frame(usize),
    /// By its address.
    Block(u64),
    Globals,
    Ghost,
}

/// The three lists have one item for each box.
pub struct Sketch<'a> {
    scene: Scene<'a>,
    boxes: Vec<MemoryBox>,
    subjects: Vec<Subject>,
    entries: Vec<Vec<Entry>>,
}

impl<'a> Sketch<'a> {
    pub fn of(scene: Scene<'a>) -> Sketch<'a> {
        let (recording, live) = (scene.recording, Vec::from_iter(scene.recording.live_lanes()));
        let mut sketch = Sketch { scene, boxes: Vec::new(), subjects: Vec::new(), entries: Vec::new() };
        sketch.add_calls();
        sketch.add_globals();
        sketch.follow_arrows(Sketch::add_frame_at);
        // A frame that nothing points to is still worth seeing, as it may be a leak.
        let past = &recording.stretches()[..recording.stretches().partition_point(|it| it.start <= scene.moment)];
        let latest = past.iter().rev().map(|stretch| stretch.lane).filter(|lane| live.binary_search(lane).is_ok());
        latest.chain(live.iter().copied()).for_each(|lane| sketch.add_frame(lane));
        // Blocks come last, since a container in any frame may own one.
        sketch.follow_arrows(Sketch::add_block_at);
        sketch.nest_frames();
        sketch
    }

    pub fn finish(mut self) -> Picture {
        let scene = self.scene;
        Picture {
            arrows: self.arrows(),
            more_calls: scene.recording.depth(&|function| scene.is_users(function)) - self.count(BoxKind::Call),
            more_frames: scene.recording.live_lanes().count() - self.count(BoxKind::Frame),
            boxes: self.boxes,
        }
    }

    /// A pointer to the start of a block, if a box has one.
    pub fn pointer_to(&self, block: Block) -> Option<Pointee> {
        let mut pointees = self.entries.iter().flat_map(|it| spots(it)).filter_map(|spot| spot.value.pointee.as_ref());
        pointees.find(|it| it.block == block && it.address() == block.address).cloned()
    }

    /// The name of the string or vector whose buffer a block is, if a box has that.
    pub fn owner_of(&self, block: Block) -> Option<String> {
        let mut all = self.entries.iter().flat_map(|it| spots(it));
        all.find(|spot| spot.value.buffer.start == block.address).map(|spot| spot.name)
    }

    fn count(&self, kind: BoxKind) -> usize {
        self.boxes.iter().filter(|it| it.kind == kind).count()
    }

    fn find(&self, subject: Subject) -> Option<usize> {
        self.subjects.iter().position(|&it| it == subject)
    }

    fn add(&mut self, subject: Subject, drawn: MemoryBox, mut entries: Vec<Entry>) -> usize {
        let more_fields = drawn.more_fields + entries.len().saturating_sub(FIELDS);
        entries.truncate(FIELDS);
        self.boxes.push(MemoryBox { fields: fields(self.scene.source, &entries), more_fields, ..drawn });
        self.subjects.push(subject);
        self.entries.push(entries);
        self.boxes.len() - 1
    }

    fn add_calls(&mut self) {
        let (scene, mut lanes) = (self.scene, Vec::new());
        for entry in scene.recording.stack_of(&|function| scene.is_users(function)).take(CALLS) {
            let drawn = MemoryBox { is_running: self.boxes.is_empty(), ..scene.call(&entry) };
            let entries = match entry.lane.and_then(|lane| scene.recording.handle_of(lane)) {
                Some(handle) => vec![Entry::plain("frame", handle)],
                None => worth_showing(scene, entry.values, entry.lane),
            };
            self.add(Subject::Call(entry.depth), drawn, entries);
            lanes.push(entry.lane);
        }
        lanes.iter().flatten().for_each(|&lane| self.add_frame(lane));
        if let Some(running) = lanes.first().and_then(|&lane| self.find(Subject::Frame(lane?))) {
            self.boxes[running].is_running = true;
        }
    }

    fn add_globals(&mut self) {
        let entries = worth_showing(self.scene, self.scene.recording.globals().collect(), None);
        if !entries.is_empty() {
            self.add(Subject::Globals, MemoryBox::new(BoxKind::Globals, "globals".into()), entries);
        }
    }

    fn add_frame(&mut self, lane: usize) {
        if self.count(BoxKind::Frame) < FRAMES
            && self.find(Subject::Frame(lane)).is_none()
            && let Some(frame) = self.scene.recording.frames([lane]).pop()
        {
            self.add(
                Subject::Frame(lane),
                self.scene.frame(&frame),
                worth_showing(self.scene, frame.variables, Some(lane)),
            );
        }
    }

    fn add_frame_at(&mut self, pointee: &Pointee) {
        pointee.lane.into_iter().for_each(|lane| self.add_frame(lane));
    }

    fn add_block_at(&mut self, pointee: &Pointee) {
        if pointee.block.region != Region::Heap
            || pointee.lane.is_some()
            || self.count(BoxKind::Block) == BLOCKS
            || self.target(pointee).is_some()
        {
            return;
        }
        let (value, mut drawn) = (self.scene.recording.follow(pointee), self.scene.block(pointee));
        let entries = if self.scene.is_async_object(pointee) {
            Vec::new()
        } else if value.members.is_empty() || value.pointee.is_some() || !value.buffer.is_empty() {
            vec![Entry::plain("value", value)]
        } else {
            drawn.more_fields = value.omitted as usize;
            value.members.into_iter().map(|(name, member)| Entry::plain(&name, member)).collect()
        };
        self.add(Subject::Block(pointee.block.address), drawn, entries);
    }

    /// Visits the end of each arrow that does not dangle, also of those from the boxes that `visit` adds.
    fn follow_arrows(&mut self, visit: fn(&mut Self, &Pointee)) {
        let mut next = 0;
        while let Some(entries) = self.entries.get(next) {
            let pointees: Vec<_> = spots(entries).iter().filter_map(|spot| spot.value.pointee.clone()).collect();
            pointees.iter().filter(|pointee| pointee.death.is_none()).for_each(|pointee| visit(self, pointee));
            next += 1;
        }
    }

    fn nest_frames(&mut self) {
        for index in 0..self.boxes.len() {
            let Subject::Frame(lane) = self.subjects[index] else { continue };
            self.boxes[index].inside = match self.scene.recording.home_of(lane) {
                FrameHome::Frame(outer) => self.find(Subject::Frame(outer)),
                FrameHome::Stack(depth) => self.find(Subject::Call(depth)),
                FrameHome::Global => self.find(Subject::Globals),
                FrameHome::Heap | FrameHome::Thread(_) | FrameHome::Elided => None,
            };
            if let Some(call) = self.boxes[index].inside.filter(|&outer| self.boxes[outer].kind == BoxKind::Call) {
                self.boxes[index].place = format!("on the stack of {}", self.boxes[call].title);
            }
        }
    }

    /// Where an arrow that does not dangle lands, if the picture has that place.
    fn target(&self, pointee: &Pointee) -> Option<Anchor> {
        let size = self.scene.source.module.debug_info.size_of(pointee.ty);
        let frame = pointee.lane.and_then(|lane| self.find(Subject::Frame(lane)));
        let block = self.find(Subject::Block(pointee.block.address));
        let is_whole = frame.is_some() && pointee.is_handle || block.is_some() && size == Some(pointee.block.size);
        let within =
            |owner: usize| Some(Anchor::at(&self.boxes, owner, &landing(&self.entries[owner], pointee, size)?));
        let field = || frame.into_iter().chain(0..self.boxes.len()).find_map(within);
        (!is_whole).then(field).flatten().or(frame.or(block).map(Anchor::whole))
    }

    fn ghost(&mut self, pointee: &Pointee) -> Option<Anchor> {
        let ghost = self.scene.ghost(pointee)?;
        let known = self.boxes.iter().position(|it| *it == ghost);
        let has_room = self.count(BoxKind::Ghost) < GHOSTS;
        known.or_else(|| has_room.then(|| self.add(Subject::Ghost, ghost, Vec::new()))).map(Anchor::whole)
    }

    fn arrows(&mut self) -> Vec<Arrow> {
        let mut starts = Vec::new();
        for (owner, entries) in self.entries.iter().enumerate() {
            for spot in spots(entries) {
                let TypedValue { pointee: Some(pointee), .. } = spot.value else { continue };
                starts.push((Anchor::at(&self.boxes, owner, &spot), pointee.clone()));
            }
        }
        let arrow = |(from, pointee): (Anchor, Pointee)| {
            let is_dangling = pointee.death.is_some();
            Some(Arrow {
                from,
                to: if is_dangling { self.ghost(&pointee) } else { self.target(&pointee) }?,
                is_dangling,
            })
        };
        starts.into_iter().take(ARROWS).filter_map(arrow).collect()
    }
}
