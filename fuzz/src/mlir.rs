//! Random MLIR programs that end and have no undefined behaviour: `arith`, `scf`, `cf`, `func`, `memref` and `async`.
//!
//! A function calls only those before it and loops are short, so each function has a known bound on its work. A task
//! can await only what was made before it, and never calls a function that blocks, so nothing deadlocks.

mod control;
mod memref;
mod scalar;
mod tasks;

use crate::Choices;

/// Statements that one call of a function may run, roughly.
const WORK: usize = 400;
/// The most turns of a loop, and levels of regions.
const TURNS: usize = 3;
const DEPTH: usize = 3;

const INTEGERS: [&str; 6] = ["i32", "i64", "index", "i8", "i16", "i24"];
const OTHER_SCALARS: [&str; 3] = ["i1", "f32", "f64"];
const AWAITABLES: [&str; 5] =
    [TOKEN, "!async.value<i32>", "!async.value<f64>", "!async.value<!async.token>", "!async.value<!row>"];
const TOKEN: &str = "!async.token";

/// The one type of memref that is passed around. It has at least one element, and its buffer is never freed.
const ROW: &str = "!row";

const PRELUDE: &str = "!row = memref<?xi64, strided<[?], offset: ?>>
memref.global \"private\" @table : memref<2x3xi64> = dense<[[1, 2, 3], [4, 5, 6]]>
func.func private @printMemrefI64(memref<*xi64>)
";

pub fn program(choices: &mut Choices) -> String {
    let has_tasks = choices.chance(80);
    let mut generator = Generator {
        choices,
        has_tasks,
        text: PRELUDE.into(),
        functions: Vec::new(),
        scope: Scope::default(),
        names: 0,
        work: 0,
        blocks: false,
    };
    for index in 0..generator.choices.below(4) {
        let kind = if has_tasks && generator.choices.chance(50) { Context::Task } else { Context::Plain };
        let params = generator.types();
        let results = if kind == Context::Task { generator.task_results() } else { generator.types() };
        generator.function(Function { name: format!("f{index}"), kind, params, results, ..Function::default() });
    }
    generator.function(Function { name: "main".into(), ..Function::default() });
    generator.text
}

struct Generator<'c> {
    choices: &'c mut Choices,
    has_tasks: bool,
    text: String,
    functions: Vec<Function>,
    scope: Scope,
    names: usize,
    /// Of the function in hand: the statements that it may run so far, and whether one of them blocks.
    work: usize,
    blocks: bool,
}

/// What an await does: it blocks in a plain function, and suspends in a task.
#[derive(Clone, Copy, Default, PartialEq)]
enum Context {
    #[default]
    Plain,
    Task,
}

#[derive(Clone, Default)]
struct Function {
    name: String,
    kind: Context,
    params: Vec<&'static str>,
    results: Vec<&'static str>,
    work: usize,
    blocks: bool,
}

/// What the next statement can use, and where it stands.
#[derive(Clone, Default)]
struct Scope {
    values: Vec<(String, &'static str)>,
    memrefs: Vec<memref::Memref>,
    context: Context,
    depth: usize,
    /// How many loops are around it.
    loops: u32,
}

impl Generator<'_> {
    fn line(&mut self, line: impl AsRef<str>) {
        self.text += &format!("{}{}\n", "  ".repeat(self.scope.depth), line.as_ref());
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    fn names(&mut self, count: usize) -> Vec<String> {
        (0..count).map(|_| self.name()).collect()
    }

    /// Writes an operation whose result later statements do not use.
    fn temporary(&mut self, operation: String) -> String {
        let name = self.name();
        self.line(format!("{name} = {operation}"));
        name
    }

    fn define(&mut self, ty: &'static str, operation: String) -> String {
        let name = self.temporary(operation);
        self.scope.values.push((name.clone(), ty));
        name
    }

    fn declare(&mut self, names: &[String], types: &[&'static str]) {
        self.scope.values.extend(names.iter().cloned().zip(types.iter().copied()));
    }

    fn ty(&mut self) -> &'static str {
        let family: &[&str] = match self.choices.below(8) {
            0..3 => &INTEGERS,
            3 => &OTHER_SCALARS,
            4 => &[ROW],
            _ if self.has_tasks => &AWAITABLES,
            _ => &["i64"],
        };
        family[self.choices.below(family.len())]
    }

    fn types(&mut self) -> Vec<&'static str> {
        (0..self.choices.below(4)).map(|_| self.ty()).collect()
    }

