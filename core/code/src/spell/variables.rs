//! Gives each variable of a tree its name and its type.
//!
//! A variable of the source keeps both. Any other takes its type from what it is assigned, and is named by what it
//! holds. It never takes the name of one of the user's variables.

use super::Speller;
use super::code::{Code, mention};
use crate::catalog::is_exception;
use crate::names::{Scope, identifier};
use crate::tree::{Kind, Step, Tree, Var, Variable};
use crate::types::{Passing, Pointees, Signature, Ty};
use coroscope_ir::debug_info::Role;
use coroscope_ir::{Function, Origin};
use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The statements, by their positions, in which each variable is in scope. One that is declared at the top has none.
pub type Scopes = SecondaryMap<Var, Option<Range<usize>>>;

#[derive(Clone)]
pub struct Named {
    pub name: String,
    /// For a reference, the type of what it refers to.
    pub ty: Ty,
    /// Whether it is a parameter that the source passes by reference, or the result that the caller has room for.
    pub is_reference: bool,
    origin: Option<Origin>,
}

impl Default for Named {
    fn default() -> Named {
        Named { name: String::new(), ty: Ty::Void, is_reference: false, origin: None }
    }
}

impl Named {
    pub fn code(&self) -> Code {
        Code::atom(mention(&self.name, self.origin), self.ty.clone())
    }
}

struct Usage<'a> {
    /// The parameters, and then the other variables in the order of their first use.
    used: Vec<Var>,
    assignments: SecondaryMap<Var, Vec<&'a Step>>,
}

impl<'a> Usage<'a> {
    /// In the text of Coro, the `catch` of each call that may throw assigns the exception.
    fn of(function: &Function, tree: &'a Tree, is_coro: bool) -> Usage<'a> {
        let mut used: Vec<Var> = (0..function.params.len()).map(Var::new).collect();
        let mut assignments = SecondaryMap::<Var, Vec<&Step>>::new();
        tree.walk(&mut |statement| {
            for step in statement.steps() {
                step.value.walk(&mut |part| {
                    if let Kind::Read(var) | Kind::Address(var) = part.kind {
                        used.push(var);
                    }
                });
                used.extend(step.target);
                used.extend((is_coro && step.value.unwind().is_some()).then_some(tree.exception));
                step.target.into_iter().for_each(|var| assignments[var].push(step));
            }
        });
        let mut is_seen = SecondaryMap::<Var, bool>::new();
        used.retain(|&var| !std::mem::replace(&mut is_seen[var], true));
        Usage { used, assignments }
    }
}

impl Speller<'_> {
    pub(super) fn name_variables(&mut self, function: &Function, signature: &Signature, tree: &Tree, scopes: &Scopes) {
        let usage = Usage::of(function, tree, self.types.printer.catalog.is_coro);
        let pointees = Pointees::of(self.types, function);
        for &var in &usage.used {
            let variable = &tree.variables[var];
            let origin = variable.value.map(|value| function.value_origin(value)).filter(|&it| it != Origin::default());
            self.variables[var] =
                Named { ty: self.declared_type(function, variable, &pointees), origin, ..Named::default() };
        }
        self.variables[tree.exception].ty = Ty::Exception;
        self.type_parameters(signature, tree, &usage);
        for &var in &usage.used[function.params.len()..] {
            self.infer_type(var, &tree.variables[var], &usage.assignments[var]);
        }
        self.choose_names(function, tree, &usage, scopes);
        self.parameters = self.variables.values().take(function.params.len()).map(|it| it.code().text).collect();
        self.name_halves(signature, tree);
    }

    /// A struct that is passed in two registers is two parameters in the IR. Each is written as a part of the struct.
    fn name_halves(&mut self, signature: &Signature, tree: &Tree) {
        let passed = signature.parameters.iter().filter(|parameter| parameter.passing != Passing::Omitted);
        for (second, _) in tree.variables.keys().zip(passed).filter(|(_, it)| it.passing == Passing::SecondHalf) {
            let first = Var::new(second.index() - 1);
            let whole = self.variables[first].clone();
            let members = self.types.members(&whole.ty);
            for (var, offset, half) in [(first, 0, "first"), (second, self.types.ir().target().pointer.size, "second")]
            {
                let ty = tree.variables[var].ty;
                let (name, ty) = match members.iter().find(|it| it.offset == offset && self.types.fits(&it.ty, ty)) {
                    Some(member) => (format!("{}.{}", whole.name, member.name), member.ty.clone()),
                    None => (format!("{half}_half({})", whole.name), self.types.of_ir(ty)),
                };
                self.variables[var] = Named { name, ty, ..whole.clone() };
            }
        }
    }

    fn type_parameters(&mut self, signature: &Signature, tree: &Tree, usage: &Usage) {
        let passed = signature.parameters.iter().filter(|parameter| parameter.passing != Passing::Omitted);
        for (var, parameter) in tree.variables.keys().zip(passed).filter(|(_, it)| it.ty != Ty::Void) {
            let (named, ty) = (&mut self.variables[var], parameter.ty.clone());
            match parameter.passing {
                Passing::Value | Passing::SecondHalf => named.ty = ty,
                Passing::This => (named.name, named.ty) = ("this".into(), ty.pointer()),
                // A reference cannot be made to refer to something else.
                _ if !usage.assignments[var].is_empty() => named.ty = ty.pointer(),
                _ => (named.is_reference, named.ty) = (true, ty),
            }
        }
    }

