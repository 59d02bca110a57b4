//! Documents without a browser: the state and the store, wired together as `ui/storage.rs` does it.

mod answers;
mod files;
mod formats;
mod panes;
mod random;

use crate::memory::Memory;
use coroscope_driver::{Abi, Bug, Language, Options};
use coroscope_web::examples::EXAMPLES;
use coroscope_web::saving::{Host, Storage, Store};
use coroscope_web::scene::{Layout, Mode, Scene};
use coroscope_web::state::{Action, Choice, Document, DocumentAction, DocumentId, State, Status};
use std::sync::atomic::{AtomicU64, Ordering};

struct Window {
    shared: Memory,
    private: Memory,
    store: Store<Memory>,
    state: State,
}

/// Stands for both the clock and the random numbers.
fn tick() -> u64 {
    static TICKS: AtomicU64 = AtomicU64::new(1);
    TICKS.fetch_add(1, Ordering::Relaxed)
}

impl Window {
    fn open(shared: &Memory) -> Window {
        Window::load(shared.clone(), Memory::default())
    }

    fn load(shared: Memory, private: Memory) -> Window {
        let (store, work) =
            Store::open(Host { shared: shared.clone(), private: private.clone(), clock: tick, seed: tick() });
        Window { shared, private, store, state: State::opening(work, Mode::Sandbox, None) }
    }

    fn reload(&mut self) {
        *self = Window::load(self.shared.clone(), self.private.clone());
    }

    fn act(&mut self, action: impl Into<Action>) {
        let state = self.state.clone().after(action.into());
        let mut work = state.work();
        self.store.save(&mut work);
        self.state = state.after(DocumentAction::Adopt(work.documents).into());
    }

    /// As the storage's event does.
    fn refresh(&mut self) {
        let mut work = self.state.work();
        self.store.refresh(&mut work);
        self.state = self.state.clone().after(DocumentAction::Adopt(work.documents).into());
    }

    fn type_in(&mut self, text: &str) {
        self.act(DocumentAction::Edit {
            id: self.current().id,
            path: self.state.open_file().path.clone(),
            text: text.into(),
        });
    }

    fn open_file(&mut self, name: &str, text: &str) {
        self.act(Action::OpenFile { name: name.into(), text: text.into() });
    }

    fn open_folder(&mut self, name: &str, files: &[(&str, &str)]) {
        self.act(opening(Some(name), files));
    }

    fn follow_link(&mut self, scene: Scene) {
        self.act(Action::Show(Some(Box::new(scene))));
    }

    fn current(&self) -> &Document {
        self.state.documents.current()
    }

    fn text(&self) -> &str {
        self.state.text()
    }

    /// Those of the learner's documents, the latest first.
    fn texts(&self) -> Vec<String> {
        let files = self.state.documents.own().into_iter().flat_map(|document| document.files.iter());
        files.map(|file| file.text.to_string()).collect()
    }

    fn titles(&self) -> Vec<String> {
        self.state.documents.own().iter().map(|document| document.title()).collect()
    }

    fn refused(&self) -> Vec<DocumentId> {
        self.state.documents.with_status(Status::Refused).map(|document| document.id).collect()
    }
}

pub fn opening(folder: Option<&str>, files: &[(&str, &str)]) -> Action {
    let files = files.iter().map(|&(path, text)| (path.into(), text.into())).collect();
    Action::OpenFiles { folder: folder.map(Into::into), files, left_out: String::new() }
}

/// What a new window finds.
fn saved(shared: &Memory) -> Vec<String> {
    Window::open(shared).texts()
}

/// Two windows that both show one document.
fn two_windows(text: &str) -> (Memory, Window, Window) {
    let shared = Memory::default();
    let mut first = Window::open(&shared);
    first.type_in(text);
    let second = Window::open(&shared);
    assert_eq!(second.text(), text);
    (shared, first, second)
}

