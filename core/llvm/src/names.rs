//! The names of C++ functions as people write them.
//!
//! A name comes from the function's debug information if it has any, since that covers all that Clang can compile.
//! The demangler serves for the rest. A suffix that a pass added, such as `.resume`, is kept.

use coroscope_ir::Module;
use coroscope_ir::debug_info::{DebugInfo, Scope, tidied};

/// `app::first<int>(const std::string&)` or `lambda on line 7`. There is none for a name that is not from C++.
pub fn full_name(module: &Module, name: &str) -> Option<String> {
    described(module, name, DebugInfo::function_name).or_else(|| demangle(name).map(|name| tidied(&name)))
}

/// The name to show for any function: `fib(int)` for one from C++, and `@fib` for the others.
pub fn label(module: &Module, name: &str) -> String {
    full_name(module, name).unwrap_or_else(|| format!("@{name}"))
}

/// `first` or `task::start`, for a narrow place or a sentence. A name that is not from C++ stays as it is.
pub fn short_name(module: &Module, name: &str) -> String {
    let (mangled, suffix) = split_suffix(name);
    let options = cpp_demangle::DemangleOptions::new().no_params().no_return_type();
    let demangled = || Some(tidied(&symbol(mangled)?.demangle_with_options(&options).ok()?) + suffix);
    described(module, name, DebugInfo::short_function_name).or_else(demangled).unwrap_or_else(|| name.into())
}

/// All that a mangled name says, with the library's inline namespaces and default arguments.
pub fn demangle(name: &str) -> Option<String> {
    let (mangled, suffix) = split_suffix(name);
    Some(symbol(mangled)?.demangle().ok()? + suffix)
}

fn symbol(mangled: &str) -> Option<cpp_demangle::Symbol<&str>> {
    mangled.starts_with("_Z").then(|| cpp_demangle::Symbol::new(mangled))?.ok()
}

fn described(module: &Module, name: &str, spell: fn(&DebugInfo, Scope) -> Option<String>) -> Option<String> {
    let (info, (mangled, suffix)) = (&module.debug_info, split_suffix(name));
    // Whoever reads IR knows `main` and the functions of C by their names in the IR.
    let is_from_cpp = mangled.starts_with("_Z") || !module.cpp_functions.is_empty();
    let function = *info.subprograms.get(mangled).filter(|_| is_from_cpp)?;
    let name = spell(info, function)?;
    let needs_brackets = info.closure_of(function).is_some() && !suffix.is_empty();
    Some(if needs_brackets { format!("({name}){suffix}") } else { name + suffix })
}

fn split_suffix(name: &str) -> (&str, &str) {
    name.split_at(name.find('.').unwrap_or(name.len()))
}
