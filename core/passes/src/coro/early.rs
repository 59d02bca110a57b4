//! coro-early: lowers what callers do with the handle of a switch coroutine.
//!
//! That can be done before any coroutine is split, because all frames start alike, as `handle` describes. Afterwards no
//! `coro.resume`, `coro.destroy`, `coro.done`, `coro.promise` or `coro.noop` is left, and no parameter of a coroutine
//! is `noalias`.
//!
//! ```llvm
//! ; caller.ll, as written
//!   call void @llvm.coro.resume(ptr %handle)
//!   %done = call i1 @llvm.coro.done(ptr %handle)
//!
//! ; caller.ll, after coro-early
//!   %resume.fn = call ptr @llvm.coro.subfn.addr(ptr %handle, i8 0)
//!   call fastcc void %resume.fn(ptr %handle)
//!   %resume.fn.1 = load ptr, ptr %handle
//!   %done = icmp eq ptr %resume.fn.1, null
//! ```

use super::handle::{FramePointer, call_through_frame, promise_offset};
use super::replace::{Replacement, has_coroutine_intrinsics, replace_intrinsics};
use crate::PassContext;
use crate::remark::RemarkKind;
use coroscope_ir::analysis::coroutine_id;
use coroscope_ir::*;

pub fn early(context: &mut PassContext, symbol: Symbol) {
    let Some(function) = context.module.function(symbol) else { return };
    if !has_coroutine_intrinsics(function) {
        return;
    }
    let mut function = Function::clone(function);
    let mut changed = false;
    if coroutine_id(&function).is_some() {
        // As in LLVM, a coroutine that has come this far without its marker gets it here.
        if !function.has(AttrKind::PresplitCoroutine) {
            function.attrs.function_mut().add(AttrKind::PresplitCoroutine);
            changed = true;
        }
        changed |= drop_noalias(context, symbol, &mut function);
    }
    changed |= replace_intrinsics(context, symbol, &mut function, lower);
    if changed {
        context.set(symbol, function);
    }
}

/// Gives every coroutine the `presplitcoroutine` marker, or takes it from every coroutine. The marker tells the inliner
/// to keep off, and only a switch coroutine must come with it.
pub fn set_markers(module: &mut Module, marked: bool) {
    const MARKER: AttrKind = AttrKind::PresplitCoroutine;
    let must_change = |function: &Function| function.has(MARKER) != marked && coroutine_id(function).is_some();
    let coroutines = module.definitions().filter(|(_, function)| must_change(function));
    let coroutines: Vec<_> = coroutines.map(|(_, function)| Function::clone(function)).collect();
    for mut coroutine in coroutines {
        let attrs = coroutine.attrs.function_mut();
        if marked {
            attrs.add(MARKER);
        } else {
            *attrs = attrs.without(&[MARKER]);
        }
        module.define(coroutine);
    }
}

fn lower(context: &mut PassContext, function: &mut Function, call: &InstData) -> Option<Replacement> {
    if call.is(Intrinsic::CoroNoop) {
        let description = "the address of a constant frame, whose two functions do nothing";
        return Some(Replacement { insts: Vec::new(), result: noop_frame(context), description });
    }
    let mut builder = Builder::new(context.module, function, call.origin);
    let name = call.name.as_deref().unwrap_or_default();
    let (result, description) = match call.view() {
        View::CoroResume(resume) => {
            let call = call_through_frame(&mut builder, resume.handle, FramePointer::Resume);
            (call.into(), "a call of the frame's resume function")
        }
        View::CoroDestroy(destroy) => {
            let call = call_through_frame(&mut builder, destroy.handle, FramePointer::Destroy);
            (call.into(), "a call of the frame's destroy function")
        }
        View::CoroDone(done) => {
            let resume = builder.load("resume.fn", Type::PTR, done.handle);
            let is_null = builder.icmp(name, IntPredicate::Eq, resume, Value::NULL);
            (is_null, "a test of the resume pointer, which the final suspend sets to null")
        }
        View::CoroPromise(promise) => {
            let pointer_size = builder.module.types.target().pointer.size;
            let offset = promise_offset(pointer_size, promise.align.as_int()? as u64) as i64;
            let offset = if promise.from_promise == Value::TRUE { -offset } else { offset };
            let address = builder.offset(name, promise.pointer, offset);
            (address, "a fixed offset, since the promise lies just behind the two function pointers")
        }
        _ => return None,
    };
    Some(Replacement { insts: builder.take(), result, description })
}

/// `noalias` speaks of one call, but a coroutine goes on using its parameters after that call has returned. Returns
/// whether any parameter had the attribute.
fn drop_noalias(context: &mut PassContext, symbol: Symbol, coroutine: &mut Function) -> bool {
    let attribute = AttrKind::NoAlias;
    let mut changed = false;
    for index in 0..coroutine.params.len() {
        if coroutine.attrs.param(index).has(attribute) {
            *coroutine.attrs.param_mut(index) = coroutine.attrs.param(index).without(&[attribute]);
            let param = coroutine.value_name(Value::Param(index as u32)).into();
            context.remark(symbol, coroutine.params[index].origin, RemarkKind::DroppedAttribute { param, attribute });
            changed = true;
        }
    }
    changed
}

/// The frame of the coroutine that does nothing, which is added to the module when it is first needed.
fn noop_frame(context: &mut PassContext) -> Value {
    const NAME: &str = "coro.noop.frame";
    if let Some(frame) = context.module.find(NAME) {
        return Value::Global(frame);
    }
    let module = &mut *context.module;
    let origin = Origin::default();
    let do_nothing = module.fresh_symbol("coro.noop.resume");
    let frame = module.symbol(NAME);

    let signature = module.types.function(Type::VOID, vec![Type::PTR]);
    let header = Header::new(module.symbol_name(do_nothing).clone(), Linkage::Internal, origin);
    let mut function = Function { convention: Convention::FastCc, ..Function::new(header, signature, &module.types) };
    function.params[0].name = Some("frame".into());
    let entry = function.append_block("entry", origin);
    function.append(entry, InstData::new(Op::Ret, Type::VOID, [], origin));

    let ty = module.types.tuple(vec![Type::PTR; 2]);
    let initializer = Some(module.intern(Constant::Aggregate(ty, vec![Value::Global(do_nothing); 2])));
    let header = Header::new(NAME, Linkage::Private, origin);
    context.set(do_nothing, function);
    context.set(frame, Variable { header, ty, constant: true, initializer });
    Value::Global(frame)
}
