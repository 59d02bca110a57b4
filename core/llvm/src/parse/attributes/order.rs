//! Attributes on the wrong side of a type or a name, as in `ptr %p nonnull`, and words that are no attribute at all.

use crate::lexer::Kind;
use crate::parse::{Parser, Result};
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_ir::{AttrKind, Place, Type};

const BETWEEN: &str = "a parameter's attributes stand between its type and its name or value";

impl Parser<'_> {
    /// The type of a parameter or an argument. Attributes before it are reported.
    pub(in crate::parse) fn parameter_type(&mut self) -> Result<Type> {
        let start = self.at;
        let outcome = self.value_type();
        if outcome.is_ok() || self.at != start {
            return outcome;
        }
        let Some(attributes) = self.stray_attributes()? else { return outcome };
        let (type_start, ty) = (self.span(), self.value_type()?);
        self.report_swap(attributes, self.since(type_start), BETWEEN);
        Ok(ty)
    }

    /// Reports attributes behind a parameter's name or an argument's value, which begins at `start`.
    pub(in crate::parse) fn end_parameter(&mut self, start: Span) -> Result<()> {
        let (value, end) = (self.since(start), self.at);
        match self.stray_attributes()? {
            Some(attributes) if self.is(",") || self.is(")") => self.report_swap(attributes, value, BETWEEN),
            _ => self.at = end,
        }
        Ok(())
    }

    /// Reports attributes behind the type of a result, which begins at `start`.
    pub(in crate::parse) fn end_result(&mut self, start: Span) -> Result<()> {
        let ty = self.since(start);
        if let Some(attributes) = self.stray_attributes()? {
            let rule = "a result's attributes stand before its type, and a function's behind its `)`";
            self.report_swap(attributes, ty, rule);
        }
        Ok(())
    }

    fn stray_attributes(&mut self) -> Result<Option<Span>> {
        let (start, at) = (self.span(), self.at);
        if self.kind() == Kind::Word {
            self.value_attributes()?;
        }
        Ok((self.at > at).then(|| self.since(start)))
    }

    fn report_swap(&mut self, attributes: Span, other: Span, rule: &str) {
        let text = |span: Span| &self.text[span.range()];
        let (first, second) = (attributes.min(other), attributes.max(other));
        let message = format!("`{}` cannot stand here: {rule}", text(attributes));
        let error = Diagnostic::error(Code::AttributePlacement, attributes, message);
        self.diagnostics.push(error.with_fix(first.to(second), format!("{} {}", text(second), text(first))));
    }

    /// The error for the next word, which stands where only an attribute of `place` could.
    pub(in crate::parse) fn no_attribute(&self, place: Place) -> Diagnostic {
        let (word, span) = (self.ahead(0), self.span());
        let error = Diagnostic::error(Code::Syntax, span, format!("`{word}` is not an attribute of {}", place.words()));
        let spelling = match (word, place) {
            ("restrict" | "__restrict", Place::Param) => "noalias",
            ("noexcept", Place::Function) => "nounwind",
            ("nooutline", Place::Function) => "\"nooutline\"",
            _ => {
                let known = AttrKind::ALL.iter().filter(|kind| kind.places().contains(&place));
                return error.with_suggestion("", word, known.map(|kind| kind.keyword()));
            }
        };
        error.with_help(format!("LLVM 22 spells it `{spelling}`.")).with_fix(span, spelling)
    }
}
