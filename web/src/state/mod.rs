//! All that the page knows, and the one function that changes it.
//!
//! The state also decides what the compiler is asked: one request at a time, and always the first thing that is out of
//! date. So quick typing or stepping never builds a queue, and an answer always belongs to the question in hand.

mod attribute;
mod checking;
mod clang;
mod cures;
mod debug;
mod details;
mod documents;
mod editing;
mod file_tabs;
mod files;
mod fold;
mod frame;
mod marks;
mod opinion;
mod outline;
mod run;
mod scenes;
mod views;

pub use attribute::Attribute;
pub use checking::Checker;
pub use clang::{Clang, ClangAction, ClangOrder, ClangStatus};
pub use debug::{DebugAction, Debugger, FieldRow, Placed, Plan, Route, Scale, Upcoming};
pub use details::{Detail, GraphDetail};
pub(crate) use documents::example_of;
pub use documents::{Choice, Document, DocumentId, Documents, Status};
pub use editing::DocumentAction;
pub use file_tabs::{FileAction, numbers_in};
pub use files::{Export, File};
pub use fold::{Piece, fold, side_by_side};
pub use frame::{LiveFrame, Stripe, sharers, stripes};
pub use marks::Marks;
pub use opinion::Question;
pub use outline::Outline;
pub use run::{End, Limits, Phase, Run, RunEvent};

use crate::files::{Files, Pairs};
use crate::protocol::attribute::Event;
use crate::protocol::{
    CheckReport, Code, Comparison, Cure, Cures, Explanation, Fix, Point, Problem, Request, Response, Selection,
    Severity, Stop, Summary, Tab, Translation, View,
};
use crate::saving::Work;
use crate::scene::{Mode, Panes, Scene, Side, SlotName};
use arcstr::ArcStr;
use coroscope_driver::{Bug, Language, Options};
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct State {
    pub mode: Mode,
    pub documents: Documents,
    /// The learner's own options, while a scene is visiting.
    home_options: Options,
    arrival: Option<scenes::Arrival>,
    /// What the learner must be told, until it is dismissed.
    pub notice: Option<Rc<str>>,
    exporting: Option<Export>,
    /// The latest file to download.
    pub exported: Option<Rc<File>>,
    /// Counts the switches of document and the changes by other windows, which the editor shows but cannot undo.
    pub replacements: u32,
    /// The files before and after the latest fix or cure, which the editor takes as an edit of its own.
    pub fixed: Option<Rc<[Files; 2]>>,
    /// The old and the new path of the file that was renamed last, whose undo history the editor keeps.
    pub renamed: Option<Rc<[ArcStr; 2]>>,
    /// Those of the documents that are not open.
    other_breakpoints: Vec<(DocumentId, Vec<u32>)>,
    /// Counts the breakpoints that were set or cleared outside the editor, which the editor must then be told of.
    pub breakpoint_edits: u32,
    pub options: Options,
    pub summary: Rc<Summary>,
    pub check: Option<Rc<CheckReport>>,
    /// Those of the summary, and then those of the check.
    pub problems: Rc<[Problem]>,
    pub selection: Selection,
    /// The tab of Code or of IR that was open last, which the other tabs lead back to.
    text_tab: Tab,
    pub view: Option<Rc<View>>,
    views: views::Views,
    pub panes: Panes,
    pub comparison: Option<Rc<Comparison>>,
    /// The request that `comparison` answers.
    compared: Option<Rc<Request>>,
    pub cures: Option<Rc<Cures>>,
    pub marks: Rc<Marks>,
    pub explanation: Option<Rc<(Code, Explanation)>>,
    pub attribute: Attribute,
    pub run: Option<Rc<Run>>,
    /// Whether Run uses the interpreter, as the browser lacks something that the WebAssembly may need.
    pub interprets: bool,
    pub debugger: Debugger,
    pub clang: Clang,
    opinions: opinion::Opinions,
    /// Why the compiler died. Nothing is asked of the new one until the learner acts.
    pub crash: Option<Rc<str>>,
    /// The request that the compiler is working on.
    pub asked: Option<Rc<Request>>,
    /// Whether that request is about a program that has been left since.
    is_asked_in_vain: bool,
    typing: bool,
    /// What the compiler last compiled, if that is half typed and its errors are held back until the keys rest.
    withheld: Option<Input>,
    /// What `summary` is of.
    compiled: Option<Input>,
    /// The selection that `view` is of.
    viewed: Option<Selection>,
    pub checker: Checker,
}

