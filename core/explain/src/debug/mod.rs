//! The debugger. It records a whole run of one stage, and so can move through that run in both directions.
//!
//! Time is counted in *moments*: one before each of the program's own instructions, and one at its end. When another
//! stage is asked for, the debugger records that one, and goes to the moment that is most like the one it left.

mod awaits;
mod bookmark;
mod events;
mod flow;
mod in_code;
mod inspect;
mod memory;
mod moves;
mod suspends;
mod timeline;
mod version;

pub use awaits::{Awaits, Waiter};
pub use events::{Event, EventList, EventWindow};
pub use in_code::CodePlace;
pub use inspect::{Instruction, MemoryList, MemoryObject, ProgramState};
pub use memory::{Anchor, Arrow, BoxKind, Field, MemoryBox, MemoryReport, Picture, When};
pub use moves::{Granularity, Move};
pub use timeline::{Bar, Lane, Timeline};

use crate::Explainer;
use crate::explainer::Context;
use crate::run::Finish;
use bookmark::Bookmark;
use coroscope_driver::{Stop, Version};
use coroscope_interp::debug::Recording;
use coroscope_ir::diag::{Code, Span};
use coroscope_ir::{Origin, Symbol};
use events::Player;
use flow::Flow;
use moves::Position;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Query {
    pub target: Target,
    /// They are made in turn, from where the last query ended.
    pub moves: Vec<Move>,
    /// Source lines.
    pub breakpoints: Vec<u32>,
}

/// What is run: the program as it is when this function is at this stop, for at most this many steps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Target {
    pub function: String,
    pub stop: Stop,
    pub budget: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    /// The last moment.
    pub end: usize,
    pub finish: Finish,
    /// The part of the run that the present moment is in.
    pub timeline: Timeline,
    pub events: EventWindow,
    /// Empty while the debugger is closed.
    pub awaits: Awaits,
    /// None while the debugger is closed.
    pub now: Option<ProgramState>,
}

#[derive(Default)]
pub struct Debugger {
    run: Option<Run>,
    /// None while the debugger is closed. It outlives the run that it was taken in.
    bookmark: Option<Bookmark>,
    player: Option<Player>,
}

/// One recording, and the present position in it.
struct Run {
    explainer: Rc<Explainer>,
    version: Version,
    budget: u64,
    recording: Recording,
    /// The source line of each origin.
    lines: Vec<Option<u32>>,
    position: Option<Position>,
    /// Those of the functions that the debugger has stood in.
    flows: RefCell<FxHashMap<Symbol, Flow>>,
}

impl Debugger {
    /// The error says why there is nothing to debug.
    pub fn answer(&mut self, explainer: Option<&Rc<Explainer>>, query: &Query) -> Result<Box<Snapshot>, String> {
        if query.moves.contains(&Move::Close) {
            self.bookmark = None;
        }
        let no_program = || "There is nothing to run until the source is mended.".to_owned();
        let (explainer, target) = (explainer.ok_or_else(no_program)?, &query.target);
        let context = explainer.context().ok_or_else(no_program)?;
        let &(viewed, _) = context.functions.named(&target.function).ok_or_else(no_program)?;
        let version = version::at(context, viewed, target.stop);

        let earlier = self.run.take().filter(|run| Rc::ptr_eq(&run.explainer, explainer) && run.version == version);
        let is_new = earlier.is_none();
        let run = self.run.insert(match earlier {
            Some(run) if run.budget == target.budget => run,
            _ => {
                let kept = earlier.and_then(|run| run.position);
                let run = Run::record(explainer, context, version, target.budget)?;
                Run { position: kept.or_else(|| Some(run.find(self.bookmark.as_ref()?))), ..run }
            }
        });
        self.player = Player::for_run(run, self.player.take());
        run.position = self.player.as_mut().and_then(|player| player.moment(run)).map(Position::at).or(run.position);
        for &next in &query.moves {
            let at_event = self.player.as_mut().and_then(|player| player.follow(run, next));
            run.position = at_event.map(Position::at).or_else(|| run.moved(next, &query.breakpoints));
        }
        if !query.moves.is_empty() {
            self.bookmark = run.position.map(|position| run.bookmark(position));
        }

        // The view follows the run into another function only if that keeps the same version of the program. It
        // follows into a plain function only at a slow pace, since there it has no frame to draw.
        let original = |function| context.functions.original(function);
        let is_followed = |function: Symbol| match query.moves.last() {
            _ if function == viewed || version::at(context, function, target.stop) != version => false,
            None => is_new && original(function) == original(viewed),
            Some(Move::Forward(by) | Move::Back(by)) if *by != Granularity::Suspend => true,
            Some(Move::End) => true,
            Some(_) => context.lowering.frames().any(|(coroutine, _)| coroutine == original(function)),
        };
        let snapshot = run.snapshot(original(viewed), is_followed);
        let (events, awaits) = self.player.as_mut().map(|player| player.show(run)).unwrap_or_default();
        Ok(Box::new(Snapshot { events, awaits, ..snapshot }))
    }
}

impl Run {
    fn record(explainer: &Rc<Explainer>, context: Context, version: Version, budget: u64) -> Result<Run, String> {
        let recording = context.compilation.record(version, budget).map_err(|errors| {
            match errors.iter().find(|it| it.is_error()) {
                Some(error) if error.code != Code::MissingMain => format!("This stage cannot run: {}.", error.message),
                _ => "Give the program a `main`, and its run is drawn here.".to_owned(),
            }
        })?;
        let lines = context.source.module.origins.keys().map(|origin| context.source.line(origin)).collect();
        Ok(Run {
            explainer: Rc::clone(explainer),
            version,
            budget,
            recording,
            lines,
            position: None,
            flows: RefCell::default(),
        })
    }

    fn snapshot(&mut self, coroutine: Symbol, is_followed: impl Fn(Symbol) -> bool) -> Snapshot {
        let now = self.position.map(|position| {
            self.recording.go_to(position.moment);
            let mut state = self.state(position.moment, coroutine, is_followed);
            state.line = self.line_of_fault(position).or(state.line);
            if let Some(line) = self.line_begun(position) {
                state.line = Some(line);
                state.stack.shown.iter_mut().take(1).for_each(|innermost| innermost.line = Some(line));
            }
            state
        });
        let recording = &self.recording;
        let cut_off = if recording.is_out_of_budget() { Finish::OutOfSteps } else { Finish::TooLarge };
        Snapshot {
            end: recording.end(),
            finish: Finish::of(&self.explainer, &recording.outcome().ending).unwrap_or(cut_off),
            timeline: timeline::around(recording, self.position.map_or(0, |position| position.moment)),
            events: EventWindow::default(),
            awaits: Awaits::default(),
            now,
        }
    }

    /// At the end of a run that a fault has stopped, the line that its diagnostic names.
    fn line_of_fault(&self, position: Position) -> Option<u32> {
        let fault = self.recording.outcome().ending.diagnostic().filter(|_| position.moment == self.recording.end())?;
        Some(self.explainer.compilation().source().line(fault.span) as u32).filter(|_| fault.span != Span::default())
    }

    fn line_of(&self, origin: Origin) -> Option<u32> {
        *self.lines.get(origin.as_u32() as usize)?
    }
}
