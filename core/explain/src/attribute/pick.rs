//! From a place in the source or in a listing to the attribute that stands there.

use super::Pick;
use crate::explainer::Context;
use crate::view::history::History;
use crate::view::listing::{self, RowChange};
use crate::{Point, Selection, Tab, names, view};
use coroscope_driver::{Compilation, Language};
use coroscope_ir::diag::{Span, count};
use coroscope_ir::{AttrKind, AttrValue, Attribute, Function, Global, Inst, Module, Value};
use coroscope_passes::reliance::{Holder, Position, Site, attributes_of};
use std::ops::Range;

pub(super) struct Picked {
    pub kind: AttrKind,
    pub title: String,
    pub subject: String,
    pub promise: String,
    /// Whether it is on a call, and repeats what the callee promises.
    pub is_repetition: bool,
    /// An attribute of a group has one for each use of the group.
    pub sites: Vec<Site>,
    /// Only if the input has it. One that a pass or a library has brought has no place there.
    pub span: Option<Span>,
}

impl Picked {
    /// C++ and Coro are translated first, and so do not spell out their attributes.
    pub fn start_in_source(&self, compilation: &Compilation) -> Option<Point> {
        let source = compilation.source();
        let is_spelt = matches!(compilation.language(), Language::Llvm | Language::Mlir);
        let span =
            self.span.filter(|span| is_spelt && source.text().get(span.range()).is_some_and(|it| !it.is_empty()))?;
        Some(Point::at(source, span.start))
    }
}

/// An attribute in one version of a function.
#[derive(Clone, Copy)]
struct Occurrence<'a> {
    function: &'a Function,
    call: Option<Inst>,
    position: Position,
    attribute: &'a Attribute,
}

pub(super) fn find(compilation: &Compilation, context: Option<Context>, pick: &Pick) -> Option<Picked> {
    match pick {
        Pick::Source(point) => in_source(compilation, point.offset(compilation.source())?),
        Pick::Listing { selection, row, offset } => in_listing(context?, selection, *row, *offset),
    }
}

fn in_source(compilation: &Compilation, offset: usize) -> Option<Picked> {
    let comment = match compilation.language() {
        Language::Llvm => ";",
        Language::Mlir => "//",
        Language::Coro | Language::Cpp => return None,
    };
    let text = compilation.source().text();
    if let Some(module) = compilation.input() {
        let functions = module.globals().filter_map(|(_, global)| global.as_function());
        let mut found: Vec<_> = functions.flat_map(|function| occurrences(function)).collect();
        found.retain(|it| it.attribute.span.range().contains(&offset));
        // One span may have several, as MLIR's list of attributes that are passed through has.
        let word = word_at(text, offset).and_then(|word| kind_named(&text[word]));
        let kind = word.filter(|&kind| found.iter().any(|it| it.attribute.kind == kind));
        let only =
            found.first().map(|it| it.attribute.kind).filter(|&kind| found.iter().all(|it| it.attribute.kind == kind));
        found.retain(|it| Some(it.attribute.kind) == kind.or(only));
        if !found.is_empty() {
            return describe(module, module, &found);
        }
    }
    // The module lacks it if the source has an error, or if it stands on the declaration of an intrinsic.
    let word = word_at(text, offset)?;
    let line = text[..word.start].rsplit('\n').next().unwrap_or_default();
    let is_other =
        line.contains(comment) || text[word.end..].starts_with(':') || is_other_alignment(line, &text[word.clone()]);
    kind_named(&text[word]).filter(|_| !is_other).map(unplaced)
}

/// Instructions and globals have an `align` too. Only in a list of parameters or arguments is it surely an attribute.
fn is_other_alignment(before: &str, word: &str) -> bool {
    word == "align" && before.matches('(').count() <= before.matches(')').count()
}

fn in_listing(context: Context, selection: &Selection, row: usize, offset: usize) -> Option<Picked> {
    let view = view::view(context, selection)?;
    let (rows, module) = (&view.listing.rows, &context.lowering.module);
    let picked = rows.get(row)?;
    let word = word_at(&picked.text, offset)?;
    let kind = kind_named(&picked.text[word.clone()])?;
    // The nth keyword of a row is the nth attribute of that kind.
    let is_alike = |&&at: &&usize| word_at(&picked.text, at).and_then(|it| kind_named(&picked.text[it])) == Some(kind);
    let earlier = picked.attributes.iter().filter(is_alike).position(|&at| at == word.start)?;
    let history = History::of(context, module.symbol_named(&view.function)?);
    let input = context.compilation.input()?;

    if view.listing.is_mlir {
        let mut found: Vec<_> =
            input.globals().filter_map(|(_, it)| it.as_function()).flat_map(|it| occurrences(it)).collect();
        found.retain(|it| it.attribute.kind == kind && context.source.line(it.origin()) == picked.line);
        found.sort_by_key(|it| it.attribute.span.start);
        return found.get(earlier).map_or(Some(unplaced(kind)), |&found| describe(module, input, &[found]));
    }
    if !matches!(view.tab, Tab::Ir | Tab::Changes) {
        return None;
    }
    let versions = history.at(view.stop);
    let (shown, other) = match picked.change {
        RowChange::Removed => (versions.before, RowChange::Added),
        RowChange::Same | RowChange::Added => (versions.after, RowChange::Removed),
    };
    let function = shown.and_then(Global::as_function)?;
    let call = match rows[..row].iter().filter(|row| row.change != other).count() {
        0 => None,
        line => {
            let position = listing::positions(&listing::lines(module, shown)).nth(line)??;
            Some(function.placed().nth(position as usize)?.1)
        }
    };
    let found = occurrences(function).filter(|it| it.call == call && it.attribute.kind == kind).nth(earlier)?;
    describe(module, input, &[found])
}

