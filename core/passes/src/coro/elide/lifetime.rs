//! Decides whether a coroutine's frame dies before its caller does.
//!
//! The test is a walk of the control-flow graph. It starts at the `coro.begin`, and each path stops at a direct call
//! of the destroy function with that very handle. The frame stays on the heap if a path gets to one of these first:
//!
//! - A return, since whoever has a copy of the handle may use it afterwards.
//! - The same `coro.begin` again, since a loop would then need two frames at once, and there is only one alloca.
//! - A place where an exception leaves the caller, if the handle escapes. If it does not, nobody can use the frame
//!   afterwards, so nothing is lost when the stack is unwound.
//!
//! ```text
//!   %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
//!   store ptr %h, ptr @kept                  ; the handle escapes
//!   call void @may_throw()                   ; a handler further up could resume @kept: not elided
//!   call fastcc void @count.destroy(ptr %h)
//! ```
//!
//! If the caller is a coroutine, a suspend is no way out of it, because the frame then goes into the caller's frame.

use super::Verdict;
use super::ramps::InlinedRamp;
use crate::PassContext;
use crate::remark::NotElided;
use coroscope_ir::analysis::{Cfg, Effect, Pointers, Use, Uses, coroutine_id, unwinds_to_caller};
use coroscope_ir::bug::Bug;
use coroscope_ir::frame::Site;
use coroscope_ir::*;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::iter::successors;

/// The largest frame that is elided. The caller holds its bytes for the whole call, on its stack or in its own frame.
const LARGEST_FRAME: u64 = 16 << 10;

/// Each frame's life is walked on its own, so n frames that are alive together would take n² steps. The walks in one
/// caller therefore share `STEPS_FOR_ALL` instructions evenly, though each gets at least `STEPS_FOR_EACH`.
const STEPS_FOR_ALL: usize = 1 << 20;
const STEPS_FOR_EACH: usize = 512;

/// The life of a frame that can be elided.
pub(super) struct FrameLifetime {
    /// The calls that end it.
    pub destroys: Vec<Inst>,
    /// Whether it lies across a suspend of the caller, and so goes into the caller's frame and not onto the stack.
    pub crosses_suspend: bool,
}

/// One verdict for each of the `ramps`, which are all inlined into `function`.
pub(super) fn analyse(context: &PassContext, function: &Function, ramps: &[InlinedRamp]) -> Vec<Verdict> {
    let caller = Caller::new(context, function, ramps.len());
    let escapes = caller.clearest_escapes(ramps);
    ramps.iter().map(|ramp| caller.verdict(ramp, escapes.get(&ramp.begin.into()).copied())).collect()
}

/// The facts about the caller that hold for all its frames.
pub(super) struct Caller<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
    pub cfg: Cfg,
    uses: Uses,
    /// The caller's own `coro.id` and `coro.begin`, if it is a coroutine.
    own_id: Option<Inst>,
    own_begin: Option<Inst>,
    /// Whether the program may go on after an exception has left the caller.
    unwinding_matters: bool,
    /// How many instructions the walk for one frame may look at.
    pub steps: usize,
}

