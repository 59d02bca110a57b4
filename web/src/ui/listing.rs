//! The rows of the chosen function. Picking a row or a value, by mouse or by keys, marks it everywhere.
//!
//! Rows are drawn a batch at a time, as they come near the eye, so a long function costs no more than a short one.

use super::code::{Syntax, highlighted, use_terms};
use super::hooks::use_reveal;
use super::widgets::{on, prose};
use super::{Dispatch, glue};
use crate::protocol::{Listing, RowChange, Tab, View};
use crate::state::{Action, Detail, Marks, Piece, fold, side_by_side};
use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

const BATCH: usize = 24;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: Rc<View>,
    pub marks: Rc<Marks>,
    /// Whether changes are shown side by side.
    pub paired: bool,
    pub unfolded: Vec<Range<usize>>,
    /// The row that the marks were picked in.
    pub cursor: Option<usize>,
    /// The row that the debugger stands on.
    pub here: Option<usize>,
    pub dispatch: Dispatch,
}

#[component]
pub fn ListingView(Props { view, marks, paired, unfolded, cursor, here, dispatch }: &Props) -> Html {
    let (drawn, redraw) = (use_mut_ref(|| BTreeSet::from([0, 1])), use_force_update());
    let (listing, rows) = (&view.listing, &view.listing.rows);
    use_terms(&listing.terms);

    let at_cursor = cursor.filter(|&index| index < rows.len());
    let names = use_memo((view.clone(), marks.value), |(view, value)| view.listing.names_of(*value));
    let is_marked = |index: usize| rows[index].line.is_some_and(|line| marks.lines.contains(&line));
    let pieces = use_memo((view.clone(), marks.clone(), unfolded.clone(), at_cursor, *paired, *here), |_| {
        // Marks open folds, unless they come from a click here: the row must not move from under the pointer.
        let marked = if at_cursor.is_none() { marks.rows_in(listing) } else { Vec::new() };
        let is_unfolded = |index| unfolded.iter().any(|run| run.contains(&index));
        let pieces =
            fold(rows, |index| marked.binary_search(&index).is_ok() || is_unfolded(index) || *here == Some(index));
        if *paired { side_by_side(rows, pieces) } else { pieces }
    });
    let is_sought = |index| at_cursor.map_or_else(|| is_marked(index), |cursor| cursor == index);
    let sought = pieces.iter().position(|piece| piece.rows().any(is_sought));
    let stood_on = here.and_then(|here| pieces.iter().position(|piece| piece.rows().any(|index| index == here)));
    drawn.borrow_mut().extend(sought.into_iter().chain(stood_on).map(|piece| piece / BATCH));

    let scroller = use_reveal((marks.clone(), at_cursor), if at_cursor.is_some() { ".cursor" } else { ".marked" });
    use_effect_with((scroller.clone(), *here), |(scroller, _)| {
        scroller.cast().iter().for_each(|it| glue::reveal(it, ".here"))
    });
    let draw_near = {
        let (scroller, drawn) = (scroller.clone(), drawn.clone());
        Callback::from(move |()| {
            let near = scroller.cast::<HtmlElement>().map(|it| glue::batches_near(&it)).unwrap_or_default();
            if !near.is_empty() {
                drawn.borrow_mut().extend(near.into_iter().map(|batch| batch as usize));
                redraw.force_update();
            }
        })
    };
    let (container, picked, after_drawing) = (scroller.clone(), names.clone(), draw_near.clone());
    use_effect(move || {
        container.cast().iter().for_each(|container| glue::pick_values(container, (*picked).clone()));
        after_drawing.emit(());
    });

    let pick =
        use_callback((view.clone(), dispatch.clone()), |(index, word): (usize, Option<String>), (view, dispatch)| {
            let value = word.and_then(|word| view.listing.values.get(&word).copied());
            let of_line = || Marks { lines: view.listing.rows[index].line.into_iter().collect(), ..Marks::default() };
            dispatch.emit(Action::Detail(Detail::PickRow(index, value.map_or_else(of_line, Marks::from))));
        });
    let onkeydown = {
        let (view, pieces, pick, value) = (view.clone(), pieces.clone(), pick.clone(), marks.value);
        move |event: KeyboardEvent| {
            let is_own = event.target_dyn_into::<Element>().is_some_and(|target| target.tag_name() != "BUTTON");
            let is_plain = is_own && !event.ctrl_key() && !event.meta_key();
            if let Some(next) = after_key(&event.key(), &view.listing, &pieces, at_cursor, value).filter(|_| is_plain) {
                event.prevent_default();
                pick.emit(next);
            }
        }
    };

    let syntax = match view.tab {
        Tab::Wasm => Syntax::Wasm,
        _ if view.listing.is_mlir => Syntax::Mlir,
        _ => Syntax::Llvm,
    };
    let row = |index: Option<usize>| match index {
        Some(index) => {
            let (marked, cursor) = (is_marked(index), at_cursor == Some(index));
            html! { <RowView view={view.clone()} {index} {syntax} {marked} {cursor} here={*here == Some(index)} pick={&pick} /> }
        }
        None => html! { <div class="blank" /> },
    };
    let piece = |piece: &Piece| match piece.clone() {
        Piece::Row(index) => row(Some(index)),
        Piece::Pair(before, after) => html! { <div class="pair">{ row(before) }{ row(after) }</div> },
        Piece::Fold(run) => {
            let label = format!("{} unchanged lines", run.len());
            let onclick = on(dispatch, Action::Detail(Detail::Unfold(run)));
            html! { <button class="fold" {onclick}>{ label }</button> }
        }
    };
    let terms = at_cursor.into_iter().flat_map(|index| rows[index].words());
    let terms: BTreeSet<_> = terms.filter_map(|word| listing.terms.get_key_value(word)).collect();
    let (class, onscroll) = (classes!("listing", "scroll", paired.then_some("wide")), draw_near.reform(drop));
    html! {
        <>
            <div {class} ref={scroller} tabindex="0" role="group" aria-label="Listing" {onkeydown} {onscroll}>
                if let Some(caption) = &listing.caption {
                    <p class="caption">{ prose(caption) }</p>
                }
                for (number, batch) in pieces.chunks(BATCH).enumerate() {
                    if drawn.borrow().contains(&number) {
                        <div>{ for batch.iter().map(piece) }</div>
                    } else {
                        <div data-batch={number.to_string()} style={format!("height: {}lh", batch.len())} />
                    }
                }
            </div>
            <div class="terms" role="status" aria-label="Meanings">
                for (word, meaning) in terms { <p><code>{ word }</code>{ " " }{ meaning }</p> }
            </div>
        </>
    }
}

