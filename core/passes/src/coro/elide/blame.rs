//! Finds what to point the user at when a frame stays on the heap. Nothing is decided here.

use super::lifetime::Caller;
use super::ramps::InlinedRamp;
use crate::remark::{Escape, Kept, NotElided};
use coroscope_ir::analysis::{graph, is_alloca};
use coroscope_ir::{AttrKind, Block, Inst, Intrinsic, Op, Value, View};

impl Caller<'_> {
    /// Why no direct call destroys the frame.
    pub(super) fn why_never_destroyed(&self, ramp: &InlinedRamp, escape: Option<Inst>) -> NotElided {
        let is_destroy = |&user: &Inst| match self.function[user].view() {
            View::CoroSubfnAddr(lookup) => lookup.is_destroy(),
            view => matches!(view, View::CoroDestroy(_)),
        };
        let is_merge = |user: Inst| matches!(self.function[user].op, Op::Phi | Op::Select);
        let escape = escape.map(|escape| self.escape(ramp, escape));
        if let Some(destroy) = self.users(ramp.begin).find(is_destroy) {
            NotElided::IndirectDestroy { destroy: self.site(destroy) }
        } else if escape.as_ref().is_none_or(|it| it.how == Kept::Resumed) && self.users(ramp.begin).any(is_merge) {
            NotElided::Merged
        } else {
            NotElided::NeverDestroyed { escape }
        }
    }

    /// Describes an instruction that may keep a copy of the handle.
    pub(super) fn escape(&self, ramp: &InlinedRamp, inst: Inst) -> Escape {
        let data = &self.function[inst];
        let (how, holder_at) = match data.view() {
            View::Ret(_) => (Kept::Returned, None),
            View::Store(store) => self.where_stored(store.address),
            _ if self.calls(inst, ramp.clones.resume) => (Kept::Resumed, None),
            View::CoroResume(_) | View::CoroSubfnAddr(_) => (Kept::Resumed, None),
            View::Call(call)
                if self.function.definition(call.callee).is_some_and(|it| it.is(Intrinsic::CoroSubfnAddr)) =>
            {
                (Kept::Resumed, None)
            }
            View::Call(_) => (self.passed_by(inst), None),
            _ => (Kept::Otherwise, None),
        };
        let holder_at = holder_at.map(|call| self.function[call].origin);
        Escape { site: self.site(inst), how, is_handle: data.args.contains(&ramp.begin.into()), holder_at }
    }

    /// A handle in a local is lost from sight only because that local is passed on. Gives that call too.
    fn where_stored(&self, mut address: Value) -> (Kept, Option<Inst>) {
        if let Some(gep) = self.function.definition(address).and_then(|data| data.as_gep()) {
            address = gep.base;
        }
        let is_call = |&user: &Inst| self.function[user].as_call().is_some();
        match address {
            Value::Param(index) if self.function.attrs.param(index as usize).has(AttrKind::StructRet) => {
                (Kept::Returned, None)
            }
            Value::Inst(local) if is_alloca(self.function, address) => {
                self.users(local).find(is_call).map_or((Kept::Stored, None), |call| (self.passed_by(call), Some(call)))
            }
            _ => (Kept::Stored, None),
        }
    }

    fn passed_by(&self, call: Inst) -> Kept {
        let callee = self.function[call].callee().and_then(Value::as_global);
        Kept::Passed(callee.map(|callee| self.module.symbol_name(callee).clone()))
    }

    /// The last branch on a path at which one of the `destroys` could still have been reached. The path is given from
    /// its end backwards.
    pub(super) fn fork(
        &self,
        ramp: &InlinedRamp,
        destroys: &[Inst],
        mut path: impl Iterator<Item = Block>,
    ) -> Option<Inst> {
        if self.function.order.len() > self.steps {
            return None;
        }
        let start = self.cfg.block_of(ramp.begin);
        let earlier = |block| if block == start { &[][..] } else { self.cfg.predecessors(block) }.iter().copied();
        let leads_to_destroy = graph::reachable(destroys.iter().map(|&destroy| self.cfg.block_of(destroy)), earlier);
        path.find(|block| leads_to_destroy.contains(block)).map(|block| self.function.terminator(block))
    }
}
