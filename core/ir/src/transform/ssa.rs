//! Points the uses of a value at whichever of its several versions reaches them, with phis where versions meet.
//!
//! This is the lookup of Braun et al., "Simple and Efficient Construction of SSA Form" (2013), on a work list.
//! It makes a phi in every block that it passes; [`super::tidy::trivial_phis`] removes the needless ones.

use crate::analysis::{Cfg, Use, Uses};
use crate::{Block, Builder, Function, Inst, Patch, Value};
use rustc_hash::FxHashMap;

/// The block in which an operand is read: for a phi, at the end of the block that it comes from.
pub fn block_of_use(function: &Function, cfg: &Cfg, used: Use) -> Block {
    let user = &function[used.inst];
    if user.is_phi() { user.incoming_block(used.operand) } else { cfg.block_of(used.inst) }
}

/// Mends the uses that a new edge has cut off from their definitions. On a path that has not computed it, a value is
/// poison.
pub fn restore_dominance(builder: &mut Builder) {
    let (cfg, uses, mut patch) = (Cfg::new(builder.function), Uses::new(builder.function), Patch::default());
    for (home, inst) in builder.function.placed().collect::<Vec<_>>() {
        let function = &*builder.function;
        let is_cut_off = |used: &Use| !cfg.dominators().dominates(home, block_of_use(function, &cfg, *used));
        let broken: Vec<_> = uses.of(inst).iter().copied().filter(is_cut_off).collect();
        if broken.is_empty() {
            continue;
        }
        let (ty, reached, mut versions) = (function[inst].ty, cfg.after([home]), Versions::of(inst.into(), &cfg));
        builder.origin = function[inst].origin;
        versions.define_after(inst, inst.into());
        versions.rewrite(builder, &mut patch, broken, |_, _, block| match block {
            _ if !reached.contains(&block) => Some(Value::Poison(ty)),
            _ if block != home && cfg.dominators().dominates(home, block) => Some(inst.into()),
            _ => None,
        });
    }
    builder.function.restore_dominance_of_marks(&cfg);
    patch.apply(builder.function);
}

pub struct Versions<'a> {
    original: Value,
    cfg: &'a Cfg,
    /// In each block, the index of the instruction after which a version takes over.
    defined: FxHashMap<Block, Vec<(u32, Value)>>,
    at_start: FxHashMap<Block, Value>,
    unfinished_phis: Vec<(Block, Inst)>,
    shortcut: &'a dyn Fn(Block) -> Block,
}

impl<'a> Versions<'a> {
    pub fn of(original: Value, cfg: &'a Cfg) -> Versions<'a> {
        Versions {
            original,
            cfg,
            defined: FxHashMap::default(),
            at_start: FxHashMap::default(),
            unfinished_phis: Vec::new(),
            shortcut: &|block| block,
        }
    }

    /// `shortcut` names a block that starts with the same version as the given one. Those between need no phi.
    pub fn with_shortcut(self, shortcut: &'a dyn Fn(Block) -> Block) -> Versions<'a> {
        Versions { shortcut, ..self }
    }

    /// After `inst`, the value is `version`.
    pub fn define_after(&mut self, inst: Inst, version: Value) {
        let point = self.cfg.point(inst);
        self.defined.entry(point.block).or_default().push((point.index, version));
    }

    /// `on_entry` is asked once for a block's version at its start. If it has none, those of the predecessors merge.
    pub fn rewrite(
        mut self,
        builder: &mut Builder,
        patch: &mut Patch,
        uses: impl IntoIterator<Item = Use>,
        mut on_entry: impl FnMut(&mut Builder, &mut Patch, Block) -> Option<Value>,
    ) {
        for used in uses {
            let block = block_of_use(builder.function, self.cfg, used);
            let index = if builder.function[used.inst].is_phi() { u32::MAX } else { self.cfg.point(used.inst).index };
            let version = self.before(builder, patch, block, index, &mut on_entry);
            builder.function[used.inst].set_operand(used.operand, version);
        }
        while let Some((block, phi)) = self.unfinished_phis.pop() {
            for &from in self.cfg.predecessors(block) {
                let version = self.before(builder, patch, from, u32::MAX, &mut on_entry);
                builder.function[phi].add_incoming(from, version);
            }
        }
    }

    fn before(
        &mut self,
        builder: &mut Builder,
        patch: &mut Patch,
        block: Block,
        index: u32,
        on_entry: &mut impl FnMut(&mut Builder, &mut Patch, Block) -> Option<Value>,
    ) -> Value {
        let earlier = self.defined.get(&block).into_iter().flatten().filter(|&&(at, _)| at < index);
        if let Some(&(_, version)) = earlier.max_by_key(|&&(at, _)| at) {
            return version;
        }
        let block = (self.shortcut)(block);
        *self.at_start.entry(block).or_insert_with(|| {
            on_entry(builder, patch, block).unwrap_or_else(|| {
                let name = crate::derived_name(builder.function.value_name(self.original), "merged");
                let phi = builder.phi(&name, builder.type_of(self.original), []);
                patch.insert_phis(block, builder.take());
                self.unfinished_phis.push((block, phi));
                phi.into()
            })
        })
    }
}