impl<'a> Caller<'a> {
    fn new(context: &'a PassContext, function: &'a Function, frames: usize) -> Caller<'a> {
        let uses = Uses::new(function);
        let own_id = coroutine_id(function).filter(|_| function.has(AttrKind::PresplitCoroutine)).map(|(id, _)| id);
        let is_begin = |user: &Inst| function[*user].is(Intrinsic::CoroBegin);
        let own_begin = own_id.and_then(|id| uses.of(id).iter().map(|used| used.inst).find(is_begin));
        // An exception that leaves `main` ends the program. A coroutine's `nounwind` holds only for its ramp.
        let is_main = &**function.name() == "main" && function.has(AttrKind::NoRecurse);
        let never_throws = function.has(AttrKind::NoUnwind) && own_id.is_none();
        Caller {
            module: context.module,
            function,
            cfg: Cfg::new(function),
            uses,
            own_id,
            own_begin,
            unwinding_matters: !is_main && !never_throws && context.bug != Some(Bug::ElideIgnoresUnwind),
            steps: STEPS_FOR_EACH.max(STEPS_FOR_ALL / frames.max(1)),
        }
    }

    /// `escape` is an instruction that may keep a copy of the handle, if there is one.
    fn verdict(&self, ramp: &InlinedRamp, escape: Option<Inst>) -> Verdict {
        self.check_frame_fits(ramp)?;
        let destroys: Vec<Inst> = self.users(ramp.begin).filter(|&user| self.destroys(user, ramp)).collect();
        // With this attribute the front end promises that the caller awaits the coroutine to its end.
        if self.own_id.is_some() && self.function[ramp.id].attrs.function().has(AttrKind::CoroElideSafe) {
            return Ok(FrameLifetime { destroys, crosses_suspend: true });
        }
        if destroys.is_empty() {
            return Err(self.why_never_destroyed(ramp, escape));
        }
        let suspend = self.walk_paths(ramp, &destroys, escape)?;

        // It would be correct to elide a task that is handed on and awaited. But every frame of the caller would be
        // larger for all its life, which can cost more memory than the allocation that is saved.
        let is_resumed_here = || self.users(ramp.begin).any(|user| self.calls(user, ramp.clones.resume));
        match suspend {
            Some(suspend) if escape.is_some() && !is_resumed_here() => {
                Err(NotElided::GrowsCaller { size: ramp.frame.size, suspend: self.site(suspend) })
            }
            _ => Ok(FrameLifetime { destroys, crosses_suspend: suspend.is_some() }),
        }
    }

    /// The conditions that do not depend on how long the frame lives.
    fn check_frame_fits(&self, ramp: &InlinedRamp) -> Result<(), NotElided> {
        let (size, align) = (ramp.frame.size, ramp.frame.align);
        if !self.users(ramp.id).any(|user| self.function[user].is(Intrinsic::CoroAlloc)) {
            return Err(NotElided::AlwaysAllocates);
        }
        if size > LARGEST_FRAME {
            return Err(NotElided::TooLarge { size, limit: LARGEST_FRAME });
        }
        if self.own_id.is_some() {
            // The caller's own frame comes from an allocator, which promises no more alignment than this.
            if align > 2 * self.module.types.target().pointer.size {
                return Err(NotElided::OverAligned { align });
            }
            if !self.own_begin.is_some_and(|begin| self.cfg.precedes(begin, ramp.id)) {
                return Err(NotElided::BeforeOwnFrame);
            }
        }
        Ok(())
    }

    /// Walks all paths on which the frame is alive. Gives a suspend of the caller that lies on one, if any does.
    fn walk_paths(
        &self,
        ramp: &InlinedRamp,
        destroys: &[Inst],
        escape: Option<Inst>,
    ) -> Result<Option<Inst>, NotElided> {
        let start = self.cfg.point(ramp.begin);
        let mut worklist = vec![(start.block, start.index as usize + 1)];
        let mut reached_from = FxHashMap::default();
        let mut steps_left = self.steps;
        let mut suspend = None;
        'paths: while let Some((block, first)) = worklist.pop() {
            for &inst in &self.function[block].insts[first..] {
                steps_left = steps_left.checked_sub(1).ok_or(NotElided::TooMany)?;
                if self.destroys(inst, ramp) || self.frees(inst, ramp.id) {
                    continue 'paths;
                }
                if self.finishes_caller(inst) {
                    let earlier = |block: &Block| reached_from.get(block).copied().filter(|_| *block != start.block);
                    let fork = self.fork(ramp, destroys, successors(earlier(&block), earlier));
                    return Err(NotElided::OutlivesReturn {
                        exit: self.site(inst).into(),
                        fork: fork.map(|fork| self.function[fork].origin),
                        escape: escape.map(|escape| self.escape(ramp, escape)),
                    });
                }
                self.check_may_be_alive_at(inst, ramp, escape)?;
                if self.function[inst].intrinsic().is_some_and(Intrinsic::is_suspend) {
                    suspend.get_or_insert(inst);
                }
            }
            for next in self.successors(block) {
                if let Entry::Vacant(unseen) = reached_from.entry(next) {
                    unseen.insert(block);
                    worklist.push((next, 0));
                }
            }
        }
        Ok(suspend)
    }

    /// The last two rules at the top of this file.
    fn check_may_be_alive_at(&self, inst: Inst, ramp: &InlinedRamp, escape: Option<Inst>) -> Result<(), NotElided> {
        if inst == ramp.begin {
            return Err(NotElided::AliveInNextRound);
        }
        if let Some(escape) = escape
            && self.unwinding_matters
            && unwinds_to_caller(self.module, self.function, &self.function[inst])
        {
            return Err(NotElided::OutlivesException {
                exit: self.site(inst).into(),
                escape: self.escape(ramp, escape),
            });
        }
        Ok(())
    }

    /// Whether the caller's locals die here, other than by an exception.
    fn finishes_caller(&self, inst: Inst) -> bool {
        let data = &self.function[inst];
        let is_normal_end = data.intrinsic().is_some_and(Intrinsic::is_coro_end) && !data.is_unwinding_end();
        data.op == Op::Ret || is_normal_end || self.own_id.is_some_and(|id| self.frees(inst, id))
    }

    /// Leaves out the edge that a suspend takes as it suspends, since the caller's locals live on.
    fn successors(&self, block: Block) -> Vec<Block> {
        let terminator = &self.function[self.function.terminator(block)];
        let tested = terminator.as_switch().and_then(|switch| switch.value.as_inst());
        let tested = tested.filter(|&tested| self.cfg.block_of(tested) == block);
        let Some(suspend) = tested.and_then(|tested| self.function[tested].as_coro_suspend()) else {
            return terminator.targets.to_vec();
        };
        const RESUMED: Value = Value::Int(Type::I8, 0);
        const DESTROYED: Value = Value::Int(Type::I8, 1);
        let outcomes: &[Value] = if suspend.is_final() { &[DESTROYED] } else { &[RESUMED, DESTROYED] };
        outcomes.iter().map(|&outcome| view::Switch::of(terminator).target_for(outcome)).collect()
    }

    /// For each handle that escapes, the escape that best explains it to the user.
    fn clearest_escapes(&self, ramps: &[InlinedRamp]) -> FxHashMap<Value, Inst> {
        let (function, dominators) = (self.function, self.cfg.dominators());
        let by_handle: FxHashMap<Value, &InlinedRamp> = ramps.iter().map(|ramp| (ramp.begin.into(), ramp)).collect();
        let mut escapes = Vec::new();
        for (inst, data) in function.instructions() {
            for (operand, &pointer) in data.args.iter().enumerate() {
                if function.definition(pointer).is_some_and(|pointer| !self.module.types.is_int(pointer.ty))
                    && may_keep(self.module, data, operand)
                    && !by_handle.get(&pointer).is_some_and(|ramp| self.destroys(inst, ramp))
                {
                    escapes.push(Use { inst, operand });
                }
            }
        }
        // A store or a return tells more than the resume before it, and the handle more than a pointer into the frame.
        escapes.sort_by_cached_key(|&Use { inst, operand }| {
            let is_derived = !by_handle.contains_key(&function[inst].operand(operand));
            (function[inst].is_call(), dominators.position(self.cfg.block_of(inst)), is_derived)
        });

        let pointers = Pointers::new(self.module, function, dominators.order());
        let mut clearest_escapes = FxHashMap::default();
        for Use { inst, operand } in escapes {
            pointers.visit_objects(function, function[inst].operand(operand), |object| {
                let is_first = !clearest_escapes.contains_key(&object);
                clearest_escapes.entry(object).or_insert(inst);
                is_first
            });
        }
        clearest_escapes
    }

    /// Whether this is a direct call that destroys the frame. A `musttail` call runs when the caller's stack is gone.
    fn destroys(&self, inst: Inst, ramp: &InlinedRamp) -> bool {
        let data = &self.function[inst];
        self.calls(inst, ramp.clones.destroy) && data.call_args().contains(&ramp.begin.into()) && !data.is_musttail()
    }

    /// Whether this is the `coro.free` of the coroutine with that id.
    fn frees(&self, inst: Inst, id: Inst) -> bool {
        self.function[inst].as_coro_free().is_some_and(|free| free.id == id.into())
    }

    pub fn calls(&self, inst: Inst, callee: Symbol) -> bool {
        self.function[inst].callee() == Some(Value::Global(callee))
    }

    pub fn users(&self, value: Inst) -> impl Iterator<Item = Inst> {
        self.uses.of(value).iter().map(|used| used.inst)
    }

    pub fn site(&self, inst: Inst) -> Site {
        Site::of(self.module, self.function, &self.cfg, inst)
    }
}

/// Whether an instruction may keep a pointer into an elided frame.
fn may_keep(module: &Module, data: &InstData, operand: usize) -> bool {
    let effect = Effect::of(module, data, operand);
    // A `captures(none)` that only the call states is not trusted: the callee may be a coroutine whose ramp keeps the
    // pointer. `coro.free` keeps nothing, since it gives null for an elided frame.
    (effect.escapes || (effect.captures && data.callee().is_some())) && !data.is(Intrinsic::CoroFree)
}
