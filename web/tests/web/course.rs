//! The course's page without a browser: what the marker answers, and what is kept.

use crate::memory::Memory;
use coroscope_course::{Answers, Rubric};
use coroscope_driver::{Compilation, Language, Level, Options, StageId};
use coroscope_harness::files;
use coroscope_ir::diag::Source;
use coroscope_llvm::print_module;
use coroscope_web::course::notebook::Notebook;
use coroscope_web::course::protocol::{Answer, Block, File, Request, Response, Sight};
use coroscope_web::course::shelf::Shelf;
use coroscope_web::course::verdicts::Verdicts;
use coroscope_web::course::{marker, shelf};
use coroscope_web::saving::{Storage, Work};
use coroscope_web::scene::{Mode, Scene, link, with_literal_passes};
use coroscope_web::state::{Action, Export, State};
use std::collections::BTreeMap;

const OLD_KEY: &str = "coroscope.answers.v1";
const STORED_V1: &str = include_str!("../../../tests/course/frozen-v1.json");
/// The same answers. Each line has a key, a tab and a value.
const STORED_V2: &str = include_str!("../../../tests/course/frozen-v2.storage");

fn frozen() -> File {
    File { name: "frozen.md".into(), text: include_str!("../../../tests/course/frozen-v1.md").into() }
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

#[test(each = files(["assets/lessons/*.md", "tests/course/*.md"]))]
fn every_link_is_a_scene(file: coroscope_harness::File) {
    let text = file.text();
    let lesson = coroscope_course::read("", text.as_bytes()).unwrap_or_else(|problems| panic!("{problems:?}"));
    for (index, link) in lesson.links.iter().enumerate() {
        let scene = scene(File { name: String::new(), text: text.clone() }, Sight::Link(index));
        assert_eq!(scene.stop, link.stop());
        assert!(link.view.is_none_or(|view| ["frame", scene.tab.name(), scene.panes.side.name()].contains(&view)));
    }
}

#[test]
fn an_answer_opens_with_the_driver_that_it_failed() {
    let sight = Sight::Exercise { id: "shrink".into(), answer: Answer::Text("// Mine.\n".into()), driver: 1 };
    let text = scene(frozen(), sight).files.source().text.clone();
    assert!(text.starts_with("// Mine.\n\nfn main()") && text.contains("powers(3)"), "{text}");
}

/// The command's `a_list_of_passes_runs_as_it_is_written` holds the command to the same module.
#[test]
fn the_grader_and_the_workbench_run_an_order_alike() {
    let program = include_str!("../../../tests/course/flat-list.coro");
    let order = ["coro-early", "dce", "inline", "coro-split", "coro-cleanup"];
    let exercise = format!(
        "```coro program flat level=O2\n{program}```\n\n```toml exercise\nid = 'own'\nkind = 'order'\ntitle = 'Own'\n\
         prompt = 'Order.'\nprogram = 'flat'\npasses = {order:?}\nsolution = {order:?}\nfunction = 'count'\n\
         max_size = 1\n```\n"
    );
    let file = File { text: format!("{}\n{exercise}", frozen().text), ..frozen() };
    let answer = Answer::List(order.map(String::from).into());

    let options = Options::from(Level::O2).with_passes(order.join(",").parse().unwrap());
    let compilation = Compilation::new(Source::new("", program), Language::Coro, options.clone());
    let size = |compilation: &Compilation| compilation.lowered().unwrap().frames().next().unwrap().1.size;
    for other in [Options { level: Level::O0, ..options.clone() }, with_literal_passes(options)] {
        assert_ne!(size(&compilation.with_options(other)), size(&compilation), "the program cannot tell");
    }

    let marked = format!("{:?}", marker::answer(&Request::Mark(file.clone(), "own".into(), answer.clone())));
    assert!(marked.contains(&format!("The frame has {} bytes", size(&compilation))), "{marked}");

    let scene = scene(file, Sight::Exercise { id: "own".into(), answer, driver: 0 });
    let opening = State::opening(Work::default(), Mode::Sandbox, Some(Scene { stop: StageId::Wasm.into(), ..scene }));
    let exported = crate::sharing::settled(opening.after(Action::Export(Export::Ir))).exported.unwrap();
    assert_eq!(String::from_utf8_lossy(&exported.bytes), print_module(&compilation.lowered().unwrap().module));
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

fn contents(memory: &Memory) -> BTreeMap<String, String> {
    memory.keys().into_iter().map(|key| (key.clone(), memory.get(&key).unwrap())).collect()
}

#[test]
fn what_each_version_stored_opens_whole() {
    let (old, new) = (Memory::default(), Memory::default());
    old.set(OLD_KEY, STORED_V1);
    STORED_V2.lines().map(|line| line.split_once('\t').unwrap()).for_each(|(key, value)| _ = new.set(key, value));
    for memory in [&old, &new] {
        assert_eq!(Notebook::open(memory.clone()).answers().write(), STORED_V1);
    }
    assert_eq!(contents(&old), contents(&new));

    old.set(shelf::KEY, r#"[{"id":"a","name":"a.md","text":"A"}]"#);
    assert_eq!(shelf::opened(&old), [File { name: "a.md".into(), text: "A".into() }]);
}

#[test]
fn a_migration_loses_nothing_however_little_room_there_is() {
    let mut answers = Answers::parse(STORED_V1).unwrap();
    answers.entry("a \"lesson\".", "large").answer = Some(Answer::Text("x".repeat(10_000)));
    for room in (0..600).step_by(20) {
        let memory = Memory::default();
        memory.set(OLD_KEY, &answers.write());
        memory.leave_room(room);
        for _ in 0..2 {
            assert_eq!(**Notebook::open(memory.clone()).answers(), answers, "with {room} bytes");
        }
        assert!(room < 300 || memory.get(OLD_KEY).is_none(), "with {room} bytes");
        Notebook::open(memory.clone()).erase();
        assert_eq!(memory.keys(), [""; 0]);
    }
}

#[test]
fn what_is_unreadable_is_kept() {
    for key in [OLD_KEY, r#"coroscope.answer.v2.["lesson","a"]"#] {
        let memory = Memory::default();
        memory.set(key, "{ damaged");
        write(&mut Notebook::open(memory.clone()), "a");
        assert!(contents(&memory).values().any(|value| value == "{ damaged"));
    }
}

#[test]
fn a_huge_answer_keeps_no_other_from_being_saved() {
    let memory = Memory::default();
    memory.leave_room(1000);
    let mut notebook = Notebook::open(memory.clone());
    notebook.answer("lesson", "huge", Answer::Text("x".repeat(2000)));
    write(&mut notebook, "a");
    assert!(!notebook.is_saved());
    assert_eq!(Notebook::open(memory).answers().lessons["lesson"].keys().collect::<Vec<_>>(), ["a"]);
}

/// Two tabs, each with a view of the storage that has the other's writes only after an exchange.
struct Lagging {
    views: [Memory; 2],
    tabs: [Notebook<Memory>; 2],
}

impl Lagging {
    fn new() -> Lagging {
        let views = [(); 2].map(|()| Memory::default());
        Lagging { tabs: views.clone().map(Notebook::open), views }
    }

    /// Both tabs act before they hear of each other. Where they write to one key, the tab `later` wins.
    fn at_once(&mut self, later: usize, act: impl FnOnce(&mut [Notebook<Memory>; 2])) {
        let before = contents(&self.views[0]);
        act(&mut self.tabs);
        let writes = [1 - later, later].map(|tab| contents(&self.views[tab]));
        for (key, value) in writes.iter().flatten().filter(|&(key, value)| before.get(key) != Some(value)) {
            self.views.iter().for_each(|view| _ = view.set(key, value));
        }
    }

    fn versions(&self, id: &str) -> Vec<String> {
        let reloaded = Notebook::open(self.views[0].clone());
        reloaded.answers().get("lesson", id).unwrap().versions().map(|it| it.text().into()).collect()
    }
}

fn press(tab: &mut Notebook<Memory>, id: &str, key: char) {
    tab.refresh();
    let text = tab.answers().get("lesson", id).and_then(|it| it.answer.as_ref()).map_or("", Answer::text);
    tab.answer("lesson", id, Answer::Text(format!("{text}{key}")));
}

#[test]
fn two_tabs_that_lag_type_in_different_exercises_at_once() {
    let mut pair = Lagging::new();
    for (step, (letter, digit)) in "abcdef".chars().zip("012345".chars()).enumerate() {
        pair.at_once(step % 2, |[first, second]| {
            press(first, "letters", letter);
            press(second, "digits", digit);
        });
    }
    assert_eq!([pair.versions("letters"), pair.versions("digits")], [["abcdef"], ["012345"]]);
}

#[test]
fn keeping_a_replaced_answer_costs_the_other_tab_no_key() {
    for later in 0..2 {
        let mut pair = Lagging::new();
        pair.at_once(later, |[first, _]| first.answer("lesson", "id", Answer::Text("mine".into())));
        pair.at_once(later, |[_, second]| second.answer("lesson", "id", Answer::Text("t".into())));
        for key in "heirs".chars() {
            pair.at_once(later, |[first, second]| {
                first.refresh();
                press(second, "id", key);
            });
        }
        for _ in 0..2 {
            pair.at_once(later, |tabs| tabs.iter_mut().for_each(Notebook::refresh));
        }
        assert_eq!(pair.versions("id"), ["mine", "theirs"]);
    }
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

    first.erase();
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

    // Each answer is checked against the revision that it solves.
    let mut answers = given("12\n7", true);
    answers.entry("frozen", "output").accept(Answer::Text("10\n6".into()));
    answers.entry("frozen", "output").replace(None);
    assert_eq!([graded(&first, &answers), graded(&revised, &answers)], [["output"]; 2]);

    let sample = Answers::parse(STORED_V1).unwrap();
    assert_eq!(solved(&memory, "b", &first, &sample).0, graded(&first, &sample));
}
