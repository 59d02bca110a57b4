//! `func` to the `llvm` dialect: a memref argument becomes one for each field, and several results become a struct.

use super::{Rewriter, c_interface, memref, unranked};
use crate::attr::{Attr, Attrs, Named};
use crate::attributes::{self, Scope, values};
use crate::tree::{Op, Value};
use crate::types::{Signature, Type};
use crate::{parse, table};
use coroscope_ir::{AttrKind, Fits, MemoryEffects, ValueKind, derived_name};
use std::rc::Rc;

pub(super) fn convert(r: &mut Rewriter, items: &mut [Op]) {
    for symbol in r.symbols.values_mut().filter(|(kind, _)| *kind == "func.func") {
        *symbol = ("llvm.func", Rc::new(lowered(&symbol.1)));
    }
    for item in items {
        r.turn_to(item);
        if item.is("func.func") && item.attrs.take("llvm.emit_c_interface").is_some() {
            c_interface::add(r, item);
        }
        function(r, item);
    }
}

fn lowered(signature: &Signature) -> Signature {
    Signature {
        params: signature.params.iter().flat_map(parts).collect(),
        results: packed(&signature.results).into_iter().collect(),
        variadic: false,
    }
}

/// The types that an argument is passed as.
fn parts(ty: &Type) -> Vec<Type> {
    let whole = ty.lowered();
    match ty {
        Type::MemRef(_) => memref::fields(ty).iter().filter_map(|(_, path)| whole.member_at(path).cloned()).collect(),
        _ => vec![whole],
    }
}

pub(super) fn packed(results: &[Type]) -> Option<Type> {
    if results.len() > 1 {
        Some(Type::tuple(results.iter().map(Type::lowered).collect()))
    } else {
        results.first().map(Type::lowered)
    }
}

fn function(r: &mut Rewriter, item: &mut Op) {
    r.rewrite(item, |_| true, &mut operation);
    if !item.is("func.func") {
        return;
    }
    r.turn_to(item);
    let signature = item.signature();
    item.rename("llvm.func");
    item.attrs.rename("llvm.linkage", "linkage");
    if attributes::flag(item, "llvm.readnone").is_some() {
        item.attrs.take("memory_effects");
        item.attrs.rename("llvm.readnone", "memory_effects");
        item.attrs.set("memory_effects", values::memory_attr(MemoryEffects::NONE));
    }
    convert_attributes(r, item, &signature);
    item.attrs.set("function_type", Attr::Type(Type::LlvmFunction(Rc::new(lowered(&signature)))));
    if item.body().is_empty() {
        return;
    }
    let entry = item.regions[0].remove(0);
    let passed: Vec<_> = entry.args.iter().map_while(|&arg| r.has_room().then(|| (arg, received(r, arg)))).collect();
    let args = passed.iter().flat_map(|(_, parts)| parts).map(|&(_, part)| part).collect();
    let start = r.prepend(entry, args, &mut |r| {
        for (arg, parts) in &passed {
            let whole = if let [(_, only)] = parts[..] { only } else { r.pack("part", r.ty(*arg).lowered(), parts) };
            if whole != *arg {
                r.replace(*arg, whole);
            }
        }
    });
    item.regions[0].splice(..0, start);
}

/// The arguments that take the place of one, each with its position in that.
fn received(r: &mut Rewriter, arg: Value) -> Vec<(Vec<i64>, Value)> {
    let (data, ty) = (r.tables.values[arg].clone(), r.ty(arg));
    if !matches!(ty, Type::MemRef(_)) {
        return vec![(Vec::new(), r.lowered_twin(arg))];
    }
    let part = |((field, path), ty): ((String, _), _)| {
        (path, r.tables.value(&derived_name(&data.name, &field), ty, data.origin))
    };
    memref::fields(&ty).into_iter().zip(parts(&ty)).map(part).collect()
}

/// For a function or a call that has just joined the `llvm` dialect, and had this signature before.
fn convert_attributes(r: &mut Rewriter, item: &mut Op, signature: &Signature) {
    // Only now is `CConv = #llvm.cconv<fastcc>` one of the operation's own.
    parse::upgrade_attributes(item);
    for Named { name, value, .. } in &item.attrs.0 {
        let word = value.as_text().unwrap_or_default();
        if !table::choices(item.name(), name).is_empty() && !table::is_choice(item.name(), name, word) {
            r.refuse(&format!("`{}` as a `{name}`", value.literal()));
        }
    }
    let mut of_params = Vec::new();
    for (index, ty) in signature.params.iter().enumerate() {
        let mut sets = vec![Attrs::default(); parts(ty).len()];
        for attribute in item.attrs.of_value("arg_attrs", index) {
            let places = places(r, attribute, ty, sets.len());
            sets[places].iter_mut().for_each(|set| set.0.push(attribute.clone()));
        }
        of_params.extend(sets);
    }
    let mut of_result = Attrs::default();
    for (index, ty) in signature.results.iter().enumerate() {
        for attribute in item.attrs.of_value("res_attrs", index) {
            if signature.results.len() == 1 && fits(attribute, ty) {
                of_result.0.push(attribute.clone());
            } else {
                r.remark(format!(
                    "`{}` is dropped: the result becomes a `{}`.",
                    attribute.name,
                    lowered(signature).results[0]
                ));
            }
        }
    }
    item.attrs.set_of_values("arg_attrs", of_params);
    item.attrs.set_of_values("res_attrs", vec![of_result]);
}

