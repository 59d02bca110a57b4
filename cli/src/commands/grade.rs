//! `grade`: marks a class's answer files afresh, into one row of CSV each.

use crate::output::Output;
use crate::pool::{self, Failure};
use crate::status::{Result, Status};
use crate::{course, input, terminal};
use coroscope_course::{Answer, Answers, Exercise, Lesson, Rubric};
use indicatif::{ProgressBar, ProgressStyle};
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::time::Duration;

/// Runs have budgets of steps, so only a fault in the compiler can take this long.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Args {
    /// A lesson, or a folder whose .md files are lessons
    lessons: PathBuf,
    /// Exported answer files, or folders with such .json files in them or below them
    #[arg(required = true)]
    answers: Vec<PathBuf>,
    /// Write the CSV here, and not to standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

struct Column<'a> {
    lesson: &'a Lesson,
    exercise: &'a Exercise,
}

/// One answer file.
#[derive(Default)]
struct Row {
    file: String,
    student: String,
    /// For each column, the jobs that mark its attempts. A file that cannot be read has no cells.
    cells: Vec<Vec<usize>>,
    notes: Vec<String>,
}

/// The number of each distinct answer to each column.
type Jobs = HashMap<(usize, Answer), usize>;

type Passed = std::result::Result<bool, Failure>;

pub fn run(args: &Args) -> Result<()> {
    let (lessons, problems) = course::lessons(std::slice::from_ref(&args.lessons))?;
    if !problems.is_empty() {
        course::report(&problems);
        return Err(Status::FAILED);
    }
    let answers = answer_files(&args.answers)?;
    let lesson_files = course::files(&args.lessons, "md", 0).map_err(|it| course::unreadable(&args.lessons, &it))?;
    let output = Output::new(args.output.as_deref(), lesson_files.iter().chain(&answers))?;
    let columns = lessons.iter().flat_map(|lesson| lesson.exercises().map(move |exercise| Column { lesson, exercise }));
    let columns: Vec<_> = columns.collect();
    let rubrics = columns.iter().map(Column::rubric).collect::<Result<_>>()?;
    let mut jobs = Jobs::new();
    let rows: Vec<_> = answers.iter().map(|path| Row::read(path, &columns, &mut jobs)).collect();
    let results = mark(rubrics, jobs);
    output.write(&table(&columns, &rows, &results))?;
    let unread = rows.iter().filter(|row| row.cells.len() < columns.len()).count();
    if unread > 0 {
        terminal::note(format_args!(
            "warning: {unread} of {} files cannot be read; see the column `notes`\n",
            rows.len()
        ));
    }
    Ok(())
}

fn answer_files(given: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in given {
        let found = path.metadata().and_then(|_| course::files(path, "json", course::ANSWER_DEPTH));
        files.extend(found.map_err(|error| course::unreadable(path, &error))?);
    }
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
    if files.is_empty() {
        Err(Status::FAILED.because("there is no answer file: no file ends in .json"))
    } else {
        Ok(files)
    }
}

impl Column<'_> {
    fn name(&self) -> String {
        format!("{}/{}", self.lesson.id, self.exercise.id)
    }

    fn rubric(&self) -> Result<Rubric> {
        let broken =
            |why: String| format!("the exercise {} cannot be marked: {}", self.name(), terminal::harmless(&why));
        Rubric::new(self.exercise).map_err(|why| Status::FAILED.because(broken(why)))
    }
}

