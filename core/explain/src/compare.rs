//! One coroutine under two sets of options: its two frames, and the figures that tell them apart.

use crate::explainer::{Context, first_error};
use crate::frame::{Frame, Frames, Slot};
use crate::{calls, names};
use coroscope_driver::{Compilation, Options};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Comparison {
    /// The coroutine's name, as a person would write it.
    pub function: String,
    /// Under the compilation's own options, and under the rival's.
    pub variants: [Variant; 2],
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variant {
    pub frame: Option<Frame>,
    /// Why there is no frame.
    pub absence: String,
    /// Each figure's name, and its value if it has one.
    pub figures: Vec<(String, Option<u64>)>,
}

pub fn compare(context: Context, function: &str, rival: Options) -> Option<Comparison> {
    let Context { compilation, lowering, functions, .. } = context;
    let chosen = functions.named(function).map(|&(symbol, _)| functions.original(symbol));
    let mut candidates = chosen.into_iter().chain(functions.entries.iter().map(|&(symbol, _)| symbol));
    let coroutine = candidates.find(|&symbol| lowering.frames().any(|(split, _)| split == symbol))?;
    let name = lowering.module.symbol_name(coroutine);

    let mut variants = [variant(compilation, name), variant(&compilation.with_options(rival), name)];
    colour_by_name(&mut variants);
    Some(Comparison { function: names::label(&lowering.module, name), variants })
}

/// Gives the slots of one name one colour in both frames.
fn colour_by_name(variants: &mut [Variant]) {
    let mut names: Vec<String> = Vec::new();
    for Slot { name, tint, .. } in variants.iter_mut().flat_map(|it| &mut it.frame).flat_map(|it| &mut it.slots) {
        *tint = names.iter().position(|known| known == name).unwrap_or(names.len());
        if *tint == names.len() {
            names.push(name.clone());
        }
    }
}

fn variant(compilation: &Compilation, coroutine: &str) -> Variant {
    with_frame(compilation, coroutine).unwrap_or_else(|| {
        let why = first_error(compilation)
            .map_or("The coroutine is removed before it is split".into(), |it| it.message.clone());
        Variant { frame: None, absence: format!("{why}."), figures: Vec::new() }
    })
}

fn with_frame(compilation: &Compilation, coroutine: &str) -> Option<Variant> {
    let lowering = compilation.lowering()?;
    let (symbol, frame) = lowering.frames().find(|(_, frame)| *frame.function == *coroutine)?;
    let clones =
        lowering.stages.iter().flat_map(|stage| stage.effects.clones()).filter(|&(_, parent)| parent == symbol);
    let instructions: usize = lowering.module.definitions().map(|(_, it)| it.instructions().count()).sum();
    let figures = [
        ("Frame, in bytes", Some(frame.size)),
        ("Slots", Some(frame.slots.len() as u64)),
        ("Clones", Some(clones.count() as u64)),
        ("Calls whose frame is elided", Some(calls::elided(lowering, coroutine) as u64)),
        ("Program, in instructions", Some(instructions as u64)),
        ("WebAssembly, in bytes", compilation.wasm().map(|wasm| wasm.bytes.len() as u64)),
    ];
    Some(Variant {
        frame: Frames::default().describe(compilation, frame),
        absence: String::new(),
        figures: figures.into_iter().map(|(name, figure)| (name.into(), figure)).collect(),
    })
}
