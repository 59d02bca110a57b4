//! Drops from the calls of a coroutine the promises that its ramp does not make.
//!
//! ```llvm
//! ; as written
//!   %h = call ptr @f(ptr captures(none) %local)
//!
//! ; once @f is split, and has saved the pointer in its frame
//!   %h = call ptr @f(ptr %local)
//! ```
//!
//! Such a promise becomes false the moment that the coroutine is split, so its callers are revised in the same stage.
//! A call through a pointer may be that of any coroutine of its type whose address is taken.

use super::attributes::{OWN_CODE_ONLY, PROMISES, WHOLE_COROUTINE_ONLY};
use crate::PassContext;
use crate::remark::RemarkKind;
use coroscope_ir::AttrKind::*;
use coroscope_ir::analysis::hands_over;
use coroscope_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

#[derive(Clone)]
pub(crate) struct RampCalls {
    survey: Rc<Survey>,
    /// The functions that need no further look.
    revised: FxHashSet<Symbol>,
}

/// The coroutines and their calls, before the first is split.
#[derive(Default)]
struct Survey {
    /// Whether each hands control to other code.
    coroutines: FxHashMap<Symbol, bool>,
    /// For a function type, a coroutine whose address is taken: if there is a choice, one that hands control on.
    by_type: FxHashMap<Type, Symbol>,
    /// For a coroutine, the functions whose calls of it have something to lose, and those calls.
    callers: FxHashMap<Symbol, Vec<(Symbol, Attributes)>>,
    /// For a function type, the functions with such a call through a pointer.
    indirect_callers: FxHashMap<Type, Vec<Symbol>>,
}

/// Revises the calls in one function. A coroutine that is not split yet has made no promise for its ramp.
pub(super) fn revise(context: &mut PassContext, symbol: Symbol) {
    let calls = ramp_calls(context);
    let (survey, is_new) = (Rc::clone(&calls.survey), calls.revised.insert(symbol));
    let Some(caller) = context.module.function(symbol).filter(|_| is_new).cloned() else { return };
    let mut revised: Option<Function> = None;
    for (call, data) in caller.instructions() {
        let Some((coroutine, is_direct)) = survey.callee(context.module, &caller, data) else { continue };
        let ramp = context.module.function(coroutine).filter(|it| is_direct && !it.has(PresplitCoroutine));
        let mut attrs = data.attrs.clone();
        let dropped = survey.drop_promises(&mut attrs, coroutine, ramp.map(|ramp| &ramp.attrs));
        if !dropped.is_empty() {
            revised.get_or_insert_with(|| Function::clone(&caller))[call].attrs = attrs;
        }
        for attribute in dropped {
            let callee = context.module.symbol_name(coroutine).clone();
            context.remark(symbol, data.origin, RemarkKind::DroppedAtCall { callee, is_direct, attribute });
        }
    }
    if let Some(revised) = revised {
        context.set(symbol, revised);
    }
}

/// Revises each function that has a call which the split of this coroutine has made false.
pub(super) fn revise_callers(context: &mut PassContext, coroutine: Symbol) {
    let survey = Rc::clone(&ramp_calls(context).survey);
    let Some(ramp) = context.module.function(coroutine).cloned() else { return };
    for (caller, attrs) in survey.callers.get(&coroutine).into_iter().flatten() {
        if !survey.drop_promises(&mut attrs.clone(), coroutine, Some(&ramp.attrs)).is_empty() {
            revise(context, *caller);
        }
    }
    for &caller in survey.indirect_callers.get(&ramp.signature).into_iter().flatten() {
        revise(context, caller);
    }
}

fn ramp_calls<'a>(context: &'a mut PassContext) -> &'a mut RampCalls {
    let new = || RampCalls { survey: Survey::of(context.module).into(), revised: FxHashSet::default() };
    context.shared.ramp_calls.get_or_insert_with(new)
}

