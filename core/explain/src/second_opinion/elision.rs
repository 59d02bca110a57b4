//! What can be proved of one call, from the frames that Clang says it elided and the allocations that it left.

use super::allocations::{Allocations, Place, home, place};
use super::remarks::Remarks;
use crate::calls::sites::{Instance, Site, Target};
use coroscope_ir::analysis::graph;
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
    /// For each coroutine, by its home, how many sites there are at each place.
    calls: FxHashMap<Place, FxHashMap<Option<Place>, usize>>,
    callers: FxHashMap<Symbol, Vec<Symbol>>,
    homes: FxHashMap<Symbol, Place>,
    /// For each global, those that name it, once for each time that they do.
    users: FxHashMap<Symbol, Vec<Symbol>>,
}

impl<'a> Evidence<'a> {
    pub fn new(input: &'a Module, sites: &[Site], remarks: &'a Remarks<'a>, ir: &str) -> Evidence<'a> {
        let coroutines: FxHashSet<Symbol> = sites.iter().flat_map(Site::coroutines).collect();
        let homes: FxHashMap<_, _> = coroutines.iter().filter_map(|&it| Some((it, home(input, it)?))).collect();
        let (allocations, (calls, callers)) = (Allocations::find(input, &coroutines, ir), Default::default());
        let mut evidence = Evidence { input, remarks, allocations, calls, callers, homes, users: users(input) };
        for site in sites {
            let mut calls = FxHashSet::default();
            for instance in &site.instances {
                for coroutine in &instance.coroutines {
                    evidence.callers.entry(*coroutine).or_default().push(instance.caller);
                    calls.extend(evidence.homes.get(coroutine).map(|&home| (home, place(input, instance.origin))));
                }
            }
            calls
                .into_iter()
                .for_each(|(home, call)| *evidence.calls.entry(home).or_default().entry(call).or_default() += 1);
        }
        evidence
    }

    pub fn weigh(&self, site: &Site) -> Finding {
        let may_be_elided = site.instances.iter().any(|instance| self.may_be_elided(instance));
        let places: Option<Vec<Place>> = site.instances.iter().map(|it| place(self.input, it.origin)).collect();
        let homes: Option<Vec<Place>> = site.coroutines().map(|it| self.homes.get(&it).copied()).collect();
        let (Some(allocations), Some(homes), Some(places)) = (&self.allocations, homes, places) else {
            let is_split = site.coroutines().all(|it| self.remarks.frames.contains_key(&**self.input.symbol_name(it)));
            return match (may_be_elided, is_split) {
                (true, _) => Finding::Ambiguous,
                (false, true) => Finding::NotElided,
                (false, false) => Finding::Silent,
            };
        };
        let is_here = |call: &Option<Place>| call.is_some_and(|call| places.contains(&call));
        let allocating = || {
            homes
                .iter()
                .flat_map(|home| allocations.calls.get(home).into_iter().flatten().map(move |call| (home, call)))
        };
        let is_on_heap = allocating().any(|(_, call)| is_here(call))
            || site.target == Target::Pointer && places.iter().any(|it| allocations.through_pointers.contains(it));
        let may_be_on_heap = allocating().any(|(home, call)| call.is_none() || !self.calls[home].contains_key(call));
        let known = || homes.iter().flat_map(|home| &self.calls[home]);
        // In a library, the calls that different instances of a template make are different sites at one place.
        let shares_place = known().any(|(call, &sites)| is_here(call) && sites > 1);
        let is_only_call = known().all(|(call, _)| is_here(call));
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

    /// Whether a frame of its coroutine was elided in a function that this call can be inlined into.
    fn may_be_elided(&self, instance: &Instance) -> bool {
        let leading_to =
            |callers: &[Symbol]| graph::reachable(callers.iter().copied(), |it| self.users_of(it).to_vec());
        instance.coroutines.iter().any(|coroutine| {
            let Some(holders) = self.remarks.holders.get(&**self.input.symbol_name(*coroutine)) else { return false };
            let (to_this, to_any) = (leading_to(&[instance.caller]), leading_to(&self.callers[coroutine]));
            // A function that leads to no call at all was handed a pointer, which could be to any caller.
            let may_hold = |holder: Symbol| to_this.contains(&holder) || !to_any.contains(&holder);
            holders.iter().any(|name| self.input.find(name).is_none_or(may_hold))
        })
    }

    /// Whether inlining cannot have copied the call, as there is only one way to it.
    fn has_one_copy(&self, site: &Site) -> bool {
        let on_the_way = graph::reachable([site.instances[0].caller], |it| self.users_of(it).to_vec());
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
