//! Writes the nodes out as statements, in the places that the outline gives them.
//!
//! Every node gets its label here, and `polish` removes those that nothing jumps to.

use super::outline::{Outcomes, Outline, lacks_default};
use crate::graph::{Exit, Graph, Node};
use crate::tree::{Case, Expr, Kind, Label, Loop, Path, Statement, Step, completes};
use coroscope_ir::sort::sort_by_rank;
use coroscope_ir::{IntPredicate, Op, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// Deeper statements stand in a row, with `goto`s. This bounds every recursion over the tree.
const DEEPEST: usize = 40;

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
    fn jump(self, target: Label) -> Option<Statement> {
        match Some(target) {
            it if it == self.next => None,
            it if it == self.on_break => Some(Statement::Break),
            it if it == self.header || it == self.bare_latch => Some(Statement::Continue),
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
        let (graph, &[latch]) = (self.graph, &self.outline.places[header].latches[..]) else { return Vec::new() };
        let (test, latch) = (&graph.nodes[header], &graph.nodes[latch]);
        if test.exit != Exit::Branch || !test.body().is_empty() || latch.jump() != Some(header) {
            return Vec::new();
        }
        let line = |step: &Step| graph.module.origins[graph.function[step.inst].origin].source_line;
        let is_advance = |step: &&Step| {
            // IR that is written by hand has no lines. There it is an assignment of what the test reads.
            let is_counter =
                || step.target.is_some_and(|var| test.terminator().value.any(&|it| it.kind == Kind::Read(var)));
            line(step) == line(test.terminator())
                && (line(step).is_some() || is_counter())
                && !(self.keeps_invokes && step.value.unwind().is_some())
        };
        // A loop that is all on one line has a body too.
        let count = match latch.body().iter().rev().take_while(is_advance).count() {
            count
                if count > 2
                    || count > 0
                        && count == latch.body().len()
                        && test.targets.contains(&self.outline.places[header].latches[0]) =>
            {
                usize::from(latch.body().len() > 1)
            }
            count => count,
        };
        latch.body()[latch.body().len() - count..].to_vec()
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
            (Exit::Jump, &[target]) => {
                // From within an inner loop the latch must use a `goto`, which passes the third part by.
                if advance.is_empty() || list.around.header == Some(target) {
                    return self.go_on(label, target, list);
                }
                list.statements.extend(advance.iter().cloned().map(Statement::Step).chain([Statement::Goto(target)]));
            }
            (Exit::Branch, &[yes, no]) => self.branch(label, test, [yes, no], list),
            (Exit::Switch(_), _) if self.outline.has_dispatch && label == self.graph.entry() => {
                let case = |(target, values)| Case { values, body: vec![Statement::Goto(target)] };
                list.statements
                    .push(Statement::Switch { test, cases: self.cases(node).into_iter().map(case).collect() });
            }
            (Exit::Switch(values), &[no, yes])
                if let (&[value], false) = (&values[..], lacks_default(self.graph, node)) =>
            {
                let operands = vec![test.value.clone(), Expr::leaf(Kind::Constant(value), test.value.ty)];
                let value = Expr::new(Kind::Op { op: Op::ICmp(IntPredicate::Eq), unwind: None }, Type::I1, operands);
                self.branch(label, Step { value, ..test }, [yes, no], list);
            }
            // All cases go on alike, so what follows need not stand inside.
            (Exit::Switch(values), [_, target, others @ ..])
                if lacks_default(self.graph, node) && others.iter().all(|it| it == target) =>
            {
                let cases = vec![Case { values: values.clone(), body: vec![Statement::Break] }];
                list.statements.push(Statement::Switch { test, cases });
                self.go_on(label, *target, list);
            }
            (Exit::Switch(_), _) => self.switch(label, test, list),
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
        let (first, second) = if self.comes_first(label, no, yes, list) { (no, yes) } else { (yes, no) };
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

    /// Whether `target` is to be the `then` of a branch, and not its `other` target. What leaves comes first, so that
    /// the rest needs no `else`. Otherwise the source's order holds.
    fn comes_first(&self, from: Label, target: Label, other: Label, list: &List) -> bool {
        let key = |label: Label| {
            let (place, is_arm) = (&self.outline.places[label], self.is_arm(from, label));
            let class = match is_arm {
                false if Some(label) == list.next() => 5,
                false if Some(label) == list.around.on_break => 0,
                false => 1,
                true if place.leaves_loop => 2,
                true if place.is_closed => 3,
                true => 4,
            };
            (class, if class == 3 { place.size } else { 0 }, self.graph.nodes[label].rank)
        };
        key(target) < key(other)
    }

    /// Each target of a switch, with the values that lead there. The default has none.
    fn cases(&self, node: &Node) -> Vec<(Label, Vec<Value>)> {
        let (Exit::Switch(values), Some((&default, targets))) = (&node.exit, node.targets.split_first()) else {
            return Vec::new();
        };
        let (mut cases, mut positions) = (Vec::<(Label, Vec<Value>)>::new(), FxHashMap::default());
        for (&value, &target) in values.iter().zip(targets) {
            let position = *positions.entry(target).or_insert(cases.len());
            cases.extend((position == cases.len()).then(|| (target, Vec::new())));
            cases[position].1.push(value);
        }
        cases.extend((!lacks_default(self.graph, node)).then(|| (default, Vec::new())));
        cases
    }

    fn switch(&mut self, label: Label, test: Step, list: &mut List) {
        let (outline, mut cases) = (self.outline, self.cases(&self.graph.nodes[label]));
        let after = &outline.places[label].after;
        // A case that others fall through to is no arm, but stands inside all the same. The last of `after` is where
        // the cases meet.
        let is_case: FxHashSet<Label> = cases.iter().map(|&(target, _)| target).collect();
        let shared = after[..after.len().saturating_sub(1)].iter().take_while(|it| is_case.contains(it));
        let shared: FxHashSet<Label> = shared.filter(|_| !list.is_too_deep()).copied().collect();
        list.pending.truncate(list.pending.len() - shared.len());
        if list.is_too_deep() {
            list.pending.extend(cases.iter().rev().map(|it| it.0).filter(|&target| self.is_arm(label, target)));
        }
        let is_inside = |target: Label| {
            !list.is_too_deep() && (outline.places[target].arm_of == Some(label) || shared.contains(&target))
        };
        if !shared.is_empty() {
            sort_by_rank(
                &mut cases,
                |&(target, _)| if is_inside(target) { outline.places[target].position as u64 } else { 0 },
            );
        }
        let around = Around { next: None, on_break: list.next(), ..list.inside() };
        let mut written = Vec::new();
        for (index, (target, values)) in cases.iter().cloned().enumerate() {
            let next = cases.get(index + 1).map(|it| it.0).filter(|it| shared.contains(it));
            if is_inside(target) {
                written.push(Case { values, body: self.arm(target, Around { next, ..around }) });
            } else if !values.is_empty() || Some(target) != list.next() {
                written.push(Case { values, body: around.jump(target).into_iter().collect() });
            }
        }
        list.statements.push(Statement::Switch { test, cases: written });
    }
}
