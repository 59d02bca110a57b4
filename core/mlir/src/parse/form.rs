//! One operation: its results, and then its generic form or a custom form from the table.

use super::scope::Use;
use super::{Parser, Result};
use crate::attr::Attr;
use crate::table;
use crate::table::Bindings;
use crate::tree::{Edge, Op};
use crate::types::Type;
use coroscope_ir::Flags;
use coroscope_ir::diag::{Code, Diagnostic, count};

const DIALECTS: &str =
    "`llvm`, `async`, `func`, `arith`, `cf`, `scf` and `memref`, with `linalg.fill` and `vector.print`";

/// An operation while it is read. Its operands are looked up at the end, once their types are known.
pub(super) struct Draft<'t> {
    pub op: Op,
    pub uses: Vec<Use<'t>>,
    /// If the text lists them.
    pub results: Option<Vec<Type>>,
    pub bindings: Bindings,
    /// The end of what a diagnostic about it points at, if that is not all of it.
    pub head_end: Option<usize>,
}

impl<'t> Parser<'t> {
    /// Adds the operation to `ops`, behind any that an old spelling needs.
    pub(super) fn operation(&mut self, ops: &mut Vec<Op>) -> Result<()> {
        let (start, names) = (self.span(), self.result_names()?);
        let (name_span, is_generic) = (self.span(), self.is("\""));
        let name = self.word_or_string("an operation")?;
        let Some(description) = table::find_written(&name, self.dialect) else {
            let message = format!("coroscope does not know the operation `{name}`");
            let error = Diagnostic::error(Code::UnknownOperation, self.since(name_span), message);
            return Err(error.with_help(format!("It reads the common operations of {DIALECTS}.")));
        };
        let op = Op::new(description.name, &[], self.tables.origin(self.since(start)));
        let mut draft = Draft { op, uses: Vec::new(), results: None, bindings: Bindings::default(), head_end: None };
        if is_generic { self.generic_form(&mut draft) } else { self.custom_form(&mut draft) }?;
        let span = (start.start as usize..draft.head_end.unwrap_or(self.end)).into();
        self.tables.origins[draft.op.origin].span = span;
        self.skip_clause("loc")?;
        self.finish(draft, &names, ops)
    }

    /// `%a, %b:2 =`
    fn result_names(&mut self) -> Result<Vec<(Use<'t>, usize)>> {
        let mut names = Vec::new();
        if self.is("%") {
            self.list("=", &mut |parser| {
                let name = parser.value_use()?;
                names.push((name, if parser.eat(":") { parser.digits()?.min(1 << 20) as usize } else { 1 }));
                Ok(())
            })?;
        }
        Ok(names)
    }

