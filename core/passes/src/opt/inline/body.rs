//! Copies the bodies of callees into one caller, as LLVM's `InlineFunction` does. Nothing is decided here.
//!
//! The caller's block is cut at the call. The first half jumps to a copy of the callee, in which the arguments stand for
//! the parameters. Each `ret` jumps to an exit block, where a phi stands for the call's result:
//!
//! ```text
//! define i32 @abs(i32 %x) {                      define i32 @f(i32 %a) {
//! entry:                                         entry:
//!   %minus = icmp slt i32 %x, 0                    %minus.i = icmp slt i32 %a, 0
//!   br i1 %minus, label %flip, label %keep         br i1 %minus.i, label %flip.i, label %keep.i
//! flip:                                          flip.i:
//!   %y = sub i32 0, %x                             %y.i = sub i32 0, %a
//!   ret i32 %y                                     br label %abs.exit
//! keep:                                    =>    keep.i:
//!   ret i32 %x                                     br label %abs.exit
//! }                                              abs.exit:
//! define i32 @f(i32 %a) {                          %b.result = phi i32 [ %y.i, %flip.i ], [ %a, %keep.i ]
//! entry:                                           ret i32 %b.result
//!   %b = call i32 @abs(i32 %a)                   }
//!   ret i32 %b
//! }
//! ```
//!
//! The callee's allocas move to the caller's entry block, so that a call in a loop does not grow the stack. Lifetime
//! markers keep them as short-lived as they were. All calls are inlined in one go, because the steps before and after
//! walk the whole caller, and doing them for each call would take quadratic time.

use super::unwind::Handlers;
use super::{DirectCall, marks};
use coroscope_ir::analysis::{Cfg, graph, is_alloca};
use coroscope_ir::transform::{copy::Copies, tidy};
use coroscope_ir::*;
use rustc_hash::FxHashSet;

/// The most lines that one copied instruction begins. Calls of functions that were optimised to nothing leave only
/// their lines behind, and nested calls could double these again and again.
const MOST_LINES: usize = 64;

/// Each of the calls must be [legal](super::legality).
pub(super) fn inline_calls(module: &mut Module, caller: &mut Function, calls: &[DirectCall]) {
    let first_new_block = caller.blocks.next_key();
    caller.personality = caller.personality.or_else(|| calls.iter().find_map(|call| call.callee.personality));
    calls.iter().for_each(|call| merge_attributes(caller, &call.callee));
    end_blocks_at(caller, calls);
    let handlers = Handlers::split_off(module, caller, calls);

    let cfg = Cfg::new(caller);
    let mut inliner = Inliner::new(module, caller, handlers);
    for call in calls {
        inliner.inline_call(cfg.block_of(call.inst), call.inst, &call.callee);
    }
    inliner.finish();

    tidy_up(caller, first_new_block);
}

/// These two attributes speak of a function's own instructions, which the callee's now become.
fn merge_attributes(caller: &mut Function, callee: &Function) {
    use AttrKind::{MustProgress, NullPointerIsValid, WillReturn};
    if callee.has(NullPointerIsValid) && !caller.has(NullPointerIsValid) {
        caller.attrs.function_mut().add(NullPointerIsValid);
    }
    let has_loop = || !graph::cycles([callee.entry()], |block| callee.successors(block).iter().copied()).is_empty();
    if caller.has(MustProgress) && !callee.has(MustProgress) && !callee.has(WillReturn) && has_loop() {
        *caller.attrs.function_mut() = caller.attrs.function().without(&[MustProgress]);
    }
}

/// Cuts blocks so that each call is followed only by a jump. An `invoke` ends its block already.
fn end_blocks_at(caller: &mut Function, calls: &[DirectCall]) {
    let plain_calls: FxHashSet<Inst> =
        calls.iter().map(|call| call.inst).filter(|&inst| !caller[inst].is_invoke()).collect();
    caller.split_after(|_, inst| plain_calls.contains(&inst).then(|| "continued".into()));
}

/// Removes the blocks and phis that turned out to be needless. Those that the caller had before are left alone, so that
/// the stage's changes show only the inlining.
fn tidy_up(caller: &mut Function, first_new_block: Block) {
    tidy::unreachable_blocks(caller);
    let in_new_blocks: FxHashSet<Inst> =
        caller.placed().filter(|&(block, _)| block >= first_new_block).map(|(_, inst)| inst).collect();
    tidy::trivial_phis(caller, |phi| in_new_blocks.contains(&phi));
    tidy::join_blocks(caller, |block| block >= first_new_block);
}

/// The caller, and the changes to it that wait until all calls are done.
struct Inliner<'a> {
    builder: Builder<'a>,
    handlers: Handlers,
    patch: Patch,
    /// For the caller's entry block.
    allocas: Vec<Inst>,
    /// Each new block, paired with the block of its call, behind which it is to be printed.
    new_blocks: Vec<(Block, Block)>,
}

