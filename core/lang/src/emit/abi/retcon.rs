//! The returned-continuation ABIs. The owner lends a buffer, and gets back a continuation with each value. It calls
//! the continuation with `true` to destroy the coroutine.
//!
//! A handle points to `{ buffer, continuation, value, result }` on the heap. Under `once` the continuation returns
//! the result; `retcon` has no such thing, so there the coroutine is told where to store it.

use super::*;
use crate::emit::scopes::{Cleanup, Exit};
use Intrinsic::*;
use coroscope_ir::analysis::graph;
use coroscope_ir::diag::{Code, Diagnostic};
use coroscope_ir::{Header, Linkage};

const BUFFER_BYTES: u64 = 32;
const BUFFER_ALIGN: u64 = 8;

pub(super) struct Retcon {
    pub once: bool,
}

impl Retcon {
    fn stores_result(&self, protocol: &Protocol) -> bool {
        !self.once && protocol.result != Ty::Nothing
    }

    fn continuation_result(&self, module: &mut Module, protocol: &Protocol) -> Type {
        if self.once { lower_type(module, &protocol.result) } else { step_type(module, protocol) }
    }

    /// A `for` or an `await` needs memory only for what the coroutine writes to.
    fn registers(&self, e: &mut Emitter, protocol: &Protocol) -> [Slot; 3] {
        let (value, result) = (e.ty(&protocol.yields), e.ty(&protocol.result));
        let result = match self.stores_result(protocol) {
            true => result_in_memory(e, result),
            false => Slot::Variable(e.hidden_variable("result", result, CALLEE_RESULT)),
        };
        let continuation = e.hidden_variable("continuation", Type::PTR, "the continuation of the called coroutine");
        let value = e.hidden_variable("value", value, "the value that the called coroutine last yielded");
        [Slot::Variable(continuation), Slot::Variable(value), result]
    }

    fn keep_step(&self, e: &mut Emitter, instance: &Instance, continuation: Slot, step: Value) {
        if instance.protocol.yields == Ty::Nothing {
            return e.set(continuation, step);
        }
        let (next, value) = (e.extract("step.continuation", step, 0), e.extract("step.value", step, 1));
        e.set(continuation, next);
        let slot = self.slot(e, instance, Part::Value);
        e.set(slot, value);
    }

    fn call_continuation(&self, e: &mut Emitter, instance: &Instance, continuation: Value, destroy: bool) -> Inst {
        let ty = self.continuation_result(e.build.module, &instance.protocol);
        e.build.call(
            if self.once { "result" } else { "step" },
            ty,
            continuation,
            &[instance.handle, Value::bool(destroy)],
        )
    }
}

/// What a suspend returns: the continuation, and the value if there is one.
fn step_type(module: &mut Module, protocol: &Protocol) -> Type {
    match lower_type(module, &protocol.yields) {
        Type::VOID => Type::PTR,
        value => module.types.tuple(vec![Type::PTR, value]),
    }
}

fn handle_type(module: &mut Module, protocol: &Protocol) -> Type {
    let buffer = module.types.array(Type::I8, BUFFER_BYTES);
    record(module, &[buffer, Type::PTR], protocol)
}

fn continuation_slot(e: &mut Emitter, instance: &Instance) -> Slot {
    if let Some([continuation, ..]) = instance.registers {
        return continuation;
    }
    let ty = handle_type(e.build.module, &instance.protocol);
    e.field("continuation", ty, instance.handle, 1)
}

fn prototype_name(coroutine: &Function) -> String {
    format!("{}.prototype", coroutine.name())
}

