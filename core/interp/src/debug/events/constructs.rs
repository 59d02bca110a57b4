//! The constructs of Coro. They have no instruction of their own, so they are known by the text that is being run.

use super::{Action, Narrator, Taken};
use coroscope_ir::debug_info::ConstructKind;
use coroscope_ir::sort::sort_by_rank;
use coroscope_ir::{Module, Origin, debug_info::Construct};
use rustc_hash::FxHashMap;

pub struct Constructs {
    /// Each `await` and `for`, by where its call starts.
    calls: FxHashMap<u32, Construct>,
    /// Each `defer` and `return`, in the order of the text. None lies in another.
    statements: Vec<Construct>,
    /// The first `return` on each line.
    returns: FxHashMap<u32, Origin>,
    /// The `defer`s that are running: the activation, and the start of the statement.
    running: Vec<(u64, u32)>,
}

impl Constructs {
    pub fn new(module: &Module) -> Constructs {
        let (mut calls, mut statements) = (FxHashMap::default(), Vec::new());
        for &construct in &module.debug_info.constructs {
            match construct.kind {
                ConstructKind::Await | ConstructKind::For => _ = calls.insert(construct.span.start, construct),
                ConstructKind::Defer | ConstructKind::Return => statements.push(construct),
            }
        }
        sort_by_rank(&mut statements, |statement| statement.span.start.into());
        let returns = statements.iter().rev().filter(|statement| statement.kind == ConstructKind::Return);
        let returns = returns.filter_map(|it| Some((module.origins[it.origin].source_line?, it.origin))).collect();
        Constructs { calls, statements, returns, running: Vec::new() }
    }

    /// The `await` or the `for` that an instruction is a part of.
    pub fn of_call(&self, module: &Module, origin: Origin) -> Option<ConstructKind> {
        let span = module.span(origin);
        self.calls.get(&span.start).filter(|call| call.span == span).map(|call| call.kind)
    }
}

impl Narrator {
    pub(super) fn construct_of(&self, origin: Origin) -> Option<ConstructKind> {
        self.constructs.of_call(&self.program.module, origin)
    }

    /// Looks at a step before it is taken.
    pub(super) fn note_construct(&mut self, taken: Taken) {
        let Constructs { statements, returns, running, .. } = &mut self.constructs;
        if statements.is_empty() || taken.origin == Origin::default() {
            return;
        }
        let at = self.program.module.span(taken.origin).start;
        let before = statements[..statements.partition_point(|it| it.span.start <= at)].last();
        let statement = before.filter(|statement| at < statement.span.end);
        let entered = self.machine.activation(taken.depth).entered;
        running.truncate(running.partition_point(|&(activation, _)| activation <= entered));
        let was_running = running.pop_if(|(activation, _)| *activation == entered);
        let is_in_defer = statement.is_some_and(|statement| statement.kind == ConstructKind::Defer);
        if let Some(turn) = self.turns.last_mut().filter(|_| taken.coroutine.is_some()) {
            // `return 1;` has no instruction, so only the mark of its line shows that it is reached.
            for start in taken.body.starts[taken.index].expand().iter().flat_map(|&it| &taken.function[it].begins) {
                let found = returns.get(&start.line).copied();
                turn.returns_at = found.or(turn.returns_at.filter(|_| is_in_defer || !start.is_step));
            }
        }
        match statement {
            Some(&Construct { kind: ConstructKind::Defer, span, origin }) => {
                running.push((entered, span.start));
                if was_running != Some((entered, span.start)) {
                    self.add(origin, Action::Defer);
                }
            }
            Some(_) if taken.coroutine.is_some() => {
                self.turns.last_mut().into_iter().for_each(|turn| turn.returns_at = Some(taken.origin));
            }
            _ => {}
        }
    }
}
