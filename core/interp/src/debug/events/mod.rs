//! A run of the input as the steps of its own language: calls, suspends, the hooks of C++, Coro's `defer`s and so on.
//!
//! A [`Narrator`] takes a machine one step at a time, and looks at what each step did. Only the input has all of these
//! steps, since the passes inline and delete them. It runs with the lowering's choices, so the sizes of frames and the
//! elisions are those of the last stage.
//!
//! | File | Tells of |
//! |---|---|
//! | `life.rs` | What all coroutines do: start, get a frame, suspend, go on, and lose the frame |
//! | `hooks.rs` | The calls that C++ makes for a coroutine |
//! | `constructs.rs` | Coro's `defer` and `return` |
//! | `library.rs` | Calls of the runtime: output, exceptions, and MLIR's tokens and values |
//!
//! A call is told where it starts, so that what happens inside comes after it. Its arguments and its result are filled
//! in when they are known.

mod action;
mod constructs;
mod hooks;
mod library;
mod life;
mod values;

pub use action::{Action, Actor, Async, Dialect, Hook, Next, Occurrence, Storage};
pub(super) use constructs::Constructs;

use super::threads::PerThread;
use crate::code::{Body, Step};
use crate::machine::Id;
use crate::post_mortem::thread_name;
use crate::program::Callee;
use crate::{Machine, Program};
use coroscope_ir::{Function, Inst, InstData, Origin};
use std::rc::Rc;

pub struct Narrator {
    program: Rc<Program>,
    machine: Machine,
    dialect: Dialect,
    told: Vec<Occurrence>,
    /// Who acts outside any coroutine: `main`, or another thread.
    thread: Actor,
    /// The activations of coroutines that are on the stack, outermost first.
    turns: Vec<life::Turn>,
    /// The calls that have been told and have not returned, outermost first.
    open: Vec<OpenCall>,
    unread: Option<Unread>,
    other_stacks: PerThread<Stack>,
    lives: life::Lives,
    hooks: hooks::Hooks,
    constructs: constructs::Constructs,
    library: library::Library,
    parameters: values::Parameters,
}

/// What a narrator knows of the stack of a thread that is not running.
#[derive(Default)]
struct Stack {
    thread: Option<Actor>,
    turns: Vec<life::Turn>,
    open: Vec<OpenCall>,
    unread: Option<Unread>,
    transfer: Option<Actor>,
    tail_call: Option<(Actor, usize)>,
}

/// The step that the machine has just taken.
#[derive(Clone, Copy)]
struct Taken<'a> {
    step: &'a Step,
    index: usize,
    origin: Origin,
    callee: Callee,
    body: &'a Body,
    function: &'a Function,
    depth: usize,
    /// The coroutine whose own code it is.
    coroutine: Option<Id>,
}

/// A call whose return is of interest.
struct OpenCall {
    depth: usize,
    callee: Callee,
    /// The index of its occurrence.
    told: usize,
    purpose: Purpose,
}

#[derive(Clone, Copy)]
enum Purpose {
    /// With the coroutine's instruction that calls it.
    Hook(Inst),
    /// It makes one of MLIR's objects.
    Create(library::Object),
    /// It waits for one.
    Block,
}

/// A call whose arguments can be read when its activation has come to a step.
struct Unread {
    entered: u64,
    step: u32,
    told: usize,
}

impl Narrator {
    /// `program` must be the input.
    pub fn new(program: &Rc<Program>, dialect: Dialect) -> Narrator {
        Narrator {
            program: Rc::clone(program),
            machine: Machine::new(program),
            dialect,
            told: Vec::new(),
            thread: "main".into(),
            other_stacks: PerThread::default(),
            turns: Vec::new(),
            open: Vec::new(),
            unread: None,
            lives: Default::default(),
            hooks: Default::default(),
            constructs: constructs::Constructs::new(&program.module),
            library: Default::default(),
            parameters: values::Parameters::new(&program.module),
        }
    }

    /// Goes on until `count` occurrences are told, the run has ended, or the run has used `budget` steps in all.
    pub fn tell(&mut self, count: usize, budget: u64) {
        let program = Rc::clone(&self.program);
        while self.told.len() < count && self.machine.ending().is_none() && self.machine.work() < budget {
            self.step(&program);
        }
    }

    pub fn told(&self) -> &[Occurrence] {
        &self.told
    }

    pub fn machine(&self) -> &Machine {
        &self.machine
    }

    /// For a caller that runs the rest of the program without the events.
    pub fn into_machine(self) -> Machine {
        self.machine
    }