/// Up and down go from row to row, and Enter from value to value within one.
fn after_key(
    key: &str,
    listing: &Listing,
    pieces: &[Piece],
    cursor: Option<usize>,
    value: Option<u32>,
) -> Option<(usize, Option<String>)> {
    let shown = pieces.iter().flat_map(Piece::rows);
    match key {
        "ArrowDown" => Some((shown.filter(|&index| Some(index) > cursor).min()?, None)),
        "ArrowUp" => Some((shown.filter(|&index| Some(index) < cursor).max()?, None)),
        "Enter" => {
            let mut seen = BTreeSet::new();
            let values = listing.rows[cursor?].words().filter_map(|word| Some((word, listing.values.get(word)?.id)));
            let values: Vec<_> = values.filter(|&(_, id)| seen.insert(id)).collect();
            let next = values.iter().position(|&(_, id)| Some(id) == value).map_or(0, |at| at + 1);
            Some((cursor?, values.get(next).map(|&(word, _)| word.into())))
        }
        _ => None,
    }
}

#[derive(PartialEq, Properties)]
struct RowProps {
    view: Rc<View>,
    index: usize,
    syntax: Syntax,
    marked: bool,
    cursor: bool,
    here: bool,
    /// With the text of the token that was clicked.
    pick: Callback<(usize, Option<String>)>,
}

#[component]
fn RowView(props: &RowProps) -> Html {
    let (index, row) = (props.index, &props.view.listing.rows[props.index]);
    let code =
        use_memo((row.text.clone(), props.syntax, row.slot), |(text, syntax, slot)| highlighted(text, *syntax, *slot));
    let change = match row.change {
        RowChange::Same => None,
        RowChange::Added => Some("added"),
        RowChange::Removed => Some("removed"),
    };
    let class = classes!(
        "row",
        change,
        props.marked.then_some("marked"),
        props.cursor.then_some("cursor"),
        props.here.then_some("here")
    );
    let token = |event: MouseEvent| event.target_dyn_into::<Element>()?.text_content();
    let onclick = props.pick.reform(move |event| (index, token(event)));
    html! { <div {class} {onclick}>{ (*code).clone() }</div> }
}
