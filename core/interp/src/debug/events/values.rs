//! Arguments and results as short text.
//!
//! The parameters of a C++ function are not those of its IR: Clang splits small structs, drops empty ones and adds a
//! pointer for the result. So they are read in the callee, once that has put them together again.

use super::Dialect;
use crate::cell::Cell;
use crate::debug::show::{Bytes, Shower};
use crate::program::Callee;
use crate::{Machine, Program};
use coroscope_ir::debug_info::{self, Expression, Operand, RecordKind, ScopeKind, TypeKind};
use coroscope_ir::{AttrKind, Function, Inst, InstData, Module, Origin, Value};
use rustc_hash::FxHashMap;

pub(super) struct Parameters {
    /// The indices of the records that declare a parameter, under the instruction that they stand before.
    records: FxHashMap<Origin, Vec<usize>>,
    /// The step at which they can be read, and all but `this`.
    functions: FxHashMap<Callee, Option<(u32, Vec<Parameter>)>>,
}

struct Parameter {
    address: Option<Value>,
    ty: debug_info::Type,
}

impl Parameters {
    pub fn new(module: &Module) -> Parameters {
        let (info, mut records) = (&module.debug_info, FxHashMap::<_, Vec<_>>::default());
        for (index, record) in info.records.iter().enumerate() {
            if record.kind == RecordKind::Declare && info.variables[record.variable].argument.is_some() {
                records.entry(record.before).or_default().push(index);
            }
        }
        Parameters { records, functions: FxHashMap::default() }
    }

    /// The step before which all of a function's parameters can be read, if it declares any.
    pub fn ready_at(&mut self, program: &Program, callee: Callee) -> Option<u32> {
        let (info, function) = (&program.module.debug_info, program.function(callee));
        let entry = || function[function.entry()].insts.iter().map(|&inst| (inst, &function[inst]));
        let parameter = |record: &debug_info::Record| {
            let mut values = (0..function.params.len() as u32).map(Value::Param).chain(entry().map(|it| it.0.into()));
            let address = values.find(|&value| record.operand == Operand::Local(function.value_origin(value)));
            let address = address.filter(|_| record.expression == Expression::Whole);
            Parameter { address, ty: info.variables[record.variable].ty }
        };
        let describe = || {
            let declared = |data: &InstData| self.records.get(&data.origin).into_iter().flatten();
            let records = entry().flat_map(|(_, data)| declared(data)).map(|&index| &info.records[index]);
            let shown =
                records.filter(|record| !info.variables[record.variable].is_artificial).map(parameter).collect();
            // Some instructions have no step, so this looks for the first step behind the last declaration.
            let later: Vec<_> = entry().rev().map(|(inst, data)| (inst, declared(data).next().is_some())).collect();
            let later = &later[..=later.iter().position(|&(_, declares)| declares)?];
            let is_later = |inst| later.iter().any(|&(it, _)| it == inst);
            let first = |wanted: &dyn Fn(Inst) -> bool| {
                program.body(callee).starts.iter().position(|start| start.expand().is_some_and(wanted))
            };
            // Clang's load of `this` has no line for a debugger to stand on.
            let has_line = |inst: Inst| program.module.origins[function[inst].origin].location.is_some();
            let step = first(&|inst| is_later(inst) && has_line(inst)).or_else(|| first(&is_later))?;
            Some((step as u32, shown))
        };
        Some(self.functions.entry(callee).or_insert_with(describe).as_ref()?.0)
    }

    /// Those of the running function.
    pub fn arguments(&self, program: &Program, machine: &Machine) -> Option<String> {
        let (depth, shower) = (machine.depth(), Shower::plain(program, machine));
        let text = |parameter: &Parameter| {
            let address = parameter.address.and_then(|address| machine.value(depth, address).first().copied());
            address.map_or("…".into(), |address| typed(&shower, Bytes::At(address), parameter.ty))
        };
        let (_, parameters) = self.functions.get(&machine.activation(depth).callee)?.as_ref()?;
        Some(Vec::from_iter(parameters.iter().map(text)).join(", "))
    }
}

