//! Makes a [`Call`] of each site, from what became of its copies in one compilation.

use super::fates::{self, Fate, HeapCopy};
use super::memory::{Cost, Memory};
use super::sites::{self, Site, Target};
use super::why::Reasons;
use super::{Allocates, Call};
use coroscope_driver::Compilation;
use coroscope_ir::analysis::Abi;
use coroscope_ir::analysis::graph::NodeSet;
use coroscope_ir::{Module, Origin, Symbol};
use coroscope_passes::remark::NotElided;
use coroscope_passes::{Choice, Decision};
use rustc_hash::FxHashMap;

/// A sentence lists no more callees or homes than this.
const MOST_LISTED: usize = 3;

/// `sites` and `calls` have the same order, which other options do not change.
pub struct Verdicts<'a> {
    pub compilation: &'a Compilation,
    pub input: &'a Module,
    pub reasons: Reasons<'a>,
    pub memory: Memory<'a>,
    pub sites: Vec<Site>,
    pub calls: Vec<Call>,
    fates: FxHashMap<Origin, Fate<'a>>,
}

impl<'a> Verdicts<'a> {
    /// There are none unless the passes ran to their end.
    pub fn of(compilation: &'a Compilation) -> Option<Verdicts<'a>> {
        let (input, lowering) = (compilation.input()?, compilation.lowered()?);
        let (sites, reasons) = (sites::find(input), Reasons::new(compilation, lowering));
        let fates = fates::of(input, lowering, sites.iter().flat_map(|site| &site.instances).map(|it| it.origin));
        let memory = Memory::new(input, lowering, reasons);
        let mut verdicts = Verdicts { compilation, input, reasons, memory, sites, calls: Vec::new(), fates };
        verdicts.calls = verdicts.sites.iter().map(|site| verdicts.call(site)).collect();
        Some(verdicts)
    }

    /// Why a call's frame is not elided, in whole sentences.
    pub fn why_on_heap(&self, site: &Site) -> String {
        self.reasons.of_copy(self.refusal(site))
    }

    /// The refusal that is told of. The copies of a call seldom differ in more than the function that holds them.
    fn refusal(&self, site: &Site) -> Option<&'a Decision> {
        self.on_heap(site).find_map(|copy| copy.refusal)
    }

    /// Whether coro-elide proved that the call's frame dies before its caller, and refused only to enlarge the caller.
    pub fn only_grows_caller(&self, site: &Site) -> bool {
        let grows =
            |it: &Decision| matches!(it.choice, Choice::Elide { verdict: Err(NotElided::GrowsCaller { .. }), .. });
        self.on_heap(site).next().is_some() && self.on_heap(site).all(|copy| copy.refusal.is_some_and(grows))
    }

    fn call(&self, site: &Site) -> Call {
        let source = self.compilation.source();
        let (line, column) = (source.line(site.span), source.position(site.span).column);
        let names = |symbols: &mut dyn Iterator<Item = Symbol>| {
            distinct(symbols.map(|it| self.input.symbol_name(it).to_string()))
        };
        let (allocates, bytes, text) = self.verdict(site);
        let mut lines = vec![line as u32];
        for named in self.refusal(site).into_iter().flat_map(|refusal| self.reasons.lines(refusal)) {
            lines.extend((!lines.contains(&named)).then_some(named));
        }
        Call {
            line,
            column,
            callers: names(&mut site.instances.iter().map(|instance| instance.caller)),
            coroutines: names(&mut site.coroutines()),
            allocates,
            bytes,
            text: capitalised(&text),
            lines,
            cure: None,
        }
    }

