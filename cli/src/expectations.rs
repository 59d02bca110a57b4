//! `verify --verify-diagnostics`: holds diagnostics against the comments that announce them, in `mlir-opt`'s notation.

use crate::program::Program;
use crate::status::{Result, Status};
use crate::terminal::{self, ERROR, harmless};
use coroscope_ir::diag::{Diagnostic, Source};

/// `expected-error @below {{words}}`
struct Expectation<'t> {
    /// Where it is written.
    own_line: usize,
    kind: &'t str,
    place: &'t str,
    words: &'t str,
    is_pattern: bool,
}

pub fn check(program: &Program, diagnostics: &[Diagnostic]) -> Result<()> {
    let source = program.source();
    let expectations: Vec<_> =
        (1..).zip(source.file_text(0).lines()).filter_map(|(line, text)| read(line, text)).collect();
    let mut is_expected = vec![false; diagnostics.len()];
    let mut is_fine = true;
    for (expectation, line) in expectations.iter().zip(targets(&expectations)) {
        let met: Vec<_> =
            (0..diagnostics.len()).filter(|&it| expectation.is_met_by(&diagnostics[it], line, source)).collect();
        if met.is_empty() {
            let Expectation { own_line, kind, words, .. } = expectation;
            let (file, words) = (source.name(), harmless(words));
            terminal::note(format_args!(
                "{file}:{own_line}: {ERROR}error{ERROR:#}: expected {kind} \"{words}\" was not produced\n\n"
            ));
            is_fine = false;
        }
        met.into_iter().for_each(|index| is_expected[index] |= expectation.kind != "note");
    }
    for (diagnostic, _) in diagnostics.iter().zip(is_expected).filter(|(_, is_expected)| !is_expected) {
        terminal::note(format_args!(
            "{}:{}: {ERROR}error{ERROR:#}: this is unexpected:\n",
            source.file_name(source.file_at(diagnostic.span)),
            source.position(diagnostic.span).line
        ));
        program.show(diagnostic);
        is_fine = false;
    }
    if is_fine { Ok(()) } else { Err(Status::FAILED) }
}

fn read(own_line: usize, text: &str) -> Option<Expectation<'_>> {
    let (head, words) = text.split_once("expected-")?.1.split_once("{{")?;
    let (kind, place) = head.split_once('@').unwrap_or((head, "+0"));
    let (kind, is_pattern) = kind.trim().strip_suffix("-re").map_or((kind.trim(), false), |kind| (kind, true));
    let words = words.rsplit_once("}}")?.0;
    matches!(kind, "error" | "warning" | "note" | "remark").then(|| Expectation {
        own_line,
        kind,
        place: place.trim(),
        words,
        is_pattern,
    })
}

/// The line that each is about, unless that is `@unknown`. `@above` and `@below` pass over other expectations.
fn targets(expectations: &[Expectation]) -> Vec<Option<usize>> {
    let mut lines = Vec::new();
    for run in expectations.chunk_by(|above, below| above.own_line + 1 == below.own_line) {
        lines.extend(run.iter().map(|expectation| match expectation.place {
            "unknown" => None,
            "above" => Some(run[0].own_line - 1),
            "below" => Some(run[run.len() - 1].own_line + 1),
            offset => Some(offset.parse().ok().and_then(|by| expectation.own_line.checked_add_signed(by)).unwrap_or(0)),
        }));
    }
    lines
}

impl Expectation<'_> {
    /// A diagnostic counts on the lines of its labels too, and a label counts as a note.
    fn is_met_by(&self, diagnostic: &Diagnostic, line: Option<usize>, source: &Source) -> bool {
        let is_there = |span| line.is_none_or(|line| source.line(span) == line);
        let mut labels = diagnostic.labels.iter().filter(|label| is_there(label.span));
        match self.kind {
            "note" => labels.any(|label| self.is_said_by(&label.message)),
            kind if kind != if diagnostic.is_error() { "error" } else { "warning" } => false,
            _ => (is_there(diagnostic.span) || labels.next().is_some()) && self.is_said_by(&diagnostic.message),
        }
    }

    /// Case and quotation marks do not count. In a pattern, each inner `{{…}}` stands for any text.
    fn is_said_by(&self, message: &str) -> bool {
        let plain = |text: &str| text.replace(['`', '\'', '"'], "").to_lowercase();
        let (message, words) = (plain(message), plain(self.words));
        if !self.is_pattern {
            return message.contains(&words);
        }
        let mut pieces = words.split("{{").map(|piece| piece.split_once("}}").map_or(piece, |(_, literal)| literal));
        pieces.try_fold(&message[..], |rest, piece| Some(rest.split_once(piece)?.1)).is_some()
    }
}
