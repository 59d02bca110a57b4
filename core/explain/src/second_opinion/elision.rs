//! What can be proved of one call, from the frames that Clang says it elided and the allocations that it left.

use super::allocations::{Allocations, Place, home, place};
use super::remarks::Remarks;
use crate::calls::sites::{Instance, Site, Target};
use coroscope_ir::analysis::graph::{self, NodeSet};
use coroscope_ir::{Intrinsic, Module, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy)]
pub enum Finding {
    Elided,
    OnHeap,
    /// No elision can be this call's, but whether Clang kept the call is not known.
    NotElided,
    /// Inlining or a template has copied the call, and some copies are elided while others are not.
    Both,
    /// One copy is on the heap. An elision may be that of another copy, or of another call.
    SomeOnHeap,
    /// An elision may be this call's, but so may an allocation.
    Ambiguous,
    /// There is neither an elision nor an allocation.
    Silent,
}

pub struct Evidence<'a> {
    input: &'a Module,
    remarks: &'a Remarks<'a>,
    allocations: Option<Allocations>,
    homes: FxHashMap<Symbol, Place>,
    /// For each coroutine, by its home, how many sites there are at each place.
    sites: FxHashMap<Place, FxHashMap<Option<Place>, usize>>,
    /// The homes of the coroutines of which an allocation leads to no known site.
    unplaced: FxHashSet<Place>,
    /// For each coroutine, the functions in which it was elided. `None` stands for one that could hold any of its calls.
    holders: FxHashMap<Symbol, FxHashSet<Option<Symbol>>>,
    /// For each global, those that name it, once for each time that they do.
    users: FxHashMap<Symbol, Vec<Symbol>>,
}

