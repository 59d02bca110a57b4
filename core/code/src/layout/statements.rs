//! Writes a block as lines, and its simple statements. `compound` writes those that have blocks of their own.

use super::awaits;
use super::declarations::Declarations;
use super::line::{Aside, Fold, Line};
use super::suspends::Suspends;
use crate::spell::Speller;
use crate::spell::code::Code;
use crate::tree::{Kind, Label, Path, Statement, Step, Tree, Var};
use crate::types::Need;
use coroscope_ir::{AttrKind, Convention, Function, Inst, Intrinsic, Op, Origin};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;
use std::ops::Range;

/// A statement of a block, and its lines.
pub struct Written<'a> {
    pub statement: &'a Statement,
    pub rows: Range<usize>,
}

pub struct Writer<'a> {
    pub speller: &'a Speller<'a>,
    pub function: &'a Function,
    pub tree: &'a Tree,
    pub lines: Vec<Line>,
    pub declarations: Declarations,
    pub suspends: Suspends<'a>,
    /// The name of the result, if the function builds that in its caller's memory.
    pub result: Option<String>,
    pub next_fold: Fold,
    labels: SecondaryMap<Label, String>,
    paths: SecondaryMap<Label, Option<Path>>,
    /// Whether only suspends lead to the label, and `coro_end` follows it. That way out goes without saying.
    is_end: SecondaryMap<Label, bool>,
    /// Whether a `goto` of the main path leads to the label.
    pub is_in_sight: SecondaryMap<Label, bool>,
    pub path: Path,
    has_branched: bool,
    /// Of the next statement, as `declarations` counts.
    pub position: usize,
}

