//! Who awaits whom: the chains of coroutines at one moment of a run.

use super::suspends::Suspends;
use crate::source::SourceMap;
use coroscope_driver::Compilation;
use coroscope_interp::Machine;
use coroscope_interp::debug::{Recording, Standing, Waiting, waiters};
use coroscope_ir::Origin;
use coroscope_ir::debug_info::SuspendKind;
use coroscope_ir::diag::Source;
use serde::{Deserialize, Serialize};

/// The most coroutines that are shown, and the most that one sentence names.
const SHOWN: usize = 60;
const NAMED: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Awaits {
    /// Trees, in preorder: a coroutine is awaited by the nearest one above it that has a smaller depth.
    pub shown: Vec<Waiter>,
    /// How many coroutines are alive.
    pub total: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Waiter {
    /// Such as `square #2`.
    pub coroutine: String,
    pub depth: usize,
    /// Where it stands.
    pub line: Option<u32>,
    /// Such as "waits at `co_await square(n)` for square #2".
    pub text: String,
}

impl Awaits {
    /// `machine` must run the compilation's input. The chain of the coroutine that runs comes first.
    pub fn of(compilation: &Compilation, machine: &Machine) -> Awaits {
        Awaits::placed(compilation, machine, &|waiting| waiting.origin)
    }

    /// For the present moment of a later `stage`, where a running coroutine may have gone on since the latest event.
    pub(super) fn at_stage(compilation: &Compilation, input: &Machine, stage: &Recording) -> Awaits {
        let place = |waiting: &Waiting| {
            if waiting.standing != Standing::Running {
                return waiting.origin;
            }
            let lane = stage.live_lanes().find(|&lane| stage.lanes()[lane].name == waiting.name);
            lane.map(|lane| stage.place_of_lane(lane)).unwrap_or_default()
        };
        Awaits::placed(compilation, input, &place)
    }

    fn placed(compilation: &Compilation, machine: &Machine, place: &dyn Fn(&Waiting) -> Origin) -> Awaits {
        let Some(module) = compilation.input() else { return Awaits::default() };
        let source = SourceMap { file: compilation.source(), module };
        let (all, suspends) = (waiters(machine), Suspends::new(source, compilation.language()));
        let mut awaited_by = vec![None; all.len()];
        for (index, waiting) in all.iter().enumerate().rev() {
            waiting.awaits.iter().for_each(|&awaited| awaited_by[awaited] = Some(index));
        }
        let running = all.iter().rposition(|waiting| waiting.standing == Standing::Running);
        let first = std::iter::successors(running, |&index| awaited_by[index]).last();
        let others = (0..all.len()).rev().filter(|&index| awaited_by[index].is_none() && Some(index) != first);

        // A coroutine that several await is shown under the oldest of them.
        let (mut pending, mut shown) = (Vec::from_iter(others.chain(first).map(|root| (root, 0))), Vec::new());
        while shown.len() < SHOWN
            && let Some((index, depth)) = pending.pop()
        {
            let waiting = &all[index];
            let below = waiting.awaits.iter().rev().filter(|&&awaited| awaited_by[awaited] == Some(index));
            pending.extend(below.map(|&awaited| (awaited, depth + 1)));
            let (line, text) = (source.line(place(waiting)), sentence(&suspends, &all, waiting));
            shown.push(Waiter { coroutine: waiting.name.clone(), depth, line, text });
        }
        Awaits { shown, total: all.len() }
    }

    /// For a terminal.
    pub fn lines(&self, source: &Source) -> Vec<String> {
        let line = |waiter: &Waiter| {
            let place = waiter.line.map(|line| format!(", {},", source.line_words(line))).unwrap_or_default();
            format!("{}{}{place} {}", "  ".repeat(waiter.depth), waiter.coroutine, waiter.text)
        };
        let more = self.total - self.shown.len();
        self.shown.iter().map(line).chain((more > 0).then(|| format!("and {more} more"))).collect()
    }
}

fn sentence(suspends: &Suspends, all: &[Waiting], waiting: &Waiting) -> String {
    let names = |is_iterated: bool| {
        let chosen = waiting.awaits.iter().map(|&index| &all[index]).filter(|it| it.is_iterated == is_iterated);
        listed(chosen.map(|awaited| &*awaited.name).collect())
    };
    let place = suspends.name(waiting.origin);
    let state = match (waiting.standing, names(false)) {
        (Standing::Done, _) => "has finished, and is not yet destroyed".into(),
        (Standing::Running, Some(awaited)) => format!("is running, and awaits {awaited}"),
        (Standing::Running, None) => "is running".into(),
        (Standing::Suspended, Some(awaited)) => format!("waits at {place} for {awaited}"),
        _ if suspends.kind(waiting.origin) == Some(SuspendKind::Initial) => format!("has not begun: it is at {place}"),
        _ => format!("is suspended at {place}"),
    };
    names(true).into_iter().fold(state, |state, iterated| format!("{state}, in a `for` over {iterated}"))
}

/// As in "a, b and c".
fn listed(mut names: Vec<&str>) -> Option<String> {
    let last = match names.len() {
        count if count > NAMED => format!("{} others", names.split_off(NAMED - 1).len()),
        _ => names.pop()?.to_owned(),
    };
    Some(if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) })
}
