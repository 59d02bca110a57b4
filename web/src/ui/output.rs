//! What the program printed, and how it ended. While the debugger is open, this is its run.

use super::diagnostics::account;
use super::hooks::use_reveal;
use super::widgets::{line_link, link, note, on, prose};
use super::{Dispatch, glue};
use crate::protocol::debug::ProgramState;
use crate::protocol::{Chunk, Code, Problem};
use crate::scene::Side;
use crate::state::{Action, Debugger, End, Input, Phase, Run};
use std::borrow::Borrow;
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

/// Bytes drawn unless the learner asks for all: a browser takes seconds to lay out a megabyte of short lines.
const TAIL: usize = 32 << 10;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub run: Option<Rc<Run>>,
    pub input: Input,
    pub debugger: Debugger,
    pub dispatch: Dispatch,
}

#[component]
pub fn Output(Props { run, input, debugger, dispatch }: &Props) -> Html {
    html! {
        <section class="pane output" aria-label="Output">
            if let Some(now) = debugger.now() {
                <SoFar
                    now={now.clone()}
                    fault={debugger.fault().map(|fault| explained(fault.title(), &fault.problem, dispatch))}
                />
            } else {
                <OfRun run={run.clone()} input={input.clone()} {dispatch} />
            }
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct SoFarProps {
    now: ProgramState,
    fault: Option<Html>,
}

#[component]
fn SoFar(SoFarProps { now, fault }: &SoFarProps) -> Html {
    let scroller = use_reveal(now.moment, if fault.is_some() { ".ending" } else { ".edge" });
    html! {
        <>
            <div class="bar">
                <h2>{ "Output" }</h2>
                <span class="hint">{ "at the debugger's step" }</span>
            </div>
            <div class="scroll" ref={scroller} tabindex="0" role="group" aria-label="Printed text">
                <pre>
                    <span class="printed">{ printed(&now.printed, 0) }</span>
                    <span class="edge" />
                    <span class="unprinted" title="Not printed yet">{ printed(&now.unprinted, 0) }</span>
                </pre>
                { for fault.clone().map(|words| html! { <div class="ending">{ words }</div> }) }
            </div>
        </>
    }
}

#[derive(PartialEq, Properties)]
struct RunProps {
    run: Option<Rc<Run>>,
    input: Input,
    dispatch: Dispatch,
}

#[component]
fn OfRun(RunProps { run, input, dispatch }: &RunProps) -> Html {
    let undefined = run.as_deref().and_then(Run::missed);
    let scroller = use_node_ref();
    let whole = use_state_eq(|| false);
    use_effect_with((scroller.clone(), whole.setter(), run.clone()), |(scroller, whole, ..)| {
        whole.set(false);
        scroller.cast().iter().for_each(|scroller: &Element| scroller.set_scroll_top(scroller.scroll_height()));
        scroller.cast().iter().for_each(|scroller| glue::reveal(scroller, ".ending > :first-child"));
    });

    let output = run.as_ref().map_or(&[][..], |run| &run.output);
    let hidden =
        if *whole { 0 } else { output.iter().map(|chunk| chunk.text.len()).sum::<usize>().saturating_sub(TAIL) };
    let outdated = match run.as_ref().and_then(|run| run.input.as_ref()) {
        Some(built) if built.files != input.files => "of an earlier text",
        Some(built) if built != input => "with other settings",
        Some(_) if run.as_ref().is_some_and(|run| run.is_interpreted) => "in the interpreter",
        _ => "",
    };
    html! {
        <>
            <div class="bar">
                <h2>{ "Output" }</h2>
                <span class="hint">{ outdated }</span>
                <span role="status">{ for run.as_deref().map(|run| status(run, undefined.is_some())) }</span>
            </div>
            <div class="scroll" ref={scroller} tabindex="0" role="group" aria-label="Printed text">
                if hidden > 0 {
                    <button class="link more" onclick={move |_| whole.set(true)}>{ "Show the earlier output" }</button>
                }
                <pre>{ printed(output, hidden) }</pre>
                if let Some(run) = run {
                    { for undefined.map(|problem| passed_over(problem, run.input.as_ref() == Some(input), dispatch)) }
                    { for epilogue(run, dispatch).map(|words| html! { <div class="ending">{ words }</div> }) }
                } else {
                    <p class="hint">{ "Run compiles the program and starts it here." }</p>
                }
            </div>
        </>
    }
}

fn printed(output: &[impl Borrow<Chunk>], mut skip: usize) -> Html {
    let visible = output.iter().map(Borrow::borrow).filter_map(|chunk: &Chunk| {
        let text = &chunk.text[chunk.text.ceil_char_boundary(skip)..];
        skip = skip.saturating_sub(chunk.text.len());
        (!text.is_empty())
            .then(|| html! { <span class={classes!(chunk.is_standard_error().then_some("stderr"))}>{ text }</span> })
    });
    visible.collect()
}

fn status(run: &Run, is_undefined: bool) -> Html {
    let (class, words) = match &run.phase {
        Phase::Building => ("busy", "compiling…".into()),
        Phase::Running(_) | Phase::Interpreting => ("busy", "running…".into()),
        Phase::NotBuilt | Phase::LacksClang | Phase::Ended(End::Failed { .. }) => ("bad", "not run".into()),
        Phase::Faulted(fault) if fault.is_undefined => ("bad", "undefined behaviour".into()),
        Phase::Faulted(fault) if fault.problem.code == Code::Deadlock => ("bad", "deadlock".into()),
        Phase::Locating { .. } | Phase::Trapped { .. } | Phase::Faulted(_) => ("bad", "trapped".into()),
        Phase::Ended(End::Exit { status }) => (if *status == 0 { "good" } else { "bad" }, format!("exit {status}")),
        Phase::Ended(End::Stopped) => ("busy", "stopped".into()),
        Phase::Ended(End::OutOfTime) => ("bad", "out of time".into()),
        Phase::Ended(End::TooMuchOutput) => ("bad", "too much output".into()),
    };
    let (class, words) =
        if is_undefined { ("bad", format!("{words}, but undefined behaviour")) } else { (class, words) };
    html! { <span {class}>{ words }</span> }
}

fn epilogue(run: &Run, dispatch: &Dispatch) -> Option<Html> {
    let limit = |amount: u32, unit: &str| {
        let again = |limits| {
            let onclick = on(dispatch, Action::Run(limits));
            html! { <button class="link" {onclick}>{ format!("Run again with {} {unit}", amount * 10) }</button> }
        };
        html! { <>{ format!("Stopped at the limit of {amount} {unit}. ") }{ for run.extended().map(again) }</> }
    };
    Some(match &run.phase {
        Phase::NotBuilt => "The program cannot run: Diagnostics says why.".into(),
        Phase::LacksClang => "C++ cannot run until Clang is loaded.".into(),
        Phase::Trapped { problem: Some(problem), .. } => explained("Trap", problem, dispatch),
        Phase::Faulted(fault) => explained(fault.title(), &fault.problem, dispatch),
        Phase::Trapped { reason, problem: None, .. } => html! { <><b>{ "Trap: " }</b>{ reason }</> },
        Phase::Ended(End::OutOfTime) => limit(run.limits.seconds, "s"),
        Phase::Ended(End::TooMuchOutput) => limit(run.limits.mebibytes, "MiB of output"),
        Phase::Ended(End::Failed { reason }) => format!("This browser could not start the program: {reason}").into(),
        _ => return None,
    })
}

/// Without its story, which would take the room of what was printed. Diagnostics has that until the program changes.
fn passed_over(problem: &Problem, is_current: bool, dispatch: &Dispatch) -> Html {
    html! {
        <div class="ending">
            <b>{ "Undefined behaviour at " }{ line_link(problem.from.line, dispatch) }{ ": " }</b>
            { prose(&problem.message) }
            for label in &problem.labels { <>{ " (" }{ note(label, dispatch) }{ ")" }</> }
            { ". Do not trust this output. " }
            if is_current {
                { link("Show in Diagnostics", Action::ShowSide(Side::Diagnostics), dispatch) }
            }
        </div>
    }
}

fn explained(title: &str, problem: &Problem, dispatch: &Dispatch) -> Html {
    html! {
        <>
            <b>{ title }{ " at " }{ line_link(problem.from.line, dispatch) }{ ": " }</b>{ prose(&problem.message) }
            <code class="excerpt">{ &problem.excerpt }</code>
            { account(problem, dispatch) }
        </>
    }
}
