//! Variables with their types and values, as plain data.

use super::Scene;
use crate::frame;
use crate::source::SourceMap;
use coroscope_interp::debug::{NamedValue, TypedValue};
use coroscope_ir::debug_info::{Role, Type};
use coroscope_ir::diag::FileLine;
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
        let is_plain = matches!(data.role, Role::Local | Role::Global);
        Entry {
            name: frame::variable_name(source, variable),
            role: if is_plain { String::new() } else { frame::role_words(source, variable) },
            value: TypedValue { ty: data.ty, ..named.value },
        }
    }

    pub fn plain(name: &str, value: TypedValue) -> Entry {
        Entry { name: name.into(), role: String::new(), value }
    }
}

/// Those of some variables that a programmer would look for. `lane` is the coroutine that they belong to.
pub fn worth_showing(scene: Scene, values: Vec<NamedValue>, lane: Option<usize>) -> Vec<Entry> {
    let (source, info) = (scene.source, &scene.source.module.debug_info);
    let role = |named: &NamedValue| named.variable.map(|variable| info.variables[variable].role);
    // A coroutine's body knows only the copy of a parameter.
    let copies = values.iter().filter(|named| named.value.is_known).filter_map(role);
    let copied: Vec<_> =
        copies.filter_map(|it| if let Role::ParameterCopy(of) = it { Some(of) } else { None }).collect();
    let is_listed = |variable| values.iter().any(|named| named.variable == Some(variable));
    let is_hidden = |named: &NamedValue| matches!(role(named), Some(Role::Compiler(_)));
    let leads_to = |named: &NamedValue| named.value.pointee.as_ref()?.lane;
    let is_shown = |named: &NamedValue| match role(named) {
        _ if named.inlined.is_some_and(|function| !scene.is_users(function)) => false,
        Some(Role::Parameter) => named.variable.is_none_or(|variable| !copied.contains(&variable)),
        Some(Role::ParameterCopy(of)) => named.value.is_known || !is_listed(of),
        Some(Role::Awaiter(_) | Role::Temporary) => named.value.is_known && named.value.text != "{}",
        // The handle behind a loop over a generator is all that joins the loop to the frame.
        Some(Role::Compiler(_)) => {
            let frame =
                named.value.pointee.as_ref().filter(|pointee| pointee.is_handle).and_then(|pointee| pointee.lane);
            frame.is_some()
                && frame != lane
                && !values.iter().any(|other| leads_to(other) == frame && !is_hidden(other))
        }
        _ => true,
    };
    let shown: Vec<_> = values.iter().filter(|named| is_shown(named)).collect();
    let entry = |named: &&NamedValue| {
        let mut entry = Entry::of(source, NamedValue::clone(named));
        if let Some(function) = named.inlined {
            entry.name += &format!(" (in {})", scene.function(function));
            return entry;
        }
        // One variable may hide another of its name.
        let line = |named: &NamedValue| info.line_of(named.variable?);
        if let Some(own) = line(named)
            .filter(|_| shown.iter().any(|it| it.name == named.name && it.inlined.is_none() && line(it) != line(named)))
        {
            entry.name += &format!(" (line {})", FileLine::of(own).number);
        }
        entry
    };
    shown.iter().map(entry).collect()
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
