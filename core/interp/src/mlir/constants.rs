//! Constants, and the addresses and first values of functions and globals.

use super::values::transfer;
use super::{Activation, Frame, Interpreter, Result, lacks};
use crate::cell;
use crate::cell::Cell;
use crate::memory::Kind;
use coroscope_ir as ir;
use coroscope_ir::Types;
use coroscope_mlir::attr::Attr;
use coroscope_mlir::tree::Op;
use coroscope_mlir::types::Type;
use coroscope_runtime as runtime;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Symbols<'s> {
    addresses: FxHashMap<&'s str, Cell>,
    functions: FxHashMap<u64, &'s Op>,
}

impl<'s> Symbols<'s> {
    /// There is none of a variable that the library defines.
    pub fn address(&self, name: &str) -> Option<Cell> {
        self.addresses.get(name).copied()
    }

    pub fn function_at(&self, pointer: Cell) -> Option<&'s Op> {
        self.functions.get(&pointer.bits).copied().filter(|_| pointer.tag != 0 && pointer.unset == 0)
    }
}

/// Whether it is a variable that the program leaves to the library.
pub(super) fn is_external_variable(item: &Op) -> bool {
    item.is("llvm.mlir.global")
        && item.body().is_empty()
        && !item.attrs.has("value")
        && matches!(item.attrs.text("linkage"), "" | "external" | "extern_weak")
}

impl<'s> Interpreter<'s> {
    pub(super) fn place_symbols(&mut self) -> Result {
        let is_library = runtime::library_names();
        for item in self.stage.module.items.iter().filter(|item| !is_external_variable(item)) {
            self.origin = item.origin;
            if item.symbol().starts_with("llvm.global_") || item.attrs.text("section").contains("_array") {
                return Err(lacks("constructors and destructors of the whole program"));
            }
            if item.is("llvm.mlir.alias") {
                return Err(lacks("a program with an alias"));
            }
            if !item.body().is_empty() && item.symbol() != "main" && is_library(item.symbol()) {
                self.note_open_choice("whether the C library uses this definition or its own");
            }
            let address = if item.name().ends_with(".func") {
                let address = self.allocate(Kind::Constant, 1, 1)?;
                self.symbols.functions.insert(address.bits, item);
                address
            } else {
                self.place_variable(item)?
            };
            self.symbols.addresses.insert(item.symbol(), address);
        }
        Ok(())
    }

    fn place_variable(&mut self, item: &'s Op) -> Result<Cell> {
        let (ty, value) = match (item.attrs.ty("global_type"), item.attrs.ty("type")) {
            (Some(ty), _) => (self.in_memory(ty), item.attrs.get("value")),
            (None, memref) => {
                let memref = memref.expect("a global has a type");
                let element = self.in_memory(memref.element().expect("a memref has elements"));
                (self.types.array(element, memref.count().unwrap_or(0)), item.attrs.get("initial_value"))
            }
        };
        let mut innermost = std::iter::successors(Some(ty), |&ty| Some(self.types.member(ty, 0)?.0));
        if innermost.any(|ty| self.types.is_bit_packed(ty)) {
            return Err(lacks("a program with a global vector of less than whole bytes"));
        }
        let (layout, alignment) = (self.types.layout(ty), item.attrs.int("alignment").unwrap_or(0) as u64);
        let kind = if item.attrs.has("constant") { Kind::Constant } else { Kind::Variable };
        let address = self.allocate(kind, layout.size, layout.align.max(alignment))?;

        let memory = self.host.lend_memory();
        let cells = memory.cells_mut(memory.tagged(address).expect("it was just allocated"));
        match (value, item.body().first().map(|block| &block.ops[..])) {
            // A large array is written so, and must not become one value.
            (_, Some([only, _])) if only.is("llvm.mlir.undef") || only.is("llvm.mlir.poison") => {}
            (_, Some([only, _])) if only.is("llvm.mlir.zero") => cells.fill(Cell::ZERO),
            (_, Some(_)) => {
                let ty = item.attrs.ty("global_type").expect("only a global of the `llvm` dialect has a region");
                self.stack.extend([Frame::Initialiser(address, ty), Frame::Activation(Activation::default())]);
                self.enter(item, 0, Vec::new());
            }
            (Some(Attr::Unit), None) => {}
            (None, None) if item.is("llvm.mlir.global") && item.attrs.text("linkage") != "common" => {}
            (value, None) => {
                cells.fill(Cell::ZERO);
                value.into_iter().for_each(|value| write(&self.types, cells, 0, ty, value));
            }
        }
        Ok(address)
    }

