//! Views: the operands of an instruction by name.
//!
//! An [`InstData`] keeps its operands in one list, so that a pass can follow or replace them all without knowing the
//! operation. The table below is the one place that says what each position means. Its names are those of LLVM's
//! Language Reference, spelled out. A view is a small record that is copied out of the instruction:
//!
//! ```
//! use coroscope_ir::{InstData, Value, View, view};
//!
//! // To tell several operations apart, match on `view()`.
//! fn address_written(data: &InstData) -> Option<Value> {
//!     match data.view() {
//!         View::Store(store) => Some(store.address),
//!         View::MemTransfer(copy) => Some(copy.destination),
//!         _ => None,
//!     }
//! }
//!
//! // To ask for one operation, use its `as_` method, which is LLVM's `dyn_cast`.
//! fn is_final_suspend(data: &InstData) -> bool {
//!     data.as_coro_suspend().is_some_and(|suspend| suspend.is_final())
//! }
//!
//! // If the operation is known, use `of`, which is LLVM's `cast`. Positions have names too, for changing an operand.
//! fn take_promise(id: &mut InstData) -> Value {
//!     let promise = view::CoroId::of(id).promise;
//!     id.set_operand(view::CoroId::PROMISE, Value::NULL);
//!     promise
//! }
//! ```
//!
//! An instruction with the wrong number of operands has no view of its own, so the verifier can use `view()` and the
//! `as_` methods on whatever was parsed. Only `of` panics, and it is for IR that has been verified.

mod generate;
mod queries;
#[cfg(test)]
mod tests;

pub use queries::Invoke;

use crate::Intrinsic as I;
use crate::{BinaryOp, Block, CallSite, CastOp, Clause, FloatPredicate, InstData, IntPredicate, Intrinsic};
use crate::{MemoryAccess, Op, OpaqueOp, Ordering, RmwOp, Type, Value};

