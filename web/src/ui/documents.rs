//! The list of the learner's documents, and what the page must say about them.

use super::hooks::window;
use super::widgets::on;
use super::{Dispatch, glue};
use crate::state::{Action, Choice, Document, DocumentAction, Documents, Status};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub documents: Documents,
    pub dispatch: Dispatch,
}

#[component]
pub fn DocumentList(Props { documents, dispatch }: &Props) -> Html {
    // Each key changes a time in the list, so the rows are drawn only while it is open.
    let is_open = use_state_eq(|| false);
    let ontoggle = {
        let is_open = is_open.setter();
        move |event: Event| {
            is_open.set(event.target_unchecked_into::<web_sys::Element>().matches(":popover-open") == Ok(true));
        }
    };
    let own = documents.titled();
    html! {
        <>
            <button class="plain" popovertarget="documents">{ "Documents" }</button>
            <div id="documents" class="popup documents" popover="auto" role="group" aria-label="Documents" {ontoggle}>
                <header>
                    <h2>{ "Your documents" }</h2>
                    <button
                        class="link"
                        popovertarget="documents"
                        popovertargetaction="hide"
                        onclick={on(dispatch, Action::Pick(Choice::New))}
                    >
                        { "New document" }
                    </button>
                </header>
                if *is_open {
                    <ul>{ for own.iter().map(|(it, title)| row(it, title, it.id == documents.current().id, dispatch)) }</ul>
                }
                <p class="hint">
                    if own.is_empty() {
                        { "You have none yet. An example becomes a document when you edit it." }
                    } else {
                        { "They are in this browser only. Clearing its site data erases them." }
                    }
                </p>
            </div>
        </>
    }
}

fn row(document: &Document, title: &str, is_current: bool, dispatch: &Dispatch) -> Html {
    let (id, title) = (document.id, title.to_owned());
    let rename = {
        let (title, dispatch) = (title.clone(), dispatch.clone());
        move |_| {
            if let Ok(Some(name)) = window().prompt_with_message_and_default("The document's name", &title) {
                dispatch.emit(DocumentAction::Rename(id, name).into());
            }
        }
    };
    let delete = {
        let (question, dispatch) = (format!("Delete “{title}”? This cannot be undone."), dispatch.clone());
        move |_| {
            if window().confirm_with_message(&question) == Ok(true) {
                dispatch.emit(DocumentAction::Delete(id).into());
            }
        }
    };
    html! {
        <li key={id.0}>
            <button
                aria-current={is_current.then_some("true")}
                popovertarget="documents"
                popovertargetaction="hide"
                onclick={on(dispatch, Action::Pick(Choice::Document(id)))}
            >
                <b>{ &title }</b>
                <small class="hint">
                    { format!("{} · ", document.language.title()) }
                    if document.status == Status::Refused {
                        <span class="bad">{ "not saved" }</span>
                    } else {
                        { glue::when(document.time as f64) }
                    }
                </small>
            </button>
            <button class="link" aria-label={format!("Rename {title}")} onclick={rename}>{ "Rename" }</button>
            <button class="link" aria-label={format!("Delete {title}")} onclick={delete}>{ "Delete" }</button>
        </li>
    }
}

pub fn refusal(document: &Document) -> Html {
    let (files, language) = (document.files.clone(), document.language);
    let onclick = move |_| {
        let (name, bytes) = files.packed(language);
        glue::download(&name, &bytes);
    };
    html! {
        <p>
            <b>{ format!("This browser would not save “{}”. ", document.title()) }</b>
            <button class="link" {onclick}>{ "Download it" }</button>
            { " before you leave the page, or delete other documents to make room." }
        </p>
    }
}

/// A banner for each document that is not saved, and one for what another window has done.
pub fn warnings(documents: &Documents, dispatch: &Dispatch) -> Html {
    html! {
        <>
            { for documents.with_status(Status::Refused).map(refusal) }
            if let Some(news) = &documents.news {
                <p>
                    { format!("{news} ") }
                    <button class="link" onclick={on(dispatch, DocumentAction::DismissNews.into())}>{ "Dismiss" }</button>
                </p>
            }
        </>
    }
}
