//! Builds what the host runs. For each thing that a stage leaves to the C library there is a thunk: a function of
//! that one operation. The thunks are a module of the `llvm` dialect, which is translated and linked to the runtime.

use super::constants::is_external_variable;
use super::library::{computes, extremum, is_scheduler, linked_name, may_call, passed_as};
use crate::{Program, Replay};
use coroscope_ir::diag::Diagnostic;
use coroscope_ir::{DataLayout, Origin};
use coroscope_mlir as mlir;
use coroscope_mlir::attr::{Attr, Attrs};
use coroscope_mlir::tree::{Module, Op, Tables, Value};
use coroscope_mlir::types::{PTR, Signature, Type};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

pub(super) struct Library {
    pub program: Rc<Program>,
    /// The name of the thunk for the operation or the declaration of this origin.
    pub thunks: FxHashMap<Origin, String>,
}

impl Library {
    pub fn link(module: &Module, layout: &DataLayout) -> Result<Library, Diagnostic> {
        let tables = Tables { origins: module.tables.origins.clone(), ..Tables::default() };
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
            _ if computes(self.source, op) => self.thunk(op.clone(), params, results),
            "llvm.call" | "llvm.invoke" => self.call_of_another_type(op, params, results),
            "llvm.landingpad" => self.add_landingpad(op.origin, results),
            _ => {}
        }
    }

    /// Where there is no landingpad, the linker makes a throw end the program. So if the stage has one, the thunks
    /// get one too, in a function that nothing calls.
    fn add_landingpad(&mut self, origin: Origin, results: Vec<Type>) {
        const NAME: &str = "a landingpad";
        if self.declared.insert(NAME.into()) {
            let mut entry = self.module.tables.block("entry", Vec::new(), origin);
            let results = results.into_iter().map(|ty| self.module.tables.value("", ty, origin)).collect();
            let mut pad = Op { results, ..Op::new("llvm.landingpad", &[], origin) };
            pad.attrs.set("cleanup", Attr::Unit);
            entry.ops.extend([pad, Op::new("llvm.return", &[], origin)]);
            let function = self.function(NAME, Signature::default(), origin);
            self.module.items.push(Op { regions: vec![vec![entry]], ..function });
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
