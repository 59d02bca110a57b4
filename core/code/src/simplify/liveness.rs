//! Where one variable is live: a search backwards from each of its reads, which stops at its assignments.
//!
//! The steps are numbered through the whole graph. Step `n` reads at position `2n`, and assigns at `2n + 1`.

use crate::graph::Graph;
use crate::tree::{Label, Var};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;
use std::ops::Range;

/// A step, as its node and its index there.
pub type Point = (Label, usize);

pub struct Liveness {
    pub order: Vec<Label>,
    pub predecessors: SecondaryMap<Label, Vec<Point>>,
    /// Both are in the order of the positions.
    pub reads: SecondaryMap<Var, Vec<Point>>,
    pub assignments: SecondaryMap<Var, Vec<Point>>,
    starts: SecondaryMap<Label, usize>,
    /// All searches together may follow only so many edges, which keeps them linear in the size of the function.
    fuel: usize,
}

pub struct LiveRange {
    /// In order, and apart from each other.
    pub positions: Vec<Range<usize>>,
    /// The nodes at whose start it is live.
    pub entered: Vec<Label>,
}

impl Liveness {
    pub fn new(graph: &Graph) -> Liveness {
        let order = graph.order();
        let (mut reads, mut assignments) = (SecondaryMap::<Var, Vec<_>>::new(), SecondaryMap::<Var, Vec<_>>::new());
        // Position 0 is for the parameters.
        let (mut starts, mut count) = (SecondaryMap::new(), 1);
        for &label in &order {
            starts[label] = 2 * count;
            for (index, step) in graph.nodes[label].steps.iter().enumerate() {
                step.value.for_each_read(&mut |var| reads[var].push((label, index)));
                step.target.into_iter().for_each(|var| assignments[var].push((label, index)));
                count += 1;
            }
        }
        let predecessors = graph.predecessors(&order);
        Liveness { order, predecessors, reads, assignments, starts, fuel: 4096 + 32 * count }
    }

    fn position(&self, (label, index): Point) -> usize {
        self.starts[label] + 2 * index
    }

    /// Gives nothing once the fuel is used up.
    pub fn of(&mut self, var: Var, is_parameter: bool) -> Option<LiveRange> {
        let assigned: Vec<usize> = self.assignments[var].iter().map(|&point| self.position(point) + 1).collect();
        let mut positions: Vec<_> = is_parameter.then_some(0).iter().chain(&assigned).map(|&at| at..at + 1).collect();
        let (mut work, mut entered, mut seen) = (self.reads[var].clone(), Vec::new(), FxHashSet::default());
        while let Some(point @ (label, _)) = work.pop() {
            let (start, read) = (self.starts[label], self.position(point));
            let last = assigned[..assigned.partition_point(|&at| at < read)].last().filter(|&&at| at > start);
            positions.push(*last.unwrap_or(&start)..read + 1);
            if last.is_none() && seen.insert(label) {
                self.fuel = self.fuel.checked_sub(self.predecessors[label].len())?;
                work.extend(&self.predecessors[label]);
                entered.push(label);
            }
        }
        coroscope_ir::sort::sort_by_rank(&mut positions, |range| range.start as u64);
        positions.dedup_by(|next, last| {
            let is_joined = next.start <= last.end;
            last.end = if is_joined { last.end.max(next.end) } else { last.end };
            is_joined
        });
        Some(LiveRange { positions, entered })
    }
}
