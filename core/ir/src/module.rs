//! A module: its globals, and the interned tables that they point into.

use super::{
    Const, Constant, DataLayout, Function, InstData, Name, Origin, OriginData, Origins, Type, TypeData, Types, Value,
};
use crate::debug_info::DebugInfo;
use crate::diag::Span;
use crate::integer::Integer;
use cranelift_entity::{EntityRef, entity_impl};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use std::rc::Rc;
use strum::{EnumString, IntoStaticStr};

/// A global's name. It stays valid through all stages, whether or not the global exists in one.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(u32);
entity_impl!(Symbol, "symbol");

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Linkage {
    External,
    Private,
    Internal,
    AvailableExternally,
    Linkonce,
    LinkonceOdr,
    Weak,
    WeakOdr,
    Common,
    Appending,
    ExternWeak,
}

impl Linkage {
    pub fn is_local(self) -> bool {
        matches!(self, Linkage::Private | Linkage::Internal)
    }
}

/// What functions, variables and aliases have in common.
#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub name: Name,
    pub linkage: Linkage,
    /// Words such as `dso_local` and `hidden`, which only a linker minds.
    pub qualifiers: Vec<&'static str>,
    pub section: Option<Name>,
    pub align: Option<u64>,
    pub comdat: Option<Comdat>,
    /// Further options for the code generator, as they were written: `gc "shadow-stack"`, `code_model "large"`.
    pub options: Vec<Name>,
    /// Those of a variable, such as `"bss-section"`. A function keeps its own with those of its parameters.
    pub attrs: crate::AttributeSet,
    pub origin: Origin,
}

/// A group of globals, of which a linker keeps all or none.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Comdat {
    pub name: Name,
    /// How the linker chooses among the groups of this name, such as `any`.
    pub selection: &'static str,
}

impl Header {
    pub fn new(name: impl Into<Name>, linkage: Linkage, origin: Origin) -> Header {
        let (qualifiers, section, align, comdat, options, attrs) = Default::default();
        Header { name: name.into(), linkage, qualifiers, section, align, comdat, options, attrs, origin }
    }

