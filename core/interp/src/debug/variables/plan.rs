//! A function's marks, decoded as its instructions are: by step, and with registers for operands.

use super::log::Content;
use crate::Program;
use crate::cell::{Cell, cells_for, low_bits};
use crate::code::{self, Reg};
use crate::debug::outline::Outline;
use crate::program::Callee;
use coroscope_ir::analysis::Cfg;
use coroscope_ir::debug_info::{End, Implicit, Variable};
use coroscope_ir::marks::{Body, Loss, Mark, Operand, State};
use coroscope_ir::{Function, Inst, InstData, Value};
use cranelift_entity::SecondaryMap;

pub(super) struct Plan {
    pub(super) bodies: Vec<Body>,
    marks: Vec<(Mark, Source)>,
    steps: Vec<StepPlan>,
}

#[derive(Clone, Default)]
struct StepPlan {
    /// Which marks come just before it.
    marks: std::ops::Range<u32>,
    begins_own_line: bool,
    destructor: Option<Destructor>,
}

/// An instruction that ends a variable's life, while its memory may stay.
#[derive(Clone, Copy)]
pub(super) struct Destructor {
    pub variable: Variable,
    pub end: End,
    pub object: Value,
}

/// Where the content of a mark comes from.
pub(super) enum Source {
    Known(Content),
    Value(Reading),
    Address(Reading),
    /// The register with the address of an `alloca`.
    Local(Reg),
    Dissolved {
        body: u32,
        number: u32,
    },
    Spill {
        body: u32,
        slot: u32,
    },
}

/// How to read an operand.
pub(super) struct Reading {
    from: Result<Reg, Vec<Cell>>,
    pub bytes: u32,
    /// The bits of the last cell that are part of it.
    mask: u64,
    offset: i32,
}

impl Plan {
    /// None if the function has no marks.
    pub(super) fn of(program: &Program, outline: &Outline, callee: Callee) -> Option<Plan> {
        let function = Some(program.function(callee)).filter(|function| !function.marks.bodies.is_empty())?;
        let (code, bodies) = (program.body(callee), function.marks.bodies.clone());
        let mut first_steps = SecondaryMap::<Inst, Option<u32>>::new();
        for (step, inst) in (0..).zip(&code.starts) {
            inst.expand().into_iter().for_each(|inst| first_steps[inst] = Some(step));
        }
        let decoder = Decoder { program, function, code, cfg: Cfg::new(function) };
        let mut plan = Plan { bodies, marks: Vec::new(), steps: vec![StepPlan::default(); code.steps.len()] };
        // The marks of an instruction that takes no step wait for the next one that does.
        let mut waiting = 0;
        for (inst, data) in function.instructions() {
            plan.marks.extend(function.marks.before(inst).iter().map(|&mark| (mark, decoder.source(mark, inst))));
            if let Some(step) = first_steps[inst] {
                let marks = waiting..plan.marks.len() as u32;
                let is_own = outline.owner(data.origin) == Some(plan.bodies[0].function);
                waiting = marks.end;
                let begins_own_line = is_own && !data.begins.is_empty();
                let destructor = Destructor::of(program, data).filter(|_| is_own);
                plan.steps[step as usize] = StepPlan { marks, begins_own_line, destructor };
            }
        }
        Some(plan)
    }

    pub(super) fn before(&self, step: u32) -> &[(Mark, Source)] {
        let marks = &self.steps[step as usize].marks;
        &self.marks[marks.start as usize..marks.end as usize]
    }

    pub(super) fn begins_own_line(&self, step: u32) -> bool {
        self.steps[step as usize].begins_own_line
    }

    pub(super) fn destructor(&self, step: u32) -> Option<Destructor> {
        self.steps[step as usize].destructor
    }
}

impl Destructor {
    /// A promise's memory outlasts the marker of its lifetime's end, so that marker counts too.
    fn of(program: &Program, data: &InstData) -> Option<Destructor> {
        let &Implicit::Destroys(variable, end) = program.module.debug_info.implicit.get(&data.origin)? else {
            return None;
        };
        let object = match data.as_lifetime() {
            Some(marker) => Some(marker.address).filter(|_| end == End::Frame)?,
            None => *data.as_call()?.arguments.first()?,
        };
        Some(Destructor { variable, end, object })
    }
}

impl Reading {
    pub fn is_constant(&self) -> bool {
        self.from.is_err()
    }

    pub fn copy(&self, registers: &[Cell], into: &mut Vec<Cell>) {
        let row = self.from.as_ref().map_or_else(Vec::as_slice, |&reg| &registers[reg as usize..]);
        if let Some((last, others)) = row[..cells_for(self.bytes.into())].split_last() {
            into.extend(others);
            into.push(last.plus(i64::from(self.offset) as u64).masked(self.mask));
        }
    }
}

struct Decoder<'a> {
    program: &'a Program,
    function: &'a Function,
    code: &'a code::Body,
    cfg: Cfg,
}

impl Decoder<'_> {
    fn source(&self, mark: Mark, anchor: Inst) -> Source {
        let is_local = |value| self.function.definition(value).is_some_and(|data| data.as_alloca().is_some());
        let source = match mark.state {
            // A register that was not written on this path holds something older.
            _ if !mark.has_operand_at(anchor, &self.cfg) => None,
            State::At(Operand { value, offset: 0 }) if is_local(value) => {
                self.code.homes.get(&value).copied().map(Source::Local)
            }
            State::At(address) => self.reading(address).filter(|it| it.bytes > 0).map(Source::Address),
            State::Is(value) => self.reading(value).map(Source::Value),
            State::AsSpilled { body, slot } => Some(Source::Spill { body, slot }),
            State::Dissolved { body, number } => Some(Source::Dissolved { body, number }),
            State::InSlot(slot) => Some(Source::Known(Content::InSlot(slot))),
            State::Place(origin) => Some(Source::Known(Content::Place(origin))),
            State::Lost(why) => Some(Source::Known(Content::Lost(why))),
        };
        source.unwrap_or(Source::Known(Content::Lost(Loss::Removed)))
    }

    fn reading(&self, Operand { value, offset }: Operand) -> Option<Reading> {
        let module = &self.program.module;
        let ty = module.type_of(self.function, value);
        let bytes = u32::try_from(module.types.store_size(ty)).ok().filter(|&bytes| bytes <= 1 << 20)?;
        let from = match value {
            Value::Param(_) | Value::Inst(_) => Ok(*self.code.homes.get(&value)?),
            // A mark does not keep a global in the program.
            _ if module.symbols_in(vec![value]).iter().any(|it| !self.program.addresses.contains_key(it)) => {
                return None;
            }
            _ => Err(self.program.constant(value)),
        };
        let bits = module.types.bits(ty).unwrap_or(u64::from(bytes) * 8);
        Some(Reading { from, bytes, mask: low_bits((bits + 63) % 64 + 1), offset })
    }
}
