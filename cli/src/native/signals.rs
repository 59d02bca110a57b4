//! Catches the signals that ask the command to stop, and passes them on to its child.

use crate::status::Status;
use shared_child::SharedChild;
use shared_child::unix::SharedChildExt;
use signal_hook::consts::{SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM};
use std::io::{self, IsTerminal};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

pub struct Signals {
    caught: signal_hook::iterator::Signals,
    last: Option<i32>,
}

impl Signals {
    pub fn catch() -> io::Result<Signals> {
        Ok(Signals { caught: signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?, last: None })
    }

    pub fn pass_on(&mut self, child: &SharedChild) -> io::Result<()> {
        for signal in self.caught.pending() {
            self.last = Some(signal);
            // A terminal sends Ctrl-C to the program itself, which must not get it twice.
            let is_typed =
                [SIGINT, SIGQUIT].contains(&signal) && (io::stdin().is_terminal() || io::stderr().is_terminal());
            if !is_typed {
                child.send_signal(signal)?;
            }
        }
        Ok(())
    }

    /// The status of a command that the last signal ends.
    pub fn last(&mut self) -> Option<Status> {
        self.caught.pending().last().or(self.last).map(status_of)
    }
}

/// Names the signal, unless a shell would not.
pub fn status_of_killed(end: ExitStatus) -> Status {
    match end.signal() {
        Some(signal @ (SIGINT | SIGPIPE)) => status_of(signal),
        signal => {
            let name = signal.and_then(signal_hook::low_level::signal_name).unwrap_or("a signal");
            signal.map_or(Status::TRAPPED, status_of).because(format_args!("the program was ended by {name}"))
        }
    }
}

fn status_of(signal: i32) -> Status {
    Status(128 + signal as u8)
}