// A row reads: `Record, its_method: the operation => (operands) -> (blocks) { what else the operation holds };`
// `name = POSITION` also names the position, `?name` may be missing, and `*name` is all that remain.
generate::views! {
    Binary, as_binary: &Op::Binary(op) => (left = LEFT, right = RIGHT) { op: BinaryOp };
    FNeg, as_fneg: Op::FNeg => (value);
    ICmp, as_icmp: &Op::ICmp(predicate) => (left, right) { predicate: IntPredicate };
    FCmp, as_fcmp: &Op::FCmp(predicate) => (left, right) { predicate: FloatPredicate };
    Cast, as_cast: &Op::Cast(op) => (value) { op: CastOp };
    Select, as_select: Op::Select => (condition = CONDITION, if_true, if_false);
    Freeze, as_freeze: Op::Freeze => (value);
    /// Each value comes from the block at the same index. [`InstData::incoming`] gives the pairs.
    Phi<'a>, as_phi: Op::Phi => (; *values) -> (; *blocks);
    ExtractValue<'a>, as_extract_value: Op::ExtractValue(indices) => (aggregate) { indices: &'a [u32] };
    InsertValue<'a>, as_insert_value: Op::InsertValue(indices) => (aggregate, value) { indices: &'a [u32] };
    ExtractElement, as_extract_element: Op::ExtractElement => (vector, index);
    InsertElement, as_insert_element: Op::InsertElement => (vector, value, index);
    /// `mask` is a constant. Each of its lanes is the number of a lane of `left` and `right` laid end to end.
    ShuffleVector, as_shuffle_vector: Op::ShuffleVector => (left, right, mask);

    /// Reserves `count` values of the type `element` on the stack.
    Alloca, as_alloca: &Op::Alloca { element, align } => (count) { element: Type, align: u64 };
    Load, as_load: &Op::Load(access) => (address = ADDRESS) { access: MemoryAccess };
    Store, as_store: &Op::Store(access) => (value = VALUE, address = ADDRESS) { access: MemoryAccess };
    /// `getelementptr`. The first index steps over values of the type `element`, and the others lead into it.
    Gep<'a>, as_gep: &Op::GetElementPtr(element) => (base = BASE; *indices = FIRST_INDEX) { element: Type };
    AtomicRmw, as_atomic_rmw: &Op::AtomicRmw(op, access) => (address = ADDRESS, value)
        { op: RmwOp, access: MemoryAccess };
    CmpXchg, as_cmpxchg: &Op::CmpXchg(access, failure) => (address = ADDRESS, expected, new)
        { access: MemoryAccess, failure: Ordering };

    /// A `call` or `invoke` of a function or pointer. [`InstData::as_invoke`] gives the blocks of an `invoke`.
    Call<'a>, as_call: &Op::Call(site) => (callee = CALLEE; *arguments = FIRST_ARGUMENT) { site: CallSite };
    /// Each value belongs to the clause at the same index.
    LandingPad<'a>, as_landingpad: &Op::LandingPad { cleanup, ref clauses } => (; *values)
        { cleanup: bool, clauses: &'a [Clause] };
    /// A `br` with no condition.
    Jump, as_jump: Op::Br => () -> (target);
    /// A `br` with a condition.
    Branch, as_branch: Op::Br => (condition) -> (if_true, if_false);
    /// [`Switch::cases`] pairs each case's value with its target.
    Switch<'a>, as_switch: Op::Switch => (value; *case_values) -> (default; *case_targets);
    Ret, as_ret: Op::Ret => (; ?value);
    Resume, as_resume: Op::Resume => (exception);
    Opaque<'a>, as_opaque: Op::Opaque(op) => (; *operands) -> (; *blocks) { op: &'a OpaqueOp };

    /// `lifetime.start` or `lifetime.end`.
    Lifetime, as_lifetime: &Op::Intrinsic(intrinsic @ (I::LifetimeStart | I::LifetimeEnd)) => (address = ADDRESS)
        { intrinsic: Intrinsic };
    /// `memcpy` or `memmove`.
    MemTransfer, as_mem_transfer: &Op::Intrinsic(intrinsic @ (I::Memcpy | I::Memmove))
        => (destination = DESTINATION, source = SOURCE, length = LENGTH, volatile) { intrinsic: Intrinsic };
    Memset, as_memset: Op::Intrinsic(I::Memset) => (destination = DESTINATION, byte, length = LENGTH, volatile);
    /// `saved` is the result of a `stacksave`.
    StackRestore, as_stack_restore: Op::Intrinsic(I::StackRestore) => (saved);
    VaStart, as_va_start: Op::Intrinsic(I::VaStart) => (list);
    VaCopy, as_va_copy: Op::Intrinsic(I::VaCopy) => (destination, source);
    ThreadLocalAddress, as_thread_local_address: Op::Intrinsic(I::ThreadLocalAddress) => (variable);
    EhTypeidFor, as_eh_typeid_for: Op::Intrinsic(I::EhTypeidFor) => (type_info);
    Expect, as_expect: Op::Intrinsic(I::Expect) => (value, expected);
    Assume, as_assume: Op::Intrinsic(I::Assume) => (condition);
    /// If the size is unknown, `min` says whether to give 0 or -1.
    ObjectSize, as_object_size: Op::Intrinsic(I::ObjectSize) => (object, min, null_is_unknown, dynamic);

    /// `resumers` is null until the coroutine is split. Then it is the table of its resume and destroy functions.
    CoroId, as_coro_id: Op::Intrinsic(I::CoroId) => (align, promise = PROMISE, coroutine, resumers = RESUMERS);
    /// `coro.id.retcon` or `coro.id.retcon.once`. The caller lends a `buffer` of this size and alignment, and a frame
    /// that does not fit there comes from `alloc`. Each continuation has the type of the function `prototype`.
    CoroIdRetcon, as_coro_id_retcon: Op::Intrinsic(I::CoroIdRetcon | I::CoroIdRetconOnce)
        => (size = SIZE, align = ALIGN, buffer, prototype = PROTOTYPE, alloc = ALLOC, dealloc = DEALLOC);
    /// The frame follows a header of `size` bytes in the context, which is the parameter at `context_index`.
    CoroIdAsync, as_coro_id_async: Op::Intrinsic(I::CoroIdAsync)
        => (size = SIZE, align = ALIGN, context_index = CONTEXT_INDEX, function_pointer);
    CoroAlloc, as_coro_alloc: Op::Intrinsic(I::CoroAlloc) => (id = ID);
    CoroBegin, as_coro_begin: Op::Intrinsic(I::CoroBegin) => (id = ID, memory = MEMORY);
    CoroFree, as_coro_free: Op::Intrinsic(I::CoroFree) => (id = ID, frame = FRAME);
    CoroSave, as_coro_save: Op::Intrinsic(I::CoroSave) => (handle);
    /// `save` is the result of a `coro.save`, or `none`.
    CoroSuspend, as_coro_suspend: Op::Intrinsic(I::CoroSuspend) => (save = SAVE, final_flag = FINAL_FLAG);
    CoroSuspendRetcon<'a>, as_coro_suspend_retcon: Op::Intrinsic(I::CoroSuspendRetcon) => (; *yielded);
    /// Leaves by a tail call of `callee`, which only IR that does not verify lacks. `resume` is the result of a
    /// `coro.async.resume`, and `projection` finds the coroutine's context from a parameter of that function.
    CoroSuspendAsync<'a>, as_coro_suspend_async: Op::Intrinsic(I::CoroSuspendAsync)
        => (indices = INDICES, resume = RESUME, projection = PROJECTION; ?callee = CALLEE; *arguments = FIRST_ARGUMENT);
    /// Any of the three `coro.await.suspend`, which call `wrapper(awaiter, handle)`.
    CoroAwaitSuspend, as_coro_await_suspend:
        &Op::Intrinsic(intrinsic @ (I::CoroAwaitSuspendVoid | I::CoroAwaitSuspendBool | I::CoroAwaitSuspendHandle))
        => (awaiter = AWAITER, handle = HANDLE, wrapper = WRAPPER) { intrinsic: Intrinsic };
    /// `results` is the result of a `coro.end.results`, or `none`.
    CoroEnd, as_coro_end: Op::Intrinsic(I::CoroEnd) => (handle, unwind = UNWIND, results = RESULTS);
    /// Leaves by a tail call of `callee`, if there is one.
    CoroEndAsync<'a>, as_coro_end_async: Op::Intrinsic(I::CoroEndAsync)
        => (handle, unwind = UNWIND; ?callee = CALLEE; *arguments);
    CoroEndResults<'a>, as_coro_end_results: Op::Intrinsic(I::CoroEndResults) => (; *values);
    CoroResume, as_coro_resume: Op::Intrinsic(I::CoroResume) => (handle = HANDLE);
    CoroDestroy, as_coro_destroy: Op::Intrinsic(I::CoroDestroy) => (handle = HANDLE);
    CoroDone, as_coro_done: Op::Intrinsic(I::CoroDone) => (handle);
    /// `pointer` is a handle, or a promise if `from_promise` is true. `align` is the promise's alignment.
    CoroPromise, as_coro_promise: Op::Intrinsic(I::CoroPromise)
        => (pointer = POINTER, align = ALIGN, from_promise = FROM_PROMISE);
    /// `index` is 0 for the resume function, and 1 for the destroy function.
    CoroSubfnAddr, as_coro_subfn_addr: Op::Intrinsic(I::CoroSubfnAddr) => (handle = HANDLE, index = INDEX);
    /// `coro.prepare.retcon` or `coro.prepare.async`.
    CoroPrepare, as_coro_prepare: Op::Intrinsic(I::CoroPrepareRetcon | I::CoroPrepareAsync) => (coroutine);
    CoroAllocaAlloc, as_coro_alloca_alloc: Op::Intrinsic(I::CoroAllocaAlloc) => (size, align = ALIGN);
    CoroAllocaGet, as_coro_alloca_get: Op::Intrinsic(I::CoroAllocaGet) => (allocation = ALLOCATION);
    CoroAllocaFree, as_coro_alloca_free: Op::Intrinsic(I::CoroAllocaFree) => (allocation = ALLOCATION);
    CoroAsyncContextAlloc, as_coro_async_context_alloc: Op::Intrinsic(I::CoroAsyncContextAlloc)
        => (task, function_pointer);
    CoroAsyncContextDealloc, as_coro_async_context_dealloc: Op::Intrinsic(I::CoroAsyncContextDealloc) => (context);
    /// Both operands are async function pointers.
    CoroAsyncSizeReplace, as_coro_async_size_replace: Op::Intrinsic(I::CoroAsyncSizeReplace) => (destination, source);
}
