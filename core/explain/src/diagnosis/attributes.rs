//! A false attribute, for a C++ programmer. They wrote no IR, so each attribute is called what Clang makes it from.

use super::others::retold;
use super::story::Case;
use coroscope_ir::AttrKind::{self, *};
use coroscope_ir::diag::Diagnostic;

pub fn diagnose(case: &Case, kind: AttrKind) -> Diagnostic {
    if matches!(kind, ZeroExt | SignExt | InReg | ByVal | StructRet) {
        let story = case.begin("this calls a function through a pointer or a declaration of another type");
        return case.conclude(story, "the call stack").cure(
            "Values of the two types are passed in different ways. Cast the pointer back to the function's own type.",
        );
    }
    let mut message = String::new();
    for (index, part) in case.stop.message.split('`').enumerate() {
        match in_cpp(kind, part) {
            _ if index % 2 == 0 => message += part,
            Some(words) => message += words,
            None => message += &format!("`{}`", part.strip_prefix('%').unwrap_or(part)),
        }
    }
    retold(case, &message)
}

/// What a program says to get the attribute of this kind that is `written` so.
fn in_cpp(kind: AttrKind, written: &str) -> Option<&'static str> {
    Some(match (kind, written.strip_prefix(kind.keyword())?) {
        (NoReturn, _) => "`[[noreturn]]`",
        (NoUnwind, _) => "its promise not to throw (`noexcept`, `__attribute__((const))` or `__attribute__((pure))`)",
        (NoRecurse, _) => "the rule that a program never calls `main`",
        (NoAlias, _) => "`__restrict`",
        (Memory, "(none)") => "`__attribute__((const))`",
        (Memory, "(read)") => "`__attribute__((pure))`",
        (Captures, _) => "`__attribute__((noescape))`",
        (AllocSize, _) => "`__attribute__((alloc_size))`",
        (NonNull, _) => "`__attribute__((nonnull))`",
        (Align, _) => "the alignment of its type",
        (NoFpClass, _) => "the promise of `-ffinite-math-only` or `-ffast-math`",
        _ => return None,
    })
}
