//! All that the page knows, and the one function that changes it.
//!
//! The state also decides what the compiler is asked: one request at a time, and always the first thing that is out of
//! date. So quick typing or stepping never builds a queue, and an answer always belongs to the question in hand.

mod fold;
mod run;
mod texts;

pub use fold::{Piece, fold};
pub use run::{Chunk, End, Limits, Phase, Run, RunEvent};
pub use texts::{Choice, Texts};

use crate::protocol::{Code, Explanation, Fix, Request, Response, Selection, Severity, Stop, Summary, Tab, View};
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct State {
    pub texts: Texts,
    /// Counts the changes of the text that did not come from the editor, which must be told of them.
    pub replacements: u32,
    pub summary: Rc<Summary>,
    pub selection: Selection,
    pub view: Option<Rc<View>>,
    pub side: Side,
    pub marks: Rc<Marks>,
    /// The problem whose explanation is open, by its index.
    pub explaining: Option<usize>,
    pub explanation: Option<Rc<(Code, Explanation)>>,
    pub run: Option<Rc<Run>>,
    /// Why the compiler died. Nothing is asked of the new one until the learner acts.
    pub crash: Option<Rc<str>>,
    /// The request that the compiler is working on.
    pub asked: Option<Rc<Request>>,
    typing: bool,
    /// The text that `summary` is of.
    compiled: Option<Rc<str>>,
    /// The selection that `view` is of.
    viewed: Option<Selection>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    Story,
    Diagnostics,
}

/// What is highlighted, in all panes at once.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks {
    pub lines: Vec<u32>,
    pub slot: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Typed(Rc<str>),
    PausedTyping,
    Pick(Choice),
    /// Another window saved these texts.
    Adopt(Texts),
    ApplyFix(Fix),
    Open(String),
    Go(Stop),
    Forward,
    Back,
    ShowTab(Tab),
    ShowSide(Side),
    Mark(Marks),
    Explain(Option<usize>),
    Run(Limits),
    Ran(RunEvent),
    Answered(Response),
    Crashed(String),
    Retry,
}

impl State {
    pub fn new(texts: Texts) -> State {
        State { texts, ..State::default() }.after(Action::Retry)
    }

    pub fn after(mut self, action: Action) -> State {
        self.apply(action);
        if self.asked.is_none() && self.crash.is_none() {
            self.asked = self.next_request().map(Rc::new);
        }
        self
    }

    /// Whether the summary is of the text as it now stands, so that its places can be trusted.
    pub fn is_current(&self) -> bool {
        self.compiled.as_ref() == Some(self.texts.current())
    }

    /// Whether there is no view because there is nothing to show, and not because it is still to come.
    pub fn is_blank(&self) -> bool {
        self.compiled.is_some() && self.summary.functions.is_empty()
    }

    pub fn errors(&self) -> usize {
        self.summary.problems.iter().filter(|problem| problem.severity == Severity::Error).count()
    }

    fn apply(&mut self, action: Action) {
        match action {
            Action::Typed(text) => {
                self.edit(|texts| texts.set(text));
                self.typing = true;
            }
            Action::PausedTyping => self.typing = false,
            Action::Pick(choice) => {
                self.replace(|texts| texts.pick(choice));
                self.selection.function = None;
                self.run = None;
            }
            Action::Adopt(theirs) => self.texts.adopt(&theirs),
            Action::ApplyFix(fix) if self.is_current() => {
                let mut text = self.texts.current().to_string();
                text.replace_range(fix.span.range(), &fix.replacement);
                self.replace(|texts| texts.set(text.into()));
            }
            Action::ApplyFix(_) => {}
            Action::Open(function) => {
                self.selection.function = Some(function);
                self.marks = Rc::default();
            }
            Action::Go(stop) => self.go(stop),
            Action::Forward => {
                self.stops().find(|&stop| stop > self.selection.stop).into_iter().for_each(|s| self.go(s))
            }
            Action::Back => self.stops().rfind(|&stop| stop < self.selection.stop).into_iter().for_each(|s| self.go(s)),
            Action::ShowTab(tab) => self.selection.tab = tab,
            Action::ShowSide(side) => self.side = side,
            Action::Mark(marks) => self.marks = Rc::new(marks),
            Action::Explain(problem) => self.explaining = problem,
            Action::Run(limits) => {
                self.run = Some(Rc::new(Run::new(limits)));
                (self.typing, self.crash) = (false, None);
            }
            Action::Ran(event) => self.update_run(|run| run.record(event)),
            Action::Answered(response) => self.receive(response),
            Action::Crashed(reason) => {
                self.crash = Some(reason.into());
                (self.asked, self.compiled, self.viewed, self.view) = (None, None, None, None);
                self.summary = Rc::default();
                self.run = self.run.take().filter(|run| run.phase != Phase::Building);
            }
            Action::Retry => self.crash = None,
        }
    }

