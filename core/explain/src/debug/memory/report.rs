//! The picture at one place in a run, for a caller that does not step through the run.

use super::{Picture, Scene, Sketch};
use crate::Explainer;
use crate::debug::events::Player;
use crate::debug::moves::Position;
use crate::debug::{Awaits, Granularity, Move, Run};
use crate::run::Finish;
use coroscope_driver::{StageId, Version};
use coroscope_interp::Ending;
use coroscope_interp::MAIN_THREAD;
use coroscope_interp::debug::LineBegun;
use coroscope_interp::post_mortem::thread_name;
use coroscope_ir::diag::count;
use serde::Serialize;
use std::rc::Rc;

/// The most steps that are run.
const BUDGET: u64 = 20_000_000;

/// A place in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    /// Where the run stops or ends.
    End,
    /// At the event of this number, from 1.
    Event(usize),
    /// Before the line with this key runs, for the first time if `visit` is 1.
    Line { line: u32, visit: usize },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MemoryReport {
    /// A sentence that says where the run stands.
    pub when: String,
    #[serde(flatten)]
    pub picture: Picture,
    pub awaits: Awaits,
}

impl MemoryReport {
    /// Runs the program as it is after a stage. The error says why the run does not come to that place.
    pub fn of(explainer: &Rc<Explainer>, stage: StageId, when: When) -> Result<MemoryReport, String> {
        let context = explainer.context().ok_or("the source has an error")?;
        let version = Version { stages: context.compilation.stages_at(stage), midway: None };
        let mut run = Run::record(explainer, context, version, BUDGET)?;
        let mut player = Player::for_run(&run, None);
        let when = match when {
            When::End => run.go_to_end(),
            When::Line { line, visit } => run.go_to_line(line, visit)?,
            When::Event(number) => run.go_to_event(number, player.as_mut())?,
        };
        let moment = run.position.map_or(0, |position| position.moment);
        run.recording.go_to(moment);
        let (source, language) = (context.source, context.compilation.language());
        let picture = Sketch::of(Scene { recording: &run.recording, source, language, moment }).finish();
        Ok(MemoryReport { when, picture, awaits: player.map(|mut player| player.show(&run).1).unwrap_or_default() })
    }
}

/// Each of these gives a sentence about the place that it has gone to.
impl Run {
    fn go_to_end(&mut self) -> String {
        self.position = self.moved(Move::End, &[]);
        match Finish::of(&self.explainer, &self.recording.outcome().ending) {
            Some(Finish::Exit(status)) => format!("The program has exited with status {status}."),
            Some(Finish::Fault(fault)) => {
                format!("The run has stopped on {}: {}.", self.words(fault.problem.from.line), fault.problem.message)
            }
            _ => "The run is too long, and has been cut off here.".into(),
        }
    }

    fn go_to_line(&mut self, line: u32, visit: usize) -> Result<String, String> {
        let mut reached = 0;
        for visits in 0..visit {
            self.position = self.moved(Move::Forward(Granularity::Breakpoint), &[line]);
            let Some(begun) = self.position.and_then(|position| position.line) else {
                return Err(match visits {
                    0 => format!("{} is never reached {}", self.words(line), self.extent()),
                    _ => format!("{} is reached only {} {}", self.words(line), count(visits, "time"), self.extent()),
                });
            };
            reached = begun;
        }
        // A line without a statement stands for the next that has one.
        let line = self.words(self.recording.lines_begun()[reached].start.line).replacen("line", "Line", 1);
        self.recording.go_to(self.recording.lines_begun()[reached].moment);
        let thread = Some(self.recording.now().thread()).filter(|&thread| thread != MAIN_THREAD);
        let thread = thread.map(|thread| format!(", in {}", thread_name(thread))).unwrap_or_default();
        Ok(match self.is_without_instruction(reached) {
            true => format!("{line} has no instruction of its own, so the run stands just after it{thread}."),
            false => format!("{line} is about to run{thread}."),
        })
    }

    /// Whether the line begun that has this index is over at the moment it begins, as Coro's `a = b` is.
    fn is_without_instruction(&self, index: usize) -> bool {
        let lines = self.recording.lines_begun();
        let LineBegun { moment, start } = lines[index];
        let next = self.recording.site(moment).and_then(|site| self.line_of(site.origin));
        let is_shared = lines.get(index + 1).is_some_and(|later| later.moment == moment);
        (is_shared || !start.is_step) && next.is_some_and(|line| !start.covers(line))
    }

    fn go_to_event(&mut self, number: usize, player: Option<&mut Player>) -> Result<String, String> {
        let missing = format!("there is no event {number} {}", self.extent());
        let player = player.ok_or(&missing)?;
        let moment = player.follow(self, Move::ToEvent(number)).ok_or(&missing)?;
        self.position = Some(Position::at(moment));
        self.recording.go_to(moment);
        let (window, _) = player.show(self);
        let event = window.events.iter().find(|it| it.number == number && window.current == Some(number));
        event.map(|event| format!("At event {number}, in {}: {}", event.coroutine, event.text)).ok_or(missing)
    }

    fn words(&self, line: u32) -> String {
        self.explainer.compilation().source().line_words(line)
    }

    fn extent(&self) -> &'static str {
        if self.recording.outcome().ending == Ending::CutOff { "before the run is cut off" } else { "in this run" }
    }
}
