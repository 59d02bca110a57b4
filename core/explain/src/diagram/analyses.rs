//! The analyses behind a split, each as a caption and a drawing.

use super::flow::FlowGraph;
use super::{Diagram, Edge, EdgeKind};
use coroscope_ir::Value;
use coroscope_ir::analysis::dataflow;
use coroscope_ir::analysis::dataflow::Rounds;
use coroscope_ir::frame::{Frame, InFrame};
use coroscope_passes::state_machine::StateMachine;
use std::collections::BTreeSet;

/// The names that a sentence lists.
const LISTED: usize = 8;

pub fn dominators(flow: &FlowGraph) -> (String, Diagram) {
    let (tree, mut nodes) = (flow.cfg.dominators(), flow.bare.nodes.clone());
    let mut frontiers = vec![BTreeSet::new(); nodes.len()];
    let mut edges = Vec::new();
    for &block in &flow.function.order {
        let to = flow.node(block);
        if !tree.is_reachable(block) {
            nodes[to].notes.push("never reached".into());
        }
        let Some(parent) = tree.parent(block) else { continue };
        edges.push(Edge { from: flow.node(parent), to, kind: EdgeKind::Plain, label: String::new() });
        for &from in flow.cfg.predecessors(block).iter().filter(|&&from| tree.is_reachable(from)) {
            let above = std::iter::successors(Some(from), |&it| tree.parent(it));
            above.take_while(|&it| it != parent).for_each(|it| _ = frontiers[flow.node(it)].insert(to));
        }
    }
    for (node, frontier) in nodes.iter_mut().zip(frontiers).filter(|(_, frontier)| !frontier.is_empty()) {
        let titles: Vec<&str> = frontier.into_iter().map(|index| &*flow.bare.nodes[index].title).collect();
        node.notes.push(format!("frontier: {}", titles.join(", ")));
    }
    let caption = "A block dominates those below it: every path to them passes it, so they may use its values. Its \
                   frontier is where that ends, and where its values need a `phi`.";
    (caption.into(), Diagram { nodes, edges, ..Diagram::default() })
}

pub fn liveness(flow: &FlowGraph) -> (String, Diagram) {
    let caption = "A value is live where some path still reads it. Going backwards, `out` is what the next blocks need, \
                   and `in` is that, plus what the block reads, less what it sets.";
    (caption.into(), with_sets(flow, &dataflow::liveness(flow.function, &flow.cfg)))
}

/// `names` are those of the frame's slots.
pub fn crossing(
    flow: &FlowGraph,
    machine: &StateMachine,
    frame: Option<&Frame>,
    names: &[String],
) -> (String, Diagram) {
    let crossed = machine.crossing(&dataflow::liveness(flow.function, &flow.cfg));
    let (mut diagram, reads) = (with_sets(flow, &crossed), machine.stale_reads(&crossed));
    for &block in &flow.function.order {
        let read = reads.iter().filter(|read| read.0 == block).map(|&(_, it)| (it, crossed.at_start[block][&it]));
        let set = flow.set("read", read);
        diagram.nodes[flow.node(block)].sets.extend((!set.members.is_empty()).then_some(set));
    }

    let values: BTreeSet<Value> = reads.iter().map(|&(_, value)| value).collect();
    let slots = frame.iter().flat_map(|frame| &frame.slots).zip(names);
    let is_local = |reason: &InFrame| !reason.is_bookkeeping() && !matches!(reason, InFrame::Crosses { .. });
    let locals: Vec<&str> = slots.filter(|(slot, _)| is_local(&slot.reason)).map(|(_, name)| &**name).collect();
    if let Some(last) = diagram.rounds.last_mut() {
        *last += &match &values.into_iter().map(|value| flow.name(value)).collect::<Vec<_>>()[..] {
            [] => " No value needs a slot.".into(),
            names => format!(" The frame must hold {}.", listed(names)),
        };
        if !locals.is_empty() {
            *last += &format!(" Memory is judged apart, and adds {}.", listed(&locals));
        }
    }
    let caption = "On the body that coro-split starts from. What is live behind a suspend has crossed it. Going forwards, \
                   it stays so until it is set anew or the clone returns. If it is `read` before that, it needs a slot.";
    (caption.into(), diagram)
}

fn with_sets(flow: &FlowGraph, rounds: &Rounds) -> Diagram {
    let (mut diagram, mut added) = (flow.bare.clone(), vec![0; rounds.count + 1]);
    for &block in &flow.function.order {
        for (label, facts) in [("in", &rounds.at_start[block]), ("out", &rounds.at_end[block])] {
            facts.values().for_each(|&round| added[round] += 1);
            let members = facts.iter().map(|(&value, &round)| (value, round));
            diagram.nodes[flow.node(block)].sets.push(flow.set(label, members));
        }
    }
    let words = |(round, added)| match (round, added) {
        (0, _) => "Every set starts empty.".into(),
        (_, 0) => "Nothing changes: this is the fixed point.".into(),
        _ => format!("Each block is visited once, and the sets grow by {added}."),
    };
    Diagram { rounds: added.into_iter().enumerate().map(words).collect(), ..diagram }
}

fn listed(names: &[&str]) -> String {
    let shown = names[..names.len().min(LISTED)].join(", ");
    if names.len() > LISTED { format!("{shown} and {} more", names.len() - LISTED) } else { shown }
}
