//! A link opens on what its maker saw.

use super::{Page, example};
use coroscope_driver::{Language, Level, Options};
use coroscope_web::examples::EXAMPLES;
use coroscope_web::protocol::debug::{Granularity, Move};
use coroscope_web::protocol::{Stop, Tab};
use coroscope_web::scene::{DebugTab, List, Panes, Scene, Side, SlotName, link};
use coroscope_web::state::{Action, DebugAction, Detail, GraphDetail, Marks, Piece, fold};
use fastrand::Rng;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Its frame has two slots `i`.
const TWINS: &str = "coro twice() yields i32 {
  for i in 0..2 { yield i; }
  for i in 5..7 { yield i; }
}
fn double(n: i32) -> i32 { return n * 2; }
fn main() { for x in twice() { print(double(x)); } }
";

impl Page {
    fn follow(&mut self, scene: &Scene) {
        self.act(Action::Show(Some(Box::new(link::decode(&link::encode(scene).unwrap()).unwrap()))));
    }

    pub(super) fn showing(scene: &Scene) -> Page {
        let mut page = Page::unanswered();
        page.follow(scene);
        page
    }

    /// Holds that a visitor who follows this page's link has just what this page has on the screen.
    #[track_caller]
    pub(super) fn assert_seen_by(&self, visitor: &mut Page) {
        visitor.follow(&self.state.scene());
        assert_eq!((visitor.state.scene(), &visitor.state.notice), (self.state.scene(), &None));
        if self.state.is_blank() {
            return;
        }
        // The same again, without the scene as a go-between.
        let seen = |page: &Page| {
            let (state, view) = (&page.state, page.view());
            let picked = (view.listing.names_of(state.marks.value), state.marks.slot_among(view.slots()));
            let place = state.debugger.now().map(|now| (now.moment, now.stack.clone(), now.printed.clone()));
            let comparison = state.comparison.clone().filter(|_| state.panes.side == Side::Compare);
            (view.clone(), state.marks.lines.clone(), picked, place, comparison, state.rival())
        };
        assert_eq!(seen(visitor), seen(self));
    }
}

/// Something that a learner can do on the page as it now is.
fn any_action(page: &Page, random: &mut Rng) -> Option<Action> {
    let state = &page.state;
    let stride =
        random.choice([Granularity::Instruction, Granularity::Line, Granularity::Suspend, Granularity::Breakpoint])?;
    let view = state.view.as_ref();
    Some(match random.u8(..26) {
        0 => Action::Set(random.choice(state.options.rivals(state.language()))?),
        1 => Action::Open(random.choice(&state.summary.functions)?.name.clone()),
        2 | 3 => {
            let card = random.choice(&view?.rail)?;
            Action::Go(Stop { stage: card.stage, step: random.choice(0..card.steps.len()) })
        }
        4 => Action::ShowTab(random.choice(Tab::ALL)?),
        5 => Action::ShowSide(random.choice(Side::ALL)?),
        6 if random.bool() => Action::Detail(Detail::IrNames(random.bool())),
        6 => Action::Pair(random.bool()),
        7 => Action::CompareWith(random.choice(state.options.rivals(state.language()))?),
        8 => {
            let slots = &state.comparison.as_ref()?.variants[0].frame.as_ref()?.slots;
            Action::CompareSlot(Some(SlotName::of(random.choice(0..slots.len())?, slots)))
        }
        9 | 10 => {
            random.choice(view?.slots().iter().enumerate()).map(|(at, it)| Action::Mark(Marks::of_slot(at, it)))?
        }
        11 => Action::Mark((*random.choice(view?.listing.values.values())?).into()),
        12 => Action::Mark(Marks { lines: vec![random.u32(1..7)], ..Marks::default() }),
        13 => Action::Explain(random.choice(0..state.problems.len())),
        14 => Action::ShowReference(state.language() == Language::Coro && random.bool()),
        15 => Action::Debug(DebugAction::ShowTab(random.choice(DebugTab::ALL)?)),
        16 => Action::Debug(DebugAction::Break(0, (1..7).filter(|_| random.bool()).collect())),
        17 => {
            random.choice([Move::End, Move::Close, Move::ToSuspend(2), Move::ToMoment(9), Move::Back(stride)])?.into()
        }
        18 => Action::Detail(Detail::Graph(GraphDetail::Instructions(random.bool()))),
        19 => Action::Detail(Detail::Graph(GraphDetail::Round(random.usize(..4)))),
        20 => Action::Detail(Detail::Lengthen(random.choice(List::ALL)?)),
        21 => {
            let mut pieces = fold(&view?.listing.rows, |_| false).into_iter();
            let run = pieces.find_map(|piece| if let Piece::Fold(run) = piece { Some(run) } else { None })?;
            Action::Detail(Detail::Unfold(run))
        }
        22 => {
            let (index, row) = random.choice(view?.listing.rows.iter().enumerate())?;
            Action::Detail(Detail::PickRow(index, Marks { lines: row.line.into_iter().collect(), ..Marks::default() }))
        }
        23 => {
            let rows = view?.listing.rows.iter().enumerate();
            let (row, heading) =
                random.choice(Vec::from_iter(rows.filter_map(|(at, row)| Some((at, row.heading()?)))))?;
            Action::Detail(Detail::Fold { fold: heading.fold, open: random.bool(), row })
        }
        _ => Move::Forward(stride).into(),
    })
}

