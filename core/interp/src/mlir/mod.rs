//! The meaning of MLIR: runs the operation tree of any stage, so that each MLIR pass can be held against its input.
//!
//! Nothing here uses a pass. A loop is a region that is entered again, a task is an activation that waits in a queue,
//! and a memref is a view whose indices are checked. What is shared with the interpreter of IR lies below the passes:
//! memory, the arithmetic of machine words, and the C library, whose functions a [`Machine`] runs on request.
//!
//! A stage between two conversions mixes dialects, and joins them by `unrealized_conversion_cast`. So every value is
//! held as it would lie in memory: a memref as its descriptor, and a token as a pointer. Such a cast then keeps its bits.
//!
//! Calls and regions are on an explicit stack. What cannot be run, such as an exception, ends the run as
//! [`Ending::Exhausted`] with the reason.

mod arith;
mod calls;
mod constants;
mod control;
mod coroutine;
mod library;
mod llvm;
mod memref;
mod printing;
mod scheduler;
mod stage;
mod tasks;
mod thunks;
mod values;

pub use stage::Stage;

use super::cell::Cell;
use super::memory::Slot;
use super::stop::Stop;
use super::{Ending, Machine, Outcome, Output};
use control::Cursor;
use coroscope_ir as ir;
use coroscope_ir::Origin;
use coroscope_ir::diag::Span;
use coroscope_mlir::tree::{Label, Op, Value, positions};
use coroscope_mlir::types::Type;
use rustc_hash::FxHashMap;
use values::Row;

type Result<T = ()> = std::result::Result<T, Stop>;

/// An operation takes about as long as this many steps of the interpreter of IR.
const STEPS_PER_OPERATION: u64 = 3;

/// The stack is full at this many frames, or when all activations together hold this many cells.
const FRAMES: usize = 1 << 20;
const HELD_CELLS: usize = 1 << 22;

/// One run of a stage.
pub struct Interpreter<'s> {
    stage: &'s Stage,
    items: FxHashMap<&'s str, &'s Op>,
    /// Where each block stands in its region.
    positions: FxHashMap<Label, usize>,
    /// Has the memory and the output, and runs the library.
    host: Machine,
    /// For the sizes of types, and the offsets of their members.
    types: ir::Types,
    stack: Vec<Frame<'s>>,
    held_cells: usize,
    symbols: constants::Symbols<'s>,
    descriptors: memref::Descriptors,
    scheduler: scheduler::Scheduler<'s>,
    captures: tasks::Captures,
    coroutines: coroutine::Coroutines<'s>,
    /// Of the operation in hand.
    origin: Origin,
    work: u64,
    open_choice: Option<(Origin, &'static str)>,
    ending: Option<Ending>,
}

