//! Turns a function into a [`Body`]. This file has the registers, the edges and the plain instructions.

mod call;
mod contract;
mod coroutine;
mod effects;
mod intrinsic;
mod landmarks;
mod returns;
mod temporaries;
mod threads;

pub(super) use contract::contract_of;

use super::arithmetic::Number;
use super::cell::Cell;
use super::code::*;
use super::program::{Callee, Entrance, Program, Role};
use coroscope_ir::*;
use coroscope_runtime::lane_number;
use cranelift_entity::SecondaryMap;
use landmarks::Landmarks;
use rustc_hash::FxHashMap;

/// The largest value that registers hold, and the most registers in one function.
const VALUE_BYTES: u64 = 1 << 20;
const REGISTERS: u64 = 1 << 22;

pub(super) fn body(program: &Program, callee: Callee) -> Body {
    let function = program.function(callee);
    let mut decoder = Decoder {
        program,
        module: &program.module,
        function,
        callee,
        body: Body::default(),
        edges: FxHashMap::default(),
        begins: FxHashMap::default(),
        is_cpp: program.is_as_clang_made(callee),
        landmarks: None,
        block: Block::from_u32(0),
        origin: Origin::default(),
        fault_place: Origin::default(),
    };
    let name = || coroscope_llvm::label(&program.module, function.name());
    match program.targets[callee as usize].role {
        Role::Entrance(_, Entrance::Async(_)) => decoder.async_entrance(),
        _ if function.is_declaration() => decoder.refuse(format!("`{}` cannot be run", name())),
        _ if decoder.is_too_large() => decoder.refuse(format!("`{}` has values too large to run", name())),
        _ => decoder.function(),
    }
    decoder.body
}

struct Decoder<'a> {
    program: &'a Program,
    module: &'a Module,
    function: &'a Function,
    callee: Callee,
    body: Body,
    edges: FxHashMap<(Block, Block), Label>,
    /// The `coro.begin` of each id, of which there are many once ramps are inlined.
    begins: FxHashMap<Value, Inst>,
    /// Whether the lifetimes of C++ apply.
    is_cpp: bool,
    landmarks: Option<Landmarks>,
    /// Of the instruction at hand.
    block: Block,
    origin: Origin,
    fault_place: Origin,
}

