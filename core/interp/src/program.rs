//! A linked module, ready to run: where its functions and variables are, and the code of those called so far.

use super::cell::{self, Cell, IDENTITY};
use super::code::{Body, CallShape};
use super::contract::Contract;
use super::guards::with_guards;
use super::memory::{Kind, Memory, Slot};
use super::replay::{ByCall, by_call};
use super::{Replay, decode};
use coroscope_ir::analysis::{Abi, coroutine_id};
use coroscope_ir::diag::{Code, Diagnostic};
use coroscope_ir::frame::Frame;
use coroscope_ir::{Function, Global, Inst, Module, Origin, Symbol, Type, Value, view};
use coroscope_runtime as runtime;
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::OnceCell;
use std::rc::Rc;

/// The index of something that can be called.
pub(super) type Callee = u32;

/// The address of the first callee, and the distance to the next.
const CODE: u64 = 0x1_0000;
const CODE_STEP: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Primitive {
    Write,
    Exit,
    Throw,
    Allocate,
    Free,
    Size,
    StartThread,
    EndThread,
    Wait,
    Wake,
    Poll,
    Now,
    /// Resumes or destroys the coroutine of `coro.noop`.
    Nothing,
}

const PRIMITIVES: [(&str, Primitive); 13] = [
    ("__coroscope_write", Primitive::Write),
    ("__coroscope_exit", Primitive::Exit),
    ("__coroscope_throw", Primitive::Throw),
    ("__coroscope_allocate", Primitive::Allocate),
    ("__coroscope_free", Primitive::Free),
    ("__coroscope_size", Primitive::Size),
    ("__coroscope_start_thread", Primitive::StartThread),
    ("__coroscope_end_thread", Primitive::EndThread),
    ("__coroscope_wait", Primitive::Wait),
    ("__coroscope_wake", Primitive::Wake),
    ("__coroscope_poll", Primitive::Poll),
    ("__coroscope_now", Primitive::Now),
    ("", Primitive::Nothing),
];

