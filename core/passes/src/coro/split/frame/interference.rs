//! At -O2, finds the fields that are never needed at the same time, and so may have the same bytes.
//!
//! This is the interference graph of register allocation, with fields in the place of variables. Here `%a` is reloaded
//! before `%b` is spilled, so both lie at offset 16:
//!
//! ```llvm
//! ; one-by-one.ll, after step 4 at -O2
//!   %a.slot = getelementptr inbounds i8, ptr %handle, i64 16
//!   %b.slot = getelementptr inbounds i8, ptr %handle, i64 16
//!   store i32 %a, ptr %a.slot
//!   %how = call i8 @llvm.coro.suspend(…)
//!   %a.reload = load i32, ptr %a.slot
//!   store i32 %b, ptr %b.slot
//!   %how.again = call i8 @llvm.coro.suspend(…)
//!   %b.reload = load i32, ptr %b.slot
//! ```
//!
//! The instructions are numbered through the function, and a field's *live range* is a set of intervals of those
//! numbers. Two fields interfere if the live range of one *begins* inside that of the other. It is not enough that the
//! ranges overlap: all suspends leave through the same exit block, where the locals of all of them seem to be alive.

use super::Field;
use crate::coro::split::crossing::{Crossing, CrossingValue, Local, Placement};
use crate::coro::split::shape::Shape;
use coroscope_ir::analysis::graph;
use coroscope_ir::frame::InFrame;
use coroscope_ir::transform::ssa::block_of_use;
use coroscope_ir::{Block, Function, Inst, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// A field that interferes with more than this many gets bytes of its own, which keeps the layout linear in the fields.
const MOST_NEIGHBOURS: usize = 128;

/// The fields share this many steps to find their live ranges, though each may take at least `STEPS_FOR_EACH`. A field
/// that needs more gets bytes of its own too.
const STEPS_FOR_ALL: usize = 1 << 20;
const STEPS_FOR_EACH: usize = 128;

/// The interference graph. Fields are known by their indices.
pub struct Interference {
    neighbours: Vec<Option<Vec<usize>>>,
}

impl Interference {
    /// The graph in which every field interferes with every other.
    pub fn total(fields: usize) -> Interference {
        Interference { neighbours: vec![None; fields] }
    }

    /// Returns `None` for a field that interferes with all others. Such a field need not be in the others' lists.
    pub fn neighbours(&self, field: usize) -> Option<&[usize]> {
        self.neighbours[field].as_deref()
    }

    fn add_edge(&mut self, first: usize, second: usize) {
        for (from, to) in [(first, second), (second, first)] {
            if let Some(neighbours) = &mut self.neighbours[from] {
                neighbours.push(to);
            }
        }
    }
}

struct LiveRange {
    intervals: Vec<Range<u32>>,
    /// The points at which the field starts to be needed.
    beginnings: Vec<u32>,
}

pub fn find(function: &Function, shape: &Shape, crossing: &Crossing, fields: &[Field]) -> Interference {
    let ranges = live_ranges(function, shape, crossing, fields);
    let mut beginnings: Vec<(u32, usize)> = Vec::new();
    for (field, range) in ranges.iter().enumerate() {
        if let Some(range) = range {
            beginnings.extend(range.beginnings.iter().map(|&point| (point, field)));
        }
    }
    beginnings.sort();
    let fields_that_begin_in = |interval: &Range<u32>| {
        let first = beginnings.partition_point(|&(point, _)| point < interval.start);
        let after_last = beginnings.partition_point(|&(point, _)| point < interval.end);
        beginnings[first..after_last].iter().map(|&(_, field)| field)
    };

    let neighbours = ranges.iter().map(|range| range.as_ref().map(|_| Vec::new())).collect();
    let mut graph = Interference { neighbours };
    for (field, range) in ranges.iter().enumerate() {
        let Some(range) = range else { continue };
        let others = range.intervals.iter().flat_map(fields_that_begin_in).filter(|&other| other != field);
        let others: Vec<_> = others.take(MOST_NEIGHBOURS + 1).collect();
        if others.len() > MOST_NEIGHBOURS {
            graph.neighbours[field] = None;
            continue;
        }
        for other in others {
            graph.add_edge(field, other);
        }
    }
    graph
}

/// The live range of each field, or `None` for a field that is taken to be always needed.
fn live_ranges(function: &Function, shape: &Shape, crossing: &Crossing, fields: &[Field]) -> Vec<Option<LiveRange>> {
    let steps = STEPS_FOR_EACH.max(STEPS_FOR_ALL / fields.len().max(1));
    let numbering = Numbering::new(function, shape, steps);
    let mut ranges = FxHashMap::<Value, Option<LiveRange>>::default();
    for value in &crossing.values {
        ranges.insert(value.value, numbering.range_of_value(value));
    }
    for local in &crossing.locals {
        // Whoever holds the handle can reach the promise at any time.
        if matches!(&local.placement, Placement::Frame(reason) if *reason != InFrame::Promise) {
            ranges.insert(local.address, numbering.range_of_local(local));
        }
    }
    fields.iter().map(|field| ranges.remove(&field.holds?)?).collect()
}

/// Each block has one number for its top, where reloads stand, and then one number for each instruction.
struct Numbering<'a> {
    function: &'a Function,
    shape: &'a Shape,
    blocks: SecondaryMap<Block, Range<u32>>,
    /// How far the search for one live range may go.
    steps: usize,
}

