//! What an expression reads and changes, and so whether two may be evaluated in either order.

use crate::graph::Graph;
use crate::tree::{Expr, Kind, Label, Var};
use coroscope_ir::analysis::{is_volatile, may_throw};
use coroscope_ir::{Op, Type};
use std::ops::Range;

#[derive(Default)]
pub struct Effects {
    reads: Vec<Memory>,
    writes: Vec<Memory>,
    variables: Vec<Var>,
    /// Where each call that may throw goes on then. `None` is the caller.
    pub throws: Vec<Option<Label>>,
}

#[derive(Clone)]
enum Memory {
    Any,
    /// Some bytes of an object.
    Object(Var, Range<i64>),
    /// Some bytes from where a variable points.
    Behind(Var, Range<i64>),
}

impl Effects {
    pub fn of(graph: &Graph, expr: &Expr) -> Effects {
        let mut effects = Effects::default();
        effects.add(graph, expr);
        effects
    }

    pub fn add(&mut self, graph: &Graph, expr: &Expr) {
        expr.walk(&mut |part| self.add_own(graph, part));
    }

    fn add_own(&mut self, graph: &Graph, expr: &Expr) {
        let data = expr.inst.map(|inst| &graph.function[inst]);
        let (op, unwind) = match &expr.kind {
            Kind::Read(var) => return self.variables.push(*var),
            Kind::Update { .. } => {
                let [address, value] = expr.parts();
                return self.writes.push(Memory::at(graph, address, value.ty));
            }
            Kind::Op { op, unwind } => (op, *unwind),
            _ => return,
        };
        match op {
            _ if data.is_some_and(is_volatile) => self.writes.push(Memory::Any),
            Op::Load(access) if access.ordering.is_none() => {
                let [address] = expr.parts();
                self.reads.push(Memory::at(graph, address, expr.ty));
            }
            Op::Store(access) if access.ordering.is_none() => {
                let [value, address] = expr.parts();
                self.writes.push(Memory::at(graph, address, value.ty));
            }
            // A division may stop the program, which must not happen before or after the wrong output.
            Op::Binary(op) if op.is_division() => {
                let [_, divisor] = expr.parts();
                if matches!(divisor.as_constant().and_then(|it| it.as_int()), None | Some(0 | -1)) {
                    self.reads.push(Memory::Any);
                }
            }
            Op::Binary(_) | Op::FNeg | Op::ICmp(_) | Op::FCmp(_) | Op::Cast(_) | Op::GetElementPtr(_) => {}
            Op::ExtractValue(_) | Op::InsertValue(_) | Op::ExtractElement | Op::InsertElement | Op::ShuffleVector => {}
            Op::Intrinsic(intrinsic) if intrinsic.effects() == coroscope_ir::Effects::Pure => {}
            Op::Intrinsic(intrinsic) if !intrinsic.has_side_effects() => self.reads.push(Memory::Any),
            _ => {
                self.writes.push(Memory::Any);
                let throws = unwind.is_some() || data.is_some_and(|it| it.is_call() && may_throw(graph.module, it));
                self.throws.extend(throws.then_some(unwind));
            }
        }
    }

    /// Whether it must be evaluated even if nothing uses its result.
    pub fn is_noticed(&self) -> bool {
        !self.writes.is_empty()
    }

    pub fn reads(&self, var: Var) -> bool {
        self.variables.contains(&var)
    }

    pub fn unwinds(&self) -> bool {
        self.throws.iter().any(Option::is_some)
    }

    pub fn commutes_with(&self, other: &Effects) -> bool {
        let disturbs = |writer: &Effects, other: &Effects| {
            writer.writes.iter().any(|it| other.reads.iter().chain(&other.writes).any(|used| it.may_overlap(used)))
        };
        !disturbs(self, other) && !disturbs(other, self)
    }

    /// The same for two operands of one expression. Those write memory only by calls, which leave private slots alone.
    pub fn commutes_as_operand(&self, other: &Effects, graph: &Graph) -> bool {
        let shared = |effects: &Effects| {
            let reads = effects.reads.iter().filter(|it| !it.is_private(graph)).cloned().collect();
            Effects { reads, writes: effects.writes.clone(), ..Effects::default() }
        };
        shared(self).commutes_with(&shared(other))
    }

    /// Whether both can be in one statement, which says only once where an exception goes.
    pub fn throws_like(&self, other: &Effects) -> bool {
        self.throws.iter().all(|own| other.throws.iter().all(|its| own == its))
    }
}

impl Memory {
    fn at(graph: &Graph, address: &Expr, ty: Type) -> Memory {
        let (base, start) = match (&address.kind, &address.operands[..]) {
            (Kind::Offset(offset), [base]) => (base, offset.bytes),
            _ => (address, 0),
        };
        let bytes = start..start.saturating_add_unsigned(graph.module.types.store_size(ty));
        match base.kind {
            Kind::Address(var) => Memory::Object(var, bytes),
            Kind::Read(var) => Memory::Behind(var, bytes),
            _ => Memory::Any,
        }
    }

    fn is_private(&self, graph: &Graph) -> bool {
        let (Memory::Behind(base, bytes), Some((frame, slots))) = (self, graph.private_slots) else { return false };
        let slot = slots.get(slots.partition_point(|slot| slot.end <= bytes.start as u64));
        *base == frame && slot.is_some_and(|slot| slot.start <= bytes.start as u64 && bytes.end as u64 <= slot.end)
    }

    fn may_overlap(&self, other: &Memory) -> bool {
        let meet = |a: &Range<i64>, b: &Range<i64>| a.start < b.end && b.start < a.end;
        match (self, other) {
            (Memory::Object(a, own), Memory::Object(b, its)) => a == b && meet(own, its),
            (Memory::Behind(a, own), Memory::Behind(b, its)) => a != b || meet(own, its),
            _ => true,
        }
    }
}
