//! A lane for each coroutine, with a bar wherever it runs. It is a slider: click it, drag it, or use the keys.

use super::{keys, mover};
use crate::protocol::Finish;
use crate::protocol::debug::{Bar, Granularity, Lane, Move, Snapshot};
use crate::state::Scale;
use crate::ui::Dispatch;
use crate::ui::hooks::use_reveal;
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub snapshot: Rc<Snapshot>,
    pub moment: Option<usize>,
    pub dispatch: Dispatch,
}

#[component]
pub fn TimelineView(Props { snapshot, moment, dispatch }: &Props) -> Html {
    let (lanes, bars, scale) = (&snapshot.timeline.lanes, &snapshot.timeline.bars, Scale::of(&snapshot.timeline.bars));
    let current = moment.and_then(|moment| bars.iter().position(|bar| moment < bar.end));
    let (scroller, track, is_dragging) = (use_reveal(*moment, ".turn.current"), use_node_ref(), use_mut_ref(|| false));

    let seek = |is_press: bool| {
        let (snapshot, moment, track, is_dragging) = (snapshot.clone(), *moment, track.clone(), is_dragging.clone());
        mover(dispatch, move |event: PointerEvent| {
            let track: Element = track.cast()?;
            is_dragging.replace_with(|was| event.buttons() == 1 && (is_press || *was));
            if is_press {
                track.set_pointer_capture(event.pointer_id()).ok()?;
            }
            let bounds = track.get_bounding_client_rect();
            let place = (f64::from(event.client_x()) - bounds.left()) / bounds.width() * Scale::WIDTH as f64;
            let wanted = Scale::of(&snapshot.timeline.bars).moment(place as u64, snapshot.end);
            (*is_dragging.borrow() && Some(wanted) != moment).then_some(Move::ToMoment(wanted))
        })
    };
    let onkeydown = keys(dispatch, key);

    let span = |from: u64, to: u64| format!("--from: {from}; --to: {to}");
    let turn = |(index, bar): (usize, &Bar)| {
        let (from, to) = scale.bar(index);
        let next = bars[index + 1..].iter().position(|next| next.lane == bar.lane && !next.label.is_empty());
        let room = next.map_or(Scale::WIDTH, |later| scale.bar(index + 1 + later).0);
        let ahead = moment.is_some_and(|moment| moment < bar.start).then_some("ahead");
        let (class, title) =
            (classes!("turn", ahead, (current == Some(index)).then_some("current")), bar.label.clone());
        html! {
            <>
                <span {class} style={span(from, to)} {title} />
                if !bar.label.is_empty() { <span class="deed" style={span(from, room)}>{ &bar.label }</span> }
            </>
        }
    };
    let class = |index: usize, lane: &Lane| {
        let has_labels = bars.iter().any(|bar| bar.lane == index && !bar.label.is_empty());
        classes!("lane", lane.is_coroutine.then_some("coroutine"), has_labels.then_some("labelled"))
    };
    let ending = match snapshot.finish {
        _ if bars.last().is_some_and(|last| last.end < snapshot.end) => None,
        Finish::Exit(_) => None,
        Finish::Fault(_) => Some("faulted"),
        Finish::OutOfSteps | Finish::TooLarge => Some("cut"),
    };
    let words = current.map(|index| format!("{} {}", lanes[bars[index].lane].name, bars[index].label));
    html! {
        <div class="timeline scroll" ref={scroller}>
            <ul aria-label="Lanes">
                for (index, lane) in lanes.iter().enumerate() {
                    <li class={class(index, lane)} title={lane.name.clone()}>{ &lane.name }</li>
                }
            </ul>
            <div
                class={classes!("track", ending)}
                ref={&track}
                role="slider"
                tabindex="0"
                aria-label="Moment"
                aria-valuemin="0"
                aria-valuemax={snapshot.end.to_string()}
                aria-valuenow={moment.unwrap_or_default().to_string()}
                aria-valuetext={words}
                onpointerdown={seek(true)}
                onpointermove={seek(false)}
                {onkeydown}
            >
                for (index, lane) in lanes.iter().enumerate() {
                    <div class={class(index, lane)}>
                        <span class="life" style={span(scale.start(lane.start), scale.start(lane.end))} />
                        { for bars.iter().enumerate().filter(|(_, bar)| bar.lane == index).map(turn) }
                    </div>
                }
                if let Some(moment) = *moment {
                    <span class="needle" style={span(scale.middle(moment), 0)} />
                }
            </div>
        </div>
    }
}

fn key(key: &str) -> Option<Move> {
    Some(match key {
        "ArrowLeft" => Move::Back(Granularity::Instruction),
        "ArrowRight" => Move::Forward(Granularity::Instruction),
        "ArrowUp" => Move::Back(Granularity::Line),
        "ArrowDown" => Move::Forward(Granularity::Line),
        "PageUp" => Move::Back(Granularity::Suspend),
        "PageDown" => Move::Forward(Granularity::Suspend),
        "Home" => Move::ToMoment(0),
        "End" => Move::End,
        "Escape" => Move::Close,
        _ => return None,
    })
}
