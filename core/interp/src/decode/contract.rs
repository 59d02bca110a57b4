//! Finds who promises what: for a call, for a function that is called through a pointer, and for an intrinsic.
//!
//! The attributes are read from the program as it was written. The linker replaces a declaration by the runtime's
//! definition, and drops the attributes of a call that it sends elsewhere.

use super::Decoder;
use crate::code::{CallStep, Row, Step};
use crate::contract::{Contract, Operand, Operands, Party, Passing, Rule};
use crate::program::{Callee, Entrance, Program, Role};
use coroscope_ir::analysis::{Abi, coroutine_id};
use coroscope_ir::*;

/// What a callee promises to a caller that does not know it.
pub(crate) fn contract_of(program: &Program, callee: Callee) -> Contract {
    let (target, function) = (&program.targets[callee as usize], program.function(callee));
    let entrance = match target.role {
        Role::Function => {
            let written = program.unlinked.function(target.symbol).filter(|it| it.signature == function.signature);
            let mut contract = of_function(&program.module.types, written.map_or(function, |it| it), function);
            contract.terms = contract.terms.filter(|_| !program.undefined.contains(&target.symbol));
            return contract;
        }
        Role::Primitive(_) => return Contract::default(),
        Role::Entrance(_, entrance) => entrance,
    };
    let prototype = matches!(entrance, Entrance::Retcon(_)).then(|| prototype(program, function)).flatten();
    let mut contract = of_entrance(&program.module.types, function, prototype);
    if let Some(suspend) = target.suspend {
        contract.passing = Some(of_async_entrance(program, function, &function[suspend]));
    }
    contract
}

fn of_function(types: &Types, written: &Function, linked: &Function) -> Contract {
    let operands = Operands::new(types, linked.params.iter().map(|param| param.ty), linked.result);
    let attrs = [written, linked].map(binding_attributes);
    let parties = [0, 1].map(|index| Party { attrs: &attrs[index], origin: written.header.origin });
    Contract { passing: passing_of(types, written), ..Contract::new(types, &parties, &operands, None) }
}

/// Of a coroutine's own promises, only `norecurse` speaks of the time after it is resumed. A continuation has the
/// parameters of its prototype.
fn of_entrance(types: &Types, coroutine: &Function, prototype: Option<&Function>) -> Contract {
    let mut attrs = prototype.map(|it| it.attrs.clone()).unwrap_or_default();
    *attrs.result_mut() = AttributeSet::default();
    *attrs.function_mut() = coroutine.attrs.function().get(AttrKind::NoRecurse).into_iter().cloned().collect();
    let params = prototype.iter().flat_map(|it| &it.params).map(|param| param.ty);
    let operands = Operands::new(types, params, Type::VOID);
    let contract = Contract::new(types, &[Party { attrs: &attrs, origin: coroutine.header.origin }], &operands, None);
    Contract { passing: prototype.and_then(|it| passing_of(types, it)), ..contract }
}

fn passing_of(types: &Types, function: &Function) -> Option<Passing> {
    let party = Party { attrs: &function.attrs, origin: function.header.origin };
    (party.origin != Origin::default()).then(|| Passing::new(types, party, function.convention, function.params.len()))
}

/// Under retcon and async, it is the split that decides what a coroutine returns.
fn binding_attributes(function: &Function) -> Attributes {
    let mut attrs = function.attrs.clone();
    if function.has(AttrKind::PresplitCoroutine) && coroutine_id(function).is_some_and(|(_, abi)| abi != Abi::Switch) {
        *attrs.result_mut() = AttributeSet::default();
    }
    attrs
}

fn prototype<'a>(program: &'a Program, coroutine: &Function) -> Option<&'a Function> {
    let id = view::CoroIdRetcon::of(&coroutine[coroutine_id(coroutine)?.0]);
    let prototype = coroutine.without_casts(id.prototype);
    program.unlinked.function_at(prototype).or(program.module.function_at(prototype)).map(|it| &**it)
}

/// An async continuation takes its context as the coroutine does.
fn of_async_entrance(program: &Program, coroutine: &Function, suspend: &InstData) -> Passing {
    let (types, view) = (&program.module.types, view::CoroSuspendAsync::of(suspend));
    let (mut attrs, params) = (Attributes::default(), types.unpacked(suspend.ty).len());
    if coroutine.attrs.sets().iter().any(|set| set.has(AttrKind::SwiftAsync)) {
        attrs.param_mut(view.context_index()).add(AttrKind::SwiftAsync);
    }
    if (1..params).contains(&view.swiftself_index()) {
        attrs.param_mut(view.swiftself_index()).add(AttrKind::SwiftSelf);
    }
    Passing::new(types, Party { attrs: &attrs, origin: coroutine.header.origin }, coroutine.convention, params)
}

