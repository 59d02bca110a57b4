//! The switch ABI. A handle is LLVM's own, and the value and the result travel in the promise.

use super::*;
use crate::emit::scopes::Exit;
use Intrinsic::*;
use coroscope_ir::OriginData;

pub(super) struct Switch;

/// The promise's type, unless nothing comes out of the coroutine. A single part needs no struct around it.
fn promise_type(e: &mut Emitter, protocol: &Protocol) -> Option<Type> {
    let both = record(e.build.module, &[], protocol);
    match e.build.module.types.unpacked(both)[..] {
        [] => None,
        [only] => Some(only),
        _ => Some(both),
    }
}

fn in_promise(e: &mut Emitter, protocol: &Protocol, promise: Value, part: Part) -> Slot {
    let ty = record(e.build.module, &[], protocol);
    e.field(part.name(), ty, promise, part.index(protocol, 0))
}

fn hand_out(e: &mut Emitter, part: Part, value: Option<Value>) {
    if let Some(value) = value {
        let slot = in_promise(e, &e.source.protocol, e.frame.promise, part);
        e.set(slot, value);
    }
}

fn suspend_point(e: &mut Emitter, resumed: Option<Block>, destroyed: Block) {
    let how = e.build.intrinsic("how", CoroSuspend, Type::I8, [Value::NONE, Value::bool(resumed.is_none())]);
    let cases = resumed.map(|block| (0, block)).into_iter().chain([(1, destroyed)]);
    let out = e.frame.out.expect("this is a coroutine");
    e.build.switch(how.into(), out, cases.map(|(case, block)| (Value::Int(Type::I8, case), block)));
}

/// `coro.free` gives null for an elided frame, which `free` ignores.
fn free_frame(e: &mut Emitter) {
    let memory = e.build.intrinsic("to.free", CoroFree, Type::PTR, [e.frame.id, e.frame.handle]);
    call_for_owner(e, "", "free", memory.into());
}

/// The source has no word for getting or freeing a frame, so a fault names the call or the `destroy` that led here.
fn call_for_owner(e: &mut Emitter, name: &str, callee: &str, arg: Value) -> Value {
    let (own, origins) = (e.build.origin, &mut e.build.module.origins);
    e.build.origin = origins.push(OriginData { is_borrowed: true, ..origins[own].clone() });
    let result = e.call_support(name, callee, &[arg]);
    e.build.origin = own;
    result
}

impl AbiEmitter for Switch {
    fn signature(&self, _: &mut Module, _: &Protocol) -> (Type, &'static [&'static str]) {
        (Type::PTR, &[])
    }

    fn purpose_of_handle(&self) -> &'static str {
        "the handle of the called coroutine"
    }

    fn begin(&self, e: &mut Emitter) {
        if let Some(ty) = promise_type(e, &e.source.protocol) {
            e.frame.promise = e.alloca("promise", ty);
            e.declare_promise(e.frame.promise, ty);
        }
        let id = e.build.intrinsic("id", CoroId, Type::TOKEN, [int(0), e.frame.promise, Value::NULL, Value::NULL]);
        let needs_memory = e.build.intrinsic("needs.memory", CoroAlloc, Type::I1, [id.into()]);
        let (memory, start) = (e.variable("memory", Type::PTR), e.new_block("start"));
        e.write(memory, Value::NULL);
        e.only_if(needs_memory.into(), "allocate", start);
        let size = e.build.intrinsic("size", CoroSize, Type::I64, []);
        let heap = call_for_owner(e, "heap", "malloc", size.into());
        e.write(memory, heap);
        e.enter(start);
        let memory = e.read(memory);
        e.frame.id = id.into();
        e.frame.handle = e.build.intrinsic("handle", CoroBegin, Type::PTR, [id.into(), memory]).into();
    }

    fn suspend(&self, e: &mut Emitter, value: Option<Value>) {
        hand_out(e, Part::Value, value);
        let (resumed, destroyed) = (e.new_block("resumed"), e.exit_block(Exit::Destroy));
        if e.may_throw && e.has_cleanups() {
            // After an exception, destroying goes to the final suspend. But if that was unreachable and is gone,
            // it comes here, to `defer`s that have run already.
            let (check, bare) = (e.new_block("destroyed"), e.outermost_exit(Exit::Destroy));
            suspend_point(e, Some(resumed), check);
            e.start(check);
            let unwound = e.build.intrinsic("unwound", CoroDone, Type::I1, [e.frame.handle]);
            e.build.branch(unwound.into(), bare, destroyed);
        } else {
            suspend_point(e, Some(resumed), destroyed);
        }
        e.start(resumed);
    }

    fn end(&self, e: &mut Emitter, result: Option<Value>, Ends { destroyed, out }: Ends) {
        hand_out(e, Part::Result, result);
        suspend_point(e, None, destroyed);
        e.start(destroyed);
        free_frame(e);
        e.enter(out);
        e.build.intrinsic("", CoroEnd, Type::VOID, [e.frame.handle, Value::FALSE, Value::NONE]);
        e.build.ret(Some(e.frame.handle));
    }

    /// While the ramp runs nobody has the handle, so nobody else could free the frame.
    fn unwind(&self, e: &mut Emitter) {
        e.build.intrinsic("", CoroEnd, Type::VOID, [e.frame.handle, Value::TRUE, Value::NONE]);
        let (in_ramp, end) = (e.build.intrinsic("in.ramp", CoroIsInRamp, Type::I1, []), e.new_block("rethrow"));
        e.only_if(in_ramp.into(), "unowned", end);
        free_frame(e);
        e.enter(end);
    }

    fn start(&self, e: &mut Emitter, call: &Call, args: Vec<Value>, owner: Owner) -> Instance {
        let ramp = e.global(call.callee, "");
        let handle = e.build.call(call.name.text, Type::PTR, ramp, &args);
        let instance = Instance::of(e, call, owner, handle.into());
        e.guard(handle, &instance.thrower);
        instance
    }

    fn slot(&self, e: &mut Emitter, instance: &Instance, part: Part) -> Slot {
        let ty = record(e.build.module, &[], &instance.protocol);
        let args = [instance.handle, int(e.build.module.types.layout(ty).align), Value::FALSE];
        let promise = e.build.intrinsic(
            if e.source.is_coroutine { "its.promise" } else { "promise" },
            CoroPromise,
            Type::PTR,
            args,
        );
        in_promise(e, &instance.protocol, promise.into(), part)
    }

    fn done(&self, e: &mut Emitter, instance: &Instance) -> Value {
        e.build.intrinsic("done", CoroDone, Type::I1, [instance.handle]).into()
    }

    fn resume(&self, e: &mut Emitter, instance: &Instance) {
        let call = e.build.intrinsic("", CoroResume, Type::VOID, [instance.handle]);
        e.guard(call, &instance.thrower);
    }

    fn destroy(&self, e: &mut Emitter, instance: &Instance) {
        e.build.intrinsic("", CoroDestroy, Type::VOID, [instance.handle]);
    }

    fn release(&self, e: &mut Emitter, instance: &Instance) {
        self.destroy(e, instance);
    }
}
