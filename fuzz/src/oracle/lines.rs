//! At `-O0` every stage reaches the lines that the input reaches, in the same order, and so each equally often. An
//! optimised stage may leave some out, but adds none.

use super::{has_exited, is_optimised};
use coroscope_driver::Compilation;
use coroscope_interp::debug::Recording;

/// Gives the number of lines that `run` reaches.
pub fn check(compilation: &Compilation, input: &Recording, run: &Recording) -> Result<usize, String> {
    let is_optimised = is_optimised(compilation);
    let mut wanted = input.lines_begun().iter().map(|it| it.start);
    for (count, found) in run.lines_begun().iter().map(|it| it.start).enumerate() {
        match wanted.find(|&line| line == found || !is_optimised) {
            Some(line) if line == found => {}
            None if !has_exited(input) => return Ok(count),
            Some(line) => return Err(format!("stop {count} is on line {}, and not on line {}", found.line, line.line)),
            None => return Err(format!("stop {count} is on line {}, which the input does not reach then", found.line)),
        }
    }
    match wanted.next() {
        Some(line) if !is_optimised && has_exited(run) => Err(format!("the run ends before line {}", line.line)),
        _ => Ok(run.lines_begun().len()),
    }
}
