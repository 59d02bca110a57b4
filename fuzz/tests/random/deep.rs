//! Programs that nest more deeply than a tree may. Their trees must be right, and must be printed on a browser's stack.

use coroscope_driver::{Compilation, Language, Level};
use coroscope_explain::Explainer;
use coroscope_fuzz::oracle::{self, Functions};
use coroscope_ir::diag::Source;

const STACK_BYTES: usize = 1 << 20;
const DEPTH: usize = 400;

/// `{i}` stands for the number of a level, and `{j}` for that of the next. Each level is entered at `in{i}`, and what
/// is within it ends at `out{j}`. `%x{i}` is a number that comes from the levels outside.
fn level(shape: &str) -> &'static str {
    match shape {
        "ifs" => {
            "%x{j} = add i32 %x{i}, 1
            %c{i} = icmp ne i32 %x{i}, 300
            br i1 %c{i}, label %in{j}, label %out{j}
            out{j}: call void @show(i32 %x{i})
            br label %out{i}"
        }
        "else-ifs" => {
            "%x{j} = add i32 %x{i}, 1
            %c{i} = icmp eq i32 %x{i}, 300
            br i1 %c{i}, label %then{i}, label %in{j}
            then{i}: call void @show(i32 {i})
            br label %out{j}
            out{j}: br label %out{i}"
        }
        "loops" => {
            "%x{j} = add i32 %x{i}, 1
            call void @show(i32 %x{i})
            br label %in{j}
            out{j}: %c{i} = call i1 @again()
            br i1 %c{i}, label %in{i}, label %out{i}"
        }
        "switches" => {
            "%x{j} = add i32 %x{i}, 1
            switch i32 %x{i}, label %in{j} [i32 300, label %first{i} i32 -1, label %second{i}]
            first{i}: call void @show(i32 -1)
            br label %second{i}
            second{i}: call void @show(i32 -2)
            br label %out{j}
            out{j}: call void @show(i32 %x{i})
            br label %out{i}"
        }
        "sums" => "%x{j} = mul i32 %x{i}, 3\nbr label %in{j}\nout{j}: br label %out{i}",
        _ => unreachable!("there is no such shape"),
    }
}

fn program(shape: &str) -> String {
    let numbered = |i: usize| level(shape).replace("{i}", &i.to_string()).replace("{j}", &(i + 1).to_string());
    let levels: String = (0..DEPTH).map(|i| format!("in{i}:\n{}\n", numbered(i))).collect();
    format!(
        r#"@format = constant [4 x i8] c"%d\0A\00"
        @calls = global i32 1
        declare i32 @printf(ptr, ...)
        define void @show(i32 %n) {{
          call i32 (ptr, ...) @printf(ptr @format, i32 %n)
          ret void
        }}
        define i1 @again() {{
          %old = atomicrmw add ptr @calls, i32 1 monotonic
          %again = icmp eq i32 %old, 100
          ret i1 %again
        }}
        define i32 @main() {{
          %x0 = load i32, ptr @calls
          br label %in0
        {levels}
        in{DEPTH}: call void @show(i32 %x{DEPTH})
          br label %out{DEPTH}
        out0: ret i32 0
        }}"#
    )
}

#[test(each = ["ifs", "else-ifs", "loops", "switches", "sums"])]
fn a_deep_program_has_a_right_tree_on_a_small_stack(shape: &str) {
    let text = program(shape);
    let check = move || {
        let explainer =
            Explainer::new(Compilation::new(Source::new("deep.ll", text), Language::Llvm, Level::O0.into()));
        oracle::check_trees(&explainer, Functions::Every).unwrap().trees
    };
    assert!(std::thread::Builder::new().stack_size(STACK_BYTES).spawn(check).unwrap().join().unwrap() > 0);
}
