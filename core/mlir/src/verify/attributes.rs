//! What MLIR itself demands of attributes. Their values, and how they combine, are checked on the translation.
//!
//! An attribute's own kind is always checked. The type of its value is checked only if that is an LLVM type or becomes
//! a pointer: what a memref or an index becomes is not known until it is lowered.

use super::Verifier;
use crate::attr::{Attr, Named};
use crate::attributes::values::{self, Unread};
use crate::attributes::{self, Scope, flag, passthrough};
use crate::tree::Op;
use crate::types::{PTR, Type};
use coroscope_ir::diag::{Code, Diagnostic};
use coroscope_ir::{AttrKind, Place, ValueKind};

impl Verifier<'_> {
    /// For any operation. Only functions, calls and intrinsics have attributes of LLVM's.
    pub(super) fn attributes(&mut self, op: &Op) {
        if op.name().ends_with(".func") {
            let signature = op.signature();
            self.of_values(op, &signature.params, &signature.results);
            self.of_function(op);
        } else if op.is_call() {
            let args = &op.operands[usize::from(op.is_indirect_call() || op.is("func.call_indirect"))..];
            self.of_values(op, &self.tables.types(args), &self.tables.types(&op.results));
        }
        self.diagnostics.extend(op.attrs.0.iter().filter_map(malformed));
    }

    fn of_values(&mut self, op: &Op, params: &[Type], results: &[Type]) {
        for (list, place, types) in [("arg_attrs", Place::Param, params), ("res_attrs", Place::Result, results)] {
            let dictionaries = op.attrs.array(list);
            // An intrinsic's list also counts the arguments that the dialect keeps in attributes.
            let has_more = op.name().starts_with("llvm.intr.") && dictionaries.len() > types.len();
            let is_listed = (dictionaries.len() == types.len() || has_more)
                && dictionaries.iter().all(|it| matches!(it, Attr::Dict(_)));
            if op.attrs.has(list) && !is_listed {
                self.diagnostics.push(match (place, types) {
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
            for index in 0..dictionaries.len() {
                let ty = types.get(index).unwrap_or(&Type::Index);
                for attribute in op.attrs.of_value(list, index) {
                    let error = problem(attribute, place, ty, op.description.is_item());
                    let owner = self.tables.span(op.origin);
                    self.diagnostics.extend(error.map(|error| error.with_label(owner, "an attribute of this")));
                }
            }
        }
    }

    fn of_function(&mut self, op: &Op) {
        if let Some(list) = op.attrs.entry("passthrough").filter(|list| !matches!(list.value, Attr::Array(_))) {
            let error = Diagnostic::error(Code::AttributeValue, list.span, "`passthrough` takes a list");
            self.diagnostics.push(match &list.value {
                Attr::Str(_) => error.with_fix(list.span, format!("passthrough = [{}]", list.value)),
                _ => error,
            });
        } else {
            self.diagnostics.extend(passthrough::entries(op, self.tables.span(op.origin)).filter_map(Result::err));
        }
        // LLVM has this rule too, but is content with `"noinline"` in `passthrough`.
        if let Some(entry) = flag(op, "optimize_none").filter(|_| Scope::of(op) == Scope::Definition)
            && flag(op, "no_inline").is_none()
        {
            let message = "a function with `optimize_none` must also have `no_inline`";
            let error = Diagnostic::error(Code::AttributeConflict, entry.span, message).with_help(
                "It asks that the function is not optimised, and inlined code is optimised with its caller.",
            );
            let is_free = !op.attrs.has("no_inline") && !op.attrs.has("always_inline");
            self.diagnostics.push(if is_free { error.with_fix(entry.span.behind(), ", no_inline") } else { error });
        }
    }
}

/// Something wrong between the brackets of `#llvm.…<…>`.
fn malformed(entry: &Named) -> Option<Diagnostic> {
    const FAST_MATH: &str = "none nnan ninf nsz arcp contract afn reassoc fast";
    let inner = entry.value.parameters()?;
    let wanted = match attributes::of_function(&entry.name) {
        Some((_, meaning)) if values::of_function(meaning, &entry.value) == Err(Unread::Malformed) => {
            values::wanted(meaning)
        }
        None if matches!(&*entry.name, "fastmath" | "fastmathFlags")
            && !inner.split(',').all(|word| FAST_MATH.split(' ').any(|known| known == word.trim())) =>
        {
            format!("some of `{FAST_MATH}`")
        }
        _ => return None,
    };
    Some(Diagnostic::error(Code::AttributeValue, entry.span, format!("`{}` takes {wanted}", entry.name)))
}

fn problem(attribute: &Named, place: Place, ty: &Type, is_on_function: bool) -> Option<Diagnostic> {
    let (name, span) = (&attribute.name, attribute.span);
    if is_on_function && !name.contains('.') {
        let meant = Named { name: format!("llvm.{name}").into(), ..attribute.clone() };
        let example = if meant.llvm_kind().is_some() { &meant.name } else { "llvm.noundef" };
        let message =
            format!("arguments and results take only a dialect's attributes, such as `{example}`, and not `{name}`");
        let error = Diagnostic::error(Code::AttributePlacement, span, message);
        let is_meant = meant.llvm_kind().is_some() && problem(&meant, place, ty, true).is_none();
        return Some(if is_meant { error.with_fix(span, meant.to_string()) } else { error });
    }
    let kind = attribute.llvm_kind()?;
    let error = |code, message| {
        Diagnostic::error(code, span, message).with_help(format!("`{name}` means: “{}”", kind.meaning()))
    };
    if !kind.places().contains(&place) || (kind, place, is_on_function) == (AttrKind::AlignStack, Place::Result, true) {
        let message = format!("`{name}` describes an argument, so it is not a valid result attribute");
        return Some(error(Code::AttributePlacement, message).with_fix(span, ""));
    }
    let known = if ty.is_counted() || *ty == Type::CoroHandle { &PTR } else { ty };
    if known.is_llvm() && !values::is_full_range(&attribute.value) && !attributes::fits(kind, known, is_on_function) {
        let described = attributes::describes(kind, is_on_function).words();
        let which = if ty.is_llvm() { format!("the LLVM type `{ty}`") } else { format!("`{ty}`, which is a pointer") };
        let message = format!("`{name}` describes {described}, but it is attached to {which}");
        return Some(error(Code::AttributeType, message).with_fix(span, ""));
    }
    let (wanted, fix) = match (kind.value_kind(), &attribute.value) {
        _ if kind == AttrKind::Range => match values::range(&attribute.value) {
            Some(_) => return None,
            None => ("a range, as in `= #llvm.constant_range<i32, 0, 9>`", None),
        },
        (ValueKind::Int, Attr::Int(..)) | (ValueKind::Unit | ValueKind::Special, Attr::Unit) => return None,
        // The dialect does not look at these, and LLVM takes the flag.
        (ValueKind::Unit, Attr::Int(number, _))
            if *number != 0 && (!is_on_function || matches!(kind, AttrKind::AllocAlign | AttrKind::AllocPtr)) =>
        {
            return None;
        }
        (ValueKind::Type, Attr::Type(pointee)) if pointee.is_llvm() => return None,
        (ValueKind::Type, _) => ("a type attribute that holds an LLVM type, as in `= i64`", None),
        (ValueKind::Int, value) => {
            let number = value.as_text().and_then(|text| text.parse::<u32>().ok());
            ("an integer attribute, as in `= 8 : i64`", number.map(|number| format!("{name} = {number}")))
        }
        (_, value) => {
            let fix = value.as_int().map(|number| if number == 0 { "" } else { name }.to_owned());
            ("a unit attribute: a flag, with no value", fix)
        }
    };
    let error = error(Code::AttributeValue, format!("`{name}` must be {wanted}"));
    Some(fix.into_iter().fold(error, |error, fix| error.with_fix(span, fix)))
}
