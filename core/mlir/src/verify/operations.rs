//! The rules of single operations that the table cannot say.

use super::items::ADDRESSED;
use super::{Result, Verifier};
use crate::attr::Attr;
use crate::limits::{RESULTS, exceeded};
use crate::tree::{DYNAMIC_INDEX, Op};
use crate::types::{Signature, Type};
use crate::unsupported;
use coroscope_ir::diag::{Code, Diagnostic};
use rustc_hash::FxHashSet;
use std::rc::Rc;

impl<'m> Verifier<'m> {
    pub(super) fn own_rules(&self, op: &Op) -> Result {
        let [operands, results] = [&op.operands, &op.results].map(|values| self.tables.types(values));
        let shape = |holds, complaint: &str| self.require(holds, Code::MalformedOperation, op, complaint);
        let typing = |holds, complaint: &str| self.require(holds, Code::TypeMismatch, op, complaint);
        let may_be_empty = |index| op.description.is_item() || (op.is("scf.if") && index == 1 && results.is_empty());
        let has_bodies = op.regions.iter().enumerate().all(|(index, region)| !region.is_empty() || may_be_empty(index));
        shape(
            has_bodies,
            if op.is("scf.if") { "must have an `else` region if it has results" } else { "has an empty region" },
        )?;
        self.within_limits(op)?;
        match op.name() {
            "func.func" | "async.func" | "llvm.func" => self.function_type(op),
            "llvm.mlir.global" | "memref.global" => self.global(op),
            "llvm.mlir.alias" => self.llvm_type(op, "alias_type").and(shape(!op.body().is_empty(), "needs a region")),
            _ if let Some(lists) = op.structor_lists() => self.structors(op, lists),
            "func.call" | "async.call" | "llvm.call" | "llvm.invoke" => self.call(op, &operands, &results),
            "func.call_indirect" => {
                self.fits_callee(op, &operands[1..], &results, &operands[0].signature().cloned().unwrap_or_default())
            }
            "llvm.call_intrinsic" => {
                shape(
                    op.attrs.text("intrin").starts_with("llvm."),
                    "needs the name of an intrinsic, which begins with `llvm.`",
                )?;
                shape(results.len() <= 1, "has at most one result")
            }
            "func.constant" => self.refers_to(op, "value", &["func.func"], "function_type", &results),
            "memref.get_global" if results[0].is_strided() => {
                Err(unsupported(self.tables.span(op.origin), "a global with a layout"))
            }
            "memref.get_global" => self.refers_to(op, "name", &["memref.global"], "type", &results),
            "llvm.mlir.addressof" => self.symbol(op, "global_name", &ADDRESSED).map(drop),
            "arith.constant" => {
                let ty = op.attrs.get("value").and_then(Attr::ty);
                if let Some(Type::Tensor(_)) = ty {
                    return Err(unsupported(self.tables.span(op.origin), "tensors"));
                }
                typing(
                    ty == Some(&results[0]) && !matches!(ty, Some(Type::MemRef(_))),
                    "needs a number of its result's type",
                )
            }
            "llvm.mlir.constant" => self.constant(op, &results[0]),
            "cf.switch" | "llvm.switch" => {
                let cases: Option<Vec<_>> = op.attrs.array("case_values").iter().map(Attr::as_int).collect();
                shape(cases.is_some_and(|cases| cases.len() + 1 == op.edges.len()), "needs one integer for each case")
            }
            "scf.index_switch" => {
                let cases: FxHashSet<_> = op.attrs.ints("cases").iter().collect();
                self.require(
                    cases.len() == op.attrs.ints("cases").len(),
                    Code::DuplicateCase,
                    op,
                    "has a duplicate case",
                )?;
                shape(cases.len() + 1 == op.regions.len(), "needs one region for each case, and one for the default")
            }
            "scf.for" => self.agree(op, "result", &results, "those of its `iter_args`,", &operands[3..]),
            "scf.parallel" => {
                let (bounds, initial) = operands.split_at(operands.len().saturating_sub(results.len()));
                let are_whole = !bounds.is_empty() && bounds.len() % 3 == 0;
                shape(
                    are_whole,
                    "needs a start, an end and a step for each of its counters, and at least one counter",
                )?;
                typing(bounds.iter().all(|ty| *ty == Type::Index), "needs indices as its bounds")?;
                self.agree(op, "result", &results, "those of its `init`,", initial)
            }
            "scf.reduce" => shape(op.regions.len() == operands.len(), "needs one region for each operand"),
            "vector.print" => {
                shape(operands.len() + usize::from(op.attrs.has("stringLiteral")) <= 1, "prints one thing")?;
                match operands.iter().find(|ty| ty.bits().is_none_or(|bits| bits > 64)) {
                    Some(ty) => Err(unsupported(self.tables.span(op.origin), &format!("printing a `{ty}`"))),
                    None => Ok(()),
                }
            }
            "llvm.getelementptr" => {
                let indices = op.attrs.ints("rawConstantIndices");
                shape(
                    indices.iter().filter(|&&it| it == DYNAMIC_INDEX).count() + 1 == operands.len(),
                    "needs an index for each operand",
                )?;
                let [base, result] = [&operands[0], &results[0]].map(|ty| ty.element().unwrap_or(ty));
                typing(base == result, "cannot leave the address space of its base")?;
                self.llvm_type(op, "elem_type")
            }
            "llvm.load" | "llvm.store" if op.attrs.has("ordering") => {
                let moved = results.first().unwrap_or(&operands[0]);
                let is_scalar = moved.bits().is_some() || matches!(moved, Type::Ptr(..));
                typing(is_scalar, &format!("can access only a number or a pointer atomically, and not `{moved}`"))?;
                shape(op.attrs.has("alignment"), "needs an alignment for an atomic access, as in `{alignment = 4}`")
            }
            "llvm.atomicrmw" => {
                let (update, ty) = (op.attrs.text("bin_op"), &results[0]);
                let (fits, wanted) = match (update, ty) {
                    ("xchg", _) => (ty.bits().is_some() || matches!(ty, Type::Ptr(..)), "a number or a pointer"),
                    (_, Type::Vector(lanes)) if update.starts_with('f') => {
                        (lanes.element.is_float(), "floating-point lanes")
                    }
                    _ if update.starts_with('f') => (ty.is_float(), "a floating-point number"),
                    _ => (matches!(ty, Type::Int(_)), "an integer"),
                };
                typing(fits, &format!("needs {wanted} for `{update}`, and not `{ty}`"))
            }
            "llvm.alloca" => self.llvm_type(op, "elem_type"),
            "llvm.extractvalue" | "llvm.insertvalue" => {
                let path = op.attrs.ints("position");
                let member = operands[0]
                    .member_at(path)
                    .filter(|_| !path.is_empty() && path.iter().all(|&it| it <= u32::MAX.into()));
                typing(member.is_some(), &format!("has a position that is out of the bounds of `{}`", operands[0]))?;
                let own = operands.get(1).unwrap_or(&results[0]);
                typing(
                    member == Some(own),
                    &format!("is for a member of type `{own}`, but that position holds another type"),
                )
            }
            "llvm.icmp" | "llvm.fcmp" | "llvm.intr.is.fpclass" => {
                self.agree(op, "result", &results, "one `i1` for each lane,", &[operands[0].mask()])
            }
            "llvm.shufflevector" => {
                let (mask, choices) = (op.attrs.ints("mask"), 2 * operands[0].count().unwrap_or(0) as i64);
                let is_mask = !mask.is_empty() && mask.iter().all(|lane| (-1..choices).contains(lane));
                shape(is_mask, "needs a mask, each of whose numbers is -1 or that of a lane of its operands")?;
                let gathered = operands[0].element().map(|lane| Type::vector(mask.len() as u64, lane.clone()));
                self.agree(op, "result", &results, "what its mask picks,", gathered.as_slice())
            }
            "llvm.cmpxchg" => typing(
                results[0] == Type::tuple(vec![operands[1].clone(), Type::Int(1)]),
                "gives the old value and an `i1`",
            ),
            name if name.starts_with("async.") => self.async_rules(op, &operands, &results),
            name if name.starts_with("memref.") => self.memref_rules(op, &operands, &results),
            _ => self.cast(op, &operands, &results),
        }
    }

