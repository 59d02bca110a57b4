//! What each slot and variable of a frame is called, what type it has, and what it is to the programmer.
//!
//! No two things of one frame have the same name. Two variables `i` become `i (line 3)` and `i (line 7)`.

use super::places::suspend_words;
use crate::names;
use crate::source::SourceMap;
pub use coroscope_code::SlotLabel as Label;
use coroscope_driver::Language;
use coroscope_ir::Origin;
use coroscope_ir::debug_info::{DebugInfo, Role, ScopeKind, SourceExpression, SuspendKind, Type, TypeKind, Variable};
use coroscope_ir::frame::{Frame, Held, InFrame, Slot};
use coroscope_passes::coro::AWAITER_FLAG;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

/// An expression of Coro that is longer than this does not serve as a name.
const LONGEST_NAME: usize = 36;

pub struct Names {
    /// In the order of the frame's slots.
    pub slots: Vec<Label>,
    /// The variables that the user declared in the coroutine, in the order of the source.
    pub declared: Vec<Variable>,
    variables: FxHashMap<Variable, String>,
    /// The copy of each parameter that has one. The two are one variable to the programmer.
    copies: FxHashMap<Variable, Variable>,
}

/// The name of each slot.
pub fn slot_names(source: SourceMap, language: Language, frame: &Frame) -> Vec<String> {
    Names::of(source, language, frame).slots.into_iter().map(|label| label.name).collect()
}

/// What the Code view says of each slot.
pub fn slot_labels(source: SourceMap, language: Language, frame: &Frame) -> Vec<Label> {
    Names::of(source, language, frame).slots
}

impl Names {
    pub fn of(source: SourceMap, language: Language, frame: &Frame) -> Names {
        let info = &*source.module.debug_info;
        let held = frame.slots.iter().flat_map(|slot| &slot.variables).filter(|held| held.inlined_from.is_none());
        let own = held.map(|held| held.variable).chain(frame.unslotted.iter().map(|it| it.variable));
        let mut declared: Vec<Variable> = own.filter(|&variable| is_declared(info, variable)).collect();
        let original = |&copy: &Variable| match info.variables[copy].role {
            Role::ParameterCopy(parameter) => Some((parameter, copy)),
            _ => None,
        };
        let copies: FxHashMap<_, _> = declared.iter().filter_map(original).collect();
        declared.retain(|variable| !copies.contains_key(variable));
        coroscope_ir::sort::sort_by_rank(&mut declared, |&variable| {
            u64::from(info.variables[variable].span.map_or(0, |span| span.start)) << 32 | u64::from(variable.as_u32())
        });
        declared.dedup();

        // The ABI's slots keep their names, even if the user has a variable `index`.
        let is_abis = |slot: &&Slot| slot.reason.is_bookkeeping() || slot.reason == InFrame::Promise;
        let abis = frame.slots.iter().filter(is_abis).map(|slot| (abi_name(slot).to_owned(), None));
        let named = declared.iter().map(|&it| (variable_name(source, it), variable_line(source, it)));
        let unique = distinguished(source, abis.chain(named).collect());
        let variables = declared.iter().copied().rev().zip(unique.into_iter().rev()).collect();

        let mut names = Names { slots: Vec::new(), declared, variables, copies };
        let mut slots: Vec<_> = frame.slots.iter().map(|slot| names.label(source, language, frame, slot)).collect();
        let with_line = |(label, slot): (&Label, &Slot)| {
            let variable = slot.variables.first().filter(|it| !is_declared(info, it.variable));
            let line = match &slot.reason {
                InFrame::Crosses { suspend, .. } if inlined_function(source, frame, slot.origin).is_some() => {
                    source.line(suspend.origin)
                }
                _ => variable.and_then(|it| variable_line(source, it.variable)).or(source.line(slot.origin)),
            };
            (label.name.clone(), line.filter(|_| !is_abis(&slot) && !label.name.contains("(line ")))
        };
        let unique = distinguished(source, slots.iter().zip(&frame.slots).map(with_line).collect());
        slots.iter_mut().zip(unique).for_each(|(label, name)| label.name = name);
        names.slots = slots;
        names
    }

