//! Copies a callee's marks along with its code. Each inlined call is a body of its own, with its own variables.

use coroscope_ir::marks::{Body, Loss, Mark, Marks, State, Subject};
use coroscope_ir::transform::copy::Copies;
use coroscope_ir::{Function, Inst, Module, Value};
use rustc_hash::{FxHashMap, FxHashSet};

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
    let numbers = copy_bodies(&mut caller.marks, &callee.marks);
    let first = numbers[&0];
    caller.marks.push(call, Mark { body: first, subject: Subject::Entry, state: here });
    copies.copy_marks(callee, caller, &|body| numbers[&body], &|value| match value {
        Value::Param(index) => Some(arguments[index as usize]),
        _ => None,
    });
    Some(Mark { body: first, subject: Subject::Exit, state: here })
}

/// Adds the callee's bodies to the caller's, and gives the new number of each under its old one.
///
/// A body that no mark names is left out, since its code has been removed. Otherwise, where each coroutine awaits the
/// next, each would inherit several copies of all the bodies below it, and their number would grow exponentially.
fn copy_bodies(caller: &mut Marks, callee: &Marks) -> FxHashMap<u32, u32> {
    let mut is_needed = vec![false; callee.bodies.len()];
    is_needed[0] = true;
    for mut mark in callee.iter().map(|(_, &mark)| mark) {
        mark.bodies_mut().for_each(|body| is_needed[*body as usize] = true);
    }
    // A body needs the one that it was inlined into. That stands earlier in the list, so one walk backwards finds all.
    for (index, body) in callee.bodies.iter().enumerate().rev() {
        if let Some(outer) = body.caller.filter(|_| is_needed[index]) {
            is_needed[outer as usize] = true;
        }
    }
    let mut numbers = FxHashMap::default();
    for (old, body) in (0..).zip(&callee.bodies).filter(|&(old, _)| is_needed[old as usize]) {
        let outer = body.caller.map_or(0, |outer| numbers[&outer]);
        numbers.insert(old, caller.bodies.len() as u32);
        caller.bodies.push(Body { caller: Some(outer), ..body.clone() });
    }
    numbers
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
