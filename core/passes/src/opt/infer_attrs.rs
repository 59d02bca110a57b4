//! infer-attrs: writes down what a function's body shows, so that its callers need not look at that body.
//!
//! ```text
//! define i32 @get(ptr %p) {           define i32 @get(ptr captures(none) readonly %p) nounwind {
//!   %x = load i32, ptr %p      =>       %x = load i32, ptr %p
//!   ret i32 %x                          ret i32 %x
//! }                                   }
//! ```
//!
//! `nounwind` lets callers turn their invokes into calls. `captures(none)` keeps their locals from escaping, and so out
//! of their frames, and `readonly` lets them remember what such a local holds. A pointer that is
//! compared with null gets `captures(address_is_null)`, which serves as well.

use super::edit::{Edit, edit};
use super::is_interposable;
use crate::PassContext;
use crate::remark::RemarkKind;
use coroscope_ir::AttrKind::*;
use coroscope_ir::analysis::{Pointers, lets_exception_out};
use coroscope_ir::{AttrValue, Attribute, CaptureInfo, Components, Function, Symbol, Type, Value};

pub fn infer_attrs(context: &mut PassContext, symbol: Symbol) {
    edit(context, symbol, |edit| {
        // In none of these cases is the body what a call will run.
        if edit.is_coroutine() || is_interposable(edit.function.header.linkage) || edit.function.has(Naked) {
            return;
        }
        infer_nounwind(edit);
        infer_captures(edit);
    });
}

fn infer_nounwind(edit: &mut Edit) {
    if !edit.function.has(NoUnwind) && !lets_exception_out(edit.module, &edit.function) {
        edit.function.to_mut().attrs.function_mut().add(NoUnwind);
        edit.remark(edit.function.header.origin, RemarkKind::NeverThrows);
    }
}

fn infer_captures(edit: &mut Edit) {
    let candidates: Vec<usize> =
        (0..edit.function.params.len()).filter(|&index| is_candidate(&edit.function, index)).collect();
    if candidates.is_empty() {
        return;
    }
    let pointers = Pointers::new(edit.module, &edit.function, &edit.order);
    for index in candidates {
        let param = Value::Param(index as u32);
        let effect = pointers.effect_on(param);
        if effect.captures {
            continue;
        }
        let attrs = edit.function.to_mut().attrs.param_mut(index);
        let captured = if effect.tests_null { Components::ADDRESS_IS_NULL } else { Components::NONE };
        let value = AttrValue::Captures(CaptureInfo { other: captured, ret: captured });
        attrs.add(Attribute { value, ..Captures.into() });
        // `readonly` would repeat or contradict each of these.
        let is_described = [ReadNone, ReadOnly, WriteOnly, Writable, Initializes].iter().any(|&kind| attrs.has(kind));
        if !effect.writes && !is_described {
            attrs.add(ReadOnly);
        }
        let kind = RemarkKind::NotCaptured { param: edit.function.value_name(param).into(), is_written: effect.writes };
        edit.remark(edit.function.params[index].origin, kind);
    }
}

/// Whether this parameter is a pointer of which nothing says yet what becomes of it.
fn is_candidate(function: &Function, index: usize) -> bool {
    let attrs = function.attrs.param(index);
    function.params[index].ty == Type::PTR
        && ![Captures, ByVal, InAlloca, SwiftError].iter().any(|&kind| attrs.has(kind))
}
