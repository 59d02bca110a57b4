//! The returned-continuation ABIs, which Swift's accessors use. There is no handle and no index: each suspend returns
//! the function that carries on from it, together with the values that it yields.
//!
//! ```llvm
//! ; retcon.ll, as written
//! define { ptr, i32 } @f(ptr %buffer, i32 %n) presplitcoroutine {
//!   %stop = call i1 (...) @llvm.coro.suspend.retcon.i1(i32 %n)
//!   call void @print(i32 %n)
//!   call void @llvm.coro.end(…)
//!
//! ; retcon.ll, after coro-split
//! define { ptr, i32 } @f(ptr %buffer, i32 %n) {
//!   store i32 %n, ptr %n.slot
//!   %result = insertvalue { ptr, i32 } poison, ptr @f.resume.0, 0       ; the continuation
//!   %result.1 = insertvalue { ptr, i32 } %result, i32 %n, 1             ; the value that is yielded
//!   ret { ptr, i32 } %result.1
//! }
//! define internal { ptr, i32 } @f.resume.0(ptr %buffer, i1 %stop.arg) {
//!   %n.reload = load i32, ptr %n.slot
//!   call void @print(i32 %n.reload)
//!   %result = insertvalue { ptr, i32 } poison, ptr null, 0              ; no continuation: it has ended
//!   ret { ptr, i32 } %result
//! }
//! ```
//!
//! The frame lies in the caller's buffer if it fits. Otherwise it comes from the allocator, and the buffer holds its
//! address. Under `retcon.once` a coroutine suspends only once, so its continuation returns plain results.

use super::{AbiRules, continuation};
use crate::PassContext;
use crate::coro::allocator::Allocator;
use crate::coro::split::clones::{Draft, RampAndClones, Rewrite, Template};
use coroscope_ir::analysis::Abi;
use coroscope_ir::frame::{CloneRole, Home};
use coroscope_ir::*;
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub struct RetconAbi {
    buffer: Layout,
    /// A function whose type and attributes each continuation takes.
    prototype: Rc<Function>,
    allocator: Allocator,
}

impl AbiRules for RetconAbi {
    fn allocator(&self) -> Option<Allocator> {
        Some(self.allocator)
    }

    fn resumes_with_swifterror(&self) -> bool {
        self.prototype.attrs.sets().iter().any(|set| set.has(AttrKind::SwiftError))
    }

    fn home(&self, frame: Layout) -> Home {
        let Layout { size, align } = self.buffer;
        if self.fits_in_buffer(frame) { Home::Buffer { size } } else { Home::Allocated { size, align } }
    }

    fn cut(&self, context: &mut PassContext, mut template: Template) -> RampAndClones {
        let module = &mut *context.module;
        if !self.fits_in_buffer(template.frame.layout) {
            self.free_frame_at_ends(module, &mut template);
        }
        let symbols = continuation::symbols(module, &template);
        let suspends = template.shape.suspends.iter().map(|suspend| suspend.inst);
        let continuations: FxHashMap<Inst, Symbol> = suspends.zip(symbols.iter().copied()).collect();

        let mut clones = Vec::new();
        for (number, symbol) in symbols.into_iter().enumerate() {
            let draft = self.draft_continuation(module, &template, number, symbol);
            let clone = self.finish(module, &template, draft, &continuations);
            clones.push((clone, CloneRole::Continuation { suspend: number }));
        }
        // The ramp may now return a null continuation with poison beside it, so its result promises nothing any more.
        let mut ramp = template.draft_ramp();
        *ramp.function.attrs.result_mut() = ramp.function.attrs.result().passing();
        RampAndClones { ramp: self.finish(module, &template, ramp, &continuations), clones }
    }
}

impl RetconAbi {
    pub fn new(module: &Module, function: &Function, id: Inst) -> RetconAbi {
        let id = view::CoroIdRetcon::of(&function[id]);
        let number = |operand: Value| operand.as_int().unwrap_or_default() as u64;
        let prototype = module.function_at(function.without_casts(id.prototype));
        RetconAbi {
            buffer: Layout { size: number(id.size), align: number(id.align).max(1) },
            prototype: Rc::clone(prototype.expect("the verifier found the prototype")),
            allocator: Allocator {
                allocate: function.without_casts(id.alloc),
                free: function.without_casts(id.dealloc),
            },
        }
    }

    fn fits_in_buffer(&self, frame: Layout) -> bool {
        frame.size <= self.buffer.size && frame.align <= self.buffer.align
    }

    /// How aligned a pointer in the buffer is. The buffer may be aligned less than a pointer usually is.
    fn pointer_align(&self, module: &Module) -> u64 {
        self.buffer.align.min(module.types.target().pointer.align)
    }

