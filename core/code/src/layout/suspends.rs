//! What the text says of a function's suspends: the comment before each, and the names of the labels after them.

use crate::names::{Scope, identifier, words};
use crate::tree::{Label, Path, Statement, Tree};
use crate::types::Types;
use coroscope_ir::debug_info::{SuspendData, SuspendKind};
use coroscope_ir::diag::{FileLine, Span};
use coroscope_ir::frame::CloneRole;
use coroscope_ir::{AttrKind, Function, Origin, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

/// The most characters of the source that a comment quotes.
const LONGEST_QUOTE: usize = 72;

pub struct Suspends<'a> {
    types: &'a Types<'a>,
    /// If the function is a resume or a destroy clone, the origin of the suspend of each index.
    indexed: Vec<Origin>,
    is_destroy: bool,
    /// If it is a continuation, the origin of the suspend that it goes on from.
    continues: Option<Origin>,
    /// The origins of the suspends of the coroutine that the function was cut from. Inlined code has others.
    own: FxHashSet<Origin>,
    /// The text of each `co_await` and `co_yield` at which this function can suspend, by where it starts, and whether
    /// it has had its comment.
    quotes: Vec<(Span, bool)>,
}

impl<'a> Suspends<'a> {
    pub fn new(types: &'a Types<'a>, function: &Function) -> Suspends<'a> {
        let (catalog, name) = (types.printer.catalog, function.name());
        let clone = catalog.clone_named(name);
        let ramp = || {
            catalog.coroutine(types.printer.input.find(name)?).filter(|_| !function.has(AttrKind::PresplitCoroutine))
        };
        let all = clone.map(|(coroutine, _)| coroutine).or_else(ramp).map(|it| it.suspends()).unwrap_or_default();
        let has_index = matches!(clone, Some((_, CloneRole::Resume | CloneRole::Destroy)));
        let indexed = if has_index { all.clone() } else { Vec::new() };
        let continues = match clone {
            Some((_, CloneRole::Continuation { suspend })) => all.get(suspend).copied(),
            _ => None,
        };
        let mut own = Suspends {
            types,
            indexed,
            continues,
            is_destroy: false,
            own: all.into_iter().collect(),
            quotes: Vec::new(),
        };
        let is_destroy = matches!(clone, Some((_, CloneRole::Destroy)));
        own.is_destroy = is_destroy;
        let found = function.instructions().filter(|_| !is_destroy).filter_map(|(_, data)| own.described(data.origin));
        let written = found.filter(|it| matches!(it.kind, SuspendKind::Await | SuspendKind::Yield));
        let mut quotes: Vec<_> = written.filter_map(|it| Some((it.span?, false))).collect();
        coroscope_ir::sort::sort_by_rank(&mut quotes, |(span, _)| span.start.into());
        quotes.dedup();
        own.quotes = quotes;
        own
    }

    pub fn described(&self, origin: Origin) -> Option<&'a SuspendData> {
        Some(&self.types.info.suspends[*self.types.printer.catalog.suspends.get(&origin)?])
    }

    /// The comment for the first statement that belongs to a `co_await` or a `co_yield`.
    pub fn comment(&mut self, origin: Origin) -> Option<String> {
        let module = self.types.printer.module;
        let at = module.is_own(origin).then(|| module.span(origin).start)?;
        let before = self.quotes.partition_point(|(span, _)| span.start <= at);
        let (span, is_done) = self.quotes[..before].iter_mut().rev().take(8).find(|(span, _)| at < span.end)?;
        if std::mem::replace(is_done, true) {
            return None;
        }
        let span = *span;
        self.quote(span).map(|quote| format!("// {quote}"))
    }

    /// For a continuation, a comment that says which suspend it goes on from.
    pub fn resumed_after(&self) -> Option<String> {
        let suspend = self.continues?;
        let quote = self.described(suspend).and_then(|it| self.quote(it.span?));
        Some(format!("// goes on after {}", quote.or_else(|| Some(self.words(self.types.line(suspend)?)))?))
    }

    /// "line 5: yield a".
    fn quote(&self, span: Span) -> Option<String> {
        let source = self.types.printer.source;
        let quote = source.text().get(span.range())?.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut quote: String = quote.trim_end_matches(';').chars().filter(|it| !it.is_control()).collect();
        if let Some((end, _)) = quote.char_indices().nth(LONGEST_QUOTE) {
            quote.replace_range(end.., "…");
        }
        // A backslash at the end of a comment would join the next line to it.
        Some(format!("{}: {}", self.words(source.file_line(span)), quote.trim_end_matches('\\')))
    }

    /// "line 5", or "line 5 of task.h".
    fn words(&self, line: FileLine) -> String {
        line.words(self.types.printer.source.file_names()).replace(char::is_control, " ")
    }

    fn line(&self, suspend: Origin) -> Option<FileLine> {
        let span = self.described(suspend).and_then(|it| it.span);
        span.map(|span| self.types.printer.source.file_line(span)).or(self.types.line(suspend))
    }

    /// "initial suspend", "await 48" or "yield 5".
    fn title(&self, origin: Origin) -> String {
        let word = match self.described(origin).map(|it| it.kind) {
            Some(SuspendKind::Initial) => return "initial suspend".into(),
            Some(SuspendKind::Final) => return "final suspend".into(),
            Some(SuspendKind::Await) => "await",
            Some(SuspendKind::Yield) => "yield",
            None => "suspend",
        };
        self.line(origin).map_or(word.into(), |line| format!("{word} {}", line.number))
    }

    pub fn is_continuation(&self) -> bool {
        self.continues.is_some()
    }

    pub fn is_own(&self, origin: Origin) -> bool {
        self.own.contains(&origin)
    }

    pub fn is_destroy(&self) -> bool {
        self.is_destroy
    }

    fn at_index(&self, index: Value) -> Option<Origin> {
        self.indexed.get(usize::try_from(index.as_int()?).ok()?).copied()
    }

    /// Where a coroutine with one of these indices stands.
    pub fn places(&self, indices: &[Value]) -> Option<String> {
        let origins: Vec<Origin> = indices.iter().map(|&index| self.at_index(index)).collect::<Option<_>>()?;
        // The pass coro-unwind adds a suspend, at which a coroutine stands once an exception has left it.
        let (written, added): (Vec<Origin>, Vec<Origin>) =
            origins.iter().partition(|origin| self.types.printer.catalog.suspend_origins.contains(origin));
        let place = |&origin: &Origin| {
            let title = self.title(origin);
            let line = self.line(origin).filter(|_| title.ends_with(|last: char| last.is_ascii_digit()));
            line.map_or_else(|| format!("the {title}"), |line| self.words(line))
        };
        let places = written.iter().map(place).collect::<Vec<_>>().join(" or ");
        match (written.len(), added.is_empty()) {
            (0, false) => Some("after an exception has left it".into()),
            (1..=3, true) => Some(format!("at {places}")),
            (1..=2, false) => Some(format!("at {places}, or after an exception")),
            _ => None,
        }
    }

    pub fn label_names(&self, function: &Function, tree: &Tree) -> SecondaryMap<Label, String> {
        let (mut names, mut counts) = (SecondaryMap::<Label, String>::new(), FxHashMap::<String, usize>::default());
        let mut scope = Scope::default();
        let mut name = |label: Label, text: String| {
            if names[label].is_empty() {
                // A number at the end is a line, so namesakes get a letter.
                let count = counts.entry(text.clone()).and_modify(|count| *count += 1).or_default();
                let letter = ('a'..='z').nth(*count).filter(|_| *count > 0).map(String::from).unwrap_or_default();
                names[label] = scope.take(identifier(&format!("{text} {letter}")), None);
            }
        };
        let dispatch = tree.sections[0].1.iter().find(|it| !matches!(it, Statement::Step(_)));
        if let Some(Statement::Switch { cases, .. }) = dispatch.filter(|_| !self.is_destroy) {
            for case in cases {
                if let (&[index], &[Statement::Goto(label)]) = (&case.values[..], &case.body[..]) {
                    self.at_index(index).into_iter().for_each(|it| name(label, format!("after {}", self.title(it))));
                }
            }
        }
        tree.walk(&mut |statement| {
            if let &Statement::Suspend { ref call, destroyed: Some(label), .. } = statement
                && is_only_for_destroying(function, tree, label)
            {
                name(
                    label,
                    format!("destroyed at {}", self.title(function[call.value.inst.unwrap_or(call.inst)].origin)),
                );
            }
        });
        let mut thrown_from = SecondaryMap::<Label, Option<FileLine>>::new();
        tree.walk(&mut |statement| {
            for (step, label) in statement.steps().into_iter().filter_map(|it| Some((it, it.value.unwind()?))) {
                thrown_from[label] = thrown_from[label].or(self.types.line(function[step.inst].origin));
            }
        });
        for (path, statements) in &tree.sections {
            let mut by_block = |statement: &Statement| {
                let &Statement::Label(label) = statement else { return };
                let own = block_name(&function[tree.blocks[label]].name, *path);
                name(
                    label,
                    thrown_from[label]
                        .filter(|_| own == "on_throw")
                        .map_or(own, |line| format!("on_throw {}", line.number)),
                );
            };
            statements.iter().for_each(|statement| statement.walk(&mut by_block));
        }
        names
    }
}