/// The attributes of a function and of its calls, in the order in which they are printed.
fn occurrences(function: &Function) -> impl Iterator<Item = Occurrence<'_>> {
    let calls = function.instructions().map(|(inst, data)| (Some(inst), &data.attrs));
    [(None, &function.attrs)].into_iter().chain(calls).flat_map(move |(call, attrs)| {
        attributes_of(attrs).map(move |(position, attribute)| Occurrence { function, call, position, attribute })
    })
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_.$@%#!".contains(c)
}

fn word_at(text: &str, offset: usize) -> Option<Range<usize>> {
    let (before, after) = text.split_at_checked(offset)?;
    Some(before.trim_end_matches(is_in_word).len()..text.len() - after.trim_start_matches(is_in_word).len())
}

/// Where each attribute starts in a row of a listing. In LLVM IR quotes hold a name, and in MLIR they may hold an
/// attribute.
pub(crate) fn attributes_in(row: &str, is_mlir: bool) -> Vec<usize> {
    let (mut offsets, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for piece in row.split_inclusive(|c| !is_in_word(c)) {
        let word = piece.trim_end_matches(|c| !is_in_word(c));
        // A block may have any name, and after a comma `align` is an instruction's own.
        let is_other = is_quoted || piece.ends_with(':') || (word == "align" && row[..start].ends_with(", "));
        if !word.is_empty() && (is_mlir || !is_other) && kind_named(word).is_some() {
            offsets.push(start);
        }
        is_quoted ^= piece.ends_with('"');
        start += piece.len();
    }
    offsets
}

/// MLIR writes `llvm.noalias` and `no_unwind`.
fn kind_named(word: &str) -> Option<AttrKind> {
    match word.strip_prefix("llvm.").unwrap_or(word) {
        "nocapture" => Some(AttrKind::Captures),
        "optimize_none" => Some(AttrKind::OptNone),
        "memory_effects" => Some(AttrKind::Memory),
        word if word.contains('_') => {
            AttrKind::from_keyword(word).or_else(|| AttrKind::from_keyword(&word.replace('_', "")))
        }
        word => AttrKind::from_keyword(word),
    }
}

fn unplaced(kind: AttrKind) -> Picked {
    let (title, promise) = (kind.keyword().into(), kind.meaning().into());
    Picked { kind, title, subject: String::new(), promise, is_repetition: false, sites: Vec::new(), span: None }
}

/// `module` has the tables of every stage, and `input` what each function promised at first.
fn describe(module: &Module, input: &Module, found: &[Occurrence]) -> Option<Picked> {
    let first = found.first().filter(|it| !matches!(it.attribute.kind, AttrKind::Custom | AttrKind::Bundle))?;
    let title = match first.attribute.value {
        AttrValue::Type(ty) => format!("{}({})", first.attribute, coroscope_llvm::type_name(module, ty)),
        _ => first.attribute.to_string(),
    };
    let subject = match found.len() - 1 {
        0 => format!("On {}.", first.words(module)),
        others => format!("On {}, and in {} of its group.", first.words(module), count(others, "other use")),
    };
    let sites = found.iter().filter_map(|it| it.site(module, input)).collect();
    let promise = match first.attribute.value {
        AttrValue::Memory(effects) => super::effects::promise(effects),
        _ => first.attribute.kind.meaning().into(),
    };
    let is_repetition = first.call.is_some() && matches!(first.site(module, input)?.holder, Holder::Function(_));
    let subject = names::readable_in_prose(module, &subject);
    let Attribute { kind, span, .. } = *first.attribute;
    let mut own = input.globals().filter_map(|(_, it)| it.as_function()).flat_map(|it| occurrences(it));
    let span = own.any(|it| it.attribute.kind == kind && it.attribute.span == span).then_some(span);
    Some(Picked { kind, title, subject, promise, is_repetition, sites, span })
}

impl Occurrence<'_> {
    fn origin(self) -> coroscope_ir::Origin {
        self.call.map_or(self.function.header.origin, |call| self.function[call].origin)
    }

    /// A call that repeats what its callee promises stands for the callee's promise.
    fn site(self, module: &Module, input: &Module) -> Option<Site> {
        let Occurrence { function, position, attribute, .. } = self;
        let holder = match self.call {
            None => Holder::Function(module.symbol_named(function.name())?),
            Some(call) => {
                let promises =
                    |callee: &&_| input.function(**callee).is_some_and(|it| position.of(&it.attrs).has(attribute.kind));
                let callee = function[call].callee().and_then(Value::as_global);
                callee
                    .as_ref()
                    .filter(promises)
                    .map_or_else(|| Holder::of_call(module, function, call), |&it| Holder::Function(it))
            }
        };
        Some(Site { holder, position })
    }

    fn words(self, module: &Module) -> String {
        let own = format!("`@{}`", self.function.name());
        let holder = match self.call.map(|call| &self.function[call]) {
            None => own,
            Some(call) => match (call.intrinsic(), call.callee().and_then(Value::as_global)) {
                (Some(intrinsic), _) => format!("a call of `{}` in {own}", intrinsic.name()),
                (None, Some(callee)) => format!("a call of `@{}` in {own}", module.symbol_name(callee)),
                (None, None) => format!("a call through a pointer in {own}"),
            },
        };
        match self.position {
            Position::Function => holder,
            Position::Result => format!("the result of {holder}"),
            Position::Param(index) if self.call.is_some() => format!("argument {} of {holder}", index + 1),
            Position::Param(index) => match self.function.value_name(Value::Param(index as u32)) {
                "" => format!("parameter {} of {holder}", index + 1),
                name => format!("the parameter `%{name}` of {holder}"),
            },
        }
    }
}
