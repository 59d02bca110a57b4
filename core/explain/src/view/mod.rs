//! One function at one stop, which is a stage or a step of coro-split. A [`View`] has three parts:
//!
//! - the [`rail`], which lists every stage with what it did to this function;
//! - a [`listing`] of the function, as IR or as [`code`], or a [diagram](crate::diagram) of it;
//! - a [`description`] of what happened at this stop.
//!
//! All three are read from the function's [`history`]. The stages before LLVM IR have their own, in [`mlir`].

mod code;
pub mod code_row;
pub mod description;
mod diff;
pub mod history;
pub mod listing;
pub mod mlir;
pub mod rail;
mod wording;

use crate::explainer::Context;
use crate::frame::Slot;
use crate::functions::FunctionEntry;
use crate::source::SourceMap;
use crate::{diagram, names};
use coroscope_driver::{Language, Phase, Stop};
use coroscope_ir::Global;
use coroscope_ir::diag::Code;
use description::Description;
use history::{History, Versions};
use listing::{Listing, RowChange};
use mlir::MlirHistory;
use rail::{Outcome, RailEntry};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selection {
    /// Without one, or if there is none of that name, the first of [`Summary::functions`](crate::Summary::functions).
    pub function: Option<String>,
    /// To ask for the first round of a pass is to ask for the first that does something to the function.
    pub stop: Stop,
    pub tab: Tab,
}

/// The ways to show a function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tab {
    Code,
    /// The Code view against the stop before.
    CodeChanges,
    /// The IR against the stop before. It is what a link, a lesson or an embedded example means if it names no tab.
    #[default]
    Changes,
    Ir,
    Graph,
    States,
    Dominators,
    Liveness,
    Crossing,
    Wasm,
}

impl Tab {
    pub const ALL: [Tab; 10] = [
        Tab::Code,
        Tab::CodeChanges,
        Tab::Changes,
        Tab::Ir,
        Tab::Graph,
        Tab::States,
        Tab::Dominators,
        Tab::Liveness,
        Tab::Crossing,
        Tab::Wasm,
    ];

    /// The tab that a program of the learner's own opens on.
    pub fn opening(language: Language) -> Tab {
        match language {
            Language::Coro | Language::Cpp => Tab::Code,
            Language::Llvm | Language::Mlir => Tab::Changes,
        }
    }

    /// As links and lessons hold it.
    pub fn name(self) -> &'static str {
        match self {
            Tab::Code => "code",
            Tab::CodeChanges => "code-changes",
            Tab::Changes => "changes",
            Tab::Ir => "ir",
            Tab::Graph => "graph",
            Tab::States => "states",
            Tab::Dominators => "dominators",
            Tab::Liveness => "liveness",
            Tab::Crossing => "crossing",
            Tab::Wasm => "wasm",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Tab::Code | Tab::CodeChanges => "Code",
            Tab::Changes | Tab::Ir => "IR",
            Tab::Graph => "Graph",
            Tab::States => "States",
            Tab::Dominators => "Dominators",
            Tab::Liveness => "Liveness",
            Tab::Crossing => "Suspend crossing",
            Tab::Wasm => "Wasm",
        }
    }

    pub fn is_code(self) -> bool {
        matches!(self, Tab::Code | Tab::CodeChanges)
    }

    pub fn shows_changes(self) -> bool {
        matches!(self, Tab::CodeChanges | Tab::Changes)
    }

    /// The same text, with or without its changes. Only Code and IR can show changes.
    pub fn with_changes(self, shown: bool) -> Option<Tab> {
        match self {
            Tab::Code | Tab::CodeChanges => Some(if shown { Tab::CodeChanges } else { Tab::Code }),
            Tab::Ir | Tab::Changes => Some(if shown { Tab::Changes } else { Tab::Ir }),
            _ => None,
        }
    }

    /// Whether it shows one of the analyses behind the split.
    pub fn is_analysis(self) -> bool {
        matches!(self, Tab::Dominators | Tab::Liveness | Tab::Crossing)
    }

    /// Whether it shows a diagram, and not text.
    pub fn is_drawn(self) -> bool {
        self.is_analysis() || matches!(self, Tab::Graph | Tab::States)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    pub function: String,
    /// The one that was asked for, or else the nearest that this function has.
    pub stop: Stop,
    pub tab: Tab,
    pub rail: Vec<RailEntry>,
    pub listing: Listing,
    pub description: Description,
    /// The slots that the function's frame will have, at a stop whose description has no frame yet.
    pub coming_slots: Vec<Slot>,
}

impl View {
    /// What asks for this very view.
    pub fn selection(&self) -> Selection {
        Selection { function: Some(self.function.clone()), stop: self.stop, tab: self.tab }
    }

