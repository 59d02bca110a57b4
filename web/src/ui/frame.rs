//! The frame, slot by slot. Picking a slot opens it, says why it is there, and marks the lines that make it so.

use super::Dispatch;
use super::code::tint;
use super::lines::line_name;
use super::widgets::{Window, count, link, mark, on, prose, span, window};
use crate::protocol::debug::Field;
use crate::protocol::{Frame, LeftOut, Member, Slot};
use crate::scene::List;
use crate::state::{Action, Detail, LiveFrame, Marks, Stripe, sharers, stripes};
use yew::prelude::*;

/// How the slots of a frame are shown.
#[derive(Clone, Copy, Default)]
pub struct Manner<'a> {
    pub chosen: Option<usize>,
    pub live: Option<&'a LiveFrame>,
    pub ir_names: bool,
}

/// The heading, with `opinion` below it, the slots and the variables that have none.
pub fn frame(frame: &Frame, opinion: Html, manner: Manner, lengthened: &[List], dispatch: &Dispatch) -> Html {
    let [rows, left_out] =
        [(List::Frame, 48), (List::LeftOut, 8)].map(|(list, at_first)| window(list, at_first, lengthened, dispatch));
    let pick = |index| {
        let marks =
            if manner.chosen == Some(index) { Marks::default() } else { Marks::of_slot(index, &frame.slots[index]) };
        on(dispatch, Action::Mark(marks))
    };
    let toggle = on(dispatch, Action::Detail(Detail::IrNames(!manner.ir_names)));
    html! {
        <>
            <h3 class="size">{ format!("{}: {}, ", frame.function.trim_start_matches('@'), count(frame.size, "byte")) }{ prose(&frame.home) }</h3>
            <p class="facts">
                { format!("{} ABI · aligned to {}", frame.abi, frame.align) }
                <button class="toggle" aria-pressed={manner.ir_names.to_string()} onclick={toggle}>{ "IR names" }</button>
            </p>
            { opinion }
            if let Some(live) = manner.live {
                <p class="facts"><b>{ &live.title }</b>{ format!(" at the debugger's step: {}", live.detail) }</p>
            }
            { slots(frame, &rows, manner, &pick) }
            <div class="answer" aria-live="polite">
                if let Some(index) = manner.chosen {
                    { reason(frame, index, path_link(index, &frame.slots[index], dispatch)) }
                } else if !frame.slots.is_empty() {
                    <p class="hint">{ "Pick a slot to see why it is there." }</p>
                }
            </div>
            if !frame.left_out.is_empty() {
                <h3>{ "Not in the frame" }</h3>
                <ul class="left-out">for it in left_out.of(&frame.left_out) { { variable(it, manner.live, dispatch) } }</ul>
                { left_out.more(&frame.left_out) }
            }
        </>
    }
}

fn variable(variable: &LeftOut, live: Option<&LiveFrame>, dispatch: &Dispatch) -> Html {
    html! {
        <li>
            <span>
                { link(&variable.name, mark(&variable.why.lines), dispatch) }
                { value(live.and_then(|live| live.left_out(variable))) }{ " " }
                { span("about", variable.ty.as_deref().unwrap_or_default()) }
            </span>
            <span>{ prose(&variable.why.text) }</span>
        </li>
    }
}

/// What a click on the slot of this index does.
type Pick<'a> = &'a dyn Fn(usize) -> Callback<MouseEvent>;

pub fn slots(frame: &Frame, rows: &Window, manner: Manner, pick: Pick) -> Html {
    let stripes = stripes(frame);
    let stripe = |stripe: &Stripe| match *stripe {
        Stripe::Slot { index, is_shared } => slot(&frame.slots[index], index, is_shared, manner, pick),
        Stripe::Padding { offset, size } => part("padding", offset, size, span("about", "padding")),
    };
    html! { <><ul class="slots">{ for rows.of(&stripes).iter().map(stripe) }</ul>{ rows.more(&stripes) }</> }
}

fn slot(slot: &Slot, index: usize, is_shared: bool, manner: Manner, pick: Pick) -> Html {
    let (field, is_picked) = (manner.live.and_then(|live| live.slots.get(index)), manner.chosen == Some(index));
    let name = if manner.ir_names { &slot.ir_name } else { &slot.name };
    let role = Some(&*slot.role).filter(|&role| !slot.bookkeeping && role != slot.name);
    let about = slot.ty.as_deref().into_iter().chain(role).collect::<Vec<_>>().join(", ");
    let holding = field.map(|field| format!("{}, ", field.value)).unwrap_or_default();
    let label = format!("{name}: {holding}{} {} B at offset {}", about.replace('`', ""), slot.size, slot.offset);
    let member = |member: &Member| {
        let field = manner.live.and_then(|live| live.member(index, &member.name));
        let words = html! { <>{ span("name", &member.name) }{ value(field) }{ " " }{ span("about", &member.ty) }</> };
        part("member", member.offset, member.size, words)
    };
    html! {
        <>
            <li class={classes!(is_shared.then_some("shared"))}>
                <span class="offset">if is_shared { { "or " } }{ slot.offset }</span>
                <button
                    class={classes!("cell", (!slot.bookkeeping).then(|| tint(slot.tint)))}
                    aria-label={label}
                    aria-pressed={is_picked.to_string()}
                    aria-expanded={(!slot.members.is_empty()).then(|| is_picked.to_string())}
                    onclick={pick(index)}
                >
                    <span>{ span("name", name) }{ value(field) }{ " " }<span class="about">{ prose(&about) }</span></span>
                    { " " }{ bytes(slot.size) }
                </button>
            </li>
            if is_picked { { for slot.members.iter().map(member) } }
        </>
    }
}

/// A row that cannot be picked.
fn part(class: &'static str, offset: u64, size: u64, words: Html) -> Html {
    html! { <li {class}><span class="offset">{ offset }</span><p class="cell"><span>{ words }</span>{ bytes(size) }</p></li> }
}

fn bytes(size: u64) -> Html {
    span("bytes", &format!("{size} B"))
}

/// What follows a variable's name while the debugger is open.
pub fn value(field: Option<&Field>) -> Html {
    match field {
        None => Html::default(),
        Some(field) if !field.has_value => span("no-value", &format!(" {}", field.value)),
        Some(field) if field.value.starts_with('→') => span("value", &format!(" {}", field.value)),
        Some(field) => span("value", &format!(" = {}", field.value)),
    }
}

pub fn path_link(index: usize, slot: &Slot, dispatch: &Dispatch) -> Html {
    html! { if slot.has_path { { link("Show the path", Action::ShowPath(Marks::of_slot(index, slot)), dispatch) } } }
}

pub fn reason(frame: &Frame, index: usize, link: Html) -> Html {
    let slot = &frame.slots[index];
    let sharing = |others: String| format!("It shares bytes with {others}: they are never needed at the same time.");
    let sharing = match &sharers(frame, index)[..] {
        [] => String::new(),
        [only] => sharing(format!("`{}`", only.name)),
        [first, rest @ ..] => sharing(format!("`{}` and {}", first.name, count(rest.len() as u64, "other"))),
    };
    html! {
        <div class="why">
            <b>{ "Why is " }<code>{ &slot.name }</code>{ " here?" }</b>
            <p>{ prose(&slot.why.text) }</p>
            <p>{ prose(&sharing) }</p>
            <p class="path">{ link }for line in &slot.why.lines { <span>{ line_name(*line) }</span> }</p>
        </div>
    }
}
