//! The picture of memory. The boxes are text, in which each pointer tells a screen reader where its arrow leads.

use crate::protocol::debug::{BoxKind, ProgramState};
use crate::state::{FieldRow, Placed, Plan, Route};
use crate::ui::widgets::{Revealing, count, span};
use yew::prelude::*;

pub fn memory(now: &ProgramState) -> Html {
    let picture = &now.picture;
    if picture.boxes.is_empty() {
        return html! { <p class="empty">{ "No call or frame is left." }</p> };
    }
    let plan = Plan::of(picture);
    let undrawn = |number: usize, noun: &str| match number {
        0 => String::new(),
        _ => format!(" · {} not drawn", count(number as u64, noun)),
    };
    let key = format!(
        "The stack is on the left, with its innermost call last{}{}",
        undrawn(picture.more_calls, "outer call"),
        undrawn(picture.more_frames, "frame"),
    );
    html! {
        <Revealing class="memory" label="Memory" trigger={now.moment} selector=".running.in-frame, .running:not(:has(~ .running))">
            <div class="picture" style={format!("width: {}px; height: {}px", plan.width, plan.height)}>
                { for plan.boxes.iter().map(memory_box) }
                <svg aria-hidden="true">{ for plan.routes.iter().map(arrow) }</svg>
            </div>
            <p class="hint">{ key }</p>
        </Revealing>
    }
}

fn memory_box(placed: &Placed) -> Html {
    let (drawn, (aside, state)) = (placed.drawn, placed.heading());
    let kind = match drawn.kind {
        BoxKind::Call | BoxKind::Globals => "on-stack",
        BoxKind::Frame => "in-frame",
        BoxKind::Block => "on-heap",
        BoxKind::Ghost => "ghost",
    };
    let class = classes!("box", kind, drawn.is_running.then_some("running"));
    let style = format!("left: {}px; top: {}px; width: {}px", placed.left, placed.top, placed.width);
    html! {
        <div {class} {style} role="group" aria-label={drawn.title.clone()}>
            <p title={format!("{} {aside}", drawn.title)}><b>{ &drawn.title }</b>{ " " }{ span("aside", aside) }</p>
            if let Some(state) = state { <p class="state" title={state.to_owned()}>{ state }</p> }
            { for placed.rows.iter().map(row) }
            if drawn.more_fields > 0 { <p class="aside">{ format!("and {} more", drawn.more_fields) }</p> }
        </div>
    }
}

fn row(row: &FieldRow) -> Html {
    let FieldRow { name, field, arrow, .. } = row;
    let value = format!("{}{}", if field.value.starts_with('→') { " " } else { " = " }, field.value);
    let class = if row.is_brief() { "spoken" } else { "value" };
    let is_dangling = arrow.is_some_and(|arrow| arrow.is_dangling);
    html! {
        <p class={classes!(is_dangling.then_some("dangling"), (!field.has_value).then_some("unknown"))} title={format!("{} {name}{value}", field.ty)}>
            { span("name", name) }{ span(class, &value) }
        </p>
    }
}

/// A dangling arrow is dashed, and ends in a cross.
fn arrow(Route { points, is_dangling }: &Route) -> Html {
    let [(x, y), .., (before, _), (tip, level)] = points[..] else { return Html::default() };
    let line: String = points.iter().map(|(x, y)| format!(" {x} {y}")).collect();
    let back = if before < tip { -7 } else { 7 };
    let head = if *is_dangling { format!("m0 -4l{back} 8m0 -8l{} 8", -back) } else { format!("l{back} -3v6z") };
    html! {
        <g class={classes!(is_dangling.then_some("dangling"))}>
            <path class="shaft" d={format!("M{line}")} />
            <path d={format!("M{x} {y}m-2 0a2 2 0 1 0 4 0a2 2 0 1 0 -4 0M{tip} {level}{head}")} />
        </g>
    }
}
