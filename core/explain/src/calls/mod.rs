//! Whether each call of a coroutine allocates, why, and what would cure that.
//!
//! ```text
//! Line 31: `leaf`, called from `middle`, allocates 40 bytes with `operator new`. Its frame is not elided: it is still
//! alive when `middle` suspends on line 31, and …
//! Cure: Mark `Task` with `[[clang::coro_await_elidable]]`. …
//! ```
//!
//! There is one [`Call`] for each place in the text, however often inlining, cloning or a template has copied it.
//!
//! | File | Job |
//! |---|---|
//! | `sites` | Finds the calls in the input |
//! | `fates` | Follows each call of a switch coroutine to its copies in the final program |
//! | `memory` | Says how many bytes a call takes, and from where |
//! | `why` | Puts coro-elide's refusals into the user's words. Remarks and the marking of lessons use these too |
//! | `verdicts` | Makes a [`Call`] of all that |
//! | `cures` | Proposes changes, and compiles again to see which of them work |

mod cures;
pub(crate) mod fates;
pub(crate) mod memory;
pub(crate) mod sites;
pub(crate) mod verdicts;
mod why;

use crate::cure::Cure;
use crate::source::Note;
use coroscope_driver::Compilation;
use coroscope_passes::{Choice, Lowering};
use serde::{Deserialize, Serialize};
use verdicts::Verdicts;
pub(crate) use why::Reasons;

/// To be shown once beside the calls of a C++ program.
pub const CAVEAT: &str = "These are the verdicts of coroscope's optimiser. C++ never promises elision, and Clang or \
                          another compiler may decide otherwise.";

/// One call of a coroutine in the source. Serialised, it is in the JSON of `frames` and of the JavaScript package.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Call {
    /// A key. For a call in a library, the place that leads to it.
    pub line: usize,
    pub column: usize,
    /// The names in the IR of the functions that make this call. A template has one for each instance.
    pub callers: Vec<String>,
    /// The names in the IR of the coroutines that it calls, or may call.
    pub coroutines: Vec<String>,
    pub allocates: Allocates,
    /// The most that it takes from the heap each time.
    pub bytes: u64,
    /// What happens and why, in whole sentences.
    pub text: String,
    /// The call's line, and those that the text names.
    pub lines: Vec<u32>,
    /// Only one that was tried, and worked.
    pub cure: Option<Cure>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Allocates {
    Yes,
    No,
    /// Some copies of the call do, and others are elided.
    Sometimes,
    /// The program does not show what is called, or where the memory comes from.
    Unknown,
}

/// In the order of the text, with their cures. If a call allocates, this compiles the program again, a few times.
pub fn of(compilation: &Compilation) -> Vec<Call> {
    Verdicts::of(compilation).map(cures::added).unwrap_or_default()
}

/// The same as [`of`], from this compilation alone.
pub fn without_cures(compilation: &Compilation) -> Vec<Call> {
    Verdicts::of(compilation).map(|verdicts| verdicts.calls).unwrap_or_default()
}

impl Call {
    /// Whether it calls the coroutine that has this name in the IR.
    pub fn is_of(&self, coroutine: &str) -> bool {
        self.coroutines.iter().any(|name| name == coroutine)
    }

    pub fn note(&self) -> Note {
        Note { text: self.text.clone(), lines: self.lines.clone(), opens: None }
    }
}

/// How many copies of the calls of a coroutine had their frame elided.
pub fn elided(lowering: &Lowering, coroutine: &str) -> usize {
    let choices = lowering.decisions().map(|decision| &decision.choice);
    choices.filter(|it| matches!(it, Choice::Elide { callee, verdict: Ok(()), .. } if **callee == *coroutine)).count()
}

/// Whether some call of a function was inlined. If none was, the error has the inliner's last refusal, if it saw a call.
pub fn inlining(lowering: &Lowering, function: &str) -> Result<(), Option<String>> {
    let mut last_refusal = None;
    for decision in lowering.decisions() {
        match &decision.choice {
            Choice::Inline { callee, verdict: Ok(()) } if **callee == *function => return Ok(()),
            refusal @ Choice::Inline { callee, .. } if **callee == *function => last_refusal = Some(refusal),
            _ => {}
        }
    }
    Err(last_refusal.map(ToString::to_string))
}
