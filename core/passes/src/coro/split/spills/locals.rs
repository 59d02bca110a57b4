//! Moves locals into the frame. Mostly that means only that each use of the `alloca` takes the slot's address instead.
//!
//! But a slot exists only from `coro.begin` until the frame is freed. Before and after, the local is still on the
//! stack. So its contents are copied in and out where needed, and a pointer that was taken early is worked out again:
//!
//! ```llvm
//! ; early-local.ll, after step 4
//!   %pair = alloca [2 x i32]
//!   %second = getelementptr i32, ptr %pair, i64 1
//!   store i32 7, ptr %second
//!   %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
//!   %pair.slot = getelementptr inbounds i8, ptr %handle, i64 24
//!   call void @llvm.memcpy…(ptr %pair.slot, ptr %pair, i64 8, i1 false)     ; the 7 moves in
//!   %second.moved = getelementptr inbounds i8, ptr %pair.slot, i64 4        ; stands for `%second` from here on
//! ```

use super::{Slots, marks};
use crate::coro::landmarks::unwinding_ends;
use crate::coro::split::crossing::Local;
use crate::coro::split::search::{self, Region};
use crate::coro::split::shape::Shape;
use coroscope_ir::analysis::graph::NodeSet;
use coroscope_ir::analysis::{Abi, Cfg, Use, Uses};
use coroscope_ir::transform::ssa::{Versions, block_of_use};
use coroscope_ir::*;
use std::collections::BTreeMap;

pub fn move_into_frame(builder: &mut Builder, shape: &Shape, slots: &Slots, locals: &[Local]) {
    // The shape's own tables lack the instructions that step 4 has added so far.
    let cfg = Cfg::new(builder.function);
    let uses = Uses::new(builder.function);
    let frame = FrameLifetime::new(builder.function, shape, &cfg, slots.known_after);
    let mut mover = Mover { cfg: &cfg, uses: &uses, frame, patch: Patch::default(), moved_aliases: BTreeMap::new() };

    remove_lifetime_markers(&mut mover.patch, shape, locals);
    for local in locals.iter().filter(|local| local.is_in_frame()) {
        mover.move_local(builder, local, slots.holding[&local.address].address);
    }
    let moved_aliases = std::mem::take(&mut mover.moved_aliases);
    for (&alias, &moved) in &moved_aliases {
        mover.redirect_uses(builder, alias, moved, Until::End);
    }
    let new_marks = marks::follow_aliases(builder.function, &cfg, slots.known_after, &moved_aliases);
    mover.patch.apply(builder.function);
    builder.function.mark_after(new_marks);
}

/// Markers speak of an `alloca`, so a local in the frame loses them. So does a local on the stack whose lifetime spans
/// a suspend, since a clone that starts in the middle of that lifetime would see its own `alloca` as dead.
fn remove_lifetime_markers(patch: &mut Patch, shape: &Shape, locals: &[Local]) {
    let lifetimes: Vec<_> =
        locals.iter().map(|local| Region { from: &local.accesses.starts, until: &local.accesses.ends }).collect();
    for (local, suspend) in locals.iter().zip(search::suspends_in(shape, &lifetimes)) {
        if local.is_in_frame() || suspend.is_some() {
            for &marker in local.accesses.starts.iter().chain(&local.accesses.ends) {
                patch.remove(marker);
            }
        }
    }
}

/// The part of the coroutine in which the slots can be used.
struct FrameLifetime<'a> {
    cfg: &'a Cfg,
    /// The instruction after which the slots' addresses are known.
    start: Inst,
    after_start: NodeSet<Block>,
    /// The instructions at which the frame is given up for good, while the function goes on.
    frees: Vec<Inst>,
    after_free: NodeSet<Block>,
}

