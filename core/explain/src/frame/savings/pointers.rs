//! Follows the address of a local into the functions that it is passed to, to show that none of them keeps it.
//!
//! coro-split gives up as soon as an address is passed on, which is why the local has a slot. This looks further, so as
//! to advise only what is safe. It follows each pointer with its *depth*: 0 for a pointer into the local, and one more
//! for a pointer to memory that holds such a pointer. Wherever it loses sight of one, it gives up too.

use crate::names::short_name;
use coroscope_ir::analysis::graph::NodeSet;
use coroscope_ir::analysis::{Use, Uses, is_alloca};
use coroscope_ir::{AttrKind, CastOp, Function, Inst, Module, Symbol, Type, Value, View, view};
use rustc_hash::FxHashMap;

const DEEPEST: u8 = 3;
const MOST_POINTERS: usize = 5000;

/// Functions of the C library that keep no pointer that they are given. Some return one.
const KEEP_NOTHING: &str = "atof atoi atol fgets fprintf fputs fread fwrite memchr memcmp memcpy memmove memset printf \
                            puts read recv send snprintf sprintf sscanf strcat strchr strcmp strcpy strlen strncat \
                            strncmp strncpy strrchr strstr write";

/// A pointer, the function that has it, and its depth. The coroutine has no symbol here.
type Pointer = (Option<Symbol>, Value, u8);

/// The other locals of `function` that may come to hold a pointer to the local at `address`. Gives nothing if one may
/// be kept anywhere else.
pub fn holders(module: &Module, function: &Function, uses: &Uses, address: Value) -> Option<Vec<Value>> {
    let mut callee_uses = FxHashMap::<Symbol, Uses>::default();
    // The set is also the worklist: it grows while it is walked.
    let (mut pointers, mut next) = (NodeSet::<Pointer>::from_iter([(None, address, 0)]), 0);
    while let Some(&(owner, pointer, depth)) = pointers.get_index(next) {
        next += 1;
        if depth > DEEPEST || next > MOST_POINTERS {
            return None;
        }
        let (function, uses) = match owner {
            None => (function, uses),
            Some(callee) => {
                let body = &**module.function(callee)?;
                (body, &*callee_uses.entry(callee).or_insert_with(|| Uses::new(body)))
            }
        };
        let follower = Follower { module, function, owner, depth };
        for &used in uses.of(pointer) {
            pointers.extend(follower.follow(used)?);
        }
    }
    let is_holder = |&&(owner, value, depth): &&Pointer| owner.is_none() && depth > 0 && is_alloca(function, value);
    Some(pointers.iter().filter(is_holder).map(|&(_, value, _)| value).collect())
}

/// Follows the uses of one pointer.
struct Follower<'a> {
    module: &'a Module,
    function: &'a Function,
    owner: Option<Symbol>,
    depth: u8,
}

impl Follower<'_> {
    /// The pointers that a use leads to, or nothing if it may keep the pointer where this cannot see.
    fn follow(&self, Use { inst, operand }: Use) -> Option<Vec<Pointer>> {
        let (data, depth) = (&self.function[inst], self.depth);
        let here = |value, depth| Some(vec![(self.owner, value, depth)]);
        match data.view() {
            View::Cast(cast) if cast.op == CastOp::PtrToInt => None,
            View::Gep(_) | View::Phi(_) | View::Select(_) | View::Cast(_) | View::Freeze(_) => here(inst.into(), depth),
            View::ExtractValue(_) | View::InsertValue(_) if self.may_be_pointer(inst) => here(inst.into(), depth),
            View::Load(_) if depth > 0 && self.may_be_pointer(inst) => here(inst.into(), depth - 1),
            View::Store(store) if operand == view::Store::VALUE => here(self.local_at(store.address)?, depth + 1),
            View::MemTransfer(copy) if operand == view::MemTransfer::SOURCE && depth > 0 => {
                here(self.local_at(copy.destination)?, depth)
            }
            View::Load(_) | View::Store(_) | View::MemTransfer(_) | View::Memset(_) | View::ExtractValue(_) => {
                Some(vec![])
            }
            View::Lifetime(_) | View::ICmp(_) | View::ObjectSize(_) => Some(vec![]),
            // Each call's result is followed, whether or not the callee returns the pointer.
            View::Ret(_) if self.owner.is_some() => Some(vec![]),
            View::Call(call) => self.follow_call(inst, call, data.argument_index(operand)?),
            _ => None,
        }
    }

    fn follow_call(&self, inst: Inst, call: view::Call, argument: usize) -> Option<Vec<Pointer>> {
        let symbol = call.callee.as_global()?;
        let (callee, name) = (self.module.function(symbol)?, short_name(self.module, self.module.symbol_name(symbol)));
        let mut pointers = Vec::new();
        if is_output(self.module, callee.name()) {
            return Some(pointers);
        } else if self.may_be_pointer(inst) {
            pointers.extend((0..=self.depth).map(|depth| (self.owner, inst.into(), depth)));
        }
        if callee.is_declaration() && self.depth == 0 && KEEP_NOTHING.split(' ').any(|known| known == name) {
            return Some(pointers);
        } else if is_of_string(self.module, callee.name()) {
            // A string copies the characters that it is given, but may return a view of its own.
            if argument > 0 && self.function[inst].attrs.param(0).has(AttrKind::StructRet) {
                pointers.push((self.owner, self.local_at(*call.arguments.first()?)?, self.depth + 1));
            }
            return Some(pointers);
        }
        let is_plain = !callee.is_declaration() && !callee.has(AttrKind::PresplitCoroutine);
        let is_coroutines = callee.instructions().any(|(_, data)| data.intrinsic().is_some_and(|it| it.is_coroutine()));
        pointers.push((Some(symbol), Value::Param(argument as u32), self.depth));
        (is_plain && !is_coroutines && argument < callee.params.len()).then_some(pointers)
    }

    fn may_be_pointer(&self, inst: Inst) -> bool {
        let (types, ty) = (&self.module.types, self.function[inst].ty);
        ty != Type::VOID && !types.is_int(ty) && !types.is_float(ty)
    }

    /// The local that an address points into, if that is plain to see.
    fn local_at(&self, mut address: Value) -> Option<Value> {
        while let Some(gep) = self.function.definition(address).and_then(|data| data.as_gep()) {
            address = gep.base;
        }
        is_alloca(self.function, address).then_some(address)
    }
}

/// Whether this is a member function of `std::string`, or one of its operators.
fn is_of_string(module: &Module, function: &str) -> bool {
    let name = crate::names::readable(module, function).unwrap_or_default();
    let is_operator = ["std::operator+", "std::operator=="].iter().any(|operator| name.contains(operator));
    name.starts_with("std::string::") || is_operator && name.contains("const std::string&")
}

/// Whether this is the library's `<<` for a C string or a `std::string`.
fn is_output(module: &Module, function: &str) -> bool {
    let name = crate::names::readable(module, function).unwrap_or_default();
    name.contains("std::operator<<") && name.contains("ostream")
}
