//! Writes a node that ends in a `switch`.

use super::{Around, List, Nester};
use crate::graph::{Exit, Node};
use crate::structure::paths::lacks_default;
use crate::tree::{Case, Expr, Kind, Label, Statement, Step};
use coroscope_ir::sort::sort_by_rank;
use coroscope_ir::{IntPredicate, Op, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

impl Nester<'_> {
    pub(super) fn switch(&mut self, label: Label, test: Step, values: &[Value], list: &mut List) {
        let node = &self.graph.nodes[label];
        let has_default = !lacks_default(self.graph, node);
        match (values, &node.targets[..]) {
            _ if self.outline.has_dispatch && label == self.graph.entry() => {
                let case = |(target, values)| Case { values, body: vec![Statement::Goto(target)] };
                let cases = self.cases(node).into_iter().map(case).collect();
                list.statements.push(Statement::Switch { test, cases });
            }
            (&[value], &[no, yes]) if has_default => {
                let operands = vec![test.value.clone(), Expr::leaf(Kind::Constant(value), test.value.ty)];
                let value = Expr::new(Kind::Op { op: Op::ICmp(IntPredicate::Eq), unwind: None }, Type::I1, operands);
                self.branch(label, Step { value, ..test }, [yes, no], list);
            }
            // All cases go on alike, so what follows need not stand inside.
            (_, [_, target, others @ ..]) if !has_default && others.iter().all(|it| it == target) => {
                let cases = vec![Case { values: values.to_vec(), body: vec![Statement::Break] }];
                list.statements.push(Statement::Switch { test, cases });
                self.go_on(label, *target, list);
            }
            _ => {
                let cases = self.bodies(label, list);
                list.statements.push(Statement::Switch { test, cases });
            }
        }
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

    /// Writes the cases, each with its statements if those can stand inside the switch.
    fn bodies(&mut self, label: Label, list: &mut List) -> Vec<Case> {
        let (places, mut cases) = (&self.outline.places, self.cases(&self.graph.nodes[label]));
        let (can_nest, is_arm) = (!list.is_too_deep(), |target: Label| places[target].arm_of == Some(label));
        let shared = if can_nest { self.fallen_into(label, &cases) } else { FxHashSet::default() };
        list.pending.truncate(list.pending.len() - shared.len());
        if !can_nest {
            list.pending.extend(cases.iter().rev().map(|&(target, _)| target).filter(|&target| is_arm(target)));
        }
        let is_inside = |target: Label| can_nest && (is_arm(target) || shared.contains(&target));
        if !shared.is_empty() {
            let position = |target: Label| if is_inside(target) { places[target].position as u64 } else { 0 };
            sort_by_rank(&mut cases, |&(target, _)| position(target));
        }
        let around = Around { next: None, on_break: list.next(), ..list.inside() };
        let mut written = Vec::new();
        for (index, (target, values)) in cases.iter().cloned().enumerate() {
            let next = cases.get(index + 1).map(|&(next, _)| next).filter(|next| shared.contains(next));
            if is_inside(target) {
                written.push(Case { values, body: self.arm(target, Around { next, ..around }) });
            } else if !values.is_empty() || Some(target) != list.next() {
                written.push(Case { values, body: around.jump(target).into_iter().collect() });
            }
        }
        written
    }

    /// The cases that others fall through to. The outline has them after the switch, but they stand inside all the
    /// same. The last node after the switch is where the cases meet.
    fn fallen_into(&self, label: Label, cases: &[(Label, Vec<Value>)]) -> FxHashSet<Label> {
        let Some((_, before_last)) = self.outline.places[label].after.split_last() else { return FxHashSet::default() };
        let targets: FxHashSet<Label> = cases.iter().map(|&(target, _)| target).collect();
        before_last.iter().copied().take_while(|it| targets.contains(it)).collect()
    }
}
