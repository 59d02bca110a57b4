//! Makes drafts of the ramp and the clones, by copying from the coroutine.

use super::Draft;
use crate::coro::split::attributes::{RAMP_ONLY, WHOLE_COROUTINE_ONLY};
use crate::coro::split::frame::FrameLayout;
use crate::coro::split::shape::Shape;
use crate::coro::split::spills::{Slots, Spilled};
use crate::coro::split::suspend_points::Prepared;
use coroscope_ir::analysis::graph;
use coroscope_ir::frame::InFrame;
use coroscope_ir::marks::{Mark, State, Subject};
use coroscope_ir::transform::copy::Copies;
use coroscope_ir::*;
use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

/// The coroutine with its spills, which still has its suspends and ends.
pub struct Template<'a> {
    pub symbol: Symbol,
    /// The ABI may first lower here whatever is the same in the ramp and in all clones. It must add no block.
    pub function: Function,
    /// This is the shape from step 1. Its edges still hold, but it does not know the instructions that came later.
    pub shape: &'a Shape,
    pub frame: &'a FrameLayout,
    pub slots: &'a Slots,
    first_added: Block,
    /// Where each block stands in the text, so that a clone can list its blocks in the same order.
    positions: SecondaryMap<Block, usize>,
    /// The marks that put a variable in each local.
    variables: FxHashMap<Value, Vec<Mark>>,
}

impl<'a> Template<'a> {
    pub fn new(prepared: &'a Prepared, frame: &'a FrameLayout, spilled: &'a Spilled) -> Template<'a> {
        let function = Function::clone(&spilled.function);
        let mut positions = SecondaryMap::new();
        for (position, &block) in function.order.iter().enumerate() {
            positions[block] = position;
        }
        let Prepared { symbol, ref shape, first_added, .. } = *prepared;
        let variables = function.marks.by_address();
        Template { symbol, function, shape, frame, slots: &spilled.slots, first_added, positions, variables }
    }

    /// The address of one of the fields that the ABI added.
    pub fn slot_of(&self, reason: InFrame) -> Value {
        let index = self.frame.fields.iter().position(|(_, field)| field.reason == reason);
        self.slots.addresses[index.expect("the ABI added this field")]
    }

    /// The ramp starts as a copy of the whole coroutine. Its resumed code becomes unreachable once its suspends return.
    pub fn draft_ramp(&self) -> Draft {
        let mut function = self.function.clone();
        *function.attrs.function_mut() = function.attrs.function().without(WHOLE_COROUTINE_ONLY);
        let added_blocks = function.order.iter().copied().filter(|&block| block >= self.first_added).collect();
        Draft { function, copies: None, added_blocks, entry_marks: Vec::new() }
    }

    /// An internal function with the coroutine's personality and attributes, and an empty entry block.
    pub fn empty_clone(&self, module: &Module, symbol: Symbol, signature: Type, convention: Convention) -> Function {
        let origin = self.function.header.origin;
        let Header { section, options, .. } = self.function.header.clone();
        let header =
            Header { section, options, ..Header::new(module.symbol_name(symbol).clone(), Linkage::Internal, origin) };
        let mut clone = Function::new(header, signature, &module.types);
        clone.convention = convention;
        clone.personality = self.function.personality;
        *clone.attrs.function_mut() = self.function.attrs.function().without(WHOLE_COROUTINE_ONLY).without(RAMP_ONLY);
        clone.append_block("entry", origin);
        clone
    }

    /// Copies into `clone` all that can run from the blocks `reentries` on.
    ///
    /// `frame` is the frame's address in the clone. The clone's entry block gets the slot addresses and the allocas
    /// that the copied code needs, and is left without a terminator. If the caller needs a slot's address there too, it
    /// asks for it as `wanted`, and gets back the clone's version.
    pub fn draft_clone<const N: usize>(
        &self,
        module: &Module,
        mut clone: Function,
        frame: Value,
        reentries: &[Block],
        wanted: [Value; N],
    ) -> (Draft, [Value; N]) {
        let successors = |block| self.shape.resumed_successors(block).iter().copied();
        let mut blocks: Vec<_> = graph::reachable(reentries.iter().copied(), successors).into_iter().collect();
        blocks.sort_by_key(|&block| self.positions[block]);

        let values = FxHashMap::from_iter([(self.shape.begin.into(), frame)]);
        let mut prologue = Prologue { template: self, module, values, insts: Vec::new() };
        let wanted = wanted.map(|value| prologue.provide(&mut clone, value));
        let copies = Copies::make(&self.function, &blocks, &mut clone, |clone, value| prologue.provide(clone, value));
        clone.marks.bodies = self.function.marks.bodies.clone();
        copies.copy_marks(&self.function, &mut clone, &|body| body, &|value| prologue.values.get(&value).copied());
        let entry_marks = prologue.marks(&clone, frame);
        prologue.append_to_entry(&mut clone);

        let added = blocks.iter().filter(|&&block| block >= self.first_added);
        let added_blocks = added.map(|block| copies.blocks[block]).collect();
        (Draft { function: clone, copies: Some(copies), added_blocks, entry_marks }, wanted)
    }
}

/// The start of a clone. It provides the values that the copied code uses, but that are defined outside it. After step
/// 4 these are only the frame's address, the slots' addresses, and the locals that stay on the stack.
struct Prologue<'a> {
    template: &'a Template<'a>,
    module: &'a Module,
    /// The clone's version of each such value of the template.
    values: FxHashMap<Value, Value>,
    /// The new instructions, each with the value of the template that it stands for.
    insts: Vec<(Value, Inst)>,
}

