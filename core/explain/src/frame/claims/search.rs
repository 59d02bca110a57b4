//! Searches the input for the path that a reason names.
//!
//! A variable often has several such paths, and the reader is shown the most telling one: a read before a destructor,
//! a destructor before an address that escapes, and a suspend that happens before one that does not.
//!
//! All variables are searched at once, one bit for each, as in [`sweep`].

use super::data::{Action, Need, Site, Subject};
use super::events::{Events, Kind};
use super::flow::{Flow, Node, Step};
use coroscope_ir::Origin;
use coroscope_ir::analysis::graph;
use coroscope_ir::analysis::sweep::{self, Bits, BlockSets};
use coroscope_ir::debug_info::{DebugInfo, End, Implicit};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy)]
pub struct Question {
    pub subject: Subject,
    /// The suspend that the answer should name, if it can.
    pub suspend: Option<Origin>,
}

/// The suspends that an answer may name.
#[derive(Clone, Copy, PartialEq)]
enum Among {
    Preferred,
    Real,
    All,
}

pub struct Search<'a> {
    pub info: &'a DebugInfo,
    pub events: &'a Events<'a>,
    pub flow: Flow,
    /// The suspends at which the coroutine may really stop.
    pub real: &'a FxHashSet<Origin>,
}

type Answers = Vec<Option<Need>>;

/// One way to answer a batch of questions.
type Method<'a> = &'a dyn Fn(&[Question]) -> Answers;

