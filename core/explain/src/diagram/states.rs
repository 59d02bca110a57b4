//! A coroutine as a state machine: a state for each suspend, and an arrow for each way from one to the next.

use super::flow::FlowGraph;
use super::{Diagram, Edge, EdgeKind, Node, NodeKind};
use crate::source::SourceMap;
use coroscope_ir::analysis::dataflow;
use coroscope_passes::state_machine::{State, StateMachine, Trigger};
use std::collections::BTreeSet;

pub fn draw(source: SourceMap, flow: &FlowGraph, machine: &StateMachine) -> (String, Diagram) {
    let (function, transitions) = (flow.function, machine.transitions());
    let suspends: Vec<_> = machine.suspends().collect();
    let crossed = machine.crossing(&dataflow::liveness(function, &flow.cfg));
    let spilled: BTreeSet<_> = machine.stale_reads(&crossed).into_iter().map(|(_, value)| value).collect();
    let states: BTreeSet<State> = transitions.iter().flat_map(|&(from, _, to)| [from, to]).collect();

    let terminal = |title: &str| Node { title: title.into(), kind: NodeKind::Terminal, ..Node::default() };
    let node = |&state: &State| match state {
        State::Start => terminal("not started"),
        State::Ended => terminal("ended"),
        State::Unwound => terminal("left by an exception"),
        State::Suspended(number) => {
            let (inst, is_final) = suspends[number];
            let line = source.line(function[inst].origin);
            let entries = flow.cfg.successors(flow.cfg.block_of(inst));
            let kept =
                spilled.iter().filter(|it| entries.iter().any(|&entry| crossed.at_start[entry].contains_key(it)));
            let kept = flow.set("keeps", kept.map(|&value| (value, 0)));
            let text = line.and_then(|line| source.file.line_range(line as usize)).map(|it| &source.file.text()[it]);
            Node {
                title: if is_final { format!("suspend {number}: done") } else { format!("suspend {number}") },
                kind: NodeKind::Suspend,
                lines: line.into_iter().collect(),
                notes: line
                    .zip(text)
                    .map(|(line, text)| format!("{}: {}", source.words(line), text.trim()))
                    .into_iter()
                    .collect(),
                sets: (!kept.members.is_empty()).then_some(kept).into_iter().collect(),
                code: Vec::new(),
            }
        }
    };
    let edge = |&(from, trigger, to): &(State, Trigger, State)| {
        let (kind, label) = match trigger {
            Trigger::Call => (EdgeKind::Plain, "call"),
            Trigger::Resume => (EdgeKind::Resume, "resume"),
            Trigger::Destroy => (EdgeKind::Destroy, "destroy"),
        };
        let kind = if to == State::Unwound { EdgeKind::Unwind } else { kind };
        Edge { from: states.range(..from).count(), to: states.range(..to).count(), kind, label: label.into() }
    };
    let caption = "Between calls, a coroutine stands at a suspend, and its frame is all that is left of it. Each arrow \
                   is one call: of the ramp first, and then of a clone.";
    let (nodes, edges) = (states.iter().map(node).collect(), transitions.iter().map(edge).collect());
    (caption.into(), Diagram { nodes, edges, ..Diagram::default() })
}
