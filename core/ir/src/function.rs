//! Functions and their blocks. What an instruction is (the arena) is kept apart from where it sits (a block's list),
//! so an instruction keeps its [`Inst`] from stage to stage, and removing one only takes it off that list.

use super::{AttrKind, Attributes, Convention, Header, Inst, InstData, Intrinsic, Name, Origin, Type, Types, Value};
use super::{CastOp, View};
use crate::diag::{Span, limits};
use crate::marks::Marks;
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl, packed_option::PackedOption};
use rustc_hash::FxHashMap;
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Block(u32);
entity_impl!(Block, "block");

#[derive(Clone, Debug, PartialEq)]
pub struct BlockData {
    pub name: Name,
    /// Phis, then a landingpad if there is one, then the rest, and one terminator last.
    pub insts: Vec<Inst>,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Param {
    pub ty: Type,
    pub name: Option<Name>,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    pub header: Header,
    /// The function type.
    pub signature: Type,
    pub result: Type,
    pub params: Vec<Param>,
    pub convention: Convention,
    pub attrs: Attributes,
    pub personality: Option<Value>,
    /// Data that the code generator puts just before the function's entry point, and just behind it.
    pub prefix: Option<Value>,
    pub prologue: Option<Value>,
    /// The `)` that ends the parameters, behind which a fix adds an attribute.
    pub params_end: Span,
    pub insts: PrimaryMap<Inst, InstData>,
    pub blocks: PrimaryMap<Block, BlockData>,
    /// The blocks that are part of the function, the entry first. A declaration has none.
    pub order: Vec<Block>,
    /// What the source's variables are, between the instructions.
    pub marks: Marks,
}

impl Function {
    /// A declaration with unnamed parameters. Adding a block makes it a definition.
    pub fn new(header: Header, signature: Type, types: &Types) -> Function {
        let origin = header.origin;
        Function {
            header,
            signature,
            result: types.signature(signature).result,
            params: types.signature(signature).params.iter().map(|&ty| Param { ty, name: None, origin }).collect(),
            convention: Convention::Ccc,
            attrs: Attributes::default(),
            personality: None,
            prefix: None,
            prologue: None,
            params_end: Span::default(),
            insts: PrimaryMap::new(),
            blocks: PrimaryMap::new(),
            order: Vec::new(),
            marks: Marks::default(),
        }
    }

    pub fn name(&self) -> &Name {
        &self.header.name
    }

    pub fn is_declaration(&self) -> bool {
        self.order.is_empty()
    }

    pub fn has(&self, kind: AttrKind) -> bool {
        self.attrs.function().has(kind)
    }

    pub fn entry(&self) -> Block {
        self.order[0]
    }

    /// A block that is not yet in [`Function::order`].
    pub fn new_block(&mut self, name: impl Into<Name>, origin: Origin) -> Block {
        self.blocks.push(BlockData { name: name.into(), insts: Vec::new(), origin })
    }

    pub fn append_block(&mut self, name: impl Into<Name>, origin: Origin) -> Block {
        let block = self.new_block(name, origin);
        self.order.push(block);
        block
    }

    pub fn append(&mut self, block: Block, data: InstData) -> Inst {
        let inst = self.insts.push(data);
        self[block].insts.push(inst);
        inst
    }

    /// Every instruction with its block, in the order they are printed.
    pub fn placed(&self) -> impl Iterator<Item = (Block, Inst)> + '_ {
        self.order.iter().flat_map(move |&block| self[block].insts.iter().map(move |&inst| (block, inst)))
    }

