//! IR to LLVM 22 text.

mod instruction;
mod names;
mod operand;

use coroscope_ir::*;

use indexmap::IndexSet;
use names::{Locals, global_name, identifier, quoted};
use operand::{Show, Shown, separated};
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::collections::BTreeSet;
use std::fmt::{self, Write};

/// One printed line, and what it stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub text: String,
    pub origin: Origin,
}

pub fn type_name(module: &Module, ty: Type) -> String {
    Shown(module, ty).to_string()
}

/// Whether a type's name has at most so many bytes. It takes no longer to find out than to write that many.
pub(super) fn is_name_within(module: &Module, ty: Type, bytes: usize) -> bool {
    std::io::Write::write_fmt(&mut &mut vec![0; bytes][..], format_args!("{}", Shown(module, ty))).is_ok()
}

/// A function type from its parts, such as `i32 (ptr, i1)`.
pub fn signature_name(module: &Module, result: Type, params: &[Type]) -> String {
    format!("{} ({})", Shown(module, result), separated(params.iter().map(|&ty| Shown(module, ty))))
}

/// One global for reading, without the attributes such as `"target-cpu"` that only a code generator minds.
pub fn list_global(module: &Module, global: &Global) -> Vec<Line> {
    let mut printer = Printer::new(module, None);
    printer.global(global).expect("writing to a string succeeds");
    printer.text.lines().zip(printer.origins).map(|(text, origin)| Line { text: text.to_owned(), origin }).collect()
}

/// Each parameter and result, as a listing spells it.
pub fn local_names(function: &Function) -> Vec<(Value, String)> {
    let locals = Locals::new(function);
    let params = (0..function.params.len()).map(|index| (Value::Param(index as u32), locals.param(index)));
    let results = function.instructions().filter(|(_, data)| data.ty != Type::VOID);
    let named = params.chain(results.map(|(inst, _)| (inst.into(), locals.inst(inst))));
    named.map(|(value, name)| (value, format!("%{}", identifier(name)))).collect()
}

pub fn print_module(module: &Module) -> String {
    let mut printer = Printer::new(module, Some(IndexSet::default()));
    printer.module().expect("writing to a string succeeds");
    printer.text
}

struct Printer<'m> {
    module: &'m Module,
    text: String,
    /// One for each finished line.
    origins: Vec<Origin>,
    /// The declaration of each intrinsic that was called.
    intrinsics: BTreeSet<String>,
    /// The distinct sets of custom attributes, if those are printed at all.
    groups: Option<IndexSet<Vec<Name>, FxBuildHasher>>,
}

impl<'m> Printer<'m> {
    fn new(module: &'m Module, groups: Option<IndexSet<Vec<Name>, FxBuildHasher>>) -> Printer<'m> {
        Printer { module, text: String::new(), origins: Vec::new(), intrinsics: BTreeSet::new(), groups }
    }

    fn show<T: Show>(&self, thing: T) -> Shown<'m, T> {
        Shown(self.module, thing)
    }

    fn end_line(&mut self, origin: Origin) {
        self.text.push('\n');
        self.origins.push(origin);
    }

    fn end_paragraph(&mut self) {
        if !self.text.ends_with("\n\n") {
            self.end_line(Origin::default());
        }
    }

    fn module(&mut self) -> fmt::Result {
        let module = self.module;
        if let Some(name) = &module.source_filename {
            writeln!(self.text, "source_filename = {}", quoted(name.as_bytes()))?;
        }
        writeln!(self.text, "target datalayout = \"{}\"", module.types.target().text)?;
        if let Some(triple) = &module.triple {
            writeln!(self.text, "target triple = {}", quoted(triple.as_bytes()))?;
        }
        module.asm.iter().try_for_each(|line| writeln!(self.text, "module asm {line}"))?;
        self.end_paragraph();
        for ty in named_types(module) {
            match &module.types[ty] {
                TypeData::Struct(body) => writeln!(self.text, "{} = type {}", self.show(ty), self.show(body))?,
                _ => writeln!(self.text, "{} = type opaque", self.show(ty))?,
            }
        }
        self.end_paragraph();
        let globals = || module.globals().map(|(_, global)| global);
        let comdats: IndexSet<_, FxBuildHasher> = globals().filter_map(|it| it.header().comdat.as_ref()).collect();
        for Comdat { name, selection } in comdats {
            writeln!(self.text, "${} = comdat {selection}", comdat_name(name))?;
        }
        self.end_paragraph();
        globals().filter(|global| global.as_function().is_none()).try_for_each(|global| self.global(global))?;
        let mut functions: Vec<_> = globals().filter_map(Global::as_function).collect();
        // Declarations come last, except that MLIR's keep their places, as they do under `mlir-translate`.
        functions.sort_by_key(|function| function.is_declaration() && module.front_stages.is_empty());
        for run in functions.chunk_by(|a, b| a.is_declaration() && b.is_declaration()) {
            self.end_paragraph();
            run.iter().try_for_each(|function| self.function(function))?;
        }
        if functions.last().is_none_or(|last| !last.is_declaration()) {
            self.end_paragraph();
        }
        for declaration in &self.intrinsics {
            writeln!(self.text, "{declaration}")?;
        }
        self.end_paragraph();
        for (number, group) in self.groups.iter().flatten().enumerate() {
            writeln!(self.text, "attributes #{number} = {{ {} }}", group.join(" "))?;
        }
        self.end_paragraph();
        self.settings()?;
        self.text.truncate(self.text.trim_end().len() + 1);
        Ok(())
    }

