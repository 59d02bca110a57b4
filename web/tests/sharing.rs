//! Links, embedded examples and saved work, without a browser.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use coroscope_web::compiler::Session;
use coroscope_web::examples::EXAMPLES;
use coroscope_web::protocol::Tab;
use coroscope_web::protocol::debug::Move;
use coroscope_web::saving::{Storage, Store, Work};
use coroscope_web::scene::link::{self, Error};
use coroscope_web::scene::{Layout, Mode, Part, Scene, embedded};
use coroscope_web::settings::{Abi, Bug, Language, Level, Settings};
use coroscope_web::state::{Action, Choice, Export, Side, State, Text};
use miniz_oxide::deflate::compress_to_vec_zlib;
use std::cell::RefCell;
use std::collections::BTreeMap;

/// People keep links and browsers keep work for good: never change these three samples.
const LINK_1: &str = concat!(
    "#/link/1/",
    "eJxNkFFOwzAQRK-y8hcVqSJaIaRWPQMHIHwYZxuttKwt2ymJokgcg7_eggv0QhyBdYqAvxnP03jsybCVrrcdmp1xPnpTmYxDVlfX0MXL",
    "5-WMEb7OH--NlByc7yXfrGAk5DYBbTcwNQLAmEHgAA_74pYU7v5pgdvFz40cBV4tiZZMcPQRBiD57Z0gRFI1rPYwg9K6KGHOJF0yu8nY",
    "F9JxEbPzJWI8IevB40ZNsClh-nnJGm3ksVpkCkz5Kh2jlT4oHTGwHZXG5GzAdm2ZvbNmrsyxF5dJLyhVuqtsyH-fdO2rUyDmpNmJ8E0j",
    "ioWjtmAt2U58yuQKwCRl19O2un9WhH35YDHzN1AugGU",
);
const TEXTS_1: &str = concat!(
    r#"{"open":"llvm","tabs":[{"language":"coro","text":"// mine"},{"language":"llvm","text":"; größer\nret"}],"#,
    r#""drafts":[{"language":"coro","text":"// old"}]}"#
);
const WORK_2: &str = concat!(
    r#"{"open":"llvm","tabs":[{"language":"coro","text":"// mine"},{"language":"llvm","text":"; größer\nret"}],"#,
    r#""drafts":[{"language":"coro","text":"// old"}],"#,
    r#""settings":{"abi":"retcon","level":"O2","passes":"coro-early,coro-split,coro-cleanup","replay":"escaped-alloca"},"#,
    r#""migrated":12345}"#
);
const KEY_1: &str = "coroscope.texts.v1";
const KEY_2: &str = "coroscope.work.v2";

fn sample_settings() -> Settings {
    let passes = Some("coro-early,coro-split,coro-cleanup".parse().unwrap());
    Settings { abi: Abi::Retcon, level: Level::O2, passes, bug: Some(Bug::EscapedAlloca) }
}