impl Row {
    fn read(path: &std::path::Path, columns: &[Column], jobs: &mut Jobs) -> Row {
        let file = path.display().to_string();
        let bytes = input::read_file(path, Answers::FILE_BYTES).map_err(|error| format!("cannot be read: {error}"));
        let answers = match bytes.and_then(|bytes| Answers::read(&bytes)) {
            Ok(answers) => answers,
            Err(why) => return Row { file, notes: vec![why], ..Row::default() },
        };
        let cell = |(index, column): (usize, &Column)| {
            let attempts = answers.get(&column.lesson.id, &column.exercise.id).into_iter().flat_map(|it| it.attempts());
            let job = |answer: &Answer| {
                let next = jobs.len();
                *jobs.entry((index, answer.clone())).or_insert(next)
            };
            attempts.map(job).collect()
        };
        let cells: Vec<Vec<_>> = columns.iter().enumerate().map(cell).collect();
        let is_foreign = cells.iter().all(Vec::is_empty);
        let notes = is_foreign.then(|| "answers none of these exercises".into()).into_iter().collect();
        Row { file, student: answers.student, cells, notes }
    }

    fn record(&self, columns: &[Column], results: &[Passed]) -> Vec<String> {
        let (mut notes, mut points) = (self.notes.clone(), Vec::new());
        for (column, jobs) in columns.iter().zip(&self.cells) {
            let passed = jobs.iter().any(|&job| results[job] == Ok(true));
            let failure = jobs.iter().find_map(|&job| results[job].err()).filter(|_| !passed);
            notes.extend(failure.map(|failure| match failure {
                Failure::Panicked => format!("{} met a fault in coroscope; mark it by hand", column.name()),
                Failure::TimedOut => format!("{} took too long to compile; mark it by hand", column.name()),
            }));
            points.push((!jobs.is_empty()).then_some(if passed { column.exercise.points } else { 0 }));
        }
        let total = (points.len() == columns.len()).then(|| points.iter().flatten().sum());
        points.resize(columns.len(), None);
        let most = columns.iter().map(|column| column.exercise.points).sum();
        let numbers =
            [total, Some(most)].into_iter().chain(points).map(|it| it.map_or(String::new(), |n| n.to_string()));
        [inert(&self.student), inert(&self.file)].into_iter().chain(numbers).chain([inert(&notes.join(". "))]).collect()
    }
}

fn mark(rubrics: Vec<Rubric>, jobs: Jobs) -> Vec<Passed> {
    let mut jobs: Vec<_> = jobs.into_iter().collect();
    jobs.sort_by_key(|&(_, number)| number);
    let style = ProgressStyle::with_template("marking {wide_bar} {pos}/{len} answers, {eta} left");
    let bar = ProgressBar::new(jobs.len() as u64).with_style(style.expect("the template is well formed"));
    let count = jobs.len();
    let job = move |index: usize| {
        let ((column, answer), _) = &jobs[index];
        rubrics[*column].mark(answer).passed
    };
    let results = pool::run(count, PATIENCE, job, || bar.inc(1));
    bar.finish_and_clear();
    results
}

fn table(columns: &[Column], rows: &[Row], results: &[Passed]) -> Vec<u8> {
    let names = columns.iter().map(|column| inert(&column.name()));
    let head = ["student", "file", "points", "of"].map(String::from).into_iter().chain(names).chain(["notes".into()]);
    let mut writer = csv::Writer::from_writer(Vec::new());
    for record in [head.collect()].into_iter().chain(rows.iter().map(|row| row.record(columns, results))) {
        writer.write_record::<Vec<String>, _>(record).expect("all rows are of one length");
    }
    let table = writer.into_inner().expect("memory takes all that is written");
    // Without this mark, Excel reads a name with an accent in a legacy code page.
    if table.is_ascii() { table } else { ["\u{feff}".as_bytes(), &table].concat() }
}

/// Text that no spreadsheet takes for a formula, though it cut cells at semicolons, and that steers no terminal.
fn inert(text: &str) -> String {
    let text: String = terminal::harmless(text).chars().take(1000).collect();
    let starts_formula = |part: &str| {
        part.trim_start_matches([' ', '"']).trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let part = |part: &str| if starts_formula(part) { format!("'{part}") } else { part.into() };
    text.split(';').map(part).collect::<Vec<_>>().join(";")
}
