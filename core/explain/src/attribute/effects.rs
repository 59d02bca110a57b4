//! Spells out what one value of `memory` promises.

use coroscope_ir::{Access, MemoryEffects, MemoryKind};

const NAMED: [(MemoryKind, &str); 5] = [
    (MemoryKind::Argument, "memory through its pointer arguments"),
    (MemoryKind::Inaccessible, "memory that the module cannot reach"),
    (MemoryKind::Errno, "`errno`"),
    (MemoryKind::Target0, "the target's state number 0"),
    (MemoryKind::Target1, "the target's state number 1"),
];

pub(super) fn promise(effects: MemoryEffects) -> String {
    let verbs = |access| match access {
        Access::None => "neither reads nor writes",
        Access::Read => "only reads",
        Access::Write => "only writes",
        Access::ReadWrite => "may read and write",
    };
    let rest = effects.on(MemoryKind::Other);
    let named = NAMED.iter().filter(|&&(kind, _)| effects.on(kind) != rest);
    let named: String = named.map(|&(kind, words)| format!("It {} {words}. ", verbs(effects.on(kind)))).collect();
    let other = if named.is_empty() { "memory" } else { "other memory" };
    format!("{named}It {} {other}. Its own locals, and reading constants, do not count.", verbs(rest))
}
