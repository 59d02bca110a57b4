//! A deadlock: where each thread waits, and for what.

use super::Blocked;
use crate::cell;
use crate::machine::thread::Awaited;
use crate::machine::{MAIN_THREAD, Machine, ThreadId};
use crate::stop::Stop;
use coroscope_ir::Origin;

/// The `Reason`s of the runtime's `threads.h` that name another thread.
const FOR_MUTEX: u64 = 1;
const FOR_THREAD: u64 = 3;

/// The words for each `Reason`.
const REASONS: [&str; 7] = [
    "for a time that never comes",
    "to lock a mutex",
    "for a condition variable to be notified",
    "for a thread to end",
    "for an atomic variable to be changed and notified",
    SEMAPHORE,
    "for an initialisation to finish",
];
const SEMAPHORE: &str = "for a semaphore to be released";

/// The classes that the C++ library builds on conditions and atomics, by a part of their functions' names.
const CLASSES: [(&str, &str); 5] = [
    ("future", "for a future to get its result"),
    ("semaphore", SEMAPHORE),
    ("latch", "for a latch to count down to zero"),
    ("barrier", "for the other threads to arrive at a barrier"),
    ("shared_mutex", REASONS[FOR_MUTEX as usize]),
];

/// How many places are marked.
const LABELS: usize = 8;

/// Such as `the main thread` or `thread 2`.
pub fn thread_name(thread: ThreadId) -> String {
    if thread == MAIN_THREAD { "the main thread".into() } else { format!("thread {thread}") }
}

impl Machine {
    /// Makes the thread that the error is about the running one. A join only follows from another thread's wait.
    #[cold]
    pub(in crate::machine) fn deadlock(&mut self) -> Stop {
        let threads = self.live_threads();
        let first = threads.iter().copied().find(|&thread| self.awaited_by(thread).0 != FOR_THREAD);
        self.switch_to(first.unwrap_or(MAIN_THREAD));
        let (name, what) = (thread_name(self.thread()), self.wait_in_words(self.thread()));
        let others = if threads.len() == 1 { "there is no other thread" } else { "every other thread waits too" };
        let mut stop = Stop::deadlock(format!("{name} waits here {what}, and {others}"));
        let mut places = vec![self.place()];
        for thread in threads {
            let place = self.place_in(self.stack_of(thread).0);
            if places.len() <= LABELS && !places.contains(&place) {
                places.push(place);
                stop = stop.label(place, format!("{} waits here {}", thread_name(thread), self.wait_in_words(thread)));
            }
        }
        stop.help(match self.awaited_by(self.thread()) {
            (FOR_MUTEX, holder) if holder == self.thread() => {
                "unlock the mutex first; a coroutine that suspends while it has a lock keeps that lock"
            }
            (FOR_MUTEX, _) => {
                "lock mutexes in the same order in every thread, and unlock them before a wait or a suspend"
            }
            _ => {
                "look for what should end this wait: a notification that is missing or came too early, or a coroutine \
                  that nothing resumes"
            }
        })
    }

    pub(super) fn blocked_threads(&self) -> Vec<Blocked> {
        let blocked = |thread| Blocked {
            thread,
            waits: self.wait_in_words(thread),
            stack: self.calls_of(thread, false).collect(),
        };
        self.live_threads().into_iter().map(blocked).collect()
    }

    /// The reason for a thread's wait, and the thread that it waits for, or zero.
    fn awaited_by(&self, thread: ThreadId) -> (u64, ThreadId) {
        let Awaited { reason, holder } = self.threads.parked.get(&thread).map_or(self.threads.awaited, |it| it.awaited);
        (reason, self.memory.peek_bytes(holder, 4).map_or(0, |(cells, offset)| cell::read(cells, offset, 4).bits))
    }

    fn wait_in_words(&self, thread: ThreadId) -> String {
        let (reason, holder) = self.awaited_by(thread);
        let what = REASONS.get(reason as usize).unwrap_or(&REASONS[0]);
        match reason {
            FOR_THREAD => format!("for {} to end", thread_name(holder)),
            _ if holder == 0 => self.class_waited_in(thread).unwrap_or(what).into(),
            FOR_MUTEX if holder == thread => format!("{what} that it holds itself"),
            FOR_MUTEX if holder != self.thread() && !self.threads.parked.contains_key(&holder) => {
                format!("{what} that {} still held when it ended", thread_name(holder))
            }
            FOR_MUTEX => format!("{what} that {} holds", thread_name(holder)),
            _ => format!("{what} in {}", thread_name(holder)),
        }
    }

    /// The words for the class whose function the user's innermost code has called.
    fn class_waited_in(&self, thread: ThreadId) -> Option<&'static str> {
        let is_library = |origin: Origin| !self.module().is_own(origin);
        let called = self.calls_of(thread, false).take_while(|call| is_library(call.origin)).last()?;
        let name = coroscope_llvm::demangle(&called.function)?;
        let class = name.strip_prefix("std::")?.split(['<', '(']).next()?;
        CLASSES.iter().find(|(part, _)| class.contains(part)).map(|&(_, words)| words)
    }
}
