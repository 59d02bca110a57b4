//! No MLIR crashes or hangs the compiler: limits hold. `fuzz/tests/damage.rs` tries damaged programs.

use coroscope_core::diag::{Code, Source, limits};
use coroscope_core::pipeline::{self, Language, Plan};

/// The codes of all that goes wrong from the text to the last pass.
fn codes(text: &str) -> Vec<Code> {
    let source = Source::new("input.mlir", text);
    let reading = pipeline::read_as(&source, Language::Mlir);
    let failure = reading.module.and_then(|module| pipeline::lower(module, &Plan::o0()).failure);
    let problems = reading.diagnostics.into_iter().chain(failure);
    problems.inspect(|problem| assert!(!source.render(problem, false).is_empty())).map(|problem| problem.code).collect()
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
        format!("!t0 = i8\n{doubling}"),
        "llvm.mlir.global @g(dense<1> : tensor<999999999xi8>) : !llvm.array<999999999 x i8>".into(),
    ] {
        assert_eq!(codes(&text).first(), Some(&Code::Limit), "{}", &text[..50]);
    }
    for open in ["scf.if %c {", "async.execute {"] {
        assert_eq!(codes(&regions(open, limits::NESTING / 4 - 2)), []);
    }
}
