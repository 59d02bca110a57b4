//! Brings the intrinsics of older releases, and of drafts that circulate, to LLVM 22's form.
//!
//! The views know only that form, so the older lists of operands are taken apart here, by patterns.

use coroscope_ir::analysis::Uses;
use coroscope_ir::*;
use rustc_hash::FxHashSet;
use std::rc::Rc;

/// Intrinsics that only inform a debugger or an optimiser. Their calls and declarations are not kept.
pub(super) fn is_dropped(name: &str) -> bool {
    const DROPPED: [&str; 8] = [
        "dbg.",
        "experimental.noalias.scope.decl",
        "invariant.",
        "sideeffect",
        "pseudoprobe",
        "prefetch",
        "fake.use",
        "var.annotation",
    ];
    name.strip_prefix("llvm.").is_some_and(|name| DROPPED.iter().any(|prefix| name.starts_with(prefix)))
}

pub fn intrinsic_calls(module: &mut Module, function: &mut Function) {
    let calls: Vec<_> = function.instructions().filter_map(|(inst, data)| Some((inst, data.intrinsic()?))).collect();
    let mut patch = Patch::default();
    let mut uses = None;
    let markers = calls.iter().filter(|(_, intrinsic)| intrinsic.is_lifetime_marker());
    let marked = markers.filter_map(|&(inst, _)| marked_by(module, function, inst));
    let in_part: FxHashSet<Value> = marked.filter(|&(_, is_whole)| !is_whole).map(|(address, _)| address).collect();
    for (inst, intrinsic) in calls {
        if intrinsic.is_lifetime_marker() {
            lifetime_marker(module, function, inst, &in_part, &mut patch);
        } else if intrinsic.is_coro_end() && !function[inst].is_invoke() {
            let is_used = !uses.get_or_insert_with(|| Uses::new(function)).of(inst).is_empty();
            coro_end(&mut Builder::new(module, function, Origin::default()), inst, is_used, &mut patch);
        } else if let (Intrinsic::Ctlz | Intrinsic::Cttz, 1) | (Intrinsic::ObjectSize, 2 | 3) =
            (intrinsic, function[inst].args.len())
        {
            // These gained flags over time, which LLVM still fills in.
            function[inst].args.resize(intrinsic.signature().1.len(), Value::FALSE);
        }
    }
    patch.apply(function);
}

/// The address that a lifetime marker names, and whether it covers a whole alloca there.
fn marked_by(module: &Module, function: &Function, marker: Inst) -> Option<(Value, bool)> {
    let (size, address) = match *function[marker].call_args() {
        [Value::Int(_, size), address] => (size as u64, address),
        [address] => (u64::MAX, address),
        _ => return None,
    };
    let address = function.without_casts(address);
    let is_whole = matches!(function.definition(address),
        Some(&InstData { op: Op::Alloca { element, .. }, .. }) if size >= module.types.store_size(element));
    Some((address, is_whole))
}

/// Markers used to take a size, and any pointer. Now they take a whole alloca. Whatever has another kind of marker
/// loses all of its markers, which may cost bytes but keeps it alive.
fn lifetime_marker(
    module: &Module,
    function: &mut Function,
    inst: Inst,
    in_part: &FxHashSet<Value>,
    patch: &mut Patch,
) {
    let Some((address, _)) = marked_by(module, function, inst) else { return };
    if !in_part.contains(&address) {
        function[inst].args = [address].into_iter().collect();
        function[inst].attrs = Attributes::default();
    } else if function[inst].ty == Type::VOID && !function[inst].is_invoke() {
        patch.remove(inst);
    }
}

