//! Completes the table of source variables for Clang's IR.
//!
//! Debug information lists what the programmer declared. It says nothing of temporaries, awaiters or suspends, and does
//! not tell a parameter from its copy. Those are worked out here, one function at a time, from how each `alloca` is
//! used. The names of values play no part, since Clang drops them unless it is asked not to.
//!
//! ```text
//!   %t = alloca %struct.task                    the temporary `fetch(buf)`, a `task<int>`
//!   call void @fetch(ptr sret %t, …), !dbg      `fetch` returns `task<int>`, and the text here is `fetch(buf)`
//! ```
//!
//! Pasted IR and the library have no text, and get only roles and types. Where anything is in doubt, it is left out.

mod builders;
mod callee;
mod declared;
mod expressions;
mod hidden;
mod implicit;
mod namesakes;
mod suspends;
mod temporaries;
mod typing;

use super::text::{Extent, Text};
use coroscope_ir::analysis::Uses;
use coroscope_ir::debug_info::{
    DebugInfo, Location, Operand, RecordKind, Role, Scope, Type, TypeKind, Variable, VariableData,
};
use coroscope_ir::diag::{Source, limits};
use coroscope_ir::{Function, Inst, InstData, Module, Origin, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// The module must have been verified. `source` is the C++ text of the user's own files.
pub fn describe(module: &mut Module, source: Option<&Source>) {
    let Some(info) = Rc::get_mut(&mut module.debug_info).filter(|info| info.describes_cpp) else { return };
    let mut table = Table::new(std::mem::take(info));
    let text = source.map(Text::new);
    table.learn_classes(module);
    table.info.qualifiers = namesakes::qualifiers(module, &table.info);
    for (_, function) in module.definitions() {
        if let Some(&subprogram) = table.info.subprograms.get(function.name())
            && table.has_more_to_say(module, function, subprogram)
        {
            Body::new(module, function, subprogram, text.as_ref(), &mut table).describe();
        }
    }
    let origins = module.origins.amend();
    for (origin, variable) in table.variables {
        origins[origin].variable = Some(variable);
    }
    for (origin, location) in table.moves {
        (origins[origin].location, origins[origin].source_line) = (Some(location), table.info.locations[location].line);
    }
    module.debug_info = Rc::new(table.info);
}

/// What all functions share.
struct Table {
    info: DebugInfo,
    /// The indices of the records that declare a variable at each address.
    declarations: FxHashMap<Origin, Vec<usize>>,
    /// The instructions behind a `#dbg_value`, which only an optimiser leaves.
    optimised: FxHashSet<Origin>,
    /// The class that each struct of the IR stands for, as far as that is known.
    classes: FxHashMap<coroscope_ir::Type, Type>,
    /// The classes of each bare name, be it their own or a typedef's.
    by_name: FxHashMap<String, Vec<Type>>,
    /// The types that were added to the table, by their name, base and size.
    added: FxHashMap<(&'static str, Option<Type>, u64), Type>,
    /// What is to be written into the module's origins.
    variables: Vec<(Origin, Variable)>,
    moves: Vec<(Origin, Location)>,
}

impl Table {
    fn new(info: DebugInfo) -> Table {
        let (mut declarations, mut optimised) = (FxHashMap::<_, Vec<_>>::default(), FxHashSet::default());
        for (index, record) in info.records.iter().enumerate() {
            match (record.kind, record.operand) {
                (RecordKind::Declare, Operand::Local(origin)) => declarations.entry(origin).or_default().push(index),
                (RecordKind::Value, _) => _ = optimised.insert(record.before),
                _ => {}
            }
        }
        let (classes, by_name, added, variables, moves) = Default::default();
        Table { info, declarations, optimised, classes, by_name, added, variables, moves }
    }

    /// Most of a module is small functions of the library, whose only locals are their parameters.
    fn has_more_to_say(&self, module: &Module, function: &Function, subprogram: Scope) -> bool {
        let is_plain = |data: &InstData| {
            let variable = module.origins[data.origin].variable.map(|variable| &self.info.variables[variable]);
            variable
                .is_some_and(|it| it.argument.is_some() && !matches!(self.info.kind_of(it.ty), TypeKind::Struct { .. }))
        };
        let mut allocas = function[function.entry()]
            .insts
            .iter()
            .map(|&inst| &function[inst])
            .filter(|data| data.as_alloca().is_some());
        !self.info.is_in_library(subprogram) || !allocas.all(is_plain)
    }
}

/// One function, and what is known of it so far.
struct Body<'a> {
    module: &'a Module,
    function: &'a Function,
    subprogram: Scope,
    text: Option<&'a Text<'a>>,
    table: &'a mut Table,
    uses: Uses,
    variables: FxHashMap<Value, Variable>,
    /// Where each variable is declared.
    declared_at: FxHashMap<Variable, Location>,
    /// The expression that each value is, or is the address of.
    extents: FxHashMap<Value, Extent>,
    /// The type of each value, and that of the object at each address.
    value_types: FxHashMap<Value, Type>,
    object_types: FxHashMap<Value, Type>,
}

impl<'a> Body<'a> {
    fn new(
        module: &'a Module,
        function: &'a Function,
        subprogram: Scope,
        text: Option<&'a Text<'a>>,
        table: &'a mut Table,
    ) -> Body<'a> {
        let (uses, (variables, declared_at, extents, value_types, object_types)) =
            (Uses::new(function), Default::default());
        Body {
            module,
            function,
            subprogram,
            text,
            table,
            uses,
            variables,
            declared_at,
            extents,
            value_types,
            object_types,
        }
    }

    fn describe(&mut self) {
        self.describe_declared();
        let awaits = self.describe_suspends();
        // An optimiser leaves pieces of variables without a record, which would pass for temporaries.
        if !self.function.instructions().any(|(_, data)| self.table.optimised.contains(&data.origin)) {
            self.describe_undeclared();
            self.describe_values(&awaits);
        }
        self.describe_awaiters(&awaits);
        self.hide_wrapper();
        self.describe_implicit();
        let origins = self.variables.iter().map(|(&value, &variable)| (self.function.value_origin(value), variable));
        self.table.variables.extend(origins);
    }

    /// Goes through the instructions in Clang's order, in which the parts of an expression come before the whole.
    fn describe_values(&mut self, awaits: &[suspends::Await]) {
        let mut builders = self.builders();
        let results: FxHashMap<_, _> = awaits.iter().filter_map(|it| it.result.zip(it.extent)).collect();
        for (inst, data) in self.function.instructions() {
            self.infer_type(inst, data);
            if let Some(extent) = results.get(&inst).copied().or_else(|| self.expression(data)) {
                self.note_expression(inst, extent);
            }
            for (object, builder) in builders.remove(&inst).unwrap_or_default() {
                self.describe_temporary(object, builder, inst);
            }
        }
    }

    fn info(&self) -> &DebugInfo {
        &self.table.info
    }

    fn allocas(&self) -> impl Iterator<Item = Inst> + use<'a> {
        self.function.instructions().filter(|(_, data)| data.as_alloca().is_some()).map(|(inst, _)| inst)
    }

    /// The type in the IR of the object that an `alloca` makes.
    fn element(&self, alloca: Value) -> Option<coroscope_ir::Type> {
        Some(self.function.definition(alloca)?.as_alloca()?.element)
    }

    /// The address behind any `getelementptr`.
    fn base(&self, address: Value) -> Value {
        let outer = |&inner: &Value| Some(self.function.definition(inner)?.as_gep()?.base);
        std::iter::successors(Some(address), outer).take(limits::NESTING).last().unwrap_or(address)
    }

    fn users(&self, value: impl Into<Value>) -> impl Iterator<Item = &'a InstData> {
        let function = self.function;
        self.uses.of(value).iter().map(move |used| &function[used.inst])
    }

    /// The values that are stored right at this address.
    fn stored_at(&self, address: Value) -> impl Iterator<Item = Value> {
        self.users(address).filter_map(InstData::as_store).filter(move |it| it.address == address).map(|it| it.value)
    }

    fn lifetime_start(&self, alloca: Value) -> Option<&'a InstData> {
        self.users(alloca).find(|user| user.as_lifetime().is_some_and(|marker| marker.is_start()))
    }

    fn location(&self, data: &InstData) -> Option<Location> {
        self.module.origins[data.origin].location
    }

    /// The token at a location, if there is a text and it has one there.
    fn token(&self, location: Option<Location>) -> Option<usize> {
        let (line, column) = self.info().own_place(location?)?;
        self.text?.token_at(line, column)
    }

    fn variable(&self, value: Value) -> Option<&VariableData> {
        if let Some(global) = value.as_global().and_then(|symbol| self.module.global(symbol)) {
            // A string literal has a variable too, but no name.
            let data = &self.info().variables[self.module.origins[global.header().origin].variable?];
            return data.name.is_some().then_some(data);
        }
        self.variables.get(&value).map(|&variable| &self.info().variables[variable])
    }

    /// Gives a value a new variable, which has no name yet.
    fn add_variable(&mut self, value: Value, role: Role, ty: Type) -> &mut VariableData {
        let (scope, (name, span, file, line, argument)) = (Some(self.subprogram), Default::default());
        let data = VariableData { name, role, ty, span, scope, file, line, argument, is_artificial: true };
        let variable = self.table.info.variables.push(data);
        self.variables.insert(value, variable);
        &mut self.table.info.variables[variable]
    }

    /// Gives the variable of a value the scope, file and line of a location.
    fn place_variable(&mut self, value: Value, location: Option<Location>) {
        let info = &mut self.table.info;
        let Some((location, scope)) = location.and_then(|it| Some((it, info.locations[it].scope?))) else { return };
        let data = &mut info.variables[self.variables[&value]];
        (data.scope, data.file, data.line) = (Some(scope), info.scopes[scope].file, info.locations[location].line);
    }
}
