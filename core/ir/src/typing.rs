//! The types that each operation's operands must have. Instructions and constant expressions share these rules;
//! those that depend on the enclosing function or on a callee are the verifier's.

use super::{CastOp, Module, Op, OpaqueOp, RmwOp, Type, TypeData, Value, View};

/// A broken rule: a sentence with a `{}` for each of its types.
pub struct Mistyped(String, Vec<Type>);

impl Mistyped {
    pub fn describe(&self, name: impl Fn(Type) -> String) -> String {
        self.1.iter().fold(self.0.clone(), |sentence, &ty| sentence.replacen("{}", &format!("`{}`", name(ty)), 1))
    }
}

fn require(holds: bool, sentence: &str, types: &[Type]) -> Result<(), Mistyped> {
    if holds { Ok(()) } else { Err(Mistyped(sentence.to_owned(), types.to_vec())) }
}

impl Module {
    /// Checks an operation that gives `result` from `args`, whose types are `given`.
    pub fn check_operands(&self, op: &Op, result: Type, args: &[Value], given: &[Type]) -> Result<(), Mistyped> {
        let types = &self.types;
        // An operation that is opaque only for its types keeps its rules.
        let op = match op {
            Op::Opaque(opaque) if let OpaqueOp::Like(op) = &**opaque => op,
            _ => op,
        };
        let vector = |ty| require(self.length(ty).is_some(), "this instruction works on vectors, not on {}", &[ty]);
        let index = |ty| require(types.is_any_int(ty), "an index must be an integer, not {}", &[ty]);
        let as_long =
            |a, b| require(self.length(a) == self.length(b), "{} and {} must have the same number of lanes", &[a, b]);
        let address = |ty| require(types.is_pointer(ty), "an address must be a pointer, but this is {}", &[ty]);
        let condition = |ty| require(ty == Type::I1, "a condition must be `i1`, but this is {}", &[ty]);
        let alike = |a, b| require(a == b, "these operands must have one type, but they are {} and {}", &[a, b]);
        let floats = |ty| {
            require(
                types.is_any_float(types.scalar(ty)),
                "this instruction works on floating-point numbers, not on {}",
                &[ty],
            )
        };
        let integer = |ty| require(types.is_any_int(ty), "this instruction works on integers, not on {}", &[ty]);
        let integers = |ty| integer(types.scalar(ty)).or_else(|_| integer(ty));
        let storable = |ty| require(self.is_storable(ty), "memory cannot hold a {}", &[ty]);
        match (op, given) {
            (Op::Binary(op), &[left, right]) => alike(left, right).and(alike(left, result)).and(if op.is_float() {
                floats(left)
            } else {
                integers(left)
            }),
            (Op::FNeg, &[ty]) => floats(ty),
            (Op::FCmp(_), &[left, right]) => alike(left, right).and(floats(left)),
            (Op::ICmp(_), &[left, right]) => alike(left, right).and(address(types.scalar(left)).or(integers(left))),
            (Op::Cast(cast), &[from]) if *cast != CastOp::BitCast && self.length(from) != self.length(result) => {
                as_long(from, result)
            }
            (Op::Cast(cast), &[from]) => {
                let (allowed, purpose) = self.cast_rule(*cast, from, result);
                if allowed {
                    return Ok(());
                }
                let sentence = format!("`{}` {purpose}, so it cannot turn {{}} into {{}}", cast.keyword());
                Err(Mistyped(sentence, vec![from, result]))
            }
            (Op::Select, &[test, yes, no]) => condition(types.scalar(test))
                .and(if self.length(test).is_some() { as_long(test, yes) } else { Ok(()) })
                .and(alike(yes, no))
                .and(require(yes != Type::TOKEN, "`select` cannot choose a token", &[])),
            (Op::Phi, _) => require(result != Type::TOKEN, "a phi cannot choose a token", &[])
                .and(given.iter().try_for_each(|&ty| alike(result, ty))),
            (Op::ExtractValue(path), &[whole]) => {
                require(types.member_at(whole, path) == Some(result), "{} has no such member", &[whole])
            }
            (Op::InsertValue(path), &[whole, new]) => match types.member_at(whole, path) {
                Some(member) => require(member == new, "that member is {}, but the new value is {}", &[member, new]),
                None => require(false, "{} has no such member", &[whole]),
            },
            (Op::ExtractElement, &[whole, at]) => vector(whole).and(index(at)),
            (Op::InsertElement, &[whole, new, at]) => vector(whole).and(index(at)).and(require(
                types.scalar(whole) == new,
                "a lane of {} cannot hold {}",
                &[whole, new],
            )),
            (Op::ShuffleVector, &[left, right, _]) if let View::ShuffleVector(it) = View::of_expression(op, args) => {
                vector(left).and(alike(left, right)).and(require(
                    self.is_shuffle_mask(it.mask, left),
                    "the mask must be a constant vector of `i32`, each `poison` or the number of a lane of the two {}",
                    &[left],
                ))
            }
            (&Op::Alloca { element, .. }, &[count]) => storable(element)
                .and(require(!types.is_target(element, "x86_amx"), "a local cannot be a {}", &[element]))
                .and(require(types.is_any_int(count), "a count must be an integer, not {}", &[count])),
            (Op::Load(_), &[from]) => address(from).and(storable(result)),
            (Op::Store(_), &[value, to]) => address(to).and(storable(value)),
            (Op::GetElementPtr(_), [base, indices @ ..]) if let View::Gep(gep) = View::of_expression(op, args) => {
                let mut vectors = given.iter().filter(|&&ty| self.length(ty).is_some());
                let first = vectors.next().unwrap_or(base);
                address(types.scalar(*base))
                    .and(indices.iter().try_for_each(|&ty| index(types.scalar(ty))))
                    .and(vectors.chain([&result]).try_for_each(|&ty| as_long(*first, ty)))
                    .and(require(
                        !(matches!(types[gep.element], TypeData::Struct(_)) && types.is_scalable(gep.element)),
                        "{} holds a scalable vector, so its members have no fixed offsets",
                        &[gep.element],
                    ))
                    .and(require(
                        self.misfit_index(gep.element, gep.indices).is_none(),
                        "these indices lead to no member of {}: each after the first must go one level deeper, and a \
                         struct's field is chosen by a constant `i32`, counted from 0",
                        &[gep.element],
                    ))
            }
            (Op::AtomicRmw(op, _), &[to, value]) => address(to).and(match op {
                RmwOp::Xchg => Ok(()),
                RmwOp::FAdd | RmwOp::FSub => require(
                    types.is_float(value),
                    "this instruction works on `float` and `double`, not on {}",
                    &[value],
                ),
                _ => integer(value),
            }),
            (Op::CmpXchg(..), &[to, old, new]) => address(to).and(alike(old, new)).and(address(old).or(integer(old))),
            (Op::Br, &[test]) => condition(test),
            (Op::Switch, [value, cases @ ..]) => {
                integer(*value).and(cases.iter().try_for_each(|&case| alike(*value, case)))
            }
            (Op::Call(_), [callee, ..]) => address(*callee),
            (Op::Freeze | Op::Resume, [_]) | (Op::Br | Op::Fence(_) | Op::Unreachable, []) => Ok(()),
            (Op::Intrinsic(_) | Op::LandingPad { .. } | Op::Ret | Op::Opaque(_), _) => Ok(()),
            _ => require(false, "this has the wrong number of operands", &[]),
        }
    }