    fn within_limits(&self, op: &Op) -> Result {
        let (count, what) = match op.name() {
            "func.func" | "async.func" => (op.signature().results.len(), "results"),
            "scf.parallel" if op.results.len() <= RESULTS => {
                (op.operands.len().saturating_sub(op.results.len()) / 3, "counters")
            }
            "scf.parallel" | "scf.reduce" | "func.call_indirect" | "async.execute" => {
                (op.results.len().max(op.regions.len()), "results")
            }
            _ => return Ok(()),
        };
        let refusal = || {
            exceeded(
                self.tables.span(op.origin),
                &format!("this `{}` has too many {what}", op.name()),
                &RESULTS.to_string(),
            )
        };
        if count <= RESULTS { Ok(()) } else { Err(refusal()) }
    }

    fn cast(&self, op: &Op, operands: &[Type], results: &[Type]) -> Result {
        let ([from], [to]) = (operands, results) else { return Ok(()) };
        let is_index = |ty: &Type| *ty == Type::Index;
        let (holds, purpose) = match op.name() {
            "arith.extsi" | "arith.extui" | "arith.extf" => (from.bits() < to.bits(), "gives a wider type"),
            "arith.trunci" | "arith.truncf" => (from.bits() > to.bits(), "gives a narrower type"),
            "arith.index_cast" | "arith.index_castui" => {
                (is_index(from) != is_index(to), "goes from an index to an integer, or back")
            }
            "arith.bitcast" => (
                from.bits().is_some() && from.bits() == to.bits() && !is_index(from) && !is_index(to),
                "keeps the bits of a number",
            ),
            _ => return Ok(()),
        };
        self.require(holds, Code::TypeMismatch, op, &format!("{purpose}, so it cannot cast `{from}` to `{to}`"))
    }

