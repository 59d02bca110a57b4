//! The suspends of a coroutine, and their awaiters. Clang makes the same code for each:
//!
//! ```text
//!   if (!awaiter.await_ready()) {
//!     coro.await.suspend(awaiter, handle, wrapper)       which calls await_suspend
//!     switch (coro.suspend()) { case 0: break; … }
//!   }
//!   awaiter.await_resume()
//! ```

use super::Body;
use crate::cpp::text::Extent;
use coroscope_ir::debug_info::{Role, Suspend, SuspendData, SuspendKind};
use coroscope_ir::{Inst, InstData, Intrinsic, Type, Value};

pub struct Await {
    suspend: Suspend,
    awaiter: Option<Value>,
    /// The keyword with its operand.
    pub extent: Option<Extent>,
    /// The call of `await_resume`, which gives the expression's value.
    pub result: Option<Inst>,
}

impl Body<'_> {
    pub(super) fn describe_suspends(&mut self) -> Vec<Await> {
        let (function, mut awaits) = (self.function, Vec::new());
        if function.calls_of(Intrinsic::CoroSuspend).next().is_none() {
            return awaits;
        }
        let (mut awaiter, mut wrapper) = (None, None);
        for (block, inst) in function.placed() {
            let data = &function[inst];
            if let Some(call) = data.as_coro_await_suspend() {
                (awaiter, wrapper) = (Some(call.awaiter), self.module.function_at(call.wrapper));
            } else if self.calls(data, "await_ready") {
                // Before Clang 19 there was no `coro.await.suspend`.
                awaiter = data.call_args().first().copied();
            } else if data.is(Intrinsic::CoroSuspend) {
                let tag = wrapper.take().and_then(|it| it.name().rsplit("__").next()).unwrap_or(&function[block].name);
                let kind = match tag {
                    _ if data.is_final_suspend() => SuspendKind::Final,
                    _ if tag.starts_with("yield") => SuspendKind::Yield,
                    _ if awaits.is_empty() && !tag.starts_with("await") => SuspendKind::Initial,
                    _ => SuspendKind::Await,
                };
                let extent = self.text.zip(self.token(self.location(data))).and_then(|(text, at)| text.suspension(at));
                let span = self.text.zip(extent).map(|(text, extent)| text.span(extent));
                let suspend =
                    self.table.info.suspends.push(SuspendData { kind, origin: data.origin, span, awaiter: None });
                awaits.push(Await { suspend, awaiter: awaiter.take(), extent, result: self.resumption(inst) });
            }
        }
        awaits
    }

    fn calls(&self, data: &InstData, name: &str) -> bool {
        self.callee(data).is_some_and(|callee| callee.name == name)
    }

    fn resumption(&self, suspend: Inst) -> Option<Inst> {
        let resumed = self.users(suspend).find_map(InstData::as_switch)?.target_for(Value::Int(Type::I8, 0));
        self.function[resumed].insts.iter().copied().find(|&inst| self.calls(&self.function[inst], "await_resume"))
    }

    /// A variable that is awaited, as in `co_await event`, keeps its own role.
    pub(super) fn describe_awaiters(&mut self, awaits: &[Await]) {
        for &Await { suspend, awaiter, extent, .. } in awaits {
            let Some(awaiter) = awaiter.filter(|&awaiter| self.element(awaiter).is_some()) else { continue };
            let Some(&variable) = self.variables.get(&awaiter) else { continue };
            self.table.info.suspends[suspend].awaiter = Some(variable);
            let data = &mut self.table.info.variables[variable];
            if data.role != Role::Temporary {
                continue;
            }
            data.role = Role::Awaiter(suspend);
            match self.table.info.suspends[suspend].kind {
                SuspendKind::Initial => _ = data.name.get_or_insert("initial_suspend()".into()),
                SuspendKind::Final => _ = data.name.get_or_insert("final_suspend()".into()),
                SuspendKind::Await | SuspendKind::Yield => {}
            }
            // Unless it is the operand itself, an awaiter has no expression but the whole.
            if let Some((text, extent)) = self.text.zip(extent).filter(|_| data.span.is_none()) {
                (data.name, data.span) = (Some(text.excerpt(extent).into()), Some(text.span(extent)));
            }
        }
    }
}
