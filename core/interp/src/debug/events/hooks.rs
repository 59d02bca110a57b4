//! The calls that C++ makes for a coroutine, which are here called *hooks*.
//!
//! A name alone makes no hook: a program may call its own `await_ready`, and one awaiter may forward to another. A hook
//! is called by the coroutine's own code, and in a way that the programmer cannot write:
//!
//! - a hook of the promise is called on the promise, which has no name in the source;
//! - `operator co_await` has the very line and column of its suspend, which are those of the keyword;
//! - `await_ready` is the last such call before the branch to a suspend, and `await_resume` the first behind it;
//! - `await_suspend` is called by an intrinsic.

use super::{Action, Hook, Narrator, Next, OpenCall, Purpose, Taken, values};
use crate::code::Step;
use crate::debug::show::Shower;
use crate::program::{Callee, Role};
use coroscope_ir::analysis::Cfg;
use coroscope_ir::debug_info::{self, Variable};
use coroscope_ir::{Block, Function, Inst, Intrinsic, Module, Origin, Value, View};
use coroscope_llvm as llvm;
use rustc_hash::{FxHashMap, FxHashSet};

const OF_PROMISE: [&str; 9] = [
    "get_return_object",
    "get_return_object_on_allocation_failure",
    "initial_suspend",
    "await_transform",
    "yield_value",
    "return_value",
    "return_void",
    "unhandled_exception",
    "final_suspend",
];

/// The result of these is a value that the program uses. That of the others matters only for its type.
const WITH_VALUE: [&str; 2] = ["await_ready", "await_resume"];
/// The arguments of these are written in the source, or are a size.
const WITH_ARGUMENTS: [&str; 4] = ["await_transform", "yield_value", "return_value", "operator new"];

/// How far a search goes back through blocks or operands. They may form a cycle.
const STEPS: usize = 8;

#[derive(Default)]
pub(super) struct Hooks {
    /// By the coroutine, its call, and the function that is called, which may be virtual.
    calls: FxHashMap<(Callee, Inst, Callee), Option<Hook>>,
    coroutines: FxHashMap<Callee, Landmarks>,
}

/// What tells the hooks in one coroutine.
struct Landmarks {
    promise: Option<Value>,
    /// The classes that have the promise's hooks. A static hook is known only by its class.
    classes: FxHashSet<String>,
    /// The line and column of each suspend.
    keywords: FxHashSet<Place>,
    /// The calls that stand where `await_ready` and `await_resume` do.
    round_suspends: FxHashSet<Inst>,
}

type Place = Option<(Option<u32>, u32)>;

impl Narrator {
    /// Looks at a call that has just been made.
    pub(super) fn note_hook(&mut self, taken: Taken, target: Callee) {
        let is_function = matches!(self.program.targets[target as usize].role, Role::Function);
        let is_entered = self.machine.depth() > taken.depth;
        if taken.coroutine.is_none() || !is_function || !is_entered {
            return;
        }
        let Some((inst, data)) = taken.instruction() else { return };
        let (module, hooks) = (&self.program.module, &mut self.hooks);
        let action = if data.as_coro_await_suspend().is_some() {
            Action::AwaitSuspend { is_return: false, next: None }
        } else {
            let landmarks =
                hooks.coroutines.entry(taken.callee).or_insert_with(|| Landmarks::of(module, taken.function));
            let classify = || landmarks.hook(module, taken.function, inst, self.program.function(target));
            let Some(hook) = *hooks.calls.entry((taken.callee, inst, target)).or_insert_with(classify) else { return };
            if let Some(turn) = self.turns.last_mut().filter(|_| hook == Hook::Named("get_return_object")) {
                turn.is_copying = false;
            }
            // The programmer did not write the handler that calls this.
            self.told.pop_if(|last| hook == Hook::Named("unhandled_exception") && matches!(last.action, Action::Catch));
            let has_arguments = matches!(hook, Hook::Named(name) if WITH_ARGUMENTS.contains(&name));
            Action::Hook { hook, arguments: (!has_arguments).then(String::new), result: None }
        };
        let is_hook = matches!(action, Action::Hook { .. });
        let is_own = self.program.module.is_own(taken.origin);
        self.add(if is_own { taken.origin } else { taken.function.header.origin }, action);
        self.open_call(Purpose::Hook(inst));
        if is_hook {
            self.expect_arguments();
        }
    }

