//! `tests/lower`: each file's remarks, frames and lowered IR are as in `NAME.lowered`. `UPDATE_EXPECT=1` rewrites those.
//!
//! A comment `; passes: a,b` chooses the passes, and `; small frames` splits as `-O2` does.

use crate::support::module;
use coroscope_driver::Level;
use coroscope_harness::{File, files};
use coroscope_ir::Global;
use coroscope_llvm as llvm;
use coroscope_passes::remark::RemarkKind;
use coroscope_passes::{Choice, Plan, SplitStep, lower};
use std::fmt::Write;
use std::rc::Rc;

#[test(each = files(["tests/lower/*.ll"]))]
fn is_lowered_as_expected(file: File) {
    let text = file.text();
    let passes = text.lines().find_map(|line| line.strip_prefix("; passes: "));
    let passes = passes.map_or(Level::O0.pipeline(), |names| names.parse().unwrap());
    let level = if text.contains("; small frames") { Level::O2 } else { Level::O0 };
    let lowering = lower(module(&text), &Plan::new(&passes, level, None));
    assert_eq!(lowering.failure, None);
    let mut told = String::new();
    for remark in lowering.stages.iter().flat_map(|stage| &stage.effects.remarks) {
        writeln!(told, "; @{}: {}", lowering.module.symbol_name(remark.function), remark.kind).unwrap();
        if let RemarkKind::Decided(Choice::Frame(frame)) = &remark.kind {
            for slot in &frame.slots {
                let debug = format!("{:?}", slot.reason);
                let path = slot.reason.path().into_iter().map(|site| format!(" %{}", site.block));
                let reason = debug.split(' ').take(1).map(String::from).chain(path).collect::<String>();
                writeln!(told, ";   {}+{} {}: {reason}", slot.offset, slot.size, slot.name).unwrap();
            }
            for local in &frame.unslotted {
                let name = lowering.module.debug_info.variables[local.variable].name.as_deref().unwrap_or_default();
                writeln!(told, ";   not {name}: {:?}", local.fate).unwrap();
            }
        }
    }
    expect_test::expect_file![file.beside("lowered").path()].assert_eq(&(told + &llvm::print_module(&lowering.module)));
}

const NESTED: &str = "
define ptr @outer(ptr %memory) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %n = call i32 @inner(ptr %memory)
  ret ptr %h
}
define i32 @inner(ptr %memory) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %n = call i32 @plain(), !dbg !1
  #dbg_value(i32 %n, !2, !DIExpression(), !1)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  store i32 %n, ptr null, !dbg !3
  ret i32 0
}
define i32 @plain() {
  ret i32 1
}
!1 = !DILocation(line: 11, column: 3)
!2 = !DILocalVariable(name: \"count\", line: 11)
!3 = !DILocation(line: 13, column: 3)
";

#[test]
fn callees_are_split_first_in_five_steps() {
    let lowering = lower(module(NESTED), &Plan::from(Level::O0));
    assert_eq!(lowering.frames().map(|(_, frame)| &*frame.function).collect::<Vec<_>>(), ["inner", "outer"]);
    let steps: Vec<_> = lowering.stages[0].effects.steps.iter().map(|step| step.step).collect();
    assert_eq!(
        steps,
        [SplitStep::SuspendPoints, SplitStep::Crossing, SplitStep::Frame, SplitStep::Spills, SplitStep::Clones]
    );
}

#[test]
fn stages_keep_the_input_and_share_what_did_not_change() {
    let input = module(NESTED);
    let lowering = lower(input.clone(), &Plan::from(Level::O0));
    assert_eq!(llvm::print_module(&lowering.module_at(0)), llvm::print_module(&input));
    let plain = input.find("plain").unwrap();
    assert!(Rc::ptr_eq(input.function(plain).unwrap(), lowering.module.function(plain).unwrap()));
}

#[test]
fn source_names_and_lines_survive_into_both_clones() {
    let lowering = lower(module(NESTED), &Plan::from(Level::O0));
    let module = &lowering.module;
    assert!(lowering.frames().next().unwrap().1.slots.iter().any(|slot| &*slot.name == "count"));
    for clone in ["inner.resume", "inner.destroy"] {
        let clone: &Global = module.global(module.find(clone).unwrap()).unwrap();
        let origin = |text| {
            &module.origins
                [llvm::list_global(module, clone).iter().find(|line| line.text.contains(text)).unwrap().origin]
        };
        assert_eq!(
            (
                module.debug_info.variables[origin("= load i32").variable.unwrap()].name.as_deref(),
                origin("= load i32").source_line
            ),
            (Some("count"), Some(11))
        );
        assert_eq!(origin("ptr null").source_line, Some(13));
        assert!(NESTED[origin("ptr null").span.range()].starts_with("store i32 %n"));
    }
}
