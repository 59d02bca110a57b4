//! Escape analysis, backwards: where each pointer points, and all that a function does to each object.
//!
//! The effect of each use is added to every object that its pointer may come from. At a phi or a `select` the walk goes
//! on only if that value has learnt something new. An [`Effect`] has six flags, so this happens at most six times
//! for each value, and the analysis takes linear time however the phis are tangled.

use super::{Effect, derives_pointer};
use crate::{Block, Function, Inst, Module, Op, Type, Value};
use cranelift_entity::SecondaryMap;

/// A pointer into `object`, which lies `offset` bytes past `base`. The two differ if an index is not constant.
///
/// The object is the value at the start of a chain of `getelementptr`s, which LLVM calls the underlying object. It
/// may be a phi or a loaded pointer, so two different objects may yet be the same memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    pub object: Value,
    pub base: Value,
    pub offset: i64,
}

pub struct Pointers {
    /// For each `getelementptr`.
    addresses: SecondaryMap<Inst, Option<Address>>,
    effects: Effects,
}

impl Pointers {
    /// `order` has the function's blocks in reverse postorder.
    pub fn new(module: &Module, function: &Function, order: &[Block]) -> Pointers {
        let insts = || order.iter().flat_map(|&block| &function[block].insts).map(|&inst| (inst, &function[inst]));
        let addresses = SecondaryMap::with_capacity(function.insts.len());
        let mut pointers = Pointers { addresses, effects: Effects::default() };

        // In reverse postorder, the address of a base is known before that of any `getelementptr` that uses it.
        for (inst, data) in insts() {
            let Some(gep) = data.as_gep() else { continue };
            let base = pointers.address(gep.base);
            pointers.addresses[inst] = Some(match constant_offset(module, gep.element, gep.indices) {
                Some(bytes) => Address { offset: base.offset.wrapping_add(bytes), ..base },
                None => Address { object: base.object, base: inst.into(), offset: 0 },
            });
        }

        let mut effects = Effects::new(function);
        for (_, data) in insts() {
            for (operand, &pointer) in data.args.iter().enumerate() {
                let object = pointers.address(pointer).object;
                // Nothing is worse than an escape, so the other uses of such an object need not be looked at.
                if is_tracked(module, function, object) && !effects.on(object).escapes {
                    let effect = Effect::of(module, data, operand);
                    pointers.visit_objects(function, pointer, |object| effects.add(object, effect));
                }
            }
        }
        Pointers { effects, ..pointers }
    }

    pub fn address(&self, pointer: Value) -> Address {
        let derived = pointer.as_inst().and_then(|inst| self.addresses[inst]);
        derived.unwrap_or(Address { object: pointer, base: pointer, offset: 0 })
    }

    /// All that the function does to an alloca, or through a pointer parameter.
    pub fn effect_on(&self, object: Value) -> Effect {
        self.effects.on(object)
    }

    /// Whether this is an alloca that only the function's own instructions can reach, and only by pointers that have
    /// it as their [`Address::object`]. No access through any other pointer can then touch it.
    pub fn is_private(&self, function: &Function, object: Value) -> bool {
        let effect = self.effect_on(object);
        is_alloca(function, object) && !effect.captures && !effect.merges
    }

    /// Calls `visit` with the object of `pointer`. If that merges other pointers and `visit` gives true, the walk goes
    /// on to their objects. Phis can form a cycle, so `visit` must give false once an object has nothing new.
    pub fn visit_objects(&self, function: &Function, pointer: Value, mut visit: impl FnMut(Value) -> bool) {
        let mut worklist = Vec::new();
        let mut next = Some(pointer);
        while let Some(pointer) = next {
            let object = self.address(pointer).object;
            if visit(object)
                && let Some(merge) = function.definition(object).filter(|data| derives_pointer(data))
            {
                worklist.extend_from_slice(&merge.args);
            }
            next = worklist.pop();
        }
    }
}

/// The effects found so far on each parameter and instruction.
#[derive(Default)]
struct Effects {
    on_params: Vec<Effect>,
    on_insts: SecondaryMap<Inst, Effect>,
}

impl Effects {
    fn new(function: &Function) -> Effects {
        let on_insts = SecondaryMap::with_capacity(function.insts.len());
        Effects { on_params: vec![Effect::NONE; function.params.len()], on_insts }
    }

    fn on(&self, object: Value) -> Effect {
        match object {
            Value::Param(index) => self.on_params[index as usize],
            Value::Inst(inst) => self.on_insts[inst],
            _ => Effect::ESCAPE,
        }
    }

    /// Gives whether the effect was new to the object.
    fn add(&mut self, object: Value, effect: Effect) -> bool {
        let known = match object {
            Value::Param(index) => &mut self.on_params[index as usize],
            Value::Inst(inst) => &mut self.on_insts[inst],
            _ => return false,
        };
        let before = *known;
        *known = before | effect;
        *known != before
    }
}

/// Whether an object is a parameter or an alloca, or may stand for one.
fn is_tracked(module: &Module, function: &Function, object: Value) -> bool {
    match function.definition(object) {
        Some(data) => matches!(data.op, Op::Alloca { .. }) || (derives_pointer(data) && !module.types.is_int(data.ty)),
        None => matches!(object, Value::Param(_)),
    }
}

pub fn is_alloca(function: &Function, value: Value) -> bool {
    function.definition(value).is_some_and(|data| matches!(data.op, Op::Alloca { .. }))
}

/// The bytes that a `getelementptr` adds, if its indices are constant.
pub fn constant_offset(module: &Module, element: Type, indices: &[Value]) -> Option<i64> {
    if indices.iter().any(|index| index.as_int().is_none()) {
        return None;
    }
    let (offset, _) = module.address_terms(element, indices)?;
    Some(offset)
}
