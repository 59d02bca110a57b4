//! What a program leaves to the C library: the functions and variables that it only declares, and the intrinsics and
//! operations that merely compute, such as `llvm.intr.sqrt`.
//!
//! The host runs a [thunk](super::thunks) whenever one of them comes up. So `printf` here is the `printf` of the later
//! stages.

use super::values::Row;
use super::{Frame, Interpreter, Result, lacks};
use crate::Ending;
use crate::cell;
use crate::cell::{Cell, cells_for};
use coroscope_ir::Origin;
use coroscope_mlir::tree::{Op, Tables, Value};
use coroscope_mlir::types::{I64, PTR, Type};

/// Whether the scheduler takes the place of this function of the runtime.
pub(super) fn is_scheduler(name: &str) -> bool {
    name.starts_with("mlirAsyncRuntim") || name == "__coroscope_async_own_payload"
}

/// The intrinsic for one of `arith`'s extrema of floats. Which NaN and which zero these give is up to the library.
pub(super) fn extremum(what: &str) -> Option<&'static str> {
    match what {
        "maximumf" => Some("llvm.intr.maximum"),
        "minimumf" => Some("llvm.intr.minimum"),
        "maxnumf" => Some("llvm.intr.maxnum"),
        "minnumf" => Some("llvm.intr.minnum"),
        _ => None,
    }
}

/// Whether the library does all that an operation does.
pub(super) fn computes(tables: &Tables, op: &Op) -> bool {
    let intrinsic = match op.name() {
        "llvm.extractelement" => return true,
        _ if makes_vector(tables, op) => return true,
        "llvm.frem" | "arith.remf" | "llvm.atomicrmw" | "llvm.cmpxchg" => return true,
        name if let Some(what) = name.strip_prefix("arith.") => return extremum(what).is_some(),
        "llvm.call" => op.attrs.text("callee").strip_prefix("llvm."),
        "llvm.call_intrinsic" => op.attrs.text("intrin").strip_prefix("llvm."),
        name => name.strip_prefix("llvm.intr."),
    };
    // These speak of the function that they stand in, which would be the thunk.
    let is_local = |name: &str| ["coro.", "lifetime.", "stack", "va", "eh."].iter().any(|kind| name.starts_with(kind));
    intrinsic.is_some_and(|name| !is_local(name))
}

/// Whether it gives a vector that it does not merely pass on.
fn makes_vector(tables: &Tables, op: &Op) -> bool {
    let passes_on = |what| matches!(what, "load" | "call" | "invoke" | "extractvalue" | "freeze" | "bitcast");
    matches!(op.results[..], [result] if matches!(tables.ty(result), Type::Vector(_)))
        && op.name().strip_prefix("llvm.").is_some_and(|what| !passes_on(what) && !what.starts_with("call_"))
}

/// Whether a call with these arguments and results has the type of `callee`, once both are lowered.
pub(super) fn may_call(tables: &Tables, args: &[Value], results: &[Value], callee: &Op) -> bool {
    let agree = |values: &[Value], types: &[Type]| {
        values.iter().map(|&value| tables.ty(value).lowered()).eq(types.iter().map(Type::lowered))
    };
    let signature = callee.signature();
    !signature.variadic && agree(args, &signature.params) && agree(results, &signature.results)
}

fn has_c_interface(function: &Op) -> bool {
    function.is("func.func") && function.attrs.has("llvm.emit_c_interface")
}

/// The symbol that a call of a declared function goes to.
pub(super) fn linked_name(function: &Op) -> String {
    format!("{}{}", if has_c_interface(function) { "_mlir_ciface_" } else { "" }, function.symbol())
}

/// The arguments that a declared function takes for one of this type. A memref is passed field by field, or to a C
/// interface as a pointer to its descriptor.
pub(super) fn passed_as(function: &Op, ty: &Type) -> Vec<Type> {
    match (ty, ty.sizes()) {
        (Type::MemRef(_), _) if has_c_interface(function) => vec![PTR],
        (Type::MemRef(_), None) => vec![I64, PTR],
        (Type::MemRef(_), Some(sizes)) => [vec![PTR, PTR], vec![I64; 1 + 2 * sizes.len()]].concat(),
        _ => vec![ty.lowered()],
    }
}

