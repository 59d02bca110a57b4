//! The state at a recording's present moment: the stack, and the live frames, with values by name.

use super::outline::{Coroutine, local_type};
use super::show::{Bytes, Shower, TypedValue, UNSET};
use super::{Absence, Contents, Recording, VariableState};
use crate::cell::Cell;
use crate::machine::Progress;
use crate::memory::Kind;
use crate::program::{Callee, Role};
use coroscope_ir::analysis::Abi;
use coroscope_ir::debug_info::{self, Variable};
use coroscope_ir::frame::{InFrame, Slot};
use coroscope_ir::{Function, Name, Op, Origin, Symbol, Type, Value};
use rustc_hash::FxHashSet;

/// How many variables of one activation are listed.
const VALUES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedValue {
    pub name: Name,
    pub variable: Option<Variable>,
    /// The function that declares it, if that has been inlined into the one that lists it.
    pub inlined: Option<Symbol>,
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
    /// The variables of the source that are in scope. A later one hides an earlier one of its name.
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
    /// One for each slot of the frame, if the coroutine is ever given one.
    pub values: Vec<NamedValue>,
    /// The variables of the source that are in scope.
    pub variables: Vec<NamedValue>,
    /// The suspend that it stands at, or the instruction that it runs.
    pub origin: Origin,
}

impl Recording {
    /// The program's own activations in the running thread, innermost first.
    pub fn stack(&self) -> impl Iterator<Item = StackEntry> {
        self.stack_of(&|_| true)
    }

