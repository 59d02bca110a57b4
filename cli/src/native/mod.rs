//! Runs lowered IR as a program of this machine: Clang compiles it, and links it with the system's libraries.
//!
//! The program gets the command's three streams. The command outlives it, to keep the time and to remove its files, and
//! so passes on the signals that ask it to stop.

#[cfg_attr(not(unix), path = "no_signals.rs")]
mod signals;

use crate::clang::Clang;
use crate::status::{Result, Status};
use coroscope_driver::Level;
use shared_child::SharedChild;
use std::io;
use std::process::{Child, Command, ExitStatus};
use std::thread;
use std::time::{Duration, Instant};

/// How long the command sleeps between two looks at the program, the clock and the signals.
const PAUSE: Duration = Duration::from_millis(5);

/// `clang` holds the IR. There is no status if the time ran out.
pub fn run(clang: &Clang, level: Level, timeout: Option<Duration>) -> Result<Option<Status>> {
    let failed = |error: io::Error| Status::FAILED.because(format_args!("cannot run the program natively: {error}"));
    let mut signals = signals::Signals::catch().map_err(failed)?;
    let folder = tempfile::Builder::new().prefix("coroscope-").tempdir().map_err(failed)?;
    let program = folder.path().join("program");
    let linked = wait(clang.link(level, &program)?, None, &mut signals).map_err(failed)?;
    if let Some(status) = signals.last() {
        return Err(status);
    } else if !linked.is_some_and(|linked| linked.success()) {
        let advice = "Name the libraries and the other files that it needs behind `--`, as in `-- util.cpp -lz`";
        return Err(Status::FAILED.because(format_args!("clang++ could not build the lowered program. {advice}")));
    }
    let child = Command::new(&program).spawn().map_err(failed)?;
    // Where a running program's file can be removed, nothing is left even if the command is killed.
    _ = std::fs::remove_dir_all(folder.path());
    let end = wait(child, timeout, &mut signals).map_err(failed)?;
    Ok(end.map(|end| end.code().map_or_else(|| signals::status_of_killed(end), |code| Status(code as u8))))
}

fn wait(child: Child, timeout: Option<Duration>, signals: &mut signals::Signals) -> io::Result<Option<ExitStatus>> {
    let (child, start) = (SharedChild::new(child)?, Instant::now());
    loop {
        signals.pass_on(&child)?;
        match child.try_wait()? {
            None if timeout.is_some_and(|timeout| start.elapsed() >= timeout) => {
                return child.kill().and_then(|()| child.wait()).map(|_| None);
            }
            None => thread::sleep(PAUSE),
            end => return Ok(end),
        }
    }
}
