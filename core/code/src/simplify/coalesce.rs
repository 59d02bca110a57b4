//! Makes one variable of several that are never live at the same time, as a register allocator does.
//!
//! Two are merged if one is copied to the other, or if both hold the same variable of the source. So the phi of `i`,
//! its next value and its reloads all become `i`. Two different variables of the user's are never merged.

use super::liveness::Liveness;
use crate::graph::Graph;
use crate::tree::{Kind, Step, Var, Variable};
use coroscope_ir::debug_info::{self, Role};
use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};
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
    let misleading = misleading_copies(graph, &steps().collect::<Vec<_>>());
    let copies = steps().filter_map(|step| step.target.zip(step.value.as_read()));
    let mut pairs: Vec<(Var, Var)> = copies.filter(|pair| !misleading.contains(pair)).collect();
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

/// The copies of a user's variable to an unnamed one that may also hold something else, as the result of `c ? a : b`
/// does. If that became `a`, the text would say `a = b`, which the user never wrote. But if `a` is computed from the
/// unnamed variable, then that is just the earlier value of `a`.
fn misleading_copies(graph: &Graph, steps: &[&Step]) -> FxHashSet<(Var, Var)> {
    let name = |var: Var| users_variable(graph, &graph.variables[var]);
    let (mut first_held, mut is_mixed) = (FxHashMap::default(), SecondaryMap::<Var, bool>::new());
    let mut computed_from = FxHashSet::default();
    for step in steps {
        let Some(target) = step.target else { continue };
        if name(target).is_some() {
            step.value.for_each_read(&mut |read| _ = computed_from.insert((name(target), read)));
        } else {
            let held = step.value.as_read().and_then(name);
            is_mixed[target] |= *first_held.entry(target).or_insert(held) != held;
        }
    }
    let copies = steps.iter().filter_map(|step| step.target.zip(step.value.as_read()));
    copies
        .filter(|&(to, from)| is_mixed[to] && name(from).is_some() && !computed_from.contains(&(name(from), to)))
        .collect()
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
        if kept != gone && may_be_one(graph, kept, gone) && self.join_ranges(graph, kept, gone) {
            self.parents[gone] = Some(kept);
            inherit(graph, kept, gone);
        }
    }

    /// Gives `kept` the live ranges of both, and tells so, if they do not overlap.
    fn join_ranges(&mut self, graph: &Graph, kept: Var, gone: Var) -> bool {
        for var in [kept, gone] {
            if self.ranges[var].is_none() {
                let live = self.liveness.of(var, graph.is_parameter(var));
                self.ranges[var] = live.map(|live| live.positions);
            }
        }
        let (Some(own), Some(other)) = (&self.ranges[kept], &self.ranges[gone]) else { return false };
        // The cost is that of the smaller class, so a large class can take in many small ones.
        let ((few, many), [smaller, larger]) =
            if own.len() < other.len() { ((own, other), [kept, gone]) } else { ((other, own), [gone, kept]) };
        let place = |many: &[Range<usize>], range: &Range<usize>| many.partition_point(|it| it.end <= range.start);
        if few.iter().any(|range| many.get(place(many, range)).is_some_and(|next| next.start < range.end)) {
            return false;
        }
        let [few, mut many] = [smaller, larger].map(|var| self.ranges[var].take().unwrap_or_default());
        few.into_iter().for_each(|range| many.insert(place(&many, &range), range));
        self.ranges[kept] = Some(many);
        true
    }
}

/// Whether one declaration would suit both.
fn may_be_one(graph: &Graph, kept: Var, gone: Var) -> bool {
    // The parameters and the exception come first. None can be removed, and their types are settled.
    let is_given = |var: Var| var <= graph.exception;
    let (own, other) = (&graph.variables[kept], &graph.variables[gone]);
    let names_differ = users_variable(graph, own).zip(users_variable(graph, other)).is_some_and(|(a, b)| a != b);
    let frames_differ = own.frame != other.frame && (is_given(kept) || own.frame.is_some() && other.frame.is_some());
    own.ty == other.ty && !is_given(gone) && !names_differ && !frames_differ
}

/// The compiler's own variables, and the names of hand-written IR, do not count. They only suggest a name.
fn users_variable(graph: &Graph, variable: &Variable) -> Option<debug_info::Variable> {
    let info = &graph.module.debug_info;
    variable.source.filter(|&it| !info.are_values_variables && !matches!(info.variables[it].role, Role::Compiler(_)))
}

/// `kept` takes the better name of the two, and whatever else is known of `gone`.
fn inherit(graph: &mut Graph, kept: Var, gone: Var) {
    let merit =
        |var: Var| (users_variable(graph, &graph.variables[var]).is_some(), graph.variables[var].source.is_some());
    let takes_name = merit(gone) > merit(kept) && kept != graph.exception;
    let (is_parameter, other) = (graph.is_parameter(kept), graph.variables[gone].clone());
    let own = &mut graph.variables[kept];
    if takes_name {
        (own.source, own.value) = (other.source, if is_parameter { own.value } else { other.value });
    }
    (own.is_declared, own.frame) = (own.is_declared || other.is_declared, own.frame.or(other.frame));
}
