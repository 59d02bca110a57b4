//! The coroutine intrinsics: in a coroutine that is not split, in a ramp that is, and in their callers.

use super::Decoder;
use super::landmarks::{Landmarks, promise_offset};
use crate::code::*;
use crate::program::{Callee, Primitive, Program};
use Intrinsic::*;
use coroscope_ir::analysis::Abi;
use coroscope_ir::frame::{Frame, Home};
use coroscope_ir::*;

impl<'a> Decoder<'a> {
    pub(super) fn coroutine_intrinsic(&mut self, inst: Inst, data: &InstData, intrinsic: Intrinsic) {
        let (row, word) = (self.row(inst.into()), self.program.pointer_bytes());
        let (to, own_id) = (row.first, self.landmarks.as_ref().map(|landmarks| Value::Inst(landmarks.id)));
        match data.view() {
            View::CoroId(_) | View::CoroIdRetcon(_) | View::CoroIdAsync(_) => {}
            View::CoroEndResults(_) | View::CoroAsyncSizeReplace(_) => {}
            View::CoroPrepare(prepare) => self.copy(row, prepare.coroutine),
            View::CoroAllocaGet(get) => self.copy(row, get.allocation),
            View::CoroResume(view::CoroResume { handle }) | View::CoroDestroy(view::CoroDestroy { handle }) => {
                let (handle, link) = (self.reg(handle), self.link(Row::default(), data));
                let call = self.through_frame(handle, (intrinsic == CoroDestroy).into());
                let call = self.bound_by(data, 1, call);
                self.unless_unbuilt(inst, |decoder| decoder.emit(Step::Call(Box::new(CallStep { link, ..call }))));
            }
            View::CoroSubfnAddr(subfn) => {
                let (handle, which) = (self.reg(subfn.handle), subfn.is_destroy().into());
                self.coro(CoroStep::Subfunction { to, handle, which });
            }
            View::CoroDone(done) => {
                let (handle, null, width) = (self.reg(done.handle), self.known(0), word as u32 * 8);
                self.load(to, handle, Type::PTR, self.module.types.target().pointer.align);
                self.emit(Step::Compare { predicate: IntPredicate::Eq, width, to, left: to, right: null });
            }
            View::CoroPromise(promise) => {
                let offset = promise_offset(self.module, promise.align.as_int().unwrap_or(1) as u64);
                let bytes = if promise.from_promise == Value::TRUE { offset.wrapping_neg() } else { offset };
                let base = self.reg(promise.pointer);
                self.emit(Step::Offset { to, base, bytes });
            }
            View::OtherIntrinsic(CoroNoop) => {
                let from = self.pooled(&[self.program.noop_frame]);
                self.emit(Step::Move { to: row, from });
            }
            View::CoroAsyncContextAlloc(alloc) => {
                let base = self.reg(alloc.function_pointer);
                self.emit(Step::Offset { to, base, bytes: 4 });
                self.load(to, to, Type::I32, 1);
                self.allocate(None, row, to);
            }
            View::CoroAsyncContextDealloc(dealloc) => {
                let context = self.reg(dealloc.context);
                self.free(None, context);
            }
            View::CoroFree(free) => {
                let frame = self.reg(free.frame);
                self.coro(CoroStep::Free { to, frame });
            }
            View::OtherIntrinsic(CoroIsInRamp) => self.coro(CoroStep::InRamp { to }),
            View::CoroAlloc(alloc) => self.alloc(row, alloc.id, own_id),
            View::CoroBegin(begin) if Some(begin.id) != own_id => match self.split_frame(begin.id) {
                Some(frame) => {
                    let (memory, layout) = (self.reg(begin.memory), Layout { size: frame.size, align: frame.align });
                    self.elide(to, memory, layout);
                }
                None => self.copy(row, begin.memory),
            },
            _ => match self.landmarks.take() {
                Some(landmarks) => {
                    self.own_intrinsic(&landmarks, inst, data);
                    self.landmarks = Some(landmarks);
                }
                None if intrinsic == CoroEnd => {}
                None => self.refuse(format!("`llvm.{}` cannot be run outside a coroutine", intrinsic.name())),
            },
        }
    }

    fn copy(&mut self, to: Row, value: Value) {
        let from = self.reg(value);
        self.emit(Step::Move { to, from });
    }

    fn coro(&mut self, step: CoroStep) {
        self.emit(Step::Coroutine(step));
    }

