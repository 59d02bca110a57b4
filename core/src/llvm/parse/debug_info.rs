//! The two things that we take from debug metadata: source lines, and the names of variables.

use super::{Parser, Result, body::Body};
use crate::ir::{Flags, Name, Origin};
use crate::llvm::lexer::{self, Kind};
use rustc_hash::FxHashMap;

/// The text of each `!7 = …`. A node that the file lacks, as when a tool filtered it out, says nothing.
#[derive(Default)]
pub(super) struct DebugInfo<'t> {
    nodes: FxHashMap<&'t str, &'t str>,
}

impl<'t> DebugInfo<'t> {
    pub(super) fn add(&mut self, definition: &'t str) {
        self.nodes.extend(definition.split_once('=').map(|(id, node)| (id.trim_end(), node)));
    }

    /// The text from a field's value to the end of the node.
    fn field(&self, id: &str, name: &str) -> Option<&'t str> {
        let node = self.nodes.get(id)?;
        let (at, _) = node.match_indices(name).find(|(at, _)| node[..*at].ends_with(['(', ' ']))?;
        Some(node[at + name.len()..].trim_start())
    }

    fn line(&self, id: &str) -> Option<u32> {
        self.field(id, "line:")?.split([',', ')']).next()?.parse().ok().filter(|&line| line > 0)
    }

    fn variable(&self, id: &str) -> Option<Name> {
        Some(lexer::unquote(self.field(id, "name:")?.split('"').nth(1)?).into())
    }
}

impl<'t> Parser<'t> {
    /// Reads `!kind !node` pairs, with or without commas before them.
    pub(super) fn attachments(&mut self, origin: Origin) -> Result<Flags> {
        let mut flags = Flags::default();
        while self.tokens[self.at + usize::from(self.is(","))].kind == Kind::Metadata {
            self.eat(",");
            match (self.bump(), self.metadata()?) {
                ("!dbg", node) => self.module.origins[origin].source_line = self.debug_info.line(node),
                ("!coro.outside.frame", _) => flags.insert(Flags::OUTSIDE_FRAME),
                _ => {}
            }
        }
        Ok(flags)
    }

    /// Passes over a node, which may be written in place, and gives its first token.
    fn metadata(&mut self) -> Result<&'t str> {
        if self.kind() != Kind::Metadata {
            return Err(self.expected("metadata, such as `!0`"));
        }
        let id = self.bump();
        if id == "!" && self.kind() == Kind::String {
            self.bump();
        } else if (id == "!" && self.is("{")) || self.is("(") {
            self.skip_group()?;
        }
        Ok(id)
    }

    /// The arguments of `#dbg_declare` or of a call of `llvm.dbg.declare`, and of their like: a value, then the
    /// variable that it belongs to.
    pub(super) fn debug_arguments(&mut self, body: &mut Body<'t>) -> Result<()> {
        let open = self.at;
        if !self.is("(") {
            return Err(self.expected("`(`"));
        }
        self.skip_group()?;
        let close = std::mem::replace(&mut self.at, open);
        while self.at < close && !self.is(",") {
            self.bump();
        }
        let variable = self.debug_info.variable(self.ahead(if self.ahead(1) == "metadata" { 2 } else { 1 }));
        self.at -= 1;
        if let (Kind::Local, Some(variable)) = (self.kind(), variable) {
            body.variables.push((self.name(), variable));
        }
        self.at = close;
        Ok(())
    }
}
