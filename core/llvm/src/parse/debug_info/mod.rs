//! Debug information in the text of functions: `!dbg` attachments, and the records that describe variables.
//!
//! Both lead to metadata nodes. `reader` gives such a node its index at once, and builds the module's table from them
//! all when the text has been read.

mod reader;
mod types;

pub(super) use reader::Reader;

use super::hints::Hint;
use super::metadata::{Node, Value};
use super::{Parser, Result};
use crate::lexer::{self, Kind};
use coroscope_ir::debug_info::{Location, Operand, Record, RecordKind, Variable};
use coroscope_ir::diag::Span;
use coroscope_ir::{Flags, Origin};
use std::rc::Rc;

/// What we keep of the metadata behind an instruction, a function's header or a variable.
#[derive(Default)]
pub(super) struct Attachments {
    pub location: Option<Location>,
    /// That of a global.
    pub variable: Option<Variable>,
    pub flags: Flags,
    pub hints: Vec<Hint>,
}

/// The records of one function, each with the name of its operand, which may be defined later.
#[derive(Default)]
pub(super) struct Records<'t>(Vec<(Record, Option<&'t str>)>);

impl Records<'_> {
    /// Tells the records since the last instruction which one follows them.
    pub(super) fn precede(&mut self, instruction: Origin) {
        let waiting = self.0.iter_mut().rev().take_while(|(record, _)| record.before == Origin::default());
        waiting.for_each(|(record, _)| record.before = instruction);
    }

    pub(super) fn resolve(self, origin_of: impl Fn(&str) -> Option<Origin>) -> impl Iterator<Item = Record> {
        self.0.into_iter().map(move |(record, name)| {
            let origin = name.and_then(|name| origin_of(&lexer::local_name(name)));
            Record { operand: origin.map_or(record.operand, Operand::Local), ..record }
        })
    }
}

/// The line and column, in the main file, of whatever stands at each of these spans, even if that cannot be parsed.
pub fn source_places(text: &str, spans: impl Iterator<Item = Span>) -> Vec<Option<(u32, u32)>> {
    let mut parser = Parser::new(text);
    parser.outline();
    let locations: Vec<_> = spans.map(|span| parser.location_on_line(span)).collect();
    let table = parser.debug_info.finish();
    locations.into_iter().map(|location| table.own_place(location?)).collect()
}

impl<'t> Parser<'t> {
    /// Reads `!kind !node` pairs, with or without commas before them.
    pub(super) fn attachments(&mut self) -> Result<Attachments> {
        let mut found = Attachments::default();
        while self.tokens[self.at + usize::from(self.is(","))].kind == Kind::Metadata {
            let start = self.span();
            self.eat(",");
            match (self.bump(), self.node()?) {
                ("!dbg", Some(node)) => {
                    found.location = self.debug_info.location(Value::Node(node));
                    found.variable = self.debug_info.global(node);
                }
                ("!coro.outside.frame", _) => found.flags.insert(Flags::OUTSIDE_FRAME),
                (kind, node) => found.hints.extend(Hint::new(kind, node, self.since(start))),
            }
        }
        Ok(found)
    }

    /// Reads attachments, and gives `origin` their location and their variable, if they have those.
    pub(super) fn attach_to(&mut self, origin: Origin) -> Result<Attachments> {
        let found = self.attachments()?;
        let data = &mut self.module.origins.amend()[origin];
        data.location = found.location.or(data.location);
        data.variable = found.variable.or(data.variable);
        Ok(found)
    }

    /// A node by its id, or written in place. There is none if it is a string, or if the file lacks it.
    fn node(&mut self) -> Result<Option<Node>> {
        if self.kind() != Kind::Metadata {
            return Err(self.expected("metadata, such as `!0`"));
        }
        let id = self.bump();
        if id == "!" && self.kind() == Kind::String {
            self.bump();
            Ok(None)
        } else if (id == "!" && self.is("{")) || self.is("(") {
            let text = self.bracketed()?;
            Ok(Some(self.debug_info.metadata.inline(id, text)))
        } else {
            Ok(self.debug_info.metadata.named(id))
        }
    }

    /// Passes over a group, and gives its text with the brackets.
    fn bracketed(&mut self) -> Result<&'t str> {
        let open = self.span();
        self.skip_group()?;
        Ok(&self.text[self.since(open).range()])
    }

    /// Reads all that follows the name of a record, or of an intrinsic that we drop. Most of those describe a variable:
    ///
    /// ```text
    /// #dbg_value(i32 %x, !12, !DIExpression(), !13)
    /// call void @llvm.dbg.value(metadata i32 %x, metadata !12, metadata !DIExpression()), !dbg !13
    /// ```
    pub(super) fn debug_record(&mut self, name: &str, records: &mut Records<'t>) -> Result<()> {
        if !self.is("(") {
            return Err(self.expected("`(`"));
        }
        let text = self.bracketed()?;
        if !name.starts_with('#') {
            self.function_attributes()?;
        }
        let attached = self.attachments()?.location;
        let reader = &mut self.debug_info;
        let arguments: Vec<_> = reader.metadata.parse(text).values().collect();
        let (operand, variable, expression, last) = match arguments[..] {
            // Up to LLVM 5, `llvm.dbg.value` had an offset.
            [operand, Value::Word("0"), variable, expression] => (operand, variable, expression, Value::Missing),
            [operand, variable, expression, .., last] => (operand, variable, expression, last),
            [operand, variable, expression] => (operand, variable, expression, Value::Missing),
            [operand, variable] => (operand, variable, Value::Missing, Value::Missing),
            _ => return Ok(()),
        };
        let Some(variable) = reader.variable(variable) else { return Ok(()) };
        let is_address = matches!(name, "#dbg_declare" | "llvm.dbg.declare" | "llvm.dbg.addr");
        let record = Record {
            kind: if is_address { RecordKind::Declare } else { RecordKind::Value },
            operand: operand.number().map_or(Operand::Unknown, Operand::Int),
            variable,
            expression: reader.expression(expression),
            location: attached.or_else(|| reader.location(last)),
            before: Origin::default(),
        };
        records.0.push((record, if let Value::Local(name) = operand { Some(name) } else { None }));
        Ok(())
    }

    /// Builds the module's table, and gives each origin its line and the first variable that it holds.
    pub(super) fn finish_debug_info(&mut self) {
        let mut table = std::mem::take(&mut self.debug_info).finish();
        for (_, global) in self.module.globals() {
            let header = global.header();
            let scope = self.module.origins[header.origin].location.and_then(|it| table.locations[it].scope);
            table.subprograms.extend(scope.map(|scope| (header.name.clone(), scope)));
        }
        for data in self.module.origins.amend().values_mut() {
            data.source_line = data.location.and_then(|location| table.locations[location].line);
        }
        for record in &table.records {
            if let Operand::Local(origin) = record.operand {
                self.module.origins.amend()[origin].variable.get_or_insert(record.variable);
            }
        }
        self.module.debug_info = Rc::new(table);
    }

    /// What the first `!dbg` from `span` to the end of its line leads to.
    fn location_on_line(&mut self, span: Span) -> Option<Location> {
        self.at = self.tokens.partition_point(|token| token.span.end <= span.start).min(self.tokens.len() - 1);
        while !self.is("!dbg") {
            self.bump();
            if self.kind() == Kind::End || self.starts_line() {
                return None;
            }
        }
        self.attachments().ok()?.location
    }
}