impl<'s> Interpreter<'s> {
    /// An operation that is lowered to calls of these functions means something else if the program defines one.
    pub(super) fn require_library(&self, names: &[&str]) -> Result {
        match names.iter().find(|&name| self.items.get(name).is_some_and(|item| !item.body().is_empty())) {
            Some(name) => Err(lacks(&format!("this operation in a program that has its own `@{name}`"))),
            None => Ok(()),
        }
    }

    pub(super) fn compute_in_library(&mut self, op: &'s Op) -> Result {
        self.ask_library(op, op.origin, self.all(&op.operands)?.concat())
    }

    /// Calls a function that the program only declares.
    pub(super) fn call_library(&mut self, op: &'s Op, callee: &'s Op, args: &[Value]) -> Result {
        let mut rows = Vec::new();
        for &arg in args {
            let (row, ty) = (self.get(arg)?.clone(), self.ty(arg));
            if !matches!(ty, Type::MemRef(_)) {
                rows.push(row);
            } else if has_c_interface(callee) {
                let bytes = self.bytes_of(ty);
                rows.push(Row::from_elem(self.spill(&row, bytes)?, 1));
            } else {
                let mut offset = 0;
                for field in passed_as(callee, ty) {
                    let bytes = self.bytes_of(&field);
                    rows.push(Row::from_elem(cell::read(&row, offset, bytes), 1));
                    offset += bytes;
                }
            }
        }
        let twin = self.items.get(&*linked_name(callee)).copied().filter(|twin| !twin.body().is_empty());
        let thunks = &self.stage.library.thunks;
        match twin {
            Some(twin) if twin.signature().params.len() == rows.len() => self.enter_function(twin, rows),
            _ if rows.iter().flatten().any(|&cell| self.symbols.function_at(cell).is_some()) => {
                Err(lacks(&format!("a call that hands a function to `@{}`", callee.symbol())))
            }
            _ if thunks.contains_key(&op.origin) => self.ask_library(op, op.origin, rows.concat()),
            _ if thunks.contains_key(&callee.origin)
                && may_call(&self.stage.module.tables, args, &op.results, callee) =>
            {
                self.ask_library(op, callee.origin, rows.concat())
            }
            _ => Err(lacks(&format!("this call of `@{}`", callee.symbol()))),
        }
    }

    /// Starts the thunk of this origin, whose result will be that of `op`.
    pub(super) fn ask_library(&mut self, op: &'s Op, thunk: Origin, args: Vec<Cell>) -> Result {
        let name = self.stage.library.thunks.get(&thunk).ok_or_else(|| lacks("what `@main` does not lead to"))?;
        self.host.begin_call(name, args)?;
        self.stack.push(Frame::Library(op));
        Ok(())
    }

    /// Runs the thunk of an operation to its end. It is one that only computes, and so takes a few steps.
    pub(super) fn call_library_at_once(&mut self, op: &Op, args: Vec<Cell>) -> Result<Row> {
        self.host.begin_call(&self.stage.library.thunks[&op.origin], args)?;
        while self.host.returned().is_none() && self.host.run(1).is_none() {}
        self.host.returned().map(Row::from).ok_or_else(|| lacks("this operation on an unset value"))
    }

    pub(super) fn step_library(&mut self, op: &'s Op) -> Result {
        let mut ending = self.host.run(1).cloned();
        if self.host.has_thrown() {
            return Err(lacks("a program that throws an exception"));
        }
        // The thunk of a declaration stands where that does, but the fault lies with the call.
        if let Some(Ending::Trapped(fault) | Ending::Undefined(fault) | Ending::Exhausted(fault)) = &mut ending {
            *fault = fault.clone().at(self.place());
        }
        if self.host.lend_memory().is_scarce_for(0) {
            self.note_open_choice("when memory runs out");
        }
        self.ending = ending;
        let Some(mut result) = self.host.returned().map(Row::from).filter(|_| self.ending.is_none()) else {
            return Ok(());
        };
        self.stack.pop();
        if let Some(&value) = op.results.first() {
            result.resize(cells_for(self.bytes_of(self.ty(value))), Cell::ZERO);
        }
        self.complete_call(vec![result])
    }
}
