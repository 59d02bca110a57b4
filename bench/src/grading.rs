//! The time that `coroscope grade` takes for a class of 200.

use crate::process::Scratch;
use crate::words;
use serde_json::Value;
use std::io::{Error, Result};
use std::time::Instant;

const STUDENTS: usize = 200;
const LESSON: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/course/frozen-v1.md");
const ANSWERS: &str = include_str!("../../tests/course/frozen-v1.json");

/// No two students' programs are the same text, so each is marked. Every tenth student has an endless one.
pub fn report(scratch: &Scratch, command: &str) -> Result<()> {
    let class = scratch.path("class");
    std::fs::create_dir_all(&class)?;
    for student in 0..STUDENTS {
        let text = if student % 10 == 0 { ANSWERS.replace("yield n;", "while true {}") } else { ANSWERS.into() };
        let mut file: Value = serde_json::from_str(&text)?;
        for (id, key, comment) in [("shrink", "accepted", "//"), ("elide", "answer", "//"), ("split", "answer", ";")] {
            let answer = &mut file["lessons"]["frozen"][id][key];
            *answer = format!("{}{comment} {student}\n", answer.as_str().unwrap_or_default()).into();
        }
        std::fs::write(format!("{class}/{student}.json"), file.to_string())?;
    }
    let start = Instant::now();
    let done = scratch.run(&words![command, "grade", LESSON, class])?;
    let seconds = start.elapsed().as_secs_f64();
    let with_points = |points| done.stdout.lines().filter(|row| row.split(',').nth(2) == Some(points)).count();
    if [with_points("7"), with_points("5")] != [STUDENTS - STUDENTS / 10, STUDENTS / 10] {
        return Err(Error::other("the class did not get the marks that it should"));
    }
    let figure = format!("seconds to grade {STUDENTS} answer files");
    println!("{figure:<36}{seconds:6.2}   {:.2} of CPU, {} MiB", done.cpu_seconds, done.peak_bytes >> 20);
    Ok(())
}
