//! Fills the module's table of source variables from the checked program.

use super::program::lower_type;
use crate::ast;
use crate::ty::Ty;
use coroscope_ir::Module;
use coroscope_ir::debug_info::{DebugInfo, Encoding, Role, Type, TypeData, TypeKind, Variable, VariableData};
use coroscope_ir::diag::Source;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Gives, for each function, the variable that each of its locals is.
pub fn declare(source: &Source, functions: &[ast::Function], module: &mut Module) -> Vec<Vec<Variable>> {
    let mut table = Table { info: DebugInfo::default(), types: FxHashMap::default(), module };
    let variables = functions.iter().map(|function| table.variables(source, function)).collect();
    table.module.debug_info = Rc::new(table.info);
    variables
}

struct Table<'a> {
    info: DebugInfo,
    types: FxHashMap<Ty, Type>,
    module: &'a mut Module,
}

impl Table<'_> {
    fn variables(&mut self, source: &Source, function: &ast::Function) -> Vec<Variable> {
        let variable = |(index, local): (usize, &ast::Local)| {
            let argument = (index < function.params.len()).then_some(index as u32 + 1);
            let data = VariableData {
                name: Some(local.name.text.into()),
                role: if argument.is_some() { Role::Parameter } else { Role::Local },
                ty: self.ty(&local.ty),
                span: Some(local.name.span),
                scope: None,
                file: None,
                line: Some(source.line(local.name.span) as u32),
                argument,
                is_artificial: false,
            };
            self.info.variables.push(data)
        };
        function.locals.iter().enumerate().map(variable).collect()
    }

    /// Each type is named in full, since Coro does not spell pointers and arrays as C++ does.
    fn ty(&mut self, ty: &Ty) -> Type {
        if let Some(&known) = self.types.get(ty) {
            return known;
        }
        let kind = match ty {
            Ty::Unknown => return Type::UNKNOWN,
            Ty::Nothing => return Type::VOID,
            Ty::Bool => TypeKind::Basic(Encoding::Boolean),
            Ty::Int(_) => TypeKind::Basic(Encoding::Signed),
            Ty::F64 => TypeKind::Basic(Encoding::Float),
            Ty::Pointer(inner) => TypeKind::Pointer(self.ty(inner)),
            Ty::Array(inner, count) => {
                TypeKind::Array { element: self.ty(inner), counts: [Some(*count as u64)].into() }
            }
            Ty::Handle(_) => TypeKind::Pointer(Type::VOID),
        };
        let lowered = lower_type(self.module, ty);
        let size = Some(self.module.types.layout(lowered).size.saturating_mul(8));
        let made = self.info.types.push(TypeData { kind, name: Some(ty.to_string().into()), scope: None, size });
        self.types.insert(ty.clone(), made);
        made
    }
}
