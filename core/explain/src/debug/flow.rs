//! The control-flow graph of a function's Code view. It tells which copy of an instruction runs.
//!
//! ```text
//! if (i == last) { log.~Log(); break; }
//! printf("on\n");
//! log.~Log();
//! ```
//!
//! The IR has one call of `~Log` here, and the text has two. The copy that runs is the one from which the graph leads
//! back through the effects that the run has had, and on through those that it will have. Only effects are followed,
//! since the Code view never moves them.

use coroscope_code::tree::{Kind, Label, Loop, Statement, Step, Tree};
use coroscope_ir::{Function, Inst, Op};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub struct Flow {
    /// The steps are in the order of the text. Between them stand empty nodes, where paths join.
    nodes: Vec<Node>,
    labels: FxHashMap<Label, usize>,
    /// The nodes that each instruction is a part of.
    copies: FxHashMap<Inst, Vec<usize>>,
    /// The instructions that run where the text has them. An address, say, is computed once and written many times.
    written: FxHashSet<Inst>,
    effects: FxHashSet<Inst>,
}

#[derive(Default)]
struct Node {
    effects: Vec<Inst>,
    /// The predecessors and the successors.
    neighbours: [Vec<usize>; 2],
}

/// The nodes that `break` and `continue` lead to.
#[derive(Clone, Copy, Default)]
struct Exits {
    broken: usize,
    continued: usize,
}

impl Flow {
    pub fn of(function: &Function, tree: &Tree) -> Flow {
        let is_effect = |&inst: &Inst| {
            let data = &function[inst];
            matches!(data.op, Op::Call(_) | Op::Intrinsic(_) | Op::Store(_) | Op::Ret) || data.targets.len() > 1
        };
        let mut flow = Flow::default();
        for (_, statements) in &tree.sections {
            let start = flow.node();
            flow.block(statements, start, Exits::default());
        }
        flow.written.retain(|&inst| !matches!(function[inst].op, Op::Intrinsic(it) if it.is_lifetime_marker()));
        flow.effects = flow.written.iter().copied().filter(is_effect).collect();
        for &effect in &flow.effects {
            flow.copies[&effect].iter().for_each(|&node| flow.nodes[node].effects.push(effect));
        }
        flow
    }

    pub fn is_written(&self, inst: Inst) -> bool {
        self.written.contains(&inst)
    }

    /// Counts from 0, in the order of the text. `around` has the instructions that the same call runs before `inst`
    /// and from it on, each nearest first.
    pub fn copy_of(&self, inst: Inst, around: [&mut dyn Iterator<Item = Inst>; 2]) -> usize {
        /// How many effects are followed in each direction.
        const FARTHEST: usize = 32;
        let copies = self.copies.get(&inst).map_or(&[][..], Vec::as_slice);
        let mut left = Vec::from_iter(0..copies.len());
        for (direction, run) in around.into_iter().enumerate() {
            let mut effects = run.filter(|it| self.effects.contains(it)).take(FARTHEST);
            let mut ways: Vec<_> = left.iter().map(|&copy| (copy, vec![copies[copy]])).collect();
            while ways.len() > 1
                && let Some(effect) = effects.next()
            {
                let follow = |(copy, nodes): &(usize, Vec<usize>)| (*copy, self.follow(nodes, direction, effect));
                let further: Vec<_> = ways.iter().map(follow).filter(|(_, nodes)| !nodes.is_empty()).collect();
                if !further.is_empty() {
                    ways = further;
                }
            }
            left = ways.into_iter().map(|(copy, _)| copy).collect();
        }
        left.first().copied().unwrap_or_default()
    }

    /// The nodes with this effect that are reached from `starts` with no other effect on the way.
    fn follow(&self, starts: &[usize], direction: usize, effect: Inst) -> Vec<usize> {
        let has_it = |node: &usize| self.nodes[*node].effects.contains(&effect);
        let (mut seen, mut work) = (FxHashSet::from_iter(starts.iter().copied()), starts.to_vec());
        while let Some(node) = work.pop() {
            let neighbours = self.nodes[node].neighbours[direction].iter();
            work.extend(
                neighbours.filter(|it| (self.nodes[**it].effects.is_empty() || has_it(it)) && seen.insert(**it)),
            );
        }
        seen.into_iter().filter(has_it).collect()
    }

