//! The switch ABI, which C++ uses. The opening of `split` shows its frame, its states and an example.
//!
//! | In the coroutine         | In the ramp                              | In a clone                         |
//! |--------------------------|------------------------------------------|------------------------------------|
//! | `coro.begin`             | Stays, and the function pointers are set | Is the clone's parameter           |
//! | `coro.save`              | Stores the suspend's index               | The same                           |
//! | `coro.suspend`           | Takes the edge to `suspend.N`            | The same, which leads to the end   |
//! | `coro.end`               | Is dropped, and the ramp goes on         | Returns                            |
//! | An unwinding `coro.end`  | Marks the coroutine as done              | The same                           |
//!
//! # Symmetric transfer
//!
//! `await_suspend` may return the handle of a coroutine that is to run next. A clone resumes that coroutine by a
//! guaranteed tail call, so that the stack does not grow however long the chain of transfers is:
//!
//! ```llvm
//! ; transfer.ll, as written
//! again:
//!   call void @llvm.coro.await.suspend.handle(ptr null, ptr %handle, ptr @await_suspend)
//!
//! ; transfer.ll, after coro-split
//! again:
//!   %next = call ptr @await_suspend(ptr null, ptr %frame)
//!   %resume.fn = call ptr @llvm.coro.subfn.addr(ptr %next, i8 0)
//!   musttail call fastcc void %resume.fn(ptr %next)
//!   ret void
//! ```

use super::AbiRules;
use crate::PassContext;
use crate::coro::handle::{FramePointer, call_through_frame, promise_offset};
use crate::coro::landmarks::unwinding_ends;
use crate::coro::split::Outcome;
use crate::coro::split::clones::{Draft, RampAndClones, Rewrite, Template, set_tail};
use crate::coro::split::frame::Field;
use crate::coro::split::shape::{Shape, Suspend};
use coroscope_ir::frame::{CloneRole, Home, InFrame};
use coroscope_ir::transform::copy::dead_end;
use coroscope_ir::*;
use rustc_hash::FxHashSet;

pub struct SwitchAbi;

impl AbiRules for SwitchAbi {
    fn add_fields(&self, module: &Module, function: &Function, shape: &Shape, fields: &mut Vec<Field>) {
        let pointer = module.types.target().pointer;
        for promise in fields.iter_mut().filter(|field| field.reason == InFrame::Promise) {
            promise.pinned_at = Some(promise_offset(pointer.size, promise.layout.align));
        }
        let origin = function[shape.id].origin;
        let mut add = |name: &str, reason, layout, pinned_at| {
            fields.push(Field { holds: None, name: name.into(), origin, reason, layout, pinned_at, realign_to: None });
        };
        add("resume", InFrame::ResumePointer, pointer, Some(FramePointer::Resume.offset(pointer.size)));
        add("destroy", InFrame::DestroyPointer, pointer, Some(FramePointer::Destroy.offset(pointer.size)));
        add("index", InFrame::Index, module.types.layout(index_type(shape)), None);
    }

    fn home(&self, _: Layout) -> Home {
        Home::Own
    }

    fn cut(&self, context: &mut PassContext, mut template: Template) -> RampAndClones {
        let module = &mut *context.module;
        let name = template.function.name().clone();
        let [resume, destroy, table] =
            ["resume", "destroy", "resumers"].map(|suffix| module.fresh_symbol(&format!("{name}.{suffix}")));

        // First comes all that is the same in the ramp and in the clones.
        let mut patch = Patch::default();
        store_function_pointers(module, &mut template, &mut patch, resume, destroy);
        lower_suspends(module, &mut template, &mut patch);
        let transfers = lower_await_suspends(module, &mut template.function, &mut patch);
        patch.apply(&mut template.function);

        let resume_draft = draft_clone(module, &template, resume, |suspend| suspend.resume);
        let resume_clone = finish(module, resume_draft, &transfers);
        let destroy_draft = draft_clone(module, &template, destroy, |suspend| suspend.destroy);
        let destroy_clone = finish(module, destroy_draft, &transfers);

        let mut ramp = template.draft_ramp();
        name_clones_in_id(context, &mut ramp.function[template.shape.id], table, [resume, destroy]);
        RampAndClones {
            ramp: finish(context.module, ramp, &transfers),
            clones: vec![(resume_clone, CloneRole::Resume), (destroy_clone, CloneRole::Destroy)],
        }
    }
}

