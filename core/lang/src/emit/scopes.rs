//! Leaving a block early, and what must run on the way.
//!
//! A cleanup has one copy for each kind of exit that passes it, shared by all exits of that kind, and each copy
//! leads on to that of the next cleanup out. So code grows with exits plus cleanups, not with their product.

use super::abi::Instance;
use super::{Emitter, Variable};
use crate::ast;
use crate::check::Thrower;
use coroscope_ir::diag::Span;
use coroscope_ir::view::Invoke;
use coroscope_ir::{Block, Clause, Inst, Intrinsic, Op, Type, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Exit {
    Break,
    Continue,
    Return,
    /// The coroutine is destroyed while it is suspended.
    Destroy,
    Unwind,
}

impl Exit {
    const ALL: [Exit; 5] = [Exit::Break, Exit::Continue, Exit::Return, Exit::Destroy, Exit::Unwind];
}

pub(super) enum Cleanup<'a> {
    Defer(&'a ast::Block<'a>),
    Destroy(Instance),
    Free(Value),
    EndLifetime(Value),
}

impl Cleanup<'_> {
    /// A lifetime that is left open does no harm, so it is not worth a landing pad or a path of its own at the end.
    fn runs_on(&self, exit: Exit) -> bool {
        !matches!(self, Cleanup::EndLifetime(_)) || matches!(exit, Exit::Break | Exit::Continue)
    }
}

pub(super) struct Scope<'a> {
    /// A scope without one is where its exits end.
    cleanup: Option<(Cleanup<'a>, Span)>,
    exits: Vec<(Exit, Block)>,
    landing_pad: Option<Block>,
    handler: Handler,
    /// For each kind of exit, the first scope on the way out that cleans up for it or ends it.
    first_stops: [Option<usize>; Exit::ALL.len()],
    /// Whether a `return` from here has anything to clean up.
    has_cleanups: bool,
}

/// Where an exception is headed: a `catch`, or else the end of the function.
#[derive(Clone, Copy)]
struct Handler {
    exception: Variable,
    catches: bool,
}

impl<'a> Emitter<'a> {
    /// Opens the outermost scope, and gives the variable that holds the exception in `unwound`.
    pub(super) fn open_function(&mut self, returned: Block, unwound: Block) -> Variable {
        self.open_handler(vec![(Exit::Return, returned), (Exit::Unwind, unwound)], false)
    }

    fn open_handler(&mut self, exits: Vec<(Exit, Block)>, catches: bool) -> Variable {
        let ty = self.exception_type();
        let exception = self.hidden_variable("exception", ty, "the exception, while the clean-ups run");
        self.open_with(None, exits, Handler { exception, catches });
        exception
    }

    pub(super) fn open_target(&mut self, exit: Exit, target: Block) {
        self.open(None, vec![(exit, target)]);
    }

    pub(super) fn open_cleanup(&mut self, cleanup: Cleanup<'a>, span: Span) {
        self.open(Some((cleanup, span)), Vec::new());
    }