    pub fn variable(&self, variable: Variable) -> Option<&str> {
        self.variables.get(&variable).map(String::as_str)
    }

    /// The variable that stands for this one: its copy, if it is a parameter that has one.
    pub fn shown(&self, variable: Variable) -> Variable {
        self.copies.get(&variable).copied().unwrap_or(variable)
    }

    fn label(&self, source: SourceMap, language: Language, frame: &Frame, slot: &Slot) -> Label {
        let info = &*source.module.debug_info;
        let untyped = |name: String, role: String| Label { name, ty: Type::UNKNOWN, role };
        if slot.reason.is_bookkeeping() {
            return untyped(abi_name(slot).into(), "the compiler's own".into());
        } else if slot.reason == InFrame::Promise {
            let ty = slot.variables.first().map_or(Type::UNKNOWN, |held| info.variables[held.variable].ty);
            return Label { name: abi_name(slot).into(), ty, role: "promise".into() };
        } else if let Some(callee) = elided_callee(source, slot) {
            let part = if slot.ir_name.ends_with(".frame") { "" } else { "part of the " };
            return untyped(format!("{part}frame of {callee}"), "elided frame of a call".into());
        }
        let is_ir = matches!(language, Language::Llvm | Language::Mlir);
        match slot.variables.first() {
            Some(held) if held.inlined_from.is_none() || is_ir => self.of_variable(source, held),
            _ if !is_ir && let Some((callee, call)) = started_callee(source, frame, slot) => {
                let text = info.expressions.get(&call).map_or(&*callee, |expression| &expression.text);
                untyped(format!("handle of {text}"), "handle of a called coroutine".into())
            }
            Some(held) if !info.variables[held.variable].scope.is_some_and(|scope| info.is_in_library(scope)) => {
                let function = inlined_function(source, frame, held.inlined_from.unwrap_or_default());
                let label = self.of_variable(source, held);
                Label { role: format!("{}, in {}", label.role, inlined_words(function)), ..label }
            }
            _ if is_ir => untyped(slot.ir_name.to_string(), "value".into()),
            _ if is_awaiter_flag(slot) => untyped("final awaiter exists".into(), "the compiler's own".into()),
            _ => intermediate(source, language, frame, slot),
        }
    }

    fn of_variable(&self, source: SourceMap, held: &Held) -> Label {
        let (info, variable) = (&*source.module.debug_info, self.shown(held.variable));
        let name = self.variable(variable).map_or_else(|| variable_name(source, variable), str::to_owned);
        let (ty, role) = (info.variables[variable].ty, role_words(source, variable));
        match held.part.clone().map(|bytes| member_at(info, ty, bytes)) {
            None => Label { name, ty, role },
            Some(Some((path, ty))) if path.is_empty() => Label { name, ty, role },
            Some(Some((path, ty))) => Label { name: name + &path, ty, role: format!("part of the {role}") },
            Some(None) => Label { name: format!("part of {name}"), ty: Type::UNKNOWN, role },
        }
    }
}

/// As the user wrote it, or else by what it is for.
pub fn variable_name(source: SourceMap, variable: Variable) -> String {
    let info = &*source.module.debug_info;
    let data = &info.variables[variable];
    let name = match (data.role, &data.name) {
        (Role::Promise, _) => "promise",
        (Role::Awaiter(suspend), _) if info.suspends[suspend].kind == SuspendKind::Initial => "initial awaiter",
        (Role::Awaiter(suspend), _) if info.suspends[suspend].kind == SuspendKind::Final => "final awaiter",
        (Role::Compiler(purpose), _) => return named_after(purpose),
        (_, Some(name)) => name,
        (Role::Awaiter(_), None) => "awaiter",
        (Role::Parameter | Role::ParameterCopy(_), None) => "unnamed parameter",
        (Role::Temporary, None) => "temporary",
        (Role::Local | Role::Global, None) => "unnamed variable",
    };
    name.into()
}

