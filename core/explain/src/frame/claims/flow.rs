//! The control flow of the input, as a graph whose nodes are its events and suspends.
//!
//! It leaves out three kinds of path that the blocks allow, but that no run takes: on past a `coro.end`, on from the
//! resume of a final suspend, and through Clang's shared clean-ups to the wrong exit. Clang compiles `x = co_await f();`
//! like this:
//!
//! ```llvm
//! cleanup:
//!   %exit = phi i32 [ 0, %resumed ], [ 2, %destroyed ]
//!   call void @destructor(ptr %awaiter)
//!   switch i32 %exit, label %outer.cleanup [ i32 0, label %next.statement ]
//! ```
//!
//! Only `%resumed` sets `x`. A path from `%destroyed` to `%next.statement` would make the old `x` seem needed. So such a
//! block gets one copy for each constant, and each copy has only the exit that its constant takes.

use super::events::{Event, Moment};
use coroscope_ir::analysis::graph::Dominators;
use coroscope_ir::analysis::sweep::Sweep;
use coroscope_ir::{Block, Function, Inst, Intrinsic, Module, Value};
use coroscope_passes::state_machine::suspend_edges;
use rustc_hash::{FxHashMap, FxHashSet};

/// A block gets no more copies than this, so the graph stays linear in the function.
const MOST_COPIES: usize = 8;

/// The searches of `sweep` know their nodes as blocks.
pub type Node = Block;

#[derive(Clone, Copy)]
pub enum Step {
    Pass,
    /// The event of this index.
    Event(usize),
    Suspend(Inst),
}

pub struct Flow {
    steps: Vec<Step>,
    successors: Vec<Vec<Node>>,
    predecessors: Vec<Vec<Node>>,
    /// For each event, a node in each copy of its block that can be reached.
    nodes: Vec<Vec<Node>>,
    order: Dominators<Node>,
}

/// A phi whose value is known on this path.
type Known = Option<(Value, Value)>;

impl Flow {
    pub fn new(module: &Module, function: &Function, events: &[Event]) -> Flow {
        let mut at = FxHashMap::<Moment, Vec<usize>>::default();
        events.iter().enumerate().for_each(|(index, event)| at.entry(event.moment).or_default().push(index));
        let (steps, successors, heads, copies, waiting) = Default::default();
        let exits = exit_phis(function);
        let mut builder = Builder { module, function, at, exits, steps, successors, heads, copies, waiting };
        builder.build();

        let Builder { steps, successors, .. } = builder;
        let (mut predecessors, mut nodes) = (vec![Vec::new(); steps.len()], vec![Vec::new(); events.len()]);
        for (index, step) in steps.iter().enumerate() {
            let node = Node::from_u32(index as u32);
            successors[index].iter().for_each(|&next| predecessors[number(next)].push(node));
            if let Step::Event(event) = *step {
                nodes[event].push(node);
            }
        }
        let order = Dominators::new(Node::from_u32(0), |node| successors[number(node)].iter().copied());
        Flow { steps, successors, predecessors, nodes, order }
    }

    pub fn step(&self, node: Node) -> Step {
        self.steps[number(node)]
    }

    pub fn nodes_of(&self, event: usize) -> &[Node] {
        &self.nodes[event]
    }

    /// Its place in reverse postorder.
    pub fn position(&self, node: Node) -> Option<usize> {
        self.order.position(node)
    }

    pub fn successors(&self, node: Node) -> &[Node] {
        &self.successors[number(node)]
    }

    pub fn forwards<T>(&self, search: impl FnOnce(Sweep) -> T) -> T {
        search(Sweep::forwards(&self.order, &|node| self.successors(node)))
    }

    pub fn backwards<T>(&self, search: impl FnOnce(Sweep) -> T) -> T {
        search(Sweep::backwards(&self.order, &|node| &self.predecessors[number(node)]))
    }
}

fn number(node: Node) -> usize {
    node.as_u32() as usize
}

/// The phis that a `switch` tests, directly or through other phis.
fn exit_phis(function: &Function) -> FxHashSet<Value> {
    let mut waiting: Vec<Value> =
        function.instructions().filter_map(|(_, data)| Some(data.as_switch()?.value)).collect();
    let mut phis = FxHashSet::default();
    while let Some(value) = waiting.pop() {
        if let Some(phi) = function.definition(value).and_then(|data| data.as_phi())
            && phis.insert(value)
        {
            waiting.extend(phi.values);
        }
    }
    phis
}

