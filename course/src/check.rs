//! Proves a lesson right, by compiling, running and marking all that it holds.

use crate::lesson::{Block, Edit, Exercise, Goal, Guess, Lesson, Problem, Task};
use crate::mark::compare_output;
use crate::program::{Fate, VERDICTS};
use crate::run::{Compiled, STEPS, output_of};
use crate::{Answer, Link, Program, Rubric, listed};
use coroscope_driver::{StageId, Verdict};
use coroscope_ir::diag::{Code, Diagnostic};

struct Checker {
    faults: Vec<(usize, String)>,
}

/// `course` holds the ids of all the lessons that it may link to.
pub fn check(lesson: &Lesson, course: &[&str]) -> Vec<Problem> {
    let mut checker = Checker { faults: Vec::new() };
    for (id, at) in lesson.mentions.iter().filter(|(id, _)| !course.contains(&id.as_str())) {
        checker.faults.push((*at, format!("there is no lesson `{id}`")));
    }
    for program in &lesson.unused {
        checker.faults.push((program.at(), format!("nothing uses the program `{}`", program.name())));
    }
    let mut links: Vec<_> = lesson.links.iter().collect();
    let key = |link: &Link| (link.program.name().to_owned(), format!("{:?}", link.program.options));
    links.sort_by_cached_key(|link| key(link));
    links.chunk_by(|a, b| key(a) == key(b)).for_each(|links| checker.shown(links));
    for block in &lesson.blocks {
        let (at, outcome) = match block {
            Block::Output { program, text, at } => (*at, output(program, text)),
            Block::Prediction(prediction) => match &prediction.guess {
                Guess::Output(program) => (prediction.at, output_of(program).map(drop)),
                _ => continue,
            },
            Block::Exercise(it) => (it.at, exercise(it).map_err(|why| format!("in exercise `{}`, {why}", it.id))),
            Block::Prose { .. } | Block::Example(_) => continue,
        };
        checker.faults.extend(outcome.err().map(|message| (at, message)));
    }
    checker.faults.sort();
    checker.faults.dedup();
    checker.faults.into_iter().map(|(at, message)| Problem::new(&lesson.source, at, message)).collect()
}

impl Checker {
    /// Links to one program under the same options.
    fn shown(&mut self, links: &[&Link]) {
        let Link { program, is_plain, at, .. } = links[0];
        let compiled = Compiled::of(program);
        let refusal = match &compiled {
            Ok(compiled) => compiled.lowering().failure.iter().filter(|_| program.options.bug.is_none()).collect(),
            Err(refusal) => refusal.0.iter().filter(|it| it.is_error()).collect::<Vec<_>>(),
        };
        let name = program.name();
        // Under other options a program may rightly fare otherwise, which is what such a link is there to show.
        match (program.fate, refusal.first(), &compiled) {
            _ if !is_plain => {}
            (Fate::Refused(_), None, _) => {
                self.faults.push((*at, format!("`{name}` is meant to be refused, and is not")))
            }
            (Fate::Refused(Some(code)), ..) if refusal.iter().all(|it| it.code != code) => {
                let codes = listed(refusal.iter().map(|it| it.code.name()));
                self.faults.push((*at, format!("`{name}` is refused with {codes}, not with `{}`", code.name())));
            }
            (Fate::Checked(_), Some(error), _) => self.blame(program, "is refused", error),
            (Fate::Checked(verdict), None, Ok(compiled)) if compiled.has_main() => {
                self.verdict(program, compiled, verdict)
            }
            _ => {}
        }
        for link in links {
            let needs_module = link.function.is_some()
                || link.slot.is_some()
                || link.debug.is_some()
                || link.stage.is_some_and(|it| it != StageId::Input);
            let outcome = match &compiled {
                Ok(compiled) => target(link, compiled),
                Err(refusal) if needs_module => {
                    Err(format!("the link cannot be followed, as `{name}` is refused: {refusal}"))
                }
                Err(_) => Ok(()),
            };
            self.faults.extend(outcome.err().map(|message| (link.at, message)));
        }
    }

    fn verdict(&mut self, program: &Program, compiled: &Compiled, meant: Verdict) {
        let check = compiled.check();
        if check.verdict == meant {
            return;
        }
        let name = |verdict| VERDICTS.iter().find(|it| it.1 == verdict).map_or("not-checked", |it| it.0);
        let what = format!("gets the verdict `{}`, not `{}`", name(check.verdict), name(meant));
        match check.diagnostics.iter().find(|it| it.is_error()) {
            Some(error) => self.blame(program, &what, error),
            None => self.faults.push((program.at(), format!("`{}` {what}", program.name()))),
        }
    }

