//! The menus: which text is in the editor, how it is compiled, and which function is on the rail.

use super::Dispatch;
use super::widgets::{on, prose};
use crate::examples::EXAMPLES;
use crate::protocol::{FunctionKind, Summary};
use crate::state::{Action, Choice, Documents};
use coroscope_driver::{Abi, Bug, Language, Level, Options};
use std::rc::Rc;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct TextProps {
    pub documents: Documents,
    pub dispatch: Dispatch,
}

#[component]
pub fn TextPicker(TextProps { documents, dispatch }: &TextProps) -> Html {
    let entry = |group, label, choice| Entry { group, label, action: Some(Action::Pick(choice)) };
    let examples = EXAMPLES.iter().enumerate();
    let mut entries: Vec<Entry> =
        examples.map(|(index, it)| entry(it.language.title(), it.title.into(), Choice::Example(index))).collect();
    entries.extend(documents.titled().into_iter().map(|(it, title)| entry("Yours", title, Choice::Document(it.id))));
    let current = documents.current();
    let open = Some(Action::Pick(current.example().map_or(Choice::Document(current.id), Choice::Example)));
    let chosen = entries.iter().position(|entry| entry.action == open).unwrap_or_else(|| {
        entries.push(Entry { group: "Not saved until you edit it", label: current.title(), action: None });
        entries.len() - 1
    });
    html! { <Menu label="Example" {entries} {chosen} {dispatch} /> }
}

/// The ABI, if the language leaves it open, the level, and the bug to replay.
pub fn options_pickers(language: Language, options: &Options, dispatch: &Dispatch) -> Html {
    let menu = |label: &'static str, group, choices: &[(String, Options)]| {
        let entries = choices.iter().map(|(label, it)| Entry {
            group,
            label: label.clone(),
            action: Some(Action::Set(it.clone())),
        });
        let chosen = choices.iter().position(|(_, choice)| choice == options).unwrap_or_default();
        html! { <Menu {label} entries={entries.collect::<Vec<_>>()} {chosen} {dispatch} /> }
    };
    let abis = Abi::ALL.map(|abi| (format!("ABI: {}", abi.name()), Options { abi, ..options.clone() }));
    // A list of passes is made for one level.
    let at = |level| if level == options.level { options.clone() } else { Options { level, passes: None, ..*options } };
    let levels = Level::ALL.map(|level| (level.title().to_owned(), at(level)));
    let none = (if options.bug.is_some() { "No bug" } else { "Replay a bug" }.to_owned(), None);
    let bugs = std::iter::once(none).chain(Bug::ALL.iter().map(|&bug| (bug.name().to_owned(), Some(bug))));
    let bugs: Vec<_> = bugs.map(|(label, bug)| (label, Options { bug, ..options.clone() })).collect();
    html! {
        <div class="settings">
            if language == Language::Coro {
                { menu("ABI", "Compile Coro to", &abis) }
            }
            { menu("Level", "Optimisation", &levels) }
            { menu("Replay a bug", "Faults that real compilers have had", &bugs) }
        </div>
    }
}

pub fn rival_picker(language: Language, options: &Options, rival: &Options, dispatch: &Dispatch) -> Html {
    let rivals = options.rivals(language);
    let entry = |it: &Options| Entry {
        group: "Compare with",
        label: it.title(language),
        action: Some(Action::CompareWith(it.clone())),
    };
    let chosen = rivals.iter().position(|it| it == rival).unwrap_or_default();
    html! { <Menu label="Compare with" entries={rivals.iter().map(entry).collect::<Vec<_>>()} {chosen} {dispatch} /> }
}

/// Says so while the compiler is wrong on purpose.
pub fn bug_notice(options: &Options, dispatch: &Dispatch) -> Html {
    let Some(bug) = options.bug else { return Html::default() };
    html! {
        <p class="replay" role="status">
            <b>{ "The compiler is wrong on purpose: it replays " }<code>{ bug.name() }</code>{ ". " }</b>
            { prose(bug.summary()) }
            <span class="hint">{ format!(" ({}) ", bug.source()) }</span>
            <button class="link" onclick={on(dispatch, Action::Demonstrate(bug))}>{ "Open a program that it breaks" }</button>
            { " · " }
            <button class="link" onclick={on(dispatch, Action::Set(Options { bug: None, ..options.clone() }))}>
                { "Switch it off" }
            </button>
        </p>
    }
}

#[derive(PartialEq, Properties)]
pub struct FunctionProps {
    pub summary: Rc<Summary>,
    pub function: String,
    /// Whether the Code view is open.
    pub is_code: bool,
    pub dispatch: Dispatch,
}

#[component]
pub fn FunctionPicker(FunctionProps { summary, function, is_code, dispatch }: &FunctionProps) -> Html {
    // The library is one entry, until one of its functions is on the rail.
    let chosen = summary.functions.iter().position(|entry| entry.name == *function).unwrap_or_default();
    let own = summary.functions.iter().take_while(|entry| entry.kind != FunctionKind::Library).count();
    let folded = if chosen < own { summary.functions.len() - own } else { 0 };
    let shown = summary.functions.iter().take(if folded > 0 { own + 1 } else { usize::MAX });
    let mut coroutine = "";
    let entries = shown.map(|function| Entry {
        group: match function.kind {
            FunctionKind::Coroutine => "Coroutines and their clones",
            FunctionKind::Plain => "Functions",
            FunctionKind::Variable => "Variables that change",
            FunctionKind::Library => "From the library",
        },
        label: match function.kind {
            FunctionKind::Library if folded > 1 => format!("Show {folded} library functions…"),
            _ if !is_code => function.label.clone(),
            // A narrow menu cuts a name's end off, so a clone's role comes first.
            kind => {
                let label = function.label.trim_start_matches('@');
                let role = label.strip_prefix(coroutine).and_then(|rest| rest.strip_prefix('.'));
                match role.filter(|_| kind == FunctionKind::Coroutine) {
                    Some(role) => format!("{role} of {coroutine}"),
                    None => {
                        coroutine = label;
                        label.into()
                    }
                }
            }
        },
        action: Some(Action::Open(function.name.clone())),
    });
    html! { <Menu label="Function" entries={entries.collect::<Vec<_>>()} {chosen} {dispatch} /> }
}

#[derive(Clone, PartialEq)]
struct Entry {
    group: &'static str,
    label: String,
    action: Option<Action>,
}

#[derive(PartialEq, Properties)]
struct MenuProps {
    label: AttrValue,
    entries: Vec<Entry>,
    chosen: usize,
    dispatch: Dispatch,
}

#[component]
fn Menu(MenuProps { label, entries, chosen, dispatch }: &MenuProps) -> Html {
    let select = use_node_ref();
    // Once the user has touched a menu, the browser ignores its options' `selected` attributes.
    let (element, chosen) = (select.clone(), *chosen as i32);
    use_effect(move || element.cast().iter().for_each(|select: &HtmlSelectElement| select.set_selected_index(chosen)));

    let (choices, dispatch) = (entries.clone(), dispatch.clone());
    let onchange = move |event: Event| {
        let index = event.target_unchecked_into::<HtmlSelectElement>().selected_index();
        if let Some(action) = choices.get(index as usize).and_then(|entry| entry.action.clone()) {
            dispatch.emit(action);
        }
    };
    html! {
        <select ref={select} aria-label={label} {onchange}>
            for group in entries.chunk_by(|a, b| a.group == b.group) {
                <optgroup label={group[0].group}>for entry in group { <option>{ &entry.label }</option> }</optgroup>
            }
        </select>
    }
}
