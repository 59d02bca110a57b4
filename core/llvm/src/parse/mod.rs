//! Text to IR, by recursive descent over types and constants, whose depth is limited, and by loops over the rest.
//!
//! Broken input is ordinary. After an error the parser carries on at the next instruction or top-level item, and
//! gives the best module it could read together with its diagnostics.

mod attributes;
mod body;
mod bundles;
mod call;
mod computed_goto;
mod constants;
mod cursor;
mod debug_info;
mod flags;
mod foreign;
mod hints;
mod instruction;
mod items;
mod metadata;
mod named_metadata;
mod opaque;
mod types;
mod unresolved;
mod upgrade;

pub use debug_info::source_places;
pub use upgrade::intrinsic_calls as upgrade_intrinsics;

use super::lexer::{self, Kind, Token};
use coroscope_ir::diag::{Code, Diagnostic, Span, limits};
use coroscope_ir::{AttributeSet, DataLayout, Module, Name, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;

pub struct Parsed {
    pub module: Module,
    pub diagnostics: Vec<Diagnostic>,
    /// Functions that lost an instruction or an operand to an error. Rules about their whole shape would misfire.
    pub damaged: FxHashSet<Symbol>,
}

type Result<T> = std::result::Result<T, Diagnostic>;

pub fn parse(text: &str) -> Parsed {
    let refuse = |diagnostic| Parsed {
        module: Module::new(DataLayout::default()),
        diagnostics: vec![diagnostic],
        damaged: FxHashSet::default(),
    };
    if text.len() > limits::SOURCE_BYTES {
        let message = format!("this file is too large: the limit is {} MiB", limits::SOURCE_BYTES >> 20);
        let help = "Debug information is most of a large file: compile without `-g`, or cut the program down.";
        return refuse(Diagnostic::error(Code::Limit, Span::default(), message).with_help(help));
    }
    let mut parser = Parser::new(text);
    parser.outline();
    parser.items();
    parser.module.settings = parser.debug_info.metadata.settings().into();
    parser.finish_debug_info();
    parser.module.asm = std::mem::take(&mut parser.asm).into();
    parser.check_block_addresses();
    parser.resolve_globals();
    upgrade::async_operands(&mut parser.module);
    match foreign::cause(text, &parser.diagnostics).or_else(|| opaque::first_funclet(&parser.diagnostics)) {
        Some(cause) => refuse(cause),
        None => Parsed { module: parser.module, diagnostics: parser.diagnostics, damaged: parser.damaged },
    }
}

struct Parser<'t> {
    text: &'t str,
    tokens: Vec<Token>,
    /// The index of the next token.
    at: usize,
    depth: usize,
    module: Module,
    diagnostics: Vec<Diagnostic>,
    damaged: FxHashSet<Symbol>,
    named_types: FxHashMap<Cow<'t, str>, types::NamedType>,
    attribute_groups: FxHashMap<&'t str, AttributeSet>,
    debug_info: debug_info::Reader<'t>,
    /// The place of each name that the text defines or declares, whether or not the rest of its item can be read.
    definitions: FxHashMap<Symbol, Span>,
    unresolved: unresolved::Unresolved,
    /// The selection kind of each comdat, and its place.
    comdats: FxHashMap<Cow<'t, str>, (&'static str, Span)>,
    labels: computed_goto::Labels,
    /// Such as `!llvm.ident`.
    checked_lists: FxHashSet<&'t str>,
    /// The lines of `module asm`.
    asm: Vec<Name>,
}

impl<'t> Parser<'t> {
    fn new(text: &'t str) -> Parser<'t> {
        Parser {
            text,
            tokens: lexer::tokens(text),
            at: 0,
            depth: 0,
            module: Module::new(DataLayout::default()),
            diagnostics: Vec::new(),
            damaged: FxHashSet::default(),
            named_types: FxHashMap::default(),
            attribute_groups: FxHashMap::default(),
            debug_info: debug_info::Reader::default(),
            definitions: FxHashMap::default(),
            unresolved: unresolved::Unresolved::default(),
            comdats: FxHashMap::default(),
            labels: computed_goto::Labels::default(),
            checked_lists: FxHashSet::default(),
            asm: Vec::new(),
        }
    }

    /// Finds all that may be used before it is defined: the data layout, types, globals, metadata, attribute groups.
    fn outline(&mut self) {
        let (mut globals, mut groups) = (Vec::new(), Vec::new());
        let mut in_function_header = false;
        while self.kind() != Kind::End {
            match self.kind() {
                Kind::Word if self.is("define") || self.is("declare") => in_function_header = true,
                Kind::Word if self.is("attributes") => groups.push(self.at),
                Kind::Word if self.is("datalayout") => self.data_layout(),
                Kind::Global if std::mem::take(&mut in_function_header) || self.ahead(1) == "=" => {
                    globals.push(self.at)
                }
                Kind::Local if self.ahead(1) == "=" && self.ahead(2) == "type" => self.announce_type(),
                Kind::Comdat if self.ahead(1) == "=" => self.announce_comdat(),
                Kind::MetadataDefinition => self.debug_info.metadata.define(self.ahead(0)),
                _ => {}
            }
            self.bump();
        }
        for at in globals {
            self.at = at;
            self.announce_global();
        }
        for at in groups {
            self.at = at;
            let outcome = self.attribute_group();
            if let Some((name, attributes)) = self.report(outcome) {
                self.attribute_groups.insert(name, attributes);
            }
            if self.is_flooded() {
                break;
            }
        }
        self.at = 0;
    }

    fn data_layout(&mut self) {
        let Some(&Token { kind: Kind::String, span }) = self.tokens.get(self.at + 2) else { return };
        match DataLayout::parse(self.ahead(2).trim_matches('"')) {
            Ok(layout) => self.module = Module::new(layout),
            Err(part) => {
                let message = format!("coroscope cannot use `{part}` in this data layout");
                let help = "Alignments are bits, in powers of two from 8, as is the size of a pointer, up to 64.";
                self.diagnostics.push(Diagnostic::error(Code::Syntax, span, message).with_help(help));
            }
        }
    }

    fn announce_global(&mut self) {
        let (name, span) = (self.name(), self.span());
        let symbol = self.module.symbol(&name);
        if let Some(&first) = self.definitions.get(&symbol) {
            self.diagnostics.push(duplicate(&format!("@{name}"), span, first));
        }
        self.definitions.entry(symbol).or_insert(span);
    }

    fn report<T>(&mut self, outcome: Result<T>) -> Option<T> {
        outcome.map_err(|diagnostic| self.diagnostics.push(diagnostic)).ok()
    }

    /// Once there are this many errors, reading on would only cost time and memory.
    fn is_flooded(&self) -> bool {
        self.diagnostics.len() > limits::DIAGNOSTICS
    }
}

fn duplicate(name: &str, again: Span, first: Span) -> Diagnostic {
    Diagnostic::error(Code::DuplicateName, again, format!("`{name}` is defined twice"))
        .with_label(first, "first defined here")
}

fn unsupported(span: Span, what: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(Code::Unsupported, span, format!("coroscope does not support {what}"))
}
