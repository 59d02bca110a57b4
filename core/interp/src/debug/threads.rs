//! What a watcher of a run keeps about each thread's stack.

use crate::Machine;
use crate::machine::{MAIN_THREAD, ThreadId};
use rustc_hash::FxHashMap;

/// The states of the threads that are not running. The watcher holds the running one's.
pub(super) struct PerThread<State> {
    running: ThreadId,
    others: FxHashMap<ThreadId, State>,
}

impl<State> Default for PerThread<State> {
    fn default() -> Self {
        PerThread { running: MAIN_THREAD, others: FxHashMap::default() }
    }
}

impl<State: Default> PerThread<State> {
    pub fn has_switched(&self, machine: &Machine) -> bool {
        self.running != machine.thread()
    }

    /// Takes the state of the thread that ran last, and gives that of the one that runs now.
    pub fn exchange(&mut self, machine: &Machine, state: State) -> State {
        let left = std::mem::replace(&mut self.running, machine.thread());
        if machine.is_parked(left) {
            self.others.insert(left, state);
        }
        self.others.remove(&self.running).unwrap_or_default()
    }
}
