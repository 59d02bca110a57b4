//! A finished module, and the way back from its bytes to the source.

use crate::trap::Trap;
use coroscope_ir::Origin;
use coroscope_ir::diag::{Diagnostic, Span};
use coroscope_llvm::Line;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::OnceLock;

/// What one WebAssembly instruction stands for.
#[derive(Clone, Copy)]
pub struct Site {
    pub origin: Origin,
    pub span: Span,
    pub trap: Option<Trap>,
}

/// One function's code.
pub struct Extent {
    pub bytes: Range<usize>,
    pub origin: Origin,
    pub span: Span,
}

/// A WASI command: it imports `fd_write` and `proc_exit`, and exports `_start` and `memory`.
pub struct Wasm {
    pub bytes: Vec<u8>,
    /// By the offset of the instruction in `bytes`.
    sites: FxHashMap<usize, Site>,
    functions: FxHashMap<String, Extent>,
    /// The messages of [`Trap::Unsupported`].
    unsupported: Vec<String>,
    /// The whole module's text, each line with its offset. The printer cannot print less.
    text: OnceLock<Vec<(usize, String)>>,
}

impl Wasm {
    pub(crate) fn new(
        bytes: Vec<u8>,
        sites: FxHashMap<usize, Site>,
        functions: FxHashMap<String, Extent>,
        unsupported: Vec<String>,
    ) -> Wasm {
        Wasm { bytes, sites, functions, unsupported, text: OnceLock::new() }
    }

    /// Explains a trap, given the module offsets of the engine's stack trace, innermost first. Nothing if there are none.
    pub fn trap_at(&self, offsets: &[usize]) -> Option<Diagnostic> {
        Some(self.known_trap_at(self.cause_at(offsets)?, offsets))
    }

    /// Why a program with this stack trace can have trapped.
    pub fn cause_at(&self, offsets: &[usize]) -> Option<Trap> {
        // Only the engine's own stack can stop a program at an instruction that cannot trap.
        Some(self.sites.get(offsets.first()?).and_then(|site| site.trap).unwrap_or(Trap::FullStack))
    }

    /// Explains a trap whose cause the engine has told.
    pub fn known_trap_at(&self, trap: Trap, offsets: &[usize]) -> Diagnostic {
        let main = self.functions.get("main").map(|main| main.span);
        let mut offsets = offsets.to_vec();
        if let (Trap::OutOfBounds, Some(innermost)) = (trap, offsets.first_mut()) {
            *innermost = self.access_before(*innermost).unwrap_or(*innermost);
        }
        trap.at(self.place_at(&offsets).or(main).unwrap_or_default(), &self.unsupported)
    }

    /// The last access to memory up to `offset`. An engine may fold a load into its user, and then blames that.
    fn access_before(&self, offset: usize) -> Option<usize> {
        let function = self.functions.values().find(|function| function.bytes.contains(&offset))?;
        let is_access = |at: &usize| self.sites.get(at).is_some_and(|site| site.trap == Some(Trap::OutOfBounds));
        (function.bytes.start..=offset).rev().find(is_access)
    }

    /// The innermost instruction of a stack trace that is the program's own and not the runtime's, or else function.
    pub fn place_at(&self, offsets: &[usize]) -> Option<Span> {
        let sites = offsets.iter().filter_map(|offset| self.sites.get(offset)).map(|site| (site.origin, site.span));
        let functions = offsets.iter().filter_map(|offset| self.functions.values().find(|f| f.bytes.contains(offset)));
        let mut places = sites.chain(functions.map(|function| (function.origin, function.span)));
        places.find(|&(origin, _)| origin != Origin::default()).map(|(_, span)| span)
    }

    /// The text of the function that has this name in the IR. Empty if the program never reaches that function.
    pub fn listing(&self, name: &str) -> Vec<Line> {
        let Some(function) = self.functions.get(name) else { return Vec::new() };
        let lines = self.text.get_or_init(|| print(&self.bytes)).iter();
        let lines = lines.filter(|(offset, _)| function.bytes.contains(offset)).map(|(offset, text)| {
            let heading = if *offset == function.bytes.start { function.origin } else { Origin::default() };
            Line { text: text.clone(), origin: self.sites.get(offset).map_or(heading, |site| site.origin) }
        });
        lines.collect()
    }
}

fn print(bytes: &[u8]) -> Vec<(usize, String)> {
    let mut storage = String::new();
    let printer = wasmprinter::Config::new();
    let lines = printer.offsets_and_lines(bytes, &mut storage).expect("the module is well formed");
    lines.filter_map(|(offset, line)| Some((offset?, line.strip_prefix("  ")?.trim_end().to_owned()))).collect()
}
