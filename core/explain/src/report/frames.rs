//! Each coroutine's frame. Serialised, it is the documented JSON of `frames --json` and of the JavaScript package.

use crate::calls::Call;
use crate::cure::Cure;
use crate::frame::{Frames, LeftOut, Member, Slot};
use crate::names;
use coroscope_driver::Compilation;
use coroscope_ir::sort::sort_by_rank;
use rustc_hash::FxHashMap;
use serde::Serialize;

/// Which frames to report, and how.
#[derive(Clone, Copy, Default)]
pub struct FrameQuery<'a> {
    /// Only the coroutines of this name, in the source or in the IR.
    pub function: Option<&'a str>,
    /// Whether each slot also gets its name in the IR.
    pub ir_names: bool,
}

#[derive(Serialize)]
pub struct FrameReport<'a> {
    /// The coroutine's name in the IR.
    pub function: &'a str,
    /// Its name as a person would write it.
    pub name: String,
    /// The header of the user's that defines it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<&'a str>,
    /// Whether the user wrote it, and not the author of a library.
    #[serde(skip)]
    pub is_own: bool,
    pub abi: &'static str,
    pub size: u64,
    pub align: u64,
    /// Whose memory holds the frame, in words.
    pub home: String,
    /// By offset.
    pub slots: Vec<SlotReport>,
    /// The variables that have no slot of their own.
    pub others: Vec<VariableReport>,
    pub savings: Vec<SavingReport>,
    /// The calls of this coroutine, in the order of the text.
    pub calls: Vec<&'a Call>,
}

#[derive(Serialize)]
pub struct SlotReport {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ir: Option<String>,
    #[serde(rename = "type")]
    pub ty: Option<String>,
    pub role: String,
    pub offset: u64,
    pub size: u64,
    pub reason: String,
    pub members: Vec<Member>,
    /// Whether it is the ABI's own, and holds nothing of the program's.
    #[serde(skip)]
    pub is_bookkeeping: bool,
}

#[derive(Serialize)]
pub struct VariableReport {
    pub name: String,
    #[serde(rename = "type")]
    pub ty: Option<String>,
    pub reason: String,
}

#[derive(Serialize)]
pub struct SavingReport {
    pub bytes: u64,
    pub cure: Cure,
}

/// The user's own coroutines come first, in the order of the source, and those of libraries after them.
pub fn frames<'a>(compilation: &'a Compilation, calls: &'a [Call], query: FrameQuery) -> Vec<FrameReport<'a>> {
    let Some(lowering) = compilation.lowering() else { return Vec::new() };
    let (module, frames) = (&lowering.module, Frames::default());
    let mut layouts: Vec<_> = lowering.frames().collect();
    layouts.retain(|(_, layout)| query.function.is_none_or(|wanted| names::is_named(module, &layout.function, wanted)));
    let place = |symbol| {
        let origin = compilation.input()?.global(symbol)?.header().origin;
        module.is_own(origin).then(|| module.span(origin))
    };
    sort_by_rank(&mut layouts, |&(symbol, _)| place(symbol).map_or(u64::MAX, |span| span.start.into()));
    let mut savings = FxHashMap::<String, Vec<SavingReport>>::default();
    for saving in frames.savings(compilation, layouts.iter().map(|(_, layout)| &***layout).collect()) {
        savings.entry(saving.function).or_default().push(SavingReport { bytes: saving.bytes, cure: saving.cure });
    }

    let mut calls_of = FxHashMap::<&str, Vec<&Call>>::default();
    for call in calls {
        call.coroutines.iter().for_each(|coroutine| calls_of.entry(coroutine).or_default().push(call));
    }

    let slot = |Slot { name, ir_name, ty, role, offset, size, why, members, bookkeeping, .. }| {
        let ir = query.ir_names.then_some(ir_name);
        SlotReport { name, ir, ty, role, offset, size, reason: why.text, members, is_bookkeeping: bookkeeping }
    };
    let variable = |LeftOut { name, ty, why, .. }| VariableReport { name, ty, reason: why.text };
    let mut reports = Vec::new();
    for (symbol, layout) in layouts {
        reports.extend(frames.describe(compilation, layout).map(|frame| FrameReport {
            function: &layout.function,
            name: frame.function,
            file: place(symbol).and_then(|span| compilation.source().header_at(span)),
            is_own: place(symbol).is_some(),
            abi: layout.abi.name(),
            size: frame.size,
            align: frame.align,
            home: frame.home,
            slots: frame.slots.into_iter().map(slot).collect(),
            others: frame.left_out.into_iter().map(variable).collect(),
            savings: savings.remove(&*layout.function).unwrap_or_default(),
            calls: calls_of.remove(&*layout.function).unwrap_or_default(),
        }));
    }
    reports
}
