//! How a frame can be made smaller, and by how much.
//!
//! A local whose address was passed on keeps its slot for as long as it is in scope, even if nothing uses it after a
//! suspend. The cure is to end its life sooner, with a pair of braces or in a plain function. That is offered only if
//! `pointers` shows that no pointer to the local outlives it, and the bytes come from laying the frame out again.

mod braces;
mod pointers;

use super::claims::{self, Action, Claim, Events, Kind, Need, Subject};
use super::coroutine::Coroutine;
use super::naming::{Names, variable_line};
use super::places::suspend_words;
use super::tokens;
use crate::cure::Cure;
use coroscope_driver::{Compilation, Language, Level};
use coroscope_ir::Value;
use coroscope_ir::debug_info::{End, Role, Variable};
use coroscope_ir::sort::sort_by_rank;
use coroscope_passes::{Pass, size_without};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

/// Only a frame's largest locals are tried, since each trial lays the whole frame out.
const MOST_TRIALS: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saving {
    /// The coroutine's name in the IR.
    pub function: String,
    /// How many bytes it saves, if it is the only change.
    pub bytes: u64,
    pub lines: Vec<u32>,
    /// Its text names the bytes too.
    pub cure: Cure,
}

/// The locals in memory of one coroutine, and whether their lives may be cut short.
struct Locals<'a> {
    coroutine: &'a Coroutine<'a>,
    events: &'a Events<'a>,
    variables: FxHashMap<Value, Variable>,
    /// Those that are read after a suspend.
    needed: FxHashSet<Variable>,
}

/// The ways to end the life of a local before a suspend, largest local first.
pub(super) fn of_locals(
    compilation: &Compilation,
    coroutine: &Coroutine,
    names: &Names,
    claims: &[Claim],
) -> Vec<Saving> {
    let frame = coroutine.frame;
    let mut candidates: Vec<_> =
        claims.iter().zip(&frame.slots).filter_map(|(it, slot)| Some((idle(it)?, slot.size))).collect();
    candidates.retain(|((variable, _), _)| names.variable(*variable).is_some());
    sort_by_rank(&mut candidates, |&(_, size)| u64::MAX - size);
    candidates.dedup_by_key(|((variable, _), _)| *variable);
    let share = compilation.options().level == Level::O2;
    let size = |variables: &[Variable]| {
        let holds_one =
            |slot: &&coroscope_ir::frame::Slot| slot.variables.iter().any(|it| variables.contains(&it.variable));
        let locals: Vec<Value> = frame.slots.iter().filter(holds_one).filter_map(|slot| slot.holds).collect();
        size_without(coroutine.source.module, (coroutine.symbol, coroutine.body), frame, &locals, share)
    };
    // A replayed bug lays frames out by other rules.
    if candidates.is_empty() || coroutine.is_ir() || compilation.options().bug.is_some() {
        return Vec::new();
    }

    let mut events = coroutine.events();
    let variable_of = |(inst, data): (_, &coroscope_ir::InstData)| {
        Some((
            Value::Inst(inst),
            coroutine.input_module.origins[data.origin].variable.filter(|_| data.as_alloca().is_some())?,
        ))
    };
    let variables: Vec<(Value, Variable)> = coroutine.input.instructions().filter_map(variable_of).collect();
    let subjects: Vec<Subject> = variables.iter().map(|&(_, variable)| Subject::Variable(variable)).collect();
    subjects.iter().for_each(|&subject| _ = events.gather(subject));
    let search = claims::searcher(coroutine, &events);
    let across_suspend = |uses: &[Kind]| -> FxHashSet<Variable> {
        let answers = variables.iter().zip(search.is_used_across_suspend(&subjects, uses));
        answers.filter(|(_, is_used)| *is_used).map(|(&(_, variable), _)| variable).collect()
    };
    let (needed, rewritten) = (across_suspend(&[Kind::Read]), across_suspend(&[Kind::Write]));
    let locals = Locals { coroutine, events: &events, variables: variables.into_iter().collect(), needed };
    let (in_loops, tokens) = (search.loop_suspends(), tokens::of(coroutine));
    let inlines = compilation.plan().passes().any(|pass| pass == Pass::INLINE);

    let saving = |((variable, suspend), _): ((Variable, claims::Site), u64)| {
        // The code that uses a local cannot move as one piece if a suspend lies within it.
        locals.holders(variable).filter(|_| !rewritten.contains(&variable))?;
        // In a loop, the end of a scope is not enough: see `Need::Reborn`.
        let is_in_loop = in_loops.contains_key(&Subject::Variable(variable));
        let block = braces::around(&locals, &tokens, variable).filter(|_| !is_in_loop);
        let ended = block.as_ref().map_or(vec![variable], |block| block.locals.clone());
        let smaller = size(&ended).filter(|&smaller| smaller < frame.size)?;

        let (source, name) = (coroutine.source, names.variable(variable)?);
        let before = coroutine.index.suspends.get(&suspend.origin).map(|&it| suspend_words(source, it))?;
        let mut cure = match &block {
            Some(block) => block.cure(source, name, &before),
            None => Cure::in_words(plain_function(coroutine.language, name, is_in_loop && inlines)?),
        };
        let destroyed = ended.iter().filter(|&&it| locals.has_destructor(it)).filter_map(|&it| names.variable(it));
        for name in destroyed {
            cure.text += &format!(" The destructor of `{name}` then runs earlier, which only frees its memory.");
        }
        cure.text += &shrinks(frame.size, smaller);
        let lines = variable_line(source, variable).into_iter().collect();
        Some(Saving { function: frame.function.to_string(), bytes: frame.size - smaller, lines, cure })
    };
    let mut savings: Vec<Saving> = Vec::new();
    for found in candidates.into_iter().take(MOST_TRIALS).filter_map(saving) {
        // One pair of braces may end several locals.
        if found.cure.edits.is_empty() || savings.iter().all(|earlier| earlier.cure.edits != found.cure.edits) {
            savings.push(found);
        }
    }
    savings
}

