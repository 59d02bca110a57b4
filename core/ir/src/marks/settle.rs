//! Mends the marks after a pass, so that none names an instruction that is gone.

use super::{Loss, Mark, Operand, State, Subject};
use crate::analysis::Cfg;
use crate::diag::limits;
use crate::{CastOp, Function, Inst, Type, Value, View};
use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

impl Function {
    pub fn settle_marks(&mut self) {
        if self.marks.is_empty() {
            return;
        }
        let mut is_placed = SecondaryMap::<Inst, bool>::with_capacity(self.insts.len());
        self.placed().for_each(|(_, inst)| is_placed[inst] = true);
        let mut marks = std::mem::take(&mut self.marks);

        // A mark that went with its instruction would leave an older value in force.
        let mut dropped = Vec::new();
        marks.before.retain(|&inst, before| {
            dropped.extend(before.iter().filter(|_| !is_placed[inst]).map(|it| it.with(State::Lost(Loss::Removed))));
            is_placed[inst]
        });
        let doubtful: FxHashSet<_> = dropped.iter().map(|mark| (mark.body, mark.subject)).collect();
        let mut dissolved = FxHashMap::default();
        for (_, mark) in marks.iter_mut() {
            if doubtful.contains(&(mark.body, mark.subject)) {
                mark.state = State::Lost(Loss::Removed);
            } else if mark.state.operand().and_then(Value::as_inst).is_some_and(|inst| !is_placed[inst]) {
                let is_frame = matches!(mark.subject, Subject::Frame | Subject::NewFrame);
                mark.state = self.salvage(mark.state, &is_placed).unwrap_or_else(|local| match local {
                    Some(local) if is_frame => {
                        State::Dissolved { body: 0, number: *dissolved.entry(local).or_insert(mark.body) }
                    }
                    _ => State::Lost(Loss::Removed),
                });
            }
        }
        marks.prepend(self.first_movable(self.entry()), dropped);
        self.marks = marks;
    }

    /// Looks behind removed instructions that only widened a value, or added a constant to an address. If that fails,
    /// gives the place in a removed local that the operand was the address of, if it was one.
    fn salvage(&self, mut state: State, is_placed: &SecondaryMap<Inst, bool>) -> Result<State, Option<Operand>> {
        for _ in 0..limits::NESTING {
            let (State::Is(Operand { value, offset }) | State::At(Operand { value, offset })) = &mut state else {
                break;
            };
            let Some(removed) = value.as_inst().filter(|&inst| !is_placed[inst]) else { return Ok(state) };
            match self[removed].view() {
                View::Cast(cast) if *offset == 0 && keeps_bits(cast.op) => *value = cast.value,
                View::Gep(gep)
                    if let (Type::I8, &[Value::Int(_, bytes)]) = (gep.element, gep.indices)
                        && let Ok(sum) = i32::try_from(bytes.saturating_add((*offset).into())) =>
                {
                    (*value, *offset) = (gep.base, sum);
                }
                View::Alloca(_) => return Err(Some(Operand { value: *value, offset: *offset })),
                _ => break,
            }
        }
        Err(None)
    }

    /// After an edge was added: gives up the operands that are no longer computed on every path to their marks.
    pub fn restore_dominance_of_marks(&mut self, cfg: &Cfg) {
        for (anchor, mark) in self.marks.iter_mut() {
            if !mark.has_operand_at(anchor, cfg) {
                mark.state = State::Lost(Loss::Removed);
            }
        }
    }
}

impl Mark {
    /// Whether its operand, if it has one, is computed on every path to the instruction that the mark stands before.
    pub fn has_operand_at(&self, anchor: Inst, cfg: &Cfg) -> bool {
        let operand = self.state.operand().and_then(Value::as_inst);
        operand.is_none_or(|inst| cfg.is_placed(inst) && cfg.is_placed(anchor) && cfg.precedes(inst, anchor))
    }
}

/// Whether the result has the operand's bits, with at most some zeros above them.
fn keeps_bits(cast: CastOp) -> bool {
    matches!(cast, CastOp::ZExt | CastOp::BitCast)
}
