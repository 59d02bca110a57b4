//! Each problem with its places, its help and its fix, and on request the rule behind it.

use super::Dispatch;
use super::code::{Syntax, highlighted};
use super::rail::verdict;
use super::widgets::{line_link, note, on, prose};
use crate::protocol::{Chapter, CheckReport, Code, Culprit, Explanation, Fix, Note, Problem, Severity, Stop};
use crate::state::Action;
use coroscope_driver::Language;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub problems: Rc<[Problem]>,
    pub note: Option<String>,
    pub check: Option<Rc<CheckReport>>,
    pub language: Language,
    /// Whether the problems are of the text as it now stands.
    pub current: bool,
    pub explaining: Option<usize>,
    pub explanation: Option<Rc<(Code, Explanation)>>,
    pub dispatch: Dispatch,
}

#[component]
pub fn Diagnostics(props: &Props) -> Html {
    html! {
        <div class="scroll" tabindex="0" role="group" aria-label="Problems">
            if let Some(check) = &props.check {
                <div class="problem finding">
                    <h2>{ "Stage check: " }{ verdict(check) }</h2>
                    <p>{ prose(&check.detail) }</p>
                    { for check.culprit.as_ref().map(|culprit| culprit_link(culprit, &props.dispatch)) }
                </div>
            }
            if props.problems.is_empty() {
                <p class="empty">{ if props.current { "No problems." } else { "Not checked yet." } }</p>
            } else {
                <ul>for (index, entry) in props.problems.iter().enumerate() { { problem(index, entry, props) } }</ul>
            }
            if let Some(note) = props.note.as_ref().filter(|_| props.current) {
                <div class="problem finding"><p><b>{ "Note: " }</b>{ prose(note) }</p></div>
            }
        </div>
    }
}

fn culprit_link(Culprit { stage, function }: &Culprit, dispatch: &Dispatch) -> Html {
    let (stop, name, dispatch) = (Stop::from(*stage), function.as_ref().map(|it| it.name.clone()), dispatch.clone());
    let onclick =
        move |_| name.clone().map(Action::Open).into_iter().chain([Action::Go(stop)]).for_each(|it| dispatch.emit(it));
    let words = function.as_ref().map_or("Go to that stage".into(), |it| format!("Show what it does to {}", it.label));
    html! { <p><button class="link" {onclick}>{ words }</button></p> }
}

fn problem(index: usize, problem: &Problem, props: &Props) -> Html {
    let dispatch = &props.dispatch;
    let open = props.explaining == Some(index);
    let page = props.explanation.as_deref().filter(|(code, _)| open && *code == problem.code);
    let severity = if problem.severity == Severity::Error { "error" } else { "warning" };
    html! {
        <li class={classes!("problem", severity)}>
            <p class="facts">
                <b>{ severity }</b><code>{ problem.code.name() }</code>{ line_link(problem.from.line, dispatch) }
            </p>
            <h2>{ prose(&problem.message) }</h2>
            if !problem.excerpt.is_empty() {
                { listing(&problem.excerpt, props.language) }
            }
            { account(problem, dispatch) }
            <p class="actions">
                if let Some(fix) = &problem.fix {
                    <button
                        class="primary"
                        title={describe(fix)}
                        disabled={!props.current}
                        onclick={on(dispatch, Action::ApplyFix(fix.clone()))}
                    >
                        { "Fix it" }
                    </button>
                }
                <button
                    class="plain"
                    aria-expanded={open.to_string()}
                    onclick={on(dispatch, Action::Explain((!open).then_some(index)))}
                >
                    { "Explain the rule" }
                </button>
            </p>
            if let Some((_, page)) = page {
                { explanation(page) }
            }
        </li>
    }
}

/// A problem's other places, its story if it comes of a run, and what to do about it.
pub fn account(problem: &Problem, dispatch: &Dispatch) -> Html {
    let is_told =
        |label: &&Note| problem.story.iter().flat_map(|it| it.calls.first()).any(|call| call.lines == label.lines);
    let labels: Vec<&Note> = problem.labels.iter().filter(|label| !is_told(label)).collect();
    let lead = match problem.code {
        Code::BrokenAttribute => "Why it matters: ",
        _ if problem.story.is_empty() => "Help: ",
        _ => "Cure: ",
    };
    html! {
        <>
            if !problem.story.is_empty() {
                <ol class="chapters">for it in &problem.story { { chapter(it, dispatch) } }</ol>
            }
            if !labels.is_empty() {
                <ul class="notes">for label in labels { <li>{ note(label, dispatch) }</li> }</ul>
            }
            if let Some(help) = &problem.help {
                <p><b>{ lead }</b>{ prose(help) }</p>
            }
        </>
    }
}

/// The innermost call is always shown, and the others on request.
fn chapter(Chapter { text, calls }: &Chapter, dispatch: &Dispatch) -> Html {
    html! {
        <li>
            { prose(text) }
            if let [innermost, outer @ ..] = &calls[..] {
                { " " }{ note(innermost, dispatch) }
                if !outer.is_empty() {
                    <details>
                        <summary>{ format!("{} more", outer.len()) }</summary>
                        for call in outer { <p>{ note(call, dispatch) }</p> }
                    </details>
                }
            }
        </li>
    }
}

fn describe(fix: &Fix) -> String {
    match fix.replacement.trim() {
        "" => "Undo takes it back".into(),
        text => format!("Writes “{text}”; undo takes it back"),
    }
}

fn explanation(page: &Explanation) -> Html {
    let example = |text| listing(text, Language::of(text).unwrap_or(Language::Llvm));
    html! {
        <div class="explanation">
            <h3>{ "The rule" }</h3>
            <p>{ prose(&page.rule) }</p>
            <h3>{ "Why" }</h3>
            <p>{ prose(&page.why) }</p>
            if let Some((wrong, right)) = &page.examples {
                <h3 class="wrong">{ "Wrong" }</h3>
                { example(wrong) }
                <h3 class="right">{ "Right" }</h3>
                { example(right) }
            }
        </div>
    }
}

fn listing(text: &str, language: Language) -> Html {
    let syntax = Syntax::of(language);
    html! { <div class="quote">for line in text.lines() { <div>{ highlighted(line, syntax, None) }</div> }</div> }
}
