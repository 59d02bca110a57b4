//! Gives the functions of a module that was read as IR their first marks. Coro's front end makes its own.

use super::{Body, Loss, Mark, Part, State, Subject};
use crate::debug_info::{self, Expression, Record, RecordKind, Role, VariableData};
use crate::diag::Span;
use crate::sort::sort_by_rank;
use crate::{AttrKind, Function, Global, Inst, Intrinsic, Module, Origin, Symbol, Type, Value, view};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// Without debug information, the IR is the source, and its variables are the values that the user has named.
/// `is_written` tells whether a name stands in the text at some place.
pub fn name_values(module: &mut Module, is_written: &dyn Fn(&str, Span) -> bool) {
    if !module.debug_info.variables.is_empty() {
        return;
    }
    let functions: Vec<_> = module.definitions().map(|(_, function)| Rc::clone(function)).collect();
    let mut info = Rc::into_inner(std::mem::take(&mut module.debug_info)).expect("no stage shares the table yet");
    info.are_values_variables = true;
    let mut types = FxHashMap::default();
    for function in &functions {
        for value in values(function) {
            let (name, origin) = (function.value_name(value), function.value_origin(value));
            let alloca = function.definition(value).and_then(|data| data.as_alloca());
            let ty = alloca.map_or_else(|| module.type_of(function, value), |alloca| alloca.element);
            let is_named = name.starts_with(|first: char| !first.is_ascii_digit());
            if !is_named || ty == Type::TOKEN || !module.is_own(origin) || !is_written(name, module.span(origin)) {
                continue;
            }
            let ty = match alloca.and_then(|alloca| alloca.constant_count()) {
                Some(count @ 2..) => module.types.array(ty, count as u64),
                _ => ty,
            };
            let argument = if let Value::Param(index) = value { Some(index + 1) } else { None };
            let data = VariableData {
                name: Some(name.into()),
                role: if argument.is_some() { Role::Parameter } else { Role::Local },
                ty: info.type_of_ir(&module.types, ty, &mut types),
                span: Some(module.span(origin)),
                scope: None,
                file: None,
                line: None,
                argument,
                is_artificial: false,
            };
            module.origins.amend()[origin].variable.get_or_insert_with(|| info.variables.push(data));
        }
    }
    module.debug_info = Rc::new(info);
}

/// Marks the coroutines, and the other functions that debug information places in the user's own files.
pub fn attach(module: &mut Module) {
    let info = Rc::clone(&module.debug_info);
    let mut records = Records::default();
    for record in &info.records {
        records.before.entry(record.before).or_default().push(record);
        if let debug_info::Operand::Local(origin) = record.operand {
            let is_plain = record.kind == RecordKind::Declare && record.expression == Expression::Whole;
            *records.is_address.entry(origin).or_default() |= is_plain;
        }
    }
    let is_wanted = |function: &Function| {
        let is_in_own_file = |origin: Origin| {
            let location = module.origins[origin].location;
            location.is_some_and(|location| info.own_place(location).is_some())
        };
        function.has(AttrKind::PresplitCoroutine)
            || !info.are_values_variables && function.instructions().any(|(_, data)| is_in_own_file(data.origin))
    };
    let wanted: Vec<_> = module.definitions().filter(|(_, it)| is_wanted(it)).map(|(symbol, _)| symbol).collect();
    for symbol in wanted {
        let Some(Global::Function(mut function)) = module.set(symbol, None) else { continue };
        mark_function(module, symbol, Rc::make_mut(&mut function), &records);
        module.set(symbol, Some(Global::Function(function)));
    }
}

#[derive(Default)]
struct Records<'a> {
    before: FxHashMap<Origin, Vec<&'a Record>>,
    /// For each operand of a record, whether it is simply the address of a variable.
    is_address: FxHashMap<Origin, bool>,
}

fn values(function: &Function) -> impl Iterator<Item = Value> {
    (0..function.params.len() as u32).map(Value::Param).chain(function.placed().map(|(_, inst)| inst.into()))
}