struct Builder<'a> {
    module: &'a Module,
    function: &'a Function,
    at: FxHashMap<Moment, Vec<usize>>,
    exits: FxHashSet<Value>,
    steps: Vec<Step>,
    successors: Vec<Vec<Node>>,
    /// The first node of each copy of a block.
    heads: FxHashMap<(Block, Known), Node>,
    copies: FxHashMap<Block, usize>,
    waiting: Vec<(Block, Known, Node)>,
}

impl Builder<'_> {
    fn build(&mut self) {
        let root = self.add(None, Step::Pass);
        let start = self.add_events(root, Moment::Entry);
        self.link(start, self.function.entry(), None);
        // Where each phi comes from, by edge. A block may have thousands of predecessors.
        let mut incoming = FxHashMap::<(Block, Block), Vec<(Value, Value)>>::default();
        for (block, inst) in self.function.placed().filter(|&(_, inst)| self.exits.contains(&inst.into())) {
            for (from, value) in self.function[inst].incoming() {
                incoming.entry((from, block)).or_default().push((inst.into(), value));
            }
        }
        while let Some((block, known, head)) = self.waiting.pop() {
            for (last, to, known) in self.add_block(block, known, head) {
                let phis = incoming.get(&(block, to)).map_or(&[][..], Vec::as_slice);
                let last = self.add_events(last, Moment::Edge(block, to));
                self.link(last, to, after_phis(known, phis));
            }
        }
    }

    /// Adds the nodes of one copy of a block. Gives each way out: its last node, its target and what is known there.
    fn add_block(&mut self, block: Block, known: Known, head: Node) -> Vec<(Node, Block, Known)> {
        let (function, mut last, mut before_suspend) = (self.function, head, head);
        for &inst in &function[block].insts {
            last = self.add_events(last, Moment::Before(inst));
            match function[inst].intrinsic() {
                Some(intrinsic) if intrinsic.is_coro_end() => return Vec::new(),
                Some(intrinsic) if Intrinsic::is_suspend(intrinsic) => {
                    (before_suspend, last) = (last, self.add(Some(last), Step::Suspend(inst)));
                }
                _ => {}
            }
            last = self.add_events(last, Moment::After(inst));
        }
        // The code on the `suspend` edge runs before the coroutine is suspended.
        let outcomes = suspend_edges(self.module, function, block);
        if outcomes.iter().any(|&(name, _)| name == "destroy") {
            let way = |(name, to)| (if name == "suspend" { before_suspend } else { last }, to, known);
            return outcomes.into_iter().map(way).collect();
        }
        match (function[function.terminator(block)].as_switch(), known) {
            (Some(switch), Some((phi, constant))) if switch.value == phi => {
                let target = switch.target_for(constant);
                vec![(last, target, known.filter(|_| target == switch.default))]
            }
            _ => function.successors(block).iter().map(|&to| (last, to, known)).collect(),
        }
    }

    fn link(&mut self, from: Node, to: Block, mut known: Known) {
        if !self.heads.contains_key(&(to, known)) && self.copies.get(&to) >= Some(&MOST_COPIES) {
            known = None;
        }
        let head = self.heads.get(&(to, known)).copied().unwrap_or_else(|| {
            let head = self.add(None, Step::Pass);
            self.heads.insert((to, known), head);
            *self.copies.entry(to).or_default() += 1;
            self.waiting.push((to, known, head));
            head
        });
        self.successors[number(from)].push(head);
    }

    fn add_events(&mut self, mut last: Node, moment: Moment) -> Node {
        for event in self.at.get(&moment).cloned().unwrap_or_default() {
            last = self.add(Some(last), Step::Event(event));
        }
        last
    }

    fn add(&mut self, after: Option<Node>, step: Step) -> Node {
        let node = Node::from_u32(self.steps.len() as u32);
        self.steps.push(step);
        self.successors.push(Vec::new());
        if let Some(previous) = after {
            self.successors[number(previous)].push(node);
        }
        node
    }
}

/// What is known behind an edge on which these phis get these values.
fn after_phis(known: Known, phis: &[(Value, Value)]) -> Known {
    let constant = |&(phi, value): &(Value, Value)| match known {
        _ if value.as_int().is_some() => Some((phi, value)),
        Some((earlier, constant)) if earlier == value => Some((phi, constant)),
        _ => None,
    };
    phis.iter().find_map(constant).or(known.filter(|(earlier, _)| phis.iter().all(|(phi, _)| phi != earlier)))
}
