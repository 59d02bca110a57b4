//! The source's variables at a recording's present moment: which are in scope, and where each is or why it is nowhere.
//!
//! While a run is recorded, `log` notes every [mark](coroscope_ir::marks) that it passes. So the value that the source
//! last gave a variable is known, whatever the passes did. `call` then decides whether the program still has that
//! value, and `slots` what each slot of a frame holds. Nothing is shown that is not the variable's present value.

mod blanks;
mod call;
mod log;
mod plan;
mod slots;
mod stale;

pub(super) use log::{Log, Logger};
pub use slots::SlotState;

use super::Recording;
use super::outline::local_type;
use super::show::Bytes;
use crate::cell::{self, Cell};
use crate::machine::Activation;
use call::Call;
use coroscope_ir::analysis::Cfg;
use coroscope_ir::debug_info::Variable;
use coroscope_ir::marks::Loss;
use coroscope_ir::{Origin, Symbol, Value};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariableState {
    pub variable: Variable,
    /// The function of the source that it belongs to, which may have been inlined.
    pub function: Symbol,
    pub contents: Result<Contents, Absence>,
}

/// Where the bytes of a variable are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contents {
    /// Their address, or else a copy of them.
    bytes: Result<Cell, Vec<Cell>>,
    /// If `sroa` has cut it into pieces, why some of them have no value. Those count as unset.
    pub gaps: Option<Absence>,
}

/// Why a variable or a slot has no value to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absence {
    NotSet,
    OutsideLifetime,
    /// The coroutine has suspended since it was set, and it has no slot.
    NotKept,
    ComputedAgain,
    /// Its slot shares its bytes with another, which has been taken into use since.
    Overwritten,
    /// The slot has a value that its variable had earlier.
    Outdated,
    /// The coroutine has freed its frame, and is on its way out.
    Freed,
    Unused,
    OptimisedAway,
    NotRecorded,
    /// It may be in a slot, but the search for the variables of the slots gave up.
    Untraced,
}

impl fmt::Display for Absence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Absence::NotSet => "not set yet",
            Absence::OutsideLifetime => "outside its lifetime",
            Absence::NotKept => "not kept across the suspend",
            Absence::ComputedAgain => "not kept, but computed where it is used",
            Absence::Overwritten => "its slot now holds something else",
            Absence::Outdated => "out of date",
            Absence::Freed => "gone with its frame",
            Absence::Unused => "not computed, as nothing uses it",
            Absence::OptimisedAway => "optimised away",
            Absence::NotRecorded => "not recorded this far into the run",
            Absence::Untraced => "not followed, as the coroutine is too large",
        })
    }
}

impl From<Loss> for Absence {
    fn from(loss: Loss) -> Absence {
        match loss {
            Loss::NotSet => Absence::NotSet,
            Loss::Ended => Absence::OutsideLifetime,
            Loss::NotKept => Absence::NotKept,
            Loss::ComputedAgain => Absence::ComputedAgain,
            Loss::Unused => Absence::Unused,
            Loss::Removed => Absence::OptimisedAway,
        }
    }
}

impl Contents {
    pub(super) fn at(address: Cell) -> Contents {
        Contents { bytes: Ok(address), gaps: None }
    }

    pub(super) fn copy(cells: Vec<Cell>) -> Contents {
        Contents { bytes: Err(cells), gaps: None }
    }

    pub(crate) fn bytes(&self) -> Bytes<'_> {
        self.bytes.as_ref().map_or_else(|cells| Bytes::In(cells), |&address| Bytes::At(address))
    }

    /// None if it is not in memory, or not all in one place.
    pub fn address(&self) -> Option<u64> {
        self.bytes.as_ref().ok().map(|address| address.bits)
    }
}

impl Recording {
    /// Those in scope in one of the program's own activations, of which the innermost is 0, in the order of their
    /// declarations. In inlined code, those of the inlined function follow. A later one hides an earlier of its name.
    pub fn variables_of_activation(&self, index: usize) -> Vec<VariableState> {
        let activations = (0..=self.now().depth()).rev().zip(self.now().stack());
        let found = activations.filter(|(_, call)| call.origin != Origin::default()).nth(index);
        found.map(|(depth, _)| self.variables_at_depth(depth)).unwrap_or_default()
    }

    pub(super) fn variables_at_depth(&self, depth: usize) -> Vec<VariableState> {
        let activation = self.now().activation(depth);
        let own = self.log.of_activation(activation.entered).map(|owner| Call::new(self, owner, None));
        let mut variables = own.as_ref().map(Call::variables).unwrap_or_default();
        if own.as_ref().is_none_or(|own| own.owner.body.variables.is_empty()) {
            variables = self.unmarked_variables(activation);
        }
        variables.extend(own.and_then(|own| own.inlined()).iter().flat_map(Call::variables));
        variables
    }

