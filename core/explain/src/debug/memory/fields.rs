//! Variables with their types and values, as plain data.

use crate::source::SourceMap;
use coroscope_interp::debug::{NamedValue, TypedValue};
use coroscope_ir::debug_info::{Role, Type};
use serde::{Deserialize, Serialize};

/// The most members, at any depth, of all the fields of one list.
const MEMBERS: usize = 400;

/// A variable, a slot, or a member of one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Field {
    /// An element is named `[0]`.
    pub name: String,
    /// As the source spells it. It is empty if the source does not say.
    #[serde(rename = "type")]
    pub ty: String,
    /// Such as "copy of the parameter". It is empty for a member and for a plain local.
    pub role: String,
    /// Such as `4`, `"Ada"`, `{x: 1, y: 2}` or `→ square #2`.
    pub value: String,
    /// If not, `value` says why there is none.
    pub has_value: bool,
    pub members: Vec<Field>,
    pub more_members: u64,
}

/// A field whose value still knows its addresses.
pub struct Entry {
    pub name: String,
    pub role: String,
    pub value: TypedValue,
}

impl Entry {
    pub fn of(source: SourceMap, named: NamedValue) -> Entry {
        let Some(variable) = named.variable else { return Entry::plain(&named.name, named.value) };
        let data = &source.module.debug_info.variables[variable];
        Entry {
            name: data.name.as_deref().unwrap_or(&named.name).into(),
            role: String::new(),
            value: TypedValue { ty: data.ty, ..named.value },
        }
    }

    pub fn plain(name: &str, value: TypedValue) -> Entry {
        Entry { name: name.into(), role: String::new(), value }
    }
}

/// Those of some variables that a programmer would look for.
pub fn worth_showing(source: SourceMap, values: Vec<NamedValue>) -> Vec<Entry> {
    let info = &source.module.debug_info;
    let role = |named: &NamedValue| named.variable.map(|variable| info.variables[variable].role);
    // A coroutine's body knows only the copy of a parameter.
    let copies = values.iter().filter(|named| named.value.is_known).filter_map(role);
    let copied: Vec<_> =
        copies.filter_map(|it| if let Role::ParameterCopy(of) = it { Some(of) } else { None }).collect();
    let is_listed = |variable| values.iter().any(|named| named.variable == Some(variable));
    let is_shown = |named: &NamedValue| match role(named) {
        Some(Role::Parameter) => named.variable.is_none_or(|variable| !copied.contains(&variable)),
        Some(Role::ParameterCopy(of)) => named.value.is_known || !is_listed(of),
        Some(Role::Awaiter(_) | Role::Temporary) => named.value.is_known && named.value.text != "{}",
        // The handle behind a loop over a generator is all that joins the loop to the frame.
        Some(Role::Compiler(_)) => named.value.pointee.as_ref().is_some_and(|pointee| pointee.is_handle),
        _ => true,
    };
    let shown: Vec<bool> = values.iter().map(is_shown).collect();
    values.into_iter().zip(shown).filter(|(_, is_shown)| *is_shown).map(|(named, _)| Entry::of(source, named)).collect()
}

pub fn fields(source: SourceMap, entries: &[Entry]) -> Vec<Field> {
    let share = MEMBERS / entries.iter().filter(|entry| !entry.value.members.is_empty()).count().max(1);
    let of =
        |entry: &Entry| Field { role: entry.role.clone(), ..field(source, &entry.name, &entry.value, &mut { share }) };
    entries.iter().map(of).collect()
}

/// `room` is how many more members there may be. A typed value's depth is bounded, so this may recurse.
fn field(source: SourceMap, name: &str, value: &TypedValue, room: &mut usize) -> Field {
    let kept = value.members.len().min(*room);
    *room -= kept;
    Field {
        name: name.into(),
        ty: if value.ty == Type::UNKNOWN { String::new() } else { source.module.debug_info.type_name(value.ty) },
        role: String::new(),
        value: value.text.clone(),
        has_value: value.is_known,
        members: value.members[..kept].iter().map(|(name, member)| field(source, name, member, room)).collect(),
        more_members: value.omitted + (value.members.len() - kept) as u64,
    }
}