fn is_only_for_destroying(function: &Function, tree: &Tree, label: Label) -> bool {
    let name = &function[tree.blocks[label]].name;
    name.contains(".cleanup") || name.contains("destroy")
}

/// The names that Clang and Coro give their blocks, in a programmer's words.
fn block_name(ir_name: &str, path: Path) -> String {
    match words(ir_name)[..] {
        ["coro", "final"] | ["final"] => "final_suspend",
        ["coro", "ret"] | ["out" | "return"] => "leave",
        ["eh", "resume"] | ["rethrow"] => "pass_on",
        ["terminate", ..] => "terminate",
        ["lpad" | "pad" | "ehcleanup", ..] => "on_throw",
        ["catch", ..] => "handler",
        ["try", ..] => "after_try",
        ["cond" | "land" | "lor", "end"] => "after_condition",
        ["if", "end"] => "after_if",
        ["for" | "while" | "do" | "loop", "end"] | ["for", "cond", "cleanup"] => "after_loop",
        ["for" | "while" | "do", "cond" | "inc"] | ["continue"] => "next_round",
        ["cleanup", ..] | [] if path == Path::Throw => "on_throw",
        ["cleanup", ..] => "clean_up",
        [] => "label",
        ref others => return others.join("_"),
    }
    .into()
}
