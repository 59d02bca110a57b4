//! Runs a program, and says what that cost.

use std::fs::{self, File};
use std::io::{Error, Result};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use wait4::Wait4;

/// A command line, from anything that can be displayed.
#[macro_export]
macro_rules! words {
    ($($word:expr),* $(,)?) => { Vec::from([$($word.to_string()),*]) };
}

pub struct Done {
    pub stdout: String,
    pub stderr: String,
    pub cpu_seconds: f64,
    pub peak_bytes: u64,
}

/// A folder for the files that the programs pass between them.
pub struct Scratch(pub PathBuf);

impl Scratch {
    pub fn path(&self, name: &str) -> String {
        self.0.join(name).display().to_string()
    }

    /// Runs a program whose exit status is its own affair.
    pub fn run_any(&self, words: &[String]) -> Result<(bool, Done)> {
        let (stdout, stderr) = (self.path("stdout"), self.path("stderr"));
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::null()).stdout(File::create(&stdout)?).stderr(File::create(&stderr)?);
        let usage = command.spawn().map_err(|error| Error::other(format!("{}: {error}", words[0])))?.wait4()?;
        let read = |path: &str| fs::read(Path::new(path)).map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let cpu_seconds = (usage.rusage.utime + usage.rusage.stime).as_secs_f64();
        Ok((
            usage.status.success(),
            Done { stdout: read(&stdout)?, stderr: read(&stderr)?, cpu_seconds, peak_bytes: usage.rusage.maxrss },
        ))
    }

    pub fn run(&self, words: &[String]) -> Result<Done> {
        match self.run_any(words)? {
            (true, done) => Ok(done),
            (false, done) => Err(Error::other(format!("`{}` failed: {}", words.join(" "), done.stderr))),
        }
    }

    /// The best of five CPU times of each, as a ratio. They take turns, so that a busy machine slows both.
    pub fn cpu_ratio(&self, ours: &[String], theirs: &[String]) -> Result<f64> {
        let mut best = [f64::INFINITY; 2];
        for (side, words) in [ours, theirs].into_iter().enumerate().cycle().take(10) {
            best[side] = best[side].min(self.run(words)?.cpu_seconds.max(1e-3));
        }
        Ok(best[0] / best[1])
    }
}
