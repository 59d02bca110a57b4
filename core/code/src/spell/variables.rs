//! Gives each variable of a tree its name and its type.
//!
//! A variable of the source keeps both. Any other takes its type from what it is assigned, and is named by what it
//! holds. It never takes the name of one of the user's variables.

use super::Speller;
use super::code::{Code, MENTION, mention};
use crate::catalog::is_exception;
use crate::names::{Scope, identifier, words};
use crate::tree::{Expr, Kind, Step, Tree, Var, Variable};
use crate::types::{Passing, Pointees, Signature, Ty};
use coroscope_ir::debug_info::Role;
use coroscope_ir::{AttrKind, Function, Intrinsic, Op, Origin, Type};
use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// The words of which Clang makes the names of values that it has no name for.
const MEANINGLESS: [&str; 14] = [
    "call",
    "ref",
    "agg",
    "tmp",
    "conv",
    "coerce",
    "dive",
    "cond",
    "loaded",
    "retval",
    "exn",
    "arrayidx",
    "arraydecay",
    "unnamed",
];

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
            let outer = Some(&catalog.scope).filter(|_| !are_users || catalog.is_coro);
            for &var in &usage.used {
                let own = self.source_name(&tree.variables[var]);
                if !self.variables[var].name.is_empty() || own.is_some() != are_users {
                    continue;
                }
                let wanted = own.unwrap_or_else(|| self.invented_name(function, tree, var, &usage.assignments[var]));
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

    /// `sroa` takes an elided frame apart, and calls the piece at byte 24 of `fib`'s frame `fib.frame.at24`.
    fn piece_of_frame(&self, ir_name: &str) -> Option<String> {
        let (coroutine, offset) = ir_name.split_once(".frame.at")?;
        let offset: u64 = offset.split('.').next()?.parse().ok()?;
        let coroutine = self.types.printer.input.find(coroutine)?;
        let members = self.types.members(&Ty::Frame(Some(coroutine)));
        let [member] = &members
            [members.partition_point(|it| it.offset < offset)..members.partition_point(|it| it.offset <= offset)]
        else {
            return None;
        };
        let stem = &self.types.printer.catalog.frame(coroutine)?.name;
        Some(identifier(&format!("{} {}", stem.replacen("_frame", "", 1), member.name)))
    }

    /// A copy of a member is named after that, but so that it is not taken for the member itself.
    fn loaded_member(&self, load: &Expr) -> Option<String> {
        let text = matches!(load.op(), Some(Op::Load(_))).then(|| self.expr(load).text)?;
        let name = text.trim_end_matches(MENTION).rsplit_once(['.', '>', MENTION[1]])?.1;
        let name = name.trim_start_matches("_M_").trim_end_matches('_');
        (!name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || it == '_')).then(|| format!("{name}_copy"))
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

    fn invented_name(&self, function: &Function, tree: &Tree, var: Var, assignments: &[&Step]) -> String {
        let (types, variable) = (self.types, &tree.variables[var]);
        let catalog = types.printer.catalog;
        let own = catalog
            .clone_named(function.name())
            .map(|(coroutine, _)| coroutine.symbol)
            .or(types.printer.module.symbol_named(function.name()));
        let pointee = if variable.is_object {
            Some(self.variables[var].ty.clone())
        } else {
            types.pointee(&self.variables[var].ty)
        };
        match pointee.clone() {
            Some(Ty::Frame(Some(coroutine))) if Some(coroutine) == own && variable.frame.is_some() => {
                return "frame".into();
            }
            Some(frame @ Ty::Frame(Some(_))) => {
                return types.name(&frame).replacen(
                    "_frame",
                    if variable.is_object { "_on_stack" } else { "_handle" },
                    1,
                );
            }
            _ if self.variables[var].ty == Ty::Exception => return "exception".into(),
            _ if self.variables[var].is_reference && function.attrs.param(var.index()).has(AttrKind::StructRet) => {
                return "result".into();
            }
            _ => {}
        }
        if let Some(name) = variable.source.and_then(|source| types.name_by_role(source)) {
            return name;
        }
        let ir_name = variable.value.map_or("", |value| function.value_name(value));
        if let Some(name) = self.piece_of_frame(ir_name) {
            return name;
        }
        // Clang names a parameter as the source does, and adds a suffix to the bytes of a struct.
        if types.info.describes_cpp && var < tree.exception && !ir_name.is_empty() {
            let (name, suffix) = ir_name.split_once('.').unwrap_or((ir_name, ""));
            return identifier(name) + if suffix == "coerce1" { "_second_half" } else { "" };
        }
        let mut known = words(ir_name);
        known.retain(|word| !MEANINGLESS.contains(word));
        // Clang names a value after its instruction: `add`, `cmp`.
        let value = assignments.first().map(|step| &step.value);
        let is_computed = types.info.describes_cpp
            && matches!(value.and_then(|it| it.op()), Some(Op::Binary(_) | Op::ICmp(_) | Op::FCmp(_) | Op::Cast(_)));
        let is_destroy_flag = var < tree.exception && variable.ty == Type::I1 && catalog.is_coro;
        let name = match value {
            _ if is_destroy_flag && matches!(known[..], [] | ["arg"]) => "destroy".into(),
            Some(it) if it.is(Intrinsic::CoroId) => "id".into(),
            Some(it) if it.is(Intrinsic::CoroBegin) => "handle".into(),
            Some(it) if it.is(Intrinsic::CoroSave) => "saved".into(),
            Some(it) if it.is(Intrinsic::CoroFree) => "memory".into(),
            Some(call) if self.callee_name(call).as_deref() == Some("await_resume") => "awaited".into(),
            Some(call) if self.callee_name(call).as_deref() == Some("__cxa_allocate_exception") => "object".into(),
            _ if !known.is_empty() && !is_computed => known.join("_"),
            Some(call)
                if let Some(callee) =
                    self.callee_name(call).filter(|it| !it.is_empty() && !it.starts_with("operator")) =>
            {
                format!("{callee}_result")
            }
            _ if variable.is_object => "temporary".into(),
            _ if matches!(pointee, Some(Ty::Frame(_) | Ty::FrameWith(_))) => "other".into(),
            Some(load) if let (Some(member), [_]) = (self.loaded_member(load), assignments) => member,
            _ if variable.ty == Type::I1 => "condition".into(),
            _ if types.ir().is_pointer(variable.ty) && !types.is_class(&self.variables[var].ty) => "pointer".into(),
            _ => "value".into(),
        };
        let name = identifier(&name);
        let is_handle = types.printer.input.find(&name).is_some_and(|it| catalog.has_frame(it))
            && types.ir().is_pointer(variable.ty);
        if catalog.scope.has(&name) { name + if is_handle { "_handle" } else { "_result" } } else { name }
    }
}
