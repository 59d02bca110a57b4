//! The tabs of a C++ document's files, and the commands for the open one.

use super::Dispatch;
use super::hooks::{Same, use_reveal, window};
use super::widgets::{count, link, on};
use crate::files::{Files, SourceFile, is_source};
use crate::protocol::{FileLine, Problem, Severity};
use crate::state::FileAction;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub files: Files,
    pub open: usize,
    pub problems: Option<Same<[Problem]>>,
    /// Whether files can be added, renamed and removed.
    pub is_editable: bool,
    pub dispatch: Dispatch,
}

#[component]
pub fn FileTabs(Props { files, open, problems, is_editable, dispatch }: &Props) -> Html {
    let (file, source) = (&files[*open], &files.source().path);
    let strip = use_reveal(file.path.clone(), "[aria-selected=true]");
    let errors = problems.iter().flat_map(|Same(all)| all.iter()).filter(|it| it.severity == Severity::Error);
    let faulty: Vec<usize> = errors.map(|error| FileLine::of(error.from.line).file).collect();
    let names: Vec<&str> = files.iter().map(SourceFile::name).collect();
    let tab = |(index, file): (usize, &SourceFile)| {
        let has_namesake = names.iter().filter(|&&name| name == names[index]).count() > 1;
        html! {
            <button
                class={classes!("tab", faulty.contains(&index).then_some("faulty"))}
                role="tab"
                title={file.path.to_string()}
                aria-selected={(index == *open).to_string()}
                tabindex={if index == *open { "0" } else { "-1" }}
                onclick={on(dispatch, FileAction::Show(file.path.clone()).into())}
            >
                { if has_namesake { file.path.as_str() } else { names[index] } }
            </button>
        }
    };
    let compile = || FileAction::Compile(file.path.clone()).into();
    let item = |title: &str, onclick: Callback<MouseEvent>| {
        html! { <button popovertarget="open-file" popovertargetaction="hide" {onclick}>{ title }</button> }
    };
    html! {
        <>
            <div class="files">
                <div role="tablist" aria-label="Files" ref={strip} onkeydown={go_by_key}>{ for files.iter().enumerate().map(tab) }</div>
                if *is_editable {
                    <button aria-label="Add a file" title="Add a file" onclick={add(files, dispatch)}>{ "+" }</button>
                    <button aria-label="This file" title="Rename, remove or compile this file" popovertarget="open-file">{ "⋯" }</button>
                    <div id="open-file" class="popup commands" popover="auto" role="group" aria-label={file.path.to_string()}>
                        <p class="hint">{ format!("Only {source} is compiled, with the files that it includes.") }</p>
                        if *open > 0 {
                            { item("Compile this file instead", on(dispatch, compile())) }
                        }
                        { item("Rename…", rename(files, *open, dispatch)) }
                        if files.len() > 1 {
                            { item("Remove…", remove(file, dispatch)) }
                        }
                    </div>
                }
            </div>
            if *open > 0 && is_source(&file.path) {
                <p class="uncompiled">
                    { format!("Only one source is compiled: {source}. ") }
                    if *is_editable { { link("Compile this one instead", compile(), dispatch) } }
                </p>
            }
        </>
    }
}

/// The Tab key stops only at the open file's tab, and the arrows lead to the others.
fn go_by_key(event: KeyboardEvent) {
    let tab: Element = event.target_unchecked_into();
    let next = match event.key().as_str() {
        "ArrowLeft" => tab.previous_element_sibling(),
        "ArrowRight" => tab.next_element_sibling(),
        "Home" => tab.parent_element().and_then(|strip| strip.first_element_child()),
        "End" => tab.parent_element().and_then(|strip| strip.last_element_child()),
        _ => return,
    };
    event.prevent_default();
    if let Some(next) = next.map(JsCast::unchecked_into::<HtmlElement>) {
        _ = next.focus();
        next.click();
    }
}

fn add(files: &Files, dispatch: &Dispatch) -> Callback<MouseEvent> {
    let files = files.clone();
    on_consent(dispatch, move || {
        let path = ask("The new file's name, such as task.h", "", &|path| files.with_new(path, "".into()).err())?;
        Some(FileAction::Add(path.into()))
    })
}

fn rename(files: &Files, index: usize, dispatch: &Dispatch) -> Callback<MouseEvent> {
    let files = files.clone();
    on_consent(dispatch, move || {
        let from = files[index].path.clone();
        let to = ask("The file's name", &from, &|path| files.renamed(index, path).err())?.into();
        Some(FileAction::Rename { from, to })
    })
}

fn remove(file: &SourceFile, dispatch: &Dispatch) -> Callback<MouseEvent> {
    let SourceFile { path, text } = file.clone();
    on_consent(dispatch, move || {
        let question =
            format!("Remove {path} and its {}? This cannot be undone.", count(text.lines().count() as u64, "line"));
        (text.trim().is_empty() || window().confirm_with_message(&question) == Ok(true))
            .then(|| FileAction::Remove(path.clone()))
    })
}

/// `decide` asks the learner, who may cancel.
fn on_consent(dispatch: &Dispatch, decide: impl Fn() -> Option<FileAction> + 'static) -> Callback<MouseEvent> {
    let dispatch = dispatch.clone();
    Callback::from(move |_| decide().into_iter().for_each(|action| dispatch.emit(action.into())))
}

/// Asks again for as long as there is an objection to the answer.
fn ask(question: &str, offered: &str, objection: &dyn Fn(&str) -> Option<String>) -> Option<String> {
    let (mut words, mut answer) = (question.to_owned(), offered.to_owned());
    loop {
        answer = window().prompt_with_message_and_default(&words, &answer).ok()??.trim().to_owned();
        match objection(&answer) {
            _ if answer.is_empty() => return None,
            Some(objection) => words = format!("{objection}\n{question}"),
            None => return Some(answer),
        }
    }
}