    /// A value of this type: mostly a recent one, or else a new one.
    fn value(&mut self, ty: &'static str) -> String {
        let known: Vec<_> =
            self.scope.values.iter().rev().filter(|it| it.1 == ty).take(5).map(|it| it.0.clone()).collect();
        match ty {
            _ if !known.is_empty() && self.choices.chance(85) => self.choices.pick(&known).clone(),
            ROW => self.row(),
            _ if ty.starts_with("!async") => self.plain_task(ty),
            _ => self.literal(ty),
        }
    }

    fn values(&mut self, types: &[&'static str]) -> Vec<String> {
        types.iter().map(|ty| self.value(ty)).collect()
    }

    /// Writes something one level deeper. What it defines is gone afterwards.
    fn nested(&mut self, write: impl FnOnce(&mut Self)) {
        let outer = self.scope.clone();
        self.scope.depth += 1;
        write(self);
        self.scope = outer;
    }

    /// Statements, and then the values of these types that they leave.
    fn body(&mut self, types: &[&'static str]) -> Vec<String> {
        let first_memref = self.scope.memrefs.len();
        for _ in 0..self.choices.below(if self.scope.depth == 1 { 16 } else { 5 }) {
            self.statement();
        }
        let values = self.values(types);
        self.free_from(first_memref);
        values
    }

    /// The same, with the `exit` that hands those values on.
    fn body_to(&mut self, exit: &str, types: &[&'static str]) {
        let values = self.body(types);
        self.line(format!("{exit} {}", typed(&values, types)));
    }

    fn function(&mut self, mut function: Function) {
        (self.work, self.blocks, self.scope.context) = (0, false, function.kind);
        let (params, is_async) = (self.names(function.params.len()), function.kind == Context::Task);
        let (dialect, results) = (if is_async { "async" } else { "func" }, function.results.join(", "));
        self.line(format!(
            "{dialect}.func @{}({}) -> ({results}) {{",
            function.name,
            arguments(&params, &function.params)
        ));
        self.nested(|this| {
            this.declare(&params, &function.params);
            this.body_to(
                "return",
                &if is_async { tasks::payloads(&function.results) } else { function.results.clone() },
            );
        });
        self.line("}");
        (function.work, function.blocks) = (self.work, self.blocks);
        self.functions.push(function);
    }

    /// How often the next statement may run in one call.
    fn weight(&self) -> usize {
        TURNS.pow(self.scope.loops)
    }

    fn statement(&mut self) {
        self.work += self.weight();
        let may_nest = self.scope.depth <= DEPTH && self.work < WORK;
        match self.choices.below(16) {
            0..3 => self.print(),
            3..6 => self.compute(),
            6..8 => self.use_memory(),
            8..10 if may_nest => self.control(),
            10..12 => self.call(),
            12..14 if self.has_tasks && may_nest => self.task(),
            _ if self.has_tasks => self.synchronise(),
            _ => self.use_memory(),
        }
    }

    fn call(&mut self) {
        let may_call = |it: &&Function| {
            self.work + it.work * self.weight() < WORK && !(it.blocks && self.scope.context == Context::Task)
        };
        let callable: Vec<_> = self.functions.iter().filter(may_call).cloned().collect();
        if callable.is_empty() {
            return self.print();
        }
        let Function { name, kind, params, results, work, blocks } = self.choices.pick(&callable).clone();
        (self.work, self.blocks) = (self.work + work * self.weight(), self.blocks || blocks);
        let ty = format!("({}) -> ({})", params.join(", "), results.join(", "));
        let callee = match kind {
            Context::Task => format!("async.call @{name}"),
            Context::Plain if self.choices.chance(20) => {
                format!("func.call_indirect {}", self.temporary(format!("func.constant @{name} : {ty}")))
            }
            Context::Plain => format!("func.call @{name}"),
        };
        let (args, names) = (self.values(&params), self.names(results.len()));
        self.line(format!("{}{callee}({}) : {ty}", assigned(&names), args.join(", ")));
        self.declare(&names, &results);
    }
}

/// `%a, %b = `, or nothing.
fn assigned(names: &[String]) -> String {
    if names.is_empty() { String::new() } else { format!("{} = ", names.join(", ")) }
}

/// `%a, %b : i32, f32`, or nothing.
fn typed(values: &[String], types: &[&str]) -> String {
    if values.is_empty() { String::new() } else { format!("{} : {}", values.join(", "), types.join(", ")) }
}

/// `%a: i32, %b: f32`
fn arguments(names: &[String], types: &[&str]) -> String {
    names.iter().zip(types).map(|(name, ty)| format!("{name}: {ty}")).collect::<Vec<_>>().join(", ")
}
