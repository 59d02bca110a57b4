//! Step 2: makes the graph small, so that what is left is what a person would write.
//!
//! | Module | Turns | Into |
//! |---|---|---|
//! | `fold` | `t = a + b; f(t);` | `f(a + b);` |
//! | `rewrite` | `*p = *p + 1;` | `*p += 1;` |
//! | `reloads` | `t = frame->x; f(t, t);` | `f(frame->x, frame->x);` |
//! | `tails` | A jump to a `return` | That `return` |
//! | `nodes` | A chain of nodes | One node |
//! | `conditions` | Two branches to one place | `a && b` |
//! | `flags` | A jump by way of a clean-up flag | A jump |
//! | `coalesce` | `next = i + 1; i = next;` | `i = i + 1;` |
//! | `order` | `n--; a = b;` | `a = b; n--;`, if the source has it so |
//!
//! None of them adds, removes or reorders an effect. Each takes linear time, or gives up where it would take more.

mod coalesce;
mod conditions;
mod effects;
mod flags;
mod fold;
mod liveness;
mod nodes;
mod order;
mod reloads;
mod rewrite;
mod tails;

use crate::graph::Graph;

/// Each round can nest a condition one level deeper.
const ROUNDS: usize = 6;

/// With `keeps_invokes`, a call that unwinds to a label stays out of conditions and of `return`s, so that a `try` can
/// stand around its statement.
pub fn simplify(graph: &mut Graph, keeps_invokes: bool) {
    settle(graph, keeps_invokes);
    if tails::part_destroying(graph) {
        settle(graph, keeps_invokes);
    }
    // A flag that is a chain of phis becomes one variable first.
    coalesce::coalesce(graph);
    nodes::tidy(graph);
    if flags::thread(graph) {
        settle(graph, keeps_invokes);
        coalesce::coalesce(graph);
    }
    nodes::drop_landings(graph);
    nodes::tidy(graph);
    order::restore(graph);
    tails::copy_returns_of_branches(graph);
}

/// Repeats the rewrites that make work for each other.
fn settle(graph: &mut Graph, keeps_invokes: bool) {
    for round in 0..ROUNDS {
        nodes::tidy(graph);
        fold::fold(graph, keeps_invokes);
        // What can be one expression is made so before anything else is tried.
        let has_changed = conditions::combine(graph) || conditions::skip_known_tests(graph) || reloads::repeat(graph);
        // An update names its address once less, so the second round may fold that.
        if !has_changed && round > 0 {
            break;
        }
    }
}
