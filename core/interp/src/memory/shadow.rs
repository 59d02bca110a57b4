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

/// For each line of 64 bytes, the accesses that were the first of their kind to some byte, with a bit for each byte.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shadow(FxHashMap<u64, Vec<(Touch, u64, Origin)>>);

impl Shadow {
    pub fn add(&mut self, addresses: &Range<u64>, touch: Touch, by: Origin) {
        for (line, bytes) in lines(addresses) {
            let accesses = self.0.entry(line).or_default();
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
    pub fn unwritten(&self, addresses: &Range<u64>) -> Vec<u64> {
        let written = |line| self.0.get(&line).map_or(0, |accesses| touched(accesses, Touch::OWN_WRITE));
        lines(addresses).flat_map(|(line, bytes)| addresses_in(line, bytes & !written(line))).collect()
    }

    pub fn written(&self) -> Vec<u64> {
        self.0.iter().flat_map(|(&line, accesses)| addresses_in(line, touched(accesses, Touch::OWN_WRITE))).collect()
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

fn addresses_in(line: u64, bytes: u64) -> impl Iterator<Item = u64> {
    (0..u64::from(64 - bytes.leading_zeros())).filter(move |bit| bytes >> bit & 1 == 1).map(move |bit| line * 64 + bit)
}