impl<'a> FrameLifetime<'a> {
    fn new(function: &Function, shape: &Shape, cfg: &'a Cfg, start: Inst) -> FrameLifetime<'a> {
        let mut frees = match shape.abi {
            Abi::Switch => shape.landmarks().frees(function),
            Abi::Retcon | Abi::Once => unwinding_ends(function).collect(),
            Abi::Async => Vec::new(),
        };
        let before_suspends = shape.blocks_before_suspends();
        frees.retain(|&free| !before_suspends.contains(&cfg.block_of(free)) && cfg.precedes(start, free));
        let after_start = cfg.after([cfg.block_of(start)]);
        let after_free = cfg.after(frees.iter().map(|&free| cfg.block_of(free)));
        FrameLifetime { cfg, start, after_start, frees, after_free }
    }

    fn may_have_started_at(&self, inst: Inst) -> bool {
        self.cfg.precedes(self.start, inst) || self.after_start.contains(&self.cfg.block_of(inst))
    }

    fn may_be_freed_at(&self, inst: Inst) -> bool {
        self.after_free.contains(&self.cfg.block_of(inst))
            || self.frees.iter().any(|&free| self.cfg.precedes(free, inst))
    }
}

/// For how long an address in the frame stands for an address on the stack.
#[derive(Clone, Copy, PartialEq)]
enum Until {
    End,
    FrameIsFreed,
}

struct Mover<'a> {
    cfg: &'a Cfg,
    uses: &'a Uses,
    frame: FrameLifetime<'a>,
    patch: Patch,
    /// Each value that was computed from a local's address before `coro.begin`, and what stands for it afterwards.
    moved_aliases: BTreeMap<Value, Value>,
}

impl Mover<'_> {
    fn move_local(&mut self, builder: &mut Builder, local: &Local, slot: Value) {
        let (address, accesses) = (local.address, &local.accesses);
        builder.origin = builder.function.value_origin(address);
        if builder.type_of(address) != Type::PTR {
            return self.move_from_other_address_space(builder, local, slot);
        }

        // The caller has written a `byval` parameter.
        let is_written_early = matches!(address, Value::Param(_))
            || accesses.writes.iter().any(|&write| !self.frame.may_have_started_at(write));
        if is_written_early {
            builder.memcpy(slot, address, local.size_in_frame());
        }
        for alias in self.early_aliases(builder.function, local) {
            self.recompute_alias(builder, alias, local, slot);
        }
        self.patch.insert_after(self.frame.start, builder.take());

        // A local that is used after the frame is freed moves back to the stack just before that.
        let entry = builder.function.entry();
        let outlives_frame = address.as_inst().is_some_and(|alloca| self.cfg.block_of(alloca) == entry)
            && accesses.reads.iter().chain(&accesses.writes).any(|&access| self.frame.may_be_freed_at(access));
        if outlives_frame {
            for &free in &self.frame.frees {
                builder.memcpy(address, slot, local.size_in_frame());
                self.patch.insert_before(free, builder.take());
            }
        }
        self.redirect_uses(builder, address, slot, if outlives_frame { Until::FrameIsFreed } else { Until::End });
    }

    /// The slot's address needs a cast. Clones repeat only the slots' addresses, so each use gets a cast of its own.
    fn move_from_other_address_space(&mut self, builder: &mut Builder, local: &Local, slot: Value) {
        let name = builder.function.value_name(local.address).to_owned();
        let ty = builder.type_of(local.address);
        for &used in self.uses.of(local.address) {
            let user = &builder.function[used.inst];
            let read_at =
                if user.is_phi() { builder.function.terminator(user.incoming_block(used.operand)) } else { used.inst };
            if self.cfg.precedes(self.frame.start, read_at) {
                let cast = builder.cast(&name, CastOp::AddrSpaceCast, slot, ty);
                builder.function[used.inst].set_operand(used.operand, cast);
                self.patch.insert_before(read_at, builder.take());
            }
        }
    }

    /// The pointers and integers that are computed from the local's address before the frame exists, and used after.
    fn early_aliases(&self, function: &Function, local: &Local) -> Vec<Inst> {
        let derived = local.accesses.aliases.iter().filter(|&&alias| alias != local.address);
        let pointers = derived.filter_map(|alias| alias.as_inst());
        let is_integer = |&escape: &Inst| matches!(function[escape].op, Op::Cast(CastOp::PtrToInt | CastOp::PtrToAddr));
        let integers = local.accesses.escapes.iter().copied().filter(is_integer);
        let is_used_late =
            |alias: Inst| self.uses.of(alias).iter().any(|used| self.frame.may_have_started_at(used.inst));
        let aliases = pointers.chain(integers);
        aliases.filter(|&alias| self.cfg.precedes(alias, self.frame.start) && is_used_late(alias)).collect()
    }

    /// Builds the value that `alias` would have had, if the local had been in its slot from the start.
    fn recompute_alias(&mut self, builder: &mut Builder, alias: Inst, local: &Local, slot: Value) {
        let data = builder.function[alias].clone();
        let is_integer = builder.module.types.is_int(data.ty);
        let pointer = if is_integer { view::Cast::of(&data).value } else { alias.into() };
        if builder.type_of(pointer) != Type::PTR {
            return;
        }
        let name = derived_name(data.name.as_deref().unwrap_or_default(), "moved");
        let (mut moved, is_inside) = match constant_offset(builder, pointer, local.address) {
            Some(offset) => (builder.offset(&name, slot, offset), None),
            None => {
                let (offset, is_inside) = run_time_offset(builder, pointer, local);
                (builder.inst(&name, Op::GetElementPtr(Type::I8), Type::PTR, [slot, offset]).into(), Some(is_inside))
            }
        };
        if is_integer {
            moved = builder.inst(&name, data.op, data.ty, [moved]).into();
        }
        if let Some(is_inside) = is_inside {
            // The pointer may lead into another local instead, which may have moved already.
            let otherwise = self.moved_aliases.get(&alias.into()).copied().unwrap_or(alias.into());
            moved = builder.select(&name, is_inside, moved, otherwise);
        }
        self.moved_aliases.insert(alias.into(), moved);
    }

    /// Makes the uses of `on_stack` take `in_frame` once the frame exists.
    fn redirect_uses(&mut self, builder: &mut Builder, on_stack: Value, in_frame: Value, until: Until) {
        let (cfg, frame) = (self.cfg, &self.frame);
        let mut versions = Versions::of(on_stack, cfg);
        versions.define_after(frame.start, in_frame);
        if until == Until::FrameIsFreed {
            for &free in &frame.frees {
                versions.define_after(free, on_stack);
            }
        }
        let start_block = cfg.block_of(frame.start);
        let may_see_frame = |&used: &Use| {
            let block = block_of_use(builder.function, cfg, used);
            block == start_block || frame.after_start.contains(&block)
        };
        let uses: Vec<_> = self.uses.of(on_stack).iter().copied().filter(may_see_frame).collect();

        // An `alloca` after `coro.begin` never lives on the stack.
        let is_born_in_frame = on_stack.as_inst().is_some_and(|inst| frame.may_have_started_at(inst));
        // Which address a block starts with. `None` asks for a phi of its predecessors' addresses.
        versions.rewrite(builder, &mut self.patch, uses, |_, _, block| {
            if !frame.after_start.contains(&block) {
                Some(on_stack)
            } else if until == Until::FrameIsFreed && frame.after_free.contains(&block) {
                None
            } else {
                (is_born_in_frame || cfg.dominators().dominates(start_block, block)).then_some(in_frame)
            }
        });
    }
}

