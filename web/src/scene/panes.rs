//! How the panes around the stage are set. The state and a scene hold this very value, so a link cannot miss a part.

use crate::protocol::Slot;
use crate::settings::Settings;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Panes {
    /// Whether changes are shown side by side.
    pub paired: bool,
    pub side: Side,
    /// The problem whose explanation is open, by its index.
    pub explaining: Option<usize>,
    /// The settings that the learner chose to compare with.
    pub rival: Option<Settings>,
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DebugTab {
    #[default]
    Timeline,
    Stack,
    Frames,
    Heap,
}

impl DebugTab {
    pub const ALL: [DebugTab; 4] = [DebugTab::Timeline, DebugTab::Stack, DebugTab::Frames, DebugTab::Heap];

    /// Links hold it in lower case.
    pub fn title(self) -> &'static str {
        match self {
            DebugTab::Timeline => "Timeline",
            DebugTab::Stack => "Stack",
            DebugTab::Frames => "Frames",
            DebugTab::Heap => "Heap",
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
        let name = slots[index].name.clone();
        SlotName { namesakes: slots[..index].iter().filter(|slot| slot.name == name).count(), name }
    }

    pub fn index_in(&self, slots: &[Slot]) -> Option<usize> {
        (0..slots.len()).filter(|&index| slots[index].name == self.name).nth(self.namesakes)
    }
}

impl From<String> for SlotName {
    /// The first slot of this name.
    fn from(name: String) -> SlotName {
        SlotName { name, namesakes: 0 }
    }
}