/// All that a compilation depends on.
#[derive(Clone, Debug, PartialEq)]
pub struct Input {
    pub files: Files,
    pub language: Language,
    pub options: Options,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// The open file's whole text after an edit.
    Typed(ArcStr),
    /// The whole text after a paste.
    Pasted(ArcStr),
    PausedTyping,
    Pick(Choice),
    Set(Options),
    /// Replays this bug on a program that it breaks.
    Demonstrate(Bug),
    Document(DocumentAction),
    File(FileAction),
    Show(Option<Box<Scene>>),
    OpenFile {
        name: String,
        text: String,
    },
    /// The C++ files of a folder, or several that were opened together.
    OpenFiles {
        folder: Option<String>,
        files: Pairs,
        /// Sentences about what was not opened.
        left_out: String,
    },
    Export(Export),
    DismissNotice,
    ApplyFix(Fix),
    Try(Cure),
    Open(String),
    Go(Stop),
    Forward,
    Back,
    ShowTab(Tab),
    ShowSide(Side),
    ShowReference(bool),
    Mark(Marks),
    /// The editor's cursor has moved to the word that starts here.
    PickInSource(Point),
    /// Goes to where a pass relied on the picked attribute, added it or dropped it.
    ShowEvent(Box<Event>),
    /// Marks a slot, and goes to where its reason is drawn.
    ShowPath(Marks),
    Pair(bool),
    Detail(Detail),
    CompareWith(Options),
    CompareSlot(Option<SlotName>),
    Explain(Option<usize>),
    Run(Limits),
    Stop,
    Ran(RunEvent),
    Debug(DebugAction),
    Clang(ClangAction),
    /// What the second Clang answered.
    Remarked(Question, Translation),
    Answered(Response),
    /// What the second compiler answered, or why it died.
    CheckerAnswered(Result<Response, String>),
    Crashed(String),
    Retry,
}

impl State {
    pub fn new() -> State {
        State::opening(Work::default(), Mode::Sandbox, None)
    }

    pub fn after(mut self, action: Action) -> State {
        self.apply(action);
        self.note_text_tab();
        self.drive_clang();
        self.catch_up();
        self.arrive();
        self.judge_run();
        self.drive_checker();
        if self.asked.is_none() && self.crash.is_none() {
            self.asked = self.next_request().or_else(|| self.run.as_ref()?.next_slice()).map(Rc::new);
        }
        self
    }

    pub fn input(&self) -> Input {
        Input { files: self.files().clone(), language: self.language(), options: self.options.clone() }
    }

    /// Whether the summary is of the text as it now stands, so that its places can be trusted.
    pub fn is_current(&self) -> bool {
        self.compiled == Some(self.input())
    }

    /// Whether there is no view because there is nothing to show, and not because it is still to come.
    pub fn is_blank(&self) -> bool {
        self.compiled.is_some() && self.summary.functions.is_empty()
    }

    /// Whether the view is of an earlier text or selection.
    pub fn is_behind(&self) -> bool {
        !self.is_current() || !(self.is_blank() || self.viewed.as_ref() == Some(&self.selection))
    }

    pub fn errors(&self) -> usize {
        self.summary.problems.iter().filter(|problem| problem.severity == Severity::Error).count()
    }

