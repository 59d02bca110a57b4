//! Clang on the page: the pane that offers it and shows it loading, and the link to its worker.

use super::hooks::{Same, listener};
use super::widgets::on;
use super::{Dispatch, glue};
use crate::files::Pairs;
use crate::state::{Action, Clang, ClangAction, ClangOrder, ClangStatus, Question};
use serde::Serialize;
use yew::prelude::*;

/// As `js/clang-worker.ts` takes it.
#[derive(Serialize)]
struct Job {
    files: Pairs,
    level: &'static str,
}

#[hook]
pub fn use_clang(clang: &Clang, question: Option<Question>, dispatch: &Dispatch) {
    let link = use_memo((), |()| {
        let on_event = listener(dispatch, |json| {
            let failed = |error: serde_json::Error| ClangStatus::Failed { reason: error.to_string() };
            Action::Clang(serde_json::from_str(&json).unwrap_or_else(|error| ClangAction::Status(failed(error))))
        });
        (glue::Clang::new(&on_event), on_event)
    });
    let owner = link.clone();
    use_effect_with((), move |()| move || owner.0.stop());
    let (adviser, dispatch) = (link.clone(), dispatch.clone());
    use_effect_with(question, move |question| {
        let on_answer = question.clone().map(|question| {
            let job = Job { files: question.files.pairs(), level: question.level.title().trim_start_matches("-O") };
            let answered =
                move |json: String| Action::Remarked(question.clone(), serde_json::from_str(&json).unwrap_or_default());
            let on_answer = listener(&dispatch, answered);
            adviser.0.consult(&serde_json::to_string(&job).expect("a job is plain data"), &on_answer);
            on_answer
        });
        move || {
            adviser.0.withdraw();
            drop(on_answer);
        }
    });
    use_effect_with(clang.order.clone().map(Same), move |order| {
        if let Some(Same(order)) = order {
            link.0.order(&serde_json::to_string(&**order).expect("an order is plain data"));
        }
    });
}

fn button(class: &'static str, title: &str, order: ClangOrder, dispatch: &Dispatch) -> Html {
    html! { <button {class} onclick={on(dispatch, Action::Clang(ClangAction::Order(order)))}>{ title }</button> }
}

fn megabytes(bytes: u32) -> u32 {
    (bytes + 500_000) / 1_000_000
}

/// Stands where the passes will be.
pub fn pane(clang: &Clang, dispatch: &Dispatch) -> Html {
    let (title, text, rest) = match &clang.status {
        ClangStatus::Unknown => ("Looking for Clang…", "", Html::default()),
        ClangStatus::Absent => (
            "This site was built without Clang",
            "So it cannot compile C++. Let Clang on your own machine write the IR, and paste that into the LLVM IR tab.",
            html! { <code>{ "clang++ -std=c++20 -S -emit-llvm -Xclang -disable-llvm-passes -g main.cpp" }</code> },
        ),
        &ClangStatus::Offered { bytes } => (
            "C++ needs Clang",
            "The real Clang 22 can run in this page. It turns your C++ into LLVM IR whose coroutines are still whole, \
             and the passes take it from there.",
            html! {
                <>
                    { button("primary", &format!("Load Clang ({} MB)", megabytes(bytes)), ClangOrder::Agree, dispatch) }
                    <p class="hint">
                        { "It comes from this site, once, and your browser keeps it. Your code stays on your machine." }
                    </p>
                </>
            },
        ),
        &ClangStatus::Loading { done, bytes } => (
            "Loading Clang",
            "You can edit meanwhile.",
            html! {
                <>
                    <progress aria-label="Download" value={done.to_string()} max={bytes.to_string()} />
                    <p class="hint">{ format!("{} of {} MB", megabytes(done), megabytes(bytes)) }</p>
                    { button("plain", "Cancel", ClangOrder::Remove, dispatch) }
                </>
            },
        ),
        ClangStatus::Failed { reason } => (
            "Clang did not load",
            "Check your connection, and try again.",
            html! { <><code>{ reason }</code>{ button("primary", "Try again", ClangOrder::Start, dispatch) }</> },
        ),
        ClangStatus::Ready => (
            "Clang is compiling",
            "It reads the library's headers first. Edits that keep the same includes are quicker.",
            html! { <progress aria-label="Compiling" /> },
        ),
    };
    html! {
        <section class="pane clang" aria-label="Clang">
            <div class="offer">
                <h2 aria-live="polite">{ title }</h2>
                <p>{ text }</p>
                { rest }
            </div>
        </section>
    }
}

/// For the source's bar.
pub fn controls(clang: &Clang, dispatch: &Dispatch) -> Html {
    let (class, title, order) = match clang.status {
        ClangStatus::Ready if clang.is_translating() => ("link overdue", "Restart Clang", ClangOrder::Start),
        ClangStatus::Ready => ("link hint", "Remove Clang", ClangOrder::Remove),
        _ => return html! { <span /> },
    };
    button(class, title, order, dispatch)
}
