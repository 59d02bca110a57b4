//! The type of a value or a local: that of its variable in the source, or else what its uses suggest.

use super::{Ty, Types};
use crate::translate::frame_pointers;
use coroscope_ir::analysis::Abi;
use coroscope_ir::frame::CloneRole;
use coroscope_ir::{Convention, Function, Intrinsic, Origin, Symbol, Type, TypeData, Value, View, debug_info, view};
use rustc_hash::FxHashMap;

/// What the pointers of one function point to, as far as the function shows that.
pub struct Pointees(FxHashMap<Value, Ty>);

impl Pointees {
    pub fn of(types: &Types, function: &Function) -> Pointees {
        let mut found = FxHashMap::<Value, Ty>::default();
        let mut note = |pointer: Value, ty: Ty| {
            let merit = |it: &Ty| (matches!(it, Ty::Frame(Some(_))), types.size(it));
            if found.get(&pointer).is_none_or(|known| merit(known) < merit(&ty)) {
                found.insert(pointer, ty);
            }
        };
        for (inst, data) in function.instructions() {
            match data.view() {
                View::Gep(gep) if matches!(types.ir()[gep.element], TypeData::Struct(_)) => {
                    note(gep.base, Ty::Struct(gep.element));
                }
                // An inlined ramp shows itself by the resume function that it stores.
                View::Store(view::Store { value: Value::Global(clone), address, .. }) => {
                    let clone = types.printer.catalog.clone_named(types.printer.module.symbol_name(clone));
                    let resume = clone.filter(|&(_, role)| {
                        role == CloneRole::Resume && function.definition(address).is_some_and(|it| it.is_call())
                    });
                    resume.into_iter().for_each(|(coroutine, _)| note(address, Ty::Frame(Some(coroutine.symbol))));
                }
                View::Call(call) if let Some(callee) = call.callee.as_global() => {
                    types.frame_returned_by(callee).into_iter().for_each(|frame| note(inst.into(), frame));
                }
                View::Call(call) if let (Convention::FastCc, &[handle]) = (call.site.convention, call.arguments) => {
                    note(handle, Ty::Frame(None));
                }
                View::Call(view::Call { callee, site, .. }) => {
                    note(
                        callee,
                        Ty::Function {
                            signature: site.signature,
                            is_async: site.convention == Convention::SwiftTailCc,
                        },
                    );
                }
                _ => {}
            }
        }
        let frame_size = |coroutine| Some(types.printer.catalog.coroutine(coroutine)?.layout.size);
        for (pointer, frame) in frame_pointers(types.printer.module, function, &frame_size) {
            frame.is_whole.then(|| note(pointer, Ty::Frame(Some(frame.coroutine))));
        }
        Pointees(found)
    }

    pub fn pointee(&self, pointer: Value) -> Option<&Ty> {
        self.0.get(&pointer)
    }

    pub fn frame(&self, pointer: Value) -> Option<Symbol> {
        if let Ty::Frame(coroutine) = self.pointee(pointer)? { *coroutine } else { None }
    }
}

impl Types<'_> {
    /// The frame that the result of this function points to, if it is a ramp that returns its handle.
    pub fn frame_returned_by(&self, function: Symbol) -> Option<Ty> {
        let coroutine = self.printer.catalog.coroutine(function).filter(|_| self.printer.is_split)?;
        let body = &coroutine.body;
        let returned = body.order.iter().rev().find_map(|&block| body[body.terminator(block)].as_ret())?.value?;
        let is_handle = body.definition(returned)?.is(Intrinsic::CoroBegin) && coroutine.layout.abi == Abi::Switch;
        is_handle.then_some(Ty::Frame(Some(function)))
    }

    pub fn of_value(&self, ty: Type, source: Option<debug_info::Type>, pointee: Option<&Ty>) -> Ty {
        let source = source.map(|it| self.of_source(it)).filter(|it| self.fits(it, ty) || self.is_class(it));
        match (source, pointee.filter(|_| self.ir().is_pointer(ty))) {
            (_, Some(frame @ Ty::Frame(Some(_)))) => frame.clone().pointer(),
            (Some(source), _) if !self.are_alike(&source, &Ty::Void.pointer()) => source,
            (_, Some(pointee)) => pointee.clone().pointer(),
            _ => self.of_ir(ty),
        }
    }

    pub fn of_object(&self, alloca: view::Alloca, source: Option<debug_info::Type>, frame: Option<Symbol>) -> Ty {
        let element = match self.ir()[alloca.element] {
            // Without a type of the source, bytes are a buffer.
            TypeData::Array(Type::I8, count) => Ty::Array(Ty::Char.into(), count),
            _ => self.of_ir(alloca.element),
        };
        let own = match alloca.constant_count() {
            Some(count @ 2..) => Ty::Array(element.into(), count as u64),
            _ => element,
        };
        let source =
            source.map(|it| self.of_source(it)).filter(|it| self.size(it) == self.size(&own) && *it != Ty::Void);
        // A frame in a struct would be padded to its alignment.
        let frame =
            frame.map(|it| Ty::Frame(Some(it))).filter(|it| self.size(it).is_multiple_of(self.layout(it).align));
        frame.or(source).unwrap_or(own)
    }

    /// The type that the user's C++ declares for a global variable, or else that of the IR.
    pub fn of_global(&self, origin: Origin, ty: Type) -> Ty {
        let variable = self.printer.module.origins[origin].variable.filter(|_| self.info.describes_cpp);
        let declared = variable.map(|it| self.of_source(self.info.variables[it].ty));
        declared.filter(|it| self.size(it) == self.ir().layout(ty).size).unwrap_or_else(|| self.of_ir(ty))
    }

    /// Whether an object of this type can be loaded and stored as a value of that type of the IR.
    pub fn fits(&self, ty: &Ty, ir: Type) -> bool {
        match (self.shape(ty), &self.ir()[ir]) {
            // C++ keeps a `bool` in a byte.
            (Ty::Bool, &TypeData::Int(bits)) => bits == 1 || bits == 8 && self.info.describes_cpp,
            (Ty::Int { bits, .. }, &TypeData::Int(wanted)) => bits == wanted,
            (Ty::Pointer(_) | Ty::Text, TypeData::Pointer { .. }) => true,
            (shape, _) => shape == self.of_ir(ir),
        }
    }
}