/// `coro.end` used to give the opposite of `coro.is_in_ramp`, and took no token, or in a draft the results themselves.
fn coro_end(builder: &mut Builder, inst: Inst, is_used: bool, patch: &mut Patch) {
    let data = builder.function[inst].clone();
    builder.origin = data.origin;
    let is_token = |results: &[Value]| matches!(*results, [only] if builder.type_of(only) == Type::TOKEN);
    if let [handle, unwind, ref results @ ..] = *data.call_args()
        && data.is(Intrinsic::CoroEnd)
        && !is_token(results)
    {
        let token = match results {
            [] => Value::NONE,
            results => {
                builder.intrinsic("results", Intrinsic::CoroEndResults, Type::TOKEN, results.iter().copied()).into()
            }
        };
        builder.function[inst].args = [handle, unwind, token].into_iter().collect();
        builder.function[inst].attrs = Attributes::default();
        patch.insert_before(inst, builder.take());
    }
    if data.ty == Type::I1 {
        (builder.function[inst].ty, builder.function[inst].name) = (Type::VOID, None);
        if is_used {
            let in_ramp = builder.intrinsic("in.ramp", Intrinsic::CoroIsInRamp, Type::I1, []);
            let resumed =
                builder.binary(data.name.as_deref().unwrap_or_default(), BinaryOp::Xor, in_ramp.into(), Value::TRUE);
            patch.replace_uses(inst.into(), resumed);
            patch.insert_after(inst, builder.take());
        }
    }
}

/// The first async coroutines named their context by value rather than by index, had no index in a suspend, and
/// passed it the callee's context, whose first word is the caller's, in place of a projection function.
pub(super) fn async_operands(module: &mut Module) {
    let coroutines: Vec<_> = module
        .definitions()
        .filter_map(|(_, f)| Some((Rc::clone(f), f.calls_of(Intrinsic::CoroIdAsync).next()?)))
        .collect();
    for (function, id) in coroutines {
        let mut function = Function::clone(&function);
        let mut context = function[id].as_coro_id_async().map_or(Value::NULL, |id| id.context_index);
        if let Value::Param(index) = context
            && module.type_of(&function, context) == Type::PTR
        {
            context = Value::Int(Type::I32, index.into());
            function[id].set_operand(view::CoroIdAsync::CONTEXT_INDEX, context);
        }
        for suspend in function.calls_of(Intrinsic::CoroSuspendAsync).collect::<Vec<_>>() {
            async_suspend(module, &mut function, suspend, context.as_int().unwrap_or(0));
        }
        module.define(function);
    }
}

fn async_suspend(module: &mut Module, function: &mut Function, suspend: Inst, context_index: i64) {
    if let [resume, context, ref call @ ..] = *function[suspend].call_args()
        && module.type_of(function, resume) == Type::PTR
    {
        let projection = if context.is_constant() { context } else { caller_context(module, function[suspend].origin) };
        let fixed = [Value::Int(Type::I32, context_index), resume, projection];
        function[suspend].args = fixed.into_iter().chain(call.iter().copied()).collect();
        function[suspend].attrs = Attributes::default();
    }
    // LLVM passes the function that a suspend calls as many operands as it takes, and ignores the rest.
    let callee = function[suspend].as_coro_suspend_async().and_then(|suspend| module.function_at(suspend.callee?));
    if let Some(callee) = callee.filter(|callee| !module.types.signature(callee.signature).variadic) {
        function[suspend].args.truncate(view::CoroSuspendAsync::FIRST_ARGUMENT + callee.params.len());
    }
}

fn caller_context(module: &mut Module, origin: Origin) -> Value {
    const NAME: &str = "coro.async.caller_context";
    Value::Global(module.find(NAME).unwrap_or_else(|| {
        let signature = module.types.function(Type::PTR, vec![Type::PTR]);
        let mut function = Function::new(Header::new(NAME, Linkage::Internal, origin), signature, &module.types);
        function.params[0].name = Some("callee".into());
        let entry = function.append_block("entry", origin);
        let mut builder = Builder::new(module, &mut function, origin);
        let caller = builder.load("caller", Type::PTR, Value::Param(0));
        builder.ret(Some(caller));
        builder.append_to(entry);
        module.define(function)
    }))
}
