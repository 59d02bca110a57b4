//! The page's components. Data comes down as properties, and goes up as [`Action`]s.

mod code;
mod diagnostics;
mod editor;
mod frame;
mod glue;
mod hooks;
mod listing;
mod output;
mod pickers;
mod rail;
mod reference;
mod story;
mod widgets;

use crate::protocol::{Severity, Tab, View};
use crate::settings::Language;
use crate::state::{Action, Choice, End, Limits, RunEvent, Side, State};
use diagnostics::Diagnostics;
use editor::Editor;
use listing::ListingView;
use output::Output;
use pickers::{FunctionPicker, TextPicker, settings_pickers};
use rail::Rail;
use reference::Reference;
use std::rc::Rc;
use story::StoryView;
use widgets::{count, on, tab};
use yew::prelude::*;

type Dispatch = Callback<Action>;

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<State>, action: Action) -> Rc<State> {
        Rc::new(Rc::unwrap_or_clone(self).after(action))
    }
}

#[component]
pub fn App() -> Html {
    let state = use_reducer(|| State::new(hooks::saved_texts().unwrap_or_default()));
    let dispatch = use_callback(state.dispatcher(), |action, dispatcher| dispatcher.dispatch(action));
    hooks::use_compiler(state.asked.clone(), &dispatch);
    hooks::use_runner(state.run.as_deref(), &dispatch);
    hooks::use_shortcuts(&dispatch);
    let saved = hooks::use_saving(&state.texts, &dispatch);
    let missing = use_memo((), |()| glue::missing_features());

    html! {
        <>
            { header(&state, &dispatch) }
            <div class="banners" role="alert">
                if let Some(reason) = &state.crash {
                    <p>
                        <b>{ "The compiler crashed. " }</b>
                        { "That is a fault of coroscope's. Your text is kept, and your next edit starts it again. " }
                        <button class="link" onclick={on(&dispatch, Action::Retry)}>{ "Start it now" }</button>
                        <code>{ &**reason }</code>
                    </p>
                }
                if !missing.is_empty() {
                    <p>
                        <b>{ format!("This browser lacks WebAssembly {}. ", missing.join(" and ")) }</b>
                        { "You can step through every pass, but programs that need them run only in a newer browser." }
                    </p>
                }
                if !saved {
                    <p><b>{ "This browser would not save your text. " }</b>{ "Copy it before you leave the page." }</p>
                }
            </div>
            <Rail
                view={state.view.clone()}
                check={state.check.clone()}
                stop={state.selection.stop}
                stale={state.is_blank()}
                dispatch={&dispatch}
            />
            <main>
                { source_pane(&state, &dispatch) }
                <Output run={state.run.clone()} input={state.input()} dispatch={&dispatch} />
                if state.reference {
                    <Reference dispatch={&dispatch} />
                } else {
                    { listing_pane(&state, &dispatch) }
                    { side_pane(&state, &dispatch) }
                }
            </main>
        </>
    }
}

fn header(state: &State, dispatch: &Dispatch) -> Html {
    let (label, action) = match &state.run {
        Some(run) if run.is_active() => ("Stop", Action::Ran(RunEvent::End(End::Stopped))),
        _ => ("Run", Action::Run(Limits::default())),
    };
    html! {
        <header>
            <h1>{ "coroscope" }</h1>
            <p>{ "A coroutine, lowered one pass at a time" }</p>
            <TextPicker texts={state.texts.clone()} {dispatch} />
            { settings_pickers(state.texts.language(), state.settings, dispatch) }
            <button class={classes!("primary", label.to_lowercase())} onclick={on(dispatch, action)}>{ label }</button>
        </header>
    }
}

fn source_pane(state: &State, dispatch: &Dispatch) -> Html {
    let open = state.texts.language();
    let language_tab = |language: Language| {
        let pick = if language == open { Callback::noop() } else { on(dispatch, Action::Pick(Choice::Tab(language))) };
        tab(html! { language.title() }, language == open, pick)
    };
    html! {
        <section class="pane source" aria-label="Source">
            <div class="bar">
                { for Language::ALL.map(language_tab) }
                <span class={classes!("hint", "progress", state.asked.is_some().then_some("due"))}>
                    { "compiling…" }
                </span>
                if open == Language::Coro {
                    <button
                        class="link"
                        aria-expanded={state.reference.to_string()}
                        onclick={on(dispatch, Action::ShowReference(!state.reference))}
                    >
                        { "Coro reference" }
                    </button>
                } else {
                    <span class="hint">{ "edit, or paste your own" }</span>
                }
            </div>
            <Editor
                texts={state.texts.clone()}
                replacements={state.replacements}
                problems={state.is_current().then(|| hooks::Same(state.problems.clone()))}
                marks={hooks::Same(state.marks.clone())}
                {dispatch}
            />
        </section>
    }
}

fn listing_pane(state: &State, dispatch: &Dispatch) -> Html {
    let view = state.view.as_ref().filter(|_| !state.is_blank());
    let tabs = [(Tab::Changes, "Changes"), (Tab::Ir, "IR"), (Tab::Wasm, "Wasm")];
    html! {
        <section class="pane stage" aria-label="Stage">
            <div class="bar">
                for (this, title) in tabs {
                    { tab(html! { title }, state.selection.tab == this, on(dispatch, Action::ShowTab(this))) }
                }
                if let Some(view) = view {
                    <FunctionPicker summary={state.summary.clone()} function={view.function.clone()} {dispatch} />
                }
            </div>
            if let Some(view) = view {
                <ListingView
                    key={format!("{} {:?}", place(view), view.tab)}
                    view={view.clone()}
                    marks={state.marks.clone()}
                    {dispatch}
                />
            } else {
                <p class="empty">{ why_blank(state) }</p>
            }
        </section>
    }
}

fn side_pane(state: &State, dispatch: &Dispatch) -> Html {
    let problems = state.problems.len();
    let has_error = state.problems.iter().any(|problem| problem.severity == Severity::Error);
    let diagnostics = html! {
        <>
            { "Diagnostics" }
            if problems > 0 {
                <span class={classes!("badge", if has_error { "error" } else { "warning" })}>
                    { problems }
                </span>
            }
        </>
    };
    let side = |title, side| tab(title, state.side == side, on(dispatch, Action::ShowSide(side)));
    html! {
        <section class="pane side" aria-label="Explanation">
            <div class="bar">
                { side(html! { "What happened" }, Side::Story) }
                { side(diagnostics, Side::Diagnostics) }
            </div>
            if state.side == Side::Diagnostics {
                <Diagnostics
                    problems={state.problems.clone()}
                    check={state.check.clone()}
                    language={state.texts.language()}
                    current={state.is_current()}
                    explaining={state.explaining}
                    explanation={state.explanation.clone()}
                    {dispatch}
                />
            } else if let Some(view) = state.view.as_ref().filter(|_| !state.is_blank()) {
                <StoryView key={place(view)} view={view.clone()} marks={state.marks.clone()} {dispatch} />
            } else {
                <p class="empty">{ why_blank(state) }</p>
            }
        </section>
    }
}

fn why_blank(state: &State) -> String {
    match state.errors() {
        _ if state.crash.is_some() => "The compiler is not running.".into(),
        _ if !state.is_blank() => "Compiling…".into(),
        0 => "The source defines no function.".into(),
        errors => format!("Nothing to show yet: the source has {}.", count(errors as u64, "error")),
    }
}

/// As a key, this starts a component afresh at each stop: folded, and scrolled to its top.
fn place(view: &View) -> String {
    format!("{} {:?}", view.function, view.stop)
}