    fn verdict(&self, site: &Site) -> (Allocates, u64, String) {
        let caller = self.reasons.name(site.instances[0].caller);
        let caller = if site.is_own || !caller.starts_with('`') { caller } else { caller + " in a header" };
        let subject = |coroutines: &[Symbol]| format!("{}, called from {caller},", self.names(coroutines));
        let possible: Vec<Symbol> = site.coroutines().collect();
        let elided: Vec<&Decision> = self.fates(site).flat_map(|fate| fate.elided.iter().copied()).collect();
        let is_opaque = site.target == Target::Pointer && self.on_heap(site).any(|copy| copy.callee.is_none());
        let is_split = possible.iter().any(|&coroutine| self.memory.frame_size(coroutine).is_some());
        let on_heap: Vec<Symbol> = match site.target {
            Target::Pointer if !is_opaque => self.on_heap(site).filter_map(|copy| copy.callee).collect(),
            _ => possible.clone(),
        };
        let cost = if site.abi == Abi::Switch { self.memory.of_switch(&on_heap) } else { self.memory.of_lent(site) };
        let is_removed = self.fates(site).all(|fate| fate.on_heap.is_empty() && fate.elided.is_empty());

        match (site.target, cost) {
            (Target::Declared(callee), _) => {
                let text = format!(
                    "{} is not defined in this file. If it is a coroutine, it allocates: a frame can be elided only \
                     where the coroutine's body is in view.",
                    subject(&[callee])
                );
                (Allocates::Unknown, 0, text)
            }
            _ if is_removed && (site.abi == Abi::Switch || !is_split) => {
                (Allocates::No, 0, format!("{} never runs: the optimiser has removed the call.", subject(&possible)))
            }
            (_, Some(Cost { allocates, bytes, predicate })) if site.abi != Abi::Switch => {
                (allocates, bytes, format!("{} {predicate}.", subject(&possible)))
            }
            _ if site.abi == Abi::Switch && self.on_heap(site).next().is_none() => {
                let callees: Vec<Symbol> = elided.iter().filter_map(|it| self.input.find(fates::callee(it))).collect();
                (
                    Allocates::No,
                    0,
                    format!("{} does not allocate. Its frame is elided: {}.", subject(&callees), self.homes(site)),
                )
            }
            (_, Some(Cost { bytes, predicate, .. })) if is_opaque => {
                let text = format!(
                    "{caller} calls a virtual function or a function pointer here. If that is {}, it {predicate}: a \
                     frame can be elided only where the compiler knows which coroutine is called.",
                    self.names(&possible)
                );
                (Allocates::Unknown, bytes, text)
            }
            (_, Some(Cost { allocates: Allocates::Yes, bytes, predicate })) => {
                let (subject, why) = (subject(&on_heap), self.why_on_heap(site));
                if elided.is_empty() {
                    return (Allocates::Yes, bytes, format!("{subject} {predicate}. {why}"));
                }
                let homes = self.homes(site);
                let text = format!(
                    "{subject} is compiled more than once. In some copies its frame is elided: {homes}. In the others \
                     it {predicate}. {why}"
                );
                (Allocates::Sometimes, bytes, text)
            }
            (_, Some(Cost { allocates, bytes, predicate })) => {
                (allocates, bytes, format!("{} {predicate}.", subject(&on_heap)))
            }
            (_, None) if is_split && site.target == Target::Pointer => {
                (Allocates::No, 0, format!("{caller} calls through a pointer here, and what it calls is no coroutine."))
            }
            (_, None) => {
                (Allocates::Unknown, 0, format!("{} has no frame yet, since no pass splits it.", subject(&possible)))
            }
        }
    }

    /// Where the elided copies of a call keep their frames, as a clause. It is empty if there are none.
    pub fn homes(&self, site: &Site) -> String {
        let home = |it: &&Decision| {
            self.reasons.home(it.function, matches!(it.choice, Choice::Elide { in_callers_frame: true, .. }))
        };
        listed(self.fates(site).flat_map(|fate| &fate.elided).map(home)).join(", or ")
    }

    fn names(&self, coroutines: &[Symbol]) -> String {
        listed(coroutines.iter().map(|&coroutine| self.reasons.name(coroutine))).join(" or ")
    }

    fn fates(&self, site: &Site) -> impl Iterator<Item = &Fate<'a>> {
        site.instances.iter().filter_map(|instance| self.fates.get(&instance.origin))
    }

    fn on_heap(&self, site: &Site) -> impl Iterator<Item = &HeapCopy<'a>> {
        self.fates(site).flat_map(|fate| &fate.on_heap)
    }
}

/// The first few different texts.
fn listed(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut texts = distinct(texts);
    texts.truncate(MOST_LISTED);
    texts
}

fn distinct(texts: impl Iterator<Item = String>) -> Vec<String> {
    texts.collect::<NodeSet<String>>().into_iter().collect()
}

pub fn capitalised(text: &str) -> String {
    let mut text = text.to_owned();
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}
