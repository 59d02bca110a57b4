//! The frame, drawn as bytes. Picking a slot says why it is there, and marks the lines that make it so.

use super::Dispatch;
use super::code::tint;
use super::widgets::{Window, count, mark, note, on, prose, window};
use crate::protocol::debug::MemoryObject;
use crate::protocol::{Cell, Frame, ROW_BYTES, Slot, View};
use crate::scene::List;
use crate::state::{Action, Marks};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: Rc<View>,
    pub marks: Rc<Marks>,
    /// One such frame where the debugger stands, with a value for each slot.
    pub live: Option<MemoryObject>,
    pub lengthened: Vec<List>,
    pub dispatch: Dispatch,
}

#[component]
pub fn FrameView(Props { view, marks, live, lengthened, dispatch }: &Props) -> Html {
    let [rows, left_out, calls] = [(List::Frame, 48), (List::LeftOut, 8), (List::Calls, 4)]
        .map(|(list, at_first)| window(list, at_first, lengthened, dispatch));
    let Some(frame) = &view.description.frame else { return Html::default() };
    let chosen = marks.slot_among(&frame.slots);
    let pick = |index| {
        let marks = if chosen == Some(index) { Marks::default() } else { Marks::of_slot(index, &frame.slots[index]) };
        on(dispatch, Action::Mark(marks))
    };
    html! {
        <section class="frame" aria-label="Frame">
            <h3>{ "Frame of " }<code>{ &frame.function }</code></h3>
            <p class="facts">
                <b>{ count(frame.size, "byte") }</b>
                { prose(&format!(" · aligned to {} · {} ABI · {}", frame.align, frame.abi, frame.home)) }
            </p>
            if let Some(live) = live {
                <p class="facts"><b>{ &live.title }</b>{ format!(" at the debugger's step: {}", live.detail) }</p>
            }
            { bytes(frame, &rows, chosen, live.as_ref(), &pick) }
            <div class="answer" aria-live="polite">
                if let Some(index) = chosen {
                    { reason(frame, index, path_link(index, &frame.slots[index], dispatch)) }
                } else if !frame.slots.is_empty() {
                    <p class="hint">{ "Pick a slot to see why it is there." }</p>
                }
            </div>
            if !frame.left_out.is_empty() {
                <table>
                    <thead><tr><th>{ "Not in the frame" }</th><th>{ "Because" }</th></tr></thead>
                    <tbody>
                        for local in left_out.of(&frame.left_out) {
                            <tr>
                                <td>
                                    <button class="link" onclick={on(dispatch, mark(&local.why.lines))}>
                                        { &local.name }
                                    </button>
                                </td>
                                <td>{ prose(&local.why.text) }</td>
                            </tr>
                        }
                    </tbody>
                </table>
                { left_out.more(&frame.left_out) }
            }
            if !view.description.elision.is_empty() {
                <h3>{ "On the heap, or elided?" }</h3>
                <ul class="notes">for call in calls.of(&view.description.elision) { <li>{ note(call, dispatch) }</li> }</ul>
                { calls.more(&view.description.elision) }
            }
        </section>
    }
}

/// What a click on the slot of this index does.
type Pick<'a> = &'a dyn Fn(usize) -> Callback<MouseEvent>;

pub fn bytes(frame: &Frame, rows: &Window, chosen: Option<usize>, live: Option<&MemoryObject>, pick: Pick) -> Html {
    html! {
        <>
            for row in rows.of(&frame.rows) {
                <div class={classes!("bytes", row.shared.then_some("shared"))}>
                    <span class="offset">if row.shared { { "or " } }{ row.offset }</span>
                    for entry in &row.cells { { cell(frame, *entry, chosen, live, pick) } }
                </div>
            }
            { rows.more(&frame.rows) }
        </>
    }
}

pub fn path_link(index: usize, slot: &Slot, dispatch: &Dispatch) -> Html {
    let show = || on(dispatch, Action::ShowPath(Marks::of_slot(index, slot)));
    html! { if slot.has_path { <button class="link" onclick={show()}>{ "Show the path" }</button> } }
}

fn cell(frame: &Frame, cell: Cell, chosen: Option<usize>, live: Option<&MemoryObject>, pick: Pick) -> Html {
    // The first column of the grid holds the offsets. An empty slot borrows the rest of its row, for its name.
    let column = cell.offset % ROW_BYTES;
    let width = if cell.size == 0 { ROW_BYTES - column } else { cell.size.min(ROW_BYTES) };
    let style = format!("grid-column: {} / span {width}", column + 2);
    let shape = classes!("cell", (cell.size > ROW_BYTES).then_some("tall"), (width == 1).then_some("narrow"));
    let Some(index) = cell.slot else {
        let title = format!("{} of padding", count(cell.size, "byte"));
        let class = classes!(shape, "padding");
        return html! { <span {class} {style} role="img" aria-label={title.clone()} {title} /> };
    };
    let slot = &frame.slots[index];
    let class = classes!(shape, (!slot.bookkeeping).then(|| tint(slot.tint)), (slot.size == 0).then_some("void"));
    let value = live.and_then(|live| live.values.get(index)).map(|field| &field.value);
    let holding = value.map(|value| format!("{value}, ")).unwrap_or_default();
    let title = format!("{}: {holding}{} at offset {}", slot.name, count(slot.size, "byte"), slot.offset);
    let picked = chosen == Some(index);
    html! {
        <button
            {class}
            {style}
            aria-label={title.clone()}
            {title}
            aria-pressed={picked.to_string()}
            onclick={pick(index)}
        >
            <span>{ &slot.name }</span>
            if let Some(value) = value.filter(|_| cell.offset == slot.offset) {
                { " " }<b class="value">{ value }</b>
            } else if width >= 4 && cell.offset == slot.offset {
                <small>{ format!("{} B", slot.size) }</small>
            }
        </button>
    }
}

pub fn reason(frame: &Frame, index: usize, link: Html) -> Html {
    let slot = &frame.slots[index];
    let overlaps =
        |other: &&Slot| slot.offset.max(other.offset) < (slot.offset + slot.size).min(other.offset + other.size);
    let sharers: Vec<_> = frame.slots.iter().filter(overlaps).filter(|&other| !std::ptr::eq(other, slot)).collect();
    html! {
        <div class="why">
            <b>{ "Why is " }<code>{ &slot.name }</code>{ " here?" }</b>
            <p>{ prose(&slot.why.text) }</p>
            if let [first, rest @ ..] = &sharers[..] {
                <p>
                    { "It shares bytes with " }<code>{ &first.name }</code>
                    if !rest.is_empty() { { format!(" and {}", count(rest.len() as u64, "other")) } }
                    { ": they are never needed at the same time." }
                </p>
            }
            <p class="path">{ link }for line in &slot.why.lines { <span>{ format!("line {line}") }</span> }</p>
        </div>
    }
}
