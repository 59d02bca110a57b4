//! **Try it**, and the frame as it is listed.

use super::Page;
use coroscope_driver::{Language, Level};
use coroscope_web::protocol::debug::Move;
use coroscope_web::protocol::{Cure, Frame};
use coroscope_web::scene::{Layout, Mode, Scene};
use coroscope_web::state::{Action, State, Stripe, sharers, stripes};

const FORGETFUL: &str = "\
coro count(n: i32) yields i32 {
  let seven = 7;
  yield seven;
  yield n;
}
fn main() {
  let h = count(2);
  print(value(h));
}
";

impl Page {
    fn frame(&self) -> &Frame {
        self.view().description.frame.as_ref().unwrap()
    }

    fn cure(&mut self) -> Cure {
        self.go("coro-cleanup", None);
        self.state.cures.as_ref().unwrap().calls_of(self.frame())[0].1.cure.clone().unwrap()
    }
}

#[test]
fn a_cure_is_worked_out_once_a_frame_is_in_sight_and_is_one_edit() {
    let mut page = Page::with(FORGETFUL);
    assert_eq!(page.state.cures, None);
    let (cure, before) = (page.cure(), page.state.files().clone());
    page.act(Action::Try(cure));
    assert!(page.state.text().contains("destroy(h);"));
    assert_eq!(page.state.options.level, Level::O2);
    assert_eq!(page.state.fixed.as_deref(), Some(&[before, page.state.files().clone()]));
    let call = &page.state.cures.as_ref().unwrap().calls[0];
    assert_eq!((call.bytes, &call.cure), (0, &None));
}

#[test]
fn a_cure_is_not_applied_to_another_text() {
    let (mut page, moved) = (Page::with(FORGETFUL), format!("\n\n{FORGETFUL}"));
    let cure = page.cure();
    page.dispatch(Action::Typed(moved.as_str().into()));
    page.act(Action::Try(cure.clone()));
    page.act(Action::PausedTyping);
    page.act(Action::Try(cure));
    assert_eq!((&**page.state.text(), page.state.options.level), (&*moved, Level::O0));
}

#[test]
fn a_compact_workbench_takes_a_cure_unless_it_is_read_only() {
    for read_only in [false, true] {
        let (mode, scene) =
            (Mode::Compact(Layout { read_only, ..Layout::default() }), Scene::new(Language::Coro, FORGETFUL));
        let mut page = Page { state: State::opening(Default::default(), mode, Some(scene)), ..Page::unanswered() };
        page.settle();
        let cure = page.cure();
        page.act(Action::Try(cure));
        assert_eq!(page.state.text() == FORGETFUL, read_only);
    }
}

#[test]
fn the_stripes_of_a_frame_have_each_byte_once_apart_from_shared_slots() {
    let mut page = Page::with(include_str!("../../../../tests/browser/programs/sharing.coro"));
    page.set_level(Level::O2);
    page.go("coro-split", None);
    let (frame, mut end, mut shared) = (page.frame(), 0, 0);
    for stripe in stripes(frame) {
        let (offset, size) = match stripe {
            Stripe::Slot { index, is_shared: true } => {
                assert!(!sharers(frame, index).is_empty());
                (shared, end) = (shared + 1, (frame.slots[index].offset + frame.slots[index].size).max(end));
                continue;
            }
            Stripe::Slot { index, .. } => (frame.slots[index].offset, frame.slots[index].size),
            Stripe::Padding { offset, size } => (offset, size),
        };
        assert_eq!(offset, end);
        end += size;
    }
    assert_eq!((end, shared > 0), (frame.size, true));
}

#[test]
fn the_debugger_gives_values_to_slots_and_to_variables_without_one() {
    let mut page = Page::with(FORGETFUL);
    page.go("coro-split", Some(3));
    page.act(Move::ToSuspend(1).into());
    let (frame, live) = (page.frame(), page.state.debugger.frame_in(page.view()).unwrap());
    assert_eq!(live.slots[frame.slots.iter().position(|slot| slot.name == "n").unwrap()].value, "2");
    assert_eq!(live.left_out(frame.left_out.iter().find(|it| it.name == "seven").unwrap()).unwrap().value, "7");
}
