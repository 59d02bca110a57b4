//! Where an instruction came from.
//!
//! Each instruction, parameter, block and global of the input has an origin of its own. A copy keeps it, and
//! whatever a pass makes for an instruction, such as its spill and its reloads, takes that instruction's.
//! So equal origins mean "the same thing in the source", in any function at any stage.

use crate::debug_info::{Location, Variable};
use crate::diag::Span;
use cranelift_entity::{PrimaryMap, entity_impl};
use std::ops::Deref;

/// The default origin is that of things with no place in the source, such as the runtime.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Origin(u32);
entity_impl!(Origin, "origin");

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OriginData {
    /// The place in the text that was read.
    pub span: Span,
    /// The line of the program that the IR was compiled from, by its debug information. For C++ text, its key.
    pub source_line: Option<u32>,
    /// Its entry in the module's `debug_info`, which adds the column, the scope and the calls that Clang inlined.
    pub location: Option<Location>,
    /// Whether it has no place in the text, and `span` is only that of something that leads to it, as a call does.
    pub is_borrowed: bool,
    /// The variable of that program which this value is, or holds.
    pub variable: Option<Variable>,
    /// For the `coro.begin` of an inlined ramp, which alone gets a new origin each time: the calls that were inlined
    /// to bring it here, outermost first.
    pub inlined_at: Vec<Origin>,
}

/// The data of a module's origins. All stages share this table, so a pass may add to it, but not change an entry: that
/// would change the earlier stages too. It therefore reads as a map, and cannot be written as one.
#[derive(Clone, Debug)]
pub struct Origins(PrimaryMap<Origin, OriginData>);

impl Origins {
    pub fn push(&mut self, data: OriginData) -> Origin {
        self.0.push(data)
    }

    /// For front ends, which fill in the entries before there is any stage. Clippy refuses this call in a pass.
    pub fn amend(&mut self) -> &mut PrimaryMap<Origin, OriginData> {
        &mut self.0
    }
}

/// A table that has only the default origin.
impl Default for Origins {
    fn default() -> Origins {
        Origins(PrimaryMap::from_iter([OriginData::default()]))
    }
}

impl Deref for Origins {
    type Target = PrimaryMap<Origin, OriginData>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
