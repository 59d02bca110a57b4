//! A prepared coroutine's landmarks, and the paths that one activation of it can take.
//!
//! An *activation* is one call: of the ramp, or of a clone at one of the *entries*, the blocks behind a suspend.
//! Code is *resumed* if a clone can run it. The graph of resumed code lacks the edges into entries, whatever follows
//! a `coro.end` that returns, and the branches that only the ramp takes.

use crate::analysis::graph::{self, NodeSet};
use crate::analysis::{Abi, Cfg, Use, Uses, is_flagged};
use crate::ir::*;
use crate::opt::{evaluate, ssa::block_of_use};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub(super) struct Suspend {
    pub inst: Inst,
    /// Where the coroutine counts as suspended: the `coro.save`, or under other ABIs the suspend itself.
    pub save: Inst,
    /// A final suspend has none.
    pub resume: Option<Block>,
    /// Only a switch suspend has one.
    pub destroy: Option<Block>,
}

pub(super) struct Shape {
    pub abi: Abi,
    pub id: Inst,
    pub begin: Inst,
    pub suspends: Vec<Suspend>,
    pub cfg: Cfg,
    pub uses: Uses,
    /// The index of the suspend behind which each entry stands, and of the suspend that a block ends in.
    entries: FxHashMap<Block, usize>,
    suspend_blocks: FxHashMap<Block, usize>,
    resumed: NodeSet<Block>,
    resumed_successors: SecondaryMap<Block, SmallVec<[Block; 2]>>,
    resumed_predecessors: SecondaryMap<Block, SmallVec<[Block; 2]>>,
    /// The `coro.end` at which a clone returns from each block that has one.
    returning_ends: FxHashMap<Block, Inst>,
}

impl Shape {
    pub fn new(module: &Module, function: &Function, id: Inst, abi: Abi) -> Shape {
        let (cfg, uses) = (Cfg::new(function), Uses::new(function));
        let begin = uses.of(id).iter().map(|used| used.inst).find(|&inst| function[inst].is(Intrinsic::CoroBegin));
        let suspends: Vec<_> =
            function.calls_of(abi.suspend()).map(|inst| Suspend::new(function, &cfg, inst)).collect();
        let numbered = || suspends.iter().enumerate();
        let ends = function.placed().filter(|&(_, inst)| {
            function[inst].intrinsic().is_some_and(Intrinsic::is_coro_end) && !is_flagged(&function[inst])
        });
        let mut shape = Shape {
            abi,
            id,
            begin: begin.expect("the verifier found the coro.begin"),
            entries: numbered()
                .flat_map(|(index, suspend)| suspend.entries().map(move |entry| (entry, index)))
                .collect(),
            suspend_blocks: numbered().map(|(index, suspend)| (cfg.block_of(suspend.inst), index)).collect(),
            returning_ends: ends.collect::<Vec<_>>().into_iter().rev().collect(),
            resumed: NodeSet::default(),
            resumed_successors: SecondaryMap::new(),
            resumed_predecessors: SecondaryMap::new(),
            suspends,
            cfg,
            uses,
        };
        shape.resumed = graph::reachable(shape.suspends.iter().flat_map(Suspend::entries), |block| {
            shape.taken_when_resumed(module, function, block)
        });
        for &block in &shape.resumed {
            shape.resumed_successors[block] = shape.taken_when_resumed(module, function, block);
            shape.resumed_successors[block].iter().for_each(|&next| shape.resumed_predecessors[next].push(block));
        }
        shape
    }

    fn taken_when_resumed(&self, module: &Module, function: &Function, block: Block) -> SmallVec<[Block; 2]> {
        let flag = |value: Value| {
            if function.definition(value).is_some_and(|data| data.is(Intrinsic::CoroIsInRamp)) {
                Some(Value::FALSE)
            } else {
                value.as_int().map(|_| value)
            }
        };
        // An old `coro.end` gives the flag negated. One that was read before a suspend says nothing of what follows.
        let known = |value: Value| flag(value).or_else(|| evaluate::result(module, function.definition(value)?, flag));
        let last = &function[function.terminator(block)];
        let is_fresh = |value: &Value| value.as_inst().is_none_or(|inst| self.cfg.block_of(inst) == block);
        let fresh = |value: Value| {
            is_fresh(&value) && function.definition(value).is_none_or(|data| data.args.iter().all(is_fresh))
        };
        match evaluate::target(last, |value| known(value).filter(|_| fresh(value))) {
            _ if self.returning_ends.contains_key(&block) => SmallVec::new(),
            Some(only) if !self.entries.contains_key(&only) => [only].into_iter().collect(),
            _ => self.successors_in_activation(block).collect(),
        }
    }

    pub fn successors_in_activation(&self, block: Block) -> impl Iterator<Item = Block> {
        self.cfg.successors(block).iter().copied().filter(|next| !self.entries.contains_key(next))
    }

