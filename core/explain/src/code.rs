//! The Code view of a whole stage: which functions are shown, and what [`coroscope_code`] must know of the passes'
//! decisions to write them as C++.

use crate::explainer::Context;
use crate::frame;
use crate::functions::FunctionKind;
use crate::names;
use coroscope_code::{Catalog, Coroutine, Printer};
use coroscope_driver::{Language, StageId, Stop};
use coroscope_ir::frame::CloneRole;
use coroscope_ir::{AttrKind, Global, Module, Symbol};
use coroscope_passes::{Choice, SplitStep};
use rustc_hash::FxHashMap;
use std::fmt;

/// The most functions that a message lists.
const LISTED: usize = 20;

/// Why there is no text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoCode {
    /// The source has an error.
    InvalidSource,
    /// One of MLIR's passes is asked for.
    StillMlir,
    /// No function has this name at the stage. The others are the names of the user's functions.
    NoSuchFunction(String, Vec<String>),
}

impl fmt::Display for NoCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            NoCode::InvalidSource => f.write_str("the source has an error"),
            NoCode::StillMlir => f.write_str("the Code view starts at mlir-translate, where MLIR becomes LLVM IR"),
            NoCode::NoSuchFunction(wanted, known) => {
                write!(f, "no function is named `{wanted}` at this stage; ")?;
                let more = if known.len() > LISTED { ", …" } else { "" };
                match &known[..known.len().min(LISTED)] {
                    [] => f.write_str("there is none"),
                    listed => write!(f, "there are {}{more}", listed.join(", ")),
                }
            }
        }
    }
}

pub(crate) fn catalog(Context { compilation, lowering, source, functions, .. }: Context) -> Catalog {
    let steps = lowering.stages.iter().flat_map(|stage| &stage.effects.steps);
    let bodies: FxHashMap<_, _> =
        steps.filter(|it| it.step == SplitStep::Frame).map(|it| (it.function, &it.body)).collect();
    let (mut roles, mut clones) = (FxHashMap::<Symbol, CloneRole>::default(), FxHashMap::<Symbol, Vec<_>>::default());
    for decision in lowering.decisions() {
        if let Choice::Clone { symbol, role, .. } = decision.choice {
            let role = functions.parent(symbol).and_then(|parent| roles.get(&parent).copied()).unwrap_or(role);
            roles.insert(symbol, role);
            clones.entry(functions.original(symbol)).or_default().push((symbol, role));
        }
    }
    let coroutine = |(symbol, layout): (Symbol, &std::rc::Rc<_>)| {
        let (labels, clones) = (frame::slot_labels(source, compilation.language(), layout), clones.remove(&symbol));
        let body = (*bodies.get(&symbol)?).clone();
        Some(Coroutine { symbol, layout: layout.clone(), body, clones: clones.unwrap_or_default(), labels })
    };
    let (coroutines, input) = (lowering.frames().filter_map(coroutine).collect(), compilation.input());
    Catalog::new(input.unwrap_or(source.module), source.module, coroutines, compilation.language() == Language::Coro)
}

/// `module` is that of the stop, or of any later one.
pub(crate) fn printer<'a>(context: Context<'a>, module: &'a Module, stop: Stop) -> Printer<'a> {
    let compilation = context.compilation;
    let mut up_to_here = compilation.stage_ids().take_while(|&stage| stage != stop.stage).chain([stop.stage]);
    let is_before_clones = stop.step.is_some_and(|step| step + 1 < Stop::STEPS.len());
    Printer {
        module,
        input: compilation.input().unwrap_or(module),
        source: compilation.source(),
        catalog: context.catalog.get_or_init(|| catalog(context)),
        is_split: up_to_here.any(|stage| stage.name() == "coro-split") && !is_before_clones,
    }
}

/// The whole module at a stop. At a step of coro-split, every coroutine is at that step.
pub(crate) fn module_at(Context { compilation, lowering, functions, .. }: Context, stop: Stop) -> Option<Module> {
    let mut module = compilation.module_at(stop.stage)?;
    let stages = lowering.stages.iter().filter(|stage| StageId::from(*stage) == stop.stage);
    let Some(wanted) = stop.step.filter(|step| step + 1 < Stop::STEPS.len()) else { return Some(module) };
    for step in stages.flat_map(|stage| &stage.effects.steps).filter(|step| step.step as usize == wanted) {
        module.set(step.function, Some(Global::Function(step.body.clone())));
    }
    for (symbol, _) in &functions.entries {
        if functions.parent(*symbol).is_some() {
            module.set(*symbol, None);
        }
    }
    Some(module)
}

