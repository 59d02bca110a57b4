//! Writes the nodes out as statements, in the places that the outline gives them.
//!
//! Every node gets its label here, and `polish` removes those that nothing jumps to.

mod switch;

use super::outline::Outline;
use super::paths::Outcomes;
use crate::graph::{Exit, Graph};
use crate::tree::{Label, Loop, Path, Statement, Step, completes};
use rustc_hash::FxHashMap;

/// Deeper statements stand in a row, with `goto`s. This bounds every recursion over the tree.
const DEEPEST: usize = 40;

/// The most steps in the third part of a `for`.
const LONGEST_ADVANCE: usize = 2;

/// What a branch does on one of its two sides. The side that is earlier in this list becomes its `then`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Destroys,
    Breaks,
    Jumps,
    LeavesLoop,
    /// It leaves the function, and has this many nodes.
    Returns(usize),
    GoesOn,
    /// It leads to what comes next anyway.
    IsEmpty,
}

struct Nester<'a> {
    graph: &'a Graph<'a>,
    outline: &'a Outline,
    keeps_invokes: bool,
    /// For the latch of a `for`, how many of its last steps have gone to the loop's head.
    advances: FxHashMap<Label, usize>,
}

/// What lies around the statements that are being written.
#[derive(Clone, Copy, Default)]
struct Around {
    /// Where control comes to if it runs off their end.
    next: Option<Label>,
    on_break: Option<Label>,
    /// The header of the innermost loop.
    header: Option<Label>,
    /// Its latch, if that does nothing but advance the loop.
    bare_latch: Option<Label>,
    depth: usize,
}

/// A list of statements, and the nodes that are still to be appended to it. The last of those is next.
struct List {
    statements: Vec<Statement>,
    pending: Vec<Label>,
    around: Around,
}

pub fn sections(graph: &Graph, outline: &Outline, keeps_invokes: bool) -> Vec<(Path, Vec<Statement>)> {
    let mut nester = Nester { graph, outline, keeps_invokes, advances: FxHashMap::default() };
    let section = |roots: &[(Path, Label)]| {
        let pending = roots.iter().rev().map(|&(_, root)| root).collect();
        (roots[0].0, nester.finish(List { statements: Vec::new(), pending, around: Around::default() }))
    };
    outline.roots.chunk_by(|a, b| a.0 == b.0).map(section).collect()
}

impl List {
    fn next(&self) -> Option<Label> {
        self.pending.last().copied().or(self.around.next)
    }

    /// What lies around a statement that is appended now.
    fn inside(&self) -> Around {
        Around { next: self.next(), depth: self.around.depth + 1, ..self.around }
    }

    fn is_too_deep(&self) -> bool {
        self.around.depth >= DEEPEST
    }

    fn jump(&mut self, target: Label) {
        self.statements.extend(Around { next: self.next(), ..self.around }.jump(target));
    }
}

impl Around {
    fn is_next_round(self, target: Label) -> bool {
        [self.header, self.bare_latch].contains(&Some(target))
    }

    fn jump(self, target: Label) -> Option<Statement> {
        match Some(target) {
            it if it == self.next => None,
            it if it == self.on_break => Some(Statement::Break),
            _ if self.is_next_round(target) => Some(Statement::Continue),
            _ => Some(Statement::Goto(target)),
        }
    }
}

