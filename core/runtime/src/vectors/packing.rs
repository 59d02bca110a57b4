//! Puts vectors together and takes them apart, as values and as constants.
//!
//! The lanes of a bit-packed vector such as `<8 x i1>` have no offsets in bytes, which the engines go by. Such a vector
//! is therefore cast to a carrier of the same bits: an integer, or a vector of bytes if no integer is wide enough.

use super::Scalariser;
use crate::linker::Linker;
use coroscope_ir::diag::{Code, Diagnostic};
use coroscope_ir::*;
use coroscope_llvm::type_name;

/// The type that carries the bits of a bit-packed vector.
fn carrier(types: &mut Types, vector: Type) -> Option<Type> {
    match types.bits(vector)? as u32 {
        bits @ ..=128 => Some(types.int(bits)),
        bits => bits.is_multiple_of(8).then(|| types.intern(TypeData::Vector(Type::I8, bits / 8))),
    }
}

fn lane_bits(types: &Types, ty: Type) -> u32 {
    types.bits(types.scalar(ty)).expect("a lane is a number or a pointer") as u32
}

/// A row of bits is cut once into pieces of `from` bits, and once into pieces of `to` bits. Gives each piece of the
/// first kind that overlaps piece `index` of the second, and how many bits higher it begins.
fn overlaps(from: u32, to: u32, index: u32) -> impl Iterator<Item = (u32, i64)> {
    let start = index * to;
    (start / from..(start + to).div_ceil(from)).map(move |piece| (piece, i64::from(piece * from) - i64::from(start)))
}

impl Scalariser<'_> {
    pub(super) fn join(&mut self, ty: Type, lanes: &[Value]) -> Value {
        if !self.b.module.types.is_bit_packed(ty) {
            let insert = |whole, (index, &lane)| {
                self.b.inst("", Op::InsertElement, ty, [whole, lane, Value::Int(Type::I32, index)]).into()
            };
            return (0..).zip(lanes).fold(Value::Poison(ty), insert);
        }
        let Some(carrier) = self.carrier(ty) else { return Value::Poison(ty) };
        let piece = |this: &mut Self, index| this.regroup(ty, carrier, index, &|_, lane| lanes[lane as usize]);
        let bits = match self.b.module.types.lanes(carrier) {
            Some(count) => {
                let bytes: Vec<_> = (0..count).map(|index| piece(self, index)).collect();
                self.join(carrier, &bytes)
            }
            None => piece(self, 0),
        };
        self.b.cast("", CastOp::BitCast, bits, ty)
    }

    pub(super) fn extract(&mut self, vector: Value, index: u32) -> Value {
        let ty = self.b.type_of(vector);
        let lane = self.b.module.types.scalar(ty);
        if !self.b.module.types.is_bit_packed(ty) {
            return self.b.inst("", Op::ExtractElement, lane, [vector, Value::Int(Type::I32, index.into())]).into();
        }
        let Some(carrier) = self.carrier(ty) else { return Value::Poison(lane) };
        let bits = self.b.cast("", CastOp::BitCast, vector, carrier);
        self.regroup(carrier, ty, index, &|this, piece| this.lane(bits, piece))
    }

    /// If there is none, the run stops here.
    fn carrier(&mut self, vector: Type) -> Option<Type> {
        let carrier = carrier(&mut self.b.module.types, vector);
        if carrier.is_none() {
            let name = type_name(self.b.module, vector);
            let message =
                format!("coroscope cannot run this with `{name}`: a vector of over 128 bits must fill whole bytes");
            self.b.inst("", OpaqueOp::Stop(message.into()).into(), Type::VOID, []);
        }
        carrier
    }

    /// Lane `index` of the `to` that has the bits of a `from`, whose lanes `source` gives.
    fn regroup(&mut self, from: Type, to: Type, index: u32, source: &dyn Fn(&mut Self, u32) -> Value) -> Value {
        let types = &self.b.module.types;
        let (ty, overlaps) = (types.scalar(to), overlaps(lane_bits(types, from), lane_bits(types, to), index));
        let mut result = None;
        for (piece, distance) in overlaps {
            let (mut part, b) = (source(self, piece), &mut self.b);
            if distance < 0 {
                part = b.binary("", BinaryOp::LShr, part, b.module.int(b.type_of(part), -distance));
            }
            part = b.resize("", part, ty);
            if distance > 0 {
                part = b.binary("", BinaryOp::Shl, part, b.module.int(ty, distance));
            }
            result = Some(result.map_or(part, |lower| b.binary("", BinaryOp::Or, lower, part)));
        }
        result.expect("a lane has a bit")
    }
}