    /// Gives a global its first value, even if it is a constant.
    pub(super) fn initialise(&mut self, address: Cell, ty: &Type, value: &[Cell]) -> Result {
        let (bytes, memory) = (self.bytes_of(ty), self.host.lend_memory());
        transfer((memory.cells_mut(memory.tagged(address).expect("a global stays")), 0), (value, 0), bytes);
        Ok(())
    }

    fn address_of(&mut self, op: &'s Op, name: &str) -> Result {
        let item = self.items[name];
        if item.attrs.text("linkage") == "extern_weak" {
            self.note_open_choice("whether a weak symbol is defined");
        }
        let Some(address) = self.symbols.address(name) else { return self.ask_library(op, item.origin, Vec::new()) };
        self.give(op, address);
        Ok(())
    }

    pub(super) fn constant(&mut self, op: &'s Op) -> Result {
        let (result, value) = (op.results[0], op.attrs.get("value").filter(|_| op.name().ends_with(".constant")));
        let row = match value {
            _ if op.is("func.constant") => return self.address_of(op, op.attrs.text("value")),
            _ if op.is("llvm.mlir.addressof") => return self.address_of(op, op.attrs.text("global_name")),
            Some(&Attr::Int(number, _)) => {
                self.set_integer(result, number);
                return Ok(());
            }
            _ => {
                let ty = self.in_memory(self.ty(result));
                let is_unset = op.is("llvm.mlir.undef") || op.is("llvm.mlir.poison");
                let mut row =
                    self.filled(if is_unset { Cell::UNSET } else { Cell::ZERO }, self.types.store_size(ty))?;
                value.into_iter().for_each(|value| write(&self.types, &mut row, 0, ty, value));
                row
            }
        };
        self.set(result, row);
        Ok(())
    }
}

/// Writes a constant over zeros. The verifier has seen that it fits the type.
fn write(types: &Types, cells: &mut [Cell], offset: u64, ty: ir::Type, value: &Attr) {
    let bits = match value {
        _ if value.is_zero() => return,
        Attr::Int(number, _) => *number as u128 & u128::MAX >> (128 - types.int_bits(ty).unwrap_or(128)),
        Attr::Float(number, _) => ir::stored_float(ty, number.to_bits()).into(),
        Attr::Str(bytes) => {
            return (offset..)
                .zip(&**bytes)
                .for_each(|(at, &byte)| cell::write(cells, at, 1, Cell::known(byte.into())));
        }
        Attr::Array(values) => {
            let values = members(types, ty).zip(&**values);
            return values.for_each(|((member, at), value)| write(types, cells, offset + at, member, value));
        }
        Attr::Dense(elements, _) => return write_dense(types, cells, offset, ty, &mut elements.iter().cycle()),
        _ => return,
    };
    let halves = [Cell::known(bits as u64), Cell::known((bits >> 64) as u64)];
    transfer((cells, offset), (&halves, 0), types.store_size(ty));
}

fn write_dense(
    types: &Types,
    cells: &mut [Cell],
    offset: u64,
    ty: ir::Type,
    elements: &mut dyn Iterator<Item = &Attr>,
) {
    if types.member_count(ty).is_some() {
        members(types, ty).for_each(|(member, at)| write_dense(types, cells, offset + at, member, elements));
    } else if let Some(element) = elements.next() {
        write(types, cells, offset, ty, element);
    }
}

/// The type and the offset of each member.
fn members(types: &Types, ty: ir::Type) -> impl Iterator<Item = (ir::Type, u64)> {
    (0..).map_while(move |index| types.member(ty, index))
}
