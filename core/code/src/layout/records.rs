//! Writes the `struct` of a frame, with each member at the very offset that coro-split gave its slot.
//!
//! Padding is written out where C++ would not leave it by itself, and slots that share their bytes form a `union`.

use super::line::Line;
use crate::catalog::SlotLabel;
use crate::names::identifier;
use crate::spell::code::mention;
use crate::types::{Member, Ty, Types};
use coroscope_ir::frame::{InFrame, Slot};
use coroscope_ir::{Origin, Symbol, Type, TypeData};
use std::ops::Range;

/// Comments stand in one column, which starts no further right than this.
const COLUMN: usize = 44;

/// Members that lie in the same bytes.
struct Cluster {
    members: Range<usize>,
    bytes: Range<u64>,
    align: u64,
}

pub fn frame(types: &Types, symbol: Symbol) -> Vec<Line> {
    let Some(coroutine) = types.printer.catalog.coroutine(symbol) else { return Vec::new() };
    let (ty, layout) = (Ty::Frame(Some(symbol)), &coroutine.layout);
    let members = types.members(&ty);
    let comment = |index: usize| comment(&layout.slots[index], &coroutine.labels[index], &members[index].name);
    let mut rows: Vec<(Line, String)> = Vec::new();
    let (mut end, mut align, mut paddings) = (0u64, 1, 0..);
    let mut padding = |bytes: u64| format!("char padding_{}[{bytes}];", paddings.next().unwrap_or_default());
    let plain = |depth, text: &str| (Line::new(depth, text, Origin::default()), String::new());
    for cluster in clusters(types, &members) {
        if end.next_multiple_of(cluster.align) < cluster.bytes.start && !types.info.describes_cpp {
            rows.push(plain(1, &padding(cluster.bytes.start - end)));
        }
        let is_union = cluster.members.len() > 1;
        rows.extend(is_union.then(|| (plain(1, "union {").0, "never needed at the same time".into())));
        for index in cluster.members.clone() {
            let Member { name, ty, offset, origin } = &members[index];
            let text = types.declare(ty, &mention(name, *origin)) + ";";
            let text = match offset - cluster.bytes.start {
                0 => text,
                gap => format!("struct {{ {} {text} }};", padding(gap)),
            };
            rows.push((Line::new(1 + usize::from(is_union), &text, origin.unwrap_or_default()), comment(index)));
        }
        rows.extend(is_union.then(|| plain(1, "};")));
        (end, align) = (cluster.bytes.end, align.max(cluster.align));
    }
    if end.next_multiple_of(layout.align) < layout.size && !types.info.describes_cpp {
        rows.push(plain(1, &padding(layout.size - end)));
    }
    rows.iter_mut().for_each(|(line, _)| line.finish());
    let column = rows.iter().map(|(line, _)| line.text.chars().count()).filter(|&it| it <= COLUMN).max().unwrap_or(0);
    let commented = |(line, comment): (Line, String)| match comment.is_empty() {
        true => line,
        false => Line { text: format!("{:column$}  // {comment}", line.text), ..line },
    };
    let alignment = if layout.align > align && !types.info.describes_cpp {
        format!("alignas({}) ", layout.align)
    } else {
        String::new()
    };
    let head = format!("struct {alignment}{} {{  // {} bytes", types.name(&ty), layout.size);
    let head = Line::new(0, &head, coroutine.body.header.origin);
    [head].into_iter().chain(rows.into_iter().map(commented)).chain([plain(0, "};").0]).collect()
}

/// What a slot is for, and what the user calls it if the member's `name` does not say that.
fn comment(slot: &Slot, label: &SlotLabel, name: &str) -> String {
    let role = match slot.reason {
        InFrame::ResumePointer => "null at the final suspend",
        InFrame::DestroyPointer | InFrame::Promise => return String::new(),
        InFrame::Index => "the suspend at which it stands",
        _ => label.role.trim_start_matches("the compiler's own: "),
    };
    let own = label.name.split(" (line ").next().unwrap_or_default();
    let is_invented =
        label.role.starts_with("the compiler's") || own.starts_with("intermediate") || own.starts_with("value ");
    let is_said_by_role = own.split_once(' ').is_some_and(|(first_word, _)| role.contains(first_word));
    let text = if own.starts_with("handle of ") {
        own.into()
    } else if is_invented || is_said_by_role || identifier(own) == name {
        role.into()
    } else {
        format!("{own}: {role}")
    };
    text.replace(|it: char| it == '`' || it == '\\' || it.is_control(), "")
}

/// A union starts and ends at a multiple of its alignment, so it may take in members that only lie near it.
fn clusters(types: &Types, members: &[Member]) -> Vec<Cluster> {
    let mut clusters: Vec<Cluster> = Vec::new();
    for (index, member) in members.iter().enumerate() {
        let layout = types.layout(&member.ty);
        let mut next = Cluster {
            members: index..index + 1,
            bytes: member.offset..member.offset + layout.size,
            align: layout.align,
        };
        while let Some(last) = clusters.pop_if(|last| last.bytes.end > next.bytes.start) {
            let (align, end) = (last.align.max(next.align), last.bytes.end.max(next.bytes.end));
            let start = last.bytes.start.min(next.bytes.start) / align * align;
            next = Cluster { members: last.members.start..index + 1, bytes: start..end.next_multiple_of(align), align };
        }
        clusters.push(next);
    }
    clusters
}

/// A struct of the IR, on one line if it is short.
pub fn plain_struct(types: &Types, ty: &Ty) -> String {
    let is_packed = |ty: Type| matches!(&types.ir()[ty], TypeData::Struct(body) if body.packed);
    let attribute = if matches!(*ty, Ty::Struct(ty) if is_packed(ty)) { "[[gnu::packed]] " } else { "" };
    let members: Vec<String> = types.members(ty).iter().map(|it| types.declare(&it.ty, &it.name) + ";").collect();
    let (name, on_one_line) = (types.name(ty), members.join(" "));
    match on_one_line.len() {
        ..=72 => format!("struct {attribute}{name} {{ {on_one_line} }};\n"),
        _ => format!("struct {attribute}{name} {{\n  {}\n}};\n", members.join("\n  ")),
    }
}
