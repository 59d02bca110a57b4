//! Step 2 of the split, for memory: which allocas and `byval` parameters must move into the frame.
//!
//! One must if its contents, or a pointer to it, are needed after a suspend, or if its address has escaped and it is
//! still alive at one. A path without `lifetime.end` counts as alive, so a lost marker costs bytes and nothing else.

use super::crossing::Crossing;
use super::shape::Shape;
use crate::analysis::graph::{self, NodeSet};
use crate::analysis::{Abi, Accesses};
use crate::bug::Bug;
use crate::diag::{Code, Diagnostic, limits};
use crate::ir::*;
use crate::pass::PassContext;
use crate::remark::{InFrame, OnStack, Site};
use rustc_hash::FxHashMap;

pub(super) struct Local {
    pub address: Value,
    pub layout: Layout,
    pub accesses: Accesses,
    pub verdict: Result<InFrame, OnStack>,
}

pub(super) fn locals(
    context: &PassContext,
    function: &Function,
    shape: &Shape,
    crossings: &[Crossing],
) -> Result<Vec<Local>, Diagnostic> {
    let module = &*context.module;
    let cycles = graph::components([function.entry()], |block| shape.cfg.successors(block).iter().copied());
    let suspend_of =
        |cycle: &[Block]| cycle.iter().find_map(|&block| shape.suspend_in(block)).map(|suspend| suspend.inst);
    let judge = Judge {
        module,
        function,
        shape,
        bug: context.bug,
        crossings: crossings.iter().map(|crossing| (crossing.value, crossing)).collect(),
        loop_suspends: cycles
            .iter()
            .filter_map(|cycle| Some((cycle, suspend_of(cycle).filter(|_| cycle.len() > 1)?)))
            .flat_map(|(cycle, suspend)| cycle.iter().map(move |&block| (block, suspend)))
            .collect(),
    };
    let byval = (0..function.params.len()).filter_map(|index| {
        let attrs = function.attrs.param(index);
        let layout = module.types.layout(attrs.ty(AttrKind::ByVal)?);
        Some((Value::Param(index as u32), Some(layout.size), attrs.int(AttrKind::Align).unwrap_or(1).max(layout.align)))
    });
    let allocas = function.instructions().filter_map(|(inst, data)| {
        let Op::Alloca { element, align } = data.op else { return None };
        let size = data.args[0]
            .as_int()
            .and_then(|count| module.types.layout(element).size.checked_mul(count.try_into().ok()?));
        Some((inst.into(), size.filter(|&size| size <= limits::TYPE_BYTES), align))
    });
    byval.chain(allocas).map(|(address, size, align)| judge.local(address, size, align)).collect()
}

struct Judge<'a> {
    module: &'a Module,
    function: &'a Function,
    shape: &'a Shape,
    bug: Option<Bug>,
    crossings: FxHashMap<Value, &'a Crossing>,
    /// For each block in a loop that suspends, one such suspend.
    loop_suspends: FxHashMap<Block, Inst>,
}

