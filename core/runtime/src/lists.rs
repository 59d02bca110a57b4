//! The functions that run before and after `main`, in the order that a linker for Linux gives them.
//!
//! A program lists them in `@llvm.global_ctors` and `@llvm.global_dtors`, or puts their addresses in a section such as
//! `.init_array`. A lower priority comes first, and the priority of `.init_array.200` is 200.

use super::linker::Linker;
use coroscope_ir::diag::{Code, Diagnostic};
use coroscope_ir::sort::sort_by_rank;
use coroscope_ir::*;

const DEFAULT_PRIORITY: u64 = 65535;
/// How the names begin of other systems' sections for the same purpose.
const FOREIGN: [&str; 5] = [".ctors", ".dtors", ".CRT$X", "__DATA,__mod_init_func", "__DATA,__mod_term_func"];

pub(super) fn constructors(module: &Module) -> Vec<Value> {
    [listed(module, None, ".preinit_array"), listed(module, Some("llvm.global_ctors"), ".init_array")].concat()
}

/// They run from the last to the first.
pub(super) fn destructors(module: &Module) -> Vec<Value> {
    listed(module, Some("llvm.global_dtors"), ".fini_array")
}

impl Linker {
    pub(super) fn refuse_foreign_lists(&mut self) {
        for header in self.module.globals().map(|(_, global)| global.header()) {
            if let Some(section) = header.section.as_ref().filter(|it| FOREIGN.iter().any(|name| it.starts_with(name)))
            {
                let message = format!("coroscope cannot run the functions in the section `{section}`");
                let error = Diagnostic::error(Code::Unsupported, self.module.span(header.origin), message);
                self.diagnostics.push(error.with_help("list them in `@llvm.global_ctors` or `@llvm.global_dtors`"));
            }
        }
    }
}

fn listed(module: &Module, list: Option<&str>, section: &str) -> Vec<Value> {
    let mut entries = Vec::new();
    for (_, global) in module.globals() {
        let Global::Variable(variable) = global else { continue };
        let Some(contents) = variable.initializer else { continue };
        if list == Some(&variable.header.name) {
            let triples = members(module, contents).iter().filter_map(|&entry| members(module, entry).first_chunk());
            entries.extend(triples.map(|[priority, function]| (priority.as_int().unwrap_or(0) as u64, *function)));
        } else if let Some(priority) = variable.header.section.as_ref().and_then(|own| priority_in(own, section)) {
            entries.extend(scalars(module, contents).into_iter().map(|function| (priority, function)));
        }
    }
    entries.retain(|(_, function)| function.as_global().is_some());
    sort_by_rank(&mut entries, |&(priority, _)| priority);
    entries.into_iter().map(|(_, function)| function).collect()
}

fn members(module: &Module, value: Value) -> &[Value] {
    if let Value::Const(constant) = value { module.constant(constant).operands() } else { &[] }
}

fn scalars(module: &Module, value: Value) -> Vec<Value> {
    match members(module, value) {
        [] => vec![value],
        members => members.iter().flat_map(|&member| scalars(module, member)).collect(),
    }
}

/// Nothing if `own` is not `section`, with or without a priority.
fn priority_in(own: &str, section: &str) -> Option<u64> {
    match own.strip_prefix(section)? {
        "" => Some(DEFAULT_PRIORITY),
        suffix => Some(suffix.strip_prefix('.')?.parse().unwrap_or(DEFAULT_PRIORITY)),
    }
}
