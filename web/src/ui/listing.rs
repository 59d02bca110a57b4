//! The rows of the chosen function. Picking a row or a value, by mouse or by keys, marks it everywhere, and picking an
//! attribute opens its card.
//!
//! Rows are drawn a batch at a time, as they come near the eye, so a long function costs no more than a short one.

use super::code::{Syntax, use_terms};
use super::hooks::use_reveal;
use super::row::{Emphasis, RowView, Word, follow, toggle};
use super::widgets::{link, on, prose};
use super::{Dispatch, glue};
use crate::protocol::{Listing, Row, RowChange, Tab, View};
use crate::state::{Action, DebugAction, Detail, Export, Marks, Outline, Piece, fold, side_by_side};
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
    /// The folds of the Code view that are open.
    pub opened: Rc<[u32]>,
    /// The row that the marks were picked in.
    pub cursor: Option<usize>,
    /// The row and the offset of the attribute that was picked here.
    pub attribute: Option<(usize, usize)>,
    /// The instructions of that row, which may have been one of another tab.
    pub picked: Vec<u32>,
    /// The source lines that have one, if there is a debugger.
    pub breakpoints: Option<Vec<u32>>,
    /// Whether the lowered program can be downloaded as C++.
    pub has_cpp: bool,
    /// The row that the debugger stands on.
    pub here: Option<usize>,
    /// The debugger's step. Each brings its row into sight, though many steps of Code are on one row.
    pub step: Option<u64>,
    pub dispatch: Dispatch,
}

