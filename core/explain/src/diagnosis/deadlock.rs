//! A deadlock: the interpreter has marked where each thread waits, and this adds the calls that led there.

use super::story::{Case, Story};
use coroscope_interp::post_mortem::{Blocked, thread_name};
use coroscope_ir::diag::{Diagnostic, count};

/// How many threads get a chapter.
const TOLD: usize = 8;

pub fn diagnose(case: &Case, threads: &[Blocked]) -> Diagnostic {
    let mut story = Story::new(case.words, case.stop.clone());
    let is_news = threads.len() > 1 || case.words.own_calls(&case.stack).nth(1).is_some();
    for Blocked { thread, waits, stack } in threads.iter().take(TOLD).filter(|_| is_news) {
        story = story.chapter(&format!("{} waits {waits}", thread_name(*thread)), stack);
    }
    if threads.len() > TOLD {
        story = story.chapter(&format!("that leaves out {}", count(threads.len() - TOLD, "more thread")), &[]);
    }
    story.end()
}
