//! Marks: notes between a function's instructions that say what the source does to its variables there.
//!
//! ```text
//! let t = a + b;          %t = add i32 %a, %b          t is %t
//! a = b;                                               a is %b
//! b = t;                                               b is %t
//! yield a;                store i32 %b, ptr %promise
//! ```
//!
//! A variable is whatever the last mark that control has passed says. So marks need no phis: it is enough that each
//! stays on its paths, in its order. A mark is no instruction, and its operand is no use. Nothing is compiled
//! differently for it, and if its operand is removed, the mark stays and says that the value is lost.
//!
//! [`Patch`](crate::Patch) and [`transform`](crate::transform) keep marks in place. If a pass takes an instruction off
//! a block by other means, [`Function::settle_marks`] gives up on the variables whose marks went with it. Only a pass
//! that copies code, or leads an edge round it, has to think of marks.

mod attach;
mod settle;
mod trace;

pub use attach::{attach, name_values};
pub use trace::Tracer;

use crate::debug_info::Variable;
use crate::{Function, Inst, Origin, Symbol, Value};
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    /// Whose variable it is: an index into [`Marks::bodies`].
    pub body: u32,
    pub subject: Subject,
    pub state: State,
}

/// What a mark is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    /// A variable, or some bytes of it.
    Variable(Variable, Option<Part>),
    /// The slot of this index is taken into use: a value was just spilled, or a local's life starts.
    Slot(u32),
    /// So many bytes are out of date, whoever's they are, since a store was removed. The operand is their address.
    Stale(u32),
    /// Those bytes have been overwritten.
    Fresh(u32),
    /// The coroutine is about to stand at a suspend.
    Suspend,
    /// Where the function is while code that was inlined into it runs.
    Place,
    /// A ramp has made the frame.
    NewFrame,
    /// A clone has found the frame.
    Frame,
    /// An inlined call begins.
    Entry,
    /// An inlined call returns.
    Exit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    pub offset: u32,
    pub size: u32,
}

/// What holds of the subject from the mark on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum State {
    /// It has the value that the operand has now.
    Is(Operand),
    /// It is in memory at this address.
    At(Operand),
    /// It is in memory, in the slot of this index.
    InSlot(u32),
    /// It has the value that this body last spilled to this slot.
    AsSpilled {
        body: u32,
        slot: u32,
    },
    /// The frame was a local that `sroa` has taken apart. This number tells it from the others of that body.
    Dissolved {
        body: u32,
        number: u32,
    },
    /// It is at the instruction of this origin.
    Place(Origin),
    Lost(Loss),
}

/// A value, and a number of bytes to add if it is an address whose own instruction was removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Operand {
    pub value: Value,
    pub offset: i32,
}

/// Why a mark has no value to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Loss {
    NotSet,
    Ended,
    /// The value was computed before a suspend, and has no slot.
    NotKept,
    /// The value is computed only where it is used, after a suspend.
    ComputedAgain,
    /// The front end left its instruction out, since nothing uses it.
    Unused,
    Removed,
}

/// A function of the source whose code is in this function: the function itself, or one inlined call.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub function: Symbol,
    /// That of its header.
    pub origin: Origin,
    pub variables: Rc<[Variable]>,
    /// The body that it was inlined into.
    pub caller: Option<u32>,
}

/// A function's marks. One whose variables are of no interest, such as a library's, has none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Marks {
    /// The function's own comes first.
    pub bodies: Vec<Body>,
    /// No mark stands before a phi or a `landingpad`.
    before: FxHashMap<Inst, Vec<Mark>>,
}

impl Mark {
    /// A mark of the function's own body.
    pub fn own(subject: Subject, state: State) -> Mark {
        Mark { body: 0, subject, state }
    }

    pub fn with(self, state: State) -> Mark {
        Mark { state, ..self }
    }

    /// The numbers of the bodies that it names.
    pub fn bodies_mut(&mut self) -> impl Iterator<Item = &mut u32> {
        let other = match &mut self.state {
            State::AsSpilled { body, .. } | State::Dissolved { body, .. } => Some(body),
            _ => None,
        };
        std::iter::once(&mut self.body).chain(other)
    }

    /// The same mark, with whatever `new` gives for its operand.
    pub fn translated(mut self, new: impl FnOnce(Value) -> Option<Value>) -> Mark {
        if let State::Is(operand) | State::At(operand) = &mut self.state {
            match new(operand.value) {
                Some(value) => operand.value = value,
                None => self.state = State::Lost(Loss::Removed),
            }
        }
        self
    }
}

impl State {
    pub fn is(value: impl Into<Value>) -> State {
        State::Is(Operand { value: value.into(), offset: 0 })
    }

    pub fn at(address: impl Into<Value>) -> State {
        State::At(Operand { value: address.into(), offset: 0 })
    }