    /// Those in scope in a coroutine. From the moment that it has saved its state, it counts as suspended.
    pub fn variables_of_lane(&self, lane: usize) -> Vec<VariableState> {
        self.call_of_lane(lane).map(|call| call.variables()).unwrap_or_default()
    }

    /// The suspend that a coroutine stands at, or the instruction that it runs.
    pub fn place_of_lane(&self, lane: usize) -> Origin {
        self.call_of_lane(lane).and_then(|call| call.place()).unwrap_or_default()
    }

    /// For each slot of a coroutine's frame: what it holds, and which variable that is now. Before the split, a slot
    /// stands for the variable that it is going to hold. None where the marks have nothing to say.
    pub fn slots_of_lane(&self, lane: usize) -> Vec<Option<SlotState>> {
        self.call_of_lane(lane).map(|call| call.slots()).unwrap_or_default()
    }

    /// For comparing two runs. None if it has no value, and a byte that is not set is None too. Addresses differ from
    /// stage to stage, so a byte that depends on one reads as 255.
    pub fn bytes_of(&self, state: &VariableState) -> Option<Vec<Option<u8>>> {
        let size = self.size_of(state.variable)?;
        let (row, start) = self.row(state.contents.as_ref().ok()?, size)?;
        let byte = |offset| match cell::read(row, start + offset, 1) {
            Cell { unset: 0, tag: 0, bits } => Some(bits as u8),
            Cell { unset: 0, .. } => Some(u8::MAX),
            _ => None,
        };
        Some((0..size).map(byte).collect())
    }

    fn call_of_lane(&self, lane: usize) -> Option<Call<'_>> {
        Some(Call::new(self, self.log.of_lane(&self.lanes, lane, self.now().steps())?, Some(lane)))
    }

    fn size_of(&self, variable: Variable) -> Option<u64> {
        let info = &self.module.debug_info;
        info.size_of(info.variables[variable].ty)
    }

    /// The bytes at an address, unless they lack a store that a pass has removed.
    fn up_to_date(&self, address: Cell, size: u64) -> Result<Contents, Absence> {
        match self.log.stale.touches(address.bits, size, self.now().steps()) {
            true => Err(Absence::OptimisedAway),
            false => Ok(Contents::at(address)),
        }
    }

    /// The cells that have the first `size` bytes of some contents, and their offset.
    fn row<'a>(&'a self, contents: &'a Contents, size: u64) -> Option<(&'a [Cell], u64)> {
        match &contents.bytes {
            Ok(address) => self.now().memory().peek_bytes(*address, size),
            Err(cells) => (size <= cells.len() as u64 * 8).then_some((cells, 0)),
        }
    }

    /// A function without marks shows what has a home of its own: a library's whole locals, and values named in IR.
    fn unmarked_variables(&self, activation: &Activation) -> Vec<VariableState> {
        let (function, module) = (self.program.function(activation.callee), &self.program.module);
        let (symbol, info) = (self.program.targets[activation.callee as usize].symbol, &module.debug_info);
        // Once a pass has changed the function's control flow, an instruction may hold the value of an earlier round.
        let are_values_current = info.are_values_variables && self.outline.has_input_shape(symbol, function);
        // So may one that is not passed on every path to here.
        let (cfg, starts) = (Cfg::new(function), &self.program.body(activation.callee).starts);
        let here = starts.iter().take(activation.next as usize + 1).rev().find_map(|inst| inst.expand());
        let is_passed = |value: Value| value.as_inst().zip(here).is_none_or(|(inst, here)| cfg.precedes(inst, here));
        let state = |value: Value| {
            let origin = function.value_origin(value);
            let variable = module.origins[origin].variable?;
            let is_inlined = self.outline.owner(origin).is_some_and(|owner| owner != symbol);
            let is_copy = info.are_values_variables
                && info.variables[variable].name.as_deref() != Some(function.value_name(value));
            let home = *self.program.body(activation.callee).homes.get(&value).filter(|_| !is_inlined && !is_copy)?;
            let (row, size) = (activation.registers.get(home as usize..)?, self.size_of(variable)?);
            let contents = match local_type(function, value) {
                Some(_) => Contents::at(*row.first()?),
                None if are_values_current && is_passed(value) => {
                    Contents::copy(row.get(..cell::cells_for(size))?.to_vec())
                }
                None => return None,
            };
            let is_set = self.row(&contents, size).is_some_and(|(row, offset)| !is_unset(row, offset, size));
            is_set.then_some(VariableState { variable, function: symbol, contents: Ok(contents) })
        };
        let params = (0..function.params.len() as u32).map(Value::Param);
        params.chain(function.placed().map(|(_, inst)| inst.into())).filter_map(state).collect()
    }
}

/// Whether there are some bytes, and nothing was written to any of them.
fn is_unset(row: &[Cell], start: u64, size: u64) -> bool {
    size > 0 && (0..size).all(|offset| cell::read(row, start + offset, 1).unset != 0)
}
