//! The things of a run by the names that the source gives them.

use coroscope_driver::{Compilation, Language};
use coroscope_interp::Call;
use coroscope_interp::post_mortem::{Object, Storage, Use};
use coroscope_ir::debug_info::{DebugInfo, Role, Scope, Type, VariableData};
use coroscope_ir::diag::{Source, Span};
use coroscope_ir::{Function, InstData, Module, Origin, Value};

#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub source: &'a Source,
    pub module: &'a Module,
    pub info: &'a DebugInfo,
    pub is_cpp: bool,
    /// If it is neither, the source is Coro.
    pub is_ir: bool,
}

impl<'a> Words<'a> {
    /// There are none for MLIR, whose words are the interpreter's own.
    pub fn new(compilation: &'a Compilation, module: &'a Module) -> Option<Words<'a>> {
        let (source, language) = (compilation.source(), compilation.language());
        let (is_cpp, is_ir) = (language == Language::Cpp, language == Language::Llvm);
        (language != Language::Mlir).then_some(Words { source, module, info: &module.debug_info, is_cpp, is_ir })
    }

    pub fn either<T>(self, cpp: T, coro: T) -> T {
        if self.is_cpp { cpp } else { coro }
    }

    /// Code from the runtime or from a library has no place.
    pub fn span(self, origin: Origin) -> Option<Span> {
        let span = self.module.origins.get(origin)?.span;
        self.module.is_own(origin).then_some(span)
    }

    /// The calls in the user's functions, with their places. Clang wraps each `await_suspend` in a function of its own.
    pub fn own_calls(self, stack: &[Call]) -> impl Iterator<Item = (&Call, Span)> {
        let is_made_up = |call: &Call| call.function.contains("__await_suspend_wrapper");
        stack.iter().filter(move |call| !is_made_up(call)).filter_map(move |call| Some((call, self.span(call.origin)?)))
    }

    pub fn definition(self, function: &str) -> Option<&'a Function> {
        self.module.function(self.module.find(function)?).map(|it| &**it)
    }

    pub fn subprogram(self, function: &str) -> Option<Scope> {
        self.info.subprograms.get(function).copied()
    }

    /// Without its class: `await_suspend`, `~Task`.
    pub fn bare_name(self, function: &str) -> &'a str {
        self.subprogram(function).and_then(|scope| self.info.bare_name(scope)).unwrap_or_default()
    }

    pub fn is_lambda(self, function: &str) -> bool {
        !self.is_ir && self.subprogram(function).is_some_and(|scope| self.info.closure_of(scope).is_some())
    }

    /// "`Task::start`", or "the lambda on line 7".
    pub fn function(self, function: &str) -> String {
        let name = coroscope_llvm::short_name(self.module, function);
        match function {
            _ if self.is_ir => format!("`{}`", coroscope_llvm::label(self.module, function)),
            _ if self.is_lambda(function) => format!("the {name}"),
            _ if function.starts_with("__cxx_global") => "the code that makes or destroys a global variable".into(),
            _ => format!("`{name}`"),
        }
    }

    pub fn variable(self, origin: Origin) -> Option<&'a VariableData> {
        Some(&self.info.variables[self.module.origins.get(origin)?.variable?])
    }

    pub fn is_temporary(self, object: Object) -> bool {
        self.variable(object.origin).is_some_and(|variable| variable.role == Role::Temporary)
    }

    /// The function that takes a temporary as an argument by value.
    pub fn passed_to(self, object: Object) -> Option<String> {
        let callee = |caller: &Function, call: &InstData| {
            let is_object = |&it: &Value| caller.definition(it).is_some_and(|data| data.origin == object.origin);
            let (index, callee) =
                (call.call_args().iter().position(is_object)?, self.module.function_at(call.callee()?)?);
            let parameter = self.variable(callee.params.get(index)?.origin)?;
            (parameter.role == Role::Parameter && !parameter.is_artificial && self.info.pointee(parameter.ty).is_none())
                .then(|| self.function(callee.name()))
        };
        let mut callers = self
            .module
            .definitions()
            .filter(|(_, it)| self.is_temporary(object) && self.module.is_own(it.header.origin));
        callers.find_map(|(_, caller)| caller.instructions().find_map(|(_, data)| callee(caller, data)))
    }

    pub fn ty(self, ty: Type) -> Option<String> {
        (ty != Type::UNKNOWN && !self.info.is_closure(ty)).then(|| format!("`{}`", self.info.type_name(ty)))
    }

    /// "the local variable `x`", "the temporary `f(1)`", "memory from the heap".
    pub fn object(self, object: Object) -> String {
        match (object.storage, self.variable(object.origin)) {
            (Storage::Heap, _) => "memory from the heap".into(),
            (Storage::Static, Some(VariableData { name: Some(name), .. })) => format!("the variable `{name}`"),
            (Storage::Static, _) => "a global variable or a constant".into(),
            (Storage::Local, Some(variable)) => self.described(variable),
            (Storage::Local, None) => "a local object".into(),
        }
    }

    /// The same, with its type if the name does not give that away.
    pub fn object_with_type(self, object: Object) -> String {
        let (name, variable) = (self.object(object), self.variable(object.origin));
        let ty = variable.filter(|_| object.storage != Storage::Heap).and_then(|variable| self.ty(variable.ty));
        match ty.filter(|ty| !name.contains(ty.trim_end_matches('`'))) {
            Some(ty) => format!("{name} (of type {ty})"),
            None => name,
        }
    }

    pub fn described(self, variable: &VariableData) -> String {
        let noun = match variable.role {
            Role::Temporary if self.info.is_closure(variable.ty) => return "the lambda's temporary closure".into(),
            Role::Promise => return "the promise".into(),
            Role::Compiler(purpose) => return purpose.into(),
            Role::Parameter | Role::ParameterCopy(_) => "parameter",
            Role::Local => "local variable",
            Role::Global => "variable",
            Role::Temporary => "temporary",
            Role::Awaiter(_) => "awaiter",
        };
        match (&variable.name, self.ty(variable.ty)) {
            (Some(name), _) => format!("the {noun} `{name}`"),
            (None, Some(ty)) => format!("the {noun} of type {ty}"),
            (None, None) => format!("an unnamed {noun}"),
        }
    }
}

/// As in "this … the object".
pub fn verb(attempt: Use) -> &'static str {
    match attempt {
        Use::Read => "reads",
        Use::Write => "writes to",
        Use::Refer => "uses",
        Use::Free => "frees",
        Use::Resume => "resumes",
        Use::Destroy => "destroys",
        Use::AskIfDone => "calls `done` on",
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
