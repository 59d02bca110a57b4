//! A function as rows of IR, C++ or WebAssembly, alone or against its earlier version. Each row knows its source line.

use super::code_row::{CodeRow, Heading};
use super::diff::{self, Diff};
use super::history::Versions;
use crate::attribute::attributes_in;
use crate::diagram::Diagram;
use crate::glossary::{self, Terms};
use crate::source::SourceMap;
use coroscope_ir::frame::Frame;
use coroscope_ir::{Global, Module, Origin};
use coroscope_llvm::{self as llvm, Line};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    /// What the reader must know to make sense of the rows, or why there are none.
    pub caption: Option<String>,
    pub rows: Vec<Row>,
    pub is_mlir: bool,
    /// Whether the rows are those of the Code view.
    pub is_code: bool,
    /// In place of rows.
    pub diagram: Option<Diagram>,
    /// By name, which in the IR has its `%`.
    pub values: BTreeMap<String, Value>,
    pub terms: Terms,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    pub change: RowChange,
    pub text: String,
    /// The source line that it comes from.
    pub line: Option<u32>,
    /// The index of the frame slot whose value it defines, spills or reloads.
    pub slot: Option<usize>,
    /// The instructions that it stands for, each by its position in the function. A removed row has none.
    pub instructions: Vec<u32>,
    /// The offset in the text at which each attribute starts.
    pub attributes: Vec<usize>,
    pub code: Option<CodeRow>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RowChange {
    Same,
    Added,
    Removed,
}

/// A value of the IR that can be followed from pass to pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Value {
    /// The same in every function and at every stage of one compilation.
    pub id: u32,
    pub line: Option<u32>,
}

impl Listing {
    /// The names of the value with this id. It has several once it is spilled and reloaded.
    pub fn names_of(&self, id: Option<u32>) -> Vec<String> {
        self.values.iter().filter(|(_, value)| Some(value.id) == id).map(|(name, _)| name.clone()).collect()
    }

    pub(crate) fn of_caption(caption: impl Into<String>) -> Listing {
        Listing { caption: Some(caption.into()), ..Listing::default() }
    }

    /// A global against its earlier version, with its values and the meanings of its words.
    pub(crate) fn of_ir(source: SourceMap, Versions { before, after, frame }: Versions) -> Listing {
        let is_same = before == after;
        let before = before.filter(|_| !is_same);
        let (old, new) = (lines(source.module, before), lines(source.module, after));
        let diff = if is_same { diff::unchanged(&new) } else { diff::diff(&old, &new) };
        let mut listing = Listing { rows: rows(source, frame, diff), ..Listing::default() };
        let kept = listing.rows.iter_mut().filter(|row| row.change != RowChange::Removed);
        kept.zip(positions(&new)).for_each(|(row, position)| row.instructions.extend(position));
        for row in &mut listing.rows {
            row.text = glossary::shorten_cpp_names(source.module, &mut listing.terms, &row.text);
            row.attributes = attributes_in(&row.text, false);
            glossary::add_llvm(&mut listing.terms, &row.text);
        }
        for function in before.into_iter().chain(after).filter_map(Global::as_function) {
            for (value, name) in llvm::local_names(function) {
                listing.values.extend(Value::of(source, function.value_origin(value)).map(|value| (name, value)));
            }
        }
        listing
    }
}

impl Row {
    pub fn new(change: RowChange, text: String, line: Option<u32>) -> Row {
        Row { change, text, line, slot: None, instructions: Vec::new(), attributes: Vec::new(), code: None }
    }

    /// The fold of the Code view that it opens.
    pub fn heading(&self) -> Option<Heading> {
        self.code.as_ref()?.heading
    }

    /// Its keywords and names. A name in quotes is one word. A row of the Code view has only its variables.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let mut is_quoted = false;
        let parts = self.text.split(move |c| {
            is_quoted ^= c == '"';
            !is_quoted && " ,()[]{}".contains(c)
        });
        let mentions = self.code.iter().flat_map(|code| &code.mentions).map(|mention| &*mention.name);
        parts.filter(|word| !word.is_empty() && self.code.is_none()).chain(mentions)
    }
}

impl Value {
    /// A value is followed by its origin, which its copies keep. One that has no origin cannot be followed.
    pub(crate) fn of(source: SourceMap, origin: Origin) -> Option<Value> {
        (origin != Origin::default()).then(|| Value { id: origin.as_u32(), line: source.line(origin) })
    }
}

pub fn lines(module: &Module, global: Option<&Global>) -> Vec<Line> {
    global.map(|global| llvm::list_global(module, global)).unwrap_or_default()
}

/// For each line of a function's IR, the position in the function of the instruction that the line is a part of.
pub fn positions(lines: &[Line]) -> impl Iterator<Item = Option<u32>> {
    let mut begun = 0u32;
    lines.iter().map(move |line| {
        // The further lines of an instruction are indented more, or close a bracket.
        begun += u32::from(!line.text.strip_prefix("  ")?.starts_with([' ', ']']));
        begun.checked_sub(1)
    })
}

pub fn rows(source: SourceMap, frame: Option<&Frame>, diff: Diff) -> Vec<Row> {
    let slots = frame.iter().flat_map(|frame| frame.slots.iter().enumerate());
    let slots: HashMap<Origin, usize> =
        slots.filter(|(_, slot)| !slot.reason.is_bookkeeping()).map(|(index, slot)| (slot.origin, index)).collect();
    let row = |(change, line): (RowChange, &Line)| Row {
        slot: slots.get(&line.origin).copied(),
        ..Row::new(change, line.text.clone(), source.line(line.origin))
    };
    diff.into_iter().map(row).collect()
}
