//! The table of source variables for C++: roles, types, the texts of temporaries, suspends and the names of functions.

use coroscope_driver::cpp::Translation;
use coroscope_driver::{Compilation, Language, Options};
use coroscope_harness::{File, files, page_clang};
use coroscope_ir::Module;
use coroscope_ir::debug_info::{End, Implicit, Role, SuspendKind, VariableData};
use coroscope_ir::diag::Source;
use coroscope_llvm::{full_name, short_name};

/// The machine's Clang drops the names of values, so nothing here can lean on them.
fn clang(program: &str) -> String {
    coroscope_harness::clang::translate(program, &["-fdiscard-value-names"])
}

fn read(text: &str, ir: &str) -> Module {
    let translation = Translation { ir: Some(ir.into()), messages: String::new() };
    Compilation::of_cpp(Source::new("main.cpp", text), translation, Options::default()).input().unwrap().clone()
}

fn role(variable: &VariableData) -> Option<&str> {
    Some(match variable.role {
        Role::Parameter => "parameter ",
        Role::ParameterCopy(_) => "copy ",
        Role::Local => "local ",
        Role::Promise => "promise ",
        Role::Awaiter(_) => "awaiter ",
        Role::Temporary => "",
        Role::Compiler(_) | Role::Global => return None,
    })
}

fn variables_on(module: &Module, line: usize) -> Vec<String> {
    let info = &module.debug_info;
    let is_there =
        |it: &&VariableData| it.line == Some(line as u32) && it.file.is_some_and(|file| info.files[file].is_main);
    let entry = |it: &VariableData| {
        Some(format!("{}{}: {}", role(it)?, it.name.as_deref().unwrap_or("?"), info.type_name(it.ty)))
    };
    sorted(info.variables.values().filter(is_there).filter_map(entry))
}

fn sorted(entries: impl Iterator<Item = String>) -> Vec<String> {
    let mut entries: Vec<_> = entries.collect();
    entries.sort();
    entries
}

fn assert_as_commented(text: &str, module: &Module) {
    let comments =
        text.lines().enumerate().filter_map(|(index, line)| Some((index + 2, line.trim().strip_prefix("//= ")?)));
    let (found, expected): (Vec<_>, Vec<_>) = comments
        .map(|(line, comment)| (variables_on(module, line), sorted(comment.split(" | ").map(str::to_owned))))
        .filter(|(found, expected)| found != expected)
        .unzip();
    assert!(text.contains("//= ") && found.is_empty(), "found {found:#?}, expected {expected:#?}");
    for (_, function) in module.definitions().filter(|(_, it)| module.is_own(it.header.origin)) {
        let mut allocas = function.instructions().filter(|(_, data)| data.as_alloca().is_some());
        assert!(allocas.all(|(_, data)| module.origins[data.origin].variable.is_some()), "{}", function.name());
    }
}

#[test(each = files(["tests/variables/*.cpp"]))]
fn the_pages_clang_gives_the_variables_of_the_comments(file: File) {
    assert_as_commented(&file.text(), &read(&file.text(), &page_clang::translate(file.path()).ir.unwrap()));
}

#[test(each = files(["tests/variables/*.cpp"]))]
fn the_machines_clang_gives_them_too_and_its_ir_alone_their_roles_and_types(file: File) {
    let (text, ir) = (file.text(), clang(&file.text()));
    let module = read(&text, &ir);
    assert_as_commented(&text, &module);

    let pasted = Compilation::new(Source::new("main.ll", ir), Language::Llvm, Options::default());
    let outline = |module: &Module| {
        let info = &module.debug_info;
        sorted(info.variables.values().filter_map(|it| Some(format!("{}{}", role(it)?, info.type_name(it.ty)))))
    };
    assert_eq!(outline(pasted.input().unwrap()), outline(&module));
}

