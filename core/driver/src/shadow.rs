//! Finds a false attribute in a program in MLIR.
//!
//! Only the interpreter of IR checks what attributes promise, and only that of MLIR knows, for instance, the bounds of
//! a memref. So a program that makes promises is run by both: its translation follows the MLIR as a *shadow*. Each
//! attribute has kept its place in the MLIR text, so the shadow's stop points there.

use coroscope_interp::{Ending, Machine, Program};
use coroscope_ir::diag::{Code, Diagnostic};
use coroscope_ir::{Attribute, Convention, Module, Op};
use std::rc::Rc;

/// The shadow may take this many steps for each of the MLIR's, and [`SLICE`] more.
const SLOWDOWN: u64 = 50;
const SLICE: u64 = 1 << 18;

pub struct Shadow {
    machine: Machine,
    /// The bytes that it has printed, which are thrown away.
    printed: usize,
}

impl Shadow {
    /// A translation that promises nothing needs none.
    pub fn new(translation: &Module, linked: &Rc<Program>) -> Option<Shadow> {
        makes_promises(translation).then(|| Shadow { machine: Machine::new(linked), printed: 0 })
    }

    /// Catches up with a run of the MLIR that has done this `work` and `printed` so many bytes in all, and may have
    /// ended. If a promise was broken on the way there, gives the machine that stopped, and what it had printed.
    pub fn follow(&mut self, work: u64, printed: usize, has_ended: bool) -> Option<(&Machine, usize)> {
        let limit = work.saturating_mul(SLOWDOWN).saturating_add(SLICE);
        while self.machine.ending().is_none() && self.machine.work() < limit {
            self.machine.run(SLICE);
            self.printed += self.machine.take_output().size();
            if !has_ended && self.printed >= printed {
                break;
            }
        }
        let is_broken = broken_promise(self.machine.module(), self.machine.ending()?).is_some();
        (is_broken && self.printed <= printed).then_some((&self.machine, self.printed))
    }
}

/// Whether it has an attribute that a run can break, or a calling convention on which a call can be wrong.
pub(crate) fn makes_promises(module: &Module) -> bool {
    let mut functions = module.globals().filter_map(|(_, global)| global.as_function());
    let has_convention = functions.any(|function| {
        let mut calls = function.instructions().map(|(_, data)| &data.op);
        function.convention != Convention::Ccc
            || calls.any(|op| matches!(op, Op::Call(site) if site.convention != Convention::Ccc))
    });
    has_convention || promises(module).next().is_some()
}

fn promises(module: &Module) -> impl Iterator<Item = &Attribute> {
    let functions = module.globals().filter_map(|(_, global)| global.as_function());
    let lists = functions.flat_map(|it| it.instructions().map(|(_, data)| &data.attrs).chain([&it.attrs]));
    lists.flat_map(|list| list.sets()).flat_map(|set| set.iter()).filter(|it| it.kind.licence().is_some())
}

/// The stop of a run of `module`, if an attribute or a calling convention is what makes it one.
pub fn broken_promise<'e>(module: &Module, ending: &'e Ending) -> Option<&'e Diagnostic> {
    let Ending::Undefined(stop) = ending else { return None };
    let is_named = |promise: &Attribute| stop.labels.iter().any(|label| label.span == promise.span);
    (stop.code == Code::BrokenAttribute || promises(module).any(is_named)).then_some(stop)
}
