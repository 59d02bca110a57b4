//! Which bytes a call has accessed so far, in which way, and by which instruction.

use coroscope_ir::Origin;
use rustc_hash::FxHashMap;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Touch {
    /// Whether it went through the pointer that the promise is about.
    pub is_own: bool,
    pub is_write: bool,
}

impl Touch {
    pub const OWN_WRITE: Touch = Touch { is_own: true, is_write: true };
}

/// A set of bytes, as ranges that are not empty.
pub(crate) type Runs = Vec<Range<u64>>;

/// For each line of 64 bytes, the accesses that were the first of their kind to some byte, with a bit for each byte.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shadow(FxHashMap<u64, Vec<(Touch, u64, Origin)>>);

impl Shadow {
    pub fn add(&mut self, addresses: &Range<u64>, touch: Touch, by: Origin) {
        for (line, bytes) in lines(addresses) {
            let accesses = self.0.entry(line).or_insert_with(|| Vec::with_capacity(1));
            let new = bytes & !touched(accesses, touch);
            match accesses.iter_mut().find(|access| (access.0, access.2) == (touch, by)) {
                Some(access) => access.1 |= new,
                None => accesses.extend((new != 0).then_some((touch, new, by))),
            }
        }
    }

    /// An access to one of these bytes that went the other way, if it or `touch` is a write.
    pub fn conflict(&self, addresses: &Range<u64>, touch: Touch) -> Option<(Touch, Origin)> {
        lines(addresses).find_map(|(line, bytes)| {
            let conflicts = |other: Touch| other.is_own != touch.is_own && (other.is_write || touch.is_write);
            let &(other, _, by) =
                self.0.get(&line)?.iter().find(|access| conflicts(access.0) && access.1 & bytes != 0)?;
            Some((other, by))
        })
    }

    /// Those of these addresses that have had no [`Touch::OWN_WRITE`].
    pub fn unwritten(&self, addresses: &Range<u64>) -> Runs {
        let written = |line| self.0.get(&line).map_or(0, |accesses| touched(accesses, Touch::OWN_WRITE));
        runs_in(lines(addresses).map(|(line, bytes)| (line, bytes & !written(line))))
    }

    pub fn written(&self) -> Runs {
        runs_in(self.0.iter().map(|(&line, accesses)| (line, touched(accesses, Touch::OWN_WRITE))))
    }
}

fn touched(accesses: &[(Touch, u64, Origin)], touch: Touch) -> u64 {
    accesses.iter().filter(|access| access.0 == touch).fold(0, |bytes, access| bytes | access.1)
}

/// Each line that these addresses lie in, and their bits in it.
fn lines(addresses: &Range<u64>) -> impl Iterator<Item = (u64, u64)> {
    let Range { start, end } = *addresses;
    let below = |address: u64, line: u64| !u64::MAX.unbounded_shl(address.saturating_sub(line * 64).min(64) as u32);
    (start / 64..end.div_ceil(64)).map(move |line| (line, below(end, line) & !below(start, line)))
}

/// The bytes of these lines whose bits are set.
fn runs_in(lines: impl Iterator<Item = (u64, u64)>) -> Runs {
    let mut runs = Runs::new();
    for (line, mut bytes) in lines {
        while bytes != 0 {
            let first = bytes.trailing_zeros();
            let end = first + (bytes >> first).trailing_ones();
            bytes &= u64::MAX.unbounded_shl(end);
            let run = line * 64 + u64::from(first)..line * 64 + u64::from(end);
            match runs.last_mut() {
                Some(last) if last.end == run.start => last.end = run.end,
                _ => runs.push(run),
            }
        }
    }
    runs
}