#[test]
fn opening_something_else_changes_no_document() {
    let mut window = Window::open(&Memory::default());
    window.type_in("// mine");
    let mine = window.current().clone();
    let ways = [
        Action::Pick(Choice::Example(0)),
        Action::Pick(Choice::New),
        Action::OpenFile { name: "a.coro".into(), text: "// file".into() },
        Action::Pasted("#include <cstdio>".into()),
        Action::Demonstrate(Bug::EscapedAlloca),
        Action::Show(Some(Box::new(Scene::new(Language::Coro, "// linked")))),
    ];
    for way in ways {
        window.act(way.clone());
        assert_ne!(window.current().id, mine.id, "{way:?}");
        assert_eq!(window.state.documents.get(mine.id), Some(&mine), "{way:?}");
        window.act(Action::Pick(Choice::Document(mine.id)));
    }
    window.reload();
    assert_eq!(window.titles(), ["linked", "Untitled", "a.coro", "Untitled", "mine"]);
}

#[test]
fn a_late_key_goes_to_the_document_that_it_was_typed_in() {
    let mut window = Window::open(&Memory::default());
    window.type_in("// mine");
    let mine = window.current().id;
    window.open_file("a.coro", "// file");
    window.act(DocumentAction::Edit { id: mine, path: "main.coro".into(), text: "// mine!".into() });
    assert_eq!(window.texts(), ["// mine!", "// file"]);
}

#[test]
fn a_document_is_renamed_and_deleted_and_an_empty_one_stays() {
    let (shared, mut first, mut second) = two_windows("// mine");
    first.act(DocumentAction::Rename(first.current().id, " Homework ".into()));
    first.type_in("");
    assert_eq!(Window::open(&shared).titles(), ["Homework"]);
    first.act(DocumentAction::Delete(first.current().id));
    second.refresh();
    assert!(second.state.documents.news.as_ref().unwrap().contains("deleted in another window"));
    for window in [first, second, Window::open(&shared)] {
        assert_eq!((window.texts().len(), window.current().example()), (0, Some(0)));
    }
}

#[test]
fn each_window_reloads_with_its_own_tabs_and_the_latest_text() {
    let (_, mut first, mut second) = two_windows("// old");
    first.type_in("// new");
    second.act(Action::Pick(Choice::Tab(Language::Llvm)));
    second.act(Action::Demonstrate(Bug::NoTailTransfer));
    let victim = second.text().to_owned();
    first.reload();
    second.reload();
    assert_eq!((first.text(), first.state.options.clone()), ("// new", Options::default()));
    assert_eq!((second.text(), second.state.options.bug), (&*victim, Some(Bug::NoTailTransfer)));
}

#[test]
fn a_window_follows_another_and_keeps_what_that_one_takes_away() {
    let (shared, mut first, mut second) = two_windows("// mine");
    second.type_in("// mine too\n// more");
    first.refresh();
    assert_eq!(first.texts(), ["// mine too\n// more"]);
    for text in ["/", "// theirs"] {
        second.type_in(text);
        first.refresh();
    }
    assert_eq!((first.text(), saved(&shared)), ("// theirs", vec!["// theirs".into(), "// mine".into()]));
}

/// A browser may discard a window that is out of sight, and load it again when the learner comes back.
#[test]
fn a_window_that_is_reloaded_before_it_hears_of_another_keeps_its_text() {
    let (shared, mut first, mut second) = two_windows("// mine");
    second.type_in("// theirs");
    for _ in 0..2 {
        first.reload();
        assert_eq!(Window::open(&shared).titles(), ["mine (copy)", "theirs"]);
    }
    first.act(DocumentAction::Delete(first.state.documents.own()[0].id));
    first.reload();
    assert_eq!(saved(&shared), ["// theirs"]);
}

#[test]
fn a_conflict_keeps_both_texts_and_each_window_stays_with_its_own() {
    let (shared, mut first, mut second) = two_windows("// start");
    let id = second.current().id;
    first.type_in("// left");
    second.type_in("// right");
    first.refresh();
    assert_eq!((first.text(), second.text(), second.current().id), ("// left", "// right", id));
    assert_eq!(Window::open(&shared).titles(), ["right (copy)", "left"]);
}