/// The smallest type that can number the suspends.
fn index_type(shape: &Shape) -> Type {
    match shape.suspends.len() {
        0..=0x7f => Type::I8,
        0x80..=0x7fff => Type::I16,
        _ => Type::I32,
    }
}

fn store_function_pointers(
    module: &mut Module,
    template: &mut Template,
    patch: &mut Patch,
    resume: Symbol,
    destroy: Symbol,
) {
    let resume_slot = template.slot_of(InFrame::ResumePointer);
    let destroy_slot = template.slot_of(InFrame::DestroyPointer);
    let origin = template.function[template.shape.begin].origin;
    let mut builder = Builder::new(module, &mut template.function, origin);
    builder.store(Value::Global(resume), resume_slot);
    builder.store(Value::Global(destroy), destroy_slot);
    patch.insert_after(template.slots.known_after, builder.take());
}

/// Makes each save and each unwinding end write the coroutine's state, and makes each suspend take its edge out.
fn lower_suspends(module: &mut Module, template: &mut Template, patch: &mut Patch) {
    let shape = template.shape;
    let resume_slot = template.slot_of(InFrame::ResumePointer);
    let index_slot = template.slot_of(InFrame::Index);
    let index = |number: usize| Value::Int(index_type(shape), number as i64);
    let mut builder = Builder::new(module, &mut template.function, Origin::default());

    for (number, suspend) in shape.suspends.iter().enumerate() {
        builder.origin = builder.function[suspend.inst].origin;
        if suspend.is_final() {
            builder.store(Value::NULL, resume_slot);
        }
        builder.store(index(number), index_slot);
        patch.insert_before(suspend.save, builder.take());
        patch.replace(suspend.inst, Outcome::Suspend.value());
    }
    for save in builder.function.calls_of(Intrinsic::CoroSave) {
        patch.replace(save, Value::NONE);
    }

    // An exception leaves the frame as if the coroutine stood at its final suspend.
    let final_number = shape.suspends.iter().position(Suspend::is_final);
    for end in shape.landmarks().unwinding_ends_with_frame(builder.function, &shape.cfg) {
        builder.origin = builder.function[end].origin;
        builder.store(Value::NULL, resume_slot);
        if let Some(number) = final_number {
            builder.store(index(number), index_slot);
        }
        patch.insert_before(end, builder.take());
    }
    for end in unwinding_ends(builder.function) {
        patch.remove(end);
    }
}

/// Replaces each `coro.await.suspend` by a call of its wrapper function. If that returns a handle, a `coro.resume` of
/// the handle follows. Returns these resumes, which are the symmetric transfers.
fn lower_await_suspends(module: &mut Module, function: &mut Function, patch: &mut Patch) -> FxHashSet<Inst> {
    let awaits = function.instructions().filter(|(_, data)| data.as_coro_await_suspend().is_some());
    let awaits: Vec<_> = awaits.map(|(inst, data)| (inst, data.clone())).collect();
    let mut transfers = FxHashSet::default();
    for (inst, data) in awaits {
        let view::CoroAwaitSuspend { awaiter, handle, wrapper, intrinsic } = view::CoroAwaitSuspend::of(&data);
        let is_transfer = intrinsic == Intrinsic::CoroAwaitSuspendHandle;
        let (name, ty) =
            if is_transfer { ("next", Type::PTR) } else { (data.name.as_deref().unwrap_or_default(), data.ty) };

        let mut builder = Builder::new(module, function, data.origin);
        let call = builder.call(name, ty, wrapper, &[awaiter, handle]);
        *builder.function[call].attrs.function_mut() = data.attrs.function().clone();
        // What is to follow the call goes before this instruction.
        let mut after_call = inst;
        if let Some(invoke) = data.as_invoke() {
            builder.function[call].set_invoke(invoke);
            after_call = builder.function.first_movable(invoke.normal);
        }
        patch.insert_before(inst, builder.take());
        patch.replace(inst, call.into());
        if is_transfer {
            transfers.insert(builder.intrinsic("", Intrinsic::CoroResume, Type::VOID, [call.into()]));
            patch.insert_before(after_call, builder.take());
        }
    }
    transfers
}

