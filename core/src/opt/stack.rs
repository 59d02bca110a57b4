//! How many bytes of locals the optimiser may still add to each function's stack frame.
//!
//! Inlining and heap elision both give the caller new locals, which it then holds during all its other calls. A
//! program that fits the stack at `-O0` should fit at `-O2` too, so both passes pay for those bytes from one budget:
//!
//! - A function that is on the stack at most once pays from an amount that the whole module shares.
//! - A recursive one pays for each byte at every level, so it may only double the locals that it came with.

use crate::analysis::recursive_functions;
use crate::ir::{AttrKind, Function, Module, Op, Symbol};
use crate::remark::NoStack;
use rustc_hash::FxHashMap;

/// For one callee's locals, or one frame.
const LARGEST: u64 = 16 << 10;
/// A sixteenth of the stack.
const SHARED: u64 = 512 << 10;
/// About what a call takes on the engine's own stack, so even a recursive function without locals may have this.
const LEAST: u64 = 32;
/// A coroutine's own locals are in its frame and give no measure. Long chains of coroutines are made of tail calls.
const FOR_COROUTINE: u64 = 256;

#[derive(Default)]
pub struct StackBudget {
    shared: u64,
    of_recursive: FxHashMap<Symbol, u64>,
}

impl StackBudget {
    pub fn new(module: &Module) -> StackBudget {
        let allowance = |symbol| {
            let function = module.function(symbol)?;
            let is_coroutine = function.has(AttrKind::PresplitCoroutine);
            Some((
                symbol,
                if is_coroutine { FOR_COROUTINE } else { local_bytes(module, function).clamp(LEAST, LARGEST) },
            ))
        };
        StackBudget {
            shared: SHARED,
            of_recursive: recursive_functions(module).into_iter().filter_map(allowance).collect(),
        }
    }

    /// A clone is recursive if the function that it was cut from is.
    pub fn inherit(&mut self, clone: Symbol, source: Symbol) {
        self.of_recursive.extend(self.of_recursive.get(&source).map(|&left| (clone, left)));
    }

    pub fn spend(&mut self, function: Symbol, bytes: u64) -> Result<(), NoStack> {
        let (left, refusal) = match self.of_recursive.get_mut(&function) {
            _ if bytes > LARGEST => return Err(NoStack::TooLarge { bytes, limit: LARGEST }),
            Some(left) => (left, NoStack::Recursive { bytes }),
            None => (&mut self.shared, NoStack::Spent { bytes, limit: SHARED }),
        };
        *left = left.checked_sub(bytes).ok_or(refusal)?;
        Ok(())
    }
}

/// The size of a function's fixed `alloca`s, and of its copies of `byval` arguments.
pub fn local_bytes(module: &Module, function: &Function) -> u64 {
    let size = |ty| module.types.layout(ty).size;
    let copies =
        (0..function.params.len()).filter_map(|index| function.attrs.param(index).ty(AttrKind::ByVal).map(size));
    let allocas = function.instructions().filter_map(|(_, data)| match data.op {
        Op::Alloca { element, align } => {
            Some(size(element).saturating_mul(data.args[0].as_int()?.try_into().ok()?).max(align))
        }
        _ => None,
    });
    copies.chain(allocas).fold(0, u64::saturating_add)
}