impl Prologue<'_> {
    /// Returns the clone's version of a value. It recurses only through the few instructions of one slot's address.
    fn provide(&mut self, clone: &mut Function, value: Value) -> Value {
        let template = &self.template.function;
        if let Some(&known) = self.values.get(&value) {
            return known;
        }
        let mut data = match value {
            _ if value.is_constant() => return value,
            Value::Inst(inst) if self.template.slots.insts.contains(&inst) || template[inst].as_alloca().is_some() => {
                template[inst].repeated()
            }
            Value::Param(_) if template.is_swifterror(value) => {
                let mut params = (0..clone.params.len() as u32).map(Value::Param);
                match params.find(|&param| clone.is_swifterror(param)) {
                    Some(param) => return param,
                    None => self.swifterror_alloca(value),
                }
            }
            // A token has done its work, and any other value is used only by code that is about to be cut off.
            _ => {
                let ty = self.module.type_of(template, value);
                return if ty == Type::TOKEN { Value::NONE } else { Value::Poison(ty) };
            }
        };
        for operand in &mut data.args {
            *operand = self.provide(clone, *operand);
        }
        let copy = clone.insts.push(data);
        self.insts.push((value, copy));
        self.values.insert(value, copy.into());
        copy.into()
    }

    /// The marks for the end of the entry block: where the frame is, and where the locals are that start out alive.
    fn marks(&self, clone: &Function, frame: Value) -> Vec<Mark> {
        let starts = clone.calls_of(Intrinsic::LifetimeStart);
        let started: FxHashSet<_> = starts.map(|start| view::Lifetime::of(&clone[start]).address).collect();
        let mut marks = vec![Mark::own(Subject::Frame, State::is(frame))];
        for &(original, copy) in self.insts.iter().filter(|&&(_, copy)| !started.contains(&copy.into())) {
            let variables = self.template.variables.get(&original).into_iter().flatten().filter(|it| it.body == 0);
            marks.extend(variables.filter(|_| clone[copy].as_alloca().is_some()).map(|it| it.with(State::at(copy))));
        }
        marks
    }

    /// A local to stand for the coroutine's `swifterror` parameter, in a clone that has no such parameter.
    fn swifterror_alloca(&self, param: Value) -> InstData {
        let template = &self.template.function;
        let op = Op::Alloca { element: Type::PTR, align: self.module.types.target().pointer.align };
        let alloca = InstData::new(op, Type::PTR, [Value::Int(Type::I32, 1)], template.value_origin(param));
        InstData { flags: Flags::SWIFTERROR, name: Some(template.value_name(param).into()), ..alloca }
    }

    /// The instructions go in the order in which their originals were made, and so each follows its operands.
    fn append_to_entry(mut self, clone: &mut Function) {
        self.insts.sort_by_key(|(original, _)| original.as_inst().map_or(0, Inst::as_u32));
        let entry = clone.entry();
        clone[entry].insts.extend(self.insts.into_iter().map(|(_, copy)| copy));
    }
}
