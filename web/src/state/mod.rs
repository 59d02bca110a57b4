//! All that the page knows, and the one function that changes it.
//!
//! The state also decides what the compiler is asked: one request at a time, and always the first thing that is out of
//! date. So quick typing or stepping never builds a queue, and an answer always belongs to the question in hand.

mod fold;
mod run;
mod texts;

pub use fold::{Piece, fold};
pub use run::{End, Limits, Phase, Run, RunEvent};
pub use texts::{Choice, Text, Texts};

use crate::protocol::{
    Checked, Code, Explanation, Fix, Problem, Request, Response, Selection, Severity, Stop, Summary, Tab, View,
};
use crate::settings::{Language, Level, Settings};
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct State {
    pub texts: Texts,
    /// Counts the changes of the text that did not come from the editor, which must be told of them.
    pub replacements: u32,
    pub settings: Settings,
    pub summary: Rc<Summary>,
    pub check: Option<Rc<Checked>>,
    /// Those of the summary, and then those of the check.
    pub problems: Rc<[Problem]>,
    pub selection: Selection,
    pub view: Option<Rc<View>>,
    pub side: Side,
    /// Whether Coro's reference covers the stage and the side pane.
    pub reference: bool,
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
    /// What `summary` is of.
    compiled: Option<Input>,
    /// The selection that `view` is of.
    viewed: Option<Selection>,
    checked: Extent,
}

/// All that a compilation depends on.
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    pub text: Rc<str>,
    pub language: Language,
    pub settings: Settings,
}

