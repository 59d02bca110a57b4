//! Clang with its own optimiser, for a second opinion and for `check --llvm`.

use super::{Clang, Job};
use coroscope_driver::Level;
use std::io;
use std::process::Stdio;

/// The C++ as the user's build compiles it.
const CPP: &str = "-x c++ -std=c++23";

const TO_IR: &str = "-S -emit-llvm -w -Qunused-arguments -fno-caret-diagnostics -fno-color-diagnostics -o -";

/// What `coroscope_explain::second_opinion` reads.
const REMARKS: &str = "-gline-tables-only -Rpass=coro- -fmessage-length=0";

/// The interpreter sees no breach of the aliasing rules, rounds after each operation, and lacks the C library's
/// internals, so LLVM is not to rely on any of those. Vectors would only make the run slower.
const TO_INTERPRET: &str = "-U__OPTIMIZE__ -fno-strict-aliasing -fno-fast-math -ffp-contract=off -fno-vectorize \
    -fno-slp-vectorize -mllvm -enable-tbaa=false";

impl Clang {
    /// The flag for the level: the user's own, if one stands behind `--`.
    pub fn level(&self, level: Level) -> &str {
        self.flags.level.as_deref().unwrap_or(level.title())
    }

    pub fn optimise_with_remarks(&self, level: Level) -> io::Result<Job> {
        self.optimise(level, REMARKS)
    }

    pub fn optimise_to_interpret(&self, level: Level) -> io::Result<Job> {
        self.optimise(level, TO_INTERPRET)
    }

    fn optimise(&self, level: Level, purpose: &str) -> io::Result<Job> {
        let flags = [self.level(level), TO_IR, purpose].join(" ");
        let language = if self.is_ir { "-x ir" } else { CPP };
        self.start(language, |clang| clang.args(flags.split_whitespace()).stderr(Stdio::piped())).map(Job::new)
    }
}
