//! The source, the stage and the explanation: each pane's tabs, and what stands under them.

use super::compare::CompareView;
use super::cures::Offer;
use super::diagnostics::Diagnostics;
use super::diagram::DiagramView;
use super::editor::Editor;
use super::file_tabs::FileTabs;
use super::listing::ListingView;
use super::pickers::FunctionPicker;
use super::story::StoryView;
use super::widgets::{count, on, tab};
use super::{Dispatch, attribute, clang, hooks};
use crate::protocol::{Severity, Tab, View};
use crate::scene::{Mode, Part, Side};
use crate::state::{Action, Choice, State};
use coroscope_driver::Language;
use std::rc::Rc;
use yew::prelude::*;

pub fn source_pane(state: &State, dispatch: &Dispatch) -> Html {
    let (open, is_sandbox) = (state.language(), state.mode == Mode::Sandbox);
    let language_tab = |language: Language| {
        let pick = if language == open { Callback::noop() } else { on(dispatch, Action::Pick(Choice::Tab(language))) };
        tab(html! { language.title() }, language == open, pick)
    };
    html! {
        <section class="pane source" aria-label="Source">
            <div class="bar">
                if is_sandbox {
                    { for Language::ALL.map(language_tab) }
                } else {
                    <b>{ open.title() }</b>
                }
                <span class={classes!("hint", "progress", (state.asked.is_some() || state.clang.is_translating()).then_some("due"))}>
                    { "compiling…" }
                </span>
                if state.mode.is_read_only() {
                    <span class="hint">{ "read-only" }</span>
                } else if !is_sandbox {
                    <span class="hint">{ "edit it" }</span>
                } else if open == Language::Coro {
                    <button
                        class="link"
                        aria-expanded={state.panes.reference.to_string()}
                        onclick={on(dispatch, Action::ShowReference(!state.panes.reference))}
                    >
                        { "Coro reference" }
                    </button>
                } else if open == Language::Cpp {
                    { clang::controls(&state.clang, dispatch) }
                } else {
                    <span class="hint">{ "paste your own" }</span>
                }
            </div>
            if open == Language::Cpp && (is_sandbox || state.files().len() > 1) {
                <FileTabs
                    files={state.files().clone()}
                    open={state.open_index()}
                    problems={state.is_current().then(|| hooks::Same(state.problems.clone()))}
                    is_editable={is_sandbox}
                    {dispatch}
                />
            }
            <Editor
                document={state.documents.current().clone()}
                replacements={state.replacements}
                file={state.open_index()}
                fixed={state.fixed.clone().map(hooks::Same)}
                renamed={state.renamed.clone().map(hooks::Same)}
                has_tabs={is_sandbox}
                read_only={state.mode.is_read_only()}
                summary={hooks::Same(state.summary.clone())}
                view={state.view.clone().filter(|_| !state.is_blank()).map(hooks::Same)}
                problems={state.is_current().then(|| hooks::Same(state.problems.clone()))}
                marks={hooks::Same(state.marks.clone())}
                here={state.debugger.now().and_then(|now| Some((now.line?, state.debugger.fault().is_some())))}
                breakpoints={state.panes.breakpoints.clone()}
                breakpoint_edits={state.breakpoint_edits}
                debugs={state.mode.shows(Part::Debugger)}
                {dispatch}
            />
        </section>
    }
}

