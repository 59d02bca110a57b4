//! The names of functions as people write them.
//!
//! | Function | Gives, for `_ZN3app4nameENSt3__26vectorIiNS0_9allocatorIiEEEE` |
//! |---|---|
//! | [`readable`], [`label`] | `app::name(std::vector<int>)` |
//! | [`shortened`], if that is long | `app::name(…)` |
//! | [`short_name`] | `name` |

use coroscope_ir::Module;
pub use coroscope_llvm::{full_name as readable, label, short_name};

/// A C++ name that is longer than this is shortened.
const LONGEST_NAME: usize = 40;

/// Makes each name of a C++ function that stands between backticks readable.
pub fn readable_in_prose(module: &Module, prose: &str) -> String {
    let part =
        |part: &str| part.strip_prefix('@').and_then(|name| readable(module, name)).unwrap_or_else(|| part.into());
    prose.split('`').map(part).collect::<Vec<_>>().join("`")
}

/// Drops the parameters and the template arguments of a long C++ name.
pub fn shortened(name: &str) -> String {
    if name.len() <= LONGEST_NAME {
        return name.into();
    }
    let (mut short, mut depth, mut previous) = (String::new(), 0, ' ');
    for c in name.chars() {
        let is_operator = || short.trim_end_matches(['<', '>', '=', '-']).ends_with("operator");
        match c {
            '<' | '>' if depth == 0 && is_operator() => short.push(c),
            '<' | '(' if depth > 0 => depth += 1,
            '<' | '(' => (depth, short) = (1, format!("{short}{c}")),
            '>' | ')' if depth == 1 => {
                (depth, short) = (0, format!("{short}{}{c}", if previous == '(' { "" } else { "…" }));
            }
            '>' | ')' if depth > 1 => depth -= 1,
            _ if depth == 0 => short.push(c),
            _ => {}
        }
        previous = c;
    }
    short
}

/// Whether this is the mangled name of something that C++'s library or Clang supplies.
pub fn is_from_library(name: &str) -> bool {
    let qualified = name.strip_prefix("_Z").map(|rest| rest.trim_start_matches(['Z', 'N', 'K', 'V', 'R', 'O']));
    let starts = ["St", "Sa", "Sb", "Ss", "Si", "So", "Sd", "9__gnu_cxx", "nw", "na", "dl", "da"];
    qualified.is_some_and(|name| starts.iter().any(|start| name.starts_with(start))) || name.starts_with("__clang_")
}

/// `app::task<int>::run(int)` is also named by `app::task<int>::run`, `task::run` and `run`. A name that
/// begins with `::` must have all its scopes. A lambda in a header is also named without its file.
pub fn is_named(module: &Module, function: &str, wanted: &str) -> bool {
    let wanted = wanted.trim_start_matches('@');
    let full = readable(module, function).unwrap_or_default();
    let short = short_name(module, function);
    let without_parameters = full.rsplit_once('(').map_or(&*full, |(name, _)| name);
    let without_arguments = without_parameters.split('<').next().filter(|_| without_parameters.ends_with('>'));
    if let Some(whole) = wanted.strip_prefix("::") {
        return [&full, without_parameters].into_iter().chain(without_arguments).any(|name| name == whole);
    }
    let is_tail = |name: &str| name.strip_suffix(wanted).is_some_and(|scope| scope.is_empty() || scope.ends_with("::"));
    let without_file = full.split_once(" of ").filter(|_| full.starts_with("lambda on line ")).map(|(name, _)| name);
    !wanted.is_empty()
        && [function, &full, without_parameters, &short]
            .into_iter()
            .chain(without_arguments)
            .chain(without_file)
            .any(is_tail)
}