#[test]
fn whatever_is_shown_comes_back_equal() {
    let examples = ["Fibonacci", "One await", "mistake"].map(|title| &EXAMPLES[example(title)]);
    let programs = examples.map(|it| (it.language, it.text)).into_iter().chain([(Language::Coro, TWINS); 3]);
    // One visitor follows every link, so nothing of the last link may stay behind either.
    let mut visitor = Page::unanswered();
    for (seed, (language, text)) in (0..).zip(programs) {
        let (mut maker, mut random) = (Page::showing(&Scene::new(language, text)), Rng::with_seed(seed));
        let mut steps = Vec::new();
        for _ in 0..70 {
            let Some(action) = any_action(&maker, &mut random) else { continue };
            steps.push(format!("{action:?}"));
            let step = AssertUnwindSafe(|| {
                maker.act(action);
                maker.assert_seen_by(&mut visitor);
            });
            assert!(catch_unwind(step).is_ok(), "seed {seed}, after {steps:#?}");
        }
    }
}

#[test]
fn the_second_slot_of_a_name_stays_the_second() {
    let mut maker = Page::with(TWINS);
    maker.go("coro-split", None);
    let (index, slot) = maker.view().slots().iter().enumerate().rfind(|(_, slot)| slot.key == "i").unwrap();
    maker.act(Action::Mark(Marks::of_slot(index, slot)));
    assert_eq!(maker.state.scene().slot, Some(SlotName { name: "i".into(), namesakes: 1 }));
    assert_eq!(Page::showing(&maker.state.scene()).state.marks, maker.state.marks);
}

#[test]
fn only_an_authors_scene_follows_the_debugger_into_another_function() {
    let mut maker = Page::with(TWINS);
    maker.act(Move::ToSuspend(1).into());
    maker.act(Action::Open("double".into()));
    let scene = maker.state.scene();
    assert_eq!(Page::showing(&scene).view().function, "double");
    assert_eq!(Page::showing(&Scene { is_authored: true, ..scene }).view().function, "twice");
}

#[test]
fn a_step_beyond_the_first_recording_is_reached() {
    let mut maker = Page::with("fn main() { let n = 0; while n < 80000 { n += 1; } }");
    maker.act(Move::End.into());
    let cut = maker.state.debugger.now().unwrap().moment;
    maker.act(Action::Debug(DebugAction::Extend));
    maker.act(Move::ToMoment(cut + 1000).into());
    assert_eq!(maker.state.debugger.now().unwrap().moment, cut + 1000);
    maker.assert_seen_by(&mut Page::unanswered());
    // A link may hold the step alone.
    let scene = maker.state.scene();
    assert_eq!(Page::showing(&Scene { panes: Panes::default(), ..scene.clone() }).state.scene(), scene);
}

#[test]
fn a_place_that_cannot_be_reached_is_named() {
    let plain = || Scene::new(Language::Coro, TWINS);
    let rival = Some(Options { level: Level::O0, ..Options::default() });
    for (scene, lack) in [
        (Scene { function: Some("gone".into()), ..plain() }, "the function @gone"),
        (Scene { stop: "sroa:2".parse().unwrap(), ..plain() }, "the stage sroa:2"),
        (Scene { slot: Some(SlotName { name: "i".into(), namesakes: 2 }), ..plain() }, "the slot i"),
        (Scene { value: Some("%gone".into()), ..plain() }, "the value %gone"),
        (Scene { step: Some(1 << 40), ..plain() }, "the debugger's step"),
        (Scene { step: Some(1), ..Scene::new(Language::Coro, "fn") }, "the debugger's step"),
        (Scene { panes: Panes { rival, ..Panes::default() }, ..plain() }, "the comparison with switch, -O0"),
    ] {
        let notice = Page::showing(&scene).state.notice;
        assert!(notice.as_ref().is_some_and(|it| it.ends_with(&format!(": {lack}."))), "{lack}: {notice:?}");
    }
}

#[test]
fn a_link_that_waits_for_clang_can_be_passed_on_whole() {
    let (function, slot) = (Some("f".into()), Some("n".to_owned().into()));
    let scene = Scene { function, slot, step: Some(7), ..Scene::new(Language::Cpp, "int main() {}") };
    assert_eq!(Page::showing(&scene).state.scene(), scene);
}

#[test]
fn a_detail_lasts_while_it_means_the_same() {
    let mut page = Page::with(TWINS);
    page.act(Action::ShowTab(Tab::Liveness));
    let graph = [GraphDetail::Instructions(true), GraphDetail::Round(3)].map(Detail::Graph);
    let others = [Detail::Unfold(2..9), Detail::PickRow(1, Marks::default()), Detail::Lengthen(List::Notes)];
    graph.into_iter().chain(others).for_each(|detail| page.act(Action::Detail(detail)));
    let Panes { instructions, round, unfolded, row, lengthened, .. } = Page::showing(&page.state.scene()).state.panes;
    assert_eq!((instructions, round, unfolded.len(), row, lengthened), (true, Some(3), 1, Some(1), vec![List::Notes]));

    page.go("coro-early", None);
    assert_eq!(page.state.panes, Panes { instructions: true, round: Some(3), ..Panes::default() });
    page.act(Action::ShowTab(Tab::Graph));
    assert_eq!(page.state.panes, Panes { instructions: true, ..Panes::default() });
}
