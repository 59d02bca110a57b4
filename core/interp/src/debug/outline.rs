//! What a debugger knows of the program before it runs: its coroutines, and which function is a piece of which.

use coroscope_ir::analysis::{Abi, constant_offset, coroutine_id};
use coroscope_ir::debug_info::Variable;
use coroscope_ir::diag::limits;
use coroscope_ir::frame::{CloneRole, Frame, Home, InFrame, Slot};
use coroscope_ir::{Function, Inst, InstData, Module, Op, Origin, Symbol, Type, Value, View, view};
use cranelift_entity::{SecondaryMap, packed_option::PackedOption};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

pub struct Outline {
    input: Module,
    /// The function of the input that each instruction was written in.
    owners: SecondaryMap<Origin, PackedOption<Symbol>>,
    /// And the instruction that it is there.
    insts: SecondaryMap<Origin, PackedOption<Inst>>,
    /// The variables that have lifetime markers in the input.
    with_lifetime: FxHashSet<Variable>,
    pub(super) coroutines: FxHashMap<Symbol, Coroutine>,
    clones: FxHashMap<Symbol, (Symbol, CloneRole)>,
}

pub(super) struct Coroutine {
    pub abi: Abi,
    /// As its frame was laid out, if it has one.
    pub body: Rc<Function>,
    pub frame: Option<Rc<Frame>>,
    /// Whether the frame holds the values by now.
    pub is_spilled: bool,
    pub suspends: FxHashSet<Origin>,
    /// Whether the last thing that each continuation is passed is an `i1`.
    pub takes_flag: bool,
    /// The ramp's parameter that is the buffer or the context.
    pub storage: Option<Value>,
    /// For each async suspend, how its resume function finds the context.
    pub projections: Vec<Projection>,
}

/// From a parameter, add each offset but the last and load a pointer there. Then add the last.
#[derive(Clone)]
pub(super) struct Projection {
    pub param: u32,
    pub offsets: Vec<i64>,
}

impl Outline {
    pub fn new(input: Module) -> Outline {
        let (mut owners, mut insts) = (SecondaryMap::new(), SecondaryMap::new());
        let mut with_lifetime = FxHashSet::default();
        for (symbol, function) in input.definitions() {
            let started = function.instructions().filter_map(|(_, data)| Some(data.as_lifetime()?.address));
            with_lifetime.extend(started.filter_map(|local| input.origins[function.value_origin(local)].variable));
            for (inst, data) in function.instructions() {
                (owners[data.origin], insts[data.origin]) = (symbol.into(), inst.into());
            }
        }
        Outline { input, owners, insts, with_lifetime, coroutines: FxHashMap::default(), clones: FxHashMap::default() }
    }

    /// Does nothing if `body` is no coroutine's, or this one is known.
    pub fn add_coroutine(
        &mut self,
        module: &Module,
        symbol: Symbol,
        body: &Rc<Function>,
        frame: Option<&Rc<Frame>>,
        is_spilled: bool,
    ) {
        let Some((id, abi)) = coroutine_id(body).filter(|_| !self.coroutines.contains_key(&symbol)) else { return };
        let storage = match abi {
            Abi::Switch => None,
            Abi::Retcon | Abi::Once => Some(body.without_casts(view::CoroIdRetcon::of(&body[id]).buffer)),
            Abi::Async => Some(view::CoroIdAsync::of(&body[id]).context()),
        };
        let suspends = || body.calls_of(abi.suspend());
        let projections = suspends().filter(|_| abi == Abi::Async).map(|it| self.projection(module, body, it));
        let coroutine = Coroutine {
            abi,
            body: Rc::clone(body),
            frame: frame.cloned(),
            is_spilled,
            suspends: suspends().map(|suspend| body[suspend].origin).collect(),
            takes_flag: abi != Abi::Switch
                && suspends().all(|suspend| module.types.unpacked(body[suspend].ty).last() == Some(&Type::I1)),
            storage: storage.filter(|storage| matches!(storage, Value::Param(_))),
            projections: projections.collect(),
        };
        self.coroutines.insert(symbol, coroutine);
    }