impl Decoder<'_> {
    fn is_too_large(&self) -> bool {
        let size = |value| self.module.types.store_size(self.type_of(value));
        let results = self.function.placed().map(|(_, inst)| Value::Inst(inst));
        let defined = (0..self.function.params.len() as u32).map(Value::Param).chain(results);
        let mut operands = self.function.instructions().flat_map(|(_, data)| &data.args);
        defined.map(size).fold(0, u64::saturating_add) > REGISTERS * 8 || operands.any(|&it| size(it) > VALUE_BYTES)
    }

    fn function(&mut self) {
        let function = self.function;
        let params: Vec<_> = (0..function.params.len() as u32).map(|index| self.row(Value::Param(index))).collect();
        self.begins = function
            .calls_of(Intrinsic::CoroBegin)
            .map(|begin| (view::CoroBegin::of(&function[begin]).id, begin))
            .collect();
        self.landmarks = self.find_coroutine();
        self.parameters(&params);
        self.open_effects();
        let mut starts = SecondaryMap::new();
        for &block in &function.order {
            (self.block, starts[block]) = (block, self.body.steps.len() as u32);
            for &inst in &function[block].insts {
                self.origin = function[inst].origin;
                self.fault_place = self.module.place_of(&function[inst]).unwrap_or_default();
                let first = self.body.steps.len();
                self.body.lines.extend(function[inst].begins.iter().map(|&start| (first as u32, start)));
                self.instruction(inst, &function[inst]);
                self.body.starts.get_mut(first).into_iter().for_each(|start| *start = inst.into());
            }
        }
        for (&(_, block), &label) in &self.edges {
            self.body.edges[label as usize].step = starts[block];
        }
    }

    fn instruction(&mut self, inst: Inst, data: &InstData) {
        if self.program.has_threads {
            self.prepare_for_threads(data);
        }
        if self.is_cpp {
            self.renew_locals(data);
            self.note_return(data);
        }
        self.note_status(data);
        self.operation(inst, data);
        if self.is_cpp {
            self.end_temporary(data);
        }
        if let Some(invoke) = data.as_invoke() {
            let normal = self.edge(self.block, invoke.normal);
            self.emit(Step::Jump(normal));
        }
    }

    /// The status that `main` gives is used only later, by code that has no place.
    fn note_status(&mut self, data: &InstData) {
        let is_computed = data.as_ret().and_then(|ret| ret.value).is_some_and(|status| status.as_int().is_none());
        let may_return = data.as_call().is_some_and(|call| matches!(call.site.tail, Some(Tail::Tail | Tail::MustTail)));
        if (is_computed || may_return) && matches!(&**self.function.name(), "main" | "__main_argc_argv") {
            self.emit(Step::GivesStatus);
        }
    }

    /// Most operations are one step. The others emit their own, and return early.
    fn operation(&mut self, inst: Inst, data: &InstData) {
        let (row, width) = (self.row(inst.into()), self.program.width(data.ty));
        let to = row.first;
        let step = match data.view() {
            View::Binary(view::Binary { op, left, right }) => {
                Step::Binary { op, flags: data.flags, width, to, left: self.reg(left), right: self.reg(right) }
            }
            View::FNeg(fneg) => {
                let (value, sign) = (self.reg(fneg.value), self.known(1 << (width - 1)));
                return self.binary(BinaryOp::Xor, width, to, value, sign);
            }
            View::ICmp(view::ICmp { predicate, left, right }) => Step::Compare {
                predicate,
                width: self.width_of(left),
                to,
                left: self.reg(left),
                right: self.reg(right),
            },
            View::FCmp(view::FCmp { predicate, left, right }) => {
                let width = self.width_of(left);
                Step::CompareFloats { predicate, width, to, left: self.reg(left), right: self.reg(right) }
            }
            View::Cast(view::Cast { op: CastOp::BitCast | CastOp::AddrSpaceCast, value }) => {
                Step::Move { to: row, from: self.reg(value) }
            }
            View::Cast(view::Cast { op, value }) => {
                Step::Cast { op, from_width: self.width_of(value), width, to, from: self.reg(value) }
            }
            View::Select(view::Select { condition, if_true, if_false }) => {
                Step::Select { to: row, test: self.reg(condition), yes: self.reg(if_true), no: self.reg(if_false) }
            }
            View::Freeze(freeze) => Step::Freeze { to: row, from: self.reg(freeze.value) },
            View::Phi(_) => return self.phi(row, data),
            View::ExtractValue(extract) => {
                let (offset, bytes) = self.member(self.type_of(extract.aggregate), extract.indices);
                Step::Extract { to, whole: self.reg(extract.aggregate), offset, bytes }
            }
            View::InsertValue(insert) => {
                let ((offset, bytes), from) = (self.member(data.ty, insert.indices), self.reg(insert.aggregate));
                self.emit(Step::Move { to: row, from });
                Step::Insert { whole: to, from: self.reg(insert.value), offset, bytes }
            }
            View::ExtractElement(view::ExtractElement { vector, index }) => {
                let (offset, bytes) = self.member(self.type_of(vector), &[lane_number(index)]);
                Step::Extract { to, whole: self.reg(vector), offset, bytes }
            }
            View::InsertElement(view::InsertElement { vector, value, index }) => {
                let ((offset, bytes), from) = (self.member(data.ty, &[lane_number(index)]), self.reg(vector));
                self.emit(Step::Move { to: row, from });
                Step::Insert { whole: to, from: self.reg(value), offset, bytes }
            }
            View::Alloca(alloca) => Step::Alloca(self.local(to, alloca, data.flags)),
            View::Load(load) => {
                let address = self.reg(load.address);
                return self.load(to, address, data.ty, load.access.align);
            }
            View::Store(store) => {
                self.note_ordered_store(store, data.flags);
                let (from, address) = (self.reg(store.value), self.reg(store.address));
                return self.store(from, address, self.type_of(store.value), store.access.align);
            }
            View::Gep(gep) => return self.address(to, gep),
            View::AtomicRmw(rmw) => return self.read_modify_write(to, data.ty, rmw),
            View::CmpXchg(cmpxchg) => return self.compare_exchange(row, data.ty, cmpxchg),
            View::Fence(_) => return,
            View::Call(_) => return self.call_instruction(inst, data),
            View::LandingPad(pad) => return self.landing_pad(row, data.ty, pad),
            View::Jump(jump) => Step::Jump(self.edge(self.block, jump.target)),
            View::Branch(branch) => {
                let (yes, no) = (self.edge(self.block, branch.if_true), self.edge(self.block, branch.if_false));
                Step::Branch { test: self.reg(branch.condition), yes, no }
            }
            View::Switch(switch) => self.switch(switch),
            View::Ret(ret) => Step::Return(ret.value.map_or(Row::default(), |result| self.row(result))),
            View::Resume(resume) => return self.resume(resume.exception),
            View::Unreachable => Step::Unreachable,
            View::Opaque(view::Opaque { op: OpaqueOp::Stop(message), .. }) => Step::Unsupported((**message).into()),
            _ => return self.intrinsic(inst, data, data.intrinsic().expect("only the intrinsics are left")),
        };
        self.emit(step);
    }

    /// A phi is no step: each edge that leads to it moves a value.
    fn phi(&mut self, to: Row, data: &InstData) {
        for (from, value) in data.incoming() {
            let (label, value) = (self.edge(from, self.block), self.reg(value));
            let moves = (0..to.cells).map(|cell| (to.first + cell, value + cell));
            self.body.edges[label as usize].moves.extend(moves);
        }
    }

    fn switch(&mut self, switch: view::Switch) -> Step {
        let (test, width) = (self.reg(switch.value), self.width_of(switch.value));
        let default = self.edge(self.block, switch.default);
        let case =
            |(value, target)| (Number::read(&self.program.constant(value), width).bits, self.edge(self.block, target));
        let mut sorted_cases: Box<[_]> = switch.cases().map(case).collect();
        sorted_cases.sort_unstable();
        Step::Switch { test, width, default, sorted_cases }
    }

    fn address(&mut self, to: Reg, gep: view::Gep) {
        let (offset, terms) =
            self.module.address_terms(gep.element, gep.indices).expect("the verifier checked the indices");
        let mut base = self.reg(gep.base);
        for &(value, stride) in &terms {
            let (index, width) = (self.reg(value), self.width_of(value));
            self.emit(Step::Index { to, base, index, width, stride });
            base = to;
        }
        if offset != 0 || terms.is_empty() {
            self.emit(Step::Offset { to, base, bytes: offset as u64 });
        }
    }

    fn local(&mut self, to: Reg, view::Alloca { element, count, align }: view::Alloca, flags: Flags) -> Local {
        let is_outside = flags.contains(Flags::OUTSIDE_FRAME);
        let (size, is_kept) = (self.module.types.layout(element).size, self.body.coroutine.is_some() && !is_outside);
        let local = Local { to, count: self.reg(count), size, align, is_kept };
        if let Some(coroutine) = self.body.coroutine.as_mut().filter(|_| is_outside && count.is_constant()) {
            coroutine.outside_frame.push((local, self.origin));
        }
        local
    }

    fn load(&mut self, to: Reg, address: Reg, ty: Type, align: u64) {
        self.emit(Step::Load { to, address, bytes: self.bytes(ty), align: align.max(1) });
        // The padding of an `i1` in memory is no part of its value.
        if self.module.types.bits(ty).is_some_and(|bits| bits < 128 && !bits.is_multiple_of(8)) {
            let width = self.program.width(ty);
            self.emit(Step::Cast { op: CastOp::Trunc, from_width: width, width, to, from: to });
        }
    }

    fn store(&mut self, from: Reg, address: Reg, ty: Type, align: u64) {
        self.emit(Step::Store { from, address, bytes: self.bytes(ty), align: align.max(1) });
    }

    fn binary(&mut self, op: BinaryOp, width: u32, to: Reg, left: Reg, right: Reg) {
        self.emit(Step::Binary { op, flags: Flags::default(), width, to, left, right });
    }

    /// The offset and the size of a member.
    fn member(&self, whole: Type, path: &[u32]) -> (u32, u32) {
        let (ty, offset) = path.iter().fold((whole, 0), |(ty, offset), &index| {
            let (member, at) = self.module.types.member(ty, index.into()).expect("the verifier checked the path");
            (member, offset + at)
        });
        (offset as u32, self.bytes(ty))
    }

    /// Makes a `ty` of `parts`: its fields, of which the last may be missing, or else the value itself.
    fn pack(&mut self, to: Row, ty: Type, parts: &[(Reg, Type)]) {
        let is_struct = matches!(self.module.types[ty], TypeData::Struct(_));
        if let Some(&(from, _)) = parts.first().filter(|&&(_, part)| part == ty || !is_struct && ty != Type::VOID) {
            return self.emit(Step::Move { to, from });
        }
        for (index, &(from, part)) in (0..).zip(parts) {
            if let Some((field, offset)) = self.module.types.member(ty, index) {
                let bytes = self.bytes(field).min(self.bytes(part));
                self.emit(Step::Insert { whole: to.first, from, offset: offset as u32, bytes });
            }
        }
    }

    fn emit(&mut self, step: Step) {
        self.body.steps.push(step);
        self.body.origins.push(self.origin);
        self.body.places.push(self.fault_place);
        self.body.starts.push(None.into());
    }

    fn refuse(&mut self, message: String) {
        self.emit(Step::Unsupported(message.into()));
    }

    fn type_of(&self, value: Value) -> Type {
        self.module.type_of(self.function, value)
    }

    fn width_of(&self, value: Value) -> u32 {
        self.program.width(self.type_of(value))
    }

    fn bytes(&self, ty: Type) -> u32 {
        self.module.types.store_size(ty) as u32
    }

    fn cells(&self, ty: Type) -> u32 {
        if ty == Type::VOID { 0 } else { self.bytes(ty).div_ceil(8).max(1) }
    }

    fn fresh(&mut self, ty: Type) -> Row {
        let row = Row { first: self.body.registers, cells: self.cells(ty) };
        self.body.registers += row.cells;
        row
    }

    fn reg(&mut self, value: Value) -> Reg {
        if let Some(&home) = self.body.homes.get(&value) {
            return home;
        }
        let home = match value.is_constant() && self.thread_local_in(value).is_none() {
            true => self.pooled(&self.program.constant(value)),
            false => self.fresh(self.type_of(value)).first,
        };
        *self.body.homes.entry(value).or_insert(home)
    }

    fn row(&mut self, value: Value) -> Row {
        Row { first: self.reg(value), cells: self.cells(self.type_of(value)) }
    }

    fn pooled(&mut self, cells: &[Cell]) -> Reg {
        self.body.constants.extend(cells);
        CONSTANT + (self.body.constants.len() - cells.len()) as Reg
    }

    /// A constant that may be read at any width.
    fn known(&mut self, bits: u64) -> Reg {
        self.pooled(&[Cell::known(bits), Cell::ZERO])
    }

    fn edge(&mut self, from: Block, to: Block) -> Label {
        let label = self.edges.get(&(from, to)).copied().unwrap_or_else(|| self.label());
        *self.edges.entry((from, to)).or_insert(label)
    }

    fn label(&mut self) -> Label {
        self.body.edges.push(Edge::default());
        self.body.edges.len() as Label - 1
    }

    /// Makes `label` lead to the next step.
    fn place(&mut self, label: Label) {
        self.body.edges[label as usize].step = self.body.steps.len() as u32;
    }

    /// The steps that `emit` adds run only if the lowest bit of `test` is `wanted`.
    fn when(&mut self, test: Reg, wanted: bool, emit: impl FnOnce(&mut Self)) {
        let (then, after) = (self.label(), self.label());
        let (yes, no) = if wanted { (then, after) } else { (after, then) };
        self.emit(Step::Branch { test, yes, no });
        self.place(then);
        emit(self);
        self.place(after);
    }
}