impl Survey {
    fn of(module: &Module) -> Survey {
        let coroutines = module.definitions().filter(|(_, function)| function.has(PresplitCoroutine));
        let coroutines = coroutines.map(|(symbol, function)| (symbol, hands_over(function))).collect();
        let mut survey = Survey { coroutines, ..Survey::default() };
        if survey.coroutines.is_empty() {
            return survey;
        }
        for symbol in taken_addresses(module) {
            if let Some((&hands_over, function)) = survey.coroutines.get(&symbol).zip(module.function(symbol))
                && (hands_over || !survey.by_type.contains_key(&function.signature))
            {
                survey.by_type.insert(function.signature, symbol);
            }
        }
        for (symbol, caller) in module.definitions() {
            for (_, data) in caller.instructions() {
                let Some((coroutine, is_direct)) = survey.callee(module, caller, data) else { continue };
                if survey.drop_promises(&mut data.attrs.clone(), coroutine, None).is_empty() {
                    continue;
                }
                if is_direct {
                    survey.callers.entry(coroutine).or_default().push((symbol, data.attrs.clone()));
                } else {
                    survey.indirect_callers.entry(view::Call::of(data).site.signature).or_default().push(symbol);
                }
            }
        }
        survey
    }

    /// The coroutine that a call with attributes may start, and whether the call names it.
    fn callee(&self, module: &Module, caller: &Function, data: &InstData) -> Option<(Symbol, bool)> {
        let call = data.as_call().filter(|_| !data.attrs.sets().is_empty())?;
        // Under retcon and async, a ramp is called through a `coro.prepare`.
        let callee = caller.without_casts(call.callee);
        let prepared = caller.definition(callee).and_then(InstData::as_coro_prepare);
        match prepared.map_or(callee, |prepare| caller.without_casts(prepare.coroutine)).as_global() {
            Some(named) if module.function(named).is_some() => self.coroutines.get(&named).map(|_| (named, true)),
            _ => self.by_type.get(&call.site.signature).map(|&coroutine| (coroutine, false)),
        }
    }

    /// Drops from a call's attributes those that the coroutine's `ramp` does not vouch for, and returns their kinds.
    fn drop_promises(&self, attrs: &mut Attributes, coroutine: Symbol, ramp: Option<&Attributes>) -> Vec<AttrKind> {
        let (ramp, hands_over) = (ramp.cloned().unwrap_or_default(), self.coroutines[&coroutine]);
        let of_own_code = |kind| hands_over && (kind == NoUnwind || OWN_CODE_ONLY.contains(&kind));
        let is_at_risk = |kind| WHOLE_COROUTINE_ONLY.contains(&kind) || of_own_code(kind);
        let mut dropped = drop_unless_promised(attrs.function_mut(), is_at_risk, ramp.function());
        for index in 0..attrs.sets().len().saturating_sub(2) {
            let is_result = attrs.param(index).has(StructRet);
            let is_at_risk = |kind| match kind {
                DeadOnUnwind => !is_result,
                NoFree => hands_over,
                _ => PROMISES.contains(&kind),
            };
            dropped.extend(drop_unless_promised(attrs.param_mut(index), is_at_risk, ramp.param(index)));
        }
        dropped
    }
}

/// The globals that are named in any other way than as a callee, or as the subject of a `coro.id`.
fn taken_addresses(module: &Module) -> Vec<Symbol> {
    let mut operands = Vec::new();
    for (_, global) in module.globals() {
        let Some(function) = global.as_function() else {
            operands.extend(global.operands());
            continue;
        };
        for (_, data) in function.instructions().filter(|(_, data)| !data.is(Intrinsic::CoroId)) {
            let others = data.as_call().map_or(&data.args[..], |call| call.arguments);
            operands.extend(others.iter().filter(|arg| matches!(arg, Value::Global(_) | Value::Const(_))));
        }
    }
    module.symbols_in(operands)
}

fn drop_unless_promised(
    set: &mut AttributeSet,
    is_at_risk: impl Fn(AttrKind) -> bool,
    promised: &AttributeSet,
) -> Vec<AttrKind> {
    let is_unbacked = |it: &&Attribute| promised.get(it.kind).is_none_or(|promise| promise.value != it.value);
    let dropped: Vec<_> = set.iter().filter(|it| is_at_risk(it.kind)).filter(is_unbacked).map(|it| it.kind).collect();
    *set = set.without(&dropped);
    dropped
}
