//! The locals in frames whose life has started anew, and to which nothing has been written since.
//!
//! The split removes their lifetime markers, so their bytes are still those of an earlier life, or of another slot.
//! The log keeps a second list of this kind, for temporaries that have been destroyed and may be made again.

use super::log::Owner;
use crate::code::Step;
use crate::{Machine, Program};
use std::collections::BTreeMap;
use std::ops::Range;

/// By its first address, each one's end, owner and number, which is that of its slot or of its variable.
#[derive(Default)]
pub(super) struct Blanks(BTreeMap<u64, (u64, Owner, u32)>);

impl Blanks {
    pub fn add(&mut self, bytes: Range<u64>, owner: Owner, slot: u32) {
        self.0.insert(bytes.start, (bytes.end, owner, slot));
    }

    /// Takes out one of the slots that the machine's next step writes to.
    pub fn take_written(&mut self, program: &Program, machine: &Machine) -> Option<(Owner, u32)> {
        let top = Some(machine.activation(machine.depth())).filter(|_| !self.0.is_empty())?;
        let code = program.body(top.callee);
        let (address, length) = match code.steps[top.next as usize] {
            Step::Store { address, bytes, .. } => (address, bytes.into()),
            Step::Copy { to, bytes, .. } | Step::Fill { to, bytes, .. } => (to, machine.operand(code, bytes).bits),
            _ => return None,
        };
        let first = machine.operand(code, address).bits;
        let (&start, _) = self.0.range(..first.saturating_add(length)).next_back().filter(|(_, it)| it.0 > first)?;
        self.0.remove(&start).map(|(_, owner, slot)| (owner, slot))
    }
}