impl<'a> Evidence<'a> {
    pub fn new(input: &'a Module, all_sites: &[Site], remarks: &'a Remarks<'a>, ir: &str) -> Evidence<'a> {
        // A coroutine that only other files call has a frame too.
        let split = remarks.frames.keys().filter_map(|name| input.find(name));
        let coroutines: FxHashSet<Symbol> = all_sites.iter().flat_map(Site::coroutines).chain(split).collect();
        let homes = coroutines.iter().filter_map(|&it| Some((it, home(input, it)?))).collect();
        let (allocations, users) = (Allocations::find(input, &homes, ir), users(input));
        let (sites, unplaced, holders) = Default::default();
        let mut evidence = Evidence { input, remarks, allocations, homes, sites, unplaced, holders, users };
        let mut callers = FxHashMap::<Symbol, Vec<Symbol>>::default();
        for site in all_sites {
            for (home, call) in evidence.calls_of(site).into_iter().filter_map(|(home, call)| Some((home?, call))) {
                *evidence.sites.entry(home).or_default().entry(call).or_default() += 1;
            }
            for instance in &site.instances {
                instance.coroutines.iter().for_each(|&it| callers.entry(it).or_default().push(instance.caller));
            }
        }
        for (home, calls) in evidence.allocations.iter().flat_map(|it| &it.calls) {
            if calls
                .iter()
                .any(|call| call.is_none() || !evidence.sites.get(home).is_some_and(|it| it.contains_key(call)))
            {
                evidence.unplaced.insert(*home);
            }
        }
        for (coroutine, callers) in callers {
            let Some(names) = remarks.holders.get(&**input.symbol_name(coroutine)) else { continue };
            // A function that leads to no call at all was handed a pointer, which could be to any caller.
            let leading = evidence.leading_to(callers);
            let holders = names.iter().map(|name| input.find(name).filter(|it| leading.contains(it))).collect();
            evidence.holders.insert(coroutine, holders);
        }
        evidence
    }

    /// The bytes that Clang's program asks of `operator new` for a frame, if its IR shows that.
    ///
    /// A remark rounds the size up to the frame's alignment, and the program need not.
    pub fn request(&self, coroutine: &str) -> Option<u64> {
        let (&bytes, &(size, align)) =
            self.allocations.as_ref()?.requests.get(coroutine).zip(self.remarks.frames.get(coroutine))?;
        // An inlined allocator may ask for more, for a header of its own.
        (bytes.checked_next_multiple_of(align) == Some(size)).then_some(bytes)
    }

    pub fn weigh(&self, site: &Site) -> Finding {
        let may_be_elided = site.instances.iter().any(|instance| self.may_be_elided(instance));
        let calls: Option<Vec<(Place, Place)>> =
            self.calls_of(site).into_iter().map(|(home, call)| home.zip(call)).collect();
        let (Some(allocations), Some(calls)) = (&self.allocations, calls) else {
            let is_split = site.coroutines().all(|it| self.remarks.frames.contains_key(&**self.input.symbol_name(it)));
            return match (may_be_elided, is_split) {
                (true, _) => Finding::Ambiguous,
                (false, true) => Finding::NotElided,
                (false, false) => Finding::Silent,
            };
        };
        let is_on_heap = calls.iter().any(|(home, call)| {
            allocations.calls.get(home).is_some_and(|calls| calls.contains(&Some(*call)))
                || site.target == Target::Pointer && allocations.through_pointers.contains(call)
        });
        let may_be_on_heap = calls.iter().any(|(home, _)| self.unplaced.contains(home));
        // In a library, the calls that different instances of a template make are different sites at one place.
        let shares_place = calls.iter().any(|(home, call)| self.sites[home][&Some(*call)] > 1);
        let is_only_call = calls.iter().all(|(home, _)| self.sites[home].len() == 1);
        match (may_be_elided, is_on_heap) {
            (false, true) => Finding::OnHeap,
            (false, false) if may_be_on_heap => Finding::NotElided,
            (false, false) => Finding::Silent,
            (true, false) if may_be_on_heap => Finding::Ambiguous,
            (true, false) => Finding::Elided,
            (true, true) if shares_place => Finding::Ambiguous,
            (true, true) if is_only_call => Finding::Both,
            (true, true) if self.has_one_copy(site) => Finding::OnHeap,
            (true, true) => Finding::SomeOnHeap,
        }
    }

    /// The homes of what a site calls, each with the place of the call.
    fn calls_of(&self, site: &Site) -> FxHashSet<(Option<Place>, Option<Place>)> {
        let mut calls = FxHashSet::default();
        for instance in &site.instances {
            let call = place(self.input, instance.origin);
            calls.extend(instance.coroutines.iter().map(|it| (self.homes.get(it).copied(), call)));
        }
        calls
    }

    /// Whether a frame of its coroutine was elided in a function that this call can be inlined into.
    fn may_be_elided(&self, instance: &Instance) -> bool {
        instance.coroutines.iter().filter_map(|it| self.holders.get(it)).any(|holders| {
            let leading = self.leading_to(vec![instance.caller]);
            holders.contains(&None) || leading.into_iter().any(|it| holders.contains(&Some(it)))
        })
    }

    fn leading_to(&self, functions: Vec<Symbol>) -> NodeSet<Symbol> {
        graph::reachable(functions, |it| self.users_of(it).iter().copied())
    }

    /// Whether inlining cannot have copied the call, as there is only one way to it.
    fn has_one_copy(&self, site: &Site) -> bool {
        let on_the_way = self.leading_to(vec![site.instances[0].caller]);
        site.instances.len() == 1 && on_the_way.into_iter().all(|it| self.users_of(it).len() <= 1)
    }

    fn users_of(&self, symbol: Symbol) -> &[Symbol] {
        self.users.get(&symbol).map_or(&[], Vec::as_slice)
    }
}

/// A coroutine's id names the coroutine itself, which is no use of it.
fn users(module: &Module) -> FxHashMap<Symbol, Vec<Symbol>> {
    let mut users = FxHashMap::<Symbol, Vec<Symbol>>::default();
    for (user, global) in module.globals() {
        let mut note =
            |operands| module.symbols_in(operands).into_iter().for_each(|it| users.entry(it).or_default().push(user));
        match global.as_function() {
            Some(function) => {
                function
                    .instructions()
                    .filter(|(_, data)| !data.is(Intrinsic::CoroId))
                    .for_each(|(_, data)| note(data.args.to_vec()));
            }
            None => note(global.operands()),
        }
    }
    users
}
