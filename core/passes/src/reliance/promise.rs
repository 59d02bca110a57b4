//! One attribute, followed through all stages.

use crate::{Choice, Lowering};
use coroscope_ir::frame::CloneRole;
use coroscope_ir::{
    AttrKind, Attribute, AttributeSet, Attributes, Function, Inst, Intrinsic, Module, Origin, Symbol, Value,
};

/// Which of the sets of a function's or a call's attributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Function,
    Result,
    Param(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Function(Symbol),
    /// A call, and every copy that is made of it.
    Call(Origin),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    pub holder: Holder,
    pub position: Position,
}

/// An attribute at one site, or at all that name its group.
///
/// A call often repeats what its callee promises, and a pass then needs only one of the two. So a function's promise
/// includes these repetitions, and also the copies that the function's clones get.
#[derive(Clone, Debug)]
pub struct Promise {
    pub kind: AttrKind,
    pub sites: Vec<Site>,
}

impl Position {
    pub fn of(self, attrs: &Attributes) -> &AttributeSet {
        match self {
            Position::Function => attrs.function(),
            Position::Result => attrs.result(),
            Position::Param(index) => attrs.param(index),
        }
    }

    fn of_mut(self, attrs: &mut Attributes) -> &mut AttributeSet {
        match self {
            Position::Function => attrs.function_mut(),
            Position::Result => attrs.result_mut(),
            Position::Param(index) => attrs.param_mut(index),
        }
    }
}

/// In the order in which they are printed.
pub fn attributes_of(attrs: &Attributes) -> impl Iterator<Item = (Position, &Attribute)> {
    let params = (0..attrs.sets().len().saturating_sub(2)).map(Position::Param);
    let positions = [Position::Result].into_iter().chain(params).chain([Position::Function]);
    positions.flat_map(|position| position.of(attrs).iter().map(move |attribute| (position, attribute)))
}

impl Holder {
    /// The inliner hands the attributes of a ramp's call on to the copy's `coro.id`, which then stands for that call.
    pub fn of_call(module: &Module, function: &Function, call: Inst) -> Holder {
        let is_own = |&begin: &Inst| function[begin].as_coro_begin().is_some_and(|begin| begin.id == call.into());
        let begin = function[call].as_coro_id().and_then(|_| function.calls_of(Intrinsic::CoroBegin).find(is_own));
        let inlined = begin.and_then(|begin| module.origins[function[begin].origin].inlined_at.last());
        Holder::Call(inlined.copied().unwrap_or(function[call].origin))
    }
}

impl Promise {
    pub fn new(lowering: &Lowering, kind: AttrKind, mut sites: Vec<Site>) -> Promise {
        for effects in lowering.stages.iter().map(|stage| &stage.effects) {
            for decision in &effects.decisions {
                let Choice::Clone { symbol, role, .. } = decision.choice else { continue };
                let change = effects.changes.iter().find(|change| change.symbol == symbol);
                let Some(clone) = change.and_then(|change| change.after.as_ref()?.as_function()) else { continue };
                // Only the copy for an elided frame has the parameters of its source.
                let is_inherited = |site: &&Site| {
                    site.holder == Holder::Function(decision.function)
                        && (site.position == Position::Function || role == CloneRole::Elided)
                        && site.position.of(&clone.attrs).has(kind)
                };
                let copies = sites.iter().filter(is_inherited);
                sites.extend(Vec::from_iter(copies.map(|&site| Site { holder: Holder::Function(symbol), ..site })));
            }
        }
        Promise { kind, sites }
    }

    /// Where a function makes the promise: in its header, or at one of its calls.
    pub(super) fn made_in(
        &self,
        module: &Module,
        symbol: Symbol,
        function: &Function,
    ) -> Vec<(Option<Inst>, Position)> {
        let positions =
            |attrs| attributes_of(attrs).filter(|(_, it)| it.kind == self.kind).map(|(position, _)| position);
        let is_at = |holder, position| self.sites.contains(&Site { holder, position });
        let in_header = positions(&function.attrs).filter(|&position| is_at(Holder::Function(symbol), position));
        let mut found: Vec<_> = in_header.map(|position| (None, position)).collect();
        for (inst, data) in function.instructions() {
            for position in positions(&data.attrs) {
                let callee = data.callee().and_then(Value::as_global);
                if is_at(Holder::of_call(module, function, inst), position)
                    || callee.is_some_and(|callee| is_at(Holder::Function(callee), position))
                {
                    found.push((Some(inst), position));
                }
            }
        }
        found
    }

    /// A copy of the module without the promise, if it makes it.
    pub fn hidden_in_all(&self, module: &Module) -> Option<Module> {
        let mut copy = None;
        for (symbol, global) in module.globals() {
            if let Some(hidden) = global.as_function().and_then(|it| self.hidden_in(module, symbol, it)) {
                copy.get_or_insert_with(|| module.clone()).set(symbol, Some(hidden.into()));
            }
        }
        copy
    }

    /// A copy of the function without the promise, if it makes it.
    pub fn hidden_in(&self, module: &Module, symbol: Symbol, function: &Function) -> Option<Function> {
        let mut copy = None;
        for (call, position) in self.made_in(module, symbol, function) {
            let copy = copy.get_or_insert_with(|| function.clone());
            let set = position.of_mut(match call {
                Some(call) => &mut copy[call].attrs,
                None => &mut copy.attrs,
            });
            *set = set.without(&[self.kind]);
        }
        copy
    }
}
