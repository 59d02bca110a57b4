use crate::edited;
use coroscope_course::{Answer, Answers, Entry};
use std::collections::HashSet;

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

    let mut flood = Answers::default();
    flood.entry("lesson", "id").merged = (0..1001).map(|number| Answer::Text(number.to_string())).collect();
    assert!(Answers::read(flood.write().as_bytes()).unwrap_err().contains("1000 merged answers to `id`"));
}

#[test]
fn a_merge_loses_no_answer_and_no_attempt_of_either_side() {
    let text = |text: Option<&str>| text.map(|text| Answer::Text(text.into()));
    let choices = [None, Some("a"), Some("b"), Some("c")];
    let mut entries = Vec::new();
    for (answer, accepted) in choices.iter().flat_map(|&answer| choices.map(|accepted| (answer, accepted))) {
        for (other, merged) in [(None, None), (Some("d"), None), (Some("e"), Some("e")), (None, Some("a"))] {
            let [others, merged] = [other, merged].map(|it| text(it).into_iter().collect());
            entries.push(Entry {
                answer: text(answer),
                accepted: text(accepted),
                others,
                merged,
                hints: entries.len() % 3,
            });
        }
    }
    let file = |entry: &Entry| {
        let mut answers = Answers::default();
        *answers.entry("lesson", "id") = entry.clone();
        answers
    };
    let all = |entry: &Entry| entry.versions().cloned().collect::<Vec<_>>();
    for (ours, theirs) in entries.iter().flat_map(|ours| entries.iter().map(move |theirs| (ours, theirs))) {
        let mut merged = file(ours);
        merged.merge(file(theirs));
        let entry = merged.get("lesson", "id").unwrap().clone();
        assert!([ours, theirs].into_iter().flat_map(all).all(|it| all(&entry).contains(&it)), "{ours:?} {theirs:?}");
        // So it earns the points if, and only if, one of its parts does, whichever answers are right.
        let attempts: HashSet<_> = ours.attempts().chain(theirs.attempts()).collect();
        assert_eq!(entry.attempts().collect::<HashSet<_>>(), attempts, "{ours:?} {theirs:?}");
        assert_eq!(Answers::parse(&merged.write()).as_ref(), Ok(&merged));
        assert_eq!(entry.accepted.is_some(), ours.accepted.is_some() || theirs.accepted.is_some());
        assert_eq!(entry.hints, ours.hints.max(theirs.hints));
        merged.merge(file(theirs));
        assert_eq!(all(merged.get("lesson", "id").unwrap()).len(), all(&entry).len(), "{ours:?} {theirs:?}");
    }
}
