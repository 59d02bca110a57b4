//! Stepping by events, and who awaits whom. The command's tests have the events' words.

use crate::{example, explain};
use coroscope_driver::cpp::Translation;
use coroscope_driver::{Abi, Compilation, Language, Level, Options, StageId, Stop};
use coroscope_explain::Explainer;
use coroscope_explain::debug::{Debugger, EventList, Granularity, Move, Query, Snapshot, Target};
use coroscope_harness::{File, files, page_clang};
use coroscope_ir::diag::Source;
use std::rc::Rc;

const BUDGET: u64 = 1_000_000;

struct Session {
    explainer: Rc<Explainer>,
    debugger: Debugger,
    target: Target,
}

impl Session {
    /// Views the first coroutine.
    fn new(explainer: Explainer) -> Session {
        let function = explainer.view(&Default::default()).unwrap().function;
        let target = Target { function, stop: Stop::default(), budget: BUDGET };
        Session { explainer: explainer.into(), debugger: Debugger::default(), target }
    }

    fn make(&mut self, moves: &[Move]) -> Snapshot {
        let query = Query { target: self.target.clone(), moves: moves.into(), breakpoints: Vec::new() };
        *self.debugger.answer(Some(&self.explainer), &query).unwrap()
    }

    fn list(&self) -> EventList {
        EventList::of(self.explainer.compilation(), usize::MAX, BUDGET).unwrap()
    }
}

fn open(file: &File, options: Options) -> Explainer {
    let text = file.text();
    if !file.path().ends_with(".cpp") {
        return explain(&text, Language::of_file(file.path(), &text).unwrap(), options);
    }
    let page_clang::Translation { ir, messages } = page_clang::translate(file.path());
    Explainer::new(
        Compilation::of_cpp(Source::new("main.cpp", text), Translation { ir, messages }, options)
            .linking(crate::libcxx()),
    )
}

/// The output so far is the oracle for an event's moment: all lines up to the event are printed, and no later one.
#[test(each = ["tasks.cpp", "nested.coro", "throws.coro", "group.mlir"].map(|it| File::at(&format!("tests/events/{it}"))))]
fn every_stage_steps_through_the_same_events(file: File) {
    let mut session = Session::new(open(&file, Level::O2.into()));
    let (events, mut awaits) = (session.list().events, Vec::new());
    for stop in ["input", "coro-split/spills", "wasm"].map(|stop| stop.parse::<Stop>().unwrap()) {
        session.target.stop = stop;
        session.make(&[Move::Close]);
        for (index, event) in events.iter().enumerate() {
            let snapshot = session.make(&[Move::Forward(Granularity::Event)]);
            assert_eq!(snapshot.events.current, Some(event.number), "{stop}");
            assert!(snapshot.events.events.contains(event), "{stop}");
            let printed: String = snapshot.now.unwrap().printed.into_iter().map(|chunk| chunk.text).collect();
            let prints = events[..=index].iter().filter(|event| event.kind == "print").count();
            assert_eq!(printed.lines().count(), prints, "{stop}, {event:?}");
            // A running coroutine has the line at which this stage stands.
            let mut chains = snapshot.awaits;
            chains.shown.iter_mut().filter(|it| it.text.starts_with("is running")).for_each(|it| it.line = None);
            awaits.extend((stop == Stop::default()).then(|| chains.clone()));
            assert_eq!(chains, awaits[index], "{stop}");
        }
        for event in events.iter().rev().skip(1).take(10) {
            assert_eq!(session.make(&[Move::Back(Granularity::Event)]).events.current, Some(event.number), "{stop}");
        }
    }
}

#[test]
fn an_event_stays_the_present_one_in_another_stage() {
    let mut session = Session::new(example("fibonacci.coro", Level::O2));
    session.make(&[Move::ToEvent(7)]);
    session.target.stop = StageId::Wasm.into();
    assert_eq!(session.make(&[]).events.current, Some(7));
    let last = session.list().events.len();
    assert_eq!(session.make(&[Move::End]).events.current, Some(last));
    let beyond = session.make(&[Move::ToEvent(last + 1)]);
    assert_eq!(beyond.now.unwrap().moment, beyond.end);
}

#[test]
fn an_endless_run_has_a_bounded_window() {
    let program = "coro g() yields i32 { while true { yield 1; } }\nfn main() { for x in g() { print(x); } }";
    let mut session = Session::new(explain(program, Language::Coro, Level::O0));
    (session.target.stop, session.target.budget) = (StageId::Wasm.into(), 200_000);
    let snapshot = session.make(&[Move::ToEvent(304)]);
    assert_eq!((snapshot.events.events.len(), snapshot.events.has_more), (100, true));
    // The call and the allocation come first, then a yield, a print and a resume in each round.
    let printed: String = snapshot.now.unwrap().printed.into_iter().map(|chunk| chunk.text).collect();
    assert_eq!((snapshot.events.current, printed.lines().count()), (Some(304), 101));
}

/// Lists the chains wherever the program prints. Coro is tried under the async ABI too, where they are made otherwise.
#[test(each = files(["tests/events/awaits/*.cpp", "tests/events/awaits/*.coro", "tests/events/awaits/*.mlir"]))]
fn who_awaits_whom(file: File) {
    let mut listed = String::new();
    for &abi in if file.path().ends_with(".coro") { &[Abi::Switch, Abi::Async][..] } else { &[Abi::Switch] } {
        let mut session = Session::new(open(&file, Options { abi, ..Options::default() }));
        for event in session.list().events.iter().filter(|event| event.kind == "print") {
            let awaits = session.make(&[Move::ToEvent(event.number)]).awaits;
            let lines = awaits.lines(session.explainer.compilation().source());
            listed += &format!("{} {}\n  {}\n", event.coroutine, event.text, lines.join("\n  "));
        }
    }
    expect_test::expect_file![file.beside("awaits").path()].assert_eq(&listed);
}
