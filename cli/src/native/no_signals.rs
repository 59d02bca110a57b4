//! Stands in for `signals.rs` on a system that has no signals.

use crate::status::Status;
use shared_child::SharedChild;
use std::io;
use std::process::ExitStatus;

pub struct Signals;

impl Signals {
    pub fn catch() -> io::Result<Signals> {
        Ok(Signals)
    }

    pub fn pass_on(&mut self, _: &SharedChild) -> io::Result<()> {
        Ok(())
    }

    pub fn last(&mut self) -> Option<Status> {
        None
    }
}

pub fn status_of_killed(_: ExitStatus) -> Status {
    Status::TRAPPED
}
