//! Where in a box's fields arrows start, and where they land.

use super::fields::{Entry, Field};
use super::{Anchor, MemoryBox};
use coroscope_interp::debug::{Pointee, TypedValue};

/// A value somewhere within a box's entries.
pub struct Spot<'a> {
    pub value: &'a TypedValue,
    path: Vec<usize>,
    pub name: String,
}

/// Every value that the entries own, each before its members. What a reference or a view shows is not theirs.
pub fn spots(entries: &[Entry]) -> Vec<Spot<'_>> {
    let top = entries.iter().enumerate().rev();
    let mut pending: Vec<_> =
        top.map(|(at, it)| Spot { value: &it.value, path: vec![at], name: it.name.clone() }).collect();
    let mut found = Vec::new();
    while let Some(spot) = pending.pop() {
        let members = spot.value.members.iter().enumerate().filter(|_| spot.value.pointee.is_none());
        pending.extend(members.rev().map(|(index, (name, value))| Spot {
            value,
            path: [&spot.path[..], &[index]].concat(),
            name: format!("{}{}{name}", spot.name, if name.starts_with('[') { "" } else { "." }),
        }));
        found.push(spot);
    }
    found
}

/// The value that a pointer to `size` bytes points to: the outermost that fits, or else the innermost around it.
pub fn landing<'a>(entries: &'a [Entry], pointee: &Pointee, size: Option<u64>) -> Option<Spot<'a>> {
    let address = pointee.address();
    let mut innermost = None;
    for spot in spots(entries) {
        let TypedValue { bytes, buffer, .. } = spot.value;
        if bytes.start == address && size.is_none_or(|size| bytes.end - bytes.start <= size) {
            return Some(spot);
        } else if bytes.contains(&address) || buffer.contains(&address) {
            innermost = Some(spot);
        }
    }
    innermost
}

impl Anchor {
    pub(super) fn whole(owner: usize) -> Anchor {
        Anchor { owner, path: Vec::new(), name: String::new() }
    }

    /// The path goes only as far as the box lists members.
    pub(super) fn at(boxes: &[MemoryBox], owner: usize, spot: &Spot) -> Anchor {
        let mut fields: &[Field] = &boxes[owner].fields;
        let listed = spot
            .path
            .iter()
            .copied()
            .take_while(|&index| fields.get(index).inspect(|it| fields = &it.members).is_some());
        Anchor { owner, path: listed.collect(), name: spot.name.clone() }
    }
}
