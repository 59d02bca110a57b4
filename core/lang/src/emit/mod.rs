//! From a checked tree to IR, as a person would write it: in SSA form from the start, with memory only for arrays
//! and for variables whose address is taken, and with the source's names.

mod abi;
mod coroutine;
mod expr;
mod flow;
mod lines;
mod marks;
mod program;
mod scopes;
mod slot;
mod statement;
mod variables;

pub use program::program;

use super::ast;
use super::check::Thrower;
use super::ty::Ty;
use coroscope_ir::diag::{Diagnostic, Span};
use coroscope_ir::{Block, Builder, Function, Inst, Module, Origin, Type, Value, debug_info};
use flow::{Flow, Variable};
use program::Program;
use rustc_hash::FxHashMap;
use scopes::{Exit, Scope};
use slot::Slot;

/// Writes the body of one function.
struct Emitter<'a> {
    program: &'a Program<'a>,
    source: &'a ast::Function<'a>,
    /// Whether an exception may leave this function.
    may_throw: bool,
    build: Builder<'a>,
    flow: Flow,
    lines: lines::Lines,
    notes: marks::Notes,
    scopes: Vec<Scope<'a>>,
    /// Where each of the source's locals is, once its declaration is emitted.
    locals: Vec<Slot>,
    /// Their entries in the table of source variables.
    variables: &'a [debug_info::Variable],
    allocas: Vec<Inst>,
    /// The source variable that an instruction is, or holds.
    holds: FxHashMap<Inst, debug_info::Variable>,
    /// What a `return` leaves for the end of the function.
    result: Option<Variable>,
    frame: abi::Frame,
}

fn define<'a>(program: &'a Program, module: &'a mut Module, function: &'a mut Function, index: usize) {
    let (source, origin) = (&program.functions[index], function.header.origin);
    let entry = function.append_block("entry", origin);
    let mut emitter = Emitter {
        program,
        source,
        may_throw: program.throwers.contains_key(&Thrower::Function(index)),
        build: Builder::new(module, function, origin),
        flow: Flow::starting_at(entry),
        lines: lines::Lines::default(),
        notes: marks::Notes::default(),
        scopes: Vec::new(),
        locals: vec![Slot::Fixed(Value::NULL); source.locals.len()],
        variables: &program.variables[index],
        allocas: Vec::new(),
        holds: FxHashMap::default(),
        result: None,
        frame: abi::Frame::default(),
    };
    emitter.function();
    emitter.finish(entry);
}

impl Emitter<'_> {
    fn function(&mut self) {
        let source = self.source;
        self.mark_header();
        let result = self.value_type(&source.protocol.result);
        self.result = result.map(|ty| self.hidden_variable("result", ty, "the result, while the clean-ups run"));
        if source.is_coroutine {
            return self.coroutine();
        }
        let (returned, unwound) = (self.new_block("return"), self.new_block("unwind"));
        let exception = self.open_function(returned, unwound);
        self.parameters();
        if source.is_main() && self.may_throw {
            self.main_that_may_throw();
        } else {
            self.block(&source.body);
        }
        self.at(source.body.end);
        self.enter(returned);
        self.mark_closing_brace();
        let result = self.result.map(|result| self.read(result));
        self.ret(result);
        self.start(unwound);
        self.unwind_on(exception);
    }

    fn parameters(&mut self) {
        let hidden = self.build.function.params.len() - self.source.params.len();
        for (index, (binding, _)) in self.source.params.iter().enumerate() {
            self.scope_until(self.variables[binding.local], self.source.name.span.start, &self.source.body);
            self.bind(binding, Value::Param((hidden + index) as u32));
        }
    }

    /// Whether cleanups run before an uncaught exception ends a program differs between platforms, so `main` catches.
    fn main_that_may_throw(&mut self) {
        let body = &self.source.body;
        self.try_catch(body, body.end, |emitter, thrown| {
            emitter.printf("uncaught exception %d\n", &[thrown]);
            emitter.return_value(Some(Value::Int(Type::I32, 1)));
        });
    }

    fn return_value(&mut self, value: Option<Value>) {
        if !self.source.is_coroutine && !self.has_cleanups() {
            self.ret(value);
        } else {
            if let Some((result, value)) = self.result.zip(value) {
                self.write(result, value);
            }
            self.exit(Exit::Return);
        }
        self.start_unreachable();
    }

    fn ret(&mut self, value: Option<Value>) {
        self.build.ret(value.or(self.source.is_main().then_some(Value::Int(Type::I32, 0))));
    }

    /// Completes the SSA form, and gives each instruction an origin of its own.
    fn finish(mut self, entry: Block) {
        self.anchor_notes();
        self.build.function[entry].insts.splice(0..0, std::mem::take(&mut self.allocas));
        self.finish_flow();
        let personality = self.support("__gxx_personality_v0");
        let Builder { module, function, .. } = &mut self.build;
        for (_, inst) in function.placed().collect::<Vec<_>>() {
            let mut origin = module.origins[function[inst].origin].clone();
            origin.variable = self.holds.remove(&inst).or(origin.variable);
            function[inst].origin = module.origins.push(origin);
            if function[inst].is_landingpad() {
                function.personality = Some(personality);
            }
        }
        let symbol = module.symbol(function.name());
        self.finish_notes(symbol);
    }

    /// What is built from here on comes from `span`.
    fn at(&mut self, span: Span) -> Origin {
        self.build.origin = self.program.origin(self.build.module, span, None);
        self.build.origin
    }

    /// Tells the debugger what the code of `span` stands for.
    fn note_construct(&mut self, kind: debug_info::ConstructKind, span: Span) {
        variables::table(self.build.module).constructs.push(debug_info::Construct {
            kind,
            span,
            origin: self.build.origin,
        });
    }

    fn ty(&mut self, ty: &Ty) -> Type {
        program::lower_type(self.build.module, ty)
    }

    fn value_type(&mut self, ty: &Ty) -> Option<Type> {
        Some(self.ty(ty)).filter(|&ty| ty != Type::VOID)
    }

    /// A global of `support.ll`.
    fn support(&self, name: &str) -> Value {
        Value::Global(self.build.module.find(name).expect("support.ll has it"))
    }

    fn call_support(&mut self, name: &str, callee: &str, args: &[Value]) -> Value {
        let callee = self.support(callee);
        let result = self.build.module.function_at(callee).expect("it is a function").result;
        self.build.call(name, result, callee, args).into()
    }
}

type Refusal = Result<(), Diagnostic>;