    /// The position of the first index of a `getelementptr` that chooses no member of the type that it steps into.
    pub fn misfit_index(&self, element: Type, indices: &[Value]) -> Option<usize> {
        let mut ty = element;
        for (position, &index) in indices.iter().enumerate().skip(1) {
            let member = match self.types[ty] {
                TypeData::Array(inner, _) | TypeData::Vector(inner, _) | TypeData::Scalable(inner, _) => Some(inner),
                _ => self
                    .splat_int(index)
                    .filter(|_| self.types.scalar(self.constant_type(index)) == Type::I32)
                    .and_then(|field| Some(self.types.member(ty, field.try_into().ok()?)?.0)),
            };
            let Some(member) = member else { return Some(position) };
            ty = member;
        }
        None
    }

    /// The lanes of a vector, and whether `vscale` multiplies them.
    fn length(&self, ty: Type) -> Option<(u32, bool)> {
        match self.types[ty] {
            TypeData::Vector(_, lanes) => Some((lanes, false)),
            TypeData::Scalable(_, lanes) => Some((lanes, true)),
            _ => None,
        }
    }

    /// The bits of what `bitcast` can take, and whether `vscale` multiplies them.
    fn width(&self, ty: Type) -> Option<(u64, bool)> {
        let (lanes, is_scalable) = self.length(ty).unwrap_or((1, false));
        let tile = self.types.is_target(ty, "x86_amx").then_some(8192);
        Some((self.types.bits(self.types.scalar(ty)).or(tile)? * u64::from(lanes), is_scalable))
    }

