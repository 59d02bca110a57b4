//! What is worked out once for a whole compilation: its coroutines, and the names of its globals and types. So each
//! thing has the same name in every function and at every stage.

use crate::names::{Scope, identifier, words};
use crate::private::private_slots;
use crate::types::Member;
use coroscope_ir::debug_info::{self, Suspend};
use coroscope_ir::frame::{CloneRole, Frame, InFrame};
use coroscope_ir::{
    Convention, Function, Global, Inst, InstData, Module, Name, Origin, Symbol, Type, TypeData, Value, View, view,
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

/// What coro-split made of a coroutine.
pub struct Coroutine {
    pub symbol: Symbol,
    pub layout: Rc<Frame>,
    /// The function that the frame was laid out for.
    pub body: Rc<Function>,
    /// A copy of a clone for an elided frame has the role of its original.
    pub clones: Vec<(Symbol, CloneRole)>,
    /// One for each slot.
    pub labels: Vec<SlotLabel>,
}

/// What a slot is to the programmer.
pub struct SlotLabel {
    pub name: String,
    pub role: String,
    /// May be [`debug_info::Type::UNKNOWN`].
    pub ty: debug_info::Type,
}

#[derive(Default)]
pub struct Catalog {
    /// Whether the source is Coro, whose text must compile.
    pub(crate) is_coro: bool,
    /// In the order of their splits, so an elided frame comes before the frame that holds it.
    pub(crate) frames: Vec<FrameEntry>,
    pub(crate) scope: Scope,
    pub(crate) suspends: FxHashMap<Origin, Suspend>,
    pub(crate) suspend_origins: FxHashSet<Origin>,
    /// Where the frames keep a promise of each type of the source.
    pub(crate) promise_offsets: FxHashMap<debug_info::Type, u64>,
    indices: FxHashMap<Symbol, usize>,
    clones: FxHashMap<Name, (usize, CloneRole)>,
    globals: FxHashMap<Symbol, String>,
    /// Of structs, and of the types of the functions that are called through pointers.
    types: FxHashMap<Type, String>,
    /// A member has no name if the IR calls it by several.
    members: FxHashMap<(Type, u64), Option<String>>,
}

pub(crate) struct FrameEntry {
    pub coroutine: Coroutine,
    pub name: String,
    pub members: OnceCell<Rc<[Member]>>,
    private_slots: OnceCell<Vec<Range<u64>>>,
}

impl Coroutine {
    /// The origin of each suspend, by its index.
    pub(crate) fn suspends(&self) -> Vec<Origin> {
        self.body.calls_of(self.layout.abi.suspend()).map(|suspend| self.body[suspend].origin).collect()
    }
}

impl Catalog {
    /// `lowered` is the module after the last pass.
    pub fn new(input: &Module, lowered: &Module, coroutines: Vec<Coroutine>, is_coro: bool) -> Catalog {
        let suspends = lowered.debug_info.suspends.iter().map(|(suspend, data)| (data.origin, suspend)).collect();
        let mut catalog = Catalog { is_coro, suspends, ..Catalog::default() };
        let bodies = input.definitions().flat_map(|(_, function)| function.instructions());
        let calls = bodies.filter(|(_, data)| data.intrinsic().is_some_and(|it| it.is_suspend()));
        catalog.suspend_origins = calls.map(|(_, data)| data.origin).collect();

        // What the linker supplies must keep its name, so that comes first.
        let (declared, defined): (Vec<_>, _) =
            input.globals().chain(lowered.globals()).partition(|it| it.1.is_declaration());
        let clones: FxHashSet<Symbol> = coroutines.iter().flat_map(|it| &it.clones).map(|&(clone, _)| clone).collect();
        for (symbol, global) in declared.into_iter().chain(defined).filter(|(symbol, _)| !clones.contains(symbol)) {
            let name = &global.header().name;
            if !name.starts_with("_Z") && !catalog.globals.contains_key(&symbol) {
                let is_exact = (global.is_declaration() || name.starts_with("__clang_"))
                    && name.chars().all(|it| it.is_alphanumeric() || it == '_');
                let name = catalog.scope.take(if is_exact { name.to_string() } else { global_identifier(name) }, None);
                catalog.globals.insert(symbol, name);
            }
        }
        coroutines.into_iter().for_each(|coroutine| catalog.add_coroutine(lowered, coroutine));
        // C++ names its types in its debug information.
        if !input.debug_info.describes_cpp {
            catalog.name_types(input, lowered);
        }
        catalog
    }

    fn add_coroutine(&mut self, module: &Module, coroutine: Coroutine) {
        let (index, own) = (self.frames.len(), module.symbol_name(coroutine.symbol));
        let base = self.globals.get(&coroutine.symbol).cloned();
        let base = base.unwrap_or_else(|| identifier(&coroscope_llvm::short_name(module, own)));
        let name = self.scope.take(format!("{}_frame", base.trim_end_matches('_')), None);
        // An overload has a number, which its clones share.
        let stem = name.replacen("_frame", "", 1);
        for &(clone, role) in &coroutine.clones {
            let ir_name = module.symbol_name(clone);
            let suffix = ir_name.strip_prefix(&**own).unwrap_or(ir_name);
            self.globals.insert(clone, self.scope.take(identifier(&format!("{stem} {suffix}")), None));
            self.clones.insert(ir_name.clone(), (index, role));
        }
        let promises =
            coroutine.layout.slots.iter().zip(&coroutine.labels).filter(|(slot, _)| slot.reason == InFrame::Promise);
        self.promise_offsets.extend(promises.map(|(slot, label)| (module.debug_info.peeled(label.ty), slot.offset)));
        self.indices.insert(coroutine.symbol, index);
        self.frames.push(FrameEntry { coroutine, name, members: OnceCell::new(), private_slots: OnceCell::new() });
    }

    /// A struct of the IR may have no name, and its members never have any. The values that hold them do.
    fn name_types(&mut self, input: &Module, lowered: &Module) {
        for (_, global) in input.globals() {
            if let Global::Variable(variable) = global {
                self.name_struct(input, variable.ty, &variable.header.name);
            }
        }
        for (_, function) in input.definitions() {
            let is_named = |inst: Inst| {
                !is_exception(function, function[inst].as_extract_value().map_or(inst.into(), |it| it.aggregate))
            };
            let named = function.instructions().filter(|&(inst, _)| is_named(inst));
            named.for_each(|(_, data)| self.note_names(input, function, data));
        }
        // A coroutine that nothing calls has a result all the same.
        lowered.definitions().for_each(|(_, function)| self.name_struct(lowered, function.result, "result"));
        // The first member needs no address of its own, so it is named by what is loaded from it or stored there.
        for (_, function) in input.definitions() {
            let bases =
                function.instructions().filter_map(|(_, data)| Some((data.as_gep()?.base, data.as_gep()?.element)));
            let elements: FxHashMap<Value, Type> = bases.collect();
            for (inst, data) in function.instructions() {
                let (address, value) = match data.view() {
                    View::Load(load) => (load.address, inst.into()),
                    View::Store(store) => (store.address, store.value),
                    _ => continue,
                };
                if let (Some(&ty), Some(word)) = (elements.get(&address), words(function.value_name(value)).pop()) {
                    self.members.entry((ty, 0)).or_insert(Some(identifier(word)));
                }
            }
        }
    }

    fn note_names(&mut self, module: &Module, function: &Function, data: &InstData) {
        let name = data.name.as_deref().unwrap_or_default();
        let member = match data.view() {
            View::Alloca(alloca) => {
                // Coro's promise starts with the yielded value, whichever variable that came from.
                if self.is_coro && name == "promise" {
                    self.members.insert((alloca.element, 0), Some("value".into()));
                }
                return self.name_struct(module, alloca.element, name);
            }
            View::Gep(gep) => {
                self.name_struct(module, gep.element, function.value_name(gep.base));
                let &[_, Value::Int(_, index)] = gep.indices else { return };
                (gep.element, index as u64)
            }
            View::ExtractValue(extract) if let &[index] = extract.indices => {
                (module.type_of(function, extract.aggregate), index.into())
            }
            View::Call(call)
                if is_through_pointer(function, call) && !self.types.contains_key(&call.site.signature) =>
            {
                let alias = match call.site.convention {
                    Convention::SwiftTailCc => "AsyncFunction",
                    _ if self.is_coro => "Continuation",
                    _ => "Function",
                };
                let alias = self.scope.take(alias.into(), None);
                self.types.insert(call.site.signature, alias);
                return self.name_struct(module, data.ty, name);
            }
            _ => return self.name_struct(module, data.ty, name),
        };
        if let Some(word) = words(name).pop().map(identifier) {
            self.members.entry(member).or_insert(Some(word.clone())).take_if(|known| *known != word);
        }
    }

    fn name_struct(&mut self, module: &Module, ty: Type, holder: &str) {
        let TypeData::Struct(body) = &module.types[ty] else { return };
        if self.types.contains_key(&ty) {
            return;
        }
        let name = match &body.name {
            Some(name) => struct_name(name),
            None => {
                let word = words(holder).pop().filter(|word| word.len() > 2).unwrap_or("record");
                identifier(
                    &word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect::<String>(),
                )
            }
        };
        let name = self.scope.take(name, None);
        self.types.insert(ty, name);
    }

    pub fn has_frame(&self, function: Symbol) -> bool {
        self.indices.contains_key(&function)
    }

    pub(crate) fn frame(&self, coroutine: Symbol) -> Option<&FrameEntry> {
        self.indices.get(&coroutine).map(|&index| &self.frames[index])
    }

    pub(crate) fn private_slots(&self, coroutine: Symbol) -> Option<&[Range<u64>]> {
        let entry = self.frame(coroutine)?;
        Some(entry.private_slots.get_or_init(|| private_slots(&entry.coroutine)))
    }

    pub(crate) fn coroutine(&self, symbol: Symbol) -> Option<&Coroutine> {
        Some(&self.frame(symbol)?.coroutine)
    }

    pub(crate) fn clone_named(&self, name: &str) -> Option<(&Coroutine, CloneRole)> {
        self.clones.get(name).map(|&(index, role)| (&self.frames[index].coroutine, role))
    }

    /// A global of C++ has none here, but for the clones.
    pub fn global_name(&self, symbol: Symbol) -> Option<&str> {
        self.globals.get(&symbol).map(String::as_str)
    }

    pub(crate) fn type_name(&self, ty: Type) -> Option<&str> {
        self.types.get(&ty).map(String::as_str)
    }

    pub(crate) fn member_name(&self, ty: Type, index: u64) -> Option<&str> {
        self.members.get(&(ty, index))?.as_deref()
    }
}

/// Clang keeps the initial value of a local array or struct `x` in a constant, `__const.FUNCTION.x`.
fn global_identifier(ir_name: &str) -> String {
    match ir_name.strip_prefix("__const.").and_then(|rest| rest.split('.').nth(1)) {
        Some(local) => identifier(&format!("initial value of {local}")),
        None => identifier(ir_name),
    }
}

/// Whether a value is the result of a `landingpad`, or a phi of such results.
pub(crate) fn is_exception(function: &Function, value: Value) -> bool {
    let is_phi_of_them = |data: &InstData| data.is_phi() && function.value_name(value).starts_with("exception");
    function.definition(value).is_some_and(|data| data.is_landingpad() || is_phi_of_them(data))
}

/// A resume or a destroy function has a type of its own, and `coro.prepare` only hides a constant for a while.
fn is_through_pointer(function: &Function, call: view::Call) -> bool {
    let is_prepared = function.definition(call.callee).is_some_and(|it| it.as_coro_prepare().is_some());
    !call.callee.is_constant() && !is_prepared && call.site.convention != Convention::FastCc
}

/// `class.std::vector.3` gives `std::vector`.
pub(crate) fn struct_name(ir_name: &str) -> String {
    match ["struct.", "class.", "union."].iter().find_map(|keyword| ir_name.strip_prefix(keyword)) {
        Some(name) => debug_info::tidied(name.split('.').next().unwrap_or(name)).replace(char::is_control, ""),
        None => identifier(ir_name),
    }
}
