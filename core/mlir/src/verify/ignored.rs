//! Warns of what looks like an attribute of LLVM's, but does not reach LLVM.
//!
//! MLIR lets an operation carry any attribute, and its translation passes over those that it has no use for. So
//! `attributes {noreturn}` is valid and promises nothing.

use crate::attr::{Attr, Named};
use crate::attributes::values::{self, Unread};
use crate::attributes::{Meaning, Scope, function_name, of_function};
use crate::tree::{Module, Op};
use coroscope_ir::diag::{Code, Diagnostic, limits};
use coroscope_ir::{AttrKind, Place};

pub fn ignored(module: &Module) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for item in &module.items {
        item.walk(&mut |op| {
            if warnings.len() < limits::DIAGNOSTICS && (op.is_call() || op.name().ends_with(".func")) {
                warnings.extend(op.attrs.0.iter().filter_map(|entry| of_operation(op, entry)));
                for list in ["arg_attrs", "res_attrs"] {
                    let entries = (0..op.attrs.array(list).len()).flat_map(|index| op.attrs.of_value(list, index));
                    warnings.extend(entries.filter_map(of_value));
                }
            }
        });
    }
    warnings
}

fn warning(code: Code, entry: &Named, why: &str) -> Diagnostic {
    Diagnostic::warning(code, entry.span, format!("the translation to LLVM IR leaves `{}` out: {why}", entry.name))
}

fn of_value(entry: &Named) -> Option<Diagnostic> {
    let keyword = entry.name.strip_prefix("llvm.").unwrap_or(&entry.name);
    AttrKind::from_keyword(keyword).filter(|_| entry.llvm_kind().is_none())?;
    let why = "MLIR 22's `llvm` dialect has no attribute of that name for an argument or a result";
    Some(warning(Code::AttributePlacement, entry, why))
}

fn of_operation(op: &Op, entry: &Named) -> Option<Diagnostic> {
    let (scope, name) = (Scope::of(op), &*entry.name);
    let misplaced = || warning(Code::AttributePlacement, entry, &format!("`{}` does not take it", op.name()));
    if let Some((reach, meaning)) = of_function(name) {
        if scope > reach && scope > Scope::Function {
            return Some(misplaced());
        }
        let is_other_kind = values::of_function(meaning, &entry.value) == Err(Unread::OtherKind);
        let warning = || warning(Code::AttributeValue, entry, &format!("it takes {}", values::wanted(meaning)));
        return is_other_kind.then(|| match (meaning, entry.value.as_int()) {
            (Meaning::Flag(_), Some(number)) => warning().with_fix(entry.span, if number == 0 { "" } else { name }),
            _ => warning(),
        });
    } else if name == "passthrough" {
        return (scope > Scope::Function).then(misplaced);
    }
    let keyword = name.strip_prefix("llvm.").unwrap_or(name);
    let own = function_name(keyword).or(of_function(keyword).map(|_| keyword));
    let (why, reach, instead) = match own.and_then(|own| Some((own, of_function(own)?))) {
        Some((own, (reach, meaning))) => {
            let is_free = matches!(meaning, Meaning::Flag(_)) && !op.attrs.has(own);
            (format!("the dialect calls it `{own}`"), reach, is_free.then(|| own.to_owned()))
        }
        None => {
            AttrKind::from_keyword(keyword).filter(|kind| kind.places().contains(&Place::Function))?;
            let listed = (!op.attrs.has("passthrough")).then(|| format!("passthrough = [\"{keyword}\"]"));
            ("the dialect has it only in a function's `passthrough`".into(), Scope::Function, listed)
        }
    };
    let instead = instead.filter(|_| scope <= reach && matches!(entry.value, Attr::Unit));
    let warning = warning(Code::AttributePlacement, entry, &why);
    Some(instead.into_iter().fold(warning, |warning, instead| warning.with_fix(entry.span, instead)))
}
