//! An exercise: its form, what the marker says of the answer, and its hints.

use super::editor::AnswerEditor;
use super::pieces::{Prose, Question, folded, on_command_enter, printed, text_box};
use super::{forms, room};
use crate::course::protocol::{Answer, Exercise, Form, Marked, Sight, Squiggle};
use crate::ui::widgets::{Window, prose, use_window};
use coroscope_course::Note;
use yew::prelude::*;

/// A longer program is folded away at first, if the student need not read it to answer.
const LONG_LINES: usize = 24;

/// How many other versions are listed until the student asks for more.
const VERSIONS: usize = 50;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub exercise: Exercise,
    /// Among the lesson's exercises, from 1.
    pub number: usize,
    /// The attempt that earns its points, if one does.
    pub solution: Option<Answer>,
    pub question: Question,
}

#[component]
pub fn ExerciseCard(Props { exercise, number, solution, question }: &Props) -> Html {
    let (entry, is_busy) = (&question.entry, use_state(|| false));
    let last = use_state(|| None::<(Answer, Result<Marked, String>)>);
    let answer = shown_answer(exercise, entry.answer.as_ref());
    let is_solved = solution.is_some();
    let is_current = last.as_ref().is_some_and(|(marked, _)| *marked == answer);

    // The last verdict helps with edits of the answer that it judged. It says nothing of one that replaced it.
    let (edited, was_tried) = (use_mut_ref(|| None::<Answer>), use_state_eq(|| false));
    let is_replaced = last.is_some() && !is_current && edited.borrow().as_ref() != Some(&answer);
    let forget = last.setter();
    use_effect_with(is_replaced, move |&is_replaced| {
        if is_replaced {
            forget.set(None);
        }
    });
    let on_answer = question.on_answer().reform({
        let edited = edited.clone();
        move |answer: Answer| edited.borrow_mut().insert(answer).clone()
    });
    let verdict = last.as_ref().filter(|_| !is_replaced).map(|(_, marked)| marked);
    let marked = verdict.and_then(|marked| marked.as_ref().ok());

    let check = Callback::from({
        let (question, answer, last, is_busy) = (question.clone(), answer.clone(), last.setter(), is_busy.clone());
        let (was_tried, edited) = (was_tried.setter(), edited.clone());
        move |()| {
            if *is_busy {
                return;
            }
            is_busy.set(true);
            was_tried.set(true);
            edited.take();
            let (asker, answer, last, is_busy) = (question.clone(), answer.clone(), last.clone(), is_busy.setter());
            question.mark(answer.clone(), move |marked| {
                if marked.as_ref().is_ok_and(|marked| marked.feedback.passed) {
                    asker.write(|entry| entry.accept(answer.clone()));
                }
                last.set(Some((answer, marked)));
                is_busy.set(false);
            });
        }
    });
    let driver = marked.and_then(|marked| marked.feedback.driver).unwrap_or_default();
    let sight = Sight::Exercise { id: exercise.id.clone(), answer: answer.clone(), driver };
    let show = question.show.reform(move |_| sight.clone());
    let is_program = matches!(exercise.form, Form::Editor { .. });
    // Where the workbench would give the answer away, it comes after a first try.
    let may_show = is_solved || *was_tried || is_program || matches!(exercise.form, Form::Order(_));
    let squiggles = marked.filter(|_| is_current).into_iter().flat_map(|it| it.squiggles.iter().flatten().cloned());
    let hints = &exercise.hints[..entry.hints.min(exercise.hints.len())];
    let window = use_window(VERSIONS);
    let title = format!("exercise-{}", exercise.id);

    html! {
        <section class={classes!("question", is_solved.then_some("solved"))} aria-labelledby={title.clone()} onkeydown={on_command_enter(check.clone())}>
            <p class="kicker">{ format!("Exercise {number}") } if is_solved { <span>{ "Solved" }</span> }</p>
            <h3 id={title}>{ &exercise.title }</h3>
            <Prose markup={exercise.prompt.clone()} />
            { form(exercise, &answer, squiggles.collect(), question, on_answer) }
            <div class="buttons">
                <button class="primary" aria-disabled={is_busy.to_string()} onclick={check.reform(drop)}>{ "Check" }</button>
                if hints.len() < exercise.hints.len() {
                    <button class="plain" onclick={question.on(|entry, _| entry.hints += 1)}>
                        { if hints.is_empty() { "Hint" } else { "Next hint" } }
                    </button>
                }
                if may_show {
                    <button class="link" onclick={show}>{ if is_program { "Try a copy in the workbench" } else { "Open in the workbench" } }</button>
                }
                if *is_busy {
                    <button class="link patience" onclick={|_| room().marker.stop()}>{ "Stop" }</button>
                }
            </div>
            <div role="status" class={classes!((!is_current || *is_busy).then_some("stale"))}>
                if verdict.is_some() && !is_current {
                    <p class="hint">{ "You have changed your answer since this was said of it:" }</p>
                }
                { verdict.map(feedback) }
            </div>
            <div aria-live="polite">
                for (index, hint) in hints.iter().enumerate() {
                    <div class="clue">
                        <b>{ format!("Hint {} of {}", index + 1, exercise.hints.len()) }</b>
                        <Prose markup={hint.clone()} />
                    </div>
                }
            </div>
            if let Some(markup) = exercise.explanation.clone().filter(|_| is_solved) {
                <div class="outcome"><Prose {markup} /></div>
            }
            { versions(exercise, &answer, solution.as_ref(), question, &window) }
        </section>
    }
}

