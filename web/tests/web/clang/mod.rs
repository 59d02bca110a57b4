//! The C++ tab without a browser: the state and the compiler, with the page's Clang under Node.

mod files;
mod opinion;

use coroscope_driver::Language;
use coroscope_driver::cpp::Library;
use coroscope_harness::{File, page_clang};
use coroscope_web::compiler::Session;
use coroscope_web::protocol::{Code, Problem, Severity, Translation};
use coroscope_web::state::{Action, Choice, ClangAction, ClangOrder, ClangStatus, Question, State};
use serde_json::json;

struct Page {
    state: State,
    session: Session,
    checker: Session,
}

impl Page {
    /// On the C++ tab, with Clang loaded and at work on the first example.
    fn open() -> Page {
        let (session, checker) = (Session::default(), Session::default());
        let mut page = Page { state: State::new(), session, checker };
        page.act(Action::Pick(Choice::Tab(Language::Cpp)));
        assert_eq!(page.order(), &ClangOrder::Start);
        page.act(Action::Clang(ClangAction::Status(ClangStatus::Ready)));
        page
    }

    /// With the library, and with Clang ready for the next program.
    fn idle() -> Page {
        let mut page = Page::open();
        page.session.library = Some(Library::read(&page_clang::library()).unwrap());
        page.checker.library = page.session.library.clone();
        page.answer(Translation::default());
        page
    }

    /// A folder whose coroutine is in `src/squares.h`, once `change` has had its way with that file.
    fn with_project(change: impl Fn(&str) -> String) -> Page {
        let read = |path: &str| File::at(&format!("tests/browser/programs/squares/{path}")).text();
        let [app, generator] = ["src/app.cpp", "include/demo/generator.h"].map(|path| (path.to_owned(), read(path)));
        let files = vec![app, generator, ("src/squares.h".into(), change(&read("src/squares.h")))];
        let mut page = Page::idle();
        page.act(Action::OpenFiles { folder: Some("squares".into()), files, left_out: String::new() });
        page.translate();
        page
    }

    fn translate(&mut self) {
        let page_clang::Translation { ir, messages } = page_clang::work(&json!(self.order()).to_string());
        self.answer(Translation { ir, messages });
    }

    /// What the second Clang answers.
    fn remarks(question: Question) -> Action {
        let job = json!({ "files": question.files.pairs(), "level": question.level.title().trim_start_matches("-O") });
        let page_clang::Translation { ir, messages } = page_clang::work(&job.to_string());
        Action::Remarked(question, Translation { ir, messages })
    }

    fn with(path: &str) -> Page {
        let file = File::at(&format!("{path}.cpp"));
        let page_clang::Translation { ir, messages } = page_clang::translate(file.path());
        let mut page = Page::idle();
        page.type_in(&(file.text() + "\n"));
        page.answer(Translation { ir, messages });
        page
    }

    fn act(&mut self, action: Action) {
        self.state = std::mem::take(&mut self.state).after(action);
        while let Some(request) = self.state.asked.clone() {
            self.state = std::mem::take(&mut self.state).after(Action::Answered(self.session.answer(&request)));
        }
        while let Some(request) = self.state.checker.asked.clone() {
            let answer = Action::CheckerAnswered(Ok(self.checker.answer(&request)));
            self.state = std::mem::take(&mut self.state).after(answer);
        }
    }

    fn type_in(&mut self, text: &str) {
        self.act(Action::Typed(text.into()));
        self.act(Action::PausedTyping);
    }

    fn answer(&mut self, translation: Translation) {
        self.act(Action::Clang(ClangAction::Translated(translation)));
    }

    fn order(&self) -> &ClangOrder {
        self.state.clang.order.as_ref().unwrap()
    }

    fn problems(&self) -> Vec<(Code, u32)> {
        self.state.problems.iter().map(|problem| (problem.code, problem.from.line)).collect()
    }
}

fn label_lines(problem: &Problem) -> Vec<u32> {
    problem.labels.iter().flat_map(|label| label.lines.clone()).collect()
}

