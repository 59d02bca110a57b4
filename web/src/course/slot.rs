//! The stored form of the answers, version 2: the parts that each have a key in the browser's storage.

use coroscope_course::Answers;

/// It holds the name as plain text.
const NAME_KEY: &str = "coroscope.student.v2";

/// The two ids follow as a JSON array, since an imported file's ids may hold any character. It holds the entry's JSON.
const ENTRY_PREFIX: &str = "coroscope.answer.v2.";

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Name,
    /// With the ids of the lesson and the question.
    Entry(String, String),
}

impl Slot {
    pub fn all(answers: &Answers) -> impl Iterator<Item = Slot> {
        let ids = answers.lessons.iter().flat_map(|(lesson, entries)| entries.keys().map(move |id| (lesson, id)));
        [Slot::Name].into_iter().chain(ids.map(|(lesson, id)| Slot::Entry(lesson.clone(), id.clone())))
    }

    pub fn of_key(key: &str) -> Option<Slot> {
        if key == NAME_KEY {
            return Some(Slot::Name);
        }
        let (lesson, id) = serde_json::from_str(key.strip_prefix(ENTRY_PREFIX)?).ok()?;
        Some(Slot::Entry(lesson, id))
    }

    pub fn key(&self) -> String {
        match self {
            Slot::Name => NAME_KEY.into(),
            Slot::Entry(lesson, id) => format!("{ENTRY_PREFIX}{}", serde_json::json!([lesson, id])),
        }
    }

    /// Gives answers that hold nothing but this slot.
    pub fn read(&self, text: &str) -> Option<Answers> {
        let mut answers = Answers::default();
        match self {
            Slot::Name => answers.student = text.into(),
            Slot::Entry(lesson, id) => *answers.entry(lesson, id) = serde_json::from_str(text).ok()?,
        }
        Some(answers)
    }

    /// Gives nothing if the slot is empty.
    pub fn write(&self, answers: &Answers) -> Option<String> {
        match self {
            Slot::Name => Some(answers.student.clone()).filter(|name| !name.is_empty()),
            Slot::Entry(lesson, id) => {
                answers.get(lesson, id).map(|entry| serde_json::to_string(entry).expect("an entry is plain data"))
            }
        }
    }

    pub fn differs(&self, a: &Answers, b: &Answers) -> bool {
        match self {
            Slot::Name => a.student != b.student,
            Slot::Entry(lesson, id) => a.get(lesson, id) != b.get(lesson, id),
        }
    }

    pub fn copy(&self, from: &Answers, to: &mut Answers) {
        match self {
            Slot::Name => to.student.clone_from(&from.student),
            Slot::Entry(lesson, id) => match from.get(lesson, id) {
                Some(entry) => to.entry(lesson, id).clone_from(entry),
                None => to.lessons.retain(|name, entries| {
                    if name == lesson {
                        entries.remove(id);
                    }
                    !entries.is_empty()
                }),
            },
        }
    }

    pub fn clear(&self, answers: &mut Answers) {
        self.copy(&Answers::default(), answers);
    }
}
