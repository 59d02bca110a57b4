//! Opens a struct into its members. A type of the library's, such as `std::string`, stays closed.

use super::naming::is_from_library;
use coroscope_ir::debug_info::{DebugInfo, Type};
use serde::{Deserialize, Serialize};

/// A slot lists no more members than this, at all depths together, since each level may multiply them.
const MOST_MEMBERS: usize = 200;
const DEEPEST: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    /// Its path from the slot, such as `corner.x`.
    pub name: String,
    #[serde(rename = "type")]
    pub ty: String,
    /// From the start of the frame. A bit-field has the bytes that it touches.
    pub offset: u64,
    pub size: u64,
    /// How many members it lies within. Those of a struct follow it.
    pub depth: usize,
}

/// The members of an object of this type that lies at `offset`.
pub fn members(info: &DebugInfo, ty: Type, offset: u64) -> Vec<Member> {
    let mut members = Vec::new();
    add_members(info, ty, &Member { name: String::new(), ty: String::new(), offset, size: 0, depth: 0 }, &mut members);
    members
}

/// `whole` has the depth that its members get.
fn add_members(info: &DebugInfo, ty: Type, whole: &Member, members: &mut Vec<Member>) {
    if whole.depth == DEEPEST || is_from_library(info, ty) {
        return;
    }
    for field in info.fields(ty) {
        if members.len() == MOST_MEMBERS {
            return;
        }
        let (name, type_name) = match field.is_artificial && field.name.starts_with("_vptr") {
            true => ("(virtual table)", "pointer".into()),
            false => (&*field.name, info.type_name(field.ty)),
        };
        let bit_field = field.width.map(|width| width.saturating_add(field.offset % 8).div_ceil(8));
        let member = Member {
            name: if whole.depth == 0 { name.into() } else { format!("{}.{name}", whole.name) },
            ty: type_name,
            offset: whole.offset.saturating_add(field.offset / 8),
            size: bit_field.or(info.size_of(field.ty)).unwrap_or(0),
            depth: whole.depth,
        };
        members.push(member.clone());
        add_members(info, field.ty, &Member { depth: whole.depth + 1, ..member }, members);
    }
}
