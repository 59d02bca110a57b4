//! The debugger's pane: its tabs, the buttons that move it, and a line that says where it stands.

mod cards;
mod events;
mod memory;
mod timeline;

use super::Dispatch;
use super::code::{Syntax, highlighted};
use super::lines::line_name;
use super::widgets::{on, prose, span, tab};
use crate::protocol::Finish;
use crate::protocol::debug::{Granularity, Move, ProgramState, Snapshot, Target};
use crate::scene::DebugTab;
use crate::state::{Action, DebugAction, Debugger, Upcoming};
use cards::cards;
use events::{awaits, events};
use gloo_timers::callback::Timeout;
use memory::memory;
use timeline::TimelineView;
use yew::prelude::*;

/// How long the rail must rest before a closed debugger's timeline follows it.
const PAUSE_MILLISECONDS: u32 = 150;

const TABS: [DebugTab; 5] = [DebugTab::Timeline, DebugTab::Events, DebugTab::Memory, DebugTab::Stack, DebugTab::Awaits];

/// The word between each pair of buttons, and their names.
const STRIDES: [(Granularity, &str, &str, &str); 5] = [
    (Granularity::Instruction, "step", "Previous instruction", "Next instruction"),
    (Granularity::Line, "line", "Previous line", "Next line"),
    (Granularity::Event, "event", "Previous event", "Next event"),
    (Granularity::Suspend, "suspend", "Previous suspend", "Next suspend"),
    (Granularity::Breakpoint, "continue", "Continue backwards", "Continue"),
];

#[derive(PartialEq, Properties)]
pub struct Props {
    pub debugger: Debugger,
    pub upcoming: Option<Upcoming>,
    pub open: DebugTab,
    pub records_more: bool,
    /// What it should be showing, if it is not.
    pub outdated: Option<Target>,
    /// Whether there is no program.
    pub blank: bool,
    pub dispatch: Dispatch,
}

#[component]
pub fn DebugPane(Props { debugger, upcoming, open, records_more, outdated, blank, dispatch }: &Props) -> Html {
    let refresh = on(dispatch, Action::Debug(DebugAction::Refresh));
    use_effect_with(outdated.clone(), move |outdated| {
        let pause = outdated.as_ref().map(|_| Timeout::new(PAUSE_MILLISECONDS, move || refresh.emit(())));
        move || drop(pause)
    });

    let (shown, now) = (debugger.shown().filter(|_| !blank), debugger.now());
    let button = |class: &'static str, name: &'static str, next: Move, is_idle: bool| {
        let disabled = (is_idle || shown.is_none()).to_string();
        html! { <button {class} aria-label={name} title={name} aria-disabled={disabled} onclick={on(dispatch, next.into())} /> }
    };
    let is_at = |moment: Option<usize>| now.is_some_and(|now| Some(now.moment) == moment);
    let place = if DebugTab::MEMORY.contains(open) { DebugTab::Memory } else { *open };
    let title = |this: DebugTab| match this {
        DebugTab::Awaits => span("shortened", "Who awaits whom"),
        _ => this.title().into(),
    };
    html! {
        <section class={classes!("pane", "debug", (*open != DebugTab::Timeline).then_some("roomy"))} aria-label="Debugger">
            <div class="bar">
                for this in TABS {
                    { tab(title(this), place == this, show(this, dispatch)) }
                }
                <div class="strides">
                    for (stride, word, back, forward) in STRIDES {
                        <div class="stride">
                            { button("back", back, Move::Back(stride), is_at(Some(0))) }
                            <span aria-hidden="true">{ word }</span>
                            { button("forward", forward, Move::Forward(stride), is_at(shown.map(|it| it.end))) }
                        </div>
                    }
                    { button("quit", "Stop debugging", Move::Close, now.is_none()) }
                </div>
            </div>
            if let Some(snapshot) = shown {
                { body(*open, now, snapshot, dispatch) }
                <div class="whereabouts">
                    <p role="status">{ whereabouts(snapshot, now, upcoming.as_ref()) }</p>
                    { overview(snapshot, now, dispatch) }
                    { finish(snapshot, *records_more, dispatch) }
                </div>
            } else if *blank {
                <p class="empty">{ "There is no program to run yet." }</p>
            } else if let Some(Err(why)) = &debugger.snapshot {
                <p class="empty">{ prose(why) }</p>
            }
        </section>
    }
}

fn show(tab: DebugTab, dispatch: &Dispatch) -> Callback<MouseEvent> {
    on(dispatch, Action::Debug(DebugAction::ShowTab(tab)))
}

