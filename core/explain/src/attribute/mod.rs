//! An attribute that the user has picked: what it promises, and what the passes made of that in this program.
//!
//! The [`Card`] comes from the table of attributes, and is quick. The [`History`] is found by
//! [experiment](coroscope_passes::reliance), and takes about as long as three compilations.

mod coroutine;
mod effects;
mod history;
mod pick;

pub(crate) use pick::attributes_in;

use crate::explainer::Context;
use crate::{Note, Point, Selection};
use coroscope_driver::{Compilation, StageId};
use coroscope_ir::AttrKind;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pick {
    /// In a source of LLVM IR or MLIR.
    Source(Point),
    /// In a row of the listing that this selection gives. The offset counts bytes.
    Listing { selection: Selection, row: usize, offset: usize },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    /// As LLVM spells it, such as `captures(none)`.
    pub title: String,
    /// What it stands on. This is empty if the module does not have it, as when the source has an error.
    pub subject: String,
    /// Where the source has it, if it does.
    pub start: Option<Point>,
    pub promise: String,
    /// Where it may stand, and on which types.
    pub places: String,
    /// What an optimiser may do because of it.
    pub licence: Option<String>,
    pub on_coroutine: Option<OnCoroutine>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OnCoroutine {
    pub before_split: String,
    pub after_split: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct History {
    pub summary: String,
    /// In the order of the stages.
    pub events: Vec<Event>,
}

/// What one pass did to one function because of the attribute, or did to the attribute there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    pub kind: EventKind,
    pub stage: StageId,
    pub function: String,
    pub note: Note,
    /// The first few lines of IR that the pass left only because of the attribute, which they leave out.
    pub with: Vec<String>,
    /// The first few that it would have left without it.
    pub without: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EventKind {
    Relied,
    Added,
    Dropped,
}

pub(crate) fn card(compilation: &Compilation, context: Option<Context>, pick: &Pick) -> Option<Card> {
    let picked = pick::find(compilation, context, pick)?;
    let start = picked.start_in_source(compilation);
    let pick::Picked { kind, title, subject, promise, .. } = picked;
    Some(Card {
        title,
        subject,
        start,
        promise,
        places: places(kind),
        licence: kind.licence().map(Into::into),
        on_coroutine: coroutine::meaning(kind),
    })
}

pub(crate) fn history(compilation: &Compilation, context: Option<Context>, pick: &Pick) -> History {
    let summary = match (context, pick::find(compilation, context, pick)) {
        (Some(context), Some(picked)) if !picked.sites.is_empty() => return history::of(context, picked),
        (Some(_), _) => "It stands on no function or call that the passes work on.",
        (None, _) => "No pass has run, as the source has an error.",
    };
    History { summary: summary.into(), events: Vec::new() }
}

fn places(kind: AttrKind) -> String {
    let types = kind.type_words().map(|words| format!(" that is {words}")).unwrap_or_default();
    format!("It may stand on {}{types}.", kind.place_words())
}