    /// Gives the node at which control runs off the end. The tree's depth is bounded.
    fn block(&mut self, statements: &[Statement], start: usize, exits: Exits) -> usize {
        statements.iter().fold(start, |from, statement| self.statement(statement, from, exits))
    }

    fn statement(&mut self, statement: &Statement, from: usize, exits: Exits) -> usize {
        let end = self.node();
        let (from, to) = match statement {
            Statement::Step(step) => (self.step(from, step), end),
            Statement::Label(label) => {
                let label = self.label(*label);
                self.edge(from, label);
                (label, end)
            }
            Statement::If { test, then, otherwise } => {
                let test = self.step(from, test);
                let then = self.block(then, test, exits);
                self.edge(then, end);
                (self.block(otherwise, test, exits), end)
            }
            Statement::Loop(it) => (self.repeated(it, from), end),
            Statement::Switch { test, cases } => {
                let (test, mut last) = (self.step(from, test), self.node());
                for case in cases {
                    self.edge(test, last);
                    last = self.block(&case.body, last, Exits { broken: end, ..exits });
                }
                if cases.iter().all(|case| !case.values.is_empty()) {
                    self.edge(test, end);
                }
                (last, end)
            }
            Statement::Suspend { call, .. } => {
                let call = self.step(from, call);
                statement.jumps().into_iter().for_each(|label| self.jump(call, label));
                (call, end)
            }
            Statement::Goto(label) => (from, self.label(*label)),
            Statement::Break => (from, exits.broken),
            Statement::Continue => (from, exits.continued),
            Statement::Leave(step) => (self.step(from, step), self.node()),
        };
        self.edge(from, to);
        end
    }

    fn repeated(&mut self, Loop { init, test, is_tested_last, advance, body }: &Loop, from: usize) -> usize {
        let (head, exits) = (self.node(), Exits { broken: self.node(), continued: self.node() });
        let entry = init.iter().fold(from, |from, init| self.step(from, init));
        self.edge(entry, head);
        let tested = |flow: &mut Flow, from| {
            let test = test.as_ref().map(|test| flow.step(from, test));
            test.inspect(|&test| flow.edge(test, exits.broken)).unwrap_or(from)
        };
        let start = if *is_tested_last { head } else { tested(self, head) };
        let advanced = advance.iter().fold(exits.continued, |from, step| self.step(from, step));
        let last = self.block(body, start, exits);
        self.edge(last, exits.continued);
        let latch = if *is_tested_last { tested(self, advanced) } else { advanced };
        self.edge(latch, head);
        exits.broken
    }

    fn step(&mut self, from: usize, step: &Step) -> usize {
        let node = self.node();
        self.edge(from, node);
        step.value.unwind().into_iter().for_each(|label| self.jump(node, label));
        let mut parts = FxHashSet::from_iter([step.inst]);
        self.written.insert(step.inst);
        step.value.walk(&mut |part| {
            let update = if let Kind::Update { load, op } = part.kind { vec![load, op] } else { Vec::new() };
            let insts = part.inst.into_iter().chain(update);
            parts.extend(insts.clone());
            self.written.extend(insts.filter(|_| !matches!(part.kind, Kind::Offset(_) | Kind::Address(_))));
        });
        parts.into_iter().for_each(|inst| self.copies.entry(inst).or_default().push(node));
        node
    }

    fn node(&mut self) -> usize {
        self.nodes.push(Node::default());
        self.nodes.len() - 1
    }

    fn label(&mut self, label: Label) -> usize {
        let node = self.labels.get(&label).copied().unwrap_or_else(|| self.node());
        *self.labels.entry(label).or_insert(node)
    }

    fn jump(&mut self, from: usize, label: Label) {
        let to = self.label(label);
        self.edge(from, to);
    }

    fn edge(&mut self, from: usize, to: usize) {
        self.nodes[to].neighbours[0].push(from);
        self.nodes[from].neighbours[1].push(to);
    }
}