    /// The frame's slots, even before it is laid out. So a slot that the user has picked stays picked at every stop.
    pub fn slots(&self) -> &[Slot] {
        self.description.frame.as_ref().map_or(&self.coming_slots, |frame| &frame.slots)
    }
}

pub fn view(context: Context, selection: &Selection) -> Option<View> {
    let Context { functions, source, .. } = context;
    let chosen = selection.function.as_ref().and_then(|name| functions.named(name));
    let (symbol, function) = chosen.or(functions.entries.first())?;
    let history = History::of(context, *symbol);
    let rail = context.rails.borrow_mut().entry(*symbol).or_insert_with(|| rail::rail(context, &history)).clone();
    let ((index, stop), tab) = (rail::find(&rail, selection.stop), selection.tab);

    let in_mlir = MlirHistory::of(source.module, &history).zip(mlir::index_of(stop.stage));
    let (mut description, mut listing) = match in_mlir {
        Some((mlir, at)) if tab == Tab::Wasm => (mlir.description(context, at), wasm(context, function)),
        Some((mlir, at)) => (mlir.description(context, at), mlir.listing(source, at, tab)),
        None => (description::of(context, &history, stop, tab), listing_for(context, function, &history, stop, tab)),
    };
    let deleter = rail[..=index].iter().find(|entry| entry.outcome == Outcome::Deleted);
    if let Some(RailEntry { title, .. }) = deleter.filter(|_| listing.diagram.is_none()) {
        let why = "nothing refers to it, or each call of it was inlined";
        listing.caption = Some(format!("`{}` is deleted by {title}: {why}.", function.label));
    }
    if listing.is_code {
        description.reword_for_code();
        listing.caption = listing.caption.as_deref().map(wording::for_code);
    }
    let coming_frame = history.frame().filter(|_| description.frame.is_none());
    let coming_frame = coming_frame.and_then(|frame| context.frames.describe(context.compilation, frame));
    let coming_slots = coming_frame.map(|frame| frame.slots).unwrap_or_default();
    Some(View { function: function.name.clone(), stop, tab, rail, listing, description, coming_slots })
}

fn listing_for(context: Context, function: &FunctionEntry, history: &History, stop: Stop, tab: Tab) -> Listing {
    let versions = history.at(stop);
    let shown = if tab.shows_changes() { versions } else { Versions { before: versions.after, ..versions } };
    match tab {
        Tab::Code | Tab::CodeChanges => {
            let listing = code::listing(context, history, stop, shown, tab.shows_changes());
            let is_unseen = shown.before != shown.after && listing.rows.iter().all(|row| row.change == RowChange::Same);
            let unseen = is_unseen.then(|| "The IR changes here, but it reads the same as C++.".into());
            Listing { caption: caption(context.source, function, shown).or(unseen), ..listing }
        }
        Tab::Changes | Tab::Ir => {
            Listing { caption: caption(context.source, function, shown), ..Listing::of_ir(context.source, shown) }
        }
        Tab::Wasm => wasm(context, function),
        Tab::Graph | Tab::States | Tab::Dominators | Tab::Liveness | Tab::Crossing => {
            diagram::draw(context, history, versions, tab)
        }
    }
}

fn caption(source: SourceMap, function: &FunctionEntry, versions: Versions) -> Option<String> {
    // Until a clone is made, its history shows the function that it will be copied from.
    let parent = |global: Option<&Global>| {
        let name = &global?.header().name;
        (**name != *function.name).then(|| names::label(source.module, name))
    };
    let own = &function.label;
    match (parent(versions.before), parent(versions.after)) {
        (_, Some(parent)) => {
            Some(format!("`{own}` is not made yet. This is `{parent}`, which it will be cloned from."))
        }
        _ if versions.after.is_none() => Some(format!("`{own}` does not exist at this stage.")),
        (Some(parent), None) => {
            Some(format!("`{own}` is new. It is compared with `{parent}`, which it is cloned from."))
        }
        (None, None) => None,
    }
}

fn wasm(context: Context, function: &FunctionEntry) -> Listing {
    if context.compilation.needs_interpreter().is_some() {
        return Listing::of_caption("There is no WebAssembly: the program starts threads, so the interpreter runs it.");
    }
    let Some(wasm) = context.compilation.wasm() else {
        let lacks_main = context.compilation.diagnostics_of(Phase::Emit).iter().any(|it| it.code == Code::MissingMain);
        let why = if lacks_main {
            "it is made of what `main` reaches, and there is no `main`"
        } else {
            "Diagnostics says why"
        };
        return Listing::of_caption(format!("There is no WebAssembly: {why}."));
    };
    let lines = wasm.listing(&function.name);
    if lines.is_empty() {
        let label = &function.label;
        return Listing::of_caption(format!(
            "The module has no function `{label}`. It holds only the functions that `main` still reaches."
        ));
    }
    Listing { rows: listing::rows(context.source, None, diff::unchanged(&lines)), ..Listing::default() }
}
