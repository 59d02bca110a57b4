//! What a pointer points to: a function, a frame, a variable or a block of the heap, and whether that is still there.
//!
//! The interpreter tags each pointer with its allocation, and remembers where that was made and where it died. So a
//! dangling pointer is known for one, even when something else has its address by now.

use super::frames::Holder;
use super::object::size_of;
use super::{Bytes, Shower, TypedValue};
use crate::cell::Cell;
use crate::memory::{Allocation, Kind, State, has_tag};
use crate::program::{Entrance, Role};
use coroscope_ir::debug_info::{self, Field, Type, TypeKind, Variable};
use coroscope_ir::frame::CloneRole;
use coroscope_ir::{Origin, Symbol};
use coroscope_llvm as llvm;

/// The place that a pointer leads to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pointee {
    pub(crate) pointer: Cell,
    /// The type that the pointer says is there.
    pub ty: Type,
    /// Whether the pointer stands for a coroutine as a whole.
    pub is_handle: bool,
    pub block: Block,
    /// The coroutine in whose frame it lies, or lay.
    pub lane: Option<usize>,
    /// The variable in which it lies, or lay.
    pub variable: Option<Variable>,
    /// Why the pointer dangles, and where that happened, if that is known.
    pub death: Option<(Death, Origin)>,
}

/// One allocation of the interpreter's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub region: Region,
    pub address: u64,
    pub size: u64,
    pub born: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    Stack,
    Heap,
    Global,
    Constant,
    /// Its record has been dropped.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Death {
    Freed,
    /// Its function has returned.
    Returned,
    OutOfScope,
    /// It was a coroutine's frame, or in one.
    Destroyed,
}

impl Pointee {
    pub fn address(&self) -> u64 {
        self.pointer.bits
    }
}

impl Block {
    pub(crate) fn of(allocation: &Allocation) -> Block {
        let region = match allocation.kind {
            Kind::Variable => Region::Global,
            Kind::Constant => Region::Constant,
            Kind::Local | Kind::CoroutineLocal | Kind::ElidedFrame => Region::Stack,
            Kind::Heap => Region::Heap,
        };
        Block { region, address: allocation.base, size: allocation.size, born: allocation.born }
    }
}

