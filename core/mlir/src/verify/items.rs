//! The rules of functions and globals: their types, linkage, exceptions and the presplit marker.

use super::{Result, Verifier, is_value_type};
use crate::attr::Attr;
use crate::tree::Op;
use crate::types::Type;
use coroscope_ir::bug::Bug;
use coroscope_ir::diag::{Code, Diagnostic};

/// The items that `llvm.mlir.addressof` can name.
pub(super) const ADDRESSED: [&str; 3] = ["llvm.func", "llvm.mlir.global", "llvm.mlir.alias"];

impl Verifier<'_> {
    /// The rules that leave the body fit to be checked, whether they hold or not.
    pub(super) fn item(&mut self, op: &Op) {
        self.report(self.linkage(op));
        if op.name().ends_with(".func") {
            self.report(self.exceptions(op));
            self.report(self.marker(op));
        }
    }

    pub(super) fn function_type(&self, op: &Op) -> Result {
        let (signature, is_llvm) = (op.signature(), op.is("llvm.func"));
        let is_typed = matches!(
            (op.attrs.ty("function_type"), is_llvm),
            (Some(Type::LlvmFunction(_)), true) | (Some(Type::Function(_)), false)
        );
        self.require(is_typed, Code::MalformedOperation, op, "needs a function type of its own dialect")?;
        self.require(
            is_llvm || !signature.variadic,
            Code::TypeMismatch,
            op,
            "cannot be variadic: only an `llvm.func` can",
        )?;
        for (what, types) in [("an argument", &signature.params), ("a result", &signature.results)] {
            if let Some(ty) = types.iter().find(|ty| !is_value_type(ty) || (is_llvm && !ty.is_llvm())) {
                let why = if is_value_type(ty) { ", which is not an LLVM type" } else { "" };
                return self.require(false, Code::TypeMismatch, op, &format!("cannot have {what} of type `{ty}`{why}"));
            }
        }
        let one_result = self.require(
            !is_llvm || signature.results.len() <= 1,
            Code::TypeMismatch,
            op,
            "can return zero or one result",
        );
        one_result.map_err(|error| error.with_help("Return several values as one `!llvm.struct`."))?;
        if op.is("async.func") {
            let values = signature.results.strip_prefix(&[Type::AsyncToken]).unwrap_or(&signature.results);
            self.require(
                !signature.results.is_empty(),
                Code::AsyncType,
                op,
                "needs a result: a token or an async value",
            )?;
            if let Some(ty) = values.iter().find(|ty| !matches!(ty, Type::AsyncValue(_))) {
                let complaint = format!(
                    "cannot have `{ty}` here: its result types are async values, after at most one async token"
                );
                return self.require(false, Code::AsyncType, op, &complaint);
            }
        }
        Ok(())
    }

    pub(super) fn global(&self, op: &Op) -> Result {
        if op.is("memref.global") {
            let ty = op.attrs.ty("type").filter(|ty| matches!(ty, Type::MemRef(_)) && ty.count().is_some());
            self.require(
                ty.is_some() && !op.symbol().is_empty(),
                Code::TypeMismatch,
                op,
                "needs a name, and a memref of static shape",
            )?;
            let fits = match op.attrs.get("initial_value") {
                Some(Attr::Dense(_, own)) => own.shaped() == ty.and_then(Type::shaped),
                other => matches!(other, None | Some(Attr::Unit)),
            };
            return self.require(fits, Code::TypeMismatch, op, "needs a `dense` value of its own shape");
        }
        self.llvm_type(op, "global_type")?;
        self.require(
            !op.attrs.has("value") || op.body().is_empty(),
            Code::MalformedOperation,
            op,
            "has a value or a region, but not both",
        )?;
        op.attrs.ty("global_type").map_or(Ok(()), |ty| self.constant(op, ty))
    }

    /// A list of the program's constructors or destructors.
    pub(super) fn structors(&self, op: &Op, lists: [&str; 3]) -> Result {
        let [functions, priorities, data] = lists.map(|list| op.attrs.array(list));
        let is_whole = lists.iter().all(|list| matches!(op.attrs.get(list), Some(Attr::Array(_))))
            && (priorities.len(), data.len()) == (functions.len(), functions.len())
            && functions.iter().all(|function| matches!(function, Attr::Symbol(_)))
            && priorities.iter().all(|priority| priority.as_int().is_some());
        self.require(is_whole, Code::MalformedOperation, op, "needs a function, a priority and data for each entry")?;
        for (function, data) in functions.iter().zip(data) {
            self.named(op, function.as_text().unwrap_or_default(), &["llvm.func"])?;
            data.as_text().map(|name| self.named(op, name, &ADDRESSED)).transpose()?;
        }
        Ok(())
    }

    fn linkage(&self, op: &Op) -> Result {
        // Another dialect's function says what linkage it is to have as an `llvm.func`.
        let planned = ["llvm.linkage", "linkage"].into_iter().find_map(|name| op.attrs.get(name)?.parameters());
        let (linkage, is_declaration) = (planned.unwrap_or(op.attrs.text("linkage")), op.body().is_empty());
        let rule = |holds, complaint: &str| self.require(holds, Code::Linkage, op, complaint);
        match op.name() {
            "llvm.func" | "func.func" | "async.func" => {
                let is_public = !op.is("llvm.func") && matches!(op.attrs.text("sym_visibility"), "" | "public");
                rule(
                    !is_declaration || !is_public,
                    "with no body is a declaration, whose visibility must be `private`, not public",
                )?;
                rule(linkage != "common", "cannot have `common` linkage, which is for variables")?;
                let complaint = format!(
                    "with no body is external, so it must have `external` or `extern_weak` linkage, not `{linkage}`"
                );
                rule(!is_declaration || matches!(linkage, "" | "external" | "extern_weak"), &complaint)
            }
            "llvm.mlir.global" => {
                let is_zero = op.attrs.get("value").is_none_or(Attr::is_zero);
                rule(linkage != "common" || is_zero, "with `common` linkage must have the value zero")?;
                let is_array = matches!(op.attrs.ty("global_type"), Some(Type::Array(..)));
                rule(linkage != "appending" || is_array, "with `appending` linkage must be an array")
            }
            _ => Ok(()),
        }
    }

    /// All landingpads and resumes of a function carry one type. Where a resume's value comes from is free.
    fn exceptions(&self, function: &Op) -> Result {
        let mut carriers = Vec::new();
        function.walk(&mut |op| match (op.name(), &op.operands[..], &op.results[..]) {
            ("llvm.landingpad", _, &[value]) | ("llvm.resume", &[value], _) => carriers.push((op, value)),
            _ => {}
        });
        let in_function = |error: Diagnostic| error.with_label(self.tables.span(function.origin), "in this function");
        let pad = carriers.iter().find(|(op, _)| op.is("llvm.landingpad"));
        if function.attrs.has("personality") {
            self.symbol(function, "personality", &["llvm.func"])?;
        } else if let Some((pad, _)) = pad {
            let error = self.error(
                Code::MissingPersonality,
                pad,
                "an `llvm.landingpad` must be in a function with a personality".into(),
            );
            return Err(in_function(error)
                .with_help("Give it `attributes {personality = @__gxx_personality_v0}`, and declare that."));
        }
        let Some(&(first, expected)) = pad.or(carriers.first()) else { return Ok(()) };
        for &(op, value) in &carriers {
            let [ty, expected] = [value, expected].map(|value| self.tables.ty(value));
            if ty != expected {
                let message = format!(
                    "this `{}` has `{ty}`, not `{expected}`: each `llvm.landingpad` and `llvm.resume` of a function must have one consistent type",
                    op.name()
                );
                return Err(in_function(
                    self.error(Code::ExceptionType, op, message)
                        .with_label(self.tables.span(first.origin), "the first"),
                ));
            }
            let is_from_pad = || carriers.iter().any(|&(pad, result)| result == value && pad.is("llvm.landingpad"));
            if self.bug == Some(Bug::ResumeNeedsLandingpadValue) && !is_from_pad() {
                return self.require(false, Code::ReplayedBug, op, "expects a landingpad's own result as its operand");
            }
        }
        Ok(())
    }

    fn marker(&self, function: &Op) -> Result {
        let mut id = None;
        function.walk(&mut |op| id = id.or(Some(op).filter(|op| op.is("llvm.intr.coro.id") || op.is("async.coro.id"))));
        let is_marked = function.passes_through("presplitcoroutine") || function.passes_through("coroutine.presplit");
        let Some(id) = id.filter(|_| !is_marked) else { return Ok(()) };
        let message = format!("`@{}` is a coroutine, but it is not marked `presplitcoroutine`", function.symbol());
        let error = self
            .error(Code::MissingPresplit, id, message)
            .with_label(self.tables.span(function.origin), "this lacks the marker")
            .with_help("Add the marker to `passthrough`. It keeps the function from being inlined before it is split.");
        // The entry of a custom form is at its `{`. Only attributes that were written out have a place.
        let open = self.tables.span(function.body()[0].origin);
        let has_room = open.range().len() == 1 && function.attrs.0.iter().all(|attr| attr.span.range().is_empty());
        Err(if has_room { error.with_fix(open, "attributes {passthrough = [\"presplitcoroutine\"]} {") } else { error })
    }
}
