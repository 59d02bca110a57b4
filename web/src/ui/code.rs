//! Highlighted code, outside the editor.

use super::glue;
use crate::protocol::{Mention, Row, Terms};
use coroscope_driver::Language;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Coro,
    Llvm,
    Mlir,
    Cpp,
    Wasm,
}

impl Syntax {
    pub fn of(language: Language) -> Syntax {
        match language {
            Language::Coro => Syntax::Coro,
            Language::Llvm => Syntax::Llvm,
            Language::Mlir => Syntax::Mlir,
            Language::Cpp => Syntax::Cpp,
        }
    }

    /// As `js/tokens.ts` knows it.
    pub fn name(self) -> &'static str {
        match self {
            Syntax::Coro => "coro",
            Syntax::Llvm => "llvm",
            Syntax::Mlir => "mlir",
            Syntax::Cpp => "cpp",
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
pub fn highlighted(line: &str, syntax: Syntax, slot: Option<usize>) -> Html {
    Html::VRef(glue::paint(line, syntax.name(), slot.map(tint)).into())
}

/// A row of IR or of MLIR. Each attribute can be picked, and `picked` is the offset of the one that is.
pub fn highlighted_row(row: &Row, syntax: Syntax, picked: Option<usize>) -> Html {
    let painted = glue::paint(&row.text, syntax.name(), row.slot.map(tint));
    for &offset in &row.attributes {
        glue::mark_attribute(&painted, row.text[..offset].encode_utf16().count(), offset, picked == Some(offset));
    }
    Html::VRef(painted.into())
}

/// A row of the Code view. Each variable can be picked, and takes the colour of its slot.
pub fn highlighted_code(line: &str, mentions: &[Mention]) -> Html {
    let mentions: Vec<_> = mentions.iter().map(|it| (it.column, &it.name, it.slot.map(tint))).collect();
    Html::VRef(glue::paint_mentions(line, &serde_json::to_string(&mentions).expect("names are plain data")).into())
}

/// From here on, these words say what they mean wherever they are drawn.
#[hook]
pub fn use_terms(terms: &Terms) {
    use_memo(terms.clone(), |terms| glue::learn_terms(&serde_json::to_string(terms).expect("terms are plain data")));
}