impl AbiEmitter for Retcon {
    fn signature(&self, module: &mut Module, protocol: &Protocol) -> (Type, &'static [&'static str]) {
        (
            step_type(module, protocol),
            if self.stores_result(protocol) { &["buffer", "result.out"] } else { &["buffer"] },
        )
    }

    fn declare(&self, module: &mut Module, function: &mut Function, source: &ast::Function) {
        // An unsplit coroutine has no `ret`, and LLVM would fold the result of a call if it trusted this definition.
        // `coro.prepare.retcon` hides it from other functions, but not from a recursive call.
        function.header.linkage = Linkage::WeakOdr;
        let result = self.continuation_result(module, &source.protocol);
        let signature = module.types.function(result, vec![Type::PTR, Type::I1]);
        let header = Header::new(prototype_name(function), Linkage::External, function.header.origin);
        module.define(Function::new(header, signature, &module.types));
    }

    fn check(&self, module: &Module, function: &Function, source: &ast::Function, _: Option<Span>) -> Refusal {
        if self.once { suspends_exactly_once(module, function, source) } else { Ok(()) }
    }

    fn yields_once(&self) -> bool {
        self.once
    }

    fn purpose_of_handle(&self) -> &'static str {
        "the buffer for the called coroutine's frame"
    }

    fn begin(&self, e: &mut Emitter) {
        let prototype = Value::Global(e.build.module.symbol(&prototype_name(e.build.function)));
        let args =
            [int(BUFFER_BYTES), int(BUFFER_ALIGN), Value::Param(0), prototype, e.support("malloc"), e.support("free")];
        let id = e.build.intrinsic("id", if self.once { CoroIdRetconOnce } else { CoroIdRetcon }, Type::TOKEN, args);
        e.frame.handle = e.build.intrinsic("handle", CoroBegin, Type::PTR, [id.into(), Value::NULL]).into();
    }

    fn suspend(&self, e: &mut Emitter, value: Option<Value>) {
        let destroy = e.build.intrinsic("destroy", CoroSuspendRetcon, Type::I1, value);
        let destroyed = e.exit_block(Exit::Destroy);
        e.unless(destroy.into(), "resumed", destroyed);
    }

    fn end(&self, e: &mut Emitter, result: Option<Value>, Ends { destroyed, out }: Ends) {
        if let Some(result) = result.filter(|_| !self.once) {
            e.build.store(result, Value::Param(1));
        }
        e.build.jump(out);
        e.start(destroyed);
        let returned = e.result.zip(result).filter(|_| self.once);
        if let Some((variable, result)) = returned {
            e.write(variable, e.build.module.zero(e.build.type_of(result)));
        }
        e.enter(out);
        let results = returned.map_or(Value::NONE, |(variable, _)| {
            let result = e.read(variable);
            e.build.intrinsic("results", CoroEndResults, Type::TOKEN, [result]).into()
        });
        e.build.intrinsic("", CoroEnd, Type::VOID, [e.frame.handle, Value::FALSE, results]);
        e.build.unreachable();
    }

    fn start(&self, e: &mut Emitter, call: &Call, args: Vec<Value>, owner: Owner) -> Instance {
        let mut instance = Instance::of(e, call, owner, Value::NULL);
        if owner == Owner::Handle {
            let ty = handle_type(e.build.module, &instance.protocol);
            instance.handle = allocate(e, call.name.text, ty);
            e.open_cleanup(Cleanup::Free(instance.handle), call.span);
        } else {
            let ty = e.build.module.types.array(Type::I8, BUFFER_BYTES);
            instance.handle = e.aligned_alloca(&format!("{}.buffer", call.name.text), ty, BUFFER_ALIGN);
            instance.registers = Some(self.registers(e, &instance.protocol));
        }
        let result = self.stores_result(&instance.protocol).then(|| self.slot(e, &instance, Part::Result).address());
        let args: Vec<_> = [instance.handle].into_iter().chain(result).chain(args).collect();
        let coroutine = e.global(call.callee, "");
        let ramp = e.build.intrinsic("ramp", CoroPrepareRetcon, Type::PTR, [coroutine]);
        let ty = step_type(e.build.module, &instance.protocol);
        let step = e.build.call("step", ty, ramp.into(), &args);
        keep_out_of_coroutines(e, step);
        let step = e.guard(step, &instance.thrower);
        let continuation = continuation_slot(e, &instance);
        self.keep_step(e, &instance, continuation, step);
        if owner == Owner::Handle {
            e.close();
        }
        instance
    }

    fn slot(&self, e: &mut Emitter, instance: &Instance, part: Part) -> Slot {
        if let Some([_, value, result]) = instance.registers {
            return if part == Part::Value { value } else { result };
        }
        let ty = handle_type(e.build.module, &instance.protocol);
        e.field(part.name(), ty, instance.handle, part.index(&instance.protocol, 2))
    }

    fn done(&self, e: &mut Emitter, instance: &Instance) -> Value {
        let slot = continuation_slot(e, instance);
        has_no_continuation(e, slot)
    }

    fn resume(&self, e: &mut Emitter, instance: &Instance) {
        let slot = continuation_slot(e, instance);
        let continuation = e.get("continuation", slot);
        // A coroutine that throws is done.
        if self.once || e.program.throwers.contains_key(&instance.thrower) {
            e.set(slot, Value::NULL);
        }
        let call = self.call_continuation(e, instance, continuation, false);
        let returned = e.guard(call, &instance.thrower);
        if !self.once {
            self.keep_step(e, instance, slot, returned);
        } else if instance.protocol.result != Ty::Nothing {
            let slot = self.slot(e, instance, Part::Result);
            e.set(slot, returned);
        }
    }

    fn destroy(&self, e: &mut Emitter, instance: &Instance) {
        let slot = continuation_slot(e, instance);
        if_suspended(e, slot, |e, continuation| {
            self.call_continuation(e, instance, continuation, true);
        });
        self.release(e, instance);
    }

    fn release(&self, e: &mut Emitter, instance: &Instance) {
        if instance.owner == Owner::Handle {
            e.call_support("", "free", &[instance.handle]);
        }
    }
}

/// Every suspend is the last but one instruction of its block, so blocks can stand for them.
fn suspends_exactly_once(module: &Module, function: &Function, source: &ast::Function) -> Refusal {
    let suspend_in = |block: Block| function[block].insts.iter().find(|&&inst| function[inst].is(CoroSuspendRetcon));
    let until_suspends = |from: Vec<Block>| {
        let onward = |block| if suspend_in(block).is_some() { &[][..] } else { function.successors(block) };
        graph::reachable(from, |block| onward(block).iter().copied())
    };
    let refuse = |span, what: &str, why: &str| {
        let message = format!("under the once ABI a coroutine suspends exactly once, but {what}");
        let error =
            Diagnostic::error(Code::Inexpressible, span, message).with_label(source.name.span, "in this coroutine");
        Err(error.with_help(format!("{why} The retcon ABI allows any number of suspends.")))
    };
    let suspends = || function.order.iter().filter_map(|&block| Some((block, *suspend_in(block)?)));
    let resumed = until_suspends(suspends().flat_map(|(block, _)| function.successors(block)).copied().collect());
    if let Some((_, again)) = suspends().find(|(block, _)| resumed.contains(block)) {
        let why = "Its continuation returns the result, and has no way to return another continuation.";
        return refuse(module.span(function[again].origin), "this can be reached after it was resumed", why);
    }
    let ramp = until_suspends(vec![function.entry()]);
    let mut ends =
        function.placed().filter(|&(_, inst)| function[inst].is(CoroEnd) && !function[inst].is_unwinding_end());
    if ends.any(|(block, _)| ramp.contains(&block)) {
        let why = "Its ramp returns a continuation, and has no way to return the result.";
        return refuse(source.body.end, "this one can end without a `yield`", why);
    }
    Ok(())
}