/// Drafts `f.resume` or `f.destroy`, which switches on the index to the block that `reentry_of` picks for each suspend.
fn draft_clone(
    module: &mut Module,
    template: &Template,
    symbol: Symbol,
    reentry_of: impl Fn(&Suspend) -> Option<Block>,
) -> Draft {
    let shape = template.shape;
    let signature = module.types.function(Type::VOID, vec![Type::PTR]);
    let mut clone = template.empty_clone(module, symbol, signature, Convention::FastCc);
    clone.params[0] =
        Param { ty: Type::PTR, name: Some("frame".into()), origin: template.function[shape.begin].origin };
    let size = Attribute { value: AttrValue::Int(template.frame.layout.size), ..AttrKind::Dereferenceable.into() };
    *clone.attrs.param_mut(0) = [AttrKind::NoUndef.into(), AttrKind::NonNull.into(), size].into_iter().collect();

    let mut indices = Vec::new();
    let mut reentries = Vec::new();
    for (number, suspend) in shape.suspends.iter().enumerate() {
        if let Some(reentry) = reentry_of(suspend) {
            indices.push(Value::Int(index_type(shape), number as i64));
            reentries.push(reentry);
        }
    }
    let (mut draft, [index_slot]) =
        template.draft_clone(module, clone, Value::Param(0), &reentries, [template.slot_of(InFrame::Index)]);

    let targets: Vec<_> = reentries.into_iter().map(|reentry| draft.copy_of(reentry)).collect();
    let never = dead_end(&mut draft.function);
    let entry = draft.function.entry();
    let mut builder = Builder::new(module, &mut draft.function, template.function[shape.id].origin);
    let index = builder.load("index", index_type(shape), index_slot);
    builder.switch(index, never, indices.into_iter().zip(targets));
    builder.append_to(entry);
    // The index is bad only if the handle was, so a fault here is that of whoever resumes or destroys.
    for inst in [entry, never].map(|block| draft.function[block].insts.clone()).concat() {
        draft.function[inst].blame = Some(Origin::default());
    }
    draft
}

/// Lowers the ends and the symmetric transfers, which is all that differs between the ramp and a clone.
fn finish(module: &mut Module, draft: Draft, transfers: &FxHashSet<Inst>) -> Function {
    let is_ramp = draft.is_ramp();
    draft.finish(module, |builder, original, data| {
        if transfers.contains(&original) {
            let call = call_through_frame(builder, view::CoroResume::of(data).handle, FramePointer::Resume);
            if !is_ramp {
                set_tail(&mut builder.function[call], Some(Tail::MustTail));
            }
        } else if !data.is(Intrinsic::CoroEnd) {
            return Rewrite::Keep;
        }
        // The ramp still has its own result to return, so it goes on. That is why its transfer is a plain call.
        if is_ramp {
            return Rewrite::Replace(Value::NONE);
        }
        builder.ret(None);
        Rewrite::Leave
    })
}

/// Defines a `table` of the clones, and makes the ramp's `coro.id` name it. That marks the id as split, and lets the
/// optimiser find the clones wherever the ramp is inlined.
fn name_clones_in_id(context: &mut PassContext, id: &mut InstData, table: Symbol, clones: [Symbol; 2]) {
    id.set_operand(view::CoroId::PROMISE, Value::NULL);
    id.set_operand(view::CoroId::RESUMERS, Value::Global(table));
    id.attrs = Attributes::default();
    let ty = context.module.types.array(Type::PTR, 2);
    let initializer = Some(context.module.intern(Constant::Aggregate(ty, clones.map(Value::Global).to_vec())));
    let header = Header::new(context.module.symbol_name(table).clone(), Linkage::Private, id.origin);
    context.set(table, Variable { header, ty, constant: true, initializer });
}
