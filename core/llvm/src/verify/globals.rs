//! Variables, aliases and the headers of functions: their linkage, their types, and the lists that LLVM reserves.

use super::calls::is_for_intrinsics;
use crate::type_name;
use coroscope_ir::diag::{Code, Diagnostic, Span, limits};
use coroscope_ir::{Alias, Constant, Function, Global, Linkage, Module, Symbol, Type, TypeData, Value, Variable};

/// Words that exclude each other, and why. Either may be a linkage.
const CONFLICTS: [(&[&str], &[&str], &str); 4] = [
    (&["private", "internal"], &["hidden", "protected", "dllimport", "dllexport"], "no other module can see it anyway"),
    (&["dllimport"], &["dso_local", "hidden", "protected"], "an import lies in another library"),
    (&["dllexport"], &["hidden"], "an export is visible to other libraries"),
    (&["common", "available_externally"], &["comdat"], "the linker does not get its definition from this module"),
];

/// The arrays that tell the code generator what to run around `main`, and what to keep.
const STRUCTORS: [&str; 2] = ["llvm.global_ctors", "llvm.global_dtors"];
const KEPT: [&str; 2] = ["llvm.used", "llvm.compiler.used"];

pub(super) fn check(module: &Module, global: &Global) -> Option<Diagnostic> {
    let span = module.span(global.header().origin);
    let (code, problem) = match (linkage(global), global) {
        (Some(problem), _) => (Code::Linkage, Some(problem)),
        (_, Global::Function(it)) => (Code::TypeMismatch, function(module, it)),
        (_, Global::Alias(it)) => (Code::Linkage, alias(module, it)),
        (_, Global::Variable(it)) => variable(module, it),
    };
    problem.map(|problem| Diagnostic::error(code, span, problem)).or_else(|| {
        let operands = if global.as_function().is_some() { Vec::new() } else { global.operands() };
        module.symbols_in(operands).into_iter().find_map(|symbol| reserved_use(module, symbol, span))
    })
}

/// The error for using `symbol` as an operand, if it is no part of the program.
pub(super) fn reserved_use(module: &Module, symbol: Symbol, span: Span) -> Option<Diagnostic> {
    let name = &**module.symbol_name(symbol);
    let (code, what) = if STRUCTORS.contains(&name) || KEPT.contains(&name) {
        (Code::Linkage, "a list for the code generator, so it")
    } else if name.starts_with("llvm.") && module.function(symbol).is_some() {
        (Code::IntrinsicSignature, "an intrinsic, so it can be called but")
    } else {
        return None;
    };
    Some(Diagnostic::error(code, span, format!("`@{name}` is {what} has no address")))
}

fn linkage(global: &Global) -> Option<String> {
    let header = global.header();
    let (name, linkage) = (&header.name, <&str>::from(header.linkage));
    let has = |word: &&&str| {
        **word == linkage || header.qualifiers.contains(word) || (**word == "comdat" && header.comdat.is_some())
    };
    let is_declared = global.is_declaration();
    Some(match (header.linkage, global) {
        (Linkage::ExternWeak, _) if !is_declared => {
            format!("`@{name}` is defined, so it cannot have `{linkage}` linkage")
        }
        (Linkage::External | Linkage::ExternWeak, _) if is_declared && header.comdat.is_some() => {
            format!("`@{name}` is only declared, so there is nothing to put in a comdat")
        }
        (other, _) if is_declared && !matches!(other, Linkage::External | Linkage::ExternWeak) => {
            format!("`@{name}` is only declared, so it cannot have `{linkage}` linkage")
        }
        (Linkage::Common | Linkage::Appending, Global::Function(_) | Global::Alias(_)) => {
            format!("only a variable can have `{linkage}` linkage")
        }
        (_, Global::Function(function)) if is_declared && function.personality.is_some() => {
            format!("`@{name}` is only declared, so it has no code that would need a personality")
        }
        _ if !is_elsewhere(global) && has(&&"dllimport") => {
            format!("`@{name}` is defined here, so it cannot be `dllimport`")
        }
        _ => CONFLICTS.iter().find_map(|(these, those, why)| {
            let (this, that) = (these.iter().find(has)?, those.iter().find(has)?);
            Some(format!("`@{name}` cannot have both `{this}` and `{that}`: {why}"))
        })?,
    })
}

/// Whether the linker must find its definition in another module.
fn is_elsewhere(global: &Global) -> bool {
    global.is_declaration() || global.header().linkage == Linkage::AvailableExternally
}

fn function(module: &Module, function: &Function) -> Option<String> {
    let mut types = function.params.iter().map(|param| param.ty).chain([function.result]);
    let ty =
        types.find(|&ty| is_for_intrinsics(&module.types, ty)).filter(|_| !function.name().starts_with("llvm."))?;
    Some(format!("only an intrinsic can take or return `{}`", type_name(module, ty)))
}

