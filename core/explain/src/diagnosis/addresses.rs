//! A null or misaligned address where C++ promises a good one: in a reference, in `this`, or by an attribute.

use super::declaration;
use super::others::retold;
use super::story::Case;
use coroscope_interp::post_mortem::BadAddress;
use coroscope_ir::Function;
use coroscope_ir::diag::Diagnostic;

const MISALIGNED: &str = "an address that is not aligned for its type";

pub fn diagnose(case: &Case, facts: BadAddress) -> Diagnostic {
    let told = match facts.argument {
        Some(index) => callee(case).and_then(|callee| argument(case, facts, callee, index)),
        None => case.words.definition(&case.stack[0].function).and_then(|function| result(case, facts, function)),
    };
    told.unwrap_or_else(|| retold(case, &case.stop.message, None))
}

/// The function that is about to be called, unless that is done through a pointer.
fn callee<'a>(case: &Case<'a>) -> Option<&'a Function> {
    let caller = case.words.definition(&case.stack[0].function)?;
    let mut here = caller.instructions().filter(|(_, data)| data.origin == case.stack[0].origin);
    case.words.module.function_at(here.find_map(|(_, data)| data.callee())?).map(|it| &**it)
}

fn argument(case: &Case, facts: BadAddress, callee: &Function, index: usize) -> Option<Diagnostic> {
    let (words, function) = (case.words, case.words.function(callee.name()));
    let parameter = declaration::parameter(words, callee, index)?;
    let name = parameter.name.as_ref().map_or("a parameter".into(), |name| format!("`{name}`"));
    let address = if facts.is_null { "a null pointer" } else { MISALIGNED };
    let (message, promised) = if parameter.name.as_deref() == Some("this") {
        (format!("this calls {function} on {address}"), None)
    } else if words.info.is_reference(parameter.ty) {
        let target = if facts.is_null { "the target of a null pointer" } else { MISALIGNED };
        (
            format!("this binds {name} of {function} to {target}, but a reference must refer to an object"),
            parameter.span,
        )
    } else if facts.is_null && !facts.is_reference {
        let place = declaration::attribute(words, callee, &["nonnull"]).or(parameter.span);
        (format!("this passes {address} for {name} of {function}, which breaks `__attribute__((nonnull))`"), place)
    } else {
        return None;
    };
    Some(retold(case, &message, promised))
}

fn result(case: &Case, facts: BadAddress, function: &Function) -> Option<Diagnostic> {
    let (words, name) = (case.words, case.words.function(function.name()));
    let is_own = words.span(function.header.origin).is_some();
    let (attribute, value) = match facts.is_null {
        true => ("returns_nonnull", "a null pointer"),
        false => ("assume_aligned", "an address that is not aligned enough"),
    };
    if let Some(place) = declaration::attribute(words, function, &[attribute]) {
        let message = format!("{name} returns {value}, which breaks `__attribute__(({attribute}))`");
        return Some(retold(case, &message, Some(place)));
    }
    let subject = if is_own { format!("{name} returns") } else { "this gives".into() };
    let message = match (facts.is_reference, facts.is_null) {
        (true, true) => format!("{subject} a reference that is made from a null pointer"),
        (true, false) => format!("{subject} a reference to {MISALIGNED}"),
        (false, _) if is_own => {
            let message = format!("{name} returns {value}, which its declaration rules out");
            return Some(retold(case, &message, words.span(function.header.origin)));
        }
        (false, _) => return None,
    };
    if is_own || !facts.is_null {
        return Some(retold(case, &message, None));
    }
    Some(case.conclude(case.begin(message), "the call stack").cure(
        "An empty container or smart pointer has no element to refer to, even if only the address is taken, and an \
         optimiser may take that address not to be null. For the address, write `v.data()` in place of `&v[0]`, and \
         `p.get()` in place of `&*p`.",
    ))
}
