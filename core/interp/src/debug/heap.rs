//! The memory of a recording's present moment that belongs to no call and no frame: the heap and the global variables.

use super::show::Bytes;
use super::{Block, NamedValue, Pointee, Recording, TypedValue};
use crate::cell::Cell;
use coroscope_ir::debug_info::Type;
use coroscope_ir::sort::sort_by_rank;

impl Recording {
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

    /// The global variables that the source declares.
    pub fn globals(&self) -> impl Iterator<Item = NamedValue> {
        let (module, shower) = (&self.program.module, self.shower());
        module.globals().filter(|(_, global)| global.as_function().is_none()).filter_map(move |(symbol, global)| {
            let variable = module.origins[global.header().origin].variable?;
            let data = &module.debug_info.variables[variable];
            let is_own = data.file.is_none_or(|file| module.debug_info.files[file].is_main);
            let name = data.name.clone().filter(|_| is_own)?;
            let value = shower.typed(Bytes::At(*self.program.addresses.get(&symbol)?), data.ty);
            Some(NamedValue { name, variable: Some(variable), value })
        })
    }
}
