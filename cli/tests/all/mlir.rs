//! MLIR through the command: the files of `tests/mlir`, the examples, the stages and the flags of `verify`.

use crate::support::{Outcome, coroscope};
use coroscope_harness::{File, files};

const PROGRAMS: [&str; 2] = ["tests/mlir/run/*.mlir", "assets/examples/*.mlir"];

fn mlir(command: &str, flags: &[&str], text: &str) -> Outcome {
    coroscope(&[&[command, "-", "--lang", "mlir"], flags].concat(), text)
}

#[track_caller]
fn assert_prints(outcome: &Outcome, expected: &str, what: &str) {
    assert_eq!((outcome.status, &outcome.stdout[..], &outcome.stderr[..]), (Some(0), expected, ""), "{what}");
}

/// The interpreter would report a leaked frame, or a use of an object whose references had run out.
#[test(each = files(PROGRAMS))]
fn prints_what_it_should(file: File) {
    let expected = file.beside("mlir.expected").text();
    for flags in [&["-O0"][..], &["-O2"], &["--interp"], &["--interp", "--after", "mlir-translate"]] {
        assert_prints(&coroscope(&[&["run", file.path()], flags].concat(), ""), &expected, &flags.join(" "));
    }
}

/// Checks every stage, which must be right. Gives the passes of MLIR that change the program.
#[track_caller]
fn check_each_stage(text: &str) -> Vec<String> {
    let outcome = mlir("check", &["--every-stage"], text);
    assert!(outcome.status == Some(0) && outcome.stdout.contains("mlir-translate"), "{outcome:#?}");
    let rows = outcome.stdout.lines().take_while(|row| !row.is_empty());
    let changing: Vec<_> = rows.filter(|row| !row.ends_with("changed nothing")).collect();
    assert!(changing.iter().all(|row| row.ends_with("same behaviour")), "{}", outcome.stdout);
    let passes = changing.iter().map(|row| row.split(' ').next().unwrap().to_owned());
    passes.take_while(|pass| pass != "mlir-translate").collect()
}

/// Each of these is lowered to IR that is defined, or that hides the place.
#[test]
fn what_mlir_leaves_undefined_stops_the_input() {
    for (operation, complaint) in [
        ("memref.store %c0, %m[%c0, %c3] : memref<2x2xindex>", "index 3 is out of bounds: dimension 1 has the size 2"),
        ("%size = memref.dim %m, %c3 : memref<2x2xindex>", "rank 2 has no dimension 3"),
        ("%n = memref.cast %row : memref<?xindex> to memref<2xindex>", "it has the sizes [3]"),
        ("scf.for %i = %c0 to %c3 step %c0 {}", "must be positive"),
    ] {
        let text = format!(
            "func.func @main() {{
              %c0 = arith.constant 0 : index
              %c3 = arith.constant 3 : index
              %m = memref.alloca() : memref<2x2xindex>
              %row = memref.alloca(%c3) : memref<?xindex>
              {operation}
              return
            }}"
        );
        for (command, flags) in [("check", &[][..]), ("run", &["--interp"])] {
            let Outcome { status, stderr, .. } = mlir(command, flags, &text);
            assert!(status == Some(134) && stderr.contains(complaint) && stderr.contains("<stdin>:6:"), "{stderr}");
        }
    }
}

#[test(each = files(PROGRAMS))]
fn each_stage_is_right_and_is_printed_as_a_program_that_does_the_same(file: File) {
    let (text, expected) = (file.text(), file.beside("mlir.expected").text());
    let printed = mlir("opt", &["--print-after-all"], &text);
    assert_eq!(printed.status, Some(0), "{}", printed.stderr);
    let before_the_ir = printed.stderr.split("; ***").next().unwrap();
    let stages = before_the_ir.split("// *** the module after ").skip(1);
    let (passes, modules): (Vec<_>, Vec<_>) = stages.map(|stage| stage.split_once(" ***\n").unwrap()).unzip();
    assert_eq!(passes, check_each_stage(&text));
    assert!(!passes.is_empty() || !text.contains("func.func"), "only the `llvm` dialect needs no pass");
    for (pass, module) in passes.into_iter().zip(modules) {
        assert_prints(&mlir("run", &["--interp"], module), &expected, pass);
    }
}

#[test(each = files(["tests/mlir/verify/*.mlir"]))]
fn draws_what_it_expects(file: File) {
    assert_prints(&coroscope(&["verify", file.path(), "--split-input-file", "--verify-diagnostics"], ""), "", "verify");
}

#[test]
fn a_wrong_expectation_fails() {
    let wrong = "llvm.func internal @f()";
    let status = |text: String| mlir("verify", &["--verify-diagnostics"], &text).status;
    assert_eq!(status(format!("{wrong} // expected-error {{{{linkage}}}}")), Some(0));
    assert_eq!(status(format!("// expected-error-re @+1 {{{{'llvm.func' {{{{.*}}}} linkage}}}}\n{wrong}")), Some(0));
    assert_eq!(status(format!("{wrong}\n// expected-error @above {{{{linkage}}}}")), Some(0));
    assert_eq!(status(wrong.into()), Some(1));
    assert_eq!(status(format!("{wrong} // expected-error {{{{dominance}}}}")), Some(1));
    assert_eq!(status(format!("{wrong} // expected-warning {{{{linkage}}}}")), Some(1));
    assert_eq!(status(format!("// expected-error @+2 {{{{linkage}}}}\n{wrong}\n\n")), Some(1));
    assert_eq!(status("llvm.func @f() // expected-error {{linkage}}".into()), Some(1));
}

