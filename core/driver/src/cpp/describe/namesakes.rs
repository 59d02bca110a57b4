//! Tells apart the coroutines that have one short name, such as `disk::read` and `net::read`, by their scopes.
//!
//! Overloads and the instances of a template have the same scope, and keep their common name.

use coroscope_ir::debug_info::{DebugInfo, Scope};
use coroscope_ir::{AttrKind, Module};
use rustc_hash::FxHashMap;

/// For each coroutine that needs it, what goes before its short name.
pub(super) fn qualifiers(module: &Module, info: &DebugInfo) -> FxHashMap<Scope, String> {
    let mut namesakes = FxHashMap::<String, Vec<(Scope, String)>>::default();
    for (_, function) in module.definitions().filter(|(_, it)| it.has(AttrKind::PresplitCoroutine)) {
        if let Some(&subprogram) = info.subprograms.get(function.name())
            && let Some(short) = info.short_function_name(subprogram)
        {
            let qualifier = info.function_name(subprogram).and_then(|full| qualifier(&full, &short));
            namesakes.entry(short).or_default().push((subprogram, qualifier.unwrap_or_default()));
        }
    }
    namesakes.into_values().filter(|all| all.iter().any(|(_, it)| *it != all[0].1)).flatten().collect()
}

/// `app::` for `app::task<int>::run(int)`, whose short name is `task::run`.
fn qualifier(full: &str, short: &str) -> Option<String> {
    let (mut bare, mut depth) = (full.to_owned(), 0);
    bare.retain(|letter| {
        depth += i32::from(letter == '<') - i32::from(letter == '>');
        depth == 0 && letter != '>'
    });
    bare.split_once(&format!("::{short}(")).map(|(scopes, _)| format!("{scopes}::"))
}
