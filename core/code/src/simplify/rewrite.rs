//! Shorter or more usual forms for an expression whose operands have just been folded.
//!
//! | From | To |
//! |---|---|
//! | `!(a < b)` | `a >= b` |
//! | `0 < n` | `n > 0` |
//! | A struct that is filled member by member | `{a, b}` |
//! | `(p + 8) + 4` | `p + 12` |
//! | `*p = *p + x` | `*p += x` |

use super::effects::Effects;
use crate::graph::Graph;
use crate::tree::{Expr, Kind, Var};
use coroscope_ir::analysis::is_volatile;
use coroscope_ir::{BinaryOp, IntPredicate, Op, Type, Value};

pub fn rewrite(graph: &Graph, expr: &mut Expr) {
    match &expr.kind {
        Kind::Not => expr.replace_with(|mut not| not.operands.remove(0).negated()),
        Kind::Op { op: Op::InsertValue(path), .. } if let &[member] = &path[..] => insert(graph, expr, member as usize),
        &Kind::Op { op: Op::ICmp(predicate), .. } => put_constant_last(expr, predicate),
        Kind::Offset(_) => join_offsets(expr),
        _ => {}
    }
}

fn put_constant_last(comparison: &mut Expr, predicate: IntPredicate) {
    use IntPredicate::*;
    let [left, right] = comparison.parts();
    if left.as_constant().is_none() || right.as_constant().is_some() {
        return;
    }
    let mirrored = match predicate {
        Eq | Ne => predicate,
        Ugt => Ult,
        Uge => Ule,
        Ult => Ugt,
        Ule => Uge,
        Sgt => Slt,
        Sge => Sle,
        Slt => Sgt,
        Sle => Sge,
    };
    comparison.kind = Kind::Op { op: Op::ICmp(mirrored), unwind: None };
    comparison.operands.reverse();
}

/// A struct that is filled member by member is `{a, b}`. If those are the members of `s`, it is `s`.
fn insert(graph: &Graph, expr: &mut Expr, member: usize) {
    let (types, [whole, _]) = (&graph.module.types, expr.parts());
    let is_unset = |it: &Expr| matches!(it.as_constant(), Some(Value::Poison(_) | Value::Undef(_)));
    let mut members = match types.member_count(expr.ty) {
        Some(count @ ..=8) if is_unset(whole) => {
            let member_types = (0..count).filter_map(|index| types.member(expr.ty, index));
            member_types.map(|(ty, _)| Expr::leaf(Kind::Constant(Value::Poison(ty)), ty)).collect()
        }
        _ if whole.kind == Kind::Aggregate && is_unset(&whole.operands[member]) => whole.operands.clone(),
        _ => return,
    };
    members[member] = expr.operands.remove(1);
    let source = |(index, it): (u32, &Expr)| {
        let whole = it.operands.first().filter(|whole| whole.ty == expr.ty);
        whole?.as_read().filter(|_| it.op() == Some(&Op::ExtractValue([index].into())))
    };
    let sources: Vec<Option<Var>> = (0..).zip(&members).map(source).collect();
    (expr.kind, expr.operands) = match sources[0] {
        Some(var) if sources.iter().all(|&it| it == Some(var)) => (Kind::Read(var), Vec::new()),
        _ => (Kind::Aggregate, members),
    };
}

fn join_offsets(expr: &mut Expr) {
    let (Kind::Offset(second), Some(Expr { kind: Kind::Offset(first), .. })) = (&mut expr.kind, expr.operands.first())
    else {
        return;
    };
    let is_start = first.bytes == 0 && first.strides.is_empty();
    second.element = first.element.or(second.element.filter(|_| is_start));
    (second.bytes, second.origin) = (second.bytes.wrapping_add(first.bytes), first.origin);
    second.strides.splice(..0, first.strides.iter().copied());
    let inner = expr.operands.remove(0).operands;
    expr.operands.splice(..0, inner);
}

/// Makes `*p = *p + x` an update, `*p += x`, and tells whether it did.
pub fn make_update(graph: &Graph, store: &mut Expr) -> bool {
    let (Some(Op::Store(_)), [value, address]) = (store.op(), &store.operands[..]) else { return false };
    let (Some(&Op::Binary(operator)), [left, right]) = (value.op(), &value.operands[..]) else { return false };
    let (Some(Op::Load(_)), [loaded]) = (left.op(), &left.operands[..]) else { return false };
    let (Some(load), Some(op)) = (left.inst, value.inst) else { return false };
    let is_plain = |inst| !is_volatile(&graph.function[inst]);
    // For the other operators, C++ would look at the sign of the variable's type.
    use BinaryOp::*;
    let is_signless = matches!(operator, Add | Sub | Mul | And | Or | Xor | FAdd | FSub | FMul | FDiv);
    let is_update = is_signless && value.ty != Type::I1 && loaded.is_like(address);
    if !is_update || !is_plain(load) || !store.inst.is_some_and(is_plain) || Effects::of(graph, address).is_noticed() {
        return false;
    }
    (store.kind, store.operands) = (Kind::Update { load, op }, vec![address.clone(), right.clone()]);
    true
}