#[test(each = files(["tests/mlir/translate/*.mlir"]))]
fn is_translated_as_expected(file: File) {
    assert_prints(&mlir("translate", &[], &file.text()), &file.beside("mlir.expected").text(), "translate");
}

#[test]
fn a_dropped_attribute_draws_a_remark() {
    let outcome = mlir("opt", &["--remarks"], &File::at("tests/mlir/translate/attributes.mlir").text());
    let remarks = outcome.stderr;
    assert_eq!(outcome.status, Some(0), "{remarks}");
    assert!(remarks.contains("convert-func-to-llvm in @expanded: `llvm.noalias` is dropped"), "{remarks}");
}

#[test]
fn a_deadlock_is_reported_at_its_await() {
    let text = "func.func @main() {
      %two = arith.constant 2 : index
      %group = async.create_group %two : !async.group
      %only = async.execute { async.yield }
      async.add_to_group %only, %group : !async.token
      async.await_all %group
      return
    }";
    for flags in [&[][..], &["--interp", "--after", "async-to-async-runtime"]] {
        let Outcome { status, stderr, .. } = mlir("run", flags, text);
        assert!(status == Some(134) && stderr.contains("deadlock") && stderr.contains("<stdin>:6:7"), "{stderr}");
    }
    check_each_stage(text);
    let overfull = text.replace("constant 2", "constant 0").replace("async.await_all %group", "");
    assert!(mlir("run", &[], &overfull).stderr.contains("a group has too many members"));
    check_each_stage(&overfull);
}

#[test]
fn a_blocking_await_of_a_failed_task_aborts() {
    let text = "func.func @main() {
      %no = arith.constant false
      %task = async.execute { cf.assert %no, \"unheard\" }
      async.await %task : !async.token
      return
    }";
    let outcome = mlir("run", &[], text);
    assert_eq!((outcome.status, &outcome.stdout[..]), (Some(134), "Awaited async operand is in error state\n"));
    check_each_stage(text);
}

/// The sizes leave open which dimensions a view drops. The strides are those that `mlir-runner` prints.
#[test]
fn a_view_keeps_the_dimensions_that_its_type_names() {
    for (source, sizes, view, strides) in [
        ("4x4x4", "1, 1, 2", "1x2xi8, strided<[4, 1], offset: 21>", "[4, 1]"),
        ("4x4x4", "1, 1, 2", "1x2xi8, strided<[16, 1], offset: 21>", "[16, 1]"),
        ("4x4x4", "1, 1, 1", "1xi8, strided<[4], offset: 21>", "[4]"),
        ("4x4x4", "2, 1, 1", "2x1xi8, strided<[16, 1], offset: 21>", "[16, 1]"),
        ("4x4x4", "2, 1, 1", "2x1xi8, strided<[16, 4], offset: 21>", "[16, 4]"),
        ("?x?x?", "1, 1, 2", "1x2xi8, strided<[?, 1], offset: ?>", "[4, 1]"),
        ("?x?x?", "1, 1, 1", "1xi8, strided<[?], offset: ?>", "[4]"),
    ] {
        let text = format!(
            "func.func private @printMemrefI8(memref<*xi8>)
            func.func @main() {{
              %cube = memref.alloca() : memref<4x4x4xi8>
              %letter = arith.constant 97 : i8
              linalg.fill ins(%letter : i8) outs(%cube : memref<4x4x4xi8>)
              %source = memref.cast %cube : memref<4x4x4xi8> to memref<{source}xi8>
              %view = memref.subview %source[1, 1, 1] [{sizes}] [1, 1, 1] : memref<{source}xi8> to memref<{view}>
              %any = memref.cast %view : memref<{view}> to memref<*xi8>
              call @printMemrefI8(%any) : (memref<*xi8>) -> ()
              return
            }}"
        );
        for flags in [&[][..], &["--interp"]] {
            let Outcome { status, stdout, .. } = mlir("run", flags, &text);
            assert!(status == Some(0) && stdout.contains(&format!("strides = {strides}")), "{view}: {stdout}");
        }
    }
}

