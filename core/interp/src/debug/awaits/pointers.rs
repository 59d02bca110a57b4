//! Follows pointers through memory, and tells whose memory they lead to.

use crate::Machine;
use crate::cell::{self, Cell};
use crate::machine::Id;
use crate::memory::{Slot, State};
use rustc_hash::{FxHashMap, FxHashSet};

/// How far a search reads if it has no reason to read more. Without a bound, a thousand coroutines in one queue would
/// each read the whole queue.
pub(super) const FEW_WORDS: usize = 128;

/// Coroutines are here known by their index in `ids`.
pub(super) struct Owners<'a> {
    pub machine: &'a Machine,
    pub ids: &'a [Id],
    locals: FxHashMap<Slot, usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    /// A handle, or a pointer to the promise. The locals are not in the frame yet.
    Frame(usize),
    Block(Slot),
}

#[derive(Default)]
pub(super) struct Reach {
    /// Nearest first.
    pub blocks: Vec<Slot>,
    /// Each frame, with the block that points to it.
    pub frames: Vec<(usize, Slot)>,
}

impl<'a> Owners<'a> {
    pub fn new(machine: &'a Machine, ids: &'a [Id]) -> Owners<'a> {
        let of = |(index, &id): (usize, &Id)| machine.coroutines()[id].locals.iter().map(move |&slot| (slot, index));
        Owners { machine, ids, locals: ids.iter().enumerate().flat_map(of).collect() }
    }

    /// The coroutine whose local a block is.
    pub fn owner(&self, block: Slot) -> Option<usize> {
        self.locals.get(&block).copied()
    }

    /// There is none for a number, or for a pointer that dangles.
    pub fn target(&self, pointer: Cell) -> Option<Target> {
        let memory = self.machine.memory();
        let block = memory.tagged(pointer).filter(|&block| memory[block].state == State::Live)?;
        match self.machine.coroutine_at(pointer) {
            Some(id) => self.ids.binary_search(&id).ok().map(Target::Frame),
            None => Some(Target::Block(block)),
        }
    }

    /// What the pointers in so many bytes lead to.
    pub fn targets(&self, start: Cell, bytes: u64) -> impl Iterator<Item = Target> {
        let word = self.machine.program().pointer_bytes();
        let (cells, offset) = self.machine.memory().peek_bytes(start, bytes).unwrap_or_default();
        let words = if cells.is_empty() { 0 } else { bytes / word };
        (0..words).filter_map(move |index| self.target(cell::read(cells, offset + index * word, word)))
    }

    /// What the first `words` words of a block lead to.
    pub fn targets_in(&self, block: Slot, words: usize) -> impl Iterator<Item = Target> {
        let block = &self.machine.memory()[block];
        self.targets(block.pointer(), block.size.min(words as u64 * self.machine.program().pointer_bytes()))
    }

    /// Searches from the block of `start`, over at most `hops` pointers between blocks. It enters no frame.
    pub fn reach(&self, start: Cell, hops: usize, mut words: usize, may_enter: impl Fn(Slot) -> bool) -> Reach {
        let Some(Target::Block(first)) = self.target(start) else { return Reach::default() };
        let (mut reach, mut seen) = (Reach { blocks: vec![first], frames: Vec::new() }, FxHashSet::from_iter([first]));
        let (mut distances, mut next) = (vec![0], 0);
        while let Some(&block) = reach.blocks.get(next) {
            for target in self.targets_in(block, words) {
                match target {
                    Target::Frame(coroutine) => reach.frames.push((coroutine, block)),
                    Target::Block(inner) if distances[next] < hops && may_enter(inner) && seen.insert(inner) => {
                        reach.blocks.push(inner);
                        distances.push(distances[next] + 1);
                    }
                    Target::Block(_) => {}
                }
            }
            let read = self.machine.memory()[block].size / self.machine.program().pointer_bytes();
            (words, next) = (words.saturating_sub(read as usize), next + 1);
        }
        reach
    }
}