/// The arguments of the function just entered, as far as its IR shows them. Coro hides those of the ABI.
pub(super) fn passed(program: &Program, machine: &Machine, dialect: Dialect) -> Option<String> {
    let (module, function) = (&program.module, program.function(machine.activation(machine.depth()).callee));
    let is_shown =
        |&it: &Value| dialect != Dialect::Coro || module.origins[function.value_origin(it)].variable.is_some();
    let params: Vec<_> = (0..function.params.len() as u32).map(Value::Param).filter(is_shown).collect();
    match dialect {
        Dialect::Cpp => {
            let is_empty = matches!(signature(module, function), Some(TypeKind::Subroutine { parameters, .. }) if parameters.is_empty());
            is_empty.then(String::new)
        }
        // A memref is many parameters, and a token is a pointer that says nothing.
        Dialect::Mlir if params.iter().any(|&it| module.types.is_pointer(module.type_of(function, it))) => None,
        _ => Some(list(program, machine, machine.depth(), &params)),
    }
}

/// Values of the activation at `depth`, with commas between them.
pub(super) fn list(program: &Program, machine: &Machine, depth: usize, values: &[Value]) -> String {
    let (function, shower) = (program.function(machine.activation(depth).callee), Shower::plain(program, machine));
    let text = |&value: &Value| {
        let ty = program.module.type_of(function, value);
        shower.untyped(Bytes::In(&machine.value(depth, value)), ty).text
    };
    Vec::from_iter(values.iter().map(text)).join(", ")
}

/// What `callee` has just returned to the instruction `call`.
pub(super) fn result(program: &Program, machine: &Machine, callee: Callee, call: &InstData) -> Option<String> {
    let (shower, function) = (Shower::plain(program, machine), program.function(callee));
    let Some(ty) = result_type(program, callee) else {
        let is_number = program.module.types.is_int(call.ty);
        return is_number.then(|| shower.untyped(Bytes::In(machine.passed()), call.ty).text);
    };
    let in_memory = (0..function.params.len()).find(|&index| function.attrs.param(index).has(AttrKind::StructRet));
    let address: Option<Cell> =
        in_memory.and_then(|it| machine.value(machine.depth(), *call.call_args().get(it)?).first().copied());
    Some(typed(&shower, address.map_or(Bytes::In(machine.passed()), Bytes::At), ty))
}

/// There is none for `void`.
pub(super) fn result_type(program: &Program, callee: Callee) -> Option<debug_info::Type> {
    let &TypeKind::Subroutine { result, .. } = signature(&program.module, program.function(callee))? else {
        return None;
    };
    (!matches!(program.module.debug_info.kind_of(result), TypeKind::Void | TypeKind::Unknown)).then_some(result)
}

pub(super) fn signature<'a>(module: &'a Module, function: &Function) -> Option<&'a TypeKind> {
    let info = &module.debug_info;
    let ScopeKind::Subprogram { ty, .. } = info.scopes[*info.subprograms.get(function.name())?].kind else {
        return None;
    };
    Some(info.kind_of(ty))
}

/// A reference stands for what it refers to, as it does in C++.
fn typed(shower: &Shower, bytes: Bytes, ty: debug_info::Type) -> String {
    let info = &shower.program.module.debug_info;
    let referred = info.pointee(ty).filter(|_| info.is_reference(ty));
    let address = match bytes {
        Bytes::At(address) => shower.machine.pointer_at(address),
        Bytes::In(cells) => cells.first().copied(),
    };
    let value = match address.zip(referred) {
        Some((address, referred)) => shower.typed(Bytes::At(address), referred),
        None => shower.typed(bytes, ty),
    };
    if value.is_known { value.text } else { "…".into() }
}
