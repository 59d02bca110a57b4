//! A scene is all that a workbench can be told to show: a program, how it is compiled, and where to look.
//!
//! Lessons, links and embedded examples each give one. It names things as they are named from one release to the next,
//! and whatever the program turns out to lack falls back to the default. For a link, the page then says what is lacking.

mod embed;
pub mod link;
mod migration;
mod panes;
mod words;

pub use embed::{Embedded, embedded};
pub use migration::with_literal_passes;
pub use panes::{DebugTab, List, Panes, Side, SlotName};
pub use words::OptionsWords;

use crate::files::{Files, with_editor_line_ends};
use crate::protocol::{Stop, Tab};
use coroscope_driver::{Language, Options};

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub language: Language,
    pub files: Files,
    pub options: Options,
    pub function: Option<String>,
    /// It parses from its stable name.
    pub stop: Stop,
    pub tab: Tab,
    pub panes: Panes,
    /// The marked lines of the source.
    pub lines: Vec<u32>,
    /// The chosen slot of the frame.
    pub slot: Option<SlotName>,
    /// The chosen value, as the listing at the stop names it.
    pub value: Option<String>,
    /// Opens the debugger where the interpreter has taken this many steps of this stage.
    pub step: Option<u64>,
    /// A link records what someone saw, and opens on exactly that. An author's scene is only a start: the workbench
    /// turns to the diagnostics if there is an error, and follows the debugger into the function that runs.
    pub is_authored: bool,
}

impl Scene {
    pub fn new(language: Language, text: &str) -> Scene {
        Scene {
            language,
            files: Files::one(language, with_editor_line_ends(text)),
            options: Options::default(),
            function: None,
            stop: Stop::default(),
            tab: Tab::default(),
            panes: Panes::default(),
            lines: Vec::new(),
            slot: None,
            value: None,
            step: None,
            is_authored: false,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Mode {
    /// The whole page, with the learner's saved work.
    #[default]
    Sandbox,
    /// One program within a lesson or another site.
    Compact(Layout),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub parts: Vec<Part>,
    pub read_only: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Source,
    Passes,
    /// The stage's pane, with this among its tabs.
    Tab(Tab),
    Explanation,
    Output,
    Debugger,
}

impl Default for Layout {
    fn default() -> Layout {
        Layout { parts: Part::all().filter(|&part| part != Part::Debugger).collect(), read_only: false }
    }
}

impl Part {
    pub fn all() -> impl Iterator<Item = Part> {
        [Part::Source, Part::Passes].into_iter().chain(Tab::ALL.map(Part::Tab)).chain([
            Part::Explanation,
            Part::Output,
            Part::Debugger,
        ])
    }

    pub fn name(self) -> &'static str {
        match self {
            Part::Source => "source",
            Part::Passes => "passes",
            Part::Tab(tab) => tab.name(),
            Part::Explanation => "explanation",
            Part::Output => "output",
            Part::Debugger => "debugger",
        }
    }
}

impl Mode {
    pub fn shows(&self, part: Part) -> bool {
        match self {
            Mode::Sandbox => true,
            Mode::Compact(layout) => layout.parts.contains(&part),
        }
    }

    pub fn shows_stage(&self) -> bool {
        Tab::ALL.into_iter().any(|tab| self.shows(Part::Tab(tab)))
    }

    pub fn is_read_only(&self) -> bool {
        matches!(self, Mode::Compact(Layout { read_only: true, .. }))
    }
}
