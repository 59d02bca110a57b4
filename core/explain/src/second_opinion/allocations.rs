//! The calls of coroutines that still allocate in Clang's optimised IR. Each leaves one of these traces:
//!
//! ```llvm
//! call void @count()                       ; the ramp was not inlined
//! %frame = call ptr @_Znwm(i64 32)         ; it was, and this is its `operator new`, or a part of that
//! store ptr @count.destroy, ptr %slot      ; an elided frame would get `@count.cleanup`
//! ```
//!
//! The line tables lead from there to the call in the source.

use crate::calls::{fates::in_use, memory::allocation};
use coroscope_ir::debug_info::{Location, ScopeKind};
use coroscope_ir::diag::Diagnostic;
use coroscope_ir::{Function, InstData, Module, Origin, Symbol, Value};
use coroscope_llvm::Parsed;
use rustc_hash::{FxHashMap, FxHashSet};

/// A line and a column, as both runs of Clang give them.
pub type Place = (u32, u32);

#[derive(Default)]
pub struct Allocations {
    /// By the coroutine's [`home`], the places of its calls that allocate. LLVM drops the place of code that it merges.
    pub calls: FxHashMap<Place, FxHashSet<Option<Place>>>,
    pub through_pointers: FxHashSet<Place>,
    /// By the coroutine's name in the IR, the bytes that `operator new` is asked for.
    pub requests: FxHashMap<String, u64>,
}

impl Allocations {
    /// There are none if the IR cannot be read.
    pub fn find(input: &Module, homes: &FxHashMap<Symbol, Place>, ir: &str) -> Option<Allocations> {
        let Parsed { module, diagnostics, .. } = coroscope_llvm::parse(ir);
        if diagnostics.iter().any(Diagnostic::is_error) {
            return None;
        }
        let homes = homes.iter().map(|(&coroutine, &home)| (&**input.symbol_name(coroutine), home));
        let (homes, mut found): (FxHashMap<&str, Place>, _) = (homes.collect(), Allocations::default());
        let all_homes: FxHashSet<Place> = homes.values().copied().collect();
        for function in in_use(input, &module).into_iter().filter_map(|symbol| module.function(symbol)) {
            found.requests.extend(requests(&module, function, &homes));
            for (_, data) in function.instructions() {
                let location = module.origins[data.origin].location;
                let chain: Vec<_> = location.iter().flat_map(|&it| module.debug_info.inlining_chain(it)).collect();
                let at = |depth: usize| place_of(&module, *chain.get(depth)?);
                let callee = data.callee().and_then(Value::as_global).map(|it| &**module.symbol_name(it));
                if data.callee().is_some() && callee.is_none() {
                    found.through_pointers.extend(at(0));
                }
                let of_ramp = callee.and_then(|name| Some((*homes.get(name)?, at(0))));
                let of_inlined_ramp = || {
                    let stored = destroyed(&module, data).find_map(|name| homes.get(name).copied());
                    let allocated = || at(depth_of_new(&module, callee, &chain)?).filter(|it| all_homes.contains(it));
                    let home = stored.or_else(allocated)?;
                    let depth = (0..chain.len()).find(|&depth| at(depth) == Some(home));
                    // The ramp's own code allocates only if something calls it.
                    let is_ramp_itself = depth.is_none_or(|depth| depth + 1 == chain.len())
                        && homes.get(&*function.header.name) == Some(&home);
                    (!is_ramp_itself).then_some((home, depth.and_then(|depth| at(depth + 1))))
                };
                if let Some((home, call)) = of_ramp.or_else(of_inlined_ramp) {
                    found.calls.entry(home).or_default().insert(call);
                }
            }
        }
        Some(found)
    }
}

/// The coroutines whose frames a function allocates, each with the bytes that it asks for.
///
/// The instances of a template share their home, so an inlined ramp is known by the destroy function that it stores.
fn requests(module: &Module, function: &Function, homes: &FxHashMap<&str, Place>) -> Vec<(String, u64)> {
    // A copy of a ramp is a place and the call at which that is inlined.
    let (mut bytes, mut copies) = (FxHashMap::default(), Vec::new());
    copies.extend(homes.get(&**function.name()).map(|&home| (&**function.name(), (home, None))));
    for (_, data) in function.instructions() {
        let Some(location) = module.origins[data.origin].location else { continue };
        let Some(place) = place_of(module, location) else { continue };
        let copy = (place, module.debug_info.inlining_chain(location).nth(1));
        let callee = data.callee().and_then(Value::as_global).map(|it| &**module.symbol_name(it));
        if let Some(size) = data.call_args().first().and_then(|size| size.as_int())
            && depth_of_new(module, callee, &[]).is_some()
        {
            bytes.insert(copy, size as u64);
        }
        copies.extend(destroyed(module, data).filter_map(|name| Some((name, (*homes.get(name)?, copy.1)))));
    }
    copies.into_iter().filter_map(|(name, copy)| Some((name.to_owned(), *bytes.get(&copy)?))).collect()
}

/// Where a coroutine allocates its frame. The instances of a template share this place, as their calls do theirs.
pub fn home(input: &Module, coroutine: Symbol) -> Option<Place> {
    place(input, allocation(input.function(coroutine)?)?.origin)
}

pub fn place(module: &Module, origin: Origin) -> Option<Place> {
    place_of(module, module.origins[origin].location?)
}

fn place_of(module: &Module, location: Location) -> Option<Place> {
    let data = &module.debug_info.locations[location];
    Some((data.line?, data.column))
}

/// The coroutines whose destroy function this instruction takes the address of.
fn destroyed<'a>(module: &'a Module, data: &InstData) -> impl Iterator<Item = &'a str> {
    let operands = if data.as_call().is_some() { Vec::new() } else { data.args.to_vec() };
    module.symbols_in(operands).into_iter().filter_map(|it| module.symbol_name(it).strip_suffix(".destroy"))
}

/// If an instruction is a call of `operator new` or a part of one, the index of that call in its inlining chain.
fn depth_of_new(module: &Module, callee: Option<&str>, chain: &[Location]) -> Option<usize> {
    let info = &module.debug_info;
    let is_in_new = |&location: &Location| {
        info.locations[location].scope.into_iter().flat_map(|scope| info.scopes_around(scope)).any(|scope| {
            matches!(&info.scopes[scope].kind, ScopeKind::Subprogram { name: Some(name), .. } if name.starts_with("operator new"))
        })
    };
    let is_new = |name| coroscope_llvm::full_name(module, name).is_some_and(|name| name.contains("operator new"));
    chain.iter().rposition(is_in_new).map(|depth| depth + 1).or(callee.filter(|name| is_new(name)).map(|_| 0))
}