fn mark_function(module: &Module, symbol: Symbol, function: &mut Function, records: &Records) {
    let info = &*module.debug_info;
    let (mut at_entry, mut after, mut homes) = (Vec::new(), Vec::new(), FxHashSet::default());
    // A local that has lifetime markers exists only from each start on.
    let mut starts = FxHashMap::<Value, Vec<Inst>>::default();
    for start in function.calls_of(Intrinsic::LifetimeStart) {
        starts.entry(view::Lifetime::of(&function[start]).address).or_default().push(start);
    }
    for value in values(function) {
        let origin = function.value_origin(value);
        let Some(variable) = module.origins[origin].variable else { continue };
        let is_alloca = function.definition(value).is_some_and(|data| data.as_alloca().is_some());
        let is_its_own = match records.is_address.get(&origin) {
            _ if info.are_values_variables => {
                info.variables[variable].name.as_deref() == Some(function.value_name(value))
            }
            Some(&is_address) => is_address && is_alloca,
            None => value.as_inst().is_some(),
        };
        if is_its_own {
            let state = if is_alloca { State::at(value) } else { State::is(value) };
            homes.insert(origin);
            let mark = Mark::own(Subject::Variable(variable, None), state);
            match value {
                _ if let (State::At(_), Some(starts)) = (state, starts.get(&value)) => {
                    after.extend(starts.iter().map(|&start| (start, mark)));
                }
                Value::Inst(inst) => after.push((inst, mark)),
                _ => at_entry.push(mark),
            }
        }
    }

    let by_origin: FxHashMap<_, _> = values(function).map(|value| (function.value_origin(value), value)).collect();
    for (block, inst) in function.placed().collect::<Vec<_>>() {
        let is_fixed = function[inst].is_phi() || function[inst].is_landingpad();
        let anchor = if is_fixed { function.first_movable(block) } else { inst };
        for record in records.before.get(&function[inst].origin).into_iter().flatten() {
            let is_inlined = record.location.is_some_and(|location| info.locations[location].inlined_at.is_some());
            let is_marked = matches!(record.operand, debug_info::Operand::Local(origin) if homes.contains(&origin));
            if !(is_inlined || is_marked && record.kind == RecordKind::Declare) {
                function.marks.push(anchor, mark_of(record, &by_origin));
            }
        }
    }
    function.mark_after(after);
    let first = function.first_movable(function.entry());
    function.marks.prepend(first, at_entry);
    function.mark_suspends();

    let mut variables = Vec::new();
    for (_, mark) in function.marks.iter() {
        if let Subject::Variable(variable, _) = mark.subject {
            variables.push(variable);
        }
    }
    sort_by_rank(&mut variables, |variable| variable.as_u32().into());
    variables.dedup();
    let own = Body { function: symbol, origin: function.header.origin, variables: variables.into(), caller: None };
    function.marks.bodies = vec![own];
}

fn mark_of(record: &Record, values: &FxHashMap<Origin, Value>) -> Mark {
    let operand = match record.operand {
        debug_info::Operand::Local(origin) => values.get(&origin).copied(),
        // Its width is not known, but surplus bytes do no harm.
        debug_info::Operand::Int(number) => i64::try_from(number).ok().map(|number| Value::Int(Type::I64, number)),
        debug_info::Operand::Unknown => None,
    };
    let (part, operand) = match record.expression {
        Expression::Whole => (None, operand),
        Expression::Fragment { offset, size } if (offset | size) % 8 == 0 && offset | size < 1 << 32 => {
            (Some(Part { offset: (offset / 8) as u32, size: (size / 8) as u32 }), operand)
        }
        _ => (None, None),
    };
    let state = match (operand, record.kind) {
        (Some(address), RecordKind::Declare) => State::at(address),
        (Some(value), RecordKind::Value) => State::is(value),
        (None, _) => State::Lost(Loss::Removed),
    };
    Mark::own(Subject::Variable(record.variable, part), state)
}

impl Function {
    /// Marks where a coroutine starts to count as suspended, and where an exception ends it.
    pub fn mark_suspends(&mut self) {
        let is_stop =
            |inst: &Inst| self[*inst].intrinsic().is_some_and(Intrinsic::is_suspend) || self[*inst].is_unwinding_end();
        for stop in self.placed().map(|(_, inst)| inst).filter(is_stop).collect::<Vec<_>>() {
            let save = self[stop].as_coro_suspend().and_then(|suspend| suspend.save.as_inst());
            let mark = Mark::own(Subject::Suspend, State::Place(self[stop].origin));
            self.marks.push(save.unwrap_or(stop), mark);
        }
    }
}
