//! The async ABI, which Swift's async functions use. This is continuation-passing style: to suspend is to make a tail
//! call, and to pass the callee the function that carries on afterwards.
//!
//! The caller allocates a *context*, of the size that it finds in the coroutine's async function pointer. The frame
//! lies in that context, behind the front end's own header. A continuation is passed some context, from which the
//! suspend's *projection* function leads back to the context of this coroutine.
//!
//! ```llvm
//! ; async.ll, as written
//! define swifttailcc void @f(ptr swiftasync %context, i32 %n) presplitcoroutine {
//!   %resume = call ptr @llvm.coro.async.resume()
//!   %passed = call … @llvm.coro.suspend.async…(i32 0, ptr %resume, ptr @project, ptr @wait, ptr %resume, ptr %context)
//!   call void @print(i32 %n)
//!
//! ; async.ll, after coro-split
//! define swifttailcc void @f(ptr swiftasync %context, i32 %n) {
//!   %frame = getelementptr inbounds i8, ptr %context, i64 16
//!   store i32 %n, ptr %n.slot
//!   musttail call swifttailcc void @wait(ptr @f.resume.0, ptr %context)
//!   ret void
//! }
//! define internal swifttailcc void @f.resume.0(ptr swiftasync %passed.context) {
//!   %context = call ptr @project(ptr %passed.context)
//!   %frame = getelementptr inbounds i8, ptr %context, i64 16
//!   %n.reload = load i32, ptr %n.slot
//!   call void @print(i32 %n.reload)
//! ```

use super::{AbiRules, continuation};
use crate::PassContext;
use crate::coro::async_pointer;
use crate::coro::split::clones::{Draft, RampAndClones, Rewrite, Template, set_tail};
use coroscope_ir::frame::{CloneRole, Home};
use coroscope_ir::*;
use coroscope_llvm::verify::tail_call_mismatch;

pub struct AsyncAbi {
    /// The size of the front end's header, and the alignment of the whole context.
    header: Layout,
    /// Which of the coroutine's parameters is its context.
    context_index: usize,
    function_pointer: Value,
}

impl AbiRules for AsyncAbi {
    fn max_align(&self) -> u64 {
        self.header.align
    }

    fn home(&self, frame: Layout) -> Home {
        Home::Context { offset: self.frame_offset(frame) }
    }

    fn cut(&self, context: &mut PassContext, mut template: Template) -> RampAndClones {
        let frame = template.frame.layout;
        let size = (self.frame_offset(frame) + frame.size).next_multiple_of(self.header.align);
        let size = context.module.int(Type::I32, size as i64);
        async_pointer::set_context_size(context, template.symbol, self.function_pointer, size);

        let module = &mut *context.module;
        let symbols = continuation::symbols(module, &template);
        name_continuations(&mut template, &symbols);
        let mut clones = Vec::new();
        for (number, symbol) in symbols.into_iter().enumerate() {
            let draft = self.draft_continuation(module, &template, number, symbol);
            clones.push((self.finish(module, &template, draft), CloneRole::Continuation { suspend: number }));
        }
        RampAndClones { ramp: self.finish(module, &template, template.draft_ramp()), clones }
    }
}

impl AsyncAbi {
    pub fn new(function: &Function, id: Inst) -> AsyncAbi {
        let id = view::CoroIdAsync::of(&function[id]);
        let number = |operand: Value| operand.as_int().unwrap_or_default() as u64;
        AsyncAbi {
            header: Layout { size: number(id.size), align: number(id.align).max(1) },
            context_index: number(id.context_index) as usize,
            function_pointer: function.without_casts(id.function_pointer),
        }
    }

    fn frame_offset(&self, frame: Layout) -> u64 {
        self.header.size.next_multiple_of(frame.align)
    }

    /// Builds the address of the frame in a context.
    fn frame_in(&self, builder: &mut Builder, context: Value, template: &Template) -> Value {
        builder.offset("frame", context, self.frame_offset(template.frame.layout) as i64)
    }

    /// A continuation has one parameter for each member of the suspend's result.
    fn draft_continuation(&self, module: &mut Module, template: &Template, number: usize, symbol: Symbol) -> Draft {
        let coroutine = &template.function;
        let data = &coroutine[template.shape.suspends[number].inst];
        let suspend = view::CoroSuspendAsync::of(data);
        let signature = module.types.function(Type::VOID, module.types.unpacked(data.ty));
        let mut clone = template.empty_clone(module, symbol, signature, coroutine.convention);

        let passed_index = suspend.context_index();
        for (index, param) in clone.params.iter_mut().enumerate() {
            let name = if index == passed_index { "passed.context".into() } else { format!("arg{index}").into() };
            param.name = Some(name);
        }
        if coroutine.attrs.param(self.context_index).has(AttrKind::SwiftAsync) {
            clone.attrs.param_mut(passed_index).add(AttrKind::SwiftAsync);
        }
        if (1..clone.params.len()).contains(&suspend.swiftself_index()) {
            clone.attrs.param_mut(suspend.swiftself_index()).add(AttrKind::SwiftSelf);
        }

        let arguments: Vec<_> = (0..clone.params.len() as u32).map(Value::Param).collect();
        let entry = clone.entry();
        let mut builder = Builder::new(module, &mut clone, data.origin);
        let projection = coroutine.without_casts(suspend.projection);
        let own_context = builder.call("context", Type::PTR, projection, &[arguments[passed_index]]);
        let frame = self.frame_in(&mut builder, own_context.into(), template);
        builder.append_to(entry);
        continuation::draft(module, template, number, clone, frame, &arguments)
    }