impl<'a> Decoder<'a> {
    /// A call as it was before it was linked, unless it is the runtime's, the library's or the linker's.
    pub(super) fn written_call(&self, inst: Inst) -> Option<&'a InstData> {
        let symbol = self.program.targets[self.callee as usize].symbol;
        let function =
            self.program.unlinked.function(symbol).filter(|_| self.function.header.origin != Origin::default());
        function?.insts.get(inst).filter(|data| data.as_call().is_some())
    }

    /// That of a direct call has its callee's promises too. If those two disagree, this adds the step that says so.
    pub(super) fn contract_of_call(&mut self, inst: Inst, linked: &InstData) -> Contract {
        let (program, types) = (self.program, &self.module.types);
        let written = self.written_call(inst).unwrap_or(linked);
        let (call, linked_call) = (view::Call::of(written), view::Call::of(linked));
        let declared = program.unlinked.function_at(call.callee).filter(|_| self.written_call(inst).is_some());
        let declared = declared.filter(|it| it.signature == call.site.signature);
        let defined = self.module.function_at(linked_call.callee).filter(|it| {
            it.signature == linked_call.site.signature && linked_call.arguments.len() == call.arguments.len()
        });
        let callee = declared.or(defined);

        let site = Party { attrs: &written.attrs, origin: written.origin };
        let attrs: Vec<_> = declared.into_iter().chain(defined).map(|it| binding_attributes(it)).collect();
        let origin = callee.map(|it| it.header.origin).unwrap_or_default();
        let parties: Vec<_> = attrs.iter().map(|attrs| Party { attrs, origin }).chain([site]).collect();
        let operands = self.operands_of_call(call, linked_call, linked.ty);
        let mut contract = Contract::new(types, &parties, &operands, callee.map(|it| it.name()));
        if call.callee.as_global().is_some_and(|symbol| program.undefined.contains(&symbol)) {
            contract.terms = None;
        }

        let params = types.signature(call.site.signature).params.len();
        let passing = self.written_call(inst).map(|_| Passing::new(types, site, call.site.convention, params));
        if linked_call.callee.as_global().is_none() {
            contract.passing = passing;
        } else if let Some((passing, callee)) = passing.zip(callee) {
            self.compare_passing(passing, callee, call.site);
        }
        contract
    }

    fn compare_passing(&mut self, mut given: Passing, callee: &Function, site: CallSite) {
        let Some(expected) = passing_of(&self.module.types, callee) else { return };
        // MLIR leaves these attributes off a direct call, and counts on LLVM to take them from the callee.
        if given.attributes.is_empty() && self.module.source_filename.as_deref() == Some("LLVMDialectModule") {
            given.attributes.clone_from(&expected.attributes);
        }
        // Clang declares `__atomic_is_lock_free` and its kin without the `zeroext` that their calls and definitions have.
        if callee.is_declaration() {
            given.attributes.retain(|passed| expected.attributes.contains(passed));
        }
        if !given.suits(&expected, self.shape_of(site)) {
            self.emit(Step::Disagree(Box::new((callee.name().clone(), [given, expected]))));
        }
    }

    /// Where the linked call has each argument of the written one. It may have moved some, and left out others.
    fn operands_of_call(&self, written: view::Call, linked: view::Call, result: Type) -> Operands {
        let all = Operands::new(&self.module.types, linked.arguments.iter().map(|&it| self.type_of(it)), result);
        if written.callee == linked.callee {
            return all;
        }
        let find = |(index, argument)| {
            let mut places = [index, index + 1].into_iter().chain(0..linked.arguments.len());
            all.arguments[places.find(|&place| linked.arguments.get(place) == Some(argument))?]
        };
        Operands { arguments: written.arguments.iter().enumerate().map(find).collect(), result }
    }

    /// Gives the call that an intrinsic makes the intrinsic's attributes. It passes that many of its operands on.
    pub(super) fn bound_by(&self, data: &InstData, passed: usize, call: CallStep) -> CallStep {
        let arguments = data.args[..passed].iter().map(|&it| self.type_of(it));
        let (types, party) = (&self.module.types, Party { attrs: &data.attrs, origin: data.origin });
        CallStep { contract: Contract::new(types, &[party], &Operands::new(types, arguments, data.ty), None), ..call }
    }

    /// Puts the checks of an intrinsic's operands and of its result around the steps that `emit` adds.
    pub(super) fn with_rules(&mut self, result: Row, data: &InstData, emit: impl FnOnce(&mut Self)) {
        let (types, party) = (&self.module.types, [Party { attrs: &data.attrs, origin: data.origin }]);
        let mut homes = Vec::new();
        for (index, &arg) in data.args.iter().enumerate() {
            let ty = self.type_of(arg);
            let operand = || Some(Operand::new(types, Some(index), ty, 0));
            if let Some(rule) = Rule::new(&party, |attrs| attrs.param(index), operand) {
                // Only this instruction may see the poison, so it works on a copy.
                let (from, to) = (self.reg(arg), self.fresh(ty));
                self.emit(Step::Require { to, from, rule: Box::new(rule) });
                homes.push((arg, from));
                self.body.homes.insert(arg, to.first);
            }
        }
        emit(self);
        self.body.homes.extend(homes.into_iter().rev());
        if let Some(rule) = Rule::new(&party, Attributes::result, || Some(Operand::new(types, None, data.ty, 0))) {
            self.emit(Step::Require { to: result, from: result.first, rule: Box::new(rule) });
        }
    }

    /// If a program has no landing pad, the runtime ends it at the throw, and nothing unwinds.
    pub(super) fn note_uncaught(&mut self, callee: Value) {
        let name = callee.as_global().map(|symbol| &**self.module.symbol_name(symbol));
        if name == Some("__coroscope_uncaught") && self.origin == Origin::default() && self.module.library.is_none() {
            self.emit(Step::Uncaught);
        }
    }
}
