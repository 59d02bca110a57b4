//! Run, for a browser that cannot run the WebAssembly: the last stage in the interpreter, a slice at a time. Other
//! requests are answered in between, and the program stops when the page asks for no more.

use super::compilation::Compilation;
use super::places;
use crate::protocol::Chunk;
use crate::protocol::debug::{Fault, Finish, Slice};
use coroscope_core::interp::{Ending, Machine, Program, Stream};
use std::rc::Rc;

const SLICE: u64 = 300_000;

pub struct Interpreter {
    compilation: Rc<Compilation>,
    machine: Machine,
    /// The bytes that may still be printed.
    room: usize,
    /// For each stream, the start of a character whose rest is still to come.
    partial: [Vec<u8>; 2],
}

impl Interpreter {
    /// None for a program that could not run as WebAssembly either.
    pub fn new(compilation: &Rc<Compilation>, mebibytes: u32) -> Option<Interpreter> {
        let lowering = compilation.wasm.as_ref().and(compilation.lowering.as_ref())?;
        let machine = Machine::new(&Program::new(&lowering.module, &lowering.replay()).ok()?);
        let room = (mebibytes as usize).saturating_mul(1 << 20);
        Some(Interpreter { compilation: Rc::clone(compilation), machine, room, partial: Default::default() })
    }

    pub fn go_on(&mut self) -> Slice {
        let finish = self.machine.run(SLICE).and_then(|ending| finish(&self.compilation, ending));
        let mut slice = Slice { output: Vec::new(), finish };
        for (stream, bytes) in self.machine.take_output().pieces() {
            let partial = &mut self.partial[stream as usize];
            partial.extend(&bytes[..bytes.len().min(self.room)]);
            let tail = partial.utf8_chunks().last().map_or(0, |last| last.invalid().len());
            let whole: Vec<_> = partial.drain(..partial.len() - tail).collect();
            slice.output.push(Chunk { fd: descriptor(stream), text: String::from_utf8_lossy(&whole).into() });
            let Some(room) = self.room.checked_sub(bytes.len()) else {
                return Slice { finish: Some(Finish::TooLarge), ..slice };
            };
            self.room = room;
        }
        slice
    }
}

pub fn descriptor(stream: Stream) -> u32 {
    if stream == Stream::Stderr { 2 } else { 1 }
}

/// None for a run that was cut off.
pub fn finish(compilation: &Compilation, ending: &Ending) -> Option<Finish> {
    if let Ending::Exited(status) = *ending {
        return Some(Finish::Exit(status.into()));
    }
    let problem = places::problem(&compilation.source, ending.diagnostic()?);
    Some(Finish::Fault(Box::new(Fault { is_undefined: matches!(ending, Ending::Undefined(_)), problem })))
}
