//! Links, embedded examples and downloads, without a browser.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use coroscope_driver::{Abi, Bug, Language, Level, Options};
use coroscope_web::compiler::Session;
use coroscope_web::examples::EXAMPLES;
use coroscope_web::files::Files;
use coroscope_web::protocol::debug::Move;
use coroscope_web::protocol::{FileLine, Tab};
use coroscope_web::saving::Work;
use coroscope_web::scene::link::{self, Error};
use coroscope_web::scene::{DebugTab, Layout, Mode, Panes, Part, Scene, Side, SlotName, embedded};
use coroscope_web::state::{Action, Export, State};
use miniz_oxide::deflate::compress_to_vec_zlib;

/// People keep links for good: never change this sample.
const LINK_1: &str = concat!(
    "#/link/1/",
    "eJxNkFFOwzAQRK-y8hcVqSJaIaRWPQMHIHwYZxuttKwt2ymJokgcg7_eggv0QhyBdYqAvxnP03jsybCVrrcdmp1xPnpTmYxDVlfX0MXL",
    "5-WMEb7OH--NlByc7yXfrGAk5DYBbTcwNQLAmEHgAA_74pYU7v5pgdvFz40cBV4tiZZMcPQRBiD57Z0gRFI1rPYwg9K6KGHOJF0yu8nY",
    "F9JxEbPzJWI8IevB40ZNsClh-nnJGm3ksVpkCkz5Kh2jlT4oHTGwHZXG5GzAdm2ZvbNmrsyxF5dJLyhVuqtsyH-fdO2rUyDmpNmJ8E0j",
    "ioWjtmAt2U58yuQKwCRl19O2un9WhH35YDHzN1AugGU",
);

/// This one has the fields that the first sample lacks. Never change it either.
const LINK_1_IN_FULL: &str = concat!(
    "#/link/1/",
    "eJxdUNlqwzAQ_BWxUEjANTkaCs6npCVs7LWzRJaEjsTB5N-7co7Sgh6knZmdGY2g0XQJO4IKaustFBBpiI-XiheuaTZXVybdBMXrlRq_",
    "jFKt9YoVG7UoSxndccVbdfuDbsry8x8qpzWqRzaydpyoQ6Y-nUblPJs4G-ZCzwJJFChGNl2AarwV0CZTR7ZGMk6i0lNIPWVe_C3yHpzm",
    "KMMz00VmnUd3lKdD9tRAFX0iUXBzF_QOfV5Bg9OSTdygWhTg-YxabAEPLDwMV1ODZHgImn3QVj5rBwzF8lv41JInU9PToKFD6jryIm49",
    "9hTE4-AJT85KS2m0WxWbSSihm7DvrX9pNRvKjLXgd59sM133Ju_CU8aX0hF1yj3eJjySg-pD0mOKR_tqe_sBkmeiNQ",
);

/// Its list of passes is flat, and at -O2 that now means each pass once. Never change it.
const LINK_2: &str = concat!(
    "#/link/2/",
    "eJx9jU0KwjAQha9SZpVA3OiuiFfwAm6GOA2BMQmZabGU3N1QRVy5e398bwPGFGYMBCP4XDM4UHpqd1MaHhiTscPWbqnnQqoxBYFxA6aF",
    "uI-ux14UFCH5AA6ElVcnNaObMt_dHkrhqG_pmTDNBZqDGhfkP7gg3psfaKVCqOfTxXzx1u5X0NoLMGFE8g",
);

/// Never change it.
const LINK_2_WITH_FILES: &str = concat!(
    "#/link/2/",
    "eJxtjksOgjAQhq9Cxm1DwSUaT-EOWJQ6QkOtTTskGsJZvIUX4GIOaHTj7OZ_fDMjWOXaQbUIBWjvQQDhjXjZGKftcMJkb00jScU-7Q6V",
    "44BX1HEgBi2V9-m7daUOQ4SiLOFTlL8e-1ImbZif8wND5SKFQVNyZHPHyFqUgBdP9zUJdS0gIpFxLQPHScDZ2OW_v-AmoOr91Tharuci",
    "z_JsmS1TrHG4ql9tegFq9U8u",
);

fn sample_options() -> Options {
    let passes = Some("cgscc(coro-early,coro-split),cgscc(coro-cleanup)".parse().unwrap());
    Options { abi: Abi::Retcon, level: Level::O2, passes, bug: Some(Bug::EscapedAlloca) }
}

fn link_of(json: &[u8]) -> String {
    format!("#/link/1/{}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(json, 1)))
}

pub fn settled(mut state: State) -> State {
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
        options: sample_options(),
        function: Some("count".into()),
        stop: "coro-split/spills".parse().unwrap(),
        tab: Tab::Ir,
        panes: Panes { side: Side::Diagnostics, ..Panes::default() },
        lines: vec![3, 5],
        slot: Some("n".to_owned().into()),
        ..Scene::new(Language::Coro, text)
    };
    assert_eq!(link::decode(LINK_1).as_ref(), Ok(&scene));
    assert_eq!(link::decode(&format!("{LINK_1}).")).as_ref(), Ok(&scene));
    assert_eq!(link::decode(&link::encode(&scene).unwrap()), Ok(scene));
}

#[test]
fn a_link_of_version_2_opens() {
    let with = |passes: &str| Options::from(Level::O2).with_passes(passes.parse().unwrap());
    let scene = Scene {
        options: with("coro-early,sroa,fold,coro-split,coro-cleanup"),
        panes: Panes { rival: Some(with("cgscc(coro-early,repeat<3>(sroa,fold)),sroa")), ..Panes::default() },
        ..Scene::new(Language::Coro, "fn main() {}\n")
    };
    assert_eq!(link::decode(LINK_2).as_ref(), Ok(&scene));
    assert!(link::encode(&scene).unwrap().starts_with("#/link/2/"));
}

