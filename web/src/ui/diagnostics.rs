//! Each problem with its places, its help and its fix, and on request the rule behind it.

use super::Dispatch;
use super::code::{Syntax, highlighted};
use super::widgets::{line_link, note, on, prose};
use crate::protocol::{Code, Explanation, Fix, Problem, Severity, Summary};
use crate::state::Action;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub summary: Rc<Summary>,
    /// Whether the problems are of the text as it now stands.
    pub current: bool,
    pub explaining: Option<usize>,
    pub explanation: Option<Rc<(Code, Explanation)>>,
    pub dispatch: Dispatch,
}

#[component]
pub fn Diagnostics(props: &Props) -> Html {
    html! {
        if props.summary.problems.is_empty() {
            <p class="empty">{ if props.current { "No problems." } else { "Not checked yet." } }</p>
        } else {
            <ul class="problems scroll">
                for (index, entry) in props.summary.problems.iter().enumerate() { { problem(index, entry, props) } }
            </ul>
        }
    }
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
                { listing(&problem.excerpt) }
            }
            if !problem.labels.is_empty() {
                <ul class="notes">for label in &problem.labels { <li>{ note(label, dispatch) }</li> }</ul>
            }
            if let Some(help) = &problem.help {
                <p><b>{ "Help: " }</b>{ prose(help) }</p>
            }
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

fn describe(fix: &Fix) -> String {
    match fix.replacement.trim() {
        "" => "Undo takes it back".into(),
        text => format!("Writes “{text}”; undo takes it back"),
    }
}

fn explanation(page: &Explanation) -> Html {
    html! {
        <div class="explanation">
            <h3>{ "The rule" }</h3>
            <p>{ prose(&page.rule) }</p>
            <h3>{ "Why" }</h3>
            <p>{ prose(&page.why) }</p>
            if let Some((wrong, right)) = &page.examples {
                <h3 class="wrong">{ "Wrong" }</h3>
                { listing(wrong) }
                <h3 class="right">{ "Right" }</h3>
                { listing(right) }
            }
        </div>
    }
}

fn listing(text: &str) -> Html {
    html! { <div class="quote">for line in text.lines() { <div>{ highlighted(line, Syntax::Llvm, None) }</div> }</div> }
}
