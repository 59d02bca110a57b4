//! Brings generic forms and the spellings of older releases to the one shape that the rest of the front end knows.

use super::form::Draft;
use crate::attr::{Attr, Attrs, Named};
use crate::attributes::values;
use crate::table;
use crate::tree::{DYNAMIC_INDEX, Op, Tables};
use crate::types::{I1, I32, I64, Type};
use coroscope_ir::Flags;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Attributes that only inform an optimiser, a debugger or a linker.
const DROPPED: &str = "op_bundle_sizes op_bundle_tags branch_weights loop_annotation tbaa alias_scopes noalias_scopes \
                       access_groups comdat dbg_expr dbg_exprs syncscope prob";

const FLAGS: [(&str, &str); 5] =
    [("isExact", "exact"), ("isDisjoint", "disjoint"), ("nonNeg", "nneg"), ("volatile_", "volatile"), ("weak", "weak")];

/// The choices that mean the same as none.
const DEFAULTS: [&str; 5] = ["none", "default", "not_atomic", "ccc", "newline"];

pub(super) fn draft(draft: &mut Draft) {
    attributes(&mut draft.op);
    typed_pointers(draft);
    let op = &mut draft.op;
    match op.name() {
        "linalg.fill" => op.regions.clear(),
        "scf.parallel" => op.regions.iter_mut().flatten().for_each(|block| reductions(&mut block.ops)),
        "llvm.intr.lifetime.start" | "llvm.intr.lifetime.end" => _ = op.attrs.take("size"),
        "llvm.extractvalue" | "llvm.insertvalue" if let Some(position) = op.attrs.take("position") => {
            op.attrs.set("position", Attr::Ints(I64, position.to_ints().into()));
        }
        "cf.switch" | "llvm.switch" if !op.attrs.has("case_values") => {
            op.attrs.set("case_values", Attr::Array([].into()))
        }
        // LLVM 22's has no result, for which MLIR 22's importer writes a result of no type.
        "llvm.intr.coro.end" if draft.results.as_deref() == Some(&[Type::Void]) => draft.results = Some(vec![I1]),
        "llvm.intr.expect.with.probability" => op.rename("llvm.intr.expect"),
        _ if let Some([functions, _, data]) = op.structor_lists().filter(|_| !op.attrs.has("data")) => {
            op.attrs.set(data, Attr::Array(op.attrs.array(functions).iter().map(|_| Attr::zero()).collect()));
        }
        "func.func" | "llvm.func" if let Some(ty) = op.attrs.take("type") => op.attrs.set("function_type", ty),
        "llvm.mlir.global" if let Some(flag) = op.attrs.take("thread_local_") => op.attrs.set("thread_local", flag),
        _ => {}
    }
    if op.is("llvm.insertvalue")
        && let [whole, member] = &mut draft.uses[..]
        && whole.ty.is_none()
    {
        member.ty = draft.bindings.bound("T").and_then(|ty| ty.member_at(op.attrs.ints("position"))).cloned();
    }
}