pub(crate) fn text(context: Context, stop: Stop, wanted: Option<&str>) -> Result<String, NoCode> {
    if matches!(stop.stage, StageId::Mlir(_)) {
        return Err(NoCode::StillMlir);
    }
    let module = module_at(context, stop).ok_or(NoCode::InvalidSource)?;
    let mut shown = match wanted {
        Some(wanted) => named(context, &module, wanted),
        None => by_default(context, &module),
    };
    if let Some(wanted) = wanted.filter(|_| shown.is_empty()) {
        let own = present(context, &module).filter(|&(_, kind)| kind != FunctionKind::Library);
        let name = |(symbol, _)| names::short_name(&module, module.symbol_name(symbol));
        return Err(NoCode::NoSuchFunction(wanted.into(), own.map(name).collect()));
    }
    // A reader looks for `main` at the end.
    coroscope_ir::sort::sort_by_rank(&mut shown, |&symbol| (&**module.symbol_name(symbol) == "main").into());
    let printer = printer(context, &module, stop);
    let has_layouts = stop.step.is_some_and(|step| step >= SplitStep::Frame as usize);
    let is_laid_out = |&symbol: &Symbol| has_layouts || printer.is_split && !is_presplit(&module, symbol);
    Ok(printer.program(&shown, &shown.iter().copied().filter(is_laid_out).collect::<Vec<_>>()))
}

fn is_presplit(module: &Module, symbol: Symbol) -> bool {
    module.function(symbol).is_some_and(|function| function.has(AttrKind::PresplitCoroutine))
}

/// The functions that have a body at this stage: coroutines first, each followed by its clones.
fn present<'a>(context: Context<'a>, module: &'a Module) -> impl Iterator<Item = (Symbol, FunctionKind)> {
    let has_body = |symbol| module.function(symbol).is_some_and(|function| !function.is_declaration());
    context
        .functions
        .entries
        .iter()
        .filter(move |(symbol, _)| has_body(*symbol))
        .map(|(symbol, entry)| (*symbol, entry.kind))
}

/// A name in the source takes in the clones. One in the IR, or one that the Code view gave a clone, does not.
fn named(context: Context, module: &Module, wanted: &str) -> Vec<Symbol> {
    let printer = printer(context, module, Stop::default());
    let is_meant = |&symbol: &Symbol| {
        let (name, original) = (module.symbol_name(symbol), module.symbol_name(context.functions.original(symbol)));
        let is_source_name = !wanted.trim_start_matches('@').starts_with("_Z");
        names::is_named(module, name, wanted)
            || is_source_name && names::is_named(module, original, wanted)
            || printer.catalog.global_name(symbol) == Some(wanted)
    };
    let all: Vec<(Symbol, FunctionKind)> = present(context, module).filter(|(symbol, _)| is_meant(symbol)).collect();
    // The library may have a function of the same name as the user's.
    let has_own = all.iter().any(|&(_, kind)| kind != FunctionKind::Library);
    all.into_iter().filter(|&(_, kind)| !has_own || kind != FunctionKind::Library).map(|(symbol, _)| symbol).collect()
}

/// For Coro, the whole program. For C++, the user's coroutines, and the functions that those were inlined into.
fn by_default(context: Context, module: &Module) -> Vec<Symbol> {
    let is_own = |&(symbol, kind): &(Symbol, FunctionKind)| {
        let is_placed = module.global(symbol).is_some_and(|global| module.is_own(global.header().origin));
        kind != FunctionKind::Library && is_placed && !names::is_from_library(module.symbol_name(symbol))
    };
    let all = || present(context, module);
    if context.compilation.language() == Language::Coro {
        return all().map(|(symbol, _)| symbol).collect();
    }
    let own: Vec<(Symbol, FunctionKind)> = all().filter(is_own).collect();
    let catalog = printer(context, module, Stop::default()).catalog;
    let has_coroutine = |&(symbol, kind): &(Symbol, FunctionKind)| {
        let bodies = module.function(symbol).into_iter().flat_map(|function| &function.marks.bodies);
        kind == FunctionKind::Coroutine || bodies.skip(1).any(|body| catalog.has_frame(body.function))
    };
    let is_selective = module.debug_info.describes_cpp && own.iter().any(has_coroutine);
    own.into_iter().filter(|it| !is_selective || has_coroutine(it)).map(|(symbol, _)| symbol).collect()
}
