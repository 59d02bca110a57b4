//! Where a run stands in the Code view.
//!
//! An instruction that has no text, such as a jump or the test of a clean-up flag, belongs to the line that runs next.
//! Which line that is depends on the run, and so does the copy of a clean-up that is written on several paths.

use super::Run;
use super::flow::Flow;
use crate::code::printer;
use coroscope_driver::Stop;
use coroscope_interp::debug::Site;
use coroscope_ir::{Inst, Op};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CodePlace {
    /// The next instruction that has a text, as [`Row::instructions`](crate::Row::instructions) counts.
    pub position: u32,
    /// Which of the rows that have this instruction runs, from 0.
    pub copy: usize,
}

impl Run {
    /// `site` is that of `moment`.
    pub(super) fn place_in_code(&self, site: Site, moment: usize) -> Option<CodePlace> {
        let (context, function) = (self.explainer.context()?, self.recording.module().function(site.function)?);
        let tree = || printer(context, context.source.module, Stop::default()).tree(function);
        let mut flows = self.flows.borrow_mut();
        let flow = flows.entry(site.function).or_insert_with(|| Flow::of(function, &tree()));

        // Beyond the function's entry or a return, the instructions are those of another call.
        let (lane, entry) = (self.lane_at(moment), function.placed().next()?.1);
        let own = |moment: usize| {
            let other = self.recording.site(moment).filter(|other| other.function == site.function)?;
            (self.lane_at(moment) == lane).then_some(other.inst)
        };
        let leaves = |inst: Inst| matches!(function[inst].op, Op::Ret | Op::Resume);
        let later = (moment + 1..self.recording.end()).filter(|_| !leaves(site.inst)).filter_map(own);
        let mut ahead = [site.inst].into_iter().chain(later.take_while(|&inst| inst != entry)).peekable();
        let mut behind = (0..moment).rev().filter_map(own).take_while(|&inst| !leaves(inst));

        while ahead.next_if(|&inst| !flow.is_written(inst)).is_some() {}
        let inst = ahead.peek().copied().unwrap_or(site.inst);
        let position = function.placed().position(|(_, other)| other == inst)? as u32;
        Some(CodePlace { position, copy: flow.copy_of(inst, [&mut behind, &mut ahead]) })
    }

    fn lane_at(&self, moment: usize) -> Option<usize> {
        let stretches = self.recording.stretches();
        stretches[..stretches.partition_point(|stretch| stretch.start <= moment)].last().map(|stretch| stretch.lane)
    }
}
