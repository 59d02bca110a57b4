//! Typed values: bytes of a run, read by their type, as a short text and a tree of members.
//!
//! ```text
//!   task = {handle: → square #2}        name = "Ada"        primes = [2, 3, 5]        result = unset
//! ```
//!
//! Nothing is guessed. Bytes that were never written and memory that was freed say so. The bytes may be any garbage, so
//! each read is checked, and a tree has a bounded depth and size.
//!
//! `object` finds its way about a source type, `source` shows one, and `library` knows C++'s standard classes,
//! with `nodes` for the linked ones. `untyped` is for programs without debug information, and `pointer` says what a
//! pointer points to, for which `frames` finds the coroutine and the slot.

mod frames;
mod library;
mod nodes;
mod object;
mod pointer;
mod source;
mod untyped;

pub use pointer::{Block, Death, Pointee, Region};

use super::Recording;
use crate::cell::Cell;
use crate::memory::State;
use crate::{Machine, Program};
use coroscope_ir::debug_info::Type;
use std::ops::Range;

/// The most values in a tree, and the most members of one value.
const NODES: usize = 256;
const MEMBERS: u64 = 24;
/// How deeply members may be nested.
const DEPTH: usize = 16;
/// A text is cut off at about this many characters.
const WIDTH: usize = 60;

/// What stands for bytes that were never written, and for poison.
pub const UNSET: &str = "unset";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypedValue {
    pub text: String,
    /// [`Type::UNKNOWN`] if there is only a type of the IR.
    pub ty: Type,
    /// If not, the text says why there is no value.
    pub is_known: bool,
    /// An element is named `[0]`. The members of a reference or a view are those of what it refers to.
    pub members: Vec<(String, TypedValue)>,
    /// How many more members it has.
    pub omitted: u64,
    /// What a pointer, handle, reference or view leads to.
    pub pointee: Option<Pointee>,
    /// Its addresses, if it lies in memory.
    pub bytes: Range<u64>,
    /// The addresses of the buffer that a string or a vector owns.
    pub buffer: Range<u64>,
}

/// Where the bytes of a value are.
#[derive(Clone, Copy)]
pub(crate) enum Bytes<'a> {
    /// In memory, from this address on.
    At(Cell),
    /// In registers.
    In(&'a [Cell]),
}

/// Why some bytes give no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Gap {
    Unset,
    Freed,
    OutOfScope,
    /// They are no value of their type, as in the middle of a constructor.
    Invalid,
    /// The debug information does not say enough of the type.
    Undescribed,
}

type Result<T> = std::result::Result<T, Gap>;

/// Shows values as they are in one state of a machine.
pub(crate) struct Shower<'a> {
    pub program: &'a Program,
    pub machine: &'a Machine,
    /// With this, frames and their slots are known by name.
    recording: Option<&'a Recording>,
    /// How many more values the tree at hand may have, and how deep in it the value at hand is.
    nodes: std::cell::Cell<usize>,
    depth: std::cell::Cell<usize>,
}

impl TypedValue {
    pub fn new(text: impl Into<String>) -> TypedValue {
        let (members, bytes, buffer) = Default::default();
        let (text, ty) = (text.into(), Type::UNKNOWN);
        TypedValue { text, ty, is_known: true, members, omitted: 0, pointee: None, bytes, buffer }
    }

    pub fn absent(why: impl Into<String>) -> TypedValue {
        TypedValue { is_known: false, ..TypedValue::new(why) }
    }

    /// `{x: 1, y: 2}` if the members are `named`, and else `[1, 2]`, between whichever `brackets` are given.
    fn aggregate(brackets: [&str; 2], named: bool, members: Vec<(String, TypedValue)>, omitted: u64) -> TypedValue {
        let (mut parts, mut width) = (Vec::new(), 0);
        for (name, member) in &members {
            let fits = |text: &str| width + text.chars().count() <= WIDTH;
            let text = if member.members.is_empty() || fits(&member.text) { &member.text } else { "…" };
            let part = if named { format!("{name}: {text}") } else { text.to_owned() };
            if !parts.is_empty() && !fits(&part) {
                break;
            }
            width += part.chars().count() + 2;
            parts.push(part);
        }
        parts.extend((parts.len() < members.len() || omitted > 0).then(|| "…".into()));
        TypedValue {
            members,
            omitted,
            ..TypedValue::new(format!("{}{}{}", brackets[0], parts.join(", "), brackets[1]))
        }
    }
}

impl From<Gap> for TypedValue {
    fn from(gap: Gap) -> TypedValue {
        TypedValue::absent(match gap {
            Gap::Unset => UNSET,
            Gap::Freed => "freed",
            Gap::OutOfScope => "out of scope",
            Gap::Invalid => "not a valid value",
            Gap::Undescribed => "…",
        })
    }
}

impl<'a> Shower<'a> {
    /// One that knows no frames by name.
    pub fn plain(program: &'a Program, machine: &'a Machine) -> Shower<'a> {
        Shower { program, machine, recording: None, nodes: NODES.into(), depth: 0.into() }
    }

    /// One for a recording's present moment.
    pub(super) fn new(recording: &'a Recording) -> Shower<'a> {
        Shower { recording: Some(recording), ..Shower::plain(&recording.program, recording.now()) }
    }

    /// A value of a type of the source.
    pub fn typed(&self, bytes: Bytes, ty: Type) -> TypedValue {
        self.nodes.set(NODES);
        self.show_or_why_not(self.object(bytes, ty), ty)
    }

    /// The row of cells that has `size` bytes there, and their offset in it.
    fn locate<'b>(&'b self, bytes: Bytes<'b>, size: u64) -> Result<(&'b [Cell], u64)> {
        let address = match bytes {
            Bytes::In(row) if size <= row.len() as u64 * 8 => return Ok((row, 0)),
            Bytes::In(_) | Bytes::At(Cell { unset: 1.., .. }) => return Err(Gap::Unset),
            Bytes::At(address) => address,
        };
        let memory = self.machine.memory();
        match memory.owner(address).map(|allocation| allocation.state) {
            Some(State::Live) => memory.peek_bytes(address, size).ok_or(Gap::Invalid),
            Some(State::OutOfScope) => Err(Gap::OutOfScope),
            Some(State::Dead) => Err(Gap::Freed),
            None => Err(Gap::Invalid),
        }
    }

    /// Makes one value of the tree, unless that is as deep or as large as it may be.
    fn node(&self, make: &dyn Fn() -> Result<TypedValue>) -> TypedValue {
        if self.nodes.get() == 0 || self.depth.get() == DEPTH {
            return Gap::Undescribed.into();
        }
        self.nodes.update(|nodes| nodes - 1);
        self.depth.update(|depth| depth + 1);
        let value = make().unwrap_or_else(TypedValue::from);
        self.depth.update(|depth| depth - 1);
        value
    }

    /// `[1, 2, 3]`, with the first few of `count` elements.
    fn sequence(&self, count: u64, element: &dyn Fn(u64) -> TypedValue) -> TypedValue {
        // Half of what is left is kept for the members that follow.
        let floor = self.nodes.get() / 2;
        let shown = (0..count.min(MEMBERS)).take_while(|_| self.nodes.get() > floor);
        let members: Vec<_> = shown.map(|index| (format!("[{index}]"), element(index))).collect();
        let omitted = count - members.len() as u64;
        TypedValue::aggregate(["[", "]"], false, members, omitted)
    }
}
