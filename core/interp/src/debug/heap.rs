//! The memory of a recording's present moment that belongs to no call: the heap, the globals, and where frames lie.

use super::show::Bytes;
use super::{Block, NamedValue, Pointee, Recording, TypedValue};
use crate::cell::Cell;
use crate::memory::Kind;
use coroscope_ir::Global;
use coroscope_ir::debug_info::Type;
use coroscope_ir::sort::sort_by_rank;

/// Whose memory holds a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameHome {
    Heap,
    /// The frame of this lane.
    Frame(usize),
    /// The call at this depth of the stack.
    Stack(usize),
    /// A call in a thread that is not running.
    Thread(crate::ThreadId),
    Global,
    /// A later stage will put it into its caller's memory.
    Elided,
}

impl Recording {
    /// The handle of a lane that has a frame.
    pub fn handle_of(&self, lane: usize) -> Option<TypedValue> {
        Some(self.shower().handle_to(lane, self.lanes.all[lane].live_frame(self.now())?))
    }

    pub fn home_of(&self, lane: usize) -> FrameHome {
        let (now, frame) = (self.now(), self.lanes.all[lane].frame.map_or(Cell::ZERO, |(_, frame)| frame));
        let Some((slot, _)) = now.memory().peek(frame) else { return FrameHome::Elided };
        let (allocation, before) = (&now.memory()[slot], frame.plus(u64::MAX));
        let outer = self.shower().frames_around(before, Block::of(allocation)).0;
        // Frames may also lie end to end, in an allocator's pool.
        let outer = outer.filter(|&outer| self.shower().frame_bytes(outer).contains(&frame.bits));
        let keeper = || {
            let (id, _) = now.coroutines().all().find(|(_, instance)| instance.locals.contains(&slot))?;
            self.lanes.all.iter().rposition(|lane| lane.instance == Some(id))
        };
        let home = match allocation.kind {
            _ if outer.is_some() => outer.map(FrameHome::Frame),
            Kind::Heap => Some(FrameHome::Heap),
            Kind::Variable | Kind::Constant => Some(FrameHome::Global),
            Kind::Local => now
                .depth_of_local(slot)
                .map(FrameHome::Stack)
                .or_else(|| now.thread_of_local(slot).map(FrameHome::Thread)),
            Kind::CoroutineLocal => keeper().map(FrameHome::Frame),
            Kind::ElidedFrame => None,
        };
        home.unwrap_or(FrameHome::Elided)
    }

    /// The live blocks, oldest first, each as the target of a pointer that has no type.
    pub fn heap(&self) -> impl ExactSizeIterator<Item = Pointee> {
        let (memory, shower) = (self.now().memory(), self.shower());
        let mut blocks: Vec<_> = memory.heap_blocks().collect();
        sort_by_rank(&mut blocks, |&slot| memory[slot].base);
        blocks.into_iter().map(move |slot| Pointee {
            pointer: memory[slot].pointer(),
            ty: Type::UNKNOWN,
            is_handle: false,
            block: Block::of(&memory[slot]),
            lane: shower.frames_around(memory[slot].pointer(), Block::of(&memory[slot])).0,
            variable: None,
            death: None,
        })
    }

    /// What a pointer points to. If it has no type, that is its whole block.
    pub fn follow(&self, pointee: &Pointee) -> TypedValue {
        let (shower, block) = (self.shower(), pointee.block);
        let start = Cell { bits: block.address, ..pointee.pointer };
        shower.numbers_in(pointee).unwrap_or_else(|| match shower.typed(Bytes::At(pointee.pointer), pointee.ty) {
            value if value.bytes.is_empty() => shower.raw(start, block.size),
            value => value,
        })
    }

    /// The global variables that the source declares, other than constants. A thread-local one is the running thread's.
    pub fn globals(&self) -> impl Iterator<Item = NamedValue> {
        let (module, shower) = (&self.program.module, self.shower());
        module.globals().filter_map(move |(symbol, global)| {
            let Global::Variable(global) = global else { return None };
            let variable = module.origins[global.header.origin].variable.filter(|_| !global.constant)?;
            let data = &module.debug_info.variables[variable];
            let is_own = !data.scope.is_some_and(|scope| module.debug_info.is_in_library(scope));
            let name = data.name.clone().filter(|name| is_own && !name.starts_with("__"))?;
            let address = *self.program.addresses.get(&symbol)?;
            let own_copy = self.program.thread_local_at(address).map(|index| self.now().own_copy(address, index));
            let value = shower.typed(Bytes::At(own_copy.unwrap_or(address)), data.ty);
            Some(NamedValue { name, variable: Some(variable), inlined: None, value })
        })
    }
}
