//! A run of Clang that goes on in the background.

use crate::input::read_limited;
use coroscope_driver::cpp::Translation;
use coroscope_ir::diag::limits;
use std::io::{self, Read};
use std::process::Child;
use std::thread::{self, JoinHandle};

/// Clang is stopped if nobody waits for it.
pub struct Job {
    clang: Child,
    /// Each stream has a thread, so that neither fills its pipe.
    readers: [Option<JoinHandle<io::Result<Vec<u8>>>>; 2],
}

impl Job {
    pub(super) fn new(mut clang: Child) -> Job {
        let readers = [clang.stdout.take().map(drain), clang.stderr.take().map(drain)];
        Job { clang, readers }
    }

    /// An IR beyond the limit is cut off just behind it.
    pub fn wait(mut self) -> io::Result<Translation> {
        let read = |reader: &mut Option<JoinHandle<_>>| reader.take().and_then(|it| it.join().ok());
        let [ir, messages] = self.readers.each_mut().map(|reader| read(reader).unwrap_or(Ok(Vec::new())));
        let (ir, messages) = (ir?, messages?);
        let has_ir = self.clang.wait()?.success() || ir.len() > limits::SOURCE_BYTES;
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Ok(Translation { ir: has_ir.then(|| text(&ir)), messages: text(&messages) })
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        _ = self.clang.kill().and_then(|()| self.clang.wait());
    }
}

fn drain(pipe: impl Read + Send + 'static) -> JoinHandle<io::Result<Vec<u8>>> {
    thread::spawn(|| read_limited(pipe, limits::SOURCE_BYTES))
}
