//! Showing a scene, and describing the one that is shown.

use super::{Marks, State};
use crate::protocol::debug::Move;
use crate::scene::Scene;
use std::rc::Rc;

/// What a scene has chosen by name, which can be marked only once the view is known.
#[derive(Clone)]
pub(super) struct Wanted {
    slot: Option<String>,
    value: Option<String>,
}

impl State {
    pub fn scene(&self) -> Scene {
        let frame = self.view.as_ref().and_then(|view| view.story.frame.as_ref());
        Scene {
            language: self.language(),
            text: self.text().clone(),
            settings: self.settings,
            function: self.selection.function.clone(),
            stop: self.selection.stop,
            tab: self.selection.tab,
            side: self.side,
            lines: self.marks.lines.clone(),
            slot: frame.and_then(|frame| Some(frame.slots.get(self.marks.slot?)?.name.clone())),
            value: self.view.as_ref().and_then(|view| view.listing.names_of(self.marks.value).into_iter().next()),
            step: self.debugger.step(),
        }
    }

    /// Without a scene, goes back to the learner's work.
    pub(super) fn show(&mut self, scene: Option<Scene>) {
        let Some(Scene { language, text, settings, function, stop, tab, side, lines, slot, value, step }) = scene
        else {
            return self.come_back();
        };
        self.visit(language, text, settings);
        (self.selection.function, self.selection.stop, self.selection.tab) = (function, stop, tab);
        (self.side, self.reference) = (side, false);
        (self.marks, self.viewed) = (Rc::new(Marks { lines, ..Marks::default() }), None);
        self.wanted = Some(Wanted { slot, value });
        if let Some(step) = step {
            self.apply(Move::ToStep(step).into());
        }
    }

    pub(super) fn mark_wanted(&mut self) {
        let (Some(Wanted { slot, value }), Some(view)) = (self.wanted.take(), &self.view) else { return };
        let mut slots = view.story.frame.iter().flat_map(|frame| &frame.slots).enumerate();
        if let Some((index, slot)) = slots.find(|(_, it)| Some(&it.name) == slot.as_ref()) {
            self.marks = Rc::new(Marks::of_slot(index, slot));
        } else if let Some(&value) = value.and_then(|name| view.listing.values.get(&name)) {
            self.marks = Rc::new(value.into());
        }
    }
}