/// The stack memory of one inlined call.
#[derive(Default)]
struct Locals {
    /// The allocas that move to the caller's entry block.
    hoisted: Vec<Inst>,
    /// Those among them that the callee has no lifetime markers for.
    unmarked: Vec<Inst>,
    /// The stack pointer before the call, if the callee has allocas that cannot move.
    saved_stack: Option<Inst>,
}

impl<'a> Inliner<'a> {
    fn new(module: &'a mut Module, caller: &'a mut Function, handlers: Handlers) -> Inliner<'a> {
        let builder = Builder::new(module, caller, Origin::default());
        Inliner { builder, handlers, patch: Patch::default(), allocas: Vec::new(), new_blocks: Vec::new() }
    }

    /// Replaces `inst`, which is the last call in `block`, by a copy of `callee`.
    fn inline_call(&mut self, block: Block, inst: Inst, callee: &Function) {
        let (call, continuation) = self.remove_call(block, inst);
        self.builder.origin = call.origin;
        // The copy's blocks are appended to the caller's, from this position on.
        let first_copied = self.builder.function.order.len();
        let mut locals = Locals::default();

        let arguments = self.pass_arguments(&call, callee, &mut locals);
        let copies = self.copy_body(&call, callee, &arguments);
        let exit_mark = marks::copy(self.builder.module, self.builder.function, inst, callee, &copies, &arguments);
        self.hoist_allocas(callee, &copies, &mut locals);
        self.builder.jump(copies.blocks[&callee.entry()]);
        let entrance = self.builder.take();
        self.builder.function.move_lines(inst, &entrance);
        self.builder.function[block].insts.extend(entrance);

        if let Some(invoke) = call.as_invoke() {
            self.handlers.redirect(&mut self.builder, block, invoke.unwind, first_copied);
            self.handlers.end_lifetimes(&mut self.builder, invoke.unwind, &locals.hoisted);
        }

        let exit = self.merge_returns(inst, callee, first_copied);
        self.release(&locals);
        self.builder.jump(continuation);
        self.builder.append_to(exit);
        let caller = &mut *self.builder.function;
        let first = caller.first_movable(exit);
        caller.marks.prepend(first, Vec::from_iter(exit_mark));
        caller.rename_predecessor(continuation, block, exit);

        self.allocas.extend(locals.hoisted);
        self.new_blocks.extend(self.builder.function.order.drain(first_copied..).map(|new| (block, new)));
    }

    /// Takes the call, and the jump after it, off the end of `block`. Gives the call, and the block that it returns to.
    fn remove_call(&mut self, block: Block, inst: Inst) -> (InstData, Block) {
        let caller = &mut *self.builder.function;
        let call = caller[inst].clone();
        let continuation = match call.as_invoke() {
            Some(invoke) => invoke.normal,
            None => {
                let jump = caller[block].insts.pop().expect("a jump follows the call");
                view::Jump::of(&caller[jump]).target
            }
        };
        caller[block].insts.pop();
        (call, continuation)
    }

    /// The value that stands for each parameter. A `byval` parameter is the callee's own copy of what it points to.
    fn pass_arguments(&mut self, call: &InstData, callee: &Function, locals: &mut Locals) -> Vec<Value> {
        let mut arguments = call.call_args()[..callee.params.len()].to_vec();
        for (index, argument) in arguments.iter_mut().enumerate() {
            let attrs = callee.attrs.param(index);
            let Some(pointee) = attrs.ty(AttrKind::ByVal) else { continue };
            let layout = self.builder.module.types.layout(pointee);
            let align = layout.align.max(attrs.int(AttrKind::Align).unwrap_or(1));
            let name = derived_name(callee.value_name(Value::Param(index as u32)), "copy");
            // The alloca has a builder of its own, because it does not go where the other new instructions go.
            let copy =
                Builder::new(self.builder.module, self.builder.function, call.origin).alloca(&name, pointee, align);
            locals.hoisted.push(copy);
            self.start_lifetime(copy, locals);
            self.builder.memcpy(copy.into(), *argument, layout.size);
            *argument = copy.into();
        }
        arguments
    }

    fn copy_body(&mut self, call: &InstData, callee: &Function, arguments: &[Value]) -> Copies {
        let caller = &mut *self.builder.function;
        let copies = Copies::make(callee, &callee.order, caller, |_, value| match value {
            Value::Param(index) => arguments[index as usize],
            _ => unreachable!("all of the callee is copied"),
        });
        let inlined = |name: &Name| if name.ends_with(".i") { name.clone() } else { derived_name(name, "i") };
        for (&block, &copy) in &copies.blocks {
            caller[copy].name = inlined(&callee[block].name);
        }
        let place = self.builder.module.place_of(call);
        for &copy in copies.insts.values() {
            // Code that has no place of its own names its call in a fault, and that call will not be on the stack.
            if self.builder.module.place_of(&caller[copy]).is_none() {
                caller[copy].blame = place.or(caller[copy].blame);
            }
            caller[copy].name = caller[copy].name.as_ref().map(inlined);
            let lines = &mut caller[copy].begins;
            lines.drain(..lines.len().saturating_sub(MOST_LINES));
            // The caller goes on after this call, and the call may now be handed the caller's locals.
            if let Op::Call(site) = &mut caller[copy].op {
                site.tail = None;
            }
        }
        for begin in callee.calls_of(Intrinsic::CoroBegin) {
            note_inlined_ramp(self.builder.module, caller, copies.insts[&begin], call);
        }
        copies
    }

    /// Takes the callee's fixed allocas out of the copy, and saves the stack pointer if it has others.
    fn hoist_allocas(&mut self, callee: &Function, copies: &Copies, locals: &mut Locals) {
        let marked: FxHashSet<Value> =
            callee.calls_of(Intrinsic::LifetimeStart).map(|start| view::Lifetime::of(&callee[start]).address).collect();
        let mut hoisted = FxHashSet::default();
        for &inst in &callee[callee.entry()].insts {
            if callee[inst].as_alloca().is_some_and(|alloca| alloca.constant_count().is_some()) {
                let copy = copies.insts[&inst];
                hoisted.insert(copy);
                locals.hoisted.push(copy);
                if !marked.contains(&inst.into()) {
                    self.start_lifetime(copy, locals);
                }
            }
        }
        self.builder.function.retain_insts(copies.blocks[&callee.entry()], |inst| !hoisted.contains(&inst));

        let allocas = callee.placed().filter(|&(_, inst)| is_alloca(callee, inst.into())).count();
        if allocas > hoisted.len() {
            locals.saved_stack = Some(self.builder.intrinsic("stack", Intrinsic::StackSave, Type::PTR, []));
        }
    }

    /// Without markers, a local would keep its bytes for the rest of the caller, and across the caller's suspends.
    fn start_lifetime(&mut self, local: Inst, locals: &mut Locals) {
        self.builder.intrinsic("", Intrinsic::LifetimeStart, Type::VOID, [local.into()]);
        locals.unmarked.push(local);
    }

    /// Does what returning from the callee did to its stack memory.
    fn release(&mut self, locals: &Locals) {
        for &local in &locals.unmarked {
            self.builder.intrinsic("", Intrinsic::LifetimeEnd, Type::VOID, [local.into()]);
        }
        if let Some(saved) = locals.saved_stack {
            self.builder.intrinsic("", Intrinsic::StackRestore, Type::VOID, [saved.into()]);
        }
    }

    /// Makes each `ret` of the copy a jump to a new, empty block, and builds the phi that replaces the call's result.
    fn merge_returns(&mut self, call: Inst, callee: &Function, first_copied: usize) -> Block {
        let caller = &mut *self.builder.function;
        let exit = caller.new_block(derived_name(callee.name(), "exit"), self.builder.origin);
        let mut results = Vec::new();
        for position in first_copied..caller.order.len() {
            let block = caller.order[position];
            let terminator = caller.terminator(block);
            if let Some(ret) = caller[terminator].as_ret() {
                results.extend(ret.value.map(|result| (block, result)));
                caller[terminator].become_jump(exit);
            }
        }
        caller.order.push(exit);
        if callee.result != Type::VOID {
            let name = derived_name(caller.value_name(call.into()), "result");
            let result = self.builder.phi(&name, callee.result, results);
            self.patch.replace_uses(call.into(), result.into());
        }
        exit
    }

    fn finish(mut self) {
        let caller = self.builder.function;
        self.handlers.finish(caller, &mut self.patch);
        let entry = caller.entry();
        caller[entry].insts.splice(0..0, self.allocas);
        caller.place_after(self.new_blocks);
        self.patch.apply(caller);
    }
}

/// Tells the copy of a ramp's `coro.begin` which call it came through, so that coro-elide can name that call.
///
/// `coro_elide_safe` on the call promises that the frame dies before the caller. The call is about to go, so its
/// `coro.id` takes the promise over. It holds only for the callee's own frame, and not for a ramp that the callee had
/// inlined itself.
fn note_inlined_ramp(module: &mut Module, caller: &mut Function, begin: Inst, call: &InstData) {
    let mut origin = module.origins[caller[begin].origin].clone();
    let is_elide_safe = origin.inlined_at.is_empty() && call.attrs.function().has(AttrKind::CoroElideSafe);
    origin.inlined_at.insert(0, call.origin);
    caller[begin].origin = module.origins.push(origin);

    if let Some(id) = view::CoroBegin::of(&caller[begin]).id.as_inst() {
        caller[id].attrs = Attributes::default();
        if is_elide_safe {
            caller[id].attrs.function_mut().add(AttrKind::CoroElideSafe);
        }
    }
}
