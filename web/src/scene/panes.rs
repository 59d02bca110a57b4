//! How the panes around the stage are set. The state and a scene hold this very value, so a link cannot miss a part.

use crate::protocol::Slot;
use crate::protocol::attribute::Pick;
use coroscope_driver::Options;
use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Panes {
    /// The path of the file in the editor. Without one, or if there is no such file, that is the source.
    pub file: Option<String>,
    /// Whether changes are shown side by side.
    pub paired: bool,
    /// The runs of rows that the learner has unfolded in the listing.
    pub unfolded: Vec<Range<usize>>,
    /// The row of the listing that the marks were picked in.
    pub row: Option<usize>,
    /// The instructions of that row, which outlast a change of tab.
    pub picked: Vec<u32>,
    /// The folds of the Code view that are open.
    pub opened: Vec<u32>,
    /// Whether a graph's blocks show their instructions.
    pub instructions: bool,
    /// The round of the analysis, once the learner has chosen one.
    pub round: Option<usize>,
    /// Each list, once for each time that more of it was asked for.
    pub lengthened: Vec<List>,
    /// Whether the slots of the frame go by their names in the IR.
    pub ir_names: bool,
    pub side: Side,
    /// The attribute whose card covers the side pane.
    pub attribute: Option<Pick>,
    /// The problem whose explanation is open, by its index.
    pub explaining: Option<usize>,
    /// The options that the learner chose to compare with.
    pub rival: Option<Options>,
    /// The slot that is picked in both frames of the comparison.
    pub compared_slot: Option<SlotName>,
    /// Whether Coro's reference covers the stage and the side pane.
    pub reference: bool,
    pub debug_tab: DebugTab,
    /// The lines that have one.
    pub breakpoints: Vec<u32>,
    /// Whether the debugger records more steps than it does at first.
    pub records_more: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    Story,
    Diagnostics,
    Compare,
}

impl Side {
    pub const ALL: [Side; 3] = [Side::Story, Side::Diagnostics, Side::Compare];

    /// As links hold it.
    pub fn name(self) -> &'static str {
        match self {
            Side::Story => "story",
            Side::Diagnostics => "diagnostics",
            Side::Compare => "compare",
        }
    }
}

/// A list in the side pane, of which only the start is drawn at first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    Notes,
    Crossing,
    Elsewhere,
    Frame,
    LeftOut,
    Calls,
    Compared,
}

impl List {
    pub const ALL: [List; 7] =
        [List::Notes, List::Crossing, List::Elsewhere, List::Frame, List::LeftOut, List::Calls, List::Compared];

    /// As links hold it.
    pub fn name(self) -> &'static str {
        match self {
            List::Notes => "notes",
            List::Crossing => "crossing",
            List::Elsewhere => "elsewhere",
            List::Frame => "frame",
            List::LeftOut => "left-out",
            List::Calls => "calls",
            List::Compared => "compared",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DebugTab {
    #[default]
    Timeline,
    Events,
    Memory,
    Frames,
    Heap,
    Stack,
    Awaits,
}

impl DebugTab {
    pub const ALL: [DebugTab; 7] = [
        DebugTab::Timeline,
        DebugTab::Events,
        DebugTab::Memory,
        DebugTab::Frames,
        DebugTab::Heap,
        DebugTab::Stack,
        DebugTab::Awaits,
    ];

    /// The ways to see memory, which share one place among the tabs.
    pub const MEMORY: [DebugTab; 3] = [DebugTab::Memory, DebugTab::Frames, DebugTab::Heap];

    /// Links hold it in lower case.
    pub fn title(self) -> &'static str {
        match self {
            DebugTab::Timeline => "Timeline",
            DebugTab::Events => "Events",
            DebugTab::Memory => "Memory",
            DebugTab::Frames => "Frames",
            DebugTab::Heap => "Heap",
            DebugTab::Stack => "Stack",
            DebugTab::Awaits => "Awaits",
        }
    }
}

/// Names one slot of a frame, in a way that outlasts a change of the frame's layout.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SlotName {
    pub name: String,
    /// How many earlier slots have that name too, as two variables `i` in two loops do.
    pub namesakes: usize,
}

impl SlotName {
    pub fn of(index: usize, slots: &[Slot]) -> SlotName {
        let name = slots[index].key.clone();
        SlotName { namesakes: slots[..index].iter().filter(|slot| slot.key == name).count(), name }
    }

    pub fn index_in(&self, slots: &[Slot]) -> Option<usize> {
        (0..slots.len()).filter(|&index| slots[index].key == self.name).nth(self.namesakes)
    }
}

impl From<String> for SlotName {
    /// The first slot of this name.
    fn from(name: String) -> SlotName {
        SlotName { name, namesakes: 0 }
    }
}
