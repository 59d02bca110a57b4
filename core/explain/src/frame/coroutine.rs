//! Gathers what is known of one coroutine that was split: its input, its frame, and the body that was laid out.

use super::claims::Events;
use crate::source::SourceMap;
use coroscope_driver::{Compilation, Language};
use coroscope_ir::debug_info::{Access, Suspend};
use coroscope_ir::frame::Frame;
use coroscope_ir::{Function, Intrinsic, Module, Name, Origin, Symbol};
use coroscope_passes::{Choice, SplitStep};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// The module's tables, sorted once by what they are looked up by, so that many coroutines take linear time.
#[derive(Default)]
pub struct Index {
    accesses: FxHashMap<Origin, Vec<Access>>,
    pub suspends: FxHashMap<Origin, Suspend>,
    bodies: FxHashMap<Symbol, Rc<Function>>,
    /// The coroutines of which a call is elided.
    pub elided: FxHashSet<Name>,
}

pub struct Coroutine<'a> {
    pub symbol: Symbol,
    pub language: Language,
    pub source: SourceMap<'a>,
    pub index: &'a Index,
    pub input_module: &'a Module,
    /// As the front end made it.
    pub input: &'a Function,
    /// As coro-split laid it out.
    pub body: &'a Rc<Function>,
    pub frame: &'a Frame,
    /// The suspends that the optimiser has left, but for those of `std::suspend_never`.
    pub real_suspends: FxHashSet<Origin>,
    /// The suspends of `std::suspend_never` that it has left.
    pub idle_suspends: FxHashSet<Origin>,
}

impl Index {
    pub fn of(compilation: &Compilation) -> Index {
        let mut index = Index::default();
        let Some(lowering) = compilation.lowering() else { return index };
        let info = &*lowering.module.debug_info;
        info.accesses.iter().for_each(|&access| index.accesses.entry(access.before).or_default().push(access));
        index.suspends = info.suspends.iter().map(|(suspend, data)| (data.origin, suspend)).collect();
        let steps = lowering.stages.iter().flat_map(|stage| &stage.effects.steps);
        index.bodies =
            steps.filter(|it| it.step == SplitStep::Frame).map(|it| (it.function, it.body.clone())).collect();
        for decision in lowering.decisions() {
            if let Choice::Elide { callee, verdict: Ok(()), .. } = &decision.choice {
                index.elided.insert(callee.clone());
            }
        }
        index
    }
}

impl<'a> Coroutine<'a> {
    pub fn of(compilation: &'a Compilation, index: &'a Index, frame: &'a Frame) -> Option<Coroutine<'a>> {
        let (input_module, module) = (compilation.input()?, &compilation.lowering()?.module);
        let (symbol, info) = (input_module.find(&frame.function)?, &*module.debug_info);
        let body = index.bodies.get(&symbol)?;
        let never_suspends = |origin| {
            let awaiter = index.suspends.get(&origin).and_then(|&suspend| info.suspends[suspend].awaiter);
            awaiter.and_then(|awaiter| info.std_name(info.variables[awaiter].ty)) == Some("suspend_never")
        };
        let suspends = body.instructions().filter(|(_, data)| data.intrinsic().is_some_and(Intrinsic::is_suspend));
        let (idle_suspends, real_suspends) = suspends.map(|(_, data)| data.origin).partition(|&it| never_suspends(it));
        Some(Coroutine {
            symbol,
            language: compilation.language(),
            source: SourceMap { file: compilation.source(), module },
            index,
            input_module,
            input: input_module.function(symbol)?,
            body,
            frame,
            real_suspends,
            idle_suspends,
        })
    }

    /// Whether the user wrote IR, and so knows its terms.
    pub fn is_ir(&self) -> bool {
        matches!(self.language, Language::Llvm | Language::Mlir)
    }

    pub fn events(&self) -> Events<'a> {
        Events::new(self.input_module, self.input, &self.index.accesses)
    }
}