#[component]
pub fn ListingView(props: &Props) -> Html {
    let Props { view, marks, paired, unfolded, opened, cursor, picked, breakpoints, has_cpp, here, dispatch, .. } =
        props;
    let attribute_in = |index: usize| props.attribute.filter(|&(row, _)| row == index).map(|(_, offset)| offset);
    let (drawn, redraw) = (use_mut_ref(|| BTreeSet::from([0, 1])), use_force_update());
    let (listing, rows) = (&view.listing, &view.listing.rows);
    use_terms(&listing.terms);

    let at_cursor = cursor.filter(|&index| index < rows.len());
    let names = use_memo((view.clone(), marks.value), |(view, value)| view.listing.names_of(*value));
    let outline = Outline { rows, opened };
    let here = here.map(|row| outline.summary_of(row));
    let counterparts = use_memo((view.clone(), opened.clone(), picked.clone(), at_cursor), |_| {
        BTreeSet::from_iter(if at_cursor.is_none() { outline.rows_of(picked) } else { Vec::new() })
    });
    let marked = use_memo((view.clone(), opened.clone(), marks.clone()), |_| {
        let own = (0..rows.len()).filter(|&index| rows[index].line.is_some_and(|line| marks.lines.contains(&line)));
        BTreeSet::from_iter(own.flat_map(|index| [index, outline.stand_in(index)]))
    });
    let folding = (unfolded.clone(), opened.clone(), counterparts.clone());
    let pieces = use_memo((view.clone(), marks.clone(), folding, at_cursor, *paired, here), |_| {
        let is_followed = |index| here == Some(index) || counterparts.contains(&index);
        let pieces = if listing.is_code {
            outline.pieces(|index| is_followed(index) || at_cursor == Some(index))
        } else {
            // Marks open folds, unless they come from a click here: the row must not move from under the pointer.
            let marked = if at_cursor.is_none() { marks.rows_in(listing) } else { Vec::new() };
            let is_unfolded = |index| unfolded.iter().any(|run| run.contains(&index));
            fold(rows, |index| marked.binary_search(&index).is_ok() || is_unfolded(index) || is_followed(index))
        };
        if *paired { side_by_side(rows, pieces) } else { pieces }
    });
    let find = |is_sought: &dyn Fn(usize) -> bool| pieces.iter().position(|piece| piece.rows().any(is_sought));
    let is_changed = |row: &Row| row.change != RowChange::Same || row.heading().is_some_and(|it| it.changed > 0);
    let (sought, selector) = match at_cursor {
        Some(cursor) => (find(&|index| index == cursor), ".cursor"),
        None if !counterparts.is_empty() => (find(&|index| counterparts.contains(&index)), ".counterpart"),
        // The Code view does not fold what a pass left alone, so its first change may be far down.
        None if marked.is_empty() && listing.is_code => {
            (find(&|index| is_changed(&rows[index])), ".added, .removed, .hides-changes")
        }
        None => (find(&|index| marked.contains(&index)), ".marked"),
    };
    let stood_on = here.and_then(|here| find(&|index| index == here));
    drawn.borrow_mut().extend(sought.into_iter().chain(stood_on).map(|piece| piece / BATCH));

    let scroller = use_reveal((marks.clone(), at_cursor), selector);
    use_effect_with((scroller.clone(), here, props.step), |(scroller, ..)| {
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
    let (container, outlined, after_drawing) = (scroller.clone(), names.clone(), draw_near.clone());
    use_effect(move || {
        container.cast().iter().for_each(|container| glue::pick_values(container, (*outlined).clone()));
        after_drawing.emit(());
    });

    let pick =
        use_callback((view.clone(), dispatch.clone()), |(index, word): (usize, Option<Word>), (view, dispatch)| {
            let value = match word {
                Some(Word::Attribute(offset)) => {
                    return dispatch.emit(Action::Detail(Detail::PickAttribute(index, offset)));
                }
                Some(Word::Name(name)) => view.listing.values.get(&name).copied(),
                None => None,
            };
            let of_line = || Marks { lines: view.listing.rows[index].line.into_iter().collect(), ..Marks::default() };
            dispatch.emit(Action::Detail(Detail::PickRow(index, value.map_or_else(of_line, Marks::from))));
        });
    let onkeydown = {
        let (view, pieces, pick, value) = (view.clone(), pieces.clone(), pick.clone(), marks.value);
        let (opened, dispatch, debugs) = (opened.clone(), dispatch.clone(), breakpoints.is_some());
        let from = at_cursor.or(counterparts.first().copied());
        let attribute = from.and_then(attribute_in);
        move |event: KeyboardEvent| {
            let (key, listing) = (event.key(), &view.listing);
            let is_on_button = event.target_dyn_into::<Element>().is_some_and(|target| target.tag_name() == "BUTTON");
            if is_on_button && matches!(&*key, " " | "Enter") || event.ctrl_key() || event.meta_key() {
                return;
            }
            if let Some(action) = from.and_then(|index| code_key(&key, &listing.rows[index], index, &opened, debugs)) {
                event.prevent_default();
                dispatch.emit(action);
            } else if let Some(next) = after_key(&key, listing, &pieces, from, value, attribute) {
                event.prevent_default();
                pick.emit(next);
            }
        }
    };

    let syntax = match view.tab {
        Tab::Wasm => Syntax::Wasm,
        _ if listing.is_code => Syntax::Cpp,
        _ if listing.is_mlir => Syntax::Mlir,
        _ => Syntax::Llvm,
    };
    let dotted = use_memo((view.clone(), opened.clone(), breakpoints.clone()), |_| {
        BTreeSet::from_iter(breakpoints.iter().flatten().filter_map(|&line| outline.breakpoint_row(line)))
    });
    let row = |index: Option<usize>| match index {
        Some(index) => {
            let emphasis = Emphasis {
                marked: marked.contains(&index),
                cursor: at_cursor == Some(index),
                counterpart: counterparts.contains(&index),
                here: here == Some(index),
                attribute: attribute_in(index),
            };
            let breakpoint = breakpoints.as_ref().map(|_| dotted.contains(&index));
            html! { <RowView view={view.clone()} {index} {syntax} {emphasis} {opened} {breakpoint} pick={&pick} {dispatch} /> }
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
    let (class, onscroll) = (
        classes!("listing", "scroll", paired.then_some("wide"), listing.is_code.then_some("cpp")),
        draw_near.reform(drop),
    );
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
                if *has_cpp && listing.is_code {
                    <p class="download">{ link("Download the lowered program as C++", Action::Export(Export::Cpp), dispatch) }</p>
                }
            </div>
            <div class="terms" role="status" aria-label="Meanings">
                for (word, meaning) in terms { <p><code>{ word }</code>{ " " }{ meaning }</p> }
            </div>
        </>
    }
}

/// Up and down go from row to row, and Enter through a row's values and then its attributes.
fn after_key(
    key: &str,
    listing: &Listing,
    pieces: &[Piece],
    cursor: Option<usize>,
    value: Option<u32>,
    attribute: Option<usize>,
) -> Option<(usize, Option<Word>)> {
    let shown = pieces.iter().flat_map(Piece::rows);
    match key {
        "ArrowDown" => Some((shown.filter(|&index| Some(index) > cursor).min()?, None)),
        "ArrowUp" => Some((shown.filter(|&index| Some(index) < cursor).max()?, None)),
        // Rows grow as they are drawn, so the browser's own scrolling would stop short.
        "Home" => Some((shown.min()?, None)),
        "End" => Some((shown.max()?, None)),
        "Enter" => {
            let (row, mut seen) = (&listing.rows[cursor?], BTreeSet::new());
            let values = row.words().filter_map(|word| Some((word, listing.values.get(word)?.id)));
            let values: Vec<_> = values.filter(|&(_, id)| seen.insert(id)).collect();
            let next = values.iter().position(|&(_, id)| Some(id) == value).map_or(0, |at| at + 1);
            let name = values.get(next).filter(|_| attribute.is_none()).map(|&(word, _)| Word::Name(word.into()));
            let later = || row.attributes.iter().copied().find(|&offset| Some(offset) > attribute);
            Some((cursor?, name.or_else(|| later().map(Word::Attribute))))
        }
        _ => None,
    }
}

/// In the Code view, Space opens or closes the fold of a row, or follows its aside. So does Enter on a title.
fn code_key(key: &str, row: &Row, index: usize, opened: &[u32], debugs: bool) -> Option<Action> {
    let code = row.code.as_ref()?;
    match key {
        " " => toggle(row, index, opened).or_else(|| code.asides.iter().find_map(follow)).map(Action::Detail),
        "Enter" if !code.heading?.is_summary => toggle(row, index, opened).map(Action::Detail),
        "F9" if debugs => Some(Action::Debug(DebugAction::Toggle(row.line?))),
        _ => None,
    }
}
