//! Coroutines and their callers, as far as they are alike under every ABI.

use super::Emitter;
use super::abi::{Ends, Instance, Owner, Part};
use super::expr::NOTHING;
use super::scopes::{Cleanup, Exit};
use crate::ast::{Binding, Block, Builtin, Call, Expr};
use crate::check::Thrower;
use crate::ty::Ty;
use coroscope_ir::Value;
use coroscope_ir::debug_info::{ConstructKind, SuspendKind};
use coroscope_ir::diag::Span;
use std::rc::Rc;

impl<'a> Emitter<'a> {
    pub(super) fn coroutine(&mut self) {
        let abi = self.program.abi;
        let [returned, destroyed, unwound, out] =
            ["final", "cleanup", "unwind", "out"].map(|name| self.new_block(name));
        let exception = self.open_function(returned, unwound);
        self.open_target(Exit::Destroy, destroyed);
        self.frame.out = Some(out);
        for index in 0..self.build.function.params.len() - self.source.params.len() {
            let param = Value::Param(index as u32);
            self.keep_for(abi.purpose_of(self.build.function.value_name(param)), param);
        }
        abi.begin(self);
        self.parameters();
        self.block(&self.source.body);
        self.enter(returned);
        self.mark_closing_brace();
        let result = self.result.map(|result| self.read(result));
        abi.end(self, result, Ends { destroyed, out });
        self.start(unwound);
        abi.unwind(self);
        self.unwind_on(exception);
    }

    pub(super) fn new_handle(&mut self, call: &'a Call) -> Value {
        let args = self.arguments(call);
        self.program.abi.start(self, call, args, Owner::Handle).handle
    }

    pub(super) fn use_handle(&mut self, builtin: Builtin, handle: &'a Expr) -> Value {
        let Ty::Handle(protocol) = &handle.ty else { unreachable!("the checker found a handle") };
        let (abi, thrower) = (self.program.abi, Thrower::Handle(Rc::clone(protocol)));
        let (protocol, handle) = (Rc::clone(protocol), self.expr(handle));
        let instance = Instance { protocol, thrower, owner: Owner::Handle, handle, registers: None };
        match builtin {
            Builtin::Done => return abi.done(self, &instance),
            Builtin::Value => return self.part(&instance, Part::Value).unwrap_or(NOTHING),
            Builtin::Result => return self.part(&instance, Part::Result).unwrap_or(NOTHING),
            Builtin::Resume => abi.resume(self, &instance),
            Builtin::Destroy => abi.destroy(self, &instance),
            Builtin::Print => unreachable!("it takes no handle"),
        }
        NOTHING
    }

    pub(super) fn iterate(&mut self, keyword: Span, binding: &Binding, call: &'a Call, body: &'a Block) {
        self.note_construct(ConstructKind::For, call.span);
        let (args, end) = (self.arguments(call), self.new_block("for.end"));
        self.scope_within(binding, body);
        self.open_target(Exit::Break, end);
        self.run_to_end(
            call,
            args,
            |emitter, instance| {
                emitter.bind_new(binding, |emitter| emitter.part(instance, Part::Value).unwrap_or(NOTHING));
                emitter.loop_body(body);
                emitter.begin_round(keyword, call.span);
            },
            |_, _| (),
        );
        self.close();
        self.enter(end);
    }

    pub(super) fn await_call(&mut self, call: &'a Call) -> Value {
        self.note_construct(ConstructKind::Await, call.span);
        self.note_construct(ConstructKind::Await, self.build.module.span(self.build.origin));
        let whole = self.build.module.span(self.build.origin);
        self.notes.suspends.extend([whole, call.span].map(|place| (place.start, (SuspendKind::Await, whole))));
        let args = self.arguments(call);
        let result = match self.source.is_coroutine {
            true => self.program.abi.delegate(self, call, args),
            false => self.run_for_result(call, args, |_, _| ()),
        };
        result.unwrap_or(NOTHING)
    }

    pub(super) fn run_for_result(
        &mut self,
        call: &Call,
        args: Vec<Value>,
        at_yield: impl FnOnce(&mut Self, &Instance),
    ) -> Option<Value> {
        self.run_to_end(call, args, at_yield, |emitter, instance| emitter.part(instance, Part::Result))
    }

    /// Starts a coroutine and resumes it until it is done. It is destroyed however this ends.
    fn run_to_end<T>(
        &mut self,
        call: &Call,
        args: Vec<Value>,
        at_yield: impl FnOnce(&mut Self, &Instance),
        at_end: impl FnOnce(&mut Self, &Instance) -> T,
    ) -> T {
        let (abi, origin) = (self.program.abi, self.at(call.span));
        let instance = abi.start(self, call, args, Owner::Statement);
        self.keep_for(abi.purpose_of_handle(), instance.handle);
        let [head, finished] = ["loop", "finished"].map(|name| self.new_block(name));
        self.open_cleanup(Cleanup::Destroy(instance.clone()), call.span);
        if !abi.yields_once() {
            self.enter(head);
            let done = abi.done(self, &instance);
            self.unless(done, "yielded", finished);
        }
        at_yield(self, &instance);
        self.build.origin = origin;
        abi.resume(self, &instance);
        self.build.jump(if abi.yields_once() { finished } else { head });
        self.start_unreachable();
        self.close();
        self.enter(finished);
        let outcome = at_end(self, &instance);
        abi.release(self, &instance);
        outcome
    }

    /// The last value yielded, or the result, if the coroutine has such a thing.
    pub(super) fn part(&mut self, instance: &Instance, part: Part) -> Option<Value> {
        self.value_type(part.of(&instance.protocol))?;
        let slot = self.program.abi.slot(self, instance, part);
        Some(self.get(part.name(), slot))
    }
}