    fn edit(&mut self, change: impl FnOnce(&mut Texts)) {
        change(&mut self.texts);
        (self.marks, self.crash, self.typing) = (Rc::default(), None, false);
    }

    fn replace(&mut self, change: impl FnOnce(&mut Texts)) {
        self.edit(change);
        self.replacements += 1;
    }

    fn update_run(&mut self, change: impl FnOnce(&mut Run)) {
        if let Some(run) = &mut self.run {
            change(Rc::make_mut(run));
        }
    }

    fn stops(&self) -> std::vec::IntoIter<Stop> {
        let cards = self.view.iter().flat_map(|view| view.rail.iter().enumerate());
        let stops = cards.flat_map(|(card, entry)| {
            std::iter::once(None).chain((0..entry.steps.len()).map(Some)).map(move |step| Stop { card, step })
        });
        stops.collect::<Vec<_>>().into_iter()
    }

    /// The last card is about the WebAssembly and the others are not, so the tab follows.
    fn go(&mut self, stop: Stop) {
        if self.stops().next_back() == Some(stop) {
            self.selection.tab = Tab::Wasm;
        } else if self.selection.tab == Tab::Wasm {
            self.selection.tab = Tab::Changes;
        }
        (self.selection.stop, self.side) = (stop, Side::Story);
    }

    fn next_request(&self) -> Option<Request> {
        let phase = self.run.as_ref().map(|run| &run.phase);
        if let Some(Phase::Locating { offsets, .. }) = phase {
            return Some(Request::Trap(offsets.clone()));
        }
        if !self.is_current() {
            return (!self.typing).then(|| Request::Compile(self.texts.current().to_string()));
        }
        if phase == Some(&Phase::Building) {
            return Some(Request::Program);
        }
        if !self.is_blank() && self.viewed.as_ref() != Some(&self.selection) {
            return Some(Request::View(self.selection.clone()));
        }
        let code = self.summary.problems.get(self.explaining?)?.code;
        self.explanation.as_ref().is_none_or(|known| known.0 != code).then_some(Request::Explain(code))
    }

    fn receive(&mut self, response: Response) {
        match (self.asked.take().as_deref(), response) {
            (Some(Request::Compile(text)), Response::Compiled(summary)) => {
                let had_errors = self.errors() > 0;
                let current = self.texts.current();
                // Sharing the text makes `is_current` a comparison of pointers.
                self.compiled = Some(if **current == **text { current.clone() } else { text.as_str().into() });
                (self.summary, self.viewed, self.explaining) = (Rc::new(summary), None, None);
                if self.errors() > 0 {
                    self.side = Side::Diagnostics;
                } else if had_errors {
                    self.side = Side::Story;
                }
            }
            (Some(Request::View(selection)), Response::View(view)) => {
                if let Some(view) = view.as_ref().filter(|_| *selection == self.selection) {
                    self.selection.stop = view.stop;
                    self.viewed = Some(self.selection.clone());
                }
                self.view = view.map(Rc::from);
            }
            (_, Response::Explained(code, explanation)) => self.explanation = Some(Rc::new((code, explanation))),
            (_, Response::Program(bytes)) => {
                if bytes.is_none() {
                    self.side = Side::Diagnostics;
                }
                let text = self.compiled.clone();
                self.update_run(|run| run.start(bytes, text));
            }
            (_, Response::Trap(problem)) => self.update_run(|run| run.locate(problem)),
            (asked, _) => unreachable!("the compiler answered something other than {asked:?}"),
        }
    }
}
