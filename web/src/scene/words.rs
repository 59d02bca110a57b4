//! A scene in words, as links, saved work and embedded examples hold it. What is left out has its default.

use super::{DebugTab, List, Panes, Scene, Side, SlotName};
use crate::files::{Files, Pairs};
use crate::protocol::attribute::Pick;
use crate::protocol::{Point, Selection, Stop, Tab};
use coroscope_driver::{Abi, Bug, Language, Level, Options, Pipeline};
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct SceneWords {
    pub language: String,
    /// Of the file that is compiled, as is the path.
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub others: Pairs,
    #[serde(default)]
    pub settings: OptionsWords,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stage: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<String>,
    #[serde(flatten)]
    pub panes: PanesWords,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slot: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub slot_namesakes: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub authored: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct PanesWords {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    paired: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unfolded: Vec<(usize, usize)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    picked: Vec<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    opened: Vec<u32>,
    #[serde(skip_serializing_if = "is_default")]
    instructions: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lengthened: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    ir_names: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    side: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    attribute: Option<PickWords>,
    #[serde(skip_serializing_if = "Option::is_none")]
    explaining: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rival: Option<OptionsWords>,
    #[serde(skip_serializing_if = "Option::is_none")]
    compared_slot: Option<(String, usize)>,
    #[serde(skip_serializing_if = "is_default")]
    reference: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    debugger: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    breakpoints: Vec<u32>,
    #[serde(skip_serializing_if = "is_default")]
    records_more: bool,
}

/// A line and a column of the source, or a row and an offset in a listing.
#[derive(Serialize, Deserialize)]
struct PickWords {
    at: (u32, u32),
    /// Its function, stage and view.
    #[serde(skip_serializing_if = "Option::is_none")]
    listing: Option<(Option<String>, String, String)>,
}

/// Spelt as the command's options are.
#[derive(Default, Serialize, Deserialize)]
pub struct OptionsWords {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) abi: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) level: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) passes: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) replay: Option<String>,
}

/// More than a reader could make sense of. Each costs the page time for each row that it draws.
const MOST_MARKED_LINES: usize = 1000;

impl SceneWords {
    pub fn of(scene: &Scene) -> SceneWords {
        // Each field is named, so that a new one cannot be left out of the links.
        let Scene { language, files, options, function, stop, tab, panes, lines, slot, value, step, is_authored } =
            scene.clone();
        let (path, text, others) = files.parts(language);
        SceneWords {
            language: language.name().into(),
            text,
            path,
            others,
            settings: OptionsWords::of(&options),
            function,
            stage: unless_default(stop, |stop| stop.to_string()),
            view: unless_default(tab, Tab::name),
            panes: PanesWords::of(panes),
            lines,
            slot_namesakes: slot.as_ref().map_or(0, |slot| slot.namesakes),
            slot: slot.map(|slot| slot.name),
            value,
            step,
            authored: is_authored,
        }
    }

    /// An error is a sentence about the first word that is not known.
    pub fn scene(self) -> Result<Scene, String> {
        let language = named("language", &self.language, Language::ALL, Language::name)?;
        Ok(Scene {
            language,
            files: Files::from_parts(language, self.path, self.text, self.others)?,
            options: self.settings.options()?,
            function: self.function,
            stop: or_default(&self.stage, stop_named)?,
            tab: or_default(&self.view, tab_named)?,
            panes: self.panes.panes()?,
            lines: self.lines.into_iter().filter(|&line| line > 0).take(MOST_MARKED_LINES).collect(),
            slot: self.slot.map(|name| SlotName { name, namesakes: self.slot_namesakes }),
            value: self.value,
            step: self.step,
            is_authored: self.authored,
        })
    }
}

impl PanesWords {
    fn of(panes: Panes) -> PanesWords {
        let Panes {
            file,
            paired,
            unfolded,
            row,
            picked,
            opened,
            instructions,
            round,
            lengthened,
            ir_names,
            side,
            attribute,
            explaining,
            rival,
            compared_slot,
            reference,
            debug_tab,
            breakpoints,
            records_more,
        } = panes;
        PanesWords {
            file,
            paired,
            unfolded: unfolded.into_iter().map(|run| (run.start, run.end)).collect(),
            row,
            picked,
            opened,
            instructions,
            round,
            lengthened: lengthened.into_iter().map(|list| list.name().into()).collect(),
            ir_names,
            side: unless_default(side, Side::name),
            attribute: attribute.map(PickWords::of),
            explaining,
            rival: rival.as_ref().map(OptionsWords::of),
            compared_slot: compared_slot.map(|slot| (slot.name, slot.namesakes)),
            reference,
            debugger: unless_default(debug_tab, |tab| tab.title().to_lowercase()),
            breakpoints,
            records_more,
        }
    }

