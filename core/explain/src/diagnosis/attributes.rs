//! A false attribute, for a C++ programmer. They wrote no IR, so each attribute is called what Clang makes it from.

use super::declaration;
use super::others::retold;
use super::story::Case;
use coroscope_ir::AttrKind::{self, *};
use coroscope_ir::diag::Diagnostic;
use coroscope_ir::{Function, Value};

pub fn diagnose(case: &Case, kind: AttrKind) -> Diagnostic {
    if matches!(kind, ZeroExt | SignExt | InReg | ByVal | StructRet) {
        let story = case.begin("this calls a function through a pointer or a declaration of another type");
        return case.conclude(story, "the call stack").cure(
            "Values of the two types are passed in different ways. Cast the pointer back to the function's own type.",
        );
    }
    let (words, text) = (case.words, &case.stop.message);
    let function = promiser(case);
    let parameter = function.and_then(|function| {
        let name = text.strip_prefix("`%")?.split('`').next()?;
        let index = (0..function.params.len()).find(|&it| function.value_name(Value::Param(it as u32)) == name)?;
        Some((function, index))
    });
    if let Some((function, _)) =
        parameter.filter(|(it, index)| kind == NoAlias && it.attrs.param(*index).has(StructRet))
    {
        let name = words.function(function.name());
        let message = format!("{name} builds its result in place, and also reaches that object in another way");
        return retold(case, &message, None);
    }
    let promised = match parameter {
        Some((function, index)) => declaration::parameter(words, function, index).and_then(|it| it.span),
        None => function.and_then(|it| declaration::attribute(words, it, spellings(kind))),
    };
    let mut message = String::new();
    for (index, part) in text.split('`').enumerate() {
        match in_cpp(kind, part) {
            _ if index % 2 == 0 => message += part,
            Some(words) => message += words,
            None => message += &format!("`{}`", part.strip_prefix('%').unwrap_or(part)),
        }
    }
    // A function that says nothing itself may have been called through a type that does.
    let is_placed = case.stop.labels.iter().any(|label| label.message == declaration::PROMISED);
    let definition = || words.span(function?.header.origin).filter(|_| !is_placed);
    retold(case, &message, promised.or_else(definition))
}

/// The user's function that the interpreter's message names.
fn promiser<'a>(case: &Case<'a>) -> Option<&'a Function> {
    let module = case.words.module;
    let own = || module.definitions().map(|(_, it)| &**it).filter(|it| module.is_own(it.header.origin));
    let is_named = |function: &&Function| {
        let names = [coroscope_llvm::label, coroscope_llvm::short_name].map(|name| name(module, function.name()));
        case.stop.message.split('`').skip(1).step_by(2).any(|part| names.iter().any(|name| name == part))
    };
    // Overloads share a short name, so those that are running come first.
    let running = case.words.own_calls(&case.stack).filter_map(|(call, _)| case.words.definition(&call.function));
    running.chain(own()).find(is_named)
}

/// The words by which a function's declaration gets an attribute of this kind.
fn spellings(kind: AttrKind) -> &'static [&'static str] {
    match kind {
        NoReturn => &["noreturn"],
        Memory => &["const", "pure"],
        NoUnwind => &["const", "pure", "nothrow"],
        AllocSize => &["alloc_size"],
        _ => &[],
    }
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
