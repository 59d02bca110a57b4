//! Promotes locals to SSA values: replaces each load by the value that was last stored, with phis where paths meet.
//!
//! This file finds the locals that qualify and their definitions. [`Variables`] places the phis.

use super::remarks::name_of;
use super::{Declined, OUT_OF_BOUNDS, size_of};
use crate::opt::edit::Edit;
use crate::remark::RemarkKind;
use coroscope_ir::analysis::{Cfg, is_volatile};
use coroscope_ir::debug_info::Role;
use coroscope_ir::marks::{Loss, Mark, Operand, State, Subject};
use coroscope_ir::transform::variable::Variables;
use coroscope_ir::*;
use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

/// With n locals and a join of n edges, SSA form has n² phi entries. So a function may have only so many: this number,
/// and a few more for each instruction.
const PHI_ENTRIES: usize = 50_000;
const PHI_ENTRIES_PER_INSTRUCTION: usize = 4;

/// A local that is only loaded and stored whole, with one type.
struct Local {
    alloca: Inst,
    /// What its loads and stores agree on; `void` if it has none.
    ty: Type,
    /// Its loads, stores and lifetime markers, block by block.
    accesses: Vec<(Block, Inst)>,
}

/// Gives whether any local was promoted.
pub(super) fn promote(edit: &mut Edit, declined: &mut Declined) -> bool {
    let candidates = candidates(edit.module, &edit.function, declined);
    if candidates.is_empty() {
        return false;
    }
    let (cfg, room) = (Cfg::new(&edit.function), room_for_phis(&edit.function));
    let mut variables = Variables::new(&cfg, Value::Undef);
    let (mut promoted, mut sizes) = (Vec::new(), FxHashMap::default());
    for local in candidates {
        if variables.phi_entries >= room {
            declined.insert(local.alloca, "this function has too many phis to take more");
            continue;
        }
        edit.remark(edit.function[local.alloca].origin, RemarkKind::Promoted { name: name_of(edit, local.alloca) });
        rewrite(edit.function.to_mut(), &cfg, &mut variables, &local);
        sizes.insert(Value::Inst(local.alloca), stored_bytes(edit.module, &edit.function, &local));
        promoted.push(local);
    }
    if promoted.is_empty() {
        return false;
    }
    mark_stores(edit.module, edit.function.to_mut(), &promoted, &sizes);
    if edit.is_coroutine() {
        name_stored_values(edit.function.to_mut(), &promoted, &variables.patch);
    }
    variables.finish(edit.function.to_mut());
    true
}

/// How many more phi entries the function may have.
fn room_for_phis(function: &Function) -> usize {
    let entries = function.instructions().filter(|(_, data)| data.is_phi()).map(|(_, phi)| phi.args.len()).sum();
    (PHI_ENTRIES + PHI_ENTRIES_PER_INSTRUCTION * function.placed().count()).saturating_sub(entries)
}

fn candidates(module: &Module, function: &Function, declined: &mut Declined) -> Vec<Local> {
    // A local's entry is emptied at the first use that is no plain access.
    let mut locals: Vec<Option<Local>> =
        super::locals(function).map(|alloca| Some(Local { alloca, ty: Type::VOID, accesses: Vec::new() })).collect();
    if locals.is_empty() {
        return Vec::new();
    }
    let mut numbers = SecondaryMap::<Inst, Option<u32>>::new();
    for (number, alloca) in (0..).zip(super::locals(function)) {
        numbers[alloca] = Some(number);
    }
    for (block, inst) in function.placed() {
        for (operand, arg) in function[inst].args.iter().enumerate() {
            let Some(number) = arg.as_inst().and_then(|arg| numbers[arg]) else { continue };
            let Some(local) = &mut locals[number as usize] else { continue };
            match local.type_after(module, function, &function[inst], operand) {
                Some(ty) => {
                    local.ty = ty;
                    local.accesses.push((block, inst));
                }
                None => locals[number as usize] = None,
            }
        }
    }

    let mut candidates = Vec::new();
    for local in locals.into_iter().flatten() {
        if module.types.store_size(local.ty) > size_of(module, function, local.alloca) {
            declined.insert(local.alloca, OUT_OF_BOUNDS);
        } else if !declined.contains_key(&local.alloca) {
            candidates.push(local);
        }
    }
    candidates
}

impl Local {
    /// The local's type once this use is known too, or `None` if the use rules promotion out.
    fn type_after(&self, module: &Module, function: &Function, data: &InstData, operand: usize) -> Option<Type> {
        let ty = match (data.view(), operand) {
            (View::Load(_), _) => data.ty,
            (View::Store(store), view::Store::ADDRESS) => module.type_of(function, store.value),
            (View::Lifetime(_), _) => self.ty,
            _ => return None,
        };
        let agrees = self.ty == Type::VOID || self.ty == ty;
        (agrees && !is_volatile(data)).then_some(ty)
    }
}

