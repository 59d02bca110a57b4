//! The cure for an awaited task: a promise to the compiler that the task ends within its `co_await`.
//!
//! In IR the promise is `coro_elide_safe` on the call. Clang puts that on a call if all of this holds:
//!
//! 1. The coroutine that makes the call returns a class that is marked `[[clang::coro_await_elidable]]`.
//! 2. The call returns such a class too, by value.
//! 3. The call is the operand of `co_await`. Or it is an argument of such a call, for a parameter that is marked
//!    `[[clang::coro_await_elidable_argument]]`.
//!
//! So each call has a list of [`Step`]s that are still needed. A cure is such a list, and its trial marks every call
//! that needs no other steps, as Clang would.

use super::awaits::{self, CallExpression};
use super::tokens::Tokens;
use super::{Change, Proposal};
use crate::calls::sites::{Site, Target};
use crate::calls::verdicts::{Verdicts, capitalised};
use crate::cure::{Cure, Edit};
use coroscope_ir::analysis::graph;
use coroscope_ir::debug_info::{DebugInfo, Scope, ScopeKind, Type, TypeKind};
use coroscope_ir::diag::{FileLine, Source, Span};
use coroscope_ir::sort::sort_by_rank;
use coroscope_ir::{AttrKind, Function, Global, InstData, Intrinsic, Module, Symbol, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

const ON_CLASS: &str = "[[clang::coro_await_elidable]]";
const ON_PARAMETER: &str = "[[clang::coro_await_elidable_argument]]";

/// One thing for the user to do.
#[derive(Clone, PartialEq)]
struct Step {
    /// A clause in the imperative.
    text: String,
    /// There are none if it is no simple edit of the user's files.
    edits: Vec<Edit>,
}

pub fn in_cpp(verdicts: &Verdicts) -> Vec<Proposal> {
    let needs = Reader::new(verdicts).steps_needed();
    let mut lists: Vec<(&[Step], Vec<usize>)> = Vec::new();
    for (index, steps) in needs.iter().filter(|&&(index, _)| super::allocates(&verdicts.calls[index])) {
        match lists.iter().position(|(known, _)| known == steps) {
            Some(known) => lists[known].1.push(*index),
            None if lists.len() < 4 * super::MOST_TRIALS => lists.push((steps, vec![*index])),
            None => {}
        }
    }
    let proposal = |(steps, calls): (&[Step], Vec<usize>)| {
        let marked = needs.iter().filter(|(_, needed)| needed.iter().all(|step| steps.contains(step)));
        Proposal { cure: cure_of(steps), calls, change: Change::Marks(marked.map(|&(index, _)| index).collect()) }
    };
    lists.into_iter().map(proposal).collect()
}

/// In IR, the attribute is offered only where coro-elide has proved that its promise holds.
pub fn in_ir(verdicts: &Verdicts) -> Vec<Proposal> {
    let source = verdicts.compilation.source();
    let proposal = |(index, site): (usize, &Site)| {
        let line = source.line_range(source.line(site.span))?;
        let tokens = Tokens::of(&source.text()[line.clone()]);
        let callee = (0..tokens.len()).find(|&index| tokens.text(index) == "@")?;
        let open = (callee..tokens.len()).find(|&index| tokens.text(index) == "(")?;
        let end = line.start + tokens.span(tokens.behind_group(open) - 1).end as usize;
        let edits = vec![Edit::new(source, (end..end).into(), " coro_elide_safe")];
        let cure = Cure { edits, ..Cure::in_words("Mark the call `coro_elide_safe`") };
        Some(Proposal { cure, calls: vec![index], change: Change::Text })
    };
    verdicts
        .sites
        .iter()
        .enumerate()
        .filter(|(_, site)| verdicts.only_grows_caller(site))
        .filter_map(proposal)
        .collect()
}

/// The input, with `coro_elide_safe` on the calls of these indices.
pub fn with_marks(verdicts: &Verdicts, marked: &[usize]) -> Module {
    let mut callers: FxHashMap<Symbol, Function> = FxHashMap::default();
    for instance in marked.iter().flat_map(|&index| &verdicts.sites[index].instances) {
        let Some(original) = verdicts.input.function(instance.caller) else { continue };
        let caller = callers.entry(instance.caller).or_insert_with(|| Function::clone(original));
        caller[instance.inst].attrs.function_mut().add(AttrKind::CoroElideSafe);
    }
    let mut module = verdicts.input.clone();
    for (symbol, caller) in callers {
        module.set(symbol, Some(Global::Function(Rc::new(caller))));
    }
    module
}

/// Whether a destructor may destroy the coroutine: that of the object that the call returns, or that of another
/// temporary of the same statement, such as an awaiter that has taken the handle over.
pub fn has_owner(verdicts: &Verdicts, site: &Site) -> bool {
    let (module, text) = (verdicts.input, verdicts.compilation.source().text());
    let start = site.span.start as usize;
    let statement = text[..start].rfind([';', '{', '}']).unwrap_or(0)..start;
    let destroys = |destructor: Symbol| {
        let reached = graph::reachable([destructor], |symbol| module.referred_to_by(symbol));
        reached
            .iter()
            .filter_map(|&it| module.function(it))
            .any(|it| it.calls_of(Intrinsic::CoroDestroy).next().is_some())
    };
    site.instances.iter().all(|instance| {
        let Some(caller) = module.function(instance.caller) else { return false };
        let is_near = |data: &InstData| {
            data.call_args().first() == caller[instance.inst].call_args().first()
                || statement.contains(&(module.span(data.origin).start as usize))
        };
        let calls = caller.instructions().filter(|(_, data)| data.callee().is_some() && is_near(data));
        let is_destructor = |&callee: &Symbol| {
            subprogram(module, callee)
                .and_then(|it| module.debug_info.bare_name(it))
                .is_some_and(|it| it.starts_with('~'))
        };
        calls.filter_map(|(_, data)| data.callee()?.as_global()).filter(is_destructor).any(destroys)
    })
}

fn cure_of(steps: &[Step]) -> Cure {
    let clauses: Vec<&str> = steps.iter().map(|step| &step.text[..]).collect();
    let mut cure = Cure::in_words(capitalised(&clauses.join(", and ")));
    if steps.iter().all(|step| !step.edits.is_empty()) {
        cure.edits = steps.iter().flat_map(|step| step.edits.clone()).collect();
        sort_by_rank(&mut cure.edits, |edit| ((edit.from.line as u64) << 32) + edit.from.column as u64);
    }
    cure
}

/// Reads the program as Clang does when it applies the rule.
struct Reader<'a> {
    verdicts: &'a Verdicts<'a>,
    source: &'a Source,
    tokens: Tokens<'a>,
    info: &'a DebugInfo,
    /// The index of the call that is placed at each token.
    sites: FxHashMap<usize, usize>,
    /// Each class as a scope, which has the place of its definition.
    scopes: FxHashMap<Type, Scope>,
    /// The classes that are marked already, as the IR shows.
    marked: FxHashSet<Type>,
}

