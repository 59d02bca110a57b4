//! What must be known of a coroutine that is not split before its steps can be written.

use super::Decoder;
use crate::code::*;
use Intrinsic::*;
use coroscope_ir::analysis::{Abi, Cfg, Uses, coroutine_id, graph, unbuilt_cleanups};
use coroscope_ir::frame::Home;
use coroscope_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// What the intrinsics of a coroutine that is not split need to know of each other.
pub(super) struct Landmarks {
    pub id: Inst,
    pub abi: Abi,
    pub begin: Option<Inst>,
    pub cfg: Cfg,
    pub uses: Uses,
    /// The index of each suspend, under the suspend itself and under its `coro.save` or `coro.async.resume`.
    pub indices: FxHashMap<Inst, u32>,
    pub unbuilt: FxHashSet<Inst>,
}

pub(super) fn promise_offset(module: &Module, align: u64) -> u64 {
    (2 * module.types.target().pointer.size).next_multiple_of(align.max(1))
}

impl<'a> Decoder<'a> {
    pub(super) fn find_coroutine(&mut self) -> Option<Landmarks> {
        let (function, (id, abi)) = (self.function, coroutine_id(self.function)?);
        let suspends: Vec<_> = function.calls_of(abi.suspend()).collect();
        let mut indices = FxHashMap::default();
        for (index, &suspend) in (0..).zip(&suspends) {
            let companion = match function[suspend].view() {
                View::CoroSuspend(suspend) => suspend.save.as_inst(),
                View::CoroSuspendAsync(suspend) => function.without_casts(suspend.resume).as_inst(),
                _ => None,
            };
            indices.extend(companion.into_iter().chain([suspend]).map(|inst| (inst, index)));
        }
        let promise = self.promise(id);
        let (frame, home) = match self.program.replay.frames.get(&self.program.targets[self.callee as usize].symbol) {
            Some((_, frame)) => (Layout { size: frame.size, align: frame.align }, frame.home),
            None => self.smallest_frame(id, promise),
        };
        let is_final = |&suspend: &Inst| function[suspend].is_final_suspend();
        self.body.coroutine = Some(Coroutine {
            name: coroscope_llvm::short_name(&self.program.module, function.name()).into(),
            abi,
            frame,
            home,
            suspends: vec![Suspend::default(); suspends.len()],
            final_suspend: suspends.iter().position(is_final).map(|index| index as u32),
            promise: promise.map(|(promise, _)| promise),
            outside_frame: Vec::new(),
            error_slot: self.error_slot(id),
        });
        let begin = self.begins.get(&id.into()).copied();
        let unbuilt = unbuilt_cleanups(function).into_iter().collect();
        Some(Landmarks { id, abi, begin, cfg: Cfg::new(function), uses: Uses::new(function), indices, unbuilt })
    }

    /// The promise of a switch coroutine, with its alignment.
    fn promise(&mut self, id: Inst) -> Option<(Promise, u64)> {
        let alloca = self.function.without_casts(self.function[id].as_coro_id()?.promise);
        let view::Alloca { element, count, align } = self.function.definition(alloca)?.as_alloca()?;
        let size = self.module.types.layout(element).size.checked_mul(count.as_int()? as u64)?;
        Some((Promise { alloca: self.reg(alloca), offset: promise_offset(self.module, align), size }, align))
    }

    fn smallest_frame(&self, id: Inst, promise: Option<(Promise, u64)>) -> (Layout, Home) {
        let (word, nothing) = (self.module.types.target().pointer, Layout { size: 0, align: 1 });
        let bytes = |size: Value| size.as_int().unwrap_or_default() as u64;
        match self.function[id].view() {
            View::CoroIdRetcon(id) => (nothing, Home::Buffer { size: bytes(id.size) }),
            View::CoroIdAsync(id) => (nothing, Home::Context { offset: bytes(id.size) }),
            _ => {
                let (end, align) = promise.map_or((2 * word.size, 1), |(it, align)| (it.offset + it.size, align));
                let align = align.max(word.align);
                (Layout { size: end.next_multiple_of(align), align }, Home::Own)
            }
        }
    }

    pub(super) fn prototype(&self, id: Inst) -> Option<&'a Rc<Function>> {
        self.module.function_at(self.function.without_casts(self.function[id].as_coro_id_retcon()?.prototype))
    }

    fn error_slot(&mut self, id: Inst) -> Option<(Reg, usize)> {
        let position = |function: &Function| {
            (0..function.params.len()).find(|&index| function.attrs.param(index).has(AttrKind::SwiftError))
        };
        let prototype = self.prototype(id)?;
        let cell = prototype.params[..position(prototype)?].iter().map(|param| self.cells(param.ty) as usize).sum();
        Some((self.reg(Value::Param(position(self.function)? as u32)), cell))
    }

    /// Whether a suspend can be reached from a `coro.alloca.alloc` before its `coro.alloca.free`.
    pub(super) fn outlives_suspend(&self, marks: &Landmarks, alloc: Inst) -> bool {
        let function = self.function;
        let frees: FxHashSet<_> =
            marks.uses.of(alloc).iter().map(|used| used.inst).filter(|&it| function[it].is(CoroAllocaFree)).collect();
        let is_suspend = |inst: Inst| function[inst].is(marks.abi.suspend());
        // A node is a block and an index in it, from which control runs to the first free or suspend.
        let stop = |(block, index): (Block, usize)| {
            function[block].insts[index..].iter().copied().find(|&inst| frees.contains(&inst) || is_suspend(inst))
        };
        let start = marks.cfg.point(alloc);
        let reached = graph::reachable([(start.block, start.index as usize)], |node| {
            function.successors(node.0).iter().filter(move |_| stop(node).is_none()).map(|&next| (next, 0))
        });
        reached.into_iter().filter_map(stop).any(is_suspend)
    }
}
