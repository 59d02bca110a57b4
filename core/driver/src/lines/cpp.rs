//! Tells the statements of a C++ program from the code that Clang adds.
//!
//! Clang's debug information gives each instruction a place, but not whether the programmer wrote anything there. It
//! puts a coroutine's allocation and its initial and final suspends on the function's name, the copies of its parameters
//! on the first `co_await`, and destructors and landing pads on a closing brace. The word at the place tells most of
//! them apart.

use super::{Lines, edit_each, mark_by_dominance, statements};
use coroscope_ir::analysis::{Cfg, graph};
use coroscope_ir::diag::{FileLine, Source};
use coroscope_ir::{Block, Function, Inst, Intrinsic, LineStart, Module, Op, Origin};
use rustc_hash::{FxHashMap, FxHashSet};

/// The origins must have their places in the C++ text.
pub(crate) fn mark_cpp(source: &Source, module: &mut Module) {
    let extents: Vec<_> = (0..source.file_count()).map(|file| statement_extents(source.file_text(file))).collect();
    edit_each(module, |module, function| {
        let text = Text { source, module, extents: &extents };
        if function.instructions().any(|(_, data)| module.is_own(data.origin)) && !text.is_implicit(function) {
            text.mark(function);
        }
    });
}

struct Text<'a> {
    source: &'a Source,
    module: &'a Module,
    /// For each line of each file, the first and the last line of its statement.
    extents: &'a [Vec<(u32, u32)>],
}

impl Text<'_> {
    fn mark(&self, function: &mut Function) {
        let (cfg, header) = (Cfg::new(function), self.line(function.header.origin));
        // A lambda's statements are its own, even if the lambda stands in the middle of another statement.
        let start = |origin| {
            let FileLine { file, number } = FileLine::of(self.line(origin).filter(|&line| Some(line) >= header)?);
            let &(first, last) = self.extents[file].get(number as usize)?;
            let [first, last] = [first, last].map(|number| FileLine { file, number }.key());
            Some(LineStart::step(first.max(header.unwrap_or(0)), last))
        };
        let written = self.written(function, &cfg);
        let lines: Lines = written.into_iter().filter_map(|it| Some((it, start(function[it].origin)?))).collect();
        // The jumps into a loop and back to its head stand at its keyword, or at the colon of a range `for`.
        let loop_line = |function: &Function, head: Block| {
            let mut jumps = cfg.predecessors(head).iter().map(|&from| function[function.terminator(from)].origin);
            let is_own = |origin: &Origin| matches!(self.word(*origin), "for" | "while" | "do" | ":");
            start(jumps.rfind(is_own)?)
        };
        mark_by_dominance(function, &cfg, &lines, &loop_line);

        let marked: FxHashSet<u32> = function.instructions().flat_map(|(_, it)| &it.begins).map(|it| it.line).collect();
        for (line, inst) in self.closing_braces(function) {
            function[inst].begins.push(LineStart::without_step(line));
        }
        if let Some(line) = header.filter(|line| !marked.contains(line)) {
            // The instructions before this one store the parameters.
            let entry = function.entry();
            let has_place =
                |inst: &&Inst| function[**inst].can_begin_line() && self.module.is_own(function[**inst].origin);
            let first = function[entry].insts.iter().find(has_place).copied().unwrap_or(function.terminator(entry));
            function[first].begins.insert(0, LineStart::without_step(line));
        }
    }

    /// The instructions that do what some statement says.
    fn written(&self, function: &Function, cfg: &Cfg) -> Vec<Inst> {
        // A coroutine can be destroyed before its body starts. So what always runs before the frame is freed is not its
        // body, but the code that makes and destroys its promise and the copies of its parameters.
        let frees: Vec<Inst> = function.calls_of(Intrinsic::CoroFree).collect();
        let above = |&free: &Inst| std::iter::successors(Some(cfg.block_of(free)), |&it| cfg.dominators().parent(it));
        let around_body: FxHashSet<Block> = frees.iter().flat_map(above).collect();
        let name = frees.first().map(|&free| self.module.span(function[free].origin));
        let is_written = |&inst: &Inst| {
            let (data, word) = (&function[inst], self.word(function[inst].origin));
            let is_silent_jump =
                data.is_jump() && !matches!(word, "break" | "continue" | "goto" | "return" | "co_return");
            !matches!(word, "" | "{" | "}")
                && !is_silent_jump
                && !data.is(Intrinsic::LifetimeEnd)
                && !data.is_landingpad()
                && Some(self.module.span(data.origin)) != name
                && !around_body.contains(&cfg.block_of(inst))
        };
        statements(function).into_iter().filter(is_written).collect()
    }

    /// For each closing brace that has a line to itself, the one instruction at which a breakpoint there stops.
    fn closing_braces(&self, function: &Function) -> FxHashMap<u32, Inst> {
        let is_normal = |block: &Block| function.landingpad(*block).is_none();
        let normal =
            graph::reachable([function.entry()], |it| function.successors(it).iter().copied().filter(is_normal));
        let mut found = FxHashMap::default();
        // Of the blocks that stand at a brace, the last is where the ways out of its scope meet.
        for &block in function.order.iter().filter(|block| normal.contains(*block)) {
            for &inst in function[block].insts.iter().rev().filter(|&&inst| function[inst].can_begin_line()) {
                let origin = function[inst].origin;
                let is_alone = |line: &u32| {
                    let text = self.source.line_range(*line as usize).map_or("", |it| &self.source.text()[it]);
                    code(text).chars().all(|c| "});".contains(c))
                };
                found.extend(
                    self.line(origin).filter(|line| self.word(origin) == "}" && is_alone(line)).zip(Some(inst)),
                );
            }
        }
        found
    }

    /// Whether Clang wrote this whole function, as it does an implicit destructor, and put all of it at one word.
    fn is_implicit(&self, function: &Function) -> bool {
        let Some((_, ret)) = function.instructions().find(|(_, data)| data.op == Op::Ret) else { return false };
        let mut placed =
            function.instructions().filter(|(_, data)| data.can_begin_line() && self.module.is_own(data.origin));
        !matches!(self.word(ret.origin), "return" | "}")
            && placed.all(|(_, data)| self.module.span(data.origin) == self.module.span(ret.origin))
    }

    fn line(&self, origin: Origin) -> Option<u32> {
        self.module.is_own(origin).then(|| self.source.line(self.module.span(origin)) as u32)
    }

    /// The word or sign that an instruction stands at. It is empty for one that has no place.
    fn word(&self, origin: Origin) -> &str {
        if self.module.is_own(origin) { &self.source.text()[self.module.span(origin).range()] } else { "" }
    }
}