/// How many bytes past `base` the `pointer` is, if that is a constant.
fn constant_offset(builder: &Builder, mut pointer: Value, base: Value) -> Option<i64> {
    let mut offset = 0i64;
    while pointer != base {
        pointer = match builder.function.definition(pointer)?.view() {
            View::Cast(cast) if cast.op == CastOp::BitCast => cast.value,
            View::Gep(gep) => {
                let (bytes, variable_terms) = builder.module.address_terms(gep.element, gep.indices)?;
                if !variable_terms.is_empty() {
                    return None;
                }
                offset = offset.wrapping_add(bytes);
                gep.base
            }
            _ => return None,
        };
    }
    Some(offset)
}

/// Builds the offset of `pointer` in the local, and a test of whether it points into this local at all. A phi or a
/// `select` may have brought the address of another.
fn run_time_offset(builder: &mut Builder, pointer: Value, local: &Local) -> (Value, Value) {
    let integer = builder.module.types.size_type();
    let address = builder.cast("address", CastOp::PtrToInt, pointer, integer);
    let base = builder.cast("base", CastOp::PtrToInt, local.address, integer);
    let offset = builder.binary("offset", BinaryOp::Sub, address, base);
    let size = builder.module.int(integer, local.size_in_frame().max(1) as i64);
    (offset, builder.icmp("inside", IntPredicate::Ult, offset, size))
}