    pub fn operand(self) -> Option<Value> {
        if let State::Is(operand) | State::At(operand) = self { Some(operand.value) } else { None }
    }
}

impl Part {
    pub fn bytes(self) -> Range<u64> {
        self.offset.into()..u64::from(self.offset) + u64::from(self.size)
    }
}

impl Subject {
    /// These bytes of the subject.
    pub fn part(self, bytes: Range<u64>) -> Subject {
        let Subject::Variable(variable, whole) = self else { return self };
        let offset = whole.map_or(0, |whole| whole.offset).saturating_add(bytes.start as u32);
        Subject::Variable(variable, Some(Part { offset, size: (bytes.end - bytes.start) as u32 }))
    }
}

impl Marks {
    pub fn is_empty(&self) -> bool {
        self.before.is_empty()
    }

    /// In the order that control passes them.
    pub fn before(&self, inst: Inst) -> &[Mark] {
        self.before.get(&inst).map_or(&[], Vec::as_slice)
    }

    /// Each mark with the instruction that it stands before, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (Inst, &Mark)> {
        self.before.iter().flat_map(|(&inst, marks)| marks.iter().map(move |mark| (inst, mark)))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Inst, &mut Mark)> {
        self.before.iter_mut().flat_map(|(&inst, marks)| marks.iter_mut().map(move |mark| (inst, mark)))
    }

    /// Adds a mark just before `inst`, behind those that are there.
    pub fn push(&mut self, inst: Inst, mark: Mark) {
        self.before.entry(inst).or_default().push(mark);
    }

    /// Adds marks before those that `inst` has.
    pub fn prepend(&mut self, inst: Inst, mut marks: Vec<Mark>) {
        if !marks.is_empty() {
            marks.extend(self.take(inst));
            self.before.insert(inst, marks);
        }
    }

    pub fn take(&mut self, inst: Inst) -> Vec<Mark> {
        if self.is_empty() { Vec::new() } else { self.before.remove(&inst).unwrap_or_default() }
    }

    /// For an instruction that is removed: `next` is the one that follows it, or takes its place.
    pub fn pass_on(&mut self, removed: Inst, next: Inst) {
        let marks = self.take(removed);
        self.prepend(next, marks);
    }

    /// Puts in the place of each mark whatever `rewrite` adds to the list.
    pub fn rewrite(&mut self, rewrite: &mut dyn FnMut(Mark, &mut Vec<Mark>)) {
        self.before.retain(|_, marks| {
            std::mem::take(marks).into_iter().for_each(|mark| rewrite(mark, marks));
            !marks.is_empty()
        });
    }

    /// For each address, the marks that say that a variable is there, one for each variable.
    pub fn by_address(&self) -> FxHashMap<Value, Vec<Mark>> {
        let mut found = FxHashMap::<Value, Vec<Mark>>::default();
        for (_, &mark) in self.iter() {
            if let (Subject::Variable(..), State::At(Operand { value, offset: 0 })) = (mark.subject, mark.state) {
                let marks = found.entry(value).or_default();
                marks.extend(Some(mark).filter(|mark| !marks.contains(mark)));
            }
        }
        found
    }

    /// Gives every operand its replacement.
    pub fn replace_operands(&mut self, replacement: &dyn Fn(Value) -> Value) {
        self.iter_mut().for_each(|(_, mark)| *mark = mark.translated(|value| Some(replacement(value))));
    }

    /// For when the instructions get new numbers. The marks must be settled.
    pub(crate) fn renumber(&mut self, new: &dyn Fn(Inst) -> Inst) {
        self.before = std::mem::take(&mut self.before).into_iter().map(|(inst, marks)| (new(inst), marks)).collect();
        self.replace_operands(&|value| value.as_inst().map_or(value, |inst| new(inst).into()));
    }
}

impl Function {
    /// Adds marks just after some instructions. After an `invoke` is where it returns to.
    pub fn mark_after(&mut self, marks: impl IntoIterator<Item = (Inst, Mark)>) {
        let mut after = Marks::default();
        marks.into_iter().for_each(|(inst, mark)| after.push(inst, mark));
        for &block in self.order.iter().take_while(|_| !after.is_empty()).collect::<Vec<_>>() {
            let mut waiting = Vec::new();
            for &inst in &self.blocks[block].insts {
                if !self.insts[inst].is_phi() && !self.insts[inst].is_landingpad() {
                    self.marks.prepend(inst, std::mem::take(&mut waiting));
                }
                waiting.extend(after.take(inst));
            }
            if let Some(invoke) = self[self.terminator(block)].as_invoke() {
                let first = self.first_movable(invoke.normal);
                self.marks.prepend(first, waiting);
            }
        }
    }
}
