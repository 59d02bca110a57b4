//! The control-flow graph: a node for each block, in the order they are printed.

use super::{Diagram, Edge, EdgeKind, Node, NodeKind, Path, Set};
use crate::Row;
use coroscope_ir::analysis::Cfg;
use coroscope_ir::frame::{Frame, InFrame};
use coroscope_ir::{Block, Function, InstData, Intrinsic, Module, Value, View};
use coroscope_llvm as llvm;
use coroscope_passes::state_machine::{StateMachine, suspend_edges};
use std::collections::HashMap;

pub struct FlowGraph<'a> {
    pub function: &'a Function,
    pub cfg: Cfg,
    /// Titles and edges only.
    pub bare: Diagram,
    code: Vec<Vec<Row>>,
    nodes: HashMap<Block, usize>,
    names: HashMap<Value, String>,
}

impl<'a> FlowGraph<'a> {
    /// `rows` is the function's listing.
    pub fn of(module: &Module, function: &'a Function, rows: &[Row]) -> FlowGraph<'a> {
        // Between the heading and the closing brace, only a label starts in the first column.
        let printed = rows[1..rows.len() - 1].chunk_by(|_, next| next.text.starts_with(' '));
        let (mut bare, mut code) = (Diagram::default(), Vec::new());
        for (&block, rows) in function.order.iter().zip(printed) {
            let mut intrinsics = function[block].insts.iter().filter_map(|&inst| function[inst].intrinsic());
            let mut lines: Vec<u32> = rows[1..].iter().filter_map(|row| row.line).collect();
            lines.sort_unstable();
            lines.dedup();
            bare.nodes.push(Node {
                title: rows[0].text.trim_end_matches(':').into(),
                kind: if intrinsics.any(Intrinsic::is_suspend) { NodeKind::Suspend } else { NodeKind::Block },
                lines,
                ..Node::default()
            });
            code.push(rows[1..].to_vec());
        }
        let nodes: HashMap<Block, usize> = function.order.iter().copied().zip(0..).collect();
        for &block in &function.order {
            let edge = |(to, kind, label)| Edge { from: nodes[&block], to: nodes[&to], kind, label };
            // A pass that broke the function may have left a branch to nowhere.
            let leaving = edges(module, function, block).into_iter().filter(|(to, ..)| nodes.contains_key(to));
            bare.edges.extend(leaving.map(edge));
        }
        let names = llvm::local_names(function).into_iter().collect();
        FlowGraph { function, cfg: Cfg::new(function), bare, code, nodes, names }
    }

    pub fn node(&self, block: Block) -> usize {
        self.nodes[&block]
    }

    pub fn name(&self, value: Value) -> &str {
        self.names.get(&value).map_or("%<removed>", String::as_str)
    }

    /// A set of values, each with the round in which it joins.
    pub fn set(&self, label: &str, members: impl IntoIterator<Item = (Value, usize)>) -> Set {
        let mut members: Vec<_> = members.into_iter().map(|(value, round)| (self.name(value).into(), round)).collect();
        members.sort_by_key(|&(_, round)| round);
        Set { label: label.into(), members }
    }

    pub fn with_code(&self) -> Diagram {
        let mut diagram = self.bare.clone();
        diagram.nodes.iter_mut().zip(&self.code).for_each(|(node, code)| node.code.clone_from(code));
        diagram
    }

    /// For each slot whose reason is a path, the walk that shows it. `names` are those of the slots.
    pub fn paths(&self, machine: &StateMachine, frame: &Frame, names: &[String]) -> Vec<Path> {
        let paths = frame.slots.iter().enumerate().filter_map(|(index, slot)| {
            let (sites, walk) = machine.path(slot)?;
            let (name, suspends) = (&names[index], "suspends".to_owned());
            let events = match slot.reason {
                InFrame::Escapes { .. } => vec![format!("{name} escapes"), suspends],
                InFrame::Crosses { defined: Some(_), .. } => {
                    vec![format!("sets {name}"), suspends, format!("uses {name}")]
                }
                _ => vec![suspends, format!("uses {name}")],
            };
            Some(Path {
                slot: index,
                walk: walk.into_iter().map(|block| self.node(block)).collect(),
                events: sites.into_iter().map(|inst| self.node(self.cfg.block_of(inst))).zip(events).collect(),
            })
        });
        paths.collect()
    }
}

/// A block to go to, the kind of the edge, and its label.
type Way = (Block, EdgeKind, String);

/// One edge for each block that this one leads to, labelled with all the ways in which it does.
fn edges(module: &Module, function: &Function, block: Block) -> Vec<Way> {
    let of_suspend = suspend_edges(module, function, block);
    let special = of_suspend.iter().map(|&(name, to)| match name {
        "suspend" => (to, EdgeKind::Suspend, name.into()),
        "resume" => (to, EdgeKind::Resume, name.into()),
        _ => (to, EdgeKind::Destroy, name.into()),
    });
    let ordinary = ways_out(module, &function[function.terminator(block)]).into_iter();
    let ordinary = ordinary.filter(|(to, ..)| of_suspend.iter().all(|(_, taken)| taken != to));
    let mut edges: Vec<Way> = Vec::new();
    for (to, kind, label) in special.chain(ordinary) {
        match edges.iter_mut().find(|(earlier, ..)| *earlier == to) {
            Some((.., labels)) => *labels += &format!(", {label}"),
            None => edges.push((to, kind, label)),
        }
    }
    edges
}

fn ways_out(module: &Module, terminator: &InstData) -> Vec<Way> {
    let plain = |to, label: &str| (to, EdgeKind::Plain, label.to_owned());
    match (terminator.view(), terminator.as_invoke()) {
        (_, Some(invoke)) => vec![plain(invoke.normal, ""), (invoke.unwind, EdgeKind::Unwind, "unwind".into())],
        (View::Branch(branch), _) => vec![plain(branch.if_true, "true"), plain(branch.if_false, "false")],
        (View::Switch(switch), _) => {
            let label = |value: Value| module.wide_value(value).map(|it| it.to_string()).unwrap_or_default();
            let cases = switch.cases().map(|(value, to)| plain(to, &label(value)));
            [plain(switch.default, "default")].into_iter().chain(cases).collect()
        }
        _ => terminator.targets.iter().map(|&to| plain(to, "")).collect(),
    }
}