/// A purpose without its article and its clauses: "the buffer for the called coroutine's frame" is "callee's buffer".
fn named_after(purpose: &str) -> String {
    let phrase = purpose.trim_start_matches("the ").trim_start_matches("an ").trim_start_matches("a ").replace('`', "");
    let clauses = [",", " that ", " at which ", " after ", " of the called ", " for the called "];
    let Some(end) = clauses.iter().filter_map(|clause| phrase.find(clause)).min() else { return phrase };
    match &phrase[..end] {
        noun if phrase.contains("called coroutine") => format!("callee's {noun}"),
        // These nouns say too little alone.
        "flag" => "clean-up flag".into(),
        "note of where to go on" => "next step after clean-up".into(),
        "address" => "address for the result".into(),
        noun => noun.into(),
    }
}

/// A noun phrase without its article, such as "copy of the parameter".
pub fn role_words(source: SourceMap, variable: Variable) -> String {
    let info = &*source.module.debug_info;
    let data = &info.variables[variable];
    match data.role {
        Role::Parameter if is_this(info, variable) => match info.pointee(data.ty) {
            Some(class) if info.is_closure(class) => "pointer to the lambda's closure".into(),
            _ => "pointer to the object".into(),
        },
        Role::Parameter => "parameter".into(),
        Role::ParameterCopy(_) => "copy of the parameter".into(),
        Role::Local => "local".into(),
        Role::Global => "global".into(),
        Role::Promise => "promise".into(),
        Role::Awaiter(suspend) => format!("awaiter of {}", suspend_words(source, suspend)),
        Role::Temporary => match variable_line(source, variable) {
            Some(line) => format!("temporary on {}", source.words(line)),
            None => "temporary".into(),
        },
        Role::Compiler(purpose) => format!("the compiler's own: {purpose}"),
    }
}

pub fn is_this(info: &DebugInfo, variable: Variable) -> bool {
    let data = &info.variables[variable];
    data.is_artificial && data.name.as_deref() == Some("this")
}

/// Whether a slot has only some of a variable's bytes.
pub fn is_part(info: &DebugInfo, held: &Held) -> bool {
    held.part.as_ref().is_some_and(|part| info.size_of(info.variables[held.variable].ty) != Some(part.end - part.start))
}

pub fn variable_line(source: SourceMap, variable: Variable) -> Option<u32> {
    source.module.debug_info.variables[variable].span.map(|span| source.line_of(span))
}

/// Whether a user would not want to see the members of this type.
pub fn is_from_library(info: &DebugInfo, ty: Type) -> bool {
    info.types[info.peeled(ty)].scope.is_some_and(|scope| info.is_in_library(scope))
}

/// The coroutine whose frame this slot is, or is a part of, since a call of it was elided.
pub fn elided_callee(source: SourceMap, slot: &Slot) -> Option<String> {
    let (callee, piece) = slot.ir_name.split_once(".frame").filter(|(callee, _)| source.module.has_symbol(callee))?;
    let holds_own_variable = slot.variables.first().is_some_and(|held| held.inlined_from.is_none());
    (piece.is_empty() || piece.starts_with('.') && !holds_own_variable)
        .then(|| names::short_name(source.module, callee))
}

/// The C++ coroutine whose handle this slot holds, and the call that started it. The inliner notes that call on the
/// origin of the callee's `coro.begin`.
pub fn started_callee(source: SourceMap, frame: &Frame, slot: &Slot) -> Option<(String, Origin)> {
    let call = *source.module.origins[slot.origin].inlined_at.last()?;
    let is_value = matches!(slot.reason, InFrame::Crosses { .. });
    Some((inlined_function(source, frame, slot.origin).filter(|_| is_value)?, call))
}

/// A function in a sentence: "`fetch`", or "lambda on line 3" for one that has no name.
pub fn quoted(function: &str) -> String {
    if is_lambda(function) { function.into() } else { format!("`{function}`") }
}

pub fn is_lambda(function: &str) -> bool {
    function.starts_with("lambda ")
}

/// Whether this is the flag that coro-unwind adds for a final awaiter.
pub fn is_awaiter_flag(slot: &Slot) -> bool {
    *slot.ir_name == *AWAITER_FLAG
}

/// The C++ function that an instruction was written in, unless that is the coroutine.
pub fn inlined_function(source: SourceMap, frame: &Frame, origin: Origin) -> Option<String> {
    let info = &*source.module.debug_info;
    let mut around = info.scopes_around(info.locations[source.module.origins[origin].location?].scope?);
    let function = around.find(|&scope| matches!(info.scopes[scope].kind, ScopeKind::Subprogram { .. }))?;
    info.short_function_name(function).filter(|_| info.subprograms.get(&frame.function) != Some(&function))
}

