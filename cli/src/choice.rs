//! What `frames` says about the coroutines that it shows, and about those that it does not.

use crate::program::Program;
use crate::terminal::harmless;
use coroscope_driver::Language;
use coroscope_explain::names;
use coroscope_explain::report::FrameReport;
use coroscope_passes::Lowering;

/// The most coroutines that a message lists.
const LISTED: usize = 20;

pub const ONLY_IF_USED: &str = "Clang compiles an inline, static or template coroutine only if this file uses it";

/// Why `--function` picks nothing.
pub fn none_named(program: &Program, lowering: &Lowering, wanted: &str) -> String {
    let (module, input) = (&lowering.module, program.compilation.input().unwrap_or(&lowering.module));
    let is_own = |symbol| input.global(symbol).is_some_and(|global| input.is_own(global.header().origin));
    let (own, others): (Vec<_>, Vec<_>) = lowering.frames().partition(|&(symbol, _)| is_own(symbol));
    let label = |function| names::shortened(&names::label(module, function));
    let known: Vec<_> = own.iter().chain(&others).map(|(_, frame)| label(&frame.function)).collect();
    let more = if known.len() > LISTED { ", …" } else { "" };
    let known = match &known[..known.len().min(LISTED)] {
        [] => "none is split".into(),
        listed => format!("there are {}{more}", listed.join(", ")),
    };
    let namesake = input.globals().filter_map(|(_, global)| global.as_function());
    let namesake = namesake.filter(|it| names::is_named(input, it.name(), wanted)).min_by_key(|it| it.is_declaration());
    let hint = match namesake {
        _ if program.compilation.language() != Language::Cpp => "",
        Some(function) if function.is_declaration() => ". A function of that name is declared, but defined elsewhere",
        Some(function) if coroscope_ir::analysis::coroutine_id(function).is_some() => "",
        Some(_) => ". The function of that name has no `co_await`, `co_yield` or `co_return`",
        None => &format!(". {ONLY_IF_USED}"),
    };
    harmless(&format!("no coroutine is named `{wanted}`; {known}{hint}"))
}

/// Lists the coroutines that `--function` picks, each by a name that picks it alone.
pub fn several_named(lowering: &Lowering, frames: &[FrameReport], wanted: &str) -> String {
    let picks_one =
        |name: &str| frames.iter().filter(|it| names::is_named(&lowering.module, it.function, name)).count() == 1;
    let mut text =
        format!("{} coroutines are named `{}`. To pick one, give its whole name:\n", frames.len(), harmless(wanted));
    for frame in frames.iter().take(LISTED) {
        let name = [frame.name.clone(), format!("::{}", frame.name)].into_iter().find(|name| picks_one(name));
        let name = name.unwrap_or_else(|| format!("{}  ({})", frame.function, names::shortened(&frame.name)));
        text += &format!("  {}\n", harmless(&name));
    }
    text + if frames.len() > LISTED { "  …\n" } else { "" }
}

/// Takes the coroutines of libraries out of a listing, and gives the lines that stand for them. The standard library
/// has too few to crowd out the user's.
pub fn without_library(lowering: &Lowering, frames: &mut Vec<FrameReport>) -> String {
    let own = frames.iter().filter(|frame| frame.is_own).count();
    if own == 0 || frames[own..].iter().all(|frame| names::is_from_library(frame.function)) {
        return String::new();
    }
    let mut text = "\nThe coroutines of libraries, which `--function` draws:\n".to_owned();
    for frame in frames.iter().skip(own).take(LISTED) {
        let name = names::short_name(&lowering.module, frame.function);
        text += &format!("  {}: {} bytes\n", harmless(&names::shortened(&name)), frame.size);
    }
    text += if frames.len() - own > LISTED { "  …\n" } else { "" };
    frames.truncate(own);
    text
}
