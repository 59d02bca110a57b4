//! Which thread runs next, and what time it is. This knows threads only by their numbers.
//!
//! The scheduling is round-robin. A thread runs until it waits, yields or ends, or until it has *polled* [`QUANTUM`]
//! times. A poll is a look at something that another thread may change: an atomic or volatile read, a lock, the clock.
//! The passes keep all of those, whereas they remove instructions, so each stage of a program has the same schedule.
//!
//! The clock jumps to the next deadline when all threads wait. While some thread keeps busy, its polls move the clock.

use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, VecDeque};

/// Threads are numbered in the order of their start.
pub type ThreadId = u64;
pub const MAIN_THREAD: ThreadId = 1;

/// A prime, so that a loop is not always preempted at the same point, where it might hold a lock.
const QUANTUM: u32 = 997;

/// The nanoseconds that a reading of the clock takes.
const TICK: u64 = 10_000;

/// The deadline of a wait that has none.
pub(super) const NEVER: u64 = i64::MAX as u64;

/// The n-th poll since all threads last waited takes n nanoseconds divided by this. So a little work beats any timeout,
/// and yet a loop that spins while another thread sleeps for a second ends after half a million polls.
const POLLS_PER_NANOSECOND: u64 = 100;

#[derive(Clone, Copy, Debug)]
struct Wait {
    address: u64,
    deadline: u64,
    /// Orders the waits on one address, or with one deadline.
    ticket: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Scheduler {
    ready: VecDeque<ThreadId>,
    waits: FxHashMap<ThreadId, Wait>,
    by_address: BTreeMap<(u64, u32), ThreadId>,
    by_deadline: BTreeMap<(u64, u32), ThreadId>,
    tickets: u32,
    clock: u64,
    /// Since the running thread's turn began.
    polls: u32,
    /// Since all threads last waited.
    busy_polls: u64,
}

impl Scheduler {
    /// Whether another thread would run if the running one waited.
    pub fn may_go_on(&self) -> bool {
        self.has_ready() || self.next_deadline().is_some()
    }

    fn has_ready(&self) -> bool {
        !self.ready.is_empty()
    }

    pub fn make_ready(&mut self, thread: ThreadId) {
        self.ready.push_back(thread);
    }

    pub fn read_clock(&mut self) -> u64 {
        self.clock += TICK;
        self.clock
    }

    /// Counts a poll, and says whether the running thread should make way for another.
    pub fn poll(&mut self) -> bool {
        if let Some(deadline) = self.next_deadline() {
            self.busy_polls += 1;
            self.clock = (self.clock + self.busy_polls / POLLS_PER_NANOSECOND).min(deadline).max(self.clock);
        }
        self.polls = (self.polls + 1) % QUANTUM;
        self.wake_the_due() || self.polls == 0 && self.has_ready()
    }

    /// With a deadline that has passed, the thread only yields.
    pub fn block(&mut self, thread: ThreadId, address: u64, deadline: u64) {
        if deadline <= self.clock {
            self.poll();
            return self.make_ready(thread);
        }
        self.tickets = self.tickets.wrapping_add(1);
        let ticket = self.tickets;
        self.waits.insert(thread, Wait { address, deadline, ticket });
        self.by_address.insert((address, ticket), thread);
        if deadline != NEVER {
            self.by_deadline.insert((deadline, ticket), thread);
        }
    }

    /// Wakes at most `count` threads, the longest waiting first, and gives their number.
    pub fn wake(&mut self, address: u64, count: u64) -> u64 {
        let mut woken = 0;
        while woken < count
            && let Some((_, &thread)) = self.by_address.range((address, 0)..=(address, u32::MAX)).next()
        {
            self.unblock(thread);
            woken += 1;
        }
        woken
    }

    /// Starts the next turn. There is none in a deadlock.
    pub fn next_turn(&mut self) -> Option<ThreadId> {
        if !self.has_ready() {
            (self.clock, self.busy_polls) = (self.next_deadline()?.max(self.clock), 0);
            self.wake_the_due();
        }
        self.polls = 0;
        self.ready.pop_front()
    }

    fn next_deadline(&self) -> Option<u64> {
        self.by_deadline.first_key_value().map(|(&(deadline, _), _)| deadline)
    }

    /// Says whether there were any.
    fn wake_the_due(&mut self) -> bool {
        let before = self.ready.len();
        while let Some((_, &thread)) = self.by_deadline.first_key_value().filter(|(key, _)| key.0 <= self.clock) {
            self.unblock(thread);
        }
        self.ready.len() > before
    }

    fn unblock(&mut self, thread: ThreadId) {
        let Wait { address, deadline, ticket } = self.waits.remove(&thread).expect("it is in a queue, so it waits");
        self.by_address.remove(&(address, ticket));
        self.by_deadline.remove(&(deadline, ticket));
        self.make_ready(thread);
    }
}
