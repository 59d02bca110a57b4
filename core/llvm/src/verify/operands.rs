//! The types of operands: of plain instructions, of calls and returns, and of intrinsics against their table.

use super::Checker;
use crate::type_name;
use coroscope_ir::diag::{Code, count};
use coroscope_ir::{
    AttrKind, CallSite, Family, Inst, InstData, Intrinsic, Op, OpaqueOp, Shape, Type, TypeData, Value, View, view,
};
use rustc_hash::FxHashSet;

impl Checker<'_> {
    pub(super) fn operands(&mut self) {
        let mut given = Vec::new();
        for (inst, data) in self.function.instructions() {
            given.clear();
            given.extend(data.args.iter().map(|&arg| self.type_of(arg)));
            if let Err(problem) = self.module.check_operands(&data.op, data.ty, &data.args, &given) {
                self.report(self.error(Code::TypeMismatch, inst, problem.describe(|ty| type_name(self.module, ty))));
                continue;
            }
            match data.view() {
                View::Ret(ret) => self.returned(inst, ret.value.map_or(Type::VOID, |value| self.type_of(value))),
                View::Switch(switch) => self.cases(inst, switch.case_values),
                View::Call(view::Call { site, .. })
                | View::Opaque(view::Opaque { op: &OpaqueOp::CallBr(site), .. }) => {
                    let bundled: usize = data.attrs.function().bundles().map(|(_, count)| count).sum();
                    self.arguments(
                        inst,
                        site,
                        given.get(view::Call::FIRST_ARGUMENT..given.len().saturating_sub(bundled)).unwrap_or_default(),
                    )
                }
                _ if let Some(intrinsic) = data.intrinsic() => self.intrinsic(inst, intrinsic, &given),
                _ => {}
            }
            self.swifterror_uses(inst, data);
        }
    }

    fn returned(&mut self, inst: Inst, given: Type) {
        if given != self.function.result {
            let (given, declared) = (self.name(given), self.name(self.function.result));
            let error = self.error(
                Code::TypeMismatch,
                inst,
                format!("this `ret` gives {given}, but the function's return type is {declared}"),
            );
            self.report(error.with_label(self.header(self.function), format!("declared to return {declared}")));
        }
    }

    fn cases(&mut self, inst: Inst, cases: &[Value]) {
        let number = |&case: &Value| self.module.wide_value(case);
        let mut seen = FxHashSet::default();
        if cases.iter().any(|case| number(case).is_none()) {
            self.report(self.error(Code::Unsupported, inst, "each case of a `switch` must be a plain integer"));
        } else if let Some(case) = cases.iter().filter_map(number).find(|&case| !seen.insert(case)) {
            self.report(self.error(
                Code::DuplicateCase,
                inst,
                format!("this `switch` has a duplicate case for {case}"),
            ));
        }
    }

    fn arguments(&mut self, inst: Inst, site: CallSite, given: &[Type]) {
        let signature = self.module.types.signature(site.signature);
        if !signature.accepts(given) {
            let message = format!(
                "the arguments are {}, but this call's type is {}",
                self.names(given),
                self.name(site.signature)
            );
            self.report(self.error(Code::TypeMismatch, inst, message));
        }
    }

    fn intrinsic(&mut self, inst: Inst, intrinsic: Intrinsic, given: &[Type]) {
        let (data, name) = (&self.function[inst], intrinsic.name());
        let (result, params) = intrinsic.signature();
        let fixed = params.strip_suffix(&[Shape::Rest]).unwrap_or(params);
        let shapes = || fixed.iter().copied().chain(std::iter::repeat(Shape::Rest)).zip(given.iter().copied());
        let overloaded = || [(result, data.ty)].into_iter().chain(shapes()).filter(|(shape, _)| shape.is_overloaded());
        let chosen = overloaded().last().map(|(_, ty)| ty);
        let lanes = chosen.and_then(|ty| self.module.types.lanes(ty));
        let has_shape = |ty, shape| self.has_shape(intrinsic.family(), ty, shape, chosen);
        let wanted = |shape| match chosen {
            Some(ty) if shape == Shape::Same => format!("{}, {}", describe(shape), self.name(ty)),
            _ => describe(shape).to_owned(),
        };
        let problem = if given.len() < fixed.len() || (given.len() > fixed.len() && fixed == params) {
            let at_least = if fixed == params { "" } else { "at least " };
            format!("`{name}` takes {at_least}{}, but this call has {}", count(fixed.len(), "argument"), given.len())
        } else if intrinsic.family() == Family::Reduction && lanes.is_none() {
            format!("the last argument of `{name}` must be a vector")
        } else if let Some((index, (shape, ty))) = shapes().enumerate().find(|&(_, (shape, ty))| !has_shape(ty, shape))
        {
            format!("argument {} of `{name}` must be {}, but it is {}", index + 1, wanted(shape), self.name(ty))
        } else if !has_shape(data.ty, result) {
            format!("`{name}` returns {}, but this call expects {}", wanted(result), self.name(data.ty))
        } else if matches!(intrinsic.family(), Family::Integer | Family::Float)
            && overloaded().any(|(_, ty)| self.module.types.lanes(ty) != lanes)
        {
            format!("the result of `{name}` must have as many lanes as its arguments")
        } else if let Some(index) =
            (0..fixed.len()).find(|&index| must_be_constant(intrinsic, index) && data.operand(index).as_int().is_none())
        {
            format!("argument {} of `{name}` must be a constant, since the compiler acts on it", index + 1)
        } else if data.is_invoke() && !intrinsic.may_unwind() {
            format!("`{name}` cannot throw, so it takes a `call` and not an `invoke`")
        } else {
            return;
        };
        self.report(self.error(Code::IntrinsicSignature, inst, problem));
    }

    fn has_shape(&self, family: Family, ty: Type, shape: Shape, chosen: Option<Type>) -> bool {
        let types = &self.module.types;
        let number = if matches!(family, Family::Coroutine | Family::General) { ty } else { types.scalar(ty) };
        match shape {
            Shape::Void => ty == Type::VOID,
            Shape::Token => ty == Type::TOKEN,
            Shape::Ptr => ty == Type::PTR,
            Shape::I1 => ty == Type::I1,
            Shape::I8 => ty == Type::I8,
            Shape::I32 => ty == Type::I32,
            Shape::AnyInt => types.is_int(number),
            Shape::AnyFloat => types.is_any_float(number),
            Shape::AnyPtr => types.is_pointer(ty),
            Shape::Any | Shape::Rest => ty != Type::TOKEN,
            Shape::Same => Some(ty) == chosen,
            Shape::Lane => Some(ty) == chosen.map(|vector| types.scalar(vector)),
            Shape::WithOverflow => {
                matches!(&types[ty], TypeData::Struct(body) if matches!(body.fields[..], [value, flag]
                    if Some(value) == chosen && types.scalar(flag) == Type::I1 && types.lanes(flag) == types.lanes(value)))
            }
        }
    }

    /// A `swifterror` slot stands for a register, so it has no address that could be kept or computed with.
    fn swifterror_uses(&mut self, inst: Inst, data: &InstData) {
        let allowed = |operand: usize| match data.op {
            Op::Load(_) => true,
            Op::Store(_) => operand == view::Store::ADDRESS,
            Op::Call(_) => {
                let callee = data.callee().and_then(|callee| self.module.function_at(callee));
                let mut lists = callee.map(|callee| &callee.attrs).into_iter().chain([&data.attrs]);
                data.argument_index(operand)
                    .is_some_and(|index| lists.any(|it| it.param(index).has(AttrKind::SwiftError)))
            }
            Op::Intrinsic(intrinsic) => intrinsic.is_lifetime_marker(),
            _ => false,
        };
        if data.args.iter().enumerate().any(|(operand, &arg)| self.function.is_swifterror(arg) && !allowed(operand)) {
            let message = "a `swifterror` slot can only be loaded, stored to, or passed as a `swifterror` argument";
            self.report(self.error(Code::AttributePlacement, inst, message));
        }
    }
}

