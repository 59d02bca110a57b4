//! Inlining at an `invoke`: each exception that would have left the callee must reach the caller's landing pad.
//!
//! An exception could leave the callee in three ways, and the copy needs one change for each:
//!
//! - From a plain call. The call becomes an `invoke` that unwinds to the caller's pad.
//! - Past a landing pad whose clauses do not match. That pad gains the caller's clauses, so that it is entered.
//! - By `resume`, which becomes a jump into the caller's handler.
//!
//! Only unwind edges may lead to a `landingpad`, so a `resume` cannot jump to the pad itself. The pad is therefore cut
//! in two, and a phi in the second half merges the exceptions:
//!
//! ```text
//! pad:                                 pad:
//!   %e = landingpad … cleanup            %e = landingpad … cleanup
//!                                        br label %unwound
//!                               =>     unwound:                       ; the copy's `resume %inner` now jumps here
//!                                        %e.merged = phi … [ %e, %pad ], [ %inner.i, %cleanup.i ]
//!   resume … %e                          resume … %e.merged
//! ```

use super::DirectCall;
use coroscope_ir::analysis::may_throw;
use coroscope_ir::*;
use rustc_hash::FxHashMap;

/// The second halves of the landing pads that inlined invokes unwind to.
pub(super) struct Handlers {
    /// Under each pad, its second half. That has a phi for each phi of the pad, and then one for the exception.
    of_pad: FxHashMap<Block, Block>,
    /// The `lifetime.end` markers that are to go at the start of each second half.
    markers: FxHashMap<Block, Vec<Inst>>,
}

impl Handlers {
    /// Cuts the landing pad of each invoke among `calls` in two.
    pub fn split_off(module: &mut Module, caller: &mut Function, calls: &[DirectCall]) -> Handlers {
        let mut pads = FxHashMap::<Inst, Block>::default();
        for invoke in calls.iter().filter_map(|call| caller[call.inst].as_invoke()) {
            pads.insert(landingpad(caller, invoke.unwind), invoke.unwind);
        }
        let halves = caller.split_after(|_, inst| pads.contains_key(&inst).then(|| "unwound".into()));
        let of_pad: FxHashMap<Block, Block> = halves.into_iter().map(|(inst, half)| (pads[&inst], half)).collect();

        let (mut patch, mut merges) = (Patch::default(), Vec::new());
        for pad in caller.order.clone() {
            let Some(&handler) = of_pad.get(&pad) else { continue };
            // A `resume` goes round the first half, but still reaches its line.
            caller.move_lines(landingpad(caller, pad), &[caller.first_movable(handler)]);
            let values: Vec<Inst> = caller.phis(pad).chain([landingpad(caller, pad)]).collect();
            for value in values {
                let name = derived_name(caller.value_name(value.into()), "merged");
                let (ty, origin) = (caller[value].ty, caller[value].origin);
                let merge = Builder::new(module, caller, origin).phi(&name, ty, []);
                patch.insert_phis(handler, [merge]);
                patch.replace_uses(value.into(), merge.into());
                merges.push((merge, pad, value));
            }
        }
        patch.apply(caller);
        // The phis get their operands only now, or the patch would have replaced those too.
        for (merge, pad, value) in merges {
            caller[merge].add_incoming(pad, value.into());
        }
        Handlers { of_pad, markers: FxHashMap::default() }
    }

    /// Makes the three changes to the copy, which is the caller's blocks from position `first_copied` on. The invoke
    /// stood in the block `from`, and unwound to `pad`.
    pub fn redirect(&self, builder: &mut Builder, from: Block, pad: Block, first_copied: usize) {
        let (module, caller) = (&*builder.module, &mut *builder.function);
        let outer = caller[landingpad(caller, pad)].clone();
        let edge = UnwindEdge::new(caller, from, pad, self.of_pad[&pad]);
        for block in caller.order.split_off(first_copied) {
            caller.order.push(block);
            if let Some(inner) = caller.landingpad(block) {
                add_clauses(&mut caller[inner], &outer);
            }
            let last_block = edge.turn_calls_into_invokes(module, caller, block);
            edge.turn_resume_into_jump(caller, last_block);
        }
    }

    /// An exception ends the callee's locals too, whether or not the callee had a landing pad to say so.
    pub fn end_lifetimes(&mut self, builder: &mut Builder, pad: Block, locals: &[Inst]) {
        for &local in locals {
            builder.intrinsic("", Intrinsic::LifetimeEnd, Type::VOID, [local.into()]);
        }
        self.markers.entry(self.of_pad[&pad]).or_default().extend(builder.take());
    }

    pub fn finish(self, caller: &Function, patch: &mut Patch) {
        for (handler, markers) in self.markers {
            patch.insert_before(caller.first_movable(handler), markers);
        }
    }
}

/// The unwind edge of the inlined invoke, which each new edge stands in for.
struct UnwindEdge {
    pad: Block,
    handler: Block,
    /// Each phi of the pad, and the value that it takes on this edge.
    incoming: Vec<(Inst, Value)>,
}

impl UnwindEdge {
    fn new(caller: &Function, from: Block, pad: Block, handler: Block) -> UnwindEdge {
        let mut incoming = Vec::new();
        for phi in caller.phis(pad) {
            let entry = caller[phi].incoming().find(|&(source, _)| source == from);
            incoming.extend(entry.map(|(_, value)| (phi, value)));
        }
        UnwindEdge { pad, handler, incoming }
    }

    /// An `invoke` ends its block, so `first` is cut after each call that may throw. Gives the last of the pieces.
    fn turn_calls_into_invokes(&self, module: &Module, caller: &mut Function, first: Block) -> Block {
        let mut block = first;
        for inst in std::mem::take(&mut caller[first].insts) {
            caller[block].insts.push(inst);
            if !caller[inst].is_invoke() && may_throw(module, &caller[inst]) {
                let rest = caller.append_block(caller[block].name.clone(), caller[inst].origin);
                caller[inst].set_invoke(view::Invoke { normal: rest, unwind: self.pad });
                for &(phi, value) in &self.incoming {
                    caller[phi].add_incoming(block, value);
                }
                block = rest;
            }
        }
        if block != first {
            for successor in caller.successors(block).to_vec() {
                caller.rename_predecessor(successor, first, block);
            }
        }
        block
    }

    fn turn_resume_into_jump(&self, caller: &mut Function, block: Block) {
        let terminator = caller.terminator(block);
        let Some(resume) = caller[terminator].as_resume() else { return };
        let phis: Vec<Inst> = caller.phis(self.handler).collect();
        let values = self.incoming.iter().map(|&(_, value)| value).chain([resume.exception]);
        for (phi, value) in phis.into_iter().zip(values) {
            caller[phi].add_incoming(block, value);
        }
        caller[terminator].become_jump(self.handler);
    }
}

fn landingpad(function: &Function, pad: Block) -> Inst {
    function.landingpad(pad).expect("an invoke unwinds to a landingpad")
}

/// Makes the landingpad `inner` stop whatever `outer` stops, too.
fn add_clauses(inner: &mut InstData, outer: &InstData) {
    let outer = view::LandingPad::of(outer);
    if let Op::LandingPad { cleanup, clauses } = &mut inner.op {
        *cleanup |= outer.cleanup;
        *clauses = [clauses, outer.clauses].concat().into();
        inner.args.extend_from_slice(outer.values);
    }
}
