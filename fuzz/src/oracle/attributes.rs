//! The attributes that infer-attrs adds, and those that coro-split keeps, hold in a run.
//!
//! The stage check runs the module after each pass's last change. At `-O2` that is too late, as most functions have by
//! then been inlined, and their attributes are gone. So this runs the stages that come right after the change.

use super::Stages;
use coroscope_driver::{Compilation, Pass};
use coroscope_interp::{Ending, Machine, Program};
use coroscope_ir::Module;
use coroscope_ir::diag::{Code, Diagnostic};

const STEPS: u64 = 2_000_000;

/// Whether a run of the input stops at a false attribute. No pass owes such a program anything.
pub fn is_caught_lying(compilation: &Compilation) -> bool {
    compilation.input().and_then(|input| stop(compilation, input)).is_some_and(|it| it.code == Code::BrokenAttribute)
}

/// Gives the number of stages that it ran.
pub fn check(compilation: &Compilation, stages: Stages) -> Result<usize, String> {
    let Some(lowering) = compilation.lowered() else { return Ok(0) };
    let of = |pass| Vec::from_iter((1..).zip(&lowering.stages).filter(|(_, stage)| stage.pass == pass));
    let (splits, inferences) = (of(Pass::CORO_SPLIT), of(Pass::INFER_ATTRS));
    let step = match stages {
        Stages::Every => 1,
        Stages::AtMost(most) => inferences.len().div_ceil(most),
        Stages::LastAnd(_) => inferences.len(),
    };
    let chosen: Vec<_> = splits.into_iter().chain(inferences.into_iter().rev().step_by(step.max(1))).collect();
    for &(count, stage) in &chosen {
        if let Some(stop) = stop(compilation, &lowering.module_at(count)) {
            let function = lowering.module.symbol_name(stage.functions[0]);
            return Err(format!(
                "after {} on @{function}: {}",
                stage.pass.name(),
                compilation.source().render(&stop, false)
            ));
        }
    }
    Ok(chosen.len())
}

fn stop(compilation: &Compilation, module: &Module) -> Option<Diagnostic> {
    let mut machine = Machine::new(&Program::new(module, compilation.replay()).ok()?);
    machine.run(STEPS);
    if let Ending::Undefined(stop) = machine.into_outcome().ending { Some(stop) } else { None }
}