pub fn listing_pane(state: &State, dispatch: &Dispatch) -> Html {
    let view = state.view.as_ref().filter(|_| !state.is_blank());
    let open = state.selection.tab;
    let tabs: Vec<Tab> = Tab::ALL.into_iter().filter(|&it| it == open || state.mode.shows(Part::Tab(it))).collect();
    let entry = |run: &[Tab]| {
        let title = if run.len() > 1 && run[0].is_analysis() { "Analyses" } else { run[0].title() };
        let middle = run[run.len() / 2];
        let target = [open, state.as_text_tab(middle)].into_iter().find(|it| run.contains(it)).unwrap_or(middle);
        tab(html! { title }, target == open, on(dispatch, Action::ShowTab(target)))
    };
    let other = open.with_changes(!open.shows_changes()).filter(|other| tabs.contains(other));
    html! {
        <section class="pane stage" aria-label="Stage" aria-busy={state.is_behind().to_string()}>
            <div class="bar">
                { for tabs.chunk_by(|a, b| a.is_analysis() && b.is_analysis() || a.title() == b.title()).map(entry) }
                <label class={classes!("changes", other.map(|_| "offered"))}>
                    <input
                        type="checkbox"
                        checked={open.shows_changes()}
                        onchange={other.map(|other| on(dispatch, Action::ShowTab(other)))}
                    />
                    { "changes" }
                </label>
                <button
                    class={classes!("pairing", open.shows_changes().then_some("offered"))}
                    aria-label="Side by side"
                    title="Side by side"
                    aria-pressed={state.panes.paired.to_string()}
                    onclick={on(dispatch, Action::Pair(!state.panes.paired))}
                />
                if let Some(view) = view {
                    <FunctionPicker summary={state.summary.clone()} function={view.function.clone()} is_code={view.listing.is_code} {dispatch} />
                }
            </div>
            if let Some(view) = view.filter(|view| view.tab.is_drawn()) {
                <DiagramView
                    view={view.clone()}
                    marks={state.marks.clone()}
                    instructions={state.panes.instructions}
                    round={state.panes.round}
                    {dispatch}
                />
            } else if let Some(view) = view {
                <ListingView
                    paired={state.panes.paired && view.tab.shows_changes()}
                    key={format!("{} {:?}", place(view), view.tab)}
                    view={view.clone()}
                    marks={state.marks.clone()}
                    unfolded={state.panes.unfolded.clone()}
                    opened={Rc::<[u32]>::from(&*state.panes.opened)}
                    cursor={state.panes.row}
                    attribute={state.attribute_in(view)}
                    picked={state.panes.picked.clone()}
                    breakpoints={state.mode.shows(Part::Debugger).then(|| state.panes.breakpoints.clone())}
                    has_cpp={state.mode == Mode::Sandbox && state.has_cpp()}
                    here={state.debugger.row_in(view)}
                    step={state.debugger.step()}
                    {dispatch}
                />
            } else {
                <p class="empty">{ why_blank(state) }</p>
            }
        </section>
    }
}

pub fn side_pane(state: &State, dispatch: &Dispatch) -> Html {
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
    let card = state.attribute.card.as_ref();
    let side =
        |title, side| tab(title, card.is_none() && state.panes.side == side, on(dispatch, Action::ShowSide(side)));
    html! {
        <section class="pane side" aria-label="Explanation">
            <div class="bar">
                { side(html! { "What happened" }, Side::Story) }
                { side(diagnostics, Side::Diagnostics) }
                { side(html! { "Compare" }, Side::Compare) }
            </div>
            if let Some(card) = card {
                { attribute::card(card, state, dispatch) }
            } else if state.panes.side == Side::Diagnostics {
                <Diagnostics
                    problems={state.problems.clone()}
                    note={state.summary.note.clone()}
                    check={state.check.clone()}
                    language={state.language()}
                    current={state.is_current()}
                    explaining={state.panes.explaining}
                    explanation={state.explanation.clone()}
                    {dispatch}
                />
            } else if state.panes.side == Side::Compare && !state.is_blank() {
                <CompareView
                    comparison={state.comparison.clone()}
                    busy={state.asked.is_some()}
                    language={state.language()}
                    options={state.options.clone()}
                    rival={state.rival()}
                    chosen={state.panes.compared_slot.clone()}
                    lengthened={state.panes.lengthened.clone()}
                    {dispatch}
                />
            } else if let Some(view) = state.view.as_ref().filter(|_| !state.is_blank()) {
                <StoryView
                    key={place(view)}
                    view={view.clone()}
                    marks={state.marks.clone()}
                    live={state.debugger.frame_in(view)}
                    is_debugging={state.debugger.now().is_some()}
                    ir_names={state.panes.ir_names}
                    offer={Offer {
                        cures: state.cures.clone(),
                        is_editable: state.takes_cures(),
                        is_current: state.is_current(),
                        is_cpp: state.language() == Language::Cpp,
                        opinion: state.opinion().cloned(),
                        awaits_opinion: state.question().is_some(),
                    }}
                    lengthened={state.panes.lengthened.clone()}
                    {dispatch}
                />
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

/// As a key, this starts a component afresh at each stop, scrolled to its top.
fn place(view: &View) -> String {
    format!("{} {:?}", view.function, view.stop)
}
