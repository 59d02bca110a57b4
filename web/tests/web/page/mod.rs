//! The page's logic without a browser: the state, wired straight to the compiler.

mod attributes;
mod code;
mod cures;
mod debugging;
mod links;
mod threads;
mod verdicts;

use coroscope_driver::{Abi, Language, Level, Options};
use coroscope_harness::{File, files};
use coroscope_web::compiler::Session;
use coroscope_web::examples::EXAMPLES;
use coroscope_web::protocol::{
    CheckMark, CheckReport, Chunk, Code, Outcome, Point, Request, Response, Row, RowChange, StageId, Stop, Tab, View,
};
use coroscope_web::scene::Side;
use coroscope_web::state::{Action, End, Limits, Phase, Piece, RunEvent, State, fold, side_by_side};
use coroscope_web::wire;

fn ask(session: &mut Session, request: &Request) -> Response {
    wire::read_response(&wire::serve(&wire::write_request(request), |request| session.answer(request))).unwrap()
}

struct Page {
    state: State,
    session: Session,
    checker: Session,
}

impl Page {
    fn unanswered() -> Page {
        Page { state: State::new(), session: Session::default(), checker: Session::default() }
    }

    fn open() -> Page {
        let mut page = Page::unanswered();
        page.settle();
        page
    }

    fn with(text: &str) -> Page {
        let mut page = Page::open();
        page.dispatch(Action::Pasted(text.into()));
        page.act(Action::PausedTyping);
        page
    }

    fn set_level(&mut self, level: Level) {
        self.act(Action::Set(Options { level, ..self.state.options.clone() }));
    }

    fn check(&self) -> &CheckReport {
        self.state.check.as_ref().unwrap()
    }

    fn problems(&self) -> Vec<(Code, u32)> {
        self.state.problems.iter().map(|problem| (problem.code, problem.from.line)).collect()
    }

    /// Stands in for a browser whose run of the WebAssembly prints this.
    fn run(&mut self, output: &str) {
        self.act(Action::Run(Limits::default()));
        self.act(Action::Ran(RunEvent::Output { chunks: vec![Chunk { fd: 1, text: output.into() }] }));
        self.act(Action::Ran(RunEvent::End(End::Exit { status: 0 })));
    }

    /// Acts without letting the compiler answer.
    fn dispatch(&mut self, action: Action) {
        self.state = std::mem::take(&mut self.state).after(action);
    }

    fn settle(&mut self) {
        while let Some(request) = self.state.asked.clone() {
            let response = ask(&mut self.session, &request);
            self.dispatch(Action::Answered(response));
        }
        while let Some(request) = self.state.checker.asked.clone() {
            let response = ask(&mut self.checker, &request);
            self.dispatch(Action::CheckerAnswered(Ok(response)));
        }
    }

    fn act(&mut self, action: Action) {
        self.dispatch(action);
        self.settle();
    }

