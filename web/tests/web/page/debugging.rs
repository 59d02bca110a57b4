//! The debugger and the interpreted Run without a browser: the state, wired straight to the compiler.

use super::Page;
use coroscope_driver::{Abi, Level, Options};
use coroscope_web::protocol::debug::{Granularity, Move, ProgramState, Snapshot};
use coroscope_web::protocol::{Chunk, Code, Finish, Stop, Tab};
use coroscope_web::state::{Action, DebugAction, End, Limits, Phase};

const FIBONACCI: &str = include_str!("../../../../assets/examples/fibonacci.coro");
const ENDLESS: &str = "coro count() yields i32 {
  let n = 0;
  while true { yield n; n = n + 1; }
}
fn main() { for x in count() { if x < 2 { print(x); } } }";
const TWICE: &str = "coro once() yields i32 { yield 1; }
fn main() {
  let h = once();
  destroy(h);
  print(7);
  resume(h);
}";

fn go(page: &mut Page, next: Move) -> &ProgramState {
    page.act(next.into());
    now(page)
}

fn now(page: &Page) -> &ProgramState {
    page.state.debugger.now().unwrap()
}

fn snapshot(page: &Page) -> &Snapshot {
    page.state.debugger.shown().unwrap()
}

fn text<'a>(chunks: impl IntoIterator<Item = &'a Chunk>) -> String {
    chunks.into_iter().map(|chunk| &*chunk.text).collect()
}

fn drawn(page: &Page, name: &str) -> Option<String> {
    let frame = page.state.debugger.frame_in(page.view())?;
    frame.slots.into_iter().find(|slot| slot.name == name).map(|slot| slot.value)
}

fn current_row(page: &Page) -> Option<&str> {
    Some(page.view().listing.rows[page.state.debugger.row_in(page.view())?].text.trim())
}

fn stop(name: &str) -> Action {
    Action::Go(name.parse::<Stop>().unwrap())
}

#[test]
fn the_place_is_kept_from_stage_to_stage() {
    for abi in [Abi::Switch, Abi::Retcon, Abi::Async] {
        let mut page = Page::with(FIBONACCI);
        page.act(Action::Set(Options { abi, ..Options::default() }));
        go(&mut page, Move::ToSuspend(4));
        for name in
            ["input", "coro-early", "coro-split/frame", "coro-split/spills", "coro-split/clones", "coro-cleanup"]
        {
            page.act(stop(name));
            assert_eq!((now(&page).line, drawn(&page, "b").as_deref()), (Some(5), Some("3")), "{abi:?} {name}");
            assert_eq!((text(&now(&page).printed), text(&now(&page).unprinted)), ("0\n1\n1\n".into(), "2\n3\n".into()));
            assert!(current_row(&page).is_some(), "{abi:?} {name}");
        }
        assert!(page.view().function.starts_with("fib.resume"));
    }
}

#[test]
fn each_instruction_is_marked_in_the_listing_and_steps_can_be_taken_back() {
    for (level, name) in [(Level::O0, "input"), (Level::O0, "coro-cleanup"), (Level::O2, "globaldce:2")] {
        let mut page = Page::with(FIBONACCI);
        page.act(Action::Set(Options { level, ..Options::default() }));
        page.act(stop(name));
        page.act(Action::ShowTab(Tab::Changes));
        let mut seen = Vec::new();
        for moment in 0..40 {
            assert_eq!(go(&mut page, Move::Forward(Granularity::Instruction)).moment, moment);
            assert_eq!(current_row(&page), now(&page).instruction.as_ref().map(|it| &*it.text), "{name} {moment}");
            seen.push((now(&page).stack.clone(), now(&page).heap.clone()));
        }
        for (stack, heap) in seen.into_iter().rev().skip(1) {
            let now = go(&mut page, Move::Back(Granularity::Instruction));
            assert_eq!((&now.stack, &now.heap), (&stack, &heap));
        }
    }
}

#[test]
fn lines_and_breakpoints_are_found_in_both_directions() {
    let mut page = Page::with(FIBONACCI);
    // Line 7 has no instruction, so its breakpoint holds for line 9.
    page.act(Action::Debug(DebugAction::Break(0, vec![7, 15])));
    let mut lines = |next, times| (0..times).map(|_| go(&mut page, next).line.unwrap()).collect::<Vec<_>>();
    assert_eq!(lines(Move::Forward(Granularity::Breakpoint), 4), [15, 9, 15, 9]);
    assert_eq!(lines(Move::Back(Granularity::Line), 2), [6, 14]);
    assert_eq!(lines(Move::Back(Granularity::Breakpoint), 2), [15, 9]);
    assert_eq!(lines(Move::Forward(Granularity::Suspend), 1), [5]);
    assert_eq!(drawn(&page, "a").as_deref(), Some("1"));
}

#[test]
fn a_move_waits_for_the_compiler_and_an_edit_closes_the_debugger() {
    let mut page = Page::open();
    page.dispatch(Action::Typed(TWICE.into()));
    page.dispatch(Move::End.into());
    page.act(Action::PausedTyping);
    let fault = page.state.debugger.fault().unwrap();
    assert_eq!((fault.is_undefined, fault.problem.code, now(&page).line), (true, Code::UseAfterFree, Some(6)));
    assert_eq!(text(&now(&page).printed), "7\n");

    let step = go(&mut page, Move::ToMoment(9)).step;
    page.act(Move::Close.into());
    assert_eq!(go(&mut page, Move::ToStep(step)).moment, 9);
    page.act(Action::Typed(FIBONACCI.into()));
    page.act(Action::PausedTyping);
    page.act(Action::Debug(DebugAction::Refresh));
    assert_eq!((&snapshot(&page).now, &snapshot(&page).finish), (&None, &Finish::Exit(0)));
}

#[test]
fn an_endless_run_is_cut_off_and_drawn_a_page_at_a_time() {
    let mut page = Page::with(ENDLESS);
    let moment = go(&mut page, Move::ToSuspend(1000)).moment;
    let Snapshot { finish, timeline, .. } = snapshot(&page);
    assert_eq!((finish, drawn(&page, "n").as_deref()), (&Finish::OutOfSteps, Some("999")));
    assert!(timeline.bars.len() < 30);
    assert!(timeline.bars.iter().any(|bar| bar.label == "yield 999" && (bar.start..bar.end).contains(&moment)));
}

#[test]
fn run_can_use_the_interpreter() {
    let run = |source, mebibytes| {
        let mut page = Page::with(source);
        page.state.interprets = true;
        page.dispatch(Action::Run(Limits { mebibytes, ..Limits::default() }));
        for _ in 0..2 {
            let Some(request) = page.state.asked.clone() else { break };
            let response = page.session.answer(&request);
            page.dispatch(Action::Answered(response));
        }
        page.act(Action::Stop);
        let run = page.state.run.unwrap();
        (text(run.output.iter().map(|chunk| &**chunk)), run.phase.clone())
    };
    assert_eq!(run(FIBONACCI, 1), ("0\n1\n1\n2\n3\n".into(), Phase::Ended(End::Exit { status: 0 })));
    assert_eq!(run(FIBONACCI, 0), (String::new(), Phase::Ended(End::TooMuchOutput)));
    assert_eq!(run(ENDLESS, 1), ("0\n1\n".into(), Phase::Ended(End::Stopped)));
    assert!(
        matches!(run(TWICE, 1), (printed, Phase::Faulted(fault)) if printed == "7\n" && fault.problem.from.line == 6)
    );
}
