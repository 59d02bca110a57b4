//! Checks that the [tree](coroscope_code::tree) of the Code view means what the IR means.
//!
//! `statements` and `expressions` lower each function's tree back to IR, and know only what the tree's types document.
//! The module of those functions must verify, and `runs` holds it against the stage that it came from. C++ leaves the
//! order of operands open, so all that is done once from left to right, and once from right to left.
//!
//! A run shows nothing about the paths that it does not take, so `coverage` looks for what the tree has left out.

mod coverage;
mod expressions;
mod runs;
mod statements;
mod variables;

use coroscope_code::tree::Tree;
use coroscope_driver::{Compilation, Language, Level, StageId};
use coroscope_explain::Explainer;
use coroscope_explain::names::is_from_library;
use coroscope_ir::analysis::coroutine_id;
use coroscope_ir::{Function, Global, Module};
use coroscope_llvm::verify;
use runs::Run;
use std::collections::hash_map::{Entry, HashMap};
use std::rc::Rc;

/// Which functions are replaced by their trees.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Functions {
    Every,
    /// Not those of the C++ library, of which each program has hundreds, and mostly the same ones.
    Own,
}

/// In which order the operands of an expression are evaluated.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Order {
    LeftToRight,
    RightToLeft,
}

/// By the address of the function, since stages share the functions that they do not change.
type Trees = HashMap<*const Function, Tree>;

/// Checks the input, the stage after coro-split and the last stage. Gives the number of runs that were compared.
pub fn check(explainer: &Explainer, wanted: Functions) -> Result<usize, String> {
    let (mut trees, mut runs) = (Trees::new(), 0);
    for stage in stages(explainer.compilation()) {
        runs += check_stage(explainer, stage, wanted, &mut trees).map_err(|text| format!("after {stage}, {text}"))?;
    }
    Ok(runs)
}

fn stages(compilation: &Compilation) -> Vec<StageId> {
    let input = if compilation.language() == Language::Mlir { StageId::Translate } else { StageId::Input };
    let split = compilation.stage_ids().find(|stage| stage.name() == "coro-split");
    // The input is the same at every level.
    let input = Some(input).filter(|_| compilation.options().level == Level::O0);
    let mut stages: Vec<StageId> = input.into_iter().chain(split).chain([StageId::Wasm]).collect();
    stages.dedup_by_key(|&mut stage| compilation.stages_at(stage));
    stages
}

fn check_stage(explainer: &Explainer, stage: StageId, wanted: Functions, trees: &mut Trees) -> Result<usize, String> {
    let module = explainer.module_at(stage.into()).ok_or("there is no module")?;
    let printer = explainer.printer(&module, stage.into()).ok_or("there is no printer")?;
    let is_wanted = |function: &Function| wanted == Functions::Every || !is_from_library(function.name());
    for (_, function) in module.definitions().filter(|(_, function)| is_wanted(function)) {
        if let Entry::Vacant(place) = trees.entry(Rc::as_ptr(function)) {
            let tree = place.insert(printer.tree(function));
            let named = |text| format!("in @{}, {text}", function.name());
            coverage::of_effects(function, tree).map_err(named)?;
            coverage::of_lines(function, &printer.function(function)).map_err(named)?;
        }
    }
    let replay = explainer.compilation().replay();
    let (expected, mut runs) = (Run::of_stage(&module, replay), 0);
    for order in [Order::LeftToRight, Order::RightToLeft] {
        let located = |text| format!("with operands {order:?}, {text}");
        let lowered = lower_all(&module, trees, order).map_err(located)?;
        // A library has no `main`, so it can only be verified.
        if let Some(expected) = &expected {
            expected.compare(&lowered, replay).map_err(located)?;
            runs += 1;
        }
    }
    Ok(runs)
}

fn lower_all(module: &Module, trees: &Trees, order: Order) -> Result<Module, String> {
    let mut lowered = module.clone();
    for (symbol, function) in module.definitions() {
        let Some(tree) = trees.get(&Rc::as_ptr(function)) else { continue };
        let again = statements::lower(&mut lowered, function, tree, order);
        // A pass may rightly break the rules for a front end's coroutines, and then its tree does too.
        let keeps_rules = coroutine_id(function).is_some() && verify::coroutine(module, function).is_empty();
        let problems = if keeps_rules { verify::coroutine } else { verify::structure }(&lowered, &again);
        if let Some(error) = problems.iter().find(|problem| problem.is_error()) {
            return Err(format!("the tree of @{} is not valid IR: {}", function.name(), error.message));
        }
        lowered.set(symbol, Some(Global::Function(again.into())));
    }
    Ok(lowered)
}