impl<'a> Numbering<'a> {
    fn new(function: &'a Function, shape: &'a Shape, steps: usize) -> Numbering<'a> {
        let mut blocks = SecondaryMap::new();
        let mut top = 0;
        for &block in &function.order {
            let end = top + 1 + function[block].insts.len() as u32;
            blocks[block] = top..end;
            top = end;
        }
        Numbering { function, shape, blocks, steps }
    }

    fn top(&self, block: Block) -> u32 {
        self.blocks[block].start
    }

    fn number(&self, inst: Inst) -> u32 {
        let point = self.shape.cfg.point(inst);
        self.top(point.block) + 1 + point.index
    }

    /// A spilled value needs its field from the store to the last reload.
    fn range_of_value(&self, crossing: &CrossingValue) -> Option<LiveRange> {
        let (cfg, begin) = (&self.shape.cfg, self.shape.begin);
        // Step 4 stores the value after its definition, or after `coro.begin` if that comes later.
        let stored_after = crossing.value.as_inst().filter(|&inst| cfg.precedes(begin, inst)).unwrap_or(begin);
        let (store_block, store) = match self.function[stored_after].as_invoke() {
            Some(invoke) => (invoke.normal, self.top(invoke.normal) + 1),
            None => (cfg.block_of(stored_after), self.number(stored_after)),
        };

        // Walk back from the reloads to the store. The field is live all through the blocks in between.
        let reload_blocks = || crossing.uses.iter().map(|&used| block_of_use(self.function, cfg, used));
        let blocks_before = |block| cfg.predecessors(block).iter().copied().filter(move |&from| from != store_block);
        let starts = reload_blocks().filter(|&block| block != store_block).flat_map(blocks_before);
        let in_between = graph::reachable_within(self.steps, starts, blocks_before)?;

        let mut intervals: Vec<_> = in_between.iter().map(|&block| self.blocks[block].clone()).collect();
        intervals.extend(reload_blocks().map(|block| self.top(block)..self.top(block) + 1));
        intervals.push(store..self.blocks[store_block].end);
        Some(LiveRange { intervals, beginnings: vec![store] })
    }

    /// A local needs its field from each `lifetime.start` to the next `lifetime.end`, and always if it has no markers.
    fn range_of_local(&self, local: &Local) -> Option<LiveRange> {
        let (cfg, accesses) = (&self.shape.cfg, &local.accesses);
        if accesses.starts.is_empty() {
            return None;
        }
        let mut ends: Vec<u32> = accesses.ends.iter().map(|&end| self.number(end)).collect();
        ends.sort();
        // The first `lifetime.end` in `block` from the point `from` on.
        let next_end = |block: Block, from: u32| {
            let end = *ends.get(ends.partition_point(|&end| end < from))?;
            (end < self.blocks[block].end).then_some(end)
        };
        let successors_while_alive = |block: Block, from: u32| match next_end(block, from) {
            Some(_) => [].iter().copied(),
            None => cfg.successors(block).iter().copied(),
        };

        // The local is alive from each `lifetime.start` on, and from the top of each block that it enters alive.
        let mut alive_from: Vec<_> =
            accesses.starts.iter().map(|&start| (cfg.block_of(start), self.number(start))).collect();
        let mut beginnings: Vec<_> = alive_from.iter().map(|&(_, start)| start).collect();
        let first = alive_from.iter().flat_map(|&(block, start)| successors_while_alive(block, start));
        let entered =
            graph::reachable_within(self.steps, first, |block| successors_while_alive(block, self.top(block)))?;
        alive_from.extend(entered.iter().map(|&block| (block, self.top(block))));

        let mut intervals = Vec::new();
        for (block, from) in alive_from {
            intervals.push(from..next_end(block, from).unwrap_or(self.blocks[block].end));
        }
        // Swift clears a local before its life starts, for a debugger's sake. That must not reach another field.
        intervals.sort_by_key(|interval| interval.start);
        let mut writes: Vec<_> = accesses.writes.iter().map(|&write| self.number(write)).collect();
        writes.sort();
        let (mut earlier, mut alive_until) = (intervals.iter().peekable(), 0);
        writes.retain(|&write| {
            while let Some(interval) = earlier.next_if(|interval| interval.start <= write) {
                alive_until = alive_until.max(interval.end);
            }
            write >= alive_until
        });
        beginnings.extend(writes);
        // What was written before `coro.begin` is copied into the frame there, even if the local's life is over.
        if accesses.writes.iter().any(|&write| !cfg.precedes(self.shape.begin, write)) {
            let copy = self.number(self.shape.begin);
            intervals.push(copy..copy + 1);
            beginnings.push(copy);
        }
        Some(LiveRange { intervals, beginnings })
    }
}