/// The saving of -O2, if some slots could share bytes. `optimised_size` compiles the program again.
pub(super) fn of_sharing(coroutine: &Coroutine, optimised_size: impl FnOnce() -> Option<u64>) -> Option<Saving> {
    let frame = coroutine.frame;
    size_without(coroutine.source.module, (coroutine.symbol, coroutine.body), frame, &[], true)
        .filter(|&it| it < frame.size)?;
    let smaller = optimised_size().filter(|&smaller| smaller < frame.size)?;
    let advice = "Use -O2. It optimises slots away, and lets those that are never needed together share bytes.";
    let cure = Cure { optimise: true, ..Cure::in_words(advice.to_owned() + &shrinks(frame.size, smaller)) };
    Some(Saving { function: frame.function.to_string(), bytes: frame.size - smaller, lines: Vec::new(), cure })
}

/// A variable that has its slot only because it is in scope at this suspend.
fn idle(claim: &Claim) -> Option<(Variable, claims::Site)> {
    let Some(Subject::Variable(variable)) = claim.subject else { return None };
    match claim.need {
        Need::Escapes { suspend, end: Some(End::Scope) | None, .. } | Need::Reborn { suspend, .. } => {
            Some((variable, suspend))
        }
        Need::Used { suspend, used, .. } if used.action == Action::Destructor(End::Scope) => Some((variable, suspend)),
        _ => None,
    }
}

/// Gives nothing if the function would be inlined again, and the language cannot forbid that.
fn plain_function(language: Language, name: &str, would_come_back: bool) -> Option<String> {
    let kind = match language {
        _ if !would_come_back => "a plain function",
        Language::Cpp => "a plain function that is marked `[[gnu::noinline]]`",
        _ => return None,
    };
    Some(format!("What `{name}` holds is not needed after a suspend. Move it, and the code that uses it, into {kind}."))
}

fn shrinks(from: u64, to: u64) -> String {
    let plural = if from - to == 1 { "" } else { "s" };
    format!(" That saves {} byte{plural}: the frame shrinks from {from} to {to}.", from - to)
}

impl Locals<'_> {
    /// The other locals that may hold a pointer to this one. Gives nothing if its life cannot safely end before the
    /// next suspend.
    fn holders(&self, variable: Variable) -> Option<Vec<Variable>> {
        let info = &*self.coroutine.input_module.debug_info;
        let data = &info.variables[variable];
        let is_string = info.std_name(data.ty) == Some("basic_string");
        if self.has_destructor(variable) && !is_string || !matches!(data.role, Role::Local | Role::Temporary) {
            return None;
        }
        let (module, input) = (self.coroutine.input_module, self.coroutine.input);
        let holders = pointers::holders(module, input, &self.events.uses, self.events.address(variable)?)?;
        let holders: Vec<Variable> = holders.iter().map(|it| self.variables.get(it).copied()).collect::<Option<_>>()?;
        // A holder's destructor could use the pointer, too.
        let is_done = |&it: &Variable| {
            let is_string = info.std_name(info.variables[it].ty) == Some("basic_string");
            !self.needed.contains(&it) && (is_string || !self.has_destructor(it))
        };
        (is_done(&variable) && holders.iter().all(is_done)).then_some(holders)
    }

    fn has_destructor(&self, variable: Variable) -> bool {
        self.events.sites(Subject::Variable(variable), Kind::Destroy).next().is_some()
    }
}