fn rewrite(function: &mut Function, cfg: &Cfg, variables: &mut Variables, local: &Local) {
    let accesses = &local.accesses;
    variables.patch.remove(local.alloca);
    for &(_, inst) in accesses {
        variables.patch.remove(inst);
    }
    variables.begin(local.ty, function[local.alloca].name.clone(), function[local.alloca].origin);
    // The loads that come before any store of their block, and so depend on other blocks.
    let mut exposed = Vec::new();
    for &(block, inst) in accesses {
        match (function[inst].view(), variables.defined_in(block)) {
            (View::Load(_), Some(value)) => variables.patch.replace_uses(inst.into(), value),
            (View::Load(_), None) => exposed.push((block, inst)),
            (View::Store(store), _) => variables.define(block, store.value),
            // After a lifetime marker the local holds nothing.
            _ => variables.define(block, Value::Undef(local.ty)),
        }
    }
    // Most locals are set once, and then there is no need to look for joins.
    let mut stores = accesses.iter().map(|&(_, inst)| inst).filter(|&inst| matches!(function[inst].op, Op::Store(_)));
    let only_store = stores.next().filter(|_| stores.next().is_none());
    for (block, load) in exposed {
        let value = match only_store.filter(|&store| cfg.precedes(store, load)) {
            Some(store) => view::Store::of(&function[store]).value,
            None => variables.on_entry(function, block),
        };
        variables.patch.replace_uses(load.into(), value);
    }
}

/// The bytes of a local that its stores fill, unless that is all of them.
fn stored_bytes(module: &Module, function: &Function, local: &Local) -> Option<u64> {
    let stored = module.types.layout(local.ty).size;
    (local.ty != Type::VOID && stored < size_of(module, function, local.alloca)).then_some(stored)
}

/// A variable that was in one of these locals now has, from each store on, the value that was stored.
fn mark_stores(module: &Module, function: &mut Function, promoted: &[Local], sizes: &FxHashMap<Value, Option<u64>>) {
    let variables = function.marks.by_address();
    let in_part = |mark: Mark, size: Option<u64>| Mark {
        subject: size.map_or(mark.subject, |size| mark.subject.part(0..size)),
        ..mark
    };
    let mut marks = std::mem::take(&mut function.marks);
    // Once `dce` has removed a store, a mark of the address may also stand behind the store that made up for it.
    let outdated = marks.iter().filter(|(_, mark)| mark.state == State::Lost(Loss::Removed));
    let outdated: FxHashSet<_> = outdated.map(|(_, mark)| (mark.body, mark.subject)).collect();
    for (_, mark) in marks.iter_mut() {
        if let State::At(Operand { value, offset: 0 }) = mark.state
            && let Some(&size) = sizes.get(&value)
        {
            // The memory of an argument that is passed by value is the caller's, and was set before the inlined call.
            let is_passed = matches!(mark.subject, Subject::Variable(it, _)
                if module.debug_info.variables[it].role == Role::Parameter
                    && module.origins[function.value_origin(value)].variable != Some(it));
            let may_be_set = is_passed || outdated.contains(&(mark.body, mark.subject));
            *mark = in_part(*mark, size).with(State::Lost(if may_be_set { Loss::Removed } else { Loss::NotSet }));
        }
    }
    function.marks = marks;
    for local in promoted {
        let address = Value::Inst(local.alloca);
        for &mark in variables.get(&address).into_iter().flatten() {
            for &(_, inst) in &local.accesses {
                let state = match function[inst].as_store() {
                    Some(store) => State::is(store.value),
                    None if function[inst].is(Intrinsic::LifetimeEnd) => State::Lost(Loss::Ended),
                    None => continue,
                };
                function.marks.push(inst, in_part(mark, sizes[&address]).with(state));
            }
        }
    }
}

/// A stored value that has only a number for a name, or that of an inlined function's, is called after the local.
fn name_stored_values(function: &mut Function, promoted: &[Local], patch: &Patch) {
    for local in promoted {
        for &(_, inst) in &local.accesses {
            let stored = function[inst].as_store().and_then(|store| patch.resolve(store.value).as_inst());
            let name = function[local.alloca].name.clone();
            let Some(data) = stored.map(|stored| &mut function[stored]) else { continue };
            let own_name = data.name.as_deref().unwrap_or_default();
            let is_special = data.as_alloca().is_some() || data.intrinsic().is_some_and(Intrinsic::is_coroutine);
            if !is_special && (own_name.ends_with(".i") || !own_name.starts_with(char::is_alphabetic)) {
                data.name = name;
            }
        }
    }
}
