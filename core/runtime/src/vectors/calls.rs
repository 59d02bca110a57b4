//! Calls on vectors of the `llvm.*` functions that the IR has no operation for.
//!
//! These are known by their names, and nothing has verified their types. A call that does not fit stays as it is, and
//! is an unknown intrinsic to the engines.

use super::Scalariser;
use crate::linker::Linker;
use coroscope_ir::*;

/// Holds the widest lane.
const SCRATCH_BYTES: u64 = 16;

#[derive(Clone, Copy)]
pub(super) enum Callee {
    /// The runtime's function for one lane, such as that of `llvm.fma.f32` for `llvm.fma.v4f32`.
    ForOneLane(Value),
    Masked(Masked),
    /// `llvm.experimental.cttz.elts`: how many lanes come before the first that is not zero.
    LeadingZeroLanes(Value),
}

/// A load, store, gather or scatter that leaves out the lanes whose `mask` is false.
#[derive(Clone, Copy)]
pub(super) struct Masked {
    /// The address of the vector, or a vector of its lanes' addresses.
    address: Value,
    mask: Value,
    /// What is stored, or what a load gives in the lanes that it leaves out.
    vector: Value,
    /// The lanes that are left out use this memory instead, which spares a branch for each.
    scratch: Value,
}

impl Linker {
    pub(super) fn vector_callee(&mut self, function: &Function, data: &InstData) -> Option<Callee> {
        let name = self.module.symbol_name(data.callee()?.as_global()?).clone();
        let name = name.strip_prefix("llvm.").filter(|_| !data.is_invoke())?;
        let (types, args) = (&self.module.types, data.call_args());
        let type_of = |value| self.module.type_of(function, value);
        let lanes = args.iter().find_map(|&arg| types.lanes(type_of(arg)))?;
        let mut all_types = args.iter().map(|&arg| type_of(arg));
        if !all_types.all(|ty| types.lanes(ty).is_none_or(|count| count == lanes)) {
            return None;
        }
        let is_vector = |ty| types.lanes(ty) == Some(lanes);
        // Before LLVM 22, the alignment of a masked access was an argument too.
        match (&name.split('.').collect::<Vec<_>>()[..], args) {
            (["masked", kind @ ("load" | "gather"), ..], &[address, .., mask, vector])
            | (["masked", kind @ ("store" | "scatter"), ..], &[vector, address, .., mask]) => {
                let result = if matches!(*kind, "load" | "gather") { type_of(vector) } else { Type::VOID };
                let fits = types.is_pointer(types.scalar(type_of(address)))
                    && (is_vector(type_of(mask)) && types.scalar(type_of(mask)) == Type::I1)
                    && (is_vector(type_of(vector)) && !types.is_bit_packed(type_of(vector)))
                    && data.ty == result;
                fits.then(|| Callee::Masked(Masked { address, mask, vector, scratch: self.scratch() }))
            }
            (["experimental", "cttz", "elts", ..], &[vector, _]) => {
                let fits = types.is_int(data.ty) && types.is_int(types.scalar(type_of(vector)));
                fits.then_some(Callee::LeadingZeroLanes(vector))
            }
            (words, _) if types.unpacked(data.ty).into_iter().all(is_vector) => {
                let length = format!("v{lanes}");
                let words: Vec<_> = words.iter().map(|word| word.strip_prefix(&length).unwrap_or(word)).collect();
                let name = self.library.export(&format!("__coroscope.{}", words.join(".")))?;
                Some(Callee::ForOneLane(self.runtime(name)))
            }
            _ => None,
        }
    }

    fn scratch(&mut self) -> Value {
        const NAME: &str = "__coroscope.masked_lane";
        let ty = self.module.types.array(Type::I8, SCRATCH_BYTES);
        let header = Header::new(NAME, Linkage::Internal, Origin::default());
        self.add(Variable { header, ty, constant: false, initializer: Some(Value::Zero(ty)) })
    }
}

impl Scalariser<'_> {
    pub(super) fn call(&mut self, callee: Callee, data: &InstData) -> Vec<Value> {
        match callee {
            Callee::ForOneLane(callee) => self.repeat(data, |b, ty, args| b.call("", ty, callee, &args).into()),
            Callee::Masked(access) => self.masked(access, data.ty == Type::VOID),
            Callee::LeadingZeroLanes(vector) => {
                let lanes = self.all_lanes(vector);
                let mut count = self.b.module.int(data.ty, lanes.len() as i64);
                for (index, lane) in lanes.into_iter().enumerate().rev() {
                    let is_set = self.b.icmp("", IntPredicate::Ne, lane, Value::Int(self.b.type_of(lane), 0));
                    count = self.b.select("", is_set, self.b.module.int(data.ty, index as i64), count);
                }
                vec![count]
            }
        }
    }

    fn masked(&mut self, Masked { address, mask, vector, scratch }: Masked, stores: bool) -> Vec<Value> {
        let mut loaded = Vec::new();
        for (index, value) in (0..).zip(self.all_lanes(vector)) {
            let (ty, is_wanted) = (self.b.type_of(value), self.lane(mask, index));
            let place = match self.count(address) {
                Some(_) => self.lane(address, index),
                None => {
                    let args = [address, Value::Int(Type::I32, index.into())];
                    self.b.inst("", Op::GetElementPtr(ty), self.b.type_of(address), args).into()
                }
            };
            let place = self.select(is_wanted, place, scratch);
            if stores {
                self.b.store_aligned(value, place, 1);
            } else {
                let lane = self.b.load_aligned("", ty, place, 1);
                loaded.push(self.select(is_wanted, lane, value));
            }
        }
        loaded
    }
}