    /// Every instruction, in the order they are printed.
    pub fn instructions(&self) -> impl Iterator<Item = (Inst, &InstData)> + '_ {
        self.placed().map(|(_, inst)| (inst, &self[inst]))
    }

    pub fn calls_of(&self, intrinsic: Intrinsic) -> impl Iterator<Item = Inst> + '_ {
        self.instructions().filter(move |(_, data)| data.is(intrinsic)).map(|(inst, _)| inst)
    }

    /// The instruction that computes `value`, if one does.
    pub fn definition(&self, value: Value) -> Option<&InstData> {
        value.as_inst().map(|inst| &self[inst])
    }

    /// The pointer behind any casts and zero offsets, as typed pointers needed them.
    pub fn without_casts(&self, pointer: Value) -> Value {
        let operand = |&value: &Value| match self.definition(value)?.view() {
            View::Gep(gep) if gep.has_zero_indices() => Some(gep.base),
            View::Cast(cast) if matches!(cast.op, CastOp::BitCast | CastOp::AddrSpaceCast) => Some(cast.value),
            _ => None,
        };
        // The bound is for unreachable code, where a cast may be its own operand.
        std::iter::successors(Some(pointer), operand).take(limits::NESTING).last().unwrap_or(pointer)
    }

    pub fn is_swifterror(&self, value: Value) -> bool {
        match value {
            Value::Param(index) => self.attrs.param(index as usize).has(AttrKind::SwiftError),
            Value::Inst(inst) => self[inst].flags.contains(super::Flags::SWIFTERROR),
            _ => false,
        }
    }

    pub fn terminator(&self, block: Block) -> Inst {
        *self[block].insts.last().expect("every block ends in a terminator")
    }

    /// One entry for each edge, so a block may come twice.
    pub fn successors(&self, block: Block) -> &[Block] {
        &self[self.terminator(block)].targets
    }

    pub fn phis(&self, block: Block) -> impl Iterator<Item = Inst> + '_ {
        self[block].insts.iter().copied().take_while(|&inst| self[inst].is_phi())
    }

    /// The first instruction of a block before which others may be put.
    pub fn first_movable(&self, block: Block) -> Inst {
        let insts = &self[block].insts;
        insts[insts.partition_point(|&inst| self[inst].is_phi() || self[inst].is_landingpad())]
    }

    pub fn landingpad(&self, block: Block) -> Option<Inst> {
        self[block].insts.iter().copied().find(|&inst| !self[inst].is_phi()).filter(|&inst| self[inst].is_landingpad())
    }

    /// The name of a parameter or result, without its `%`. Empty if it has none.
    pub fn value_name(&self, value: Value) -> &str {
        match value {
            Value::Param(index) => self.params[index as usize].name.as_deref(),
            Value::Inst(inst) => self[inst].name.as_deref(),
            _ => None,
        }
        .unwrap_or_default()
    }

    pub fn value_origin(&self, value: Value) -> Origin {
        match value {
            Value::Param(index) => self.params[index as usize].origin,
            Value::Inst(inst) => self[inst].origin,
            _ => Origin::default(),
        }
    }

    /// Makes the phis of `block` take from `new` what they took from `old`.
    pub fn rename_predecessor(&mut self, block: Block, old: Block, new: Block) {
        for phi in self.phis(block).collect::<Vec<_>>() {
            self[phi].targets.iter_mut().filter(|from| **from == old).for_each(|from| *from = new);
        }
    }

    /// Cuts blocks so that each instruction for which `name_after` gives a name is followed only by a jump to a new
    /// block of that name, which holds the rest. Gives the new block of each such instruction.
    pub fn split_after(
        &mut self,
        mut name_after: impl FnMut(&Function, Inst) -> Option<Name>,
    ) -> FxHashMap<Inst, Block> {
        let mut rests = FxHashMap::default();
        let mut last_piece = SecondaryMap::<Block, PackedOption<Block>>::new();
        for first in std::mem::take(&mut self.order) {
            let mut block = first;
            self.order.push(block);
            for inst in std::mem::take(&mut self[first].insts) {
                self[block].insts.push(inst);
                if let Some(name) = name_after(self, inst) {
                    let rest = self.append_block(name, self[inst].origin);
                    self.append(block, InstData::jump(rest, self[inst].origin));
                    rests.insert(inst, rest);
                    (block, last_piece[first]) = (rest, rest.into());
                }
            }
        }
        for data in self.insts.values_mut().filter(|data| data.is_phi()) {
            data.targets.iter_mut().for_each(|from| *from = last_piece[*from].expand().unwrap_or(*from));
        }
        rests
    }

    /// Puts each new block behind the one it is paired with, in the order given.
    pub fn place_after(&mut self, pairs: impl IntoIterator<Item = (Block, Block)>) {
        let mut followers = FxHashMap::<Block, Vec<Block>>::default();
        for (anchor, block) in pairs {
            followers.entry(anchor).or_default().push(block);
        }
        for block in std::mem::take(&mut self.order) {
            self.order.push(block);
            self.order.extend(followers.remove(&block).unwrap_or_default());
        }
    }
}

impl Index<Inst> for Function {
    type Output = InstData;

    fn index(&self, inst: Inst) -> &InstData {
        &self.insts[inst]
    }
}

impl IndexMut<Inst> for Function {
    fn index_mut(&mut self, inst: Inst) -> &mut InstData {
        &mut self.insts[inst]
    }
}

impl Index<Block> for Function {
    type Output = BlockData;

    fn index(&self, block: Block) -> &BlockData {
        &self.blocks[block]
    }
}

impl IndexMut<Block> for Function {
    fn index_mut(&mut self, block: Block) -> &mut BlockData {
        &mut self.blocks[block]
    }
}