/// Something that is under way. The one on top of the stack takes the next step.
enum Frame<'s> {
    Activation(Activation<'s>),
    /// The host is running a function of the library, for this operation.
    Library(&'s Op),
    Scheduler(scheduler::Duty<'s>),
    /// What the frame above returns is the first value of the global at this address.
    Initialiser(Cell, &'s Type),
    /// The program exits with this status once no task is left in the queue.
    Exit(Cell),
}

/// One call of a function, one task, or one run of a coroutine from a suspend on.
#[derive(Default)]
struct Activation<'s> {
    values: FxHashMap<Value, Row>,
    /// The regions that it is in, innermost last.
    cursors: Vec<Cursor<'s>>,
    locals: Vec<Slot>,
    /// Of an `async.execute` or an `async.func`.
    task: Option<Box<tasks::Task<'s>>>,
    coroutine: Option<coroutine::Turn<'s>>,
}

impl<'s> Interpreter<'s> {
    pub fn new(stage: &'s Stage) -> Interpreter<'s> {
        let mut block_positions = FxHashMap::default();
        for item in &stage.module.items {
            item.walk(&mut |op| block_positions.extend(op.regions.iter().flat_map(|region| positions(region))));
        }
        let mut interpreter = Interpreter {
            stage,
            items: stage.module.items.iter().map(|item| (item.symbol(), item)).collect(),
            positions: block_positions,
            host: Machine::new(&stage.library.program),
            types: ir::Types::new(stage.library.program.module.types.target().clone()),
            stack: vec![Frame::Exit(Cell::ZERO)],
            held_cells: 0,
            symbols: Default::default(),
            descriptors: Default::default(),
            scheduler: Default::default(),
            captures: Default::default(),
            coroutines: Default::default(),
            origin: Origin::default(),
            work: 0,
            open_choice: None,
            ending: None,
        };
        // The initialisers of globals come to lie on top of `main`, and so run first.
        let started = interpreter.call_main().and_then(|()| interpreter.place_symbols());
        interpreter.stop_unless(started);
        interpreter
    }

    /// Goes on for about `budget` steps. `None` if the program can go on further.
    pub fn run(&mut self, budget: u64) -> Option<&Ending> {
        let limit = self.work().saturating_add(budget);
        while self.ending.is_none() && self.work() < limit {
            let stepped = self.step();
            self.stop_unless(stepped);
        }
        self.ending()
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// How much of their budgets the runs so far have used.
    pub fn work(&self) -> u64 {
        self.work + self.host.work()
    }

    pub fn output(&self) -> &Output {
        self.host.output()
    }

    /// What was written since the last time, for a caller that passes it on.
    pub fn take_output(&mut self) -> Output {
        self.host.take_output()
    }

    /// Where the operation in hand is in the source.
    pub fn place(&self) -> Span {
        self.stage.module.tables.span(self.origin)
    }

    /// Where the program first used something that a lowering is free to choose, such as an address, and what that is.
    pub fn open_choice(&self) -> Option<(Span, &'static str)> {
        self.open_choice.map(|(origin, what)| (self.stage.module.tables.span(origin), what))
    }

    /// A run that has not ended is cut off.
    pub fn into_outcome(self) -> Outcome {
        Outcome { ending: self.ending.unwrap_or(Ending::CutOff), ..self.host.into_outcome() }
    }

    fn stop_unless(&mut self, result: Result) {
        if let Err(stop) = result {
            self.ending = Some(stop.at(&self.stage.library.program.module, self.place()));
        }
    }

    fn note_open_choice(&mut self, what: &'static str) {
        self.open_choice.get_or_insert((self.origin, what));
    }

    fn step(&mut self) -> Result {
        if self.stack.len() > FRAMES || self.held_cells > HELD_CELLS {
            return Err(Stop::full_stack());
        }
        match self.stack.last_mut().expect("the exit is at the bottom") {
            Frame::Activation(activation) if activation.task.as_ref().is_some_and(|task| task.is_starting()) => {
                self.await_dependency()
            }
            Frame::Activation(activation) => {
                let op = activation.cursors.last_mut().expect("an activation is in a region").advance();
                (self.origin, self.work) = (op.origin, self.work + STEPS_PER_OPERATION);
                self.execute(op)
            }
            &mut Frame::Library(op) => self.step_library(op),
            Frame::Scheduler(_) => self.step_scheduler(),
            Frame::Initialiser(..) => unreachable!("an initialiser is removed when its region returns"),
            &mut Frame::Exit(status) => self.exit_when_idle(status),
        }
    }

    fn execute(&mut self, op: &'s Op) -> Result {
        if library::computes(&self.stage.module.tables, op) {
            return self.compute_in_library(op);
        }
        match op.name().split_once('.').expect("an operation has a dialect") {
            ("arith" | "llvm", "constant") => self.constant(op),
            ("arith", what) => self.arith(op, what),
            ("scf", what) => self.structured(op, what),
            ("cf", "assert") => self.assert(op),
            ("cf" | "llvm", "br" | "cond_br" | "switch") => self.branch(op),
            ("func" | "llvm", "return") => self.return_from(op),
            ("func", "constant") => self.constant(op),
            ("func" | "async" | "llvm", "call" | "call_indirect" | "invoke") => self.call(op),
            ("memref", what) => self.memref(op, what),
            ("linalg", "fill") => self.fill(op),
            ("vector", _) => self.print(op),
            ("async", what) => self.async_operation(op, what),
            ("llvm", what) => self.llvm(op, what),
            ("builtin", _) => self.reinterpret(op),
            _ => Err(cannot_run(op.name())),
        }
    }

    fn top(&self) -> &Activation<'s> {
        let Some(Frame::Activation(activation)) = self.stack.last() else { unreachable!("an operation is running") };
        activation
    }

    fn top_mut(&mut self) -> &mut Activation<'s> {
        let Some(Frame::Activation(activation)) = self.stack.last_mut() else {
            unreachable!("an operation is running")
        };
        activation
    }

    fn pop_activation(&mut self) -> Activation<'s> {
        let Some(Frame::Activation(activation)) = self.stack.pop() else { unreachable!("an operation is running") };
        activation
    }

    /// Gives up what an activation holds.
    fn discard(&mut self, activation: Activation) {
        self.held_cells -= activation.values.values().map(Row::len).sum::<usize>();
        activation.locals.into_iter().for_each(|local| self.host.lend_memory().release(local, self.origin));
    }
}

/// The end of a run at an operation or a function that has no meaning here.
fn cannot_run(name: &str) -> Stop {
    lacks(&format!("`{name}`"))
}

fn lacks(what: &str) -> Stop {
    Stop::unsupported(format!("the interpreter of MLIR cannot run {what}"))
}
