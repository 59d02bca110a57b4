//! The passes that take a module down to the `llvm` dialect. They have MLIR's names, and run in its usual order.

mod arith;
mod async_calls;
mod building;
mod c_interface;
mod casts;
mod control;
mod coroutine;
mod counting;
mod functions;
mod loops;
mod memref;
mod outline;
mod parallel;
mod printing;
mod release;
mod rewriter;
mod structured;
mod unranked;

pub use parallel::MIN_TASK_SIZE;

use super::tree::Module;
use coroscope_ir::FrontRemark;
use coroscope_ir::diag::Diagnostic;
use rewriter::Rewriter;
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Pass {
    AsyncParallelFor,
    AsyncFuncToAsyncRuntime,
    AsyncToAsyncRuntime,
    ConvertLinalgToLoops,
    ConvertScfToCf,
    AsyncRuntimeRefCounting,
    AsyncRuntimeRefCountingOpt,
    ConvertAsyncToLlvm,
    ConvertVectorToLlvm,
    FinalizeMemrefToLlvm,
    ConvertArithToLlvm,
    ConvertFuncToLlvm,
    ConvertCfToLlvm,
    ReconcileUnrealizedCasts,
}

impl Pass {
    /// In the order that they run.
    pub const ALL: &[Pass] = Pass::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What the pass is for, in a sentence or two. Backticks mark code.
    pub(super) fn purpose(self) -> &'static str {
        match self {
            Pass::AsyncParallelFor => {
                "Cuts the iterations of an `scf.parallel` into blocks. The caller runs the first, starts a task for \
                 each of the others, and awaits them all."
            }
            Pass::AsyncFuncToAsyncRuntime => {
                "Makes each `async.func` a coroutine. It starts at once, on its caller's stack, and returns to the \
                 caller when it first has to wait."
            }
            Pass::AsyncToAsyncRuntime => {
                "Moves the body of each `async.execute` into a coroutine of its own. An `async.await` in a coroutine \
                 becomes a suspend point; anywhere else it blocks."
            }
            Pass::ConvertLinalgToLoops => {
                "Spells `linalg.fill`, and a copy of a view, out as one loop for each dimension."
            }
            Pass::ConvertScfToCf => "Turns loops and conditions, which hold regions, into blocks and branches.",
            Pass::AsyncRuntimeRefCounting => {
                "Gives each token, value and group one reference for each name that holds it. A name lets go after \
                 its last use, and the runtime frees what nobody holds."
            }
            Pass::AsyncRuntimeRefCountingOpt => {
                "Removes an `add_ref` and a `drop_ref` that cancel: a last use can hand its own reference on."
            }
            Pass::ConvertAsyncToLlvm => {
                "Turns `async.coro` operations into LLVM's coroutine intrinsics, `async.runtime` operations into calls \
                 of the runtime, and async types into pointers."
            }
            Pass::ConvertVectorToLlvm => "Turns `vector.print` into calls of the runtime.",
            Pass::FinalizeMemrefToLlvm => {
                "Turns each memref into a descriptor: a struct of two pointers, an offset, sizes and strides. Casts \
                 stand in wherever the other side is not converted yet."
            }
            Pass::ConvertArithToLlvm => "Turns arithmetic into that of the `llvm` dialect. An `index` is an `i64`.",
            Pass::ConvertFuncToLlvm => {
                "Turns functions and calls into those of the `llvm` dialect. A memref is passed field by field, and \
                 several results are returned as one struct."
            }
            Pass::ConvertCfToLlvm => "Turns branches, block arguments and assertions into those of the `llvm` dialect.",
            Pass::ReconcileUnrealizedCasts => {
                "Removes the casts that stood between converted and unconverted code. They now cancel in pairs."
            }
        }
    }

    pub fn run(self, module: &mut Module) -> Result<Vec<FrontRemark>, Vec<Diagnostic>> {
        let mut rewriter = Rewriter::new(&mut module.tables, &module.items);
        let (r, items) = (&mut rewriter, &mut module.items[..]);
        match self {
            Pass::AsyncParallelFor => parallel::split_loops(r, items),
            Pass::AsyncFuncToAsyncRuntime => coroutine::async_functions(r, items),
            Pass::AsyncToAsyncRuntime => outline::tasks(r, items),
            Pass::ConvertLinalgToLoops => r.rewrite_all(items, &mut loops::convert),
            Pass::ConvertScfToCf => r.rewrite_all(items, &mut structured::flatten),
            Pass::AsyncRuntimeRefCounting => counting::insert(r, items),
            Pass::AsyncRuntimeRefCountingOpt => counting::cancel(r, items),
            Pass::ConvertAsyncToLlvm => async_calls::convert(r, items),
            Pass::ConvertVectorToLlvm => r.rewrite_all(items, &mut printing::convert),
            Pass::FinalizeMemrefToLlvm => memref::convert(r, items),
            Pass::ConvertArithToLlvm => r.rewrite_all(items, &mut arith::convert),
            Pass::ConvertFuncToLlvm => functions::convert(r, items),
            Pass::ConvertCfToLlvm => control::convert(r, items),
            Pass::ReconcileUnrealizedCasts => {}
        }
        if !r.errors.is_empty() {
            return Err(rewriter.errors);
        }
        module.items.append(&mut r.added);
        for item in &mut module.items {
            item.substitute(&mut r.replaced);
            casts::cancel(r, item, self == Pass::ReconcileUnrealizedCasts);
        }
        if rewriter.errors.is_empty() { Ok(rewriter.remarks) } else { Err(rewriter.errors) }
    }
}
