//! Types. A typed pointer such as `i8*` is read as `ptr`.

use super::{Parser, Result, cursor::too_deep, duplicate, unsupported};
use crate::lexer::Kind;
use crate::print::is_name_within;
use crate::type_name;
use coroscope_ir::diag::{Code, Diagnostic, Span, limits};
use coroscope_ir::{Name, Signature, StructType, Type, TypeData};

/// A `%name = type …`, which is read when it is first needed.
pub(super) struct NamedType {
    /// The index of its name's token.
    at: usize,
    outcome: Option<Result<Type>>,
}

impl Parser<'_> {
    pub(super) fn announce_type(&mut self) {
        if let Some(first) = self.named_types.get(&self.name()) {
            self.diagnostics.push(duplicate(self.ahead(0), self.span(), self.tokens[first.at].span));
        }
        self.named_types.entry(self.name()).or_insert(NamedType { at: self.at, outcome: None });
    }

    /// `%name = type …` as an item.
    pub(super) fn type_definition(&mut self) -> Result<Type> {
        let name = self.name();
        self.bump();
        self.expect("=")?;
        self.expect("type")?;
        if self.eat("opaque") {
            return Ok(self.module.types.intern(TypeData::Opaque(name.into())));
        }
        if self.is("{") || (self.is("<") && self.ahead(1) == "{") {
            return self.struct_type(Some(name.into()));
        }
        let (start, ty) = (self.span(), self.ty()?);
        if !is_name_within(&self.module, ty, limits::TYPE_TEXT_BYTES) {
            let message =
                format!("`%{name}` is too long when written out: the limit is {} KiB", limits::TYPE_TEXT_BYTES >> 10);
            return Err(
                Diagnostic::error(Code::Limit, self.since(start), message).with_help("Make its parts named structs.")
            );
        }
        Ok(ty)
    }

    /// Refuses a struct that is among its own members. Reading it has left an opaque struct of its name there.
    pub(super) fn require_finite(&self, ty: Type, span: Span) -> Result<()> {
        let types = &self.module.types;
        let TypeData::Struct(StructType { name: Some(name), .. }) = &types[ty] else { return Ok(()) };
        let unsized_part = |&ty: &Type| types.parts(ty).into_iter().find(|&part| !types.is_sized(part));
        let mut parts = std::iter::successors(Some(ty), unsized_part);
        if !parts.any(|part| matches!(&types[part], TypeData::Opaque(other) if other == name)) {
            return Ok(());
        }
        let message = format!("`%{name}` contains itself, so it would have no end");
        Err(Diagnostic::error(Code::TypeMismatch, span, message).with_help("Let it hold a `ptr` to the next one."))
    }

    /// The type of a value: anything but `void`, a function or an opaque struct, though it may hold such a struct.
    pub(super) fn value_type(&mut self) -> Result<Type> {
        let start = self.span();
        let ty = self.ty()?;
        let holds_opaque = self.module.types.is_aggregate(ty) && self.module.types.is_incomplete(ty);
        if ty == Type::TOKEN || holds_opaque { Ok(ty) } else { self.require_size(ty, start) }
    }

    /// A type that memory can hold.
    pub(super) fn sized_type(&mut self) -> Result<Type> {
        let start = self.span();
        let ty = self.ty()?;
        self.require_size(ty, start)
    }

    /// What a function returns.
    pub(super) fn require_result(&self, ty: Type, start: Span) -> Result<Type> {
        let needs_no_size = ty == Type::VOID || ty == Type::TOKEN || self.module.types.is_incomplete(ty);
        if needs_no_size { Ok(ty) } else { self.require_size(ty, start) }
    }

    pub(super) fn require_size(&self, ty: Type, start: Span) -> Result<Type> {
        let types = &self.module.types;
        let is_incomplete = types.is_incomplete(ty);
        if types.is_sized(ty) || (types.has_unknown_size(ty) && !is_incomplete && !types.is_target(ty, "metadata")) {
            return Ok(ty);
        }
        let name = type_name(&self.module, ty);
        Err(if types.is_aggregate(ty) && types.parts(ty).iter().all(|&part| types.is_sized(part)) {
            Diagnostic::error(Code::Limit, self.since(start), format!("`{name}` is too large: the limit is 1 TiB"))
        } else if is_incomplete {
            let message = format!("`{name}` has no size, since the members of an opaque struct are not known");
            Diagnostic::error(Code::TypeMismatch, self.since(start), message)
                .with_help("Give the struct its members, or use a `ptr` to it.")
        } else {
            Diagnostic::error(
                Code::TypeMismatch,
                self.since(start),
                format!("`{name}` has no size, so no value can have this type"),
            )
        })
    }

    pub(super) fn ty(&mut self) -> Result<Type> {
        let start = self.span();
        let mut ty = self.nested(Self::base_type)?;
        loop {
            if self.is("*") || self.is("addrspace") {
                let (pointee, space) = (&self.text[self.last_span().range()], self.address_space()?);
                self.expect("*")?;
                if matches!(pointee, "void" | "ptr") {
                    let message = format!("LLVM has no `{pointee}*`: write `ptr`");
                    let error = Diagnostic::error(Code::Syntax, self.since(start), message);
                    self.diagnostics.push(if space == 0 { error.with_fix(self.since(start), "ptr") } else { error });
                }
                ty = self.module.types.intern(TypeData::Pointer { space });
            } else if self.eat("(") {
                ty = self.nested(|parser| parser.function_type(ty))?;
            } else {
                return Ok(ty);
            }
            if self.module.types.depth(ty) > limits::NESTING {
                return Err(too_deep(start));
            }
        }
    }

    pub(super) fn address_space(&mut self) -> Result<u32> {
        if !self.eat("addrspace") {
            return Ok(0);
        }
        self.expect("(")?;
        let span = self.span();
        let space = match self.ahead(0) {
            "\"A\"" | "\"G\"" | "\"P\"" => Some(self.module.types.target().default_space(&self.name())),
            number => number.parse().ok().filter(|&space| space < 1 << 24),
        };
        let space = space.ok_or_else(|| self.expected("the number of an address space, below 2^24"))?;
        self.bump();
        self.expect(")")?;
        if !self.module.types.target().has_ordinary_pointers(space) {
            return Err(unsupported(span, "address spaces whose pointers have another size or alignment"));
        }
        Ok(space)
    }

    fn base_type(&mut self) -> Result<Type> {
        let span = self.span();
        let ty = match self.ahead(0) {
            "ptr" => {
                self.bump();
                let space = self.address_space()?;
                return Ok(self.module.types.intern(TypeData::Pointer { space }));
            }
            "{" => self.struct_type(None)?,
            "<" if self.ahead(1) == "{" => self.struct_type(None)?,
            "<" | "[" => self.sequence_type()?,
            "target" if self.ahead(1) == "(" => {
                self.bump();
                let text = format!("target({})", self.skip_group()?);
                self.module.types.intern(TypeData::Target(text.into()))
            }
            _ if self.kind() == Kind::Local => self.named_type()?,
            word => {
                let ty = self.scalar_type(word)?;
                self.bump();
                ty
            }
        };
        if self.module.types.depth(ty) > limits::NESTING { Err(too_deep(span)) } else { Ok(ty) }
    }

    fn scalar_type(&mut self, word: &str) -> Result<Type> {
        Ok(match word {
            "void" => Type::VOID,
            "token" => Type::TOKEN,
            "float" => Type::FLOAT,
            "double" => Type::DOUBLE,
            "metadata" | "x86_amx" => self.module.types.intern(TypeData::Target(word.into())),
            _ if let Ok(format) = word.parse() => self.module.types.intern(TypeData::OtherFloat(format)),
            _ => match word.strip_prefix('i').and_then(|bits| bits.parse().ok()) {
                Some(bits @ 1..=128) => self.module.types.int(bits),
                Some(bits @ 129..=4096) => self.module.types.intern(TypeData::HugeInt(bits)),
                Some(_) => {
                    return Err(unsupported(self.span(), format_args!("`{word}`: integers have 1 to 4,096 bits")));
                }
                None => return Err(self.expected("a type")),
            },
        })
    }

    fn named_type(&mut self) -> Result<Type> {
        let (name, span) = self.expect_name(Kind::Local, "a type")?;
        let Some(named) = self.named_types.get_mut(&name) else {
            let error = Diagnostic::error(
                Code::UndefinedName,
                span,
                format!("expected a type, but no type is named `%{name}`"),
            );
            return Err(
                error.with_help(format!("If `%{name}` is a value, write its type before it, as in `i32 %{name}`."))
            );
        };
        if let Some(outcome) = &named.outcome {
            return outcome.clone();
        }
        // A struct that contains itself meets this, and ends up with no size. A pointer to it needs no more either.
        let unknown = self.module.types.intern(TypeData::Opaque(name.as_ref().into()));
        if self.text[self.tokens[self.at].span.range()] == *"*" {
            return Ok(unknown);
        }
        named.outcome = Some(Ok(unknown));
        let resume_at = std::mem::replace(&mut self.at, named.at);
        let outcome = self.type_definition();
        self.at = resume_at;
        self.named_types.entry(name).and_modify(|named| named.outcome = Some(outcome.clone()));
        outcome
    }

    fn struct_type(&mut self, name: Option<Name>) -> Result<Type> {
        let packed = self.eat("<");
        self.expect("{")?;
        let fields = self.list("}", Self::member_type)?;
        if packed {
            self.expect(">")?;
        }
        Ok(self.module.types.intern(TypeData::Struct(StructType { name, fields, packed })))
    }

    fn member_type(&mut self) -> Result<Type> {
        let start = self.span();
        let ty = self.ty()?;
        let may_be_incomplete =
            self.module.types.is_aggregate(ty) || matches!(self.module.types[ty], TypeData::Opaque(_));
        if may_be_incomplete { Ok(ty) } else { self.require_size(ty, start) }
    }

    fn sequence_type(&mut self) -> Result<Type> {
        let start = self.span();
        let is_array = self.bump() == "[";
        let is_scalable = !is_array && self.eat("vscale");
        if is_scalable {
            self.expect("x")?;
        }
        let length: u64 = self.expect_parsed("a number of elements")?;
        self.expect("x")?;
        let element = self.member_type()?;
        self.expect(if is_array { "]" } else { ">" })?;
        let types = &mut self.module.types;
        match length {
            _ if types.is_target(element, "x86_amx") => {
                Err(Diagnostic::error(Code::TypeMismatch, self.since(start), "`x86_amx` cannot be an element"))
            }
            _ if is_array => Ok(types.array(element, length)),
            1..=1024 if types.bits(element).is_some() && types.member_count(element).is_none() => {
                let kind = if is_scalable { TypeData::Scalable } else { TypeData::Vector };
                Ok(types.intern(kind(element, length as u32)))
            }
            1025.. => Err(unsupported(self.since(start), "vectors of more than 1024 lanes")),
            _ => Err(Diagnostic::error(
                Code::TypeMismatch,
                self.since(start),
                "a vector holds 1 to 1024 numbers or pointers",
            )),
        }
    }

    fn function_type(&mut self, result: Type) -> Result<Type> {
        let params = self.list(")", |parser| {
            if parser.eat("...") {
                return Ok(None);
            }
            let (start, ty) = (parser.span(), parser.ty()?);
            let is_no_value = matches!(parser.module.types[ty], TypeData::Void | TypeData::Function(_));
            if is_no_value { parser.require_size(ty, start).map(Some) } else { Ok(Some(ty)) }
        })?;
        let variadic = params.last() == Some(&None);
        let params = params.into_iter().flatten().collect();
        Ok(self.module.types.intern(TypeData::Function(Signature { result, params, variadic })))
    }
}
