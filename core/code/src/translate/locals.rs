//! Finds the `alloca`s that can be plain variables: those that are only loaded and stored, always with one type.

use coroscope_ir::analysis::{Uses, graph, is_volatile};
use coroscope_ir::{Block, Flags, Function, Inst, Intrinsic, Module, Op, Value, View, view};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy)]
pub enum Local {
    /// The variable of this `alloca`.
    Variable(Inst),
    /// It only ever holds this parameter, which Clang gives a place in memory.
    Parameter(Value),
    /// Clang keeps the two members of an exception in an `alloca` each. They become one variable, that of the `first`.
    PartOfException { first: Inst, member: u32, is_first: bool },
}

/// Whether an instruction of the entry block is an `alloca` whose size is known.
pub fn is_static(function: &Function, inst: Inst) -> bool {
    function[inst].as_alloca().is_some_and(|it| it.constant_count().is_some_and(|count| count > 0))
}

/// By each pointer that is the address of such an `alloca`.
pub fn find(module: &Module, function: &Function, blocks: &[Block]) -> FxHashMap<Value, Local> {
    let (uses, entry) = (Uses::new(function), &function[function.entry()].insts);
    let mut locals = FxHashMap::default();
    let mut exceptions = FxHashMap::<Vec<Value>, Inst>::default();
    // A parameter is in its place before anything could read that.
    let early: FxHashSet<&Inst> = entry.iter().take_while(|&&inst| function[inst].as_load().is_none()).collect();
    // Both members of an exception are stored before anything could read either.
    let is_landing =
        |&&inst: &&Inst| matches!(function[inst].op, Op::LandingPad { .. } | Op::ExtractValue(_) | Op::Store(_));
    let pads = function.order.iter().filter(|&&block| function.landingpad(block).is_some());
    let on_landing: FxHashSet<&Inst> =
        pads.flat_map(|&pad| function[pad].insts.iter().take_while(is_landing)).collect();
    let after_unwinding = run_after_unwinding(function, blocks);
    let is_candidate = |&&inst: &&Inst| is_static(function, inst) && !function.is_swifterror(inst.into());
    for &alloca in entry.iter().filter(is_candidate) {
        let Some(Accesses { addresses, loads, stores }) = accesses(module, function, &uses, alloca) else { continue };
        let values: Vec<Value> = stores.iter().map(|&store| view::Store::of(&function[store]).value).collect();
        let is_late = |inst: &Inst| after_unwinding.contains(inst);
        let is_flag_of_clean_up = stores.iter().any(is_late) && values.iter().all(|value| value.is_constant());
        let is_in_frame = !function[alloca].flags.contains(Flags::OUTSIDE_FRAME);
        let local = match (&values[..], parts_of_exceptions(function, &values)) {
            (&[parameter @ Value::Param(_)], _) if stores.iter().all(|it| early.contains(it)) => {
                Local::Parameter(parameter)
            }
            (_, Some((pads, member))) if stores.iter().all(|it| on_landing.contains(it)) => {
                let first = *exceptions.entry(pads).or_insert(alloca);
                Local::PartOfException { first, member, is_first: first == alloca }
            }
            _ if is_in_frame && loads.iter().any(is_late) && !is_flag_of_clean_up => continue,
            _ => Local::Variable(alloca),
        };
        locals.extend(addresses.into_iter().map(|address| (address, local)));
    }
    locals
}

/// What runs when a coroutine is destroyed after an exception has left it: the clean-up of its final suspend, or
/// without one, of any suspend. No edge leads there from the exception, so a local that is read there stays in memory.
fn run_after_unwinding(function: &Function, blocks: &[Block]) -> FxHashSet<Inst> {
    if !function.calls_of(Intrinsic::CoroEnd).any(|end| function[end].is_unwinding_end()) {
        return FxHashSet::default();
    }
    let has_final = blocks.iter().flat_map(|&block| &function[block].insts).any(|&it| function[it].is_final_suspend());
    let clean_up = |&block: &Block| {
        let terminator = &function[function.terminator(block)];
        let switch = terminator.as_switch()?;
        let suspend = function.definition(switch.value)?.as_coro_suspend()?;
        let case = switch.case_values.iter().position(|value| value.as_int() == Some(1));
        (suspend.is_final() == has_final).then(|| terminator.targets[case.map_or(0, |case| case + 1)])
    };
    let is_end = |&inst: &Inst| function[inst].is(Intrinsic::CoroEnd);
    let onward = |block: Block| if function[block].insts.iter().any(is_end) { &[] } else { function.successors(block) };
    let found = graph::reachable(blocks.iter().filter_map(clean_up), |block| onward(block).iter().copied());
    found.iter().flat_map(|&block| function[block].insts.iter().copied().take_while(|it| !is_end(it))).collect()
}

struct Accesses {
    /// The pointers that equal the `alloca`.
    addresses: Vec<Value>,
    loads: Vec<Inst>,
    stores: Vec<Inst>,
}

/// Gives nothing if the `alloca` cannot be a variable.
fn accesses(module: &Module, function: &Function, uses: &Uses, alloca: Inst) -> Option<Accesses> {
    let whole = view::Alloca::of(&function[alloca]);
    let mut addresses = vec![Value::from(alloca)];
    let (mut loads, mut stores, mut types) = (Vec::new(), Vec::new(), Vec::new());
    let mut next = 0;
    while let Some(&address) = addresses.get(next) {
        for used in uses.of(address) {
            let data = &function[used.inst];
            match data.view() {
                _ if is_volatile(data) => return None,
                View::Load(_) => {
                    types.push(data.ty);
                    loads.push(used.inst);
                }
                View::Store(store) if used.operand == view::Store::ADDRESS => {
                    types.push(module.type_of(function, store.value));
                    stores.push(used.inst);
                }
                // Clang passes a small struct as its only member.
                View::Gep(gep) if gep.has_zero_indices() => addresses.push(used.inst.into()),
                View::Lifetime(_) => {}
                _ => return None,
            }
        }
        next += 1;
    }
    let is_whole = |&ty: &_| ty == types[0] && module.types.layout(ty).size == module.types.layout(whole.element).size;
    (whole.constant_count() == Some(1) && types.iter().all(is_whole)).then_some(Accesses { addresses, loads, stores })
}

/// If each value is the same member of a `landingpad`'s result, those results and that member.
fn parts_of_exceptions(function: &Function, values: &[Value]) -> Option<(Vec<Value>, u32)> {
    let part = |&value: &Value| {
        let extract = function.definition(value)?.as_extract_value()?;
        let &[member] = extract.indices else { return None };
        function.definition(extract.aggregate)?.is_landingpad().then_some((extract.aggregate, member))
    };
    let (pads, members): (Vec<Value>, Vec<u32>) = values.iter().map(part).collect::<Option<_>>()?;
    let &member = members.first()?;
    members.iter().all(|&it| it == member).then_some((pads, member))
}
