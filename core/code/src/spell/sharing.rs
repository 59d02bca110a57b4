//! Tells which slot an access means, where several share their bytes.
//!
//! The address cannot tell, since the optimiser makes one address of equal ones. But the split leaves a mark where it
//! takes each slot into use, and slots that share are never in use at the same time. So on *any* path backwards from
//! the access, the first mark of one of them is that of the slot which is meant.

use super::Speller;
use coroscope_ir::analysis::{Cfg, Point};
use coroscope_ir::frame::InFrame;
use coroscope_ir::marks::Subject;
use coroscope_ir::{Block, Function, Inst, Symbol};
use rustc_hash::FxHashSet;

/// The most instructions that one search looks at.
const STEPS: usize = 400;

impl Speller<'_> {
    /// One of the `slots` of the coroutine's frame, which are given by their indices.
    pub(super) fn slot_in_use(&self, coroutine: Symbol, slots: &[usize]) -> Option<usize> {
        let (function, access) = (self.function?, self.at_hand.get()?);
        let layout = &self.types.printer.catalog.coroutine(coroutine)?.layout;
        // A spill and a reload have the origin of their value.
        if let Some(&slot) = slots.iter().find(|&&slot| layout.slots[slot].origin == function[access].origin) {
            return Some(slot);
        }
        // No other instruction touches the slot of a value.
        let is_local = |&slot: &usize| !matches!(layout.slots[slot].reason, InFrame::Crosses { .. });
        let locals: Vec<usize> = slots.iter().copied().filter(is_local).collect();
        if locals.len() <= 1 {
            return locals.first().copied();
        }
        let taken_before = |inst: Inst| {
            function.marks.before(inst).iter().rev().find_map(|mark| match mark.subject {
                Subject::Slot(slot) if function.marks.bodies.get(mark.body as usize)?.function == coroutine => {
                    Some(slot as usize).filter(|slot| locals.contains(slot))
                }
                _ => None,
            })
        };
        backwards(function, self.cfg.get_or_init(|| Cfg::new(function)), access).take(STEPS).find_map(taken_before)
    }
}

/// An instruction, and then those that can run before it, depth first.
fn backwards<'a>(function: &'a Function, cfg: &'a Cfg, from: Inst) -> impl Iterator<Item = Inst> {
    let (mut work, mut seen) = (vec![cfg.point(from)], FxHashSet::<Block>::default());
    std::iter::from_fn(move || {
        let Point { block, index } = work.pop()?;
        match index.checked_sub(1) {
            Some(index) => work.push(Point { block, index }),
            None => {
                let new = cfg.predecessors(block).iter().take(STEPS).filter(|&&it| seen.insert(it));
                work.extend(new.map(|&it| cfg.point(function.terminator(it))));
            }
        }
        Some(function[block].insts[index as usize])
    })
}
