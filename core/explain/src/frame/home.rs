//! Says whose memory holds a frame.

use super::coroutine::Coroutine;
use crate::names::short_name;
use coroscope_ir::analysis::graph;
use coroscope_ir::frame::Home;
use coroscope_ir::{Intrinsic, Value, view};

/// A phrase that can follow the frame's size, such as "on the heap".
pub fn home(coroutine: &Coroutine) -> String {
    let allocator = allocator(coroutine);
    let own = match (coroutine.frame.home, allocator.as_deref()) {
        (Home::Own, Some("malloc" | "aligned_alloc" | "operator new")) => "on the heap".into(),
        (Home::Own, Some(allocator)) => format!("in memory from `{allocator}`"),
        (Home::Own, None) if !coroutine.is_ir() => "in memory that the coroutine allocates".into(),
        (home, _) => home.to_string(),
    };
    if coroutine.index.elided.contains(&coroutine.frame.function) {
        format!("inside the caller where a call is elided, and otherwise {own}")
    } else {
        own
    }
}

/// The function whose result the input gives to `coro.begin`, if there is just one.
fn allocator(coroutine: &Coroutine) -> Option<String> {
    let (module, function) = (coroutine.input_module, coroutine.input);
    let begin = view::CoroBegin::of(&function[function.calls_of(Intrinsic::CoroBegin).next()?]);
    let merged = |value| function.definition(value).and_then(|data| data.as_phi()).map_or(&[][..], |phi| phi.values);
    let values = graph::reachable([begin.memory], |value| merged(value).iter().copied());
    let mut sources = values.iter().filter(|&&value| value != Value::NULL && merged(value).is_empty());
    let call = function.definition(*sources.next()?).filter(|_| sources.next().is_none())?.as_call()?;
    Some(short_name(module, module.symbol_name(call.callee.as_global()?)))
}