/// Whether an attribute can describe what a type becomes. The verifier has seen to those that stay as they are.
fn fits(attribute: &Named, ty: &Type) -> bool {
    ty.is_llvm() || attribute.llvm_kind().is_none_or(|kind| attributes::fits(kind, &ty.lowered(), true))
}

/// Which of the `count` parts of an argument an attribute goes to.
fn places(r: &mut Rewriter, attribute: &Named, ty: &Type, count: usize) -> std::ops::Range<usize> {
    let name = &attribute.name;
    let (places, remark) = match attribute.llvm_kind() {
        _ if count == 1 && fits(attribute, ty) => return 0..1,
        None | Some(AttrKind::NoUndef | AttrKind::InReg) => return 0..count,
        Some(AttrKind::NoAlias) if count > 1 => (
            0..0,
            format!("`{name}` is dropped: a memref is passed as two pointers to one buffer, which would break it."),
        ),
        Some(kind)
            if ty.sizes().is_some()
                && count > 1
                && kind.fits() == Fits::Pointer
                && kind.value_kind() != ValueKind::Type =>
        {
            (
                1..2,
                format!(
                    "`{name}` goes to the memref's aligned pointer alone, which is the one that leads to its elements."
                ),
            )
        }
        _ => (0..0, format!("`{name}` is dropped: it does not fit what a `{ty}` becomes.")),
    };
    r.remark(remark);
    places
}

fn operation(r: &mut Rewriter, op: Op) {
    match op.name() {
        "func.return" => {
            let values: Vec<_> = op.operands.iter().map(|&value| hand_over(r, value)).collect();
            let result = pack(r, &values);
            r.op("llvm.return", result.as_slice());
        }
        "func.constant" => {
            let address = r.address_of("", op.attrs.text("value").into());
            r.replace(op.results[0], address);
        }
        "func.call" | "func.call_indirect" => {
            let args: Vec<_> =
                op.operands.iter().map_while(|&arg| r.has_room().then(|| passed(r, arg))).flatten().collect();
            let result = packed(&r.tables.types(&op.results)).map(|ty| r.tables.value("results", ty, op.origin));
            let call = lowered_call(r, &op, &args);
            r.keep(Op { results: result.into_iter().collect(), ..call });
            for (&old, new) in op.results.iter().zip(unpack(r, result, op.results.len())) {
                let new = if r.ty(old).is_unranked() { unranked::to_stack(r, new) } else { new };
                r.replace(old, new);
            }
        }
        _ => r.keep(op),
    }
}

/// It keeps the attributes that mean something to an `llvm.call`.
fn lowered_call(r: &mut Rewriter, op: &Op, args: &[Value]) -> Op {
    let is_kept = |entry: &&Named| match &*entry.name {
        "callee" => op.is("func.call"),
        "arg_attrs" | "res_attrs" | "CConv" | "TailCallKind" | "fastmathFlags" => true,
        name => attributes::of_function(name).is_some_and(|(scope, _)| scope == Scope::Call),
    };
    let attrs = Attrs(op.attrs.0.iter().filter(is_kept).cloned().collect());
    let mut call = Op { attrs, ..Op::new("llvm.call", args, op.origin) };
    let params = r.tables.types(&op.operands[usize::from(op.is("func.call_indirect"))..]);
    convert_attributes(r, &mut call, &Signature { params, results: r.tables.types(&op.results), variadic: false });
    call
}

/// The values that an argument is passed as.
pub(super) fn passed(r: &mut Rewriter, arg: Value) -> Vec<Value> {
    let (ty, whole) = (r.ty(arg), r.lowered(arg));
    match ty {
        Type::MemRef(_) => memref::fields(&ty).iter().map(|(field, path)| r.extract(field, whole, path)).collect(),
        _ => vec![whole],
    }
}

fn pack(r: &mut Rewriter, values: &[Value]) -> Option<Value> {
    if values.len() <= 1 {
        return values.first().copied();
    }
    let members: Vec<_> = (0..).map(|index| vec![index]).zip(values.iter().copied()).collect();
    Some(r.pack("results", Type::tuple(r.tables.types(values)), &members))
}

fn unpack(r: &mut Rewriter, whole: Option<Value>, count: usize) -> Vec<Value> {
    match whole {
        Some(whole) if count > 1 => (0..count as i64).map(|index| r.extract("result", whole, &[index])).collect(),
        _ => whole.into_iter().collect(),
    }
}

/// An unranked memref's descriptor is on a stack, so a return takes it to the heap, and the caller takes it back.
fn hand_over(r: &mut Rewriter, value: Value) -> Value {
    let lowered = r.lowered(value);
    if r.ty(value).is_unranked() { unranked::to_heap(r, lowered) } else { lowered }
}