    fn settings(&mut self) -> fmt::Result {
        let mut first = 0;
        for (name, nodes) in self.module.settings.iter() {
            let ids = (first..first + nodes.len()).map(|number| format!("!{number}"));
            writeln!(self.text, "{name} = !{{{}}}", separated(ids.clone()))?;
            ids.zip(nodes).try_for_each(|(id, node)| writeln!(self.text, "{id} = {node}"))?;
            first += nodes.len();
        }
        Ok(())
    }

    fn global(&mut self, global: &Global) -> fmt::Result {
        let header = global.header();
        match global {
            Global::Function(function) => return self.function(function),
            Global::Variable(variable) => {
                write!(self.text, "{} = ", global_name(&header.name))?;
                self.linkage(header, variable.initializer.is_none(), |_| true)?;
                write!(
                    self.text,
                    "{} {}",
                    if variable.constant { "constant" } else { "global" },
                    self.show(variable.ty)
                )?;
                if let Some(initializer) = variable.initializer {
                    write!(self.text, " {}", self.show(initializer))?;
                }
                self.placement(header, ",")?;
                self.function_attributes(&header.attrs)?;
            }
            Global::Alias(alias) => {
                write!(self.text, "{} = ", global_name(&header.name))?;
                self.linkage(header, false, |_| true)?;
                let keyword = if alias.is_ifunc { "ifunc" } else { "alias" };
                write!(self.text, "{keyword} {}, ptr {}", self.show(alias.ty), self.show(alias.target))?;
            }
        }
        self.end_line(header.origin);
        Ok(())
    }

    fn linkage(&mut self, header: &Header, spell_external: bool, wanted: impl Fn(&str) -> bool) -> fmt::Result {
        if header.linkage != Linkage::External || spell_external {
            write!(self.text, "{} ", <&str>::from(header.linkage))?;
        }
        header.qualifiers.iter().filter(|word| wanted(word)).try_for_each(|word| write!(self.text, "{word} "))
    }

    fn placement(&mut self, header: &Header, separator: &str) -> fmt::Result {
        if let Some(section) = &header.section {
            write!(self.text, "{separator} section {}", quoted(section.as_bytes()))?;
        }
        // Like the custom attributes, a comdat would only distract the reader of a listing.
        match header.comdat.as_ref().filter(|_| self.groups.is_some()) {
            Some(comdat) if comdat.name == header.name => write!(self.text, "{separator} comdat")?,
            Some(comdat) => write!(self.text, "{separator} comdat(${})", comdat_name(&comdat.name))?,
            None => {}
        }
        if let Some(align) = header.align {
            write!(self.text, "{separator} align {align}")?;
        }
        header.options.iter().try_for_each(|option| write!(self.text, "{separator} {option}"))
    }

