//! The contents page: the lessons, and how far the student has come in each.

use super::desk::{AnswerFile, LessonOpener};
use super::lesson::use_title;
use super::pieces::meter;
use super::room;
use crate::course::shelf::{Book, Shelf};
use crate::course::verdicts::Verdicts;
use crate::ui::app::COURSE;
use crate::ui::hooks::Same;
use crate::ui::widgets::{count, prose};
use coroscope_course::Answers;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub shelf: Rc<Shelf>,
    pub answers: Rc<Answers>,
    pub verdicts: Same<Verdicts>,
    /// Whether answers still wait for their verdicts, so that the progress may yet grow.
    pub is_marking: bool,
    /// The id in the address, which no lesson has.
    pub missing: Option<String>,
}

#[component]
pub fn Contents(Props { shelf, answers, verdicts, is_marking, missing }: &Props) -> Html {
    let page = use_node_ref();
    use_title(&page, "The course");
    let books: Vec<_> = (1..).zip(&shelf.books).collect();
    let exercises = shelf.books.iter().flat_map(|book| book.lesson.exercises()).count();
    let progress: Vec<_> = shelf.books.iter().map(|book| verdicts.0.progress(book, answers)).collect();
    let whole = progress.iter().fold((0, 0), |sum, (done, all)| (sum.0 + done, sum.1 + all));
    let reached = progress.iter().rposition(|&(done, _)| done > 0).unwrap_or_default();
    let next = (reached..books.len()).chain(0..reached).find(|&it| whole.0 == 0 || progress[it].0 < progress[it].1);
    html! {
        <main class="contents" ref={page}>
            <div class="cover">
                <h1 tabindex="-1">{ "The course" }</h1>
                <p class="lede">
                    { format!("{} and {}, ", count(books.len() as u64, "lesson"), count(exercises as u64, "exercise")) }
                    { "with the compiler running beside the text. Your answers are marked here, and stay in this browser." }
                </p>
                <div class="buttons">
                    if let Some(book) = next.map(|index| &shelf.books[index]) {
                        <a class="primary" href={address(book)}>
                            { format!("{}: {}", if whole.0 == 0 { "Begin" } else { "Go on" }, book.lesson.title) }
                        </a>
                    }
                    if whole.0 > 0 {
                        { meter(whole) }
                    }
                    if *is_marking {
                        <span class="hint patience">{ "Marking your answers…" }</span>
                    }
                </div>
            </div>
            <div class="parts">
                <div role="alert">
                    if let Some(id) = missing {
                        <p class="feedback false">{ "This course has no lesson " }<code>{ id }</code>{ "." }</p>
                    }
                    for (name, problems) in &shelf.rejects {
                        <div class="feedback false">
                            <p><b>{ format!("{name} cannot be read as a lesson.") }</b></p>
                            <ul>for problem in problems { <li>{ prose(problem) }</li> }</ul>
                        </div>
                    }
                </div>
                for part in books.chunk_by(|a, b| heading(a.1) == heading(b.1)) {
                    <section>
                        <h2>{ heading(part[0].1) }</h2>
                        <ol>{ for part.iter().map(|&(number, book)| entry(number, book, progress[number - 1])) }</ol>
                    </section>
                }
            </div>
            <div class="desk">
                <AnswerFile answers={answers.clone()} />
                <LessonOpener />
            </div>
        </main>
    }
}

fn heading(book: &Book) -> &str {
    book.lesson.part.as_deref().unwrap_or(if book.is_opened { "Opened here" } else { "Lessons" })
}

fn address(book: &Book) -> String {
    format!("{COURSE}/{}", book.lesson.id)
}

fn entry(number: usize, book: &Book, progress: (usize, usize)) -> Html {
    let (lesson, id) = (&book.lesson, book.lesson.id.clone());
    let is_done = progress.1 > 0 && progress.0 == progress.1;
    html! {
        <li>
            <a href={address(book)} class={classes!(is_done.then_some("done"))}>
                <span class="number" aria-hidden="true">{ if is_done { "✓".into() } else { number.to_string() } }</span>
                <b>{ &lesson.title }</b>
                <span class="gist">{ prose(&lesson.summary) }</span>
                if progress.0 > 0 {
                    { meter(progress) }
                } else if let Some(minutes) = lesson.minutes {
                    <span class="meter">{ format!("{minutes} min") }</span>
                }
            </a>
            if book.is_opened {
                <p class="hint">
                    { format!("From {} ", book.file.name) }
                    <button class="link" onclick={move |_| room().close(&id)}>{ "Remove" }</button>
                </p>
            }
        </li>
    }
}
