//! A test harness in which each test file is a case of its own: it can be run alone, and its failure hides no others.
//!
//! A test program says `harness = false` in its `Cargo.toml`, and begins like this:
//!
//! ```text
//! #[macro_use]
//! extern crate coroscope_harness;
//!
//! fn main() -> ExitCode { coroscope_harness::run() }
//! ```
//!
//! `#[macro_use]` puts this crate's `#[test]` in the place of Rust's, in every module. A plain `#[test]` means what it
//! always does. With `each`, the function is called for each item of a list:
//!
//! ```text
//! #[test(each = files(["tests/opt/*.ll"]))]
//! fn is_optimised_as_expected(file: File) { … }
//! ```
//!
//! The name of a case ends with its item, as in `optimise::is_optimised_as_expected::tests/opt/fold.ll`. An empty list
//! is a failure. `ignore_if = CONDITION` may follow the list.

pub mod clang;
mod files;
pub mod page_clang;

pub use coroscope_harness_attribute::test;
pub use files::{File, files, root};
#[doc(hidden)]
pub use inventory;

use libtest_mimic::{Arguments, Trial};
use std::fmt::Display;
use std::panic::{catch_unwind, resume_unwind};
use std::process::ExitCode;
use std::thread;

/// Runs the cases that the command line asks for. It takes the flags of Rust's own harness.
pub fn run() -> ExitCode {
    let mut cases: Vec<_> = inventory::iter::<Test>().flat_map(Test::cases).collect();
    assert!(!cases.is_empty(), "there are no tests: is `#[macro_use] extern crate coroscope_harness;` missing?");
    cases.sort_by(|a, b| a.name().cmp(b.name()));
    libtest_mimic::run(&Arguments::from_args(), cases).exit_code()
}

/// What `#[test]` expands to, after the function itself.
#[doc(hidden)]
#[macro_export]
macro_rules! register {
    ($function:ident) => {
        $crate::register!(@ $function, |name| vec![$crate::case(name.into(), $function)]);
    };
    ($function:ident each = $items:expr) => {
        $crate::register!($function each = $items, ignore_if = false);
    };
    ($function:ident each = $items:expr, ignore_if = $is_ignored:expr) => {
        $crate::register!(@ $function, |name| $crate::case_for_each(name, $items, $function, $is_ignored));
    };
    (@ $function:ident, $list:expr) => {
        $crate::inventory::submit!($crate::Test {
            path: concat!(module_path!(), "::", stringify!($function)),
            list: $list
        });
    };
}

/// A function that is marked `#[test]`.
#[doc(hidden)]
pub struct Test {
    pub path: &'static str,
    /// Makes the cases, from the name that they begin with.
    pub list: fn(&str) -> Vec<Trial>,
}

inventory::collect!(Test);

impl Test {
    /// If the cases cannot be listed, as when a folder is missing, one failing case stands for them.
    fn cases(&self) -> Vec<Trial> {
        let (_program, name) = self.path.split_once("::").expect("a function is in a crate");
        catch_unwind(|| (self.list)(name)).unwrap_or_else(|panic| vec![case(name.into(), || resume_unwind(panic))])
    }
}

/// The case gets a thread of its own name, so that the message of a panic says whose it is.
#[doc(hidden)]
pub fn case(name: String, test: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name.clone(), || {
        let thread = thread::Builder::new().name(name).spawn(test)?;
        thread.join().map_err(|panic| resume_unwind(panic))
    })
}

#[doc(hidden)]
pub fn case_for_each<T: Display + Send + 'static>(
    name: &str,
    items: impl IntoIterator<Item = T>,
    test: fn(T),
    is_ignored: bool,
) -> Vec<Trial> {
    let case_for = |item| case(format!("{name}::{item}"), move || test(item)).with_ignored_flag(is_ignored);
    let cases: Vec<_> = items.into_iter().map(case_for).collect();
    assert!(!cases.is_empty(), "{name} has no cases");
    cases
}
