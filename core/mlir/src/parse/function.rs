//! The custom forms of functions, globals and calls.

use super::form::Draft;
use super::scope::Use;
use super::{Parser, Result};
use crate::attr::{Attr, Attrs};
use crate::table;
use crate::table::QUALIFIERS;
use crate::types::{PTR, Shaped, Signature, Type};
use coroscope_ir::diag::{Code, Diagnostic};
use std::rc::Rc;

impl<'t> Parser<'t> {
    pub(super) fn function_part(&mut self, part: &str, draft: &mut Draft<'t>) -> Result<()> {
        match part {
            "<visibility>" => {
                if let Some(word) = ["private", "public", "nested"].into_iter().find(|word| self.eat(word)) {
                    draft.op.attrs.set("sym_visibility", Attr::str(word));
                }
            }
            "<qualifiers>" => self.qualifiers(draft),
            "<function>" => self.function(draft)?,
            "<global>" => self.global(draft)?,
            "<memref-global>" => self.memref_global(draft)?,
            "<callee>" => {
                self.part(if self.is("%") { "%" } else { "@callee" }, draft)?;
                ["(", "%*", ")"].iter().try_for_each(|word| self.part(word, draft))?;
            }
            "<vararg>" if self.eat("vararg") => {
                ["(", "=var_callee_type", ")"].iter().try_for_each(|word| self.part(word, draft))?;
            }
            "<vararg>" => {}
            "<call-type>" => self.call_type(draft)?,
            "<indirect-type>" => {
                let (start, callee) = (self.span(), self.ty()?);
                let signature = callee.signature().cloned().unwrap_or_default();
                self.give_types(&mut draft.uses, &[&[callee], &signature.params[..]].concat(), start)?;
                draft.results = Some(signature.results.clone());
            }
            _ => self.structured_part(part, draft)?,
        }
        Ok(())
    }

    fn qualifiers(&mut self, draft: &mut Draft) {
        loop {
            let (word, op) = (self.word(), draft.op.name());
            match QUALIFIERS.into_iter().find(|name| table::is_choice(op, name, word)) {
                Some(name) => draft.op.attrs.set(name, Attr::str(word)),
                None if word == "constant" || word == "thread_local" => draft.op.attrs.set(word, Attr::Unit),
                None => return,
            }
            self.advance(word.len());
        }
    }

    /// `(%a: i32 {attributes}, ...) -> (i32 {attributes})`. Gives the names too, if there are any.
    fn signature(&mut self, attrs: &mut Attrs) -> Result<(Signature, Vec<Use<'t>>)> {
        let (mut signature, mut names) = (Signature::default(), Vec::new());
        let (mut of_params, mut of_results) = (Vec::new(), Vec::new());
        self.expect("(")?;
        let is_named = self.is("%");
        self.list(")", &mut |parser| {
            if parser.ellipsis(&mut signature)? {
                return Ok(());
            } else if is_named {
                names.push(parser.argument()?);
                signature.params.extend(names.last().and_then(|name| name.ty.clone()));
            } else {
                signature.params.push(parser.ty()?);
            }
            parser.dictionary(of_params.push_mut(Attrs::default()))?;
            parser.skip_clause("loc")
        })?;
        if self.eat("->") {
            if self.eat("(") {
                self.list(")", &mut |parser| {
                    signature.results.push(parser.ty()?);
                    parser.dictionary(of_results.push_mut(Attrs::default()))
                })?;
            } else {
                signature.results.push(self.ty()?);
            }
        }
        if signature.results == [Type::Void] {
            signature.results.clear();
        }
        for (list, values) in [("arg_attrs", of_params), ("res_attrs", of_results)] {
            // A call may have listed them before its type.
            if values.iter().any(|attrs| !attrs.0.is_empty()) {
                attrs.set_of_values(list, values);
            }
        }
        Ok((signature, names))
    }

    fn function(&mut self, draft: &mut Draft<'t>) -> Result<()> {
        draft.head_end = Some(self.end);
        let (signature, names) = self.signature(&mut draft.op.attrs)?;
        let lacks_names = names.is_empty() && !signature.params.is_empty();
        let kind = if draft.op.is("llvm.func") { Type::LlvmFunction } else { Type::Function };
        draft.op.attrs.set("function_type", Attr::Type(kind(Rc::new(signature))));
        self.skip_clause("comdat")?;
        self.keyword_dictionary(&mut draft.op.attrs)?;
        if !self.is("{") {
            draft.op.regions.push(Vec::new());
            return Ok(());
        }
        let open = self.span();
        self.add_region(draft, &names)?;
        match draft.op.body().first() {
            None => {
                Err(Diagnostic::error(Code::MissingTerminator, open, "this body is empty: it must at least return"))
            }
            Some(entry) if lacks_names && entry.args.is_empty() => {
                let message = "a function with a body must name its arguments, as in `%n: i32`";
                Err(Diagnostic::error(Code::Syntax, self.tables.span(draft.op.origin), message))
            }
            Some(_) => Ok(()),
        }
    }

    /// An indirect call has the callee's type first, except with typed pointers.
    fn call_type(&mut self, draft: &mut Draft<'t>) -> Result<()> {
        let (start, attrs) = (self.span(), &mut draft.op.attrs);
        let mut types = Vec::new();
        if !attrs.has("callee") && !attrs.has("intrin") {
            types.push(if self.is("(") { PTR } else { self.ty().and_then(|ty| self.expect(",").map(|()| ty))? });
        }
        let (signature, _) = self.signature(attrs)?;
        types.extend(signature.params);
        draft.results = Some(signature.results);
        self.give_types(&mut draft.uses, &types, start)
    }

    /// `(value) {attributes} : type { initialiser }`. A string gives its own type.
    fn global(&mut self, draft: &mut Draft<'t>) -> Result<()> {
        self.expect("(")?;
        if !self.is(")") {
            self.part("$value", draft)?;
        }
        self.expect(")")?;
        self.skip_clause("comdat")?;
        self.dictionary(&mut draft.op.attrs)?;
        let ty = match draft.op.attrs.get("value") {
            Some(Attr::Str(bytes)) if !self.is(":") => Type::Array(bytes.len() as u64, Rc::new(Type::Int(8))),
            _ => self.expect(":").and_then(|()| self.ty())?,
        };
        draft.op.attrs.set("global_type", Attr::Type(ty));
        if self.is("{") {
            return self.add_region(draft, &[]);
        }
        draft.op.regions.push(Vec::new());
        Ok(())
    }

    /// `"private" constant @name : memref<2xf32> = dense<[1.0, 2.0]>`
    fn memref_global(&mut self, draft: &mut Draft<'t>) -> Result<()> {
        if self.is("\"") {
            self.part("\"sym_visibility", draft)?;
        }
        if self.eat("constant") {
            draft.op.attrs.set("constant", Attr::Unit);
        }
        ["@sym_name", ":", "=type"].iter().try_for_each(|word| self.part(word, draft))?;
        if self.eat("=") {
            let ty = draft.op.attrs.ty("type").map(|ty| match ty.shaped() {
                Some(shaped) => Type::Tensor(Rc::new(Shaped { layout: None, ..shaped.clone() })),
                None => ty.clone(),
            });
            let value = if self.eat("uninitialized") { Attr::Unit } else { self.dense(ty)? };
            draft.op.attrs.set("initial_value", value);
        }
        Ok(())
    }
}