/// A teacher may have changed the passes to order since they were answered.
fn shown_answer(exercise: &Exercise, stored: Option<&Answer>) -> Answer {
    let fits = |answer: &&Answer| match &exercise.form {
        Form::Order(passes) => {
            answer.list().len() == passes.len() && passes.iter().all(|it| answer.list().contains(it))
        }
        _ => true,
    };
    stored.filter(fits).cloned().unwrap_or_else(|| exercise.blank())
}

fn form(
    exercise: &Exercise,
    answer: &Answer,
    squiggles: Vec<Squiggle>,
    question: &Question,
    on_answer: Callback<Answer>,
) -> Html {
    let program = &exercise.program;
    let is_short = program.text.lines().count() <= LONG_LINES;
    let (is_open, control) = match &exercise.form {
        Form::Output => (true, text_box("What it prints", true, answer.text(), &on_answer)),
        Form::Ticks(choices) => (true, forms::ticks(choices, answer.list(), &on_answer)),
        Form::Order(_) => (is_short, forms::order(answer.list(), &on_answer)),
        Form::Pick(passes) => (is_short, forms::pick(&question.id, passes, answer.text(), &on_answer)),
        Form::Editor { reference, context, drivers } => {
            let (language, text) = (program.language.clone(), answer.text().to_owned());
            let (asker, starter) = (question.clone(), program.text.clone());
            let latest = move |()| asker.latest().map_or_else(|| starter.clone(), |answer| answer.text().into());
            return html! {
                <>
                    { reference.as_ref().map(|listing| folded("The coroutine", listing, true)) }
                    <AnswerEditor {language} {text} {latest} {squiggles} {on_answer} />
                    { folded(&format!("The first of {drivers} programs that call yours"), context, false) }
                </>
            };
        }
    };
    html! { <>{ folded("The program", program, is_open) }{ control }</> }
}

fn feedback(marked: &Result<Marked, String>) -> Html {
    let Marked { feedback, squiggles, .. } = match marked {
        Ok(marked) => marked,
        Err(why) => return html! { <div class="feedback"><p><b>{ "Not marked. " }</b>{ prose(why) }</p></div> },
    };
    let note = |(note, squiggle): (&Note, &Option<Squiggle>)| {
        html! {
            <li>
                <b>{ squiggle.as_ref().map_or("Outside your text: ".into(), |it| format!("Line {}: ", it.from.line)) }</b>
                { prose(&note.message) }
                if let Some(help) = &note.help { <small>{ prose(help) }</small> }
            </li>
        }
    };
    html! {
        <div class={classes!("feedback", if feedback.passed { "true" } else { "false" })}>
            <p>
                <b>{ if feedback.passed { "Right. " } else { "Not yet. " } }</b>
                { prose(&feedback.message) }
                if let Some(driver @ 1..) = feedback.driver {
                    { format!(" That is under caller {}, which the workbench will show.", driver + 1) }
                }
            </p>
            if !feedback.notes.is_empty() {
                <ul>{ for feedback.notes.iter().zip(squiggles).map(note) }</ul>
            }
            if let Some([expected, found]) = &feedback.outputs {
                <div class="side-by-side">{ printed("Expected", expected) }{ printed("Yours", found) }</div>
            }
        </div>
    }
}

/// The ways back: to the start, to the answer that passed, and to those that were set aside, the latest first.
fn versions(
    exercise: &Exercise,
    answer: &Answer,
    solution: Option<&Answer>,
    question: &Question,
    window: &Window,
) -> Html {
    let (entry, blank) = (&question.entry, exercise.blank());
    let restore = |title: String, other: &Answer| {
        let (other, blank) = (other.clone(), blank.clone());
        let onclick = question.on(move |entry, _| entry.replace(Some(other.clone()).filter(|it| *it != blank)));
        html! { <button class="link" {onclick}>{ title }</button> }
    };
    let start =
        Some(&blank).filter(|_| matches!(exercise.form, Form::Editor { .. })).map(|it| ("Start again".into(), it));
    let passed = solution.map(|it| ("Back to the answer that passed".into(), it));
    let others = entry.versions().filter(|&it| Some(it) != solution && *it != blank && it != answer);
    let mut others: Vec<_> = (1..).zip(others).map(|(number, it)| (format!("Other version {number}"), it)).collect();
    others.reverse();
    let ways: Vec<_> = start.into_iter().chain(passed).filter(|(_, it)| *it != answer).chain(others).collect();
    html! {
        if !ways.is_empty() {
            <p class="versions">
                <>{ for window.of(&ways).iter().map(|(title, it)| restore(title.clone(), it)) }</>
                { window.more(&ways) }
            </p>
        }
    }
}
