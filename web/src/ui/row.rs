//! One row of a listing. A row of the Code view also has its fold's button, its asides and a place for a breakpoint.

use super::Dispatch;
use super::code::{Syntax, highlighted_code, highlighted_row};
use super::widgets::count;
use crate::protocol::{Aside, FileLine, Heading, Row, RowChange, View};
use crate::state::{Action, DebugAction, Detail};
use std::rc::Rc;
use web_sys::Element;
use yew::prelude::*;

/// The most columns by which the rest of a long row of C++ is indented.
const DEEPEST_WRAP: usize = 16;

/// How a row stands out.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Emphasis {
    /// It comes from a marked line of the source, or is the heading of a closed fold that has such a row.
    pub marked: bool,
    pub cursor: bool,
    /// It has an instruction of the row that was picked in another tab.
    pub counterpart: bool,
    /// The debugger stands on it.
    pub here: bool,
    /// The offset of its attribute that is picked.
    pub attribute: Option<usize>,
}

/// What can be picked within a row.
#[derive(Clone)]
pub enum Word {
    Name(String),
    /// By its offset.
    Attribute(usize),
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: Rc<View>,
    pub index: usize,
    pub syntax: Syntax,
    pub emphasis: Emphasis,
    /// The folds of the Code view that are open.
    pub opened: Rc<[u32]>,
    /// Whether it shows a breakpoint, if it takes any.
    pub breakpoint: Option<bool>,
    pub pick: Callback<(usize, Option<Word>)>,
    pub dispatch: Dispatch,
}

#[component]
pub fn RowView(props: &Props) -> Html {
    let (index, row) = (props.index, &props.view.listing.rows[props.index]);
    let title = row.heading().filter(|heading| !heading.is_summary);
    let mentions = row.code.as_ref().map(|code| code.mentions.clone());
    let Emphasis { marked, cursor, counterpart, here, attribute } = props.emphasis;
    let text =
        use_memo((row.text.clone(), props.syntax, row.slot, mentions, attribute), |(text, syntax, _, mentions, _)| {
            mentions.as_ref().map_or_else(|| highlighted_row(row, *syntax, attribute), |it| highlighted_code(text, it))
        });
    let change = match row.change {
        RowChange::Same => None,
        RowChange::Added => Some("added"),
        RowChange::Removed => Some("removed"),
    };
    let is_open = row.heading().is_some_and(|heading| props.opened.contains(&heading.fold));
    let class = classes!(
        "row",
        change,
        marked.then_some("marked"),
        cursor.then_some("cursor"),
        counterpart.then_some("counterpart"),
        here.then_some("here"),
        row.heading().map(|heading| if heading.is_summary { "summary" } else { "heading" }),
        is_open.then_some("open"),
        row.heading().is_some_and(|heading| heading.changed > 0 && !is_open).then_some("hides-changes")
    );
    let is_code = row.code.is_some();
    let word = move |event: MouseEvent| {
        let token = event.target_dyn_into::<Element>()?;
        match token.get_attribute("data-attribute") {
            Some(offset) => offset.parse().ok().map(Word::Attribute),
            None if is_code => token.get_attribute("data-name").map(Word::Name),
            None => token.text_content().map(Word::Name),
        }
    };
    let onclick = props.pick.reform(move |event| (index, word(event)));
    let Some(code) = &row.code else { return html! { <div {class} {onclick}>{ (*text).clone() }</div> } };

    let (indentation, words) = row.text.split_at(row.text.len() - row.text.trim_start().len());
    let style = format!("--indent: {}ch", indentation.len().min(DEEPEST_WRAP));
    let toggle = toggle(row, index, &props.opened).map(|detail| instead(&props.dispatch, Action::Detail(detail)));
    if let Some(heading) = title {
        return html! {
            <div {class} {style} onclick={toggle}>
                { indentation }
                <button class="opener" aria-expanded={is_open.to_string()}>{ format!("{words} ({})", size(heading)) }</button>
            </div>
        };
    }
    html! {
        <div {class} {style} {onclick}>
            if let Some((line, is_set)) = row.line.zip(props.breakpoint) {
                <span
                    class={classes!("margin", is_set.then_some("breaks"))}
                    title={format!("Breakpoint on line {} (F9)", FileLine::of(line).number)}
                    onclick={instead(&props.dispatch, Action::Debug(DebugAction::Toggle(line)))}
                />
            }
            { (*text).clone() }
            if let Some(heading) = code.heading {
                <button class="opener" aria-expanded={is_open.to_string()} onclick={toggle}>
                    { if heading.changed > 0 { format!("steps ({})", size(heading)) } else { "steps".into() } }
                </button>
            }
            if !code.asides.is_empty() && !is_open {
                <span class="asides">{ for code.asides.iter().map(|it| aside(it, &props.opened, &props.dispatch)) }</span>
            }
        </div>
    }
}

/// Opens or closes the fold that a row is the heading of.
pub fn toggle(row: &Row, index: usize, opened: &[u32]) -> Option<Detail> {
    row.heading().map(|Heading { fold, .. }| Detail::Fold { fold, open: !opened.contains(&fold), row: index })
}

/// Opens the fold that an aside leads into, and goes to its label.
pub fn follow(aside: &Aside) -> Option<Detail> {
    aside.leads_to.map(|(fold, row)| Detail::Fold { fold, open: true, row })
}

fn size(Heading { lines, changed, .. }: Heading) -> String {
    let lines = count(lines as u64, "line");
    if changed > 0 { format!("{lines}, {changed} changed") } else { lines }
}

/// The Tab key passes it by, as most calls have one. Space on its row follows it.
fn aside(aside: &Aside, opened: &[u32], dispatch: &Dispatch) -> Html {
    let comment = format!("// {}: {}", aside.condition, aside.action);
    let Some(detail) = follow(aside) else { return html! { <span>{ comment }</span> } };
    let is_open = aside.leads_to.is_some_and(|(fold, _)| opened.contains(&fold));
    let onclick = instead(dispatch, Action::Detail(detail));
    html! {
        <button class={classes!((!is_open).then_some("opener"))} tabindex="-1" {onclick}>
            { if is_open { comment } else { aside.condition.clone() } }
        </button>
    }
}

/// For a click that must not also pick the row.
fn instead(dispatch: &Dispatch, action: Action) -> Callback<MouseEvent> {
    dispatch.reform(move |event: MouseEvent| {
        event.stop_propagation();
        action.clone()
    })
}