    fn apply(&mut self, action: Action) {
        match action {
            Action::Typed(text) => self.type_in(self.files().with_text(&self.open_file().path, text)),
            Action::Pasted(text) => self.paste(text),
            Action::PausedTyping => self.typing = false,
            Action::Pick(choice) => self.pick(choice),
            Action::Set(options) => {
                self.pick_attribute(self.attribute_under(&options));
                self.options = options;
                self.note_new_input();
            }
            Action::Demonstrate(bug) => self.demonstrate(bug),
            Action::Document(action) => self.apply_to_documents(action),
            Action::File(action) => self.apply_to_files(&action),
            Action::Show(scene) => self.show(scene.map(|scene| *scene)),
            Action::OpenFile { name, text } => self.take_file(&name, &text),
            Action::OpenFiles { folder, files, left_out } => self.take_files(folder, files, left_out),
            Action::Export(export) => self.export(export),
            Action::DismissNotice => self.notice = None,
            Action::ApplyFix(fix) if self.is_current() => self.fix(&fix),
            Action::ApplyFix(_) => {}
            Action::Try(cure) => self.try_cure(&cure),
            Action::Open(function) => {
                let entry = self.summary.functions.iter().find(|entry| entry.name == function);
                self.reveal(entry.and_then(|entry| entry.line).as_slice());
                self.selection.function = Some(function);
                Rc::make_mut(&mut self.marks).slot = None;
            }
            Action::Go(stop) => self.go(stop),
            Action::Forward => self.neighbours()[1].into_iter().for_each(|stop| self.go(stop)),
            Action::Back => self.neighbours()[0].into_iter().for_each(|stop| self.go(stop)),
            Action::ShowTab(tab) => self.selection.tab = tab,
            Action::ShowSide(side) => {
                (self.panes.side, self.panes.reference) = (side, false);
                self.pick_attribute(None);
            }
            Action::ShowReference(shown) => self.panes.reference = shown,
            Action::Mark(marks) => self.set_marks(marks),
            Action::PickInSource(word) => self.pick_in_source(word),
            Action::ShowEvent(event) => self.show_event(*event),
            Action::ShowPath(marks) => self.show_path(marks),
            Action::Pair(paired) => self.panes.paired = paired,
            Action::Detail(detail) => self.show_detail(detail),
            Action::CompareWith(rival) => self.panes.rival = Some(rival),
            Action::CompareSlot(slot) => self.panes.compared_slot = slot,
            Action::Explain(problem) => self.panes.explaining = problem,
            Action::Run(limits) => {
                self.run = Some(Rc::new(Run::new(limits, self.interprets)));
                (self.typing, self.crash) = (false, None);
                self.checker.await_run();
                self.debugger.close();
            }
            Action::Stop => self.update_run(Run::stop),
            Action::Ran(event) => self.update_run(|run| run.record(event)),
            Action::Clang(action) => self.clang.apply(action),
            Action::Remarked(question, remarks) => self.take_remarks(question, remarks),
            Action::Debug(action) => self.debug(action),
            Action::Answered(_) | Action::Crashed(_) if self.is_asked_in_vain => {
                (self.asked, self.is_asked_in_vain) = (None, false);
            }
            Action::Answered(response) => self.receive(response),
            Action::CheckerAnswered(answer) => self.receive_check(answer),
            Action::Crashed(reason) => {
                self.crash = Some(reason.into());
                (self.asked, self.compiled, self.viewed, self.view) = (None, None, None, None);
                (self.summary, self.exporting) = (Rc::default(), None);
                self.forget_compilation(None);
                self.run = self.run.take().filter(|run| !matches!(run.phase, Phase::Building | Phase::Interpreting));
                self.debugger = Debugger::default();
            }
            Action::Retry => self.crash = None,
        }
    }

    /// Drops what was asked about the last compilation. `next` is the request for the one to check in its place.
    fn forget_compilation(&mut self, next: Option<Rc<Request>>) {
        (self.views, self.compared, self.cures, self.opinions.matched) = Default::default();
        self.attribute.note_compiled();
        self.checker.start_over(next);
        self.take_check(None);
    }

    /// Errors bring up the diagnostics, which give way again once they are mended.
    fn turn_to_news(&mut self, had_errors: bool) {
        self.panes.explaining = None;
        if self.errors() > 0 {
            self.panes.side = Side::Diagnostics;
        } else if had_errors && self.panes.side == Side::Diagnostics {
            self.panes.side = Side::Story;
        }
    }

    fn take_check(&mut self, check: Option<CheckReport>) {
        let found = check.iter().flat_map(|check| &check.problems);
        let offered =
            |it: &Problem| Problem { fix: it.fix.clone().filter(|_| !self.mode.is_read_only()), ..it.clone() };
        let problems: Rc<[Problem]> = self.summary.problems.iter().chain(found).map(offered).collect();
        (self.problems, self.check) = (problems, check.map(Rc::new));
    }

    fn update_run(&mut self, change: impl FnOnce(&mut Run)) {
        if let Some(run) = &mut self.run {
            change(Rc::make_mut(run));
        }
    }

