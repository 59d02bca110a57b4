//! The words around the Code view, for a reader who knows no IR.

use super::description::Description;

/// Spells each name between backticks without the IR's `@` or `%`, and `coro.free` as the text does: `coro_free`.
pub fn for_code(prose: &str) -> String {
    let name = |name: &str| match name.trim_start_matches(['@', '%']) {
        intrinsic if name.starts_with("coro.") => intrinsic.replace('.', "_"),
        name => name.into(),
    };
    let parts = prose.split('`').enumerate().map(|(index, part)| if index % 2 == 1 { name(part) } else { part.into() });
    parts.collect::<Vec<_>>().join("`")
}

impl Description {
    pub(super) fn reword_for_code(&mut self) {
        self.notes.iter_mut().chain(&mut self.elision).for_each(|note| note.text = for_code(&note.text));
        self.elsewhere.iter_mut().for_each(|function| function.label = function.label.trim_start_matches('@').into());
    }
}
