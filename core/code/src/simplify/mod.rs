//! Step 2: makes the graph small, so that what is left is what a person would write.
//!
//! | Module | Turns | Into |
//! |---|---|---|
//! | `fold` | `t = a + b; f(t);` | `f(a + b);` |
//! | `nodes` | A chain of nodes | One node |
//! | `conditions` | Two branches to one place | `a && b` |
//! | `flags` | A jump by way of a clean-up flag | A jump |
//! | `coalesce` | `next = i + 1; i = next;` | `i = i + 1;` |
//!
//! None of them adds, removes or reorders an effect. Each takes linear time, or gives up where it would take more.

mod coalesce;
mod conditions;
mod effects;
mod flags;
mod fold;
mod liveness;
mod nodes;

use crate::graph::Graph;

/// Each round can nest a condition one level deeper.
const ROUNDS: usize = 6;

/// With `keeps_invokes`, a call that unwinds to a label stays out of conditions and of `return`s, so that a `try` can
/// stand around its statement.
pub fn simplify(graph: &mut Graph, keeps_invokes: bool) {
    let settle = |graph: &mut Graph| {
        for round in 0..ROUNDS {
            nodes::tidy(graph);
            fold::fold(graph, keeps_invokes);
            // An update names its address once less, so the second round may fold that.
            if !conditions::combine(graph) && round > 0 {
                break;
            }
        }
    };
    settle(graph);
    // A flag that is a chain of phis becomes one variable first.
    coalesce::coalesce(graph);
    nodes::tidy(graph);
    if flags::thread(graph) {
        settle(graph);
        coalesce::coalesce(graph);
    }
    nodes::drop_landings(graph);
    nodes::tidy(graph);
}
