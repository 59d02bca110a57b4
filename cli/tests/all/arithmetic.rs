//! Each integer operation at many widths, against Rust's arithmetic.
//!
//! Operands are truncated from 128 bits, so the spare bits of their registers hold rubbish; or they are constants.
//! Most are parameters, which nothing can fold at `-O0`, so there the WebAssembly engine does the arithmetic. The
//! answers are worked out here, and not by `coroscope_ir::integer`, which the compiler and the interpreter share.

use crate::support::check_generated;
use fastrand::Rng;
use std::fmt::Write;

const WIDTHS: [u32; 18] = [1, 2, 5, 7, 8, 13, 16, 24, 31, 32, 33, 48, 63, 64, 65, 96, 127, 128];

/// An integer of some width.
#[derive(Clone, Copy)]
struct Int {
    bits: u32,
    unsigned: u128,
    signed: i128,
}

impl Int {
    fn new(bits: u32, value: u128) -> Int {
        let raised = value << (128 - bits);
        Int { bits, unsigned: raised >> (128 - bits), signed: raised as i128 >> (128 - bits) }
    }

    fn holds(self, signed: i128) -> bool {
        Int::new(self.bits, signed as u128).signed == signed
    }

    fn all_ones(self) -> u128 {
        u128::MAX >> (128 - self.bits)
    }

    fn clamp(self, signed: i128) -> u128 {
        let most = (self.all_ones() >> 1) as i128;
        signed.clamp(!most, most) as u128
    }

    /// The wrapped result of an operation, with every bit flipped if it overflowed.
    fn flag_unsigned(self, (value, overflows): (u128, bool)) -> Option<u128> {
        Some(if overflows || value > self.all_ones() { !value } else { value })
    }

    fn flag_signed(self, (value, overflows): (i128, bool)) -> Option<u128> {
        Some(if overflows || !self.holds(value) { !value } else { value } as u128)
    }
}

/// IR that computes `%r` from `%a` and `%b` of type `T`, and the answer, if the operands are allowed.
type Operation = (String, fn(Int, Int) -> Option<u128>);