    fn open(&mut self, cleanup: Option<(Cleanup<'a>, Span)>, exits: Vec<(Exit, Block)>) {
        let handler = self.scopes.last().expect("the function's scope is open").handler;
        self.open_with(cleanup, exits, handler);
    }

    fn open_with(&mut self, cleanup: Option<(Cleanup<'a>, Span)>, exits: Vec<(Exit, Block)>, handler: Handler) {
        let cleans_up_on = |exit| cleanup.as_ref().is_some_and(|(cleanup, _)| cleanup.runs_on(exit));
        let first_stops = Exit::ALL.map(|exit| {
            let stops_here = cleans_up_on(exit) || exits.iter().any(|&(kind, _)| kind == exit);
            if stops_here { Some(self.scopes.len()) } else { self.scopes.last()?.first_stops[exit as usize] }
        });
        let has_cleanups = cleans_up_on(Exit::Return) || self.has_cleanups();
        self.scopes.push(Scope { cleanup, exits, landing_pad: None, handler, first_stops, has_cleanups });
    }

    /// Closes the innermost scope, whose cleanup runs only on the early exits.
    pub(super) fn close(&mut self) -> Option<(Cleanup<'a>, Span)> {
        let Scope { cleanup, exits, .. } = self.scopes.pop()?;
        let (cleanup, span) = cleanup?;
        if !exits.is_empty() {
            let (origin, onward) = (self.build.origin, self.new_block("leave"));
            self.build.jump(onward);
            for (exit, block) in exits {
                self.start(block);
                self.clean_up(&cleanup, span);
                self.exit(exit);
            }
            self.start(onward);
            self.build.origin = origin;
        }
        Some((cleanup, span))
    }

    pub(super) fn clean_up(&mut self, cleanup: &Cleanup<'a>, span: Span) {
        self.at(span);
        match cleanup {
            Cleanup::Defer(block) => {
                // It runs long after the statement before it, even if that stands on the same line.
                let begun = self.lines.begun.take();
                self.block(block);
                self.lines.begun = begun;
            }
            Cleanup::Destroy(instance) => self.program.abi.destroy(self, instance),
            Cleanup::Free(memory) => drop(self.call_support("", "free", &[*memory])),
            Cleanup::EndLifetime(local) => drop(self.build.intrinsic("", Intrinsic::LifetimeEnd, Type::VOID, [*local])),
        }
    }

    pub(super) fn has_cleanups(&self) -> bool {
        self.scopes.last().is_some_and(|scope| scope.has_cleanups)
    }

    pub(super) fn exit(&mut self, exit: Exit) {
        let target = self.exit_block(exit);
        self.build.jump(target);
    }

    /// The first block on the way out.
    pub(super) fn exit_block(&mut self, exit: Exit) -> Block {
        let scope = self.scope_for(exit);
        if let Some(&(_, block)) = self.scopes[scope].exits.iter().find(|(kind, _)| *kind == exit) {
            return block;
        }
        let block = self.new_block(match exit {
            Exit::Break => "on.break",
            Exit::Continue => "on.continue",
            Exit::Return => "on.return",
            Exit::Destroy => "on.destroy",
            Exit::Unwind => "on.unwind",
        });
        self.scopes[scope].exits.push((exit, block));
        block
    }

    /// Where an exit from the function ends, behind all cleanups.
    pub(super) fn outermost_exit(&self, exit: Exit) -> Block {
        let mut exits = self.scopes.iter().flat_map(|scope| &scope.exits);
        exits.find(|(kind, _)| *kind == exit).expect("the function has this exit").1
    }

    fn scope_for(&self, exit: Exit) -> usize {
        let first_stop = self.scopes.last().and_then(|scope| scope.first_stops[exit as usize]);
        first_stop.expect("the checker found that each exit has a target")
    }

    /// Makes the call that was just built an `invoke`, if it may throw and this function has to know.
    pub(super) fn guard(&mut self, call: Inst, thrower: &Thrower) -> Value {
        let scope = self.program.throwers.contains_key(thrower).then(|| self.scope_for(Exit::Unwind));
        let Some(scope) = scope.filter(|&scope| scope > 0 || self.source.is_coroutine) else { return call.into() };
        let normal = self.new_block("returned");
        let pad = self.scopes[scope].landing_pad.unwrap_or_else(|| self.landing_pad(scope));
        self.build.function[call].set_invoke(Invoke { normal, unwind: pad });
        self.start(normal);
        if self.build.function[call].ty != Type::VOID {
            self.keep_block();
        }
        call.into()
    }

    fn landing_pad(&mut self, scope: usize) -> Block {
        let (pad, ty, handler) = (self.new_block("pad"), self.exception_type(), self.scopes[scope].handler);
        self.scopes[scope].landing_pad = Some(pad);
        self.start(pad);
        let caught = handler.catches.then(|| self.support("_ZTIi"));
        let op = Op::LandingPad { cleanup: !handler.catches, clauses: caught.iter().map(|_| Clause::Catch).collect() };
        let exception = self.build.inst("exception", op, ty, caught);
        self.write(handler.exception, exception.into());
        self.exit(Exit::Unwind);
        pad
    }

    fn exception_type(&mut self) -> Type {
        self.build.module.types.tuple(vec![Type::PTR, Type::I32])
    }

    pub(super) fn unwind_on(&mut self, exception: Variable) {
        let exception = self.read(exception);
        self.build.inst("", Op::Resume, Type::VOID, [exception]);
    }

    /// Only an `i32` is ever thrown, so the selector needs no test. The exception is over before the handler begins,
    /// which is why a handler may suspend.
    pub(super) fn try_catch(&mut self, body: &'a ast::Block, catch: Span, handler: impl FnOnce(&mut Self, Value)) {
        let (caught, end) = (self.new_block("catch"), self.new_block("try.end"));
        let exception = self.open_handler(vec![(Exit::Unwind, caught)], true);
        self.block(body);
        self.close();
        self.build.jump(end);
        self.start(caught);
        self.at(catch);
        let exception = self.read(exception);
        let object = self.extract("object", exception, 0);
        let address = self.call_support("thrown.addr", "__cxa_begin_catch", &[object]);
        let thrown = self.build.load("thrown", Type::I32, address);
        self.call_support("", "__cxa_end_catch", &[]);
        handler(self, thrown);
        self.enter(end);
    }
}
