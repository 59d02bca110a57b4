//! The ways to make a frame smaller or to be rid of its allocation, and **Try it**.
//!
//! To find them the program is compiled again several times, so the second compiler is asked, and only once a frame is
//! in sight. They are forgotten with the compilation that they were worked out for.

use super::State;
use crate::protocol::{Call, Cure, Cures, Frame, Saving};
use crate::scene::{Part, Side};

impl State {
    pub(super) fn wants_cures(&self) -> bool {
        let has_frame = self.view.as_ref().is_some_and(|view| view.description.frame.is_some());
        self.cures.is_none() && has_frame && self.panes.side == Side::Story && self.mode.shows(Part::Explanation)
    }

    /// Whether **Try it** is offered at all.
    pub fn takes_cures(&self) -> bool {
        !self.mode.is_read_only() && self.mode.shows(Part::Source)
    }

    /// Does nothing with a cure that was worked out for another text, or under other options.
    pub(super) fn try_cure(&mut self, cure: &Cure) {
        if self.takes_cures() && self.is_current() && self.cures.as_ref().is_some_and(|cures| cures.offers(cure)) {
            let (source, options) = cure.apply(&self.files().source().text, &self.options);
            let headers = self.files()[1..].iter().map(|file| cure.apply_to_header(&file.path, &file.text));
            self.rewrite(std::iter::once(source).chain(headers).enumerate().collect());
            self.options = options;
            self.note_new_input();
        }
    }
}

impl Cures {
    /// The calls of a frame's coroutine, and those that it makes, each with its index.
    pub fn calls_of(&self, frame: &Frame) -> Vec<(usize, &Call)> {
        let concerns = |call: &Call| call.is_of(&frame.symbol) || call.callers.contains(&frame.symbol);
        self.calls.iter().enumerate().filter(|(_, call)| concerns(call)).collect()
    }

    pub fn savings_of(&self, frame: &Frame) -> Vec<&Saving> {
        self.savings.iter().filter(|saving| saving.function == frame.symbol).collect()
    }

    fn offers(&self, cure: &Cure) -> bool {
        self.calls.iter().any(|call| call.cure.as_ref() == Some(cure)) || self.savings.iter().any(|it| it.cure == *cure)
    }
}