    pub fn is_thread_local(&self) -> bool {
        self.qualifiers.contains(&"thread_local")
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub header: Header,
    pub ty: Type,
    pub constant: bool,
    /// A declaration has none.
    pub initializer: Option<Value>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Alias {
    pub header: Header,
    pub ty: Type,
    pub target: Value,
    /// Whether this is an `ifunc`. Then the target is a function that the loader calls to learn the address.
    pub is_ifunc: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Global {
    Function(Rc<Function>),
    Variable(Rc<Variable>),
    Alias(Rc<Alias>),
}

impl Global {
    pub fn header(&self) -> &Header {
        match self {
            Global::Function(function) => &function.header,
            Global::Variable(variable) => &variable.header,
            Global::Alias(alias) => &alias.header,
        }
    }

    pub fn as_function(&self) -> Option<&Rc<Function>> {
        if let Global::Function(function) = self { Some(function) } else { None }
    }

    pub fn is_declaration(&self) -> bool {
        match self {
            Global::Function(function) => function.is_declaration(),
            Global::Variable(variable) => variable.initializer.is_none(),
            Global::Alias(_) => false,
        }
    }

    /// Every operand of the body, the initializer or the alias.
    pub fn operands(&self) -> Vec<Value> {
        match self {
            Global::Function(function) => {
                let mut operands = Vec::with_capacity(2 * function.insts.len());
                function.instructions().for_each(|(_, data)| operands.extend_from_slice(&data.args));
                operands.extend([function.personality, function.prefix, function.prologue].into_iter().flatten());
                operands
            }
            Global::Variable(variable) => variable.initializer.into_iter().collect(),
            Global::Alias(alias) => vec![alias.target],
        }
    }
}

impl From<Function> for Global {
    fn from(function: Function) -> Global {
        Global::Function(Rc::new(function))
    }
}

impl From<Variable> for Global {
    fn from(variable: Variable) -> Global {
        Global::Variable(Rc::new(variable))
    }
}

#[derive(Clone)]
pub struct Module {
    pub source_filename: Option<Name>,
    pub triple: Option<Name>,
    /// The lines of `module asm`, each with its quotes.
    pub asm: Rc<[Name]>,
    /// The named metadata that a code generator minds, such as `!llvm.module.flags`, with the text of each node.
    pub settings: Rc<[(&'static str, Vec<String>)]>,
    pub types: Types,
    pub origins: Origins,
    /// What the front end knows of the source: its variables, types and scopes.
    pub debug_info: Rc<DebugInfo>,
    /// What MLIR went through to become this module. Other languages have none.
    pub front_stages: Rc<[super::FrontStage]>,
    /// The functions as Clang made them, if the module was read from C++. Its rules hold for those that are unchanged.
    pub cpp_functions: Rc<[(Symbol, Rc<Function>)]>,
    /// The compiled part of the C++ library that the program was built against, if that is at hand as IR.
    pub library: Option<Rc<Module>>,
    constants: IndexSet<Constant, FxBuildHasher>,
    symbols: IndexSet<Name, FxBuildHasher>,
    globals: FxHashMap<Symbol, Global>,
}

impl Module {
    pub fn new(target: DataLayout) -> Module {
        Module {
            source_filename: None,
            triple: None,
            asm: Rc::default(),
            settings: Rc::default(),
            types: Types::new(target),
            origins: Origins::default(),
            debug_info: Rc::default(),
            front_stages: Rc::default(),
            cpp_functions: Rc::default(),
            library: None,
            constants: IndexSet::default(),
            symbols: IndexSet::default(),
            globals: FxHashMap::default(),
        }
    }

    /// The symbol of this name, which need not be defined yet.
    pub fn symbol(&mut self, name: &str) -> Symbol {
        Symbol::new(self.symbols.get_index_of(name).unwrap_or_else(|| self.symbols.insert_full(name.into()).0))
    }

    /// A symbol that nothing uses yet, named `name` if that is free.
    pub fn fresh_symbol(&mut self, name: &str) -> Symbol {
        let numbered = (1..).map(|n| format!("{name}.{n}"));
        let free = std::iter::once(name.to_owned()).chain(numbered).find(|name| !self.symbols.contains(&name[..]));
        self.symbol(&free.expect("numbers do not run out"))
    }

    /// The symbol of the global of this name, if the module has one.
    pub fn find(&self, name: &str) -> Option<Symbol> {
        self.symbol_named(name).filter(|symbol| self.globals.contains_key(symbol))
    }

    /// The symbol of this name, if any stage has had it.
    pub fn symbol_named(&self, name: &str) -> Option<Symbol> {
        self.symbols.get_index_of(name).map(Symbol::new)
    }

    /// Whether any stage has had a global of this name.
    pub fn has_symbol(&self, name: &str) -> bool {
        self.symbols.contains(name)
    }

    pub fn symbol_name(&self, symbol: Symbol) -> &Name {
        &self.symbols[symbol.index()]
    }

    pub fn global(&self, symbol: Symbol) -> Option<&Global> {
        self.globals.get(&symbol)
    }

    pub fn function(&self, symbol: Symbol) -> Option<&Rc<Function>> {
        self.global(symbol)?.as_function()
    }

    /// The function that an operand names directly.
    pub fn function_at(&self, address: Value) -> Option<&Rc<Function>> {
        self.function(address.as_global()?)
    }

    /// The variable that an operand names directly.
    pub fn variable_at(&self, address: Value) -> Option<&Rc<Variable>> {
        if let Global::Variable(variable) = self.global(address.as_global()?)? { Some(variable) } else { None }
    }

    /// Adds, replaces or (with `None`) removes a global, and gives what was there.
    pub fn set(&mut self, symbol: Symbol, global: Option<Global>) -> Option<Global> {
        match global {
            Some(global) => self.globals.insert(symbol, global),
            None => self.globals.remove(&symbol),
        }
    }

    /// Adds or replaces a global under the name in its header.
    pub fn define(&mut self, global: impl Into<Global>) -> Symbol {
        let global = global.into();
        let symbol = self.symbol(&global.header().name);
        self.globals.insert(symbol, global);
        symbol
    }

    /// All globals, in the order that their names first appeared.
    pub fn globals(&self) -> impl Iterator<Item = (Symbol, &Global)> + '_ {
        (0..self.symbols.len()).map(Symbol::new).filter_map(|symbol| Some((symbol, self.global(symbol)?)))
    }

    /// The functions that have a body.
    pub fn definitions(&self) -> impl Iterator<Item = (Symbol, &Rc<Function>)> + '_ {
        self.globals()
            .filter_map(|(symbol, global)| Some((symbol, global.as_function().filter(|f| !f.is_declaration())?)))
    }

    pub fn intern(&mut self, constant: Constant) -> Value {
        Value::Const(Const::new(self.constants.insert_full(constant).0))
    }

    pub fn constant(&self, constant: Const) -> &Constant {
        &self.constants[constant.index()]
    }

    /// An integer of type `ty`, wrapped to its width.
    pub fn int(&self, ty: Type, value: i64) -> Value {
        Value::int(ty, self.types.int_bits(ty).unwrap_or(64), value)
    }

    /// An integer of type `ty` that may need over 64 bits, wrapped to its width.
    pub fn wide_int(&mut self, ty: Type, bits: u128) -> Value {
        let number = Integer::new(self.types.int_bits(ty).unwrap_or(128), bits).signed();
        i64::try_from(number).map_or_else(|_| self.intern(Constant::Wide(ty, number)), |small| Value::Int(ty, small))
    }

    /// An integer constant of any width, sign-extended.
    pub fn wide_value(&self, value: Value) -> Option<i128> {
        match value {
            Value::Const(constant) if let Constant::Wide(_, number) = *self.constant(constant) => Some(number),
            _ => value.as_int().map(i128::from),
        }
    }

    /// One lane of a constant vector, unless that is an expression.
    pub fn constant_lane(&self, vector: Value, index: u32) -> Option<Value> {
        match vector {
            Value::Zero(ty) => Some(self.zero(self.types.scalar(ty))),
            Value::Undef(ty) => Some(Value::Undef(self.types.scalar(ty))),
            Value::Poison(ty) => Some(Value::Poison(self.types.scalar(ty))),
            Value::Const(constant) if let Constant::Aggregate(_, lanes) = self.constant(constant) => {
                lanes.get(index as usize).copied()
            }
            _ => None,
        }
    }

    /// The integer that a constant is, or that each of its lanes is.
    pub(crate) fn splat_int(&self, value: Value) -> Option<i64> {
        value.as_int().or_else(|| {
            let first = self.constant_lane(value, 0)?;
            let lanes = self.types.lanes(self.constant_type(value))?;
            (1..lanes).all(|index| self.constant_lane(value, index) == Some(first)).then(|| first.as_int())?
        })
    }

    /// The constant whose bits are all zero.
    pub fn zero(&self, ty: Type) -> Value {
        match self.types[ty] {
            TypeData::Int(_) => Value::Int(ty, 0),
            TypeData::Float | TypeData::Double => Value::Float(ty, 0),
            _ => Value::Zero(ty),
        }
    }

    /// # Panics
    /// If `value` is a parameter or an instruction.
    pub fn constant_type(&self, value: Value) -> Type {
        match value {
            Value::Global(_) => Type::PTR,
            Value::Int(ty, _) | Value::Float(ty, _) | Value::Zero(ty) | Value::Undef(ty) | Value::Poison(ty) => ty,
            Value::Const(constant) => self.constant(constant).ty(),
            Value::Param(_) | Value::Inst(_) => panic!("{value:?} is not a constant"),
        }
    }

    pub fn type_of(&self, function: &Function, value: Value) -> Type {
        match value {
            Value::Param(index) => function.params[index as usize].ty,
            Value::Inst(inst) => function[inst].ty,
            constant => self.constant_type(constant),
        }
    }

    /// The globals that these operands name, inside constants too: each once, in order of appearance.
    pub fn symbols_in(&self, mut operands: Vec<Value>) -> Vec<Symbol> {
        let (mut symbols, mut seen) = (Vec::new(), FxHashSet::default());
        operands.reverse();
        while let Some(operand) = operands.pop() {
            match operand {
                Value::Global(symbol) if seen.insert(operand) => symbols.push(symbol),
                Value::Const(constant) if seen.insert(operand) => {
                    operands.extend(self.constant(constant).operands().iter().rev());
                }
                _ => {}
            }
        }
        symbols
    }

    /// Takes a `getelementptr` apart into a constant number of bytes and `(index, stride)` terms for the indices
    /// that are not constant. `None` if the indices do not fit the type.
    pub fn address_terms(&self, element: Type, indices: &[Value]) -> Option<(i64, Vec<(Value, u64)>)> {
        let (mut offset, mut terms, mut ty) = (0i64, Vec::new(), element);
        for (position, &index) in indices.iter().enumerate() {
            if position > 0 {
                match self.types[ty] {
                    TypeData::Array(inner, _) | TypeData::Vector(inner, _) => ty = inner,
                    _ => {
                        let (field, at) = self.types.member(ty, self.splat_int(index)?.try_into().ok()?)?;
                        (ty, offset) = (field, offset.wrapping_add(at as i64));
                        continue;
                    }
                }
            }
            let stride = self.types.layout(ty).size;
            match index.as_int() {
                Some(index) => offset = offset.wrapping_add(index.wrapping_mul(stride as i64)),
                None => terms.push((index, stride)),
            }
        }
        Some((offset, terms))
    }

    pub fn new_origin(&mut self, span: Span) -> Origin {
        self.origins.push(OriginData { span, ..OriginData::default() })
    }

    pub fn span(&self, origin: Origin) -> Span {
        self.origins[origin].span
    }

    /// The name of the source variable that the instruction or parameter of this origin was made for.
    pub fn variable_name(&self, origin: Origin) -> Option<&Name> {
        self.debug_info.variables[self.origins[origin].variable?].name.as_ref()
    }

    /// The globals that this one names.
    pub fn referred_to_by(&self, symbol: Symbol) -> Vec<Symbol> {
        self.symbols_in(self.global(symbol).map(Global::operands).unwrap_or_default())
    }

    /// Whether it has a place of its own in the text, which the runtime and the code of C++ libraries lack.
    pub fn is_own(&self, origin: Origin) -> bool {
        origin != Origin::default() && !self.origins[origin].is_borrowed
    }

    /// Where a fault in this instruction is reported. It has no such place if it is the runtime's, a C++ library's or
    /// the dispatch of a clone, and then the call that led to it is named.
    pub fn place_of(&self, data: &InstData) -> Option<Origin> {
        Some(data.blame.unwrap_or(data.origin)).filter(|&origin| self.is_own(origin))
    }
}
