//! The linker's contract and diagnostics. What the runtime does is tested by the programs in `tests/run/runtime`.

use super::link;
use super::linker::Linker;
use coroscope_ir::diag::{Code, Diagnostic};
use coroscope_ir::*;
use coroscope_llvm as llvm;
use coroscope_llvm::verify;

const PRIMITIVES: [&str; 7] = ["write", "exit", "throw", "grow", "deadlock", "start_thread", "end_thread"];

fn parse(text: &str) -> Module {
    let parsed = llvm::parse(text);
    assert_eq!(parsed.diagnostics, []);
    parsed.module
}

fn assert_contract(module: &Module) {
    for (_, global) in module.globals() {
        let name = &global.header().name[..];
        assert!(!matches!(global, Global::Alias(_)), "{name} is an alias");
        let is_primitive = name.strip_prefix("__coroscope_").is_some_and(|name| PRIMITIVES.contains(&name));
        assert!(!global.is_declaration() || is_primitive, "{name} is only declared");
        assert!(module.symbols_in(global.operands()).into_iter().all(|symbol| module.global(symbol).is_some()));
    }
    for (_, function) in module.definitions() {
        assert_eq!(verify::structure(module, function), [], "in {}", function.name());
        let signature = |data: &InstData| if let Op::Call(site) = data.op { Some(site.signature) } else { None };
        let signatures = function.instructions().filter_map(|(_, data)| signature(data));
        assert!(signatures.chain([function.signature]).all(|ty| !module.types.signature(ty).variadic));
    }
}

/// The linked module, and each diagnostic as `line code: message`.
fn linked(text: &str) -> (Module, Vec<String>) {
    let linked = link(&parse(text));
    assert_contract(&linked.module);
    let line = |it: &Diagnostic| text[..it.span.range().start].matches('\n').count() + 1;
    let describe = |it: &Diagnostic| format!("{} {}: {}", line(it), it.code.name(), it.message);
    (linked.module, linked.diagnostics.iter().map(describe).collect())
}

fn callees(module: &Module, name: &str) -> Vec<String> {
    let function = module.function(module.find(name).unwrap()).unwrap();
    let called = function.instructions().filter_map(|(_, data)| module.function_at(data.callee()?));
    called.map(|callee| callee.name().to_string()).collect()
}

/// Both modules' types have the same sizes and offsets.
fn assert_same_layouts(a: &Module, b: &Module) {
    let layouts = |module: &Module| -> Vec<_> {
        let elements =
            module.definitions().flat_map(|(_, function)| function.instructions()).map(|(_, data)| match data.op {
                Op::GetElementPtr(element) | Op::Alloca { element, .. } => element,
                _ => Type::I8,
            });
        let variables = module.globals().filter_map(|(symbol, _)| Some(module.variable_at(Value::Global(symbol))?.ty));
        elements.chain(variables).map(|ty| module.types.layout(ty).size).collect()
    };
    assert!(layouts(a) == layouts(b));
}

#[test]
fn the_whole_runtime_links_alike_in_any_data_layout() {
    for bits in [32, 64] {
        let [natural, packed] =
            [format!("p:{bits}:{bits}-i64:64"), format!("p:{bits}:8-i16:8-i32:8-i64:8-f64:8-a:128")].map(|layout| {
                let mut linker = Linker::new(parse(&format!(
                    "target datalayout = \"{layout}\"\ndefine void @main() {{ ret void }}"
                )));
                linker.unwinds = true;
                let mut names: Vec<_> = linker.library.names().collect();
                names.sort_unstable();
                for name in names {
                    linker.runtime(name);
                }
                linker.build_entry();
                assert_eq!(linker.diagnostics, []);
                let aliases = linker.module.globals().filter(|(_, global)| matches!(global, Global::Alias(_)));
                for symbol in aliases.map(|(symbol, _)| symbol).collect::<Vec<_>>() {
                    linker.module.set(symbol, None);
                }
                assert_contract(&linker.module);
                linker.module
            });
        assert_same_layouts(&natural, &packed);
    }
}

#[test]
fn only_what_is_reached_counts() {
    let (module, diagnostics) = linked(
        "declare ptr @fopen(ptr, ptr)
         define void @unused() { call ptr @fopen(ptr null, ptr null)  ret void }
         define void @main() { ret void }",
    );
    let names: Vec<_> = module.globals().filter_map(|(_, global)| Some(&global.as_function()?.name()[..])).collect();
    assert_eq!(names, ["main", "exit", "__coroscope_start", "__coroscope_exit"]);
    assert!(diagnostics.is_empty());
}

#[test]
fn undefined_names_are_reported_at_their_first_use() {
    let (_, diagnostics) = linked(
        "declare void @_Z5printi(i32) declare void @_ZNSt8ios_base5imbueEv(ptr) declare i32 @scanf(ptr, ...)
         @limit = external global i32
         define void @main() {
           call void @_Z5printi(i32 1)
           call void @_Z5printi(i32 2)
           call void @_ZNSt8ios_base5imbueEv(ptr null)
           call i32 (ptr, ...) @scanf(ptr null, ptr null)
           load i32, ptr @limit
           ret void
         }",
    );
    let missing = "is a part of the C or C++ library that coroscope does not have";
    assert_eq!(
        diagnostics,
        [
            "4 undefined-function: nothing defines `print(int)`, so it prints its arguments and returns zero",
            &format!("6 missing-library: `std::ios_base::imbue()` {missing}"),
            &format!("7 missing-library: `scanf` {missing}"),
            "8 undefined-function: nothing defines `limit`, so it starts as zero",
        ]
    );
}

