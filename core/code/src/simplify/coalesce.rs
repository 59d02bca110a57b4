//! Makes one variable of several that are never live at the same time, as a register allocator does.
//!
//! Two are merged if one is copied to the other, or if both hold the same variable of the source. So the phi of `i`,
//! its next value and its reloads all become `i`. Two different variables of the user's are never merged.

use super::liveness::Liveness;
use crate::graph::Graph;
use crate::tree::{Kind, Var, Variable};
use coroscope_ir::debug_info::Role;
use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashMap;
use std::ops::Range;

struct Classes {
    liveness: Liveness,
    /// A union-find forest.
    parents: SecondaryMap<Var, Option<Var>>,
    /// For the roots that have been asked about.
    ranges: SecondaryMap<Var, Option<Vec<Range<usize>>>>,
}

pub fn coalesce(graph: &mut Graph) {
    let mut classes =
        Classes { liveness: Liveness::new(graph), parents: SecondaryMap::new(), ranges: SecondaryMap::new() };
    let order = classes.liveness.order.clone();
    let steps = || order.iter().flat_map(|&label| &graph.nodes[label].steps);
    let mut pairs: Vec<(Var, Var)> = steps().filter_map(|step| step.target.zip(step.value.as_read())).collect();
    let mut namesakes = FxHashMap::default();
    let parameters = graph.variables.keys().take(graph.function.params.len());
    for var in parameters.chain(steps().filter_map(|step| step.target)) {
        pairs.extend(graph.variables[var].source.map(|source| (*namesakes.entry(source).or_insert(var), var)));
    }
    pairs.into_iter().for_each(|(first, second)| classes.merge(graph, first, second));

    for label in order {
        graph.nodes[label].steps.retain_mut(|step| {
            step.target = step.target.map(|var| classes.root(var));
            step.value.walk_mut(&mut |part| {
                if let Kind::Read(var) = &mut part.kind {
                    *var = classes.root(*var);
                }
            });
            step.target.is_none() || step.target != step.value.as_read()
        });
    }
}

impl Classes {
    fn root(&mut self, var: Var) -> Var {
        let root = std::iter::successors(Some(var), |&it| self.parents[it]).last().unwrap_or(var);
        let mut at = var;
        while let Some(parent) = self.parents[at] {
            (self.parents[at], at) = (Some(root), parent);
        }
        root
    }

    fn merge(&mut self, graph: &mut Graph, first: Var, second: Var) {
        // The lower number stays, so that a parameter or the exception stands for its class.
        let (first, second) = (self.root(first), self.root(second));
        let (kept, gone) = (first.min(second), first.max(second));
        let (own, other) = (&graph.variables[kept], graph.variables[gone].clone());
        let info = &graph.module.debug_info;
        // The compiler's own variables, and the names of hand-written IR, only suggest a name.
        let binding = |it: &Variable| {
            it.source.filter(|&it| !info.are_values_variables && !matches!(info.variables[it].role, Role::Compiler(_)))
        };
        let takes_name =
            own.source.is_none() && other.source.is_some() || binding(own).is_none() && binding(&other).is_some();
        let clashes = binding(own).zip(binding(&other)).is_some_and(|(own, its)| own != its)
            || own.frame != other.frame && (kept <= graph.exception || own.frame.and(other.frame).is_some());
        if kept == gone || gone <= graph.exception || own.ty != other.ty || clashes {
            return;
        }
        for var in [kept, gone] {
            if self.ranges[var].is_none() {
                let is_parameter = var.index() < graph.function.params.len();
                self.ranges[var] = self.liveness.of(var, is_parameter).map(|range| range.positions);
            }
        }
        let (Some(a), Some(b)) = (&self.ranges[kept], &self.ranges[gone]) else { return };
        let ((few, many), smaller) = if a.len() < b.len() { ((a, b), kept) } else { ((b, a), gone) };
        let place = |many: &[Range<usize>], range: &Range<usize>| many.partition_point(|it| it.end <= range.start);
        if few.iter().any(|range| many.get(place(many, range)).is_some_and(|next| next.start < range.end)) {
            return;
        }
        let few = self.ranges[smaller].take().unwrap_or_default();
        let mut many = self.ranges[kept].take().or(self.ranges[gone].take()).unwrap_or_default();
        few.into_iter().for_each(|range| many.insert(place(&many, &range), range));
        (self.ranges[kept], self.parents[gone]) = (Some(many), Some(kept));

        let own = &mut graph.variables[kept];
        if takes_name && kept != graph.exception {
            own.value = if kept < graph.exception { own.value } else { other.value };
            own.source = other.source;
        }
        (own.is_declared, own.frame) = (own.is_declared || other.is_declared, own.frame.or(other.frame));
    }
}
