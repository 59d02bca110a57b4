//! A reason that names a definition, a suspend and a use must be a path in the input. For a variable that is said not to
//! be needed after a suspend, there must be no such path. And every variable must have exactly one reason.

use super::accesses::Accesses;
use super::paths::Paths;
use coroscope_driver::Compilation;
use coroscope_explain::frame::{Claim, Need, Place, Subject, claims};
use coroscope_ir::debug_info::{Role, Variable};
use coroscope_ir::frame::{Frame, InFrame};
use coroscope_ir::{Function, Inst, Module};
use std::collections::HashSet;

/// Gives the number of reasons that were searched for.
pub fn check(compilation: &Compilation) -> Result<usize, String> {
    let (Some(module), Some(lowering)) = (compilation.input(), compilation.lowered()) else { return Ok(0) };
    let mut searched = 0;
    for (coroutine, frame) in lowering.frames() {
        let Some(function) = module.function(coroutine) else { continue };
        let (claims, paths) = (claims(compilation, coroutine), Paths::new(function));
        let located = |text| format!("in `{}`, {text}", function.name());
        accounts_for_all(module, function, frame, &claims).map_err(located)?;
        for claim in claims.iter().filter(|claim| !matches!(claim.need, Need::Compiled(_))) {
            let Some(subject) = claim.subject else { continue };
            let search = Search { paths: &paths, accesses: Accesses::of(module, function, subject) };
            search.confirms(&claim.need).map_err(|why| {
                let name = match subject {
                    Subject::Variable(variable) => name(module, variable),
                    Subject::Value(value) => function.value_name(value),
                };
                located(format!("of `{name}`, {why}: {:?}, {:?}", claim.place, claim.need))
            })?;
            searched += 1;
        }
    }
    Ok(searched)
}

fn name(module: &Module, variable: Variable) -> &str {
    module.debug_info.variables[variable].name.as_deref().unwrap_or("?")
}

/// Each parameter and local of the source either has slots, or one other claim.
fn accounts_for_all(module: &Module, function: &Function, frame: &Frame, claims: &[Claim]) -> Result<(), String> {
    let info = &module.debug_info;
    let origins: HashSet<_> = function.instructions().map(|(_, data)| data.origin).collect();
    let in_coro = info.accesses.iter().filter(|it| origins.contains(&it.before)).map(|it| it.variable);
    let locals = function.instructions().filter(|(_, data)| data.as_alloca().is_some());
    let in_memory = locals.filter_map(|(_, data)| module.origins[data.origin].variable);
    // To the user, a parameter and its copy are one variable.
    let original = |variable| if let Role::ParameterCopy(of) = info.variables[variable].role { of } else { variable };
    for variable in
        in_coro.chain(in_memory).filter(|&it| matches!(info.variables[it].role, Role::Local | Role::Parameter))
    {
        let is_about =
            |claim: &&Claim| matches!(claim.subject, Some(Subject::Variable(it)) if original(it) == variable);
        let (slots, others): (Vec<_>, Vec<_>) =
            claims.iter().filter(is_about).partition(|claim| matches!(claim.place, Place::Slot(_)));
        // In IR the promise is a local like any other, but the ABI is the reason for its slot.
        let mut promises = frame.slots.iter().filter(|slot| slot.reason == InFrame::Promise);
        let is_promise = promises.any(|slot| slot.variables.iter().any(|held| held.variable == variable));
        let count = usize::from(is_promise || !slots.is_empty()) + others.len();
        if count != 1 && info.variables[variable].name.is_some() {
            return Err(format!("`{}` is accounted for {count} times", name(module, variable)));
        }
    }
    Ok(())
}

struct Search<'a> {
    paths: &'a Paths<'a>,
    accesses: Accesses,
}

impl Search<'_> {
    fn confirms(&self, need: &Need) -> Result<(), &'static str> {
        let Search { paths, accesses } = self;
        let require = |holds, otherwise| if holds { Ok(()) } else { Err(otherwise) };
        // A `yield` of an address is both the escape and the suspend.
        let in_lifetime =
            |from, to| from == to || paths.after([from], |inst| accesses.markers.contains(&inst)).contains(&to);
        match need {
            Need::Used { defined, suspend, used } => {
                let defined = defined.map(|site| site.inst);
                require(paths.is_suspend(suspend.inst), "the suspend is none")?;
                require(defined.is_none_or(|inst| accesses.sets.contains(&inst)), "the definition does not set it")?;
                require(accesses.uses.contains(&used.inst), "the use does not read it")?;
                require(self.suspends_after(defined).contains(&suspend.inst), "no path leads to the suspend")?;
                require(self.unchanged_after([suspend.inst]).contains(&used.inst), "no path leads on to the use")
            }
            Need::Escapes { escape, suspend, .. } | Need::Reborn { escape, suspend } => {
                require(paths.is_suspend(suspend.inst), "the suspend is none")?;
                require(accesses.uses.contains(&escape.inst), "the escape does not use it")?;
                let is_reborn = matches!(need, Need::Reborn { .. });
                require(is_reborn || in_lifetime(escape.inst, suspend.inst), "no path leads to the suspend")
            }
            Need::ScopeEnds { end, suspend } => {
                require(paths.after([end.inst], |_| false).contains(&suspend.inst), "no path leads to the suspend")?;
                require(!self.is_needed(), "it is read after a suspend")
            }
            Need::NotNeeded => require(!self.is_needed(), "it is read after a suspend"),
            Need::NeverRead | Need::Folded => require(accesses.reads.is_empty(), "it is read"),
            Need::Compiled(_) => Ok(()),
        }
    }

    /// Whether any path leads from a definition through a suspend to a read.
    fn is_needed(&self) -> bool {
        let first = self.paths.first();
        let reachable = self.paths.after([first], |_| false);
        let sets = self.accesses.sets.iter().copied();
        let definitions = sets.filter(|inst| *inst == first || reachable.contains(inst)).map(Some);
        let definitions = definitions.chain(self.accesses.is_set_on_entry.then_some(None));
        let suspends: HashSet<Inst> = definitions.flat_map(|defined| self.suspends_after(defined)).collect();
        !self.unchanged_after(suspends).is_disjoint(&self.accesses.reads)
    }

    /// The suspends at which it may still hold what it got at `defined`, or else on entry.
    fn suspends_after(&self, defined: Option<Inst>) -> Vec<Inst> {
        // The copy of a C++ parameter is as good as the parameter.
        let reached = match defined {
            Some(inst) => self.unchanged_after([inst]),
            None if self.accesses.is_set_on_entry => self.unchanged_after([self.paths.first()]),
            None => self.paths.after([self.paths.first()], |_| false),
        };
        let kept = reached.into_iter().filter(|inst| !self.accesses.kills.contains(inst));
        let same = defined.filter(|inst| self.accesses.are_before || self.accesses.uses.contains(inst));
        kept.chain(same).filter(|&inst| self.paths.is_suspend(inst)).collect()
    }

    fn unchanged_after(&self, starts: impl IntoIterator<Item = Inst>) -> HashSet<Inst> {
        self.paths.after(starts, |inst| self.accesses.kills.contains(&inst))
    }
}
