#![no_main]

use coroscope_course::{Answers, read};

// A lesson's programs have targets of their own, and are not run here.
coroscope_fuzz_targets::text_target!(|bytes| {
    if let Err(problems) = read("lesson.md", bytes) {
        assert!(!problems.is_empty());
    }
    if let Ok(answers) = Answers::read(bytes) {
        assert_eq!(Answers::parse(&answers.write()), Ok(answers));
    }
});
