//! Moving along the rail. The views on both sides are fetched ahead, so that a step needs no word with the compiler.

use super::{Marks, State};
use crate::protocol::{Request, Selection, StageId, Stop, Tab, View};
use crate::scene::Side;
use coroscope_driver::{Options, Pass};
use coroscope_passes::SplitStep;
use std::rc::Rc;

/// How many views of the latest compilation are kept.
const KEPT: usize = 24;

/// Beside a view with more rows, none is fetched ahead: an edit would have to wait for it.
const ROWS_AHEAD: usize = 3000;

/// The latest last.
pub(super) type Views = Vec<(Selection, Option<Rc<View>>)>;

impl State {
    /// The stops that a step back and a step forward lead to.
    pub(super) fn neighbours(&self) -> [Option<Stop>; 2] {
        let (here, cards) = (self.selection.stop, self.view.iter().flat_map(|view| &view.rail));
        let stops = cards.filter(|card| !card.quiet || card.stage == here.stage).flat_map(|card| {
            let steps = std::iter::once(None).chain((0..card.steps.len()).map(Some));
            steps.map(|step| Stop { stage: card.stage, step })
        });
        let stops: Vec<Stop> = stops.collect();
        let Some(index) = stops.iter().position(|&stop| stop == here) else { return [None; 2] };
        [index.checked_sub(1).map(|previous| stops[previous]), stops.get(index + 1).copied()]
    }

    pub(super) fn go(&mut self, stop: Stop) {
        (self.selection, self.panes.reference) = (self.selection_at(stop), false);
        if self.panes.side == Side::Diagnostics {
            self.panes.side = Side::Story;
        }
    }

    /// A slot's path is drawn on the body that its reason speaks of.
    pub(super) fn show_path(&mut self, marks: Marks) {
        let stage = StageId::Pass(Pass::CORO_SPLIT, 0);
        let at = |step: SplitStep| Stop { stage, step: Some(step as usize) };
        if self.selection.stop != at(SplitStep::Crossing) {
            self.go(at(SplitStep::Frame));
        }
        if !matches!(self.selection.tab, Tab::Liveness | Tab::Crossing) {
            self.selection.tab = Tab::Graph;
        }
        self.set_marks(marks);
    }

    /// What a click on the tab Code or IR opens. Changes stay shown, or not shown.
    pub fn as_text_tab(&self, tab: Tab) -> Tab {
        tab.with_changes(self.text_tab.shows_changes()).unwrap_or(tab)
    }

    pub(super) fn note_text_tab(&mut self) {
        if self.selection.tab.with_changes(true).is_some() {
            self.text_tab = self.selection.tab;
        }
    }

    /// Turns to this tab of Code or of IR, unless a diagram or the WebAssembly is open.
    pub(super) fn set_text_tab(&mut self, tab: Tab) {
        self.text_tab = tab;
        if self.selection.tab.with_changes(true).is_some() {
            self.selection.tab = tab;
        }
    }

    /// The last card is about the WebAssembly and the others are not, so the tab follows.
    fn selection_at(&self, stop: Stop) -> Selection {
        let tab = match (stop.stage, self.selection.tab) {
            (StageId::Wasm, _) => Tab::Wasm,
            (_, Tab::Wasm) => self.text_tab,
            (_, tab) => tab,
        };
        Selection { stop, tab, ..self.selection.clone() }
    }

    fn known(&self, selection: &Selection) -> Option<&Option<Rc<View>>> {
        self.views.iter().find(|(known, _)| known == selection).map(|(_, view)| view)
    }

    pub(super) fn keep_view(&mut self, selection: Selection, view: Option<View>) {
        let is_large = |view: &Rc<View>| view.listing.rows.len() > ROWS_AHEAD;
        self.views.retain(|(_, view)| !view.as_ref().is_some_and(is_large));
        self.views.drain(..self.views.len().saturating_sub(KEPT));
        self.views.push((selection, view.map(Rc::new)));
    }

    /// Shows the view of the selection, if it has come.
    pub(super) fn catch_up(&mut self) {
        if self.viewed.as_ref() == Some(&self.selection) || !(self.is_current() || self.awaits_clang()) {
            return;
        }
        let Some(view) = self.known(&self.selection).cloned() else { return };
        if let Some(view) = &view {
            self.selection.stop = view.stop;
            if !self.is_opening_link() {
                self.leave_details(view);
            }
        }
        (self.view, self.viewed) = (view, Some(self.selection.clone()));
    }

    /// What the comparison is with: what the learner chose, if that is still on offer.
    pub fn rival(&self) -> Options {
        let rivals = self.options.rivals(self.language());
        self.panes.rival.as_ref().filter(|chosen| rivals.contains(chosen)).unwrap_or(&rivals[0]).clone()
    }

    pub(super) fn comparison_request(&self) -> Option<Request> {
        let function =
            self.view.as_ref().filter(|_| self.panes.side == Side::Compare && !self.is_blank())?.function.clone();
        Some(Request::Compare { function, rival: self.rival() }).filter(|it| Some(it) != self.compared.as_deref())
    }

    pub(super) fn view_ahead(&self) -> Option<Request> {
        self.view.as_ref().filter(|view| view.listing.rows.len() <= ROWS_AHEAD && !self.is_blank())?;
        let mut beside = self.neighbours().into_iter().rev().flatten().map(|stop| self.selection_at(stop));
        beside.find(|selection| self.known(selection).is_none()).map(Request::View)
    }
}
