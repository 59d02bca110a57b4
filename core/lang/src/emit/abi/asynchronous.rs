//! The async ABI. An `await` is a tail call into a new context, and the callee's end is a tail call back.
//!
//! The coroutines that await one another form a task, `{ continuation, its context, root context, value, result }`,
//! and a handle points to that. A `yield` notes the continuation in the task and returns to the owner, who therefore
//! resumes the innermost coroutine directly. Every continuation is told whether the task is being destroyed.

use super::*;
use crate::emit::scopes::Exit;
use Intrinsic::*;
use coroscope_ir::diag::{Code, Diagnostic};
use coroscope_ir::{BinaryOp, Builder, CastOp, Constant, Convention, Header, Linkage, Op, StructType, Tail};
use coroscope_ir::{TypeData, Variable};

/// The caller's context and the function to return to.
const HEADER_BYTES: u64 = 16;
const CONTEXT_ALIGN: u64 = 8;

const CONTEXT: Value = Value::Param(0);
const TASK: Value = Value::Param(1);
const RESULT: Value = Value::Param(2);

/// The fields of a task before its value.
const TASK_FIELDS: [&str; 3] = ["continuation", "context", "root"];

pub(super) struct Async;

fn task_type(module: &mut Module, protocol: &Protocol) -> Type {
    record(module, &[Type::PTR; TASK_FIELDS.len()], protocol)
}

fn task_field(e: &mut Emitter, instance: &Instance, name: &str) -> Slot {
    let (ty, index) = (task_type(e.build.module, &instance.protocol), TASK_FIELDS.iter().position(|&it| it == name));
    e.field(name, ty, instance.handle, index.expect("a task has this field"))
}

fn task_part(e: &mut Emitter, protocol: &Protocol, task: Value, part: Part) -> Slot {
    let ty = task_type(e.build.module, protocol);
    e.field(part.name(), ty, task, part.index(protocol, TASK_FIELDS.len()))
}

/// Leaves by the tail call `leave`, a function and its arguments. Gives whether the task is then being destroyed.
fn suspend_point(e: &mut Emitter, resume: Value, projection: &str, leave: &[Value]) -> Value {
    let ty = e.build.module.types.tuple(vec![Type::PTR, Type::I1]);
    let args = [&[int(0), resume, e.support(projection)], leave].concat();
    let arguments = e.build.intrinsic("resumed.with", CoroSuspendAsync, ty, args);
    e.extract("destroy", arguments.into(), 1)
}

fn go_on_unless(e: &mut Emitter, destroy: Value) {
    let destroyed = e.exit_block(Exit::Destroy);
    e.unless(destroy, "resumed", destroyed);
}

fn call_continuation(e: &mut Emitter, instance: &Instance, continuation: Value, destroy: bool) {
    let slot = task_field(e, instance, "context");
    let context = e.get("its.context", slot);
    let call = e.build.call("", Type::VOID, continuation, &[context, Value::bool(destroy)]);
    let data = &mut e.build.function[call];
    data.attrs.param_mut(0).add(AttrKind::SwiftAsync);
    if let Op::Call(site) = &mut data.op {
        site.convention = Convention::SwiftTailCc;
    }
}

/// The coroutine's address relative to this global, and the size of its context, which splitting will raise.
fn define_function_pointer(module: &mut Module, coroutine: &Function) {
    let name = format!("{}.afp", coroutine.name());
    let [code, itself] = [&**coroutine.name(), &name].map(|name| {
        let address = Value::Global(module.symbol(name));
        module.intern(Constant::Expr(Type::I64, Op::Cast(CastOp::PtrToInt), vec![address]))
    });
    let distance = module.intern(Constant::Expr(Type::I64, Op::Binary(BinaryOp::Sub), vec![code, itself]));
    let distance = module.intern(Constant::Expr(Type::I32, Op::Cast(CastOp::Trunc), vec![distance]));
    let ty = module.types.intern(TypeData::Struct(StructType { name: None, fields: vec![Type::I32; 2], packed: true }));
    let initializer = Some(module.intern(Constant::Aggregate(ty, vec![distance, int(HEADER_BYTES)])));
    let header = Header::new(name, Linkage::External, coroutine.header.origin);
    module.define(Variable { header, ty, constant: false, initializer });
}

/// The function that a suspend leaves by is inlined, so it cannot be the awaited coroutine itself.
fn define_entrance(module: &mut Module, coroutine: &Function) {
    let origin = coroutine.header.origin;
    let header = Header::new(format!("{}.enter", coroutine.name()), Linkage::Internal, origin);
    let mut entrance = Function { header, ..coroutine.clone() };
    *entrance.attrs.function_mut() = Default::default();
    let (entry, callee) = (entrance.append_block("entry", origin), Value::Global(module.define(coroutine.clone())));
    let args: Vec<_> = (0..coroutine.params.len() as u32).map(Value::Param).collect();
    let mut build = Builder::new(module, &mut entrance, origin);
    let call = build.call("", Type::VOID, callee, &args);
    if let Op::Call(site) = &mut build.function[call].op {
        site.tail = Some(Tail::MustTail);
    }
    build.function[call].attrs.function_mut().add(AttrKind::NoInline);
    build.ret(None);
    build.append_to(entry);
    module.define(entrance);
}

