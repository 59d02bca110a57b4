//! Fills the module's table of source variables: those of the checked program, and those that the compiler adds.

use super::Emitter;
use super::program::lower_type;
use crate::ast;
use crate::ty::Ty;
use coroscope_ir::debug_info::{
    AccessKind, DebugInfo, Encoding, Role, Type, TypeData, TypeKind, Variable, VariableData,
};
use coroscope_ir::diag::{Source, Span};
use coroscope_ir::marks::State;
use coroscope_ir::{self as ir, Module, Value};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The table's entry for each type that has one so far.
#[derive(Default)]
pub(super) struct SourceTypes {
    of_source: FxHashMap<Ty, Type>,
    of_ir: FxHashMap<ir::Type, Type>,
}

pub(super) fn table(module: &mut Module) -> &mut DebugInfo {
    Rc::get_mut(&mut module.debug_info).expect("no stage shares the table yet")
}

/// Gives the variable that each of a function's locals is.
pub(super) fn declare(
    source: &Source,
    function: &ast::Function,
    types: &mut SourceTypes,
    module: &mut Module,
) -> Vec<Variable> {
    let variable = |(index, local): (usize, &ast::Local)| {
        let argument = (index < function.params.len()).then_some(index as u32 + 1);
        let role = if argument.is_some() { Role::Parameter } else { Role::Local };
        let data = entry(source, Some(local.name.text), role, types.of(module, &local.ty), local.name.span);
        table(module).variables.push(VariableData { argument, ..data })
    };
    function.locals.iter().enumerate().map(variable).collect()
}

fn entry(source: &Source, name: Option<&str>, role: Role, ty: Type, span: Span) -> VariableData {
    VariableData {
        name: name.map(Into::into),
        role,
        ty,
        span: Some(span),
        scope: None,
        file: None,
        line: Some(source.line(span) as u32),
        argument: None,
        is_artificial: !matches!(role, Role::Parameter | Role::Local),
    }
}

impl SourceTypes {
    /// Each type is named in full, since Coro does not spell pointers and arrays as C++ does.
    fn of(&mut self, module: &mut Module, ty: &Ty) -> Type {
        if let Some(&known) = self.of_source.get(ty) {
            return known;
        }
        let kind = match ty {
            Ty::Unknown => return Type::UNKNOWN,
            Ty::Nothing => return Type::VOID,
            Ty::Bool => TypeKind::Basic(Encoding::Boolean),
            Ty::Int(_) => TypeKind::Basic(Encoding::Signed),
            Ty::F64 => TypeKind::Basic(Encoding::Float),
            Ty::Pointer(inner) => TypeKind::Pointer(self.of(module, inner)),
            Ty::Array(inner, count) => {
                TypeKind::Array { element: self.of(module, inner), counts: [Some(*count as u64)].into() }
            }
            Ty::Handle(_) => TypeKind::Pointer(Type::VOID),
        };
        let lowered = lower_type(module, ty);
        let size = Some(module.types.layout(lowered).size.saturating_mul(8));
        let made = table(module).types.push(TypeData { kind, name: Some(ty.to_string().into()), scope: None, size });
        self.of_source.insert(ty.clone(), made);
        made
    }
}

impl Emitter<'_> {
    pub(super) fn source_type(&mut self, ty: &Ty) -> Type {
        self.program.types.borrow_mut().of(self.build.module, ty)
    }

    /// For what has no type in Coro, such as an exception in flight.
    pub(super) fn type_like(&mut self, ty: ir::Type) -> Type {
        let module = &mut *self.build.module;
        let table = Rc::get_mut(&mut module.debug_info).expect("no stage shares the table yet");
        table.type_of_ir(&module.types, ty, &mut self.program.types.borrow_mut().of_ir)
    }

    /// A variable is in scope from `start` up to the closing brace of a block. At a coroutine's own closing brace its
    /// body is over, and it stands at its final suspend.
    pub(super) fn scope_until(&mut self, variable: Variable, start: u32, block: &ast::Block) {
        let is_final = self.source.is_coroutine && block.end == self.source.body.end;
        let end = if is_final { block.end.start } else { block.end.end };
        table(self.build.module).extents[variable] = Some(Span { start, end });
    }

    /// For the variable of a `for` or a `catch`.
    pub(super) fn scope_within(&mut self, binding: &ast::Binding, block: &ast::Block) {
        let start = block.statements.first().map_or(block.end, |first| first.span).start;
        self.scope_until(self.variables[binding.local], start, block);
    }

    /// Adds a variable of the compiler's, for the code at hand.
    pub(super) fn hidden(&mut self, purpose: &'static str, ty: Type) -> Variable {
        self.add_variable(None, Role::Compiler(purpose), ty)
    }

    fn add_variable(&mut self, name: Option<&str>, role: Role, ty: Type) -> Variable {
        let data = entry(self.program.source, name, role, ty, self.build.module.span(self.build.origin));
        let variable = table(self.build.module).variables.push(data);
        self.notes.hidden.push(variable);
        variable
    }

    /// Makes a value that was just computed, and that serves only this purpose, a variable of the compiler's.
    pub(super) fn keep_for(&mut self, purpose: &'static str, value: Value) {
        let local = self.build.function.definition(value).and_then(|data| Some(data.as_alloca()?.element));
        let ty = self.type_like(local.unwrap_or_else(|| self.build.type_of(value)));
        let variable = self.hidden(purpose, ty);
        self.holds.extend(value.as_inst().zip(Some(variable)));
        if local.is_some() {
            return self.note_state(variable, State::at(value));
        }
        self.note_state(variable, State::is(value));
        self.note_hidden_access(variable, AccessKind::Set);
        self.notes.pinned.insert(value, variable);
    }

    /// The promise has the value that was last yielded and the result, as far as there are any.
    pub(super) fn declare_promise(&mut self, address: Value, lowered: ir::Type) {
        let protocol = &self.source.protocol;
        let ty = match (self.source_type(&protocol.yields), self.source_type(&protocol.result)) {
            (only, Type::VOID) | (Type::VOID, only) => only,
            (value, result) => {
                let module = &mut *self.build.module;
                let (_, offset) = module.types.member(lowered, 1).expect("the promise has both parts");
                let size = Some(module.types.layout(lowered).size * 8);
                let (fields, table) = ([(Some("value"), value, 0), (Some("result"), result, offset)], table(module));
                let (kind, name) = (table.struct_of(&fields), table.name_of_tuple(&fields));
                table.types.push(TypeData { kind, name, scope: None, size })
            }
        };
        let variable = self.add_variable(Some("promise"), Role::Promise, ty);
        self.holds.extend(address.as_inst().zip(Some(variable)));
        self.note_state(variable, State::at(address));
    }
}
