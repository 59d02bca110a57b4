//! Where walrus puts each instruction and function. It tells only custom sections, so we add an empty one to listen.

use rustc_hash::FxHashMap;
use std::borrow::Cow;
use std::ops::Range;
use std::sync::mpsc::{Sender, channel};
use walrus::{CodeTransform, CustomSection, FunctionId, IdsToIndices, InstrLocId, Module};

pub struct Offsets {
    pub instructions: Vec<(InstrLocId, usize)>,
    pub functions: FxHashMap<FunctionId, Range<usize>>,
}

/// Encodes a module whose configuration preserves the code transform.
pub fn emit(module: &mut Module) -> (Vec<u8>, Offsets) {
    let (sender, receiver) = channel();
    module.customs.add(Listener(sender));
    (module.emit_wasm(), receiver.try_recv().expect("walrus reports the code transform"))
}

#[derive(Debug)]
struct Listener(Sender<Offsets>);

impl CustomSection for Listener {
    fn name(&self) -> &str {
        "coroscope"
    }

    fn data(&self, _: &IdsToIndices) -> Cow<'_, [u8]> {
        Cow::Borrowed(&[])
    }

    fn apply_code_transform(&mut self, transform: &CodeTransform) {
        let functions = transform.function_ranges.iter().cloned().collect();
        let offsets = Offsets { instructions: transform.instruction_map.clone(), functions };
        self.0.send(offsets).expect("`emit` is waiting");
    }
}
