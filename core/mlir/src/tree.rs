//! The one tree for every dialect: operations hold regions, regions hold blocks, and blocks hold operations.
//!
//! A pass owns the operations that it rewrites. Values and labels are indices into [`Tables`], so they keep their
//! identity as they move. The parser limits the depth of regions, so code may recurse over them.

use super::attr::{Attr, Attrs};
use super::table::{self, Bindings, Description};
use super::types::{Signature, Type};
use coroscope_ir::diag::Span;
use coroscope_ir::{Flags, Name, Origin, OriginData};
use cranelift_entity::{PrimaryMap, entity_impl};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Value(u32);
entity_impl!(Value, "value");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Label(u32);
entity_impl!(Label, "label");

/// Among the indices of `llvm.getelementptr`, the place of one that is an operand.
pub const DYNAMIC_INDEX: i64 = i32::MIN as i64;

pub struct Module {
    pub attrs: Attrs,
    /// Functions and globals.
    pub items: Vec<Op>,
    pub tables: Tables,
}

pub struct Tables {
    pub values: PrimaryMap<Value, ValueData>,
    /// Names need not be unique, here or of values: the printer tells equal ones apart.
    pub labels: PrimaryMap<Label, Name>,
    pub origins: PrimaryMap<Origin, OriginData>,
}

#[derive(Clone)]
pub struct ValueData {
    pub ty: Type,
    pub name: Name,
    pub origin: Origin,
}

#[derive(Clone)]
pub struct Op {
    pub description: &'static Description,
    /// Without those that it passes along its edges.
    pub operands: Vec<Value>,
    pub results: Vec<Value>,
    pub attrs: Attrs,
    /// `nsw`, `exact`, `volatile` and their kin, which the generic form spells as attributes.
    pub flags: Flags,
    pub edges: Vec<Edge>,
    pub regions: Vec<Region>,
    pub origin: Origin,
}

#[derive(Clone)]
pub struct Edge {
    pub to: Label,
    pub args: Vec<Value>,
}

/// The entry block comes first.
pub type Region = Vec<Block>;

#[derive(Clone)]
pub struct Block {
    pub label: Label,
    pub args: Vec<Value>,
    pub ops: Vec<Op>,
    pub origin: Origin,
}

impl Default for Tables {
    /// The first origin is the default one, which stands for no place.
    fn default() -> Tables {
        let origins = PrimaryMap::from_iter([OriginData::default()]);
        Tables { values: PrimaryMap::new(), labels: PrimaryMap::new(), origins }
    }
}

impl Tables {
    pub fn value(&mut self, name: &str, ty: Type, origin: Origin) -> Value {
        self.values.push(ValueData { ty, name: name.into(), origin })
    }

    pub fn block(&mut self, name: &str, args: Vec<Value>, origin: Origin) -> Block {
        Block { label: self.labels.push(name.into()), args, ops: Vec::new(), origin }
    }

    pub fn origin(&mut self, span: Span) -> Origin {
        self.origins.push(OriginData { span, ..OriginData::default() })
    }

    pub fn span(&self, origin: Origin) -> Span {
        self.origins[origin].span
    }

    pub fn ty(&self, value: Value) -> &Type {
        &self.values[value].ty
    }

    pub fn types(&self, values: &[Value]) -> Vec<Type> {
        values.iter().map(|&value| self.ty(value).clone()).collect()
    }
}

impl Op {
    /// # Panics
    /// If the table has no such operation.
    pub fn new(name: &str, operands: &[Value], origin: Origin) -> Op {
        Op {
            description: table::find(name).expect("the table has this operation"),
            operands: operands.to_vec(),
            results: Vec::new(),
            attrs: Attrs::default(),
            flags: Flags::default(),
            edges: Vec::new(),
            regions: Vec::new(),
            origin,
        }
    }

