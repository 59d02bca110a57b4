//! A source of several files, and one without `main`, as the page meets them. The command's tests have the rest.

use coroscope_driver::cpp::Translation;
use coroscope_driver::{Compilation, Level};
use coroscope_explain::{Explainer, Selection, Tab};
use coroscope_harness::{File, clang};
use coroscope_ir::diag::{FileLine, Source, Span};

#[test]
fn a_line_leads_to_its_file_and_back() {
    let source = Source::new("main.cpp", "a\nb").with_header("./x/../net/io.h", "").with_header("io.h", "c\r\nd\n");
    let d = Span::from(source.text().find('d').map(|at| at..at + 1).unwrap());
    let key = FileLine { file: 2, number: 2 }.key();
    assert_eq!((source.line(d), source.line_range(key as usize)), (key as usize, Some(d.range())));
    assert_eq!((source.header_at(d), source.position(d).line), (Some("io.h"), 2));
    assert_eq!(source.file_named("net/./io.h"), Some(1));

    let keys = [(0, 2), (1, 1), (2, 2)].map(|(file, number)| FileLine { file, number }.key());
    assert_eq!(keys.map(|key| source.line_words(key)), ["line 2", "line 1 of net/io.h", "line 2 of io.h"]);
    assert_eq!(keys.map(|key| source.line_range(key as usize + 2)), [None, None, None]);
    assert_eq!(source.line_range(3), None);
}

#[test]
fn a_file_without_main_has_its_views_and_no_problem() {
    let text = File::at("tests/headers/include/task.h").text()
        + "inline Task one() { co_return 1; }\nint poll() { return one().run(); }\n";
    let translation = Translation { ir: Some(clang::translate(&text, &[])), messages: String::new() };
    let explainer = Explainer::new(Compilation::of_cpp(Source::new("main.cpp", text), translation, Level::O2.into()));
    let summary = explainer.summary();
    assert_eq!((summary.problems, &*summary.functions[0].label), (Vec::new(), "one()"));
    assert!(summary.note.unwrap().starts_with("There is no `main`"));
    let view = |tab| explainer.view(&Selection { function: None, stop: "coro-split".parse().unwrap(), tab }).unwrap();
    assert!(!view(Tab::Code).listing.rows.is_empty());
}
