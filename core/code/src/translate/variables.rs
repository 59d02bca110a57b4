//! Makes the variables: one for each value, and one for each of the [`Local`]s.

use super::Translator;
use super::locals::Local;
use crate::tree::{Expr, Kind, Step, Var, Variable};
use coroscope_ir::debug_info::{self, Role};
use coroscope_ir::{Inst, Op, Type, Value};

impl Translator<'_> {
    /// Makes the variable of a value, and has each use of the value read that.
    pub(super) fn define(&mut self, value: Value, ty: Type) -> Var {
        let var = self.variable_for(value, ty);
        self.values.insert(value, self.graph.read(var));
        var
    }

    pub(super) fn variable_for(&mut self, value: Value, ty: Type) -> Var {
        let (source, is_declared) = (self.source(value, ty), self.is_declared(value, ty));
        let value = Some(value);
        self.graph.variables.push(Variable { ty, is_object: false, value, source, is_declared, frame: None })
    }

    /// The variable of the source that a value holds all of.
    fn source(&self, value: Value, ty: Type) -> Option<debug_info::Variable> {
        let (module, function) = (self.graph.module, self.graph.function);
        let (info, data) = (&module.debug_info, function.definition(value));
        let source = module.origins[function.value_origin(value)].variable?;
        let is_alloca = data.is_some_and(|it| it.as_alloca().is_some());
        let has_its_size = info.size_of(info.variables[source].ty).is_none_or(|it| it == module.types.layout(ty).size);
        // What a pass makes for an instruction has its origin, but only a copy or a reload has its value too.
        let is_slot = data.is_some_and(|it| it.as_gep().is_some()) && function.value_name(value).contains(".slot");
        ((is_alloca || has_its_size) && !is_slot).then_some(source)
    }

    /// Whether the user gave the value to a variable in the source.
    pub(super) fn is_declared(&self, value: Value, ty: Type) -> bool {
        let info = &self.graph.module.debug_info;
        let Some(variable) = self.source(value, ty).map(|source| &info.variables[source]) else { return false };
        let is_named = matches!(variable.role, Role::Parameter | Role::ParameterCopy(_) | Role::Local);
        let is_written = variable.span.is_some() && !variable.is_artificial && !info.are_values_variables;
        is_named && is_written && !self.graph.function.value_name(value).contains(".reload")
    }

    fn local_variable(&mut self, alloca: Inst, ty: Type) -> Var {
        if !self.assigned.contains_key(&alloca) {
            let var = self.variable_for(alloca.into(), ty);
            self.assigned.insert(alloca, var);
        }
        self.assigned[&alloca]
    }

    fn saved_exception(&mut self, first: Inst) -> Var {
        let ty = self.graph.variables[self.graph.exception].ty;
        *self.assigned.entry(first).or_insert_with(|| self.graph.temporary(ty, None))
    }

    pub(super) fn read_local(&mut self, local: Local, ty: Type) -> Expr {
        match local {
            Local::Parameter(parameter) => self.operand(parameter),
            Local::Variable(alloca) => {
                let var = self.local_variable(alloca, ty);
                self.graph.read(var)
            }
            Local::PartOfException { first, member, .. } => {
                let (saved, op) = (self.saved_exception(first), Op::ExtractValue([member].into()));
                Expr::new(Kind::Op { op, unwind: None }, ty, vec![self.graph.read(saved)])
            }
        }
    }

    pub(super) fn write_local(&mut self, local: Local, value: Value, inst: Inst) -> Option<Step> {
        let (target, value) = match local {
            Local::Parameter(_) | Local::PartOfException { is_first: false, .. } => return None,
            Local::Variable(alloca) => (self.local_variable(alloca, self.operand(value).ty), value),
            Local::PartOfException { first, .. } => {
                (self.saved_exception(first), self.graph.function.definition(value)?.as_extract_value()?.aggregate)
            }
        };
        Some(Step { target: Some(target), value: self.operand(value), inst })
    }
}