    fn async_rules(&self, op: &Op, operands: &[Type], results: &[Type]) -> Result {
        let is_value = |ty: &Type| matches!(ty, Type::AsyncValue(_));
        match op.name() {
            "async.execute" => {
                let mut values = operands.iter().skip_while(|ty| **ty == Type::AsyncToken);
                self.require(
                    values.all(is_value),
                    Code::AsyncType,
                    op,
                    "takes tokens, and then async values, as its operands",
                )?;
                self.require(
                    results[1..].iter().all(is_value),
                    Code::AsyncType,
                    op,
                    "gives a token, and then async values, as its results",
                )
            }
            "async.await" => self.agree(
                op,
                "result",
                results,
                "the payload of its operand,",
                operands[0].element().cloned().as_slice(),
            ),
            "async.runtime.add_ref" | "async.runtime.drop_ref" => {
                self.require(op.attrs.int("count") > Some(0), Code::MalformedOperation, op, "needs a positive `count`")
            }
            _ => Ok(()),
        }
    }

    fn call(&self, op: &Op, operands: &[Type], results: &[Type]) -> Result {
        let written = op.attrs.ty("var_callee_type").and_then(Type::signature);
        if op.name().starts_with("llvm.") {
            self.require(results.len() <= 1, Code::MalformedOperation, op, "has at most one result")?;
            let is_variadic = matches!(op.attrs.ty("var_callee_type"), Some(Type::LlvmFunction(it)) if it.variadic);
            self.require(
                is_variadic == op.attrs.has("var_callee_type"),
                Code::TypeMismatch,
                op,
                "takes a variadic function type in `vararg`",
            )?;
        }
        let args = &operands[usize::from(op.is_indirect_call()).min(operands.len())..];
        written.map_or(Ok(()), |signature| self.fits_callee(op, args, results, signature))?;
        if op.is_indirect_call() {
            return self.require(
                matches!(operands, [Type::Ptr(..), ..]),
                Code::TypeMismatch,
                op,
                "needs a callee: a name, or a pointer",
            );
        }
        let kind = format!("{}.func", op.name().split('.').next().unwrap_or_default());
        let Some(callee) = self.symbol(op, "callee", &[&kind])? else { return Ok(()) };
        let fits = self.fits_callee(op, args, results, &callee.signature());
        fits.map_err(|error| error.with_label(self.tables.span(callee.origin), "the callee"))
    }