fn body(open: DebugTab, now: Option<&ProgramState>, snapshot: &std::rc::Rc<Snapshot>, dispatch: &Dispatch) -> Html {
    let way = |this: DebugTab| {
        let title = if this == DebugTab::Memory { "Picture" } else { this.title() };
        tab(title.into(), this == open, show(this, dispatch))
    };
    let of_memory = |seen: Html| html! { <div class="beside"><div class="ways">{ for DebugTab::MEMORY.map(way) }</div>{ seen }</div> };
    match (open, now) {
        (DebugTab::Timeline, now) => {
            html! { <TimelineView snapshot={snapshot.clone()} moment={now.map(|now| now.moment)} {dispatch} /> }
        }
        (DebugTab::Events, now) => {
            let unseen = || html! { <p class="empty">{ "Pick an event, and memory is drawn here." }</p> };
            let events = events(&snapshot.events, now.and(snapshot.events.current), dispatch);
            html! { <div class="beside with-events">{ events }<div class="second">{ now.map_or_else(unseen, memory) }</div></div> }
        }
        (_, None) => html! { <p class="empty">{ "Take a step, and this shows the program's state there." }</p> },
        (DebugTab::Memory, Some(now)) => of_memory(memory(now)),
        (DebugTab::Frames, Some(now)) => {
            of_memory(cards("Live frames", &now.frames, "No coroutine has a frame now.", dispatch))
        }
        (DebugTab::Heap, Some(now)) => of_memory(cards("Heap", &now.heap, "Nothing is on the heap now.", dispatch)),
        (DebugTab::Stack, Some(now)) => cards("Stack", &now.stack, "No function of the program is running.", dispatch),
        (DebugTab::Awaits, Some(now)) => awaits(&snapshot.awaits, &now.stack.shown, dispatch),
    }
}

fn whereabouts(snapshot: &Snapshot, now: Option<&ProgramState>, upcoming: Option<&Upcoming>) -> Html {
    let Some(now) = now else {
        return "Pick a moment or take a step. A click on a line's number sets a breakpoint.".into();
    };
    let place =
        if now.moment == snapshot.end { "End".into() } else { format!("Step {} of {}", now.moment + 1, snapshot.end) };
    let upcoming = upcoming.map(|upcoming| match upcoming {
        Upcoming::Instruction(text) => html! { <code>{ highlighted(text, Syntax::Llvm, None) }</code> },
        Upcoming::Code(text) => html! { <code>{ highlighted(text, Syntax::Cpp, None) }</code> },
        Upcoming::Elsewhere(function) => html! { <>{ "in " }<code>{ function }</code></> },
    });
    html! {
        <>
            <b>{ place }</b>
            if let Some(line) = now.line {
                { " · " }{ line_name(line) }
            }
            if let Some(upcoming) = upcoming {
                { " · " }{ upcoming }
            }
        </>
    }
}

/// A slider over the whole run, if the timeline shows only a part.
fn overview(snapshot: &Snapshot, now: Option<&ProgramState>, dispatch: &Dispatch) -> Html {
    let bars = &snapshot.timeline.bars;
    let is_whole =
        bars.first().zip(bars.last()).is_none_or(|(first, last)| (first.start, last.end) == (0, snapshot.end));
    let oninput = dispatch.reform(|event: InputEvent| {
        let slider: web_sys::HtmlInputElement = event.target_unchecked_into();
        Move::ToMoment(slider.value_as_number() as usize).into()
    });
    let (max, value) = (snapshot.end.to_string(), now.map_or(0, |now| now.moment).to_string());
    html! { if !is_whole { <label>{ "whole run" }<input type="range" min="0" {max} {value} {oninput} /></label> } }
}

fn finish(snapshot: &Snapshot, records_more: bool, dispatch: &Dispatch) -> Html {
    let (class, words) = match &snapshot.finish {
        Finish::Exit(status) => (None, format!("ends with exit {status}").into()),
        Finish::Fault(fault) => {
            (Some("bad"), html! { <>{ fault.title() }{ " at " }{ line_name(fault.problem.from.line) }</> })
        }
        Finish::OutOfSteps | Finish::TooLarge => (Some("cut"), format!("cut off after step {}", snapshot.end).into()),
    };
    html! {
        <>
            <button class={classes!("link", class)} onclick={on(dispatch, Move::End.into())}>{ words }</button>
            if snapshot.finish == Finish::OutOfSteps && !records_more {
                <button class="link" onclick={on(dispatch, Action::Debug(DebugAction::Extend))}>{ "Record more" }</button>
            }
        </>
    }
}

fn mover<E>(dispatch: &Dispatch, next: impl Fn(E) -> Option<Move> + 'static) -> Callback<E> {
    let dispatch = dispatch.clone();
    Callback::from(move |event| next(event).into_iter().for_each(|next| dispatch.emit(next.into())))
}

/// Makes the move that `key` gives for the name of a key.
fn keys(dispatch: &Dispatch, key: fn(&str) -> Option<Move>) -> Callback<KeyboardEvent> {
    mover(dispatch, move |event: KeyboardEvent| {
        let next = key(&event.key()).filter(|_| !event.ctrl_key() && !event.meta_key() && !event.alt_key())?;
        event.prevent_default();
        Some(next)
    })
}
