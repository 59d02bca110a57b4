//! A pass that this crate has never heard of is shown, and blamed, like any other.

use crate::{explain, view};
use coroscope_driver::{Language, Level, Options};
use coroscope_explain::{CheckMark, Explainer, Outcome, RowChange, Selection, Tab, report};
use coroscope_ir::{Function, Symbol, Type, Value};
use coroscope_passes::remark::RemarkKind;
use coroscope_passes::{Kind, Needs, Pass, PassContext, Row, Scope};

const PROGRAM: &str = "declare i32 @putchar(i32)
define i32 @main() {
  %printed = call i32 @putchar(i32 97)
  ret i32 0
}";

const MISPRINT: Pass = Pass::Custom(&Row {
    name: "misprint",
    purpose: "Prints another letter.",
    kind: Kind::Optimisation,
    needs: Needs::Nothing,
    scope: Scope::Function(&misprint),
});

fn misprint(context: &mut PassContext, symbol: Symbol) {
    let mut function = Function::clone(context.module.function(symbol).unwrap());
    let (_, call) = function.placed().next().unwrap();
    let letter = function[call].args.iter_mut().find(|operand| operand.as_int().is_some()).unwrap();
    *letter = Value::Int(Type::I32, 98);
    context.remark(symbol, function[call].origin, RemarkKind::Note("`a` becomes `b`.".into()));
    context.set(symbol, function);
}

fn misprinted() -> Explainer {
    let passes = [Pass::CORO_EARLY, MISPRINT, Pass::CORO_SPLIT].into_iter().collect();
    explain(PROGRAM, Language::Llvm, Options::from(Level::O0).with_passes(passes))
}

#[test]
fn it_has_its_place_on_the_rail_with_its_changes_and_its_notes() {
    let explainer = misprinted();
    let entry = view(&explainer, "input", Tab::Changes).rail.remove(2);
    assert_eq!((&*entry.title, entry.outcome), ("misprint", Outcome::Changed { added: 1, removed: 1 }));

    let view = explainer.view(&Selection { stop: entry.stage.into(), ..Selection::default() }).unwrap();
    let added = view.listing.rows.iter().find(|row| row.change == RowChange::Added).unwrap();
    assert!(added.text.ends_with("@putchar(i32 98)"), "{added:?}");
    assert_eq!(view.description.purpose, "Prints another letter.");
    let [note] = &view.description.notes[..] else { panic!("{:?}", view.description) };
    assert_eq!((&*note.text, &*note.lines), ("`a` becomes `b`.", &[3][..]));

    let compilation = explainer.compilation();
    let stage = report::stages(compilation, compilation.lowering().unwrap()).next().unwrap();
    assert_eq!((stage.pass(), &*stage.remarks()[0].message), ("misprint", "`a` becomes `b`."));
}

#[test]
fn it_is_blamed_with_the_first_output_that_it_changes() {
    let report = misprinted().check(None).unwrap();
    assert_eq!(report.headline, "differs at misprint");
    assert!(report.detail.contains(r#"line 1 of its output is "b", where the input's is "a""#), "{report:?}");
    assert_eq!(report.marks[..4], [CheckMark::Same, CheckMark::Same, CheckMark::Differs, CheckMark::AfterCulprit]);
    assert_eq!(report.culprit.unwrap().function.unwrap().name, "main");
}
