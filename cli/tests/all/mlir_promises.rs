//! A false attribute in MLIR stops `run --interp` and `check`, which point at it and spell it as it was written.

use crate::support::{Outcome, coroscope};

/// `@f` is called between two prints. It writes through `%p`, and returns `%x` plus one.
fn program(pointer: &str, number: &str, result: &str, function: &str, call: &str) -> String {
    format!(
        "llvm.mlir.global internal @cell(0 : i32) : i32
        func.func @f(%p: !llvm.ptr {{{pointer}}}, %x: i32 {{{number}}}) -> (i32 {{{result}}}) attributes {{{function}}} {{
          llvm.store %x, %p : i32, !llvm.ptr
          %one = arith.constant 1 : i32
          %y = arith.addi %x, %one : i32
          return %y : i32
        }}
        func.func @main() {{
          %x = arith.constant 7 : i32
          %p = llvm.mlir.addressof @cell : !llvm.ptr
          vector.print %x : i32
          %y = call @f(%p, %x) {{{call}}} : (!llvm.ptr, i32) -> i32
          vector.print %y : i32
          return
        }}"
    )
}

fn mlir(flags: &[&str], text: &str) -> Outcome {
    coroscope(&[flags, &["-", "--lang", "mlir"]].concat(), text)
}

fn memory(argument: &str) -> String {
    format!("memory_effects = #llvm.memory_effects<other = none, argMem = {argument}, inaccessibleMem = none>")
}

/// The program must have printed `output` by then.
#[track_caller]
fn assert_stops(text: &str, written: &str, output: &str) {
    let run = mlir(&["run", "--interp"], text);
    assert_eq!(run.stdout, output, "{}", run.stderr);
    for Outcome { status, stderr, .. } in [run, mlir(&["check", "-O2"], text)] {
        let message = stderr.lines().next().unwrap_or_default();
        assert!(status == Some(134) && message.starts_with("error[broken-attribute]"), "{stderr}");
        assert!(message.contains(&format!("`{written}`")), "{stderr}");
    }
}

#[test]
fn true_attributes_run_clean() {
    let text = program(
        "llvm.writeonly, llvm.nocapture, llvm.noalias, llvm.dereferenceable = 4, llvm.align = 4",
        "llvm.signext, llvm.noundef",
        "llvm.range = #llvm.constant_range<i32, 0, 9>",
        &format!("{}, no_unwind, passthrough = [\"norecurse\"], CConv = #llvm.cconv<fastcc>", memory("write")),
        "CConv = #llvm.cconv<fastcc>, arg_attrs = [{llvm.nonnull}, {}]",
    );
    let run = mlir(&["run", "--interp"], &text);
    assert_eq!((run.status, &run.stdout[..], &run.stderr[..]), (Some(0), "7\n8\n", ""));
    let check = mlir(&["check", "-O2", "--every-stage"], &text);
    assert_eq!((check.status, &check.stderr[..]), (Some(0), ""));
}

#[test]
fn a_false_attribute_of_a_value_stops_the_run() {
    let range = "llvm.range = #llvm.constant_range<i32, 0, 8>";
    assert_stops(&program("llvm.dereferenceable = 8", "", "", "", ""), "llvm.dereferenceable = 8", "7\n");
    assert_stops(&program("", "llvm.signext", "", "", "arg_attrs = [{}, {llvm.zeroext}]"), "llvm.signext", "7\n");
    assert_stops(&program("", "llvm.returned", "", "", ""), "llvm.returned", "7\n");
    assert_stops(&program("", "", range, "", ""), range, "7\n");
}

#[test]
fn a_false_attribute_of_a_function_stops_the_run() {
    assert_stops(&program("", "", "", "passthrough = [\"noreturn\"]", ""), "\"noreturn\"", "7\n");
    assert_stops(&program("", "", "", "CConv = #llvm.cconv<coldcc>", ""), "coldcc", "7\n");
}

/// Nothing here is of the `llvm` dialect, and the MLIR would go on to undefined behaviour of its own.
#[test]
fn the_first_fault_is_the_one_that_is_reported() {
    let program = |first: &str, second: &str| {
        format!(
            r#"func.func @f() attributes {{passthrough = ["cold", "noreturn"]}} {{ return }}
            func.func @main() {{
              %two = arith.constant 2 : index
              %zero = arith.constant 0 : index
              %m = memref.alloca() : memref<2x2xindex>
              {first}
              vector.print %two : index
              {second}
              return
            }}"#
        )
    };
    let (call, store) = ("call @f() : () -> ()", "memref.store %two, %m[%zero, %two] : memref<2x2xindex>");
    assert_stops(&program(call, store), "\"noreturn\"", "");
    for flags in [&["run", "--interp"][..], &["check"]] {
        let stderr = mlir(flags, &program(store, call)).stderr;
        assert!(stderr.contains("index 2 is out of bounds") && !stderr.contains("noreturn"), "{stderr}");
    }
}

#[test]
fn a_false_promise_about_memory_stops_the_run() {
    assert_stops(&program("llvm.readonly", "", "", "", ""), "llvm.readonly", "7\n");
    assert_stops(&program("", "", "", "", "arg_attrs = [{llvm.readnone}, {}]"), "llvm.readnone", "7\n");
    assert_stops(&program("", "", "", &memory("read"), ""), "memory_effects", "7\n");
    assert_stops(&program("", "", "", "", &memory("none")), "memory_effects", "7\n");
    assert_stops(&program("", "", "", "llvm.readnone", ""), "llvm.readnone", "7\n");
}
