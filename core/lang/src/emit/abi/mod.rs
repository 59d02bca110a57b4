//! What differs between the ABIs: how a coroutine begins, suspends and ends, and how its owner drives it.

mod asynchronous;
mod retcon;
mod switch;

use super::program::lower_type;
use super::{Emitter, Refusal, Slot};
use crate::ast;
use crate::ast::Call;
use crate::check::Thrower;
use crate::ty::{Protocol, Ty};
use coroscope_ir::analysis::Abi;
use coroscope_ir::diag::Span;
use coroscope_ir::{AttrKind, Block, Function, Inst, IntPredicate, Intrinsic, Module, Type, Value};
use std::rc::Rc;

pub(super) fn emitter(abi: Abi) -> &'static dyn AbiEmitter {
    match abi {
        Abi::Switch => &switch::Switch,
        Abi::Retcon => &retcon::Retcon { once: false },
        Abi::Once => &retcon::Retcon { once: true },
        Abi::Async => &asynchronous::Async,
    }
}

pub(super) trait AbiEmitter {
    /// A coroutine's result type, and the names of the pointers that it takes before its own parameters.
    fn signature(&self, module: &mut Module, protocol: &Protocol) -> (Type, &'static [&'static str]);

    /// Adds the attributes and the other globals that a coroutine needs.
    fn declare(&self, _: &mut Module, _: &mut Function, _: &ast::Function) {}

    /// Refuses an emitted coroutine that the ABI cannot express. `throws` is where an exception may leave it.
    fn check(&self, _: &Module, _: &Function, _: &ast::Function, _throws: Option<Span>) -> Refusal {
        Ok(())
    }

    fn yields_once(&self) -> bool {
        false
    }

    /// What one of the pointers that [`AbiEmitter::signature`] names is for.
    fn purpose_of(&self, param: &str) -> &'static str {
        match param {
            "buffer" => "the address of the caller's buffer",
            "context" => "the address of this coroutine's async context",
            "task" => "the address of the task that this coroutine is part of",
            _ => "the address at which the caller wants the result",
        }
    }

    /// What [`Instance::handle`] is for a `for` or an `await`.
    fn purpose_of_handle(&self) -> &'static str;

    // Inside a coroutine.

    fn begin(&self, e: &mut Emitter);

    /// Goes on where the coroutine is resumed.
    fn suspend(&self, e: &mut Emitter, value: Option<Value>);

    /// An `await`: each suspend of the callee is one of this coroutine too.
    fn delegate(&self, e: &mut Emitter, call: &Call, args: Vec<Value>) -> Option<Value> {
        e.run_for_result(call, args, |e, instance| {
            let value = e.part(instance, Part::Value);
            self.suspend(e, value);
        })
    }

    /// Ends the current block, in which the body has returned, and fills those of `ends`.
    fn end(&self, e: &mut Emitter, result: Option<Value>, ends: Ends);

    /// What comes before an exception leaves the coroutine.
    fn unwind(&self, e: &mut Emitter) {
        e.build.intrinsic("", Intrinsic::CoroEnd, Type::VOID, [e.frame.handle, Value::TRUE, Value::NONE]);
    }

    // Outside it.

    /// Runs a coroutine up to its first suspend.
    fn start(&self, e: &mut Emitter, call: &Call, args: Vec<Value>, owner: Owner) -> Instance;

    fn slot(&self, e: &mut Emitter, instance: &Instance, part: Part) -> Slot;

    fn done(&self, e: &mut Emitter, instance: &Instance) -> Value;

    fn resume(&self, e: &mut Emitter, instance: &Instance);

    fn destroy(&self, e: &mut Emitter, instance: &Instance);

    /// Destroys a coroutine that is known to be done.
    fn release(&self, e: &mut Emitter, instance: &Instance);
}

/// What the coroutine being emitted knows of itself.
pub(super) struct Frame {
    id: Value,
    handle: Value,
    promise: Value,
    /// The block of the ordinary `coro.end`.
    pub out: Option<Block>,
}

