//! The source. CodeMirror owns the text while it is typed, and is told only of changes that come from elsewhere.

use super::code::{Syntax, tint, use_terms};
use super::hooks::{Same, listener};
use super::widgets::mark;
use super::{Dispatch, glue};
use crate::protocol::{Problem, Summary, View};
use crate::state::{Action, DebugAction, Document, DocumentAction, DocumentId, Marks};
use gloo_timers::callback::Timeout;
use yew::prelude::*;

/// How long the keys must rest before errors are shown, so that half a word draws none.
const PAUSE_MILLISECONDS: u32 = 300;

/// How many variables of a frame are coloured at most.
const TINTED: usize = 100;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Document,
    pub replacements: u32,
    pub fixes: u32,
    /// Whether a pasted program in another language has a tab to go to.
    pub has_tabs: bool,
    pub read_only: bool,
    pub summary: Same<Summary>,
    pub view: Option<Same<View>>,
    /// None while they are of an earlier text.
    pub problems: Option<Same<[Problem]>>,
    pub marks: Same<Marks>,
    /// Whether it takes breakpoints.
    pub debugs: bool,
    pub breakpoints: Vec<u32>,
    pub breakpoint_edits: u32,
    /// Whether the document came with a scene, and so starts with `breakpoints`. Any other document keeps its own.
    pub is_visiting: bool,
    /// The line that the debugger stands on, and whether it has stopped at a fault there.
    pub here: Option<(u32, bool)>,
    pub dispatch: Dispatch,
}

#[component]
pub fn Editor(props: &Props) -> Html {
    let parent = use_node_ref();
    let editor = use_mut_ref(|| None::<glue::Editor>);
    let with_editor = || {
        let editor = editor.clone();
        move |act: &dyn Fn(&glue::Editor)| editor.borrow().iter().for_each(act)
    };

    let document = use_mut_ref(|| props.document.clone());
    document.replace(props.document.clone());

    let (slot, dispatch, debugs, has_tabs) = (editor.clone(), props.dispatch.clone(), props.debugs, props.has_tabs);
    use_effect_with((parent.clone(), props.read_only), move |(parent, read_only)| {
        let edited = dispatch.clone();
        let on_edit = glue::EditListener::new(move |id, text: String| {
            edited.emit(DocumentAction::Edit(DocumentId(id), text.into()).into());
        });
        let pasted = dispatch.clone();
        let on_paste = glue::PasteListener::new(move |id, text: String| {
            let document = document.borrow().clone();
            let is_foreign = has_tabs && document.id.0 == id && document.foreign_language(&text).is_some();
            if is_foreign {
                pasted.emit(Action::Pasted(text.into()));
            }
            is_foreign
        });
        let lines = |json: String| Action::Debug(DebugAction::Break(serde_json::from_str(&json).unwrap_or_default()));
        let on_breakpoints = listener(&dispatch, lines);
        slot.replace(parent.cast().map(|parent| {
            let editor = glue::Editor::new(&parent, *read_only, &on_edit);
            editor.offer_pastes(&on_paste);
            if debugs {
                editor.take_breakpoints(&on_breakpoints);
            }
            editor
        }));
        move || {
            slot.take().iter().for_each(glue::Editor::destroy);
            drop((on_edit, on_paste, on_breakpoints));
        }
    });

    let (with, dispatch) = (with_editor(), props.dispatch.clone());
    use_effect_with(props.read_only, move |_| {
        let on_line = listener(&dispatch, |line| mark(line.parse().ok().as_slice()));
        with(&|editor| editor.follow_cursor(&on_line));
        move || drop(on_line)
    });

    let dispatch = props.dispatch.clone();
    use_effect_with(props.document.text.clone(), move |_| {
        let pause = Timeout::new(PAUSE_MILLISECONDS, move || dispatch.emit(Action::PausedTyping));
        move || drop(pause)
    });

    let (with, Document { id, text, .. }) = (with_editor(), props.document.clone());
    use_effect_with(props.fixes, move |_| with(&|editor| editor.edit(id.0, &text)));

    let (with, Document { id, language, text, .. }) = (with_editor(), props.document.clone());
    let breakpoints = props.is_visiting.then(|| props.breakpoints.clone());
    use_effect_with((props.replacements, props.read_only), move |_| {
        with(&|editor| editor.show(id.0, Syntax::of(language).name(), &text, true));
        breakpoints.iter().for_each(|lines| with(&|editor| editor.set_breakpoints(lines)));
    });

    let (with, breakpoints) = (with_editor(), props.breakpoints.clone());
    use_effect_with(props.breakpoint_edits, move |&edits| {
        if edits > 0 {
            with(&|editor| editor.set_breakpoints(&breakpoints));
        }
    });

    let Same(summary) = &props.summary;
    use_terms(&summary.terms);
    let function = props.view.as_ref().map(|Same(view)| view.function.clone());
    let entry = summary.functions.iter().find(|entry| Some(&entry.name) == function.as_ref());
    let (with, start) = (with_editor(), entry.and_then(|entry| entry.line).filter(|_| props.marks.0.lines.is_empty()));
    use_effect_with(function, move |_| start.into_iter().for_each(|line| with(&|it| it.open_at(line))));

    let slots = props.view.iter().flat_map(|Same(view)| {
        let framed = view.description.frame.iter().flat_map(|frame| &frame.slots);
        framed.chain(view.description.crossing.iter().map(|(_, slot)| slot)).filter(|slot| !slot.bookkeeping)
    });
    let variables = slots.take(TINTED).filter_map(|slot| Some((slot.why.lines.first()?, &slot.key, tint(slot.tint))));
    let json = serde_json::to_string(&variables.collect::<Vec<_>>()).expect("names are plain data");
    let with = with_editor();
    use_effect_with((json, props.replacements), move |(json, _)| with(&|editor| editor.tint(json)));

    let with = with_editor();
    use_effect_with(props.problems.clone(), move |problems| {
        if let Some(Same(problems)) = problems {
            let json = serde_json::to_string(&**problems).expect("problems are plain data");
            with(&|editor| editor.show_problems(&json));
        }
    });

    let with = with_editor();
    use_effect_with(props.marks.clone(), move |Same(marks)| with(&|editor| editor.mark(&marks.lines)));

    let with = with_editor();
    // A document that comes back into sight may still have the mark that it left with.
    use_effect_with((props.here, props.replacements), move |(here, _)| {
        with(&|editor| editor.stand_at(here.map(|(line, _)| line), here.is_some_and(|(_, is_fault)| is_fault)));
    });

    html! { <div class="editor" ref={parent} /> }
}
