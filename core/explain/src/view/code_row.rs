//! What a row of the Code view has beyond its text: its variables, its folds and the comments at its end.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CodeRow {
    pub mentions: Vec<Mention>,
    /// If the row lies in a fold, the index of the row that has that fold's [`Heading`].
    pub under: Option<usize>,
    pub heading: Option<Heading>,
    pub asides: Vec<Aside>,
}

/// The name of a variable or of a slot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mention {
    /// Where it starts in the row's text, in UTF-16 units.
    pub column: usize,
    /// Its key in [`Listing::values`](super::listing::Listing::values). Two variables `i` have the keys `i` and `i#2`.
    pub name: String,
    /// The index of the frame slot that holds it.
    pub slot: Option<usize>,
}

/// Makes a row the one that opens a fold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heading {
    /// It is the same from pass to pass.
    pub fold: u32,
    /// Whether the row is code that means the same as the fold's, as a `co_await` does. Otherwise it is a title.
    pub is_summary: bool,
    /// How many rows opening it shows, without those that a pass has removed.
    pub lines: usize,
    /// How many of its rows a pass has added or removed.
    pub changed: usize,
}

/// Where control may go from the middle of a row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aside {
    /// Such as "if it throws".
    pub condition: String,
    /// Such as "goto on_throw_48".
    pub action: String,
    /// If it leads into a fold: that fold, and the index of the row that it leads to.
    pub leads_to: Option<(u32, usize)>,
}
