//! What browsers have stored. They keep it for good: never change the samples.

use super::{Window, saved};
use crate::memory::Memory;
use coroscope_driver::{Abi, Bug, Language, Level, Options};
use coroscope_web::examples::EXAMPLES;
use coroscope_web::files::Files;
use coroscope_web::saving::Storage;
use coroscope_web::state::{Action, Choice, DocumentAction};

const KEY_2: &str = "coroscope.work.v2";
const WORK_2: &str = concat!(
    r#"{"open":"llvm","tabs":[{"language":"coro","text":"// mine"},{"language":"llvm","text":"; größer\nret"}],"#,
    r#""drafts":[{"language":"coro","text":"// old"}],"#,
    r#""settings":{"abi":"retcon","level":"O2","passes":"coro-early,coro-split,coro-cleanup","replay":"escaped-alloca"},"#,
    r#""migrated":12345}"#
);
const WORK_3: [(&str, &str); 4] = [
    ("coroscope.document.v3.5f3a-1", r#"{"name":"old.coro","language":"coro","time":1700000000000,"text":"// old"}"#),
    ("coroscope.document.v3.5f3a-2", r#"{"language":"coro","time":1700000001000,"text":"// mine"}"#),
    ("coroscope.document.v3.c0de-1", r#"{"language":"llvm","time":1700000002000,"text":"; größer\nret"}"#),
    (
        "coroscope.place.v3",
        concat!(
            r#"{"open":"llvm","tabs":{"coro":{"document":"5f3a-2"},"cpp":{"example":"Tasks and symmetric transfer"},"#,
            r#""llvm":{"document":"c0de-1"},"mlir":{"replay":"result-attrs-dropped"}},"#,
            r#""settings":{"abi":"retcon","level":"O2","passes":"cgscc(coro-early,coro-split),cgscc(coro-cleanup)","#,
            r#""replay":"escaped-alloca"}}"#
        ),
    ),
];
const WORK_3_WITH_FILES: (&str, &str) = (
    "coroscope.document.v3.c0de-2",
    concat!(
        r##"{"name":"demo","language":"cpp","time":1700000003000,"text":"#include <lib/task.h>","path":"src/app.cpp","##,
        r#""others":[["include/lib/task.h","// größer"],["empty.h",""]]}"#
    ),
);

fn memory_with(entries: &[(&str, &str)]) -> Memory {
    let memory = Memory::default();
    entries.iter().for_each(|(key, value)| assert!(memory.set(key, value)));
    memory
}

#[test]
fn work_of_each_version_opens_whole() {
    let passes = Some("cgscc(coro-early,coro-split),cgscc(coro-cleanup)".parse().unwrap());
    let options = Options { abi: Abi::Retcon, level: Level::O2, passes, bug: Some(Bug::EscapedAlloca) };
    for sample in [&[(KEY_2, WORK_2)][..], &WORK_3] {
        let memory = memory_with(sample);
        for mut window in [Window::open(&memory), Window::open(&memory)] {
            assert_eq!(window.texts(), ["; größer\nret", "// mine", "// old"]);
            assert_eq!((window.text(), window.state.options.clone()), ("; größer\nret", options.clone()));
            window.act(Action::Pick(Choice::Tab(Language::Coro)));
            assert_eq!(window.text(), "// mine");
        }
        assert_eq!(memory.get(KEY_2), None);
    }

    let mut window = Window::open(&memory_with(&WORK_3));
    let oldest = window.state.documents.own()[2];
    assert_eq!((oldest.title().as_str(), oldest.time), ("old.coro", 1_700_000_000_000));
    window.act(Action::Pick(Choice::Tab(Language::Cpp)));
    assert_eq!(EXAMPLES[window.current().example().unwrap()].title, "Tasks and symmetric transfer");
}

#[test]
fn a_document_with_several_files_opens_whole() {
    let window = Window::open(&memory_with(&[WORK_3_WITH_FILES]));
    let files = &window.state.documents.own()[0].files;
    let found: Vec<_> = files.iter().map(|file| (&*file.path, &*file.text)).collect();
    assert_eq!(found, [("src/app.cpp", "#include <lib/task.h>"), ("include/lib/task.h", "// größer"), ("empty.h", "")]);
}

#[test]
fn what_an_older_page_saves_later_is_taken_in_once() {
    let memory = memory_with(&[(KEY_2, WORK_2)]);
    Window::open(&memory);
    memory.set(KEY_2, &WORK_2.replace("// mine", "// later"));
    assert_eq!(saved(&memory), ["// later", "; größer\nret", "// mine", "// old"]);
}

#[test]
fn the_old_key_makes_room_only_for_documents_that_then_fit() {
    let (long, large) = ("x".repeat(60_000), WORK_2.replace("// old", &"x".repeat(60_000)));
    let memory = memory_with(&[(KEY_2, &large)]);
    memory.leave_room(1000);
    assert_eq!((saved(&memory).len(), memory.get(KEY_2)), (3, None));
    assert!(saved(&memory).contains(&long));

    let drafts: String = (0..20).map(|number| format!(r#"{{"language":"coro","text":"// {number}"}},"#)).collect();
    let many = large.replace(r#""drafts":["#, &format!(r#""drafts":[{drafts}"#));
    let memory = memory_with(&[(KEY_2, &many)]);
    memory.leave_room(0);
    let mut window = Window::open(&memory);
    assert_eq!((saved(&memory).len(), memory.get(KEY_2)), (23, Some(many)));
    window.act(DocumentAction::Delete(
        window.state.documents.holding(Language::Coro, &Files::one(Language::Coro, &long)).unwrap().id,
    ));
    assert_eq!((saved(&memory).len(), memory.get(KEY_2), window.refused()), (22, None, vec![]));
}

#[test]
fn what_cannot_be_read_is_shown_as_it_is() {
    for key in [KEY_2, WORK_3[0].0] {
        let memory = memory_with(&[(key, r#"{"text":"cut sh"#), (WORK_3[3].0, "{")]);
        Window::open(&memory).type_in("// new");
        assert_eq!(saved(&memory), ["// new", r#"{"text":"cut sh"#]);
    }
}
