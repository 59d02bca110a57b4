//! If it is a pass that adds a false attribute, the stage check blames that pass, and not the input.

use crate::support::compile;
use coroscope_driver::{Behaviour, CheckOptions, Options, Pass, Pipeline, StageId, Verdict};
use coroscope_harness::File;
use coroscope_ir::diag::Code;
use coroscope_ir::{AttrKind, AttrValue, Attribute, CaptureInfo, Function, MemoryEffects, Symbol};
use coroscope_passes::{Kind, Needs, PassContext, Row, Scope};

/// The function called `NAME` breaks each promise that the pass can make.
const PROGRAM: &str = "
@kept = global ptr null

define void @NAME(ptr %p, i32 %depth) {
  store i32 0, ptr %p
  store ptr %p, ptr @kept
  %again = icmp ne i32 %depth, 0
  br i1 %again, label %deeper, label %out
deeper:
  call void @NAME(ptr %p, i32 0)
  br label %out
out:
  ret void
}

define i32 @main() {
  %x = alloca i32
  call void @NAME(ptr %x, i32 1)
  %p = load ptr, ptr @kept
  %status = load i32, ptr %p
  ret i32 %status
}";

static CARELESS: Row = Row {
    name: "careless",
    purpose: "Gives each function the attribute that it is named after.",
    kind: Kind::Optimisation,
    needs: Needs::Nothing,
    scope: Scope::Function(&careless),
};

fn careless(context: &mut PassContext, symbol: Symbol) {
    let mut function = Function::clone(context.module.function(symbol).unwrap());
    let Some(kind) = AttrKind::from_keyword(function.name()) else { return };
    let (set, value) = match kind {
        AttrKind::Captures => (function.attrs.param_mut(0), AttrValue::Captures(CaptureInfo::NONE)),
        AttrKind::Dereferenceable => (function.attrs.param_mut(0), AttrValue::Int(8)),
        AttrKind::ReadOnly => (function.attrs.param_mut(0), AttrValue::Unit),
        AttrKind::Memory => (function.attrs.function_mut(), AttrValue::Memory(MemoryEffects::NONE)),
        _ => (function.attrs.function_mut(), AttrValue::Unit),
    };
    set.add(Attribute { value, ..kind.into() });
    context.set(symbol, function);
}

#[test(each = ["captures", "dereferenceable", "readonly", "memory", "noreturn", "norecurse"])]
fn gets_the_blame(keyword: &str) {
    let careless = Pass::Custom(&CARELESS);
    let options = Options::default().with_passes(Pipeline::from_iter([Pass::SROA, careless, Pass::DCE]));
    let check = compile(&PROGRAM.replace("NAME", keyword), options).check(CheckOptions::default());
    assert_eq!((check.verdict, check.culprit), (Verdict::Differs, Some(StageId::Pass(careless, 0))));
    let names_it = check.diagnostics.iter().any(|it| it.code == Code::BrokenAttribute && it.message.contains(keyword));
    assert!(names_it, "{:?}", check.diagnostics);
}

/// The reverse: the input lies about a handle, though no run can see that until the coroutine is split.
#[test(each = ["captures(none)", "writeonly", "dead_on_return"])]
fn coro_split_does_not_get_it_for_a_promise_about_a_frame(attribute: &str) {
    let text = File::at("tests/attributes/handle.ll").text().replace("ptr noundef %h", &format!("ptr {attribute} %h"));
    let check = compile(&text, Options::default()).check(CheckOptions { every_stage: true, ..CheckOptions::default() });
    assert_eq!((check.verdict, check.culprit), (Verdict::Undefined, None));
    assert!(check.reason().unwrap().message.contains(attribute), "{:?}", check.diagnostics);
    assert!(check.marks.iter().all(|mark| mark.behaviour != Behaviour::Differs));
}