impl Default for Frame {
    fn default() -> Frame {
        Frame { id: Value::NONE, handle: Value::NULL, promise: Value::NULL, out: None }
    }
}

pub(super) struct Ends {
    /// Reached when the coroutine was destroyed at a suspend, after its `defer`s.
    pub destroyed: Block,
    pub out: Block,
}

/// A started coroutine, seen from outside.
#[derive(Clone)]
pub(super) struct Instance {
    pub protocol: Rc<Protocol>,
    /// What resuming it counts as.
    pub thrower: Thrower,
    pub owner: Owner,
    pub handle: Value,
    /// The continuation, the value and the result, where these are not behind the handle.
    pub registers: Option<[Slot; 3]>,
}

impl Instance {
    fn of(e: &Emitter, call: &Call, owner: Owner, handle: Value) -> Instance {
        let protocol = Rc::clone(&e.program.functions[call.callee].protocol);
        Instance { protocol, thrower: Thrower::Function(call.callee), owner, handle, registers: None }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    /// A `for` or an `await`, which can keep the coroutine's state among its own locals.
    Statement,
    /// The program, which may take the handle anywhere.
    Handle,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Value,
    Result,
}

impl Part {
    pub fn name(self) -> &'static str {
        if self == Part::Value { "value" } else { "result" }
    }

    pub fn of(self, protocol: &Protocol) -> &Ty {
        if self == Part::Value { &protocol.yields } else { &protocol.result }
    }

    /// Its place in a [`record`] with so many fields in front.
    fn index(self, protocol: &Protocol, front: usize) -> usize {
        front + usize::from(self == Part::Result && protocol.yields != Ty::Nothing)
    }
}

/// A struct of the fields in `front`, then the value and the result as far as there are any.
fn record(module: &mut Module, front: &[Type], protocol: &Protocol) -> Type {
    let parts = [&protocol.yields, &protocol.result].map(|ty| lower_type(module, ty));
    module.types.tuple(front.iter().copied().chain(parts).filter(|&ty| ty != Type::VOID).collect())
}

const CALLEE_RESULT: &str = "the result of the called coroutine";

/// A place for a called coroutine to store its result.
fn result_in_memory(e: &mut Emitter, ty: Type) -> Slot {
    let address = e.alloca("result.addr", ty);
    e.keep_for(CALLEE_RESULT, address);
    Slot::Memory(ty, address)
}

fn int(value: u64) -> Value {
    Value::Int(Type::I32, value as i64)
}

fn allocate(e: &mut Emitter, name: &str, ty: Type) -> Value {
    let size = Value::Int(Type::I64, e.build.module.types.layout(ty).size as i64);
    e.call_support(name, "malloc", &[size])
}

/// Except under the switch ABI, LLVM fails once a split ramp, which still has its `coro.begin`, is inlined into another
/// coroutine. Only `main` is sure not to end up in one.
fn keep_out_of_coroutines(e: &mut Emitter, ramp_call: Inst) {
    if !e.source.is_main() {
        e.build.function[ramp_call].attrs.function_mut().add(AttrKind::NoInline);
    }
}

/// Under the ABIs that have continuations, a coroutine is done when it has none.
fn has_no_continuation(e: &mut Emitter, slot: Slot) -> Value {
    let continuation = e.get("continuation", slot);
    e.build.icmp("done", IntPredicate::Eq, continuation, Value::NULL)
}

/// Runs `stop` on the continuation in `slot`, if there is one.
fn if_suspended(e: &mut Emitter, slot: Slot, stop: impl FnOnce(&mut Emitter, Value)) {
    let (continuation, end) = (e.get("continuation", slot), e.new_block("stopped"));
    let suspended = e.build.icmp("suspended", IntPredicate::Ne, continuation, Value::NULL);
    e.only_if(suspended, "stop", end);
    stop(e, continuation);
    e.enter(end);
}
