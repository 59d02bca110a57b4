//! Who awaits whom, read off the state of a machine that runs the input. It needs no history of the run.
//!
//! | In | A awaits B if |
//! |---|---|
//! | Coro | A called B in an `await` or a `for`. Those destroy B when they are left |
//! | The async ABI | B's context begins with a pointer to that of its caller A |
//! | MLIR | A stands at the await of a token or a value that B made, or of a group that holds one |
//! | C++ | The library has left pointers that say so; see `handles.rs` |

mod handles;
mod pointers;

use super::Standing;
use super::events::Constructs;
use crate::Machine;
use crate::cell::Cell;
use crate::machine::{Id, Progress};
use crate::program::{Callee, Program};
use coroscope_ir::debug_info::ConstructKind;
use coroscope_ir::frame::Home;
use coroscope_ir::sort::sort_by_rank;
use coroscope_ir::{Inst, Intrinsic, Origin, Value};
use pointers::{Owners, Target};
use rustc_hash::FxHashMap;

/// A live coroutine.
#[derive(Clone, Debug)]
pub struct Waiting {
    /// Such as `square #2`.
    pub name: String,
    pub standing: Standing,
    /// The suspend at which it stands or, if it runs, its instruction.
    pub origin: Origin,
    /// The indices of those that it awaits, oldest first. Going from each coroutine to the oldest that awaits it never
    /// leads in a circle.
    pub awaits: Vec<usize>,
    /// Whether a `for` of the coroutine that awaits it takes its values.
    pub is_iterated: bool,
    id: Id,
}

/// What a suspended coroutine has handed its handle to.
#[derive(Clone, Copy)]
enum Operand<T> {
    Awaiter(T),
    /// A token, a value or a group of MLIR.
    Async(T),
}

/// What is looked up once for each function.
struct Landmarks {
    /// For each suspend.
    operands: Vec<Option<Operand<Value>>>,
    /// The tokens and values that it makes.
    results: Vec<Value>,
}

/// The live coroutines, oldest first.
pub fn waiters(machine: &Machine) -> Vec<Waiting> {
    let (program, coroutines) = (machine.program(), machine.coroutines());
    let live = coroutines.all().filter(|(_, it)| it.frame.is_some() && it.progress != Progress::Ended);
    let mut ids: Vec<Id> = live.map(|(id, _)| id).collect();
    sort_by_rank(&mut ids, |&id| id);
    let mut all: Vec<_> = ids.iter().map(|&id| waiting(machine, id)).collect();

    let (mut landmarks, mut operands, mut results) = (FxHashMap::<Callee, _>::default(), Vec::new(), Vec::new());
    for (index, &id) in ids.iter().enumerate() {
        let instance = &coroutines[id];
        let find = || Landmarks::of(program, instance.function);
        let landmarks = landmarks.entry(instance.function).or_insert_with(find);
        let cell = |value| machine.saved_value(id, value);
        let suspend = instance.suspend.filter(|_| all[index].standing == Standing::Suspended);
        operands.push(suspend.and_then(|suspend| match (*landmarks.operands.get(suspend as usize)?)? {
            Operand::Awaiter(value) => cell(value).map(Operand::Awaiter),
            Operand::Async(value) => cell(value).map(Operand::Async),
        }));
        results.extend(landmarks.results.iter().filter_map(|&value| Some((index, cell(value)?))));
    }

    let (owners, constructs) = (Owners::new(machine, &ids), Constructs::new(&program.module));
    let mut links = handles::links(&owners, &all, &operands);
    links.extend(async_links(&owners, &operands, &results));
    for (index, &id) in ids.iter().enumerate() {
        let Some(parent) = coroutines[id].parent.and_then(|parent| ids.binary_search(&parent).ok()) else { continue };
        let construct = constructs.of_call(&program.module, coroutines[id].called_at);
        all[index].is_iterated = construct == Some(ConstructKind::For);
        let returns_to_parent = context(machine, id).and_then(|context| machine.pointer_at(context));
        if construct.is_some() || returns_to_parent.is_some_and(|it| Some(it) == context(machine, ids[parent])) {
            links.push((parent, index));
        }
    }
    add_without_cycles(&mut all, links);
    all
}

