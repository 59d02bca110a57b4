//! The text that a learner gave us: one file, and for C++ also its headers.
//!
//! The files lie one behind the other in a single text, the main file first, with a line break between them. So a
//! [`Span`] is a pair of plain offsets whichever file it is in. Lines are known by their [keys](FileLine).

use super::{FileLine, Span, limits, normal_path};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::OnceLock;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Named texts that know where their lines begin.
pub struct Source {
    text: String,
    names: Vec<String>,
    files: Vec<File>,
    /// Found when a place is first asked for, which a program without problems seldom needs.
    line_starts: OnceLock<Vec<usize>>,
}

struct File {
    range: Range<usize>,
    /// The length of the byte order mark that was dropped from its start.
    skipped: usize,
}

/// A line and a column within one file, both from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Source {
        let text = with_line_feeds(text.into());
        let files = vec![File { range: 0..text.len(), skipped: 0 }];
        Source { text, names: vec![name.into()], files, line_starts: OnceLock::new() }
    }

    /// Reads UTF-8, or UTF-16 behind its byte order mark.
    pub fn from_bytes(name: impl Into<String>, bytes: &[u8]) -> Source {
        Source::new(name, encoding_rs::UTF_8.decode(bytes).0).decoded_from(bytes)
    }

    /// Adds a file, under the path by which Clang knows it. Code in a header that is beyond the [`limits`] has no
    /// place, like the library's.
    pub fn with_header(mut self, path: &str, text: &str) -> Source {
        if self.files.len() <= limits::HEADERS {
            self.text.push('\n');
            let start = self.text.len();
            if start + text.len() <= 2 * limits::SOURCE_BYTES {
                self.text += &with_line_feeds(text.into());
            }
            if self.text[start..].matches('\n').count() + 2 >= limits::HEADER_LINES as usize {
                self.text.truncate(start);
            }
            self.names.push(normal_path(path));
            self.files.push(File { range: start..self.text.len(), skipped: 0 });
        }
        Source { line_starts: OnceLock::new(), ..self }
    }

    pub fn with_header_bytes(self, path: &str, bytes: &[u8]) -> Source {
        self.with_header(path, &encoding_rs::UTF_8.decode(bytes).0).decoded_from(bytes)
    }

    fn decoded_from(mut self, bytes: &[u8]) -> Source {
        if let Some(last) = self.files.last_mut().filter(|_| bytes.starts_with(BYTE_ORDER_MARK.as_bytes())) {
            last.skipped = BYTE_ORDER_MARK.len();
        }
        self
    }

    /// The main file's.
    pub fn name(&self) -> &str {
        &self.names[0]
    }

    /// All the files, which spans count the bytes of.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn file_count(&self) -> usize {
        self.files.len()
    }

    pub fn file_names(&self) -> &[String] {
        &self.names
    }

    pub fn file_name(&self, file: usize) -> &str {
        &self.names[file]
    }

    pub fn file_range(&self, file: usize) -> Range<usize> {
        self.files[file].range.clone()
    }

    pub fn file_text(&self, file: usize) -> &str {
        &self.text[self.file_range(file)]
    }

    /// The file in which a span starts. The main file is 0.
    pub fn file_at(&self, span: Span) -> usize {
        self.files.partition_point(|file| file.range.start <= span.start as usize) - 1
    }

    pub fn file_named(&self, path: &str) -> Option<usize> {
        let path = normal_path(path);
        if path == normal_path(self.name()) { Some(0) } else { self.names.iter().position(|name| *name == path) }
    }

    /// The name of the file in which a span starts, unless that is the main file.
    pub fn header_at(&self, span: Span) -> Option<&str> {
        Some(self.file_at(span)).filter(|&file| file > 0).map(|file| self.file_name(file))
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts
            .get_or_init(|| std::iter::once(0).chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect())
    }

    /// How many lines of all the files end before an offset.
    fn lines_before(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset) - 1
    }

    /// The line in which a span starts.
    pub fn file_line(&self, span: Span) -> FileLine {
        let file = self.file_at(span);
        let number = self.lines_before(span.start as usize) - self.lines_before(self.files[file].range.start) + 1;
        FileLine { file, number: number as u32 }
    }

    /// The key of the line in which a span starts.
    pub fn line(&self, span: Span) -> usize {
        self.file_line(span).key() as usize
    }

    /// "line 12", or in a header "line 12 of task.h".
    pub fn line_words(&self, key: u32) -> String {
        FileLine::of(key).words(&self.names)
    }

    /// The bytes of the line that has this key, without its newline.
    pub fn line_range(&self, key: usize) -> Option<Range<usize>> {
        let FileLine { file, number } = FileLine::of(key.try_into().ok()?);
        let file = &self.files.get(file)?.range;
        let index = self.lines_before(file.start) + number.checked_sub(1)? as usize;
        let start = *self.line_starts().get(index).filter(|&&start| start <= file.end)?;
        Some(start..self.line_starts().get(index + 1).map_or(self.text.len(), |next| next - 1))
    }

    /// The offset of a column that counts the bytes of the file from 1, as Clang's do. One past the line's end is its end.
    pub fn offset(&self, key: u32, column: u32) -> Option<usize> {
        let (line, FileLine { file, number }) = (self.line_range(key as usize)?, FileLine::of(key));
        let first = if number == 1 { 1 + self.files[file].skipped } else { 1 };
        let offset = line.start.saturating_add((column as usize).saturating_sub(first));
        Some(self.text.floor_char_boundary(offset.min(line.end)))
    }

    /// Where a span starts, within its own file.
    pub fn position(&self, span: Span) -> Position {
        let before = &self.text[self.line_starts()[self.lines_before(span.start as usize)]..span.start as usize];
        Position { line: self.file_line(span).number as usize, column: before.chars().count() + 1 }
    }
}

/// Turns each carriage return that ends a line by itself into a line feed. Every offset stays as it was.
fn with_line_feeds(text: String) -> String {
    if !text.contains('\r') {
        return text;
    }
    text.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n")
}