/// For each line, from 1, the first and the last line of the statement that it is part of.
///
/// The arguments of a call run before the call, so a step through a long statement would go down and back up. A line
/// is taken to carry on the one before if an operator, a comma or an open bracket stands at the break.
fn statement_extents(text: &str) -> Vec<(u32, u32)> {
    const OPENINGS: [&str; 17] =
        [".", "?", ": ", "<", ">", "|", ",", "=", "!=", ")", "\"", "&&", "->", "+ ", "- ", "* ", "/ "];
    let mut extents = vec![(0, 0)];
    let (mut before, mut first) = ("", 1);
    for (number, line) in (1..).zip(text.lines().map(code)) {
        let is_open = before.ends_with([',', '(', '[', '=', '+', '-', '*', '&', '|', '<', '?', '.', '"']);
        let is_closed = before.is_empty() || before.ends_with([';', '{']) || before.starts_with('#');
        if is_closed || !(is_open || OPENINGS.iter().any(|opening| line.starts_with(opening))) {
            first = number;
        }
        extents.push((first, number));
        before = if line.is_empty() && is_open { before } else { line };
    }
    for index in (1..extents.len()).rev() {
        if extents[index - 1].0 == extents[index].0 {
            extents[index - 1].1 = extents[index].1;
        }
    }
    extents
}

/// A line without its comment and its blanks.
fn code(line: &str) -> &str {
    let (before, after) = line.split_once("//").unwrap_or((line, ""));
    let is_in_string = before.matches('"').count() % 2 == 1 && after.contains('"');
    if is_in_string { line } else { before }.trim()
}