fn link_of(json: &[u8]) -> String {
    format!("#/link/1/{}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(json, 1)))
}

fn settled(mut state: State) -> State {
    let mut session = Session::default();
    while let Some(request) = state.asked.clone() {
        state = state.after(Action::Answered(session.answer(&request)));
    }
    state
}

#[test]
fn a_link_of_version_1_opens() {
    let text = "// größer 😀\ncoro count() yields i32 {\n  let n = 7;\n  yield 1;\n  yield n + 1;\n}\n\
                fn main() { for x in count() { print(x); } }\n";
    let scene = Scene {
        settings: sample_settings(),
        function: Some("count".into()),
        stop: "coro-split/spills".parse().unwrap(),
        tab: Tab::Ir,
        side: Side::Diagnostics,
        lines: vec![3, 5],
        slot: Some("n".into()),
        ..Scene::new(Language::Coro, text)
    };
    assert_eq!(link::decode(LINK_1).as_ref(), Ok(&scene));
    assert_eq!(link::decode(&format!("{LINK_1}).")).as_ref(), Ok(&scene));
    assert_eq!(link::decode(&link::encode(&scene).unwrap()), Ok(scene));
}

#[test]
fn each_example_makes_a_link() {
    for example in EXAMPLES {
        let scene = Scene::new(example.language, example.text);
        assert_eq!(link::decode(&link::encode(&scene).unwrap()), Ok(scene));
    }
}

#[test]
fn a_link_that_is_cut_or_altered_anywhere_opens_nothing_else() {
    let whole = link::decode(LINK_1);
    for at in 0..LINK_1.len() {
        assert_eq!(link::decode(&LINK_1[..at]), Err(Error::Damaged), "cut at {at}");
        let altered = link::decode(&format!("{}x{}", &LINK_1[..at], &LINK_1[at + 1..]));
        assert!(altered.is_err() || altered == whole, "altered at {at}");
    }
}

#[test]
fn a_link_that_cannot_open_says_why() {
    assert_eq!(link::decode("#/link/2/anything"), Err(Error::Newer));
    assert_eq!(link::decode(&link_of(&vec![b' '; 9 << 20])), Err(Error::TooLarge));
    assert_eq!(link::decode(&format!("#/link/1/{}", "A".repeat(1 << 20))), Err(Error::TooLarge));
    assert_eq!(link::encode(&Scene::new(Language::Coro, &" ".repeat(9 << 20))), Err(Error::TooLarge));
    assert_eq!(link::decode(&link_of(&[b'['; 5000])), Err(Error::Damaged));
    let message = link::decode(&link_of(br#"{"language":"swift","text":""}"#)).unwrap_err().to_string();
    assert!(message.contains("no language `swift`"), "{message}");
    assert!(link::decode(&link_of(br#"{"language":"coro","text":"","added later":1}"#)).is_ok());
}

#[test]
fn a_scene_is_shown_and_described_again() {
    let scene = Scene {
        function: Some("fib.resume".into()),
        stop: "coro-split/clones".parse().unwrap(),
        slot: Some("b".into()),
        ..Scene::new(Language::Coro, EXAMPLES[0].text)
    };
    let again = |scene: &Scene| settled(State::opening(Work::default(), Mode::Sandbox, Some(scene.clone()))).scene();
    assert_eq!(Scene { value: None, ..again(&scene) }, Scene { lines: vec![3, 5, 6], ..scene });

    let scene = Scene { value: Some("%next".into()), ..Scene::new(Language::Coro, EXAMPLES[0].text) };
    assert_eq!(again(&link::decode(&link::encode(&scene).unwrap()).unwrap()), Scene { lines: vec![6], ..scene });
}

#[test]
fn a_link_opens_the_debugger_where_it_stood() {
    let left = settled(State::opening(Work::default(), Mode::Sandbox, None).after(Move::ToSuspend(3).into()));
    let scene = link::decode(&link::encode(&left.scene()).unwrap()).unwrap();
    let opened = settled(State::opening(Work::default(), Mode::Sandbox, Some(scene)));
    assert_eq!(opened.debugger.now().unwrap().moment, left.debugger.now().unwrap().moment);
}

#[test]
fn a_link_changes_the_work_only_when_its_text_is_edited_and_then_loses_nothing() {
    let own = State::default().after(Action::Typed("// mine".into())).work();
    let scene = Scene { settings: sample_settings(), ..Scene::new(Language::Coro, "// theirs") };
    let visit = State::opening(own.clone(), Mode::Sandbox, Some(scene)).after(Action::Set(Settings::default()));
    assert_eq!((&**visit.texts.current(), visit.work()), ("// theirs", own.clone()));
    assert_eq!(visit.clone().after(Action::Pick(Choice::Tab(Language::Llvm))).work(), own);
    assert_eq!(visit.clone().after(Action::Show(None)).texts, own.texts);
    assert_eq!(texts_of(&visit.after(Action::Typed("// theirs!".into())).work()), ["// mine", "// theirs!"]);
}

#[test]
fn attributes_make_a_scene() {
    let element = |file: &str, attributes: &str| {
        embedded(&format!(r#"{{"text":"a\r\nb","file":{file},"attributes":{{{attributes}}}}}"#))
    };
    let attributes = r#""views":"source, wasm ir","read-only":"","level":"-O2","abi":"async","stage":"coro-early""#;
    let example = element(r#""/x/A.LL""#, attributes).unwrap();
    let parts = vec![Part::Source, Part::Tab(Tab::Wasm), Part::Tab(Tab::Ir)];
    assert_eq!(example.layout, Layout { parts, read_only: true });
    let settings = Settings { abi: Abi::Async, level: Level::O2, ..Settings::default() };
    let stop = "coro-early".parse().unwrap();
    assert_eq!(example.scene, Scene { settings, stop, tab: Tab::Wasm, ..Scene::new(Language::Llvm, "a\nb") });
    assert_eq!(element("null", "").unwrap().layout, Layout::default());
    for name in ["views", "language", "stage", "abi", "level", "replay"] {
        assert!(element("null", &format!(r#""{name}":"wrong""#)).unwrap_err().contains("`wrong`"), "{name}");
    }
}

#[test]
fn a_download_is_of_the_stage_in_sight() {
    let download = |stop: &str, export| {
        let scene = Scene { stop: stop.parse().unwrap(), ..Scene::new(Language::Coro, EXAMPLES[0].text) };
        let state = settled(State::opening(Work::default(), Mode::Sandbox, Some(scene)).after(Action::Export(export)));
        let file = state.exported.unwrap();
        (file.name.clone(), String::from_utf8_lossy(&file.bytes).into_owned())
    };
    let (early, split) = (download("coro-early", Export::Ir), download("coro-split", Export::Ir));
    assert_eq!((&*early.0, early.1.contains("@fib.resume(")), ("program.coro-early.ll", false));
    assert_eq!((split.1.contains("@fib.resume("), split.1.contains("@main(")), (true, true));
    assert!(download("input", Export::Wasm).1.starts_with("\0asm"));

    let broken = State::opening(Work::default(), Mode::Sandbox, Some(Scene::new(Language::Coro, "fn")));
    let broken = settled(broken.after(Action::Export(Export::Wasm)));
    assert!(broken.exported.is_none() && broken.notice.unwrap().contains("no program.wasm"));
}

/// A browser's storage, with room for so many bytes.
struct Memory(RefCell<BTreeMap<String, String>>, usize);

impl Memory {
    fn with(entries: &[(&str, &str)]) -> Memory {
        Memory(RefCell::new(entries.iter().map(|&(key, value)| (key.into(), value.into())).collect()), usize::MAX)
    }
}

impl Storage for &Memory {
    fn get(&self, key: &str) -> Option<String> {
        self.0.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, value: &str) -> bool {
        let others: usize = self.0.borrow().iter().filter(|(it, _)| *it != key).map(|(_, value)| value.len()).sum();
        let fits = others + value.len() <= self.1;
        self.0.borrow_mut().extend(fits.then(|| (key.into(), value.into())));
        fits
    }

    fn remove(&self, key: &str) {
        self.0.borrow_mut().remove(key);
    }
}

struct Window<'a>(Store<&'a Memory>, State);

impl Window<'_> {
    fn open(memory: &Memory) -> Window<'_> {
        let (store, work) = Store::open(memory);
        Window(store, State::opening(work, Mode::Sandbox, None))
    }

    /// Tells whether the work was then saved.
    fn act(&mut self, action: Action) -> bool {
        let state = self.1.clone().after(action);
        let outcome = self.0.save(&state.work());
        self.1 = state.after(Action::Adopt(outcome.elsewhere));
        outcome.written
    }

    fn type_in(&mut self, text: &str) -> bool {
        self.act(Action::Typed(text.into()))
    }
}

/// The learner's own, drafts first.
fn texts_of(work: &Work) -> Vec<String> {
    let is_own = |it: &Text| !it.text.is_empty() && EXAMPLES.iter().all(|example| *example.text != *it.text);
    work.texts.all().filter(is_own).map(|it| it.text.to_string()).collect()
}

fn saved(memory: &Memory) -> Vec<String> {
    texts_of(&Store::open(memory).1)
}

#[test]
fn work_of_both_versions_opens_whole() {
    for (key, sample, settings) in [(KEY_1, TEXTS_1, Settings::default()), (KEY_2, WORK_2, sample_settings())] {
        let memory = Memory::with(&[(key, sample)]);
        let (mut store, work) = Store::open(&memory);
        assert_eq!(texts_of(&work), ["// old", "// mine", "; größer\nret"]);
        assert_eq!((work.texts.language(), work.texts.drafts().len(), work.settings), (Language::Llvm, 1, settings));
        assert!(store.save(&work).written);
        assert_eq!(Store::open(&memory).1, work);
    }
}

#[test]
fn an_older_page_and_a_newer_one_keep_each_others_work() {
    let memory = Memory::with(&[(KEY_1, TEXTS_1)]);
    let mut newer = Window::open(&memory);
    newer.type_in("; newer");
    assert_eq!(
        ((&memory).get(KEY_1).unwrap(), saved(&memory).join("|")),
        (TEXTS_1.into(), "// old|// mine|; newer".into())
    );

    (&memory).set(KEY_1, &TEXTS_1.replace(r"; größer\nret", "; older"));
    assert_eq!(saved(&memory), ["// old", "; older", "// mine", "; newer"]);
    newer.type_in("; newest");
    assert_eq!(saved(&memory), ["// old", "; older", "// mine", "; newest"]);

    newer.act(Action::Pick(Choice::Draft(1)));
    newer.type_in("");
    assert_eq!(saved(&memory), ["// old", "; newest", "// mine"]);
}

#[test]
fn two_windows_keep_only_each_others_latest_text() {
    let memory = Memory::with(&[]);
    let (mut left, mut right) = (Window::open(&memory), Window::open(&memory));
    for turn in 0..3 {
        left.type_in(&format!("// left {turn}"));
        right.type_in(&format!("// right {turn}"));
    }
    assert_eq!(saved(&memory), ["// left 2", "// right 2"]);
    assert_eq!(texts_of(&left.1.work()), ["// right 1", "// left 2"]);
}

#[test]
fn what_cannot_be_read_is_not_lost() {
    let memory = Memory::with(&[(KEY_2, &WORK_2.replace("llvm", "swift"))]);
    Window::open(&memory).type_in("// new");
    assert!((&memory).get(KEY_2).unwrap().contains(r#"{"language":"swift","text":"; größer\nret"}"#));

    let memory = Memory::with(&[(KEY_2, r#"{"open":"cut sh"#)]);
    Window::open(&memory).type_in("// new");
    assert_eq!(saved(&memory), [r#"{"open":"cut sh"#, "// new"]);
}

#[test]
fn the_old_key_makes_room_only_for_work_that_then_fits() {
    let large = TEXTS_1.replace("// old", &"x".repeat(60_000));
    let memory = Memory(Memory::with(&[(KEY_1, &large)]).0, 100_000);
    let mut window = Window::open(&memory);
    assert!(!window.type_in(&"y".repeat(60_000)));
    assert_eq!((&memory).get(KEY_1), Some(large));
    assert!(window.type_in("; short"));
    assert_eq!(saved(&memory), [&"x".repeat(60_000), "// mine", "; short"]);
}
