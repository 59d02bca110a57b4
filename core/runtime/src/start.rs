//! The entry: constructors, `main`, destructors, exit; and the report of an exception that leaves all of them.

use super::adapter::convert;
use super::linker::{Linker, THROW, UNCAUGHT};
use super::{lists, new_function};
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_ir::*;
use std::rc::Rc;

pub(super) const ENTRY: &str = "__coroscope_start";

impl Linker {
    /// Builds the entry, and links all that it reaches.
    pub(super) fn build_entry(&mut self) -> Symbol {
        let mut entry = self.build_run();
        self.visit_reached();
        if self.unwinds && self.reached(THROW).is_some() {
            entry = self.build_guard(entry);
            self.visit_reached();
        }
        self.list_type_names();
        entry
    }

    fn build_run(&mut self) -> Symbol {
        let main = self.find_main();
        let (own, destructors) = (lists::constructors(&self.module), lists::destructors(&self.module));
        own.iter().chain(&destructors).for_each(|&function| _ = self.resolve(function, None));
        self.visit_reached();
        let constructors = [self.archive_constructors(), own].concat();
        let [at_exit, exit, argv] =
            ["atexit", "exit", "__coroscope_argv"].map(|name| Value::Global(self.runtime_symbol(name)));
        let mut function = new_function(&mut self.module, ENTRY, Type::VOID, Vec::new());
        let block = function.append_block("entry", Origin::default());
        let mut b = Builder::new(&mut self.module, &mut function, Origin::default());
        for destructor in destructors {
            b.call("", Type::I32, at_exit, &[destructor]);
        }
        for constructor in constructors {
            call_with_arguments(&mut b, constructor, argv);
        }
        let status = main.and_then(|main| call_with_arguments(&mut b, main, argv));
        b.call("", Type::VOID, exit, &[status.unwrap_or(Value::Int(Type::I32, 0))]);
        b.unreachable();
        b.append_to(block);
        let entry = self.module.define(function);
        self.resolve(Value::Global(entry), None);
        entry
    }

    fn find_main(&mut self) -> Option<Value> {
        let mut found = ["main", "__main_argc_argv"].into_iter().filter_map(|name| self.module.find(name));
        let defined = found.find(|&symbol| self.module.global(symbol).is_some_and(|global| !global.is_declaration()));
        let main = defined.map(|symbol| self.resolve(Value::Global(symbol), None));
        let main = main.filter(|&main| self.module.function_at(main).is_some());
        if main.is_none() && !self.module.debug_info.source_names.is_empty() {
            let error = Diagnostic::error(Code::MissingMain, Span::default(), "there is no `main` to run");
            self.diagnostics.push(error.with_help("add an `int main()` that calls the coroutine"));
        } else if main.is_none() {
            let error = Diagnostic::error(Code::MissingMain, Span::default(), "there is no function @main to run");
            let help = "add one that calls the coroutine: `define i32 @main()` in IR, `fn main()` in Coro, \
                        `func.func @main()` in MLIR, or `int main()` in C++";
            self.diagnostics.push(error.with_help(help));
        }
        main
    }

    fn build_guard(&mut self, run: Symbol) -> Symbol {
        let uncaught = self.runtime(UNCAUGHT);
        let mut function = new_function(&mut self.module, &format!("{ENTRY}.guarded"), Type::VOID, Vec::new());
        function.personality = Some(Value::Int(Type::I32, 0));
        let [entry, done, thrown] =
            ["entry", "done", "thrown"].map(|name| function.append_block(name, Origin::default()));
        let mut b = Builder::new(&mut self.module, &mut function, Origin::default());
        let call = b.call("", Type::VOID, Value::Global(run), &[]);
        b.function[call].set_invoke(view::Invoke { normal: done, unwind: thrown });
        b.append_to(entry);
        b.unreachable();
        b.append_to(done);
        let pair = b.module.types.tuple(vec![Type::PTR, Type::I32]);
        let pad = b.inst("pad", Op::LandingPad { cleanup: true, clauses: [].into() }, pair, []);
        let exception = b.inst("exception", Op::ExtractValue([0].into()), Type::PTR, [pad.into()]);
        b.call("", Type::VOID, uncaught, &[exception.into()]);
        b.unreachable();
        b.append_to(thrown);
        self.add(function).as_global().expect("a function is a global")
    }

    /// Fills in the table by which the runtime names the type of an uncaught exception.
    fn list_type_names(&mut self) {
        let Some(table) = self.reached("__coroscope_type_names") else { return };
        let infos = self.module.globals().filter(|&(symbol, _)| self.is_reached(symbol));
        let named: Vec<_> =
            infos.filter_map(|(symbol, global)| Some((symbol, type_name(&global.header().name)?))).collect();
        let mut entries = Vec::new();
        for (info, name) in named {
            entries.extend([Value::Global(info), self.text(&name)]);
        }
        entries.push(Value::NULL);
        let ty = self.module.types.array(Type::PTR, entries.len() as u64);
        let initializer = Some(self.module.intern(Constant::Aggregate(ty, entries)));
        let header = Header::new(self.module.symbol_name(table).clone(), Linkage::Internal, Origin::default());
        self.module.set(table, Some(Global::Variable(Rc::new(Variable { header, ty, constant: true, initializer }))));
    }

    /// The address of a new C string.
    pub(super) fn text(&mut self, text: &str) -> Value {
        let bytes = [text.as_bytes(), &[0]].concat();
        let ty = self.module.types.array(Type::I8, bytes.len() as u64);
        let initializer = Some(self.module.intern(Constant::Bytes(ty, bytes)));
        let symbol = self.module.fresh_symbol(&format!(".text.{}", self.texts));
        self.texts += 1;
        let header = Header::new(self.module.symbol_name(symbol).clone(), Linkage::Private, Origin::default());
        self.add(Variable { header, ty, constant: true, initializer })
    }
}

/// Calls `main` or a constructor with as many of `argc`, `argv` and `envp` as it takes, and gives its status if it
/// returns one.
fn call_with_arguments(b: &mut Builder, function: Value, argv: Value) -> Option<Value> {
    let Some(callee) = b.module.function_at(function).cloned() else {
        b.call("", Type::VOID, function, &[]);
        return None;
    };
    let mut args = Vec::new();
    for (index, param) in callee.params.iter().enumerate() {
        args.push(match (index, param.ty) {
            (0, ty) if b.module.types.is_int(ty) => b.module.int(ty, 1),
            (1, Type::PTR) => argv,
            (2, Type::PTR) => b.gep("envp", Type::PTR, argv, &[Value::Int(Type::I32, 1)]),
            (_, ty) => b.module.zero(ty),
        });
    }
    let status = b.call("status", callee.result, function, &args).into();
    b.module.types.is_int(callee.result).then(|| convert(b, status, Type::I32, false))
}

fn type_name(symbol: &str) -> Option<String> {
    symbol
        .starts_with("_ZTI")
        .then(|| coroscope_llvm::demangle(symbol))??
        .strip_prefix("typeinfo for ")
        .map(str::to_owned)
}