#[test]
fn a_link_with_several_files_opens() {
    let file = |path: &str, text: &str| (path.to_owned(), text.to_owned());
    let others = vec![file("include/lib/task.h", "// größer\nstruct Task;\n"), file("empty.h", "")];
    let files = Files::from_parts(Language::Cpp, Some("src/app.cpp".into()), "#include <lib/task.h>\n".into(), others);
    let in_header = FileLine { file: 1, number: 2 }.key();
    let scene = Scene {
        files: files.unwrap(),
        panes: Panes { file: Some("include/lib/task.h".into()), breakpoints: vec![1, in_header], ..Panes::default() },
        lines: vec![in_header],
        ..Scene::new(Language::Cpp, "")
    };
    assert_eq!(link::decode(LINK_2_WITH_FILES).as_ref(), Ok(&scene));
    assert_eq!(link::decode(&link::encode(&scene).unwrap()), Ok(scene));
}

#[test]
fn a_link_cannot_name_a_file_outside_its_folder() {
    for (words, reason) in [
        (r#""language":"cpp","others":[["../a.h",""]]"#, "is no relative path"),
        (r#""language":"cpp","path":".sysroot/a.cpp""#, "Clang's own files"),
        (r#""language":"cpp","others":[["main.cpp",""]]"#, "clashes"),
        (r#""language":"coro","others":[["a.h",""]]"#, "only one file"),
    ] {
        let message = link::decode(&link_of(format!(r#"{{"text":"",{words}}}"#).as_bytes())).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn a_list_of_passes_in_a_link_of_version_1_keeps_its_meaning() {
    let opened = |level: &str, passes: &str| {
        let words = format!(r#"{{"level":"{level}","passes":"{passes}"}}"#);
        let json = format!(r#"{{"language":"coro","text":"","settings":{words},"rival":{words}}}"#);
        let scene = link::decode(&link_of(json.as_bytes())).unwrap();
        assert_eq!(scene.panes.rival.as_ref(), Some(&scene.options));
        scene.options.passes.map(|passes| passes.to_string())
    };
    assert_eq!(opened("O0", "sroa,fold,sroa,coro-split").unwrap(), "sroa,fold,coro-split");
    assert_eq!(
        opened("O2", "fold,sroa,coro-split,dce,coro-cleanup,globaldce").unwrap(),
        "globaldce,cgscc(repeat<8>(fold,sroa),coro-split,repeat<2>(fold,sroa,dce),dce),\
         cgscc(coro-cleanup,fold,dce),globaldce"
    );
    let all = "coro-unwind,coro-early,inline,sroa,fold,simplifycfg,forward,dce,coro-devirt,coro-elide,coro-split,\
               infer-attrs,coro-cleanup,globaldce";
    assert_eq!(opened("O2", all), None);
}

#[test]
fn a_link_with_every_pane_set_opens() {
    let text = "coro twice() yields i32 {\n  for i in 0..2 { yield i; }\n  for i in 5..7 { yield i; }\n}\n\
                fn main() { for x in twice() { print(x); } }\n";
    let second = SlotName { name: "i".into(), namesakes: 1 };
    let scene = Scene {
        language: Language::Coro,
        files: Files::one(Language::Coro, text),
        options: Options::default(),
        function: Some("twice.resume".into()),
        stop: "coro-split".parse().unwrap(),
        tab: Tab::Graph,
        panes: Panes {
            paired: true,
            side: Side::Compare,
            explaining: Some(0),
            rival: Some(Options { abi: Abi::Async, ..Options::default() }),
            compared_slot: Some(second.clone()),
            reference: true,
            debug_tab: DebugTab::Frames,
            breakpoints: vec![2, 5],
            records_more: true,
            ..Panes::default()
        },
        lines: vec![3],
        slot: Some(second),
        value: Some("%i".into()),
        step: Some(40),
        is_authored: true,
    };
    assert_eq!(link::decode(LINK_1_IN_FULL).as_ref(), Ok(&scene));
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
    assert_eq!(link::decode("#/link/3/anything"), Err(Error::Newer));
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
        slot: Some("b".to_owned().into()),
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
fn attributes_make_a_scene() {
    let element = |file: &str, attributes: &str| {
        embedded(&format!(r#"{{"text":"a\r\nb","file":{file},"attributes":{{{attributes}}}}}"#))
    };
    let attributes = r#""views":"source, wasm ir","read-only":"","level":"-O2","abi":"async","stage":"coro-early""#;
    let example = element(r#""/x/A.LL""#, attributes).unwrap();
    let parts = vec![Part::Source, Part::Tab(Tab::Wasm), Part::Tab(Tab::Ir)];
    assert_eq!(example.layout, Layout { parts, read_only: true });
    let options = Options { abi: Abi::Async, level: Level::O2, ..Options::default() };
    let stop = "coro-early".parse().unwrap();
    assert_eq!(
        example.scene,
        Scene { options, stop, tab: Tab::Wasm, is_authored: true, ..Scene::new(Language::Llvm, "a\nb") }
    );
    let several =
        embedded(r#"{"text":"a","file":null,"path":"main.cpp","others":[["t.h","b"]],"attributes":{}}"#).unwrap();
    assert_eq!((several.scene.language, &*several.scene.files[1].text), (Language::Cpp, "b"));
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