    /// By an end, the results have been reloaded from the frame, since reloads stand at the top of a block.
    fn free_frame_at_ends(&self, module: &mut Module, template: &mut Template) {
        let (function, shape) = (&mut template.function, template.shape);
        let has_frame = |&end: &Inst| shape.cfg.precedes(shape.begin, end);
        let ends: Vec<_> = function.calls_of(Intrinsic::CoroEnd).filter(has_frame).collect();
        let mut patch = Patch::default();
        for end in ends {
            let origin = function[end].origin;
            let mut builder = Builder::new(module, function, origin);
            self.allocator.free(&mut builder, shape.begin.into());
            let free = builder.take();
            // The call is part of what the end does.
            function.move_lines(end, &free);
            patch.insert_before(end, free);
        }
        patch.apply(function);
    }

    /// A continuation's first parameter is the buffer, and its other parameters are the suspend's result.
    fn draft_continuation(&self, module: &mut Module, template: &Template, number: usize, symbol: Symbol) -> Draft {
        let prototype = &self.prototype;
        let mut clone = template.empty_clone(module, symbol, prototype.signature, prototype.convention);
        // The last result is a null continuation with poison beside it, so only the way of returning it is kept.
        let param_attrs = (0..clone.params.len()).map(|index| prototype.attrs.param(index).clone()).collect();
        clone.attrs = Attributes::new(clone.attrs.function().clone(), prototype.attrs.result().passing(), param_attrs);

        let buffer = Value::Param(0);
        clone.params[0].name = Some("buffer".into());
        let mut arguments = Vec::new();
        for (index, param) in clone.params.iter_mut().enumerate().skip(1) {
            param.name = Some(format!("arg{index}").into());
            // A `swifterror` slot is not a value, and cannot be part of the suspend's result.
            let is_slot = prototype.attrs.param(index).has(AttrKind::SwiftError);
            arguments.push(if is_slot { Value::Poison(Type::PTR) } else { Value::Param(index as u32) });
        }

        let mut frame = buffer;
        if !self.fits_in_buffer(template.frame.layout) {
            let (entry, align) = (clone.entry(), self.pointer_align(module));
            let mut builder = Builder::new(module, &mut clone, template.function[template.shape.begin].origin);
            frame = builder.load_aligned("frame", Type::PTR, buffer, align);
            builder.append_to(entry);
        }
        continuation::draft(module, template, number, clone, frame, &arguments)
    }

    /// Lowers the intrinsics of a draft. `continuations` gives the function that goes on from each suspend.
    fn finish(
        &self,
        module: &mut Module,
        template: &Template,
        draft: Draft,
        continuations: &FxHashMap<Inst, Symbol>,
    ) -> Function {
        let shape = template.shape;
        let returns_results = shape.abi == Abi::Once && !draft.is_ramp();
        draft.finish(module, |builder, original, data| match data.view() {
            _ if original == shape.id => Rewrite::Replace(Value::NONE),
            _ if original == shape.begin => Rewrite::Replace(self.make_frame(builder, template)),
            View::CoroEnd(_) if data.is_unwinding_end() => Rewrite::Replace(Value::NONE),
            View::CoroEnd(end) if returns_results => {
                let results = builder.function.definition(end.results).map(|results| results.args.to_vec());
                return_members(builder, &results.unwrap_or_default())
            }
            View::CoroEnd(_) => return_members(builder, &[Value::NULL]),
            // A `retcon.once` coroutine must not suspend a second time.
            View::CoroSuspendRetcon(_) if returns_results => {
                builder.intrinsic("", Intrinsic::Trap, Type::VOID, []);
                builder.unreachable();
                Rewrite::Leave
            }
            View::CoroSuspendRetcon(suspend) => {
                let continuation = Value::Global(continuations[&original]);
                return_members(builder, &[&[continuation], suspend.yielded].concat())
            }
            _ => Rewrite::Keep,
        })
    }

    /// Builds what stands for `coro.begin`, and returns the frame's address.
    fn make_frame(&self, builder: &mut Builder, template: &Template) -> Value {
        let buffer = view::CoroIdRetcon::of(&template.function[template.shape.id]).buffer;
        let frame = template.frame.layout;
        if self.fits_in_buffer(frame) {
            return buffer;
        }
        let memory = self.allocator.allocate(builder, "frame", Value::Int(Type::I64, frame.size as i64));
        builder.store_aligned(memory, buffer, self.pointer_align(builder.module));
        memory
    }
}

/// Builds a `ret` of a result that has these members. Any further members are poison.
fn return_members(builder: &mut Builder, members: &[Value]) -> Rewrite {
    let ty = builder.function.result;
    let result = (ty != Type::VOID).then(|| builder.pack("result", ty, members));
    builder.ret(result);
    Rewrite::Leave
}