impl Judge<'_> {
    fn site(&self, inst: Inst) -> Site {
        Site::of(self.module, self.function, &self.shape.cfg, inst)
    }

    fn local(&self, address: Value, size: Option<u64>, align: u64) -> Result<Local, Diagnostic> {
        let accesses = Accesses::of(self.module, self.function, &self.shape.uses, address, size);
        let verdict = self.verdict(address, &accesses);
        if let (Ok(reason), None) = (&verdict, size) {
            let message = "this `alloca` is needed across a suspend, but a frame has a fixed size and this has none";
            let error =
                Diagnostic::error(Code::DynamicAlloca, self.module.span(self.function.value_origin(address)), message);
            let labelled = reason
                .path()
                .iter()
                .fold(error, |error, site| error.with_label(self.module.span(site.origin), "because of this"));
            return Err(labelled.with_help("Take the memory from `coro.alloca.alloc` or from the heap."));
        }
        Ok(Local { address, layout: Layout { size: size.unwrap_or(0), align }, accesses, verdict })
    }

    fn verdict(&self, address: Value, accesses: &Accesses) -> Result<InFrame, OnStack> {
        let (function, shape) = (self.function, self.shape);
        if shape.abi == Abi::Switch && function.without_casts(function[shape.id].args[1]) == address {
            return Ok(InFrame::Promise);
        } else if function.is_swifterror(address) {
            return Err(OnStack::SwiftError);
        } else if function.definition(address).is_some_and(|alloca| alloca.flags.contains(Flags::OUTSIDE_FRAME)) {
            return Err(OnStack::MarkedOutside);
        }
        let ends = self.ends(address, accesses);
        if let Some(reason) = self.contents(accesses, &ends) {
            return Ok(reason);
        }
        if let Some(pointer) = accesses.aliases.iter().find_map(|alias| self.crossings.get(alias)) {
            return Ok(InFrame::Pointer { suspend: self.site(pointer.suspend), used: self.site(pointer.used) });
        }
        match self.escape(accesses, &ends).filter(|_| self.bug != Some(Bug::EscapedAlloca)) {
            Some(_) if self.belongs_to_ramp(accesses) => Err(OnStack::UsedAfterEnd),
            Some((escape, suspend)) => Ok(InFrame::Escapes { escape: self.site(escape), suspend: self.site(suspend) }),
            None => Err(OnStack::NoSuspendBeforeLastUse),
        }
    }

    /// Where the local dies: at its `lifetime.end`s, and when the stack is restored to what it was before it.
    fn ends(&self, address: Value, accesses: &Accesses) -> Vec<Inst> {
        let mut ends = accesses.ends.clone();
        if let Some(alloca) =
            address.as_inst().filter(|&alloca| !super::crossing::is_fixed_alloca(self.function, self.shape, alloca))
        {
            let saved_before = |&restore: &Inst| {
                self.function[restore].args[0].as_inst().is_some_and(|save| self.shape.cfg.precedes(save, alloca))
            };
            ends.extend(self.function.calls_of(Intrinsic::StackRestore).filter(saved_before));
        }
        ends
    }

    /// A suspend that something written before it is read after.
    fn contents(&self, accesses: &Accesses, ends: &[Inst]) -> Option<InFrame> {
        let (shape, cfg) = (self.shape, &self.shape.cfg);
        let mut first_kills = FxHashMap::<Block, u32>::default();
        for point in accesses.overwrites.iter().chain(&accesses.starts).chain(ends).map(|&kill| cfg.point(kill)) {
            first_kills.entry(point.block).and_modify(|first| *first = point.index.min(*first)).or_insert(point.index);
        }
        let is_exposed = |&read: &Inst| {
            shape.is_resumed(read)
                && first_kills.get(&cfg.block_of(read)).is_none_or(|&kill| cfg.point(read).index <= kill)
        };
        let reads: Vec<_> = accesses.reads.iter().copied().filter(is_exposed).collect();
        let live =
            shape.live_in(reads.iter().map(|&read| cfg.block_of(read)), |block| first_kills.contains_key(&block));
        live.iter().find(|&&block| shape.entered_from(block).is_some())?;
        let (_, suspend) = shape
            .suspend_after(&accesses.writes, ends, |suspend| suspend.entries().any(|entry| live.contains(&entry)))?;
        let after: NodeSet<Block> = shape.reached_within(suspend.entries().filter(|entry| live.contains(entry)), &live);
        let used = reads.into_iter().filter_map(|read| Some((after.get_index_of(&cfg.block_of(read))?, read))).min()?.1;
        Some(InFrame::Contents { suspend: self.site(suspend.inst), used: self.site(used) })
    }

    /// An escape, and a suspend after which the address that got out may still be used.
    fn escape(&self, accesses: &Accesses, ends: &[Inst]) -> Option<(Inst, Inst)> {
        let after = |ends| {
            self.shape.suspend_after(&accesses.escapes, ends, |_| true).map(|(escape, suspend)| (escape, suspend.inst))
        };
        // A local that comes to life again has the same address as before, so an earlier escape still counts.
        after(ends).or_else(|| match accesses.starts[..] {
            [] => None,
            [start] => Some((*accesses.escapes.first()?, *self.loop_suspends.get(&self.shape.cfg.block_of(start))?)),
            _ => after(&[]),
        })
    }

    /// The ramp may go on after `coro.end` although `await_suspend` has had the frame destroyed. What it uses then,
    /// and no clone does, such as its own return value, is safe only on its stack.
    fn belongs_to_ramp(&self, accesses: &Accesses) -> bool {
        let (shape, touches) = (self.shape, || accesses.reads.iter().chain(&accesses.writes));
        let hands_over = |suspend: &super::shape::Suspend| {
            let (save, point) = (shape.cfg.point(suspend.save), shape.cfg.point(suspend.inst));
            save.block != point.block || save.index + 1 < point.index
        };
        touches().any(|&inst| shape.is_after_end(inst))
            && !touches().any(|&inst| shape.is_resumed(inst))
            && shape.suspends.iter().any(hands_over)
    }
}
