//! Puts each [`Claim`] into words. This is the one source of the reasons that the page, the command and the course give.
//!
//! This file has the words for places, which both kinds of reason use.

mod left_out;
mod slot;

use super::claims::{Action, Claim, Need, Place, Site, Subject};
use super::coroutine::Coroutine;
use super::naming::{
    Names, elided_callee, inlined_function, is_awaiter_flag, is_lambda, is_part, is_this, quoted, role_words,
    started_callee, variable_line, variable_name,
};
use super::places::{on_line, suspend_words};
use crate::names::short_name;
use crate::source::Note;
use coroscope_ir::debug_info::{End, Implicit, Role, SuspendKind, TypeKind, Variable, VariableData};
use coroscope_ir::frame::{Fate, InFrame, OnStack, Slot};
use coroscope_ir::{Origin, Symbol, Value};

pub struct Words<'a> {
    pub coroutine: &'a Coroutine<'a>,
    pub names: &'a Names,
}

impl Words<'_> {
    fn suspend(&self, origin: Origin) -> String {
        match self.suspend_data(origin) {
            Some(suspend) => suspend_words(self.coroutine.source, suspend),
            None => format!("the suspend{}", on_line(self.coroutine.source, origin)),
        }
    }

    fn suspend_data(&self, origin: Origin) -> Option<coroscope_ir::debug_info::Suspend> {
        self.coroutine.index.suspends.get(&origin).copied()
    }

    fn suspend_kind(&self, origin: Origin) -> Option<SuspendKind> {
        Some(self.coroutine.source.module.debug_info.suspends[self.suspend_data(origin)?].kind)
    }

    fn at(&self, site: Site) -> String {
        match site.span {
            _ if self.is_implicit(site.origin) => String::new(),
            Some(span) => format!(" on {}", self.coroutine.source.words(self.coroutine.source.line_of(span))),
            None => on_line(self.coroutine.source, site.origin),
        }
    }

    fn line(&self, site: Site) -> Option<u32> {
        let source = self.coroutine.source;
        site.span
            .map(|span| source.line_of(span))
            .or(source.line(site.origin))
            .filter(|_| !self.is_implicit(site.origin))
    }

    /// The lines of a claim's path.
    fn lines(&self, claim: &Claim) -> Vec<u32> {
        let sites = match &claim.need {
            Need::Used { defined, suspend, used } => {
                vec![defined.filter(|site| site.action == Action::Set), Some(*suspend), Some(*used)]
            }
            Need::Escapes { escape: first, suspend, .. }
            | Need::Reborn { escape: first, suspend }
            | Need::ScopeEnds { end: first, suspend } => vec![Some(*first), Some(*suspend)],
            _ => Vec::new(),
        };
        sites.into_iter().flatten().filter_map(|site| self.line(site)).collect()
    }

    fn note(&self, text: String, first: Option<u32>, path: impl Iterator<Item = u32>) -> Note {
        let mut lines: Vec<u32> = first.into_iter().chain(path).collect();
        lines.dedup();
        Note { lines, ..self.coroutine.source.note(text, []) }
    }

    fn is_object(&self, claim: &Claim) -> bool {
        let info = &*self.coroutine.source.module.debug_info;
        self.data(claim).is_some_and(|data| matches!(info.kind_of(data.ty), TypeKind::Struct { .. }))
    }

    /// Whether this is code that starts or finishes the coroutine, and only borrows a line.
    fn is_implicit(&self, origin: Origin) -> bool {
        let implicit = self.coroutine.source.module.debug_info.implicit.get(&origin);
        matches!(implicit, Some(Implicit::Start | Implicit::Finish | Implicit::Destroys(_, End::Frame)))
    }

    fn variable(&self, claim: &Claim) -> Option<Variable> {
        match (claim.subject, &claim.place) {
            (Some(Subject::Variable(variable)), _) => Some(variable),
            (Some(_), &Place::Slot(index)) => {
                let held = self.coroutine.frame.slots[index].variables.first();
                held.filter(|held| held.inlined_from.is_none()).map(|held| held.variable)
            }
            _ => None,
        }
    }

    fn data(&self, claim: &Claim) -> Option<&VariableData> {
        Some(&self.coroutine.source.module.debug_info.variables[self.variable(claim)?])
    }
}

/// A function in a sentence that goes on to name the line of its call.
fn called(function: &str) -> String {
    if is_lambda(function) { "a lambda".into() } else { quoted(function) }
}

/// Sets a place off from what follows it, if there is a place.
fn with_comma(place: String) -> String {
    if place.is_empty() { place } else { place + "," }
}
