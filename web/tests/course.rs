//! The course's page without a browser: what the marker answers, and what is kept.

#[path = "documents/memory.rs"]
mod memory;

use coroscope_course::{Answers, Rubric};
use coroscope_web::course::notebook::{self, Notebook};
use coroscope_web::course::protocol::{Answer, Block, File, Request, Response, Sight};
use coroscope_web::course::shelf::Shelf;
use coroscope_web::course::verdicts::Verdicts;
use coroscope_web::course::{marker, shelf};
use coroscope_web::saving::Storage;
use coroscope_web::scene::{Scene, link};
use memory::Memory;

fn frozen() -> File {
    File { name: "frozen.md".into(), text: include_str!("../../tests/course/frozen-v1.md").into() }
}

fn scene(file: File, sight: Sight) -> Scene {
    match marker::answer(&Request::Show(file, sight)) {
        Response::Scene(fragment) => link::decode(&fragment).unwrap(),
        other => panic!("{other:?}"),
    }
}

fn write(notebook: &mut Notebook<Memory>, id: &str) {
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
            assert!(link.view.is_none_or(|view| ["frame", scene.tab.name(), scene.panes.side.name()].contains(&view)));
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
    let [mut first, mut second] = [(); 2].map(|()| Notebook::open(memory.clone()));
    write(&mut first, "a");
    memory.leave_room(0);
    write(&mut second, "b");
    assert!(!second.is_saved());
    memory.leave_room(1 << 20);
    write(&mut first, "c");
    write(&mut second, "d");
    assert_eq!(
        Notebook::open(memory.clone()).answers().lessons["lesson"].keys().collect::<Vec<_>>(),
        ["a", "b", "c", "d"]
    );
}

#[test]
fn what_version_1_stored_is_read_and_what_is_unreadable_is_kept() {
    let memory = Memory::default();
    memory.set(notebook::KEY, include_str!("../../tests/course/frozen-v1.json"));
    memory.set(shelf::KEY, r#"[{"id":"a","name":"a.md","text":"A"}]"#);
    assert_eq!(Notebook::open(memory.clone()).answers().student, "A. Student");
    assert_eq!(shelf::opened(&memory), [File { name: "a.md".into(), text: "A".into() }]);

    memory.set(notebook::KEY, "{ damaged");
    write(&mut Notebook::open(memory.clone()), "a");
    assert!(memory.keys().iter().any(|key| memory.get(key).unwrap() == "{ damaged"));
}

#[test]
fn an_answer_that_another_tab_replaces_stays_as_a_version() {
    let memory = Memory::default();
    let [mut first, mut second] = [(); 2].map(|()| Notebook::open(memory.clone()));
    first.answer("lesson", "id", Answer::Text("mine".into()));
    for text in ["mine!", "t", "theirs"] {
        second.answer("lesson", "id", Answer::Text(text.into()));
        first.refresh();
    }
    let reloaded = Notebook::open(memory.clone());
    let versions = reloaded.answers().get("lesson", "id").unwrap().versions().map(Answer::text);
    assert_eq!(versions.collect::<Vec<_>>(), ["mine", "theirs"]);

    first.change(|answers| *answers = Answers::default());
    second.refresh();
    assert_eq!(**Notebook::open(memory).answers(), Answers::default());
}

/// The exercises that the page calls solved once it has reviewed the answers, and how many attempts it had to mark.
fn solved(memory: &Memory, build: &str, file: &File, answers: &Answers) -> (Vec<String>, usize) {
    let Response::Read(mut read) = marker::answer(&Request::Read(vec![file.clone()])) else { panic!("not read") };
    let (mut shelf, mut verdicts) = (Shelf::default(), Verdicts::open(memory, build));
    shelf.add(file.clone(), read.remove(0), true);
    let unmarked = verdicts.review(&shelf, answers);
    for attempt in &unmarked {
        let Response::Marked(marked) = marker::answer(&attempt.request()) else { panic!("not marked") };
        verdicts.record(memory, attempt, marked.feedback.passed);
    }
    let ids = shelf.books[0].lesson.exercises().map(|exercise| exercise.id.clone());
    (ids.filter(|id| verdicts.solution(&shelf.books[0], id, answers).is_some()).collect(), unmarked.len())
}

/// The exercises that earn points, found as `coroscope grade` finds them.
fn graded(file: &File, answers: &Answers) -> Vec<String> {
    let lesson = coroscope_course::read("", file.text.as_bytes()).unwrap();
    let earning = lesson.exercises().filter(|exercise| {
        let mut attempts = answers.get(&lesson.id, &exercise.id).into_iter().flat_map(|entry| entry.attempts());
        attempts.any(|answer| Rubric::new(exercise).unwrap().mark(answer).passed)
    });
    earning.map(|exercise| exercise.id.clone()).collect()
}

#[test]
fn solved_agrees_with_the_grade_after_an_import_and_a_revision() {
    let (memory, first) = (Memory::default(), frozen());
    let revised = File { text: first.text.replace("steps(5)", "steps(6)"), ..frozen() };
    let given = |text: &str, is_accepted: bool| {
        let (mut answers, answer) = (Answers::default(), Some(Answer::Text(text.into())));
        let entry = answers.entry("frozen", "output");
        (entry.accepted, entry.answer) = (answer.clone().filter(|_| is_accepted), answer);
        answers
    };
    let mut answers = given("10\n6", true);
    assert_eq!(solved(&memory, "a", &first, &answers), (vec!["output".into()], 1));
    assert_eq!(solved(&memory, "a", &first, &answers), (vec!["output".into()], 0));
    assert_eq!(solved(&memory, "b", &first, &answers), (vec!["output".into()], 1));
    assert_eq!((solved(&memory, "b", &revised, &answers).0, graded(&revised, &answers)), (vec![], vec![]));

    // The browser's answer is stale, and the file's was never checked.
    answers.merge(given("12\n7", false));
    for file in [&first, &revised] {
        assert_eq!(graded(file, &answers), ["output"]);
        assert_eq!(solved(&memory, "b", file, &answers).0, ["output"]);
    }

    let sample = Answers::parse(include_str!("../../tests/course/frozen-v1.json")).unwrap();
    assert_eq!(solved(&memory, "b", &first, &sample).0, graded(&first, &sample));
}
