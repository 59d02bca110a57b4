//! What a program leaves to the C library: the functions and variables that it only declares, and the intrinsics and
//! operations that merely compute, such as `llvm.intr.sqrt`.
//!
//! For each of them there is a thunk: a function of that one operation. The thunks are linked to the runtime, and the
//! host runs one whenever its operation comes up. So `printf` here is the `printf` of the later stages.

use super::constants::is_external_variable;
use super::values::Row;
use super::{Frame, Interpreter, Result, lacks};
use crate::diag::Diagnostic;
use crate::interp::cell::{self, Cell, cells_for};
use crate::interp::{Ending, Program, Replay};
use crate::ir::{DataLayout, Origin};
use crate::mlir;
use crate::mlir::attr::{Attr, Attrs};
use crate::mlir::tree::{Module, Op, Tables, Value};
use crate::mlir::types::{I64, PTR, Signature, Type};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

pub(super) struct Library {
    pub program: Rc<Program>,
    /// The name of the thunk for the operation or the declaration of this origin.
    thunks: FxHashMap<Origin, String>,
}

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
pub(super) fn computes(op: &Op) -> bool {
    let intrinsic = match op.name() {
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
fn linked_name(function: &Op) -> String {
    format!("{}{}", if has_c_interface(function) { "_mlir_ciface_" } else { "" }, function.symbol())
}

/// The arguments that a declared function takes for one of this type. A memref is passed field by field, or to a C
/// interface as a pointer to its descriptor.
fn passed_as(function: &Op, ty: &Type) -> Vec<Type> {
    match (ty, ty.sizes()) {
        (Type::MemRef(_), _) if has_c_interface(function) => vec![PTR],
        (Type::MemRef(_), None) => vec![I64, PTR],
        (Type::MemRef(_), Some(sizes)) => [vec![PTR, PTR], vec![I64; 1 + 2 * sizes.len()]].concat(),
        _ => vec![ty.lowered()],
    }
}

impl Library {
    pub fn link(module: &Module, layout: &DataLayout) -> std::result::Result<Library, Diagnostic> {
        let tables = Tables { origins: module.tables.origins.clone(), ..Tables::new() };
        let mut builder = Builder {
            source: &module.tables,
            items: module.items.iter().map(|item| (item.symbol(), item)).collect(),
            constants: FxHashMap::default(),
            module: Module { attrs: Attrs::default(), items: Vec::new(), tables },
            declared: FxHashSet::default(),
            thunks: FxHashMap::default(),
        };
        builder.module.attrs.set("llvm.data_layout", Attr::str(&layout.text));
        for item in builder.reached() {
            builder.item(item);
        }
        builder.add_main();
        let first = |errors: Vec<Diagnostic>| errors.into_iter().find(Diagnostic::is_error).expect("it has failed");
        let program =
            Program::new(&mlir::translate(&builder.module).map_err(first)?, &Replay::default()).map_err(first)?;
        Ok(Library { program, thunks: builder.thunks })
    }
}

struct Builder<'m> {
    source: &'m Tables,
    items: FxHashMap<&'m str, &'m Op>,
    /// The operations that define the constants and the addresses of the item in hand.
    constants: FxHashMap<Value, &'m Op>,
    module: Module,
    declared: FxHashSet<String>,
    thunks: FxHashMap<Origin, String>,
}

impl<'m> Builder<'m> {
    /// The items that `main` leads to. What any other needs of the library may well be missing.
    fn reached(&self) -> Vec<&'m Op> {
        let (mut seen, mut reached) = (FxHashSet::from_iter(["main"]), Vec::from_iter(self.items.get("main").copied()));
        for index in 0.. {
            let Some(&item) = reached.get(index) else { break };
            item.walk(&mut |op| {
                let named =
                    op.attrs.0.iter().filter(|it| matches!(it.value, Attr::Symbol(_)) && &*it.name != "personality");
                let names = named.filter_map(|it| it.value.as_text()).filter(|name| seen.insert(name));
                reached.extend(names.filter_map(|name| self.items.get(name)));
            });
        }
        reached
    }

    fn item(&mut self, item: &'m Op) {
        if is_external_variable(item) {
            self.module.items.push(item.clone());
            let mut address = Op::new("llvm.mlir.addressof", &[], item.origin);
            address.attrs.set("global_name", Attr::Symbol(item.symbol().into()));
            self.thunk(address, Vec::new(), vec![PTR]);
        } else if let Some(signature) = self.declare(item).filter(|signature| !signature.variadic) {
            let mut call = Op::new("llvm.call", &[], item.origin);
            call.attrs.set("callee", Attr::Symbol(linked_name(item).into()));
            self.thunk(call, signature.params, signature.results);
        }
        self.constants.clear();
        item.walk(&mut |op| {
            self.constants
                .extend(op.name().starts_with("llvm.mlir.").then(|| op.results.first().map(|&it| (it, op))).flatten())
        });
        item.walk(&mut |op| self.operation(op));
    }

    /// Declares a function that the library has to define, if this is one, and gives its type there.
    fn declare(&mut self, function: &Op) -> Option<Signature> {
        let (own, name) = (function.signature(), linked_name(function));
        let is_plain = |ty: &Type| !matches!(ty.lowered(), Type::Struct(_));
        let is_external = function.name().ends_with(".func")
            && function.body().is_empty()
            && !(is_scheduler(&name) || name.starts_with("llvm."))
            && self.items.get(&*name).is_none_or(|twin| twin.body().is_empty())
            && (function.is("llvm.func") || (own.results.len() <= 1 && own.results.iter().all(is_plain)));
        let signature = is_external.then(|| Signature {
            params: own.params.iter().flat_map(|ty| passed_as(function, ty)).collect(),
            results: own.results.iter().map(Type::lowered).collect(),
            variadic: own.variadic,
        })?;
        if self.declared.insert(name.clone()) {
            let mut declaration = self.function(&name, signature.clone(), function.origin);
            // How an integer is extended decides how a stub prints it.
            let mut attrs = Vec::new();
            for (index, ty) in own.params.iter().enumerate() {
                let kept = function.attrs.of_value("arg_attrs", index).iter().filter(|_| ty.is_llvm());
                attrs.extend(std::iter::repeat_n(Attrs(kept.cloned().collect()), passed_as(function, ty).len()));
            }
            declaration.attrs.set_of_values("arg_attrs", attrs);
            self.module.items.push(declaration);
        }
        Some(signature)
    }

    fn operation(&mut self, op: &'m Op) {
        let lowered =
            |values: &[Value]| values.iter().map(|&value| self.source.ty(value).lowered()).collect::<Vec<_>>();
        let (params, results) = (lowered(&op.operands), lowered(&op.results));
        let plain = |name| Op::new(name, &[], op.origin);
        match op.name() {
            "arith.remf" => self.thunk(plain("llvm.frem"), params, results),
            "memref.atomic_rmw" if let Some(name) = extremum(op.attrs.text("kind")) => {
                self.thunk(plain(name), vec![params[0].clone(); 2], results);
            }
            name if let Some(name) = name.strip_prefix("arith.").and_then(extremum) => {
                self.thunk(plain(name), params, results)
            }
            _ if computes(op) => self.thunk(op.clone(), params, results),
            "llvm.call" | "llvm.invoke" => self.call_of_another_type(op, params, results),
            _ => {}
        }
    }

    /// The linker adapts a variadic call, and a call of `malloc(i32)` with an `i64`. Each gets a thunk of its own.
    fn call_of_another_type(&mut self, op: &'m Op, params: Vec<Type>, results: Vec<Type>) {
        let skipped = usize::from(op.is_indirect_call());
        let address = op.operands.first().and_then(|pointer| self.constants.get(pointer)).filter(|_| skipped == 1);
        let name = address.map_or(op.attrs.text("callee"), |address| address.attrs.text("global_name"));
        let callee = self.items.get(name).copied();
        let callee = callee.filter(|callee| !may_call(self.source, &op.operands[skipped..], &op.results, callee));
        if callee.and_then(|callee| self.declare(callee)).is_some() {
            let mut call = Op { attrs: op.attrs.clone(), ..Op::new("llvm.call", &[], op.origin) };
            call.attrs.set("callee", Attr::Symbol(name.into()));
            call.attrs.take("TailCallKind");
            self.thunk(call, params[skipped..].to_vec(), results);
        }
    }

    fn function(&self, name: &str, signature: Signature, origin: Origin) -> Op {
        let mut function = Op { regions: vec![Vec::new()], ..Op::new("llvm.func", &[], origin) };
        function.attrs.set("sym_name", Attr::str(name));
        function.attrs.set("function_type", Attr::Type(Type::LlvmFunction(Rc::new(signature))));
        function
    }

    /// Makes a function that hands its arguments to `op`. An operand that is a number stays one, as some intrinsics demand.
    fn thunk(&mut self, mut op: Op, params: Vec<Type>, results: Vec<Type>) {
        let (origin, tables) = (op.origin, &mut self.module.tables);
        let args: Vec<_> = params.iter().map(|ty| tables.value("", ty.clone(), origin)).collect();
        let mut entry = tables.block("entry", args.clone(), origin);
        for (index, used) in std::mem::replace(&mut op.operands, args).into_iter().enumerate() {
            if let Some(&constant) = self.constants.get(&used).filter(|it| it.is("llvm.mlir.constant")) {
                op.operands[index] = tables.value("", params[index].clone(), origin);
                entry.ops.push(Op { results: vec![op.operands[index]], ..constant.clone() });
            }
        }
        op.results = results.iter().map(|ty| tables.value("", ty.clone(), origin)).collect();
        let exit = Op::new("llvm.return", &op.results, origin);
        entry.ops.extend([op, exit]);
        let name = format!("thunk {}", self.thunks.len());
        let function = self.function(&name, Signature { params, results, variadic: false }, origin);
        self.module.items.push(Op { regions: vec![vec![entry]], ..function });
        self.thunks.insert(origin, name);
    }

    /// The linker keeps only what `main` names. This `main` names each thunk, and never runs.
    fn add_main(&mut self) {
        let origin = Origin::default();
        let mut entry = self.module.tables.block("entry", Vec::new(), origin);
        for name in self.thunks.values() {
            let address = self.module.tables.value("", PTR, origin);
            let mut named = Op { results: vec![address], ..Op::new("llvm.mlir.addressof", &[], origin) };
            named.attrs.set("global_name", Attr::Symbol(name[..].into()));
            entry.ops.extend([named, Op::new("llvm.store", &[address, address], origin)]);
        }
        entry.ops.push(Op::new("llvm.return", &[], origin));
        let main = self.function("main", Signature::default(), origin);
        self.module.items.push(Op { regions: vec![vec![entry]], ..main });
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
