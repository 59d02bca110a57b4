//! Coro up to its IR: errors, limits and what the IR looks like. `tests/coro/README.md` describes the files.

use coroscope_driver::{Abi, Compilation, Language, Level, Options, Phase};
use coroscope_harness::{File, files};
use coroscope_ir::diag::{Code, Source};
use coroscope_ir::{Module, Op, Origin};
use coroscope_llvm::print_module;
use coroscope_passes::{Plan, lower};

const FIBONACCI: &str = include_str!("../../../../assets/examples/fibonacci.coro");

fn read(text: &str, abi: Abi) -> Compilation {
    Compilation::new(Source::new("test.coro", text), Language::Coro, Options { abi, ..Options::default() })
}

fn compile(text: &str, abi: Abi) -> Module {
    let compilation = read(text, abi);
    assert_eq!(compilation.diagnostics(Phase::Read), []);
    compilation.input().unwrap().clone()
}

#[test(each = files(["tests/coro/errors/*.coro"]))]
fn errors_are_where_they_are_marked(file: File) {
    let (name, text) = (file.stem(), file.text());
    let abi = name.split('-').next().unwrap().parse().unwrap_or(Abi::Switch);
    let marks = (1..).zip(text.lines()).filter_map(|(line, text)| Some((line, text.split_once(" // ")?.1.into())));
    let source = Source::new(name, &*text);
    let found = read(&text, abi).diagnostics(Phase::Read).into_iter().map(|diagnostic| {
        let report = source.report(&diagnostic);
        (report.line, format!("error[{}] {}: {}", report.code.name(), report.column, report.message))
    });
    assert_eq!(found.collect::<Vec<_>>(), marks.collect::<Vec<(usize, String)>>());
}

#[test(each = files(["tests/coro/ir/fibonacci.*.ll"]))]
fn fibonacci_reads_as_a_person_would_write_it(file: File) {
    let abi = file.stem().strip_prefix("fibonacci.").unwrap().parse().unwrap();
    let expected = expect_test::expect_file![file.path()];
    expected.assert_eq(&print_module(&compile(FIBONACCI, abi)));
}

#[test]
fn instructions_know_their_line_and_variable() {
    let module = compile(FIBONACCI, Abi::Switch);
    let fib = module.function(module.find("fib").unwrap()).unwrap();
    let origin = |origin: Origin| &module.origins[origin];
    assert!(fib.instructions().all(|(_, data)| origin(data.origin).source_line.is_some_and(|line| line <= 11)));
    let variables = fib.instructions().filter_map(|(_, data)| {
        let origin = origin(data.origin);
        Some((
            module.debug_info.variables[origin.variable?].name.as_deref()?,
            origin.source_line?,
            &FIBONACCI[origin.span.range()],
        ))
    });
    let expected =
        [("promise", 1, "fib"), ("n", 1, "n"), ("a", 2, "a"), ("b", 3, "b"), ("next", 6, "a + b"), ("n", 9, "n - 1")];
    assert_eq!(variables.collect::<Vec<_>>(), expected);
}

#[test]
fn nesting_is_limited_and_all_below_the_limit_compiles() {
    let shapes: [fn(usize) -> String; 8] = [
        |n| format!("print({}1{});", "(".repeat(n), ")".repeat(n)),
        |n| format!("print(1{});", " + 1".repeat(n)),
        |n| format!("if true{} {{}}", " && true".repeat(n)),
        |n| format!("print({}true);", "!".repeat(n)),
        |n| format!("print(1{});", " as i64".repeat(n)),
        |n| format!("print({}1{});", "same(".repeat(n), ")".repeat(n)),
        |n| format!("{}{}", "for x in one() {".repeat(n), "}".repeat(n)),
        |n| format!("let p = 1; {}", "let p = &p;".repeat(n)),
    ];
    for shape in shapes {
        let around = "fn same(n: i32) -> i32 { return n; } coro one() yields i32 { yield 1; } fn main()";
        compile(&format!("{around} {{ {} }}", shape(250)), Abi::Switch);
        let errors = read(&format!("{around} {{ {} }}", shape(20_000)), Abi::Switch).diagnostics(Phase::Read);
        assert_eq!(errors.iter().map(|error| error.code).collect::<Vec<_>>(), [Code::Limit], "{}", shape(2));
    }
}

#[test]
fn defers_are_shared_by_the_suspends_behind_them() {
    let steps = 500;
    let text = format!("coro c(n: i32) {{ {} }}", "defer print(n); n += 1; yield;".repeat(steps));
    let module = compile(&text, Abi::Retcon);
    let function = module.function(module.find("c").unwrap()).unwrap();
    assert_eq!(function.instructions().filter(|(_, data)| matches!(data.op, Op::Call(_))).count(), 2 * steps);
}

#[test]
fn damaged_programs_draw_errors_and_no_panic() {
    let text = include_str!("../../../../tests/coro/run/accessor.coro");
    for cut in 0..text.len() {
        for damaged in [text[..cut].to_owned(), format!("{}{}", &text[..cut], &text[cut + 1..])] {
            let compilation = read(&damaged, Abi::ALL[cut % 4]);
            assert_eq!(compilation.input().is_some(), compilation.diagnostics(Phase::Read).is_empty(), "{damaged}");
        }
    }
}

#[test]
fn a_variable_costs_nothing_in_the_blocks_that_it_passes_through() {
    let count = 200;
    let set: String = (0..count).map(|n| format!("let v{n} = n; v{n} += 1; if n > {n} {{ yield; }}")).collect();
    let used: String = (0..count).map(|n| format!("print(v{n});")).collect();
    let module = compile(&format!("coro c(n: i32) {{ {set} {used} }}"), Abi::Switch);
    let ever_made = module.function(module.find("c").unwrap()).unwrap().insts.len();
    assert!(ever_made < 20 * count, "{ever_made}");
}

#[test]
fn continuations_are_limited_in_size() {
    let text =
        format!("coro c(n: i32) {{ {} {} print(n); }}", "if n > 0 { yield; }".repeat(500), "n += 1;".repeat(8000));
    let failure = lower(compile(&text, Abi::Retcon), &Plan::from(Level::O0)).failure;
    assert_eq!(failure.map(|failure| failure.code), Some(Code::Limit));
}

#[test]
fn an_open_string_is_no_assignment() {
    assert!(read("fn main() { let x = 1; x \"oops=\n 5; }", Abi::Switch).input().is_none());
}

#[test]
fn a_misspelt_name_draws_the_nearest() {
    let help = |name: &str| {
        let text = format!("fn main() {{ let count = 1; let x = 2; print({name}); }}");
        Source::new("", &text).render(&read(&text, Abi::Switch).diagnostics(Phase::Read)[0], false)
    };
    assert!(["cuont", "counts", "Count"].iter().all(|name| help(name).contains("Did you mean `count`?")));
    assert!(["y", "total"].iter().all(|name| !help(name).contains("Did you mean")));
}
