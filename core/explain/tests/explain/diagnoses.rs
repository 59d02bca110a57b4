//! Why a run stopped. `tests/diagnoses/README.md` says how the programs are written.

use crate::explain;
use coroscope_driver::cpp::Translation;
use coroscope_driver::{Compilation, Language, Options, StageId};
use coroscope_explain::diagnosis;
use coroscope_explain::run::{Finish, Interpreter};
use coroscope_harness::{File, files, page_clang};
use coroscope_interp::Machine;
use coroscope_ir::diag::{Chapter, Code, Diagnostic, Fix, Source};
use coroscope_passes::Level;
use std::rc::Rc;

#[test(each = files(["tests/diagnoses/*.cpp"]))]
fn each_mistake_in_cpp_is_named_and_each_cure_works(file: File) {
    let (text, ir) = (file.text(), page_clang::translate(file.path()).ir.unwrap());
    let mut all = String::new();
    for line in text.lines().filter_map(|line| line.trim().strip_prefix("case ")) {
        let (number, claim) = (line.split_once(':').unwrap().0, line.rsplit_once("// ").unwrap().1);
        let compilation = scenario(&text, &ir, number);
        let found = diagnoses(&compilation);
        hold(claim, &found);
        for diagnostic in &found {
            all += &format!("== {number}\n{}\n\n", compilation.source().render(diagnostic, false));
        }
        for fix in found.iter().filter_map(|diagnostic| diagnostic.fix.as_ref()) {
            let (text, ir) = fixed(&file, fix);
            hold("clean", &diagnoses(&scenario(&text, &ir, number)));
        }
    }
    for word in ["dereferenceable", "poison", "block", "_Z", "ref.tmp", "agg.tmp"] {
        assert!(!all.contains(word), "a C++ programmer is told of `{word}`");
    }
    expect_test::expect_file![file.beside("expected").path()].assert_eq(&all);
}

#[test(each = files(["tests/diagnoses/*.coro"]))]
fn each_mistake_in_coro_is_named(file: File) {
    let text = file.text();
    let compilation = Compilation::new(Source::new("main.coro", &text), Language::Coro, Options::default());
    let found = diagnoses(&compilation);
    hold(text.lines().next().unwrap().trim_start_matches("// "), &found);
    expect_test::expect_file![file.beside("expected").path()]
        .assert_eq(&(compilation.source().render(&found[0], false) + "\n"));
}

#[test]
fn the_check_and_a_run_of_the_last_stage_tell_the_same_story() {
    let text = File::at("tests/diagnoses/resume-after-destroy.coro").text();
    let explainer = Rc::new(explain(&text, Language::Coro, Level::O0));
    let checked = explainer.check(None).unwrap().problems.remove(0);
    assert_eq!((checked.code, checked.story.len()), (Code::UseAfterFree, 3));
    assert_eq!(checked.story[1].calls.iter().map(|call| call.lines[0]).collect::<Vec<_>>(), [4, 8]);
    let Some(Finish::Fault(fault)) = Interpreter::new(&explainer, 1).unwrap().go_on().finish else { panic!() };
    assert_eq!(fault.problem, checked);
}

#[test]
fn a_fault_in_ir_keeps_its_message_and_gains_a_story() {
    let story = |file: &str| {
        let ir = explain(&File::at(file).text(), Language::Coro, Level::O0).module_text(StageId::Input).unwrap();
        let fault = diagnoses(explain(&ir, Language::Llvm, Level::O0).compilation()).remove(0);
        assert!(!fault.message.starts_with("this resumes the coroutine"), "{}", fault.message);
        let calls = |chapter: &Chapter| chapter.calls.iter().map(|call| &*call.text).collect::<Vec<_>>().join(" ");
        fault.story.iter().map(|chapter| format!("{} {}\n", chapter.text, calls(chapter))).collect::<String>()
    };
    let both = story("tests/diagnoses/resume-after-destroy.coro") + &story("tests/diagnoses/pointer-parameter.coro");
    expect_test::expect![[r#"
        The coroutine began: `@one` `@main`
        It was destroyed: `@close` `@main`
        After that, it was used: `@main`
        The memory came into use: `@start` `@main`
        It died when its function ended: `@start` `@main`
        After that, it was used: `@count` `@main`
    "#]]
    .assert_eq(&both);
}

#[test]
fn a_freed_frame_that_the_passes_made_an_unset_value_is_still_called_freed() {
    let text = File::at("tests/diagnoses/resume-after-destroy.coro").text();
    let explainer = explain(&text, Language::Coro, Level::O2);
    let input = diagnosis::of_input(explainer.compilation(), diagnosis::STEPS);
    let stop = Diagnostic::error(Code::UndefinedValue, (0..1).into(), "the value that this `switch` tests is unset");
    assert_eq!(diagnosis::with_cause(explainer.compilation(), &stop, input.as_ref()).code, Code::UseAfterFree);
}

#[test]
fn a_dead_local_is_remembered_however_many_calls_come_between() {
    let text = "fn leak() -> *i32 { let gone = 1; return &gone; }
                fn busy() { let n = 0; let p = &n; *p = 1; }
                fn main() { let p = leak(); for i in 0..5000 { busy(); } print(*p); }";
    hold("stops: the local variable `gone`", &diagnoses(explain(text, Language::Coro, Level::O0).compilation()));
}

fn scenario(text: &str, ir: &str, number: &str) -> Compilation {
    let line = ir.lines().find(|line| line.starts_with("@scenario = ")).unwrap();
    let ir = ir.replace(line, &line.replace("i32 0", &format!("i32 {number}")));
    let translation = Translation { ir: Some(ir), messages: String::new() };
    Compilation::of_cpp(Source::new("main.cpp", text), translation, Options::default()).linking(crate::libcxx())
}

fn diagnoses(compilation: &Compilation) -> Vec<Diagnostic> {
    let mut machine = Machine::new(&compilation.link(StageId::Input).unwrap());
    machine.run(u64::MAX);
    diagnosis::of_run(compilation, &machine)
}

fn hold(claim: &str, found: &[Diagnostic]) {
    let is_right = match (claim.split_once(": "), found) {
        (Some((kind, words)), [only]) => only.is_error() == (kind == "stops") && only.message.contains(words),
        _ => claim == "clean" && found.is_empty(),
    };
    assert!(is_right, "expected `{claim}`, but found {:?}", found.iter().map(|it| &it.message).collect::<Vec<_>>());
}

/// The text of a file with a fix applied, and its IR.
fn fixed(file: &File, fix: &Fix) -> (String, String) {
    let mut text = file.text();
    text.replace_range(fix.span.range(), &fix.replacement);
    let path = format!("{}/fixed-{}", env!("CARGO_TARGET_TMPDIR"), file.path().replace('/', "-"));
    std::fs::write(&path, &text).unwrap();
    (text, page_clang::translate(&path).ir.unwrap())
}