fn operations(bits: u32) -> Vec<Operation> {
    let binary = |op| format!("%r = {op} T %a, %b");
    let compare = |predicate| format!("%c = icmp {predicate} T %a, %b\n  %r = select i1 %c, T 1, T 0");
    let call = |name, args| format!("%r = call T @llvm.{name}.T({args})");
    let overflow = |name| {
        format!(
            "%p = call {{ T, i1 }} @llvm.{name}.with.overflow.T(T %a, T %b)\n  %v = extractvalue {{ T, i1 }} %p, 0\n  \
             %o = extractvalue {{ T, i1 }} %p, 1\n  %n = xor T %v, -1\n  %r = select i1 %o, T %n, T %v"
        )
    };
    let through = |to, float, back| {
        format!(
            "%f = {to} T %a to {float}\n  %r = call T @llvm.{back}.sat.T.f{}({float} %f)",
            if float == "float" { 32 } else { 64 }
        )
    };
    fn count(of: Int) -> Option<u128> {
        (of.unsigned < of.bits.into()).then_some(of.unsigned)
    }
    let mut all: Vec<Operation> = vec![
        (binary("add"), |a, b| Some(a.unsigned.wrapping_add(b.unsigned))),
        (binary("sub"), |a, b| Some(a.unsigned.wrapping_sub(b.unsigned))),
        (binary("mul"), |a, b| Some(a.unsigned.wrapping_mul(b.unsigned))),
        (binary("and"), |a, b| Some(a.unsigned & b.unsigned)),
        (binary("or"), |a, b| Some(a.unsigned | b.unsigned)),
        (binary("xor"), |a, b| Some(a.unsigned ^ b.unsigned)),
        (binary("shl"), |a, b| Some(a.unsigned << count(b)?)),
        (binary("lshr"), |a, b| Some(a.unsigned >> count(b)?)),
        (binary("ashr"), |a, b| Some((a.signed >> count(b)?) as u128)),
        (compare("eq"), |a, b| Some((a.unsigned == b.unsigned).into())),
        (compare("ne"), |a, b| Some((a.unsigned != b.unsigned).into())),
        (compare("ult"), |a, b| Some((a.unsigned < b.unsigned).into())),
        (compare("uge"), |a, b| Some((a.unsigned >= b.unsigned).into())),
        (compare("ugt"), |a, b| Some((a.unsigned > b.unsigned).into())),
        (compare("ule"), |a, b| Some((a.unsigned <= b.unsigned).into())),
        (compare("slt"), |a, b| Some((a.signed < b.signed).into())),
        (compare("sge"), |a, b| Some((a.signed >= b.signed).into())),
        (compare("sle"), |a, b| Some((a.signed <= b.signed).into())),
        (compare("sgt"), |a, b| Some((a.signed > b.signed).into())),
        (call("smin", "T %a, T %b"), |a, b| Some(a.signed.min(b.signed) as u128)),
        (call("umax", "T %a, T %b"), |a, b| Some(a.unsigned.max(b.unsigned))),
        (call("abs", "T %a, i1 false"), |a, _| Some(a.signed.unsigned_abs())),
        ("%p = alloca T\n  store T %a, ptr %p\n  %r = load T, ptr %p".into(), |a, _| Some(a.unsigned)),
        (binary("udiv"), |a, b| a.unsigned.checked_div(b.unsigned)),
        (binary("urem"), |a, b| a.unsigned.checked_rem(b.unsigned)),
        (binary("sdiv"), |a, b| Some(a.signed.checked_div(b.signed).filter(|&q| a.holds(q))? as u128)),
        (binary("srem"), |a, b| {
            a.signed.checked_div(b.signed).filter(|&q| a.holds(q)).map(|_| (a.signed % b.signed) as u128)
        }),
        (call("ctlz", "T %a, i1 false"), |a, _| Some((a.unsigned.leading_zeros() - (128 - a.bits)).into())),
        (call("cttz", "T %a, i1 false"), |a, _| Some(a.unsigned.trailing_zeros().min(a.bits).into())),
        (call("ctpop", "T %a"), |a, _| Some(a.unsigned.count_ones().into())),
        (call("fshl", "T %a, T %b, T %b"), |a, b| {
            let count = (b.unsigned % u128::from(a.bits)) as u32;
            Some(a.unsigned << count | b.unsigned.unbounded_shr(a.bits - count))
        }),
        (call("fshr", "T %a, T %a, T %b"), |a, b| {
            let count = (b.unsigned % u128::from(a.bits)) as u32;
            Some(a.unsigned.unbounded_shl(a.bits - count) | a.unsigned >> count)
        }),
        (overflow("uadd"), |a, b| a.flag_unsigned(a.unsigned.overflowing_add(b.unsigned))),
        (overflow("usub"), |a, b| a.flag_unsigned(a.unsigned.overflowing_sub(b.unsigned))),
        (overflow("umul"), |a, b| a.flag_unsigned(a.unsigned.overflowing_mul(b.unsigned))),
        (overflow("sadd"), |a, b| a.flag_signed(a.signed.overflowing_add(b.signed))),
        (overflow("ssub"), |a, b| a.flag_signed(a.signed.overflowing_sub(b.signed))),
        (overflow("smul"), |a, b| a.flag_signed(a.signed.overflowing_mul(b.signed))),
        (call("bitreverse", "T %a"), |a, _| Some(a.unsigned.reverse_bits() >> (128 - a.bits))),
        (call("uadd.sat", "T %a, T %b"), |a, b| Some(a.unsigned.saturating_add(b.unsigned).min(a.all_ones()))),
        (call("usub.sat", "T %a, T %b"), |a, b| Some(a.unsigned.saturating_sub(b.unsigned))),
        (call("sadd.sat", "T %a, T %b"), |a, b| Some(a.clamp(a.signed.saturating_add(b.signed)))),
        (call("ssub.sat", "T %a, T %b"), |a, b| Some(a.clamp(a.signed.saturating_sub(b.signed)))),
        (call("ushl.sat", "T %a, T %b"), |a, b| Some(a.unsigned.saturating_mul(1 << count(b)?).min(a.all_ones()))),
        (call("sshl.sat", "T %a, T %b"), |a, b| {
            Some(a.clamp((0..count(b)?).fold(a.signed, |so_far, _| so_far.saturating_mul(2))))
        }),
        (through("uitofp", "float", "fptoui"), |a, _| Some((a.unsigned as f32 as u128).min(a.all_ones()))),
        (through("uitofp", "double", "fptosi"), |a, _| Some(a.clamp(a.unsigned as f64 as i128))),
        (through("sitofp", "float", "fptoui"), |a, _| Some((a.signed as f32 as u128).min(a.all_ones()))),
        (through("sitofp", "double", "fptosi"), |a, _| Some(a.clamp(a.signed as f64 as i128))),
    ];
    if bits > 1 {
        all.push((call("ucmp.T", "T %a, T %b"), |a, b| Some(a.unsigned.cmp(&b.unsigned) as i128 as u128)));
        all.push((call("scmp.T", "T %a, T %b"), |a, b| Some(a.signed.cmp(&b.signed) as i128 as u128)));
    }
    if bits.is_multiple_of(16) {
        all.push((call("bswap", "T %a"), |a, _| Some(a.unsigned.swap_bytes() >> (128 - a.bits))));
    }
    all
}

