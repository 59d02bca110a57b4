//! `async.execute` to a coroutine of its own, and the remaining `async` operations to those of the runtime.

use super::{Rewriter, coroutine};
use crate::attr::Attr;
use crate::tree::{Op, Value};
use crate::types::{I1, Signature};
use coroscope_ir::analysis::graph::NodeSet;
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) fn tasks(r: &mut Rewriter, items: &mut [Op]) {
    let (constants, mut tasks) = (constants(items), Vec::new());
    r.rewrite_all(items, &mut |r, op| {
        if op.is("async.execute") { tasks.push(outline(r, op, &constants)) } else { r.keep(op) }
    });
    for task in &mut tasks {
        r.turn_to(task);
        r.remark(
            "The task hands itself to the runtime and suspends, so that its caller gets its token at once.".into(),
        );
        coroutine::make(r, task, true);
    }
    r.rewrite_all(items, &mut to_runtime);
    r.rewrite_all(&mut tasks, &mut to_runtime);
    r.added.extend(tasks);
}

/// The operation that defines each number.
pub(super) type Constants = FxHashMap<Value, Op>;

pub(super) fn constants(items: &[Op]) -> Constants {
    let mut constants = Constants::default();
    for item in items {
        item.walk(&mut |op| {
            constants.extend(
                matches!(op.name(), "arith.constant" | "llvm.mlir.constant").then(|| (op.results[0], op.clone())),
            )
        });
    }
    constants
}

/// What an operation needs if it is to move into a function of its own.
pub(super) struct Captures {
    /// The values that it used from outside: each once, in the order of their first uses.
    pub passed: Vec<Value>,
    /// What it now uses in their place.
    pub params: Vec<Value>,
    /// Constants are defined again, and not passed.
    pub constants: Vec<Op>,
}

pub(super) fn detach(r: &mut Rewriter, op: &mut Op, constants: &Constants) -> Captures {
    let inner: FxHashSet<_> = op.inner_values().into_iter().collect();
    let mut outer = NodeSet::default();
    op.walk(&mut |op| outer.extend(op.uses().filter(|used| !inner.contains(used))));
    let own = |&value: &Value| (value, r.tables.values.push(r.tables.values[value].clone()));
    let mut copies: FxHashMap<_, _> = outer.iter().map(own).collect();
    let (cloned, passed): (Vec<Value>, Vec<Value>) = outer.into_iter().partition(|value| constants.contains_key(value));
    op.substitute(&mut copies);
    Captures {
        params: passed.iter().map(|value| copies[value]).collect(),
        constants: cloned.iter().map(|value| Op { results: vec![copies[value]], ..constants[value].clone() }).collect(),
        passed,
    }
}

/// Leaves a call in its place.
fn outline(r: &mut Rewriter, mut task: Op, constants: &Constants) -> Op {
    let Captures { passed, params, mut constants } = detach(r, &mut task, constants);
    let entry = task.regions.remove(0).remove(0);
    let payloads = entry.args.clone();
    let body = r.prepend(entry, params, &mut |r| {
        let (tokens, values) = task.operands.split_at(task.operands.len() - payloads.len());
        tokens.iter().for_each(|&token| _ = r.op("async.await", &[token]));
        values.iter().zip(&payloads).for_each(|(&value, &payload)| r.op("async.await", &[value]).results.push(payload));
        r.ops().append(&mut constants);
    });
    let name = r.fresh_symbol("async_execute_fn");
    let signature =
        Signature { params: r.tables.types(&passed), results: r.tables.types(&task.results), variadic: false };
    let mut function = r.new_function("func.func", &name, signature, body);
    function.attrs.set("sym_visibility", Attr::str("private"));

    let names: Vec<_> = passed.iter().map(|&value| format!("`%{}`", r.name(value))).collect();
    let taking = if names.is_empty() { String::new() } else { format!(", which takes {}", names.join(", ")) };
    r.remark(format!("The task's body moves into the coroutine `@{name}`{taking}."));
    r.op("func.call", &passed).results = task.results;
    r.set("callee", Attr::Symbol(name));
    function
}

/// An await that is left by now is outside any coroutine.
fn to_runtime(r: &mut Rewriter, mut op: Op) {
    match op.name() {
        "async.create_group" => op.rename("async.runtime.create_group"),
        "async.add_to_group" => op.rename("async.runtime.add_to_group"),
        "async.await" | "async.await_all" => {
            let name = r.name(op.operands[0]);
            r.remark(format!("This is no coroutine, so it cannot suspend: it blocks, and the runtime runs queued tasks until `%{name}` is ready."));
            r.op("async.runtime.await", &op.operands);
            let failed = r.value("failed", "async.runtime.is_error", &op.operands, I1);
            let yes = r.value("true", "arith.constant", &[], I1);
            r.set("value", Attr::bool(true));
            let fine = r.binary("fine", "arith.xori", failed, yes);
            r.op("cf.assert", &[fine]).attrs.set("msg", Attr::str("Awaited async operand is in error state"));
            return coroutine::load_payload(r, &op);
        }
        _ => {}
    }
    r.keep(op);
}