#[test]
fn a_slow_clang_gets_only_the_latest_text() {
    let mut page = Page::open();
    let first = page.order().clone();
    page.type_in("one");
    page.type_in("two");
    assert_eq!(page.order(), &first);
    page.answer(Translation::default());
    assert_eq!(page.order(), &ClangOrder::Translate { files: vec![("main.cpp".into(), "two".into())] });
    assert!(page.state.shows_clang());

    page.answer(Translation { ir: None, messages: "main.cpp:9:9: error: it can't be 'two'".into() });
    assert_eq!(page.state.problems[0].message, "it can't be `two`");
    assert!(page.state.is_current() && !page.state.shows_clang() && !page.state.clang.is_translating());
}

#[test]
fn slots_and_rows_point_into_the_cpp() {
    let mut page = Page::with("assets/examples/generator");
    assert_eq!(page.problems(), []);
    let text = page.state.text().clone();
    let line = |code: &str| (1..).zip(text.lines()).find(|(_, line)| line.contains(code)).unwrap().0;

    page.act(Action::Go("coro-split/frame".parse().unwrap()));
    let view = page.state.view.clone().unwrap();
    let slot = view.description.frame.as_ref().unwrap().slots.iter().find(|slot| slot.name == "b").unwrap();
    assert_eq!(slot.why.lines, [line("b = 1"), line("co_yield a"), line("a + b")]);

    let mut rows_of = |label: &str| {
        let entry = page.state.summary.functions.iter().find(|entry| entry.label.contains(label)).unwrap();
        page.act(Action::Open(entry.name.clone()));
        page.act(Action::Go("input".parse().unwrap()));
        page.state.view.as_ref().unwrap().listing.rows.clone()
    };
    let call = rows_of("main").into_iter().find(|row| row.text.contains("printf(")).unwrap();
    assert_eq!(call.line, Some(line("printf(")));
    let header = rows_of("from_promise");
    assert!(header.len() > 3 && header.iter().all(|row| row.line.is_none()));
}

#[test]
fn clangs_messages_are_located_and_its_fixes_apply() {
    let mut page = Page::with("tests/clang/faults/mistakes");
    assert_eq!(page.problems(), [14, 17, 19, 21].map(|line| (Code::Clang, line)));
    let problems = page.state.problems.clone();
    assert_eq!(label_lines(&problems[0]), [8]);
    assert_eq!((&*problems[1].message, problems[1].from.column), ("expected `;` at end of declaration", 48));
    assert_eq!((problems[2].severity, &problems[2].fix), (Severity::Warning, &None));
    assert!(problems[3].message.starts_with("in the library, "), "{problems:?}");

    page.act(Action::ApplyFix(problems[1].fix.clone().unwrap()));
    assert!(page.state.text().contains("int count = 1;\n"));
}

#[test]
fn undefined_behaviour_in_a_header_is_shown_at_its_call() {
    let page = Page::with("tests/clang/faults/dangling");
    let [problem] = &page.state.problems[..] else { panic!("{:?}", page.problems()) };
    assert_eq!(problem.from.line, 20);
    assert!(!problem.labels.is_empty(), "{problem:?}");
}

#[test]
fn what_coroscope_lacks_is_shown_where_the_program_asks_for_it() {
    assert_eq!(Page::with("tests/clang/faults/unsupported").problems(), [(Code::Unsupported, 3)]);
    let mut problems = Page::with("tests/clang/faults/missing").problems();
    problems.dedup();
    assert_eq!(problems, [(Code::MissingLibrary, 5)]);
}

#[test]
fn a_file_and_wide_text_each_draw_one_error_that_names_the_cause() {
    for (path, line, words) in [("file", 4, "fopen"), ("wide", 3, "no wide text")] {
        let page = Page::with(&format!("tests/clang/faults/{path}"));
        let [problem] = &page.state.problems[..] else { panic!("{:?}", page.problems()) };
        assert_eq!(problem.from.line, line);
        assert!(problem.message.contains(words), "{}", problem.message);
    }
}

#[test]
fn the_check_of_a_deadlock_is_not_green() {
    let page = Page::with("tests/clang/faults/deadlock");
    assert_eq!(page.state.check.as_ref().unwrap().headline, "stops at a fault");
}

#[test]
fn a_reference_that_outlives_its_temporary_is_found() {
    let page = Page::with("tests/clang/faults/temporary");
    assert_eq!(page.problems(), [(Code::DanglingPointer, 4)]);
    assert!(label_lines(&page.state.problems[0]).contains(&9));
}
