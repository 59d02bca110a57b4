//! A promise about a pointer to a frame, which a run can find false only once the frame is laid out.
//!
//! ```llvm
//! define void @wake(ptr captures(none) %handle) {
//!   call void @llvm.coro.resume(ptr %handle)
//! ```
//!
//! If the coroutine then leaves the address of a local in a global, `@wake` has captured its handle, since the local
//! lies in the frame. Before the split a local is an object of its own, and the run sees nothing wrong. The fault is the
//! input's all the same.

use coroscope_ir::AttrKind::{self, *};
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_ir::{Attribute, Attributes, Function, Module, Symbol, Value};
use coroscope_passes::{Lowering, Pass};
use std::collections::BTreeSet;

const POINTER_PROMISES: [AttrKind; 9] =
    [Captures, NoAlias, ReadNone, ReadOnly, WriteOnly, Initializes, DeadOnReturn, DeadOnUnwind, NoFree];

pub(super) const HELP: &str = "This pointer leads to a coroutine's frame. Once the coroutine is split, starting or \
    resuming it reads, writes and may free the frame, and the addresses of its locals are based on this pointer. So remove the \
    attribute.";

/// If the last of these `stages` may only have brought such a promise to light, gives its module without the input's
/// promises about pointers. That module must then behave as the input does, or else the pass is at fault after all.
pub(super) fn without_suspects(lowering: &Lowering, stages: usize, stop: &Diagnostic) -> Option<Module> {
    let pass = lowering.stages[..stages].last()?.pass;
    if stop.code != Code::BrokenAttribute || ![Pass::CORO_EARLY, Pass::CORO_SPLIT, Pass::CORO_CLEANUP].contains(&pass) {
        return None;
    }
    // It is for coro-split to see to the promises of a coroutine, of its clones and of its calls.
    let clones = lowering.stages.iter().flat_map(|stage| stage.effects.clones()).map(|(clone, _)| clone);
    let coroutines: BTreeSet<Symbol> = lowering.frames().map(|(symbol, _)| symbol).chain(clones).collect();

    let mut module = lowering.module_at(stages);
    let functions = module.globals().filter_map(|(symbol, it)| Some((symbol, Function::clone(it.as_function()?))));
    let mut removed = Vec::new();
    for (symbol, mut function) in functions.collect::<Vec<_>>() {
        if !coroutines.contains(&symbol) {
            remove_written(&mut function.attrs, &mut removed);
        }
        for data in function.insts.values_mut() {
            if !data.callee().and_then(Value::as_global).is_some_and(|callee| coroutines.contains(&callee)) {
                remove_written(&mut data.attrs, &mut removed);
            }
        }
        module.set(symbol, Some(function.into()));
    }
    stop.labels.iter().any(|label| removed.contains(&label.span)).then_some(module)
}

/// What a pass has added has no span, and stays.
fn remove_written(attrs: &mut Attributes, removed: &mut Vec<Span>) {
    let is_suspect = |it: &&Attribute| POINTER_PROMISES.contains(&it.kind) && it.span != Span::default();
    for index in 0..attrs.sets().len().saturating_sub(2) {
        let set = attrs.param_mut(index);
        removed.extend(set.iter().filter(is_suspect).map(|it| it.span));
        *set = set.iter().filter(|it| !is_suspect(it)).cloned().collect();
    }
}
