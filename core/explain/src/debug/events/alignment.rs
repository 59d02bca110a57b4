//! Matches the moments of two runs of one program: that of the input, and that of a later stage.
//!
//! Passes delete, copy and move instructions, but those that are left keep their origins. If an origin is run equally
//! often in both runs, then its first run in one is its first in the other, and so on. Instructions that were moved
//! give pairs that cross the others, so only a longest increasing sequence of the pairs is kept. This is how patience
//! diff matches lines.

use coroscope_interp::Ending;
use coroscope_interp::debug::Recording;

/// A moment of the input's run, and the same moment of the stage's.
type Pair = (u32, u32);

pub(super) struct Alignment(Vec<Pair>);

impl Alignment {
    pub fn new(input: &Recording, stage: &Recording) -> Alignment {
        let (early, late) = (moments_by_origin(input), moments_by_origin(stage));
        // The counts of a run that stopped short say nothing. The longest sequence must then do alone.
        let is_whole = [input, stage].iter().all(|run| matches!(run.outcome().ending, Ending::Exited(_)));
        let mut partners = vec![None; input.end()];
        for (early, late) in early.iter().zip(&late).filter(|(early, late)| !is_whole || early.len() == late.len()) {
            early.iter().zip(late).for_each(|(&early, &late)| partners[early as usize] = Some(late));
        }
        let pairs: Vec<_> = (0..).zip(partners).filter_map(|(early, late)| Some((early, late?))).collect();
        Alignment(longest_increasing(&pairs))
    }

    /// The first moment of the stage by which all that comes before a moment of the input is known to be done.
    pub fn moment_for(&self, moment: usize) -> Option<usize> {
        let next = self.0.partition_point(|&(early, _)| (early as usize) < moment);
        Some(self.0.get(next)?.1 as usize)
    }
}

/// One instruction may become several in a row, which count as one.
fn moments_by_origin(run: &Recording) -> Vec<Vec<u32>> {
    let (mut moments, mut last) = (Vec::<Vec<u32>>::new(), None);
    for (moment, site) in (0..run.end()).filter_map(|moment| Some((moment as u32, run.site(moment)?))) {
        let origin = site.origin.as_u32() as usize;
        if last.replace(origin) != Some(origin) {
            moments.resize(moments.len().max(origin + 1), Vec::new());
            moments[origin].push(moment);
        }
    }
    moments
}

/// By patience sorting. `pairs` increase in their first part already.
fn longest_increasing(pairs: &[Pair]) -> Vec<Pair> {
    // `ends[n]` is the pair that ends the best sequence of `n + 1` pairs so far.
    let (mut ends, mut previous) = (Vec::<u32>::new(), Vec::with_capacity(pairs.len()));
    for (index, &(_, late)) in (0..).zip(pairs) {
        let length = ends.partition_point(|&end| pairs[end as usize].1 < late);
        previous.push(length.checked_sub(1).map(|shorter| ends[shorter]));
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let backwards = std::iter::successors(ends.last().copied(), |&index| previous[index as usize]);
    let mut sequence: Vec<_> = backwards.map(|index| pairs[index as usize]).collect();
    sequence.reverse();
    sequence
}
