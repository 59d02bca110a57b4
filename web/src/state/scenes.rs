//! Showing a scene, and describing the one that is shown.
//!
//! Most of a scene takes effect at once. Its slot and its value have to wait for the view, and its step for the run.

use super::{Attribute, Marks, State};
use crate::protocol::debug::Move;
use crate::protocol::{Finish, Selection, StageId, Stop, Tab, View};
use crate::scene::{Panes, Scene, SlotName};
use std::rc::Rc;

/// A scene that is not wholly shown yet.
#[derive(Clone)]
pub(super) struct Arrival {
    scene: Rc<Scene>,
    /// Whether the view has come, so that only the debugger is awaited.
    is_marked: bool,
    /// What the scene names and the program lacks.
    lacks: Vec<String>,
}

impl State {
    pub fn scene(&self) -> Scene {
        let Selection { function, stop, tab } = self.selection.clone();
        let view = self.view.as_ref().filter(|_| !self.is_blank());
        let value = view.and_then(|view| view.listing.names_of(self.marks.value).into_iter().next());
        let slots = view.map(|view| view.slots()).unwrap_or_default();
        // A value that this listing does not name is still seen in the slot that holds it.
        let slot = self.marks.slot_among(slots).filter(|_| self.marks.slot.is_some() || value.is_none());
        let is_offered = |rival: &_| self.options.rivals(self.language()).contains(rival);
        let mut scene = Scene {
            language: self.language(),
            files: self.files().clone(),
            options: self.options.clone(),
            // An edit may have removed the function that was chosen.
            function: function.filter(|name| !self.is_current() || self.has_function(name)),
            stop,
            tab,
            panes: Panes { rival: self.panes.rival.clone().filter(is_offered), ..self.panes.clone() },
            lines: self.marks.lines.clone(),
            slot: slot.map(|index| SlotName::of(index, slots)),
            value,
            step: view.and(self.debugger.step()),
            is_authored: false,
        };
        if let Some(Arrival { scene: wanted, .. }) = &self.arrival {
            (scene.slot, scene.value, scene.step) = (wanted.slot.clone(), wanted.value.clone(), wanted.step);
        }
        scene
    }

    /// Without a scene, goes back to the learner's work.
    pub(super) fn show(&mut self, scene: Option<Scene>) {
        let Some(scene) = scene else { return self.come_back() };
        self.visit(scene.language, scene.files.clone(), scene.options.clone());
        self.selection = Selection { function: scene.function.clone(), stop: scene.stop, tab: scene.tab };
        // A lesson that opens on the WebAssembly leads back to the IR that it speaks of.
        self.text_tab = if scene.is_authored { Tab::default() } else { Tab::opening(scene.language) };
        (self.panes, self.attribute) = (scene.panes.clone(), Attribute::default());
        self.breakpoint_edits += 1;
        (self.marks, self.viewed) = (Rc::new(Marks { lines: scene.lines.clone(), ..Marks::default() }), None);
        self.arrival = Some(Arrival { scene: Rc::new(scene), is_marked: false, lacks: Vec::new() });
    }

    /// Whether a link is being opened, so that nothing may turn a pane or the function away from what it holds.
    pub(super) fn is_opening_link(&self) -> bool {
        self.arrival.as_ref().is_some_and(|arrival| !arrival.scene.is_authored)
    }

    /// Shows as much more of the scene as can be shown by now.
    pub(super) fn arrive(&mut self) {
        if self.is_behind() || self.debugger.is_moving() {
            return;
        }
        let Some(Arrival { scene, is_marked, mut lacks }) = self.arrival.take() else { return };
        if !is_marked {
            lacks = self.mark(&scene);
        }
        if let Some(step) = scene.step.filter(|&step| !is_marked || self.debugger.step() < Some(step)) {
            let is_cut = is_marked && self.debugger.shown().is_some_and(|run| run.finish == Finish::OutOfSteps);
            if !self.is_blank() && (!is_marked || (is_cut && !self.panes.records_more)) {
                self.panes.records_more |= is_cut;
                self.apply(Move::ToStep(step).into());
                self.arrival = Some(Arrival { scene, is_marked: true, lacks });
                return;
            }
            lacks.push("the debugger's step".into());
        }
        if !lacks.is_empty() && !scene.is_authored {
            let lacks = lacks.join(", ");
            self.notice = Some(format!("The link's place cannot be reached in full. Not found here: {lacks}.").into());
        }
    }

    /// Marks the scene's slot and value, and gives what it names in vain.
    fn mark(&mut self, scene: &Scene) -> Vec<String> {
        let view = self.view.clone().filter(|_| !self.is_blank());
        let slots = view.as_deref().map(View::slots).unwrap_or_default();
        let slot = scene.slot.as_ref().and_then(|name| name.index_in(slots));
        let value = view.as_ref().and_then(|view| view.listing.values.get(scene.value.as_ref()?).copied());
        let picked = slot.map(|index| Marks::of_slot(index, &slots[index])).or(value.map(Marks::from));
        if let Some(picked) = picked {
            let lines = if scene.lines.is_empty() { picked.lines } else { scene.lines.clone() };
            self.marks = Rc::new(Marks { lines, ..picked });
        }

        let function = scene.function.as_ref().filter(|name| !self.has_function(name));
        let is_astray = view.is_some_and(|view| !answers(view.stop, scene.stop));
        let rival = scene.panes.rival.clone().filter(|rival| *rival != self.rival());
        let lacks = [
            function.map(|name| format!("the function @{name}")),
            is_astray.then(|| format!("the stage {}", scene.stop)),
            scene.slot.as_ref().filter(|_| slot.is_none()).map(|slot| format!("the slot {}", slot.name)),
            scene.value.as_ref().filter(|_| value.is_none()).map(|name| format!("the value {name}")),
            rival.map(|rival| format!("the comparison with {}", rival.title(scene.language))),
        ];
        lacks.into_iter().flatten().collect()
    }

    fn has_function(&self, name: &str) -> bool {
        self.summary.functions.iter().any(|entry| entry.name == name)
    }
}

/// To ask for a pass without a round is to ask for whichever round first does something.
fn answers(found: Stop, wanted: Stop) -> bool {
    match (found.stage, wanted.stage) {
        (StageId::Pass(pass, _), StageId::Pass(other, 0)) => pass == other && found.step == wanted.step,
        _ => found == wanted,
    }
}