const PROGRAM: &str = r#"#include <coroutine>
struct Lock { ~Lock() {} };
struct Step : std::suspend_always { int await_resume() noexcept { return 1; } };
struct Task {
  struct promise_type {
    Task get_return_object() { return {}; }
    Step initial_suspend() { return {}; }
    Step final_suspend() noexcept { return {}; }
    Step yield_value(int) { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};
int peek(const Lock&) { return 0; }
Task work(int a,
          Lock given) {
  Step step;
  {
    Lock held;
    const Lock& kept = Lock();
    a = a * 2 + co_await step;
  }
  co_yield peek(Lock()) - 1;
}
namespace app {
template <class T> concept Small = sizeof(T) <= 8;
template <Small T> T first(T x) { return x; }
struct Base { int id; };
struct Shape : Base { union { char tag; short code; }; unsigned flag : 3; int area(const Lock&) const { return 0; } };
}
int main() {
  app::Shape shape{};
  auto lambda = [shape, &alias = shape](int) { return app::first(1); };
  return lambda(shape.area(Lock()));
}
"#;

#[test]
fn suspends_expressions_destructors_functions_and_fields_are_described() {
    let (module, source) = (read(PROGRAM, &clang(PROGRAM)), Source::new("", PROGRAM));
    let info = &module.debug_info;
    let name = |variable| info.variables[variable].name.as_deref().unwrap();

    let suspends = info
        .suspends
        .values()
        .map(|it| (it.kind, it.span.map(|span| &PROGRAM[span.range()]), name(it.awaiter.unwrap())));
    let yielded = "co_yield peek(Lock()) - 1";
    assert_eq!(
        suspends.collect::<Vec<_>>(),
        [
            (SuspendKind::Initial, None, "initial_suspend()"),
            (SuspendKind::Await, Some("co_await step"), "step"),
            (SuspendKind::Yield, Some(yielded), yielded),
            (SuspendKind::Final, None, "final_suspend()"),
        ]
    );

    let on_line = info.expressions.values().filter(|it| source.line(it.span) == 21);
    let values = sorted(on_line.map(|it| format!("{}: {}", it.text, info.type_name(it.ty))));
    assert_eq!(values, ["a * 2 + co_await step: int", "a * 2: int", "a: int", "co_await step: int"]);

    let work = module.function(module.find("_Z4worki4Lock").unwrap()).unwrap();
    let mut ends = Vec::new();
    for (_, data) in work.instructions() {
        let line = module.origins[data.origin].source_line;
        match info.implicit.get(&data.origin) {
            Some(&Implicit::Destroys(variable, end)) if data.callee().is_some() => {
                ends.push((name(variable), end, line.unwrap()))
            }
            // The copies of the parameters are not placed at the first `co_await`.
            Some(Implicit::Start) => assert!(!matches!(line, Some(17..=23)), "{line:?}"),
            _ => {}
        }
    }
    let expected = [
        ("Lock()", End::Scope, 22),
        ("held", End::Scope, 22),
        ("Lock()", End::Statement, 23),
        ("given", End::Frame, 15),
    ];
    assert!(expected.iter().all(|it| ends.contains(it)) && ends.iter().all(|it| expected.contains(it)), "{ends:?}");

    let names: Vec<_> =
        module.definitions().map(|(_, it)| (full_name(&module, it.name()), short_name(&module, it.name()))).collect();
    for (full, short) in [
        ("work(int, Lock)", "work"),
        ("app::first<int>(int)", "first"),
        ("app::Shape::area(const Lock&) const", "Shape::area"),
        ("Lock::~Lock()", "Lock::~Lock"),
        ("lambda on line 33", "lambda on line 33"),
        ("main()", "main"),
    ] {
        assert!(names.contains(&(Some(full.into()), short.into())), "{full} is not among {names:#?}");
    }
    assert_eq!(full_name(&module, "_Z4worki4Lock.resume").unwrap(), "work(int, Lock).resume");

    let fields = |of: &str| {
        let ty = info.variables.values().find(|it| it.name.as_deref() == Some(of)).unwrap().ty;
        let field = |it: &coroscope_ir::debug_info::Field| {
            format!("{} {} at {}", info.type_name(it.ty), it.name, it.offset / 8)
        };
        info.fields(ty).iter().map(field).collect::<Vec<_>>()
    };
    assert_eq!(fields("shape"), ["int id at 0", "char tag at 4", "short code at 4", "unsigned int flag at 6"]);
    assert_eq!(fields("lambda"), ["app::Shape shape at 0", "app::Shape& alias at 8"]);
}

/// As after `#line`, or when the file changes while Clang reads it.
#[test]
fn spans_stay_within_a_text_that_does_not_match_the_ir() {
    let text = File::at("tests/variables/temporaries.cpp").text();
    let ir = clang(&text);
    for (from, to) in
        [("(", "{"), (")", " "), (";", "<"), (" ", "é"), ("a", "\""), ("}", "]"), ("\n", "\n\n"), (",", "?")]
    {
        let other = text.replace(from, to);
        let module = read(&other, &ir);
        let mut spans = module.debug_info.variables.values().filter_map(|it| it.span);
        assert!(spans.all(|span| other.get(span.range()).is_some_and(|it| !it.is_empty())));
    }
}
