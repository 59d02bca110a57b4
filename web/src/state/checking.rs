//! The stage check runs in a compiler of its own, so that no edit and no step waits for it. That one is first given
//! the request that the other compiled, and an answer about an earlier text is dropped. When the check is done,
//! it also works out the history of [an attribute](super::attribute), the [cures](super::cures) and
//! [Clang's opinion](super::opinion).

use super::State;
use crate::protocol::attribute::History;
use crate::protocol::{CheckMark, CheckReport, Request, Response, Severity};
use std::rc::Rc;

const CRASHED: &str = "crashed, which is a fault of coroscope's";

#[derive(Clone, Default)]
pub struct Checker {
    /// The request that the second compiler is working on.
    pub asked: Option<Rc<Request>>,
    /// The request that the summary answers, unless there is nothing to check.
    wanted: Option<Rc<Request>>,
    /// The last such request that it was given.
    given: Option<Rc<Request>>,
    done: Extent,
}

/// How much of the latest compilation has been checked.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Extent {
    #[default]
    Nothing,
    Stages,
    /// The stages, and the latest run of the WebAssembly.
    Run,
}

impl Checker {
    pub(super) fn start_over(&mut self, compilation: Option<Rc<Request>>) {
        (self.wanted, self.done) = (compilation, Extent::Nothing);
    }

    pub(super) fn await_run(&mut self) {
        self.done = self.done.min(Extent::Stages);
    }

    fn is_up_to_date(&self) -> bool {
        self.wanted.as_ref().zip(self.given.as_ref()).is_some_and(|(wanted, given)| Rc::ptr_eq(wanted, given))
    }
}

impl State {
    /// The check waits for the view and for the keys to rest, since on a small machine it would slow both.
    pub(super) fn drive_checker(&mut self) {
        if self.checker.asked.is_some() || self.viewed.is_none() || self.typing {
            return;
        }
        let run = self.run.as_ref().filter(|run| self.checker.done < Extent::Run && run.input == self.compiled);
        let request = match run.and_then(|run| run.outcome()) {
            ran if ran.is_some() || self.checker.done == Extent::Nothing => Request::Check(ran),
            _ => {
                let cures = || self.wants_cures().then_some(Request::Cures);
                let Some(request) = self.history_request().or_else(cures).or_else(|| self.opinion_request()) else {
                    return;
                };
                request
            }
        };
        let checker = &mut self.checker;
        checker.asked = if checker.is_up_to_date() { Some(Rc::new(request)) } else { checker.wanted.clone() };
        checker.given.clone_from(&checker.wanted);
    }

    /// The run gets its own copy of the verdict, since an edit drops the check but leaves the output.
    pub(super) fn judge_run(&mut self) {
        let run = self.run.as_mut().filter(|run| run.undefined.is_none() && run.input == self.compiled);
        if let (Some(run), Some(check)) = (run, self.check.as_ref().filter(|check| check.is_undefined)) {
            Rc::make_mut(run).undefined = check.problems.iter().find(|it| it.severity == Severity::Error).cloned();
        }
    }

    /// The error is why the second compiler died.
    pub(super) fn receive_check(&mut self, answer: Result<Response, String>) {
        let (asked, is_wanted) = (self.checker.asked.take(), self.checker.is_up_to_date());
        self.checker.given.take_if(|_| answer.is_err());
        let crashed = |reason: &str| History { summary: format!("The search {CRASHED}: {reason}"), events: Vec::new() };
        if let Some(Request::AttributeHistory(pick)) = asked.as_deref().filter(|_| is_wanted) {
            match answer {
                Ok(Response::AttributeHistory(history)) => self.take_history(pick, history),
                Ok(_) => unreachable!("the compiler answered something that it was not asked"),
                Err(reason) => self.take_history(pick, crashed(&reason)),
            }
            return;
        }
        let (check, done) = match answer {
            Ok(Response::Checked(check)) if is_wanted => {
                // A run that was started meanwhile has yet to be compared.
                let has_run = matches!(asked.as_deref(), Some(Request::Check(Some(_))));
                let is_latest = has_run && self.run.as_ref().is_some_and(|run| !run.is_active());
                (check, if is_latest { Extent::Run } else { Extent::Stages })
            }
            Ok(Response::Cures(cures)) if is_wanted => return self.cures = Some(Rc::new(cures)),
            Ok(Response::Opinion(opinion)) if is_wanted => return self.opinions.matched = Some(opinion.map(Rc::new)),
            Err(_) if is_wanted && matches!(asked.as_deref(), Some(Request::Opinion(_))) => {
                return self.opinions.matched = Some(None);
            }
            Err(reason) if is_wanted => {
                // To ask for more would only make it crash again.
                self.opinions.matched.get_or_insert_default();
                self.cures.get_or_insert_default();
                self.attribute.history = Some(Rc::new(crashed(&reason)));
                let (verdict, headline) = (CheckMark::NotChecked, "not checked".into());
                let detail = format!("The check {CRASHED}: {reason}");
                let (marks, culprit, is_undefined, problems) = Default::default();
                (Some(CheckReport { verdict, headline, detail, marks, culprit, is_undefined, problems }), Extent::Run)
            }
            _ => return,
        };
        self.checker.done = done;
        self.take_check(check);
    }
}
