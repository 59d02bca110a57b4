//! Each exact operation on floats, and the integer intrinsics that the linker expands, against the code that LLVM
//! makes of them.

use crate::native::native_output;
use crate::support::{check_generated, scratch};
use fastrand::Rng;
use std::fmt::Write;

/// IR that computes `%r` from the floats `%a`, `%b` and `%c` of type `T` and from the `i64` `%n`, and the type of `%r`.
/// `S` is the suffix of `T` in an intrinsic's name.
fn operations() -> Vec<(String, &'static str)> {
    let mut all = vec![("%r = fneg T %a".to_owned(), "T")];
    all.extend(["fadd", "fsub", "fmul", "fdiv", "frem"].map(|op| (format!("%r = {op} T %a, %b"), "T")));
    for predicate in "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split(' ') {
        all.push((format!("%r = fcmp {predicate} T %a, %b"), "i1"));
    }
    let call = |name: &str, args: &str| (format!("%r = call T @llvm.{name}({args})"), "T");
    for name in "fabs floor ceil trunc rint nearbyint round sqrt".split(' ') {
        all.push(call(&format!("{name}.S"), "T %a"));
    }
    for name in "copysign minimum maximum minimumnum maximumnum".split(' ') {
        all.push(call(&format!("{name}.S"), "T %a, T %b"));
    }
    all.push(call("fma.S", "T %a, T %b, T %c"));
    for name in ["powi", "ldexp"] {
        let (code, ty) = call(&format!("{name}.S.i32"), "T %a, i32 %small");
        all.push((format!("%low = trunc i64 %n to i8  %small = sext i8 %low to i32  {code}"), ty));
    }
    for classes in [3, 4, 24, 96, 264, 519] {
        all.push((format!("%r = call i1 @llvm.is.fpclass.S(T %a, i32 {classes})"), "i1"));
    }
    for (int, bits) in [("i8", 8), ("i16", 16), ("i32", 32), ("i64", 64)] {
        let narrow = |name: &str, from: &str| {
            format!("%{name} = {} i64 {from} to {int}", if bits == 64 { "bitcast" } else { "trunc" })
        };
        let operands = format!("{}  %m = mul i64 %n, %n  {}", narrow("x", "%n"), narrow("y", "%m"));
        all.extend(["sitofp", "uitofp"].map(|op| (format!("{operands}  %r = {op} {int} %x to T"), "T")));
        // A float that is out of range would give poison.
        for (op, low, high) in
            [("fptosi", -(2f64.powi(bits - 1)), 2f64.powi(bits - 1)), ("fptoui", -0.5, 2f64.powi(bits))]
        {
            let (low, high) = (low.to_bits(), high.to_bits());
            let fits = format!("%l = fcmp oge T %a, {low:#x}  %h = fcmp olt T %a, {high:#x}  %f = and i1 %l, %h");
            all.push((format!("{fits}  %v = select i1 %f, T %a, T 1.0  %r = {op} T %v to {int}"), int));
        }
        for name in ["sadd", "ssub", "uadd", "usub"] {
            all.push((format!("{operands}  %r = call {int} @llvm.{name}.sat.{int}({int} %x, {int} %y)"), int));
        }
        all.push((format!("{operands}  %r = call {int} @llvm.bitreverse.{int}({int} %x)"), int));
    }
    all
}

/// Mostly values at the edges, as LLVM writes a constant of this type.
fn float(random: &mut Rng, ty: &str) -> String {
    let edges = [
        0.0,
        0.0,
        0.5,
        1.0,
        2.5,
        127.9,
        5e-324,
        1e-45,
        2f64.powi(31),
        2f64.powi(63),
        f64::MAX,
        f64::INFINITY,
        f64::NAN,
    ];
    let magnitude = match random.usize(..3) {
        0 => random.u64(..) as f64 / 2f64.powi(random.i32(0..80)),
        _ => edges[random.usize(..edges.len())],
    };
    let value = if random.bool() { magnitude } else { -magnitude };
    format!("{ty} {:#018x}", if ty == "float" { f64::from(value as f32) } else { value }.to_bits())
}

/// `@show.T` prints the bits of a result. Which NaN an operation gives is left open, so all print alike.
const PRELUDE: &str = r#"@format = constant [6 x i8] c"%llx\0A\00"
declare i32 @printf(ptr, ...)
define void @show.i64(i64 %bits) noinline {
  call i32 (ptr, ...) @printf(ptr @format, i64 %bits)
  ret void
}
define void @show.double(double %value) noinline {
  %is.nan = fcmp uno double %value, 0.0
  %own = bitcast double %value to i64
  %bits = select i1 %is.nan, i64 -1, i64 %own
  call void @show.i64(i64 %bits)
  ret void
}
"#;

fn show(ty: &str) -> String {
    match ty {
        "i64" | "double" => format!("call void @show.{ty}({ty} %r)"),
        "float" => "%wide = fpext float %r to double  call void @show.double(double %wide)".to_owned(),
        _ => format!("%wide = zext {ty} %r to i64  call void @show.i64(i64 %wide)"),
    }
}

fn check(ty: &str, suffix: &str) {
    let (mut random, mut text, mut main, mut calls) =
        (Rng::with_seed(1), PRELUDE.to_owned(), String::new(), Vec::new());
    for (index, (code, result)) in operations().into_iter().enumerate() {
        let (code, show) = (code.replace('T', ty).replace('S', suffix), show(&result.replace('T', ty)));
        writeln!(
            text,
            "define void @op{index}({ty} %a, {ty} %b, {ty} %c, i64 %n) {{\n  {code}\n  {show}\n  ret void\n}}"
        )
        .unwrap();
        for _ in 0..24 {
            let floats = [(); 3].map(|()| float(&mut random, ty)).join(", ");
            let call = format!("call void @op{index}({floats}, i64 {})", random.i64(..) >> random.usize(..64));
            writeln!(main, "  {call}").unwrap();
            calls.push(call);
        }
    }
    let (name, text) = (format!("{ty}.ll"), format!("{text}define i32 @main() {{\n{main}  ret i32 0\n}}\n"));
    std::fs::write(scratch(&name), &text).unwrap();
    let answers = native_output(ty, &scratch(&name));
    assert_eq!(answers.lines().count(), calls.len());
    check_generated(&name, &text, &calls.into_iter().zip(answers.lines().map(str::to_owned)).collect::<Vec<_>>());
}

#[test]
fn floats_compute_as_in_llvm() {
    check("float", "f32");
}

#[test]
fn doubles_compute_as_in_llvm() {
    check("double", "f64");
}
