//! The stages that added a promise or dropped it.

use super::promise::{Position, Promise};
use crate::{Change, Lowering, Stage};
use coroscope_ir::{Function, Global, Inst, InstData, Module, Origin, Symbol, Value};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug)]
pub struct Revision<'a> {
    pub stage: &'a Stage,
    pub function: Symbol,
    /// The call that gained or lost the attribute, unless the function itself did.
    pub call: Option<Origin>,
    pub position: Position,
    pub is_added: bool,
}

/// A promise that goes with its call or its function is not dropped, and one that is inlined with its call not added.
pub fn revisions<'a>(lowering: &'a Lowering, promise: &Promise) -> Vec<Revision<'a>> {
    let mut found = Vec::new();
    for stage in &lowering.stages {
        for Change { symbol, before, after } in &stage.effects.changes {
            let [before, after] = [before, after].map(|it| it.as_ref().and_then(Global::as_function).map(|it| &**it));
            let Some(after) = after else { continue };
            let versions = [Some((after, before, true)), before.map(|before| (before, Some(after), false))];
            for (with, other, is_added) in versions.into_iter().flatten() {
                for (call, position) in only_in(&lowering.module, promise, *symbol, with, other) {
                    let call = call.map(|call| with[call].origin);
                    found.push(Revision { stage, function: *symbol, call, position, is_added });
                }
            }
        }
    }
    found
}

/// Where one version of a function makes the promise, and the `other` has the same place without it.
fn only_in(
    module: &Module,
    promise: &Promise,
    symbol: Symbol,
    function: &Function,
    other: Option<&Function>,
) -> Vec<(Option<Inst>, Position)> {
    let mut places = promise.made_in(module, symbol, function);
    if places.is_empty() {
        return places;
    }
    let identity = |call: &InstData| (call.origin, call.callee().and_then(Value::as_global), call.intrinsic());
    let calls = other.into_iter().flat_map(Function::instructions).filter(|(_, data)| data.is_call());
    let calls: FxHashMap<_, _> = calls.map(|(_, data)| (identity(data), &data.attrs)).collect();
    places.retain(|&(call, position)| {
        let lacks = |attrs| !position.of(attrs).has(promise.kind);
        match call {
            None => other.is_none_or(|other| lacks(&other.attrs)),
            Some(call) => calls.get(&identity(&function[call])).copied().is_some_and(lacks),
        }
    });
    places
}
