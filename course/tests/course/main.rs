//! Tests of lessons, marking and answer files, mostly on the frozen samples in `tests/course`.

mod answers;
mod lessons;
mod marking;

use coroscope_course::Lesson;

const FROZEN: &str = include_str!("../../../tests/course/frozen-v1.md");

fn lesson(text: &str) -> Lesson {
    coroscope_course::read("lesson.md", text.as_bytes()).unwrap_or_else(|problems| panic!("{problems:#?}"))
}

/// The text with the first `old` replaced, which must be there.
fn edited(text: &str, old: &str, new: &str) -> String {
    assert!(text.contains(old), "no {old:?} in {text}");
    text.replacen(old, new, 1)
}
