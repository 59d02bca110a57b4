//! The programs to pick from, which are in `assets/examples`.

use crate::settings::Language;

pub struct Example {
    pub language: Language,
    pub title: &'static str,
    pub text: &'static str,
}

macro_rules! example {
    ($language:ident, $title:literal, $file:literal) => {
        Example {
            language: Language::$language,
            title: $title,
            text: include_str!(concat!("../../assets/examples/", $file)),
        }
    };
}

/// Each language's tab starts with its first example, and the page opens on the first of all.
pub const EXAMPLES: &[Example] = &[
    example!(Coro, "Fibonacci", "fibonacci.coro"),
    example!(Coro, "An address that escapes", "escape.coro"),
    example!(Coro, "Clean-up and exceptions", "cleanup.coro"),
    example!(Coro, "Tasks that take turns", "downloads.coro"),
    example!(Llvm, "Fibonacci (switch)", "fibonacci.ll"),
    example!(Llvm, "Running total (retcon)", "running-total.ll"),
    example!(Llvm, "Borrowed field (retcon.once)", "borrowed-field.ll"),
    example!(Llvm, "Event loop (async)", "event-loop.ll"),
    example!(Llvm, "C++ generator (from Clang)", "squares.ll"),
    example!(Llvm, "A mistake to fix", "mistake.ll"),
];
