//! Checks what coroscope *says* about a program, as the stage check does what the program *does*.
//!
//! The input stage is the truth. [`values`] and [`lines`] hold the debugger's run of each stage against the input's, and
//! [`reasons`] looks in the input for the path that each reason of a frame names. [`tree`] runs the Code view, and
//! [`attributes`] the stages at which a pass has just added or kept a promise.

mod accesses;
mod attributes;
mod lines;
mod paths;
mod printed;
mod reasons;
mod tree;
mod values;

pub use attributes::is_caught_lying;
pub use tree::Functions;

use coroscope_driver::{Compilation, Level, Version};
use coroscope_explain::Explainer;
use coroscope_interp::Ending;
use coroscope_interp::debug::Recording;
use coroscope_passes::SplitStep;
use std::fmt;
use std::ops::AddAssign;

/// The interpreter's steps in one run. Of a longer run, the start is checked.
const STEPS: u64 = 50_000;

/// Something false that was said.
#[derive(Debug)]
pub struct Falsehood {
    pub check: &'static str,
    pub text: String,
}

/// How many claims were found true. A check that compared nothing has shown nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Checked {
    pub values: usize,
    pub reasons: usize,
    pub lines: usize,
    /// Runs of the Code view's trees.
    pub trees: usize,
    /// Runs of a stage that has just added or kept attributes.
    pub attributes: usize,
}

/// Which stages to run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stages {
    Every,
    /// For a large program: this many, evenly spaced, with the last among them.
    AtMost(usize),
    /// For very many programs: the last, and the one that this number picks.
    LastAnd(usize),
}

/// The passes must have run to their end. A program that cannot be run has only its reasons checked.
pub fn check(compilation: &Compilation, stages: Stages) -> Result<Checked, Falsehood> {
    let falsehood = |check| move |text| Falsehood { check, text };
    let mut checked =
        Checked { reasons: reasons::check(compilation).map_err(falsehood("reasons"))?, ..Checked::default() };
    let Ok(mut input) = compilation.record(Version::default(), STEPS) else { return Ok(checked) };
    checked.values += printed::check(compilation, &mut input).map_err(falsehood("values"))?;
    let truth = values::Truth::of(compilation, &mut input);
    for (version, name) in versions(compilation, stages) {
        let located = |text| format!("after {name}, {text}");
        let mut run =
            compilation.record(version, STEPS).map_err(|_| falsehood("run")(located("nothing can run".into())))?;
        checked.lines += lines::check(compilation, &input, &run).map_err(located).map_err(falsehood("lines"))?;
        checked.values +=
            truth.check(compilation, &mut input, &mut run).map_err(located).map_err(falsehood("values"))?;
    }
    Ok(checked)
}

/// The attributes that a pass adds or keeps must hold. The input must run to its end without a stop.
pub fn check_attributes(compilation: &Compilation, stages: Stages) -> Result<Checked, Falsehood> {
    let attributes = attributes::check(compilation, stages).map_err(|text| Falsehood { check: "attributes", text })?;
    Ok(Checked { attributes, ..Checked::default() })
}

/// The trees of the Code view must do what their stages do.
pub fn check_trees(explainer: &Explainer, functions: Functions) -> Result<Checked, Falsehood> {
    let trees = tree::check(explainer, functions).map_err(|text| Falsehood { check: "trees", text })?;
    Ok(Checked { trees, ..Checked::default() })
}

/// Each version of the program that the debugger can show and that differs from the one before, with a name.
fn versions(compilation: &Compilation, wanted: Stages) -> Vec<(Version, String)> {
    let mut versions = Vec::new();
    for (stages, stage) in (1..).zip(&compilation.lowered().expect("the passes have run").stages) {
        let name = format!("{} (stage {stages})", stage.pass.name());
        for step in stage.effects.steps.iter().filter(|it| matches!(it.step, SplitStep::Frame | SplitStep::Spills)) {
            let version = Version { stages, midway: Some((step.function, step.step)) };
            versions.push((version, format!("the step \"{}\" of {name}", step.step.title())));
        }
        if !stage.effects.changes.is_empty() {
            versions.push((Version { stages, midway: None }, name));
        }
    }
    let count = versions.len().max(1);
    match wanted {
        Stages::Every => versions,
        Stages::AtMost(most) => versions.into_iter().rev().step_by(count.div_ceil(most)).rev().collect(),
        Stages::LastAnd(number) => {
            let picked = versions.into_iter().enumerate().filter(|&(at, _)| at == number % count || at == count - 1);
            picked.map(|(_, version)| version).collect()
        }
    }
}

/// A list of the user's own may hold any pass.
fn is_optimised(compilation: &Compilation) -> bool {
    compilation.options().level != Level::O0 || compilation.options().passes.is_some()
}

fn has_exited(run: &Recording) -> bool {
    matches!(run.outcome().ending, Ending::Exited(_))
}

impl AddAssign for Checked {
    fn add_assign(&mut self, more: Checked) {
        self.values += more.values;
        self.reasons += more.reasons;
        self.lines += more.lines;
        self.trees += more.trees;
        self.attributes += more.attributes;
    }
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Checked { values, reasons, lines, trees, attributes } = self;
        write!(
            f,
            "{values} values, {reasons} reasons and {lines} lines were true, {trees} runs of trees were right, \
             and {attributes} stages kept their attributes"
        )
    }
}
