//! The attribute that the learner has picked, in the editor or in a listing.
//!
//! Its card is quick, and comes from the first compiler. Finding the passes that relied on it runs them all again, so
//! that is asked of the second, and only once the card is in sight.

use super::{Marks, State};
use crate::protocol::attribute::{Card, Event, History, Pick};
use crate::protocol::{Point, Problem, Request, Stop, Tab, View};
use crate::scene::Part;
use coroscope_driver::{Language, Options};
use std::rc::Rc;

/// What is known of a pick. The card stays until the next one has come, so that it does not flicker.
#[derive(Clone, Default, PartialEq)]
pub struct Attribute {
    pub card: Option<Rc<Card>>,
    pub history: Option<Rc<History>>,
    /// The pick that both are of, unless the program was compiled again since.
    of: Option<Pick>,
}

impl Attribute {
    pub(super) fn note_compiled(&mut self) {
        (self.of, self.history) = (None, None);
    }
}

impl State {
    pub(super) fn pick_attribute(&mut self, pick: Option<Pick>) {
        self.panes.attribute = pick.filter(|_| self.mode.shows(Part::Explanation));
        if self.panes.attribute.is_none() {
            self.attribute = Attribute::default();
        }
    }

    /// Only the compiler knows whether an attribute stands there.
    pub(super) fn pick_in_source(&mut self, word: Point) {
        self.set_marks(Marks { lines: vec![word.line], ..Marks::default() });
        let has_attributes = matches!(self.language(), Language::Llvm | Language::Mlir);
        self.pick_attribute(has_attributes.then_some(Pick::Source(word)));
    }

    /// The pick, if it is still of the same attribute under these options.
    pub(super) fn attribute_under(&self, options: &Options) -> Option<Pick> {
        self.panes.attribute.clone().filter(|pick| match pick {
            Pick::Source(_) => true,
            Pick::Listing { selection, .. } => selection.stop == Stop::default() && options.abi == self.options.abi,
        })
    }

    /// Goes to what the pass did. The card stays, so that its other events are at hand.
    pub(super) fn show_event(&mut self, event: Event) {
        self.selection.function = Some(event.function);
        self.go(event.stage.into());
        if self.mode.shows(Part::Tab(Tab::Changes)) {
            self.selection.tab = Tab::Changes;
        }
        self.set_marks(Marks { lines: event.note.lines, ..Marks::default() });
    }

    /// The row and the offset of the attribute, if it was picked in this view.
    pub fn attribute_in(&self, view: &View) -> Option<(usize, usize)> {
        match self.panes.attribute.as_ref()? {
            Pick::Listing { selection, row, offset } if *selection == view.selection() => Some((*row, *offset)),
            _ => None,
        }
    }

    /// The problems that point at the attribute in the source. Its card hides Diagnostics, and so repeats them.
    pub fn problems_of_attribute(&self) -> Vec<Problem> {
        let word = match &self.panes.attribute {
            Some(Pick::Source(word)) => Some(word),
            _ => self.attribute.card.as_ref().and_then(|card| card.start.as_ref()),
        };
        let Some(word) = word.filter(|_| self.is_current()) else { return Vec::new() };
        let holds = |[from, to]: &[Point; 2]| from.line == word.line && (from..to).contains(&word);
        let points_at_it = |it: &&Problem| holds(&[it.from, it.to]) || it.label_spans.iter().any(holds);
        self.problems.iter().filter(points_at_it).cloned().collect()
    }

    pub(super) fn card_request(&self) -> Option<Request> {
        let is_due = self.is_current() && self.panes.attribute != self.attribute.of;
        self.panes.attribute.clone().filter(|_| is_due).map(Request::Attribute)
    }

    pub(super) fn take_card(&mut self, pick: &Pick, card: Option<Card>) {
        if self.panes.attribute.as_ref() != Some(pick) {
            return;
        }
        match card {
            Some(card) => {
                self.attribute = Attribute { card: Some(Rc::new(card)), history: None, of: Some(pick.clone()) }
            }
            None => self.pick_attribute(None),
        }
    }

    pub(super) fn history_request(&self) -> Option<Request> {
        self.attribute.of.clone().filter(|_| self.attribute.history.is_none()).map(Request::AttributeHistory)
    }

    pub(super) fn take_history(&mut self, pick: &Pick, history: History) {
        if self.attribute.of.as_ref() == Some(pick) {
            self.attribute.history = Some(Rc::new(history));
        }
    }
}
