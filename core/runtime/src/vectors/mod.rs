//! Scalarises: makes each computation on vectors one computation for each lane.
//!
//! ```text
//!                                        %a = load <2 x i32>, ptr %p
//! %a = load <2 x i32>, ptr %p            %b.0 = add i32 (extractelement %a, 0), 1
//! %b = add <2 x i32> %a, <1, 2>    =>    %b.1 = add i32 (extractelement %a, 1), 2
//! %c = call @llvm.vector.reduce.mul(%b)  %c = mul i32 %b.0, %b.1
//! ```
//!
//! What only moves a vector stays as it is: loads, stores, phis, calls, `bitcast` and the members of structs. So no
//! function changes its type, and no block is split. A result is put together as a vector only if one of those uses it.
//! A poison lane spoils only what is computed from that lane.

mod calls;
mod packing;

use super::linker::Linker;
use super::maths::substitute;
use calls::Callee;
use coroscope_ir::analysis::block_order;
use coroscope_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

/// The index of an `extractelement` or `insertelement` in a linked module, where each is a constant within range.
pub fn lane_number(index: Value) -> u32 {
    index.as_int().expect("the linker leaves only constant indices") as u32
}

/// How an instruction is scalarised.
#[derive(Clone, Copy)]
enum Rule {
    /// It is repeated for each lane.
    Repeat,
    /// It picks lanes, or reduces them to one.
    Rearrange,
    Call(Callee),
}

impl Linker {
    pub(super) fn scalarise(&mut self, function: &mut Function) {
        let mut rules = FxHashMap::default();
        for (inst, data) in function.instructions() {
            rules.extend(self.rule(function, data).map(|rule| (inst, rule)));
        }
        if rules.is_empty() {
            return;
        }
        let staying = function.instructions().filter(|(inst, _)| !rules.contains_key(inst));
        let mut needed_whole: FxHashSet<_> = staying.flat_map(|(_, data)| data.args.iter().copied()).collect();
        needed_whole.extend(function.marks.iter().filter_map(|(_, mark)| mark.state.operand()));

        // In this order the lanes of each value are known before its uses.
        let order: Vec<_> = block_order(function).into_iter().flat_map(|block| function[block].insts.clone()).collect();
        let b = Builder::new(&mut self.module, function, Origin::default());
        let mut scalariser = Scalariser { b, lanes: FxHashMap::default() };
        let mut patch = Patch::default();
        for inst in order {
            if let Some(rule) = rules.remove(&inst) {
                let result = scalariser.instruction(inst, rule, needed_whole.contains(&inst.into()));
                substitute(&mut scalariser.b, &mut patch, inst, result);
            }
        }
        // Nothing leads to those that are left.
        rules.into_keys().for_each(|inst| patch.replace(inst, Value::Poison(function[inst].ty)));
        patch.apply(function);
    }

    fn rule(&mut self, function: &Function, data: &InstData) -> Option<Rule> {
        let is_vector = |value| self.module.types.lanes(self.module.type_of(function, value)).is_some();
        let is_repeated = match data.view() {
            View::ExtractElement(_) | View::InsertElement(_) | View::ShuffleVector(_) => return Some(Rule::Rearrange),
            View::OtherIntrinsic(it) if it.family() == Family::Reduction => return Some(Rule::Rearrange),
            View::Call(_) => return self.vector_callee(function, data).map(Rule::Call),
            View::Select(select) => is_vector(select.condition),
            View::Cast(cast) => cast.op != CastOp::BitCast && is_vector(cast.value),
            View::Binary(_) | View::FNeg(_) | View::ICmp(_) | View::FCmp(_) | View::Gep(_) => {
                self.module.types.lanes(data.ty).is_some()
            }
            View::OtherIntrinsic(it) if matches!(it.family(), Family::Integer | Family::Float) => {
                data.args.iter().any(|&arg| is_vector(arg))
            }
            _ => false,
        };
        is_repeated.then_some(Rule::Repeat)
    }
}

struct Scalariser<'a> {
    b: Builder<'a>,
    /// Of each vector that a scalarised instruction gave.
    lanes: FxHashMap<Value, Vec<Value>>,
}

