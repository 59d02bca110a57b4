//! The top level of a file: variables, aliases, and the headers of functions.

use super::{Parser, Result, duplicate, unsupported, upgrade};
use crate::lexer::Kind;
use crate::verify::attributes::bad_alignment;
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_ir::*;
use std::rc::Rc;

/// A global has at most one word of each group, in this order. A function's name follows the first three groups.
const QUALIFIERS: [&[&str]; 5] = [
    &["dso_local", "dso_preemptable"],
    &["default", "hidden", "protected"],
    &["dllimport", "dllexport"],
    &["thread_local"],
    &["unnamed_addr", "local_unnamed_addr"],
];
/// One of these may follow `thread_local`, and then counts as a qualifier of its own.
const TLS_MODELS: [&str; 3] = ["(localdynamic)", "(initialexec)", "(localexec)"];
const SELECTION_KINDS: [&str; 5] = ["any", "exactmatch", "largest", "nodeduplicate", "samesize"];

/// What an `align` that is no attribute belongs to.
#[derive(Clone, Copy)]
pub(super) enum Aligned {
    /// A global or an `alloca`.
    Object,
    Access,
}

impl Parser<'_> {
    pub(super) fn items(&mut self) {
        while self.kind() != Kind::End && !self.is_flooded() {
            let start = self.at;
            let outcome = self.item();
            if self.report(outcome).is_none() {
                self.recover(start, Self::starts_item);
            }
        }
    }

    pub(super) fn starts_item(&self) -> bool {
        match self.kind() {
            Kind::Word => matches!(self.ahead(0), "define" | "declare" | "attributes" | "source_filename" | "target"),
            Kind::Global | Kind::Comdat => self.ahead(1) == "=",
            Kind::Local => self.ahead(1) == "=" && self.ahead(2) == "type",
            kind => kind == Kind::MetadataDefinition,
        }
    }

    fn item(&mut self) -> Result<()> {
        let start = self.at;
        match (self.kind(), self.ahead(0)) {
            (Kind::Global, _) => self.variable_or_alias()?,
            (Kind::MetadataDefinition, _) => self.metadata_definition(),
            (Kind::Comdat, _) => {
                self.bump();
                self.expect("=")?;
                self.expect("comdat")?;
                if !SELECTION_KINDS.into_iter().any(|kind| self.eat(kind)) {
                    return Err(self.expected("a selection kind such as `any`"));
                }
            }
            (Kind::Local, _) if self.starts_item() => match self.type_definition() {
                // Headers define many types that the program never uses. Those that it does use are refused there.
                Err(refusal) if refusal.code == Code::Unsupported => self.recover(start, Self::starts_item),
                outcome => self.require_finite(outcome?, self.tokens[start].span)?,
            },
            (_, "define" | "declare") => self.function()?,
            // The outline has read these, and reported what was wrong with them.
            (_, "attributes") => {
                let known = self.diagnostics.len();
                if self.attribute_group().is_err() {
                    self.recover(start, Self::starts_item);
                }
                self.diagnostics.truncate(known);
            }
            (_, "uselistorder" | "uselistorder_bb") => self.use_list_order()?,
            (_, "source_filename") => self.module.source_filename = Some(self.setting()?),
            (_, "target") => {
                self.bump();
                match self.ahead(0) {
                    "triple" => self.module.triple = Some(self.setting()?),
                    "datalayout" => drop(self.setting()?),
                    _ => return Err(self.expected("`triple` or `datalayout`")),
                }
            }
            (_, "module") if self.ahead(1) == "asm" => {
                self.at += 2;
                self.asm.push(self.ahead(0).into());
                self.expect_name(Kind::String, "a string")?;
            }
            _ => return Err(self.expected("`define`, `declare` or a global such as `@x = …`")),
        }
        Ok(())
    }

    /// `word = "text"`
    fn setting(&mut self) -> Result<Name> {
        self.bump();
        self.expect("=")?;
        Ok(self.expect_name(Kind::String, "a string")?.0.into())
    }

    /// `uselistorder ptr @x, { 1, 0 }` only says in which order LLVM is to keep a value's uses.
    pub(super) fn use_list_order(&mut self) -> Result<()> {
        self.bump();
        while !(self.is(",") && self.ahead(1) == "{") {
            if self.kind() == Kind::End || self.starts_line() {
                return Err(self.expected("a list of indices"));
            }
            self.bump();
        }
        self.bump();
        self.skip_group().map(drop)
    }

    fn qualifiers(&mut self, header: &mut Header, groups: &[&[&'static str]]) -> Result<()> {
        for group in groups {
            let Some(&word) = group.iter().find(|word| self.eat(word)) else { continue };
            header.qualifiers.extend(Some(word).filter(|&word| word != "default"));
            if word == "thread_local" && self.eat("(") {
                let model = TLS_MODELS.into_iter().find(|model| self.eat(model.trim_matches(['(', ')'])));
                header.qualifiers.push(model.ok_or_else(|| self.expected("a model such as `localexec`"))?);
                self.expect(")")?;
            }
        }
        if QUALIFIERS.iter().any(|group| group.contains(&self.ahead(0))) {
            let message = format!("`{}` cannot stand here", self.ahead(0));
            return Err(Diagnostic::error(Code::Syntax, self.span(), message).with_help(
                "The order is `dso_local hidden dllexport thread_local unnamed_addr`, with one word of each kind. \
                 A function is never `thread_local`, and its `unnamed_addr` follows the parameters.",
            ));
        }
        Ok(())
    }

    pub(super) fn global_address_space(&mut self) -> Result<()> {
        let span = self.span();
        if self.address_space()? == 0 { Ok(()) } else { Err(unsupported(span, "globals in other address spaces")) }
    }

    /// One of the things that may follow a variable's initializer or a function's attributes.
    fn header_option(&mut self, header: &mut Header) -> Result<bool> {
        if self.eat("section") {
            header.section = Some(self.expect_name(Kind::String, "a section's name")?.0.into());
        } else if self.eat("align") {
            let is_bracketed = self.eat("(");
            header.align = Some(self.alignment(Aligned::Object)?);
            is_bracketed.then(|| self.expect(")")).transpose()?;
        } else if self.eat("comdat") {
            header.comdat = self.comdat(&header.name)?;
        } else if self.eat("partition") {
            self.expect_name(Kind::String, "a partition's name")?;
        } else if self.is("gc") || self.is("code_model") {
            let is_model = self.is("code_model");
            header.options.push(format!("{} {}", self.bump(), self.ahead(0)).into());
            if is_model && !matches!(&*self.name(), "tiny" | "small" | "kernel" | "medium" | "large") {
                return Err(self.expected("a code model such as `\"small\"`"));
            }
            self.expect_name(Kind::String, "a string")?;
        } else if self.kind() == Kind::Word && self.ahead(0).contains("sanitize_") {
            header.options.push(self.bump().into());
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// `$name = comdat any`
    pub(super) fn announce_comdat(&mut self) {
        let selection = SELECTION_KINDS.into_iter().find(|&kind| kind == self.ahead(3));
        if let Some((_, first)) = self.comdats.insert(self.name(), (selection.unwrap_or("any"), self.span())) {
            self.diagnostics.push(duplicate(self.ahead(0), self.span(), first));
        }
    }

    /// What follows `comdat`: `($name)`, or nothing for the global's own name. A text may have lost all its comdats.
    fn comdat(&mut self, own: &Name) -> Result<Option<Comdat>> {
        let (start, mut name) = (self.last_span(), own.clone());
        if self.eat("(") {
            name = self.expect_name(Kind::Comdat, "a comdat such as `$name`")?.0.into();
            self.expect(")")?;
        }
        let found = self.comdats.get(&*name);
        if found.is_none() && !self.comdats.is_empty() {
            let message = format!("the comdat `${name}` is undefined");
            self.diagnostics.push(Diagnostic::error(Code::UndefinedName, self.since(start), message));
        }
        Ok(found.map(|&(selection, _)| Comdat { name, selection }))
    }

    pub(super) fn alignment(&mut self, aligned: Aligned) -> Result<u64> {
        let span = self.span();
        let bytes = self.expect_parsed("an alignment in bytes")?;
        let Some((error, divisor)) = bad_alignment(AttrKind::Align, bytes, span) else { return Ok(bytes) };
        // A promise must not grow, and a demand must not shrink.
        let (better, meaning) = match aligned {
            Aligned::Access => (divisor, "promises that the address is"),
            Aligned::Object => (bytes.min(1 << 32).next_power_of_two(), "asks for an address that is"),
        };
        let help = format!("Here `align` {meaning} a multiple of this many bytes. Write {better}.");
        self.diagnostics.push(error.with_help(help).with_fix(span, better.to_string()));
        Ok(better)
    }

    fn variable_or_alias(&mut self) -> Result<()> {
        let (name, span) = self.expect_name(Kind::Global, "a name")?;
        self.expect("=")?;
        let linkage = self.eat_parsed();
        let mut header = Header::new(name, linkage.unwrap_or(Linkage::External), self.module.new_origin(span));
        self.qualifiers(&mut header, &QUALIFIERS)?;
        self.global_address_space()?;
        let is_ifunc = self.eat("ifunc");
        if is_ifunc || self.eat("alias") {
            let ty = self.ty()?;
            self.expect(",")?;
            let target = if matches!(self.ahead(0), "bitcast" | "getelementptr" | "inttoptr" | "addrspacecast") {
                self.constant(Type::PTR)?
            } else {
                self.typed_constant()?
            };
            if self.eat_option("partition") {
                self.bump();
            }
            self.module.define(Global::Alias(Rc::new(Alias { header, ty, target, is_ifunc })));
            return Ok(());
        }
        header.qualifiers.extend(Some("externally_initialized").filter(|word| self.eat(word)));
        let constant = self.eat("constant");
        if !constant && !self.eat("global") {
            return Err(self.expected("`global`, `constant` or `alias`"));
        }
        let is_declaration = matches!(linkage, Some(Linkage::External | Linkage::ExternWeak));
        let ty = if is_declaration { self.ty()? } else { self.sized_type()? };
        let initializer = self.initializer(ty, is_declaration)?;
        while self.eat(",") {
            if self.kind() == Kind::Metadata {
                self.attach_to(header.origin)?;
            } else if !self.header_option(&mut header)? {
                return Err(self.expected("`align`, `section` or `comdat`"));
            }
        }
        header.attrs = self.variable_attributes()?;
        self.module.define(Variable { header, ty, constant, initializer });
        Ok(())
    }

    fn initializer(&mut self, ty: Type, is_declaration: bool) -> Result<Option<Value>> {
        let has_value = matches!(self.kind(), Kind::Int | Kind::Float)
            || matches!(self.ahead(0), "zeroinitializer" | "null" | "undef" | "poison" | "c" | "[" | "{" | "<");
        if is_declaration && has_value {
            let message = "this variable is only declared, so its value comes from the module that defines it";
            let help = "To define it here, leave out the word `external` or `extern_weak`.";
            Err(Diagnostic::error(Code::Syntax, self.span(), message).with_help(help))
        } else if is_declaration {
            Ok(None)
        } else if self.kind() == Kind::End || self.is(",") || self.starts_item() {
            let help = "Write one, such as `zeroinitializer`. A variable that another module defines is `external`.";
            Err(Diagnostic::error(Code::Syntax, self.last_span(), "this variable has no initial value").with_help(help))
        } else {
            self.constant(ty).map(Some)
        }
    }

    fn function(&mut self) -> Result<()> {
        let is_definition = self.bump() == "define";
        let origin = self.module.new_origin(Span::default());
        self.attach_to(origin)?;
        let mut header = Header::new("", self.eat_parsed().unwrap_or(Linkage::External), origin);
        self.qualifiers(&mut header, &QUALIFIERS[..3])?;
        let convention = self.convention()?;
        let result_attrs = self.value_attributes()?;
        let result_span = self.span();
        let result = self.ty()?;
        self.require_result(result, result_span)?;
        self.end_result(result_span)?;
        let (name, span) = self.expect_name(Kind::Global, "the function's name")?;
        (header.name, self.module.origins.amend()[origin].span) = (name.into(), span);

        self.expect("(")?;
        let params = self.list(")", Self::parameter)?;
        let (variadic, params_end) = (matches!(params.last(), Some(None)), self.last_span());
        let (params, param_attrs): (Vec<Param>, Vec<AttributeSet>) = params.into_iter().flatten().unzip();
        let signature = Signature { result, params: params.iter().map(|param| param.ty).collect(), variadic };
        let signature = self.module.types.intern(TypeData::Function(signature));
        self.qualifiers(&mut header, &QUALIFIERS[4..])?;
        self.global_address_space()?;

        let mut function = Function { params, convention, ..Function::new(header, signature, &self.module.types) };
        function.params_end = params_end.to(self.last_span());
        function.attrs = Attributes::new(self.function_options(&mut function)?, result_attrs, param_attrs);
        self.place_in_function(&mut function, result_span);
        if self.kind() == Kind::Word && !self.starts_line() {
            let misspelt = self.no_attribute(Place::Function);
            if misspelt.fix.is_some() || self.ahead(1) == "{" {
                return Err(misspelt);
            }
        }
        if is_definition {
            self.attach_to(origin)?;
            self.body(&mut function)?;
        }
        if is_definition && function.name().starts_with("llvm.") {
            let message = format!("`@{}` is an intrinsic, so it can be declared but not defined", function.name());
            self.diagnostics.push(Diagnostic::error(Code::IntrinsicSignature, span, message));
        } else if Intrinsic::from_name(function.name()).is_none() && !upgrade::is_dropped(function.name()) {
            self.module.define(function);
        }
        Ok(())
    }

    /// `None` is `...`.
    fn parameter(&mut self) -> Result<Option<(Param, AttributeSet)>> {
        if self.eat("...") {
            return if self.is(")") { Ok(None) } else { Err(self.expected("`)` after `...`")) };
        }
        let start = self.span();
        let ty = if self.is("metadata") { self.ty()? } else { self.parameter_type()? };
        let attrs = self.value_attributes()?;
        if self.kind() == Kind::Word {
            // With no suggestion, the word may as well be a name that lacks its `%`, or a type that lacks its comma.
            let misspelt = Some(self.no_attribute(Place::Param)).filter(|error| error.fix.is_some());
            return Err(misspelt.unwrap_or_else(|| self.expected("an attribute or the parameter's name")));
        }
        let name = self.eat_name(Kind::Local);
        let origin = self.module.new_origin(self.since(start));
        self.end_parameter(self.last_span())?;
        Ok(Some((Param { ty, name, origin }, attrs)))
    }

    fn function_options(&mut self, function: &mut Function) -> Result<AttributeSet> {
        let mut attributes = Vec::new();
        loop {
            attributes.extend(self.function_attributes()?.iter().cloned());
            if self.eat("personality") {
                function.personality = Some(self.personality()?);
            } else if self.eat("prefix") {
                function.prefix = Some(self.typed_constant()?);
            } else if self.eat("prologue") {
                function.prologue = Some(self.typed_constant()?);
            } else if !self.header_option(&mut function.header)? {
                return Ok(super::attributes::distinct(attributes));
            }
        }
    }

    pub(super) fn convention(&mut self) -> Result<Convention> {
        match self.eat_parsed() {
            Some(convention) => Ok(convention),
            None if self.eat("cc") => self.expect_parsed("a calling convention's number").map(Convention::from_number),
            // There is one for each length of vectors from 32 bits on, numbered from 112.
            None if self.eat("riscv_vls_cc") => {
                let bits = if self.is("(") { self.skip_group()?.trim().parse().ok() } else { Some(128u32) };
                let number = (5..=16).find(|&power| bits == Some(1 << power)).map(|power| 107 + power);
                number.map(Convention::Numbered).ok_or_else(|| unsupported(self.last_span(), "this length of vectors"))
            }
            None if self.kind() == Kind::Word && (self.ahead(0).ends_with("cc") || self.ahead(0).starts_with("cc")) => {
                Err(unsupported(self.span(), format_args!("the calling convention `{}`", self.ahead(0))))
            }
            None => Ok(Convention::Ccc),
        }
    }

    fn eat_name(&mut self, kind: Kind) -> Option<Name> {
        (self.kind() == kind).then(|| self.name().into()).inspect(|_| self.at += 1)
    }
}
