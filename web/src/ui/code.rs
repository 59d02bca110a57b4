//! Highlighted code, outside the editor.

use super::glue;
use crate::settings::Language;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Coro,
    Llvm,
    Wasm,
}

impl Syntax {
    pub fn of(language: Language) -> Syntax {
        match language {
            Language::Coro => Syntax::Coro,
            Language::Llvm => Syntax::Llvm,
        }
    }

    /// As `js/tokens.ts` knows it.
    pub fn name(self) -> &'static str {
        match self {
            Syntax::Coro => "coro",
            Syntax::Llvm => "llvm",
            Syntax::Wasm => "wasm",
        }
    }
}

/// How many colours `explain.css` has for slots.
const TINTS: usize = 6;

pub fn tint(slot: usize) -> String {
    format!("tint-{}", slot % TINTS)
}

/// With a `slot`, the first local takes that slot's colour: it is the value that is defined, spilled or reloaded.
pub fn highlighted(line: &str, syntax: Syntax, mut slot: Option<usize>) -> Html {
    let tokens = glue::tokenize(line, syntax.name());
    let token = |[kind, text]: &[String; 2]| match slot.take_if(|_| kind == "local") {
        Some(slot) => html! { <span class={classes!("held", tint(slot))}>{ text }</span> },
        None if kind.is_empty() => html! { text },
        None => html! { <span class={format!("t-{kind}")}>{ text }</span> },
    };
    tokens.as_chunks().0.iter().map(token).collect()
}