/// Makes words of numbered choices, and flags of the attributes that stand for them.
pub fn attributes(op: &mut Op) {
    for Named { mut name, mut value, span, items } in std::mem::take(&mut op.attrs.0) {
        let choices = table::choices(op.name(), &name);
        let numbered = |words: &'static str| {
            let bits = value.as_int().unwrap_or(0);
            words.split(' ').enumerate().filter(move |(bit, _)| bits >> bit & 1 == 1).map(|(_, word)| word)
        };
        let flags: Option<Vec<_>> = match &*name {
            "overflowFlags" => {
                Some(numbered("nsw nuw").chain(value.parameters().unwrap_or_default().split(',')).collect())
            }
            "noWrapFlags" if value.as_int().is_some_and(|bits| bits & 1 == 1) => {
                Some(numbered("inbounds _ nuw").collect())
            }
            "noWrapFlags" => Some(numbered("_ nusw nuw").collect()),
            "inbounds" => Some(vec!["inbounds"]),
            _ => FLAGS.iter().find(|(known, _)| **known == *name).map(|&(_, flag)| vec![flag]),
        };
        if let Some(flags) = flags {
            let taken = flags.into_iter().map(str::trim).filter(|word| op.description.takes_flag(word));
            taken.filter_map(Flags::from_word).for_each(|flag| op.flags.insert(flag));
            continue;
        }
        if matches!(&*name, "memory" | "memory_effects")
            && let Some(effects) = values::parameters(&value, "memory_effects").and_then(values::memory_effects)
        {
            (name, value) = ("memory_effects".into(), values::memory_attr(effects));
        }
        // The orderings leave a gap for C++'s `consume`.
        let position = |number: i128| match number {
            3 if name.ends_with("ordering") => None,
            4.. if name.ends_with("ordering") => usize::try_from(number - 1).ok(),
            _ => usize::try_from(number).ok(),
        };
        let number = value.as_int().and_then(|number| choices.split_whitespace().nth(position(number)?));
        if let Some(word) = number.or(value.parameters()).filter(|_| !choices.is_empty()) {
            value = Attr::str(word.trim_matches('"'));
        }
        let is_default = !choices.is_empty() && DEFAULTS.contains(&value.as_text().unwrap_or_default());
        let is_idle = name.starts_with("fastmath") && value.parameters() == Some("none");
        if !is_default && !is_idle && !DROPPED.split_whitespace().any(|dropped| *dropped == *name) {
            op.attrs.0.push(Named { name, value, span, items });
        }
    }
}

/// Each reduction used to be an operation of its own, anywhere in a body that ended in `scf.yield`.
fn reductions(body: &mut Vec<Op>) {
    if let Some(last) = body.last_mut().filter(|last| last.is("scf.yield") && last.operands.is_empty()) {
        last.rename("scf.reduce");
    }
    let all = body.extract_if(.., |op| op.is("scf.reduce")).reduce(|mut all, next| {
        all.operands.extend(next.operands);
        all.regions.extend(next.regions);
        all
    });
    body.extend(all);
}

/// What opaque pointers leave to an attribute or a second type, typed ones say themselves.
fn typed_pointers(draft: &mut Draft) {
    let pointee = |ty: Option<&Type>| ty?.pointee().cloned();
    let op = &mut draft.op;
    match op.name() {
        "llvm.load" | "llvm.store" if let Some(ty) = pointee(draft.bindings.bound("P")) => {
            draft.bindings.bind("T", &ty)
        }
        "llvm.getelementptr" | "llvm.alloca" if !op.attrs.has("elem_type") => {
            let pointer = match op.is("llvm.alloca") {
                true => draft.results.iter().flatten().next(),
                false => draft.uses.first().and_then(|base| base.ty.as_ref()),
            };
            pointee(pointer).into_iter().for_each(|ty| op.attrs.set("elem_type", Attr::Type(ty)));
        }
        "llvm.func" if op.attrs.has("arg_attrs") => {
            let signature = op.signature();
            let of_param = |(index, ty)| {
                let mut attrs = op.attrs.of_value("arg_attrs", index).to_vec();
                for attr in attrs.iter_mut().filter(|attr| matches!(&*attr.name, "llvm.byval" | "llvm.sret")) {
                    if let (Attr::Unit, Some(pointee)) = (&attr.value, pointee(Some(ty))) {
                        attr.value = Attr::Type(pointee);
                    }
                }
                Attrs(attrs)
            };
            if op.attrs.array("arg_attrs").len() == signature.params.len() {
                op.attrs.set_of_values("arg_attrs", signature.params.iter().enumerate().map(of_param).collect());
            }
        }
        _ => {}
    }
}

