//! The variables that debug information declares: their roles, and where their names stand.

use super::Body;
use crate::cpp::text::Extent;
use coroscope_ir::Value;
use coroscope_ir::debug_info::{Expression, Operand, Role, Type, Variable, VariableData};
use rustc_hash::FxHashMap;

/// Clang's own variables, by how their names begin.
const HIDDEN: [(&str, &str); 5] = [
    ("__range", "the reference to the range of a `for` loop"),
    ("__begin", "the iterator of a `for` loop"),
    ("__end", "the end of the range of a `for` loop"),
    ("__coro_gro", "the result of `get_return_object`"),
    ("__vla_expr", "the length of an array"),
];

impl Body<'_> {
    pub(super) fn describe_declared(&mut self) {
        let mut parameters = FxHashMap::default();
        let addresses = (0..self.function.params.len() as u32).map(Value::Param).chain(self.allocas().map(Value::from));
        for address in addresses {
            let records = self.table.declarations.remove(&self.function.value_origin(address)).unwrap_or_default();
            let Some(&first) = records.first() else { continue };
            records.iter().for_each(|&record| self.find_name(record));
            let Some(address) = self.declared_address(address, &records) else { continue };
            let variable = self.info().records[first].variable;
            self.variables.insert(address, variable);
            self.name_hidden(variable);

            // A coroutine declares each parameter a second time, at its copy.
            let data = &self.info().variables[variable];
            let Some(number) = data.argument.filter(|_| data.scope == Some(self.subprogram)) else { continue };
            match parameters.get(&number) {
                Some(&parameter) => self.add_copy(address, parameter, first),
                None => _ = parameters.insert(number, variable),
            }
        }
        self.follow_this();
    }

    fn find_name(&mut self, record: usize) {
        let record = &self.info().records[record];
        let (variable, location, token) = (record.variable, record.location, self.token(record.location));
        if let Some(location) = location.filter(|&location| self.info().locations[location].line.is_some()) {
            self.declared_at.insert(variable, location);
        }
        let data = &mut self.table.info.variables[variable];
        if let Some((text, at)) =
            self.text.zip(token).filter(|(text, at)| data.name.as_deref() == Some(text.spelling(*at)))
        {
            data.span = Some(text.span(Extent::token(at)));
        }
    }

    /// Where the variable of these records lies. There is none if they are the names of a structured binding, which
    /// stand for parts of the object.
    fn declared_address(&mut self, address: Value, records: &[usize]) -> Option<Value> {
        let record = &self.info().records[records[0]];
        let is_shared = records.iter().any(|&other| self.info().records[other].variable != record.variable);
        if is_shared {
            self.add_binding(address, records);
            return None;
        }
        if record.expression != Expression::Computed {
            return Some(address);
        }
        // An object that lies in the caller's memory is declared by way of a local that holds its address.
        let parameter = self.stored_at(address).next().filter(|value| matches!(value, Value::Param(_)))?;
        let record = &mut self.table.info.records[records[0]];
        (record.operand, record.expression) =
            (Operand::Local(self.function.value_origin(parameter)), Expression::Whole);
        Some(parameter)
    }

    fn add_binding(&mut self, address: Value, records: &[usize]) {
        let info = self.info();
        let name = |&record: &usize| info.variables[info.records[record].variable].name.as_deref();
        let name = format!("[{}]", records.iter().filter_map(name).collect::<Vec<_>>().join(", "));
        let location = info.records[records[0]].location;
        self.add_variable(address, Role::Local, Type::UNKNOWN).name = Some(name.into());
        self.place_variable(address, location);
    }

    fn name_hidden(&mut self, variable: Variable) {
        let data = &mut self.table.info.variables[variable];
        let Some(name) = data.name.as_deref().filter(|_| data.is_artificial) else { return };
        if name == "__promise" {
            (data.name, data.role) = (Some("promise".into()), Role::Promise);
        } else if let Some((_, purpose)) = HIDDEN.iter().find(|(start, _)| name.starts_with(start)) {
            (data.name, data.role) = (None, Role::Compiler(purpose));
            // It has no line of its own, but its scope is the loop.
            (data.file, data.line) =
                data.scope.map(|it| &self.table.info.scopes[it]).map_or((None, None), |it| (it.file, it.line));
        }
    }

    fn add_copy(&mut self, address: Value, parameter: Variable, record: usize) {
        let info = &mut self.table.info;
        let data = VariableData { role: Role::ParameterCopy(parameter), ..info.variables[parameter].clone() };
        let copy = info.variables.push(data);
        info.records[record].variable = copy;
        self.variables.insert(address, copy);
    }

    /// `this` is loaded once and then used as a value, which is also what a coroutine keeps of it.
    fn follow_this(&mut self) {
        let is_this = |&alloca: &Value| self.variable(alloca).is_some_and(|data| data.name.as_deref() == Some("this"));
        let Some(this) = self.allocas().map(Value::from).find(is_this) else { return };
        let load = self.uses.of(this).iter().find(|used| self.function[used.inst].as_load().is_some());
        self.variables.extend(load.map(|load| (load.inst.into(), self.variables[&this])));
    }
}
