//! The page's logic without a browser: the state, wired straight to the compiler.

use coroscope_web::compiler::Session;
use coroscope_web::examples::EXAMPLES;
use coroscope_web::protocol::{Code, Outcome, Point, Request, Row, RowChange, Stop, Tab, View};
use coroscope_web::state::{Action, Choice, End, Limits, Phase, Piece, RunEvent, Side, State, Texts, fold};

struct Page {
    state: State,
    session: Session,
}

impl Page {
    fn open() -> Page {
        let mut page = Page { state: State::new(Texts::default()), session: Session::default() };
        page.settle();
        page
    }

    fn with(text: &str) -> Page {
        let mut page = Page::open();
        page.dispatch(Action::Typed(text.into()));
        page.act(Action::PausedTyping);
        page
    }

    /// Acts without letting the compiler answer.
    fn dispatch(&mut self, action: Action) {
        self.state = std::mem::take(&mut self.state).after(action);
    }

    fn settle(&mut self) {
        while let Some(request) = self.state.asked.clone() {
            let response = self.session.answer(&request);
            self.dispatch(Action::Answered(response));
        }
    }

    fn act(&mut self, action: Action) {
        self.dispatch(action);
        self.settle();
    }

    fn go(&mut self, title: &str, step: Option<usize>) {
        let card = self.view().rail.iter().position(|card| card.title == title).unwrap();
        self.act(Action::Go(Stop { card, step }));
    }

    fn view(&self) -> &View {
        self.state.view.as_ref().unwrap()
    }

    fn rows(&self, wanted: impl Fn(RowChange) -> bool) -> Vec<String> {
        self.view().listing.rows.iter().filter(|row| wanted(row.change)).map(|row| row.text.clone()).collect()
    }
}

fn example(title: &str) -> usize {
    EXAMPLES.iter().position(|example| example.title.contains(title)).unwrap()
}

#[test]
fn only_the_mistake_draws_a_diagnostic() {
    for (index, entry) in EXAMPLES.iter().enumerate() {
        let codes: Vec<Code> =
            Page::with(entry.text).state.summary.problems.iter().map(|problem| problem.code).collect();
        let expected: &[Code] = if index == example("mistake") { &[Code::MissingPresplit] } else { &[] };
        assert_eq!(codes, expected, "{}", entry.title);
    }
}

#[test]
fn the_changes_of_each_pass_lead_from_the_last_listing_to_the_next() {
    for entry in EXAMPLES.iter().filter(|entry| !entry.title.contains("mistake")) {
        let mut page = Page::with(entry.text);
        let mut listing = page.rows(|_| true);
        for card in 1..page.view().rail.len() - 1 {
            page.act(Action::Go(Stop { card, step: None }));
            assert_eq!(page.rows(|change| change != RowChange::Added), listing);
            listing = page.rows(|change| change != RowChange::Removed);
            let count = |wanted| page.rows(|change| change == wanted).len();
            let outcome = match (count(RowChange::Added), count(RowChange::Removed)) {
                (0, 0) => Outcome::Unchanged,
                (added, removed) => Outcome::Changed { added, removed },
            };
            assert_eq!(page.view().rail[card].outcome, outcome);
        }
        assert!(!listing.iter().any(|line| line.contains("llvm.coro")), "{}", entry.title);
    }
}

#[test]
fn a_clone_is_compared_with_the_body_it_was_copied_from() {
    let mut page = Page::open();
    page.go("coro-split", Some(3));
    let spilled = page.rows(|change| change != RowChange::Removed);
    page.act(Action::Open("fib.resume".into()));
    assert!(page.view().listing.caption.as_ref().unwrap().contains("not made yet"));
    page.act(Action::Forward);
    assert_eq!(page.rows(|change| change != RowChange::Added), spilled);
    assert!(page.rows(|change| change == RowChange::Added)[0].contains("@fib.resume("));
}

#[test]
fn the_picker_opens_on_the_coroutine_and_demangles() {
    let page = Page::with(EXAMPLES[example("C++")].text);
    let functions = &page.state.summary.functions;
    assert_eq!((page.view().function.as_str(), functions[0].label.as_str()), ("_Z7squaresi", "squares(int)"));
    assert_eq!(functions[1].name, "_Z7squaresi.resume");
}

#[test]
fn the_tab_follows_the_last_card() {
    let mut page = Page::open();
    (0..20).for_each(|_| page.dispatch(Action::Forward));
    page.settle();
    assert_eq!((page.view().story.title.as_str(), page.view().tab), ("WebAssembly", Tab::Wasm));
    page.act(Action::Back);
    assert_eq!((page.view().story.title.as_str(), page.view().tab), ("coro-cleanup", Tab::Changes));
}