#[test]
fn only_hand_written_ir_may_leave_a_name_undefined() {
    let code = |heading: &str, marks: &str| {
        let main = format!("define {marks} i32 @main() {{ call void @print(i32 1)  ret i32 0 }}");
        let found = link(&parse(&format!("{heading}\ndeclare void @print(i32)\n{main}"))).diagnostics;
        found.iter().map(|it| (it.is_error(), it.code)).collect::<Vec<_>>()
    };
    for heading in ["", "target triple = \"x86_64-pc-linux-gnu\"", "source_filename = \"example.ll\""] {
        assert_eq!(code(heading, ""), [(false, Code::UndefinedFunction)], "{heading}");
    }
    for (heading, marks) in
        [("source_filename = \"main.c\"", ""), ("source_filename = \"-\"", ""), ("", "dso_local noundef")]
    {
        assert_eq!(code(heading, marks), [(true, Code::MissingDefinition)], "{heading} {marks}");
    }
}

#[test]
fn programs_that_cannot_run_are_refused() {
    let main = "define void @main() { ret void }";
    let variadic = "target triple = \"aarch64-linux-gnu\"
        define void @main(...) { %list = alloca [32 x i8]  call void @llvm.va_start.p0(ptr %list)  ret void }";
    for (text, code) in [
        ("declare i32 @main()", Code::MissingMain),
        ("@main = global i32 0", Code::MissingMain),
        (&format!("target datalayout = \"E\"\n{main}"), Code::Unsupported),
        (&format!("target datalayout = \"p:16:16\"\n{main}"), Code::Unsupported),
        (&format!("target datalayout = \"i32:64\"\n{main}"), Code::Unsupported),
        (&format!("target datalayout = \"p:64:64:64:32\"\n{main}"), Code::Unsupported),
        (&format!("@first = global ptr @main, section \".ctors\"\n{main}"), Code::Unsupported),
        (variadic, Code::Unsupported),
    ] {
        let errors: Vec<_> = link(&parse(text)).diagnostics.iter().map(|it| (it.is_error(), it.code)).collect();
        assert_eq!(errors, [(true, code)], "{text}");
    }
}

#[test]
fn the_runtime_follows_the_program_only_in_what_is_replaceable() {
    let main = "declare void @_ZdlPvm(ptr, i64) declare i32 @fputs(ptr, ptr)
        define void @main() { call void @_ZdlPvm(ptr null, i64 8)  call i32 @fputs(ptr null, ptr null)  ret void }";
    let callees_with = |own: &str, caller| callees(&linked(&format!("{main}\n{own}")).0, caller);
    assert_eq!(callees_with("", "main"), ["__coroscope_free", "fputs"]);
    assert_eq!(callees_with("define void @_ZdlPv(ptr) { ret void }", "main"), ["_ZdlPv", "fputs"]);
    assert_eq!(callees_with("define internal void @free(ptr) { ret void }", "main"), ["__coroscope_free", "fputs"]);
    assert_eq!(callees_with("define i64 @strlen(ptr) { ret i64 0 }", "fputs"), ["strlen.1", "__coroscope_write"]);
}

#[test]
fn a_built_in_wins_over_an_available_externally_body() {
    let (module, _) = linked(
        "define available_externally i32 @putchar(i32) { unreachable }
         define available_externally void @other() { ret void }
         define void @main() { call i32 @putchar(i32 65)  call void @other()  ret void }",
    );
    assert_eq!(callees(&module, "putchar"), ["__coroscope_write"]);
    assert_eq!(callees(&module, "main"), ["putchar", "other"]);
}

#[test]
fn only_small_mismatches_are_adapted() {
    let (module, _) = linked(
        "define i64 @f(i64 %x) { ret i64 %x }
         define void @main() {
           call i32 @f(i8 1)
           call void @f(i64 1, ptr null)
           call i64 @f(double 1.0)
           call i64 (...) @f()
           ret void
         }",
    );
    assert_eq!(callees(&module, "main"), ["f.adapter", "f.adapter.1", "f", "f"]);
}

#[test]
fn a_coroutine_passes_through_and_its_prototype_draws_no_warning() {
    let (module, diagnostics) = linked(
        "declare ptr @prototype(ptr, i1) declare ptr @malloc(i64) declare void @free(ptr)
         define ptr @f(ptr %buffer) presplitcoroutine {
           %id = call token @llvm.coro.id.retcon(i32 8, i32 8, ptr %buffer, ptr @prototype, ptr @malloc, ptr @free)
           %frame = call ptr @llvm.coro.begin(token %id, ptr null)
           call void @llvm.coro.end(ptr %frame, i1 false, token none)
           unreachable
         }
         define void @main() { call ptr @f(ptr null)  ret void }",
    );
    assert_eq!(module.function(module.find("f").unwrap()).unwrap().calls_of(Intrinsic::CoroBegin).count(), 1);
    assert!(diagnostics.is_empty(), "{diagnostics:?}");
}
