//! The course's page without a browser: what the marker answers, and what is kept.

use coroscope_web::course::notebook::{self, Notebook};
use coroscope_web::course::protocol::{Answer, Block, File, Request, Response, Sight};
use coroscope_web::course::{marker, shelf};
use coroscope_web::saving::Storage;
use coroscope_web::scene::{Scene, link};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;

#[derive(Default)]
struct Memory {
    values: RefCell<HashMap<String, String>>,
    is_full: Cell<bool>,
}

impl Storage for &Memory {
    fn get(&self, key: &str) -> Option<String> {
        self.values.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, value: &str) -> bool {
        if !self.is_full.get() {
            self.values.borrow_mut().insert(key.into(), value.into());
        }
        !self.is_full.get()
    }

    fn remove(&self, key: &str) {
        self.values.borrow_mut().remove(key);
    }
}

fn frozen() -> File {
    File { name: "frozen.md".into(), text: include_str!("../../tests/course/frozen-v1.md").into() }
}

fn scene(file: File, sight: Sight) -> Scene {
    match marker::answer(&Request::Show(file, sight)) {
        Response::Scene(fragment) => link::decode(&fragment).unwrap(),
        other => panic!("{other:?}"),
    }
}

fn write(notebook: &mut Notebook<&Memory>, id: &str) {
    notebook.change(|answers| answers.entry("lesson", id).answer = Some(Answer::Text(id.into())));
}

#[test]
fn a_prediction_hides_the_rest_of_its_section() {
    let Response::Read(mut read) = marker::answer(&Request::Read(vec![frozen()])) else { panic!("it was not read") };
    let lesson = read.remove(0).unwrap();
    let shown = |answered: &[&str]| -> Vec<_> {
        let blocks = lesson.unlocked(|id| answered.contains(&id)).map(|(_, block)| block);
        blocks
            .filter_map(|block| if let Block::Output(_) = block { Some("10 6") } else { block.id() })
            .take(4)
            .collect()
    };
    assert_eq!(shown(&[]), ["kept", "prints", "output", "frame"]);
    assert_eq!(shown(&["prints"]), ["kept", "prints", "why", "output"]);
    assert_eq!(shown(&["kept"]), ["kept", "10 6", "prints", "output"]);
}

#[test]
fn every_link_of_every_lesson_is_a_scene() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/lessons")).unwrap();
    let ours = folder.map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap());
    for text in ours.chain([frozen().text]) {
        let lesson = coroscope_course::read("", text.as_bytes()).unwrap_or_else(|problems| panic!("{problems:?}"));
        for (index, link) in lesson.links.iter().enumerate() {
            let scene = scene(File { name: String::new(), text: text.clone() }, Sight::Link(index));
            assert_eq!(scene.stop.to_string(), link.stop());
            assert!(link.view.is_none_or(|view| ["frame", scene.tab.name(), scene.side.name()].contains(&view)));
        }
    }
}

#[test]
fn an_answer_opens_with_the_driver_that_it_failed() {
    let sight = Sight::Exercise { id: "shrink".into(), answer: Answer::Text("// Mine.\n".into()), driver: 1 };
    let text = scene(frozen(), sight).text;
    assert!(text.starts_with("// Mine.\n\nfn main()") && text.contains("powers(3)"), "{text}");
}

#[test]
fn two_tabs_add_to_one_notebook_though_the_storage_was_full() {
    let memory = Memory::default();
    let [mut first, mut second] = [(); 2].map(|()| Notebook::open(&memory));
    write(&mut first, "a");
    memory.is_full.set(true);
    write(&mut second, "b");
    assert!(!second.is_saved());
    memory.is_full.set(false);
    write(&mut first, "c");
    write(&mut second, "d");
    assert_eq!(Notebook::open(&memory).answers().lessons["lesson"].keys().collect::<Vec<_>>(), ["a", "b", "c", "d"]);
}

#[test]
fn what_version_1_stored_is_read_and_what_is_unreadable_is_kept() {
    let memory = &Memory::default();
    memory.set(notebook::KEY, include_str!("../../tests/course/frozen-v1.json"));
    memory.set(shelf::KEY, r#"[{"id":"a","name":"a.md","text":"A"}]"#);
    assert_eq!(Notebook::open(memory).answers().student, "A. Student");
    assert_eq!(shelf::opened(&memory), [File { name: "a.md".into(), text: "A".into() }]);

    memory.set(notebook::KEY, "{ damaged");
    write(&mut Notebook::open(memory), "a");
    assert!(memory.values.borrow().values().any(|value| value == "{ damaged"));
}
