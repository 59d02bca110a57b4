//! A picture of memory at one moment: boxes for calls, frames and blocks, and arrows for handles and pointers.
//!
//! ```text
//!   main                   sum_of_squares #1              square #2
//!   task.handle ---------> suspended at line 48           running, line 44
//!                          square(n).handle ------------> n = 2
//!                          sum = 1  <-------------------- promise.caller
//! ```
//!
//! The picture starts from the innermost calls and follows their arrows, so when there are too many boxes, those that
//! are left out are the farthest from what is running. An arrow to something that has died leads to a *ghost*.
//!
//! `sketch` chooses the boxes, `arrows` joins them, `words` titles them, and `fields` lists what they hold.

mod arrows;
mod fields;
mod report;
mod sketch;
mod words;

pub use fields::Field;
pub(super) use fields::{Entry, fields, worth_showing};
pub use report::{MemoryReport, When};
pub(super) use sketch::Sketch;
pub(super) use words::Scene;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Picture {
    /// The calls come first, innermost first. The other boxes follow in the order in which arrows reach them.
    pub boxes: Vec<MemoryBox>,
    pub arrows: Vec<Arrow>,
    /// How many calls and how many live frames have no box.
    pub more_calls: usize,
    pub more_frames: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MemoryBox {
    pub kind: BoxKind,
    /// Such as `main`, `square #2` or `Node`.
    pub title: String,
    /// Such as "suspended at line 48", or for a ghost "destroyed on line 12". It may be empty.
    pub state: String,
    /// Such as "on the heap" or "inside sum #1". It may be empty.
    pub place: String,
    /// The line that `state` names.
    pub line: Option<u32>,
    /// Whether this is the innermost call, or its frame.
    pub is_running: bool,
    /// The box whose memory holds this frame.
    pub inside: Option<usize>,
    pub fields: Vec<Field>,
    pub more_fields: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum BoxKind {
    /// A call on the stack. That of a coroutine has only an arrow to its frame, which has the variables.
    Call,
    Frame,
    /// A block of the heap that is neither a frame nor a container's buffer.
    Block,
    Globals,
    /// What a dangling pointer used to point to.
    Ghost,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Arrow {
    pub from: Anchor,
    pub to: Anchor,
    pub is_dangling: bool,
}

/// One end of an arrow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Anchor {
    /// An index into [`Picture::boxes`].
    #[serde(rename = "box")]
    pub owner: usize,
    /// The index of a field, then of its member, and so on. It is empty for the box as a whole.
    pub path: Vec<usize>,
    /// That path as the source would spell it: `task.handle`, `queue[0]`.
    pub name: String,
}
