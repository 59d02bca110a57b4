//! The parts of a WebAssembly module as they are gathered, and their bytes in the order that the format asks for.
//!
//! The module has one memory, one table and at most one tag, so each of those has index 0.

use crate::machine::{Instr, Val};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::ops::Range;
use wasm_encoder::*;

pub const MEMORY: u32 = 0;
pub const TABLE: u32 = 0;
pub const TAG: u32 = 0;

pub type FunctionIndex = u32;
pub type GlobalIndex = u32;
pub type TypeIndex = u32;

/// A function's body.
pub struct Code {
    pub function: Function,
    /// Of its parameters and then its locals.
    pub names: NameMap,
}

#[derive(Default)]
pub struct Sections {
    types: IndexSet<FuncType, FxBuildHasher>,
    imports: ImportSection,
    /// The imported ones come first, and have no code.
    functions: Vec<(TypeIndex, Option<Code>)>,
    function_names: NameMap,
    tables: TableSection,
    memories: MemorySection,
    tags: TagSection,
    globals: GlobalSection,
    global_names: NameMap,
    elements: ElementSection,
    data: DataSection,
}

impl Sections {
    pub fn ty(&mut self, params: &[ValType], results: &[ValType]) -> TypeIndex {
        self.types.insert_full(FuncType::new(params.iter().copied(), results.iter().copied())).0 as u32
    }

    pub fn type_of(&self, function: FunctionIndex) -> &FuncType {
        &self.types[self.functions[function as usize].0 as usize]
    }

    /// Must come before any other function is declared.
    pub fn import_from_wasi(&mut self, name: &str, params: &[ValType], results: &[ValType]) -> FunctionIndex {
        let ty = self.ty(params, results);
        self.imports.import("wasi_snapshot_preview1", name, EntityType::Function(ty));
        self.declare(&format!("wasi.{name}"), ty)
    }

    pub fn declare(&mut self, name: &str, ty: TypeIndex) -> FunctionIndex {
        let index = self.functions.len() as u32;
        self.functions.push((ty, None));
        self.function_names.append(index, name);
        index
    }

    pub fn define(&mut self, function: FunctionIndex, code: Code) {
        self.functions[function as usize].1 = Some(code);
    }

    pub fn add_global(&mut self, name: &str, initial: Val) -> GlobalIndex {
        let index = self.globals.len();
        self.globals.global(GlobalType { val_type: initial.ty, mutable: true, shared: false }, &constant(initial));
        self.global_names.append(index, name);
        index
    }

    pub fn add_tag(&mut self) {
        let func_type_idx = self.ty(&[], &[]);
        self.tags.tag(TagType { kind: TagKind::Exception, func_type_idx });
    }

    pub fn add_memory(&mut self, pages: Range<u64>) {
        let (minimum, maximum) = (pages.start, Some(pages.end));
        self.memories.memory(MemoryType { minimum, maximum, memory64: false, shared: false, page_size_log2: None });
    }

    pub fn add_data(&mut self, address: u64, bytes: Vec<u8>) {
        self.data.active(MEMORY, &constant(Val::i32(address)), bytes);
    }

    /// The slots before `first` stay null.
    pub fn add_table(&mut self, first: u64, functions: Vec<FunctionIndex>) {
        let (element_type, minimum) = (RefType::FUNCREF, first + functions.len() as u64);
        self.tables.table(TableType { element_type, minimum, maximum: Some(minimum), table64: false, shared: false });
        self.elements.active(None, &constant(Val::i32(first)), Elements::Functions(functions.into()));
    }

    /// Gives the module, and for each function where its body lies in it.
    pub fn finish(self, start: FunctionIndex) -> (Vec<u8>, Vec<Range<usize>>) {
        let (mut types, mut functions, mut code) = (TypeSection::new(), FunctionSection::new(), CodeSection::new());
        let (mut bodies, mut local_names) = (vec![0..0; self.functions.len()], IndirectNameMap::new());
        self.types.iter().for_each(|ty| types.ty().func_type(ty));
        for (index, (ty, body)) in self.functions.iter().enumerate() {
            let Some(Code { function, names }) = body else { continue };
            functions.function(*ty);
            code.function(function);
            local_names.append(index as u32, names);
            bodies[index] = code.byte_len() - function.byte_len()..code.byte_len();
        }
        let mut exports = ExportSection::new();
        exports.export("_start", ExportKind::Func, start).export("memory", ExportKind::Memory, MEMORY);
        let mut names = NameSection::new();
        names.functions(&self.function_names);
        names.locals(&local_names);
        names.globals(&self.global_names);

        let mut module = Module::new();
        module.section(&types).section(&self.imports).section(&functions).section(&self.tables).section(&self.memories);
        // An engine without exceptions refuses this section even if it is empty.
        if !self.tags.is_empty() {
            module.section(&self.tags);
        }
        module.section(&self.globals).section(&exports).section(&self.elements).section(&code);
        let code_start = module.len() - code.byte_len();
        module.section(&self.data).section(&names);
        (module.finish(), bodies.into_iter().map(|body| code_start + body.start..code_start + body.end).collect())
    }
}

impl Code {
    /// A body that has no locals.
    pub fn of(instructions: &[Instr]) -> Code {
        let mut function = Function::new([]);
        instructions.iter().chain([&Instr::End]).for_each(|instruction| _ = function.instruction(instruction));
        Code { function, names: NameMap::new() }
    }
}

fn constant(value: Val) -> ConstExpr {
    ConstExpr::extended([value.literal()])
}
