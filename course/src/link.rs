//! `show:` links, which move the workbench.

use crate::program::OPTION_KEYS;
use crate::run::{Compiled, STEPS};
use crate::{Program, listed, one_of};
use coroscope_driver::{Pass, StageId, Stop};
use coroscope_interp::{EventKind, Stream, Trace};
use coroscope_passes::SplitStep;

#[derive(Clone, Debug)]
pub struct Link {
    /// With the link's options.
    pub program: Program,
    pub function: Option<String>,
    pub(crate) stage: Option<StageId>,
    /// As in a [`Stop`].
    pub(crate) step: Option<usize>,
    pub view: Option<&'static str>,
    pub slot: Option<String>,
    pub(crate) debug: Option<Moment>,
    /// Whether the options are the program's own, so that its fate holds.
    pub(crate) is_plain: bool,
    pub(crate) at: usize,
}

/// A point in a run, named so that it stays right when the compiler changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Moment {
    Start,
    End,
    /// Just after the event of this kind and number.
    After(&'static str, usize),
}

const SPLIT: StageId = StageId::Pass(Pass::CORO_SPLIT, 0);

const VIEWS: [&str; 9] = ["code", "code-changes", "changes", "ir", "graph", "states", "frame", "wasm", "diagnostics"];

const EVENTS: [&str; 7] = ["suspend", "resume", "destroy", "throw", "allocate", "free", "print"];

impl Link {
    pub fn to(program: Program) -> Link {
        let at = program.at();
        Link {
            program,
            function: None,
            stage: None,
            step: None,
            view: None,
            slot: None,
            debug: None,
            is_plain: true,
            at,
        }
    }

    /// `query` is what follows the `?`.
    pub(crate) fn parse(program: Program, query: &str, at: usize) -> Result<Link, String> {
        let (own, mut stage) = (program.options.clone(), None);
        let mut link = Link { at, ..Link::to(program) };
        for pair in query.split('&').filter(|pair| !pair.is_empty()) {
            let (key, value) = pair.split_once('=').ok_or_else(|| format!("`{pair}` should be KEY=VALUE"))?;
            match key {
                "function" => link.function = Some(value.trim_start_matches('@').into()),
                "stage" => stage = Some(value),
                "step" => link.step = Some(one_of(key, value, Stop::STEPS.into_iter().zip(0..))?),
                "view" => link.view = Some(one_of(key, value, VIEWS.map(|it| (it, it)))?),
                "slot" => link.slot = Some(value.trim_start_matches('%').into()),
                "debug" => link.debug = Some(Moment::parse(value)?),
                _ if OPTION_KEYS.contains(&key) => link.program.set(key, value)?,
                _ => {
                    let keys = OPTION_KEYS.iter().chain(&["function", "stage", "step", "view", "slot", "debug"]);
                    return Err(format!("unknown key `{key}` in a link; expected one of {}", listed(keys)));
                }
            }
        }
        link.is_plain = link.program.options == own;
        let stages = [StageId::Input].into_iter().chain(link.program.passes()).chain([StageId::Wasm]);
        link.stage = stage.map(|name| one_of("stage", name, stages.map(|it| (it.name(), it)))).transpose()?;
        if link.step.is_some() && link.stage != Some(SPLIT) {
            return Err("`step` needs `stage=coro-split`".into());
        }
        if link.stage.is_none() && link.debug.is_none() && (link.slot.is_some() || link.view == Some("frame")) {
            (link.stage, link.step) = (Some(SPLIT), Some(SplitStep::Frame as usize));
        }
        Ok(link)
    }

    /// Where the workbench opens.
    pub fn stop(&self) -> Stop {
        Stop { stage: self.stage.unwrap_or_default(), step: self.step }
    }

    /// How many steps the interpreter takes to reach the link's moment, if it names one.
    pub fn steps_to_moment(&self) -> Result<Option<u64>, String> {
        let Some(moment) = self.debug else { return Ok(None) };
        let compiled = Compiled::of(&self.program).map_err(|refusal| refusal.to_string())?;
        let program = compiled.link(self.debugged_stage(&compiled)).map_err(|refusal| refusal.to_string())?;
        moment.find(Trace::new(&program)).map(Some)
    }

    /// The stage that the debugger runs. A link to a pass means the first round of it that changes something.
    fn debugged_stage(&self, compiled: &Compiled) -> StageId {
        match self.stage.unwrap_or_default() {
            // Until its last step, coro-split has made nothing that runs otherwise than the input.
            _ if self.step.is_some_and(|step| step < SplitStep::Clones as usize) => StageId::Input,
            stage @ StageId::Pass(pass, _) => {
                let mut stages = compiled.lowering().stages.iter();
                stages.find(|it| it.pass == pass && !it.effects.changes.is_empty()).map_or(stage, StageId::from)
            }
            stage => stage,
        }
    }
}

impl Moment {
    fn parse(text: &str) -> Result<Moment, String> {
        match text.rsplit_once('-').and_then(|(kind, number)| Some((kind, number.parse().ok()?))) {
            Some((kind, number @ 1..)) => Ok(Moment::After(one_of("event", kind, EVENTS.map(|it| (it, it)))?, number)),
            _ if text == "start" => Ok(Moment::Start),
            _ if text == "end" => Ok(Moment::End),
            _ => Err(format!("`debug={text}` should be `start`, `end`, or an event such as `suspend-1`")),
        }
    }

    fn find(self, mut trace: Trace) -> Result<u64, String> {
        let (wanted, number) = match self {
            Moment::Start => return Ok(0),
            Moment::End => return Ok(trace.seek(STEPS).steps()),
            Moment::After(kind, number) => (kind, number),
        };
        let mut seen = 0;
        for step in 1..=STEPS {
            let now = trace.seek(step);
            for event in now.events().rev().take_while(|event| event.step == step) {
                match (wanted, &event.kind) {
                    ("print", EventKind::Output { stream: Stream::Stdout, lines }) => seen += lines,
                    ("suspend", EventKind::Suspend { .. })
                    | ("resume", EventKind::Resume { .. })
                    | ("destroy", EventKind::Destroy { .. })
                    | ("throw", EventKind::Throw)
                    | ("allocate", EventKind::Allocate { .. })
                    | ("free", EventKind::Free { .. }) => seen += 1,
                    _ => {}
                }
            }
            if seen >= number {
                return Ok(step);
            } else if now.steps() < step {
                break;
            }
        }
        Err(format!("the run never reaches `{wanted}-{number}`: at this stage it has {seen} such events"))
    }
}
