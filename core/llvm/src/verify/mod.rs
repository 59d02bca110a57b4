//! The rules that IR must keep, each broken one explained at its place.
//!
//! A false positive is worse than a miss: what LLVM accepts and can lower draws a warning at most, but for the few
//! cases in `docs/input.md`. In return, the passes may assume all that is checked here.

mod asm;
pub(crate) mod atomics;
pub(crate) mod attributes;
mod calls;
mod coroutine;
mod exceptions;
mod globals;
mod operands;
mod ssa;
mod tail_calls;

pub use tail_calls::mismatch as tail_call_mismatch;

use crate::type_name;
use coroscope_ir::analysis::{Abi, Cfg};
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_ir::{Function, Inst, Module, Symbol, Type, Value};
use rustc_hash::FxHashSet;

/// Checks everything. In a `damaged` function, the rules that a missing instruction could trip are left out.
pub fn module(module: &Module, damaged: &FxHashSet<Symbol>) -> Vec<Diagnostic> {
    let mut diagnostics = attributes::check(module);
    for (symbol, global) in module.globals() {
        diagnostics.extend(globals::check(module, global));
        let Some(function) = global.as_function() else { continue };
        if !function.is_declaration() {
            let mut checker = Checker::new(module, function);
            checker.structure(!damaged.contains(&symbol));
            checker.input();
            if !damaged.contains(&symbol) {
                checker.coroutine();
            }
            diagnostics.append(&mut checker.diagnostics);
        }
    }
    diagnostics.extend(coroutine::already_split(module));
    diagnostics
}

/// Checks types, dominance, phis, exception edges and tail calls: all that must hold after every pass.
pub fn structure(module: &Module, function: &Function) -> Vec<Diagnostic> {
    if function.is_declaration() {
        return Vec::new();
    }
    if let Some(malformed) = ssa::malformed_block(module, function) {
        return vec![malformed];
    }
    let mut checker = Checker::new(module, function);
    checker.structure(true);
    checker.diagnostics
}

/// Checks a coroutine by all the rules of its body.
pub fn coroutine(module: &Module, function: &Function) -> Vec<Diagnostic> {
    let diagnostics = structure(module, function);
    if diagnostics.iter().any(Diagnostic::is_error) {
        return diagnostics;
    }
    let mut checker = Checker::new(module, function);
    checker.coroutine();
    checker.diagnostics
}

/// Checks what a pass made of a function. The rules of coroutines are for a front end's output, which passes may
/// rightly depart from, so they are applied again only if a coroutine was pasted in whole.
pub fn change(module: &Module, before: Option<&Function>, after: &Function) -> Vec<Diagnostic> {
    let ids = |function: &Function| function.instructions().filter_map(|(_, data)| Abi::defined_by(data)).count();
    if before.is_none_or(|before| ids(after) <= ids(before)) {
        return structure(module, after);
    }
    coroutine(module, after).into_iter().filter(|problem| problem.code != Code::MissingPresplit).collect()
}

/// Checks the body of one function. Each file of this module adds its own rules.
struct Checker<'a> {
    module: &'a Module,
    function: &'a Function,
    cfg: Cfg,
    diagnostics: Vec<Diagnostic>,
}

impl<'a> Checker<'a> {
    fn new(module: &'a Module, function: &'a Function) -> Checker<'a> {
        Checker { module, function, cfg: Cfg::new(function), diagnostics: Vec::new() }
    }

    fn structure(&mut self, is_whole: bool) {
        self.operands();
        self.dominance();
        self.block_starts();
        self.exception_types(is_whole);
        if is_whole {
            self.phi_entries();
            self.exception_edges();
            self.tail_calls();
        }
    }

    /// The rules that no pass relies on, which are therefore checked only once. They take the types to be right.
    fn input(&mut self) {
        let faulty: FxHashSet<Span> = self.diagnostics.iter().map(|problem| problem.span).collect();
        for (inst, data) in self.function.instructions() {
            if !faulty.contains(&self.span(inst)) {
                let plain = data.look_alike();
                self.atomic(inst, plain.as_ref().unwrap_or(data));
                self.call(inst, plain.as_ref().unwrap_or(data));
            }
        }
    }

    fn span(&self, inst: Inst) -> Span {
        self.module.span(self.function[inst].origin)
    }

    /// The function's name in its header.
    fn header(&self, function: &Function) -> Span {
        self.module.span(function.header.origin)
    }

    fn error(&self, code: Code, inst: Inst, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(code, self.span(inst), message)
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    fn type_of(&self, value: Value) -> Type {
        self.module.type_of(self.function, value)
    }

    fn types_of(&self, values: &[Value]) -> Vec<Type> {
        values.iter().map(|&value| self.type_of(value)).collect()
    }

    /// A type for a message: `` `i32` ``.
    fn name(&self, ty: Type) -> String {
        format!("`{}`", type_name(self.module, ty))
    }

    /// A list of types for a message: `` `(i32, ptr)` `` or "nothing".
    fn names(&self, types: &[Type]) -> String {
        let names: Vec<_> = types.iter().map(|&ty| type_name(self.module, ty)).collect();
        if names.is_empty() { "nothing".to_owned() } else { format!("`({})`", names.join(", ")) }
    }
}
