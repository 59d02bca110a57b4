//! The instructions of the input at which a variable or a value is set and read.

use coroscope_explain::frame::Subject;
use coroscope_ir::debug_info::{AccessKind, Variable};
use coroscope_ir::{AttrKind, Block, Function, Inst, InstData, Module, Value, View};
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub struct Accesses {
    pub is_set_on_entry: bool,
    /// It may get a value here.
    pub sets: HashSet<Inst>,
    /// What it held before is gone after these.
    pub kills: HashSet<Inst>,
    /// What it held before is certainly read here.
    pub reads: HashSet<Inst>,
    /// It may be read here, as by a call that is given its address.
    pub uses: HashSet<Inst>,
    /// Its lifetime begins or ends here.
    pub markers: HashSet<Inst>,
    /// Coro sets and reads a variable just *before* an instruction, which matters if that is the suspend.
    pub are_before: bool,
}

impl Accesses {
    pub fn of(module: &Module, function: &Function, subject: Subject) -> Accesses {
        let is_local = |value: &Value| match *value {
            Value::Param(index) => function.attrs.param(index as usize).has(AttrKind::ByVal),
            _ => function.definition(*value).is_some_and(|data| data.as_alloca().is_some()),
        };
        let homes = match subject {
            Subject::Variable(variable) => homes(module, function, variable),
            Subject::Value(value) => vec![value],
        };
        let locals: HashSet<Value> = homes.iter().copied().filter(is_local).collect();
        match subject {
            // Clang loads `this` once, at the start. The source reads it wherever that value is used.
            Subject::Variable(this) if module.debug_info.variables[this].name.as_deref() == Some("this") => {
                let is_load = |data: &InstData| data.as_load().is_some_and(|load| locals.contains(&load.address));
                let loads = function.instructions().filter(|(_, data)| is_load(data)).map(|(inst, _)| inst.into());
                Accesses::of_values(function, &Vec::from_iter(loads))
            }
            _ if !locals.is_empty() => Accesses::of_memory(module, function, locals),
            Subject::Variable(variable) if !module.debug_info.accesses.is_empty() => {
                Accesses::of_coro(module, function, variable)
            }
            _ => Accesses::of_values(function, &homes),
        }
    }

    fn of_coro(module: &Module, function: &Function, variable: Variable) -> Accesses {
        let insts: HashMap<_, _> = function.instructions().map(|(inst, data)| (data.origin, inst)).collect();
        let is_set_on_entry = module.debug_info.variables[variable].argument.is_some();
        let mut found = Accesses { is_set_on_entry, are_before: true, ..Accesses::default() };
        for access in module.debug_info.accesses.iter().filter(|access| access.variable == variable) {
            let Some(&inst) = insts.get(&access.before) else { continue };
            if access.kind == AccessKind::Set {
                found.set(inst, true);
            } else if !found.kills.contains(&inst) {
                found.read(inst);
            }
        }
        found
    }

    fn of_values(function: &Function, values: &[Value]) -> Accesses {
        let mut found = Accesses::default();
        for value in values {
            match value.as_inst() {
                Some(inst) => found.set(inst, true),
                None => found.is_set_on_entry = true,
            }
        }
        for (inst, data) in function.instructions() {
            for (index, _) in data.args.iter().enumerate().filter(|(_, arg)| values.contains(arg)) {
                // A phi reads its operand at the end of the block that the operand comes from.
                found.read(if data.is_phi() { function.terminator(data.targets[index]) } else { inst });
                found.uses.insert(inst);
            }
        }
        found
    }

    fn of_memory(module: &Module, function: &Function, locals: HashSet<Value>) -> Accesses {
        let pointers = derived(function, &locals);
        let size = |local| function.definition(local)?.as_alloca().map(|it| module.types.store_size(it.element));
        let is_set_on_entry = locals.iter().any(|local| local.as_inst().is_none());
        let mut found = Accesses { is_set_on_entry, ..Accesses::default() };
        for (inst, data) in function.instructions().filter(|(_, data)| data.args.iter().any(|it| pointers.contains(it)))
        {
            let is_result = |(index, arg)| locals.contains(arg) && data.attrs.param(index).has(AttrKind::StructRet);
            match data.view() {
                View::Lifetime(_) => _ = (found.markers.insert(inst), found.kills.insert(inst)),
                View::Load(_) => found.read(inst),
                View::Store(store) if pointers.contains(&store.address) => {
                    let stored = module.types.store_size(module.type_of(function, store.value));
                    found.set(inst, size(function.without_casts(store.address)).is_some_and(|size| stored >= size));
                }
                _ if data.call_args().iter().enumerate().any(is_result) => {
                    found.set(inst, true);
                    found.uses.insert(inst);
                }
                _ => _ = (found.sets.insert(inst), found.uses.insert(inst)),
            }
        }
        locals.iter().for_each(|&local| found.kills.extend(completing_stores(module, function, local)));
        found
    }

    fn set(&mut self, inst: Inst, is_whole: bool) {
        self.sets.insert(inst);
        self.kills.extend(is_whole.then_some(inst));
    }

    fn read(&mut self, inst: Inst) {
        self.reads.insert(inst);
        self.uses.insert(inst);
    }
}

/// A struct may be filled member by member. These stores write the last member that their block had not written yet.
fn completing_stores(module: &Module, function: &Function, local: Value) -> Vec<Inst> {
    let Some(ty) = function.definition(local).and_then(|data| Some(data.as_alloca()?.element)) else {
        return Vec::new();
    };
    let member = |data: &InstData| {
        let store = data.as_store()?;
        let gep = function.definition(store.address)?.as_gep().filter(|gep| gep.base == local && gep.element == ty)?;
        let &[Value::Int(_, 0), Value::Int(_, index)] = gep.indices else { return None };
        (module.types.member(ty, index as u64)?.0 == module.type_of(function, store.value)).then_some(index)
    };
    let last_of = |&block: &Block| {
        let (mut written, count) = (HashSet::new(), module.types.member_count(ty)? as usize);
        let completes =
            |&inst: &Inst| member(&function[inst]).is_some_and(|it| written.insert(it) && written.len() == count);
        function[block].insts.iter().copied().find(completes)
    };
    function.order.iter().filter_map(last_of).collect()
}

/// The parameters and instructions that the table gives to a variable. A C++ coroutine's copy of a parameter counts.
fn homes(module: &Module, function: &Function, variable: Variable) -> Vec<Value> {
    let values = (0..function.params.len() as u32).map(Value::Param).chain(function.placed().map(|(_, it)| it.into()));
    values.filter(|&value| module.origins[function.value_origin(value)].variable == Some(variable)).collect()
}

/// The locals, and all addresses that are computed from theirs.
fn derived(function: &Function, locals: &HashSet<Value>) -> HashSet<Value> {
    let mut pointers = locals.clone();
    loop {
        let known = pointers.len();
        for (inst, data) in function.instructions().filter(|(_, data)| data.is_pure() || data.is_phi()) {
            if data.args.iter().any(|arg| pointers.contains(arg)) {
                pointers.insert(inst.into());
            }
        }
        if pointers.len() == known {
            return pointers;
        }
    }
}
