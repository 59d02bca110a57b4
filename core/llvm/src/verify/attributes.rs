//! Attributes of functions and calls: their places and types by the table in [`coroscope_ir`], and how they combine.
//! A call need not repeat its callee's attributes, so each list is checked by itself.

use crate::type_name;
use AttrKind::*;
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_ir::{AttrKind, AttrValue, Attribute, AttributeSet, Attributes, Fits, Function, Module, Place, Type};

/// At most one of each group may stand in one place.
const EXCLUSIVE: [(&[AttrKind], &str); 8] = [
    (&[ByVal, ByRef, InAlloca, StructRet, Nest], "each is a different way to pass the argument"),
    (&[ByVal, ByRef, InAlloca, InReg, Nest], "each is a different way to pass the argument"),
    (&[SignExt, ZeroExt, NoExt], "a value is widened in one way"),
    (&[ReadNone, ReadOnly, WriteOnly], "they say different things of the same memory"),
    (&[ReadNone, ReadOnly, Writable], "they say different things of the same memory"),
    (&[StructRet, Returned], "a function with a result slot returns nothing"),
    (&[NoInline, AlwaysInline], "one forbids what the other demands"),
    (&[OptNone, OptDebug], "they ask for different levels of optimisation"),
];

/// At most one parameter may have each of these.
const UNIQUE: [AttrKind; 6] = [StructRet, Returned, Nest, SwiftSelf, SwiftAsync, SwiftError];

pub(super) fn check(module: &Module, function: &Function, diagnostics: &mut Vec<Diagnostic>) {
    let params: Vec<_> = function.params.iter().map(|param| param.ty).collect();
    let mut list = List { module, owner: module.span(function.header.origin), diagnostics };
    list.check(&function.attrs, function.result, &params);
    list.of_function(function);
    for (_, call) in function.instructions().filter(|(_, data)| !data.attrs.sets().is_empty()) {
        let plain = call.look_alike();
        let call = plain.as_ref().unwrap_or(call);
        let args: Vec<_> = call.call_args().iter().map(|&arg| module.type_of(function, arg)).collect();
        list.owner = module.span(call.origin);
        list.check(&call.attrs, call.ty, &args);
    }
}

