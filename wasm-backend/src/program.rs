//! The module as a whole: its imports, memory, table and functions, which [`compile`] puts together.

use crate::encode::{Placed, encode};
use crate::image::{Image, MEMORY_END, SLOTS_PER_FUNCTION, STACK_TOP};
use crate::leaves::{Leaf, container, leaves};
use crate::machine::{Body, Builder, Exit, Instr, Val};
use crate::refusal::{EngineLimit, Refusal, Result};
use crate::sections::{Code, FunctionIndex, GlobalIndex, Sections, TAG, TypeIndex};
use crate::select::{Guards, select};
use crate::wasm::{Extent, Site, Wasm};
use crate::{primitives, prune::prune, reducible::make_reducible};
use coroscope_ir::diag::{Diagnostic, limits};
use coroscope_ir::sort::sort_by_rank;
use coroscope_ir::{Function, Module, Origin, Symbol, Type};
use rustc_hash::FxHashMap;
use wasm_encoder::ValType::{self, I32};

pub const PAGE_BYTES: u64 = 64 << 10;

/// Compiles a linked module. The errors are the first of each function that has one.
pub fn compile(module: &Module, entry: Symbol, guards: Guards) -> std::result::Result<Wasm, Vec<Diagnostic>> {
    let mut program = Program::new(module, Image::new(module).map_err(|error| vec![error])?, guards);
    let functions: Vec<_> =
        module.globals().filter_map(|(symbol, global)| Some((symbol, global.as_function()?))).collect();
    let mut errors: Vec<_> = functions.iter().filter_map(|(symbol, f)| program.declare(*symbol, f).err()).collect();
    if errors.is_empty() {
        errors.extend(functions.iter().filter_map(|(symbol, function)| program.define(*symbol, function).err()));
        errors.extend(program.fill_table().err());
        errors.extend(program.fill_memory().err());
    }
    if !errors.is_empty() {
        sort_by_rank(&mut errors, |error| error.span.start.into());
        errors.dedup();
        errors.truncate(limits::DIAGNOSTICS);
        return Err(errors);
    }
    Ok(program.finish(entry))
}

pub struct Program<'a> {
    pub module: &'a Module,
    pub image: Image<'a>,
    pub guards: Guards,
    sections: Sections,
    /// The type of a pointer.
    pub pointer: ValType,
    pub stack_pointer: GlobalIndex,
    pub fd_write: FunctionIndex,
    pub proc_exit: FunctionIndex,
    /// The messages of [`Trap::Unsupported`](crate::Trap::Unsupported).
    pub unsupported: Vec<String>,
    functions: FxHashMap<Symbol, FunctionIndex>,
    exception: Option<GlobalIndex>,
    /// By the address of the typeinfo.
    type_ids: FxHashMap<u64, u64>,
    /// The instructions of each function that has been compiled.
    placed: Vec<(FunctionIndex, Vec<Placed>)>,
}

/// The leaves of a function type, without their offsets.
#[derive(PartialEq, Eq)]
pub struct Signature {
    params: Vec<Leaf>,
    results: Vec<Leaf>,
}

impl Signature {
    pub fn is_empty(&self) -> bool {
        self.params.is_empty() && self.results.is_empty()
    }
}

