//! The source. CodeMirror owns the text while it is typed, and is told only of changes that come from elsewhere.
//!
//! It has a text, with an undo history, for each file of each document, and counts lines within the open one.

use super::code::{Syntax, tint, use_terms};
use super::hooks::Same;
use super::{Dispatch, glue};
use crate::files::Files;
use crate::protocol::{Code, FileLine, Point, Problem, Severity, Summary, View};
use crate::state::{Action, DebugAction, Document, DocumentAction, DocumentId, Marks, numbers_in};
use arcstr::ArcStr;
use gloo_timers::callback::Timeout;
use serde::Serialize;
use yew::prelude::*;

/// How long the keys must rest before errors are shown, so that half a word draws none.
const PAUSE_MILLISECONDS: u32 = 300;

/// How many variables of a frame are coloured at most.
const TINTED: usize = 100;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub document: Document,
    /// The index of the open file.
    pub file: usize,
    pub replacements: u32,
    pub fixed: Option<Same<[Files; 2]>>,
    pub renamed: Option<Same<[ArcStr; 2]>>,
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

    let (&Document { id, language, ref files, .. }, file) = (&props.document, props.file);
    let (name, syntax) = (name_of(id, &files[file].path), Syntax::of(language).name());
    let number = move |line: u32| numbers_in(file, &[line]).pop();

    let open = use_mut_ref(|| (props.document.clone(), file));
    open.replace((props.document.clone(), file));
    let (document, shown) = (open.clone(), open.clone());

    let (slot, dispatch, debugs, has_tabs) = (editor.clone(), props.dispatch.clone(), props.debugs, props.has_tabs);
    use_effect_with((parent.clone(), props.read_only), move |(parent, read_only)| {
        let edited = dispatch.clone();
        let on_edit = glue::EditListener::new(move |name: String, text: String| {
            let (id, path) = parts_of(&name);
            edited.emit(DocumentAction::Edit { id, path: path.into(), text: text.into() }.into());
        });
        let pasted = dispatch.clone();
        let on_paste = glue::PasteListener::new(move |name: String, text: String| {
            let document = document.borrow().0.clone();
            let is_foreign = has_tabs && document.id == parts_of(&name).0 && document.foreign_language(&text).is_some();
            if is_foreign {
                pasted.emit(Action::Pasted(text.into()));
            }
            is_foreign
        });
        let on_breakpoints = glue::EditListener::new(move |name: String, json: String| {
            let Some(file) = shown.borrow().0.files.index_of(parts_of(&name).1) else { return };
            dispatch.emit(Action::Debug(DebugAction::Break(file, serde_json::from_str(&json).unwrap_or_default())));
        });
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
        let key = move |number| FileLine { file: open.borrow().1, number }.key();
        let on_word = glue::PlaceListener::new(move |number, column| {
            dispatch.emit(Action::PickInSource(Point { line: key(number), column }));
        });
        with(&|editor| editor.follow_cursor(&on_word));
        move || drop(on_word)
    });

    let dispatch = props.dispatch.clone();
    use_effect_with(files.clone(), move |_| {
        let pause = Timeout::new(PAUSE_MILLISECONDS, move || dispatch.emit(Action::PausedTyping));
        move || drop(pause)
    });

    let with = with_editor();
    use_effect_with(props.renamed.clone(), move |renamed| {
        if let Some([from, to]) = renamed.as_ref().map(|Same(paths)| &**paths) {
            with(&|editor| editor.rename(&name_of(id, from), &name_of(id, to)));
        }
    });

    // A file that has not been in sight yet is shown as it was first, so that undo leads back to that.
    let (with, set) = (with_editor(), props.breakpoints.clone());
    use_effect_with(props.fixed.clone(), move |fixed| {
        let Some([old, new]) = fixed.as_ref().map(|Same(files)| &**files) else { return };
        for (index, (old, new)) in old.iter().zip(new.iter()).enumerate().filter(|(_, (old, new))| old != new).rev() {
            with(&|editor| {
                editor.show(&name_of(id, &old.path), syntax, &old.text, false);
                editor.set_breakpoints(&numbers_in(index, &set));
                editor.edit(&new.text);
            });
        }
    });

    let (with, text) = (with_editor(), files[file].text.clone());
    use_effect_with((name.clone(), props.replacements, props.read_only), move |(name, ..)| {
        with(&|editor| editor.show(name, syntax, &text, true));
    });

    let (with, breakpoints) = (with_editor(), numbers_in(file, &props.breakpoints));
    use_effect_with((name.clone(), props.breakpoint_edits), move |_| with(&|it| it.set_breakpoints(&breakpoints)));

    let Same(summary) = &props.summary;
    use_terms(&summary.terms);
    let function = props.view.as_ref().map(|Same(view)| view.function.clone());
    let entry = summary.functions.iter().find(|entry| Some(&entry.name) == function.as_ref());
    let start = entry.and_then(|entry| number(entry.line?)).filter(|_| props.marks.0.lines.is_empty());
    let with = with_editor();
    use_effect_with(function, move |_| start.into_iter().for_each(|line| with(&|it| it.open_at(line))));

    let slots = props.view.iter().flat_map(|Same(view)| {
        let framed = view.description.frame.iter().flat_map(|frame| &frame.slots);
        framed.chain(view.description.crossing.iter().map(|(_, slot)| slot)).filter(|slot| !slot.bookkeeping)
    });
    let variables =
        slots.take(TINTED).filter_map(|slot| Some((number(*slot.why.lines.first()?)?, &slot.key, tint(slot.tint))));
    let json = serde_json::to_string(&variables.collect::<Vec<_>>()).expect("names are plain data");
    let with = with_editor();
    use_effect_with((json, name.clone(), props.replacements), move |(json, ..)| with(&|editor| editor.tint(json)));

    let with = with_editor();
    use_effect_with((props.problems.clone(), name.clone()), move |(problems, _)| {
        if let Some(Same(problems)) = problems {
            let within = |point: Point| Some(Point { line: number(point.line)?, ..point });
            let all = problems.iter().flat_map(underlines);
            let own = all.filter_map(|it| Some(Underline { from: within(it.from)?, to: within(it.to)?, ..it }));
            let json = serde_json::to_string(&own.collect::<Vec<_>>()).expect("problems are plain data");
            with(&|editor| editor.show_problems(&json));
        }
    });

    let with = with_editor();
    use_effect_with((props.marks.clone(), name.clone()), move |(Same(marks), _)| {
        with(&|editor| editor.mark(&numbers_in(file, &marks.lines)));
    });

    let with = with_editor();
    // A document that comes back into sight may still have the mark that it left with.
    use_effect_with((props.here, name, props.replacements), move |(here, ..)| {
        with(&|editor| {
            editor.stand_at(here.and_then(|(line, _)| number(line)), here.is_some_and(|(_, is_fault)| is_fault))
        });
    });

    html! { <div class="editor" ref={parent} /> }
}

/// As `js/editor.ts` takes it.
#[derive(Serialize)]
struct Underline<'a> {
    severity: &'static str,
    message: &'a str,
    from: Point,
    to: Point,
}

/// A false attribute is wrong in two places: where the promise is made, and where it is broken.
fn underlines(problem: &Problem) -> Vec<Underline<'_>> {
    let severity = if problem.severity == Severity::Error { "error" } else { "warning" };
    let mut all = vec![Underline { severity, message: &problem.message, from: problem.from, to: problem.to }];
    if problem.code == Code::BrokenAttribute {
        let labels = problem.labels.iter().zip(&problem.label_spans);
        all.extend(labels.map(|(label, &[from, to])| Underline { severity: "info", message: &label.text, from, to }));
    }
    all
}

/// The name under which the editor knows a file.
fn name_of(document: DocumentId, path: &str) -> String {
    format!("{}/{path}", document.0)
}

fn parts_of(name: &str) -> (DocumentId, &str) {
    let (id, path) = name.split_once('/').expect("the editor gives back the names that it was given");
    (DocumentId(id.parse().unwrap_or_default()), path)
}
