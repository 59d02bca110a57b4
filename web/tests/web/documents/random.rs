//! Random sessions in two windows, after each step of which the latest text of every file can still be reached.
//!
//! The model knows nothing of ids or keys. Each text that the learner makes is *owed*, until the learner edits or
//! removes a file that shows that text, or leaves a page that says that it is not saved. An owed text must be in
//! the storage, or in a window that says that it is not saved.

use super::Window;
use crate::memory::Memory;
use arcstr::ArcStr;
use coroscope_driver::Language;
use coroscope_web::examples::EXAMPLES;
use coroscope_web::scene::Scene;
use coroscope_web::state::{Action, Choice, DocumentAction, DocumentId, FileAction, Status};
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};

const SESSIONS: u64 = 60;
const STEPS: usize = 80;

struct Session {
    random: Rng,
    shared: Memory,
    seats: [Seat; 2],
    owed: BTreeSet<ArcStr>,
    texts_made: u32,
}

/// A window, with the editor's part: the texts that undo and redo lead to, for each file.
struct Seat {
    window: Window,
    histories: BTreeMap<(DocumentId, ArcStr), [Vec<ArcStr>; 2]>,
}

impl Session {
    fn new(seed: u64) -> Session {
        let shared = Memory::default();
        let seats = [(); 2].map(|()| Seat { window: Window::open(&shared), histories: BTreeMap::new() });
        Session { random: Rng::with_seed(seed), shared, seats, owed: BTreeSet::new(), texts_made: 0 }
    }

    /// Unlike any other, and sometimes large.
    fn new_text(&mut self) -> String {
        self.texts_made += 1;
        format!("// {}.{}\n", self.texts_made, "x".repeat(if self.random.u8(..8) == 0 { 1500 } else { 0 }))
    }

    fn edit(&mut self, seat: usize, text: ArcStr) {
        let window = &mut self.seats[seat].window;
        if window.text() != text {
            self.owed.remove(window.text());
            window.type_in(&text);
            self.owed.insert(text);
        }
    }

    fn step(&mut self) -> &'static str {
        let (seat, text) = (self.random.usize(..2), self.new_text());
        let language = Language::ALL[self.random.usize(..Language::ALL.len())];
        let Seat { window, histories } = &mut self.seats[seat];
        let (current, file) = (window.current().clone(), window.state.open_file().clone());
        let any = self.random.choice(window.state.documents.own()).cloned();
        let history = histories.entry((current.id, file.path.clone())).or_default();
        match (self.random.u8(..30), any) {
            (choice @ 0..6, _) => {
                history[0].push(file.text.clone());
                history[1].clear();
                self.edit(seat, if choice < 3 { format!("{}{text}", file.text).into() } else { text.into() });
                "type"
            }
            (choice @ 6..9, _) => {
                let way = usize::from(choice == 8);
                if let Some(text) = history[way].pop() {
                    history[1 - way].push(file.text);
                    self.edit(seat, text);
                }
                ["undo", "redo"][way]
            }
            (9, _) => {
                window.act(Action::Pick(Choice::Example(self.random.usize(..EXAMPLES.len()))));
                "example"
            }
            (10, _) => {
                window.open_file(&format!("file.{}", language.extensions()[0]), &text);
                self.owed.insert(text.into());
                "file"
            }
            (11, _) if current.language == Language::Coro => {
                let text = ArcStr::from(format!("#include <cstdio>\n{text}"));
                window.act(Action::Pasted(text.clone()));
                self.owed.insert(text);
                "paste C++"
            }
            (12, _) => {
                window.follow_link(Scene::new(language, &text));
                "link"
            }
            (13, _) => {
                window.act(Action::Show(None));
                "back to my work"
            }
            (14, _) => {
                window.act(Action::Pick(Choice::Tab(language)));
                "tab"
            }
            (15, Some(document)) => {
                window.act(Action::Pick(Choice::Document(document.id)));
                "open"
            }
            (16, Some(document)) if self.random.bool() => {
                document.files.iter().for_each(|file| _ = self.owed.remove(&file.text));
                window.act(DocumentAction::Delete(document.id));
                "delete"
            }
            (16, Some(document)) => {
                window.act(DocumentAction::Rename(document.id, text));
                "rename"
            }
            (17, _) => {
                let refused = window.state.documents.with_status(Status::Refused).flat_map(|it| it.files.iter());
                refused.for_each(|file| _ = self.owed.remove(&file.text));
                window.reload();
                histories.clear();
                "reload"
            }
            (18, _) => {
                self.shared.leave_room([0, 300, 1 << 20][self.random.usize(..3)]);
                "change the room"
            }
            (19, _) => {
                let header = format!("// header\n{text}");
                self.owed.extend([&text, &header].map(ArcStr::from));
                window.open_folder("project", &[("main.cpp", &text), ("task.h", &header)]);
                "folder"
            }
            (choice @ 20..26, _) if current.language == Language::Cpp => {
                let (path, fresh) = (file.path, ArcStr::from(format!("{}.h", self.texts_made)));
                let other = current.files[self.random.usize(..current.files.len())].path.clone();
                let (action, name) = match choice {
                    20 => (FileAction::Add(fresh), "add a file"),
                    21 => (FileAction::Rename { from: path, to: fresh }, "rename the file"),
                    22 => (FileAction::Compile(path), "compile the file"),
                    23 if current.files.len() > 1 => {
                        self.owed.remove(&file.text);
                        (FileAction::Remove(path), "remove the file")
                    }
                    _ => (FileAction::Show(other), "another file"),
                };
                window.act(action);
                name
            }
            _ => {
                window.refresh();
                "hear of the other window"
            }
        }
    }

    /// The owed texts that are not stored, though no window says so.
    fn lost(&self) -> Vec<&ArcStr> {
        let fresh = Window::open(&self.shared).texts();
        let unsaved = |text: &ArcStr| {
            let mut refused = self.seats.iter().flat_map(|it| it.window.state.documents.with_status(Status::Refused));
            refused.any(|document| document.files.iter().any(|file| file.text == *text))
        };
        self.owed.iter().filter(|text| !fresh.iter().any(|it| *text == it) && !unsaved(text)).collect()
    }
}

#[test]
fn the_latest_text_of_every_document_can_be_reached() {
    let (mut conflicts, mut refusals) = (0, 0);
    for seed in 0..SESSIONS {
        let (mut session, mut steps) = (Session::new(seed), Vec::new());
        for _ in 0..STEPS {
            steps.push(session.step());
            assert_eq!(session.lost(), [] as [&ArcStr; 0], "seed {seed}, after {steps:?}");
            refusals += session.seats[0].window.refused().len();
        }
        conflicts += session.seats[0].window.titles().iter().filter(|title| title.ends_with("(copy)")).count();

        // With room and time, both windows have everything.
        session.shared.leave_room(1 << 30);
        [0, 1, 0, 1, 0].into_iter().for_each(|seat| session.seats[seat].window.refresh());
        let [first, second] = session.seats.each_ref().map(|seat| BTreeSet::from_iter(seat.window.texts()));
        assert!(first == second && session.owed.iter().all(|text| first.contains(text.as_str())), "seed {seed}");
    }
    assert!(conflicts > 0 && refusals > 0, "the sessions were too tame: {conflicts} conflicts, {refusals} refusals");
}