/// Outside the coroutines, each `i1` chooses a variant of its intrinsic, but for the condition of `assume`.
fn must_be_constant(intrinsic: Intrinsic, index: usize) -> bool {
    match intrinsic.family() {
        Family::Coroutine => constant_operands(intrinsic).contains(&index),
        _ => intrinsic != Intrinsic::Assume && intrinsic.signature().1[index] == Shape::I1,
    }
}

/// The operands that the lowering reads, which must therefore be constants.
fn constant_operands(intrinsic: Intrinsic) -> &'static [usize] {
    use view::*;
    match intrinsic {
        Intrinsic::CoroIdRetcon | Intrinsic::CoroIdRetconOnce => &[CoroIdRetcon::SIZE, CoroIdRetcon::ALIGN],
        Intrinsic::CoroIdAsync => &[CoroIdAsync::SIZE, CoroIdAsync::ALIGN, CoroIdAsync::CONTEXT_INDEX],
        Intrinsic::CoroSuspend => &[CoroSuspend::FINAL_FLAG],
        Intrinsic::CoroSuspendAsync => &[CoroSuspendAsync::INDICES],
        Intrinsic::CoroEnd => &[CoroEnd::UNWIND],
        Intrinsic::CoroEndAsync => &[CoroEndAsync::UNWIND],
        Intrinsic::CoroSubfnAddr => &[CoroSubfnAddr::INDEX],
        Intrinsic::CoroAllocaAlloc => &[CoroAllocaAlloc::ALIGN],
        Intrinsic::CoroPromise => &[CoroPromise::ALIGN, CoroPromise::FROM_PROMISE],
        _ => &[],
    }
}

fn describe(shape: Shape) -> &'static str {
    match shape {
        Shape::Void => "`void`",
        Shape::Token => "a `token`",
        Shape::Ptr | Shape::AnyPtr => "a pointer",
        Shape::I1 => "`i1`",
        Shape::I8 => "`i8`",
        Shape::I32 => "`i32`",
        Shape::AnyInt => "an integer",
        Shape::AnyFloat => "a floating-point number",
        Shape::Any | Shape::Rest => "a value that is not a token",
        Shape::Same => "of the intrinsic's own type",
        Shape::Lane => "the type of its vector's lanes",
        Shape::WithOverflow => "a struct of its operands' type and `i1`",
    }
}