/// How much of the latest compilation has been checked.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Extent {
    #[default]
    Nothing,
    Stages,
    /// The stages, and the latest run of the WebAssembly.
    Run,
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
    /// The whole text after a paste.
    Pasted(Rc<str>),
    PausedTyping,
    Pick(Choice),
    Set(Settings),
    /// Another window saved these texts.
    Adopt(Texts),
    ApplyFix(Fix),
    Open(String),
    Go(Stop),
    Forward,
    Back,
    ShowTab(Tab),
    ShowSide(Side),
    ShowReference(bool),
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

    pub fn input(&self) -> Input {
        Input { text: self.texts.current().clone(), language: self.texts.language(), settings: self.settings }
    }

    /// Whether the summary is of the text as it now stands, so that its places can be trusted.
    pub fn is_current(&self) -> bool {
        self.compiled == Some(self.input())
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
            Action::Pasted(text) => match Language::of(&text).filter(|&language| language != self.texts.language()) {
                Some(language) => self.switch(|texts| texts.show(Text { language, text })),
                None => self.apply(Action::Typed(text)),
            },
            Action::PausedTyping => self.typing = false,
            Action::Pick(choice) => self.switch(|texts| texts.pick(choice)),
            Action::Set(settings) => {
                self.selection.stop = carried(self.selection.stop, self.settings.level, settings.level);
                self.settings = settings;
                self.edit(|_| {});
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
            Action::ShowSide(side) => (self.side, self.reference) = (side, false),
            Action::ShowReference(shown) => self.reference = shown,
            Action::Mark(marks) => self.marks = Rc::new(marks),
            Action::Explain(problem) => self.explaining = problem,
            Action::Run(limits) => {
                self.run = Some(Rc::new(Run::new(limits)));
                (self.typing, self.crash, self.checked) = (false, None, self.checked.min(Extent::Stages));
            }
            Action::Ran(event) => self.update_run(|run| run.record(event)),
            Action::Answered(response) => self.receive(response),
            Action::Crashed(reason) => {
                self.crash = Some(reason.into());
                (self.asked, self.compiled, self.viewed, self.view) = (None, None, None, None);
                self.summary = Rc::default();
                self.take_check(None, Extent::Nothing);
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

    /// Goes to another program.
    fn switch(&mut self, change: impl FnOnce(&mut Texts)) {
        self.replace(change);
        (self.selection.function, self.run) = (None, None);
        self.reference &= self.texts.language() == Language::Coro;
    }

    fn take_check(&mut self, check: Option<Checked>, extent: Extent) {
        let found = check.iter().flat_map(|check| &check.problems);
        let problems: Rc<[Problem]> = self.summary.problems.iter().chain(found).cloned().collect();
        (self.problems, self.check, self.checked) = (problems, check.map(Rc::new), extent);
    }

    fn update_run(&mut self, change: impl FnOnce(&mut Run)) {
        if let Some(run) = &mut self.run {
            change(Rc::make_mut(run));
        }
    }

    fn stops(&self) -> std::vec::IntoIter<Stop> {
        let cards = self.view.iter().flat_map(|view| view.rail.iter().enumerate());
        let stops = cards.filter(|(_, entry)| !entry.quiet).flat_map(|(card, entry)| {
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
        (self.selection.stop, self.side, self.reference) = (stop, Side::Story, false);
    }

    fn next_request(&self) -> Option<Request> {
        let phase = self.run.as_ref().map(|run| &run.phase);
        if let Some(Phase::Locating { offsets, .. }) = phase {
            return Some(Request::Trap(offsets.clone()));
        }
        if !self.is_current() {
            let Input { text, language, settings } = self.input();
            return (!self.typing).then(|| Request::Compile { text: text.to_string(), language, settings });
        }
        if phase == Some(&Phase::Building) {
            return Some(Request::Program);
        }
        if !self.is_blank() && self.viewed.as_ref() != Some(&self.selection) {
            return Some(Request::View(self.selection.clone()));
        }
        let code = self.explaining.and_then(|index| self.problems.get(index)).map(|problem| problem.code);
        if let Some(code) = code.filter(|&code| self.explanation.as_ref().is_none_or(|known| known.0 != code)) {
            return Some(Request::Explain(code));
        }
        let run = self.run.as_ref().filter(|run| self.checked < Extent::Run && run.input == self.compiled);
        let ran = run.and_then(|run| run.outcome());
        (ran.is_some() || self.checked == Extent::Nothing).then_some(Request::Check(ran))
    }

    fn receive(&mut self, response: Response) {
        match (self.asked.take().as_deref(), response) {
            (Some(&Request::Compile { ref text, language, settings }), Response::Compiled(summary)) => {
                let had_errors = self.errors() > 0;
                let current = self.texts.current();
                // Sharing the text makes `is_current` a comparison of pointers.
                let text = if **current == **text { current.clone() } else { text.as_str().into() };
                self.compiled = Some(Input { text, language, settings });
                (self.summary, self.viewed, self.explaining) = (Rc::new(summary), None, None);
                self.take_check(None, Extent::Nothing);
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
            (Some(Request::Check(ran)), Response::Checked(check)) => {
                // A run that was started meanwhile has yet to be compared.
                let is_latest = ran.is_some() && self.run.as_ref().is_some_and(|run| !run.is_active());
                self.take_check(check, if is_latest { Extent::Run } else { Extent::Stages });
            }
            (_, Response::Explained(code, explanation)) => self.explanation = Some(Rc::new((code, explanation))),
            (_, Response::Program(bytes)) => {
                if bytes.is_none() {
                    self.apply(Action::ShowSide(Side::Diagnostics));
                }
                let input = self.compiled.clone();
                self.update_run(|run| run.start(bytes, input));
            }
            (_, Response::Trap(problem)) => self.update_run(|run| run.locate(problem)),
            (asked, _) => unreachable!("the compiler answered something other than {asked:?}"),
        }
    }
}

/// The same place on another level's rail, or its start if that level lacks the pass.
fn carried(stop: Stop, from: Level, to: Level) -> Stop {
    let Some(index) = stop.card.checked_sub(1).filter(|_| from != to) else { return stop };
    match from.plan().passes().nth(index) {
        Some(pass) => {
            to.plan().passes().position(|it| it == pass).map_or(Stop::default(), |at| Stop { card: at + 1, ..stop })
        }
        None => Stop { card: to.plan().passes().count() + 1, step: None },
    }
}
