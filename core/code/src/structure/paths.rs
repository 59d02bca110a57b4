//! Tells apart the three [`Path`]s: what a function does as a rule, what it does only at a suspend, and what it does only
//! after an exception.

use crate::graph::{Exit, Graph, Node};
use crate::tree::{Label, Path};
use coroscope_ir::analysis::graph::reachable;
use coroscope_ir::sort::sort_by_rank;
use coroscope_ir::{Intrinsic, Value};
use cranelift_entity::SecondaryMap;

/// The three ways on from a `coro.suspend` and its `switch`.
pub struct Outcomes {
    /// Where the text goes on: the resumed code, or at a final suspend the clean-up.
    pub next: Label,
    pub suspended: Label,
    pub destroyed: Option<Label>,
}

impl Outcomes {
    pub fn of(node: &Node) -> Option<Outcomes> {
        let call = &node.terminator().value;
        if !call.is(Intrinsic::CoroSuspend) || !matches!(node.exit, Exit::Switch(_)) {
            return None;
        }
        let [suspended, resumed, destroyed] = [-1, 0, 1].map(|it| node.target_for(Value::Int(call.ty, it)));
        let [_, is_final] = call.parts();
        Some(match is_final.as_constant() == Some(Value::TRUE) && resumed == suspended {
            true => Outcomes { next: destroyed, suspended, destroyed: None },
            false => Outcomes { next: resumed, suspended, destroyed: Some(destroyed) },
        })
    }
}

/// The nodes that are to be written, by path and then by rank, and the path of each.
pub fn paths(graph: &Graph) -> (Vec<Label>, SecondaryMap<Label, Option<Path>>) {
    let (mut nodes, mut paths) = (Vec::new(), SecondaryMap::<Label, Option<Path>>::new());
    for path in [Path::Main, Path::Suspend, Path::Throw] {
        let found = reachable([graph.entry()], |label| ways_on(graph, label, path));
        let mut new: Vec<Label> = found.into_iter().filter(|&label| paths[label].is_none()).collect();
        new.iter().for_each(|&label| paths[label] = Some(path));
        sort_by_rank(&mut new, |&label| graph.nodes[label].rank.into());
        nodes.extend(new);
    }
    (nodes, paths)
}

/// Where a node leads on this path, or on an earlier one.
pub fn ways_on(graph: &Graph, label: Label, path: Path) -> Vec<Label> {
    let node = &graph.nodes[label];
    let outcomes = Outcomes::of(node);
    // The default of a `switch` that covers all its cases is not written.
    let skips_default = matches!(node.exit, Exit::Switch(_)) && outcomes.is_none() && lacks_default(graph, node);
    let targets = match (path, outcomes) {
        (Path::Main, Some(outcomes)) => vec![outcomes.next],
        (Path::Main | Path::Suspend, _) => node.targets.clone(),
        (Path::Throw, _) => node.edges().into_iter().map(|(_, to)| to).collect(),
    };
    targets[usize::from(skips_default)..].to_vec()
}

pub fn lacks_default(graph: &Graph, switch: &Node) -> bool {
    switch.targets.first().is_some_and(|&default| graph.nodes[default].is_unreachable())
}