/// Mostly values at the edges, with anything in the bits above the width.
fn operand(random: &mut Rng, bits: u32) -> u128 {
    let noise = random.u128(..);
    let sign = 1u128 << (bits - 1);
    let (count, short) = (noise % u128::from(bits), noise >> random.u32(128 - bits..128));
    let value = [0, 1, u128::MAX, sign, sign - 1, noise, noise, count, count, short, short, !short];
    Int::new(bits, value[random.usize(..value.len())]).unsigned | noise.checked_shl(bits).unwrap_or(0)
}

const PRINT: &str = r#"@format = constant [16 x i8] c"%016llx%016llx\0A\00"
declare i32 @printf(ptr, ...)
define void @print(i128 %value) {
  %low = trunc i128 %value to i64
  %shifted = lshr i128 %value, 64
  %high = trunc i128 %shifted to i64
  call i32 (ptr, ...) @printf(ptr @format, i64 %high, i64 %low)
  ret void
}
"#;

#[test(each = WIDTHS)]
fn integers_compute_as_in_rust_at_width(bits: u32) {
    let (mut random, mut text, mut main, mut cases) =
        (Rng::with_seed(bits.into()), PRINT.to_owned(), String::new(), Vec::new());
    let cast = |op| if bits == 128 { "bitcast" } else { op };
    for (index, (code, answer)) in operations(bits).into_iter().enumerate() {
        let function = |name: &str, a: &str, b: &str, extend| {
            let (trunc, extend) = (cast("trunc"), cast(extend));
            let body = format!(
                "%a = {trunc} i128 {a} to T\n  %b = {trunc} i128 {b} to T\n  {code}\n  %w = {extend} T %r to i128"
            );
            format!("define void @{name}(i128 %x, i128 %y) {{\n  {body}\n  call void @print(i128 %w)\n  ret void\n}}\n")
                .replace('T', &format!("i{bits}"))
        };
        text += &function(&format!("op{index}"), "%x", "%y", "zext");
        for round in 0..24 {
            let (x, y) = (operand(&mut random, bits), operand(&mut random, bits));
            let Some(answer) = answer(Int::new(bits, x), Int::new(bits, y)).map(|r| Int::new(bits, r)) else {
                continue;
            };
            let (x, y) = ((x as i128).to_string(), (y as i128).to_string());
            let (name, expected) = match round {
                0..4 => {
                    let name = format!("op{index}.{round}");
                    text += &function(
                        &name,
                        if round & 1 == 0 { &x } else { "%x" },
                        if round & 2 == 0 { &y } else { "%y" },
                        "sext",
                    );
                    (name, answer.signed as u128)
                }
                _ => (format!("op{index}"), answer.unsigned),
            };
            let call = format!("call void @{name}(i128 {x}, i128 {y})");
            writeln!(main, "  {call}").unwrap();
            cases.push((call, format!("{expected:032x}")));
        }
    }
    check_generated(&format!("i{bits}.ll"), &format!("{text}define i32 @main() {{\n{main}  ret i32 0\n}}\n"), &cases);
}

/// The corrections of a long division are seldom needed, unless its digits are at their extremes.
#[test]
fn long_division_corrects_its_estimates() {
    let mut random = Rng::with_seed(1);
    let mut number = || {
        let digits = [(); 4].map(|()| [0, 1, 1 << 31, (1 << 31) - 1, !1, !0, random.u32(..)][random.usize(..7)]);
        digits.into_iter().fold(0, |high: u128, digit| high << 32 | u128::from(digit)) >> (32 * random.u32(..3))
    };
    let mut text = format!(
        "{PRINT}define void @divide(i128 %a, i128 %b) noinline {{\n  %q = udiv i128 %a, %b\n  \
         call void @print(i128 %q)\n  ret void\n}}\ndefine i32 @main() {{\n"
    );
    let mut cases = Vec::new();
    for (a, b) in (0..3000).map(|_| (number(), number().max(1))) {
        let call = format!("call void @divide(i128 {}, i128 {})", a as i128, b as i128);
        writeln!(text, "  {call}").unwrap();
        cases.push((call, format!("{:032x}", a / b)));
    }
    check_generated("division.ll", &format!("{text}  ret i32 0\n}}\n"), &cases);
}
