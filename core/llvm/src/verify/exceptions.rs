//! Landingpads, the edges that lead to them, and `resume`.

use super::Checker;
use coroscope_ir::diag::{Code, Diagnostic};
use coroscope_ir::{Block, Clause, Inst, Op, TypeData, Value};

impl Checker<'_> {
    /// All landingpads and resumes of a function carry one type. Where a resume's value comes from is free.
    pub(super) fn exception_types(&mut self, is_whole: bool) {
        let function = self.function;
        let carriers: Vec<_> = function
            .instructions()
            .filter_map(|(inst, data)| match data.op {
                Op::LandingPad { .. } => Some((inst, data.ty)),
                Op::Resume => Some((inst, self.type_of(data.as_resume()?.exception))),
                _ => None,
            })
            .collect();
        let Some(&earliest) = carriers.first() else { return };
        if function.personality.is_none() {
            let message = format!("a function with a `{}` needs a personality", function[earliest.0].opcode());
            let error = self
                .error(Code::MissingPersonality, earliest.0, message)
                .with_label(self.header(function), "this has none");
            self.report(
                error.with_help(
                    "Write `personality ptr @__gxx_personality_v0` before the function's `{`, and declare it.",
                ),
            );
        }
        let first_pad = carriers.iter().copied().find(|&(inst, _)| function[inst].is_landingpad());
        let (first, expected) = first_pad.unwrap_or(earliest);
        for (inst, ty) in carriers {
            if ty != expected {
                let (opcode, other) = (function[inst].opcode(), function[first].opcode());
                let message = format!(
                    "this `{opcode}` has type {}, but the function's first `{other}` has {}",
                    self.name(ty),
                    self.name(expected)
                );
                self.report(self.error(Code::ExceptionType, inst, message).with_label(self.span(first), "the first"));
            } else if first_pad.is_none() && is_whole && function.personality.is_some() {
                let message =
                    "this `resume` is in a function with no landingpad, so its exception was caught elsewhere";
                self.report(Diagnostic::warning(Code::ResumeWithoutLandingpad, self.span(inst), message));
            }
            self.clauses(inst);
        }
    }

    fn clauses(&mut self, inst: Inst) {
        let data = &self.function[inst];
        let Op::LandingPad { cleanup, clauses } = &data.op else { return };
        let misfit = clauses.iter().zip(&data.args).find_map(|(clause, &arg)| {
            match (clause, &self.module.types[self.type_of(arg)]) {
                (Clause::Catch, TypeData::Pointer { .. }) => None,
                (Clause::Filter, &TypeData::Array(element, _)) if self.module.types.is_pointer(element) => None,
                (Clause::Filter, TypeData::Array(..)) if matches!(arg, Value::Zero(_)) => None,
                (Clause::Catch, _) => {
                    Some("a `catch` clause takes a pointer to a type's description, or `null` for any")
                }
                (Clause::Filter, _) => Some("a `filter` clause takes an array of pointers"),
            }
        });
        if let Some(message) = misfit {
            self.report(self.error(Code::LandingpadClauses, inst, message));
        } else if clauses.is_empty() && !cleanup {
            let error =
                self.error(Code::LandingpadClauses, inst, "a landingpad needs `cleanup` or at least one clause");
            self.report(error.with_help("`cleanup` stops for every exception; `catch ptr null` also handles it."));
        }
    }

    pub(super) fn exception_edges(&mut self) {
        let function = self.function;
        for &block in &function.order {
            let mut body = function[block].insts.iter().copied().filter(|&inst| !function[inst].is_phi());
            let Some(first) = body.next() else { continue };
            let late: Vec<_> = body.filter(|&inst| function[inst].is_landingpad()).collect();
            for &pad in &late {
                let error = self.error(
                    Code::LandingpadPlacement,
                    pad,
                    "a landingpad must be the first instruction of its block, after any phis",
                );
                self.report(error.with_label(self.span(first), "this comes before it"));
            }
            if late.is_empty() {
                self.edges_into(block, Some(first).filter(|&first| function[first].is_landingpad()));
            }
        }
    }

    fn edges_into(&mut self, block: Block, pad: Option<Inst>) {
        let (function, name) = (self.function, &self.function[block].name);
        if let Some(pad) = pad.filter(|_| block == function.entry()) {
            self.report(self.error(
                Code::LandingpadPlacement,
                pad,
                "the entry block cannot have a landingpad: nothing unwinds to it",
            ));
        }
        for from in self.cfg.predecessors(block).to_vec() {
            let inst = function.terminator(from);
            let invoke = function[inst].as_invoke();
            match pad {
                Some(pad) if invoke.is_none_or(|invoke| invoke.normal == block) => {
                    let message = format!(
                        "`{name}` begins with a landingpad, so only the unwind edge of an `invoke` may lead there"
                    );
                    self.report(
                        self.error(Code::LandingpadPlacement, inst, message)
                            .with_label(self.span(pad), "the landingpad"),
                    );
                }
                None if invoke.is_some_and(|invoke| invoke.unwind == block) => {
                    let error = self.error(
                        Code::LandingpadPlacement,
                        inst,
                        format!("the unwind block `{name}` does not begin with a landingpad"),
                    );
                    self.report(error.with_label(self.module.span(function[block].origin), "it needs one here"));
                }
                _ => {}
            }
        }
    }
}
