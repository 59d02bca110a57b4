//! How the results of one run differ, with a promise and without it.

use super::promise::Promise;
use crate::manager::{Outcome, Run};
use crate::remark::{Remark, RemarkKind};
use crate::{Choice, Pass};
use coroscope_ir::analysis::graph::NodeSet;
use coroscope_ir::frame::Frame;
use coroscope_ir::{Global, Module, Name, Origin, Symbol};
use coroscope_llvm::{Line, list_global};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// One run of a pass that would have left other IR for one function, had the promise not been made.
#[derive(Clone, Debug)]
pub struct Reliance {
    pub pass: Pass,
    pub round: usize,
    pub function: Name,
    /// What the pass did only with the promise, and what it would have done in its place.
    pub with: Work,
    pub without: Work,
}

/// What one of the two runs did, and the other did not.
#[derive(Clone, Debug)]
pub struct Work {
    /// Lines of the function as the run left it.
    pub lines: Vec<Line>,
    pub remarks: Vec<Remark>,
    /// The frame that it laid out, even if the other's is the same.
    pub frame: Option<Rc<Frame>>,
    /// Why it refused the program.
    pub failure: Option<String>,
}

/// A run, and the module that it left.
#[derive(Clone, Copy)]
pub(super) struct Trial<'a> {
    pub module: &'a Module,
    pub outcome: &'a Outcome,
}

/// Globals go by their names here, as the two runs may have numbered new symbols differently.
pub(super) fn compare(run: &Run, promise: &Promise, [with, without]: [Trial; 2]) -> Vec<Reliance> {
    let (mut old, mut new) = (NodeSet::default(), NodeSet::default());
    for trial in [with, without] {
        for change in &trial.outcome.0.changes {
            let name = trial.module.symbol_name(change.symbol).clone();
            let is_new = change.before.is_none() || new.contains(&name);
            (if is_new { &mut new } else { &mut old }).insert(name);
        }
    }
    let reliance = |name: &Name| {
        let versions = [with, without].map(|trial| trial.global(name, promise));
        if versions[0] == versions[1] {
            return None;
        }
        let (ours, theirs) = (with.lines(versions[0].as_ref()), without.lines(versions[1].as_ref()));
        // Values are often renamed or renumbered, which counts only if nothing else differs.
        let keys: [fn(&str) -> String; 2] = [without_names, str::to_owned];
        let differences = keys.into_iter().map(|key| (surplus(&ours, &theirs, key), surplus(&theirs, &ours, key)));
        let (ours, theirs) = { differences }.find(|(ours, theirs)| !ours.is_empty() || !theirs.is_empty())?;
        let (with, without) = (with.work(without, name, ours), without.work(with, name, theirs));
        Some(Reliance { pass: run.pass, round: run.round, function: name.clone(), with, without })
    };
    // What differs in a clone mostly follows from what differs in the function that it was cut from.
    let found: Vec<_> = old.iter().filter_map(reliance).collect();
    if found.is_empty() { new.iter().find_map(reliance).into_iter().collect() } else { found }
}

impl Trial<'_> {
    /// Without the promise, since to copy or keep that is not to rely on it.
    fn global(self, name: &str, promise: &Promise) -> Option<Global> {
        let symbol = self.module.find(name)?;
        let hidden = self.module.function(symbol).and_then(|it| promise.hidden_in(self.module, symbol, it));
        hidden.map(Global::from).or_else(|| self.module.global(symbol).cloned())
    }

    fn lines(self, global: Option<&Global>) -> Vec<Line> {
        let mut lines = global.map(|global| list_global(self.module, global)).unwrap_or_default();
        // A run makes an origin for each `coro.begin` that it inlines, which means nothing outside that run's module.
        for line in &mut lines {
            line.origin = self.module.origins[line.origin].inlined_at.first().copied().unwrap_or(line.origin);
        }
        lines
    }

    fn work(self, other: Trial, name: &str, lines: Vec<Line>) -> Work {
        let symbol = self.module.symbol_named(name);
        let mut decisions = self.outcome.0.decisions.iter().filter(|it| Some(it.function) == symbol);
        let frame = decisions.find_map(|it| if let Choice::Frame(frame) = &it.choice { Some(frame) } else { None });
        let failure = self.outcome.1.as_ref().err().filter(|_| other.outcome.1.is_ok()).map(|it| it.message.clone());
        let theirs: Vec<_> = other.remarks(other.module.symbol_named(name)).collect();
        let remarks = self.remarks(symbol).filter_map(|remark| beyond(remark, &theirs)).collect();
        Work { lines, remarks, frame: frame.cloned(), failure }
    }

    fn remarks(&self, function: Option<Symbol>) -> impl Iterator<Item = &Remark> {
        self.outcome.0.remarks.iter().filter(move |remark| Some(remark.function) == function)
    }
}

/// What a remark says beyond the `others`.
fn beyond(remark: &Remark, others: &[&Remark]) -> Option<Remark> {
    let mut remark = remark.clone();
    for other in others.iter().filter(|other| other.origin == remark.origin) {
        match (&mut remark.kind, &other.kind) {
            (RemarkKind::Simplified { what, count }, RemarkKind::Simplified { what: same, count: theirs })
                if what == same =>
            {
                *count = count.checked_sub(*theirs).filter(|&more| more > 0)?;
            }
            (ours, theirs) if ours.to_string() == theirs.to_string() => return None,
            _ => {}
        }
    }
    Some(remark)
}

/// Those of `ours` that have no partner among `theirs`.
fn surplus(ours: &[Line], theirs: &[Line], key: fn(&str) -> String) -> Vec<Line> {
    let mut partners = FxHashMap::<(Origin, String), isize>::default();
    theirs.iter().for_each(|line| *partners.entry((line.origin, key(&line.text))).or_default() += 1);
    let is_alone = |line: &&Line| {
        let left = partners.entry((line.origin, key(&line.text))).or_default();
        *left -= 1;
        *left < 0
    };
    ours.iter().filter(is_alone).cloned().collect()
}

/// A line without the names of its values and blocks.
fn without_names(line: &str) -> String {
    let is_in_name = |c: char| c.is_alphanumeric() || "_.$-".contains(c);
    line.split('%')
        .enumerate()
        .flat_map(|(index, part)| {
            let is_named = index > 0 || part.ends_with(':');
            [if is_named { part.trim_start_matches(is_in_name) } else { part }, "%"]
        })
        .collect()
}
