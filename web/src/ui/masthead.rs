//! The top of every page of the site: its name, its two places, the page's own controls, and how it all looks.

use super::app::{COURSE, SANDBOX};
use super::glue;
use super::shortcuts::ShortcutList;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Course,
    Sandbox,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub place: Place,
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn Masthead(Props { place, children }: &Props) -> Html {
    let link = |title, href: &'static str, this| {
        html! { <a {href} aria-current={(*place == this).then_some("page")}>{ title }</a> }
    };
    html! {
        <header class="masthead">
            <h1>{ "coroscope" }</h1>
            <nav aria-label="Site">
                { link("Course", COURSE, Place::Course) }
                { link("Sandbox", SANDBOX, Place::Sandbox) }
            </nav>
            <div class="controls">{ children.clone() }</div>
            <button class="plain display" popovertarget="display" aria-label="Display and keys" title="Display and keys" />
            <div id="display" class="popup" popover="auto" role="group" aria-label="Display and keys">
                <Look name="theme" title="Theme" choices={[("", "System"), ("light", "Light"), ("dark", "Dark")].as_slice()} />
                <Look name="type" title="Type" choices={[("", "Desk"), ("projector", "Projector")].as_slice()} />
                <ShortcutList />
            </div>
        </header>
    }
}

#[derive(PartialEq, Properties)]
struct LookProps {
    /// As `js/look.ts` knows it.
    name: &'static str,
    title: &'static str,
    /// Each value, and its title.
    choices: &'static [(&'static str, &'static str)],
}

#[component]
fn Look(&LookProps { name, title, choices }: &LookProps) -> Html {
    let redraw = use_force_update();
    let choice = |&(value, label): &(&'static str, &'static str)| {
        let redraw = redraw.clone();
        let onclick = move |_| {
            glue::set_look(name, value);
            redraw.force_update();
        };
        html! { <button aria-pressed={(glue::look(name) == value).to_string()} {onclick}>{ label }</button> }
    };
    html! {
        <div class="look" role="group" aria-label={title}>
            <h2>{ title }</h2>
            <div>{ for choices.iter().map(choice) }</div>
        </div>
    }
}