impl AbiEmitter for Async {
    fn signature(&self, _: &mut Module, protocol: &Protocol) -> (Type, &'static [&'static str]) {
        (
            Type::VOID,
            if protocol.result == Ty::Nothing { &["context", "task"] } else { &["context", "task", "result.out"] },
        )
    }

    fn declare(&self, module: &mut Module, function: &mut Function, _: &ast::Function) {
        function.convention = Convention::SwiftTailCc;
        function.attrs.param_mut(0).add(AttrKind::SwiftAsync);
        define_function_pointer(module, function);
        define_entrance(module, function);
    }

    fn check(&self, _: &Module, _: &Function, source: &ast::Function, throws: Option<Span>) -> Refusal {
        let Some(span) = throws else { return Ok(()) };
        let message = "under the async ABI no exception may leave a coroutine, but one from here could";
        let help = "A coroutine that awaits has left the stack by a tail call, so unwinding would not find it. \
                    Catch the exception in this coroutine, or choose another ABI.";
        Err(Diagnostic::error(Code::Inexpressible, span, message)
            .with_label(source.name.span, "in this coroutine")
            .with_help(help))
    }

    fn purpose_of_handle(&self) -> &'static str {
        "the task of the called coroutine"
    }

    fn begin(&self, e: &mut Emitter) {
        let pointer = Value::Global(e.build.module.symbol(&format!("{}.afp", e.build.function.name())));
        let id =
            e.build.intrinsic("id", CoroIdAsync, Type::TOKEN, [int(HEADER_BYTES), int(CONTEXT_ALIGN), int(0), pointer]);
        e.frame.handle = e.build.intrinsic("handle", CoroBegin, Type::PTR, [id.into(), Value::NULL]).into();
    }

    fn suspend(&self, e: &mut Emitter, value: Option<Value>) {
        if let Some(value) = value {
            let slot = task_part(e, &e.source.protocol, TASK, Part::Value);
            e.set(slot, value);
        }
        let resume = e.build.intrinsic("resume", CoroAsyncResume, Type::PTR, []).into();
        let destroy = suspend_point(e, resume, "async.own_context", &[e.support("async.park"), TASK, resume, CONTEXT]);
        go_on_unless(e, destroy);
    }

    fn delegate(&self, e: &mut Emitter, call: &Call, args: Vec<Value>) -> Option<Value> {
        let result = e.value_type(&e.program.functions[call.callee].protocol.result);
        let result = result.map(|ty| result_in_memory(e, ty));
        let resume = e.build.intrinsic("resume", CoroAsyncResume, Type::PTR, []).into();
        let (pointer, entrance) = (e.global(call.callee, ".afp"), e.global(call.callee, ".enter"));
        let name = format!("{}.context", call.name.text);
        let context = e.call_support(&name, "async.new_context", &[pointer, CONTEXT, resume]);
        e.keep_for("the async context of the called coroutine", context);
        let leave: Vec<_> =
            [entrance, context, TASK].into_iter().chain(result.map(Slot::address)).chain(args).collect();
        let destroy = suspend_point(e, resume, "async.caller_context", &leave);
        e.call_support("", "free", &[context]);
        go_on_unless(e, destroy);
        result.map(|slot| e.get("result", slot))
    }

    fn end(&self, e: &mut Emitter, result: Option<Value>, Ends { destroyed, out }: Ends) {
        if let Some(result) = result {
            e.build.store(result, RESULT);
        }
        let was_destroyed = e.variable("destroyed", Type::I1);
        e.write(was_destroyed, Value::FALSE);
        e.build.jump(out);
        e.start(destroyed);
        e.write(was_destroyed, Value::TRUE);
        e.enter(out);
        let args = [e.frame.handle, Value::FALSE, e.support("async.return"), CONTEXT, e.read(was_destroyed)];
        e.build.intrinsic("", CoroEndAsync, Type::VOID, args);
        e.build.unreachable();
    }

    fn start(&self, e: &mut Emitter, call: &Call, args: Vec<Value>, owner: Owner) -> Instance {
        let mut instance = Instance::of(e, call, owner, Value::NULL);
        let (ty, name) = (task_type(e.build.module, &instance.protocol), format!("{}.task", call.name.text));
        instance.handle = if owner == Owner::Handle { allocate(e, &name, ty) } else { e.alloca(&name, ty) };
        let header = [e.global(call.callee, ".afp"), Value::NULL, e.support("async.finished")];
        let root = e.call_support("root", "async.new_context", &header);
        for (name, value) in [("continuation", Value::NULL), ("root", root)] {
            let slot = task_field(e, &instance, name);
            e.set(slot, value);
        }
        let result = (instance.protocol.result != Ty::Nothing).then(|| self.slot(e, &instance, Part::Result).address());
        let args: Vec<_> = [root, instance.handle].into_iter().chain(result).chain(args).collect();
        let coroutine = e.global(call.callee, "");
        let call = e.build.call("", Type::VOID, coroutine, &args);
        keep_out_of_coroutines(e, call);
        instance
    }

    fn slot(&self, e: &mut Emitter, instance: &Instance, part: Part) -> Slot {
        task_part(e, &instance.protocol, instance.handle, part)
    }

    fn done(&self, e: &mut Emitter, instance: &Instance) -> Value {
        let slot = task_field(e, instance, "continuation");
        has_no_continuation(e, slot)
    }

    fn resume(&self, e: &mut Emitter, instance: &Instance) {
        let slot = task_field(e, instance, "continuation");
        let continuation = e.get("continuation", slot);
        e.set(slot, Value::NULL);
        call_continuation(e, instance, continuation, false);
    }

    fn destroy(&self, e: &mut Emitter, instance: &Instance) {
        let slot = task_field(e, instance, "continuation");
        if_suspended(e, slot, |e, continuation| call_continuation(e, instance, continuation, true));
        self.release(e, instance);
    }

    fn release(&self, e: &mut Emitter, instance: &Instance) {
        let slot = task_field(e, instance, "root");
        let root = e.get("root", slot);
        e.call_support("", "free", &[root]);
        if instance.owner == Owner::Handle {
            e.call_support("", "free", &[instance.handle]);
        }
    }
}
