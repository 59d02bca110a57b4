//! Exit statuses.

use crate::terminal;
use std::fmt::Display;
use std::process::ExitCode;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Status(pub u8);

/// Whoever gives an error has already told the user why.
pub type Result<T> = std::result::Result<T, Status>;

impl Status {
    pub const FINE: Status = Status(0);
    pub const FAILED: Status = Status(1);
    pub const USAGE: Status = Status(2);
    pub const INTERNAL: Status = Status(70);
    pub const TIMED_OUT: Status = Status(124);
    pub const TRAPPED: Status = Status(134);
    /// What a shell reports of a program that wrote to a closed pipe.
    pub const CLOSED_PIPE: Status = Status(141);

    /// Tells the user why.
    pub fn because(self, reason: impl Display) -> Status {
        let style = terminal::ERROR;
        terminal::note(format_args!("{style}error{style:#}: {reason}\n"));
        self
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> ExitCode {
        status.0.into()
    }
}