    fn fits_callee(&self, op: &Op, args: &[Type], results: &[Type], callee: &Rc<Signature>) -> Result {
        let fixed = if callee.variadic { &args[..args.len().min(callee.params.len())] } else { args };
        let whose =
            if callee.variadic { "the fixed arguments of the variadic callee," } else { "the callee's arguments," };
        self.agree(op, "operand", fixed, whose, &callee.params)?;
        self.agree(op, "result", results, "the callee's results,", &callee.results)
    }

    /// The item that an attribute names, which must be one of `kinds`. There is none if the parser left it out.
    pub(super) fn symbol(
        &self,
        op: &Op,
        attribute: &str,
        kinds: &[&str],
    ) -> std::result::Result<Option<&'m Op>, Diagnostic> {
        self.named(op, op.attrs.text(attribute), kinds)
    }

    pub(super) fn named(&self, op: &Op, name: &str, kinds: &[&str]) -> std::result::Result<Option<&'m Op>, Diagnostic> {
        let Some(&item) = self.symbols.get(name) else {
            let complaint = format!("refers to `@{name}`, but the module has no function or global of that name");
            return self.require(!self.is_whole, Code::UndefinedName, op, &complaint).map(|()| None);
        };
        let complaint = format!("needs a `{}`, but `@{name}` is a `{}`", kinds.join("` or a `"), item.name());
        let fits = self.require(kinds.contains(&item.name()), Code::TypeMismatch, op, &complaint);
        fits.map(|()| Some(item)).map_err(|error| error.with_label(self.tables.span(item.origin), "defined here"))
    }

    /// The result has the type that the named item has as its attribute `typed`.
    fn refers_to(&self, op: &Op, attribute: &str, kinds: &[&str], typed: &str, results: &[Type]) -> Result {
        let Some(item) = self.symbol(op, attribute, kinds)? else { return Ok(()) };
        self.agree(op, "result", results, "that of its symbol,", item.attrs.ty(typed).cloned().as_slice())
    }

    pub(super) fn llvm_type(&self, op: &Op, attribute: &str) -> Result {
        let is_llvm = op.attrs.ty(attribute).is_some_and(Type::is_llvm);
        self.require(is_llvm, Code::TypeMismatch, op, &format!("needs an LLVM type as its `{attribute}`"))
    }

    pub(super) fn constant(&self, op: &Op, ty: &Type) -> Result {
        let Some(value) = op.attrs.get("value").filter(|value| !is_constant_of(value, ty)) else { return Ok(()) };
        let kind = value.ty().map_or("this value".into(), |own| format!("a value of type `{own}`"));
        self.require(false, Code::TypeMismatch, op, &format!("cannot make a `{ty}` of {kind}"))
    }
}

fn is_constant_of(value: &Attr, ty: &Type) -> bool {
    match (value, ty) {
        (Attr::Int(..), Type::Int(_)) | (Attr::Float(..), Type::F32 | Type::F64) => true,
        (Attr::Str(bytes), Type::Array(length, element)) => bytes.len() as u64 == *length && **element == Type::Int(8),
        (Attr::Array(members), Type::Struct(body)) => body.fields.as_ref().is_some_and(|fields| {
            fields.len() == members.len() && members.iter().zip(fields).all(|(member, ty)| is_constant_of(member, ty))
        }),
        (Attr::Array(members), Type::Array(length, element)) => {
            members.len() as u64 == *length && members.iter().all(|member| is_constant_of(member, element))
        }
        (Attr::Dense(elements, shape), _) => {
            let (mut count, mut scalar) = (Some(1u64), ty);
            while let (Some(length), Some(element)) = (scalar.length(), scalar.element()) {
                (count, scalar) = (count.and_then(|count| count.checked_mul(length)), element);
            }
            count == shape.count() && elements.first().is_none_or(|first| is_constant_of(first, scalar))
        }
        _ => false,
    }
}