/// Checks the attributes of one function or call.
struct List<'a> {
    module: &'a Module,
    owner: Span,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl List<'_> {
    fn check(&mut self, attrs: &Attributes, result: Type, params: &[Type]) {
        self.set(attrs.function(), Place::Function, None);
        self.set(attrs.result(), Place::Result, Some(result));
        for (index, &ty) in params.iter().enumerate() {
            let set = attrs.param(index);
            self.set(set, Place::Param, Some(ty));
            if let Some(sret) = set.get(StructRet).filter(|_| index > 1) {
                self.report(self.error(
                    Code::AttributePlacement,
                    sret,
                    "`sret` must be on the first or second parameter".into(),
                ));
            }
            if let Some(returned) = set.get(Returned).filter(|_| ty != result) {
                let (ty, result) = (type_name(self.module, ty), type_name(self.module, result));
                self.report(self.error(
                    Code::AttributeType,
                    returned,
                    format!("a `returned` parameter is `{ty}`, but the result is `{result}`"),
                ));
            }
        }
        for kind in UNIQUE {
            let mut holders = (0..params.len()).filter_map(|index| attrs.param(index).get(kind));
            if let (Some(first), Some(second)) = (holders.next(), holders.next()) {
                let error = self.error(
                    Code::AttributeConflict,
                    second,
                    format!("only one parameter can be `{}`", kind.keyword()),
                );
                self.report(error.with_label(first.span, "this one is already"));
            }
        }
    }

    /// The rules that do not hold for calls.
    fn of_function(&mut self, function: &Function) {
        let of_params = |kind| (0..function.params.len()).find_map(|index| function.attrs.param(index).get(kind));
        let set = function.attrs.function();
        if let Some(sret) = of_params(StructRet).filter(|_| function.result != Type::VOID) {
            let message = "a function with an `sret` parameter gives its result there, so it must return `void`";
            self.report(self.error(Code::AttributeConflict, sret, message.into()));
        }
        if let Some(attribute) =
            of_params(ImmArg).or(of_params(ElementType)).filter(|_| !function.name().starts_with("llvm."))
        {
            self.report(self.error(
                Code::AttributePlacement,
                attribute,
                format!("`{}` is only for intrinsics", attribute.kind.keyword()),
            ));
        }
        if let Some(builtin) = set.get(Builtin) {
            self.report(self.error(
                Code::AttributePlacement,
                builtin,
                "`builtin` belongs on a call, not on a function".into(),
            ));
        }
        if let Some(optnone) = set.get(OptNone) {
            if let Some(other) =
                set.get(OptSize).or(set.get(MinSize)).or(set.get(AlwaysInline).filter(|_| !set.has(NoInline)))
            {
                self.conflict(optnone, other, "one forbids the optimisation that the other asks for");
            } else if !set.has(NoInline) {
                let error = self.error(Code::AttributeConflict, optnone, "`optnone` needs `noinline` beside it".into());
                self.report(
                    error
                        .with_help("Inlined code would be optimised with its caller.")
                        .with_fix(optnone.span.behind(), " noinline"),
                );
            }
        }
    }

    fn set(&mut self, set: &AttributeSet, place: Place, ty: Option<Type>) {
        for attribute in set.iter() {
            let misplaced = self.misplaced(attribute, place, ty);
            if let Some(error) =
                misplaced.or_else(|| self.misfit(attribute, ty?)).or_else(|| self.bad_value(attribute, ty))
            {
                self.report(error);
            }
        }
        if set.iter().len() < 2 {
            return;
        }
        for (group, why) in EXCLUSIVE {
            let mut members = set.iter().filter(|attribute| group.contains(&attribute.kind));
            if let Some(first) = members.next()
                && let Some(second) = members.find(|attribute| attribute.kind != first.kind)
            {
                self.conflict(first, second, why);
            }
        }
    }

    fn misplaced(&self, attribute: &Attribute, place: Place, ty: Option<Type>) -> Option<Diagnostic> {
        let (keyword, places) = (attribute.kind.keyword(), attribute.kind.places());
        let name = |place: &Place| match place {
            Place::Function => "a function",
            Place::Result => "a result",
            Place::Param => "a parameter",
        };
        if !places.contains(&place) {
            let belongs = places.iter().map(name).collect::<Vec<_>>().join(" or ");
            let error = self.error(
                Code::AttributePlacement,
                attribute,
                format!("`{keyword}` describes {belongs}, not {}", name(&place)),
            );
            return Some(error.with_help("A result's attributes stand before its type, a parameter's after its type, and a function's after the `)`."));
        }
        (ty == Some(Type::VOID) && attribute.kind != Custom).then(|| {
            let error = self.error(
                Code::AttributeType,
                attribute,
                format!("`{keyword}` cannot describe a `void` result: there is no value"),
            );
            error.with_help("Remove it.").with_fix(attribute.span, "")
        })
    }

    fn misfit(&self, attribute: &Attribute, ty: Type) -> Option<Diagnostic> {
        let types = &self.module.types;
        let lanes = || std::iter::successors(Some(ty), |&ty| types.member(ty, 0).map(|(member, _)| member));
        let lane = if types.is_aggregate(ty) { ty } else { lanes().last().unwrap_or(ty) };
        let wanted = match attribute.kind.fits() {
            _ if types.has_unknown_size(ty) => return None,
            Fits::Integer if types.is_huge(ty) => return None,
            Fits::Pointer if !types.is_pointer(if attribute.kind == Align { lane } else { ty }) => "a pointer",
            Fits::Integer if !types.is_int(if attribute.kind == Range { lane } else { ty }) => "an integer",
            Fits::Float if !lanes().any(|ty| types.is_any_float(ty)) => "a floating-point number",
            _ => return None,
        };
        let message =
            format!("`{}` describes {wanted}, but this is `{}`", attribute.kind.keyword(), type_name(self.module, ty));
        Some(self.error(Code::AttributeType, attribute, message))
    }

    fn bad_value(&self, attribute: &Attribute, ty: Option<Type>) -> Option<Diagnostic> {
        let keyword = attribute.kind.keyword();
        let message = match (attribute.kind, &attribute.value) {
            (Align | AlignStack, &AttrValue::Int(bytes)) if !bytes.is_power_of_two() || bytes > 1 << 32 => {
                format!("`{keyword} {bytes}` is no alignment: it must be a power of two, up to 2^32")
            }
            (Dereferenceable | DereferenceableOrNull, AttrValue::Int(0)) => {
                format!("`{keyword}` of zero bytes promises nothing")
            }
            (ByVal | ByRef | InAlloca, &AttrValue::Type(pointee)) if !self.module.types.is_sized(pointee) => {
                format!("`{keyword}` needs a type with a size, and `{}` has none", type_name(self.module, pointee))
            }
            (Range, AttrValue::Range(range)) if ty.and_then(|ty| self.module.types.int_bits(ty))? != range.bits => {
                format!("`range` must have the width of its value, `{}`", type_name(self.module, ty?))
            }
            _ => return None,
        };
        Some(self.error(Code::AttributeValue, attribute, message))
    }

    fn conflict(&mut self, a: &Attribute, b: &Attribute, why: &str) {
        let (first, second) = if a.span <= b.span { (a, b) } else { (b, a) };
        let message = format!("`{}` and `{}` exclude each other: {why}", first.kind.keyword(), second.kind.keyword());
        self.report(self.error(Code::AttributeConflict, second, message).with_label(first.span, "the other one"));
    }

    fn error(&self, code: Code, attribute: &Attribute, message: String) -> Diagnostic {
        let error = Diagnostic::error(code, attribute.span, message);
        let may_be_in_group = attribute.kind.places().contains(&Place::Function) || code == Code::AttributePlacement;
        let is_inside = self.owner.start <= attribute.span.start && attribute.span.end <= self.owner.end;
        if may_be_in_group && !is_inside { error.with_label(self.owner, "it applies to this") } else { error }
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }
}
