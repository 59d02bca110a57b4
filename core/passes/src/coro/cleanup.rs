//! coro-cleanup: lowers the intrinsics that outlive the split. A coroutine that is not split yet is left alone.
//!
//! The split leaves some intrinsics in place, so that `coro-elide` can still tell where a frame is allocated and freed.
//! By now that chance has passed, and each of them gets the meaning that it has for a frame on the heap:
//!
//! ```llvm
//! ; count.ll, after coro-split
//!   %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @count.resumers)
//!   %memory = call ptr @malloc(i64 24)
//!   %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
//!   ret ptr %handle
//!
//! ; count.ll, after coro-split,coro-cleanup
//!   %memory = call ptr @malloc(i64 24)
//!   ret ptr %memory
//! ```

use super::allocator::Allocator;
use super::async_pointer;
use super::handle::FramePointer;
use super::replace::{Replacement, has_coroutine_intrinsics, replace_intrinsics};
use crate::PassContext;
use coroscope_ir::analysis::coroutine_id;
use coroscope_ir::transform::tidy;
use coroscope_ir::*;

pub fn cleanup(context: &mut PassContext, symbol: Symbol) {
    let Some(function) = context.module.function(symbol) else { return };
    if !has_coroutine_intrinsics(function) {
        return;
    }
    let mut function = Function::clone(function);
    // The verifier asks nothing of intrinsics that cannot be reached, so they cannot be lowered, only removed.
    tidy::unreachable_blocks(&mut function);
    if coroutine_id(&function).is_none() {
        context.shared.splits.always_free.extend(function.calls_of(Intrinsic::CoroFree).next().map(|_| symbol));
        replace_intrinsics(context, symbol, &mut function, |context, function, call| {
            lower(context, symbol, function, call)
        });
        context.set(symbol, function);
    }
}

fn lower(context: &mut PassContext, symbol: Symbol, function: &mut Function, call: &InstData) -> Option<Replacement> {
    let just = |result, description| Some(Replacement { insts: Vec::new(), result, description });
    let name = call.name.as_deref().unwrap_or_default();
    match call.view() {
        View::CoroId(_) | View::CoroEnd(_) => just(Value::NONE, "nothing, now that the coroutine is split"),
        View::CoroAlloc(_) => just(Value::TRUE, "`true`, as the frame was not elided"),
        View::CoroBegin(begin) => just(begin.memory, "the memory that it was given"),
        View::CoroFree(free) => just(free.frame, "the frame's address, as the frame was not elided"),
        View::CoroPrepare(prepare) => just(prepare.coroutine, "its argument, now that this is split"),
        _ if call.is(Intrinsic::CoroIsInRamp) => just(Value::TRUE, "`true`, as this is the ramp"),
        View::CoroSubfnAddr(fetch) => {
            let mut builder = Builder::new(context.module, function, call.origin);
            let mut slot = fetch.handle;
            if fetch.is_destroy() {
                let offset = FramePointer::Destroy.offset(builder.module.types.target().pointer.size);
                slot = builder.offset("destroy.slot", fetch.handle, offset as i64);
            }
            let result = builder.load(name, Type::PTR, slot);
            Some(Replacement { insts: builder.take(), result, description: "a load from the start of the frame" })
        }
        View::CoroAsyncSizeReplace(replace) => {
            if let Some(size) = async_pointer::context_size(context.module, function.without_casts(replace.source)) {
                async_pointer::set_context_size(context, symbol, function.without_casts(replace.destination), size);
            }
            just(Value::NONE, "a new size in the first async function pointer")
        }
        View::CoroAsyncContextAlloc(alloc) => {
            let malloc = Allocator::malloc(context);
            let mut builder = Builder::new(context.module, function, call.origin);
            let slot = builder.offset("size.slot", alloc.function_pointer, async_pointer::SIZE_OFFSET);
            let size = builder.load_aligned("context.size", Type::I32, slot, 1);
            let result = malloc.allocate(&mut builder, name, size);
            let description = "`malloc` of the size in the async function pointer";
            Some(Replacement { insts: builder.take(), result, description })
        }
        View::CoroAsyncContextDealloc(dealloc) => {
            let malloc = Allocator::malloc(context);
            let mut builder = Builder::new(context.module, function, call.origin);
            malloc.free(&mut builder, dealloc.context);
            Some(Replacement { insts: builder.take(), result: Value::NONE, description: "`free`" })
        }
        _ => None,
    }
}
