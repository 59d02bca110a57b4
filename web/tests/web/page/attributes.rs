//! Picking an attribute, and a program with a false one.

use super::Page;
use coroscope_driver::Level;
use coroscope_web::protocol::attribute::EventKind;
use coroscope_web::protocol::{Code, Point, Problem, Request, Tab};
use coroscope_web::scene::{Side, link};
use coroscope_web::state::{Action, Detail};

const LIE: &str = include_str!("../../../../tests/browser/programs/lie.ll");

fn word(text: &str) -> Action {
    let (index, line) = LIE.lines().enumerate().find(|(_, line)| line.contains(text)).unwrap();
    Action::PickInSource(Point { line: index as u32 + 1, column: line.find(text).unwrap() as u32 })
}

fn title(page: &Page) -> Option<&str> {
    page.state.attribute.card.as_ref().map(|card| &*card.title)
}

fn missed(page: &Page) -> Option<Problem> {
    page.state.run.as_ref().unwrap().missed().cloned()
}

#[test]
fn a_listing_offers_just_its_attributes() {
    let mut page = Page::with(
        "define noundef i32 @\"é cold\"(ptr align 4 %nonnull, ptr align 8 %q) cold {\n\
         cold:\n  %x = load i32, ptr %nonnull, align 4\n  ret i32 %x\n}\n",
    );
    let rows = page.view().listing.rows.clone();
    let mut titles = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        for &offset in &row.attributes {
            page.act(Action::Detail(Detail::PickAttribute(index, offset)));
            titles.push(title(&page).unwrap().to_owned());
        }
    }
    assert_eq!(titles, ["noundef", "align 4", "align 8", "cold"]);
}

#[test]
fn a_card_outlasts_a_change_of_level_and_leads_to_the_pass() {
    let mut page = Page::with(LIE);
    page.act(word("readonly"));
    assert_eq!(page.state.attribute.history.as_ref().unwrap().events, []);
    page.set_level(Level::O2);
    let history = page.state.attribute.history.clone().unwrap();
    let relied = history.events.iter().find(|event| event.kind == EventKind::Relied).unwrap();
    page.act(Action::ShowEvent(Box::new(relied.clone())));
    let view = page.view();
    assert_eq!((&*view.function, view.stop.stage.name(), view.tab), ("main", "forward", Tab::Changes));
    assert_eq!(title(&page), Some("readonly"));
}

#[test]
fn a_card_goes_when_something_else_is_picked() {
    let edit = Action::Typed(format!("\n{LIE}").into());
    let row = Action::Detail(Detail::PickRow(1, Default::default()));
    for other in [word("align"), word("store"), row, Action::ShowSide(Side::Story), edit] {
        let mut page = Page::with(LIE);
        page.act(word("readonly"));
        page.act(other.clone());
        assert_eq!((title(&page), &page.state.panes.attribute), (None, &None), "{other:?}");
    }
}

#[test]
fn a_late_answer_is_not_taken_for_the_next_attribute() {
    let mut page = Page::with(LIE);
    page.dispatch(word("readonly"));
    page.act(word("noinline"));
    assert_eq!(title(&page), Some("noinline"));
}

#[test]
fn a_crash_of_the_search_is_told_and_not_repeated() {
    let mut page = Page::with(LIE);
    page.dispatch(word("readonly"));
    let response = super::ask(&mut page.session, &page.state.asked.clone().unwrap());
    page.dispatch(Action::Answered(response));
    assert!(matches!(page.state.checker.asked.as_deref(), Some(Request::AttributeHistory(_))));
    page.act(Action::CheckerAnswered(Err("out of memory".into())));
    assert!(page.state.attribute.history.as_ref().unwrap().summary.ends_with("out of memory"));
}

#[test]
fn a_link_holds_the_card() {
    let mut page = Page::with(LIE);
    page.act(Action::Open("spend".into()));
    let in_listing = Action::Detail(Detail::PickAttribute(0, page.view().listing.rows[0].attributes[1]));
    for (pick, expected) in [(word("readonly"), "readonly"), (in_listing, "noinline")] {
        page.act(pick);
        let scene = link::decode(&link::encode(&page.state.scene()).unwrap()).unwrap();
        let mut visitor = Page::open();
        visitor.act(Action::Show(Some(Box::new(scene))));
        assert_eq!(title(&visitor), Some(expected));
    }
}

#[test]
fn a_run_that_seems_fine_is_told_of_the_false_attribute() {
    let mut page = Page::with(LIE);
    assert_eq!(page.check().headline, "false attribute");
    page.run("70\n");
    let problem = missed(&page).unwrap();
    assert_eq!((problem.code, problem.from.line), (Code::BrokenAttribute, 5));
    page.act(word("readonly"));
    assert_eq!(page.state.problems_of_attribute(), [problem]);
    page.act(word("noinline"));
    assert_eq!(page.state.problems_of_attribute(), []);
}

#[test]
fn an_old_run_keeps_its_own_verdict() {
    let truth = LIE.replace("readonly ", "");
    for (ran, edited, verdict) in [(LIE, &*truth, Some(Code::BrokenAttribute)), (&*truth, LIE, None)] {
        let mut page = Page::with(ran);
        page.run("70\n");
        page.act(Action::Typed(edited.into()));
        page.act(Action::PausedTyping);
        assert_eq!(page.check().is_undefined, verdict.is_none());
        assert_eq!(missed(&page).map(|problem| problem.code), verdict);
        page.run("70\n");
        assert_eq!(missed(&page).is_some(), verdict.is_none());
    }
}

#[test]
fn the_card_of_a_false_attribute_says_so_in_a_listing_too() {
    let mut page = Page::with(LIE);
    page.act(Action::Open("spend".into()));
    for stage in ["input", "coro-cleanup"] {
        page.go(stage, None);
        page.act(Action::ShowTab(Tab::Ir));
        for (name, codes) in [("readonly", &[Code::BrokenAttribute][..]), ("noinline", &[])] {
            let offset = page.view().listing.rows[0].text.find(name).unwrap();
            page.act(Action::Detail(Detail::PickAttribute(0, offset)));
            let found: Vec<_> = page.state.problems_of_attribute().iter().map(|problem| problem.code).collect();
            assert_eq!((title(&page), &*found), (Some(name), codes), "{stage}");
        }
    }
}
