//! A program that starts a thread has no WebAssembly, and that is no problem of its own.

use super::*;
use coroscope_web::state::Export;

#[test]
fn run_chooses_the_interpreter() {
    let file = File::at("tests/threads/posix.ll");
    let mut page = Page::with(&file.text());
    assert_eq!(page.problems(), []);
    assert_eq!(page.view().rail.last().unwrap().outcome, Outcome::Interpreted);
    assert_eq!(page.check().verdict, CheckMark::Same);

    page.act(Action::Run(Limits::default()));
    let run = page.state.run.clone().unwrap();
    assert!(run.is_interpreted && run.phase == Phase::Ended(End::Exit { status: 0 }));
    assert_eq!(run.output.iter().map(|chunk| &*chunk.text).collect::<String>(), file.beside("expected").text());

    page.act(Action::Export(Export::Wasm));
    assert!(page.state.exported.is_none() && page.state.notice.unwrap().contains("cannot start threads"));
}
