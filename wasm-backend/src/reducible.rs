//! Gives each loop a single entry, as WebAssembly's `loop` demands.
//!
//! A resume function jumps into the middle of its coroutine's loops, so loops with several entries are common here.
//! Such a loop gets a new header that dispatches on a register. Edges from outside and edges that go round again set
//! the register and pass through it; all others stay as they are, and no code is copied.
//!
//! ```text
//!    entry            entry
//!    /   \            |   |
//!   a --> b    =>   dispatch <-.
//!   ^-----'           |   |    |
//!                     a-->b ---'
//! ```
//!
//! Each level of nested loops is searched anew, and passes on each entry of the levels within it. So that this cannot
//! grow with the square of the depth, all the loops below [`DEEPEST`] share one header.

use crate::machine::{Action, Body, Exit, Node, NodeData, RegData, Step, Val};
use coroscope_ir::analysis::graph;
use coroscope_ir::sort::sort_by_rank;
use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::smallvec;
use wasm_encoder::ValType;

/// The levels of loops that get a header each.
const DEEPEST: usize = 12;

/// A node, and an index into its targets.
type Edge = (Node, usize);

pub fn make_reducible(body: &mut Body) {
    let dominators = body.dominators();
    let goes_back = |from, to| dominators.position(to) <= dominators.position(from);
    if dominators.is_reducible(|node| body.successors(node)) {
        return;
    }
    let mut incoming = SecondaryMap::<Node, Vec<Edge>>::new();
    for &from in dominators.order() {
        body.successors(from).enumerate().for_each(|(index, to)| incoming[to].push((from, index)));
    }
    let mut regions = vec![(dominators.order().to_vec(), 0)];
    while let Some((region, depth)) = regions.pop() {
        for mut cycle in cycles(body, &region) {
            let inside: FxHashSet<_> = cycle.iter().copied().collect();
            let is_outer = |&(from, _): &Edge| !inside.contains(&from);
            sort_by_rank(&mut cycle, |&node| dominators.position(node).unwrap_or_default() as u64);
            let enters = |edge: &Edge, node| is_outer(edge) || (depth == DEEPEST && goes_back(edge.0, node));
            let is_entry = |&node: &Node| incoming[node].iter().any(|edge| enters(edge, node));
            let entries: Vec<_> = cycle.iter().copied().filter(is_entry).collect();
            if let [header] = entries[..] {
                cycle.retain(|&node| node != header);
            } else {
                let mut diverted = Vec::new();
                for &entry in &entries {
                    let edges = incoming[entry].extract_if(.., |edge| is_outer(edge) || goes_back(edge.0, entry));
                    diverted.push((entry, edges.collect()));
                }
                let header = dispatch(body, diverted);
                entries.iter().enumerate().for_each(|(index, &entry)| incoming[entry].push((header, index)));
            }
            regions.push((cycle, depth + 1));
        }
    }
}

/// The largest sets of two or more nodes that all reach each other within `region`.
fn cycles(body: &Body, region: &[Node]) -> Vec<Vec<Node>> {
    let inside: FxHashSet<_> = region.iter().copied().collect();
    let successors = |node| body.successors(node).filter(|next| inside.contains(next));
    let mut components = graph::components(region.iter().copied(), successors);
    components.retain(|component| component.len() > 1);
    components
}

/// Leads the edges to each entry through a new node, which it gives.
fn dispatch(body: &mut Body, entries: Vec<(Node, Vec<Edge>)>) -> Node {
    let reg = body.regs.push(RegData { ty: ValType::I32, name: Some("loop_entry".into()) });
    let origin = Default::default();
    let tested = Val { ty: ValType::I32, reg: Some(reg), constant: 0 };
    let header = body.nodes.push(NodeData {
        steps: vec![Step { action: Action::Test, args: smallvec![tested], results: smallvec![], origin }],
        exit: Exit::Table,
        targets: entries.iter().map(|&(entry, _)| entry).collect(),
        origin,
    });
    for (number, (_, edges)) in (0..).zip(entries) {
        // One setter for each source: a shared one would be a second way into the loop.
        let mut setters = FxHashMap::default();
        for (from, index) in edges {
            let origin = body.nodes[from].origin;
            let setter = *setters.entry(from).or_insert_with(|| {
                let set =
                    Step { action: Action::Move, args: smallvec![Val::i32(number)], results: smallvec![reg], origin };
                body.nodes.push(NodeData { steps: vec![set], exit: Exit::Jump, targets: smallvec![header], origin })
            });
            body.nodes[from].targets[index] = setter;
        }
    }
    header
}
