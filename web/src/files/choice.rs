//! Guesses which of a project's files its owner wants compiled.

use super::Files;
use coroscope_driver::Language;

impl Files {
    /// Prefers a source to a header, one that defines `main`, one that is no test, and then the nearest to the root.
    pub fn with_likeliest_source(&self) -> Files {
        let unlikeliness = |&index: &usize| {
            let file = &self[index];
            let is_test =
                file.path.split(['/', '_', '-', '.']).any(|word| word.starts_with("test") || word.starts_with("bench"));
            let depth = file.path.matches('/').count();
            (!is_source(&file.path), !defines_main(&file.text), is_test, !file.name().starts_with("main."), depth)
        };
        self.with_source((0..self.len()).min_by_key(unlikeliness).unwrap_or_default())
    }

    /// Whether an `#include` in one of the files ends in this name.
    pub fn include(&self, name: &str) -> bool {
        let mut lines =
            self.iter().flat_map(|file| file.text.lines()).filter(|line| line.trim_start().starts_with('#'));
        lines.any(|line| line.split(['"', '<', '>', '/']).any(|part| part == name))
    }
}

/// As opposed to a header.
pub fn is_source(path: &str) -> bool {
    path.rsplit('.').next().and_then(Language::of_extension) == Some(Language::Cpp)
}

/// Whether `int main(` or `auto main(` stands outside the comments and the strings.
fn defines_main(text: &str) -> bool {
    let (mut rest, mut previous) = (text, "");
    while let Some(first) = rest.chars().next() {
        let behind = |end: &str, from: usize| rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len());
        let word = rest.find(|sign: char| !sign.is_ascii_alphanumeric() && sign != '_').unwrap_or(rest.len());
        let length = match first {
            '/' if rest.starts_with("//") => behind("\n", 2),
            '/' if rest.starts_with("/*") => behind("*/", 2),
            // An odd quote, as in `'"'`, misleads only until the end of its line.
            '"' => rest[1..].find(['"', '\n']).map_or(rest.len(), |at| at + 2),
            _ => word.max(first.len_utf8()),
        };
        let token;
        (token, rest) = rest.split_at(length);
        if token == "main" && matches!(previous, "int" | "auto") && rest.trim_start().starts_with('(') {
            return true;
        }
        if !first.is_ascii_whitespace() {
            previous = token;
        }
    }
    false
}
