//! Runs a plan, callees first, and verifies whatever each stage changed.

use super::{Effects, Lowering, Pass, Plan, Stage};
use crate::analysis::callees_first;
use crate::diag::{Code, Diagnostic, limits};
use crate::ir::{Module, Symbol};
use crate::pass::PassContext;
use crate::verify;

/// Lowers a module that [`super::read`] accepted.
pub fn lower(module: Module, plan: &Plan) -> Lowering {
    let mut driver =
        Driver { module, stages: Vec::new(), inline_budget: limits::INLINED_INSTRUCTIONS, optimise: plan.optimise };
    let failure = driver.run(plan).err();
    Lowering { module: driver.module, stages: driver.stages, failure }
}

struct Driver {
    module: Module,
    stages: Vec<Stage>,
    inline_budget: usize,
    optimise: bool,
}

impl Driver {
    fn run(&mut self, plan: &Plan) -> Result<(), Diagnostic> {
        let mut done = Vec::new();
        for group in &plan.groups {
            for mut component in callees_first(&self.module) {
                for (index, &pass) in group.iter().enumerate() {
                    let round = done.iter().chain(&group[..index]).filter(|&&earlier| earlier == pass).count();
                    self.stage(pass, round, &mut component)?;
                }
            }
            done.extend(group);
        }
        Ok(())
    }

    /// Clones join the component that they were made in, so that the group's later passes run on them too.
    fn stage(&mut self, pass: Pass, round: usize, component: &mut Vec<Symbol>) -> Result<(), Diagnostic> {
        let (module, inline_budget) = (&mut self.module, &mut self.inline_budget);
        let mut context = PassContext { module, inline_budget, optimise: self.optimise, effects: Effects::default() };
        let outcome = component.iter().try_for_each(|&function| pass.run(&mut context, function));
        let effects = context.effects;
        if effects.changes.is_empty() && effects.remarks.is_empty() {
            return outcome;
        }
        let outcome = outcome.and_then(|()| self.check(pass, &effects));
        let functions = component.clone();
        component.extend(effects.clones.iter().map(|&(clone, _)| clone));
        self.stages.push(Stage { pass, round, functions, effects });
        outcome
    }

    fn check(&self, pass: Pass, effects: &Effects) -> Result<(), Diagnostic> {
        for function in effects.changes.iter().filter_map(|change| change.after.as_ref()?.as_function()) {
            if let Some(broken) = verify::structure(&self.module, function).into_iter().find(Diagnostic::is_error) {
                let message = format!("{} broke `@{}`: {}", pass.name(), function.name(), broken.message);
                return Err(Diagnostic::error(Code::Internal, broken.span, message));
            }
        }
        Ok(())
    }
}
