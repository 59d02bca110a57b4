//! The rows of the chosen function. Picking one, by mouse or with the up and down keys, marks where it came from.

use super::Dispatch;
use super::code::{Syntax, highlighted};
use super::hooks::use_reveal;
use super::widgets::{mark, prose, use_window};
use crate::protocol::{RowChange, Tab, View};
use crate::state::{Marks, Piece, fold};
use std::ops::Range;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: Rc<View>,
    pub marks: Rc<Marks>,
    pub dispatch: Dispatch,
}

#[component]
pub fn ListingView(Props { view, marks, dispatch }: &Props) -> Html {
    let opened = use_state(Vec::<Range<usize>>::new);
    let cursor = use_state(|| None::<usize>);
    let window = use_window(1500);
    let rows = &view.listing.rows;
    let is_marked = |index: usize| rows[index].line.is_some_and(|line| marks.lines.contains(&line));
    let at_cursor = cursor.filter(|&index| index < rows.len() && is_marked(index));
    let scroller = use_reveal((marks.clone(), at_cursor), if at_cursor.is_some() { ".cursor" } else { ".marked" });
    // Marks open folds, unless they come from a click here: the row must not move from under the pointer.
    let wanted = |index| opened.iter().any(|run| run.contains(&index)) || (at_cursor.is_none() && is_marked(index));
    let pieces = fold(rows, wanted);

    let pick =
        use_callback((view.clone(), cursor.setter(), dispatch.clone()), |index: usize, (view, cursor, dispatch)| {
            cursor.set(Some(index));
            dispatch.emit(mark(view.listing.rows[index].line.as_slice()));
        });
    let in_sight =
        window.of(&pieces).iter().filter_map(|piece| if let Piece::Row(row) = *piece { Some(row) } else { None });
    let pickable: Vec<usize> = in_sight.filter(|&index| rows[index].line.is_some()).collect();
    let on_key = pick.clone();
    let onkeydown = move |event: KeyboardEvent| {
        let next = match event.key().as_str() {
            "ArrowDown" => pickable.iter().find(|&&index| Some(index) > at_cursor),
            "ArrowUp" => pickable.iter().rfind(|&&index| Some(index) < at_cursor),
            _ => None,
        };
        if let Some(&next) = next {
            event.prevent_default();
            on_key.emit(next);
        }
    };

    let syntax = if view.tab == Tab::Wasm { Syntax::Wasm } else { Syntax::Llvm };
    let piece = |piece: &Piece| match piece.clone() {
        Piece::Row(index) => {
            let (marked, cursor) = (is_marked(index), at_cursor == Some(index));
            html! { <RowView key={index} view={view.clone()} {index} {syntax} {marked} {cursor} pick={&pick} /> }
        }
        Piece::Fold(run) => {
            let (opened, key, label) = (opened.clone(), run.start, format!("{} unchanged lines", run.len()));
            let onclick = move |_| opened.set([&opened[..], std::slice::from_ref(&run)].concat());
            html! { <button {key} class="fold" {onclick}>{ label }</button> }
        }
    };
    html! {
        <div class="listing scroll" ref={scroller} tabindex="0" role="group" aria-label="Listing" {onkeydown}>
            if let Some(caption) = &view.listing.caption {
                <p class="caption">{ prose(caption) }</p>
            }
            <div>{ for window.of(&pieces).iter().map(piece) }</div>
            { window.more(&pieces) }
        </div>
    }
}

#[derive(PartialEq, Properties)]
struct RowProps {
    view: Rc<View>,
    index: usize,
    syntax: Syntax,
    marked: bool,
    cursor: bool,
    pick: Callback<usize>,
}

#[component]
fn RowView(props: &RowProps) -> Html {
    let (index, row) = (props.index, &props.view.listing.rows[props.index]);
    let change = match row.change {
        RowChange::Same => None,
        RowChange::Added => Some("added"),
        RowChange::Removed => Some("removed"),
    };
    let class = classes!("row", change, props.marked.then_some("marked"), props.cursor.then_some("cursor"));
    let onclick = props.pick.reform(move |_| index);
    html! { <div {class} {onclick}>{ highlighted(&row.text, props.syntax, row.slot) }</div> }
}
