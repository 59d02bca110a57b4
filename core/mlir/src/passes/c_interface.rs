//! `llvm.emit_c_interface`: a function's twin for C, which takes each memref as a pointer to its descriptor, and gives
//! a struct through a pointer that comes first.

use super::Rewriter;
use super::functions::{packed, passed};
use crate::attr::{Attr, Attrs};
use crate::tree::{Op, Value};
use crate::types::{I64, PTR, Signature, Type};

/// A declaration gets a body that calls its twin, and a definition gets a twin that calls it.
pub(super) fn add(r: &mut Rewriter, item: &mut Op) {
    let (own, twin) = (item.symbol().to_owned(), format!("_mlir_ciface_{}", item.symbol()));
    let params = item.signature().params.clone();
    let (in_memory, direct) = match packed(&item.signature().results) {
        result @ Some(Type::Struct(_)) => (result, None),
        result => (None, result),
    };
    r.remark(format!("`@{twin}` is the twin of `@{own}` for C, which passes a memref as a pointer to its descriptor."));
    if item.body().is_empty() {
        let args = arguments(r, &params);
        let entry = r.block("entry", args.clone());
        item.attrs.set("linkage", Attr::str("private"));
        item.regions[0] = r.region(entry, &mut |r| call_twin(r, &twin, &args, in_memory.clone(), direct.clone()));
    } else if !r.symbols.contains_key(&*twin) {
        let by_pointer = params.iter().map(|ty| if is_memref(ty) { PTR } else { ty.lowered() });
        let c_params: Vec<_> = in_memory.iter().map(|_| PTR).chain(by_pointer).collect();
        let args = arguments(r, &c_params);
        let (entry, (slot, args)) = (r.block("entry", args.clone()), args.split_at(args.len() - params.len()));
        let body = r.region(entry, &mut |r| {
            let args: Vec<_> = args.iter().zip(&params).flat_map(|(&arg, ty)| from_c(r, arg, ty)).collect();
            let result = r.call(&own, &args, in_memory.clone().or(direct.clone()).map(|ty| ("result", ty)));
            if let Some(convention) = item.attrs.get("CConv").and_then(Attr::parameters) {
                r.set("CConv", Attr::str(convention));
            }
            slot.iter().zip(result).for_each(|(&slot, result)| _ = r.op("llvm.store", &[result, slot]));
            r.op("llvm.return", result.filter(|_| slot.is_empty()).as_slice());
        });
        let signature = Signature { params: c_params, results: direct.into_iter().collect(), variadic: false };
        let mut function = r.new_function("llvm.func", &twin, signature, body);
        if in_memory.is_none() {
            copy_attributes(item, &mut function);
        }
        r.added.push(function);
    }
}

/// The twin promises the same of the values that it hands on as they are.
fn copy_attributes(item: &Op, twin: &mut Op) {
    let signature = item.signature();
    for (list, types) in [("arg_attrs", &signature.params), ("res_attrs", &signature.results)] {
        let own = |(index, ty): (usize, &Type)| {
            Attrs(if ty.is_llvm() { item.attrs.of_value(list, index).to_vec() } else { Vec::new() })
        };
        twin.attrs.set_of_values(list, types.iter().enumerate().map(own).collect());
    }
}

fn is_memref(ty: &Type) -> bool {
    matches!(ty, Type::MemRef(_))
}

fn arguments(r: &mut Rewriter, types: &[Type]) -> Vec<Value> {
    types.iter().map(|ty| r.tables.value("arg", ty.clone(), r.origin)).collect()
}

fn from_c(r: &mut Rewriter, arg: Value, ty: &Type) -> Vec<Value> {
    let lowered = if is_memref(ty) { r.value("descriptor", "llvm.load", &[arg], ty.lowered()) } else { arg };
    let whole = r.cast(lowered, ty.clone());
    passed(r, whole)
}

fn call_twin(r: &mut Rewriter, twin: &str, args: &[Value], in_memory: Option<Type>, direct: Option<Type>) {
    let mut passed = Vec::new();
    if let Some(ty) = &in_memory {
        let one = r.int(1, I64);
        passed.push(r.alloca("slot", ty.clone(), one));
    }
    for &arg in args {
        let lowered = r.lowered(arg);
        passed.push(if is_memref(r.tables.ty(arg)) { r.spill("address", lowered) } else { lowered });
    }
    let result = r.call(twin, &passed, direct.map(|ty| ("result", ty)));
    let result = in_memory.map(|ty| r.value("result", "llvm.load", &passed[..1], ty)).or(result);
    r.op("llvm.return", result.as_slice());
}