#[test]
fn a_delete_does_not_remove_a_change_that_it_has_not_seen() {
    let (shared, mut first, mut second) = two_windows("// start");
    first.type_in("// changed");
    second.act(DocumentAction::Delete(second.current().id));
    assert_eq!(saved(&shared), ["// changed"]);
    second.act(DocumentAction::Delete(second.state.documents.own()[0].id));
    first.type_in("// changed again");
    assert_eq!(saved(&shared), ["// changed again"]);
}

#[test]
fn an_oversized_document_stops_no_other_and_is_saved_once_there_is_room() {
    let shared = Memory::default();
    shared.leave_room(10_000);
    let mut window = Window::open(&shared);
    window.open_file("first.ll", &"a".repeat(6000));
    let first = window.current().id;
    window.open_file("second.ll", &"b".repeat(6000));
    let second = window.current().id;
    window.open_file("small.coro", "// small");
    assert_eq!(
        (window.refused(), Window::open(&shared).titles()),
        (vec![second], vec!["small.coro".into(), "first.ll".into()])
    );
    window.act(DocumentAction::Delete(first));
    assert_eq!(
        (window.refused(), Window::open(&shared).titles()),
        (vec![], vec!["small.coro".into(), "second.ll".into()])
    );
}

#[test]
fn a_link_changes_nothing_until_its_program_is_edited() {
    let (shared, mut window, _) = two_windows("// mine");
    let contents = || shared.keys().iter().map(|key| shared.get(key)).collect::<Vec<_>>();
    let (before, options) = (contents(), Options { abi: Abi::Async, ..Options::default() });
    let scene = Scene { options: options.clone(), ..Scene::new(Language::Coro, "// theirs") };
    window.follow_link(scene.clone());
    window.act(Action::Pick(Choice::Tab(Language::Llvm)));
    window.follow_link(scene.clone());
    assert_eq!((window.text(), contents()), ("// theirs", before));
    window.act(Action::Show(None));
    assert_eq!((window.text(), window.state.options.clone()), ("// mine", Options::default()));

    window.follow_link(scene);
    window.type_in("// theirs!");
    window.reload();
    assert_eq!((window.text(), window.state.options.clone()), ("// theirs!", options));
    assert_eq!(window.texts(), ["// theirs!", "// mine"]);
}

#[test]
fn an_edit_in_a_lesson_is_a_document_and_leaves_the_sandbox_alone() {
    let (_, mut window, _) = two_windows("// mine");
    let scene = Scene::new(Language::Llvm, EXAMPLES[4].text);
    window.state = State::opening(window.state.work(), Mode::Compact(Layout::default()), Some(scene.clone()));
    window.type_in("; tried");
    window.act(Action::Set(Options { abi: Abi::Async, ..Options::default() }));
    window.follow_link(scene);
    window.reload();
    assert_eq!((window.text(), window.state.options.clone()), ("// mine", Options::default()));
    assert_eq!(window.texts(), ["; tried", "// mine"]);
}

#[test]
fn no_two_documents_go_by_one_title() {
    let mut window = Window::open(&Memory::default());
    for text in ["// 1", "// 2", "// 3", "// 2"] {
        window.open_file("a.coro", text);
    }
    window.reload();
    assert_eq!(window.titles(), ["a.coro (3)", "a.coro (2)", "a.coro"]);

    for text in ["// a.coro", "// same\n1", "// same\n2"] {
        window.act(Action::Pick(Choice::New));
        window.type_in(text);
    }
    let titles: Vec<_> = window.state.documents.titled().into_iter().map(|(_, title)| title).collect();
    assert_eq!(titles, ["same (2)", "same", "a.coro (4)", "a.coro (3)", "a.coro (2)", "a.coro"]);
}
