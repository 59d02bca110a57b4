//! The module: declarations for the program's functions, the support that they call, and their strings.

use super::abi::{self, AbiEmitter};
use super::variables::{self, SourceTypes};
use crate::ast;
use crate::check::{Thrower, Throwers};
use crate::ty::Ty;
use coroscope_ir::analysis::{Abi, graph};
use coroscope_ir::diag::{Code, Diagnostic, Source, Span, limits};
use coroscope_ir::*;
use coroscope_llvm as llvm;
use coroscope_runtime as runtime;
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};

pub(super) struct Program<'a> {
    pub source: &'a Source,
    pub functions: &'a [ast::Function<'a>],
    pub throwers: &'a Throwers,
    pub abi: &'static dyn AbiEmitter,
    /// Each function's name in the IR.
    pub names: Vec<String>,
    /// For each function, the source variable that each of its locals is.
    pub variables: Vec<Vec<debug_info::Variable>>,
    pub types: RefCell<SourceTypes>,
    strings: RefCell<FxHashMap<String, Symbol>>,
    /// How many the functions that are finished have.
    pub phi_entries: Cell<usize>,
}

pub fn program(
    source: &Source,
    functions: &[ast::Function],
    throwers: &Throwers,
    abi: Abi,
) -> Result<Module, Vec<Diagnostic>> {
    let names = link_names(functions);
    let mut program = Program {
        source,
        functions,
        throwers,
        abi: abi::emitter(abi),
        names,
        variables: Vec::new(),
        types: RefCell::default(),
        strings: RefCell::default(),
        phi_entries: Cell::new(0),
    };
    let mut module = program.module_of_support();
    let types = program.types.get_mut();
    program.variables = functions.iter().map(|it| variables::declare(source, it, types, &mut module)).collect();
    let declare = |index| {
        let declaration = program.declaration(&mut module, index);
        module.define(declaration)
    };
    let symbols: Vec<_> = (0..functions.len()).map(declare).collect();
    let mut errors = Vec::new();
    for (index, &symbol) in symbols.iter().enumerate() {
        let mut function = Function::clone(module.function(symbol).expect("it was just declared"));
        super::define(&program, &mut module, &mut function, index);
        if program.phi_entries.get() > limits::PHI_ENTRIES {
            return Err(vec![too_many_phis(functions[index].name)]);
        }
        if functions[index].is_coroutine {
            let throws = throwers.get(&Thrower::Function(index)).copied();
            errors.extend(program.abi.check(&module, &function, &functions[index], throws).err());
        }
        module.define(function);
    }
    remove_unused(&mut module, symbols);
    if errors.is_empty() { Ok(module) } else { Err(errors) }
}

fn too_many_phis(name: ast::Word) -> Diagnostic {
    let message = format!("with `{}`, this program needs more than {} phi entries", name.text, limits::PHI_ENTRIES);
    Diagnostic::error(Code::Limit, name.span, message).with_help(
        "Where paths meet, each variable that they set needs an entry for each path. Use an array, or cut the function up.",
    )
}

/// A function named like one of the C library's gains a suffix, or linkers and optimisers would take it for that.
fn link_names(functions: &[ast::Function]) -> Vec<String> {
    let is_library = runtime::library_names();
    let link_name = |name: &str| match name {
        // Its clones would be taken for intrinsics.
        "llvm" => "fn.llvm".to_owned(),
        _ if name != "main" && (name.starts_with('_') || is_library(name)) => format!("{name}.fn"),
        _ => name.to_owned(),
    };
    functions.iter().map(|function| link_name(function.name.text)).collect()
}

fn remove_unused(module: &mut Module, roots: Vec<Symbol>) {
    let used = graph::reachable(roots, |symbol| module.referred_to_by(symbol));
    let unused: Vec<_> = module.globals().map(|(symbol, _)| symbol).filter(|symbol| !used.contains(symbol)).collect();
    for symbol in unused {
        module.set(symbol, None);
    }
}

impl Program<'_> {
    fn module_of_support(&self) -> Module {
        // Globals are printed in the order that they are first named, and the program's own should lead.
        let own: String = self.names.iter().map(|name| format!("declare void @{name}()\n")).collect();
        let mut module = llvm::parse(&(own + include_str!("support.ll"))).module;
        module.origins.amend().values_mut().for_each(|origin| *origin = OriginData::default());
        module
    }

    fn declaration(&self, module: &mut Module, index: usize) -> Function {
        let source = &self.functions[index];
        let origin = self.origin(module, source.name.span, None);
        let (result, hidden) = match source {
            _ if source.is_coroutine => self.abi.signature(module, &source.protocol),
            _ if source.is_main() => (Type::I32, &[][..]),
            _ => (lower_type(module, &source.protocol.result), &[][..]),
        };
        let mut params: Vec<_> =
            hidden.iter().map(|&name| Param { ty: Type::PTR, name: Some(name.into()), origin }).collect();
        for (local, &variable) in source.locals[..source.params.len()].iter().zip(&self.variables[index]) {
            let ast::Word { text, span } = local.name;
            // The plain name is left for the variable's phi or alloca.
            let name = if local.is_assigned || local.in_memory { derived_name(text, "start") } else { text.into() };
            let origin = self.origin(module, span, Some(variable));
            params.push(Param { ty: lower_type(module, &local.ty), name: Some(name), origin });
        }
        let signature = module.types.function(result, params.iter().map(|param| param.ty).collect());
        let header = Header::new(&*self.names[index], Linkage::External, origin);
        let mut function = Function { params, ..Function::new(header, signature, &module.types) };
        if source.always_inline {
            function.attrs.function_mut().add(AttrKind::AlwaysInline);
        }
        if source.is_coroutine {
            function.attrs.function_mut().add(AttrKind::PresplitCoroutine);
            self.abi.declare(module, &mut function, source);
        }
        function
    }

    pub fn line(&self, span: Span) -> u32 {
        self.source.line(span) as u32
    }

    pub fn origin(&self, module: &mut Module, span: Span, variable: Option<debug_info::Variable>) -> Origin {
        let source_line = Some(self.line(span));
        module.origins.push(OriginData { span, source_line, variable, ..OriginData::default() })
    }

    /// The address of a C string, which is named after its first word.
    pub fn string(&self, module: &mut Module, text: &str, origin: Origin) -> Value {
        let mut strings = self.strings.borrow_mut();
        let number = strings.len();
        Value::Global(*strings.entry(text.to_owned()).or_insert_with(|| {
            let word = text.split_whitespace().next().unwrap_or_default();
            let word: String = word.chars().filter(char::is_ascii_alphabetic).take(16).collect();
            let mut names = [format!("str.{word}"), format!("str.{word}.{number}")].into_iter();
            let name = names.find(|name| module.find(name).is_none()).expect("no other string has this number");
            let ty = module.types.array(Type::I8, text.len() as u64 + 1);
            let initializer = Some(module.intern(Constant::Bytes(ty, text.bytes().chain([0]).collect())));
            let header = Header::new(name, Linkage::Private, origin);
            module.define(Variable { header, ty, constant: true, initializer })
        }))
    }
}

pub(super) fn lower_type(module: &mut Module, ty: &Ty) -> Type {
    match ty {
        Ty::Unknown | Ty::Nothing => Type::VOID,
        Ty::Bool => Type::I1,
        Ty::Int(bits) => module.types.int(*bits),
        Ty::F64 => Type::DOUBLE,
        Ty::Pointer(_) | Ty::Handle(_) => Type::PTR,
        Ty::Array(element, length) => {
            let element = lower_type(module, element);
            module.types.array(element, u64::from(*length))
        }
    }
}
