//! Finds new places for the marks of an empty block, on the edges that are about to go round it.
//!
//! A predecessor that only jumps there can take the marks itself. One that branches cannot, since they would then run on
//! its other edge too. They go to the top of the target instead, where they must be true on every way in:
//!
//! ```text
//!   br i1 %c, %then, %join                       br i1 %c, %join, %other
//! then:                  x is 1            =>  join:
//!   br %join                                     %x = phi i32 [ 1, … ], …       x is %x
//! ```

use coroscope_ir::analysis::Cfg;
use coroscope_ir::marks::{Loss, Mark, State, Subject, Tracer};
use coroscope_ir::{Block, Function, Inst, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// Each of the `edges` leads from a block to an empty block, and is to go straight to its target.
pub(super) fn move_off(function: &mut Function, cfg: &Cfg, edges: &[(Block, Block, Block)]) {
    if function.marks.is_empty() {
        return;
    }
    let (mut tracer, mut at_ends, mut at_starts) = (None, Vec::new(), FxHashMap::<Block, Vec<Mark>>::default());
    let mut merged = FxHashSet::default();
    for &(from, empty, target) in edges {
        let (last, marks) = (function.terminator(from), function.marks.before(function.terminator(empty)));
        let is_first = !marks.is_empty() && !function[last].is_jump() && merged.insert(empty);
        let mut follows_new_frame = false;
        for &mark in marks {
            follows_new_frame |= mark.subject == Subject::NewFrame;
            // This mark is about to overtake that of the ramp, so the clone looks for its frame again behind that.
            if is_first && follows_new_frame && mark.subject == Subject::Frame {
                at_starts.entry(target).or_default().push(mark);
            }
            // To begin an inlined call in vain does no harm, since nothing of it then runs.
            if function[last].is_jump() || matches!(mark.subject, Subject::Entry | Subject::Frame | Subject::Place) {
                let is_late = |value| value == Value::Inst(last);
                let mark =
                    mark.translated(|it| Some(on_edge(function, cfg, it, from, empty)).filter(|&it| !is_late(it)));
                at_ends.push((last, mark));
            } else if is_first {
                let tracer = tracer.get_or_insert_with(|| Tracer::new(function, cfg));
                at_starts.entry(target).or_default().extend(at_join(function, tracer, mark, empty, target));
            }
        }
    }
    // The phis of an empty block are no longer passed on the way to the marks behind it.
    let skipped: FxHashSet<Block> = edges.iter().map(|&(_, empty, _)| empty).collect();
    let homes: FxHashMap<Inst, Inst> =
        skipped.iter().flat_map(|&it| function.phis(it).zip(std::iter::repeat(function.terminator(it)))).collect();
    for (last, mark) in at_ends {
        // A stop at the jump's own line would now show a variable that a later line sets.
        if matches!(mark.subject, Subject::Variable(..)) {
            function[last].begins.clear();
        }
        function.marks.push(last, mark);
    }
    for (target, marks) in at_starts {
        function.marks.prepend(function.first_movable(target), marks);
    }
    for (anchor, mark) in function.marks.iter_mut().take_while(|_| !homes.is_empty()) {
        if mark.state.operand().and_then(|it| homes.get(&it.as_inst()?)).is_some_and(|&home| home != anchor) {
            mark.state = State::Lost(Loss::Removed);
        }
    }
}

/// What a value is in `block` when control comes from `from`.
fn on_edge(function: &Function, cfg: &Cfg, value: Value, from: Block, block: Block) -> Value {
    let phi = value.as_inst().filter(|&inst| cfg.is_placed(inst) && cfg.block_of(inst) == block);
    let entry = phi.and_then(|phi| function[phi].incoming().find(|&(source, _)| source == from));
    entry.map_or(value, |(_, value)| value)
}

/// What can be said at the top of `target` in the place of a mark of `empty`.
fn at_join(function: &Function, tracer: &mut Tracer, mark: Mark, empty: Block, target: Block) -> Option<Mark> {
    match (mark.subject, mark.state) {
        // Without this mark, a variable only keeps its last value past its end.
        (_, State::Lost(Loss::Ended)) => return None,
        (Subject::Exit, _) => return Some(mark),
        _ if tracer.holds_before(mark, target) => return Some(mark),
        _ => {}
    }
    for phi in function.phis(target) {
        if !tracer.spend(function[phi].args.len()) {
            break;
        }
        let merged = mark.translated(|_| Some(phi.into()));
        let brings_it = function[phi].incoming().any(|(from, it)| from == empty && Some(it) == mark.state.operand());
        if brings_it && tracer.holds_before(merged, target) {
            return Some(merged);
        }
    }
    Some(mark.with(State::Lost(Loss::Removed)))
}
