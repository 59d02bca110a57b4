//! Finds the place in one stage's run that is like a place in another's.
//!
//! All stages begin the same lines in the same order, so "the third time that line 5 began" names the same round of the
//! same loop in the same call. An optimised stage may begin a line less often, and then an earlier line has to serve.

use super::Run;
use super::moves::Position;
use coroscope_interp::Ending;
use coroscope_interp::debug::LineBegun;
use coroscope_ir::{LineStart, Origin};
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub(super) enum Bookmark {
    Start,
    End,
    Within(Place),
}

pub(super) struct Place {
    /// All that the run began.
    lines: Rc<[LineBegun]>,
    is_cut_off: bool,
    /// How many of them had begun.
    begun: usize,
    /// The origin of each instruction since the last of those, up to the next one to run. Empty at the line's start.
    since: Vec<Origin>,
    /// At a suspend: its index, and the number of suspends in the run.
    suspend: Option<(usize, usize)>,
}

impl Run {
    pub(super) fn bookmark(&self, Position { moment, line }: Position) -> Bookmark {
        let (lines, suspends) = (self.recording.lines_begun(), self.recording.suspends());
        if line.is_none() && (moment == 0 || moment == self.recording.end()) {
            return if moment == 0 { Bookmark::Start } else { Bookmark::End };
        }
        let begun = line.map_or_else(|| lines.partition_point(|it| it.moment <= moment), |index| index + 1);
        let start = lines[..begun].last().map_or(0, |it| it.moment);
        let since = (start..=moment).filter(|_| start < moment).filter_map(|it| self.origin_at(it)).collect();
        let suspend = suspends.binary_search(&moment).ok().filter(|_| line.is_none()).zip(Some(suspends.len()));
        Bookmark::Within(Place { lines: Rc::clone(lines), is_cut_off: self.is_cut_off(), begun, since, suspend })
    }

    /// The position in this run that is most like a bookmark, which may be of another run.
    pub(super) fn find(&self, bookmark: &Bookmark) -> Position {
        let end = Position::at(self.recording.end());
        let place = match bookmark {
            Bookmark::Start => return Position::at(0),
            Bookmark::End => return end,
            Bookmark::Within(place) => place,
        };
        let (lines, suspends) = (self.recording.lines_begun(), self.recording.suspends());
        // A count can be trusted if both runs have the same total. A run that was cut off has no total.
        let is_whole = !place.is_cut_off && !self.is_cut_off();
        if let Some((index, _)) = place.suspend.filter(|&(_, total)| total == suspends.len())
            && is_whole
        {
            return Position::at(suspends[index]);
        }
        let (old_totals, totals) = (count(&place.lines), count(lines));
        let is_reliable =
            |it: &LineBegun| totals.get(&it.start).is_some_and(|&n| !is_whole || n == old_totals[&it.start]);
        let Some(old) = place.lines[..place.begun].iter().rposition(is_reliable) else { return Position::at(0) };
        let start = place.lines[old].start;
        let earlier = place.lines[..old].iter().filter(|it| it.start == start).count();
        let Some(index) = (0..lines.len()).filter(|&it| lines[it].start == start).nth(earlier) else { return end };

        let within = lines[index].moment..lines.get(index + 1).map_or(end.moment, |next| next.moment);
        let suspend = suspends.iter().copied().find(|it| place.suspend.is_some() && within.contains(it));
        match suspend.or_else(|| self.same_instruction(&place.since, within)) {
            Some(moment) => Position::at(moment),
            None => self.at_line(index),
        }
    }

    /// Among these moments, the one that is like the last of the instructions `since`, or else like an earlier one.
    fn same_instruction(&self, since: &[Origin], moments: std::ops::Range<usize>) -> Option<usize> {
        let mut by_origin = FxHashMap::<Origin, Vec<usize>>::default();
        for moment in moments {
            by_origin.entry(self.origin_at(moment)?).or_default().push(moment);
        }
        let last = since.iter().rposition(|origin| by_origin.contains_key(origin))?;
        let earlier = since[..last].iter().filter(|&&origin| origin == since[last]).count();
        by_origin[&since[last]].iter().copied().take(earlier + 1).next_back()
    }

    fn origin_at(&self, moment: usize) -> Option<Origin> {
        Some(self.recording.site(moment)?.origin)
    }

    fn is_cut_off(&self) -> bool {
        self.recording.outcome().ending == Ending::CutOff
    }
}

/// How often each line began.
fn count(lines: &[LineBegun]) -> FxHashMap<LineStart, usize> {
    let mut counts = FxHashMap::default();
    lines.iter().for_each(|it| *counts.entry(it.start).or_default() += 1);
    counts
}