    /// Those of the `wanted` functions.
    pub fn stack_of(&self, wanted: &dyn Fn(Symbol) -> bool) -> impl Iterator<Item = StackEntry> {
        let shower = self.shower();
        self.calls(wanted).map(move |(depth, function, origin)| {
            let activation = self.now().activation(depth);
            let own = self.outline.clone_of(function).map_or(function, |(coroutine, _)| coroutine);
            let values = self.named(&shower, self.variables_at_depth(depth), own);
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
            now.all_activations().filter_map(|activation| self.lanes.of_activation(activation.entered)).collect();
        let frame = |lane: usize| {
            let (address, symbol) = (self.lanes.all[lane].live_frame(now)?, self.lanes.all[lane].coroutine?);
            let coroutine = &self.outline.coroutines[&symbol];
            let is_done = coroutine.abi == Abi::Switch && now.pointer_at(address) == Some(Cell::ZERO);
            let resting = if is_done { Standing::Done } else { Standing::Suspended };
            // It counts as suspended once it has saved its state, although it is still on the stack.
            let instance = self.lanes.all[lane].instance.and_then(|id| now.coroutines().get(id));
            let has_saved = instance.is_some_and(|instance| instance.progress == Progress::Suspended);
            Some(LiveFrame {
                lane,
                address: address.bits,
                is_on_heap: now.memory().peek(address).is_some_and(|(slot, _)| now.memory()[slot].kind == Kind::Heap),
                standing: if running.contains(&lane) && !has_saved { Standing::Running } else { resting },
                is_spilled: coroutine.is_spilled,
                values: self.frame_values(&shower, lane, symbol, address),
                variables: self.named(&shower, self.variables_of_lane(lane), symbol),
                origin: self.place_of_lane(lane),
            })
        };
        lanes.into_iter().filter_map(frame).collect()
    }

    fn frame_addresses(&self) -> impl Iterator<Item = (usize, Cell)> {
        self.lanes.all.iter().enumerate().filter_map(|(index, lane)| Some((index, lane.live_frame(self.now())?)))
    }

    pub(super) fn shower(&self) -> Shower<'_> {
        Shower::new(self)
    }

    fn named(&self, shower: &Shower, variables: Vec<VariableState>, own: Symbol) -> Vec<NamedValue> {
        let named = |VariableState { variable, function, contents }| {
            let data = &self.module.debug_info.variables[variable];
            let name = match (&data.name, data.role) {
                (Some(name), _) => name.clone(),
                (None, debug_info::Role::Compiler(purpose)) => purpose.into(),
                (None, debug_info::Role::Awaiter(_)) => "an awaiter".into(),
                (None, debug_info::Role::Parameter | debug_info::Role::ParameterCopy(_)) => {
                    "an unnamed parameter".into()
                }
                (None, _) => "a temporary".into(),
            };
            let inlined = Some(function).filter(|&function| function != own);
            NamedValue {
                name,
                variable: Some(variable),
                inlined,
                value: shown(contents, &|it| shower.typed(it, data.ty)),
            }
        };
        variables.into_iter().take(VALUES).map(named).collect()
    }

    /// A value of a coroutine that is not split, by its type in the IR.
    fn value(&self, shower: &Shower, callee: Callee, registers: &[Cell], value: Value) -> Option<TypedValue> {
        let function = self.program.function(callee);
        let row = registers.get(*self.program.body(callee).homes.get(&value)? as usize..)?;
        match (local_type(function, value), self.program.module.type_of(function, value)) {
            (Some(ty), _) => Some(shower.untyped(Bytes::At(*row.first()?), ty)),
            (None, Type::VOID | Type::TOKEN) => None,
            (None, ty) => Some(shower.untyped(Bytes::In(row), ty)),
        }
    }

    fn frame_values(&self, shower: &Shower, lane: usize, symbol: Symbol, address: Cell) -> Vec<NamedValue> {
        let coroutine = &self.outline.coroutines[&symbol];
        let saved = self.lanes.all[lane].instance.and_then(|id| self.now().saved(id));
        let callee = self.program.addresses.get(&symbol).and_then(|&address| self.program.callee_at(address));
        let unsplit = callee.filter(|&it| matches!(self.program.targets[it as usize].role, Role::Function)).zip(saved);
        let Some(frame) = &coroutine.frame else { return self.named(shower, self.variables_of_lane(lane), symbol) };
        let (module, mut states) = (&self.program.module, self.slots_of_lane(lane).into_iter());
        // What is left of a frame that `sroa` has taken apart can look like a frame, but has other things in it.
        let is_whole = states.len() > 0 || !coroutine.is_spilled || coroutine.body.marks.bodies.is_empty();
        let named = |slot: &Slot| {
            let state = states.next().flatten();
            let held = state.as_ref().map_or(slot.variables.first(), |state| state.held.as_ref()).cloned();
            let source_type = held.as_ref().filter(|held| held.part.is_none()).and_then(|held| {
                let ty = module.debug_info.variables[held.variable].ty;
                module.debug_info.size_of(ty).is_some_and(|size| size <= slot.size).then_some(ty)
            });
            let show = |bytes: Bytes| match (source_type, coroutine.slot_type(module, slot)) {
                (Some(ty), _) => shower.typed(bytes, ty),
                (None, Some(ty)) => shower.untyped(bytes, ty),
                (None, None) => TypedValue::absent("…"),
            };
            let value = match (state, &unsplit, &slot.reason) {
                _ if !is_whole => Some(TypedValue::absent(Absence::OptimisedAway.to_string())),
                (Some(state), ..) => Some(shown(state.contents, &show)),
                (_, Some((_, saved)), InFrame::Index) => saved.suspend.map(|index| TypedValue::new(index.to_string())),
                (_, Some((callee, saved)), reason) if !coroutine.is_spilled && !reason.is_bookkeeping() => {
                    let future = future_value(coroutine, slot, self.program.function(*callee));
                    future.and_then(|value| self.value(shower, *callee, saved.registers, value))
                }
                _ => Some(show(Bytes::At(address.plus(slot.offset)))),
            };
            let value = value.unwrap_or(TypedValue::absent(UNSET));
            NamedValue { name: slot.name.clone(), variable: held.map(|held| held.variable), inlined: None, value }
        };
        frame.slots.iter().map(named).collect()
    }
}

/// The value as `show` reads it, or why there is none.
fn shown(contents: Result<Contents, Absence>, show: &dyn Fn(Bytes) -> TypedValue) -> TypedValue {
    let contents = match contents {
        Ok(contents) => contents,
        Err(why) => return TypedValue::absent(why.to_string()),
    };
    let mut value = show(contents.bytes());
    // The pieces that are missing read as unset, but they are not.
    if let Some(why) = contents.gaps {
        let (why, mut work) = (why.to_string(), vec![&mut value]);
        while let Some(TypedValue { text, members, is_known, .. }) = work.pop() {
            if !*is_known || !members.is_empty() {
                *text = text.replace(UNSET, &why);
            }
            work.extend(members.iter_mut().map(|(_, member)| member));
        }
    }
    value
}

/// The value of an earlier `version` of the coroutine that will go to a slot, or else the local that it is made from.
fn future_value(coroutine: &Coroutine, slot: &Slot, version: &Function) -> Option<Value> {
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
