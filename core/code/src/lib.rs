//! The Code view: any function of the IR, at any stage, as C++ that a person might have written.
//!
//! ```text
//! define void @fib.resume(ptr %frame) {                 void fib_resume(fib_frame* frame) {
//!   %n.slot = getelementptr i8, ptr %frame, i64 20        int n = frame->n - 1;
//!   %n.reload = load i32, ptr %n.slot                     if (n > 0) {
//!   %n.next = sub i32 %n.reload, 1                          …
//!   %more = icmp sgt i32 %n.next, 0
//!   br i1 %more, label %body, label %final
//! ```
//!
//! The text is derived from the IR and from nothing else, so it shows what the passes really did. No effect is left
//! out, and none changes places with another. It is made in five steps:
//!
//! | Step | Makes |
//! |---|---|
//! | `translate` | A `graph` of steps that assign variables, with no phis |
//! | `simplify` | Nested expressions, and few variables and nodes |
//! | `structure` | The [`tree`] of `if`, `while`, `for` and `switch` |
//! | `spell` | The text of each expression, with the names and the `types` of the source |
//! | `layout` | The [`Line`]s of a function, a frame or a whole program, with their comments and folds |
//!
//! The first three keep the IR's exact meaning, and know nothing of C++. The tests lower their tree back to IR and run
//! it. For Coro the last two are exact as well: the tests compile the text with Clang, and run that.
//!
//! The time is linear in the size of the function. Each recursion is bounded by the size of one expression, or by the
//! greatest depth of statements.

pub mod tree;

mod catalog;
mod graph;
mod layout;
mod names;
mod private;
mod simplify;
mod spell;
mod structure;
mod translate;
mod types;

pub use catalog::{Catalog, Coroutine, SlotLabel};
pub use layout::line::{Aside, Fold, Heading, Line, Mention, plain_text};

use coroscope_ir::diag::Source;
use coroscope_ir::frame::CloneRole;
use coroscope_ir::{Function, Global, Module, Symbol};
use tree::Tree;

#[derive(Clone, Copy)]
pub struct Printer<'a> {
    /// The module of the stage that is printed, or of a later one. Their tables only grow.
    pub module: &'a Module,
    /// It has the globals that `module` has lost by now.
    pub input: &'a Module,
    pub source: &'a Source,
    pub catalog: &'a Catalog,
    /// Whether the coroutines are split at this stage, so that a handle points to a frame.
    pub is_split: bool,
}

impl<'a> Printer<'a> {
    /// The function must have a body.
    pub fn tree(self, function: &Function) -> Tree {
        let frame_size = |coroutine| Some(self.catalog.coroutine(coroutine)?.layout.size);
        let mut graph = translate::translate(self.module, function, &frame_size);
        let clone = self.catalog.clone_named(function.name());
        graph.is_continuation = matches!(clone, Some((_, CloneRole::Continuation { .. })));
        let own = clone.map(|(coroutine, _)| coroutine.symbol).or(self.input.find(function.name()));
        graph.private_slots = own.and_then(|coroutine| {
            // A coroutine that is inlined into itself has frames that are not running.
            let mut frames = graph.variables.iter().filter(|(_, variable)| variable.frame == Some(coroutine));
            let (frame, _) = frames.next().filter(|_| frames.next().is_none())?;
            Some((frame, self.catalog.private_slots(coroutine)?))
        });
        simplify::simplify(&mut graph, self.catalog.is_coro);
        let dispatch = clone.filter(|&(_, role)| role == CloneRole::Resume).map(|(coroutine, _)| coroutine.suspends());
        structure::structure(graph, dispatch.as_deref(), &self.catalog.suspend_origins, self.catalog.is_coro)
    }

    /// The function must have a body.
    pub fn function(self, function: &Function) -> Vec<Line> {
        layout::function(&types::Types::new(self), function)
    }

    /// The `struct` of a coroutine's frame. There are no lines if it is never split.
    pub fn frame(self, coroutine: Symbol) -> Vec<Line> {
        layout::records::frame(&types::Types::new(self), coroutine)
    }

    /// The definition of a global variable, or the declaration of a function.
    pub fn global(self, global: &Global) -> Vec<Line> {
        layout::program::global(&types::Types::new(self), global)
    }

    /// These functions of `module`, after the frames and the other types that they use. For lowered Coro the text
    /// also declares all else that they use, so with `main` and all that it calls it is a whole program.
    /// The frames of the coroutines among `laid_out` are written even if nothing uses them.
    pub fn program(self, functions: &[Symbol], laid_out: &[Symbol]) -> String {
        layout::program::program(&types::Types::new(self), functions, laid_out)
    }

    fn global_at(self, symbol: Symbol) -> Option<&'a Global> {
        self.module.global(symbol).or(self.input.global(symbol))
    }
}
