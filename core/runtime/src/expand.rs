//! Intrinsics that are short for a few plain instructions, which no engine then needs to know.
//!
//! ```text
//!                                              %greater = zext (icmp ugt %a, %b) to i8
//! %order = call i8 @llvm.ucmp(%a, %b)    =>    %less = zext (icmp ult %a, %b) to i8
//!                                              %order = sub i8 %greater, %less
//! ```

use BinaryOp::*;
use Intrinsic::*;
use coroscope_ir::integer::mask;
use coroscope_ir::*;

pub(super) fn is_shorthand(intrinsic: Intrinsic) -> bool {
    matches!(intrinsic, FMulAdd | SCmp | UCmp | BitReverse | FpToSiSat | FpToUiSat)
        || matches!(intrinsic, SAddSat | UAddSat | SSubSat | USubSat | SShlSat | UShlSat)
}

/// Builds what `call` stands for. Its operands are scalars, of any width.
pub(super) fn expand(b: &mut Builder, call: Inst) -> Value {
    let data = b.function[call].clone();
    match (data.intrinsic().expect("only an intrinsic is a shorthand"), data.call_args()) {
        (FMulAdd, &[left, right, addend]) => {
            let product = b.binary("", FMul, left, right);
            b.binary("", FAdd, product, addend)
        }
        (SCmp, &[left, right]) => order(b, IntPredicate::Sgt, left, right, data.ty),
        (UCmp, &[left, right]) => order(b, IntPredicate::Ugt, left, right, data.ty),
        (BitReverse, &[value]) => reverse_bits(b, value),
        (FpToSiSat, &[number]) => nearest_integer(b, CastOp::FpToSi, number, data.ty),
        (FpToUiSat, &[number]) => nearest_integer(b, CastOp::FpToUi, number, data.ty),
        (intrinsic, _) => saturate(b, intrinsic, data.operands()),
    }
}

fn order(b: &mut Builder, greater: IntPredicate, left: Value, right: Value, ty: Type) -> Value {
    let [greater, less] = [(left, right), (right, left)].map(|(first, second)| {
        let holds = b.icmp("", greater, first, second);
        b.resize("", holds, ty)
    });
    b.binary("", Sub, greater, less)
}

fn width(b: &Builder, ty: Type) -> u32 {
    b.module.types.int_bits(ty).expect("the verifier checked the type")
}

/// Swaps neighbouring bits, then pairs, and so on up to the halves of the next power of two.
fn reverse_bits(b: &mut Builder, value: Value) -> Value {
    let ty = b.type_of(value);
    let (bits, padded) = (width(b, ty), width(b, ty).next_power_of_two());
    let wide = b.module.types.int(padded);
    let mut value = b.resize("", value, wide);
    for run in (0..padded.ilog2()).map(|level| 1 << level) {
        // 0x5555..., 0x3333..., 0x0f0f... and so on.
        let (every_other, count) = (b.module.wide_int(wide, u128::MAX / ((1 << run) + 1)), b.module.int(wide, run));
        let (low, shifted) = (b.binary("", And, value, every_other), b.binary("", LShr, value, count));
        let (raised, lowered) = (b.binary("", Shl, low, count), b.binary("", And, shifted, every_other));
        value = b.binary("", Or, raised, lowered);
    }
    let value = b.binary("", LShr, value, b.module.int(wide, (padded - bits).into()));
    b.resize("", value, ty)
}

/// The least and the greatest integer of a type.
fn limits(b: &mut Builder, ty: Type, is_signed: bool) -> [Value; 2] {
    let greatest = mask(width(b, ty)) >> u32::from(is_signed);
    [!greatest, greatest].map(|bits| b.module.wide_int(ty, bits))
}

fn saturate(b: &mut Builder, intrinsic: Intrinsic, [left, right]: [Value; 2]) -> Value {
    let (ty, is_signed) = (b.type_of(left), matches!(intrinsic, SAddSat | SSubSat | SShlSat));
    let ([least, greatest], zero) = (limits(b, ty, is_signed), Value::Int(ty, 0));
    let (result, overflows) = match intrinsic {
        SAddSat => with_overflow(b, SAddWithOverflow, left, right),
        UAddSat => with_overflow(b, UAddWithOverflow, left, right),
        SSubSat => with_overflow(b, SSubWithOverflow, left, right),
        USubSat => with_overflow(b, USubWithOverflow, left, right),
        _ => {
            let shifted = b.binary("", Shl, left, right);
            let restored = b.binary("", if is_signed { AShr } else { LShr }, shifted, right);
            (shifted, b.icmp("", IntPredicate::Ne, restored, left))
        }
    };
    // A signed result can leave the range only on the side where `left` is.
    let is_low = if is_signed { b.icmp("", IntPredicate::Slt, left, zero) } else { Value::bool(intrinsic == USubSat) };
    let limit = b.select("", is_low, least, greatest);
    b.select("", overflows, limit, result)
}

fn with_overflow(b: &mut Builder, intrinsic: Intrinsic, left: Value, right: Value) -> (Value, Value) {
    let ty = b.type_of(left);
    let pair_type = b.module.types.tuple(vec![ty, Type::I1]);
    let pair = b.intrinsic("", intrinsic, pair_type, [left, right]).into();
    let mut member = |index, ty| b.inst("", Op::ExtractValue([index].into()), ty, [pair]).into();
    (member(0, ty), member(1, Type::I1))
}

/// The plain conversion is poison out of range, but then it is not selected.
fn nearest_integer(b: &mut Builder, cast: CastOp, number: Value, ty: Type) -> Value {
    let (float, is_signed) = (b.type_of(number), cast == CastOp::FpToSi);
    let ([least, greatest], end) = (limits(b, ty, is_signed), 2f64.powi(width(b, ty) as i32 - i32::from(is_signed)));
    let constant = |it: f64| if float == Type::FLOAT { Value::float(it) } else { Value::Float(float, it.to_bits()) };
    let exceptions = [
        (FloatPredicate::Ole, constant(if is_signed { -end } else { 0.0 }), least),
        (FloatPredicate::Oge, constant(end), greatest),
        (FloatPredicate::Uno, number, Value::Int(ty, 0)),
    ];
    exceptions.into_iter().fold(b.cast("", cast, number, ty), |otherwise, (predicate, bound, result)| {
        let holds = b.inst("", Op::FCmp(predicate), Type::I1, [number, bound]).into();
        b.select("", holds, result, otherwise)
    })
}
