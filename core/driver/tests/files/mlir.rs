//! No MLIR crashes or hangs the compiler: limits hold. `fuzz/tests/random/damage.rs` tries damaged programs.

use coroscope_driver::{Compilation, Language, Level, Phase};
use coroscope_ir::diag::{Code, Source, limits};

/// The codes of all that goes wrong from the text to the last pass.
fn codes(text: &str) -> Vec<Code> {
    let compilation = compile(text);
    let problems = compilation.diagnostics(Phase::Lower).into_iter();
    problems.inspect(|it| assert!(!compilation.source().render(it, false).is_empty())).map(|it| it.code).collect()
}

fn compile(text: &str) -> Compilation {
    Compilation::new(Source::new("input.mlir", text), Language::Mlir, Level::O0.into())
}

#[test]
fn the_translation_is_held_to_the_rules_of_llvm() {
    assert_eq!(codes("llvm.func @f() {\n llvm.fence monotonic\n llvm.return\n}"), [Code::Atomic]);
    assert_eq!(codes("llvm.mlir.global internal hidden @g(0 : i32) : i32"), []);
}

#[test]
fn whatever_nests_or_multiplies_has_a_limit() {
    let nest =
        |open: &str, inner: &str, close: &str, depth| format!("{}{inner}{}", open.repeat(depth), close.repeat(depth));
    let regions = |open, depth| format!("func.func @f(%c: i1) {{ {} return }}", nest(open, "", "}", depth));
    let doubling: String = (0..99).map(|n| format!("!t{} = !llvm.struct<(!t{n}, !t{n})>\n", n + 1)).collect();
    for text in [
        regions("scf.if %c {", 100_000),
        format!("llvm.func @f({})", nest("!llvm.array<1 x ", "i8", ">", 100_000)),
        format!("llvm.func @f() attributes {{a = {}}}", nest("[", "", "]", 100_000)),
        format!("func.func private @f(memref<{}i8>)", "1x".repeat(100_000)),
        format!("func.func private @f(memref<{}i8>)", "1x".repeat(limits::NESTING / 4)),
        format!("func.func private @f() -> ({})", ["i8"; 1001].join(", ")),
        tokens_alive(1500),
        format!("!t0 = i8\n{doubling}"),
        "llvm.mlir.global @g(dense<1> : tensor<999999999xi8>) : !llvm.array<999999999 x i8>".into(),
    ] {
        assert_eq!(codes(&text).first(), Some(&Code::Limit), "{}", &text[..50]);
    }
    for open in ["scf.if %c {", "async.execute {"] {
        assert_eq!(codes(&regions(open, limits::NESTING / 4 - 2)), []);
    }
}

/// A coroutine that starts this many others, and then awaits each.
fn tokens_alive(count: usize) -> String {
    let starts: String = (0..count).map(|n| format!("%t{n} = async.call @child() : () -> !async.token\n")).collect();
    let awaits: String = (0..count).map(|n| format!("async.await %t{n} : !async.token\n")).collect();
    format!(
        "async.func @child() -> !async.token {{ return }} async.func @parent() -> !async.token {{ {starts}{awaits} return }}"
    )
}

/// Each await can fail, and must then drop all the tokens that are left.
#[test]
fn the_drops_of_live_tokens_grow_with_their_number() {
    let instructions = |count| {
        let module = compile(&tokens_alive(count)).input().unwrap().clone();
        module.definitions().map(|(_, function)| function.instructions().count()).sum::<usize>()
    };
    assert!(instructions(80) <= 2 * instructions(40));
}

#[test]
fn a_long_chain_of_casts_cancels() {
    let cast = "builtin.unrealized_conversion_cast";
    let link = |n| format!("%i{n} = {cast} %v{n} : i64 to index\n%v{} = {cast} %i{n} : index to i64\n", n + 1);
    let chain: String = (0..300).map(link).collect();
    assert_eq!(codes(&format!("func.func @f(%v0: i64) -> i64 {{ {chain} return %v300 : i64 }}")), []);
}