    /// Lowers the intrinsics of a draft.
    fn finish(&self, module: &mut Module, template: &Template, draft: Draft) -> Function {
        let context = Value::Param(self.context_index as u32);
        draft.finish(module, |builder, original, data| match data.view() {
            _ if original == template.shape.id || data.is_unwinding_end() => Rewrite::Replace(Value::NONE),
            _ if original == template.shape.begin => Rewrite::Replace(self.frame_in(builder, context, template)),
            View::CoroSuspendAsync(suspend) => leave(builder, suspend.callee, suspend.arguments),
            View::CoroEndAsync(end) => leave(builder, end.callee, end.arguments),
            View::CoroEnd(_) => leave(builder, None, &[]),
            _ => Rewrite::Keep,
        })
    }
}

/// Replaces each `coro.async.resume` by the continuation of the suspend that it belongs to, or by null if it has none.
fn name_continuations(template: &mut Template, symbols: &[Symbol]) {
    let function = &mut template.function;
    let mut patch = Patch::default();
    for resume in function.calls_of(Intrinsic::CoroAsyncResume) {
        patch.replace(resume, Value::NULL);
    }
    for (suspend, &symbol) in template.shape.suspends.iter().zip(symbols) {
        let resume = function.without_casts(view::CoroSuspendAsync::of(&function[suspend.inst]).resume);
        if function.definition(resume).is_some_and(|data| data.is(Intrinsic::CoroAsyncResume)) {
            patch.replace_uses(resume, Value::Global(symbol));
        }
    }
    patch.apply(function);
}

/// Builds a tail call of `callee`, if there is one, and a `ret`.
fn leave(builder: &mut Builder, callee: Option<Value>, arguments: &[Value]) -> Rewrite {
    if let Some(callee) = callee {
        tail_call(builder, callee, arguments);
    }
    builder.ret(None);
    Rewrite::Leave
}

/// Builds a guaranteed tail call where the calling convention allows one, and otherwise a call that only asks to be
/// one.
fn tail_call(builder: &mut Builder, callee: Value, arguments: &[Value]) {
    let callee = builder.function.without_casts(callee);
    let known_result = builder.module.function_at(callee).map(|function| function.result);
    let call = builder.call("", known_result.unwrap_or(Type::VOID), callee, arguments);
    let function = &mut *builder.function;
    if let Some(InstData { op, args, attrs, .. }) = forwarded_call(builder.module, &function[call]) {
        (function[call].op, function[call].args, function[call].attrs) = (op, args, attrs);
    }
    // An unknown callee is taken to have the coroutine's own convention.
    let own_convention = function.convention;
    if let (None, Op::Call(site)) = (known_result, &mut function[call].op) {
        site.convention = own_convention;
    }
    // The end of a coroutine may pass on a local that no suspend moved off the stack. A tail call would free it.
    let tail = if arguments.iter().any(|&argument| is_stack_address(function, argument)) {
        None
    } else if tail_call_mismatch(builder.module, function, &function[call]).is_some() {
        Some(Tail::Tail)
    } else {
        Some(Tail::MustTail)
    };
    set_tail(&mut function[call], tail);
}

/// The call that inlining this one would leave, if its callee is `alwaysinline` and only passes its arguments on.
/// Swift leaves each suspend through such a function, and counts on LLVM to inline it: its arguments need more
/// registers than those of the call that it stands for.
fn forwarded_call(module: &Module, call: &InstData) -> Option<InstData> {
    let view::Call { callee, arguments, site } = call.as_call()?;
    let callee =
        module.function_at(callee).filter(|it| it.has(AttrKind::AlwaysInline) && it.signature == site.signature)?;
    let [inner, ret] = callee[*callee.order.first()?].insts[..] else { return None };
    let copies = callee.attrs.sets().iter().any(|set| set.has(AttrKind::ByVal) || set.has(AttrKind::SwiftError));
    let mut inner = callee[inner].clone();
    for arg in &mut inner.args {
        if let Value::Param(index) = *arg {
            *arg = arguments[index as usize];
        }
    }
    (inner.as_call().is_some()
        && inner.ty == Type::VOID
        && callee.result == Type::VOID
        && callee[ret].op == Op::Ret
        && !copies)
        .then_some(inner)
}

/// Whether this value is an `alloca`, or is computed from one by casts and offsets.
fn is_stack_address(function: &Function, mut value: Value) -> bool {
    while let Some(data) = function.definition(value) {
        value = match data.view() {
            View::Alloca(_) => return true,
            View::Gep(gep) => gep.base,
            View::Cast(cast) => cast.value,
            View::Freeze(freeze) => freeze.value,
            View::Binary(binary) => binary.left,
            _ => return false,
        };
    }
    false
}
