use crate::edited;
use coroscope_course::{Answer, Answers, Entry};

const FROZEN: &str = include_str!("../../../tests/course/frozen-v1.json");

#[test]
fn version_1_is_read_and_written_as_it_was() {
    assert_eq!(Answers::read(FROZEN.as_bytes()).unwrap().write(), FROZEN);
    let utf16: Vec<_> = format!("\u{feff}{FROZEN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Answers::read(&utf16).unwrap().write(), FROZEN);
}

#[test]
fn other_files_are_refused_with_the_reason() {
    let refusal = |text: &str| Answers::parse(text).unwrap_err();
    assert!(refusal(&edited(FROZEN, "\"version\": 1", "\"version\": 2")).contains("version 2"));
    assert!(refusal(&edited(FROZEN, "\"always-inline\"", "4")).contains("a string or a list of strings"));
    assert!(refusal("{}").starts_with("not an answer file"));
    assert!(refusal(&FROZEN[..200]).contains("line"));
}

#[test]
fn a_merge_loses_no_answer_of_either_side() {
    let text = |text: Option<&str>| text.map(|text| Answer::Text(text.into()));
    let choices = [None, Some("a"), Some("b"), Some("c")];
    let mut entries = Vec::new();
    for (answer, accepted) in choices.iter().flat_map(|&answer| choices.map(|accepted| (answer, accepted))) {
        for other in [None, Some("d")] {
            let others = text(other).into_iter().collect();
            entries.push(Entry { answer: text(answer), accepted: text(accepted), others, hints: entries.len() % 3 });
        }
    }
    let file = |entry: &Entry| {
        let mut answers = Answers::default();
        *answers.entry("lesson", "id") = entry.clone();
        answers
    };
    let all = |entry: &Entry| entry.attempts().chain(&entry.others).cloned().collect::<Vec<_>>();
    for (ours, theirs) in entries.iter().flat_map(|ours| entries.iter().map(move |theirs| (ours, theirs))) {
        let mut merged = file(ours);
        merged.merge(file(theirs));
        let entry = merged.get("lesson", "id").unwrap().clone();
        assert!([ours, theirs].into_iter().flat_map(all).all(|it| all(&entry).contains(&it)), "{ours:?} {theirs:?}");
        assert_eq!(entry.accepted.is_some(), ours.accepted.is_some() || theirs.accepted.is_some());
        assert_eq!(entry.hints, ours.hints.max(theirs.hints));
        merged.merge(file(theirs));
        assert_eq!(all(merged.get("lesson", "id").unwrap()).len(), all(&entry).len(), "{ours:?} {theirs:?}");
    }
}
