//! The lists of metadata that LLVM reserves, such as `!llvm.module.flags`.
//!
//! A text may have lost some of its metadata, so a node that is missing is passed over.

use super::Parser;
use super::metadata::Value;
use coroscope_ir::diag::{Code, Diagnostic};
use rustc_hash::FxHashSet;

/// A flag with this behaviour demands something of another flag, so its key may repeat.
const REQUIRE: u32 = 3;

impl Parser<'_> {
    /// Passes over `!name = …`, and checks it if it is one of those lists.
    pub(super) fn metadata_definition(&mut self) {
        let span = self.span();
        let Some((name, text)) = self.bump().split_once('=') else { return };
        let name = name.trim_end();
        let is_reserved = matches!(name, "!llvm.module.flags" | "!llvm.ident" | "!llvm.commandline");
        // Only the first list of a name is read, as any number of them could share one long node.
        if !is_reserved || !self.checked_lists.insert(name) {
            return;
        }
        let metadata = &mut self.debug_info.metadata;
        let list = metadata.parse(text.trim_start().trim_start_matches('!'));
        let (mut read, mut keys) = (FxHashSet::default(), FxHashSet::default());
        let problem = list.values().enumerate().find_map(|(index, entry)| {
            let fields: Vec<_> = metadata.fields(entry.node().filter(|&node| read.insert(node))?).values().collect();
            let problem = match (name, &fields[..]) {
                ("!llvm.module.flags", &[behaviour, Value::String(key), _, ..])
                    if let Some(behaviour @ 1..=8) = behaviour.number::<u32>() =>
                {
                    (behaviour != REQUIRE && !keys.insert(key)).then(|| format!("sets the flag `{key}` again"))?
                }
                ("!llvm.module.flags", _) => {
                    "must hold how the linker merges it (1 to 8), a key and a value, as in `!{i32 1, !\"key\", i32 4}`"
                        .to_owned()
                }
                (_, [Value::String(_)]) => return None,
                _ => "must hold one string, as in `!{!\"text\"}`".to_owned(),
            };
            Some(format!("entry {} of `{name}` {problem}", index + 1))
        });
        self.diagnostics.extend(problem.map(|message| Diagnostic::error(Code::Metadata, span, message)));
    }
}
