//! Notes what the source does to its variables, also where no instruction is made for it, as in `let left = n;`.
//!
//! The notes are [marks](coroscope_ir::marks), which move along while the function is tidied. A read or a write travels
//! as a mark too, and at the end becomes an entry of the table's list of accesses.

use super::Emitter;
use super::variables::table;
use coroscope_ir::debug_info::{Access, AccessKind, Role, SuspendData, SuspendKind, Variable};
use coroscope_ir::diag::Span;
use coroscope_ir::marks::{Body, Loss, Mark, State, Subject};
use coroscope_ir::{Block, Intrinsic, Origin, Symbol, Value, derived_name};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub(super) struct Notes {
    /// Each mark, with its block and the number of instructions that come before it there.
    marks: Vec<(Block, usize, Mark)>,
    accesses: FxHashMap<Origin, (Variable, AccessKind)>,
    /// The variables that the compiler has added.
    pub hidden: Vec<Variable>,
    /// Those of them that are one value, which is used for nothing else.
    pub pinned: FxHashMap<Value, Variable>,
    /// By where a suspend's instruction says that it is: its kind, and its whole text.
    pub suspends: FxHashMap<u32, (SuspendKind, Span)>,
}

impl Emitter<'_> {
    /// From here on, the variable has this value or address.
    pub(super) fn note_state(&mut self, variable: Variable, state: State) {
        self.note(Mark::own(Subject::Variable(variable, None), state));
    }

    pub(super) fn note_access(&mut self, variable: Variable, kind: AccessKind, span: Span) {
        let origin = self.build.module.new_origin(span);
        self.notes.accesses.insert(origin, (variable, kind));
        self.note(Mark::own(Subject::Place, State::Place(origin)));
    }

    /// The same for the compiler's own variables, whose place is that of the code at hand.
    pub(super) fn note_hidden_access(&mut self, variable: Variable, kind: AccessKind) {
        self.note_access(variable, kind, self.build.module.span(self.build.origin));
    }

    fn note(&mut self, mark: Mark) {
        let block = self.current_block();
        self.build.append_to(block);
        self.notes.marks.push((block, self.build.function[block].insts.len(), mark));
    }

    /// Gives each mark to the instruction that was built next. The blocks must be as they were built.
    pub(super) fn anchor_notes(&mut self) {
        self.build.append_to(self.current_block());
        let function = &mut *self.build.function;
        for (block, index, mark) in self.notes.marks.drain(..) {
            function.marks.push(function[block].insts[index], mark);
        }
    }

    /// Completes the marks and the table, once each instruction has an origin of its own.
    pub(super) fn finish_notes(&mut self, symbol: Symbol) {
        let (module, function, notes) = (&mut *self.build.module, &mut *self.build.function, &self.notes);
        function.settle_marks();
        for (_, inst) in function.placed().collect::<Vec<_>>() {
            let (before, own_span) = (function[inst].origin, module.span(function[inst].origin));
            let mut accesses = Vec::new();
            for mark in function.marks.take(inst) {
                match mark.state {
                    State::Place(origin) => accesses.push((notes.accesses[&origin], module.span(origin))),
                    State::Lost(_) => function.marks.push(inst, mark.with(State::Lost(Loss::Unused))),
                    _ => function.marks.push(inst, mark),
                }
            }
            let read = function[inst].args.iter().filter_map(|operand| notes.pinned.get(operand));
            accesses.extend(read.map(|&variable| ((variable, AccessKind::Read), own_span)));
            let access = |((variable, kind), span)| Access { variable, kind, before, span };
            table(module).accesses.extend(accesses.into_iter().map(access));

            if function[inst].intrinsic().is_some_and(Intrinsic::is_suspend) {
                let noted = notes.suspends.get(&own_span.start).filter(|_| !function[inst].is_final_suspend());
                let (kind, span) = noted.copied().unwrap_or((SuspendKind::Final, own_span));
                table(module).suspends.push(SuspendData { kind, origin: before, span: Some(span), awaiter: None });
            }
        }
        function.mark_suspends();
        let variables = self.variables.iter().chain(&notes.hidden).copied().collect();
        function.marks.bodies =
            vec![Body { function: symbol, origin: function.header.origin, variables, caller: None }];
        self.rename_namesakes();
    }

    /// The result of an addition is called `%sum`, unless a variable is.
    fn rename_namesakes(&mut self) {
        let (module, function) = (&*self.build.module, &mut *self.build.function);
        let taken: FxHashSet<&str> = self.source.locals.iter().map(|local| local.name.text).collect();
        let is_users = |origin: Origin| {
            let role = module.origins[origin].variable.map(|variable| module.debug_info.variables[variable].role);
            matches!(role, Some(Role::Parameter | Role::Local))
        };
        let params = function.params.iter_mut().map(|param| (&mut param.name, param.origin));
        for (name, origin) in params.chain(function.insts.values_mut().map(|data| (&mut data.name, data.origin))) {
            if let Some(name) = name.as_mut().filter(|name| taken.contains(&name[..]) && !is_users(origin)) {
                *name = derived_name(name, "tmp");
            }
        }
    }
}
