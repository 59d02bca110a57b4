//! `lesson check`: proves that lessons hold what they claim.

use crate::status::{Result, Status};
use crate::{course, terminal};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Prove that each example compiles, each link leads somewhere, each starter fails and each solution passes
    #[command(after_help = "Example:\n  coroscope lesson check assets/lessons")]
    Check {
        /// Lessons, or folders whose .md files are lessons
        #[arg(required = true, value_name = "DIR")]
        lessons: Vec<PathBuf>,
    },
}

pub fn run(Command::Check { lessons: paths }: &Command) -> Result<()> {
    let (lessons, malformed) = course::lessons(paths)?;
    course::report(&malformed);
    // A lesson that is checked by itself may link to those beside it.
    let folders = paths
        .iter()
        .filter(|path| path.is_file())
        .filter_map(|path| path.canonicalize().ok()?.parent().map(PathBuf::from));
    let beside = folders.flat_map(|folder| course::files(&folder, "md", 0).unwrap_or_default());
    let beside: Vec<_> =
        beside.filter_map(|path| course::lessons(&[path]).ok()).flat_map(|(lessons, _)| lessons).collect();
    let ids: Vec<_> = lessons.iter().chain(&beside).map(|lesson| lesson.id.as_str()).collect();
    let mut is_sound = malformed.is_empty();
    for lesson in &lessons {
        let problems = coroscope_course::check(lesson, &ids);
        course::report(&problems);
        is_sound &= problems.is_empty();
        if problems.is_empty() {
            let (exercises, predictions) = (lesson.exercises().count(), lesson.predictions().count());
            let file = terminal::harmless(lesson.file());
            terminal::show(&format!("{file}: ok (exercises: {exercises}, predictions: {predictions})\n"))?;
        }
    }
    if is_sound { Ok(()) } else { Err(Status::FAILED) }
}
