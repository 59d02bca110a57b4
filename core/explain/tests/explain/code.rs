//! The text of the Code view.
//!
//! Each program in `tests/code` asks for its views in lines such as `// view: fib -O2 --abi retcon after coro-split`,
//! and they are kept in the `.views` file beside it. They are there to be read: no check can tell if a text reads well.

use coroscope_driver::cpp::Translation;
use coroscope_driver::{Compilation, Language, Level, Options, StageId, Stop};
use coroscope_explain::{Explainer, NoCode};
use coroscope_harness::{File, clang, files};
use coroscope_ir::diag::Source;
use expect_test::expect_file;

fn compile(file: &File) -> Compilation {
    let (text, name) = (file.text(), file.to_string());
    match Language::of_file(&name, &text).unwrap() {
        Language::Cpp => {
            let translation = Translation { ir: Some(clang::translate(&text, &[])), messages: String::new() };
            Compilation::of_cpp(Source::new("main.cpp", text), translation, Options::default())
        }
        language => Compilation::new(Source::new("input", text), language, Options::default()),
    }
}

fn view(compilation: &Compilation, request: &str) -> Result<String, NoCode> {
    let (request, stop) = request.split_once(" after ").unwrap_or((request, "wasm"));
    let (request, abi) = request.split_once(" --abi ").unwrap_or((request, "switch"));
    let (function, level) = request.strip_suffix(" -O2").map_or((request, Level::O0), |it| (it, Level::O2));
    let explainer = Explainer::new(compilation.with_options(Options { abi: abi.parse().unwrap(), ..level.into() }));
    explainer.code(stop.parse().unwrap(), Some(function).filter(|&it| it != "all"))
}

#[test(each = files(["tests/code/*.cpp", "tests/code/*.coro", "tests/code/*.ll", "tests/code/*.mlir"]))]
fn reads_as_expected(file: File) {
    let (compilation, text) = (compile(&file), file.text());
    let requests = text.lines().filter_map(|line| Some(line.split_once(" view: ")?.1));
    let views: Vec<_> = requests.map(|it| format!("//// {it}\n\n{}", view(&compilation, it).unwrap())).collect();
    assert!(!views.is_empty(), "the file asks for no view");
    expect_file![file.beside("views").path()].assert_eq(&views.join("\n"));
}

#[test(each = files(["assets/examples/*.cpp", "assets/examples/*.coro", "assets/examples/*.mlir"]))]
fn no_stop_shows_a_word_of_the_ir(file: File) {
    let compilation = compile(&file);
    for level in Level::ALL {
        let explainer = Explainer::new(compilation.with_options(level.into()));
        let steps = (0..Stop::STEPS.len()).map(|step| Stop { stage: "coro-split".parse().unwrap(), step: Some(step) });
        let first = if compilation.language() == Language::Mlir { StageId::Translate } else { StageId::Input };
        for stop in steps.chain([first.into(), StageId::Wasm.into()]) {
            let text = explainer.code(stop, None).unwrap();
            assert!(text.contains(") {\n"), "nothing is printed at {stop}");
            for word in ["_Z", "getelementptr", "ref.tmp", "ref_tmp", "agg_tmp", "exn_slot", "undefined", "\u{1}"] {
                assert!(!text.contains(word), "`{word}` at {stop}, {}:\n{text}", level.title());
            }
        }
    }
}

#[test]
fn a_name_chooses_a_coroutine_with_its_clones_or_one_function() {
    let compilation = compile(&File::at("tests/code/fibonacci.coro"));
    let defined = |name| {
        let text = view(&compilation, name).unwrap();
        let heads = text.lines().filter(|line| !line.starts_with(' ') && line.ends_with(") {"));
        heads.map(|line| line.split(['(', ' ']).nth(1).unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(defined("fib"), ["fib", "fib_resume", "fib_destroy"]);
    for name in ["fib.resume", "@fib.resume", "fib_resume"] {
        assert_eq!(defined(name), ["fib_resume"]);
    }
    let known = NoCode::NoSuchFunction("fib.resume".into(), vec!["fib".into(), "main".into()]);
    assert_eq!(view(&compilation, "fib.resume after input"), Err(known));
}
