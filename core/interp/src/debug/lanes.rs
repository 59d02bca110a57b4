//! The timeline of a run: a lane for each call of a coroutine, and the stretches of time in which each one runs.

use crate::cell::Cell;
use crate::post_mortem::thread_name;
use crate::{Machine, ThreadId};
use coroscope_ir::{Module, Symbol};
use coroscope_llvm as llvm;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// How many frames of one allocation are looked at to find the one that has an address.
const NEIGHBOURS: usize = 64;

#[derive(Clone, Debug)]
pub struct Lane {
    /// Such as `main`, `thread 2`, `fib #2`, or `fib, inlined` for all that optimisation has moved into other functions.
    pub name: String,
    pub coroutine: Option<Symbol>,
    /// The moment at which it starts, and that by which it is over. One that is left alive lasts to the end.
    pub life: std::ops::Range<usize>,
    /// The moment at which something began to destroy it.
    pub destroyed: Option<usize>,
    /// The machine's steps when the frame was first known, and its address.
    pub(super) frame: Option<(u64, Cell)>,
    /// The machine's steps when it finished.
    pub(super) finished: Option<u64>,
    /// The machine's number for it, if it is not split.
    pub(super) instance: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stretch {
    pub lane: usize,
    /// Its first moment.
    pub start: usize,
    /// How the coroutine came and went, such as `ramp, malloc, yield 0`.
    pub label: String,
}

#[derive(Default)]
pub(super) struct Lanes {
    pub all: Vec<Lane>,
    pub stretches: Vec<Stretch>,
    pub suspends: Vec<usize>,
    /// Each activation of a coroutine, by when it was entered, and its lane.
    pub activations: Vec<(u64, usize)>,
    names: FxHashMap<Symbol, String>,
    /// How many lanes each name has. Overloads share one.
    calls: FxHashMap<String, usize>,
    inlined: FxHashMap<Symbol, usize>,
    /// The lane of each frame, by its address and the steps at which it got that.
    by_frame: BTreeMap<(u64, u32), u64>,
}

impl Lane {
    /// The frame's address, if the coroutine has one at the machine's present step.
    pub(super) fn live_frame(&self, machine: &Machine) -> Option<Cell> {
        let (since, frame) = self.frame?;
        let is_due = (since..self.finished.unwrap_or(u64::MAX)).contains(&machine.steps());
        (is_due && machine.memory().peek_bytes(frame, 0).is_some()).then_some(frame)
    }
}

impl Lanes {
    pub fn new() -> Lanes {
        let mut lanes = Lanes::default();
        lanes.add("main".into(), None, 0);
        lanes
    }

    pub fn add_call(&mut self, module: &Module, coroutine: Symbol, moment: usize) -> usize {
        let name =
            self.names.entry(coroutine).or_insert_with(|| llvm::short_name(module, module.symbol_name(coroutine)));
        let calls = self.calls.entry(name.clone()).or_default();
        *calls += 1;
        let name = format!("{name} #{calls}");
        self.add(name, Some(coroutine), moment)
    }

    pub fn add_thread(&mut self, thread: ThreadId, moment: usize) -> usize {
        self.add(thread_name(thread), None, moment)
    }

    pub fn inlined(&mut self, module: &Module, coroutine: Symbol, moment: usize) -> usize {
        let known = self.inlined.get(&coroutine).copied();
        let name = || format!("{}, inlined", llvm::short_name(module, module.symbol_name(coroutine)));
        let lane = known.unwrap_or_else(|| self.add(name(), Some(coroutine), moment));
        *self.inlined.entry(coroutine).or_insert(lane)
    }

    fn add(&mut self, name: String, coroutine: Option<Symbol>, moment: usize) -> usize {
        self.all.push(Lane {
            name,
            coroutine,
            life: moment..moment,
            destroyed: None,
            frame: None,
            finished: None,
            instance: None,
        });
        self.all.len() - 1
    }

    pub fn set_frame(&mut self, lane: usize, since: u64, frame: Cell) {
        self.all[lane].frame = Some((since, frame));
        self.by_frame.insert((frame.bits, since as u32), lane as u64);
    }

    /// The addresses from `high` down to `low` at which frames begin, each with the last lane to have it by `steps`.
    pub fn frames_between(&self, low: u64, high: u64, steps: u64) -> impl Iterator<Item = (u64, usize)> {
        let at_or_below = move |address: u64| Some(self.by_frame.range(..=(address, u32::MAX)).next_back()?.0.0);
        let starts = std::iter::successors(at_or_below(high), move |&start| at_or_below(start.checked_sub(1)?));
        starts.take_while(move |&start| start >= low).take(NEIGHBOURS).filter_map(move |start| {
            let (&(address, _), &lane) = self.by_frame.range(..=(start, steps as u32)).next_back()?;
            (address == start).then_some((start, lane as usize))
        })
    }

    /// Gives the stretch's index.
    pub fn start_stretch(&mut self, lane: usize, start: usize) -> usize {
        self.stretches.push(Stretch { lane, start, label: String::new() });
        self.stretches.len() - 1
    }

    pub fn label(&mut self, stretch: usize, words: &str) {
        let label = &mut self.stretches[stretch].label;
        label.extend([if label.is_empty() { "" } else { ", " }, words]);
    }

    pub fn of_activation(&self, entered: u64) -> Option<usize> {
        let index = self.activations.binary_search_by_key(&entered, |&(entered, _)| entered).ok()?;
        Some(self.activations[index].1)
    }
}
