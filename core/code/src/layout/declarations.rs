//! Decides where each variable is declared: at its first assignment if C++ allows that, and otherwise at the top.
//!
//! C++ allows it if all uses are in the rest of that block, and no `goto` leads into that rest from outside. A text
//! that is only for reading may have such a `goto` after the last use. Statements are counted in the order of the text, and each is known by its position.

use crate::tree::{Kind, Label, Statement, Step, Tree, Var};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use std::ops::Range;

const MOST_LABELS: usize = 16;

#[derive(Default)]
pub struct Declarations {
    /// In the order of their first use.
    pub at_top: Vec<Var>,
    /// By the position of the statement.
    pub inline: FxHashMap<usize, Vec<Var>>,
    /// The positions at which each of those is in scope.
    pub scopes: SecondaryMap<Var, Option<Range<usize>>>,
}

/// The least and the greatest of some positions.
#[derive(Clone, Copy)]
struct Extent(usize, usize);

#[derive(Default)]
struct Survey {
    position: usize,
    order: Vec<Var>,
    uses: SecondaryMap<Var, Option<Extent>>,
    jumps: SecondaryMap<Label, Option<Extent>>,
    labels: Vec<(usize, Label)>,
}

fn join(a: Option<Extent>, b: Option<Extent>) -> Option<Extent> {
    a.zip(b).map(|(a, b)| Extent(a.0.min(b.0), a.1.max(b.1))).or(a).or(b)
}

/// Only if `is_exact` is an exception's way to its label a `goto`, and does an object live as long as its block.
/// `result` is the parameter that points to where the function builds its result.
pub fn plan(tree: &Tree, result: Option<Var>, is_exact: bool) -> Declarations {
    let mut survey = Survey::default();
    tree.walk(&mut |statement| survey.note(statement, tree, is_exact));
    let mut planner = Planner { tree, survey: &survey, result, is_exact, made: Declarations::default() };
    let all: Vec<&Statement> = tree.sections.iter().flat_map(|(_, statements)| statements).collect();
    planner.block(&all, survey.position, 0);
    // The parameters come before the exception.
    let is_at_top = |&var: &Var| var >= tree.exception && planner.made.scopes[var].is_none();
    Declarations { at_top: survey.order.iter().copied().filter(is_at_top).collect(), ..planner.made }
}

impl Survey {
    fn note(&mut self, statement: &Statement, tree: &Tree, is_exact: bool) {
        let here = Some(Extent(self.position, self.position));
        for var in mentioned(statement, tree, is_exact) {
            self.order.extend(self.uses[var].is_none().then_some(var));
            self.uses[var] = join(self.uses[var], here);
        }
        if is_exact || matches!(statement, Statement::Goto(_)) {
            statement.jumps().into_iter().for_each(|label| self.jumps[label] = join(self.jumps[label], here));
        }
        if let &Statement::Label(label) = statement {
            self.labels.push((self.position, label));
        }
        self.position += 1;
    }

    /// Where the jumps to each label between two positions come from. If there are many labels, the last is `None`.
    fn entries(&self, from: usize, to: usize) -> impl Iterator<Item = Option<Extent>> {
        let labels =
            self.labels[self.labels.partition_point(|it| it.0 < from)..].iter().take_while(move |it| it.0 <= to);
        let sources = labels.take(MOST_LABELS + 1).map(move |&(at, label)| self.jumps[label].unwrap_or(Extent(at, at)));
        sources.enumerate().map(|(count, sources)| (count < MOST_LABELS).then_some(sources))
    }
}

fn mentioned(statement: &Statement, tree: &Tree, is_exact: bool) -> Vec<Var> {
    let mut found = Vec::new();
    for step in statement.steps() {
        step.value.walk(&mut |part| {
            if let Kind::Read(var) | Kind::Address(var) = part.kind {
                found.push(var);
            }
        });
        found.extend(step.target);
        found.extend(step.value.unwind().filter(|_| is_exact).map(|_| tree.exception));
    }
    found
}

struct Planner<'a> {
    tree: &'a Tree,
    survey: &'a Survey,
    result: Option<Var>,
    is_exact: bool,
    made: Declarations,
}

impl Planner<'_> {
    /// Goes backwards through a block that ends before the position `end`. Gives the position of its first statement,
    /// and where the jumps to its labels come from.
    fn block(&mut self, statements: &[&Statement], end: usize, depth: usize) -> (usize, Option<Extent>) {
        let (mut position, mut entries) = (end, None);
        for &statement in statements.iter().rev() {
            let (own_end, mut own_entries) = (position, None);
            for body in statement.bodies().into_iter().rev() {
                let (start, inner) = self.block(&body.iter().collect::<Vec<_>>(), position, depth + 1);
                (position, own_entries) = (start, join(own_entries, inner));
            }
            position -= 1;
            if let Statement::Label(label) = statement {
                own_entries = self.survey.jumps[*label];
            }
            entries = join(entries, own_entries);
            for var in mentioned(statement, self.tree, self.is_exact) {
                let (variable, Some(Extent(first, last))) = (&self.tree.variables[var], self.survey.uses[var]) else {
                    continue;
                };
                let assigns = |step: &Step| {
                    let is_in_try = self.is_exact && step.value.unwind().is_some();
                    step.target == Some(var) && !is_in_try && !step.value.any(&|part| part.kind == Kind::Read(var))
                };
                let (end, entries) = match statement {
                    _ if Some(var) == self.result && depth == 0 => (end, None),
                    _ if var <= self.tree.exception => continue,
                    _ if variable.is_object && (depth == 0 || !self.is_exact) => (end, entries),
                    Statement::Step(step) if assigns(step) => (end, entries),
                    Statement::Loop(it) if it.init.as_ref().is_some_and(assigns) => (own_end, own_entries),
                    _ => continue,
                };
                let is_inside = |Extent(low, high)| low >= position && high < end;
                let is_closed = entries.is_none_or(is_inside)
                    || !self.is_exact && self.survey.entries(position, last).all(|it| it.is_some_and(is_inside));
                if first == position
                    && last < end
                    && is_closed
                    && self.made.scopes[var].replace(position..end).is_none()
                {
                    self.made.inline.entry(position).or_default().push(var);
                }
            }
        }
        (position, entries)
    }
}
