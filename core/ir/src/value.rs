//! Operands. Scalar constants sit in the operand itself, so code can build and match them without a module.

use super::{Inst, Op, Symbol, Type};
use cranelift_entity::entity_impl;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Value {
    Param(u32),
    Inst(Inst),
    /// The address of a function, variable or alias.
    Global(Symbol),
    /// Sign-extended from the type's width, so `true` is -1. See [`Value::int`].
    Int(Type, i64),
    /// The bits of an `f64`, for `float` too.
    Float(Type, u64),
    /// `null`, `none` or `zeroinitializer`; never of an integer, a `float` or a `double`.
    Zero(Type),
    Undef(Type),
    Poison(Type),
    Const(Const),
}

impl Value {
    pub const TRUE: Value = Value::Int(Type::I1, -1);
    pub const FALSE: Value = Value::Int(Type::I1, 0);
    pub const NULL: Value = Value::Zero(Type::PTR);
    pub const NONE: Value = Value::Zero(Type::TOKEN);

    /// An integer of a type that is `bits` wide, wrapped to that width.
    pub fn int(ty: Type, bits: u32, value: i64) -> Value {
        let unused = 64 - bits.min(64);
        Value::Int(ty, value << unused >> unused)
    }

    /// The `float` that is nearest to a `double`. A NaN that fits keeps its bits, and so may stay signalling.
    pub fn float(number: f64) -> Value {
        let is_fitting_nan = number.is_nan() && number.to_bits().trailing_zeros() >= EXTRA_FRACTION;
        Value::Float(Type::FLOAT, if is_fitting_nan { number } else { f64::from(number as f32) }.to_bits())
    }

    pub fn bool(value: bool) -> Value {
        if value { Value::TRUE } else { Value::FALSE }
    }

    /// An integer constant, sign-extended from its width. So `true` is -1.
    pub fn as_int(self) -> Option<i64> {
        if let Value::Int(_, value) = self { Some(value) } else { None }
    }

    pub fn as_inst(self) -> Option<Inst> {
        if let Value::Inst(inst) = self { Some(inst) } else { None }
    }

    pub fn as_global(self) -> Option<Symbol> {
        if let Value::Global(symbol) = self { Some(symbol) } else { None }
    }

    /// Whether it means the same in every function.
    pub fn is_constant(self) -> bool {
        !matches!(self, Value::Param(_) | Value::Inst(_))
    }
}

/// How many more bits the fraction of a `double` has than that of a `float`.
const EXTRA_FRACTION: u32 = f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS;

/// The bits that memory holds for `Value::Float(ty, bits)`.
pub fn stored_float(ty: Type, bits: u64) -> u64 {
    match f64::from_bits(bits) {
        _ if ty != Type::FLOAT => bits,
        // A conversion would make a signalling NaN quiet, so the sign and the payload are moved by hand.
        number if number.is_nan() => bits >> 63 << 31 | bits >> EXTRA_FRACTION & 0x7fff_ffff,
        number => (number as f32).to_bits().into(),
    }
}

impl From<Inst> for Value {
    fn from(inst: Inst) -> Value {
        Value::Inst(inst)
    }
}

/// A handle to an interned [`Constant`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Const(u32);
entity_impl!(Const, "const");

/// A constant too big for an operand.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    /// An integer that an `i64` cannot hold, sign-extended, or the bits of a [`FloatFormat`](crate::FloatFormat).
    Wide(Type, i128),
    /// An array of `i8`, or an integer of over 128 bits with its lowest byte first.
    Bytes(Type, Vec<u8>),
    /// An array, vector or struct.
    Aggregate(Type, Vec<Value>),
    /// An instruction whose operands are all constant.
    Expr(Type, Op, Vec<Value>),
}

impl Constant {
    pub fn ty(&self) -> Type {
        match self {
            Constant::Wide(ty, _) | Constant::Bytes(ty, _) | Constant::Aggregate(ty, _) | Constant::Expr(ty, ..) => *ty,
        }
    }

    pub fn operands(&self) -> &[Value] {
        match self {
            Constant::Aggregate(_, operands) | Constant::Expr(_, _, operands) => operands,
            Constant::Wide(..) | Constant::Bytes(..) => &[],
        }
    }
}
