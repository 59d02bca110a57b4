//! Statements.

use super::scopes::{Cleanup, Exit};
use super::{Emitter, Slot};
use crate::ast::{Binding, Block, Expr, ExprKind, Initializer, Operator, Statement, StatementKind};
use crate::check::Thrower;
use coroscope_ir as ir;
use coroscope_ir::debug_info::{self, AccessKind, ConstructKind, SuspendKind};
use coroscope_ir::diag::Span;
use coroscope_ir::marks::State;
use coroscope_ir::{BinaryOp, IntPredicate, Intrinsic, Type, Value};

impl<'a> Emitter<'a> {
    pub(super) fn block(&mut self, block: &'a Block) {
        let (outer, mut defers) = (self.scopes.len(), false);
        let begun = self.lines.begun;
        for statement in &block.statements {
            self.begin_statement(statement);
            self.statement(statement);
            if let StatementKind::Let(binding, ..) = &statement.kind {
                self.scope_until(self.variables[binding.local], statement.span.end, block);
            }
            match &statement.kind {
                StatementKind::Defer(_) => defers = true,
                // An earlier `defer` runs later than this would, and may have been given the local's address.
                StatementKind::Let(binding, ..) if !defers => self.end_lifetime_with_block(binding),
                _ => {}
            }
        }
        while self.scopes.len() > outer {
            if let Some((cleanup, span)) = self.close() {
                self.clean_up(&cleanup, span);
            }
        }
        self.at(block.end);
        self.lines.begun = begun;
    }

    fn statement(&mut self, Statement { kind, span }: &'a Statement) {
        self.at(*span);
        match kind {
            StatementKind::Let(binding, _, initializer) => self.declaration(binding, initializer),
            StatementKind::Assign(place, operator, value) => self.assignment(place, *operator, value),
            StatementKind::Expr(expr) => drop(self.expr(expr)),
            StatementKind::Block(block) => self.block(block),
            StatementKind::If(arms, otherwise) => self.if_chain(arms, otherwise.as_ref()),
            StatementKind::While(condition, body) => self.while_loop(*span, condition, body),
            StatementKind::Count(binding, from, to, body) => self.count_loop(*span, binding, from, to, body),
            StatementKind::Iterate(binding, call, body) => self.iterate(*span, binding, call, body),
            StatementKind::Break => self.leave_loop(Exit::Break),
            StatementKind::Continue => self.leave_loop(Exit::Continue),
            StatementKind::Return(value) => {
                self.note_construct(ConstructKind::Return, *span);
                let value = value.as_ref().map(|value| self.expr(value));
                self.return_value(value);
            }
            StatementKind::Yield(value) => {
                let value = value.as_ref().map(|value| self.expr(value));
                self.notes.suspends.insert(span.start, (SuspendKind::Yield, *span));
                self.program.abi.suspend(self, value);
            }
            StatementKind::Defer(block) => {
                self.note_construct(ConstructKind::Defer, Span { end: block.end.end, ..*span });
                self.open_cleanup(Cleanup::Defer(block), *span);
            }
            StatementKind::Throw(value) => self.throw(value),
            StatementKind::Try(body, binding, handler) => self.try_statement(body, binding, handler),
        }
    }

    fn declaration(&mut self, binding: &Binding, initializer: &'a Initializer) {
        match initializer {
            Initializer::Value(value) => self.bind_new(binding, |emitter| emitter.expr(value)),
            Initializer::List(elements) => self.array_of(binding, elements),
            Initializer::Repeat(value, length) => self.array_filled(binding, value, *length),
        }
    }

    fn end_lifetime_with_block(&mut self, binding: &Binding) {
        if let Slot::Memory(_, address) = self.locals[binding.local]
            && self.source.is_coroutine
        {
            self.open_cleanup(Cleanup::EndLifetime(address), binding.name.span);
        }
    }

    fn array_of(&mut self, binding: &Binding, elements: &'a [Expr]) {
        let array = self.declare_array(binding);
        for (index, element) in (0..).zip(elements) {
            let value = self.expr(element);
            let slot = self.element(array, Value::Int(Type::I32, index));
            self.set(slot, value);
        }
    }

    fn declare_array(&mut self, binding: &Binding) -> Slot {
        let array = self.declare(binding);
        self.note_access(self.variables[binding.local], AccessKind::Set, binding.name.span);
        array
    }

    fn array_filled(&mut self, binding: &Binding, value: &'a Expr, length: u32) {
        let (value, array) = (self.expr(value), self.declare_array(binding));
        let ty = self.build.type_of(value);
        if value == self.build.module.zero(ty) {
            let bytes = Value::Int(Type::I64, self.build.module.types.layout(ty).size as i64 * i64::from(length));
            let args = [array.address(), Value::Int(Type::I8, 0), bytes, Value::FALSE];
            self.build.intrinsic("", Intrinsic::Memset, Type::VOID, args);
            return;
        }
        let (counter, end) = (self.variable("index", Type::I32), self.new_block("filled"));
        self.count(counter, Value::Int(Type::I32, 0), Value::Int(Type::I32, length.into()), end, |emitter, index| {
            let slot = emitter.element(array, index);
            emitter.set(slot, value);
        });
    }

    fn assignment(&mut self, place: &'a Expr, operator: Option<Operator>, value: &'a Expr) {
        let slot = self.place(place);
        let compute = |emitter: &mut Self| match operator {
            None => emitter.expr(value),
            Some(operator) => {
                emitter.note_access_of(place, AccessKind::Read);
                let (old, value) = (emitter.get("old", slot), emitter.expr(value));
                emitter.operate(operator, old, value)
            }
        };
        let value = match &*place.kind {
            ExprKind::Variable(binding) => self.named(binding, ".next", compute),
            _ => compute(self),
        };
        self.set(slot, value);
        match &*place.kind {
            ExprKind::Variable(binding) => self.note_assignment(binding, value),
            _ => self.note_access_of(place, AccessKind::SetPart),
        }
    }