impl<'a> Program<'a> {
    fn new(module: &'a Module, image: Image<'a>, guards: Guards) -> Program<'a> {
        let mut sections = Sections::default();
        sections.add_memory(image.heap_start.div_ceil(PAGE_BYTES)..MEMORY_END / PAGE_BYTES);
        Program {
            module,
            image,
            guards,
            pointer: container(module.types.target().pointer.size as u32 * 8),
            stack_pointer: sections.add_global("__stack_pointer", Val::i32(STACK_TOP)),
            fd_write: sections.import_from_wasi("fd_write", &[I32; 4], &[I32]),
            proc_exit: sections.import_from_wasi("proc_exit", &[I32], &[]),
            sections,
            functions: FxHashMap::default(),
            unsupported: Vec::new(),
            exception: None,
            type_ids: FxHashMap::default(),
            placed: Vec::new(),
        }
    }

    pub fn signature(&self, ty: Type) -> Result<Signature> {
        let flattened = |types: &[Type]| -> Result<Vec<Leaf>> {
            let each = types.iter().map(|&ty| leaves(self.module, ty)).collect::<Result<Vec<_>>>()?;
            Ok(each.into_iter().flatten().map(|leaf| Leaf { offset: 0, ..leaf }).collect())
        };
        let signature = self.module.types.signature(ty);
        let params = flattened(&signature.params)?;
        EngineLimit::PARAMS.check(params.len())?;
        Ok(Signature { params, results: flattened(&[signature.result])? })
    }

    pub fn wasm_type(&mut self, signature: &Signature) -> TypeIndex {
        self.sections.ty(&val_types(&signature.params), &val_types(&signature.results))
    }

    pub fn function(&self, symbol: Symbol) -> Result<FunctionIndex> {
        let refusal = || Refusal::unsupported(format_args!("`{}`", self.module.symbol_name(symbol)));
        let help = "coroscope does not know this intrinsic: it can lower code that calls it, but not run it";
        self.functions.get(&symbol).copied().ok_or_else(|| refusal().with_help(help))
    }

    pub fn new_global(&mut self, name: &str, initial: Val) -> GlobalIndex {
        self.sections.add_global(name, initial)
    }

    /// The global that holds the exception in flight. It does not travel in the tag, so that any label can serve as a
    /// handler. Both are made on first use, so that a program without exceptions also runs in an engine without them.
    pub fn exception(&mut self) -> GlobalIndex {
        *self.exception.get_or_insert_with(|| {
            self.sections.add_tag();
            self.sections.add_global("__exception", Val::new(self.pointer, 0))
        })
    }

    pub fn throw(&mut self, b: &mut Builder, exception: Val) {
        b.perform(Instr::GlobalSet(self.exception()), &[exception]);
        b.perform(Instr::Throw(TAG), &[]);
    }

    pub fn type_id(&mut self, typeinfo: u64) -> u64 {
        let next = self.type_ids.len() as u64 + 1;
        *self.type_ids.entry(typeinfo).or_insert(next)
    }

    /// A trap in the code of a C++ header is blamed on its caller, as one in the runtime is.
    fn own(&self, origin: Origin) -> Origin {
        if self.module.is_own(origin) { origin } else { Origin::default() }
    }

    /// Gives a function its index, so that calls can name it before it is compiled.
    fn declare(&mut self, symbol: Symbol, function: &Function) -> std::result::Result<(), Diagnostic> {
        if function.is_declaration() && primitives::find(function.name()).is_none() {
            return Ok(());
        }
        let span = self.module.span(function.header.origin);
        let signature = self.signature(function.signature).map_err(|refusal| refusal.at(span))?;
        let ty = self.wasm_type(&signature);
        self.functions.insert(symbol, self.sections.declare(function.name(), ty));
        Ok(())
    }

    fn define(&mut self, symbol: Symbol, function: &'a Function) -> std::result::Result<(), Diagnostic> {
        let Some(&id) = self.functions.get(&symbol) else { return Ok(()) };
        let body = match primitives::find(function.name()).filter(|_| function.is_declaration()) {
            Some(primitive) => primitives::build(self, primitive),
            None => select(self, function)?,
        };
        self.set_body(id, body).map_err(|refusal| refusal.at(self.module.span(function.header.origin)))
    }

    fn set_body(&mut self, id: FunctionIndex, mut body: Body) -> Result<()> {
        prune(&mut body);
        make_reducible(&mut body);
        if body.nodes.values().any(|node| node.exit == Exit::Invoke) {
            // A handler names the tag, even if nothing throws.
            self.exception();
        }
        let (code, placed) = encode(&body, !self.sections.type_of(id).results().is_empty())?;
        EngineLimit::CODE.check(code.function.byte_len())?;
        self.sections.define(id, code);
        self.placed.push((id, placed));
        Ok(())
    }

    /// A function fills both its slots, unless it is a `void ()`. libstdc++ calls one of those as a `void (ptr)`, so
    /// the slot at its address holds an adapter of that type, and calls that pass nothing use the slot behind.
    fn fill_table(&mut self) -> std::result::Result<(), Diagnostic> {
        let mut slots = Vec::new();
        for symbol in self.image.table.clone() {
            let header = self.module.global(symbol).expect("the table lists functions").header();
            let function = self.function(symbol).map_err(|refusal| refusal.at(self.module.span(header.origin)))?;
            let ty = self.sections.type_of(function);
            let is_bare = ty.params().is_empty() && ty.results().is_empty();
            slots.extend([if is_bare { self.adapter(function, &header.name) } else { function }, function]);
        }
        self.sections.add_table(SLOTS_PER_FUNCTION, slots);
        Ok(())
    }

    fn adapter(&mut self, function: FunctionIndex, name: &str) -> FunctionIndex {
        let ty = self.sections.ty(&[self.pointer], &[]);
        let adapter = self.sections.declare(&format!("{name}.adapter"), ty);
        self.sections.define(adapter, Code::of(&[Instr::Call(function)]));
        adapter
    }

    fn fill_memory(&mut self) -> std::result::Result<(), Diagnostic> {
        for (address, bytes) in self.image.segments()? {
            self.sections.add_data(address, bytes);
        }
        Ok(())
    }

    fn finish(mut self, entry: Symbol) -> Wasm {
        let (bytes, bodies) = std::mem::take(&mut self.sections).finish(self.functions[&entry]);
        let mut sites = FxHashMap::default();
        for (id, instructions) in &self.placed {
            sites.extend(instructions.iter().map(|&Placed { offset, origin, trap }| {
                let site = Site { origin: self.own(origin), span: self.module.span(origin), trap };
                (bodies[*id as usize].start + offset, site)
            }));
        }
        let mut functions = FxHashMap::default();
        for (symbol, global) in self.module.globals() {
            let Some(&id) = self.functions.get(&symbol) else { continue };
            let (bytes, origin) = (bodies[id as usize].clone(), global.header().origin);
            let extent = Extent { bytes, origin: self.own(origin), span: self.module.span(origin) };
            functions.insert(global.header().name.to_string(), extent);
        }
        Wasm::new(bytes, sites, functions, self.unsupported)
    }
}

fn val_types(leaves: &[Leaf]) -> Vec<ValType> {
    leaves.iter().map(|leaf| leaf.ty).collect()
}