impl<'a> Reader<'a> {
    fn new(verdicts: &'a Verdicts<'a>) -> Reader<'a> {
        let (source, info) = (verdicts.compilation.source(), &*verdicts.input.debug_info);
        let (sites, scopes, marked) = Default::default();
        let mut reader = Reader { verdicts, source, tokens: Tokens::of(source.text()), info, sites, scopes, marked };
        for (scope, data) in info.scopes.iter() {
            if let ScopeKind::Type(class) = data.kind {
                reader.scopes.insert(class, scope);
            }
        }
        for (index, site) in verdicts.sites.iter().enumerate().filter(|(_, site)| site.is_own) {
            reader.sites.extend(reader.tokens.at(site.span.start).map(|token| (token, index)));
            if reader.is_marked(site) {
                reader.marked.extend(reader.classes(site).into_iter().flatten());
            }
        }
        reader
    }

    /// Each call that Clang does not mark but could be brought to, by its index, with the steps that this takes.
    fn steps_needed(&self) -> Vec<(usize, Vec<Step>)> {
        let keywords = (0..self.tokens.len()).filter(|&index| self.tokens.text(index) == "co_await");
        let mut waiting: Vec<(CallExpression, Vec<Step>)> =
            keywords.filter_map(|keyword| Some((awaits::call_at(&self.tokens, keyword + 1)?, Vec::new()))).collect();
        let mut needs = Vec::new();
        while let Some((call, steps)) = waiting.pop() {
            let Some(&index) = self.sites.get(&call.place) else { continue };
            let site = &self.verdicts.sites[index];
            let Some(steps) = self.with_classes(site, steps) else { continue };
            for (position, first) in awaits::items(&self.tokens, call.open).into_iter().enumerate() {
                let argument =
                    awaits::call_at(&self.tokens, first).filter(|it| matches!(self.tokens.text(it.end), "," | ")"));
                let steps = argument.as_ref().and_then(|it| self.with_parameter(site, position, it, steps.clone()));
                waiting.extend(argument.zip(steps));
            }
            needs.push((index, steps));
        }
        // Each of these has a step of its own, and so needs a trial of its own.
        let open =
            self.verdicts.sites.iter().enumerate().filter(|&(index, _)| super::allocates(&self.verdicts.calls[index]));
        needs.extend(
            open.filter_map(|(index, site)| Some((index, self.awaited_directly(site)?))).take(super::MOST_TRIALS),
        );
        needs.retain(|(index, steps)| !steps.is_empty() && !self.is_marked(&self.verdicts.sites[*index]));
        sort_by_rank(&mut needs, |&(index, _)| index as u64);
        needs
    }

    /// Adds the steps for the first two conditions. Gives nothing if the user cannot meet them.
    fn with_classes(&self, site: &Site, mut steps: Vec<Step>) -> Option<Vec<Step>> {
        for class in self.classes(site) {
            let step = if self.marked.contains(&class?) { None } else { self.mark_class(class?)? };
            steps.extend(step.filter(|step| !steps.contains(step)));
        }
        Some(steps)
    }

    /// The step that marks a class, or no step if the text has the mark already.
    fn mark_class(&self, class: Type) -> Option<Option<Step>> {
        let (name, &scope) = (self.info.class_name(class)?, self.scopes.get(&class)?);
        let (file, line) = (self.info.scopes[scope].file?, self.info.scopes[scope].line?);
        if self.info.is_in_library(scope) {
            return None;
        }
        let Some(key) = self.info.own_line(file, line) else {
            let header = self.info.files[file].name.rsplit('/').next().unwrap_or_default();
            let text = format!("mark `{name}` with `{ON_CLASS}`, on line {line} of `{header}`");
            return Some(Some(Step { text, edits: Vec::new() }));
        };
        let text = |index| self.tokens.text(index);
        let line = self.source.line_range(key as usize)?;
        let head = |named: usize| {
            let keyword =
                (self.tokens.statement_start(named)..named).rfind(|&it| matches!(text(it), "struct" | "class"))?;
            let is_head =
                matches!(text(named + 1), "{" | ":" | "final" | "<") && !(keyword..named).any(|it| text(it) == ">");
            is_head.then_some(keyword..named)
        };
        let mut on_line = self.tokens.from(line.start as u32)..self.tokens.from(line.end as u32);
        let head = on_line.find_map(|index| head(index).filter(|_| text(index) == name));
        if head.clone().is_some_and(|mut head| head.any(|index| text(index) == "coro_await_elidable")) {
            return Some(None);
        }
        let edit =
            head.map(|head| Edit::new(self.source, self.tokens.span(head.start).behind(), format!(" {ON_CLASS}")));
        let text = format!("mark `{name}` with `{ON_CLASS}`{}", self.in_header(key));
        Some(Some(Step { text, edits: edit.into_iter().collect() }))
    }

    /// ", on line 12 of task.h" for a line of a header. In the main file the user needs no telling.
    fn in_header(&self, line: u32) -> String {
        if FileLine::of(line).file == 0 { String::new() } else { format!(", on {}", self.source.line_words(line)) }
    }

    /// Adds the step that marks a parameter of the coroutine that `site` calls. The mark counts only for calls that
    /// follow it, so the coroutine must be defined before the `argument`.
    fn with_parameter(
        &self,
        site: &Site,
        position: usize,
        argument: &CallExpression,
        mut steps: Vec<Step>,
    ) -> Option<Vec<Step>> {
        let (module, coroutine) = (self.verdicts.input, site.instances[0].coroutines[0]);
        let scope = subprogram(module, coroutine).filter(|_| site.target == Target::Named)?;
        let (name, data) = (self.info.bare_name(scope)?, &self.info.scopes[scope]);
        let key = self.info.own_line(data.file?, data.line?)?;
        let line = self.source.line_range(key as usize)?;
        let (home, caller) = (FileLine::of(key).file, self.source.file_at(site.span));
        // A header is taken to be included before it is used.
        let limit = if home == 0 || home == caller { argument.place } else { self.tokens.len() };
        let mut on_line = self.tokens.from(line.start as u32)..self.tokens.from(line.end as u32).min(limit);
        let named = on_line.find(|&it| self.tokens.text(it) == name && self.tokens.text(it + 1) == "(")?;
        let parameters = awaits::items(&self.tokens, named + 1);
        let first = *parameters.get(position).or(parameters.last())?;
        if self.tokens.text(first) == "["
            && (first..self.tokens.behind_group(first)).any(|it| self.tokens.text(it) == "coro_await_elidable_argument")
        {
            return Some(steps);
        }
        let start = self.tokens.span(first).start;
        let edits = vec![Edit::new(self.source, Span { start, end: start }, format!("{ON_PARAMETER} "))];
        let number = position.min(parameters.len() - 1) + 1;
        let text = format!("mark parameter {number} of `{name}` with `{ON_PARAMETER}`{}", self.in_header(key));
        steps.push(Step { text, edits });
        Some(steps)
    }

    /// The steps for a task that is given a name, only to be awaited.
    fn awaited_directly(&self, site: &Site) -> Option<Vec<Step>> {
        let place = self.tokens.at(site.span.start).filter(|_| site.is_own && site.target == Target::Named)?;
        let class = self.info.class_name(self.result_class(site.instances[0].coroutines[0])?)?;
        let task = awaits::named_task(self.source, &self.tokens, place, class)?;
        if !task.is_moved && self.needs_lvalue(site, task.keyword) {
            return None;
        }
        let text = format!("await the call itself, as `co_await {}`, and not the variable `{}`", task.call, task.name);
        let mut steps = self.with_classes(site, Vec::new())?;
        steps.push(Step { text, edits: task.edits });
        Some(steps)
    }

    /// Whether the `co_await` at `keyword` calls a function that might not take a temporary in place of a variable.
    fn needs_lvalue(&self, site: &Site, keyword: Span) -> bool {
        let module = self.verdicts.input;
        let callers = site.instances.iter().filter_map(|instance| module.function(instance.caller));
        let line = self.source.line(keyword);
        let calls = callers
            .flat_map(|it| it.instructions())
            .filter(|(_, data)| self.source.line(module.span(data.origin)) == line);
        calls.filter_map(|(_, data)| data.callee().and_then(Value::as_global)).any(|callee| {
            let name = subprogram(module, callee).and_then(|scope| self.info.bare_name(scope));
            // A name that cannot be demangled may hide a reference.
            let signature = || coroscope_llvm::demangle(module.symbol_name(callee)).unwrap_or("&".into());
            matches!(name, Some("await_transform" | "operator co_await"))
                && signature().replace("&&", "").replace("const&", "").replace("const &", "").contains('&')
        })
    }

    /// What each caller and each callee of a site returns.
    fn classes(&self, site: &Site) -> Vec<Option<Type>> {
        let functions = site.instances.iter().flat_map(|instance| [instance.coroutines[0], instance.caller]);
        functions.map(|function| self.result_class(function)).collect()
    }

    fn result_class(&self, function: Symbol) -> Option<Type> {
        let ScopeKind::Subprogram { ty, .. } = self.info.scopes[subprogram(self.verdicts.input, function)?].kind else {
            return None;
        };
        let TypeKind::Subroutine { result, .. } = *self.info.kind_of(ty) else { return None };
        Some(self.info.peeled(result))
    }

    fn is_marked(&self, site: &Site) -> bool {
        site.instances.iter().all(|instance| {
            let caller = self.verdicts.input.function(instance.caller);
            caller.is_some_and(|caller| caller[instance.inst].attrs.function().has(AttrKind::CoroElideSafe))
        })
    }
}

fn subprogram(module: &Module, function: Symbol) -> Option<Scope> {
    module.debug_info.subprograms.get(&**module.symbol_name(function)).copied()
}
