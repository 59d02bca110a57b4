//! How a function is declared and called in C++.
//!
//! In the IR, `Task Foo::run(const Key& key)` takes three pointers: where to put the result, `this`, and the reference.
//! Debug information tells them apart again. Without it, the attributes and the mangled name tell the most.

use super::{Pointees, Ty, Types};
use crate::names::{AWAIT_SUSPEND_WRAPPER, identifier};
use coroscope_ir::debug_info::{self, Scope, ScopeKind, TypeKind, tidied};
use coroscope_ir::frame::CloneRole;
use coroscope_ir::{AttrKind, Attributes, Convention, Symbol, Type, Value};

/// x86-64 passes six integers in registers. Clang 22 miscompiles a guaranteed tail call that has more, so in the text
/// of Coro the sixth refers to a static struct with all the rest.
pub const LAST_REGISTER: usize = 5;

pub struct Signature {
    /// Without its class.
    pub name: String,
    /// Its class or its namespace, with `::`, or nothing.
    pub qualifier: String,
    pub form: Form,
    pub result: Ty,
    pub returns_reference: bool,
    /// One for each parameter in the IR, and one for each that the IR leaves out.
    pub parameters: Vec<Parameter>,
    /// The function, if its parameters from [`LAST_REGISTER`] on travel in a struct.
    pub packs: Option<Symbol>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Plain,
    Member,
    Constructor,
}

pub struct Parameter {
    /// For an object that is passed by its address, the type of the object.
    pub ty: Ty,
    pub passing: Passing,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Passing {
    Value,
    Reference,
    RvalueReference,
    /// An object that is passed by value, as the address of a copy.
    Copy,
    This,
    /// The address at which the function builds its result.
    Result,
    /// An empty struct, which is not passed at all.
    Omitted,
    /// The rest of a struct whose first bytes are the parameter before.
    SecondHalf,
}

impl Types<'_> {
    /// `signature` and `attrs` are those of the call or of the definition. A call through a pointer has no `symbol`.
    pub fn signature(&self, symbol: Option<Symbol>, signature: Type, attrs: &Attributes) -> Signature {
        let (printer, ir) = (self.printer, self.ir().signature(signature));
        let parameter = |(index, &ty): (usize, &Type)| match attrs.param(index).ty(AttrKind::StructRet) {
            Some(result) if self.ir().is_sized(result) => {
                Parameter { ty: self.of_ir(result), passing: Passing::Result }
            }
            _ => Parameter { ty: self.of_ir(ty), passing: Passing::Value },
        };
        let parameters: Vec<Parameter> = ir.params.iter().enumerate().map(parameter).collect();
        let built = parameters.iter().find(|it| it.passing == Passing::Result).map(|it| it.ty.clone());
        let (name, qualifier, result) = (String::new(), String::new(), built.unwrap_or(self.of_ir(ir.result)));
        let mut made =
            Signature { name, qualifier, form: Form::Plain, result, returns_reference: false, parameters, packs: None };
        let Some(symbol) = symbol else { return made };
        let name = printer.module.symbol_name(symbol);
        let subprogram = self.info.subprograms.get(name).filter(|_| self.info.describes_cpp);
        made.name = printer.catalog.global_name(symbol).unwrap_or_default().into();
        if name.contains(AWAIT_SUSPEND_WRAPPER) && made.parameters.len() == 2 {
            (made.name, made.form, made.parameters[0].passing) = ("await_suspend".into(), Form::Member, Passing::This);
            made.parameters[0].ty = Ty::Void;
        } else if let Some((coroutine, role)) = printer.catalog.clone_named(name) {
            if matches!(role, CloneRole::Resume | CloneRole::Destroy) {
                made.parameters.iter_mut().for_each(|it| it.ty = Ty::Frame(Some(coroutine.symbol)).pointer());
            }
        } else if let Some(&subprogram) = subprogram {
            self.describe(&mut made, subprogram, &ir.params, attrs);
        } else if made.name.is_empty() {
            self.demangle(&mut made, name, attrs);
        } else {
            self.guess(&mut made, symbol);
        }
        made
    }