    fn step(&mut self, program: &Program) {
        let depth = self.machine.depth();
        let top = self.machine.activation(depth);
        let (callee, index, coroutine) = (top.callee, top.next as usize, top.coroutine);
        let (body, function) = (program.body(callee), program.function(callee));
        let (step, origin) = (&body.steps[index], body.origins[index]);
        let taken = Taken { step, index, origin, callee, body, function, depth, coroutine };
        let target = match step {
            Step::Call(call) => program.callee_at(self.machine.operand(body, call.callee)),
            _ => None,
        };
        self.note_construct(taken);
        // A step that fails has not happened.
        if self.machine.run(1).is_some() {
            return;
        }
        if self.other_stacks.has_switched(&self.machine) {
            return self.switch_thread();
        }
        self.read_arguments();
        if coroutine.is_some() {
            self.note_life(taken);
            self.note_copy(taken);
        }
        if let Some(target) = target {
            self.note_hook(taken, target);
            self.note_library_call(taken, target);
        }
        let has_thrown = match step {
            Step::Call(call) => !call.is_tail,
            step => matches!(step, Step::Throw { .. } | Step::Rethrow),
        };
        while let Some(call) = self.open.pop_if(|call| call.depth > self.machine.depth()) {
            if !has_thrown {
                self.note_return(&call);
            }
        }
        self.follow_stack(has_thrown);
    }

    /// The step that switches does nothing else that is told.
    fn switch_thread(&mut self) {
        let (turns, open) = (std::mem::take(&mut self.turns), std::mem::take(&mut self.open));
        let (unread, transfer, tail_call) =
            (self.unread.take(), self.lives.transfer.take(), self.lives.tail_call.take());
        let left = Stack { thread: Some(Rc::clone(&self.thread)), turns, open, unread, transfer, tail_call };
        let next = self.other_stacks.exchange(&self.machine, left);
        self.thread = next.thread.unwrap_or_else(|| thread_name(self.machine.thread()).into());
        (self.turns, self.open, self.unread) = (next.turns, next.open, next.unread);
        (self.lives.transfer, self.lives.tail_call) = (next.transfer, next.tail_call);
    }

    /// The innermost coroutine on the stack.
    fn actor(&self) -> Actor {
        Rc::clone(self.turns.last().map_or(&self.thread, |turn| &turn.actor))
    }

    /// Who has control when that coroutine leaves the stack.
    fn outer_actor(&self) -> Actor {
        Rc::clone(self.turns.iter().rev().nth(1).map_or(&self.thread, |turn| &turn.actor))
    }

    /// The runtime, the headers of C++ and Coro's support code have no place in the source.
    fn is_written(&self, origin: Origin) -> bool {
        self.program.module.is_own(origin) && !self.program.module.span(origin).range().is_empty()
    }

    fn add(&mut self, origin: Origin, action: Action) {
        self.add_for(self.actor(), origin, action);
    }

    fn add_for(&mut self, actor: Actor, origin: Origin, action: Action) {
        self.told.push(Occurrence { step: self.machine.steps(), actor, origin, action });
    }

    /// Watches the activation just entered, whose call is the latest occurrence.
    fn open_call(&mut self, purpose: Purpose) {
        let (depth, told) = (self.machine.depth(), self.told.len().saturating_sub(1));
        self.open.push(OpenCall { depth, callee: self.machine.activation(depth).callee, told, purpose });
    }

    /// Arranges to read the arguments of the call just told, once the callee has put them together.
    fn expect_arguments(&mut self) {
        let top = self.machine.activation(self.machine.depth());
        let step = self.parameters.ready_at(&self.program, top.callee);
        self.unread = step.map(|step| Unread { entered: top.entered, step, told: self.told.len() - 1 });
        self.read_arguments();
    }

    fn read_arguments(&mut self) {
        let top = self.machine.activation(self.machine.depth());
        let Some(unread) = self.unread.take_if(|it| it.entered == top.entered && it.step == top.next) else { return };
        let is_last = unread.told + 1 == self.told.len();
        let told = &mut self.told[unread.told];
        if let Action::Call { arguments, .. } | Action::Hook { arguments: arguments @ None, .. } = &mut told.action {
            *arguments = self.parameters.arguments(&self.program, &self.machine);
        }
        // A debugger that stands at the event then shows them.
        if is_last {
            told.step = self.machine.steps();
        }
    }

    fn note_return(&mut self, call: &OpenCall) {
        match call.purpose {
            Purpose::Hook(inst) => self.finish_hook(call, inst),
            Purpose::Create(object) => self.name_object(object),
            Purpose::Block => self.note_unblock(call),
        }
    }
}

impl<'a> Taken<'a> {
    /// The instruction that the step is a part of.
    fn instruction(self) -> Option<(Inst, &'a InstData)> {
        let inst = self.body.starts[..=self.index].iter().rev().find_map(|start| start.expand())?;
        Some((inst, &self.function[inst]))
    }
}
