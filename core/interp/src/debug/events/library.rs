//! What a program asks of the runtime: output, freeing, exceptions, and the tokens, values and groups of MLIR.

use super::{Action, Async, Narrator, Occurrence, OpenCall, Purpose, Taken, values};
use crate::Stream;
use crate::cell::{self, Cell};
use crate::debug::show::{Bytes, Shower};
use crate::program::{Callee, Primitive, Role};
use coroscope_ir::debug_info::tidied;
use coroscope_ir::{Origin, Type};
use coroscope_llvm as llvm;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// More of one line of output is not kept.
const PRINTED_BYTES: usize = 200;

#[derive(Default)]
pub(super) struct Library {
    /// The names of MLIR's objects, by their addresses.
    objects: FxHashMap<u64, Rc<str>>,
    groups: usize,
    /// Whether the latest output has ended its line.
    has_ended_line: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Object {
    Token,
    Value,
    Group,
}

impl Narrator {
    /// Looks at a call that has just been made.
    pub(super) fn note_library_call(&mut self, taken: Taken, target: Callee) {
        let [first, second, third] = [0, 1, 2].map(|it| self.machine.passed().get(it).copied().unwrap_or(Cell::ZERO));
        let (program, called_at) = (Rc::clone(&self.program), self.machine.activation(self.machine.depth()).called_at);
        let name = &**program.function(target).name();
        match program.targets[target as usize].role {
            Role::Primitive(Primitive::Write) => self.note_print(called_at, first, second, third.bits),
            Role::Primitive(Primitive::Free) => self.note_freed_block(first.bits),
            Role::Function if name == "__cxa_throw" => {
                self.add(self.own_call(), Action::Throw(self.thrown(first, second)))
            }
            Role::Function if name == "__cxa_rethrow" || name.starts_with("_ZSt17rethrow_exception") => {
                self.add(called_at, Action::Rethrow);
            }
            Role::Function if name == "__cxa_begin_catch" => self.note_catch(taken),
            _ => {
                let called = taken.instruction().and_then(|(inst, _)| program.called_by(taken.callee, inst));
                let verb = called.and_then(|called| called.name().strip_prefix("mlirAsyncRuntime"));
                verb.into_iter().for_each(|verb| self.note_async(taken, verb, first, second));
            }
        }
    }

    /// The pieces of a line that follow each other are one event.
    fn note_print(&mut self, origin: Origin, descriptor: Cell, text: Cell, bytes: u64) {
        let Some((cells, start)) = self.machine.memory().peek_bytes(text, bytes).filter(|_| bytes > 0) else { return };
        let byte = |offset| cell::read(cells, start + offset, 1).bits as u8;
        let (stream, actor) = (if descriptor.bits == 2 { Stream::Stderr } else { Stream::Stdout }, self.actor());
        let is_new_line = std::mem::replace(&mut self.library.has_ended_line, byte(bytes - 1) == b'\n');
        let is_same =
            |it: &mut Occurrence| it.actor == actor && matches!(it.action, Action::Print(to, _) if to == stream);
        let (origin, mut line) = match self.told.pop_if(|last| !is_new_line && is_same(last)) {
            Some(Occurrence { origin, action: Action::Print(_, line), .. }) => (origin, line),
            _ => (origin, Vec::new()),
        };
        let was_full = line.len() > PRINTED_BYTES;
        line.extend((0..bytes).map(byte).take((PRINTED_BYTES + 1).saturating_sub(line.len())));
        if !was_full && line.len() > PRINTED_BYTES {
            line.splice(PRINTED_BYTES.., "…".bytes());
        }
        self.add(origin, Action::Print(stream, line));
    }

    /// The value of an `int`, and else the type.
    fn thrown(&self, object: Cell, type_info: Cell) -> Option<String> {
        match &**self.program.module.symbol_name(self.program.variable_at(type_info.bits)?) {
            "_ZTIi" => Some(Shower::plain(&self.program, &self.machine).untyped(Bytes::At(object), Type::I32).text),
            name => Some(tidied(llvm::demangle(name)?.strip_prefix("typeinfo for ")?)),
        }
    }

    /// The handler that Clang adds for `noexcept` catches only to end the program.
    fn note_catch(&mut self, taken: Taken) {
        if taken.origin != Origin::default() && !taken.function.name().starts_with("__clang_") {
            self.turns.last_mut().filter(|_| taken.coroutine.is_some()).into_iter().for_each(|it| it.returns_at = None);
            self.add(taken.origin, Action::Catch);
        }
    }

    /// `name` is that of a function of the async runtime, without its prefix.
    fn note_async(&mut self, taken: Taken, name: &str, first: Cell, second: Cell) {
        let named =
            |object: Cell| self.library.objects.get(&object.bits).cloned().unwrap_or_else(|| "an operand".into());
        let (object, blocks) = (named(first), !name.ends_with("AndExecute"));
        let action = match name {
            "CreateToken" => return self.open_call(Purpose::Create(Object::Token)),
            "CreateValue" => return self.open_call(Purpose::Create(Object::Value)),
            "CreateGroup" => return self.open_call(Purpose::Create(Object::Group)),
            "Execute" => Async::Enqueue,
            "AddTokenToGroup" => Async::Join { object, group: named(second) },
            _ if name.starts_with("Await") => Async::Await { object, blocks },
            _ if name.starts_with("Emplace") => Async::Ready { object, value: self.payload(taken) },
            _ if name.starts_with("Set") => Async::Fail { object },
            _ => return,
        };
        let is_blocked = matches!(action, Async::Await { blocks: true, .. });
        self.add(taken.origin, Action::Async(action));
        if is_blocked {
            self.open_call(Purpose::Block);
        }
    }

    /// The number that a coroutine has just stored in the value that this call makes ready.
    fn payload(&self, taken: Taken) -> Option<String> {
        let (function, module) = (taken.function, &self.program.module);
        let store = function[self.turns.last().filter(|_| taken.coroutine.is_some())?.last_store?].as_store()?;
        let is_its = function.definition(store.address)?.as_call()?.arguments.first()
            == taken.instruction()?.1.call_args().first();
        let ty = module.type_of(function, store.value);
        let is_number = module.types.is_int(ty) || module.types.is_float(ty);
        (is_its && is_number).then(|| values::list(&self.program, &self.machine, taken.depth, &[store.value]))
    }

    /// The runtime has just returned a new object.
    pub(super) fn name_object(&mut self, object: Object) {
        self.library.groups += usize::from(matches!(object, Object::Group));
        let name = match object {
            Object::Token => format!("the token of {}", self.actor()),
            Object::Value => format!("a value of {}", self.actor()),
            Object::Group => format!("group #{}", self.library.groups),
        };
        self.library.objects.extend(self.machine.passed().first().map(|object| (object.bits, name.into())));
    }

    pub(super) fn note_unblock(&mut self, call: &OpenCall) {
        if let Occurrence { origin, action: Action::Async(Async::Await { object, .. }), .. } = &self.told[call.told] {
            self.add(*origin, Action::Async(Async::Unblock { object: Rc::clone(object) }));
        }
    }

    /// The innermost call on the stack that is written in the source.
    fn own_call(&self) -> Origin {
        let mut origins = self.machine.stack().skip(1).map(|call| call.origin);
        origins.find(|&origin| self.is_written(origin)).unwrap_or_default()
    }
}