    fn finish(&mut self, mut draft: Draft<'t>, names: &[(Use<'t>, usize)], ops: &mut Vec<Op>) -> Result<()> {
        let (origin, span) = (draft.op.origin, self.tables.span(draft.op.origin));
        super::upgrade::draft(&mut draft);
        self.resolve_operands(&mut draft)?;
        let patterns = draft.op.description.results.iter().filter(|pattern| !pattern.ends_with('*'));
        let types = draft.results.take().or_else(|| self.implied_results(&draft.op));
        let types = types.or_else(|| patterns.map(|pattern| draft.bindings.resolve(pattern)).collect());
        let mut op = draft.op;
        let Some(types) = types else {
            let lack =
                if op.attrs.has("position") { "has no member at that position" } else { "does not say its result's" };
            let message = format!("the type of this `{}`'s operand {lack}", op.name());
            return Err(Diagnostic::error(Code::TypeMismatch, span, message));
        };
        let named = names.iter().fold(0usize, |sum, (_, size)| sum.saturating_add(*size));
        if names.is_empty() {
            op.results = types.into_iter().map(|ty| self.tables.value("unused", ty, origin)).collect();
        } else if named != types.len() {
            let message = format!("this `{}` has {}, but names {named}", op.name(), count(types.len(), "result"));
            return Err(Diagnostic::error(Code::MalformedOperation, span, message));
        } else {
            for (name, size) in names {
                op.results.extend(self.define(name.name, name.span, &types[op.results.len()..][..*size], origin));
            }
        }
        super::upgrade::operands(&mut op, ops, &mut self.tables);
        ops.extend(Some(op).filter(|op| !op.description.is_dropped()));
        Ok(())
    }

    fn resolve_operands(&mut self, draft: &mut Draft<'t>) -> Result<()> {
        let patterns = table::spread(&draft.op.description.operands, draft.uses.len()).unwrap_or_default();
        for (index, used) in draft.uses.iter_mut().enumerate() {
            let pattern = patterns.get(index).copied().unwrap_or("_");
            used.ty = used.ty.take().or_else(|| draft.bindings.resolve_or_pointer(pattern));
            draft.op.operands.push(self.resolve(used)?);
        }
        super::upgrade::edge_arguments(&mut draft.op).ok_or_else(|| {
            let message = "`operandSegmentSizes` does not say which operands go to which block";
            Diagnostic::error(Code::MalformedOperation, self.tables.span(draft.op.origin), message)
        })
    }

    /// The results that no pattern of the table describes.
    fn implied_results(&self, op: &Op) -> Option<Vec<Type>> {
        let ty = self.tables.ty(*op.operands.last()?);
        Some(match op.name() {
            "async.await" => ty.element().cloned().into_iter().collect(),
            "llvm.extractvalue" => vec![ty.member_at(op.attrs.ints("position"))?.clone()],
            "llvm.icmp" | "llvm.fcmp" => vec![ty.mask()],
            "llvm.shufflevector" => vec![Type::vector(op.attrs.ints("mask").len() as u64, ty.element()?.clone())],
            "llvm.cmpxchg" => vec![Type::tuple(vec![ty.clone(), Type::Int(1)])],
            _ => return None,
        })
    }

    /// `(operands) [blocks] <{properties}> (regions) {attributes} : type`
    fn generic_form(&mut self, draft: &mut Draft<'t>) -> Result<()> {
        self.expect("(")?;
        draft.uses = self.value_uses()?;
        self.expect(")")?;
        if self.eat("[") {
            let edges = &mut draft.op.edges;
            self.list("]", &mut |parser| parser.label(false).map(|(to, _)| edges.push(Edge { to, args: Vec::new() })))?;
        }
        if self.eat("<") {
            self.dictionary(&mut draft.op.attrs)?;
            self.expect(">")?;
        }
        if self.eat("(") {
            self.list(")", &mut |parser| parser.add_region(draft, &[]))?;
        }
        self.dictionary(&mut draft.op.attrs)?;
        self.expect(":")?;
        self.operation_type(draft)
    }

    /// `(operand types) -> result types`
    pub(super) fn operation_type(&mut self, draft: &mut Draft<'t>) -> Result<()> {
        let (start, params) = (self.span(), self.type_list()?);
        self.give_types(&mut draft.uses, &params, start)?;
        self.expect("->")?;
        draft.results = Some(self.result_types()?);
        Ok(())
    }

    pub(super) fn add_region(&mut self, draft: &mut Draft<'t>, args: &[Use<'t>]) -> Result<()> {
        draft.head_end.get_or_insert(self.end);
        let region = self.region(args, if draft.op.is("async.func") { "async" } else { "" })?;
        draft.op.regions.push(region);
        Ok(())
    }

    /// Tries each form in turn. If none fits, the error is of the one that got furthest.
    fn custom_form(&mut self, draft: &mut Draft<'t>) -> Result<()> {
        let (start, mut furthest) = ((self.at, self.end, self.depth), None::<(usize, Diagnostic)>);
        for form in &draft.op.description.forms {
            (self.at, self.end, self.depth) = start;
            let Err(error) = form.split(' ').try_for_each(|word| self.part(word, draft)) else { return Ok(()) };
            furthest = furthest.filter(|(at, _)| *at >= self.at).or(Some((self.at, error)));
            (draft.op, draft.uses) = (Op::new(draft.op.name(), &[], draft.op.origin), Vec::new());
            (draft.results, draft.bindings) = (None, Bindings::default());
        }
        Err(furthest.map(|(_, error)| error).unwrap_or_else(|| {
            let message = format!("`{0}` has only the generic form, `\"{0}\"(…) : (…) -> …`", draft.op.name());
            Diagnostic::error(Code::Syntax, self.tables.span(draft.op.origin), message)
        }))
    }

    /// One word of a form.
    pub(super) fn part(&mut self, word: &'static str, draft: &mut Draft<'t>) -> Result<()> {
        let (sigil, name) = word.split_at(1);
        let attrs = &mut draft.op.attrs;
        match sigil {
            "%" if name.is_empty() => draft.uses.push(self.value_use()?),
            "%" if name == "*" => draft.uses.extend(self.value_uses()?),
            "%" => draft.uses.extend(self.typed_uses()?),
            "^" => draft.op.edges.push(self.edge()?),
            "@" if name == "sym_name" => attrs.set(name, Attr::str(&self.symbol()?)),
            "@" => attrs.set(name, Attr::Symbol(self.symbol()?)),
            "=" if !name.is_empty() => attrs.set(name, Attr::Type(self.ty()?)),
            "$" => attrs.set(name, self.attribute()?),
            "\"" if !name.starts_with('~') => attrs.set(name, Attr::Str(self.string()?.into())),
            "\"" | "~" => self.choice(name.trim_start_matches('~'), &mut draft.op)?,
            "?" => draft.op.flags.insert(Flags::from_word(name).filter(|_| self.eat(name)).unwrap_or_default()),
            "<" => self.custom(word, draft)?,
            "_" => self.expect(name)?,
            _ if word == "attrs" => self.dictionary(attrs)?,
            _ if table::is_type(word) => self.type_part(word, draft)?,
            _ => self.expect(word)?,
        }
        Ok(())
    }

    fn type_part(&mut self, pattern: &'static str, draft: &mut Draft) -> Result<()> {
        let start = self.span();
        let ty = if pattern == "X" && self.is("<") { self.async_value()? } else { self.ty()? };
        draft.bindings.bind(pattern, &ty);
        if let Some(operand) = draft.uses.first_mut().filter(|_| pattern == "element") {
            // The memref's type may come later.
            operand.ty.get_or_insert(ty.clone());
        }
        draft.bindings.check(draft.op.name(), "operand or result", pattern, &ty, self.since(start))
    }

    pub(super) fn choice(&mut self, attribute: &str, op: &mut Op) -> Result<()> {
        let choices = table::choices(op.name(), attribute);
        let (start, word) = (self.span(), self.word_or_string(&format!("one of `{choices}`"))?);
        if !table::is_choice(op.name(), attribute, &word) {
            let message = format!("the {attribute} of `{}` is one of `{choices}`, not `{word}`", op.name());
            return Err(Diagnostic::error(Code::Syntax, self.since(start), message));
        }
        op.attrs.set(attribute, Attr::str(&word));
        Ok(())
    }
}