impl Scalariser<'_> {
    /// Gives the result, unless that is a vector and only its lanes are needed.
    fn instruction(&mut self, inst: Inst, rule: Rule, is_needed_whole: bool) -> Option<Value> {
        let data = self.b.function[inst].clone();
        self.b.origin = data.origin;
        let results = match rule {
            Rule::Repeat => self.repeat(&data, |b, ty, args| {
                let lane = b.inst("", data.op.clone(), ty, args);
                b.function[lane].flags = data.flags;
                lane.into()
            }),
            Rule::Rearrange => self.rearrange(&data),
            Rule::Call(callee) => self.call(callee, &data),
        };
        match self.b.module.types[data.ty] {
            TypeData::Vector(..) => {
                let whole = is_needed_whole.then(|| self.join(data.ty, &results));
                self.lanes.insert(inst.into(), results);
                whole
            }
            TypeData::Struct(_) => Some(self.join_fields(data.ty, &results)),
            _ => results.first().copied(),
        }
    }

    /// Lets `build` make each lane's result, from its type and its operands. A scalar operand serves every lane.
    fn repeat(&mut self, data: &InstData, build: impl Fn(&mut Builder, Type, Vec<Value>) -> Value) -> Vec<Value> {
        let count = data.call_args().iter().find_map(|&arg| self.count(arg)).unwrap_or(0);
        let types = &mut self.b.module.types;
        let ty = match types.is_aggregate(data.ty) {
            true => types.tuple(types.unpacked(data.ty).into_iter().map(|field| types.scalar(field)).collect()),
            false => types.scalar(data.ty),
        };
        let result = |index| {
            let args = data.call_args().iter().map(|&arg| self.lane(arg, index)).collect();
            build(&mut self.b, ty, args)
        };
        (0..count).map(result).collect()
    }

    /// Makes a struct of vectors from one struct for each lane, as `with.overflow` gives.
    fn join_fields(&mut self, ty: Type, results: &[Value]) -> Value {
        let mut fields = Vec::new();
        for (index, field) in (0..).zip(self.b.module.types.unpacked(ty)) {
            let (op, lane) = (Op::ExtractValue([index].into()), self.b.module.types.scalar(field));
            let lanes: Vec<_> = results.iter().map(|&it| self.b.inst("", op.clone(), lane, [it]).into()).collect();
            fields.push(self.join(field, &lanes));
        }
        self.b.pack("", ty, &fields)
    }

    fn rearrange(&mut self, data: &InstData) -> Vec<Value> {
        let poison = Value::Poison(self.b.module.types.scalar(data.ty));
        match data.view() {
            View::ExtractElement(view::ExtractElement { vector, index }) => {
                let mut result = poison;
                for at in 0..self.count(vector).unwrap_or(0) {
                    let is_chosen = self.is_index(index, at);
                    if is_chosen != Value::FALSE {
                        let lane = self.lane(vector, at);
                        result = self.select(is_chosen, lane, result);
                    }
                }
                vec![result]
            }
            View::InsertElement(view::InsertElement { vector, value, index }) => {
                let old = self.all_lanes(vector);
                let new = |(at, old)| {
                    let is_chosen = self.is_index(index, at);
                    self.select(is_chosen, value, old)
                };
                (0..).zip(old).map(new).collect()
            }
            View::ShuffleVector(view::ShuffleVector { left, right, mask }) => {
                let (choices, mask) = ([self.all_lanes(left), self.all_lanes(right)].concat(), self.all_lanes(mask));
                // Clang pads a short vector of `bool` to a byte in this way, and libc++'s `std::find` reads that byte.
                let padding = if poison == Value::Poison(Type::I1) { Value::FALSE } else { poison };
                mask.into_iter().map(|at| at.as_int().map_or(padding, |at| choices[at as usize])).collect()
            }
            _ => self.reduce(data).into_iter().collect(),
        }
    }

    /// Combines the lanes from the first to the last, after the starting value if there is one.
    fn reduce(&mut self, data: &InstData) -> Option<Value> {
        use Intrinsic::*;
        let op = match data.intrinsic()? {
            ReduceAdd => Op::Binary(BinaryOp::Add),
            ReduceMul => Op::Binary(BinaryOp::Mul),
            ReduceAnd => Op::Binary(BinaryOp::And),
            ReduceOr => Op::Binary(BinaryOp::Or),
            ReduceXor => Op::Binary(BinaryOp::Xor),
            ReduceFAdd => Op::Binary(BinaryOp::FAdd),
            ReduceFMul => Op::Binary(BinaryOp::FMul),
            ReduceSMax => Op::Intrinsic(SMax),
            ReduceSMin => Op::Intrinsic(SMin),
            ReduceUMax => Op::Intrinsic(UMax),
            ReduceUMin => Op::Intrinsic(UMin),
            ReduceFMax => Op::Intrinsic(MaxNum),
            ReduceFMin => Op::Intrinsic(MinNum),
            ReduceFMaximum => Op::Intrinsic(Maximum),
            _ => Op::Intrinsic(Minimum),
        };
        let terms: Vec<_> = data.args.iter().flat_map(|&arg| self.all_lanes(arg)).collect();
        terms.into_iter().reduce(|so_far, lane| self.b.inst("", op.clone(), data.ty, [so_far, lane]).into())
    }

    /// Whether an index, which has no sign, is `at`.
    fn is_index(&mut self, index: Value, at: u32) -> Value {
        let ty = self.b.type_of(index);
        let fits = self.b.module.types.int_bits(ty).is_some_and(|bits| at.unbounded_shr(bits) == 0);
        match self.b.module.int(ty, at.into()) {
            at if !fits || index.as_int().is_some() => Value::bool(fits && index == at),
            at => self.b.icmp("", IntPredicate::Eq, index, at),
        }
    }

    fn select(&mut self, condition: Value, yes: Value, no: Value) -> Value {
        match condition {
            Value::TRUE => yes,
            Value::FALSE => no,
            _ => self.b.select("", condition, yes, no),
        }
    }

    fn count(&self, vector: Value) -> Option<u32> {
        self.b.module.types.lanes(self.b.type_of(vector))
    }

    /// A scalar is each of its own lanes.
    fn lane(&mut self, vector: Value, index: u32) -> Value {
        match self.lanes.get(&vector) {
            Some(lanes) => lanes[index as usize],
            None if self.count(vector).is_none() => vector,
            None => self.b.module.constant_lane(vector, index).unwrap_or_else(|| self.extract(vector, index)),
        }
    }

    fn all_lanes(&mut self, vector: Value) -> Vec<Value> {
        (0..self.count(vector).unwrap_or(1)).map(|index| self.lane(vector, index)).collect()
    }
}
