//! Exercises about the passes: their order, and which of them is at fault.

use super::{Marked, failure, refused, require, rules};
use crate::run::Compiled;
use crate::{Order, Program};
use coroscope_driver::{Check, Options, Pass, StageId, Verdict};
use coroscope_explain::calls;

pub(super) fn mark_order(program: &Program, order: &Order, names: &[String]) -> Marked<String> {
    let passes: Vec<Pass> = names.iter().filter_map(|name| name.parse().ok()).collect();
    let times = |list: &[Pass], pass| list.iter().filter(|&it| it == pass).count();
    let is_rearranged = names.len() == order.passes.len()
        && order.passes.iter().all(|pass| times(&passes, pass) == times(&order.passes, pass));
    require(is_rearranged, || "The answer must hold exactly the given passes.".into())?;

    let options = Options { passes: Some(passes.into_iter().collect()), ..program.options };
    let compiled = Compiled::of(&program.with(options)).map_err(|refusal| refused(refusal, 0))?;
    let check = compiled.check();
    require(check.verdict == Verdict::Same, || format!("In this order, {}.", damage(&check)))?;
    let mut calls = compiled.lowering().module.definitions().flat_map(|(_, function)| function.instructions());
    if let Some(left) = calls.find_map(|(_, data)| data.intrinsic().filter(|it| it.is_coroutine())) {
        return Err(failure(format!("In this order, `{}` is still there after the last pass.", left.name())));
    }
    if let Some(function) = &order.inlined {
        calls::inlining(compiled.lowering(), function).map_err(|refusal| {
            failure(refusal.unwrap_or_else(|| format!("In this order, `@{function}` is not inlined.")))
        })?;
    }
    order.elided.iter().try_for_each(|function| rules::is_elided(&compiled, function))?;
    order.max_size.iter().try_for_each(|(function, size)| rules::fits(&compiled, function, *size).map(drop))?;
    Ok("This order lowers everything, and the program does what it did.".into())
}

/// What the stage check found.
fn damage(check: &Check) -> String {
    let error = check.diagnostics.iter().find(|diagnostic| diagnostic.is_error());
    error.map_or("the program does not come to an end".into(), |error| error.message.clone())
}

/// The pass that the stage check blames.
pub(super) struct Culprit {
    /// All that run, and the index of the one.
    passes: Vec<&'static str>,
    index: usize,
    damage: String,
}

impl Culprit {
    pub fn of(program: &Program) -> Result<Culprit, String> {
        let name = program.name();
        let check = Compiled::of(program).map_err(|refusal| format!("`{name}` is refused: {refusal}"))?.check();
        let passes: Vec<_> = program.passes().into_iter().map(StageId::name).collect();
        let index = passes.iter().position(|&pass| Some(pass) == check.culprit.map(StageId::name));
        let index =
            index.ok_or_else(|| format!("the stage check blames no pass for `{name}`; does it have a replay?"))?;
        Ok(Culprit { passes, index, damage: damage(&check) })
    }

    pub fn mark(&self, pass: &str) -> Marked<String> {
        match self.passes.iter().position(|&it| it == pass) {
            Some(index) if index == self.index => Ok(format!("The stage check agrees: {}.", self.damage)),
            Some(index) if index < self.index => {
                Err(failure(format!("After `{pass}` first runs, the program is valid and still does what it did.")))
            }
            Some(_) => Err(failure(format!("`{pass}` is handed a program that another pass breaks."))),
            None if pass.is_empty() => Err(failure("Pick one of the passes first.")),
            None => Err(failure("That is not one of the passes that run.")),
        }
    }
}
