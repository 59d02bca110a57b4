//! A stage does not change afterwards, although all stages share the module's types, constants and origins.

use crate::support::module;
use coroscope_ir::{Function, Module, Origin, OriginData, Symbol};
use coroscope_llvm::list_global;
use coroscope_passes::{Item, Kind, Level, Needs, Pass, PassContext, Pipeline, Plan, Row, Scope, lower};
use std::cell::RefCell;
use std::rc::Rc;

/// `sroa` names `%2` after the variable `count`, and the inliner gives the ramp's `coro.begin` a new origin.
const PROGRAM: &str = r#"
define ptr @f() presplitcoroutine {
  %1 = alloca i32
  #dbg_declare(ptr %1, !2, !DIExpression(), !1)
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %needed = call i1 @llvm.coro.alloc(token %id)
  %memory = call ptr @allocate(i1 %needed)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %2 = call i32 @next(i32 0)
  store i32 %2, ptr %1
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  %3 = load i32, ptr %1
  %4 = call i32 @next(i32 %3)
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}
define void @caller() {
  %h = call ptr @f()
  call void @llvm.coro.destroy(ptr %h)
  ret void
}
declare ptr @allocate(i1)
declare i32 @next(i32)
!1 = !DILocation(line: 11, column: 3)
!2 = !DILocalVariable(name: "count", line: 11)
"#;

/// All that can be read of one version of a function: each line, with its origin's data and its variable.
type Reading = Vec<(String, OriginData, Option<String>)>;

fn read(module: &Module, function: &Rc<Function>) -> Reading {
    let variable = |origin: Origin| module.variable_name(origin).map(|name| name.to_string());
    let lines = list_global(module, &coroscope_ir::Global::Function(Rc::clone(function)));
    lines.into_iter().map(|line| (line.text, module.origins[line.origin].clone(), variable(line.origin))).collect()
}

thread_local! {
    static READINGS: RefCell<Vec<(Rc<Function>, Reading)>> = RefCell::default();
}

fn observe(context: &mut PassContext, symbol: Symbol) {
    let function = context.module.function(symbol).unwrap();
    READINGS.with_borrow_mut(|readings| {
        if !readings.iter().any(|(seen, _)| Rc::ptr_eq(seen, function)) {
            readings.push((Rc::clone(function), read(context.module, function)));
        }
    });
}

const OBSERVE: Pass = Pass::Custom(&Row {
    name: "observe",
    purpose: "Reads each version of a function while it is new.",
    kind: Kind::Lowering,
    needs: Needs::Nothing,
    scope: Scope::Function(&observe),
});

/// The passes of `level`, with [`OBSERVE`] before each.
fn observed(level: Level) -> Plan {
    let walk = |passes: Vec<Pass>| match passes[..] {
        [only] => vec![Item::Pass(OBSERVE), Item::Pass(only)],
        _ => vec![Item::Cgscc(passes.into_iter().flat_map(|pass| [OBSERVE, pass]).map(Item::Pass).collect())],
    };
    Plan::new(&Pipeline(level.pipeline().walks().into_iter().flat_map(walk).collect()), level, None)
}

#[test]
fn each_stage_reads_the_same_after_all_passes() {
    let others =
        [include_str!("../../../../tests/opt/elide-reasons.ll"), include_str!("../../../../tests/opt/sroa.ll")];
    for text in [PROGRAM].into_iter().chain(others) {
        for level in Level::ALL {
            let lowering = lower(module(text), &observed(level));
            assert_eq!(lowering.failure, None);
            let readings = READINGS.take();
            assert!(!readings.is_empty());
            for (function, when_new) in readings {
                assert_eq!(read(&lowering.module, &function), when_new, "@{}", function.name());
            }
        }
    }
}
