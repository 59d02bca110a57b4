//! The ways in and out of the sandbox: files and links.

use super::Dispatch;
use super::glue;
use super::hooks::{Same, listener, window};
use super::widgets::on;
use crate::scene::{Scene, link};
use crate::state::{Action, Export, File};
use std::rc::Rc;
use wasm_bindgen::closure::Closure;
use web_sys::HtmlInputElement;
use yew::prelude::*;

/// Beyond this, some mail and chat programs cut a link short.
const LONG_LINK: usize = 4000;

#[derive(PartialEq, Properties)]
pub struct FileProps {
    /// What was last made to be downloaded.
    pub exported: Option<Same<File>>,
    /// Whether the lowered program can be had as C++.
    pub has_cpp: bool,
    pub dispatch: Dispatch,
}

#[component]
pub fn FileMenu(FileProps { exported, has_cpp, dispatch }: &FileProps) -> Html {
    let inbox = use_memo((), |()| {
        let opened = dispatch.clone();
        let on_opened = Closure::new(move |name, text| opened.emit(Action::OpenFile { name, text }));
        let on_done = listener(dispatch, |json| {
            let (folder, files, left_out) =
                serde_json::from_str(&json).expect("the page and its script are of one build");
            Action::OpenFiles { folder, files, left_out }
        });
        (glue::Inbox::new(&on_opened, &on_done), on_opened, on_done)
    });
    let closing = inbox.clone();
    use_effect_with((), |()| move || closing.0.destroy());
    use_effect_with(exported.clone(), |file| {
        file.iter().for_each(|Same(file)| glue::download(&file.name, &file.bytes))
    });

    let choose = |is_folder| {
        let inbox = inbox.clone();
        Callback::from(move |_| inbox.0.choose(is_folder))
    };
    let item = |title: &str, onclick: Callback<MouseEvent>| {
        html! { <button popovertarget="file" popovertargetaction="hide" {onclick}>{ title }</button> }
    };
    html! {
        <>
            <button class="plain" popovertarget="file">{ "File" }</button>
            <div id="file" class="popup commands" popover="auto" role="group" aria-label="File">
                { item("Open files…", choose(false)) }
                { item("Open a folder of C++…", choose(true)) }
                <p class="hint">{ "or drop them on the page" }</p>
                { item("Download the source", on(dispatch, Action::Export(Export::Source))) }
                { item("Download the IR of this stage", on(dispatch, Action::Export(Export::Ir))) }
                if *has_cpp {
                    { item("Download the lowered program as C++", on(dispatch, Action::Export(Export::Cpp))) }
                }
                { item("Download the WebAssembly", on(dispatch, Action::Export(Export::Wasm))) }
            </div>
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct SceneProps {
    pub scene: Rc<Scene>,
}

#[component]
pub fn Share(SceneProps { scene }: &SceneProps) -> Html {
    let (made, copied) = (use_state(|| None::<Result<String, link::Error>>), use_state_eq(|| false));
    let (scene, set_made, set_copied) = (scene.clone(), made.setter(), copied.setter());
    let onclick = move |_| {
        let (address, set_copied) = (address(&scene), set_copied.clone());
        set_copied.set(false);
        if let Ok(address) = &address {
            glue::copy(address, &Closure::once_into_js(move || set_copied.set(true)));
        }
        set_made.set(Some(address));
    };
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! {
        <>
            <button class="plain" popovertarget="share" {onclick}>{ "Share" }</button>
            <div id="share" class="popup" popover="auto" role="group" aria-label="Share">
                if let Some(Ok(address)) = &*made {
                    <h2 aria-live="polite" class={classes!(copied.then_some("good"))}>
                        { if *copied { "✓ Link copied" } else { "Copy this link" } }
                    </h2>
                    <input readonly=true aria-label="Link" value={address.clone()} {onfocus} />
                    <p class="hint">
                        { "The program, its options and all that you have picked are in the link itself. Nothing is uploaded." }
                        if address.len() > LONG_LINK {
                            { format!(" It has {} characters, and some mail and chat programs would cut it short.", address.len()) }
                        }
                    </p>
                } else if let Some(Err(error)) = &*made {
                    <p>{ error.to_string() }</p>
                }
            </div>
        </>
    }
}

#[component]
pub fn SandboxLink(SceneProps { scene }: &SceneProps) -> Html {
    html! {
        if let Ok(href) = address(scene) {
            <a class="link" {href} target="_blank">{ "Open in the sandbox" }</a>
        }
    }
}

fn address(scene: &Scene) -> Result<String, link::Error> {
    let page = window().location().href().unwrap_or_default();
    Ok(format!("{}{}", page.split(['?', '#']).next().unwrap_or_default(), link::encode(scene)?))
}
