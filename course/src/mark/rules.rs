//! What an answer's code must be like, whatever it does when it runs.

use super::{Marked, failure, require};
use crate::run::Compiled;
use coroscope_driver::Abi;
use coroscope_explain::calls::{self, Allocates};
use coroscope_ir::analysis::coroutine_id;
use coroscope_ir::{Convention, Function, Global, Intrinsic, Module, Origin};
use coroscope_llvm as llvm;
use coroscope_runtime as runtime;
use std::collections::BTreeMap;

/// What an answer may not change about the solution.
pub(super) struct Outline {
    pointer_bytes: u64,
    /// All that the text defines, with the size of each writable variable.
    definitions: BTreeMap<String, Option<u64>>,
    coroutines: BTreeMap<String, Abi>,
    /// What it uses without defining it.
    imports: Vec<String>,
    /// The type of each function of the answer's that the rest calls.
    interface: BTreeMap<String, String>,
}

impl Outline {
    /// The answer is the first `length` bytes of the module's text, here and below.
    pub fn of(module: &Module, length: usize) -> Outline {
        let others = module.definitions().filter(|(_, function)| !is_own(module, function, length));
        let used =
            others.flat_map(|(_, function)| function.instructions().flat_map(|(_, data)| data.args.iter().copied()));
        let used = module.symbols_in(used.collect()).into_iter().filter_map(|symbol| module.function(symbol));
        let interface = used.filter(|function| !function.is_declaration() && is_own(module, function, length));
        let name = |global: &Global| global.header().name.to_string();
        let state = |global: &Global| match global {
            Global::Variable(variable) if !variable.constant => Some(module.types.layout(variable.ty).size),
            _ => None,
        };
        let (imports, defined): (Vec<_>, Vec<_>) = module.globals().map(|it| it.1).partition(|it| it.is_declaration());
        // A declared variable that nobody defines is given zeroed memory.
        let stateful = imports.iter().filter(|global| state(global).is_some());
        let coroutines = module.definitions().filter_map(|(_, it)| Some((it.name().to_string(), coroutine_id(it)?.1)));
        Outline {
            pointer_bytes: module.types.target().pointer.size,
            definitions: defined.iter().chain(stateful).map(|global| (name(global), state(global))).collect(),
            coroutines: coroutines.collect(),
            interface: interface.map(|it| (it.name().to_string(), llvm::type_name(module, it.signature))).collect(),
            imports: imports.iter().filter(|global| state(global).is_none()).map(|global| name(global)).collect(),
        }
    }

    /// Nothing of the drivers or the library is replaced, and no state is kept outside the frames.
    pub fn admits(&self, answer: &Outline) -> Marked {
        require(answer.pointer_bytes == self.pointer_bytes, || "The answer changes the size of a pointer.".into())?;
        for (name, ty) in &self.interface {
            let is_kept = answer.interface.get(name).is_none_or(|theirs| theirs == ty);
            require(is_kept, || format!("`@{name}` must have the type `{ty}`, with which it is called."))?;
        }
        let is_library = runtime::library_names();
        for (name, &state) in &answer.definitions {
            let own = self.definitions.get(name);
            let is_taken = self.imports.contains(name) || name.starts_with("llvm.") || is_library(name);
            require(own.is_some() || !is_taken, || format!("`@{name}` is not the answer's to define."))?;
            require(state <= own.copied().flatten(), || {
                format!("`@{name}` keeps state in a global, which all calls would share. Keep it in the frame.")
            })?;
        }
        Ok(())
    }

    pub fn has_same_coroutines(&self, answer: &Outline) -> Marked {
        for (name, abi) in &self.coroutines {
            let message = || format!("`@{name}` must stay a coroutine of the {} ABI.", abi.name());
            require(answer.coroutines.get(name) == Some(abi), message)?;
        }
        match answer.coroutines.keys().find(|name| !self.coroutines.contains_key(*name)) {
            Some(name) => Err(failure(format!("`@{name}` is a new coroutine. Do without it."))),
            None => Ok(()),
        }
    }
}

fn is_own(module: &Module, function: &Function, length: usize) -> bool {
    let origin = function.header.origin;
    origin != Origin::default() && module.span(origin).range().start < length
}

/// `coro.resume` and `coro.destroy` call with `fastcc`. No run shows a mismatch, as our engines have one convention.
pub(super) fn has_fast_clones(module: &Module, length: usize) -> Marked {
    let code = |own| {
        let functions = module.definitions().filter(move |(_, function)| is_own(module, function, length) == own);
        functions.flat_map(|(_, function)| function.instructions().map(|(_, data)| data))
    };
    let is_resumed = code(false).any(|data| data.is(Intrinsic::CoroResume) || data.is(Intrinsic::CoroDestroy));
    // An answer that calls through pointers itself may keep other functions in its frame.
    let has_own_pointers = code(true).any(|data| data.callee().is_some_and(|callee| callee.as_global().is_none()));
    let mut stored = code(true).filter_map(|data| module.function_at(data.as_store()?.value));
    match stored.find(|function| function.convention != Convention::FastCc).filter(|_| is_resumed && !has_own_pointers)
    {
        Some(clone) => {
            Err(failure(format!("`@{}` must be `fastcc`: that is how a frame's functions are called.", clone.name())))
        }
        None => Ok(()),
    }
}

pub(super) fn has_no_intrinsics(module: &Module, length: usize) -> Marked {
    for (_, function) in module.definitions().filter(|(_, function)| is_own(module, function, length)) {
        let mut used = function.instructions().filter_map(|(_, data)| data.intrinsic());
        if let Some(intrinsic) = used.find(|intrinsic| intrinsic.is_coroutine()) {
            let (function, intrinsic) = (function.name(), intrinsic.name());
            return Err(failure(format!("`@{function}` still uses `{intrinsic}`. A split by hand is plain code.")));
        }
    }
    Ok(())
}

/// Gives the frame's size.
pub(super) fn fits(compiled: &Compiled, function: &str, most: u64) -> Marked<u64> {
    let frame = compiled.frame(function).ok_or_else(|| failure(format!("`@{function}` has no frame.")))?;
    require(frame.size <= most, || {
        let slots = compiled.slot_names(frame).into_iter().zip(&frame.slots);
        let slots: Vec<_> = slots.map(|(name, slot)| format!("`{name}` ({})", slot.size)).collect();
        format!("The frame has {} bytes, and may have {most}. It holds {}.", frame.size, slots.join(", "))
    })?;
    Ok(frame.size)
}

pub(super) fn is_elided(compiled: &Compiled, function: &str) -> Marked {
    require(calls::elided(compiled.lowering(), function) > 0, || why_on_heap(compiled, function))
}

pub(super) fn why_on_heap(compiled: &Compiled, function: &str) -> String {
    let call = compiled.calls().into_iter().find(|call| call.is_of(function) && call.allocates != Allocates::No);
    let refusal = call.map(|call| format!("Line {}: {}", call.line, call.text));
    refusal.unwrap_or_else(|| format!("The frame of `@{function}` is still on the heap."))
}