    pub fn resumed_successors(&self, block: Block) -> impl Iterator<Item = Block> {
        self.resumed_successors[block].iter().copied()
    }

    /// The suspend that this block is an entry of.
    pub fn entered_from(&self, block: Block) -> Option<&Suspend> {
        self.entries.get(&block).map(|&index| &self.suspends[index])
    }

    /// The suspend that this block ends in.
    pub fn suspend_in(&self, block: Block) -> Option<&Suspend> {
        self.suspend_blocks.get(&block).map(|&index| &self.suspends[index])
    }

    pub fn is_resumed(&self, inst: Inst) -> bool {
        let point = self.cfg.point(inst);
        self.resumed.contains(&point.block)
            && self.returning_ends.get(&point.block).is_none_or(|&end| point.index <= self.cfg.point(end).index)
    }

    pub fn is_resumed_use(&self, function: &Function, used: Use) -> bool {
        if function[used.inst].is_phi() {
            self.resumed_successors[block_of_use(function, &self.cfg, used)].contains(&self.cfg.block_of(used.inst))
        } else {
            self.is_resumed(used.inst)
        }
    }

    /// Whether a `coro.end` at which clones return has run on every path to `inst`.
    pub fn is_after_end(&self, inst: Inst) -> bool {
        self.returning_ends.values().any(|&end| self.cfg.precedes(end, inst))
    }

    /// The blocks at whose start something is needed, given those in which it is read and those that set it anew.
    /// This is liveness in resumed code, so it stops at the entries.
    pub fn live_in(&self, readers: impl IntoIterator<Item = Block>, sets: impl Fn(Block) -> bool) -> NodeSet<Block> {
        graph::reachable(readers, |block| self.resumed_predecessors[block].iter().copied().filter(|&from| !sets(from)))
    }

    /// The blocks of `live` that a clone reaches from `entries` without leaving it.
    pub fn reached_within(&self, entries: impl IntoIterator<Item = Block>, live: &NodeSet<Block>) -> NodeSet<Block> {
        graph::reachable(entries, |block| self.resumed_successors(block).filter(|next| live.contains(next)))
    }

    /// The blocks from whose end a suspend can still be reached, and those that end in one.
    pub fn before_suspends(&self) -> NodeSet<Block> {
        graph::reachable(self.suspends.iter().map(|suspend| self.cfg.block_of(suspend.inst)), |block| {
            self.cfg.predecessors(block).iter().copied()
        })
    }

    /// The first suspend that `wanted` accepts and that control reaches from one of `starts` without passing one of
    /// `stops`, with that start.
    pub fn suspend_after(
        &self,
        starts: &[Inst],
        stops: &[Inst],
        wanted: impl Fn(&Suspend) -> bool,
    ) -> Option<(Inst, &Suspend)> {
        let mut last_stops = FxHashMap::<Block, u32>::default();
        for point in stops.iter().map(|&stop| self.cfg.point(stop)) {
            last_stops.entry(point.block).and_modify(|last| *last = point.index.max(*last)).or_insert(point.index);
        }
        // Each block whose end is reached, and from which start.
        let mut reached = indexmap::IndexMap::<Block, Inst, rustc_hash::FxBuildHasher>::default();
        for &start in starts {
            let point = self.cfg.point(start);
            if last_stops.get(&point.block).is_none_or(|&stop| stop <= point.index) {
                reached.entry(point.block).or_insert(start);
            }
        }
        let mut next = 0;
        while let Some((&block, &start)) = reached.get_index(next) {
            if let Some(suspend) = self.suspend_in(block).filter(|suspend| wanted(suspend)) {
                return Some((start, suspend));
            }
            for &after in self.cfg.successors(block).iter().filter(|after| !last_stops.contains_key(after)) {
                reached.entry(after).or_insert(start);
            }
            next += 1;
        }
        None
    }
}

/// A coroutine's own calls of `coro.free`, and not those of a ramp that was inlined into it.
pub(super) fn own_frees(function: &Function, id: Inst, begin: Inst) -> impl Iterator<Item = Inst> {
    function
        .calls_of(Intrinsic::CoroFree)
        .filter(move |&free| function[free].args[0] == id.into() || function[free].args[1] == begin.into())
}

impl Suspend {
    fn new(function: &Function, cfg: &Cfg, inst: Inst) -> Suspend {
        let data = &function[inst];
        match *cfg.successors(cfg.block_of(inst)) {
            [resume] => Suspend { inst, save: inst, resume: Some(resume), destroy: None },
            ref targets => Suspend {
                inst,
                save: data.args[0].as_inst().expect("prepare gives each suspend a save"),
                resume: (!is_flagged(data)).then(|| targets[1]),
                destroy: targets.last().copied(),
            },
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = Block> + use<> {
        self.resume.into_iter().chain(self.destroy)
    }
}