impl<'a> Writer<'a> {
    pub fn new(
        speller: &'a Speller<'a>,
        function: &'a Function,
        tree: &'a Tree,
        declarations: Declarations,
    ) -> Writer<'a> {
        let suspends = Suspends::new(speller.types, function);
        let (labels, mut paths) = (suspends.label_names(function, tree), SecondaryMap::new());
        for (path, statement) in tree.sections.iter().flat_map(|(path, all)| all.iter().map(move |it| (*path, it))) {
            statement.walk(&mut |inner| {
                if let &Statement::Label(label) = inner {
                    paths[label] = Some(path);
                }
            });
        }
        let (is_end, is_in_sight) = (ends(tree), gotos_of_main_path(tree));
        let (lines, next_fold, path) = (Vec::new(), Fold::FIRST_AWAIT, Path::Main);
        Writer {
            speller,
            function,
            tree,
            lines,
            declarations,
            suspends,
            result: None,
            next_fold,
            labels,
            paths,
            is_end,
            is_in_sight,
            path,
            has_branched: false,
            position: 0,
        }
    }

    fn is_exact(&self) -> bool {
        self.speller.types.printer.catalog.is_coro
    }

    /// That of a suspend is its own, and not that of the `switch` on its result.
    pub fn origin(&self, step: &Step) -> Origin {
        let suspend = step.value.inst.filter(|_| step.value.is(Intrinsic::CoroSuspend));
        self.function[suspend.unwrap_or(step.inst)].origin
    }

    pub fn section(&mut self, path: Path, statements: &[Statement]) {
        self.path = path;
        let start = self.lines.len();
        self.block(statements, 1);
        self.drop_terminating(start);
        self.fold_section(path, statements, start);
    }

    /// A landing pad that only ends the program needs no label. Each line that leads there says so itself.
    fn drop_terminating(&mut self, start: usize) {
        if self.path != Path::Throw {
            return;
        }
        let gotos = self.lines.iter().filter_map(|line| line.text.rsplit_once("goto ")?.1.strip_suffix(';'));
        let is_jumped_to: FxHashSet<String> = gotos.map(String::from).collect();
        let mut dropped = FxHashSet::default();
        for line in self.lines.split_off(start) {
            let is_call = line.text.starts_with("  __clang_call_terminate(");
            let label = self.lines.last().and_then(|last| last.text.strip_suffix(':'));
            match label.filter(|&it| is_call && it.starts_with("terminate") && !is_jumped_to.contains(it)) {
                Some(label) => _ = (dropped.insert(format!("goto {label}")), self.lines.pop()),
                None => self.lines.push(line),
            }
        }
        for aside in self.lines.iter_mut().flat_map(|line| &mut line.asides).filter(|it| dropped.contains(&it.action)) {
            (aside.action, aside.fold) = ("std::terminate()".into(), None);
        }
    }

    pub fn block(&mut self, statements: &[Statement], depth: usize) {
        let mut written = Vec::new();
        for (index, statement) in statements.iter().enumerate() {
            let before = &statements[..index];
            // A continuation starts with the end of a suspend, which its first comment has named.
            let is_prologue = self.suspends.is_continuation() && depth == 1 && !self.has_branched;
            self.has_branched |= !matches!(statement, Statement::Step(_));
            if let (Path::Main, Some(step), false) = (self.path, statement.steps().first(), is_prologue) {
                let comment = self.suspends.comment(self.origin(step));
                self.lines.extend(comment.map(|comment| Line::new(depth, &comment, self.origin(step))));
            }
            let declared = self.declarations.inline.remove(&self.position).unwrap_or_default();
            self.position += 1;
            let start = self.lines.len();
            self.statement(statement, declared, before, statements.get(index + 1), depth);
            written.push(Written { statement, rows: start..self.lines.len() });
        }
        // A label must be followed by a statement.
        if let (Some(Statement::Label(_)), Some(line)) = (statements.last(), self.lines.last_mut()) {
            line.text.push(';');
        }
        if self.path == Path::Main && self.speller.types.info.describes_cpp {
            awaits::summarise(self, &mut written);
            self.fold_implicit(&written, depth);
        }
    }

    fn statement(
        &mut self,
        statement: &Statement,
        mut declared: Vec<Var>,
        before: &[Statement],
        next: Option<&Statement>,
        depth: usize,
    ) {
        let speller = self.speller;
        let first = match statement {
            Statement::Step(step) => {
                let awaiter = next.and_then(|next| awaits::empty_awaiter(speller, step, next));
                let next_declared = awaiter.as_ref().and_then(|_| self.declarations.inline.remove(&self.position));
                declared.extend(next_declared.unwrap_or_default());
                Some(self.step(step, awaiter, &mut declared))
            }
            Statement::Loop(it) => it.init.as_ref().map(|init| self.step(init, None, &mut declared)),
            _ => None,
        };
        for var in declared {
            let origin = statement.steps().first().map_or(Origin::default(), |step| self.origin(step));
            self.lines.push(Line::new(depth, &(self.declaration(var) + ";"), origin));
        }
        match statement {
            Statement::Step(step) => self.simple(step, first.unwrap_or_default(), depth),
            &Statement::Label(label) if self.is_end[label] => {}
            &Statement::Label(label) => {
                let origin = self.function[self.tree.blocks[label]].origin;
                self.lines.push(Line::new(0, &format!("{}:", self.labels[label]), origin));
            }
            Statement::If { test, then, otherwise } => self.conditional("", test, then, otherwise, depth),
            Statement::Loop(repeated) => self.repeated(repeated, first, depth),
            Statement::Switch { test, cases } => {
                let is_dispatch = depth == 1
                    && self.suspends.is_destroy()
                    && before.iter().all(|it| matches!(it, Statement::Step(_)));
                self.switch(test, cases, is_dispatch && self.path == Path::Main, depth);
            }
            &Statement::Suspend { ref call, suspended, destroyed } => {
                let text = speller.expr(&call.value).text;
                let mut line = self.line(depth, &format!("{};", text.trim_end_matches("()")), &[call]);
                line.asides.extend((!self.is_end[suspended]).then(|| self.aside("to return", suspended)));
                line.asides.extend(destroyed.map(|label| self.aside("if it is destroyed", label)));
                self.lines.push(line);
            }
            &Statement::Goto(label) => self.plain(depth, &format!("goto {};", self.labels[label])),
            Statement::Break => self.plain(depth, "break;"),
            Statement::Continue => self.plain(depth, "continue;"),
            Statement::Leave(step) => self.leave(step, before, depth),
        }
    }

    /// A line that is part of whatever stands before it.
    pub fn plain(&mut self, depth: usize, text: &str) {
        self.lines.push(Line::new(depth, text, Origin::default()));
    }

    pub fn line(&self, depth: usize, text: &str, steps: &[&Step]) -> Line {
        let mut line = Line::new(depth, text, steps.first().map_or(Origin::default(), |step| self.origin(step)));
        for step in steps {
            line.insts.push(step.inst);
            step.value.walk(&mut |part| {
                line.insts.extend(part.inst.filter(|&inst| inst != step.inst));
                if let Kind::Update { load, op } = part.kind {
                    line.insts.extend([load, op]);
                }
            });
            let aside = step.value.unwind().filter(|_| !self.is_exact()).map(|label| self.aside("if it throws", label));
            line.asides.extend(aside.filter(|it| !line.asides.contains(it)));
        }
        line
    }

    fn aside(&self, condition: &'static str, label: Label) -> Aside {
        let fold = match self.paths[label] {
            Some(Path::Throw) => Some(Fold::THROW),
            Some(Path::Suspend) => Some(Fold::SUSPEND),
            _ => None,
        };
        Aside { condition, action: format!("goto {}", self.labels[label]), fold }
    }

    pub fn declaration(&self, var: Var) -> String {
        let (types, named, variable) = (self.speller.types, &self.speller.variables[var], &self.tree.variables[var]);
        let alloca =
            variable.value.filter(|_| variable.is_object).and_then(|it| self.function.definition(it)?.as_alloca());
        let text = types.declare(&named.ty, &named.code().text);
        match alloca.filter(|it| it.align > types.layout(&named.ty).align && !types.info.describes_cpp) {
            Some(alloca) => format!("alignas({}) {text}", alloca.align),
            None => text,
        }
    }

    /// The text of a step. If it can declare one of the variables as well, that is taken from the list.
    fn step(&self, step: &Step, awaiter: Option<String>, declared: &mut Vec<Var>) -> String {
        let speller = self.speller;
        if let Some(target) = step.target.filter(|target| declared.contains(target)) {
            declared.retain(|&var| var != target);
            return format!("{} = {}", self.declaration(target), speller.assigned(step, target).text);
        }
        let text = awaiter.map_or(String::new(), |it| it + " = ") + &speller.step(step);
        let declaring = |&var: &Var| {
            let Code { text: name, ty, .. } = speller.variables[var].code();
            let arguments = text.strip_prefix(&format!("new (&{name}) {}", speller.types.name(&ty)));
            let rest = arguments
                .map(|it| it.trim_start_matches("()"))
                .or(text.strip_prefix(&name).filter(|it| it.starts_with(" = ")))?;
            // A `try` would end the variable's scope.
            (!self.is_exact() || step.value.unwind().is_none()).then(|| (var, self.declaration(var) + rest))
        };
        let Some((var, text)) = declared.iter().find_map(declaring) else { return text };
        declared.retain(|&other| other != var);
        text
    }

    fn simple(&mut self, step: &Step, text: String, depth: usize) {
        let text = match step.value.unwind().filter(|_| self.is_exact()) {
            Some(label) => {
                self.speller.types.need(Need::Exceptions);
                let (exception, label) = (self.speller.variables[self.tree.exception].code().text, &self.labels[label]);
                format!("try {{ {text}; }} catch (int thrown) {{ {exception} = {{new int(thrown)}}; goto {label}; }}")
            }
            None => text + ";",
        };
        let fold = self.is_flag_assignment(step).then_some(Fold::FLAGS).filter(|_| self.path == Path::Main);
        self.lines.push(Line { fold, ..self.line(depth, &text, &[step]) });
    }

    fn leave(&mut self, step: &Step, before: &[Statement], depth: usize) {
        let last = if let Some(Statement::Step(last)) = before.last() { Some(last) } else { None };
        let data = |step: &Step| step.value.inst.map(|inst| &self.function[inst]);
        let never_returns = |call: &Step| {
            let callee = data(call)
                .and_then(|it| self.speller.types.printer.global_at(it.callee()?.as_global()?)?.as_function());
            data(call).is_some_and(|it| it.attrs.function().has(AttrKind::NoReturn))
                || callee
                    .is_some_and(|it| it.has(AttrKind::NoReturn) || matches!(&**it.name(), "abort" | "__cxa_throw"))
        };
        if step.value.op() == Some(&Op::Unreachable) && last.is_some_and(never_returns) {
            return;
        }
        // An async function needs no attribute, since its calling convention guarantees the tail call.
        let attribute = if self.function.convention == Convention::SwiftTailCc { "" } else { "[[clang::musttail]] " };
        let is_tail = |inst: Option<Inst>| inst.is_some_and(|inst| self.function[inst].is_musttail());
        let mut line = self.line(depth, &(self.speller.step(step) + ";"), &[step]);
        let follows_tail_call = last.is_some_and(|it| it.target.is_none() && is_tail(it.value.inst));
        if let Some(call) = self.lines.pop_if(|_| follows_tail_call) {
            let insts = [call.insts, line.insts].concat();
            line = Line {
                insts,
                ..Line::new(depth, &format!("{attribute}return {}", call.text.trim_start()), call.origin)
            };
        } else if step.value.operands.first().is_some_and(|value| is_tail(value.inst)) {
            line.text.insert_str(2 * depth, attribute);
        } else if let (Some(Op::Ret), []) = (step.value.op(), &step.value.operands[..]) {
            // The IR returns nothing for an object of an empty class.
            let empty = self.speller.types.is_class(&self.speller.result).then_some("{}");
            if let Some(result) = self.result.as_deref().or(empty) {
                line.text.insert_str(line.text.len() - 1, &format!(" {result}"));
            }
        }
        if self.path == Path::Main && step.value.op() == Some(&Op::Ret) && self.suspends_before(step, before) {
            line.text += "  // suspends";
        }
        self.lines.push(line);
    }

    /// Whether a `return` is what is left of a suspend of this coroutine, or comes after its index was stored.
    fn suspends_before(&self, leave: &Step, before: &[Statement]) -> bool {
        let steps =
            before.iter().rev().take(8).map_while(|it| if let Statement::Step(step) = it { Some(step) } else { None });
        [leave].into_iter().chain(steps).any(|step| self.suspends.is_own(self.origin(step)))
    }
}

fn ends(tree: &Tree) -> SecondaryMap<Label, bool> {
    let mut is_end = SecondaryMap::new();
    for pair in tree.sections[0].1.windows(2) {
        if let [Statement::Label(label), Statement::Step(step)] = pair {
            is_end[*label] = step.value.is(Intrinsic::CoroEnd);
        }
    }
    tree.walk(&mut |statement| match *statement {
        Statement::Suspend { destroyed, .. } => destroyed.into_iter().for_each(|label| is_end[label] = false),
        _ => statement.jumps().into_iter().for_each(|label| is_end[label] = false),
    });
    is_end
}

fn gotos_of_main_path(tree: &Tree) -> SecondaryMap<Label, bool> {
    let mut is_target = SecondaryMap::new();
    let mut note = |statement: &Statement| {
        if let Statement::Goto(label) = *statement {
            is_target[label] = true;
        }
    };
    tree.sections[0].1.iter().for_each(|statement| statement.walk(&mut note));
    is_target
}