fn inlined_words(function: Option<String>) -> String {
    function.map_or("an inlined function".into(), |name| format!("the inlined {}", quoted(&name)))
}

fn is_declared(info: &DebugInfo, variable: Variable) -> bool {
    let data = &info.variables[variable];
    matches!(data.role, Role::Parameter | Role::ParameterCopy(_) | Role::Local) && data.name.is_some()
}

fn abi_name(slot: &Slot) -> &str {
    if slot.reason == InFrame::Promise { "promise" } else { &slot.name }
}

/// A slot that holds no variable of the user's.
fn intermediate(source: SourceMap, language: Language, frame: &Frame, slot: &Slot) -> Label {
    let inlined = inlined_function(source, frame, slot.origin);
    if inlined.is_some() || !slot.variables.is_empty() {
        let name = inlined.as_ref().map_or("intermediate result".into(), |function| format!("value in {function}"));
        return Label { name, ty: Type::UNKNOWN, role: format!("intermediate result of {}", inlined_words(inlined)) };
    }
    let role = match source.line(slot.origin) {
        Some(line) => format!("intermediate result on {}", source.words(line)),
        None => "intermediate result".into(),
    };
    // A single word would pass for a variable.
    let is_word = |text: &str| text.chars().all(|c| c.is_alphanumeric() || c == '_');
    if let Some(SourceExpression { text, ty, .. }) = source.module.debug_info.expressions.get(&slot.origin) {
        return Label {
            name: if is_word(text) { format!("value of {text}") } else { text.to_string() },
            ty: *ty,
            role,
        };
    }
    let text = source.file.text().get(source.module.span(slot.origin).range());
    let is_expression = |text: &&str| {
        let is_short = text.len() <= LONGEST_NAME && !text.contains(['\n', ';', '{']);
        language == Language::Coro && is_short && !is_word(text)
    };
    Label { name: text.filter(is_expression).unwrap_or("intermediate result").into(), ty: Type::UNKNOWN, role }
}

/// The member or element that fills exactly these bytes, as in `.corner.x` or `[2]`, and its type.
fn member_at(info: &DebugInfo, mut ty: Type, bytes: Range<u64>) -> Option<(String, Type)> {
    let (mut path, mut offset) = (String::new(), bytes.start);
    // Only broken metadata has a type that holds itself.
    for _ in 0..32 {
        if offset == 0 && info.size_of(ty) == Some(bytes.end - bytes.start) {
            return Some((path, ty));
        } else if let TypeKind::Array { element, counts } = info.kind_of(ty) {
            let size = info.size_of(*element).filter(|&size| size > 0 && counts.len() == 1)?;
            path += &format!("[{}]", offset / size);
            (ty, offset) = (*element, offset % size);
        } else {
            let mut fields = info.fields(ty).into_iter().filter(|it| it.width.is_none() && !it.is_in_union);
            let field = fields.rfind(|field| field.offset / 8 <= offset).filter(|_| !is_from_library(info, ty))?;
            path += &format!(".{}", field.name);
            (ty, offset) = (field.ty, offset - field.offset / 8);
        }
    }
    None
}

/// Adds its line to each name that occurs twice, and then a number if that is not enough.
fn distinguished(source: SourceMap, names: Vec<(String, Option<u32>)>) -> Vec<String> {
    let mut counts = FxHashMap::<&str, usize>::default();
    names.iter().for_each(|(name, _)| *counts.entry(name).or_default() += 1);
    let (mut taken, mut repeats) = (FxHashSet::default(), FxHashMap::<String, usize>::default());
    let distinguish = |(name, line): &(String, Option<u32>)| {
        let name = match line {
            Some(line) if counts[&**name] > 1 => format!("{name} ({})", source.words(*line)),
            _ => name.clone(),
        };
        if taken.insert(name.clone()) {
            return name;
        }
        let number = repeats.entry(name.clone()).or_insert(1);
        *number += 1;
        format!("{name} #{number}")
    };
    names.iter().map(distinguish).collect()
}
