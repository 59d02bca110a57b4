//! `scf.parallel` to tasks. The iterations are numbered from 0, as if there were one counter, and cut into blocks:
//!
//! ```text
//! scf.parallel (%i, %j) = … {           scf.if %total > %size {
//!   body                          =>      scf.for %begin = %size to %total step %size {
//! }                                         async.execute { call @parallel_compute_fn(%begin, %begin + %size) }
//!                                         }
//!                                         call @parallel_compute_fn(0, %size)
//!                                         async.await_all
//!                                       } else {
//!                                         call @parallel_compute_fn(0, %total)
//!                                       }
//! ```
//!
//! The blocks have the sizes that MLIR's pass gives them by default. The caller starts all the tasks itself, as with
//! MLIR's `async-dispatch=false`, so one thread runs the iterations in their order.

use super::Rewriter;
use super::outline::{self, Captures, Constants};
use crate::attr::Attr;
use crate::tree::{Op, Region, Value};
use crate::types::{Signature, Type};

/// The fewest iterations in a block. A loop with no more than these starts no task.
pub const MIN_TASK_SIZE: i64 = 1000;

/// Four for each of the eight workers that MLIR's pass expects, so that none is idle for long.
const MOST_BLOCKS: i64 = 32;

pub(super) fn split_loops(r: &mut Rewriter, items: &mut [Op]) {
    let mut constants = outline::constants(items);
    // Only the outermost of several loops is split.
    let is_kept = |op: &Op| !op.is("scf.parallel") || obstacle(op).is_some();
    for item in items {
        r.rewrite(item, is_kept, &mut |r, op| match op.is("scf.parallel").then(|| obstacle(&op)) {
            Some(None) => split(r, op, &mut constants),
            reason => {
                reason
                    .flatten()
                    .into_iter()
                    .for_each(|why| r.remark(format!("This `scf.parallel` stays a loop: {why}.")));
                r.keep(op);
            }
        });
    }
}

/// Why the body of a loop cannot move into a function of its own.
fn obstacle(parallel: &Op) -> Option<String> {
    // In a coroutine, an await suspends and an assertion fails the results. In a plain function they block and abort.
    const BOUND: [&str; 5] = ["async.", "cf.assert", "llvm.intr.coro.", "llvm.intr.vastart", "llvm.landingpad"];
    if !parallel.results.is_empty() {
        return Some("each iteration adds to a reduction".into());
    }
    let mut bound = None;
    parallel
        .walk(&mut |op| bound = bound.or(Some(op.name()).filter(|name| BOUND.iter().any(|it| name.starts_with(it)))));
    bound.map(|name| format!("its `{name}` could mean something else in another function"))
}

fn split(r: &mut Rewriter, parallel: Op, constants: &mut Constants) {
    let [zero, one] = [0, 1].map(|number| r.int(number, Type::Index));
    constants.insert(one, r.ops().last().expect("it was just built").clone());
    let ([starts, ends, steps], _) = parallel.parallel_operands(parallel.body()[0].args.len());
    let counts: Vec<_> = (0..starts.len()).map(|at| trip_count(r, [starts[at], ends[at], steps[at]], zero)).collect();
    let total = counts[1..].iter().fold(counts[0], |product, &count| r.binary("total", "arith.muli", product, count));
    let [most_blocks, least_size] = [MOST_BLOCKS, MIN_TASK_SIZE].map(|number| r.int(number, Type::Index));
    let share = r.binary("share", "arith.ceildivui", total, most_blocks);
    let size = r.binary("block_size", "arith.maxui", share, least_size);

    let compute = Compute::outline(r, parallel, &counts, one, constants);
    r.remark(format!(
        "The loop's body moves into `@{}`, which runs a block of iterations. A block has at least {MIN_TASK_SIZE}, and \
         there are at most {MOST_BLOCKS} blocks. Each but the first is a task.",
        compute.name
    ));
    let is_long = r.compare("is_long", "arith.cmpi", "ugt", total, size);
    let in_tasks = region(r, Vec::new(), "scf.yield", &mut |r| {
        let rest = r.binary("rest", "arith.subi", total, size);
        let tasks = r.binary("tasks", "arith.ceildivui", rest, size);
        let group = r.value("group", "async.create_group", &[tasks], Type::AsyncGroup);
        let begin = r.tables.value("begin", Type::Index, r.origin);
        let start_task = region(r, vec![begin], "scf.yield", &mut |r| {
            let next = r.binary("next", "arith.addi", begin, size);
            let end = r.binary("end", "arith.minui", next, total);
            let task = region(r, Vec::new(), "async.yield", &mut |r| compute.call(r, begin, end));
            let token = r.value("token", "async.execute", &[], Type::AsyncToken);
            r.ops().last_mut().expect("it was just built").regions.push(task);
            r.value("rank", "async.add_to_group", &[token, group], Type::Index);
        });
        r.op("scf.for", &[size, total, size]).regions.push(start_task);
        compute.call(r, zero, size);
        r.op("async.await_all", &[group]);
    });
    let at_once = region(r, Vec::new(), "scf.yield", &mut |r| compute.call(r, zero, total));
    r.op("scf.if", &[is_long]).regions = vec![in_tasks, at_once];
}

