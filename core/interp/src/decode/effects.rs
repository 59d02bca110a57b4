//! Finds the promises about memory that a function or a call makes. Most make none, and then cost nothing.

use super::Decoder;
use crate::code::{Reg, Step};
use crate::effects::{CallEffects, EffectStep, PointerEffects};
use coroscope_ir::AttrKind::*;
use coroscope_ir::*;
use std::rc::Rc;

/// What these library functions do on the way out is no part of the calls that led to them.
const ENDS_PROGRAM: [&str; 3] = ["exit", "abort", "__assert_fail"];

impl Decoder<'_> {
    pub(super) fn open_effects(&mut self) {
        let function = self.function;
        if function.header.origin == Origin::default() && ENDS_PROGRAM.contains(&&**function.name()) {
            return self.emit(Step::Effect(EffectStep::Lapse));
        }
        let params: Vec<_> = (0..function.params.len() as u32).map(Value::Param).collect();
        let written = self.program.unlinked.function(self.program.targets[self.callee as usize].symbol);
        let reads_caller = written.is_some_and(|it| self.module.types.signature(it.signature).variadic);
        let is_library = function.header.origin == Origin::default();
        if let Some(effects) = self.effects(
            Some(function.name().clone()),
            Some(function),
            is_library,
            &function.attrs,
            &params,
            reads_caller,
        ) {
            self.emit(Step::Effect(EffectStep::Open(effects)));
        }
    }

    /// What a call promises beyond its callee's body. A declaration has no body, so its promises count as the call's.
    pub(super) fn effects_of_call(&self, inst: Inst, linked: &InstData) -> Option<Rc<CallEffects>> {
        // The linker may have sent the call elsewhere, without its attributes.
        let written = self.written_call(inst);
        let call = written.unwrap_or(linked);
        let view::Call { callee, arguments, site } = view::Call::of(call);
        let module = if written.is_some() { &self.program.unlinked } else { self.module };
        let callee = module.function_at(callee).filter(|callee| callee.signature == site.signature);
        let is_declared = callee.is_some_and(|callee| callee.is_declaration());
        if call.attrs.sets().is_empty() && !is_declared {
            return None;
        }
        let is_library = is_declared || callee.is_some_and(|callee| callee.header.origin == Origin::default());
        let own = callee.map(|callee| callee.attrs.clone()).unwrap_or_default();
        let merged = |call: &AttributeSet, own: &AttributeSet| -> AttributeSet {
            let is_new = |it: &&Attribute| own.get(it.kind).is_none_or(|known| known.value != it.value);
            let declared = own.iter().filter(|_| is_declared);
            call.iter().filter(is_new).chain(declared).cloned().collect()
        };
        let unmoved =
            arguments.iter().zip(linked.call_args()).take_while(|(written, linked)| written == linked).count();
        // What is said of a `byval` argument is said of the callee's copy.
        let is_copied = |index| call.attrs.param(index).has(ByVal);
        let param = |index| {
            if is_copied(index) { AttributeSet::default() } else { merged(call.attrs.param(index), own.param(index)) }
        };
        let attrs = Attributes::new(
            merged(call.attrs.function(), own.function()),
            if is_library { AttributeSet::default() } else { merged(call.attrs.result(), own.result()) },
            (0..unmoved).map(param).collect(),
        );
        let reads_caller = self.module.types.signature(site.signature).variadic || (0..arguments.len()).any(is_copied);
        let name = callee.map(|callee| callee.name().clone());
        self.effects(name, callee.map(|callee| &**callee), is_library, &attrs, linked.call_args(), reads_caller)
    }

    /// The step for a `memcpy`, `memmove` or `memset`, if its call promises something about memory.
    pub(super) fn promising_transfer(&mut self, data: &InstData, intrinsic: Intrinsic) -> Option<Step> {
        if data.attrs.sets().is_empty() {
            return None;
        }
        let mut attrs = data.attrs.clone();
        // LLVM's own `memcpy` is `noalias`, and yet may copy a place to itself. Other overlap has a check of its own.
        if intrinsic == Intrinsic::Memcpy {
            for index in 0..2 {
                *attrs.param_mut(index) =
                    data.attrs.param(index).iter().filter(|it| it.kind != NoAlias).cloned().collect();
            }
        }
        let (name, operands) = (format!("llvm.{}", intrinsic.name()), *data.args.first_chunk()?);
        let effects = self.effects(Some(name.into()), None, false, &attrs, &operands, false)?;
        Some(Step::Effect(EffectStep::Transfer { effects, intrinsic, operands: operands.map(|it| self.reg(it)) }))
    }

    /// `reads_caller` says that some arguments are passed in the caller's memory.
    fn effects(
        &self,
        name: Option<Name>,
        function: Option<&Function>,
        is_library: bool,
        attrs: &Attributes,
        arguments: &[Value],
        reads_caller: bool,
    ) -> Option<Rc<CallEffects>> {
        let mut allowed = attrs.function().memory();
        for kind in [MemoryKind::Argument, MemoryKind::Other].into_iter().filter(|_| reads_caller) {
            allowed = allowed.with(kind, if allowed.on(kind).writes() { Access::ReadWrite } else { Access::Read });
        }
        // An allocator may hand out a piece of a pool, which is a new object though it is old memory.
        let may_be_pool = |attrs: &Attributes| attrs.function().has(AllocSize) || attrs.function().has(AllocKind);
        let is_fresh = attrs.result().has(NoAlias)
            && !may_be_pool(attrs)
            && function.is_none_or(|function| !may_be_pool(&function.attrs))
            && self.module.cpp_functions.is_empty();
        let follows_all = is_fresh || allowed.on(MemoryKind::Argument) != allowed.on(MemoryKind::Other);
        let (mut pointers, mut cell): (_, Reg) = (Vec::new(), 0);
        for (index, &argument) in arguments.iter().enumerate() {
            let (ty, attrs) = (self.type_of(argument), attrs.param(index));
            if self.module.types.is_pointer(ty) && (follows_all || PointerEffects::is_promise(attrs)) {
                pointers.push(Rc::new(PointerEffects::new(
                    name.clone(),
                    param_name(function, index),
                    cell,
                    attrs.clone(),
                )));
            }
            cell += self.cells(ty);
        }
        let result = if is_fresh { attrs.result().clone() } else { AttributeSet::default() };
        let effects =
            CallEffects { function: name, is_library, attrs: attrs.function().clone(), allowed, result, pointers };
        (effects.is_limit() || is_fresh || !effects.pointers.is_empty()).then(|| Rc::new(effects))
    }

    /// `initializes` counts only plain stores.
    pub(super) fn note_ordered_store(&mut self, store: view::Store, flags: Flags) {
        if flags.contains(Flags::VOLATILE) || store.access.ordering.is_some() {
            let (address, bytes) = (self.reg(store.address), self.bytes(self.type_of(store.value)));
            self.emit(Step::Effect(EffectStep::OrderedStore { address, bytes }));
        }
    }
}

fn param_name(function: Option<&Function>, index: usize) -> String {
    let function = function.filter(|function| index < function.params.len());
    match function.map(|function| function.value_name(Value::Param(index as u32))) {
        Some(name) if !name.is_empty() => format!("`%{name}`"),
        _ => format!("argument {}", index + 1),
    }
}
