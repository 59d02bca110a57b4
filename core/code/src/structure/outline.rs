//! Decides where each node goes. A node stands within or after its immediate dominator:
//!
//! - An *arm* is entered by one branch alone, and stands inside that `if` or `switch`.
//! - Any other node stands *after* its dominator, in reverse postorder. That is where the arms meet again.
//! - A node that follows a loop stands *after the loop*. Other ways out, such as a `return`, stay inside as arms.
//!
//! A resume function is outlined as the coroutine that it came from. Its first `switch` is left out of the graph, and
//! an edge is imagined from each suspend to the place where it is resumed. The loops then have their shape again, and
//! each case of the `switch` is a `goto` into them:
//!
//! ```text
//!   entry                     loop <--------.              switch (frame->index) { case 0: goto resumed; }
//!     |                      /    \         |              while (test) {
//!     |                   exit    suspend   |                  return;
//!     |                              :      |              resumed:
//!     '- - - - - - - - - - - - -> resumed --'              }
//! ```
//!
//! The nodes that only an exception reaches are outlined apart from the others, and so are those that only the
//! suspending and the destroying of a coroutine reach.

use super::paths::{paths, ways_on};
use crate::graph::{Exit, Graph};
use crate::tree::{Label, Path};
use coroscope_ir::analysis::graph::{Dominators, Loops, reachable};
use coroscope_ir::sort::sort_by_rank;
use coroscope_ir::{Op, Origin, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

type Edges = SecondaryMap<Label, Vec<Label>>;

/// A way out of a loop's test that has more nodes than this follows the loop, even if other ways must jump past it.
const LONGEST_ARM: usize = 3;

#[derive(Default)]
pub struct Outline {
    /// The nodes that no other dominates, in their order.
    pub roots: Vec<(Path, Label)>,
    pub places: SecondaryMap<Label, Place>,
    /// Whether the entry ends in the `switch` of a resume function.
    pub has_dispatch: bool,
}

#[derive(Clone, Default)]
pub struct Place {
    /// Its position in reverse postorder.
    pub position: usize,
    /// The node that it is an arm of.
    pub arm_of: Option<Label>,
    pub after: Vec<Label>,
    /// If it is the header of a loop, the nodes that jump back to it.
    pub latches: Vec<Label>,
    pub after_loop: Vec<Label>,
    /// How many nodes it dominates.
    pub size: usize,
    /// Whether control stays among those nodes until it leaves the function.
    pub is_closed: bool,
    /// Whether it lies outside a loop that its dominator is in.
    pub leaves_loop: bool,
}

impl Outline {
    pub fn new(graph: &Graph, dispatch: Option<&[Origin]>) -> Outline {
        let has_dispatch = dispatch.is_some() && matches!(graph.nodes[graph.entry()].exit, Exit::Switch(_));
        let (nodes, paths) = paths(graph);
        let mut real = Edges::new();
        for &label in nodes.iter().filter(|&&label| !has_dispatch || label != graph.entry()) {
            real[label] = ways_on(graph, label, Path::Main);
            real[label].retain(|&to| paths[to] == paths[label]);
            sort_by_rank(&mut real[label], |&to| u64::from(graph.nodes[to].rank) << 32 | u64::from(to.as_u32()));
            real[label].dedup();
        }
        let mut edges = real.clone();
        let imagined = dispatch.filter(|_| has_dispatch).map(|it| resumptions(graph, &nodes, it)).unwrap_or_default();
        imagined.into_iter().filter(|&(from, to)| paths[from] == paths[to]).for_each(|(from, to)| edges[from].push(to));

        let top = graph.nodes.next_key();
        let resumed = if has_dispatch { &graph.nodes[graph.entry()].targets[1..] } else { &[] };
        edges[top] = roots(&nodes, resumed, &edges);
        let dominators = Dominators::new(top, |label| edges[label].iter().copied());
        // An imagined edge must not make a loop, since nothing would go round it.
        for &label in &nodes {
            let imagined = edges[label].split_off(real[label].len());
            edges[label].extend(imagined.into_iter().filter(|&to| !dominators.dominates(to, label)));
        }
        let loops = Loops::new(&dominators, |label| edges[label].iter().copied());

        let mut outline = Outline { has_dispatch, ..Outline::default() };
        outline.measure(&dominators, &edges);
        outline.place(graph, &dominators, &loops, &edges, &real);
        outline.roots =
            outline.places[top].after.iter().map(|&root| (paths[root].unwrap_or(Path::Main), root)).collect();
        sort_by_rank(&mut outline.roots, |&(path, root)| path as u64 * 2 + u64::from(root != graph.entry()));
        outline
    }

    fn measure(&mut self, dominators: &Dominators<Label>, edges: &Edges) {
        // The least and the greatest place in the tree's preorder that an edge from each subtree leads to.
        let mut reach = SecondaryMap::<Label, Option<(usize, usize)>>::new();
        for (position, &label) in dominators.order().iter().enumerate().rev() {
            let own = dominators.subtree(label);
            let widen = |(low, high): (usize, usize), at: usize| (low.min(at), high.max(at));
            let targets = edges[label].iter().map(|&to| dominators.subtree(to).start);
            let (low, high) = targets.fold(reach[label].unwrap_or((own.start, own.start)), widen);
            if let Some(parent) = dominators.parent(label) {
                let start = dominators.subtree(parent).start;
                reach[parent] = Some([low, high].into_iter().fold(reach[parent].unwrap_or((start, start)), widen));
            }
            let is_closed = own.contains(&low) && own.contains(&high);
            self.places[label] = Place { position, size: own.len(), is_closed, ..Place::default() };
        }
    }

    fn place(
        &mut self,
        graph: &Graph,
        dominators: &Dominators<Label>,
        loops: &Loops<Label>,
        edges: &Edges,
        real: &Edges,
    ) {
        let mut entries = SecondaryMap::<Label, usize>::new();
        for &from in dominators.order() {
            edges[from].iter().filter(|&&to| !dominators.dominates(to, from)).for_each(|&to| entries[to] += 1);
        }
        for &from in dominators.order() {
            let arms = real[from].iter().filter(|&&to| entries[to] == 1 && !dominators.dominates(to, from));
            arms.for_each(|&arm| self.places[arm].arm_of = Some(from));
        }
        let mut exits = Edges::new();
        for &label in dominators.order() {
            let Some(parent) = dominators.parent(label) else { continue };
            if let Some(own) = loops.innermost(label).filter(|_| loops.is_header(label)) {
                self.places[label].latches = loops[own].latches.to_vec();
            }
            if let Some(left) = loops.outermost_left(parent, label) {
                self.places[label].leaves_loop = true;
                exits[loops[left].header].push(label);
            } else if self.places[label].arm_of.is_none() {
                self.places[parent].after.push(label);
            }
        }
        for (header, exits) in exits.iter().filter(|(_, exits)| !exits.is_empty()) {
            if let Some(follower) = self.follower(graph, header, exits) {
                self.places[follower].arm_of = None;
            }
            self.places[header].after_loop =
                exits.iter().copied().filter(|&it| self.places[it].arm_of.is_none()).collect();
        }
    }

    /// Of the arms that leave a loop, the one that is to come after it: that of the loop's test, or else the largest.
    fn follower(&self, graph: &Graph, header: Label, exits: &[Label]) -> Option<Label> {
        let arms = exits.iter().copied().filter(|&exit| self.places[exit].arm_of.is_some());
        let latches: FxHashSet<Label> = self.places[header].latches.iter().copied().collect();
        let merit = |&arm: &Label| {
            let Place { arm_of, size, .. } = self.places[arm];
            let is_test = arm_of == Some(header) && graph.nodes[header].body().is_empty();
            (is_test, arm_of.is_some_and(|it| latches.contains(&it)), graph.nodes[arm].rank, size)
        };
        let has_join = arms.clone().count() < exits.len();
        arms.filter(|&arm| !has_join || self.places[arm].size > LONGEST_ARM).max_by_key(merit)
    }
}

/// An edge from each node that stores the index of a suspend, to where the entry goes for that index.
fn resumptions(graph: &Graph, nodes: &[Label], suspends: &[Origin]) -> Vec<(Label, Label)> {
    let entry = &graph.nodes[graph.entry()];
    let Exit::Switch(indices) = &entry.exit else { return Vec::new() };
    let case = |(index, &target): (&Value, &Label)| Some((*suspends.get(index.as_int()? as usize)?, target));
    let targets: FxHashMap<Origin, Label> = indices.iter().zip(entry.targets.iter().skip(1)).filter_map(case).collect();
    let steps = nodes.iter().flat_map(|&label| graph.nodes[label].steps.iter().map(move |step| (label, step)));
    let stores = steps.filter(|(_, step)| matches!(step.value.op(), Some(Op::Store(_))));
    stores.filter_map(|(label, store)| Some((label, *targets.get(&graph.function[store.inst].origin)?))).collect()
}

/// Enough nodes to reach all: those that no edge leads to, then the places where the function is `resumed`, and then
/// the earliest of what remains.
fn roots(nodes: &[Label], resumed: &[Label], edges: &Edges) -> Vec<Label> {
    let mut is_target = SecondaryMap::<Label, bool>::new();
    nodes.iter().flat_map(|&from| &edges[from]).for_each(|&to| is_target[to] = true);
    let (mut roots, mut is_reached) = (Vec::new(), SecondaryMap::<Label, bool>::new());
    for &root in nodes.iter().filter(|&&label| !is_target[label]).chain(resumed).chain(nodes) {
        if !is_reached[root] {
            let found = reachable([root], |label| edges[label].iter().copied().filter(|&to| !is_reached[to]));
            found.into_iter().for_each(|label| is_reached[label] = true);
            roots.push(root);
        }
    }
    let positions: FxHashMap<Label, u64> = nodes.iter().copied().zip(0..).collect();
    sort_by_rank(&mut roots, |root| positions[root]);
    roots
}
