//! Attributes in MLIR: each fix is MLIR, and each attribute comes through every stage's text with its value and place.

use coroscope_driver::{Compilation, Language, Level, Phase};
use coroscope_harness::{File, files};
use coroscope_ir::diag::{Diagnostic, Source};
use coroscope_ir::{Attribute, Module};

fn compile(text: &str) -> Compilation {
    Compilation::new(Source::new("input.mlir", text), Language::Mlir, Level::O0.into())
}

fn problems(text: &str) -> Vec<Diagnostic> {
    compile(text).diagnostics(Phase::Read)
}

/// The text around the place, what stands there, and what the fix must make of that.
pub const FIXES: [(&str, &[(&str, &str)]); 5] = [
    (
        "llvm.func @f(…)",
        &[
            ("!llvm.ptr {llvm.zeroext}", "!llvm.ptr"),
            ("i32 {llvm.nonnull, llvm.noundef}", "i32 {llvm.noundef}"),
            ("i32 {llvm.noundef,\n llvm.nofree}", "i32 {llvm.noundef}"),
            ("i32 {signext}", "i32 {llvm.signext}"),
            ("!llvm.ptr {llvm.noalias = true}", "!llvm.ptr {llvm.noalias}"),
            ("!llvm.ptr {llvm.noalias = false}", "!llvm.ptr"),
            ("!llvm.ptr {llvm.align = \"8\"}", "!llvm.ptr {llvm.align = 8}"),
            ("!llvm.ptr {llvm.align = 24 : i64}", "!llvm.ptr {llvm.align = 8}"),
            ("!llvm.ptr {llvm.nonnull, llvm.dereferenceable = 0}", "!llvm.ptr {llvm.nonnull}"),
            ("i32 {llvm.range = #llvm.constant_range<i8, 0, 9>}", "i32 {llvm.range = #llvm.constant_range<i32, 0, 9>}"),
        ],
    ),
    ("func.func private @f() -> (…)", &[("!llvm.ptr {llvm.byval = i32}", "!llvm.ptr")]),
    (
        "llvm.func @f() … { llvm.return }",
        &[
            ("attributes {optimize_none}", "attributes {optimize_none, no_inline}"),
            ("attributes {nounwind}", "attributes {no_unwind}"),
            ("attributes {norecurse}", "attributes {passthrough = [\"norecurse\"]}"),
            ("attributes {passthrough = \"cold\"}", "attributes {passthrough = [\"cold\"]}"),
            ("attributes {denormal_fp_math = \"ieeee\"}", "attributes {denormal_fp_math = \"ieee\"}"),
            ("attributes {dso_local, no_unwind = false}", "attributes {dso_local}"),
        ],
    ),
    (
        "llvm.func @f() attributes {passthrough = […]}",
        &[
            ("[\"noinline\", \"1\"]", "\"noinline\""),
            ("[\"cold\"]", "\"cold\""),
            ("[\"alignstack\", 16]", "[\"alignstack\", \"16\"]"),
            ("\"uwtable\"", "[\"uwtable\", \"2\"]"),
            ("\"cold\", \"nonnull\"", "\"cold\""),
            ("\"builtin\"", ""),
            ("\"optnone\"", "\"optnone\", \"noinline\""),
            ("[\"no-jump-tables\", \"yes\"]", "[\"no-jump-tables\", \"true\"]"),
        ],
    ),
    ("func.func @f(%x: i32) { call @f(%x) {arg_attrs = […]} : (i32) -> () return }", &[("{llvm.nonnull}", "{}")]),
];

#[test]
fn a_fix_is_written_in_mlir_and_mends_its_problem() {
    for (frame, cases) in FIXES {
        for (wrong, right) in cases {
            let (mut text, right) = (frame.replace('…', wrong), frame.replace('…', right));
            let [problem] = &problems(&text)[..] else { panic!("{text} draws {:#?}", problems(&text)) };
            let fix = problem.fix.as_ref().unwrap_or_else(|| panic!("{text} draws {problem:#?}"));
            text.replace_range(fix.span.range(), &fix.replacement);
            assert_eq!((&text, problems(&text)), (&right, Vec::new()));
        }
    }
}

fn attributes(module: &Module) -> Vec<&Attribute> {
    let functions = module.globals().filter_map(|(_, global)| global.as_function());
    let lists = functions.flat_map(|it| [&it.attrs].into_iter().chain(it.instructions().map(|(_, data)| &data.attrs)));
    lists.flat_map(|list| list.sets()).flat_map(|set| set.iter()).collect()
}

#[test(each = files(["tests/mlir/translate/*.mlir"]))]
fn each_stage_is_printed_with_its_attributes(file: File) {
    let spelled = |module: &Module| attributes(module).iter().map(|it| it.to_string()).collect::<Vec<_>>();
    let compilation = compile(&file.text());
    let module = compilation.input().unwrap();
    for stage in module.front_stages.iter() {
        let lines: Vec<_> = stage.items.iter().flat_map(|item| &item.lines).map(|(line, _)| &line[..]).collect();
        assert_eq!(spelled(compile(&lines.join("\n")).input().unwrap()), spelled(module), "after `{}`", stage.pass);
    }
}

#[test]
fn an_attribute_keeps_its_place() {
    let text = r#"
      func.func @f(%p: !llvm.ptr {llvm.align = 8}) attributes {llvm.readnone, passthrough = ["cold", ["a", "b"]]} {
        call @f(%p) {no_unwind, arg_attrs = [{llvm.nonnull}]} : (!llvm.ptr) -> ()
        return
      }"#;
    let compilation = compile(text);
    let places: Vec<_> = attributes(compilation.input().unwrap()).iter().map(|it| &text[it.span.range()]).collect();
    assert_eq!(places, ["llvm.readnone", "\"cold\"", "[\"a\", \"b\"]", "llvm.align = 8", "no_unwind", "llvm.nonnull"]);
}
