//! One lesson: its text, and the workbench that its links move. On a narrow screen the workbench covers the text.

use super::exercise::ExerciseCard;
use super::pieces::{Code, Prose, Question, UnsavedDocuments, meter, printed, traits};
use super::prediction::PredictionCard;
use super::{marker, room};
use crate::course::protocol::{Block, Exercise, Request, Response, Sight};
use crate::course::shelf::{Book, Shelf};
use crate::course::verdicts::Verdicts;
use crate::scene::{Layout, Mode, Scene, link};
use crate::ui::app::COURSE;
use crate::ui::glue;
use crate::ui::hooks::{Same, window};
use crate::ui::widgets::prose;
use crate::ui::workbench::Workbench;
use coroscope_course::Answers;
use std::rc::Rc;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub shelf: Rc<Shelf>,
    pub index: usize,
    pub answers: Rc<Answers>,
    pub verdicts: Same<Verdicts>,
}

#[component]
pub fn LessonPage(Props { shelf, index, answers, verdicts: Same(verdicts) }: &Props) -> Html {
    let book = &shelf.books[*index];
    let lesson = &book.lesson;
    // With a count, so that following the same link again brings the workbench back to it.
    let (scene, visits) = (use_state(|| None::<(Scene, u32)>), use_mut_ref(|| 0));
    let (is_covering, page) = (use_state_eq(|| false), use_node_ref());

    let stage = use_callback((Same(book.clone()), scene.setter()), move |sight, (Same(book), scene)| {
        let (scene, visits) = (scene.clone(), visits.clone());
        room().marker.ask(&Request::Show(book.file.clone(), sight), move |response| {
            let shown = match response {
                Response::Scene(fragment) => link::decode(&fragment).map_err(|error| error.to_string()),
                other => Err(marker::failure(other)),
            };
            *visits.borrow_mut() += 1;
            let visit = *visits.borrow();
            match shown {
                Ok(shown) => scene.set(Some((shown, visit))),
                Err(why) => room().tell(Some(("The workbench cannot go there.", why))),
            }
        });
    });
    let show = use_callback((stage.clone(), is_covering.setter()), |sight, (stage, is_covering)| {
        stage.emit(sight);
        is_covering.set(true);
    });
    use_effect_with((stage, lesson.opens), |(stage, opens)| opens.iter().for_each(|&it| stage.emit(Sight::Link(it))));
    use_title(&page, &lesson.title);
    let covering = is_covering.setter();
    use_effect_with((page.clone(), *is_covering), move |(page, is_covering)| {
        // Beside the text it covers nothing, and must not begin to when the window is narrowed.
        if page.cast().is_some_and(|page| !glue::cover(&page, *is_covering)) {
            covering.set(false);
        }
    });

    let follow = Callback::from({
        let show = show.clone();
        move |event: MouseEvent| {
            if let Some(link) = clicked_link(&event) {
                event.prevent_default();
                show.emit(Sight::Link(link));
            }
        }
    });
    let was_put_away = use_state_eq(|| false);
    let uncover = Callback::from({
        let (is_covering, was_put_away) = (is_covering.setter(), was_put_away.setter());
        move |_| {
            is_covering.set(false);
            was_put_away.set(true);
        }
    });
    let is_answered = |id: &str| answers.get(&lesson.id, id).is_some_and(|entry| entry.accepted.is_some());
    let blocks = lesson.unlocked(is_answered).map(|(index, _)| block(book, index, answers, verdicts, &show));
    let neighbour = |index: Option<usize>, way: &'static str| {
        let Some(Book { lesson, .. }) = index.and_then(|it| shelf.books.get(it)).map(Rc::as_ref) else {
            return html! {};
        };
        html! { <a class={way.to_lowercase()} href={format!("{COURSE}/{}", lesson.id)}><small>{ way }</small>{ &lesson.title }</a> }
    };
    html! {
        <main class={classes!("lesson", is_covering.then_some("covered"), scene.is_none().then_some("alone"))} ref={page}>
            <div class="reading">
                <nav class="running-head" aria-label="Course">
                    <a href={COURSE}>{ "Contents" }</a>
                    <span>{ format!("Lesson {} of {}", index + 1, shelf.books.len()) }</span>
                    { meter(verdicts.progress(book, answers)) }
                </nav>
                if scene.is_none() || (*was_put_away && !*is_covering) {
                    <UnsavedDocuments />
                }
                <article onclick={follow}>
                    <h1 tabindex="-1">{ &lesson.title }</h1>
                    if !lesson.summary.is_empty() {
                        <p class="lede">{ prose(&lesson.summary) }</p>
                    }
                    if book.is_opened {
                        <p class="hint">{ format!("Opened from {}. It is not part of this site.", book.file.name) }</p>
                    }
                    <>{ for blocks }</>
                    <nav class="onward" aria-label="Lessons">
                        { neighbour(index.checked_sub(1), "Previous") }
                        { neighbour(Some(index + 1), "Next") }
                    </nav>
                </article>
            </div>
            if let Some((scene, visit)) = (*scene).clone() {
                <section class="bench" aria-label="Workbench">
                    <button class="return" onclick={uncover}>{ "Back to the lesson" }</button>
                    <Workbench {scene} {visit} mode={Mode::Compact(Layout::default())} />
                </section>
            }
        </main>
    }
}

/// Names the window after a page, and starts reading it at its heading.
#[hook]
pub fn use_title(page: &NodeRef, title: &str) {
    use_effect_with((page.clone(), title.to_owned()), |(page, title)| {
        page.cast::<HtmlElement>().iter().for_each(glue::begin_at_heading);
        let document = window().document();
        let before = document.as_ref().map(|document| document.title()).unwrap_or_default();
        document.iter().for_each(|document| document.set_title(&format!("{title} · coroscope")));
        move || document.iter().for_each(|document| document.set_title(&before))
    });
}

fn clicked_link(event: &MouseEvent) -> Option<usize> {
    event.target_dyn_into::<Element>()?.closest("[data-show]").ok()??.get_attribute("data-show")?.parse().ok()
}

fn block(book: &Rc<Book>, index: usize, answers: &Answers, verdicts: &Verdicts, show: &Callback<Sight>) -> Html {
    let question = |id: &String| Question {
        book: Same(book.clone()),
        id: id.clone().into(),
        entry: answers.get(&book.lesson.id, id).cloned().unwrap_or_default(),
        show: show.clone(),
    };
    let blocks = &book.lesson.blocks;
    let content = match &blocks[index] {
        Block::Prose { markup, .. } => html! { <Prose markup={markup.clone()} /> },
        Block::Example { listing, link } => html! {
            <figure class="specimen">
                <figcaption>
                    <b>{ &listing.name }</b>
                    <span>{ traits(listing) }</span>
                    <button class="link" data-show={link.to_string()}>{ "Open in the workbench" }</button>
                </figcaption>
                <Code listing={listing.clone()} />
            </figure>
        },
        Block::Output(text) => printed("Output", text),
        Block::Prediction(it) => html! { <PredictionCard prediction={it.clone()} question={question(&it.id)} /> },
        Block::Exercise(it) => {
            let number = blocks[..=index].iter().filter(|block| matches!(block, Block::Exercise(_))).count();
            let solution = verdicts.solution(book, &it.id, answers).cloned();
            html! { <ExerciseCard exercise={Exercise::clone(it)} {number} {solution} question={question(&it.id)} /> }
        }
    };
    // What a card remembers holds for one revision.
    html! { <key={format!("{}-{index}", book.revision)}>{ content }</> }
}
