//! Whatever names a line of a header opens that header.

use super::Page;
use coroscope_web::protocol::debug::{Granularity, Move};
use coroscope_web::protocol::{Code, FileLine};
use coroscope_web::scene::link;
use coroscope_web::state::{Action, DebugAction, FileAction, Marks};

const SOURCE: &str = "src/app.cpp";
const HEADER: &str = "src/squares.h";

impl Page {
    fn open_path(&self) -> &str {
        &self.state.open_file().path
    }

    /// The key of the first line of this file that has these words.
    fn line(&self, path: &str, words: &str) -> u32 {
        let file = self.state.files().index_of(path).unwrap();
        let (number, _) = (1..).zip(self.state.files()[file].text.lines()).find(|it| it.1.contains(words)).unwrap();
        FileLine { file, number }.key()
    }
}

#[test]
fn an_error_in_a_header_is_fixed_there() {
    let mut page = Page::with_project(|header| format!("// größer\n{}", header.replace("n * n;", "n * n")));
    assert_eq!((page.problems(), page.open_path()), (vec![(Code::Clang, page.line(HEADER, "n * n"))], SOURCE));
    page.act(Action::ApplyFix(page.state.problems[0].fix.clone().unwrap()));
    assert_eq!((page.open_path(), page.state.text().contains("n * n;\n")), (HEADER, true));
    page.translate();
    assert_eq!(page.problems(), []);
}

#[test]
fn marks_and_the_debugger_open_their_file() {
    let mut page = Page::with_project(str::to_owned);
    let lines = [page.line(HEADER, "n * n"), page.line(SOURCE, "printf")];
    page.act(Action::Mark(Marks { lines: lines.into(), ..Marks::default() }));
    assert_eq!(page.open_path(), SOURCE);
    page.act(Action::Mark(Marks { lines: lines[..1].into(), ..Marks::default() }));
    assert_eq!(page.open_path(), HEADER);

    lines.into_iter().for_each(|line| page.act(Action::Debug(DebugAction::Toggle(line))));
    for (line, path) in lines.into_iter().zip([HEADER, SOURCE]).cycle().take(3) {
        page.act(Move::Forward(Granularity::Breakpoint).into());
        assert_eq!((page.state.debugger.now().unwrap().line, page.open_path()), (Some(line), path));
    }

    // A link opens on the file that its maker saw, wherever the debugger stands.
    page.act(FileAction::Show("include/demo/generator.h".into()).into());
    let scene = link::decode(&link::encode(&page.state.scene()).unwrap()).unwrap();
    let mut reader = Page::idle();
    reader.act(Action::Show(Some(Box::new(scene.clone()))));
    reader.translate();
    assert_eq!(reader.state.scene(), scene);
}

#[test]
fn a_cure_edits_the_header() {
    let buffer = "char line[64];\n  std::snprintf(line, 64, \"%d\", last);\n  std::puts(line);\n  for (";
    let mut page = Page::with_project(|header| format!("#include <cstdio>\n{}", header.replace("for (", buffer)));
    page.act(Action::Go("coro-split/frame".parse().unwrap()));
    let cures = page.state.cures.clone().unwrap();
    let cure = cures.savings.iter().map(|saving| &saving.cure).find(|cure| !cure.edits.is_empty());
    let before = page.state.files().clone();
    page.act(Action::Try(cure.unwrap_or_else(|| panic!("{cures:?}")).clone()));
    let changed: Vec<_> = page.state.files().iter().filter(|file| !before.contains(file)).map(|it| &*it.path).collect();
    assert_eq!((changed, page.open_path()), (vec![HEADER], HEADER));
    page.translate();
    assert_eq!(page.state.errors(), 0);
}