    fn if_chain(&mut self, arms: &'a [(Expr, Block)], otherwise: Option<&'a Block>) {
        let end = self.new_block("if.end");
        for (condition, block) in arms {
            let (then, next) = (self.new_block("then"), self.new_block("else"));
            self.begin_line(condition.span, condition.span);
            self.branch_on(condition, then, next);
            self.start(then);
            self.block(block);
            self.build.jump(end);
            self.start(next);
        }
        if let Some(block) = otherwise {
            self.block(block);
        }
        self.enter(end);
    }

    fn while_loop(&mut self, keyword: Span, condition: &'a Expr, body: &'a Block) {
        let [head, inside, end] = ["loop", "body", "loop.end"].map(|name| self.new_block(name));
        self.enter(head);
        // The head of an endless loop holds only a jump, and is about to be skipped.
        if !condition.is_true() {
            self.begin_round(keyword, condition.span);
        }
        self.branch_on(condition, inside, end);
        self.start(inside);
        if condition.is_true() {
            self.begin_round(keyword, condition.span);
        }
        self.open_target(Exit::Break, end);
        self.loop_body(body);
        self.close();
        self.build.jump(head);
        self.start(end);
    }

    fn count_loop(&mut self, keyword: Span, binding: &Binding, from: &'a Expr, to: &'a Expr, body: &'a Block) {
        let last = to.span;
        let from = self.expr(from);
        let (to, bound) = self.end_of_range(binding, to);
        let (end, ty) = (self.new_block("loop.end"), self.build.type_of(from));
        let local = &self.source.locals[binding.local];
        // If the body may change the loop's variable, that is only a copy of the counter.
        let counter = self.as_declaration(binding, |emitter| match local.is_assigned || local.in_memory {
            true => emitter.hidden_variable(&format!("{}.counter", binding.name.text), ty, "the loop's counter"),
            false => emitter.variable(binding.name.text, ty),
        });
        self.scope_within(binding, body);
        self.scope_until(bound, keyword.start, body);
        self.open_target(Exit::Break, end);
        let next = self.count(counter, from, to, end, |emitter, index| {
            emitter.bind(binding, index);
            emitter.loop_body(body);
            emitter.begin_round(keyword, last);
            emitter.note_access(bound, AccessKind::Read, last);
            if !local.is_assigned && !local.in_memory {
                emitter.note_access(emitter.variables[binding.local], AccessKind::Read, binding.name.span);
            }
        });
        self.close();
        self.name_after(binding, ".next", next);
    }

    /// The end is computed once, before the first round, and so the compiler has to keep it.
    fn end_of_range(&mut self, binding: &Binding, to: &'a Expr) -> (Value, debug_info::Variable) {
        let first_new = self.build.function.insts.next_key();
        let (value, ty) = (self.expr(to), self.source_type(&self.source.locals[binding.local].ty));
        let bound = self.inside(to, |emitter| emitter.hidden("the end of the loop's range", ty));
        if let Some(inst) = value.as_inst().filter(|&inst| inst >= first_new && !self.build.function[inst].is_phi()) {
            self.build.function[inst].name = Some(format!("{}.end", binding.name.text).into());
            self.holds.insert(inst, bound);
        }
        self.note_state(bound, State::is(value));
        self.note_access(bound, AccessKind::Set, to.span);
        (value, bound)
    }

    /// Runs `body` for each number from `from` up to `to`, then goes on in `end`. Gives the increment.
    fn count(
        &mut self,
        counter: super::Variable,
        from: Value,
        to: Value,
        end: ir::Block,
        body: impl FnOnce(&mut Self, Value),
    ) -> Value {
        let (head, origin) = (self.new_block("loop"), self.build.origin);
        self.write(counter, from);
        self.enter(head);
        let index = self.read(counter);
        let more = self.build.icmp("more", IntPredicate::Slt, index, to);
        self.only_if(more, "body", end);
        body(self, index);
        self.build.origin = origin;
        let next = self.build.binary("index.next", BinaryOp::Add, index, Value::Int(self.build.type_of(index), 1));
        self.write(counter, next);
        self.build.jump(head);
        self.start(end);
        next
    }

    /// A block that `continue` goes to the end of.
    pub(super) fn loop_body(&mut self, body: &'a Block) {
        let next = self.new_block("continue");
        self.open_target(Exit::Continue, next);
        self.block(body);
        self.close();
        self.enter(next);
    }

    fn leave_loop(&mut self, exit: Exit) {
        self.exit(exit);
        self.start_unreachable();
    }

    fn throw(&mut self, value: &'a Expr) {
        let (value, throw) = (self.expr(value), self.support("throw.i32"));
        let call = self.build.call("", Type::VOID, throw, &[value]);
        self.guard(call, &Thrower::Throw);
        self.build.unreachable();
        self.start_unreachable();
    }

    fn try_statement(&mut self, body: &'a Block, binding: &Binding, handler: &'a Block) {
        self.scope_within(binding, handler);
        self.try_catch(body, binding.name.span, |emitter, thrown| {
            emitter.name_after(binding, "", thrown);
            emitter.bind(binding, thrown);
            emitter.block(handler);
        });
    }

    pub(super) fn element(&mut self, array: Slot, index: Value) -> Slot {
        let Slot::Memory(ty, base) = array else { unreachable!("arrays are in memory") };
        let (element, _) = self.build.module.types.member(ty, 0).expect("no array is empty");
        Slot::Memory(element, self.build.gep("element", ty, base, &[Value::Int(Type::I32, 0), index]))
    }
}