    fn next_request(&self) -> Option<Request> {
        let phase = self.run.as_ref().map(|run| &run.phase);
        if let Some(Phase::Locating { offsets, .. }) = phase {
            return Some(Request::Trap(offsets.clone()));
        }
        if self.awaits_clang() {
            // The last compilation can still be stepped through, if there is one.
            self.compiled.as_ref()?;
        } else if !self.is_current() || self.withheld.is_some() {
            let Input { files, language, options } = self.input();
            let clang = || self.clang.translation_of(&files).filter(|_| language == Language::Cpp).cloned();
            let compile = || Request::Compile { files: files.pairs(), language, options, clang: clang() };
            return (!self.typing || self.withheld != Some(self.input())).then(compile);
        } else if let Some(request) = self.run.as_ref().and_then(|run| run.first_request()) {
            return Some(request);
        }
        if !self.is_blank() && self.viewed.as_ref() != Some(&self.selection) {
            return Some(Request::View(self.selection.clone()));
        }
        if let Some(request) = self.export_request().filter(|_| self.is_current()) {
            return Some(request);
        }
        if let Some(query) = self.debug_query() {
            return Some(Request::Debug(query));
        }
        let code = self.panes.explaining.and_then(|index| self.problems.get(index)).map(|problem| problem.code);
        if let Some(code) = code.filter(|&code| self.explanation.as_ref().is_none_or(|known| known.0 != code)) {
            return Some(Request::Explain(code));
        }
        self.card_request().or_else(|| self.comparison_request()).or_else(|| self.view_ahead())
    }

    fn receive(&mut self, response: Response) {
        let asked = self.asked.take();
        match (asked.clone().as_deref(), response) {
            (Some(&Request::Compile { ref files, language, ref options, .. }), Response::Compiled(summary)) => {
                let had_errors = self.errors() > 0;
                let input = Input { files: self.files().recover(files), language, options: options.clone() };
                if self.typing && summary.problems.iter().any(|problem| problem.severity == Severity::Error) {
                    self.withheld = Some(input);
                    return;
                }
                (self.compiled, self.withheld) = (Some(input), None);
                (self.summary, self.viewed) = (Rc::new(summary), None);
                self.forget_compilation(asked.filter(|_| !self.is_blank()));
                self.debugger.note_compiled();
                if !self.is_opening_link() {
                    self.turn_to_news(had_errors);
                }
            }
            (Some(Request::View(selection)), Response::View(view)) => {
                self.keep_view(selection.clone(), view.map(|view| *view));
            }
            (_, Response::Compared(comparison)) => (self.comparison, self.compared) = (comparison.map(Rc::from), asked),
            (Some(request), Response::Ir(text) | Response::Cpp(text)) => {
                self.receive_file(request, text.map(Vec::from))
            }
            (Some(request), Response::Wasm(bytes)) => self.receive_file(request, bytes),
            (_, Response::Explained(code, explanation)) => self.explanation = Some(Rc::new((code, explanation))),
            (Some(Request::Attribute(pick)), Response::Attribute(card)) => self.take_card(pick, card),
            (Some(Request::Wasm), Response::NeedsInterpreter) => self.refuse_module(),
            (_, Response::NeedsInterpreter) => self.update_run(|run| run.is_interpreted = true),
            (_, Response::Program(bytes)) => {
                if bytes.is_none() {
                    self.apply(Action::ShowSide(Side::Diagnostics));
                }
                let input = self.compiled.clone();
                self.update_run(|run| run.start(bytes, input));
            }
            (Some(Request::Interpret { .. }), Response::Interpreted(slice)) => {
                if slice.is_none() {
                    self.apply(Action::ShowSide(Side::Diagnostics));
                }
                let input = self.compiled.clone();
                self.update_run(|run| run.start_interpreting(slice, input));
            }
            (_, Response::Interpreted(slice)) => self.update_run(|run| slice.into_iter().for_each(|it| run.add(it))),
            (Some(Request::Debug(query)), Response::Debugged(snapshot)) => self.take_snapshot(query, snapshot),
            (_, Response::Trap(problem)) => self.update_run(|run| run.locate(problem)),
            _ => unreachable!("the compiler answered something that it was not asked"),
        }
    }
}
