//! A document of several files: how it is opened, changed and saved.

use super::{Window, opening, saved};
use crate::memory::Memory;
use coroscope_web::protocol::FileLine;
use coroscope_web::state::{Action, Choice, DebugAction, DocumentAction, Export, FileAction};

const MAIN: &str = "#include \"task.h\"\nint main() {}\n";
const PROJECT: [(&str, &str); 3] = [("task.h", "// task"), ("util.cpp", "// util"), ("main.cpp", MAIN)];

impl Window {
    fn with_project(shared: &Memory) -> Window {
        let mut window = Window::open(shared);
        window.open_folder("demo", &PROJECT);
        window
    }

    fn paths(&self) -> Vec<&str> {
        self.state.files().iter().map(|file| &*file.path).collect()
    }

    fn notice(&self) -> &str {
        self.state.notice.as_deref().unwrap_or_default()
    }

    fn type_into(&mut self, path: &str, text: &str) {
        self.act(FileAction::Show(path.into()));
        self.type_in(text);
    }
}

#[test]
fn a_folder_is_one_document_which_is_saved_whole() {
    let mut window = Window::with_project(&Memory::default());
    assert!(window.notice().starts_with("Only one of the 2 sources is compiled: main.cpp."), "{}", window.notice());
    window.open_folder("demo", &PROJECT);
    window.type_into("task.h", "// edited");
    window.reload();
    assert_eq!((window.titles(), window.paths()), (vec!["demo".into()], vec!["main.cpp", "task.h", "util.cpp"]));
    assert_eq!(window.texts(), [MAIN, "// edited", "// util"]);
}

#[test]
fn the_source_with_main_is_compiled() {
    let chosen = |files: &[(&str, &str)]| {
        let mut window = Window::open(&Memory::default());
        window.open_folder("demo", files);
        window.paths()[0].to_owned()
    };
    for real in ["int main() {}", "auto main() -> int {}", "char q = '\"';\nint\nmain (int, char**) {}"] {
        for false_one in ["// int main() {}", "/* a\nint main() {} */", "auto s = \"int main()\";", "int domain();"] {
            assert_eq!(chosen(&[("main.cpp", false_one), ("src/z.cc", real)]), "src/z.cc", "{real}, {false_one}");
        }
    }
    assert_eq!(chosen(&[("a_test.cpp", MAIN), ("tests/main.cpp", MAIN), ("demo/b.cpp", MAIN)]), "demo/b.cpp");
    assert_eq!(chosen(&[("a.cpp", MAIN), ("src/main.cpp", MAIN)]), "src/main.cpp");
    assert_eq!(chosen(&[("a.h", MAIN), ("src/b.cpp", "")]), "src/b.cpp");
    assert_eq!(chosen(&[("lib/a.h", "/* größer"), ("b.h", "\"")]), "b.h");
}

#[test]
fn headers_join_the_open_document_only_if_it_lacks_them() {
    let mut window = Window::open(&Memory::default());
    window.act(opening(None, &[("app.cpp", MAIN)]));
    window.act(opening(None, &[("detail.h", ""), ("task.h", "// first\r\n")]));
    assert_eq!((window.titles().len(), window.paths()), (1, vec!["app.cpp", "detail.h", "task.h"]));
    window.act(opening(None, &[("task.h", "// second")]));
    assert_eq!(window.titles(), ["task.h", "app.cpp"]);
    assert_eq!(window.texts(), ["// second", MAIN, "", "// first\n"]);
}

#[test]
fn a_name_that_cannot_be_changes_nothing() {
    let mut window = Window::with_project(&Memory::default());
    let before = window.state.files().clone();
    for name in ["task.h", "task.h/a.h", "../a.h", "/a.h", "a//b.h", "a\\b.h", "a:1.h", "usr/a.h", &"é".repeat(200)] {
        for action in [FileAction::Add(name.into()), FileAction::Rename { from: "util.cpp".into(), to: name.into() }] {
            window.act(Action::DismissNotice);
            window.act(action);
            assert!(*window.state.files() == before && !window.notice().is_empty(), "{name}");
        }
    }
    window.open_folder("odd", &[("a.cpp", ""), ("b?.h", "")]);
    assert_eq!((window.paths(), window.notice().contains("“b?.h”")), (vec!["a.cpp"], true));
    window.act(opening(None, &[("at 10:30.cpp", "// alone")]));
    assert_eq!((window.paths(), window.text(), window.notice()), (vec!["main.cpp"], "// alone", ""));
}

#[test]
fn a_breakpoint_stays_with_its_file() {
    let mut window = Window::with_project(&Memory::default());
    let breakpoints = |window: &Window| {
        let words = |&line: &u32| format!("{}:{}", window.paths()[FileLine::of(line).file], FileLine::of(line).number);
        window.state.panes.breakpoints.iter().map(words).collect::<Vec<_>>()
    };
    for (file, number) in [(0, 2), (1, 7), (2, 3), (1, 1)] {
        window.act(Action::Debug(DebugAction::Break(file, vec![number])));
    }
    window.act(FileAction::Compile("util.cpp".into()));
    window.act(FileAction::Rename { from: "task.h".into(), to: "lib/job.h".into() });
    assert_eq!(breakpoints(&window), ["util.cpp:3", "main.cpp:2", "lib/job.h:1"]);
    assert_eq!(window.text(), "// task");

    let id = window.current().id;
    window.act(Action::Pick(Choice::New));
    assert!(breakpoints(&window).is_empty());
    window.act(Action::Pick(Choice::Document(id)));
    window.act(FileAction::Remove("util.cpp".into()));
    assert_eq!(breakpoints(&window), ["main.cpp:2", "lib/job.h:1"]);
}

#[test]
fn a_late_key_goes_to_its_file_even_if_that_is_gone() {
    let mut window = Window::with_project(&Memory::default());
    window.act(FileAction::Remove("task.h".into()));
    for path in ["util.cpp", "task.h"] {
        window.act(DocumentAction::Edit { id: window.current().id, path: path.into(), text: path.into() });
    }
    assert_eq!(window.texts(), [MAIN, "util.cpp", "task.h"]);
}

#[test]
fn another_window_can_rename_a_file_but_takes_no_typed_text_away() {
    let shared = Memory::default();
    let mut first = Window::with_project(&shared);
    first.type_into("task.h", "// mine");
    let mut second = Window::open(&shared);
    second.act(FileAction::Rename { from: "task.h".into(), to: "job.h".into() });
    first.refresh();
    assert_eq!((first.titles().len(), first.paths()), (1, vec!["main.cpp", "job.h", "util.cpp"]));

    second.act(FileAction::Remove("job.h".into()));
    first.reload();
    assert_eq!(first.titles(), ["demo (copy)", "demo"]);
    assert!(saved(&shared).contains(&"// mine".into()));
}

/// Python's `zipfile` wrote the expected archive.
#[test]
fn several_files_are_downloaded_as_one_archive() {
    let mut window = Window::open(&Memory::default());
    window.open_folder("demo", &[("ä.cpp", "123456789"), ("b/ö.h", "")]);
    window.act(Action::Export(Export::Source));
    let file = window.state.exported.unwrap();
    assert_eq!((&*file.name, &*file.bytes), ("program.zip", &include_bytes!("two-files.zip")[..]));
}
