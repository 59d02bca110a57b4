//! What `coroscope-explain` says of programs.

#[macro_use]
extern crate coroscope_harness;

mod advice;
mod attributes;
mod calls;
mod code;
mod cpp_variables;
mod debugger;
mod diagnoses;
mod diagrams;
mod events;
mod frames;
mod headers;
mod lines;
mod names;
mod new_passes;
mod reasons;
mod reports;

use coroscope_driver::cpp::Library;
use coroscope_driver::{Compilation, Language, Options};
use coroscope_explain::{Explainer, Selection, Tab, View};
use coroscope_harness::{File, page_clang};
use coroscope_ir::diag::Source;

fn explain(text: &str, language: Language, options: impl Into<Options>) -> Explainer {
    Explainer::new(Compilation::new(Source::new("input", text), language, options.into()))
}

/// What the page links a program with.
fn libcxx() -> Option<Library> {
    thread_local!(static LIBRARY: Library = Library::read(&page_clang::library()).unwrap());
    Some(LIBRARY.with(Library::clone))
}

/// One of `assets/examples`.
fn example(file: &str, options: impl Into<Options>) -> Explainer {
    let text = File::at(&format!("assets/examples/{file}")).text();
    explain(&text, Language::of_file(file, &text).unwrap(), options)
}

/// Of the first function.
fn view(explainer: &Explainer, stop: &str, tab: Tab) -> View {
    explainer.view(&Selection { function: None, stop: stop.parse().unwrap(), tab }).unwrap()
}

fn main() -> std::process::ExitCode {
    coroscope_harness::run()
}
