//! The attributes of one function or call against each other, and against its signature.

use super::single::{int_bits, with_value};
use super::{Checker, Owner, error, help, quoted};
use AttrKind::*;
use coroscope_ir::diag::{Code, Diagnostic, count};
use coroscope_ir::{AttrKind, AttrValue, Attribute, MemoryKind, Type, TypeData, Types};

impl Checker<'_> {
    pub(super) fn together(&mut self, owner: &Owner) {
        for (a, b, why) in owner.attrs.sets().iter().filter_map(|set| set.conflict()) {
            self.conflict(owner, a, b, why);
        }
        self.unique(owner);
        self.positions(owner);
        self.returned(owner);
        self.alloc_size(owner);
        for (index, _) in owner.params_with(ImmArg) {
            for other in owner.attrs.param(index).iter().filter(|it| !matches!(it.kind, ImmArg | Range)) {
                let message =
                    format!("an `immarg` is written out and never passed, so {} says nothing of it", quoted(other));
                self.remove(owner, Code::AttributeConflict, other, &message);
            }
        }
        let function = owner.attrs.function();
        if let Some(memory) = function.get(Memory).filter(|_| !function.memory().on(MemoryKind::Argument).writes())
            && let Some((_, writable)) = owner.params_with(Writable).next()
        {
            self.conflict(owner, writable, memory, "one allows writes through an argument, and the other forbids them");
        }
        // Whoever shares this `optnone` needs `noinline` too.
        if let Some(optnone) =
            function.get(OptNone).filter(|_| !function.has(NoInline) && function.conflict().is_none())
        {
            let advice = "Inlined code would be optimised with its caller, so add `noinline`.";
            let error = error(Code::AttributeConflict, optnone, "`optnone` needs `noinline` beside it", advice);
            self.diagnostics.push(error.with_fix(optnone.span.behind(), " noinline"));
        }
    }

    fn conflict(&mut self, owner: &Owner, a: &Attribute, b: &Attribute, why: &str) {
        let (first, second) = if a.span <= b.span { (a, b) } else { (b, a) };
        let message = format!("{} and {} exclude each other: {why}", quoted(first), quoted(second));
        let advice = help(first, &help(second, "Keep the one that is true."));
        let error = Diagnostic::error(Code::AttributeConflict, second.span, message).with_help(advice);
        self.diagnostics.push(self.applied(owner, second, error.with_label(first.span, "the other one")));
    }

    fn unique(&mut self, owner: &Owner) {
        for kind in AttrKind::UNIQUE {
            // Among variable arguments, LLVM counts only these two.
            let counts = |&(index, _): &(usize, _)| index < owner.fixed || matches!(kind, Nest | Returned);
            let mut holders = owner.params_with(kind).filter(counts);
            if let (Some((_, first)), Some((_, second))) = (holders.next(), holders.next()) {
                let message = format!("only one parameter can be `{}`", kind.keyword());
                let error = error(Code::AttributeConflict, second, &message, "Keep it where it is true.");
                self.diagnostics.push(error.with_label(first.span, "this one is already"));
            }
        }
    }

    fn positions(&mut self, owner: &Owner) {
        for (index, sret) in owner.params_with(StructRet).filter(|_| !owner.wraps_call) {
            if index >= owner.fixed {
                let message = "`sret` cannot be on a variable argument, where the callee would not look for it";
                self.refuse(owner, Code::AttributePlacement, sret, message);
            } else if index > 1 {
                self.refuse(owner, Code::AttributePlacement, sret, "`sret` must be on the first or second parameter");
            }
        }
        for (index, inalloca) in owner.params_with(InAlloca) {
            if index + 1 != if index < owner.fixed { owner.fixed } else { owner.params.len() } {
                let message = "`inalloca` holds all the arguments that are passed in memory, so it must be on the last";
                self.refuse(owner, Code::AttributePlacement, inalloca, message);
            }
        }
    }

    fn returned(&mut self, owner: &Owner) {
        for (index, returned) in owner.params_with(Returned) {
            let (ty, types) = (owner.params[index], &self.module.types);
            if ty != owner.result
                && vector_size(types, ty).is_none_or(|it| Some(it) != vector_size(types, owner.result))
            {
                let (ty, result) = (self.name(ty), self.name(owner.result));
                let message = format!("a `returned` parameter is `{ty}`, but the result is `{result}`");
                self.remove(owner, Code::AttributeType, returned, &message);
            }
        }
    }

    fn alloc_size(&mut self, owner: &Owner) {
        let set = owner.attrs.function();
        let Some((attribute, (size, factor))) = set.get(AllocSize).zip(set.alloc_size()) else { return };
        let params = &owner.params[..owner.fixed];
        let is_integer =
            |index: &u32| params.get(*index as usize).is_some_and(|&ty| int_bits(&self.module.types, ty).is_some());
        let Some(index) = [size].into_iter().chain(factor).find(|index| !is_integer(index)) else { return };
        let message = match params.get(index as usize) {
            Some(&ty) => format!("`allocsize` takes a size from parameter {index}, but that is `{}`", self.name(ty)),
            None => format!(
                "`allocsize` takes a size from parameter {index}, counting from 0, but the function has {}",
                count(params.len(), "parameter")
            ),
        };
        let mut integers = (0..params.len() as u32).filter(is_integer);
        if let (Some(only), None, None) = (integers.next(), integers.next(), factor) {
            let error =
                error(Code::AttributeValue, attribute, &message, &format!("Only parameter {only} is an integer."));
            let better = with_value(attribute, AttrValue::AllocSize(only, None));
            self.replace(owner, attribute, error.with_fix(attribute.span, better));
        } else {
            self.refuse(owner, Code::AttributeValue, attribute, &message);
        }
    }
}

/// Whether a vector is scalable, and its bits. Vectors that agree in these can stand for each other.
fn vector_size(types: &Types, ty: Type) -> Option<(bool, u64)> {
    let (TypeData::Vector(lane, length) | TypeData::Scalable(lane, length)) = types[ty] else { return None };
    let bits = if types.is_pointer(lane) { 0 } else { types.bits(lane)? };
    Some((types.lanes(ty).is_none(), bits * u64::from(length)))
}
