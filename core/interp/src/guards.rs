//! Saves the attributes of the intrinsics that the linker replaces by plain instructions, which can have none.
//!
//! Each operand or result that has attributes goes through a *guard*: an `llvm.expect`, which only gives its operand
//! back, and which the linker leaves alone.
//!
//! ```text
//!                                                          %0 = call i8 @llvm.uadd.sat(%a, %b)
//! %sum = call range(i8 0, 9) i8 @llvm.uadd.sat(%a, %b) =>  %sum = call range(i8 0, 9) i8 @llvm.expect(%0)
//! ```

use coroscope_ir::*;

pub(super) fn with_guards(module: &Module) -> Module {
    let mut guarded = module.clone();
    for (symbol, function) in module.definitions() {
        let calls = function.instructions().filter(|(_, data)| loses_attributes(module, function, data));
        let calls: Vec<_> = calls.map(|(inst, _)| inst).collect();
        if !calls.is_empty() {
            let (mut function, mut patch) = (Function::clone(function), Patch::default());
            calls.into_iter().for_each(|call| guard_call(module, &mut function, &mut patch, call));
            patch.apply(&mut function);
            guarded.set(symbol, Some(function.into()));
        }
    }
    guarded
}

fn loses_attributes(module: &Module, function: &Function, data: &InstData) -> bool {
    let is_vector = |&value| module.types.lanes(module.type_of(function, value)).is_some();
    data.intrinsic().is_some_and(|it| matches!(it.family(), Family::Integer | Family::Float | Family::Reduction))
        && !data.attrs.sets().is_empty()
        && (coroscope_runtime::is_lowered(data) || data.args.iter().any(is_vector))
}

fn guard_call(module: &Module, function: &mut Function, patch: &mut Patch, call: Inst) {
    let written = function[call].clone();
    let guard = |ty, args: Vec<Value>| InstData {
        blame: written.blame,
        ..InstData::new(Op::Intrinsic(Intrinsic::Expect), ty, args, written.origin)
    };
    let mut bare = InstData { attrs: Attributes::default(), name: None, ..written.clone() };
    for (index, arg) in bare.args.iter_mut().enumerate().filter(|(index, _)| !written.attrs.param(*index).is_empty()) {
        // A message numbers the argument by its place, so the guard repeats it up to that place.
        let mut data = guard(module.type_of(function, *arg), vec![*arg; index + 1]);
        *data.attrs.param_mut(index) = written.attrs.param(index).clone();
        let inst = function.insts.push(data);
        patch.insert_before(call, [inst]);
        *arg = inst.into();
    }
    let bare = function.insts.push(bare);
    patch.insert_before(call, [bare]);
    // The result's guard takes the call's place, and so its name and its uses.
    function[call] = InstData { name: written.name.clone(), ..guard(written.ty, vec![bare.into()]) };
    *function[call].attrs.result_mut() = written.attrs.result().clone();
}