    fn function(&mut self, function: &Function) -> fmt::Result {
        let (header, locals) = (&function.header, Locals::new(function));
        self.text.push_str(if function.is_declaration() { "declare " } else { "define " });
        let comes_last = |word: &str| word.ends_with("unnamed_addr");
        self.linkage(header, false, |word| !comes_last(word))?;
        self.convention_and_result(function.convention, &function.attrs)?;
        write!(self.text, "{} {}(", self.show(function.result), global_name(&header.name))?;
        for (index, param) in function.params.iter().enumerate() {
            let comma = if index > 0 { ", " } else { "" };
            write!(self.text, "{comma}{}{}", self.show(param.ty), self.show(function.attrs.param(index)))?;
            if !function.is_declaration() {
                write!(self.text, " %{}", identifier(locals.param(index)))?;
            }
        }
        if self.module.types.signature(function.signature).variadic {
            self.text.push_str(if function.params.is_empty() { "..." } else { ", ..." });
        }
        self.text.push(')');
        header.qualifiers.iter().filter(|word| comes_last(word)).try_for_each(|word| write!(self.text, " {word}"))?;
        self.function_attributes(function.attrs.function())?;
        self.placement(header, "")?;
        for (word, value) in
            [("prefix", function.prefix), ("prologue", function.prologue), ("personality", function.personality)]
        {
            if let Some(value) = value {
                write!(self.text, " {word} {} {}", self.show(self.module.constant_type(value)), self.show(value))?;
            }
        }
        if !function.is_declaration() {
            self.text.push_str(" {");
            self.end_line(header.origin);
            self.body(function, &locals)?;
            self.text.push('}');
        }
        self.end_line(header.origin);
        Ok(())
    }

    fn convention_and_result(&mut self, convention: Convention, attrs: &Attributes) -> fmt::Result {
        if convention != Convention::Ccc {
            write!(self.text, "{convention} ")?;
        }
        attrs.result().iter().try_for_each(|attribute| write!(self.text, "{} ", self.show(attribute)))
    }

    /// Keywords stand in the line, where a reader sees them. The long custom attributes go in a group.
    fn function_attributes(&mut self, attributes: &AttributeSet) -> fmt::Result {
        let mut custom = Vec::new();
        for attribute in attributes.iter() {
            match &attribute.value {
                AttrValue::Text(text) if attribute.kind == AttrKind::Custom => custom.push(text.clone()),
                AttrValue::Bundle(..) => {}
                _ => write!(self.text, " {}", self.show(attribute))?,
            }
        }
        match &mut self.groups {
            Some(groups) if !custom.is_empty() => write!(self.text, " #{}", groups.insert_full(custom).0),
            _ => Ok(()),
        }
    }
}

/// Unlike a global, a comdat cannot be a bare number.
fn comdat_name(name: &str) -> String {
    if name.starts_with(|c: char| c.is_ascii_digit()) {
        quoted(name.as_bytes()).to_string()
    } else {
        identifier(name).to_string()
    }
}

/// The named structs that the module uses, each after those that it contains.
fn named_types(module: &Module) -> Vec<Type> {
    let (mut types, mut constants, mut seen) = (BTreeSet::new(), Vec::new(), FxHashSet::default());
    let in_attributes = |attrs: &Attributes, types: &mut BTreeSet<Type>| {
        let values = attrs.sets().iter().flat_map(AttributeSet::iter).map(|attribute| &attribute.value);
        types.extend(values.filter_map(|value| if let AttrValue::Type(ty) = value { Some(ty) } else { None }));
    };
    let in_op = |op: &Op| match *op {
        Op::Alloca { element, .. } | Op::GetElementPtr(element) => Some(element),
        Op::Call(site) => Some(site.signature),
        _ => None,
    };
    for (_, global) in module.globals() {
        constants
            .extend(global.operands().into_iter().filter(|&operand| operand.is_constant() && seen.insert(operand)));
        match global {
            Global::Variable(variable) => types.extend([variable.ty]),
            Global::Alias(alias) => types.extend([alias.ty]),
            Global::Function(function) => {
                types.insert(function.signature);
                in_attributes(&function.attrs, &mut types);
                for (_, data) in function.instructions() {
                    let op = data.look_alike().map_or_else(|| in_op(&data.op), |plain| in_op(&plain.op));
                    types.extend(op.into_iter().chain([data.ty]));
                    in_attributes(&data.attrs, &mut types);
                }
            }
        }
    }
    while let Some(constant) = constants.pop() {
        types.insert(module.constant_type(constant));
        if let Value::Const(constant) = constant {
            constants.extend(module.constant(constant).operands().iter().filter(|&&operand| seen.insert(operand)));
            if let Constant::Expr(_, op, _) = module.constant(constant) {
                types.extend(in_op(op));
            }
        }
    }
    let mut all: Vec<_> =
        coroscope_ir::analysis::graph::reachable(types, |ty| module.types.parts(ty)).into_iter().collect();
    all.retain(|&ty| {
        matches!(module.types[ty], TypeData::Opaque(_) | TypeData::Struct(StructType { name: Some(_), .. }))
    });
    all.sort_unstable();
    all
}
