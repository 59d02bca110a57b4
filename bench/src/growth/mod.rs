//! How the cost of `coroscope build` and `coroscope code` grows: each shape of program is tried at one size, and at four times that.
//!
//! A ratio near 4 means that cost is linear, and one near 16 that it is quadratic.

mod coro;
mod llvm;

use crate::process::{Done, Scratch};
use crate::words;
use std::io::{Error, Result};

/// Less CPU time than this is mostly that of starting up.
const LEAST_SECONDS: f64 = 0.02;

/// Each column's title, and its words of the command line.
const COLUMNS: [(&str, &[&str]); 4] = [
    ("build -O0", &["build", "-O0"]),
    ("build -O2", &["build", "-O2"]),
    ("code of the input", &["code", "--after", "input"]),
    ("code -O0", &["code", "-O0"]),
];

/// Programs that grow in one direction.
struct Shape {
    /// `language::function`.
    name: &'static str,
    text: fn(usize) -> String,
    size: usize,
    /// Whether the command is to refuse it.
    is_wrong: bool,
}

macro_rules! shapes {
    ($is_wrong:literal; $($size:literal: $($module:ident::$name:ident),*;)*) => {
        [$($(Shape {
            name: concat!(stringify!($module), "::", stringify!($name)),
            text: $module::$name,
            size: $size,
            is_wrong: $is_wrong,
        },)*)*]
    };
}

const RIGHT: &[Shape] = &shapes! { false;
    1000: llvm::blocks, llvm::nested_loops, llvm::suspends_in_nested_loops, llvm::suspend_under_nested_loops;
    1000: llvm::irreducible_loops, llvm::ladder, llvm::a_local_for_each_case, llvm::fields_with_markers;
    2000: llvm::switch_cases, llvm::empty_switch_cases, llvm::state_machine, llvm::struct_fields, llvm::invokes;
    1000: llvm::values_across_suspends, llvm::values_across_blocks, llvm::values_between_suspends;
    1000: llvm::values_around_suspends, llvm::values_after_free;
    1000: llvm::locals_across_suspends, llvm::locals_across_blocks, llvm::escaping_locals;
    2000: llvm::phi_ring, llvm::needless_phis, llvm::functions, llvm::globals, llvm::long_inlined_callee;
    1000: coro::yields, coro::defers, coro::defers_and_yields, coro::defers_and_exits, coro::arrays_and_yields;
    500: coro::awaits, coro::live_handles, coro::inlined_handles, coro::handles_across_yields, coro::try_blocks;
    500: coro::call_depth, coro::mutual_recursion, coro::loops_in_a_row;
    1000: coro::else_ifs, coro::coroutines, llvm::exits_through_one_clean_up, llvm::flags;
    100: coro::await_depth;
};

const WRONG: &[Shape] = &shapes! { true;
    100_000: llvm::stray_sigils;
    20_000: llvm::numbers_without_spaces, llvm::unclosed_comments, llvm::unclosed_brackets;
    2000: llvm::undefined_names, coro::unknown_names, coro::a_variable_for_each_arm;
};

/// One line for each number below `n`.
fn each(n: usize, line: impl Fn(usize) -> String) -> String {
    (0..n).map(|i| line(i) + "\n").collect()
}

/// Measures the shapes that have `filter` in their name.
pub fn report(scratch: &Scratch, command: &str, filter: &str) -> Result<()> {
    let titles: String = COLUMNS.iter().map(|(title, _)| format!("{title:>24}")).collect();
    println!("{:<36}{:>8}{titles}", "four times the size: time, memory", "from");
    for shape in RIGHT.iter().chain(WRONG).filter(|shape| shape.name.contains(filter)) {
        print!("{:<36}{:>8}", shape.name, shape.size);
        for (_, arguments) in COLUMNS {
            let small = shape.best_run(scratch, command, arguments, shape.size)?;
            let large = shape.best_run(scratch, command, arguments, 4 * shape.size)?;
            let time = large.cpu_seconds.max(LEAST_SECONDS) / small.cpu_seconds.max(LEAST_SECONDS);
            let memory = large.peak_bytes as f64 / small.peak_bytes as f64;
            print!("{time:>8.1} ({:>5.2} s){memory:>6.1}", large.cpu_seconds);
        }
        println!();
    }
    Ok(())
}

impl Shape {
    /// The quickest of three, since one run alone can take several times as long on a virtual machine.
    fn best_run(&self, scratch: &Scratch, command: &str, arguments: &[&str], size: usize) -> Result<Done> {
        let runs: Result<Vec<Done>> = (0..3).map(|_| self.run(scratch, command, arguments, size)).collect();
        Ok(runs?.into_iter().min_by(|a, b| a.cpu_seconds.total_cmp(&b.cpu_seconds)).expect("there are three"))
    }

    fn run(&self, scratch: &Scratch, command: &str, arguments: &[&str], size: usize) -> Result<Done> {
        let file = scratch.path(if self.name.starts_with("coro") { "shape.coro" } else { "shape.ll" });
        std::fs::write(&file, (self.text)(size))?;
        let mut line = words![command];
        line.extend(arguments.iter().map(|&word| word.to_owned()).chain([file]));
        if arguments.contains(&"build") {
            line.extend(words!["-o", scratch.path("shape.wasm")]);
        }
        let (has_succeeded, done) = scratch.run_any(&line)?;
        if has_succeeded == self.is_wrong || (self.is_wrong && !done.stderr.contains("error[")) {
            return Err(Error::other(format!(
                "{} of size {size} did not end as it should: {}",
                self.name, done.stderr
            )));
        }
        Ok(done)
    }
}