    fn panes(self) -> Result<Panes, String> {
        let list = |name: &String| named("list", name, List::ALL, List::name);
        Ok(Panes {
            file: self.file,
            paired: self.paired,
            unfolded: self.unfolded.into_iter().take(MOST_MARKED_LINES).map(|(start, end)| start..end).collect(),
            row: self.row,
            picked: self.picked.into_iter().take(MOST_MARKED_LINES).collect(),
            opened: self.opened.into_iter().take(MOST_MARKED_LINES).collect(),
            instructions: self.instructions,
            round: self.round,
            lengthened: self.lengthened.iter().map(list).collect::<Result<_, _>>()?,
            ir_names: self.ir_names,
            side: or_default(&self.side, |name| named("side pane", name, Side::ALL, Side::name))?,
            attribute: self.attribute.map(PickWords::pick).transpose()?,
            explaining: self.explaining,
            rival: self.rival.as_ref().map(OptionsWords::options).transpose()?,
            compared_slot: self.compared_slot.map(|(name, namesakes)| SlotName { name, namesakes }),
            reference: self.reference,
            debug_tab: or_default(&self.debugger, |name| named("debugger tab", name, DebugTab::ALL, DebugTab::title))?,
            breakpoints: self.breakpoints,
            records_more: self.records_more,
        })
    }
}

impl PickWords {
    fn of(pick: Pick) -> PickWords {
        match pick {
            Pick::Source(Point { line, column }) => PickWords { at: (line, column), listing: None },
            Pick::Listing { selection: Selection { function, stop, tab }, row, offset } => PickWords {
                at: (row as u32, offset as u32),
                listing: Some((function, stop.to_string(), tab.name().into())),
            },
        }
    }

    fn pick(self) -> Result<Pick, String> {
        let (line, column) = self.at;
        let Some((function, stage, view)) = self.listing else { return Ok(Pick::Source(Point { line, column })) };
        let selection = Selection { function, stop: stop_named(&stage)?, tab: tab_named(&view)? };
        Ok(Pick::Listing { selection, row: line as usize, offset: column as usize })
    }
}

impl OptionsWords {
    pub fn of(&Options { abi, level, ref passes, bug }: &Options) -> OptionsWords {
        let usual = Options::default();
        OptionsWords {
            abi: (abi != usual.abi).then(|| abi.name().into()),
            level: (level != usual.level).then(|| level_name(level).into()),
            passes: passes.as_ref().map(Pipeline::to_string),
            replay: bug.map(|bug| bug.name().into()),
        }
    }

    pub fn options(&self) -> Result<Options, String> {
        let usual = Options::default();
        let level = |name: &str| named("level", name.trim_start_matches('-'), Level::ALL, level_name);
        let passes = |names: &str| names.parse().map_err(|_| unknown("list of passes", names, "what `--passes` does"));
        let bug = |name: &str| named("bug to replay", name, Bug::ALL.iter().copied(), Bug::name);
        Ok(Options {
            abi: self.abi.as_deref().map_or(Ok(usual.abi), |name| named("ABI", name, Abi::ALL, Abi::name))?,
            level: self.level.as_deref().map_or(Ok(usual.level), level)?,
            passes: self.passes.as_deref().map(passes).transpose()?,
            bug: self.replay.as_deref().map(bug).transpose()?,
        })
    }
}

/// The one of `all` that has this name, in any case.
pub(super) fn named<T: Copy>(
    kind: &str,
    name: &str,
    all: impl IntoIterator<Item = T>,
    name_of: fn(T) -> &'static str,
) -> Result<T, String> {
    let all: Vec<T> = all.into_iter().collect();
    let names = || all.iter().map(|&it| format!("`{}`", name_of(it))).collect::<Vec<_>>().join(", ");
    let found = all.iter().copied().find(|&it| name_of(it).eq_ignore_ascii_case(name.trim()));
    found.ok_or_else(|| unknown(kind, name, &format!("one of {}", names())))
}

fn stop_named(name: &str) -> Result<Stop, String> {
    let known = "`input`, a pass such as `coro-early`, a step such as `coro-split/spills`, or `wasm`";
    name.parse().map_err(|_| unknown("stage", name, known))
}

fn tab_named(name: &str) -> Result<Tab, String> {
    named("view", name, Tab::ALL, Tab::name)
}

fn unknown(kind: &str, name: &str, known: &str) -> String {
    let start: String = name.chars().take(60).collect();
    format!("There is no {kind} `{start}`. This version takes {known}.")
}

fn level_name(level: Level) -> &'static str {
    level.title().trim_start_matches('-')
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn unless_default<T: Default + PartialEq, S: Into<String>>(value: T, name: impl Fn(T) -> S) -> Option<String> {
    (value != T::default()).then(|| name(value).into())
}

fn or_default<T: Default>(name: &Option<String>, read: impl Fn(&str) -> Result<T, String>) -> Result<T, String> {
    name.as_deref().map_or_else(|| Ok(T::default()), read)
}
