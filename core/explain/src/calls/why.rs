//! Why coro-elide left a frame on the heap, in the user's words.
//!
//! Whoever wrote IR gets the pass's own sentence, which names blocks and attributes. Whoever wrote C++ or Coro gets one
//! that names only lines and functions of the source, unless the fault lies with a list of passes that they chose.

use crate::source::SourceMap;
use crate::{advice, names};
use coroscope_driver::{Compilation, Language, Level};
use coroscope_ir::{Origin, Symbol};
use coroscope_passes::remark::{Escape, Kept, NoStack, NotElided, NotInlined, Remark, RemarkKind};
use coroscope_passes::{Choice, Decision, Lowering};

#[derive(Clone, Copy)]
pub struct Reasons<'a> {
    compilation: &'a Compilation,
    lowering: &'a Lowering,
}

impl<'a> Reasons<'a> {
    pub fn new(compilation: &'a Compilation, lowering: &'a Lowering) -> Reasons<'a> {
        Reasons { compilation, lowering }
    }

    pub fn language(self) -> Language {
        self.compilation.language()
    }

    /// The sentence of any remark.
    pub fn remark(self, remark: &Remark) -> String {
        match &remark.kind {
            RemarkKind::Decided(Choice::Elide { callee, verdict, in_callers_frame, .. }) if !self.is_ir() => {
                let callee = self.spelt(callee);
                match verdict {
                    Ok(()) => {
                        format!("The frame of {callee} is elided: {}.", self.home(remark.function, *in_callers_frame))
                    }
                    Err(why) => {
                        let why = self.why(remark.function, why);
                        format!("The frame of {callee} is not elided: {why}.")
                    }
                }
            }
            kind => kind.to_string(),
        }
    }

    /// Where an elided frame lives, as a clause.
    pub fn home(self, caller: Symbol, in_callers_frame: bool) -> String {
        let caller = self.name(caller);
        if in_callers_frame {
            format!("it is part of the frame of {caller}")
        } else {
            format!("it is a local of {caller}, on the stack")
        }
    }

    /// Why a copy of a call is not elided, in whole sentences. It has no `refusal` if coro-elide never saw it.
    pub fn of_copy(self, refusal: Option<&Decision>) -> String {
        let options = self.compilation.options();
        match (refusal, options.passes.as_ref().and_then(advice::why_nothing_is_elided)) {
            (_, Some(order)) => format!("Its frame is not elided. {order}"),
            (Some(Decision { function, choice: Choice::Elide { verdict: Err(why), .. }, .. }), _) => {
                format!("Its frame is not elided: {}.", self.why(*function, why))
            }
            _ if options.passes.is_some() => {
                "Its frame is not elided: coro-elide never runs where it can see this call.".into()
            }
            _ if options.level == Level::O0 => "Nothing is elided at -O0.".into(),
            _ => "Its frame is not elided: the compiler finds out too late which coroutine this calls.".into(),
        }
    }

    /// The lines that the reason for a refusal names.
    pub fn lines(self, refusal: &Decision) -> Vec<u32> {
        let Choice::Elide { verdict: Err(why), .. } = &refusal.choice else { return Vec::new() };
        let origins = match why {
            NotElided::NeverDestroyed { escape: Some(escape) } => vec![place_of(escape)],
            NotElided::IndirectDestroy { destroy } => vec![destroy.origin],
            NotElided::OutlivesReturn { exit, fork, escape } => {
                let kept = escape.iter().filter(|it| it.how != Kept::Resumed).map(place_of);
                kept.chain([fork.unwrap_or(exit.origin)]).collect()
            }
            NotElided::OutlivesException { exit, escape } => vec![place_of(escape), exit.origin],
            NotElided::GrowsCaller { suspend, .. } => vec![suspend.origin],
            _ => Vec::new(),
        };
        origins.into_iter().filter_map(|origin| self.source().line(origin)).collect()
    }

    /// A clause on why `function` does not elide a frame. "It" is the frame, or its coroutine.
    fn why(self, function: Symbol, why: &NotElided) -> String {
        let caller = self.name(function);
        let own_passes = self.compilation.options().passes.as_ref();
        match why {
            NotElided::IndirectDestroy { destroy } if own_passes.is_some() => format!(
                "{caller} destroys it{}, but coro-elide cannot tell which call does that. coro-devirt shows which, if \
                 it runs after coro-early and inline, and before coro-elide",
                self.on_line(destroy.origin)
            ),
            NotElided::OutlivesException { exit, escape: Escape { how: Kept::Resumed, .. } }
                if own_passes.is_some_and(advice::infers_too_late) =>
            {
                format!(
                    "coro-elide must assume that a resume keeps a copy of the handle, which could be used after an \
                     exception{}. Only infer-attrs can show otherwise, and it does not run between coro-split and \
                     coro-elide",
                    self.on_line(exit.origin)
                )
            }
            _ if self.is_ir() => why.to_string(),
            NotElided::RampNotInlined(cause) => {
                let cause = cause.and_then(|it| in_source_terms(it, &caller));
                let cause = cause.map(|cause| format!(", as {cause}")).unwrap_or_default();
                format!("the call would have to be inlined into {caller}, and it is not{cause}")
            }
            NotElided::Recursive => "the call is recursive, and a frame cannot hold another of its own kind".into(),
            NotElided::CleanedUp => "coro-cleanup has run on the coroutine before coro-elide came to this call".into(),
            NotElided::AlwaysAllocates => "the coroutine allocates unconditionally".into(),
            NotElided::TooLarge { size, limit } => format!("it has {size} bytes, and the limit is {limit}"),
            NotElided::OverAligned { align } => {
                format!("it must be aligned to {align} bytes, and the frame of {caller} may not be")
            }
            NotElided::BeforeOwnFrame => format!("it is made before the frame of {caller} exists"),
            NotElided::NeverDestroyed { escape } => match escape.as_ref().and_then(|it| self.escape(it, &caller)) {
                Some(escape) => format!("{escape}, so the compiler cannot tell when it is destroyed"),
                None => format!("the compiler finds no place where {caller} destroys it"),
            },
            NotElided::IndirectDestroy { .. } => format!("the compiler finds no place where {caller} destroys it"),
            NotElided::Merged => format!(
                "its handle shares a variable with other handles, so the compiler cannot tell which one {caller} destroys"
            ),
            NotElided::OutlivesReturn { exit, fork, escape } => {
                let escape =
                    escape.as_ref().and_then(|it| self.escape(it, &caller)).map(|it| it + ", and ").unwrap_or_default();
                let way = match fork.and_then(|fork| self.source().line(fork)) {
                    Some(line) => format!(". That path branches off on {}", self.source().words(line)),
                    None if self.language() == Language::Coro => self.on_line(exit.origin),
                    None => String::new(),
                };
                format!("{escape}the compiler sees a path on which {caller} ends without destroying it{way}")
            }
            NotElided::OutlivesException { exit, escape } => {
                let escape = self.escape(escape, &caller).map(|it| it + ", and ").unwrap_or_default();
                let from = self
                    .source()
                    .line(exit.origin)
                    .map(|line| format!(" from {}", self.source().words(line)))
                    .unwrap_or_default();
                format!(
                    "{escape}as far as the compiler can tell, an exception{from} can leave {caller} before it is destroyed"
                )
            }
            NotElided::AliveInNextRound => {
                format!(
                    "a loop can make this call again before the last frame is destroyed, and {caller} has room for one"
                )
            }
            NotElided::TooMany => format!("{caller} starts too many coroutines for the compiler to follow this one"),
            NotElided::GrowsCaller { suspend, .. } => format!(
                "it is still alive when {caller} suspends{}, so it would make every frame of {caller} larger. The \
                 compiler does that only when it is asked to",
                self.on_line(suspend.origin)
            ),
            NotElided::NoStack(why) => no_stack(*why, &caller),
        }
    }

    /// How the compiler loses sight of the handle, if the source shows that.
    fn escape(self, escape: &Escape, caller: &str) -> Option<String> {
        let pointer = if escape.is_handle { "its handle" } else { "a pointer to its frame" };
        let what = if escape.holder_at.is_some() { format!("the object that holds {pointer}") } else { pointer.into() };
        let at = self.on_line(place_of(escape));
        let is_in_source = |name: &str| {
            self.compilation.input().is_some_and(|input| input.find(name).is_some()) && !name.contains('.')
        };
        Some(match &escape.how {
            Kept::Returned => format!("{caller} returns {what}"),
            Kept::Stored => format!("{what} is stored in memory{at}"),
            Kept::Passed(Some(callee)) if is_in_source(callee) => {
                format!("{what} is passed to {}{at}", self.spelt(callee))
            }
            Kept::Passed(_) | Kept::Resumed | Kept::Otherwise => return None,
        })
    }

    /// A function's name, between backticks.
    pub fn name(self, function: Symbol) -> String {
        self.spelt(self.lowering.module.symbol_name(function))
    }

    fn spelt(self, name: &str) -> String {
        if self.is_ir() {
            return format!("`{}`", names::label(&self.lowering.module, name));
        }
        // A clone goes by the name of its coroutine.
        match names::short_name(&self.lowering.module, name.split('.').next().unwrap_or(name)) {
            short if short.starts_with("lambda ") => format!("the {short}"),
            short if names::is_from_library(name) && (short.starts_with('_') || short.contains("::_")) => {
                "a function of the standard library".into()
            }
            short => format!("`{short}`"),
        }
    }

    /// Such as " on line 7", or nothing for code in a library.
    pub fn on_line(self, origin: Origin) -> String {
        self.source().on_line(origin)
    }

    fn source(self) -> SourceMap<'a> {
        SourceMap { file: self.compilation.source(), module: &self.lowering.module }
    }

    fn is_ir(self) -> bool {
        matches!(self.language(), Language::Llvm | Language::Mlir)
    }
}

fn place_of(escape: &Escape) -> Origin {
    escape.holder_at.unwrap_or(escape.site.origin)
}

/// The inliner's reason, if it means something to a programmer who knows no IR.
fn in_source_terms(why: NotInlined, caller: &str) -> Option<String> {
    use NotInlined::*;
    Some(match why {
        NoInline | NeverInline => "it is marked `noinline`".into(),
        Recursive | InCycle => "it is recursive".into(),
        Interposable => "the linker may replace the coroutine with another definition".into(),
        Costly { .. } | Huge => "the code up to its first suspension is too large".into(),
        CallerFull | TooLarge => format!("inlining has made {caller} or the program too large already"),
        NoStack(why) => no_stack(why, caller),
        _ => return None,
    })
}

fn no_stack(why: NoStack, caller: &str) -> String {
    match why {
        NoStack::TooLarge { bytes, limit } => {
            format!("it would add {bytes} bytes to the stack of {caller}, where the limit is {limit}")
        }
        NoStack::Recursive { bytes } => {
            format!("it would add {bytes} bytes to the stack in each call of {caller}, which may be recursive")
        }
        NoStack::Spent { bytes, .. } => {
            format!("it would add {bytes} bytes to the stack, and the program has used up its allowance for that")
        }
    }
}