    /// The hook has just returned to the coroutine.
    pub(super) fn finish_hook(&mut self, call: &OpenCall, inst: Inst) {
        let (machine, program) = (&self.machine, &self.program);
        let data = &program.function(machine.activation(machine.depth()).callee)[inst];
        let is_last = call.told + 1 == self.told.len();
        if let Some(await_suspend) = data.as_coro_await_suspend() {
            let (origin, next) = (data.origin, self.after_await_suspend(await_suspend.intrinsic));
            self.lives.transfer = matches!(next, Next::Transfer(_)).then(|| self.actor());
            self.told.truncate(self.told.len() - usize::from(is_last));
            return self.add(origin, Action::AwaitSuspend { is_return: !is_last, next: Some(next) });
        }
        let told = &mut self.told[call.told];
        if let Action::Hook { hook: Hook::Named(name), result, .. } = &mut told.action {
            *result = match *name {
                name if WITH_VALUE.contains(&name) => values::result(program, machine, call.callee, data),
                "operator new" => None,
                _ => values::result_type(program, call.callee).map(|ty| program.module.debug_info.type_name(ty)),
            };
        }
        // A debugger that stands at the event then shows what the hook did.
        if is_last {
            told.step = machine.steps();
        }
    }

    fn after_await_suspend(&self, intrinsic: Intrinsic) -> Next {
        let back = |result| Next::Back { result, to: self.outer_actor() };
        match (intrinsic, self.machine.passed().first()) {
            (Intrinsic::CoroAwaitSuspendBool, Some(result)) if result.bits & 1 == 0 => Next::GoOn,
            (Intrinsic::CoroAwaitSuspendBool, _) => back(Some("true")),
            (Intrinsic::CoroAwaitSuspendHandle, Some(&handle)) => match self.machine.coroutine_at(handle) {
                None if Shower::plain(&self.program, &self.machine).is_noop(handle) => back(Some("noop_coroutine")),
                next => Next::Transfer(next.map(|id| self.machine.name_of(id).into())),
            },
            _ => back(None),
        }
    }

    /// The first write to the copy of a parameter makes that copy.
    pub(super) fn note_copy(&mut self, taken: Taken) {
        let Some(turn) = self.turns.last_mut().filter(|turn| turn.is_copying) else { return };
        let is_write = matches!(taken.step, Step::Store { .. } | Step::Copy { .. } | Step::Call(_));
        let written = match taken.instruction().filter(|_| is_write).map(|(_, data)| data.view()) {
            Some(View::Store(store)) => store.address,
            Some(View::MemTransfer(transfer)) => transfer.destination,
            Some(View::Call(call)) if let Some(&object) = call.arguments.first() => object,
            _ => return,
        };
        let module = &self.program.module;
        let is_copy =
            |&it: &Variable| matches!(module.debug_info.variables[it].role, debug_info::Role::ParameterCopy(_));
        if let Some(copy) = variable_at(module, taken.function, written).filter(is_copy)
            && turn.copied.replace(copy) != Some(copy)
        {
            self.add(taken.origin, Action::CopyParameter(copy));
        }
    }
}

impl Landmarks {
    fn of(module: &Module, function: &Function) -> Landmarks {
        let id = function.calls_of(Intrinsic::CoroId).next().and_then(|id| function[id].as_coro_id());
        let promise = id.map(|id| function.without_casts(id.promise)).filter(|promise| promise.as_inst().is_some());
        let keywords = function.calls_of(Intrinsic::CoroSuspend).map(|it| place(module, function[it].origin)).collect();
        let mut landmarks = Landmarks {
            promise,
            classes: FxHashSet::default(),
            keywords,
            round_suspends: calls_round_suspends(module, function),
        };
        for (_, data) in function.instructions().filter(|_| promise.is_some()) {
            if landmarks.keywords.contains(&place(module, data.origin))
                && let Some(callee) = data.callee().and_then(|callee| module.function_at(callee))
                && let (class, name) = names(module, callee)
                && OF_PROMISE.contains(&&*name)
            {
                landmarks.classes.insert(class);
            }
        }
        landmarks
    }