    fn through_frame(&mut self, handle: Reg, which: u64) -> CallStep {
        let callee = self.fresh(Type::PTR).first;
        self.coro(CoroStep::Subfunction { to: callee, handle, which });
        let shape = Some(CallShape::new(&self.module.types, Type::VOID, &[Type::PTR]));
        CallStep { callee, arguments: vec![handle], shape, ..CallStep::default() }
    }

    /// The frame of the split coroutine whose id this is, if it matters because some frame is elided.
    fn split_frame(&self, id: Value) -> Option<&'a Frame> {
        let frame = self.program.frames_by_id.get(&self.function.definition(id)?.origin)?;
        (!self.program.replay.elisions.is_empty()).then_some(frame)
    }

    fn alloc(&mut self, to: Row, id: Value, own_id: Option<Value>) {
        let (own, split) = (self.function.name(), self.split_frame(id).map(|frame| &frame.function));
        match if Some(id) == own_id { Some(own) } else { split } {
            Some(name) => {
                let begin = self.begins.get(&id).map(|&begin| &self.function[begin]);
                let inlined = begin.iter().flat_map(|it| &self.module.origins[it.origin].inlined_at).copied().collect();
                self.coro(CoroStep::Alloc { to: to.first, coroutine: name.clone(), inlined });
            }
            None => {
                let from = self.known(1);
                self.emit(Step::Move { to, from });
            }
        }
    }

    /// Leaves a call out if it cleans up after the final suspend, and the coroutine unwound before it got there.
    pub(super) fn unless_unbuilt(&mut self, call: Inst, emit: impl FnOnce(&mut Self)) {
        if !self.landmarks.as_ref().is_some_and(|landmarks| landmarks.unbuilt.contains(&call)) {
            return emit(self);
        }
        let to = self.fresh(Type::I1).first;
        self.coro(CoroStep::HasUnwound { to });
        self.when(to, false, emit);
    }

    fn when_resumed(&mut self, emit: impl FnOnce(&mut Self)) {
        let to = self.fresh(Type::I1).first;
        self.coro(CoroStep::InRamp { to });
        self.when(to, false, emit);
    }

    fn own_intrinsic(&mut self, marks: &Landmarks, inst: Inst, data: &InstData) {
        let (row, index) = (self.row(inst.into()), marks.indices.get(&inst).copied());
        let (frame, home) = self.body.coroutine.as_ref().map(|it| (it.frame, it.home)).expect("it has landmarks");
        let from = match data.intrinsic().expect("it is one") {
            CoroSize => self.reg(self.module.int(data.ty, frame.size as i64)),
            CoroAlign => self.reg(self.module.int(data.ty, frame.align as i64)),
            CoroFrame => self.reg(marks.begin.map_or(Value::NULL, Value::Inst)),
            CoroAsyncResume => match index {
                Some(index) => self.entrance(index),
                None => self.known(0),
            },
            CoroBegin => return self.begin(marks, row, view::CoroBegin::of(data).memory, frame, home),
            CoroSave => return index.into_iter().for_each(|index| self.coro(CoroStep::Save(index))),
            suspend @ (CoroSuspend | CoroSuspendRetcon | CoroSuspendAsync) => {
                // Only code that is never reached can hold the suspend of another ABI.
                let index = index.filter(|_| suspend == marks.abi.suspend());
                return index.into_iter().for_each(|index| self.suspend(marks, index, row, data));
            }
            CoroAwaitSuspendVoid | CoroAwaitSuspendBool => return self.await_suspend(row, data),
            CoroAwaitSuspendHandle => return self.transfer(data),
            CoroAllocaAlloc | CoroAllocaFree => return self.scratch(marks, inst, data),
            _ => return self.end(marks, inst, data, home),
        };
        self.emit(Step::Move { to: row, from });
    }

    /// An elided frame is a local of the coroutine's caller, so it is made at the call, which may be inlined by now.
    fn elide(&mut self, to: Reg, memory: Reg, layout: Layout) {
        let mut calls = self.module.origins[self.origin].inlined_at.iter().copied();
        let call = calls.rfind(|&call| self.module.is_own(call)).unwrap_or_default();
        let own = std::mem::replace(&mut self.fault_place, call);
        self.coro(CoroStep::Elide { to, memory, layout });
        self.fault_place = own;
    }

    fn entrance(&mut self, index: u32) -> Reg {
        self.pooled(&[Program::address_of(self.callee + 1 + index as Callee)])
    }

    fn begin(&mut self, marks: &Landmarks, to: Row, memory: Value, frame: Layout, home: Home) {
        let id = &self.function[marks.id];
        match home {
            Home::Own => {
                let memory = self.reg(memory);
                self.elide(to.first, memory, frame);
            }
            Home::Buffer { .. } => self.copy(to, view::CoroIdRetcon::of(id).buffer),
            Home::Allocated { .. } => {
                let id = view::CoroIdRetcon::of(id);
                let (size, buffer) = (self.known(frame.size), self.reg(id.buffer));
                self.allocate(Some(id.alloc), to, size);
                self.store(to.first, buffer, Type::PTR, 1);
            }
            Home::Context { offset } => {
                let base = self.reg(view::CoroIdAsync::of(id).context());
                self.emit(Step::Offset { to: to.first, base, bytes: offset });
            }
        }
        self.coro(CoroStep::Begin { frame: to.first });
    }

    fn suspend(&mut self, marks: &Landmarks, index: u32, result: Row, data: &InstData) {
        if data.as_coro_suspend().is_none_or(|suspend| suspend.save.as_inst().is_none()) {
            self.coro(CoroStep::Save(index));
        }
        let types = match marks.abi {
            Abi::Switch => {
                let from = self.known(0xff);
                self.emit(Step::Move { to: result, from });
                return self.resumes_here(index, result, data.is_final_suspend());
            }
            Abi::Async => {
                let suspend = view::CoroSuspendAsync::of(data);
                self.leave(suspend.callee, suspend.arguments);
                self.module.types.unpacked(data.ty)
            }
            Abi::Retcon | Abi::Once => {
                if marks.abi == Abi::Once {
                    self.when_resumed(|it| it.emit(Step::Trap("a `retcon.once` coroutine suspended a second time")));
                }
                let continuation = self.entrance(index);
                self.give(self.function.result, Some(continuation), view::CoroSuspendRetcon::of(data).yielded);
                self.prototype(marks.id).iter().flat_map(|it| it.params.iter().skip(1)).map(|param| param.ty).collect()
            }
        };
        let (arguments, parts) = self.arguments(&types);
        self.resumes_here(index, arguments, false);
        self.pack(result, data.ty, &parts);
    }

    /// Registers in a row for values of these types: all of them, and each.
    fn arguments(&mut self, types: &[Type]) -> (Row, Vec<(Reg, Type)>) {
        let first = self.body.registers;
        let parts = types.iter().map(|&ty| (self.fresh(ty).first, ty)).collect();
        (Row { first, cells: self.body.registers - first }, parts)
    }

    fn resumes_here(&mut self, index: u32, arguments: Row, is_final: bool) {
        let suspend = Suspend { step: self.body.steps.len() as u32, arguments, is_final, origin: self.origin };
        self.body.coroutine.as_mut().expect("it has a suspend").suspends[index as usize] = suspend;
    }

    /// Returns a `ty` made of a continuation and values.
    fn give(&mut self, ty: Type, continuation: Option<Reg>, values: &[Value]) {
        let mut parts: Vec<_> = continuation.map(|reg| (reg, Type::PTR)).into_iter().collect();
        parts.extend(values.iter().map(|&value| (self.reg(value), self.type_of(value))));
        let result = self.fresh(ty);
        self.pack(result, ty, &parts);
        self.emit(Step::Return(result));
    }

    /// Returns nothing, after a tail call if there is a callee.
    fn leave(&mut self, callee: Option<Value>, arguments: &[Value]) {
        if let Some(callee) = callee {
            self.coro(CoroStep::HandOver);
            let call = CallStep { is_tail: true, ..self.call_of(callee, arguments) };
            self.emit(Step::Call(Box::new(call)));
        }
        self.emit(Step::Return(Row::default()));
    }

    fn await_suspend(&mut self, result: Row, data: &InstData) {
        let call = view::CoroAwaitSuspend::of(data);
        let call =
            CallStep { link: self.link(result, data), ..self.call_of(call.wrapper, &[call.awaiter, call.handle]) };
        self.emit(Step::Call(Box::new(self.bound_by(data, 2, call))));
    }

    /// The ramp has its own result to return, so it goes on after the transfer.
    fn transfer(&mut self, data: &InstData) {
        let next = self.fresh(Type::PTR);
        self.await_suspend(next, data);
        self.coro(CoroStep::HandOver);
        self.when_resumed(|decoder| {
            let call = CallStep { is_tail: true, ..decoder.through_frame(next.first, 0) };
            decoder.emit(Step::Call(Box::new(call)));
            decoder.emit(Step::Return(Row::default()));
        });
        let call = self.through_frame(next.first, 0);
        self.emit(Step::Call(Box::new(call)));
    }

    fn end(&mut self, marks: &Landmarks, inst: Inst, data: &InstData, home: Home) {
        let begin = marks.begin.filter(|&begin| marks.cfg.precedes(begin, inst));
        if begin.is_some() {
            self.coro(if data.is_unwinding_end() { CoroStep::UnwindingEnd } else { CoroStep::End });
        }
        if let (Some(begin), Home::Allocated { .. }) = (begin, home) {
            let frame = self.reg(begin.into());
            self.free(Some(view::CoroIdRetcon::of(&self.function[marks.id]).dealloc), frame);
        }
        match marks.abi {
            _ if data.is_unwinding_end() => {}
            Abi::Switch => self.when_resumed(|decoder| decoder.leave(None, &[])),
            Abi::Async if let Some(end) = data.as_coro_end_async() => self.leave(end.callee, end.arguments),
            Abi::Async => self.leave(None, &[]),
            Abi::Retcon | Abi::Once => {
                if let Some(prototype) = self.prototype(marks.id).filter(|_| marks.abi == Abi::Once) {
                    let token = data.as_coro_end().and_then(|end| self.function.definition(end.results));
                    let results =
                        token.and_then(InstData::as_coro_end_results).map_or(&[][..], |results| results.values);
                    self.when_resumed(|decoder| decoder.give(prototype.result, None, results));
                }
                let null = self.known(0);
                self.give(self.function.result, Some(null), &[]);
            }
        }
    }

    /// `coro.alloca.alloc` and `coro.alloca.free`. The token holds the memory's address.
    fn scratch(&mut self, marks: &Landmarks, inst: Inst, data: &InstData) {
        let token = data.as_coro_alloca_free().map_or(inst.into(), |free| free.allocation);
        let Value::Inst(alloc) = token else { return };
        let Some(request) = self.function[alloc].as_coro_alloca_alloc() else { return };
        let (memory, size) = (self.row(token), self.reg(request.size));
        let retcon = self.function[marks.id].as_coro_id_retcon();
        match (inst == alloc, self.outlives_suspend(marks, alloc)) {
            (true, true) => self.allocate(retcon.map(|id| id.alloc), memory, size),
            (false, true) => self.free(retcon.map(|id| id.dealloc), memory.first),
            (true, false) => {
                let align = request.align.as_int().unwrap_or(1).max(1) as u64;
                self.emit(Step::Alloca(Local { to: memory.first, count: size, size: 1, align, is_kept: true }));
            }
            (false, false) => self.emit(Step::StackRestore { saved: memory.first }),
        }
    }

    /// The coroutine's own allocator if it has one, else the C library's, which a program may replace or lack.
    fn allocator(&mut self, own: Option<Value>, name: &str, primitive: Primitive) -> Reg {
        match own.or_else(|| self.module.find(name).map(Value::Global)) {
            Some(function) => self.reg(function),
            None => self.pooled(&[Program::primitive(primitive)]),
        }
    }

    fn allocate(&mut self, own: Option<Value>, result: Row, size: Reg) {
        let callee = self.allocator(own, "malloc", Primitive::Allocate);
        self.call(callee, &[size], Link { result, unwind: None });
    }

    fn free(&mut self, own: Option<Value>, memory: Reg) {
        let callee = self.allocator(own, "free", Primitive::Free);
        self.call(callee, &[memory], Link::default());
    }

    /// What an async resume function does first: it has the projection function find its own context.
    pub(super) fn async_entrance(&mut self) {
        let suspend = self.program.targets[self.callee as usize].suspend.expect("each entrance has one");
        let data = &self.function[suspend];
        let (arguments, parts) = self.arguments(&self.module.types.unpacked(data.ty));
        let suspend = view::CoroSuspendAsync::of(data);
        let (passed, _) = parts[suspend.context_index()];
        let (projection, context) = (self.reg(self.function.without_casts(suspend.projection)), self.fresh(Type::PTR));
        self.call(projection, &[passed], Link { result: context, unwind: None });
        self.coro(CoroStep::Continue { context: context.first, arguments });
    }
}
