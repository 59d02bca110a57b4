//! What a pointer points to: a function, a frame, a variable or a block of the heap, and whether that is still there.
//!
//! The interpreter tags each pointer with its allocation, and remembers where that was made and where it died. So a
//! dangling pointer is known for one, even when something else has its address by now.

use super::object::size_of;
use super::{Bytes, Shower, TypedValue};
use crate::cell::Cell;
use crate::memory::{Allocation, Kind, State, has_tag};
use crate::program::{Entrance, Role};
use coroscope_ir::analysis::Abi;
use coroscope_ir::debug_info::{self, Field, Type, TypeKind, Variable};
use coroscope_ir::frame::{CloneRole, Home, InFrame};
use coroscope_ir::{Origin, Symbol};
use coroscope_llvm as llvm;
use std::ops::Range;

/// The most bytes of an async context that come before its frame.
const CONTEXT_HEADER: u64 = 64;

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
    /// A pointer to a `base`. An object on the heap has no name, so its value stands for it.
    pub(super) fn pointer(&self, pointer: Cell, base: Type) -> TypedValue {
        let mut value = self.bare_pointer(pointer, base);
        let is_nameless = |it: &Pointee| it.block.region == Region::Heap && it.lane.is_none() && it.death.is_none();
        if value.pointee.as_ref().is_some_and(is_nameless)
            && let Ok(object) = self.object(Bytes::At(pointer), base)
            && matches!(object.kind(), TypeKind::Basic(_) | TypeKind::Enum { .. })
        {
            value.text = format!("→ {} on the heap", self.show(object).text);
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

    /// A handle to a live frame.
    pub fn handle_to(&self, lane: usize, frame: Cell) -> TypedValue {
        let value = self.handle(frame);
        let pointee = value.pointee.map(|pointee| Pointee { lane: Some(lane), death: None, ..pointee });
        TypedValue { pointee, ..TypedValue::new(format!("→ {}", self.lane_name(lane))) }
    }

    /// Under the retcon and async ABIs, a handle of Coro's points to a record that holds the frame, or leads to it.
    pub(super) fn coro_handle(&self, handle: Cell) -> TypedValue {
        let direct = self.handle(handle);
        let Some(((lanes, outline), None)) = self.coroutines.zip(direct.pointee.as_ref().map(|it| it.death)) else {
            return direct;
        };
        let words =
            (0..3).filter_map(|index| self.machine.pointer_at(handle.plus(index * self.program.pointer_bytes())));
        let lane_at = |pointer: Cell| {
            let (start, steps) = (Some(pointer).filter(|it| it.tag != 0)?.bits, self.machine.steps());
            lanes.frames_between(start, start + CONTEXT_HEADER, steps).find_map(|(address, lane)| {
                let coroutine = &outline.coroutines[&lanes.all[lane].coroutine?];
                let offset = if let Some(Home::Context { offset }) = coroutine.home() { offset } else { 0 };
                (coroutine.abi != Abi::Switch && address == start + offset).then_some(lane)
            })
        };
        // The coroutine that the handle was made for is older than those that it awaits.
        let Some(lane) = words.chain([handle]).filter_map(lane_at).min() else { return direct };
        match lanes.all[lane].live_frame(self.machine) {
            Some(frame) => self.handle_to(lane, frame),
            None => TypedValue::new(format!("{}, which is done", self.lane_name(lane))),
        }
    }

    fn name_of_symbol(&self, symbol: Symbol) -> String {
        llvm::short_name(&self.program.module, self.program.module.symbol_name(symbol))
    }

    fn lane_name(&self, lane: usize) -> &str {
        self.coroutines.map_or("", |(lanes, _)| &lanes.all[lane].name)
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

    /// libstdc++ has a frame of its own for `std::noop_coroutine`.
    pub fn is_noop(&self, pointer: Cell) -> bool {
        let is_global = self.machine.memory().owner(pointer).is_some_and(|it| it.kind == Kind::Variable);
        let global = is_global.then(|| self.program.variable_at(pointer.bits)).flatten();
        pointer.bits == self.program.noop_frame.bits
            || global.is_some_and(|it| self.program.module.symbol_name(it).contains("noop_coroutine_promise"))
    }

    fn function_at(&self, pointer: Cell) -> Option<String> {
        let target = &self.program.targets[self.program.callee_at(pointer)? as usize];
        let clone = self.coroutines.and_then(|(_, outline)| outline.clone_of(target.symbol));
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
        let holder = |lane: Option<usize>| match lane {
            Some(lane) => self.variable_in_frame(lane, pointer),
            None => own.map(|variable| (variable, block.address)),
        };
        // An elided frame ends while its memory lives on. A handle to it dangles, and so does any other pointer, unless
        // those bytes may belong to a variable or to an allocator's pool.
        let is_reused = holder(live).is_some() || live.is_none() && block.region != Region::Stack;
        let ended = ended.filter(|&lane| death.is_some() || !is_reused || is_handle && self.is_start_of(lane, pointer));
        let ended = ended.filter(|_| !live.is_some_and(|lane| self.is_start_of(lane, pointer)));
        let death = death.or(ended.map(|_| (Death::Destroyed, Origin::default())));

        let lane = ended.or(live);
        let is_whole = lane.is_some_and(|lane| self.is_start_of(lane, pointer)) && size_of(self.info(), ty).is_err();
        let holder = holder(lane).filter(|_| !is_whole);
        let variable = holder.map(|(variable, _)| variable);
        let pointee = Pointee { pointer, ty, is_handle: is_handle || is_whole, block, lane, variable, death };
        let name = holder
            .and_then(|(variable, start)| self.name_in_variable(&pointee, variable, pointer.bits.checked_sub(start)?));
        let name = name.unwrap_or_else(|| self.name_of_place(&pointee));
        Some((pointee, name))
    }

    /// The innermost live frame that has this address, and the latest frame there that has been destroyed.
    pub fn frames_around(&self, pointer: Cell, block: Block) -> (Option<usize>, Option<usize>) {
        let Some((lanes, outline)) = self.coroutines else { return (None, None) };
        let mut ended = None;
        for (_, lane) in lanes.frames_between(block.address, pointer.bits, self.machine.steps()) {
            let Some(coroutine) = lanes.all[lane].coroutine.map(|symbol| &outline.coroutines[&symbol]) else {
                continue;
            };
            if !self.frame_bytes(lane).contains(&pointer.bits) {
                continue;
            }
            if lanes.all[lane].live_frame(self.machine).is_some() {
                return (Some(lane), ended);
            }
            // Under the other ABIs the caller owns the memory, and may point to it for as long as it likes.
            let is_gone = coroutine.abi == Abi::Switch || self.locate(Bytes::At(pointer), 0).is_err();
            ended = ended.or(is_gone.then_some(lane));
        }
        (None, ended)
    }

    /// The addresses of a lane's frame. Even an empty frame has one.
    pub fn frame_bytes(&self, lane: usize) -> Range<u64> {
        let bytes = self.coroutines.and_then(|(lanes, outline)| {
            let (start, layout) =
                (lanes.all[lane].frame?.1.bits, &outline.coroutines[&lanes.all[lane].coroutine?].frame);
            Some(start..start + layout.as_ref().map_or(1, |layout| layout.size.max(1)))
        });
        bytes.unwrap_or_default()
    }

    fn is_start_of(&self, lane: usize, pointer: Cell) -> bool {
        self.frame_bytes(lane).start == pointer.bits
    }

    /// The variable whose slot has this address, and the slot's own, unless several slots share it.
    fn variable_in_frame(&self, lane: usize, pointer: Cell) -> Option<(Variable, u64)> {
        let ((lanes, outline), start) = (self.coroutines?, self.frame_bytes(lane).start);
        let coroutine = &outline.coroutines[&lanes.all[lane].coroutine?];
        let mut slots = coroutine.frame.as_ref()?.slots.iter().filter(|slot| {
            let is_in_use = coroutine.is_spilled && !slot.reason.is_bookkeeping() || slot.reason == InFrame::Promise;
            is_in_use && pointer.bits.wrapping_sub(start + slot.offset) < slot.size
        });
        let slot = slots.next().filter(|_| slots.next().is_none())?;
        Some((self.program.module.origins[slot.origin].variable?, start + slot.offset))
    }

    /// Such as `buf[3]`, `point.x` or `the promise of square #2`.
    fn name_in_variable(&self, pointee: &Pointee, variable: Variable, offset: u64) -> Option<String> {
        let data = &self.info().variables[variable];
        let path = self.path(data.ty, offset, pointee.ty);
        Some(match (data.role, pointee.lane.zip(self.coroutines)) {
            (debug_info::Role::Promise, Some((lane, (lanes, _)))) => {
                format!("promise{path} of {}", lanes.all[lane].name)
            }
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
        if let Some((lane, (lanes, _))) = pointee.lane.zip(self.coroutines) {
            let name = &lanes.all[lane].name;
            return if self.is_start_of(lane, pointee.pointer) { name.clone() } else { format!("inside {name}") };
        }
        let live = self.machine.coroutine_at(pointee.pointer).filter(|_| pointee.death.is_none());
        if let Some(id) = live.filter(|&id| self.machine.coroutines()[id].frame == Some(pointee.pointer)) {
            return self.machine.name_of(id);
        }
        let global = || self.program.variable_at(block.address).filter(|&it| !module.symbol_name(it).starts_with('.'));
        match block.region {
            Region::Global | Region::Constant => global().map_or("a constant".into(), |it| self.name_of_symbol(it)),
            Region::Heap if pointee.death.is_some() => "freed memory".into(),
            Region::Heap | Region::Unknown => "the heap".into(),
            Region::Stack => "a local".into(),
        }
    }
}