/// A coroutine that is not split has no clones for pointers to point to. These stand in for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entrance {
    Resume,
    Destroy,
    /// After the suspend of this index.
    Retcon(u32),
    Async(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Role {
    Function,
    Primitive(Primitive),
    /// Of that coroutine. Its entrances follow it, in order.
    Entrance(Callee, Entrance),
}

pub(super) struct Target {
    pub role: Role,
    pub symbol: Symbol,
    /// `None` if any call fits.
    pub shape: Option<CallShape>,
    /// The suspend that an async entrance continues from.
    pub suspend: Option<Inst>,
    body: OnceCell<Body>,
    contract: OnceCell<Contract>,
}

pub struct Program {
    pub(super) module: Module,
    /// As it was given. The linker sends some calls straight to the runtime's inner functions.
    pub(super) unlinked: Module,
    /// What nobody defines. The linker's stand-in returns zero, whatever the declaration promises.
    pub(super) undefined: FxHashSet<Symbol>,
    pub(super) replay: Replay,
    /// The replay's frames, by the origin of their coroutine's id.
    pub(super) frames_by_id: FxHashMap<Origin, Rc<Frame>>,
    /// Where in the replay the elisions of each coroutine are, under every call that leads to them.
    pub(super) elisions_by_call: ByCall,
    pub(super) refusals_by_call: ByCall,
    /// The functions of a C++ program that no pass has changed.
    from_clang: FxHashSet<Symbol>,
    pub(super) targets: Vec<Target>,
    pub(super) addresses: FxHashMap<Symbol, Cell>,
    pub(super) noop_frame: Cell,
    /// Whether it can start a thread. If so, each thread has its own copy of the `thread_locals`.
    pub(super) has_threads: bool,
    pub(super) thread_locals: Vec<Slot>,
    /// As a run finds it.
    pub(super) memory: Memory,
    entry: Symbol,
    warnings: Vec<Diagnostic>,
}

impl Program {
    /// Links a verified module. The errors are those that keep it from running.
    pub fn new(module: &Module, replay: &Replay) -> Result<Rc<Program>, Vec<Diagnostic>> {
        let is_unchanged =
            |(symbol, made): &&(Symbol, _)| module.function(*symbol).is_some_and(|it| Rc::ptr_eq(it, made));
        let from_clang = module.cpp_functions.iter().filter(is_unchanged).map(|&(symbol, _)| symbol).collect();
        let unlinked = module.clone();
        let runtime::Linked { module, entry, undefined, diagnostics } = runtime::link(&with_guards(module));
        if diagnostics.iter().any(Diagnostic::is_error) {
            return Err(diagnostics);
        }
        let (targets, addresses) = targets(&module, entry);
        let limit = cell::low_bits((module.types.target().pointer.size * 8).min(47));
        let memory = Memory::new(CODE + CODE_STEP * targets.len() as u64..limit);
        let mut program = Program {
            has_threads: runtime::can_start_thread(&module),
            thread_locals: Vec::new(),
            module,
            unlinked,
            undefined: undefined.into_iter().collect(),
            replay: replay.clone(),
            frames_by_id: replay.frames.values().cloned().collect(),
            elisions_by_call: by_call(&replay.elisions),
            refusals_by_call: by_call(&replay.refusals),
            from_clang,
            targets,
            addresses,
            noop_frame: Cell::ZERO,
            memory,
            entry,
            warnings: diagnostics,
        };
        program.place_variables().map_err(|error| vec![error])?;
        Ok(Rc::new(program))
    }

    /// What the linker had to say.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    fn place_variables(&mut self) -> Result<(), Diagnostic> {
        let mut placed = Vec::new();
        for (symbol, global) in self.module.globals() {
            let Global::Variable(variable) = global else { continue };
            let (header, layout) = (&variable.header, self.module.types.layout(variable.ty));
            let kind = if variable.constant { Kind::Constant } else { Kind::Variable };
            let slot = self.memory.allocate(kind, layout.size, header.align.unwrap_or(layout.align), header.origin);
            let message = "the program's variables need more memory than a program may have";
            let slot = slot.ok_or_else(|| Diagnostic::error(Code::Limit, self.module.span(header.origin), message))?;
            self.addresses.insert(symbol, self.memory[slot].pointer());
            self.thread_locals.extend(header.is_thread_local().then_some(slot));
            placed.push((symbol, slot, variable.initializer.unwrap_or(Value::Zero(variable.ty))));
        }
        let context_sizes: FxHashMap<_, _> = self.replay.context_sizes.iter().copied().collect();
        for (symbol, slot, initializer) in placed {
            let mut image = vec![Cell::ZERO; self.memory.cells(slot).len()];
            self.write_constant(&mut image, 0, initializer);
            if let Some(&size) = context_sizes.get(&symbol) {
                cell::write(&mut image, 4, 4, Cell::known(size.into()));
            }
            self.memory.cells_mut(slot).copy_from_slice(&image);
        }
        let word = self.pointer_bytes();
        if let Some(slot) = self.memory.allocate(Kind::Constant, 2 * word, word, Default::default()) {
            let nothing = Program::primitive(Primitive::Nothing);
            [0, word].into_iter().for_each(|offset| cell::write(self.memory.cells_mut(slot), offset, word, nothing));
            self.noop_frame = self.memory[slot].pointer();
        }
        Ok(())
    }

    pub(super) fn pointer_bytes(&self) -> u64 {
        self.module.types.target().pointer.size
    }

    pub(super) fn entry(&self) -> Callee {
        self.callee_at(self.addresses[&self.entry]).expect("the entry is a function")
    }

    pub(super) fn address_of(callee: Callee) -> Cell {
        Cell { bits: CODE + CODE_STEP * u64::from(callee), unset: 0, tag: IDENTITY }
    }

    pub(super) fn primitive(primitive: Primitive) -> Cell {
        Program::address_of(primitive as Callee)
    }

    pub(super) fn callee_at(&self, pointer: Cell) -> Option<Callee> {
        let offset = pointer.bits.wrapping_sub(CODE);
        let is_callee = offset.is_multiple_of(CODE_STEP) && offset / CODE_STEP < self.targets.len() as u64;
        (is_callee && pointer.unset == 0).then_some((offset / CODE_STEP) as Callee)
    }

    /// The global variable that starts at an address.
    pub(super) fn variable_at(&self, address: u64) -> Option<Symbol> {
        self.addresses.iter().find(|(_, known)| known.bits == address).map(|(&symbol, _)| symbol)
    }

    /// The index of the thread-local variable that a pointer is to, as the main thread has it.
    pub(super) fn thread_local_at(&self, pointer: Cell) -> Option<usize> {
        self.thread_locals.binary_search(&self.memory.tagged(pointer)?).ok()
    }

    /// The function that a callee is, or is an entrance of.
    pub(super) fn function(&self, callee: Callee) -> &Function {
        self.module.function(self.targets[callee as usize].symbol).expect("each callee is of a function")
    }

    /// The function that an instruction of the program's own calls by name.
    pub(super) fn called_by(&self, caller: Callee, call: Inst) -> Option<&Function> {
        let caller = self.unlinked.function(self.targets[caller as usize].symbol)?;
        self.unlinked.function_at(caller.insts.get(call)?.callee()?).map(|callee| &**callee)
    }

    /// The runtime's functions have no origin, and may have taken the place of a header's.
    pub(super) fn is_as_clang_made(&self, callee: Callee) -> bool {
        self.from_clang.contains(&self.targets[callee as usize].symbol)
            && self.function(callee).header.origin != Origin::default()
    }

    pub(super) fn body(&self, callee: Callee) -> &Body {
        self.targets[callee as usize].body.get_or_init(|| decode::body(self, callee))
    }

    /// What a callee promises to a caller that does not know it.
    pub(super) fn contract(&self, callee: Callee) -> &Contract {
        self.targets[callee as usize].contract.get_or_init(|| decode::contract_of(self, callee))
    }
}