impl Nester<'_> {
    /// An arm, with all that it dominates.
    fn arm(&mut self, first: Label, around: Around) -> Vec<Statement> {
        self.finish(List { statements: Vec::new(), pending: vec![first], around })
    }

    fn finish(&mut self, mut list: List) -> Vec<Statement> {
        while let Some(label) = list.pending.pop() {
            let place = &self.outline.places[label];
            list.statements.push(Statement::Label(label));
            list.pending.extend(place.after_loop.iter().rev());
            if place.latches.is_empty() || list.is_too_deep() {
                self.node(label, &mut list);
            } else {
                let repeated = self.repeat(label, &list);
                list.statements.push(Statement::Loop(repeated.into()));
            }
        }
        list.statements
    }

    fn repeat(&mut self, header: Label, outer: &List) -> Loop {
        let (advance, mut bare_latch) = (self.advance(header), None);
        if let (&[latch], 1..) = (&self.outline.places[header].latches[..], advance.len()) {
            self.advances.insert(latch, advance.len());
            bare_latch = Some(latch).filter(|_| self.graph.nodes[latch].body().len() == advance.len());
        }
        let around =
            Around { next: Some(header), on_break: outer.next(), header: Some(header), bare_latch, ..outer.inside() };
        let mut body = List { statements: Vec::new(), pending: Vec::new(), around };
        self.node(header, &mut body);
        Loop { advance, body: self.finish(body), ..Loop::default() }
    }

    /// The third part of a `for`: the last steps of the only latch, if they are on the line of the loop's test.
    fn advance(&self, header: Label) -> Vec<Step> {
        let &[only] = &self.outline.places[header].latches[..] else { return Vec::new() };
        let (head, latch) = (&self.graph.nodes[header], &self.graph.nodes[only]);
        if head.exit != Exit::Branch || !head.body().is_empty() || latch.jump() != Some(header) {
            return Vec::new();
        }
        let steps = latch.body();
        let found = steps.iter().rev().take_while(|step| self.advances_test(step, head.terminator())).count();
        // A loop that is all on one line has a body too.
        let takes_whole_body = found == steps.len() && head.targets.contains(&only);
        let count = if found > LONGEST_ADVANCE || takes_whole_body { usize::from(steps.len() > 1) } else { found };
        steps[steps.len() - count..].to_vec()
    }

    fn advances_test(&self, step: &Step, test: &Step) -> bool {
        let line = |step: &Step| self.graph.module.origins[self.graph.function[step.inst].origin].source_line;
        // IR that is written by hand has no lines. There it is an assignment of what the test reads.
        let is_counter = line(step).is_some() || step.target.is_some_and(|var| test.value.reads(var));
        let needs_statement = self.keeps_invokes && step.value.unwind().is_some();
        line(step) == line(test) && is_counter && !needs_statement
    }

    fn node(&mut self, label: Label, list: &mut List) {
        let node = &self.graph.nodes[label];
        list.pending.extend(self.outline.places[label].after.iter().rev());
        let (own, advance) = node.body().split_at(node.body().len() - self.advances.get(&label).unwrap_or(&0));
        list.statements.extend(own.iter().cloned().map(Statement::Step));
        let test = node.terminator().clone();
        if let Some(Outcomes { next, suspended, destroyed }) = Outcomes::of(node) {
            list.statements.push(Statement::Suspend { call: test, suspended, destroyed });
            return self.go_on(label, next, list);
        }
        match (&node.exit, &node.targets[..]) {
            (Exit::Jump, &[target]) if advance.is_empty() || list.around.header == Some(target) => {
                self.go_on(label, target, list);
            }
            // From within an inner loop the latch must use a `goto`, which passes the third part by.
            (Exit::Jump, &[target]) => {
                list.statements.extend(advance.iter().cloned().map(Statement::Step).chain([Statement::Goto(target)]));
            }
            (Exit::Branch, &[yes, no]) => self.branch(label, test, [yes, no], list),
            (Exit::Switch(values), _) => self.switch(label, test, values, list),
            _ => list.statements.push(Statement::Leave(test)),
        }
    }

    fn is_arm(&self, of: Label, target: Label) -> bool {
        self.outline.places[target].arm_of == Some(of)
    }

    /// Goes on at `target` in the same list.
    fn go_on(&self, from: Label, target: Label, list: &mut List) {
        if self.is_arm(from, target) { list.pending.push(target) } else { list.jump(target) }
    }

    fn branch(&mut self, label: Label, test: Step, [yes, no]: [Label; 2], list: &mut List) {
        let (first, second) = self.in_order(label, yes, no, list);
        let test = if first == yes { test } else { Step { value: test.value.negated(), ..test } };
        if !self.is_arm(label, first) || list.is_too_deep() {
            list.pending.extend(Some(first).filter(|_| self.is_arm(label, first)));
            let then = Around { next: None, ..list.around }.jump(first).into_iter().collect();
            list.statements.push(Statement::If { test, then, otherwise: Vec::new() });
            return self.go_on(label, second, list);
        }
        let then = self.arm(first, list.inside());
        if !completes(&then) {
            list.statements.push(Statement::If { test, then, otherwise: Vec::new() });
            return self.go_on(label, second, list);
        }
        let otherwise = match self.is_arm(label, second) {
            true => self.arm(second, list.inside()),
            false => list.inside().jump(second).into_iter().collect(),
        };
        list.statements.push(Statement::If { test, then, otherwise });
    }

    /// The `then` of a branch, and its other target. What leaves comes first, so that the rest needs no `else`.
    /// Otherwise the source's order holds.
    fn in_order(&self, from: Label, yes: Label, no: Label, list: &List) -> (Label, Label) {
        // `if (c) continue;` saves the rest of the loop a level, which is worth it if that has levels of its own.
        let has_nested_rest = self.is_arm(from, no) && self.outline.places[no].size > 1;
        let continues = |label: Label| label == yes && list.around.is_next_round(label) && has_nested_rest;
        let destroys = self.graph.destroy_test().filter(|_| from == self.graph.entry()).map(|[destroys, _]| destroys);
        let side = |label: Label| {
            let place = &self.outline.places[label];
            match self.is_arm(from, label) {
                false if Some(label) == list.next() && !continues(label) => Side::IsEmpty,
                false if Some(label) == list.around.on_break => Side::Breaks,
                false => Side::Jumps,
                true if Some(label) == destroys => Side::Destroys,
                true if place.leaves_loop => Side::LeavesLoop,
                true if place.is_closed => Side::Returns(place.size),
                true => Side::GoesOn,
            }
        };
        let key = |label: Label| (side(label), self.graph.nodes[label].rank);
        if key(no) < key(yes) { (no, yes) } else { (yes, no) }
    }
}
