//! The coroutines that a program which ran to its end left behind, or destroyed before they got anywhere.

use super::Unfinished;
use crate::Ending;
use crate::cell::Cell;
use crate::machine::Machine;
use crate::machine::instance::{Id, Instance, Progress};
use crate::memory::{Kind, State};
use coroscope_ir::Origin;
use coroscope_ir::analysis::Abi;
use coroscope_ir::diag::{Code, Diagnostic, count, limits};
use coroscope_ir::sort::sort_by_rank;

/// How many of the calls that destroy a coroutine are kept.
const CALLS: usize = 64;

impl Machine {
    /// The coroutines whose frames are still on the heap, and then those of C++ that were destroyed at a suspend from
    /// which they had never gone on.
    ///
    /// There are none unless the program has returned from `main` and exited. Any other end skips destructors that
    /// might have freed them, and so might a thread that could still go on.
    pub fn unfinished(&self) -> Vec<Unfinished> {
        let is_in_exit = &**self.program.function(self.top.callee).name() == "exit";
        let has_returned = is_in_exit && self.top.called_at == Origin::default();
        if !has_returned || self.threads.scheduler.may_go_on() || !matches!(self.ending, Some(Ending::Exited(_))) {
            return Vec::new();
        }
        let mut leaked: Vec<_> = self.coroutines.all().filter(|(_, instance)| self.is_leaked(instance)).collect();
        sort_by_rank(&mut leaked, |&(id, _)| id);
        let mut all = Vec::new();
        for (_, instance) in leaked {
            add(&mut all, self.summary(instance));
        }
        all.extend_from_slice(&self.abandoned);
        all
    }

    /// A warning, in the words of the IR, for each of those that was never freed.
    pub fn leaks(&self) -> Vec<Diagnostic> {
        let warning = |left: Unfinished| {
            let name = coroscope_llvm::full_name(self.module(), &left.coroutine)
                .unwrap_or_else(|| format!("@{}", left.coroutine));
            let message = format!("the program never frees {} of `{name}` made here", count(left.count, "frame"));
            Diagnostic::warning(Code::LeakedFrame, self.module().span(left.called_at), message)
                .with_help("destroy the coroutine, or run it to an end that frees its frame")
        };
        self.unfinished().into_iter().filter(|left| left.destroyed.is_none()).map(warning).collect()
    }

    /// Notes that a coroutine is destroyed at a suspend from which it has never gone on. Once an exception has been
    /// thrown, that is to be expected.
    #[cold]
    pub(in crate::machine) fn abandon(&mut self, id: Id) {
        if self.module().cpp_functions.is_empty() || self.has_thrown() {
            return;
        }
        let left = self.summary(&self.coroutines[id]);
        let is_known = self.abandoned.iter().any(|known| known.is_like(&left));
        let destroyed = (!is_known).then(|| self.calls_of(self.thread(), false).take(CALLS).collect());
        add(&mut self.abandoned, Unfinished { destroyed, ..left });
    }

    fn is_leaked(&self, instance: &Instance) -> bool {
        let is_on_heap = |frame: Cell| {
            let allocation = self.memory.tagged(frame).map(|slot| &self.memory[slot]);
            allocation.is_some_and(|it| it.kind == Kind::Heap && it.state == State::Live)
        };
        let is_switch = self.program.body(instance.function).coroutine.iter().any(|it| it.abi == Abi::Switch);
        instance.activations == 0
            && instance.frame.is_some_and(is_on_heap)
            && (is_switch || instance.progress != Progress::Ended)
    }

    fn summary(&self, instance: &Instance) -> Unfinished {
        let coroutine = self.program.body(instance.function).coroutine.as_ref();
        let suspend = coroutine.zip(instance.suspend).map(|(coroutine, index)| coroutine.suspends[index as usize]);
        Unfinished {
            coroutine: self.program.function(instance.function).name().clone(),
            called_at: instance.called_at,
            suspend: suspend.map(|suspend| suspend.origin),
            is_at_final_suspend: suspend.is_some_and(|suspend| suspend.is_final),
            count: 1,
            destroyed: None,
        }
    }
}

impl Unfinished {
    fn is_like(&self, other: &Unfinished) -> bool {
        (self.called_at, self.suspend) == (other.called_at, other.suspend) && self.coroutine == other.coroutine
    }
}

/// Counts a coroutine with those like it. No more kinds are kept than can be shown.
fn add(all: &mut Vec<Unfinished>, left: Unfinished) {
    match all.iter().position(|known| known.is_like(&left)) {
        Some(index) => all[index].count += 1,
        None if all.len() < limits::DIAGNOSTICS => all.push(left),
        None => {}
    }
}