    /// For a function of Coro, of IR or of the C library.
    fn guess(&self, made: &mut Signature, symbol: Symbol) {
        made.result = self.frame_returned_by(symbol).map_or(made.result.clone(), Ty::pointer);
        let Some(function) = self.printer.input.function(symbol) else { return };
        let is_too_long = function.convention == Convention::SwiftTailCc && function.params.len() > LAST_REGISTER + 1;
        made.packs = Some(symbol).filter(|_| is_too_long && self.printer.catalog.is_coro);
        // Only Coro has to declare what it passes, so IR can take its pointers for what they are used as.
        let has_pointer = made.parameters.iter().any(|it| matches!(it.ty, Ty::Pointer(_)));
        let is_small = function.insts.len() <= 256;
        let pointees = (has_pointer && is_small && !self.printer.catalog.is_coro).then(|| Pointees::of(self, function));
        for ((index, param), made_param) in (0..).zip(&function.params).zip(&mut made.parameters) {
            let variable = self.printer.module.origins[param.origin].variable.map(|it| self.info.variables[it].ty);
            let pointee = pointees.as_ref().and_then(|it| it.pointee(Value::Param(index)));
            made_param.ty = match made_param.ty {
                _ if made_param.passing != Passing::Value => continue,
                Ty::Pointer(_) if index == 0 && matches!(&*made.name, "printf" | "puts") => Ty::Text,
                Ty::Int { bits: 64, .. } if function.is_declaration() => Ty::Int { bits: 64, is_signed: false },
                _ => self.of_value(param.ty, variable, pointee),
            };
        }
    }

    fn describe(&self, made: &mut Signature, function: Scope, passed: &[Type], attrs: &Attributes) {
        let info = self.info;
        made.name = tidied(info.bare_name(function).unwrap_or("unnamed")).replace(char::is_control, "");
        made.qualifier = match (info.closure_of(function), info.class_of(function)) {
            (Some(closure), _) => identifier(&info.type_name(closure)) + "::",
            (_, Some(class)) => self.name(&Ty::Source(class)) + "::",
            _ => self.namespaces_around(function),
        };
        let ScopeKind::Subprogram { ty, .. } = info.scopes[function].kind else { return };
        let &TypeKind::Subroutine { result, ref parameters, has_this, .. } = &info.types[ty].kind else { return };
        if result != debug_info::Type::UNKNOWN {
            (made.result, made.returns_reference) = (self.of_source(result), info.is_reference(result));
        }
        if info.class_of(function).is_none() {
            made.name += &self.written_template_arguments(function, !parameters.is_empty());
        }
        let is_constructor = info.class_of(function).and_then(|class| info.class_name(class)) == Some(&made.name);
        let mut declared: Vec<Parameter> = Vec::new();
        for (index, &ty) in parameters.iter().enumerate() {
            declared.push(match info.pointee(ty) {
                Some(class) if index == 0 && has_this => {
                    Parameter { ty: self.of_source(class), passing: Passing::This }
                }
                Some(base) if matches!(info.kind_of(ty), TypeKind::RvalueReference(_)) => {
                    Parameter { ty: self.of_source(base), passing: Passing::RvalueReference }
                }
                Some(base) if info.is_reference(ty) => {
                    Parameter { ty: self.of_source(base), passing: Passing::Reference }
                }
                _ => Parameter { ty: self.of_source(ty), passing: Passing::Value },
            });
        }
        let has_result = made.parameters.first().is_some_and(|it| it.passing == Passing::Result);
        declared.splice(..0, has_result.then(|| Parameter { ty: made.result.clone(), passing: Passing::Result }));
        if let Some(parameters) = self.as_passed(declared, passed, attrs) {
            made.parameters = parameters;
            made.form = match (has_this, is_constructor) {
                (false, _) => Form::Plain,
                (true, false) => Form::Member,
                (true, true) => Form::Constructor,
            };
        }
    }

    /// The template arguments that a call cannot deduce, as in `get<0>(pair)`, `zero<int>()` and `make_unique<T>(1)`.
    fn written_template_arguments(&self, function: Scope, has_parameters: bool) -> String {
        let ScopeKind::Subprogram { name: Some(name), .. } = &self.info.scopes[function].kind else {
            return String::new();
        };
        let name = tidied(name).replace(char::is_control, "");
        let list = name.strip_suffix('>').and_then(|it| it.split_once('<')).filter(|_| !name.starts_with("operator"));
        let mut arguments = split_at_commas(list.map_or("", |(_, list)| list));
        if has_parameters {
            let numbers = arguments.iter().take_while(|it| it.starts_with(|first: char| first.is_ascii_digit()));
            arguments.truncate(numbers.count().max(usize::from(name.starts_with("make_"))));
        }
        if arguments.is_empty() { String::new() } else { format!("<{}>", arguments.join(", ")) }
    }

    /// `std::this_thread::`. Nobody writes the name of an inline namespace.
    fn namespaces_around(&self, function: Scope) -> String {
        self.info.scopes_around(function).fold(String::new(), |inner, scope| match &self.info.scopes[scope].kind {
            ScopeKind::Namespace { name: Some(name), is_inline: false } => {
                format!("{}::{inner}", name.replace(char::is_control, ""))
            }
            _ => inner,
        })
    }

