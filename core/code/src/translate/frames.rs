//! Finds the pointers that lead to a coroutine's frame. In the IR they are pointers like any other, but the split
//! leaves a [mark](coroscope_ir::marks) where a ramp makes a frame and where a clone finds it, and inlining keeps those.

use coroscope_ir::analysis::constant_offset;
use coroscope_ir::marks::{State, Subject};
use coroscope_ir::{Convention, Function, Module, Symbol, Value};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq)]
pub struct FramePointer {
    pub coroutine: Symbol,
    /// Where the frame starts, from the pointer. An async frame follows the header of its context.
    pub offset: i64,
    pub size: u64,
    /// Whether the pointer can have the frame's type. A caller's buffer cannot, and nor can a parameter of a
    /// continuation, since all continuations must have one type.
    pub is_whole: bool,
}

/// A pointer that leads to different frames at different times is left out.
pub fn frame_pointers(
    module: &Module,
    function: &Function,
    frame_size: &dyn Fn(Symbol) -> Option<u64>,
) -> FxHashMap<Value, FramePointer> {
    let mut found = FxHashMap::<Value, Vec<FramePointer>>::default();
    for mark in function.placed().flat_map(|(_, inst)| function.marks.before(inst)) {
        let (Subject::Frame | Subject::NewFrame, State::Is(operand)) = (mark.subject, mark.state) else { continue };
        let Some(coroutine) = function.marks.bodies.get(mark.body as usize).map(|body| body.function) else { continue };
        let Some(size) = frame_size(coroutine) else { continue };
        let (root, offset) = without_offsets(module, function, operand.value, operand.offset.into());
        let is_whole = offset == 0
            && match function.definition(root).map(|data| data.as_alloca()) {
                Some(Some(alloca)) => {
                    alloca.constant_count() == Some(1) && module.types.layout(alloca.element).size == size
                }
                Some(None) => true,
                None => function.convention == Convention::FastCc && function.params.len() == 1,
            };
        if !root.is_constant() && offset >= 0 {
            found.entry(root).or_default().push(FramePointer { coroutine, offset, size, is_whole });
        }
    }
    let outermost = |(root, frames): (Value, Vec<FramePointer>)| {
        let first = *frames.iter().min_by_key(|frame| frame.offset)?;
        // An elided frame lies inside its caller's, and is a member of that.
        let is_inside = |it: &FramePointer| it.offset > first.offset && it.offset.abs_diff(first.offset) < first.size;
        frames.iter().all(|it| *it == first || is_inside(it)).then_some((root, first))
    };
    found.into_iter().filter_map(outermost).collect()
}

fn without_offsets(module: &Module, function: &Function, mut pointer: Value, mut offset: i64) -> (Value, i64) {
    // The bound is for unreachable code, where an address may be its own base.
    for _ in 0..coroscope_ir::diag::limits::NESTING {
        let Some(gep) = function.definition(pointer).and_then(|data| data.as_gep()) else { break };
        let Some(bytes) = constant_offset(module, gep.element, gep.indices) else { break };
        (pointer, offset) = (gep.base, offset.wrapping_add(bytes));
    }
    (pointer, offset)
}
