//! Rewrites a C++ name that Clang or the demangler printed as a programmer would write it.
//!
//! | From | To |
//! |---|---|
//! | `std::__2::vector<char *, std::__2::allocator<char *> >` | `std::vector<char*>` |
//! | `std::__n4861::coroutine_handle<void>` | `std::coroutine_handle<>` |
//! | `(anonymous namespace)::task` | `task` |
//!
//! It works on the text alone, since that is all there is of a class that is only declared.

use crate::diag::limits;

/// What a programmer never writes: the libraries' inline namespaces, and the like.
const UNWRITTEN: [&str; 9] = [
    "__1::",
    "__2::",
    "__cxx11::",
    "__n4861::",
    "_V2::",
    "__fs::",
    "__exception_ptr::",
    "(anonymous namespace)::",
    "[abi:cxx11]",
];

const DURATIONS: [(&str, &str); 3] = [
    ("std::ratio<1, 1000>", "milliseconds"),
    ("std::ratio<1, 1000000>", "microseconds"),
    ("std::ratio<1, 1000000000>", "nanoseconds"),
];

pub fn tidied(name: &str) -> String {
    let mut name = UNWRITTEN.iter().fold(name.to_owned(), |name, unwritten| name.replace(unwritten, ""));
    while let Some((before, (_, after))) = name.split_once("[abi:").and_then(|(a, b)| Some((a, b.split_once(']')?))) {
        name = format!("{before}{after}");
    }
    with_tidy_templates(&name.replace(" *", "*").replace(" &", "&").replace("*const", "* const"), 0)
}

fn with_tidy_templates(mut rest: &str, depth: usize) -> String {
    let mut done = String::new();
    while let Some((before, arguments, after)) = split_template(rest).filter(|_| depth < limits::NESTING) {
        let (outside, template) = before.split_at(before.trim_end_matches(is_in_qualified_name).len());
        let arguments = arguments.iter().map(|argument| with_tidy_templates(argument, depth + 1)).collect();
        done = done + outside + &instance(template, arguments);
        rest = after;
    }
    done + rest
}

fn is_in_qualified_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == ':'
}

/// What stands before the first list of template arguments, the arguments, and what follows them.
pub(super) fn split_template(name: &str) -> Option<(&str, Vec<&str>, &str)> {
    let is_operator = |at: usize| name[..at].strip_suffix('<').unwrap_or(&name[..at]).ends_with("operator");
    let (open, _) = name.match_indices('<').find(|&(at, _)| !is_operator(at))?;
    let (mut arguments, mut start, mut depth) = (Vec::new(), open + 1, 0);
    for (at, letter) in name.bytes().enumerate().skip(open + 1) {
        match letter {
            b',' | b'>' if depth == 0 => {
                arguments.extend(Some(name[start..at].trim()).filter(|argument| !argument.is_empty()));
                start = at + 1;
                if letter == b'>' {
                    return Some((&name[..open], arguments, &name[start..]));
                }
            }
            b'<' | b'(' | b'{' => depth += 1,
            b'>' | b')' | b'}' => depth -= 1,
            _ => {}
        }
    }
    None
}

/// A template with its tidy arguments, under the name that the standard has for it.
pub(super) fn instance(template: &str, mut arguments: Vec<String>) -> String {
    while is_last_default(template, &arguments) {
        arguments.pop();
    }
    let character_class = template.strip_prefix("std::basic_");
    match &arguments[..] {
        [only] if let (Some(class), "char") = (character_class, &**only) => format!("std::{class}"),
        [only] if let (Some(class), "wchar_t") = (character_class, &**only) => format!("std::w{class}"),
        [pointer, container] if template == "__gnu_cxx::__normal_iterator" => {
            format!("{container}::{}iterator", if pointer.starts_with("const ") { "const_" } else { "" })
        }
        [count, period]
            if template == "std::chrono::duration"
                && matches!(&**count, "long" | "long long")
                && let Some((_, unit)) = DURATIONS.iter().find(|(ratio, _)| ratio == period) =>
        {
            format!("std::chrono::{unit}")
        }
        _ => format!("{template}<{}>", arguments.join(", ")),
    }
}

/// Whether the last argument is the one that this template of the standard library takes by default.
fn is_last_default(template: &str, arguments: &[String]) -> bool {
    let Some(template) = template.strip_prefix("std::") else { return false };
    match (template, arguments) {
        ("pair" | "tuple" | "variant", _) => false,
        ("coroutine_handle", [last]) | ("generator", [_, .., last]) if last == "void" => true,
        (_, [first, .., last]) => {
            let Some((helper, of)) = last.strip_prefix("std::").and_then(|it| it.strip_suffix('>')?.split_once('<'))
            else {
                return false;
            };
            match helper {
                "allocator" => of == first || template.ends_with("map"),
                "char_traits" | "default_delete" | "less" | "hash" | "equal_to" => of == first,
                "deque" => of == first && matches!(template, "queue" | "stack"),
                "vector" => of == first && template == "priority_queue",
                _ => false,
            }
        }
        _ => false,
    }
}
