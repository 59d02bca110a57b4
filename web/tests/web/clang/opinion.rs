//! Clang's opinion is asked for when the edits rest, and is never shown for other files or another level.

use super::Page;
use coroscope_driver::Level;
use coroscope_web::protocol::Translation;
use coroscope_web::state::{Action, FileAction};

impl Page {
    fn opinion_level(&self) -> Option<&str> {
        self.state.opinion().map(|opinion| &*opinion.level)
    }
}

#[test]
fn each_frame_and_each_call_has_clangs_opinion_at_the_chosen_level() {
    let mut page = Page::with_project(str::to_owned);
    page.act(Action::Go("coro-split/frame".parse().unwrap()));
    for level in Level::ALL {
        page.act(Action::Set(level.into()));
        assert_eq!(page.opinion_level(), None);
        page.act(Page::remarks(page.state.question().unwrap()));
        assert_eq!((page.opinion_level(), page.state.question()), (Some(level.title()), None));

        let (opinion, view) = (page.state.opinion().unwrap(), page.state.view.as_ref().unwrap());
        let frame = view.description.frame.as_ref().unwrap();
        let clangs = opinion.frame(&frame.symbol).unwrap();
        assert_eq!(clangs.differs, clangs.size.unwrap() != frame.size, "{clangs:?}");
        let [(call, _)] = page.state.cures.as_ref().unwrap().calls_of(frame)[..] else { panic!("main makes one call") };
        assert!(opinion.calls[call].as_ref().unwrap().text.contains(level.title()));
    }
    page.act(Action::Set(Level::O0.into()));
    assert_eq!((page.opinion_level(), page.state.question()), (Some("-O0"), None));
}

#[test]
fn an_edit_of_a_header_takes_the_opinion_away_and_a_late_answer_brings_none() {
    let mut page = Page::with_project(str::to_owned);
    let answer = Page::remarks(page.state.question().unwrap());
    page.act(answer.clone());
    page.act(FileAction::Show("src/squares.h".into()).into());
    assert_eq!(page.opinion_level(), Some("-O0"));

    page.act(Action::Typed(format!("{}\n", page.state.text()).into()));
    assert_eq!((page.opinion_level(), page.state.question()), (None, None));
    page.act(Action::PausedTyping);
    assert_eq!(page.state.question(), None, "the edit's own result comes first");
    page.translate();
    page.act(answer);
    assert_eq!(page.opinion_level(), None);

    page.act(Action::Remarked(page.state.question().unwrap(), Translation::default()));
    assert_eq!((page.opinion_level(), page.state.question()), (None, None), "a Clang that failed is not asked again");
}
