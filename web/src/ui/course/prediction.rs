//! A question that is asked before the text gives its answer away. Any answer lets the student read on.

use super::pieces::{Prose, Question, folded, on_command_enter, printed, text_box};
use crate::course::protocol::{Answer, Guess, Marked, Prediction};
use crate::ui::widgets::prose;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub prediction: Prediction,
    pub question: Question,
}

#[component]
pub fn PredictionCard(Props { prediction, question }: &Props) -> Html {
    let given = question.entry.accepted.as_ref().map(Answer::text);
    let marked = use_state(|| None::<Result<Marked, String>>);
    let to_run = question.entry.accepted.clone().filter(|_| matches!(prediction.guess, Guess::Output(_)));
    let (asker, report) = (question.clone(), marked.setter());
    use_effect_with(to_run, move |answer| {
        if let Some(answer) = answer.clone() {
            asker.mark(answer, move |marked| report.set(Some(marked)));
        }
    });
    // The control that had the focus is gone once the question is answered.
    let (outcome, was_open) = (use_node_ref(), use_mut_ref(|| false));
    use_effect_with((outcome.clone(), given.is_some()), move |(outcome, is_answered)| {
        if was_open.replace(!is_answered) && *is_answered {
            outcome.cast::<web_sys::HtmlElement>().iter().for_each(|outcome| _ = outcome.focus());
        }
    });

    let draft = question.entry.answer.as_ref().map_or("", Answer::text);
    let submit =
        question.on(|entry, ()| entry.accepted = Some(entry.answer.clone().unwrap_or(Answer::Text(String::new()))));
    let form = match (&prediction.guess, given) {
        (Guess::Choice { choices, right }, _) => options(choices, *right, given, question),
        (Guess::Output(_), None) => text_box("What it will print", true, draft, &question.on_answer()),
        (Guess::Free, None) => text_box("Your prediction", false, draft, &question.on_answer()),
        (Guess::Free, Some(given)) => {
            html! { if !given.is_empty() { <blockquote class="said">{ given }</blockquote> } }
        }
        (Guess::Output(_), Some(given)) => html! {
            <div class="side-by-side">
                if !given.is_empty() {
                    { printed("You expected", given) }
                }
                if let Some(Ok(Marked { printed: Some(text), .. })) = &*marked {
                    { printed("It prints", text) }
                }
            </div>
        },
    };
    let is_right = match (&prediction.guess, given, &*marked) {
        (_, None | Some(""), _) => None,
        (Guess::Choice { right, .. }, Some(given), _) => Some(given.parse() == Ok(right + 1)),
        (.., Some(Ok(marked))) => Some(marked.feedback.passed),
        _ => None,
    };
    let is_typed = !matches!(prediction.guess, Guess::Choice { .. });
    // An import or another tab may have answered it while an answer was half typed here.
    let others = question.entry.versions().map(Answer::text);
    let others = others.filter(|it| is_typed && *it != given.unwrap_or(draft) && !it.trim().is_empty());
    html! {
        <section class="question predict" role="group" aria-label="Prediction" onkeydown={on_command_enter(submit.clone())}>
            <p class="kicker">{ "Predict" }</p>
            <Prose markup={prediction.question.clone()} />
            if let Guess::Output(Some(listing)) = &prediction.guess {
                { folded("The program", listing, true) }
            }
            { form }
            <>{ for others.map(|text| printed("You also wrote", text)) }</>
            if given.is_none() {
                <div class="buttons">
                    if is_typed {
                        <button class="primary" disabled={draft.trim().is_empty()} onclick={submit.reform(drop)}>{ "Answer" }</button>
                    }
                    <button class="link" onclick={submit.reform(drop)}>{ "I don’t know" }</button>
                    <span class="hint">{ "The text goes on once you answer." }</span>
                </div>
            }
            <div class="outcome" role="status" tabindex="-1" ref={outcome}>
                if let Some(is_right) = is_right {
                    <b class={if is_right { "good" } else { "bad" }}>{ if is_right { "Right." } else { "Not quite." } }</b>
                }
                if let Some(Err(why)) = &*marked {
                    <p class="bad">{ prose(why) }</p>
                }
                if let Some(markup) = prediction.explanation.clone().filter(|_| given.is_some()) {
                    <Prose {markup} />
                }
            </div>
        </section>
    }
}

/// A choice is stored as its number, from 1.
fn options(choices: &[String], right: usize, given: Option<&str>, question: &Question) -> Html {
    let option = |(index, markup): (usize, &String)| {
        let number = (index + 1).to_string();
        let words = html! { <Prose markup={markup.clone()} /> };
        let Some(given) = given else {
            let answer = Some(Answer::Text(number));
            let onclick =
                question.on(move |entry, _| (entry.answer, entry.accepted) = (answer.clone(), answer.clone()));
            return html! { <li><button class="option" {onclick}>{ words }</button></li> };
        };
        let (class, note) = match (index == right, number == given) {
            (true, true) => ("true", "Your answer"),
            (true, false) => ("true", "The answer"),
            (false, true) => ("false", "Your answer"),
            (false, false) => ("passed-over", ""),
        };
        html! { <li><div class={classes!("option", class)}>{ words }<small>{ note }</small></div></li> }
    };
    html! { <ol class="options">{ for choices.iter().enumerate().map(option) }</ol> }
}
