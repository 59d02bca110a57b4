//! Clang as the code generator and the linker, for `run --native`.

use super::{Clang, failed, spawn};
use crate::status::Result;
use coroscope_driver::Level;
use std::fs;
use std::path::Path;
use std::process::{Child, Stdio};

/// The standard is for any other files of C++ that are named behind `--`.
const FLAGS: &str = "-std=c++23 -pthread -Qunused-arguments -Wno-override-module";

impl Clang {
    /// Starts to make `program` of this IR. All other files that this takes are put into the same folder.
    pub fn link(&self, level: Level, program: &Path) -> Result<Child> {
        let (ir, folder) = (program.with_extension("ll"), program.with_file_name(""));
        fs::write(&ir, &self.text).map_err(failed)?;
        let clang = spawn(|clang| {
            // A library must come behind the code that needs it.
            clang.args(FLAGS.split_whitespace()).arg(self.level(level)).arg(&ir).args(&self.flags.link);
            clang.arg("-o").arg(program).env("TMPDIR", &folder).stdin(Stdio::null()).stdout(std::io::stderr())
        });
        clang.map_err(failed)
    }
}