    /// The copy of a clone for elided frames has that clone's role.
    pub fn add_clone(&mut self, clone: Symbol, parent: Symbol, role: CloneRole) {
        let piece = self.clones.get(&parent).copied().unwrap_or((parent, role));
        self.clones.insert(clone, piece);
    }

    /// The coroutine that a function is a clone of, and what for.
    pub(super) fn clone_of(&self, function: Symbol) -> Option<(Symbol, CloneRole)> {
        self.clones.get(&function).copied()
    }

    /// Whether a function still has the input's blocks, and each leads where it did.
    pub(super) fn has_input_shape(&self, symbol: Symbol, function: &Function) -> bool {
        self.input.function(symbol).is_some_and(|input| {
            input.order == function.order
                && input.order.iter().all(|&it| input.successors(it) == function.successors(it))
        })
    }

    pub(super) fn owner(&self, origin: Origin) -> Option<Symbol> {
        self.owners[origin].expand()
    }

    pub(super) fn has_lifetime(&self, variable: Variable) -> bool {
        self.with_lifetime.contains(&variable)
    }

    /// Whether an instruction is a copy of one of the input, and not something that a pass has made for that one.
    pub(super) fn is_from_input(&self, data: &InstData) -> bool {
        let function = self.owner(data.origin).and_then(|owner| self.input.function(owner));
        let Some((function, inst)) = function.zip(self.insts[data.origin].expand()) else { return false };
        let name = data.name.as_deref().unwrap_or_default();
        function[inst].op == data.op && name.trim_end_matches(".i") == function.value_name(inst.into())
    }

    /// Follows the projection function's result back to its parameter, as far as it is made of loads and offsets.
    fn projection(&self, module: &Module, body: &Function, suspend: Inst) -> Projection {
        let (suspend, mut offsets) = (view::CoroSuspendAsync::of(&body[suspend]), vec![0]);
        if let Some(function) = self.input.function_at(body.without_casts(suspend.projection)) {
            let result = function.instructions().find(|(_, data)| data.op == Op::Ret).map(|(_, ret)| ret);
            // Whatever an instruction is, the pointer is taken to come from its first operand.
            let steps = std::iter::successors(result, |data| function.definition(*data.args.first()?));
            for data in steps.take(limits::NESTING) {
                match data.view() {
                    View::Load(_) => offsets.insert(0, 0),
                    View::Gep(gep) => {
                        let offset = constant_offset(module, gep.element, gep.indices).unwrap_or_default();
                        offsets[0] = offset.wrapping_add(offsets[0]);
                    }
                    _ => {}
                }
            }
        }
        Projection { param: suspend.context_index() as u32, offsets }
    }
}

impl Coroutine {
    pub fn home(&self) -> Option<Home> {
        Some(self.frame.as_ref()?.home)
    }

    pub fn promise(&self) -> Option<&Slot> {
        self.frame.as_ref()?.slots.iter().find(|slot| slot.reason == InFrame::Promise)
    }

    /// What a slot's bytes are to be read as, if its size leaves no doubt of that.
    pub fn slot_type(&self, module: &Module, slot: &Slot) -> Option<Type> {
        let integer = [Type::I8, Type::I16, Type::I32, Type::I64];
        let own = match (&slot.reason, slot.holds) {
            (InFrame::ResumePointer | InFrame::DestroyPointer, _) => Some(Type::PTR),
            (_, Some(value)) => {
                Some(local_type(&self.body, value).unwrap_or_else(|| module.type_of(&self.body, value)))
            }
            (_, None) => None,
        };
        own.into_iter().chain(integer).find(|&ty| module.types.layout(ty).size == slot.size)
    }
}

/// The type of what an `alloca` holds.
pub(super) fn local_type(function: &Function, value: Value) -> Option<Type> {
    Some(function.definition(value)?.as_alloca()?.element)
}
