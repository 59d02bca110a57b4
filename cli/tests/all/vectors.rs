//! Each operation on vectors of many shapes, against the code that LLVM makes of it, and what Clang vectorises.

use crate::native::native_output;
use crate::support::{check_generated, coroscope, scratch};
use coroscope_harness::File;
use fastrand::Rng;
use std::fmt::Write;
use std::process::Command;

/// The number of lanes, and their type.
const SHAPES: [&str; 13] = [
    "1xi64", "4xi32", "3xi16", "16xi8", "2xi128", "5xi1", "32xi1", "136xi1", "4xi4", "8xi24", "2xfloat", "3xfloat",
    "4xdouble",
];

/// IR that computes `%r` from `%a` and `%b` of type `V`, the mask `%m` of type `M` and the index `%i`. A lane has the
/// type `T`, there are `N` of them, and `S` is the suffix of `V` in an intrinsic's name.
fn operations(random: &mut Rng, lanes: usize, lane: &str) -> Vec<String> {
    let call = |name: &str, args: &str| format!("%r = call V @llvm.{name}.S({args})");
    let in_lane = |scalar: String| format!("{scalar}  %r = insertelement V %b, T %s, i32 0");
    let reduce = |name: &str, start: &str| in_lane(format!("%s = call T @llvm.vector.reduce.{name}.S({start}V %a)"));
    let choose = |condition: String| format!("{condition}  %r = select M %c, V %a, V %b");
    let mut shuffle = |count: usize, choices: usize| {
        let mask: Vec<_> = (0..count).map(|_| format!("i32 {}", random.usize(..choices))).collect();
        format!("<{count} x i32> <{}>", mask.join(", "))
    };
    let mut all = vec![
        "%r = select M %m, V %a, V %b".to_owned(),
        "%r = freeze V %a".to_owned(),
        "%p = alloca V  store V %a, ptr %p  %r = load V, ptr %p".to_owned(),
        "%t = insertvalue { i8, V } poison, V %b, 1  %r = extractvalue { i8, V } %t, 1".to_owned(),
        "%s = extractelement V %a, i8 %i  %r = insertelement V %b, T %s, i64 0".to_owned(),
        "%s = extractelement V %a, i32 0  %r = insertelement V %b, T %s, i8 %i".to_owned(),
        choose("%w = bitcast M %m to <N x i1>  %c = xor M %w, splat (i1 true)".to_owned()),
        format!("%r = shufflevector V %a, V %b, {}", shuffle(lanes, 2 * lanes)),
        format!(
            "%l = shufflevector V %a, V %b, {}  %r = shufflevector <7 x T> %l, <7 x T> poison, {}",
            shuffle(7, 2 * lanes),
            shuffle(lanes, 7)
        ),
    ];
    let Some(bits) = lane.strip_prefix('i').map(|bits| bits.parse::<usize>().unwrap()) else {
        all.extend(["fadd", "fsub", "fmul", "fdiv", "frem"].map(|op| format!("%r = {op} V %a, %b")));
        all.extend(["oeq", "olt", "uge"].map(|predicate| choose(format!("%c = fcmp {predicate} V %a, %b"))));
        all.extend(["fabs", "floor", "round", "nearbyint"].map(|name| call(name, "V %a")));
        all.extend(["copysign", "minnum", "maximum"].map(|name| call(name, "V %a, V %b")));
        all.extend(["fma", "fmuladd"].map(|name| call(name, "V %a, V %b, V %a")));
        all.extend(["fadd", "fmul"].map(|name| reduce(name, "T 1.5, ")));
        all.extend(["fmax", "fmin", "fmaximum", "fminimum"].map(|name| reduce(name, "")));
        all.extend([
            "%r = fneg V %a".to_owned(),
            "%w = fptosi V %a to <N x i32>  %r = uitofp <N x i32> %w to V".to_owned(),
            choose("%c = call M @llvm.is.fpclass.S(V %a, i32 8)".to_owned()),
        ]);
        return all;
    };
    all.extend(["add", "sub", "mul", "and", "or", "xor"].map(|op| format!("%r = {op} V %a, %b")));
    all.extend(["eq", "ult", "sge"].map(|predicate| choose(format!("%c = icmp {predicate} V %a, %b"))));
    all.extend("add mul and or xor smax smin umax umin".split(' ').map(|name| reduce(name, "")));
    all.extend(["%r = sub V %a, %a".to_owned(), choose("%c = icmp eq V %a, %a".to_owned())]);
    if bits * lanes <= 128 {
        let whole = format!("i{}", bits * lanes);
        all.push(format!("%w = bitcast V %a to {whole}  %x = mul {whole} %w, 3  %r = bitcast {whole} %x to V"));
    }
    if (bits * lanes).is_multiple_of(8) {
        let bytes = format!("<{} x i8>", bits * lanes / 8);
        all.push(format!("%w = bitcast V %a to {bytes}  %x = mul {bytes} %w, %w  %r = bitcast {bytes} %x to V"));
    }
    if bits == 1 {
        return all;
    }
    let safe = "%low = and V %b, splat (T 2)  %d = or V %low, splat (T 1)";
    all.extend("udiv sdiv urem srem shl lshr ashr".split(' ').map(|op| format!("{safe}  %r = {op} V %a, %d")));
    all.extend("smax umin sadd.sat usub.sat ucmp.S".split(' ').map(|name| call(name, "V %a, V %b")));
    all.extend(["abs", "ctlz", "cttz"].map(|name| call(name, "V %a, i1 false")));
    all.extend([call("ctpop", "V %a"), call("bitreverse", "V %a"), call("fshl", "V %a, V %b, V %b")]);
    all.extend(["zext", "sext"].map(|op| format!("%w = trunc V %a to M  %r = {op} M %w to V")));
    all.push(
        "%p = call { V, M } @llvm.sadd.with.overflow.S(V %a, V %b)  %v = extractvalue { V, M } %p, 0  \
         %o = extractvalue { V, M } %p, 1  %r = select M %o, V %b, V %v"
            .to_owned(),
    );
    all
}

