//! The state at a recording's present moment: the stack, and the live frames, with values by name.

use super::Recording;
use super::outline::{Coroutine, local_type};
use super::show::{Bytes, Shower, TypedValue, UNSET};
use crate::cell::Cell;
use crate::memory::Kind;
use crate::program::{Callee, Role};
use coroscope_ir::analysis::Abi;
use coroscope_ir::debug_info::Variable;
use coroscope_ir::frame::{InFrame, Slot};
use coroscope_ir::{Function, Name, Op, Origin, Symbol, Type, Value};
use rustc_hash::FxHashSet;

/// How many values of one activation are listed.
const VALUES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedValue {
    pub name: Name,
    pub variable: Option<Variable>,
    pub value: TypedValue,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StackEntry {
    /// How many callers it has.
    pub depth: usize,
    pub function: Symbol,
    /// Of the instruction that is next or, in a caller, the call.
    pub origin: Origin,
    pub lane: Option<usize>,
    /// Those that have been set. A local stands for what it holds.
    pub values: Vec<NamedValue>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Running,
    Suspended,
    /// At its final suspend.
    Done,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LiveFrame {
    pub lane: usize,
    pub address: u64,
    pub is_on_heap: bool,
    pub standing: Standing,
    /// Whether the values are in the frame, and not still in registers and locals that the interpreter keeps.
    pub is_spilled: bool,
    /// One for each slot of the frame, if the coroutine is ever given one. A value that this stage lacks is unset.
    pub values: Vec<NamedValue>,
    /// The variables of the source that are in scope.
    pub variables: Vec<NamedValue>,
    /// The suspend that it stands at, or the instruction that it runs.
    pub origin: Origin,
}

impl Recording {
    /// The program's own activations, innermost first.
    pub fn stack(&self) -> impl Iterator<Item = StackEntry> {
        self.stack_of(&|_| true)
    }

    /// Those of the `wanted` functions.
    pub fn stack_of(&self, wanted: &dyn Fn(Symbol) -> bool) -> impl Iterator<Item = StackEntry> {
        let shower = self.shower();
        self.calls(wanted).map(move |(depth, function, origin)| {
            let activation = self.now().activation(depth);
            let values = self.values(&shower, activation.callee, &activation.registers);
            StackEntry { depth, function, origin, lane: self.lanes.of_activation(activation.entered), values }
        })
    }

    /// How many there are of those.
    pub fn depth(&self, wanted: &dyn Fn(Symbol) -> bool) -> usize {
        self.calls(wanted).count()
    }

    fn calls(&self, wanted: &dyn Fn(Symbol) -> bool) -> impl Iterator<Item = (usize, Symbol, Origin)> {
        (0..=self.now().depth()).rev().zip(self.now().stack()).filter_map(move |(depth, call)| {
            let function = self.program.targets[self.now().activation(depth).callee as usize].symbol;
            (call.origin != Origin::default() && wanted(function)).then_some((depth, function, call.origin))
        })
    }

    /// The lanes that have a frame, oldest first.
    pub fn live_lanes(&self) -> impl Iterator<Item = usize> {
        self.frame_addresses().map(|(lane, _)| lane)
    }

    /// The frames of those of these lanes that have one.
    pub fn frames(&self, lanes: impl IntoIterator<Item = usize>) -> Vec<LiveFrame> {
        let (now, shower) = (self.now(), self.shower());
        let running: FxHashSet<_> =
            (0..=now.depth()).filter_map(|depth| self.lanes.of_activation(now.activation(depth).entered)).collect();
        let frame = |lane: usize| {
            let (address, symbol) = (self.lanes.all[lane].live_frame(now)?, self.lanes.all[lane].coroutine?);
            let coroutine = &self.outline.coroutines[&symbol];
            let is_done = coroutine.abi == Abi::Switch && now.pointer_at(address) == Some(Cell::ZERO);
            let resting = if is_done { Standing::Done } else { Standing::Suspended };
            Some(LiveFrame {
                lane,
                address: address.bits,
                is_on_heap: now.memory().peek(address).is_some_and(|(slot, _)| now.memory()[slot].kind == Kind::Heap),
                standing: if running.contains(&lane) { Standing::Running } else { resting },
                is_spilled: coroutine.is_spilled,
                values: self.frame_values(&shower, lane, symbol, address),
                variables: self.frame_values(&shower, lane, symbol, address),
                origin: Origin::default(),
            })
        };
        lanes.into_iter().filter_map(frame).collect()
    }

    fn frame_addresses(&self) -> impl Iterator<Item = (usize, Cell)> {
        self.lanes.all.iter().enumerate().filter_map(|(index, lane)| Some((index, lane.live_frame(self.now())?)))
    }

    pub(super) fn shower(&self) -> Shower<'_> {
        Shower::new(&self.program, self.now(), &self.lanes, &self.outline)
    }

    fn values(&self, shower: &Shower, callee: Callee, registers: &[Cell]) -> Vec<NamedValue> {
        let (function, module) = (self.program.function(callee), &self.program.module);
        // An address that is only a step on the way to a load or a store says little.
        let results = function.instructions().filter(|(_, data)| !matches!(data.op, Op::GetElementPtr(_)));
        let values = (0..function.params.len() as u32).map(Value::Param).chain(results.map(|(inst, _)| inst.into()));
        let named = values.filter_map(|value| {
            let own =
                Some(function.value_name(value)).filter(|it| it.starts_with(|first: char| !first.is_ascii_digit()));
            let name = own
                .map(Name::from)
                .or_else(|| module.variable_name(function, function.value_origin(value)).cloned())?;
            let variable = module.origins[function.value_origin(value)].variable;
            Some(NamedValue {
                name,
                variable,
                value: self.value(shower, callee, registers, value).filter(|it| it.is_known)?,
            })
        });
        named.take(VALUES).collect()
    }

    fn value(&self, shower: &Shower, callee: Callee, registers: &[Cell], value: Value) -> Option<TypedValue> {
        let function = self.program.function(callee);
        let row = registers.get(*self.program.body(callee).homes.get(&value)? as usize..)?;
        match (local_type(function, value), self.program.module.type_of(function, value)) {
            (Some(ty), _) => Some(match self.program.module.origins[function.value_origin(value)].variable {
                Some(variable) => {
                    shower.typed(Bytes::At(*row.first()?), self.program.module.debug_info.variables[variable].ty)
                }
                None => shower.untyped(Bytes::At(*row.first()?), ty),
            }),
            (None, Type::VOID | Type::TOKEN) => None,
            (None, ty) => Some(shower.untyped(Bytes::In(row), ty)),
        }
    }

    fn frame_values(&self, shower: &Shower, lane: usize, symbol: Symbol, address: Cell) -> Vec<NamedValue> {
        let coroutine = &self.outline.coroutines[&symbol];
        let saved = self.lanes.all[lane].instance.and_then(|id| self.now().saved(id));
        let callee = self.program.addresses.get(&symbol).and_then(|&address| self.program.callee_at(address));
        let unsplit = callee.filter(|&it| matches!(self.program.targets[it as usize].role, Role::Function)).zip(saved);
        let Some(frame) = &coroutine.frame else {
            return unsplit.map(|(callee, saved)| self.values(shower, callee, saved.registers)).unwrap_or_default();
        };
        let text = |slot: &Slot| match (&unsplit, &slot.reason) {
            (Some((_, saved)), InFrame::Index) => saved.suspend.map(|index| TypedValue::new(index.to_string())),
            (Some((callee, saved)), reason) if !coroutine.is_spilled && !reason.is_bookkeeping() => {
                self.value(shower, *callee, saved.registers, held(coroutine, slot, self.program.function(*callee))?)
            }
            _ => match coroutine.slot_type(&self.program.module, slot) {
                Some(ty) => Some(shower.untyped(Bytes::At(address.plus(slot.offset)), ty)),
                None => Some(TypedValue::absent("…")),
            },
        };
        let named = |slot: &Slot| NamedValue {
            name: slot.name.clone(),
            variable: self.program.module.origins[slot.origin].variable,
            value: text(slot).unwrap_or(TypedValue::absent(UNSET)),
        };
        frame.slots.iter().map(named).collect()
    }
}

/// The value of an earlier `version` of the coroutine that will go to a slot, or else the local that it is made from.
fn held(coroutine: &Coroutine, slot: &Slot, version: &Function) -> Option<Value> {
    let is_there = |value: &Value| match *value {
        Value::Inst(inst) => {
            version.instructions().any(|(it, data)| it == inst && data.origin == coroutine.body[inst].origin)
        }
        _ => true,
    };
    let local =
        || version.instructions().find(|(_, data)| data.origin == slot.origin && matches!(data.op, Op::Alloca { .. }));
    slot.holds.filter(is_there).or_else(|| Some(local()?.0.into()))
}
