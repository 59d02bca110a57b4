//! Spills values: a store after each definition, and reloads for the uses that come after a suspend.
//!
//! A reload stands at the top of the block that needs it, unless the frame may be gone by then: once the handle has
//! been handed to someone else, or the frame has been freed. Then the reload moves up to the last blocks in which the
//! frame is certain to be there, and the value travels on in a register. Where several reloads meet, they get a phi.

use super::{Slot, Slots};
use crate::coro::split::crossing::CrossingValue;
use crate::coro::split::shape::Shape;
use coroscope_ir::analysis::Abi;
use coroscope_ir::analysis::graph::{self, Dominators, NodeSet};
use coroscope_ir::transform::ssa::Versions;
use coroscope_ir::*;
use rustc_hash::FxHashMap;

/// Gives the store of each value.
pub fn spill(
    builder: &mut Builder,
    patch: &mut Patch,
    shape: &Shape,
    slots: &Slots,
    values: &[CrossingValue],
) -> Vec<Inst> {
    let frameless = Frameless::find(builder.function, shape);
    let mut stores = Vec::new();
    for crossing in values {
        let slot = slots.holding[&crossing.value];
        builder.origin = builder.function.value_origin(crossing.value);
        builder.store_aligned(crossing.value, slot.address, slot.align);
        stores.extend(builder.take());
        insert_reloads(builder, patch, shape, &frameless, crossing, slot);
    }
    // The stores go in last, so that at the top of a block they follow the reloads. A store may overwrite the bytes
    // that another value is reloaded from, if the two share a slot.
    for (crossing, &store) in values.iter().zip(&stores) {
        insert_store(builder.function, patch, shape, crossing.value, [store]);
    }
    stores
}

/// Puts the store at the first place where both the value and the frame exist.
fn insert_store(function: &Function, patch: &mut Patch, shape: &Shape, value: Value, store: [Inst; 1]) {
    let Some(definition) = value.as_inst().filter(|&inst| shape.cfg.precedes(shape.begin, inst)) else {
        return patch.insert_after(shape.begin, store);
    };
    if let Some(invoke) = function[definition].as_invoke() {
        patch.insert_before(function.first_movable(invoke.normal), store);
    } else if function[definition].is_phi() {
        patch.insert_before(function.first_movable(shape.cfg.block_of(definition)), store);
    } else {
        patch.insert_after(definition, store);
    }
}

/// Makes each use that comes after a suspend take a reload in the place of the value.
fn insert_reloads(
    builder: &mut Builder,
    patch: &mut Patch,
    shape: &Shape,
    frameless: &Frameless,
    crossing: &CrossingValue,
    slot: Slot,
) {
    let value = crossing.value;
    let name = derived_name(builder.function.value_name(value), "reload");
    let ty = builder.type_of(value);
    let needs_reload = |block| shape.clone_reaches_without(block, crossing.defined_in);

    // Which version of the value a block starts with. `None` asks for a phi of its predecessors' versions.
    let version_at_top = |builder: &mut Builder, patch: &mut Patch, block: Block| {
        if !needs_reload(block) {
            return Some(value);
        }
        if frameless.blocks.contains(&block) {
            return None;
        }
        let reload = builder.load_aligned(&name, ty, slot.address, slot.align);
        let (next, built) = (builder.function.first_movable(block), builder.take());
        // If the frame is gone, the fault is here, and not on the line that made the value.
        let blame = builder.module.place_of(&builder.function[next]).unwrap_or_default();
        built.iter().for_each(|&inst| builder.function[inst].blame = Some(blame));
        patch.insert_before(next, built);
        Some(reload)
    };
    let same_version_as = |block| match frameless.suppliers.get(&block) {
        Some(&supplier) if needs_reload(block) => supplier,
        _ => block,
    };
    let versions = Versions::of(value, &shape.cfg).with_shortcut(&same_version_as);
    versions.rewrite(builder, patch, crossing.uses.iter().copied(), version_at_top);
}

