//! Names a line as people do: "line 12", or "line 12 of task.h".

use crate::files::Files;
use crate::protocol::FileLine;
use arcstr::ArcStr;
use yew::prelude::*;

/// Those of the open document's files. A workbench provides them as a context.
#[derive(Clone, Default, PartialEq)]
pub struct Paths(Vec<ArcStr>);

impl Paths {
    pub fn of(files: &Files) -> Paths {
        Paths(files.iter().map(|file| file.path.clone()).collect())
    }
}

pub fn line_name(line: u32) -> Html {
    html! { <LineName {line} starts_sentence=false /> }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub line: u32,
    pub starts_sentence: bool,
}

#[component]
pub fn LineName(&Props { line, starts_sentence }: &Props) -> Html {
    let Paths(paths) = use_context().unwrap_or_default();
    let mut words = FileLine::of(line).words(&paths.iter().map(ArcStr::as_str).collect::<Vec<_>>());
    words[..usize::from(starts_sentence)].make_ascii_uppercase();
    words.into()
}
