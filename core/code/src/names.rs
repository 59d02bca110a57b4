//! Makes identifiers of any text, and keeps them apart.

use rustc_hash::{FxHashMap, FxHashSet};

/// Clang calls an awaiter's `await_suspend` by way of a function with this in its name.
pub const AWAIT_SUSPEND_WRAPPER: &str = "__await_suspend_wrapper__";

/// C++'s keywords, and the names that the printed text or its headers use.
const RESERVED: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t \
    char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue \
    decltype default delete do double dynamic_cast else enum explicit export extern false float for friend goto if \
    inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public \
    register reinterpret_cast requires return short signed sizeof static static_assert static_cast struct switch \
    template this thread_local throw true try typedef typeid typename typeof union unsigned using virtual void \
    volatile wchar_t while xor xor_eq linux unix std NULL memcpy memmove memset any_frame thrown begin_catch \
    end_catch rethrow exception_info more_arguments";

/// "callee's buffer" gives `callee_buffer`, and `__range1` gives `range1`.
pub fn identifier(text: &str) -> String {
    let text = text.replace("'s ", " ");
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty());
    let name = words.collect::<Vec<_>>().join("_");
    let name = name.trim_start_matches('_');
    // The last are the types and macros of <stdint.h>.
    let is_reserved = RESERVED.split(' ').any(|word| word == name)
        || name.ends_with("_t") && name.contains("int")
        || ["_MIN", "_MAX", "_WIDTH", "_C", "_H"].iter().any(|end| name.ends_with(end));
    match name.chars().next() {
        None => "unnamed".into(),
        Some('0'..='9') => format!("v{name}"),
        _ if is_reserved => format!("{name}_"),
        _ => name.into(),
    }
}

/// The words of a name in the IR, without the numbers and the suffixes that passes and front ends add:
/// `step.value.addr.1` gives `step` and `value`.
pub fn words(ir_name: &str) -> Vec<&str> {
    const SUFFIXES: [&str; 12] =
        ["addr", "slot", "reload", "again", "i", "tmp", "start", "arg", "next", "coerce", "fn", "v"];
    let mut words = ir_name.split('.').map(|word| word.trim_end_matches(|it: char| it.is_ascii_digit()));
    let first = words.next().filter(|&word| word != "v");
    first.into_iter().chain(words.filter(|word| !SUFFIXES.contains(word))).filter(|word| !word.is_empty()).collect()
}

/// The names that are in use in one scope.
#[derive(Default)]
pub struct Scope {
    taken: FxHashSet<String>,
    /// The last number that was added to each name.
    numbers: FxHashMap<String, usize>,
}

impl Scope {
    pub fn has(&self, name: &str) -> bool {
        self.taken.contains(name)
    }

    /// The name, or else `name_2`, `name_3` and so on. It hides no name of the `outer` scope.
    pub fn take(&mut self, name: String, outer: Option<&Scope>) -> String {
        let mut free = name.clone();
        while self.has(&free) || outer.is_some_and(|outer| outer.has(&free)) {
            let number = self.numbers.entry(name.clone()).or_insert(1);
            *number += 1;
            free = format!("{}_{number}", name.trim_end_matches('_'));
        }
        self.taken.insert(free.clone());
        free
    }
}