    fn go(&mut self, title: &str, step: Option<usize>) {
        let stage = self.view().rail.iter().find(|card| card.title == title).unwrap().stage;
        self.act(Action::Go(Stop { stage, step }));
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

/// The examples that need no Clang.
fn examples() -> impl Iterator<Item = File> {
    files(["assets/examples/*.coro", "assets/examples/*.ll", "assets/examples/*.mlir"])
}

#[test(each = examples())]
fn only_the_mistake_draws_a_diagnostic(example: File) {
    let codes: Vec<Code> = Page::with(&example.text()).problems().into_iter().map(|(code, _)| code).collect();
    let expected: &[Code] = if example.stem() == "mistake" { &[Code::MissingPresplit] } else { &[] };
    assert_eq!(codes, expected);
}

#[test(each = examples().filter(|example| example.stem() != "mistake"))]
fn the_changes_of_each_pass_lead_from_the_last_listing_to_the_next(example: File) {
    for level in Level::ALL {
        let mut page = Page::with(&example.text());
        page.act(Action::ShowTab(Tab::Changes));
        page.set_level(level);
        assert_eq!(page.check().headline, "same output at every stage", "{level:?}");
        let rail = page.view().rail.clone();
        let first = rail.iter().position(|card| card.stage == StageId::Translate).unwrap_or(0);
        page.act(Action::Go(rail[first].stage.into()));
        let mut listing = page.rows(|_| true);
        for card in (first + 1..rail.len() - 1).filter(|&card| !rail[card].quiet) {
            page.act(Action::Go(rail[card].stage.into()));
            assert_eq!(page.rows(|change| change != RowChange::Added), listing);
            listing = page.rows(|change| change != RowChange::Removed);
            let count = |wanted| page.rows(|change| change == wanted).len();
            let outcome = match (count(RowChange::Added), count(RowChange::Removed)) {
                (0, 0) if listing.is_empty() => Outcome::Absent,
                (0, 0) => Outcome::Unchanged,
                _ if listing.is_empty() => Outcome::Deleted,
                (added, removed) => Outcome::Changed { added, removed },
            };
            assert_eq!(page.view().rail[card].outcome, outcome);
        }
        assert!(!listing.iter().any(|line| line.contains("llvm.coro")), "{level:?}");
    }
}

#[test]
fn a_clone_is_compared_with_the_body_it_was_copied_from() {
    let mut page = Page::open();
    page.act(Action::ShowTab(Tab::Changes));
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
    assert_eq!((page.view().description.title.as_str(), page.view().tab), ("WebAssembly", Tab::Wasm));
    page.act(Action::Back);
    assert_eq!((page.view().description.title.as_str(), page.view().tab), ("coro-cleanup", Tab::Code));
}

#[test]
fn a_step_that_a_function_lacks_falls_back_to_its_pass() {
    let mut page = Page::open();
    page.go("coro-split", Some(2));
    page.act(Action::Open("main".into()));
    assert_eq!((page.view().description.title.as_str(), page.state.selection.stop.step), ("coro-split", None));
}

#[test]
fn columns_count_utf16_units() {
    let page = Page::with("define i32 @main() {\n  %\"é😀\" = add i32 1, %x\n  ret i32 0\n}\n");
    let problem = &page.state.summary.problems[0];
    assert_eq!((problem.from, problem.to), (Point { line: 2, column: 22 }, Point { line: 2, column: 24 }));
    assert_eq!(page.state.panes.side, Side::Diagnostics);
}

#[test]
fn a_misspelt_name_is_mended_by_its_fix() {
    let mut page = Page::with("fn main() { let total = 1; print(totl); }");
    page.act(Action::ApplyFix(page.state.problems[0].fix.clone().unwrap()));
    assert!(page.state.text().contains("print(total)") && page.problems().is_empty());
}

#[test]
fn a_fix_for_an_earlier_text_is_not_applied() {
    let mut page = Page::with(EXAMPLES[example("mistake")].text);
    let fix = page.state.summary.problems[0].fix.clone().unwrap();
    page.dispatch(Action::Typed("é".into()));
    page.act(Action::ApplyFix(fix));
    assert_eq!(&**page.state.text(), "é");
}

#[test]
fn typing_during_a_compilation_costs_one_more() {
    let mut page = Page::open();
    for text in ["; a", "; ab", "; abc"] {
        page.dispatch(Action::Typed(text.into()));
        page.dispatch(Action::PausedTyping);
    }
    let first = page.state.asked.clone().unwrap();
    let compile = |text: &str| Request::Compile {
        files: vec![("main.coro".into(), text.into())],
        language: Language::Coro,
        options: Options::default(),
        clang: None,
    };
    assert_eq!(*first, compile("; a"));
    let response = page.session.answer(&first);
    page.dispatch(Action::Answered(response));
    assert_eq!(page.state.asked.as_deref(), Some(&compile("; abc")));
}

#[test]
fn an_edit_is_shown_at_once_but_its_errors_wait_for_a_pause() {
    let mut page = Page::open();
    page.act(Action::Typed("fn one() {}".into()));
    assert_eq!(page.view().function, "one");
    page.act(Action::Typed("fn one() {".into()));
    assert_eq!((page.view().function.as_str(), page.state.errors()), ("one", 0));
    page.act(Action::Typed("fn one() {}".into()));
    page.act(Action::ShowTab(Tab::Ir));
    assert_eq!(page.view().tab, Tab::Ir);
    page.act(Action::Typed("fn one() {".into()));
    page.act(Action::PausedTyping);
    assert!(page.state.errors() > 0 && page.state.is_blank());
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
    page.act(Action::Stop);
    assert_eq!(page.state.run.unwrap().phase, Phase::Ended(End::Stopped));
}

#[test]
fn a_stopped_run_ends_only_once_its_last_output_has_come() {
    let mut page = Page::open();
    page.act(Action::Run(Limits::default()));
    page.act(Action::Stop);
    assert!(page.state.run.as_ref().is_some_and(|run| run.is_stopping && run.is_active()));
    page.act(Action::Ran(RunEvent::Output { chunks: vec![Chunk { fd: 1, text: "last".into() }] }));
    page.act(Action::Ran(RunEvent::End(End::Stopped)));
    let run = page.state.run.unwrap();
    assert_eq!((&*run.output[0].text, &run.phase), ("last", &Phase::Ended(End::Stopped)));
}

#[test]
fn unchanged_runs_fold_around_changes_and_marks() {
    let row = |change| Row::new(change, String::new(), None);
    let mut rows = vec![row(RowChange::Same); 30];
    let folds = |rows: &[Row], wanted| -> Vec<Piece> {
        fold(rows, |index| index == wanted).into_iter().filter(|piece| matches!(piece, Piece::Fold(_))).collect()
    };
    assert_eq!(folds(&rows, 0), []);
    rows[10] = row(RowChange::Added);
    assert_eq!(folds(&rows, 0), [Piece::Fold(1..7), Piece::Fold(14..30)]);
    assert_eq!(folds(&rows, 16), [Piece::Fold(1..7), Piece::Fold(17..30)]);
}

#[test]
fn coro_is_compiled_to_the_chosen_abi() {
    let mut page = Page::open();
    assert_eq!(page.view().rail[0].title, "front end");
    page.go("coro-split", None);
    for abi in [Abi::Retcon, Abi::Async, Abi::Switch] {
        page.act(Action::Set(Options { abi, ..Options::default() }));
        assert_eq!(page.view().description.frame.as_ref().unwrap().abi, abi.name());
    }
    page.act(Action::Set(Options { abi: Abi::Once, ..Options::default() }));
    assert_eq!((page.problems()[0].0, page.state.panes.side), (Code::Inexpressible, Side::Diagnostics));
}

#[test]
fn a_variable_in_the_frame_is_not_also_left_out_of_it() {
    let mut page = Page::open();
    page.go("coro-split", None);
    let frame = page.view().description.frame.as_ref().unwrap();
    let is_left_out = |name| frame.left_out.iter().any(|local| local.name == name);
    assert!(frame.slots.iter().any(|slot| slot.name == "n") && !is_left_out("n") && is_left_out("next"));
}

#[test]
fn a_change_of_level_keeps_the_place_on_the_rail() {
    let mut page = Page::open();
    page.go("coro-split", Some(3));
    let stop = page.view().stop;
    page.set_level(Level::O2);
    assert_eq!(page.view().stop.to_string(), "coro-split/spills");
    page.set_level(Level::O0);
    assert_eq!(page.view().stop, stop);
}

#[test]
fn stepping_at_o2_skips_idle_rounds_and_reads_cpp_names() {
    let mut page = Page::with(EXAMPLES[example("C++")].text);
    page.set_level(Level::O2);
    page.act(Action::Open("main".into()));
    let (mut stops, mut notes) = (0, Vec::new());
    while page.view().description.title != "WebAssembly" {
        page.act(Action::Forward);
        notes.extend(page.view().description.notes.iter().map(|note| note.text.clone()));
        stops += 1;
    }
    assert!(stops < page.view().rail.len() / 2, "{stops} stops");
    assert!(notes.iter().any(|note| note == "`squares(int)` is inlined."), "{notes:#?}");
    assert!(notes.iter().any(|note| note.starts_with("The frame of `squares(int)` is")), "{notes:#?}");
    assert!(!notes.iter().any(|note| note.contains("@_Z")), "{notes:#?}");
}

#[test]
fn a_function_that_o2_deletes_can_be_followed_to_its_end() {
    let mut page = Page::with(EXAMPLES[example("C++")].text);
    page.set_level(Level::O2);
    page.go("WebAssembly", None);
    let mut deleted = 0;
    for function in page.state.summary.functions.clone() {
        page.act(Action::Open(function.name.clone()));
        assert_eq!(page.view().function, function.name);
        if page.view().rail.iter().any(|card| card.outcome == Outcome::Deleted) {
            assert!(page.view().listing.caption.as_ref().unwrap().contains("is deleted by"), "{}", function.name);
            deleted += 1;
        }
    }
    assert!(deleted > 0);
}

#[test]
fn the_check_waits_for_the_view_and_nothing_waits_for_the_check() {
    let mut page = Page::unanswered();
    while page.state.view.is_none() {
        assert!(page.state.checker.asked.is_none());
        let response = page.session.answer(page.state.asked.as_ref().unwrap());
        page.dispatch(Action::Answered(response));
    }
    let outdated = page.state.checker.asked.clone().unwrap();
    page.dispatch(Action::Pasted("fn main() { while true {} }".into()));
    page.dispatch(Action::PausedTyping);
    while let Some(request) = page.state.asked.clone() {
        let response = page.session.answer(&request);
        page.dispatch(Action::Answered(response));
    }
    assert_eq!((page.view().function.as_str(), page.state.checker.asked.clone()), ("main", Some(outdated)));
    page.settle();
    assert_eq!(page.check().headline, "not checked");
}

#[test]
fn a_check_that_crashes_leaves_the_page_alone_and_is_not_repeated() {
    let mut page = Page::open();
    page.run("0\n1\n1\n2\n3\n");
    page.act(Action::Run(Limits::default()));
    page.dispatch(Action::Ran(RunEvent::End(End::Exit { status: 0 })));
    page.dispatch(Action::CheckerAnswered(Err("a panic".into())));
    assert!(page.check().detail.ends_with("a panic") && page.state.crash.is_none());
    assert!(page.state.checker.asked.is_none());
}

#[test]
fn a_step_needs_no_answer_and_keeps_the_selection() {
    let mut page = Page::open();
    page.act(Action::ShowTab(Tab::Changes));
    let value = page.view().listing.values["%next"];
    page.act(Action::Mark(value.into()));
    for action in [vec![Action::Forward; 8], vec![Action::Back; 8]].concat() {
        let before = page.view().stop;
        page.dispatch(action);
        assert_ne!(page.view().stop, before);
        page.settle();
    }
    page.go("coro-cleanup", None);
    page.act(Action::Open("fib.resume".into()));
    assert_eq!(page.view().listing.names_of(page.state.marks.value), ["%next"]);
    assert_eq!(page.state.marks.lines, [6]);
}

#[test]
fn side_by_side_each_column_is_one_version() {
    let mut page = Page::open();
    page.act(Action::ShowTab(Tab::Changes));
    page.go("coro-split", Some(3));
    let rows = &page.view().listing.rows;
    let pairs = side_by_side(rows, fold(rows, |_| true)).into_iter().map(|piece| match piece {
        Piece::Pair(before, after) => [before, after].map(|row| row.map(|row| rows[row].text.clone())),
        other => panic!("{other:?}"),
    });
    let pairs: Vec<_> = pairs.collect();
    for (column, hidden) in [(0, RowChange::Added), (1, RowChange::Removed)] {
        let shown: Vec<_> = pairs.iter().filter_map(|pair| pair[column].clone()).collect();
        assert_eq!(shown, page.rows(|change| change != hidden));
    }
}

#[test]
fn each_run_of_the_wasm_is_compared_with_the_input() {
    let mut page = Page::open();
    assert_eq!(page.check().marks, [[CheckMark::Same; 5].as_slice(), &[CheckMark::NotChecked]].concat());
    page.run("0\n1\n2\n");
    assert_eq!((page.check().headline.as_str(), page.check().marks[5]), ("differs at WebAssembly", CheckMark::Differs));
    assert!(page.state.problems[0].message.contains(r#"line 3 of its output is "2", where the input's is "1""#));
    page.run("0\n1\n1\n2\n3\n");
    assert_eq!((&page.check().marks[..], page.problems()), (&[CheckMark::Same; 6][..], vec![]));
}

#[test]
fn a_run_that_is_cut_off_is_not_checked() {
    let page = Page::with("fn main() { while true {} }");
    assert_eq!((page.check().headline.as_str(), page.problems()), ("not checked", vec![]));
    assert_eq!(page.check().marks, [CheckMark::NotChecked; 6]);
}

#[test]
fn undefined_behaviour_and_leaks_are_problems_on_their_lines() {
    let program = |body| format!("coro c() {{ yield; }}\nfn main() {{\n  let h = c();\n{body}}}\n");
    let page = Page::with(&program(""));
    assert_eq!((page.check().verdict, page.problems()), (CheckMark::Same, vec![(Code::LeakedFrame, 3)]));
    let page = Page::with(&program("  destroy(h);\n  resume(h);\n"));
    assert_eq!((page.check().verdict, page.problems()[0].1), (CheckMark::Undefined, 5));
    assert!(!page.check().marks.contains(&CheckMark::Same));
}

#[test]
fn a_program_without_main_gets_no_mark() {
    let page = Page::with("define void @f() {\n  ret void\n}\n");
    assert_eq!((page.check().headline.as_str(), &page.check().marks[..]), ("nothing to run", &[][..]));
    assert_eq!((page.state.errors(), page.state.problems.len(), page.state.panes.side), (0, 1, Side::Story));
}

#[test]
fn the_rail_outlasts_an_error_in_its_own_program_only() {
    let mut page = Page::open();
    page.dispatch(Action::Typed(format!("{}fn", page.state.text()).into()));
    page.act(Action::PausedTyping);
    assert!(page.state.is_blank() && page.state.view.is_some());
    page.act(Action::OpenFile { name: "other.ll".into(), text: "define i32 @main() {".into() });
    assert!(page.state.is_blank() && page.state.view.is_none());
}
