//! Follows the clean-up flags, so that each way out of a scope reads as it does in the source.
//!
//! A front end makes the clean-up code of a scope only once. Each way out notes in a flag where to go on afterwards:
//!
//! ```text
//! if (x) { flag = 1; } else { f(); flag = 0; }          if (x) { guard.~Guard(); break; }
//! guard.~Guard();                                       f();
//! switch (flag) { case 1: break out of the loop; }      guard.~Guard();
//! ```
//!
//! Here each value of the flag gets its own copy of the nodes in which the flag is live, as on the right. In a copy
//! the outcome of the test is known, so the flag is not needed any more. This is jump threading.

use super::liveness::{Liveness, Point};
use crate::graph::{Exit, Graph, Node, no_test};
use crate::tree::{Expr, Label, Step, Var};
use coroscope_ir::analysis::graph::{components, reachable_within};
use coroscope_ir::{Intrinsic, Op, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// A flag that says yes or no is followed only through this many steps. A longer way is not clean-up code.
const LONGEST_WAY: usize = 2;

/// A node, with the value that the flag has at its end.
type State = (Label, Value);

/// A variable that is only assigned constants, and only read by branches and switches.
struct Flag {
    var: Var,
    /// One for each node that assigns it.
    starts: Vec<State>,
    /// The nodes at whose start it is live.
    region: Vec<Label>,
    /// Those of them that do not assign it. The others are the same for every value that comes to them.
    copied: FxHashSet<Label>,
    /// Where each case of a switch on it leads.
    cases: FxHashMap<State, Label>,
}

/// Tells whether it changed anything.
pub fn thread(graph: &mut Graph) -> bool {
    let mut liveness = Liveness::new(graph);
    // The function may grow to twice its size.
    let mut room = 64 + liveness.order.iter().map(|&label| graph.nodes[label].steps.len()).sum::<usize>();
    let is_pinned = |&label: &Label| {
        label == graph.entry() || graph.nodes[label].steps.iter().any(|step| step.value.any(&must_be_unique))
    };
    let pinned: FxHashSet<Label> = liveness.order.iter().copied().filter(is_pinned).collect();
    // What `liveness` says of these nodes is out of date.
    let mut changed = FxHashSet::<Label>::default();
    for var in graph.variables.keys() {
        let (reads, assignments) = (&liveness.reads[var], &liveness.assignments[var]);
        let is_stale = reads.iter().chain(assignments).any(|(label, _)| changed.contains(label));
        if is_stale || !is_flag(graph, var, reads, assignments) {
            continue;
        }
        let is_yes_or_no = reads.iter().any(|&(label, _)| graph.nodes[label].exit == Exit::Branch);
        let Some(live) = liveness.of(var, false) else { break };
        let length: usize = live.entered.iter().map(|&label| graph.nodes[label].body().len()).sum();
        let is_fixed = |label: &Label| pinned.contains(label) || changed.contains(label);
        if live.entered.iter().any(is_fixed) || is_yes_or_no && length > LONGEST_WAY {
            continue;
        }
        let flag = Flag::new(graph, var, &liveness, live.entered);
        if let Some(states) = flag.states(graph, &mut room) {
            flag.specialise(graph, states);
            changed.extend(flag.starts.iter().map(|&(label, _)| label).chain(flag.region));
        }
    }
    !changed.is_empty()
}

/// Whether a copy of it would break the rules of exceptions or of coroutines.
fn must_be_unique(expr: &Expr) -> bool {
    match expr.op() {
        Some(Op::LandingPad { .. } | Op::Intrinsic(Intrinsic::CoroBegin)) => true,
        Some(Op::Intrinsic(it)) => it.is_suspend() || it.is_coro_end() || expr.ty == Type::TOKEN,
        _ => false,
    }
}

fn is_flag(graph: &Graph, var: Var, reads: &[Point], assignments: &[Point]) -> bool {
    let is_test = |&(label, index): &Point| index == graph.nodes[label].body().len() && graph.nodes[label].tests(var);
    let is_constant = |&point: &Point| matches!(assigned(graph, point), Some(Value::Int(..)));
    let is_compilers = !graph.is_parameter(var) && !graph.variables[var].is_declared;
    is_compilers && !reads.is_empty() && reads.iter().all(is_test) && assignments.iter().all(is_constant)
}

fn assigned(graph: &Graph, (label, index): Point) -> Option<Value> {
    graph.nodes[label].steps[index].value.as_constant()
}

impl Flag {
    fn new(graph: &Graph, var: Var, liveness: &Liveness, region: Vec<Label>) -> Flag {
        let last_in_node = liveness.assignments[var].chunk_by(|a, b| a.0 == b.0).filter_map(<[Point]>::last);
        let starts: Vec<State> = last_in_node.filter_map(|&point| Some((point.0, assigned(graph, point)?))).collect();
        let mut copied: FxHashSet<Label> = region.iter().copied().collect();
        starts.iter().for_each(|(label, _)| _ = copied.remove(label));
        let mut cases = FxHashMap::default();
        for &(label, _) in &liveness.reads[var] {
            if let Node { exit: Exit::Switch(values), targets, .. } = &graph.nodes[label] {
                cases.extend(values.iter().zip(&targets[1..]).map(|(&value, &target)| ((label, value), target)));
            }
        }
        Flag { var, starts, region, copied, cases }
    }

    fn targets(&self, graph: &Graph, state @ (label, value): State) -> Vec<Label> {
        let node = &graph.nodes[label];
        match node.exit {
            _ if !node.tests(self.var) => node.targets.clone(),
            Exit::Branch => vec![node.target_for(value)],
            _ => vec![self.cases.get(&state).copied().unwrap_or(node.targets[0])],
        }
    }

    /// All that can come about, each after those that it leads to. Their steps are taken from `room`. Gives nothing if
    /// that is too small, or if they have a cycle.
    fn states(&self, graph: &Graph, room: &mut usize) -> Option<Vec<State>> {
        let next = |state @ (_, value): State| {
            self.targets(graph, state).into_iter().filter(|to| self.copied.contains(to)).map(move |to| (to, value))
        };
        let Some(found) = reachable_within(*room, self.starts.iter().copied(), next) else {
            // Each search that fails makes the next one shorter, so that together they take linear time.
            *room /= 2;
            return None;
        };
        let copies = found.iter().filter(|(label, _)| self.copied.contains(label));
        let size: usize = copies.map(|&(label, _)| graph.nodes[label].steps.len()).sum();
        let components = components(self.starts.iter().copied(), next);
        if components.iter().any(|it| it.len() > 1 || next(it[0]).any(|to| to == it[0])) {
            return None;
        }
        *room = room.checked_sub(size)?;
        Some(components.concat())
    }

    /// Makes a node for each state.
    fn specialise(&self, graph: &mut Graph, states: Vec<State>) {
        let (mut copies, mut twins) = (FxHashMap::<State, Label>::default(), FxHashMap::default());
        // Where the source gives the flag each value.
        let ranks: FxHashMap<Value, u32> =
            self.starts.iter().map(|&(at, value)| (value, graph.nodes[at].rank)).collect();
        for state @ (label, value) in states {
            let copy_of = |to: Label| copies.get(&(to, value)).copied().unwrap_or(to);
            let mut node = self.with_targets(&graph.nodes[label], self.targets(graph, state).into_iter().map(copy_of));
            if !self.copied.contains(&label) {
                graph.nodes[label] = node;
                continue;
            }
            // Two copies that go on alike are one. But a `continue` is not to be mistaken for the end of the loop's body.
            let continues = starts_next_round(graph, &node);
            if continues {
                node.rank = ranks[&value];
            }
            let key = (label, node.targets.clone(), continues.then_some(value));
            copies.insert(state, *twins.entry(key).or_insert_with(|| graph.nodes.push(node)));
        }
    }

    /// A copy of a node, without its test of the flag.
    fn with_targets(&self, node: &Node, targets: impl Iterator<Item = Label>) -> Node {
        let (mut steps, is_decided) = (node.body().to_vec(), node.tests(self.var));
        let terminator = node.terminator().clone();
        steps.push(if is_decided { Step { value: no_test(), ..terminator } } else { terminator });
        let exit = if is_decided { Exit::Jump } else { node.exit.clone() };
        Node { steps, exit, targets: targets.collect(), ..*node }
    }
}

/// Whether a node jumps back, perhaps by way of the third part of a `for`.
fn starts_next_round(graph: &Graph, node: &Node) -> bool {
    let onward = std::iter::successors(node.jump(), |&label| graph.nodes[label].jump());
    onward.take(2).any(|label| graph.nodes[label].rank < node.rank)
}