    fn hook(&self, module: &Module, function: &Function, call: Inst, callee: &Function) -> Option<Hook> {
        let data = &function[call];
        let arguments = data.as_call().filter(|_| self.promise.is_some())?.arguments;
        let (class, name) = names(module, callee);
        let is_promise = |&argument: &Value| Some(object_at(function, argument)) == self.promise;
        let is_from =
            |intrinsic| arguments.first().and_then(|&it| function.definition(it)).is_some_and(|it| it.is(intrinsic));
        let among = |names: &[&'static str]| names.iter().copied().find(|known| *known == name).map(Hook::Named);
        let is_at_keyword = self.keywords.contains(&place(module, data.origin));
        let is_in_class = !class.is_empty();
        if let Some(hook) = among(&OF_PROMISE) {
            let is_static = || self.classes.contains(&class) && !has_this(module, callee);
            return (arguments.iter().any(is_promise) || is_static()).then_some(hook);
        }
        match arguments.first() {
            _ if self.round_suspends.contains(&call) => among(&["await_ready", "await_resume"]),
            _ if is_at_keyword && name == "operator co_await" => among(&["operator co_await"]),
            _ if is_in_class && is_from(Intrinsic::CoroSize) => among(&["operator new"]),
            _ if is_in_class && is_from(Intrinsic::CoroFree) => among(&["operator delete"]),
            Some(first) if is_promise(first) && name.starts_with('~') => Some(Hook::DestroyPromise),
            Some(first) if is_promise(first) && class.rsplit("::").next() == Some(&name) => {
                Some(Hook::ConstructPromise)
            }
            Some(&first) if name.starts_with('~') => {
                let is_local = function.definition(object_at(function, first))?.as_alloca().is_some();
                is_local.then(|| Hook::Destructor(variable_at(module, function, first)))
            }
            _ => None,
        }
    }
}

/// Clang ends the block before a suspend with a branch: to the `coro.save`, or else to where the coroutine goes on.
fn calls_round_suspends(module: &Module, function: &Function) -> FxHashSet<Inst> {
    let (cfg, mut calls) = (Cfg::new(function), FxHashSet::default());
    let only_predecessor = |&block: &Block| if let &[only] = cfg.predecessors(block) { Some(only) } else { None };
    // A virtual function is called through a pointer.
    let may_be = |inst: Inst, hook: &str| {
        let callee = function[inst].as_call().map(|call| module.function_at(call.callee));
        callee.is_some_and(|direct| direct.is_none_or(|callee| names(module, callee).1 == hook))
    };
    for block in function.calls_of(Intrinsic::CoroSave).map(|save| cfg.block_of(save)) {
        let Some(test) = only_predecessor(&block) else { continue };
        let blocks = std::iter::successors(Some(test), only_predecessor).take(STEPS);
        let mut before = blocks.flat_map(|block| function[block].insts.iter().rev().copied());
        calls.extend(before.find(|&inst| may_be(inst, "await_ready")));
        let mut after = function.successors(test).iter().filter(|&&it| it != block).flat_map(|&it| &function[it].insts);
        calls.extend(after.find(|&&inst| may_be(inst, "await_resume")));
    }
    calls
}

/// A function's class, if it has one, and its own name, both without template arguments.
fn names(module: &Module, function: &Function) -> (String, String) {
    let mut depth = 0;
    let mut name = llvm::short_name(module, function.name());
    name.retain(|letter| {
        depth += i32::from(matches!(letter, '<' | '[')) - i32::from(matches!(letter, '>' | ']'));
        depth == 0 && !matches!(letter, '>' | ']')
    });
    name.rsplit_once("::").map_or((String::new(), name.clone()), |(class, own)| (class.into(), own.into()))
}

fn has_this(module: &Module, function: &Function) -> bool {
    !matches!(values::signature(module, function), Some(debug_info::TypeKind::Subroutine { has_this: false, .. }))
}

fn place(module: &Module, origin: Origin) -> Place {
    let location = &module.debug_info.locations[module.origins[origin].location?];
    Some((location.line, location.column))
}

/// The object that a pointer leads into. The phi is that of a loop over an array's elements.
fn object_at(function: &Function, pointer: Value) -> Value {
    let inner = |&pointer: &Value| match function.definition(pointer)?.view() {
        View::Gep(gep) => Some(gep.base),
        View::Phi(phi) => phi.values.first().copied(),
        _ => None,
    };
    std::iter::successors(Some(pointer), inner).take(STEPS).last().unwrap_or(pointer)
}

fn variable_at(module: &Module, function: &Function, pointer: Value) -> Option<Variable> {
    module.origins[function.definition(object_at(function, pointer))?.origin].variable
}