fn constant(random: &mut Rng, lanes: usize, lane: &str) -> String {
    let mut number = || match lane.strip_prefix('i').map(|bits| 128 - bits.parse::<u32>().unwrap()) {
        Some(spare) => ([0, -1, i128::MIN, random.i128(..), random.i128(..)][random.usize(..5)] >> spare).to_string(),
        // These are never zero, and their products are exact.
        None => format!("{:.3}", f64::from(random.i32(-40..40) * 2 + 1) / 8.0),
    };
    format!(
        "<{lanes} x {lane}> <{}>",
        (0..lanes).map(|_| format!("{lane} {}", number())).collect::<Vec<_>>().join(", ")
    )
}

/// `@show` prints the bits of each lane, all on one line. `@bits` is added for the type at hand.
const PRELUDE: &str = r#"@format = constant [11 x i8] c"%llx:%llx \00"
declare i32 @printf(ptr, ...)
declare i32 @putchar(i32)
define void @show(V %vector) noinline {
entry:
  br label %loop
loop:
  %at = phi i32 [ 0, %entry ], [ %next, %loop ]
  %lane = extractelement V %vector, i32 %at
  %bits = call i128 @bits(T %lane)
  %halves = bitcast i128 %bits to <2 x i64>
  %low = extractelement <2 x i64> %halves, i32 0
  %high = extractelement <2 x i64> %halves, i32 1
  call i32 (ptr, ...) @printf(ptr @format, i64 %high, i64 %low)
  %next = add i32 %at, 1
  %more = icmp ult i32 %next, N
  br i1 %more, label %loop, label %done
done:
  call i32 @putchar(i32 10)
  ret void
}
"#;

#[test(each = SHAPES)]
fn vectors_compute_as_in_llvm(shape: &str) {
    let (lanes, lane) = shape.split_once('x').map(|(lanes, lane)| (lanes.parse().unwrap(), lane)).unwrap();
    let (suffix, int) = match lane {
        "float" => ("f32", "i32"),
        "double" => ("f64", "i64"),
        _ => (lane, lane),
    };
    let widen = if int == "i128" { "bitcast" } else { "zext" };
    let mut text = format!(
        "{PRELUDE}define i128 @bits(T %lane) {{\n  %i = bitcast T %lane to {int}  %w = {widen} {int} %i to i128  ret i128 %w\n}}\n"
    );
    let (mut random, mut main, mut calls) = (Rng::with_seed(lanes as u64), String::new(), Vec::new());
    for (index, code) in operations(&mut random, lanes, lane).into_iter().enumerate() {
        writeln!(text, "define V @op{index}(V %a, V %b, M %m, i8 %i) {{\n  {code}\n  ret V %r\n}}").unwrap();
        for round in 0..3 {
            let vectors = [lane, lane, "i1"].map(|lane| constant(&mut random, lanes, lane)).join(", ");
            let call = format!("%r{index}.{round} = call V @op{index}({vectors}, i8 {})", random.usize(..lanes));
            writeln!(main, "  {call}\n  call void @show(V %r{index}.{round})").unwrap();
            calls.push(call);
        }
    }
    let text = format!("{text}define i32 @main() {{\n{main}  ret i32 0\n}}\n");
    let text = text.replace('V', "<N x T>").replace('M', "<N x i1>").replace('S', &format!("vN{suffix}"));
    let (name, text) = (format!("{shape}.ll"), text.replace('T', lane).replace('N', &lanes.to_string()));
    std::fs::write(scratch(&name), &text).unwrap();
    let answers = native_output(shape, &scratch(&name));
    assert_eq!(answers.lines().count(), calls.len());
    check_generated(&name, &text, &calls.into_iter().zip(answers.lines().map(str::to_owned)).collect::<Vec<_>>());
}

/// The two later processors have masked accesses and gathers, and wider vectors.
#[test(each = ["x86-64", "x86-64-v3", "x86-64-v4"], ignore_if = !cfg!(target_arch = "x86_64"))]
fn what_clang_vectorises_runs_for(processor: &str) {
    let (source, flags) =
        (File::at("tests/run/backend/vectorised.cpp"), "-std=c++20 -O3 -ffp-contract=off -S -emit-llvm -o -");
    let compile = |clang| {
        Command::new(clang).args(flags.split(' ')).arg(format!("-march={processor}")).arg(source.path()).output()
    };
    let ir = String::from_utf8(compile("clang++").or_else(|_| compile("clang++-22")).expect("Clang is on PATH").stdout)
        .unwrap();
    assert!(ir.contains("shufflevector") && ir.contains("@llvm.vector.reduce."));
    for way in ["-O0", "-O2", "--interp"] {
        let outcome = coroscope(&["run", "-", way, "--timeout", "100"], &ir);
        assert_eq!((outcome.status, outcome.stdout), (Some(0), source.beside("expected").text()), "{}", outcome.stderr);
    }
}
