//! Step 3: makes nested statements of the graph.
//!
//! `paths` sets the rare paths apart, and `outline` decides where each node goes, from the dominator tree and the loops.
//! `nest` writes the nodes out in those places, and `polish` finds the forms that read best, such as `while (test)` for a
//! loop that starts with a `break`.
//!
//! An edge that leads to whatever comes next anyway needs no statement. Any other becomes a `break`, a `continue` or
//! at worst a `goto`, which can lead anywhere. So the tree is right wherever the nodes go, also for a graph that is
//! not reducible, and the outline only decides how well it reads.

mod nest;
mod outline;
mod paths;
mod polish;

use crate::graph::Graph;
use crate::tree::Tree;
use coroscope_ir::Origin;
use rustc_hash::FxHashSet;

/// If the function is the resume clone of a switch coroutine, `dispatch` has the origins of its suspends, by index.
/// `suspends` has those of all coroutines.
pub fn structure(graph: Graph, dispatch: Option<&[Origin]>, suspends: &FxHashSet<Origin>, keeps_invokes: bool) -> Tree {
    let outline = outline::Outline::new(&graph, dispatch);
    let blocks = graph.nodes.values().map(|node| node.block).collect();
    let sections = nest::sections(&graph, &outline, keeps_invokes);
    let mut tree = Tree { variables: graph.variables.clone(), exception: graph.exception, blocks, sections };
    polish::polish(&mut tree, &graph, suspends, keeps_invokes);
    tree
}
