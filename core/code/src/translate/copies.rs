//! Orders the assignments on one edge. The phis of a block all read their operands at once, so `a = b; b = t;` must
//! not become `b = t; a = b;`, and a swap needs a temporary.
//!
//! This is the sequentialisation of parallel copies in Boissinot and others, "Revisiting Out-of-SSA Translation" (2009).

use crate::graph::Graph;
use crate::tree::{Step, Var};
use rustc_hash::FxHashMap;

/// Each of the `copies` assigns another variable.
pub fn in_sequence(graph: &mut Graph, copies: Vec<Step>) -> Vec<Step> {
    let writers: FxHashMap<Var, usize> =
        copies.iter().enumerate().filter_map(|(at, it)| Some((it.target?, at))).collect();
    // A copy must wait for all others that read its variable.
    let held_up = |index: usize, copy: &Step| {
        let mut found = Vec::new();
        copy.value.for_each_read(&mut |var| found.extend(writers.get(&var).filter(|&&other| other != index)));
        found
    };
    let mut readers = vec![0; copies.len()];
    for (index, copy) in copies.iter().enumerate() {
        held_up(index, copy).into_iter().for_each(|other: usize| readers[other] += 1);
    }
    let mut ready: Vec<usize> = (0..copies.len()).rev().filter(|&index| readers[index] == 0).collect();
    let mut waiting: Vec<Option<Step>> = copies.into_iter().map(Some).collect();
    let (mut sequence, mut untried) = (Vec::new(), 0..waiting.len());
    loop {
        let (index, step) = if let Some(index) = ready.pop() {
            (index, waiting[index].take().expect("a copy becomes ready once"))
        } else if let Some(index) = untried.find(|&index| waiting[index].is_some()) {
            // All that remain wait for each other. One of them reads its value early, into a temporary.
            let copy = waiting[index].as_mut().expect("it was just found");
            let saved = graph.temporary(copy.value.ty, None);
            let value = std::mem::replace(&mut copy.value, graph.read(saved));
            (index, Step { target: Some(saved), value, inst: copy.inst })
        } else {
            return sequence;
        };
        for other in held_up(index, &step) {
            readers[other] -= 1;
            ready.extend((readers[other] == 0).then_some(other));
        }
        sequence.push(step);
    }
}
