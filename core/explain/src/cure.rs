//! What the user can change to be rid of a problem: a sentence, and the change itself where it is a simple one.
//!
//! Whoever makes a [`Cure`] answers for its working. The page offers **Try it** for a cure that
//! [can be tried](Cure::can_be_tried), and the command prints its [changed lines](Cure::changed_lines).

use coroscope_driver::{Level, Options};
use coroscope_ir::diag::{Position, Source, Span, normal_path};
use serde::ser::{SerializeStruct, Serializer};
use serde::{Deserialize, Serialize};

/// Serialised, it is the `cure` of the command's JSON and of the JavaScript package.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cure {
    /// What to do, in whole sentences.
    pub text: String,
    /// Of the user's own files. Those of one file are in the order of the text, and do not overlap.
    pub edits: Vec<Edit>,
    /// Whether the cure includes a change to -O2, with that level's own passes.
    pub optimise: bool,
}

/// Puts `text` in the place of the characters from `from` up to, but not including, `to`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Edit {
    /// The header that it changes, if not the main file.
    pub file: Option<String>,
    pub from: Position,
    pub to: Position,
    pub text: String,
}

/// JSON leaves out the `file` of the main file. The page's binary format cannot skip a field.
impl Serialize for Edit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let has_file = self.file.is_some() || !serializer.is_human_readable();
        let mut edit = serializer.serialize_struct("Edit", 3 + usize::from(has_file))?;
        if has_file {
            edit.serialize_field("file", &self.file)?;
        }
        edit.serialize_field("from", &self.from)?;
        edit.serialize_field("to", &self.to)?;
        edit.serialize_field("text", &self.text)?;
        edit.end()
    }
}

impl Edit {
    /// An empty span makes an insertion.
    pub fn new(source: &Source, span: Span, text: impl Into<String>) -> Edit {
        let file = source.header_at(span).map(String::from);
        Edit { file, from: source.position(span), to: source.position(span.behind()), text: text.into() }
    }
}

impl Cure {
    /// A cure that the user has to carry out.
    pub fn in_words(text: impl Into<String>) -> Cure {
        Cure { text: text.into(), edits: Vec::new(), optimise: false }
    }

    pub fn can_be_tried(&self) -> bool {
        !self.edits.is_empty() || self.optimise
    }

    /// **Try it**: the main file and the options once the cure is made. `text` must be the one that was compiled.
    pub fn apply(&self, text: &str, options: &Options) -> (String, Options) {
        let options =
            if self.optimise { Options { level: Level::O2, passes: None, ..*options } } else { options.clone() };
        (self.edited(None, text).0, options)
    }

    /// The text of the header at `path` once the cure is made.
    pub fn apply_to_header(&self, path: &str, text: &str) -> String {
        self.edited(Some(&normal_path(path)), text).0
    }

    /// Each line that the edits write to in a header, or else in the main file, as it reads afterwards, with the number
    /// that it then has.
    pub fn changed_lines(&self, header: Option<&str>, text: &str) -> Vec<(usize, String)> {
        let (edited, written) = self.edited(header, text);
        let edited = Source::new("", edited);
        let mut lines: Vec<usize> =
            written.into_iter().flat_map(|span| edited.line(span)..=edited.line(span.behind())).collect();
        lines.dedup();
        let with_text = |line| Some((line, edited.text()[edited.line_range(line)?].trim_end().to_owned()));
        lines.into_iter().filter_map(with_text).collect()
    }

    /// The new text, and where in it the text of each edit stands.
    fn edited(&self, header: Option<&str>, text: &str) -> (String, Vec<Span>) {
        let source = Source::new("", text);
        let (mut edited, mut written, mut copied) = (String::new(), Vec::new(), 0);
        for edit in self.edits.iter().filter(|edit| edit.file.as_deref() == header) {
            let from = offset(&source, edit.from).max(copied);
            edited += &text[copied..from];
            let new_text = edit.text.trim_start_matches('\n');
            let end = edited.len() + edit.text.len();
            written.extend((!new_text.is_empty()).then(|| Span::from(end - new_text.len()..end)));
            edited += &edit.text;
            copied = offset(&source, edit.to).max(from);
        }
        (edited + &text[copied..], written)
    }
}

/// A place past the end of its line, or of the text, is that end.
fn offset(source: &Source, Position { line, column }: Position) -> usize {
    let Some(line) = source.line_range(line) else { return source.text().len() };
    let character = source.text()[line.clone()].char_indices().nth(column.saturating_sub(1));
    character.map_or(line.end, |(offset, _)| line.start + offset)
}
