//! The page's logic, without a browser.

#[macro_use]
extern crate coroscope_harness;

mod clang;
mod course;
mod documents;
mod memory;
mod page;
mod pass_list;
mod plan;
mod scale;
mod sharing;

fn main() -> std::process::ExitCode {
    coroscope_harness::run()
}