impl Search<'_> {
    /// The need of each subject, if it has one or its scope explains why not.
    pub fn needs(&self, questions: &[Question]) -> Answers {
        let (reads, all_uses) = (&[Kind::Read][..], &[Kind::Read, Kind::Destroy][..]);
        let searches: [Method; 7] = [
            &|batch| self.used(batch, reads, Among::Preferred),
            &|batch| self.used(batch, reads, Among::Real),
            &|batch| self.used(batch, all_uses, Among::Real),
            &|batch| self.used(batch, all_uses, Among::All),
            &|batch| self.escapes(batch, Among::Real),
            &|batch| self.escapes(batch, Among::All),
            &|batch| self.scope_ends(batch),
        ];
        let mut answers = vec![None; questions.len()];
        for search in searches {
            let open: Vec<usize> = (0..questions.len()).filter(|&index| answers[index].is_none()).collect();
            for indices in open.chunks(sweep::WIDTH) {
                let batch: Vec<Question> = indices.iter().map(|&index| questions[index]).collect();
                indices.iter().zip(search(&batch)).for_each(|(&index, answer)| answers[index] = answer);
            }
        }
        answers
    }

    /// Whether each subject is written before some suspend, and has an event of these kinds after it.
    pub fn is_used_across_suspend(&self, subjects: &[Subject], uses: &[Kind]) -> Vec<bool> {
        let questions: Vec<_> = subjects.iter().map(|&subject| Question { subject, suspend: None }).collect();
        let answers = questions.chunks(sweep::WIDTH).flat_map(|batch| self.used(batch, uses, Among::All));
        answers.map(|answer| answer.is_some()).collect()
    }

    /// For each subject whose lifetime begins in a loop that suspends, one of that loop's suspends.
    pub fn loop_suspends(&self) -> FxHashMap<Subject, Site> {
        let mut suspends = FxHashMap::default();
        for cycle in graph::cycles([Node::from_u32(0)], |node| self.flow.successors(node).iter().copied()) {
            let sites = || cycle.iter().filter_map(|&node| self.suspend_at(node));
            let Some(suspend) = sites().find(|site| self.real.contains(&site.origin)).or(sites().next()) else {
                continue;
            };
            for &node in &cycle {
                if let Step::Event(event) = self.flow.step(node)
                    && self.events.all[event].kind == Kind::Begin
                {
                    suspends.insert(self.events.all[event].subject, suspend);
                }
            }
        }
        suspends
    }

    fn used(&self, batch: &[Question], uses: &[Kind], among: Among) -> Answers {
        let (uses, writes) = (self.nodes(batch, uses), self.nodes(batch, &[Kind::Write, Kind::Set]));
        let kills = self.nodes(batch, &[Kind::Set, Kind::Destroy, Kind::Begin, Kind::End]);
        let deaths = self.nodes(batch, &[Kind::Destroy, Kind::Begin, Kind::End]);
        let live = self.flow.backwards(|sweep| sweep.reach(&uses, |node| !kills.at(node)));

        // A write that matters leads to its suspend by nodes at which the subject is live.
        let allowed = self.allowed(batch, among);
        let is_goal = |node| allowed(node) & live.at(node);
        let suspends =
            self.flow.forwards(|sweep| sweep.find(&writes, |node| live.at(node) & !deaths.at(node), is_goal));
        let from_suspends = BlockSets::new(suspends.iter().copied());
        let defined =
            self.flow.backwards(|sweep| sweep.find(&from_suspends, |node| !deaths.at(node), |node| writes.at(node)));
        let used = self.flow.forwards(|sweep| sweep.find(&from_suspends, |node| live.at(node), |node| uses.at(node)));
        let answer = |index: usize| {
            let (suspend, used) = (self.suspend_at(suspends[index]?)?, self.site_at(used[index]?)?);
            Some(Need::Used { defined: self.site_at(defined[index]?), suspend, used })
        };
        (0..batch.len()).map(answer).collect()
    }

    fn escapes(&self, batch: &[Question], among: Among) -> Answers {
        let (escapes, markers) = (self.nodes(batch, &[Kind::Escape]), self.nodes(batch, &[Kind::Begin, Kind::End]));
        let is_alive = |node| !markers.at(node);
        let suspends = self.flow.forwards(|sweep| sweep.find(&escapes, is_alive, self.allowed(batch, among)));
        let before = self.flow.backwards(|sweep| sweep.reach(&BlockSets::new(suspends.iter().copied()), is_alive));
        let answer = |(index, question): (usize, &Question)| {
            let nodes = self.nodes_of(question.subject, &[Kind::Escape]).filter(|&node| before.contains(index, node));
            let escape = self.site_at(nodes.min_by_key(|&node| self.flow.position(node))?)?;
            Some(Need::Escapes { escape, suspend: self.suspend_at(suspends[index]?)?, end: self.end(question.subject) })
        };
        batch.iter().enumerate().map(answer).collect()
    }

    fn scope_ends(&self, batch: &[Question]) -> Answers {
        let (begins, ends) = (self.nodes(batch, &[Kind::Begin]), self.nodes(batch, &[Kind::End]));
        let within =
            self.flow.forwards(|sweep| sweep.find(&begins, |it| !ends.at(it), self.allowed(batch, Among::All)));
        let after =
            self.flow.forwards(|sweep| sweep.find(&ends, |it| !begins.at(it), self.allowed(batch, Among::Real)));
        let from_suspends = BlockSets::new(after.iter().copied());
        let last_ends = self.flow.backwards(|sweep| sweep.find(&from_suspends, |it| !begins.at(it), |it| ends.at(it)));
        let answer = |index: usize| {
            let suspend = self.suspend_at(after[index].filter(|_| within[index].is_none())?)?;
            Some(Need::ScopeEnds { end: self.site_at(last_ends[index]?)?, suspend })
        };
        (0..batch.len()).map(answer).collect()
    }

    /// Until when the subject lives, if that is marked.
    fn end(&self, subject: Subject) -> Option<End> {
        self.events.sites(subject, Kind::End).next().map(|end| match self.info.implicit.get(&end.origin) {
            Some(&Implicit::Destroys(_, end)) => end,
            _ => End::Scope,
        })
    }

    /// Gives, for a node, the searches that may take it as their suspend.
    fn allowed(&self, batch: &[Question], among: Among) -> impl Fn(Node) -> Bits {
        let mut preferring = FxHashMap::<Origin, Bits>::default();
        for (index, question) in batch.iter().enumerate() {
            question.suspend.into_iter().for_each(|suspend| *preferring.entry(suspend).or_default() |= 1 << index);
        }
        move |node| match self.suspend_at(node) {
            Some(_) if among == Among::All => Bits::MAX,
            Some(suspend) if self.real.contains(&suspend.origin) => match among {
                Among::Preferred => preferring.get(&suspend.origin).copied().unwrap_or(0),
                _ => Bits::MAX,
            },
            _ => 0,
        }
    }

    fn nodes(&self, batch: &[Question], kinds: &[Kind]) -> BlockSets {
        BlockSets::new(batch.iter().map(|question| self.nodes_of(question.subject, kinds)))
    }

    fn nodes_of(&self, subject: Subject, kinds: &[Kind]) -> impl Iterator<Item = Node> {
        let events = self.events.indices(subject).iter().filter(|&&event| kinds.contains(&self.events.all[event].kind));
        events.flat_map(|&event| self.flow.nodes_of(event)).copied()
    }

    fn site_at(&self, node: Node) -> Option<Site> {
        if let Step::Event(event) = self.flow.step(node) { self.events.all[event].site } else { None }
    }

    fn suspend_at(&self, node: Node) -> Option<Site> {
        if let Step::Suspend(inst) = self.flow.step(node) { Some(self.events.site(inst, Action::Other)) } else { None }
    }
}
