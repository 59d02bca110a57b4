//! One program and its compiler: the whole sandbox, or a compact part of it within a lesson or another site.

use super::app::{SANDBOX, leave_link};
use super::debug::DebugPane;
use super::documents::{self, DocumentList};
use super::hooks::{self, Same};
use super::lines::Paths;
use super::masthead::{Masthead, Place};
use super::output::Output;
use super::panes::{listing_pane, side_pane, source_pane};
use super::pickers::{TextPicker, options_pickers};
use super::rail::Rail;
use super::reference::Reference;
use super::sharing::{FileMenu, SandboxLink, Share};
use super::widgets::{notice, on};
use super::{Dispatch, clang, glue, shortcuts, storage};
use crate::saving::Work;
use crate::scene::{Mode, Part, Scene};
use crate::state::{Action, Limits, State};
use std::rc::Rc;
use yew::prelude::*;

/// The state as Yew holds it. Each action also saves what it has changed of the learner's work.
#[derive(Clone)]
struct Reducer(State);

impl Reducible for Reducer {
    type Action = Action;

    fn reduce(self: Rc<Reducer>, action: Action) -> Rc<Reducer> {
        Rc::new(Reducer(storage::after(Rc::unwrap_or_clone(self).0, action)))
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    /// Opened whenever it changes. Without one, the sandbox shows the learner's work.
    #[prop_or_default]
    pub scene: Option<Scene>,
    /// When this changes, the scene is opened again, though it be the same.
    #[prop_or_default]
    pub visit: u32,
    /// Read once.
    #[prop_or_default]
    pub mode: Mode,
    /// Whether it is within another site, and so neither sees nor saves the learner's documents.
    #[prop_or_default]
    pub is_embedded: bool,
}

#[component]
pub fn Workbench(props: &Props) -> Html {
    let is_sandbox = props.mode == Mode::Sandbox;
    let missing = use_memo((), |()| glue::missing_features());
    let reducer = use_reducer(|| {
        let (mode, scene) = (props.mode.clone(), props.scene.clone());
        let mut state = if props.is_embedded {
            State::opening(Work::default(), mode, scene)
        } else {
            storage::opening(mode, scene)
        };
        state.interprets = !missing.is_empty();
        Reducer(state)
    });
    let Reducer(state) = &*reducer;
    let dispatch = use_callback(reducer.dispatcher(), |action, dispatcher| dispatcher.dispatch(action));
    let root = use_node_ref();
    use_scene(props, state, &dispatch);
    hooks::use_compiler(state.asked.clone(), &dispatch, |answer| answer.map_or_else(Action::Crashed, Action::Answered));
    hooks::use_compiler(state.checker.asked.clone(), &dispatch, Action::CheckerAnswered);
    clang::use_clang(&state.clang, state.question(), &dispatch);
    hooks::use_runner(state.run.as_deref(), &dispatch);
    shortcuts::use_shortcuts(&root, &dispatch);
    storage::use_other_windows(&dispatch);

    let shows = |part| state.mode.shows(part);
    let above = html! {
        <>
            <div class="banners" role="alert">
                if let Some(reason) = &state.crash {
                    <p>
                        <b>{ "The compiler crashed. " }</b>
                        { "That is a fault of coroscope's. Your next edit starts it again. " }
                        <button class="link" onclick={on(&dispatch, Action::Retry)}>{ "Start it now" }</button>
                        <code>{ &**reason }</code>
                    </p>
                }
                if !missing.is_empty() {
                    <p>
                        <b>{ format!("This browser lacks WebAssembly {}. ", missing.join(" and ")) }</b>
                        { "So Run uses the interpreter, which prints the same but is slower." }
                    </p>
                }
                { documents::warnings(&state.documents, &dispatch) }
            </div>
            if shows(Part::Passes) {
                <Rail
                    view={state.view.clone().filter(|_| !state.shows_clang())}
                    check={state.check.clone().filter(|_| !state.shows_clang())}
                    stop={state.selection.stop}
                    options={state.options.clone()}
                    summary={state.summary.clone()}
                    editable={!state.mode.is_read_only()}
                    stale={state.is_blank()}
                    dispatch={&dispatch}
                />
            }
        </>
    };
    let panes = html! {
        <>
            if shows(Part::Source) {
                { source_pane(state, &dispatch) }
            }
            if shows(Part::Output) {
                <Output
                    run={state.run.clone()}
                    input={state.input()}
                    debugger={state.debugger.clone()}
                    dispatch={&dispatch}
                />
            }
            if state.panes.reference {
                <Reference dispatch={&dispatch} />
            } else if state.shows_clang() {
                { clang::pane(&state.clang, &dispatch) }
            } else {
                if state.mode.shows_stage() {
                    { listing_pane(state, &dispatch) }
                }
                // An error must be seen, whatever the author left out.
                if shows(Part::Explanation) || state.errors() > 0 {
                    { side_pane(state, &dispatch) }
                }
            }
            if shows(Part::Debugger) || state.debugger.now().is_some() {
                <DebugPane
                    debugger={state.debugger.clone()}
                    upcoming={state.upcoming()}
                    open={state.panes.debug_tab}
                    records_more={state.panes.records_more}
                    outdated={state.undebugged()}
                    blank={state.is_blank() || state.view.is_none() || state.shows_clang()}
                    dispatch={&dispatch}
                />
            }
        </>
    };
    let panes = html! { <ContextProvider<Paths> context={Paths::of(state.files())}>{ panes }</ContextProvider<Paths>> };
    html! {
        if is_sandbox {
            { masthead(state, &dispatch) }
            { above }
            <main class="panes">{ panes }</main>
        } else {
            <div class="compact" ref={root}>
                { toolbar(state, props.is_embedded, &dispatch) }
                { above }
                <div class="panes">{ panes }</div>
            </div>
        }
    }
}

/// Tells the state of a new scene, and takes a link out of the address once its program is the learner's own.
#[hook]
fn use_scene(props: &Props, state: &State, dispatch: &Dispatch) {
    let (is_first, dispatch) = (use_mut_ref(|| true), dispatch.clone());
    use_effect_with((props.scene.clone(), props.visit), move |(scene, _)| {
        if !is_first.replace(false) {
            dispatch.emit(Action::Show(scene.clone().map(Box::new)));
        }
    });

    let is_linked = state.mode == Mode::Sandbox && props.scene.is_some();
    use_effect_with(state.is_visiting(), move |is_visiting| {
        if is_linked && !is_visiting {
            leave_link();
        }
    });
}

fn masthead(state: &State, dispatch: &Dispatch) -> Html {
    html! {
        <>
            <Masthead place={Place::Sandbox}>
                <TextPicker documents={state.documents.clone()} {dispatch} />
                { options_pickers(state.language(), &state.options, dispatch) }
                <DocumentList documents={state.documents.clone()} {dispatch} />
                <FileMenu exported={state.exported.clone().map(Same)} has_cpp={state.has_cpp()} {dispatch} />
                <Share scene={Rc::new(state.scene())} />
                { run_button(state, dispatch) }
            </Masthead>
            if let Some(words) = &state.notice {
                { notice("", (&**words).into(), on(dispatch, Action::DismissNotice)) }
            }
            if let Some(tab) = state.documents.guest_tab().filter(|_| !state.documents.own().is_empty()) {
                <aside class="notice" aria-label="Link">
                    <p>
                        if tab == state.language() {
                            <b>{ "This program came with a link. " }</b>
                            { "If you edit it, it joins your own documents. " }
                        } else {
                            { format!("The link's program is in the {} tab. ", tab.title()) }
                        }
                        <a class="link" href={SANDBOX}>{ "Back to my work" }</a>
                    </p>
                </aside>
            }
        </>
    }
}

fn toolbar(state: &State, is_embedded: bool, dispatch: &Dispatch) -> Html {
    html! {
        <div class="controls">
            <SandboxLink scene={Rc::new(state.scene())} />
            if !is_embedded && !state.documents.own().is_empty() {
                <DocumentList documents={state.documents.clone()} {dispatch} />
            }
            if !state.mode.is_read_only() {
                { options_pickers(state.language(), &state.options, dispatch) }
            }
            if state.mode.shows(Part::Output) {
                { run_button(state, dispatch) }
            }
        </div>
    }
}

fn run_button(state: &State, dispatch: &Dispatch) -> Html {
    let (label, action) = match &state.run {
        Some(run) if run.is_active() => ("Stop", Action::Stop),
        _ => ("Run", Action::Run(Limits::default())),
    };
    html! { <button class={classes!("primary", label.to_lowercase())} onclick={on(dispatch, action)}>{ label }</button> }
}