impl Shower<'_> {
    /// A pointer to a `base`. An object on the heap has no name, so its value or its type stands for it.
    pub(super) fn pointer(&self, pointer: Cell, base: Type) -> TypedValue {
        let mut value = self.bare_pointer(pointer, base);
        let is_nameless = |it: &Pointee| it.block.region == Region::Heap && it.lane.is_none() && it.death.is_none();
        if value.pointee.as_ref().is_some_and(is_nameless)
            && let Ok(object) = self.object(Bytes::At(pointer), base)
        {
            let is_small = matches!(object.kind(), TypeKind::Basic(_) | TypeKind::Enum { .. });
            let what = if is_small { self.show(object).text } else { self.info().type_name(base) };
            value.text = format!("→ {what} on the heap");
        }
        value
    }

    /// The array of numbers that fills a block, if a pointer to a number points into that.
    pub fn numbers_in(&self, pointee: &Pointee) -> Option<TypedValue> {
        let (block, first) = (pointee.block, Cell { bits: pointee.block.address, ..pointee.pointer });
        let element = self.object(Bytes::At(first), pointee.ty).ok()?;
        let count = block.size.checked_div(element.size).filter(|&count| count > 1)?;
        self.nodes.set(super::NODES);
        let array = matches!(element.kind(), TypeKind::Basic(_)).then(|| self.elements(first, count, pointee.ty))?;
        Some(TypedValue { bytes: block.address..block.address + block.size, ..array.ok()? })
    }

    pub(super) fn bare_pointer(&self, pointer: Cell, base: Type) -> TypedValue {
        self.any_pointer(pointer, base, false)
    }

    pub(super) fn handle(&self, pointer: Cell) -> TypedValue {
        self.any_pointer(pointer, Type::VOID, true)
    }

    fn name_of_symbol(&self, symbol: Symbol) -> String {
        llvm::short_name(&self.program.module, self.program.module.symbol_name(symbol))
    }

    fn any_pointer(&self, pointer: Cell, base: Type, is_handle: bool) -> TypedValue {
        if pointer.bits == 0 {
            return TypedValue::new("null");
        }
        if let Some(name) = self.function_at(pointer) {
            return TypedValue::new(name);
        }
        if self.is_noop(pointer) {
            return TypedValue::new("noop");
        }
        let Some((pointee, name)) = self.pointee(pointer, base, is_handle) else {
            return TypedValue::new(format!("{:#x}", pointer.bits));
        };
        let text = format!("→ {name}{}", if pointee.death.is_some() { " (dangling)" } else { "" });
        TypedValue { pointee: Some(pointee), ..TypedValue::new(text) }
    }

    /// libstdc++ has a frame of its own for `std::noop_coroutine`, and the lowering makes one for `coro.noop`.
    pub fn is_noop(&self, pointer: Cell) -> bool {
        let is_global = |it: &Allocation| matches!(it.kind, Kind::Variable | Kind::Constant);
        let owner = self.machine.memory().owner(pointer).filter(|it| is_global(it));
        let name =
            owner.and_then(|_| self.program.variable_at(pointer.bits)).map(|it| self.program.module.symbol_name(it));
        pointer.bits == self.program.noop_frame.bits
            || name.is_some_and(|name| name.contains("noop_coroutine_promise") || name.starts_with("coro.noop.frame"))
    }

    fn function_at(&self, pointer: Cell) -> Option<String> {
        let target = &self.program.targets[self.program.callee_at(pointer)? as usize];
        let clone = self.recording.and_then(|recording| recording.outline.clone_of(target.symbol));
        let name = self.name_of_symbol(clone.map_or(target.symbol, |(coroutine, _)| coroutine));
        Some(match (target.role, clone.map(|(_, role)| role)) {
            (Role::Primitive(_), _) => "the runtime".into(),
            (Role::Entrance(_, Entrance::Resume), _) | (_, Some(CloneRole::Resume)) => format!("resume {name}"),
            (Role::Entrance(_, Entrance::Destroy), _) | (_, Some(CloneRole::Destroy)) => format!("destroy {name}"),
            (Role::Entrance(_, Entrance::Retcon(at) | Entrance::Async(at)), _) => format!("{name} after suspend {at}"),
            (_, Some(CloneRole::Continuation { suspend })) => format!("{name} after suspend {suspend}"),
            _ => name,
        })
    }

    /// What is at an address, and what to call it.
    fn pointee(&self, pointer: Cell, ty: Type, is_handle: bool) -> Option<(Pointee, String)> {
        let Some(allocation) = self.machine.memory().owner(pointer) else {
            let block = Block { region: Region::Unknown, address: pointer.bits, size: 0, born: Origin::default() };
            let death = Some((Death::Freed, Origin::default()));
            let forgotten = Pointee { pointer, ty, is_handle, block, lane: None, variable: None, death };
            return has_tag(pointer.tag).then(|| (forgotten, "freed memory".into()));
        };
        let (block, module) = (Block::of(&allocation), &self.program.module);
        let (live, ended) = self.frames_around(pointer, block);
        let death = match (allocation.state, allocation.kind) {
            (State::Live, _) => None,
            (State::OutOfScope, _) => Some(Death::OutOfScope),
            (State::Dead, Kind::CoroutineLocal | Kind::ElidedFrame) => Some(Death::Destroyed),
            (State::Dead, Kind::Local) => Some(Death::Returned),
            (State::Dead, _) => Some(if ended.is_some() { Death::Destroyed } else { Death::Freed }),
        };
        let death = death.map(|death| (death, allocation.died));
        let own = module.origins.get(block.born).filter(|_| block.region != Region::Heap).and_then(|it| it.variable);
        let is_whole = |lane| self.is_start_of(lane, pointer) && size_of(self.info(), ty).is_err();
        let holder = |lane: Option<usize>| match lane {
            Some(lane) if is_whole(lane) => None,
            Some(lane) => self.holder_in_frame(lane, pointer, ty),
            None => own.map(|variable| Holder { variable, start: block.address, has_ended: false }),
        };
        // An elided frame ends while its memory lives on. A handle to it dangles, and so does any other pointer, unless
        // those bytes may belong to a variable or to an allocator's pool.
        let is_reused = || holder(live).is_some() || live.is_none() && block.region != Region::Stack;
        let ended =
            ended.filter(|&lane| death.is_some() || is_handle && self.is_start_of(lane, pointer) || !is_reused());
        let ended = ended.filter(|_| !live.is_some_and(|lane| self.is_start_of(lane, pointer)));
        let death = death.or(ended.map(|_| (Death::Destroyed, Origin::default())));

        let lane = ended.or(live);
        let (holder, is_handle) = (holder(lane), is_handle || lane.is_some_and(is_whole));
        let death = death.or(holder.filter(|it| it.has_ended).map(|_| (Death::OutOfScope, Origin::default())));
        let pointee = Pointee { pointer, ty, is_handle, block, lane, variable: holder.map(|it| it.variable), death };
        let name =
            holder.and_then(|it| self.name_in_variable(&pointee, it.variable, pointer.bits.checked_sub(it.start)?));
        let name = name.unwrap_or_else(|| self.name_of_place(&pointee));
        Some((pointee, name))
    }

    /// Such as `buf[3]`, `point.x` or `the promise of square #2`.
    fn name_in_variable(&self, pointee: &Pointee, variable: Variable, offset: u64) -> Option<String> {
        let data = &self.info().variables[variable];
        let path = self.path(data.ty, offset, pointee.ty);
        Some(match (data.role, pointee.lane) {
            (debug_info::Role::Promise, Some(lane)) => format!("promise{path} of {}", self.lane_name(lane)),
            (debug_info::Role::Compiler(what), _) => what.into(),
            (debug_info::Role::Temporary, _) => format!("the temporary {}", data.name.as_deref()?),
            _ => format!("{}{path}", data.name.as_deref()?),
        })
    }

    /// The way from an object of type `ty` to the `wanted` that lies `offset` bytes into it.
    fn path(&self, mut ty: Type, mut offset: u64, wanted: Type) -> String {
        let (info, mut path) = (self.info(), String::new());
        let wanted_size = size_of(info, wanted).unwrap_or(u64::MAX);
        for _ in 0..super::DEPTH {
            let is_there = offset == 0 && size_of(info, ty).is_ok_and(|size| size <= wanted_size);
            match info.kind_of(ty) {
                _ if is_there || self.is_from_library(ty) => break,
                TypeKind::Array { element, counts } if offset > 0 && counts.len() == 1 => {
                    let Ok(stride @ 1..) = size_of(info, *element) else { break };
                    path += &format!("[{}]", offset / stride);
                    (ty, offset) = (*element, offset % stride);
                }
                TypeKind::Struct { .. } => {
                    let holds = |field: &Field| {
                        let is_inside = |size| offset.wrapping_sub(field.offset / 8) < size;
                        !field.is_in_union && field.width.is_none() && info.size_of(field.ty).is_some_and(is_inside)
                    };
                    // A pointer to a base class points to no one member.
                    let fits = |field: &Field| size_of(info, field.ty).is_ok_and(|size| size >= wanted_size);
                    let Some(field) = info.fields(ty).into_iter().find(holds).filter(fits) else { break };
                    path += &format!(".{}", field.name);
                    (ty, offset) = (field.ty, offset - field.offset / 8);
                }
                _ => break,
            }
        }
        path
    }

    /// For an address that is in no variable of the source.
    fn name_of_place(&self, pointee: &Pointee) -> String {
        let (block, module) = (pointee.block, &self.program.module);
        if let Some(lane) = pointee.lane {
            let name = self.lane_name(lane);
            return if self.is_start_of(lane, pointee.pointer) { name.into() } else { format!("inside {name}") };
        }
        let live = self.machine.coroutine_at(pointee.pointer).filter(|_| pointee.death.is_none());
        if let Some(id) = live.filter(|&id| self.machine.coroutines()[id].frame == Some(pointee.pointer)) {
            return self.machine.name_of(id);
        }
        let global = || self.program.variable_at(block.address).filter(|&it| !module.symbol_name(it).starts_with('.'));
        match block.region {
            Region::Global | Region::Constant => global().map_or("a constant".into(), |it| self.name_of_symbol(it)),
            _ if pointee.is_handle && pointee.death.is_some() => "a destroyed coroutine".into(),
            Region::Heap if pointee.death.is_some() => "freed memory".into(),
            Region::Heap | Region::Unknown => "the heap".into(),
            Region::Stack => "a local".into(),
        }
    }
}
