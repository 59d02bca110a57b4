//! A module's data layout: its `llvm.data_layout`, or else the `dlti.dl_spec` that MLIR's importer makes of LLVM's.

use super::Result;
use crate::attr::{Attr, Attrs};
use coroscope_ir::DataLayout;
use coroscope_ir::diag::{Code, Diagnostic};

pub(super) fn of(module: &Attrs) -> Result<DataLayout> {
    let (name, text) = match module.text("llvm.data_layout") {
        "" => ("dlti.dl_spec", module.get("dlti.dl_spec").and_then(Attr::parameters).and_then(from_spec)),
        text => ("llvm.data_layout", Some(text.to_owned())),
    };
    let (Some(entry), Some(text)) = (module.entry(name), text) else { return Ok(DataLayout::default()) };
    let error =
        |part| Diagnostic::error(Code::Syntax, entry.span, format!("`{part}` in this data layout makes no sense"));
    DataLayout::parse(&text).map_err(error)
}

/// Makes `e-i64:32:64-p:32:32:32:32` of `i64 = dense<[32, 64]> : vector<2xi64>, !llvm.ptr = dense<32> : vector<4xi64>`.
/// A specification that says nothing of pointers is not meant for LLVM.
fn from_spec(spec: &str) -> Option<String> {
    let mut parts = vec![if spec.contains("\"big\"") { "E" } else { "e" }.to_owned()];
    let pieces: Vec<_> = spec.split("dense<").collect();
    for [before, value] in pieces.array_windows() {
        // Before MLIR 20, an entry was `#dlti.dl_entry<i64, dense<…>>`.
        let key = before.trim_end_matches([' ', '=', ',']).rsplit([' ', ',']).next()?;
        let key = key.trim_start_matches("#dlti.dl_entry<");
        let (name, count) = match key.strip_prefix("!llvm.ptr") {
            Some(space) => (format!("p{}", space.trim_matches(['<', '>'])), 4),
            None if key.strip_prefix(['i', 'f']).is_some_and(|bits| bits.parse::<u32>().is_ok()) => (key.to_owned(), 2),
            None => continue,
        };
        let numbers: Vec<_> = value.split('>').next()?.trim_matches(['[', ']']).split(',').map(str::trim).collect();
        let numbers = if numbers.len() == 1 { numbers.repeat(count) } else { numbers };
        parts.push(format!("{name}:{}", numbers.join(":")));
    }
    parts.iter().any(|part| part.starts_with("p:")).then(|| parts.join("-"))
}