fn variable(module: &Module, variable: &Variable) -> (Code, Option<String>) {
    let (types, ty, header) = (&module.types, variable.ty, &variable.header);
    let name = &*header.name;
    let element = if let TypeData::Array(element, _) = types[ty] { Some(element) } else { None };
    let is_structor =
        |entry| matches!(types.unpacked(entry)[..], [Type::I32, a, b] if types.is_pointer(a) && types.is_pointer(b));
    let is_list = STRUCTORS.contains(&name) || KEPT.contains(&name);
    if is_for_intrinsics(types, ty)
        || types.is_scalable(ty)
        || matches!(types[ty], TypeData::Void | TypeData::Function(_))
    {
        return (
            Code::TypeMismatch,
            Some(format!("`{}` has no fixed size, so no global can hold it", type_name(module, ty))),
        );
    }
    let rule = match (header.linkage, variable.initializer) {
        (Linkage::Common, Some(value)) if variable.constant || !is_zero(module, value) => {
            "is `common`, for which the linker reserves zeroed memory, so it must be a `global` whose value is zero"
        }
        (Linkage::Appending, _) if element.is_none() => "is `appending`, which joins arrays, so it must be an array",
        (linkage, Some(_)) if is_list && linkage != Linkage::Appending => {
            "must be `appending`, so that the linker joins the lists of all modules"
        }
        _ if STRUCTORS.contains(&name) && !element.is_none_or(is_structor) => {
            "must hold `{ i32, ptr, ptr }`: a priority, a function, and the variable that it is for"
        }
        (_, Some(list)) if KEPT.contains(&name) && !lists_globals(module, list) => "must list the addresses of globals",
        _ => return (Code::Linkage, None),
    };
    (Code::Linkage, Some(format!("`@{name}` {rule}")))
}

/// Constants nest no deeper than [`limits::NESTING`].
fn is_zero(module: &Module, value: Value) -> bool {
    match value {
        Value::Const(constant) => match module.constant(constant) {
            Constant::Wide(_, bits) => *bits == 0,
            Constant::Bytes(_, bytes) => bytes.iter().all(|&byte| byte == 0),
            Constant::Aggregate(_, members) => members.iter().all(|&member| is_zero(module, member)),
            Constant::Expr(..) => false,
        },
        _ => matches!(value, Value::Zero(_) | Value::Int(_, 0) | Value::Float(_, 0)),
    }
}

fn lists_globals(module: &Module, list: Value) -> bool {
    let Value::Const(list) = list else { return false };
    let is_address = |&member: &Value| {
        module.types.is_pointer(module.constant_type(member)) && !module.symbols_in(vec![member]).is_empty()
    };
    let members = module.constant(list).operands();
    !members.is_empty() && members.iter().all(is_address)
}

fn alias(module: &Module, alias: &Alias) -> Option<String> {
    let (name, linkage) = (&alias.header.name, alias.header.linkage);
    let named_by = |alias: &Alias| module.global(*module.symbols_in(vec![alias.target]).first()?);
    let target = |global: &&Global| match global {
        Global::Alias(alias) if !alias.is_ifunc => named_by(alias),
        _ => None,
    };
    let first = named_by(alias);
    let last = std::iter::successors(first, target).take(limits::NESTING - 1).last();
    let is_copy = linkage == Linkage::AvailableExternally;
    let is_weak = |global: &Global| matches!(global.header().linkage, Linkage::Weak | Linkage::Linkonce);
    let is_resolver = |global: &Global| {
        !is_elsewhere(global) && global.as_function().is_some_and(|function| module.types.is_pointer(function.result))
    };
    let rule = match (first, last) {
        _ if alias.is_ifunc && is_copy => "is an ifunc, so it cannot be `available_externally`",
        _ if alias.is_ifunc && (alias.target.as_global().is_none() || !last.is_some_and(is_resolver)) => {
            "needs a resolver: a function that is defined here, and returns the address"
        }
        _ if alias.is_ifunc => return None,
        // An address that is computed from numbers alone.
        (None, _) if matches!(alias.target, Value::Const(_)) && module.constant_type(alias.target) == Type::PTR => {
            return None;
        }
        (Some(first), Some(last)) if !last.is_declaration() && !matches!(last, Global::Alias(it) if !it.is_ifunc) => {
            if is_copy != is_elsewhere(first) {
                "must be `available_externally` exactly if its target is"
            } else if matches!(first, Global::Alias(it) if !it.is_ifunc) && is_weak(first) {
                "cannot lead to a weak alias, which the linker may replace"
            } else {
                return None;
            }
        }
        _ => {
            let most = limits::NESTING;
            return Some(format!("the alias `@{name}` leads to no definition, or through {most} aliases or more"));
        }
    };
    Some(format!("`@{name}` {rule}"))
}