/// Each round of a loop would leak at least 48 bytes, and `malloc` would then hand out ever higher addresses.
#[test(each = files(["tests/mlir/run/async-*.mlir"]))]
fn the_runtime_frees_all_that_it_allocates(file: File) {
    let program = file.text().replace("@main", "@round").replace("3000 : index", "3 : index")
        + "func.func @top() -> index {
              %rounds = arith.constant 20 : index
              %c0 = arith.constant 0 : index
              %c1 = arith.constant 1 : index
              scf.for %i = %c0 to %rounds step %c1 {
                func.call @round() : () -> ()
                %last = async.execute { async.yield }
                async.await %last : !async.token
              }
              %m = memref.alloc() : memref<4xi64>
              %address = memref.extract_aligned_pointer_as_index %m : memref<4xi64> -> index
              return %address : index
            }
            func.func @main() {
              %first = call @top() : () -> index
              %second = call @top() : () -> index
              %growth = arith.subi %second, %first : index
              %limit = arith.constant 800 : index
              %is_steady = arith.cmpi slt, %growth, %limit : index
              cf.assert %is_steady, \"the heap grows\"
              return
            }";
    let outcome = mlir("run", &[], &program);
    assert_eq!((outcome.status, &outcome.stderr[..]), (Some(0), ""));
}

/// Tasks that were queued earlier run once the first block is done, which the MLIR input leaves open.
#[test]
fn a_long_parallel_loop_lets_other_tasks_run_and_no_pass_is_blamed() {
    let text = "func.func @main() {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c1000 = arith.constant 1000 : index
      %end = arith.constant END : index
      %token = async.execute { vector.print %c1 : index  async.yield }
      scf.parallel (%i) = (%c0) to (%end) step (%c1) {
        %rest = arith.remui %i, %c1000 : index
        %is_round = arith.cmpi eq, %rest, %c0 : index
        scf.if %is_round { vector.print %i : index }
      }
      vector.print %end : index
      return
    }";
    let [short, long] = ["1000", "1001"].map(|end| text.replace("END", end));
    assert_prints(&mlir("run", &[], &short), "0\n1000\n1\n", "one block");
    assert_eq!(check_each_stage(&short)[0], "async-parallel-for");
    assert_prints(&mlir("run", &[], &long), "0\n1\n1000\n1001\n", "two blocks");
    let outcome = mlir("check", &[], &long);
    assert!(outcome.status == Some(124) && outcome.stderr.contains("which other tasks run"), "{outcome:#?}");
}

#[test]
fn the_data_layout_comes_from_the_importers_specification() {
    for (specification, layout) in [
        (
            "!llvm.ptr<10> = dense<8> : vector<4xi64>, !llvm.ptr = dense<32> : vector<4xi64>",
            "e-p10:8:8:8:8-p:32:32:32:32",
        ),
        ("i64 = dense<[32, 64]> : vector<2xi64>, !llvm.ptr = dense<64> : vector<4xi64>", "e-i64:32:64-p:64:64:64:64"),
        (
            "#dlti.dl_entry<!llvm.ptr, dense<32> : vector<4xi32>>, #dlti.dl_entry<\"dlti.endianness\", \"big\">",
            "E-p:32:32:32:32",
        ),
    ] {
        let text = format!("module attributes {{dlti.dl_spec = #dlti.dl_spec<{specification}>}} {{}}");
        let outcome = mlir("translate", &[], &text);
        assert!(outcome.stdout.contains(&format!("target datalayout = \"{layout}\"")), "{outcome:#?}");
    }
}

/// The interpreter of MLIR runs neither, so this is no file of `tests/mlir/run`.
#[test]
fn constructors_and_aliases_are_read_in_each_spelling() {
    let text = r#"llvm.func @putchar(i32) -> i32
      llvm.mlir.global internal @letter(96 : i32) : i32
      llvm.func @next() {
        %place = llvm.mlir.addressof @letter : !llvm.ptr
        %one = llvm.mlir.constant(1 : i32) : i32
        %old = llvm.atomicrmw add %place, %one syncscope("singlethread") monotonic : !llvm.ptr, i32
        %new = llvm.add %old, %one : i32
        %0 = llvm.call @putchar(%new) : (i32) -> i32
        llvm.return
      }
      llvm.func @dash() {
        %dash = llvm.mlir.constant(45 : i32) : i32
        %0 = llvm.call @putchar(%dash) : (i32) -> i32
        llvm.return
      }
      llvm.mlir.alias linkonce_odr @again {dso_local} : !llvm.func<void ()> {
        %0 = llvm.mlir.addressof @next : !llvm.ptr
        llvm.return %0 : !llvm.ptr
      }
      llvm.mlir.global_ctors ctors = [@next, @dash], priorities = [101 : i32, 300 : i32], data = [#llvm.zero, @letter]
      llvm.mlir.global_ctors {ctors = [@next], priorities = [200 : i32]}
      "llvm.mlir.global_dtors"() <{dtors = [@dash], priorities = [65535 : i32], data = [#llvm.zero]}> : () -> ()
      func.func @main() {
        %0 = llvm.mlir.addressof @again : !llvm.ptr
        llvm.call %0() : !llvm.ptr, () -> ()
        return
      }"#;
    assert_prints(&mlir("run", &[], text), "ab-c-", "the input");
    let printed = mlir("opt", &["--print-after-all"], text).stderr;
    let stage = printed.split("; ***").next().unwrap().rsplit("// *** the module after ").next().unwrap();
    assert_prints(&mlir("run", &[], stage.split_once('\n').unwrap().1), "ab-c-", stage);
}