    fn blame(&mut self, program: &Program, what: &str, error: &Diagnostic) {
        let message = format!("`{}` {what}: {} [{}]", program.name(), error.message, error.code.name());
        self.faults.push((program.locate(error.span.range().start), message));
    }
}

/// Whether the link's function, slot and moment exist.
fn target(link: &Link, compiled: &Compiled) -> Result<(), String> {
    let changes = compiled.lowering().stages.iter().flat_map(|stage| &stage.effects.changes);
    let globals =
        compiled.input().globals().map(|(_, global)| global).chain(changes.filter_map(|it| it.after.as_ref()));
    let mut names: Vec<_> = globals.filter(|it| !it.is_declaration()).map(|it| &*it.header().name).collect();
    names.sort_unstable();
    names.dedup();
    if let Some(function) = link.function.as_deref().filter(|function| !names.contains(function)) {
        return Err(format!("`{}` has no function `{function}`; it has {}", link.program.name(), listed(names)));
    }
    if link.slot.is_some() || link.step.is_some() {
        let frame = link.function.as_deref().map_or_else(
            || compiled.input().definitions().find_map(|(_, function)| compiled.frame(function.name())),
            |name| coroscope_explain::frame::layout_of(compiled.lowering(), name),
        );
        let frame = frame.ok_or("the link names a slot or a step, but its function has no frame")?;
        if let Some(slot) = link.slot.as_deref().filter(|&slot| frame.slots.iter().all(|it| &*it.name != slot)) {
            let slots = listed(frame.slots.iter().map(|slot| &slot.name));
            return Err(format!("the frame of `{}` has no slot `{slot}`; it has {slots}", frame.function));
        }
    }
    link.steps_to_moment().map(drop)
}

/// The program may stop early: a lesson can show what it printed until then.
fn output(program: &Program, claimed: &str) -> Result<(), String> {
    let name = program.name();
    let run = Compiled::of(program).and_then(|compiled| compiled.run_input(STEPS));
    let printed = run.map_err(|refusal| format!("`{name}` cannot run: {refusal}"))?.printed();
    let Some((index, _)) = compare_output(&printed, claimed) else { return Ok(()) };
    let line = printed.trim().lines().nth(index).map_or("missing".into(), |line| format!("{line:?}"));
    Err(format!("this is not what `{name}` prints: its line {} is {line}", index + 1))
}

fn exercise(exercise: &Exercise) -> Result<(), String> {
    let rubric = Rubric::new(exercise)?;
    match &exercise.task {
        Task::Output if rubric.mark(&Answer::Text(String::new())).passed => Err("the program prints nothing".into()),
        Task::Output | Task::Frame { .. } | Task::Blame => Ok(()),
        Task::Order(order) if rubric.mark(&Answer::of_passes(&order.passes)).passed => {
            Err("the passes are in a right order already".into())
        }
        Task::Order(_) => Ok(()),
        Task::Edit(edit) => edited(&rubric, &exercise.program, edit),
    }
}

fn edited(rubric: &Rubric, starter: &Program, edit: &Edit) -> Result<(), String> {
    let mark = |program: &Program| rubric.mark(&Answer::Text(program.own_text().into()));
    if let Some(wrong) = edit.wrong.iter().find(|program| mark(program).passed) {
        return Err(format!("`{}` is meant to be wrong, and passes", wrong.name()));
    }
    let started = mark(starter);
    let is_broken = || {
        let compiled = Compiled::of(&starter.followed_by(&edit.drivers[0])).and_then(Compiled::lowered);
        let run = compiled.and_then(|compiled| compiled.run_input(STEPS));
        run.ok().is_none_or(|run| run.outcome.ending.diagnostic().is_some_and(|it| it.code == Code::BrokenAttribute))
    };
    match edit.goal {
        _ if started.passed => Err("the starter passes".into()),
        Goal::Repair if !is_broken() => Err("the starter is not refused, and has no false attribute".into()),
        Goal::Shrink { .. } | Goal::Elide { .. } if !started.behaves => {
            Err(format!("the starter should fail only for its frame, but: {}", started.told()))
        }
        _ => Ok(()),
    }
}