fn waiting(machine: &Machine, id: Id) -> Waiting {
    let instance = &machine.coroutines()[id];
    let (standing, origin) = match machine.suspend_of(id).filter(|_| instance.progress == Progress::Suspended) {
        Some(suspend) => (if suspend.is_final { Standing::Done } else { Standing::Suspended }, suspend.origin),
        None => (Standing::Running, instance.holder.map(|holder| machine.origin_in(holder)).unwrap_or_default()),
    };
    Waiting { name: machine.name_of(id), standing, origin, awaits: Vec::new(), is_iterated: false, id }
}

/// There is one under the async ABI.
fn context(machine: &Machine, id: Id) -> Option<Cell> {
    let instance = &machine.coroutines()[id];
    let Home::Context { offset } = machine.program().body(instance.function).coroutine.as_ref()?.home else {
        return None;
    };
    Some(instance.frame?.plus(offset.wrapping_neg()))
}

/// In the runtime, a token has a list of jobs for when it is ready, and such a job leads to each group that it is in.
fn async_links(owners: &Owners, operands: &[Option<Operand<Cell>>], results: &[(usize, Cell)]) -> Vec<(usize, usize)> {
    let mut waiting = FxHashMap::<_, Vec<usize>>::default();
    for (index, operand) in operands.iter().enumerate() {
        if let &Some(Operand::Async(object)) = operand
            && let Some(Target::Block(block)) = owners.target(object)
        {
            waiting.entry(block).or_default().push(index);
        }
    }
    let mut links = Vec::new();
    for &(maker, result) in results {
        let reached = owners.reach(result, usize::MAX, pointers::FEW_WORDS, |_| true).blocks;
        links.extend(reached.iter().filter_map(|it| waiting.get(it)).flatten().map(|&waiter| (waiter, maker)));
    }
    links
}

/// Pointers may lead both ways between two coroutines. Then the older one is taken to await the younger.
fn add_without_cycles(all: &mut [Waiting], mut links: Vec<(usize, usize)>) {
    let count = all.len() as u64;
    sort_by_rank(&mut links, |&(from, to)| (u64::from(from > to) * count + from as u64) * count + to as u64);
    links.dedup();
    let mut awaited_by = vec![None; all.len()];
    for (from, to) in links {
        let mut above = std::iter::successors(Some(from), |&index| awaited_by[index]);
        if from < to || !above.any(|index| index == to) {
            all[from].awaits.push(to);
            awaited_by[to].get_or_insert(from);
        }
    }
}

impl Landmarks {
    fn of(program: &Program, coroutine: Callee) -> Landmarks {
        let function = program.function(coroutine);
        let calls = |inst: Inst, start: &str| {
            let callee = program.called_by(coroutine, inst);
            callee.and_then(|it| it.name().strip_prefix("mlirAsyncRuntime")).is_some_and(|it| it.starts_with(start))
        };
        let (mut by_save, mut save, mut results) = (FxHashMap::default(), None, Vec::new());
        for (inst, data) in function.instructions() {
            let operand = match data.as_coro_await_suspend() {
                Some(call) => Some(Operand::Awaiter(call.awaiter)),
                None => data.call_args().first().filter(|_| calls(inst, "Await")).map(|&it| Operand::Async(it)),
            };
            if data.is(Intrinsic::CoroSave) {
                save = Some(Value::Inst(inst));
            } else if data.is(Intrinsic::CoroSuspend) {
                save = None;
            } else if calls(inst, "CreateToken") || calls(inst, "CreateValue") {
                results.push(inst.into());
            }
            by_save.extend(save.zip(operand));
        }
        let operand = |suspend: Inst| by_save.get(&function[suspend].as_coro_suspend()?.save).copied();
        Landmarks { operands: function.calls_of(Intrinsic::CoroSuspend).map(operand).collect(), results }
    }
}
