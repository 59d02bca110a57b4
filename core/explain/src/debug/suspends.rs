//! Names a place where a coroutine suspends, as its source does.

use crate::source::SourceMap;
use coroscope_driver::Language;
use coroscope_ir::Origin;
use coroscope_ir::debug_info::SuspendKind;
use coroscope_ir::diag::Span;
use rustc_hash::FxHashMap;

/// A longer expression is cut off.
const CHARACTERS: usize = 48;

pub(super) struct Suspends<'a> {
    source: SourceMap<'a>,
    language: Language,
    described: FxHashMap<Origin, (SuspendKind, Option<Span>)>,
}

impl<'a> Suspends<'a> {
    pub fn new(source: SourceMap<'a>, language: Language) -> Suspends<'a> {
        let described = source.module.debug_info.suspends.values().map(|it| (it.origin, (it.kind, it.span))).collect();
        Suspends { source, language, described }
    }

    pub fn kind(&self, origin: Origin) -> Option<SuspendKind> {
        Some(self.described.get(&origin)?.0)
    }

    /// Such as "`co_await square(n)`" or "its initial suspend point".
    pub fn name(&self, origin: Origin) -> String {
        match (self.described.get(&origin), self.language) {
            (Some((SuspendKind::Initial, _)), _) => "its initial suspend point".into(),
            (Some((SuspendKind::Final, _)), _) => "its final suspend point".into(),
            (Some(&(_, Some(span))), Language::Cpp | Language::Coro) => self.quoted(span),
            (Some((SuspendKind::Await, _)), Language::Cpp | Language::Llvm) => "a `co_await`".into(),
            (Some((SuspendKind::Yield, _)), Language::Cpp | Language::Llvm) => "a `co_yield`".into(),
            (_, Language::Coro | Language::Mlir) => self.quoted(self.source.module.span(origin)),
            _ => "a suspend point".into(),
        }
    }

    /// The first line of some text, between backticks.
    fn quoted(&self, span: Span) -> String {
        let text = self.source.file.text().get(span.range()).unwrap_or_default().trim_end_matches(';');
        let shown: String = text.lines().next().unwrap_or_default().chars().take(CHARACTERS).collect();
        format!("`{}{}`", shown.replace('`', "'"), if shown.len() < text.len() { "…" } else { "" })
    }
}