/// The primitives come first, each at the index of its variant.
fn targets(module: &Module, entry: Symbol) -> (Vec<Target>, FxHashMap<Symbol, Cell>) {
    let target = |role, symbol, shape| Target {
        role,
        symbol,
        shape,
        suspend: None,
        body: OnceCell::new(),
        contract: OnceCell::new(),
    };
    let (mut targets, mut addresses) = (Vec::new(), FxHashMap::default());
    for (name, primitive) in PRIMITIVES {
        let symbol = module.find(name).filter(|_| !name.is_empty());
        addresses.extend(symbol.map(|symbol| (symbol, Program::primitive(primitive))));
        targets.push(target(Role::Primitive(primitive), symbol.unwrap_or(entry), None));
    }
    for (symbol, global) in module.globals() {
        let Some(function) = global.as_function().filter(|_| !addresses.contains_key(&symbol)) else { continue };
        let callee = targets.len() as Callee;
        addresses.insert(symbol, Program::address_of(callee));
        targets.push(target(Role::Function, symbol, Some(CallShape::of(&module.types, function.signature))));
        for (entrance, shape, suspend) in entrances(module, function) {
            targets.push(Target { suspend, ..target(Role::Entrance(callee, entrance), symbol, Some(shape)) });
        }
    }
    (targets, addresses)
}

fn entrances(module: &Module, function: &Function) -> Vec<(Entrance, CallShape, Option<Inst>)> {
    let Some((id, abi)) = coroutine_id(function) else { return Vec::new() };
    let (types, suspends) = (&module.types, (0..).zip(function.calls_of(abi.suspend())));
    match abi {
        Abi::Switch => [Entrance::Resume, Entrance::Destroy]
            .map(|it| (it, CallShape::new(types, Type::VOID, &[Type::PTR]), None))
            .into(),
        Abi::Retcon | Abi::Once => {
            let prototype = module.function_at(function.without_casts(view::CoroIdRetcon::of(&function[id]).prototype));
            let shape = CallShape::of(types, prototype.map_or(function.signature, |prototype| prototype.signature));
            suspends.map(|(index, _)| (Entrance::Retcon(index), shape, None)).collect()
        }
        Abi::Async => {
            let shape = |suspend| CallShape::new(types, Type::VOID, &types.unpacked(function.insts[suspend].ty));
            suspends.map(|(index, suspend)| (Entrance::Async(index), shape(suspend), Some(suspend))).collect()
        }
    }
}
