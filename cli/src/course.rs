//! Finds and reads the files of a course, for `lesson check` and `grade`.

use crate::status::{Result, Status};
use crate::{input, terminal};
use coroscope_course::{LESSON_BYTES, Lesson, Problem};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

/// How far below a given folder answer files are looked for. A learning platform makes a folder for each student.
pub const ANSWER_DEPTH: usize = 4;

/// The path itself, or the files with this extension in that folder and `depth` levels of folders below it, by name.
pub fn files(path: &Path, extension: &str, depth: usize) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut found = Vec::new();
    for entry in fs::read_dir(path)? {
        let path = entry?.path();
        if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
            continue;
        } else if path.is_dir() && depth > 0 {
            // A folder that cannot be listed is reported as a file that cannot be read.
            found.extend(files(&path, extension, depth - 1).unwrap_or_else(|_| vec![path]));
        } else if path.is_file() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension)) {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}

pub fn unreadable(path: &Path, error: &io::Error) -> Status {
    Status::FAILED.because(format_args!("cannot read {}: {error}", path.display()))
}

/// The lessons that are well formed, and what is wrong with the others.
pub fn lessons(paths: &[PathBuf]) -> Result<(Vec<Lesson>, Vec<Problem>)> {
    let (mut lessons, mut problems) = (Vec::<Lesson>::new(), Vec::new());
    for given in paths {
        let files = files(given, "md", 0).map_err(|error| unreadable(given, &error))?;
        if files.is_empty() {
            return Err(
                Status::FAILED.because(format_args!("{} holds no lesson: no file ends in .md", given.display()))
            );
        }
        for path in files {
            let file = path.display().to_string();
            let bytes = input::read_file(&path, LESSON_BYTES).map_err(|error| unreadable(&path, &error))?;
            match coroscope_course::read(&file, &bytes) {
                Ok(lesson) => match lessons.iter().find(|other| other.id == lesson.id) {
                    Some(other) => {
                        let message = format!("the id `{}` is also that of {}", lesson.id, other.file());
                        problems.push(Problem { file, line: 1, column: 1, message });
                    }
                    None => lessons.push(lesson),
                },
                Err(found) => problems.extend(found),
            }
        }
    }
    Ok((lessons, problems))
}

pub fn report(problems: &[Problem]) {
    for problem in problems {
        Status::FAILED.because(terminal::harmless(&problem.to_string()));
    }
}