    /// The user's variables choose first. Two variables share a name if the scope of one ends before the other's starts.
    fn choose_names(&mut self, function: &Function, tree: &Tree, usage: &Usage, scopes: &Scopes) {
        let (mut scope, catalog) = (Scope::default(), self.types.printer.catalog);
        let is_called_exception = |&var: &Var| self.source_name(&tree.variables[var]).as_deref() == Some("exception");
        if usage.used.contains(&tree.exception) && !usage.used.iter().any(is_called_exception) {
            self.variables[tree.exception].name = scope.take("exception".into(), Some(&catalog.scope));
        }
        for are_users in [true, false] {
            // For each name that was asked for, the last that was given, and where its scope ends.
            let mut given = FxHashMap::<String, (String, usize)>::default();
            let outer = Some(&catalog.scope).filter(|_| !are_users || !self.types.info.describes_cpp);
            for &var in &usage.used {
                let own = self.source_name(&tree.variables[var]);
                if !self.variables[var].name.is_empty() || own.is_some() != are_users {
                    continue;
                }
                let wanted = own.unwrap_or_else(|| self.invented_name(function, tree, var, &usage.assignments[var]));
                // Clang copies a struct that is passed in registers to a local, which has the parameter's name.
                let wanted = if var < tree.exception && !are_users && scope.has(&wanted) {
                    format!("passed_{wanted}")
                } else {
                    wanted
                };
                let Range { start, end } = scopes[var].clone().unwrap_or(0..usize::MAX);
                let name = match given.remove(&wanted) {
                    Some((name, last_end)) if last_end <= start => name,
                    _ => scope.take(wanted.clone(), outer),
                };
                self.variables[var].name = name.clone();
                given.insert(wanted, (name, end));
            }
        }
    }

    fn declared_type(&self, function: &Function, variable: &Variable, pointees: &Pointees) -> Ty {
        let (types, source) = (self.types, variable.source.map(|it| self.types.info.variables[it].ty));
        let alloca = variable.value.and_then(|value| function.definition(value)?.as_alloca());
        match (alloca.filter(|_| variable.is_object), variable.frame) {
            (Some(alloca), frame) => types.of_object(alloca, source, frame),
            (None, Some(frame)) => Ty::Frame(Some(frame)).pointer(),
            _ if types.is_like_exception(variable.ty)
                && variable.value.is_some_and(|it| is_exception(function, it)) =>
            {
                Ty::Exception
            }
            // The uses of an `alloca` say nothing of the value in it.
            (None, None) => types.of_value(
                variable.ty,
                source,
                variable.value.filter(|_| alloca.is_none()).and_then(|it| pointees.pointee(it)),
            ),
        }
    }

    /// A pointer to anything, or an integer of C++, may get a better type from what it is assigned.
    fn infer_type(&mut self, var: Var, variable: &Variable, assignments: &[&Step]) {
        let (types, own) = (self.types, &self.variables[var].ty);
        let is_vague = |ty: &Ty| {
            matches!(types.pointee(ty), Some(Ty::Void | Ty::Frame(None)))
                || types.info.describes_cpp && matches!(types.pointee(ty), Some(Ty::Struct(_)))
        };
        let copies_exception =
            |step: &&Step| step.value.as_read().is_some_and(|it| self.variables[it].ty == Ty::Exception);
        if assignments.iter().any(copies_exception) {
            return self.variables[var].ty = Ty::Exception;
        }
        // In C++, a type of the source may replace a plain `int` of the IR.
        let is_from_ir = types.info.describes_cpp && !matches!(own, Ty::Source(_) | Ty::Pointer(_));
        if variable.is_object || !(is_vague(own) || is_from_ir) {
            return;
        }
        let is_better = |ty: &Ty| match ty {
            Ty::Text => true,
            Ty::Source(_) => types.fits(ty, variable.ty) || types.is_class(ty),
            Ty::Pointer(pointee) => {
                !is_vague(ty) && **pointee != Ty::Clone(Ty::Auto.into()) && types.fits(ty, variable.ty)
            }
            _ => false,
        };
        let type_of = |step: &&Step| {
            self.at_hand.set(Some(step.inst));
            self.expr(&step.value).ty
        };
        let found = assignments.iter().take(2).map(type_of).find(is_better);
        // A handle that is resumed must stay a pointer to a frame.
        let found = found.filter(|ty| {
            *own != Ty::Frame(None).pointer() || matches!(types.pointee(ty), Some(Ty::Frame(_) | Ty::FrameWith(_)))
        });
        self.variables[var].ty = found.unwrap_or_else(|| own.clone());
    }

    fn source_name(&self, variable: &Variable) -> Option<String> {
        let data = &self.types.info.variables[variable.source?];
        let is_named = matches!(data.role, Role::Parameter | Role::ParameterCopy(_) | Role::Local);
        let name = data
            .name
            .as_deref()
            .filter(|_| is_named && (variable.frame.is_none() || !self.types.info.are_values_variables))?;
        Some(if name == "this" { "self".into() } else { identifier(name) })
    }
}
