//! Copies a callee's marks along with its code. Each inlined call is a body of its own, with its own variables.

use coroscope_ir::marks::{Body, Loss, Mark, State, Subject};
use coroscope_ir::transform::copy::Copies;
use coroscope_ir::{Function, Inst, Module, Value};
use rustc_hash::FxHashSet;

/// Marks cost nothing to inline, so nested calls of empty functions could double them again and again. A callee may
/// bring this many, and some more for each instruction.
const MARKS: usize = 64;
const MARKS_PER_INSTRUCTION: usize = 8;

/// Adds to the marks of the `call`, and gives the mark for the place where the copy returns.
pub(super) fn copy(
    module: &mut Module,
    caller: &mut Function,
    call: Inst,
    callee: &Function,
    copies: &Copies,
    arguments: &[Value],
) -> Option<Mark> {
    let here = State::Place(caller[call].origin);
    if !caller.marks.bodies.is_empty() && module.is_own(caller[call].origin) {
        caller.marks.push(call, Mark::own(Subject::Place, here));
    }
    if callee.marks.bodies.is_empty() {
        return None;
    }
    if caller.marks.bodies.is_empty() {
        let (function, origin) = (module.symbol(caller.name()), caller.header.origin);
        caller.marks.bodies.push(Body { function, origin, variables: [].into(), caller: None });
    }
    if callee.marks.iter().count() > MARKS + MARKS_PER_INSTRUCTION * copies.insts.len() {
        give_up(caller, call, callee);
        return None;
    }
    let first = caller.marks.bodies.len() as u32;
    let moved = |body: &Body| Body { caller: Some(body.caller.map_or(0, |caller| first + caller)), ..body.clone() };
    caller.marks.bodies.extend(callee.marks.bodies.iter().map(moved));
    caller.marks.push(call, Mark { body: first, subject: Subject::Entry, state: here });
    copies.copy_marks(callee, caller, first, &|value| match value {
        Value::Param(index) => Some(arguments[index as usize]),
        _ => None,
    });
    Some(Mark { body: first, subject: Subject::Exit, state: here })
}

/// Leaves the callee's marks out, but says which coroutines it may have changed.
fn give_up(caller: &mut Function, call: Inst, callee: &Function) {
    let mut seen = FxHashSet::default();
    for (_, mark) in callee.marks.iter().filter(|(_, it)| matches!(it.subject, Subject::Frame | Subject::NewFrame)) {
        let coroutine = &callee.marks.bodies[mark.body as usize];
        if seen.insert(coroutine.function) {
            let body = caller.marks.bodies.len() as u32;
            caller.marks.bodies.push(Body { caller: Some(0), ..coroutine.clone() });
            caller.marks.push(call, Mark { body, subject: Subject::NewFrame, state: State::Lost(Loss::Removed) });
        }
    }
}
