//! Random programs and damaged texts, as many as a test has time for, and the truth of what is said about programs.

#[macro_use]
extern crate coroscope_harness;

mod agreement;
mod compiled;
mod damage;
mod deep;
mod generators;
mod truth;

fn main() -> std::process::ExitCode {
    coroscope_harness::run()
}