impl Linker {
    /// A constant as the engines take it: an expression on vectors is one for each lane, and a bit-packed vector is a
    /// cast of its carrier.
    pub(crate) fn plain_constant(&mut self, constant: Const, user: Option<Origin>) -> Constant {
        let constant = self.module.constant(constant).clone();
        let ty = constant.ty();
        let Some(count) = self.module.types.lanes(ty) else { return constant };
        let plain = match constant {
            Constant::Expr(_, Op::Cast(CastOp::BitCast), _) => return constant,
            Constant::Aggregate(..) if !self.module.types.is_bit_packed(ty) => return constant,
            Constant::Aggregate(_, ref lanes) => pack_constant(&mut self.module, ty, lanes),
            _ => {
                let whole = self.module.intern(constant.clone());
                let lanes: Option<_> = (0..count).map(|index| constant_lane(&mut self.module, whole, index)).collect();
                lanes.filter(|_| !self.module.types.is_bit_packed(ty)).map(|lanes| Constant::Aggregate(ty, lanes))
            }
        };
        plain.unwrap_or_else(|| {
            let (span, name) = (self.module.span(user.unwrap_or_default()), type_name(&self.module, ty));
            let error =
                Diagnostic::error(Code::Unsupported, span, format!("a program cannot run with this constant `{name}`"));
            self.diagnostics
                .push(error.with_help("List its lanes as numbers. Over 128 bits, they must fill whole bytes."));
            constant
        })
    }
}

/// This recurses over the nesting of expressions, which the parser has bounded.
fn constant_lane(module: &mut Module, value: Value, index: u32) -> Option<Value> {
    let ty = module.constant_type(value);
    match value {
        _ if module.types.lanes(ty).is_none() => Some(value),
        Value::Const(constant) if let Constant::Expr(_, op, args) = module.constant(constant).clone() => {
            let args = args.into_iter().map(|arg| constant_lane(module, arg, index)).collect::<Option<_>>()?;
            (op != Op::Cast(CastOp::BitCast)).then(|| module.intern(Constant::Expr(module.types.scalar(ty), op, args)))
        }
        _ => module.constant_lane(value, index),
    }
}

fn pack_constant(module: &mut Module, ty: Type, lanes: &[Value]) -> Option<Constant> {
    let carrier = carrier(&mut module.types, ty)?;
    let (from, to) = (lane_bits(&module.types, ty), lane_bits(&module.types, carrier));
    let mut pieces = Vec::new();
    for index in 0..module.types.lanes(carrier).unwrap_or(1) {
        let mut bits = 0;
        for (lane, distance) in overlaps(from, to, index) {
            let lane = match lanes[lane as usize] {
                Value::Undef(_) | Value::Poison(_) => 0,
                number => module.wide_value(number)?,
            };
            let lane = lane as u128 & integer::mask(from);
            bits |= if distance < 0 { lane >> -distance } else { lane << distance };
        }
        pieces.push(module.wide_int(module.types.scalar(carrier), bits));
    }
    let bits = if let [only] = pieces[..] { only } else { module.intern(Constant::Aggregate(carrier, pieces)) };
    Some(Constant::Expr(ty, Op::Cast(CastOp::BitCast), vec![bits]))
}