    /// Matches the declared parameters with those of the IR. The ABI of C++ leaves out an empty struct, and may pass
    /// a small one in two halves.
    fn as_passed(&self, declared: Vec<Parameter>, passed: &[Type], attrs: &Attributes) -> Option<Vec<Parameter>> {
        let (mut all, mut count, pointer) = (Vec::new(), 0, self.ir().target().pointer.size);
        for mut parameter in declared {
            let is_object = parameter.passing == Passing::Value && self.is_class(&parameter.ty);
            let size = self.size(&parameter.ty);
            // The address of a copy is never undefined, as the bytes of a struct may be.
            let is_address = passed.get(count) == Some(&Type::PTR) && attrs.param(count).has(AttrKind::NoUndef);
            if is_object && size <= 1 && self.members(&parameter.ty).is_empty() && !is_address {
                parameter.passing = Passing::Omitted;
                all.push(parameter);
                continue;
            }
            if is_object && is_address {
                parameter.passing = Passing::Copy;
            }
            let is_halved =
                is_object && !is_address && size > pointer && self.ir().layout(*passed.get(count)?).size < size;
            all.push(parameter);
            all.extend(is_halved.then_some(Parameter { ty: Ty::Void, passing: Passing::SecondHalf }));
            count += 1 + usize::from(is_halved);
        }
        (count == passed.len()).then_some(all)
    }

    /// A mangled name does not say whether the function is a member. It is, if it takes one pointer more than it lists.
    fn demangle(&self, made: &mut Signature, mangled: &str, attrs: &Attributes) {
        let module = self.printer.module;
        let short = coroscope_llvm::short_name(module, mangled).replace(char::is_control, "");
        let full = coroscope_llvm::full_name(module, mangled).unwrap_or_default();
        if let Some(unread) = short.strip_prefix("_Z") {
            return made.name = identifier(unread);
        }
        let end = short.find("operator").unwrap_or(short.len());
        let class = outside_brackets(&short[..end]).filter(|&(at, _)| short[at..].starts_with("::")).last();
        let (qualifier, name) = short.split_at(class.map_or(0, |(at, _)| at + 2));
        let template = name.find('<').filter(|_| !name.starts_with("operator"));
        (made.qualifier, made.name) = (qualifier.into(), name[..template.unwrap_or(name.len())].into());

        let declared = parameter_list(&full);
        let first = usize::from(made.parameters.first().is_some_and(|it| it.passing == Passing::Result));
        let is_member = class.is_some()
            && attrs.param(first).has(AttrKind::Dereferenceable)
            && made.parameters.len() == first + 1 + declared.len();
        if is_member {
            let class = qualifier.trim_end_matches("::").split('<').next().unwrap_or_default();
            // The constructor of `std::string` is `basic_string`, so there only the mangled name tells.
            let is_mangled_so = ["C1E", "C2E", "C1I", "C2I"].iter().any(|it| mangled.contains(it));
            let is_constructor = class.ends_with(&made.name) || (is_mangled_so && made.name.starts_with("basic_"));
            made.form = if is_constructor { Form::Constructor } else { Form::Member };
            made.parameters[first] = Parameter { ty: Ty::Void, passing: Passing::This };
        }
        let rest = &mut made.parameters[first + usize::from(is_member)..];
        if rest.len() == declared.len() {
            // A pointer that is declared as no pointer is a reference, or the address of a copy.
            for ((index, parameter), ty) in (first + usize::from(is_member)..).zip(rest).zip(declared) {
                let is_address = matches!(parameter.ty, Ty::Pointer(_)) && attrs.param(index).has(AttrKind::NoUndef);
                if is_address && !ty.contains('*') || ty.ends_with('&') {
                    *parameter = Parameter { ty: Ty::Void, passing: Passing::Reference };
                }
            }
        }
        made.returns_reference = attrs.result().has(AttrKind::Dereferenceable);
    }
}

/// The characters of a name that no angle or round bracket encloses, with their positions.
fn outside_brackets(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0;
    text.char_indices().filter(move |&(_, letter)| {
        depth += i32::from("<(".contains(letter)) - i32::from(">)".contains(letter));
        depth == 0
    })
}

/// The types between the last pair of round brackets.
fn parameter_list(name: &str) -> Vec<&str> {
    let (Some(end), mut depth) = (name.rfind(')'), 0) else { return Vec::new() };
    let start = name[..=end].rfind(|letter| {
        depth += i32::from(letter == ')') - i32::from(letter == '(');
        depth == 0
    });
    split_at_commas(start.map_or("", |start| &name[start + 1..end]))
}

/// A comma between brackets does not count.
fn split_at_commas(list: &str) -> Vec<&str> {
    let mut from = 0;
    let ends = outside_brackets(list).filter(|&(_, letter)| letter == ',').map(|(at, _)| at).chain([list.len()]);
    ends.map(|end| list[std::mem::replace(&mut from, end + 1)..end].trim()).filter(|it| !it.is_empty()).collect()
}