/// How many values one counter takes.
fn trip_count(r: &mut Rewriter, [start, end, step]: [Value; 3], zero: Value) -> Value {
    let (has_any, distance) =
        (r.compare("has_any", "arith.cmpi", "slt", start, end), r.binary("range", "arith.subi", end, start));
    let count = r.binary("steps", "arith.ceildivui", distance, step);
    r.value("count", "arith.select", &[has_any, count, zero], Type::Index)
}

/// A region of one block, which ends in `exit`.
fn region(r: &mut Rewriter, args: Vec<Value>, exit: &str, build: &mut dyn FnMut(&mut Rewriter)) -> Region {
    let entry = r.block("entry", args);
    r.region(entry, &mut |r| {
        build(r);
        r.op(exit, &[]);
    })
}

/// The function that runs the iterations from one number up to another.
struct Compute {
    name: coroscope_ir::Name,
    /// What it takes besides those two numbers.
    captured: Vec<Value>,
}

impl Compute {
    fn outline(r: &mut Rewriter, mut parallel: Op, counts: &[Value], one: Value, constants: &Constants) -> Compute {
        let [begin, end, number] =
            ["begin", "end", "iteration"].map(|name| r.tables.value(name, Type::Index, r.origin));
        let mut body = parallel.regions.remove(0).remove(0);
        body.ops.last_mut().expect("a block ends in a terminator").rename("scf.yield");
        let (counters, ([starts, _, steps], _)) = (body.args.clone(), parallel.parallel_operands(counts.len()));
        let body = r.prepend(body, vec![number], &mut |r| {
            // The counters are the digits of the iteration's number, each in the base of its own count.
            let mut rest = number;
            for (at, &counter) in counters.iter().enumerate().rev() {
                let mut digit = rest;
                if at > 0 {
                    digit = r.binary("digit", "arith.remui", rest, counts[at]);
                    rest = r.binary("rest", "arith.divui", rest, counts[at]);
                }
                let offset = r.binary("offset", "arith.muli", digit, steps[at]);
                r.op("arith.addi", &[starts[at], offset]).results.push(counter);
            }
        });
        let mut block = Op { regions: vec![body], ..Op::new("scf.for", &[begin, end, one], r.origin) };
        let Captures { passed, params, constants: mut ops } = outline::detach(r, &mut block, constants);
        ops.push(block);

        let signature = Signature { params: r.tables.types(&params), ..Signature::default() };
        let body = region(r, params, "func.return", &mut |r| r.ops().append(&mut ops));
        let name = r.fresh_symbol("parallel_compute_fn");
        let mut function = r.new_function("func.func", &name, signature, body);
        function.attrs.set("sym_visibility", Attr::str("private"));
        r.added.push(function);
        Compute { name, captured: passed.into_iter().filter(|&value| value != begin && value != end).collect() }
    }

    fn call(&self, r: &mut Rewriter, begin: Value, end: Value) {
        r.op("func.call", &[&[begin, end], &self.captured[..]].concat());
        r.set("callee", Attr::Symbol(self.name.clone()));
    }
}
