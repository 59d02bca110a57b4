//! Attributes of arguments and results, by the same table as in LLVM IR.
//!
//! An attribute's own kind is always checked. The type of its value is checked only if that is an LLVM type: what a
//! memref or an index becomes is not known until it is lowered.

use super::Verifier;
use crate::attr::{Attr, Named};
use crate::tree::Op;
use crate::types::Type;
use coroscope_ir::diag::{Code, Diagnostic};
use coroscope_ir::{Fits, Place, ValueKind};

impl Verifier<'_> {
    pub(super) fn value_attributes(&self, op: &Op, params: &[Type], results: &[Type]) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for (list, place, types) in [("arg_attrs", Place::Param, params), ("res_attrs", Place::Result, results)] {
            let dictionaries = op.attrs.array(list);
            let is_listed =
                dictionaries.len() == types.len() && dictionaries.iter().all(|it| matches!(it, Attr::Dict(_)));
            if op.attrs.has(list) && !is_listed {
                errors.push(match (place, types) {
                    (Place::Result, []) => self.error(
                        Code::AttributeType,
                        op,
                        "a `void` result cannot have an attribute: there is no value".into(),
                    ),
                    _ => self.error(
                        Code::MalformedOperation,
                        op,
                        format!("`{list}` needs one dictionary for each argument or result"),
                    ),
                });
                continue;
            }
            for (index, ty) in types.iter().enumerate() {
                for attribute in op.attrs.of_value(list, index) {
                    let Some((code, message)) = problem(attribute, place, ty, op.description.is_item()) else {
                        continue;
                    };
                    errors.push(
                        Diagnostic::error(code, attribute.span, message)
                            .with_label(self.tables.span(op.origin), "an attribute of this"),
                    );
                }
            }
        }
        errors
    }
}

fn problem(attribute: &Named, place: Place, ty: &Type, is_on_function: bool) -> Option<(Code, String)> {
    let name = &attribute.name;
    if is_on_function && !name.contains('.') {
        let message =
            format!("arguments and results take only a dialect's attributes, such as `llvm.{name}`, and not `{name}`");
        return Some((Code::AttributePlacement, message));
    }
    let kind = attribute.llvm_kind()?;
    if !kind.places().contains(&place) {
        return Some((
            Code::AttributePlacement,
            format!("`{name}` describes an argument, so it is not a valid result attribute"),
        ));
    }
    let wanted = match (kind.value_kind(), &attribute.value) {
        (ValueKind::Unit | ValueKind::Special, Attr::Unit) | (ValueKind::Int, Attr::Int(..)) => "",
        (ValueKind::Type, Attr::Type(_)) => "",
        (ValueKind::Unit | ValueKind::Special, _) => "a unit attribute: a flag, with no value",
        (ValueKind::Int, _) => "an integer attribute, as in `= 8 : i64`",
        (ValueKind::Type, _) => "a type attribute, as in `= i64`",
    };
    if !wanted.is_empty() {
        return Some((Code::AttributeValue, format!("`{name}` must be {wanted}")));
    }
    let described = if kind.fits() == Fits::Pointer { "a pointer" } else { "an integer" };
    let message = format!("`{name}` describes {described}, but it is attached to the LLVM type `{ty}`");
    (ty.is_llvm() && !attribute.fits(ty)).then_some((Code::AttributeType, message))
}