#[test]
fn a_step_that_a_function_lacks_falls_back_to_its_pass() {
    let mut page = Page::open();
    page.go("coro-split", Some(2));
    page.act(Action::Open("main".into()));
    assert_eq!((page.view().story.title.as_str(), page.state.selection.stop.step), ("coro-split", None));
}

#[test]
fn columns_count_utf16_units() {
    let page = Page::with("define i32 @main() {\n  %\"é😀\" = add i32 1, %x\n  ret i32 0\n}\n");
    let problem = &page.state.summary.problems[0];
    assert_eq!((problem.from, problem.to), (Point { line: 2, column: 22 }, Point { line: 2, column: 24 }));
    assert_eq!(page.state.side, Side::Diagnostics);
}

#[test]
fn a_fix_for_an_earlier_text_is_not_applied() {
    let mut page = Page::with(EXAMPLES[example("mistake")].text);
    let fix = page.state.summary.problems[0].fix.clone().unwrap();
    page.dispatch(Action::Typed("é".into()));
    page.act(Action::ApplyFix(fix));
    assert_eq!(&**page.state.texts.current(), "é");
}

#[test]
fn typing_during_a_compilation_costs_one_more() {
    let mut page = Page::open();
    for text in ["; a", "; ab", "; abc"] {
        page.dispatch(Action::Typed(text.into()));
        page.dispatch(Action::PausedTyping);
    }
    let first = page.state.asked.clone().unwrap();
    assert_eq!(*first, Request::Compile("; a".into()));
    let response = page.session.answer(&first);
    page.dispatch(Action::Answered(response));
    assert_eq!(page.state.asked.as_deref(), Some(&Request::Compile("; abc".into())));
}

#[test]
fn a_crashed_compiler_is_left_alone_until_the_learner_acts() {
    let mut page = Page::open();
    page.dispatch(Action::Run(Limits::default()));
    page.dispatch(Action::Crashed("a panic".into()));
    page.session = Session::default();
    page.dispatch(Action::PausedTyping);
    assert!(page.state.asked.is_none() && page.state.run.is_none());
    page.act(Action::Run(Limits::default()));
    assert!(matches!(page.state.run.as_ref().unwrap().phase, Phase::Running(_)));
    assert_eq!(page.view().function, "fib");
}

#[test]
fn a_run_that_is_stopped_while_it_is_built_never_starts() {
    let mut page = Page::open();
    page.dispatch(Action::Run(Limits::default()));
    page.act(Action::Ran(RunEvent::End(End::Stopped)));
    assert_eq!(page.state.run.unwrap().phase, Phase::Ended(End::Stopped));
}

#[test]
fn picking_a_text_puts_the_typed_one_aside() {
    let mut page = Page::with("; one");
    page.act(Action::Pick(Choice::Example(1)));
    page.act(Action::Pick(Choice::Example(2)));
    page.act(Action::Typed("; two".into()));
    page.act(Action::Pick(Choice::Draft(0)));
    assert_eq!(page.state.texts.save(), r#"{"text":"; one","drafts":["; two"]}"#);
}

/// Browsers hold this for good: never change the sample.
#[test]
fn saved_texts_of_version_1_are_read() {
    assert_eq!(Texts::STORAGE_KEY, "coroscope.texts.v1");
    let texts = Texts::load(r#"{"text":"; größer\nret","drafts":["; old"]}"#).unwrap();
    assert_eq!((&**texts.current(), texts.drafts()), ("; größer\nret", &["; old".into()][..]));
    assert_eq!(Texts::load("{"), None);
}

#[test]
fn unchanged_runs_fold_around_changes_and_marks() {
    let row = |change| Row { change, text: String::new(), line: None, slot: None };
    let mut rows = vec![row(RowChange::Same); 30];
    let folds = |rows: &[Row], wanted| -> Vec<Piece> {
        fold(rows, |index| index == wanted).into_iter().filter(|piece| matches!(piece, Piece::Fold(_))).collect()
    };
    assert_eq!(folds(&rows, 0), []);
    rows[10] = row(RowChange::Added);
    assert_eq!(folds(&rows, 0), [Piece::Fold(1..7), Piece::Fold(14..30)]);
    assert_eq!(folds(&rows, 16), [Piece::Fold(1..7), Piece::Fold(17..30)]);
}
