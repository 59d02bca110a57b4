//! A line of one of a source's files, as a single number.
//!
//! The compiler and the page hand lines around as plain numbers, called *keys*. In the main file a line's key is its
//! number. In a header it is a number that no line has: line 12 of the second header is 102000012. So keys sort by file
//! and then by line, the next line has the next key, and an edit of one file changes no key of another.
//!
//! A key is not for people. Show it with [`FileLine::words`] or [`Source::line_words`](super::Source::line_words).

use super::limits::HEADER_LINES;

/// Beyond the last line that the main file can have.
const HEADER_KEYS: u32 = 100_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileLine {
    /// The main file is 0, and the headers follow.
    pub file: usize,
    /// Within that file, from 1.
    pub number: u32,
}

impl FileLine {
    pub fn of(key: u32) -> FileLine {
        match key.checked_sub(HEADER_KEYS) {
            None => FileLine { file: 0, number: key },
            Some(rest) => FileLine { file: (rest / HEADER_LINES) as usize, number: rest % HEADER_LINES },
        }
    }

    /// A number that is too large stands for a line beyond the end of the same file.
    pub fn key(self) -> u32 {
        match self.file {
            0 => self.number.min(HEADER_KEYS - 1),
            file => HEADER_KEYS + file as u32 * HEADER_LINES + self.number.min(HEADER_LINES - 1),
        }
    }

    /// "line 12", or in a header "line 12 of task.h". `names` are those of all the files.
    pub fn words(self, names: &[impl AsRef<str>]) -> String {
        match self.file {
            file if (1..names.len()).contains(&file) => format!("line {} of {}", self.number, short_name(names, file)),
            _ => format!("line {}", self.number),
        }
    }
}

/// The end of a file's path, with as few folders as tell it from the others.
pub fn short_name(names: &[impl AsRef<str>], file: usize) -> &str {
    let name = names[file].as_ref();
    let is_shared = |tail: &str| {
        let ends_so = |other: &str| other.strip_suffix(tail).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'));
        names.iter().enumerate().any(|(index, other)| index != file && ends_so(other.as_ref()))
    };
    name.rmatch_indices('/').map(|(at, _)| &name[at + 1..]).find(|tail| !is_shared(tail)).unwrap_or(name)
}

/// A path without `.`, and without any `..` that follows a folder.
pub fn normal_path(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
        if part != ".." || parts.pop_if(|last| *last != "..").is_none() {
            parts.push(part);
        }
    }
    format!("{}{}", if path.starts_with('/') { "/" } else { "" }, parts.join("/"))
}