    pub fn name(&self) -> &'static str {
        self.description.name
    }

    pub fn is(&self, name: &str) -> bool {
        self.name() == name
    }

    /// Makes it another operation, with the same parts.
    pub fn rename(&mut self, name: &str) {
        self.description = table::find(name).expect("the table has this operation");
    }

    /// The name of a function or a global. A list of constructors or destructors has the one that it gets in IR.
    pub fn symbol(&self) -> &str {
        match self.name() {
            "llvm.mlir.global_ctors" => "llvm.global_ctors",
            "llvm.mlir.global_dtors" => "llvm.global_dtors",
            _ => self.attrs.text("sym_name"),
        }
    }

    /// If it lists the program's constructors or destructors, the attributes that hold its three columns: the
    /// functions, their priorities and their data.
    pub fn structor_lists(&self) -> Option<[&'static str; 3]> {
        Some([self.name().strip_prefix("llvm.mlir.global_")?, "priorities", "data"])
    }

    /// The type of a function. Anything else takes and gives nothing.
    pub fn signature(&self) -> Rc<Signature> {
        self.attrs.ty("function_type").and_then(Type::signature).cloned().unwrap_or_default()
    }

    /// The blocks of its first region.
    pub fn body(&self) -> &[Block] {
        self.regions.first().map_or(&[], Vec::as_slice)
    }

    /// Whether its `passthrough` has this name, with or without a value.
    pub fn passes_through(&self, name: &str) -> bool {
        let is_name = |key: &Attr| key.as_text() == Some(name);
        self.attrs.array("passthrough").iter().any(|entry| match entry {
            Attr::Array(pair) => pair.first().is_some_and(is_name),
            _ => is_name(entry),
        })
    }

    /// Whether it calls a function or an intrinsic, and so can have `arg_attrs` and `res_attrs`.
    pub fn is_call(&self) -> bool {
        self.name().contains(".call") || self.is("llvm.invoke") || self.name().starts_with("llvm.intr.")
    }

    /// Whether it is an `llvm.call` or an `llvm.invoke` whose first operand is the callee.
    pub fn is_indirect_call(&self) -> bool {
        matches!(self.name(), "llvm.call" | "llvm.invoke") && !self.attrs.has("callee")
    }

    /// What the letters of its description stand for.
    pub fn bindings(&self, tables: &Tables) -> Bindings {
        let mut bindings = Bindings::default();
        for (patterns, values) in
            [(&self.description.operands, &self.operands), (&self.description.results, &self.results)]
        {
            patterns.iter().zip(values).for_each(|(pattern, &value)| bindings.bind(pattern, tables.ty(value)));
        }
        bindings
    }

    /// Its first operands and the rest, to be named by a pattern: `let ([value, memref], indices) = …`.
    ///
    /// # Panics
    /// If there are fewer, which the verifier rules out.
    #[track_caller]
    pub fn split_operands<const N: usize>(&self) -> ([Value; N], &[Value]) {
        let (&first, rest) = self.operands.split_first_chunk().expect("the verifier has counted the operands");
        (first, rest)
    }

    /// The operands of an `scf.parallel` with this many counters: the starts, the ends and the steps, and then the
    /// initial values of its reductions.
    pub fn parallel_operands(&self, counters: usize) -> ([&[Value]; 3], &[Value]) {
        let (bounds, initial) = self.operands.split_at(3 * counters);
        ([0, 1, 2].map(|list| &bounds[list * counters..][..counters]), initial)
    }

    /// Its operands, and then those of its edges.
    pub fn uses(&self) -> impl Iterator<Item = Value> {
        self.operands.iter().chain(self.edges.iter().flat_map(|edge| &edge.args)).copied()
    }

    /// Visits it, and then all that it holds.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Op)) {
        visit(self);
        self.regions.iter().flatten().flat_map(|block| &block.ops).for_each(|op| op.walk(visit));
    }

    pub fn walk_mut(&mut self, visit: &mut dyn FnMut(&mut Op)) {
        visit(self);
        self.regions.iter_mut().flatten().flat_map(|block| &mut block.ops).for_each(|op| op.walk_mut(visit));
    }

    /// Every value that is defined inside it.
    pub fn inner_values(&self) -> Vec<Value> {
        let mut values = Vec::new();
        self.walk(&mut |op| {
            for block in op.regions.iter().flatten() {
                values.extend(block.args.iter().chain(block.ops.iter().flat_map(|inner| &inner.results)));
            }
        });
        values
    }

    /// Replaces the values that it and all that it holds use. A chain of replacements is shortened once it is followed.
    pub fn substitute(&mut self, replaced: &mut FxHashMap<Value, Value>) {
        self.walk_mut(&mut |op| {
            for used in op.operands.iter_mut().chain(op.edges.iter_mut().flat_map(|edge| &mut edge.args)) {
                // The bound is for unreachable code, where a value may stand for itself.
                let chain = std::iter::successors(Some(*used), |value| replaced.get(value).copied());
                let chain: SmallVec<[_; 4]> = chain.take(replaced.len() + 1).collect();
                let (&last, earlier) = chain.split_last().expect("it starts with the value itself");
                replaced.extend(earlier.iter().filter(|&&value| value != last).map(|&value| (value, last)));
                *used = last;
            }
        });
    }
}

impl Block {
    pub fn edges(&self) -> &[Edge] {
        self.ops.last().map_or(&[], |terminator| &terminator.edges)
    }
}

/// Where each block stands in its region.
pub fn positions(region: &[Block]) -> FxHashMap<Label, usize> {
    region.iter().enumerate().map(|(index, block)| (block.label, index)).collect()
}