/// The generic form lists the arguments of edges among the operands. Gives nothing if it miscounts them.
pub(super) fn edge_arguments(op: &mut Op) -> Option<()> {
    let sizes = op.attrs.take("operandSegmentSizes").or(op.attrs.take("operand_segment_sizes"));
    let mut sizes = sizes.map(|sizes| sizes.to_ints()).unwrap_or_default();
    if let Some(cases) = op.attrs.take("case_operand_segments") {
        sizes.truncate(2);
        sizes.extend(cases.to_ints());
    }
    if op.description.allows("edges=", 1) && op.description.operands.is_empty() && !op.operands.is_empty() {
        sizes = vec![0, op.operands.len() as i64];
    }
    if !sizes.is_empty() {
        for (index, edge) in op.edges.iter_mut().enumerate().rev() {
            let size = usize::try_from(*sizes.get(index + 1)?).ok()?;
            edge.args = op.operands.split_off(op.operands.len().checked_sub(size)?);
        }
    }
    Some(())
}

/// `coro.end` used to take no token. `invariant.start` is a hint, whose result only other hints use.
pub(super) fn operands(op: &mut Op, before: &mut Vec<Op>, tables: &mut Tables) {
    if op.is("llvm.intr.invariant.start") {
        *op = Op { results: std::mem::take(&mut op.results), ..Op::new("llvm.mlir.poison", &[], op.origin) };
    }
    if op.is("llvm.intr.coro.end") && op.operands.len() == 2 {
        let none = tables.value("none", Type::Token, op.origin);
        before.push(Op { results: vec![none], ..Op::new("llvm.mlir.none", &[], op.origin) });
        op.operands.push(none);
    }
}

/// A module may list its constructors, or its destructors, in several operations. The first takes in the others.
pub(super) fn join_structors(items: &mut Vec<Op>) {
    for name in ["llvm.mlir.global_ctors", "llvm.mlir.global_dtors"] {
        let Some(first) = items.iter().position(|item| item.is(name)) else { continue };
        let others: Vec<_> = items.extract_if(first + 1.., |item| item.is(name)).collect();
        for list in items[first].structor_lists().into_iter().flatten().filter(|_| !others.is_empty()) {
            let all =
                [&items[first]].into_iter().chain(&others).flat_map(|item| item.attrs.array(list)).cloned().collect();
            items[first].attrs.set(list, Attr::Array(all));
        }
    }
}

/// A call of a variadic function used not to repeat its type.
pub(super) fn variadic_calls(items: &mut [Op]) {
    let variadic = items.iter().filter(|item| item.is("llvm.func") && item.signature().variadic);
    let types: FxHashMap<Rc<str>, _> = variadic.map(|item| (item.symbol().into(), item.signature())).collect();
    for item in items {
        item.walk_mut(&mut |op| {
            let signature = types.get(op.attrs.text("callee")).filter(|_| !op.attrs.has("var_callee_type"));
            signature
                .into_iter()
                .for_each(|it| op.attrs.set("var_callee_type", Attr::Type(Type::LlvmFunction(it.clone()))));
        });
    }
}

/// The index of a struct's field used to be an operand, which a constant defined.
pub(super) fn field_indices(item: &mut Op) {
    let mut constants = FxHashMap::default();
    item.walk_mut(&mut |op| match (op.name(), op.attrs.ty("elem_type")) {
        ("llvm.mlir.constant", _) => constants.extend(op.results.first().copied().zip(op.attrs.int("value"))),
        ("llvm.getelementptr", Some(element)) => {
            let (mut indices, mut operand) = (op.attrs.ints("rawConstantIndices").to_vec(), 1);
            let mut ty = None::<&Type>;
            for index in &mut indices {
                let constant = op.operands.get(operand).and_then(|value| i32::try_from(*constants.get(value)?).ok());
                match (*index, ty, constant) {
                    (DYNAMIC_INDEX, Some(Type::Struct(_)), Some(field @ 0..)) => {
                        *index = field.into();
                        op.operands.remove(operand);
                    }
                    (DYNAMIC_INDEX, ..) => operand += 1,
                    _ => {}
                }
                ty = ty.map_or(Some(element), |ty| ty.element().or(ty.member_at(&[*index])).or(Some(&Type::Void)));
            }
            op.attrs.set("rawConstantIndices", Attr::Ints(I32, indices.into()));
        }
        _ => {}
    });
}