/// The part of the coroutine in which no reload may stand.
struct Frameless {
    /// The blocks at whose start the frame may not exist yet, may be freed, or may be in other hands.
    blocks: NodeSet<Block>,
    /// For such a block, the block whose reloads it uses: the last block with a frame on the way to it, or else the
    /// join at which several such ways meet. This saves making a phi for each value in each block between the two.
    suppliers: FxHashMap<Block, Block>,
}

impl Frameless {
    fn find(function: &Function, shape: &Shape) -> Frameless {
        let mut blocks = blocks_after_release(function, shape);
        blocks.extend(blocks_before_begin(function, shape));
        blocks.extend(blocks_between_save_and_suspend(shape));
        let suppliers = find_suppliers(function, shape, &blocks);
        Frameless { blocks, suppliers }
    }
}

/// The blocks that an activation runs after it has suspended, or after it may have freed the frame.
fn blocks_after_release(function: &Function, shape: &Shape) -> NodeSet<Block> {
    let memory = match shape.abi {
        Abi::Switch => view::CoroBegin::of(&function[shape.begin]).memory,
        Abi::Retcon | Abi::Once => view::CoroIdRetcon::of(&function[shape.id]).buffer,
        Abi::Async => view::CoroIdAsync::of(&function[shape.id]).context(),
    };
    let is_frame = |&operand: &Value| [shape.begin.into(), memory].contains(&function.without_casts(operand));
    let may_free_frame = |&inst: &Inst| {
        let data = &function[inst];
        let is_given_frame = data.is_call() && data.args.iter().any(is_frame);
        is_given_frame || data.is(Intrinsic::CoroFree) || data.is_unwinding_end()
    };

    // As long as a suspend can still follow, the frame must be there, whatever a call has been given.
    let before_suspends = shape.blocks_before_suspends();
    let mut releasing = function.order.clone();
    releasing.retain(|block| !before_suspends.contains(block) && function[*block].insts.iter().any(may_free_frame));
    releasing.extend(shape.suspends.iter().map(|suspend| shape.cfg.block_of(suspend.inst)));
    let successors = |block| shape.successors_in_activation(block);
    graph::reachable(releasing.into_iter().flat_map(successors), successors)
}

fn blocks_before_begin(function: &Function, shape: &Shape) -> NodeSet<Block> {
    let begin_block = shape.cfg.block_of(shape.begin);
    let successors = |block| if block == begin_block { &[] } else { shape.cfg.successors(block) };
    graph::reachable([function.entry()], |block| successors(block).iter().copied())
}

/// From its `coro.save` on, the coroutine counts as suspended, and whoever is given its handle may destroy it.
fn blocks_between_save_and_suspend(shape: &Shape) -> Vec<Block> {
    let cfg = &shape.cfg;
    let mut blocks = Vec::new();
    for suspend in &shape.suspends {
        let is_after_save = |&block: &Block| block != cfg.block_of(suspend.save) && !shape.is_reentry(block);
        let last = Some(cfg.block_of(suspend.inst)).filter(is_after_save);
        blocks.extend(graph::reachable(last, |block| cfg.predecessors(block).iter().copied().filter(is_after_save)));
    }
    blocks
}

/// Takes the graph in which every block with a frame hangs directly from the root, and only the edges into frameless
/// blocks are kept. A block's supplier is its highest dominator there, short of the root.
fn find_suppliers(function: &Function, shape: &Shape, frameless: &NodeSet<Block>) -> FxHashMap<Block, Block> {
    let root = function.entry();
    let dominators = Dominators::new(root, |block| {
        let kept_edges = shape.cfg.successors(block).iter().filter(|next| frameless.contains(*next));
        let all_blocks = if block == root { &function.order[..] } else { &[] };
        let with_frame = all_blocks.iter().filter(|other| !frameless.contains(*other));
        kept_edges.chain(with_frame).copied()
    });
    let mut suppliers = FxHashMap::default();
    for &block in dominators.order() {
        if let Some(parent) = dominators.parent(block).filter(|&parent| parent != root) {
            suppliers.insert(block, suppliers.get(&parent).copied().unwrap_or(parent));
        }
    }
    suppliers
}
