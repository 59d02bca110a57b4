//! The lines that the Code view is made of.

use crate::spell::code::MENTION;
use coroscope_ir::{Inst, Origin};
use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    /// With its indentation.
    pub text: String,
    /// What it is in the source.
    pub origin: Origin,
    /// The instructions that it stands for. Every instruction that can run is on some line, also one that needs no text
    /// of its own. One of a scope's clean-ups is on a line for each way out of that scope.
    pub insts: Vec<Inst>,
    pub mentions: Vec<Mention>,
    /// The line is shown only while this fold is open. The lines of one fold need not stand together.
    pub fold: Option<Fold>,
    pub heading: Option<Heading>,
    /// The comments at its end.
    pub asides: Vec<Aside>,
}

/// A number that is the same for all lines of one fold in one function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fold(pub u32);

impl Fold {
    pub const THROW: Fold = Fold(0);
    pub const SUSPEND: Fold = Fold(1);
    pub const FLAGS: Fold = Fold(2);
    pub const START: Fold = Fold(3);
    pub const FINISH: Fold = Fold(4);
    /// Each `co_await` has one from here on.
    pub(crate) const FIRST_AWAIT: Fold = Fold(5);
}

/// Makes a line the one that opens a fold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    /// Its text says what the fold holds, such as "final suspend".
    Title(Fold),
    /// Its text is code that means the same as the fold's, such as a `co_await` for its steps.
    Summary(Fold),
}

/// Where control may go from the middle of a line.
#[derive(Clone, Debug, PartialEq)]
pub struct Aside {
    /// Such as "if it throws".
    pub condition: &'static str,
    /// Such as "goto on_throw_48".
    pub action: String,
    /// The fold that it leads into.
    pub fold: Option<Fold>,
}

/// The name of a variable or a slot within a line.
#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    /// In bytes.
    pub range: Range<usize>,
    /// That of the value or the local in the IR.
    pub origin: Origin,
}

impl Line {
    /// `text` may have the marks of mentions, until [`Line::finish`].
    pub(crate) fn new(depth: usize, text: &str, origin: Origin) -> Line {
        Line { text: "  ".repeat(depth) + text, origin, ..Line::default() }
    }

    /// The length of a text without its marks.
    pub(crate) fn width(text: &str) -> usize {
        let mut line = Line::new(0, text, Origin::default());
        line.finish();
        line.text.chars().count()
    }

    pub(crate) fn finish(&mut self) {
        let ([start, middle, end], marked) = (MENTION, std::mem::take(&mut self.text));
        let mut pieces = marked.split(start);
        self.text.extend(pieces.next());
        for (number, rest) in pieces.filter_map(|piece| piece.split_once(middle)) {
            let (name, after) = rest.split_once(end).unwrap_or((rest, ""));
            let origin = Origin::from_u32(number.parse().unwrap_or_default());
            self.mentions.push(Mention { range: self.text.len()..self.text.len() + name.len(), origin });
            self.text.extend([name, after]);
        }
    }
}

/// The lines with every fold open, but for those that have a summary.
pub fn plain_text(lines: &[Line]) -> String {
    let mut text = String::new();
    let shown: Vec<&Line> = lines.iter().filter(|line| line.fold.is_none_or(|fold| fold < Fold::FIRST_AWAIT)).collect();
    for (index, line) in shown.iter().enumerate() {
        let (indentation, code) = line.text.split_at(line.text.len() - line.text.trim_start().len());
        let is_label_beside = || {
            let label = format!("{}:", code.replace(' ', "_"));
            shown[index.saturating_sub(1)..].iter().take(3).any(|line| line.text == label)
        };
        match line.heading {
            Some(Heading::Title(Fold::FLAGS)) => continue,
            Some(Heading::Title(_)) if is_label_beside() => continue,
            Some(Heading::Title(_)) => text += &format!("{indentation}// {code}"),
            _ => text += &line.text,
        }
        for (index, Aside { condition, action, .. }) in line.asides.iter().enumerate() {
            text += &format!("{} {condition}: {action}", if index == 0 { "  //" } else { ";" });
        }
        text.push('\n');
    }
    text
}