    /// A struct with a scalable vector has a size only if all its members are alike.
    fn is_storable(&self, ty: Type) -> bool {
        match &self.types[ty] {
            TypeData::Struct(body) if self.types.is_scalable(ty) => body.fields.iter().all(|&it| it == body.fields[0]),
            _ => self.types.is_sized(ty) || (self.types.has_unknown_size(ty) && !self.types.is_incomplete(ty)),
        }
    }

    fn is_shuffle_mask(&self, mask: Value, input: Type) -> bool {
        let (lanes, is_scalable) = self.length(input).unwrap_or_default();
        if is_scalable {
            return matches!(mask, Value::Zero(ty) | Value::Undef(ty) | Value::Poison(ty)
                if matches!(self.types[ty], TypeData::Scalable(Type::I32, _)));
        }
        let is_choice = |index| match self.constant_lane(mask, index) {
            Some(Value::Int(Type::I32, choice)) => (0..2 * i64::from(lanes)).contains(&choice),
            lane => matches!(lane, Some(Value::Undef(Type::I32) | Value::Poison(Type::I32))),
        };
        mask.is_constant() && self.types.lanes(self.constant_type(mask)).is_some_and(|lanes| (0..lanes).all(is_choice))
    }

    fn cast_rule(&self, cast: CastOp, from: Type, to: Type) -> (bool, &'static str) {
        let types = &self.types;
        let keeps_bits = self.width(from).is_some() && self.width(from) == self.width(to);
        let (from, to) = (types.scalar(from), types.scalar(to));
        let (ints, pointers) =
            (types.is_any_int(from) && types.is_any_int(to), types.is_pointer(from) && types.is_pointer(to));
        let (from_bits, to_bits) = (types.bits(from), types.bits(to));
        let floats = types.is_any_float(from) && types.is_any_float(to);
        match cast {
            CastOp::Trunc => (ints && from_bits > to_bits, "makes an integer narrower"),
            CastOp::ZExt | CastOp::SExt => (ints && from_bits < to_bits, "makes an integer wider"),
            CastOp::FpTrunc => (floats && from_bits > to_bits, "makes a floating-point number narrower"),
            CastOp::FpExt => (floats && from_bits < to_bits, "makes a floating-point number wider"),
            CastOp::FpToUi | CastOp::FpToSi => {
                (types.is_any_float(from) && types.is_any_int(to), "rounds a number to an integer")
            }
            CastOp::UiToFp | CastOp::SiToFp => {
                (types.is_any_int(from) && types.is_any_float(to), "makes an integer floating-point")
            }
            CastOp::PtrToAddr if from == Type::PTR && types.is_any_int(to) => {
                (to_bits == Some(types.target().index_bits), "gives an integer as wide as an address")
            }
            CastOp::PtrToInt | CastOp::PtrToAddr => {
                (types.is_pointer(from) && types.is_any_int(to), "makes a pointer an integer")
            }
            CastOp::IntToPtr => (types.is_any_int(from) && types.is_pointer(to), "makes an integer a pointer"),
            CastOp::AddrSpaceCast => (pointers && from != to, "moves a pointer to another address space"),
            CastOp::BitCast if types.is_pointer(from) || types.is_pointer(to) => {
                (from == to && keeps_bits, "leaves a pointer a pointer")
            }
            CastOp::BitCast => (keeps_bits, "keeps the number of bits"),
        }
    }
}
