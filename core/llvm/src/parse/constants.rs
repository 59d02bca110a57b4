//! Constants, which are read knowing the type that they must have.

use super::{Parser, Result, unsupported};
use crate::lexer::Kind;
use crate::type_name;
use crate::{floats, lexer};
use coroscope_ir::diag::{Code, Diagnostic, Span, count};
use coroscope_ir::{BinaryOp, CastOp, Constant, Op, Type, TypeData, Value, View, view};

impl Parser<'_> {
    pub(super) fn typed_constant(&mut self) -> Result<Value> {
        let ty = self.value_type()?;
        self.constant(ty)
    }

    pub(super) fn constant(&mut self, ty: Type) -> Result<Value> {
        let start = self.span();
        let value = self.nested(|parser| parser.any_constant(ty))?;
        let found = self.module.constant_type(value);
        if found == ty {
            Ok(value)
        } else {
            Err(self.misfit(start, &format!("of type `{}`", type_name(&self.module, found)), ty))
        }
    }

    fn misfit(&self, start: Span, what: &str, wanted: Type) -> Diagnostic {
        let message = format!("this constant is {what}, but the type here is `{}`", type_name(&self.module, wanted));
        Diagnostic::error(Code::TypeMismatch, self.since(start), message)
    }

    fn any_constant(&mut self, ty: Type) -> Result<Value> {
        match self.kind() {
            Kind::Global => return Ok(Value::Global(self.global_reference())),
            _ if let TypeData::HugeInt(bits) = self.module.types[ty]
                && (self.kind() == Kind::Int || self.ahead(0).starts_with("u0x")) =>
            {
                return self.huge_integer(ty, bits);
            }
            Kind::Int => return self.integer(ty),
            Kind::Word if matches!(self.ahead(0).get(..3), Some("u0x" | "s0x")) => return self.integer(ty),
            Kind::Float => return self.float(ty),
            _ => {}
        }
        let value = match self.ahead(0) {
            "true" => Value::TRUE,
            "false" => Value::FALSE,
            "null" if self.module.types.is_pointer(ty) => Value::Zero(ty),
            "null" => Value::NULL,
            "none" => Value::NONE,
            "zeroinitializer" => self.module.zero(ty),
            "undef" | "poison" if ty == Type::TOKEN => Value::NONE,
            "undef" => Value::Undef(ty),
            "poison" => Value::Poison(ty),
            "c" => return self.string(),
            "[" | "{" | "<" => return self.aggregate(ty),
            "splat" if self.module.types.has_unknown_size(ty) => return self.keyword_constant("splat", ty),
            "splat" => return self.splat(ty),
            "icmp" | "fcmp" | "select" => return Err(dropped_expression(self.span())),
            word @ ("extractelement" | "insertelement" | "shufflevector") => {
                return Err(unsupported(self.span(), format_args!("`{word}` in a constant")));
            }
            "blockaddress" => return self.block_address(),
            "ptrauth" => return self.keyword_constant("ptrauth", Type::PTR),
            "dso_local_equivalent" => return self.equivalent_function("dso_local_equivalent"),
            "no_cfi" => return self.equivalent_function("no_cfi"),
            _ => return self.constant_expression(),
        };
        self.bump();
        Ok(value)
    }

    fn integer(&mut self, ty: Type) -> Result<Value> {
        let (span, text) = (self.span(), self.bump());
        let Some(bits) = self.module.types.int_bits(ty) else {
            let error = self.misfit(span, "an integer", ty);
            return Err(match text {
                _ if self.module.types.is_any_float(ty) => {
                    error.with_help("Write it with a decimal point.").with_fix(span.behind(), ".0")
                }
                "0" if self.module.types.is_pointer(ty) => {
                    error.with_help("The null pointer is `null`.").with_fix(span, "null")
                }
                _ => error,
            });
        };
        let number = match text.split_once("0x") {
            // The highest bit that is set is the sign of `s0x…`.
            Some((sign, digits)) => u128::from_str_radix(digits, 16).map(|bits| {
                let unused = if sign == "s" { bits.leading_zeros() % 128 } else { 0 };
                bits.cast_signed() << unused >> unused
            }),
            None => text.parse().or_else(|_| text.parse::<u128>().map(u128::cast_signed)),
        };
        let number =
            number.map_err(|_| self.misfit(span, "no integer of up to 128 bits", ty))? << (128 - bits) >> (128 - bits);
        Ok(i64::try_from(number)
            .map_or_else(|_| self.module.intern(Constant::Wide(ty, number)), |small| Value::Int(ty, small)))
    }

    fn float(&mut self, ty: Type) -> Result<Value> {
        let (span, text) = (self.span(), self.bump());
        if let TypeData::OtherFloat(format) = self.module.types[ty] {
            let bits = floats::read(format, text).ok_or_else(|| {
                let (name, example) = (format.keyword(), floats::written(format, 0));
                let message = format!("write this `{name}` as its bits, in the form `{example}`");
                Diagnostic::error(Code::TypeMismatch, span, message)
            })?;
            return Ok(self.module.intern(Constant::Wide(ty, bits.cast_signed())));
        }
        let number = match text.strip_prefix("0x") {
            Some(digits) => u64::from_str_radix(digits, 16).ok().map(f64::from_bits),
            None => text.parse().ok(),
        };
        match (number, ty) {
            (Some(number), Type::DOUBLE) => Ok(Value::Float(ty, number.to_bits())),
            (Some(number), Type::FLOAT) => {
                let nearest = Value::float(number);
                if let Value::Float(_, bits) = nearest
                    && bits != number.to_bits()
                {
                    let message = format!("no `float` is exactly {text}, and LLVM does not round a constant");
                    let fix = format!("0x{bits:016X}");
                    let help = format!("The nearest is written as the bits of a `double`: `{fix}`.");
                    let error = Diagnostic::error(Code::TypeMismatch, span, message);
                    self.diagnostics.push(error.with_help(help).with_fix(span, fix));
                }
                Ok(nearest)
            }
            (Some(_), _) => Err(self.misfit(span, "a floating-point number", ty)),
            (None, _) => {
                Err(Diagnostic::error(Code::Syntax, span, "a hexadecimal constant is the 16 digits of a `double`"))
            }
        }
    }

    fn string(&mut self) -> Result<Value> {
        self.bump();
        if self.kind() != Kind::String {
            return Err(self.expected("a string"));
        }
        // LLVM writes a no-break space as `\C2\A0`, so a bare one is a space that went through a web page.
        let bytes = lexer::unescape(&self.bump().replace('\u{a0}', " "));
        let ty = self.module.types.array(Type::I8, bytes.len() as u64);
        Ok(self.module.intern(Constant::Bytes(ty, bytes)))
    }

    fn aggregate(&mut self, ty: Type) -> Result<Value> {
        let start = self.span();
        let (open, close): (&[_], &[_]) = match &self.module.types[ty] {
            TypeData::Array(..) => (&["["], &["]"]),
            TypeData::Vector(..) => (&["<"], &[">"]),
            TypeData::Struct(body) if body.packed => (&["<", "{"], &["}", ">"]),
            TypeData::Struct(_) => (&["{"], &["}"]),
            _ => return Err(self.misfit(start, "an aggregate", ty)),
        };
        open.iter().try_for_each(|bracket| self.expect(bracket))?;
        let mut index = 0;
        let members = self.list(close[0], |parser| {
            let start = parser.span();
            let found = parser.value_type()?;
            let value = parser.constant(found)?;
            index += 1;
            match parser.module.types.member(ty, index - 1) {
                Some((wanted, _)) if wanted != found => {
                    Err(parser.misfit(start, &format!("of type `{}`", type_name(&parser.module, found)), wanted))
                }
                _ => Ok(value),
            }
        })?;
        close[1..].iter().try_for_each(|bracket| self.expect(bracket))?;
        if self.module.types.member_count(ty) != Some(index) {
            return Err(self.misfit(start, &format!("made of {}", count(members.len(), "member")), ty));
        }
        Ok(self.module.intern(Constant::Aggregate(ty, members)))
    }

    fn splat(&mut self, ty: Type) -> Result<Value> {
        let TypeData::Vector(element, length) = self.module.types[ty] else {
            return Err(self.misfit(self.span(), "a vector", ty));
        };
        self.bump();
        self.expect("(")?;
        let (start, value) = (self.span(), self.typed_constant()?);
        let found = self.module.constant_type(value);
        if found != element {
            return Err(self.misfit(start, &format!("of type `{}`", type_name(&self.module, found)), element));
        }
        self.expect(")")?;
        Ok(self.module.intern(Constant::Aggregate(ty, vec![value; length as usize])))
    }

    fn constant_expression(&mut self) -> Result<Value> {
        let start = self.span();
        let (ty, op, args) = if self.eat("getelementptr") {
            let flags = self.flags();
            self.suitable(&flags, "getelementptr", Type::PTR);
            if self.eat("inrange") {
                self.skip_group()?;
            }
            self.expect("(")?;
            let element = self.sized_type()?;
            self.expect(",")?;
            let mut starts = Vec::new();
            let mut args = self.list(")", |parser| {
                parser.eat("inrange");
                starts.push(parser.span());
                parser.typed_constant()
            })?;
            self.narrow_field_indices(element, &mut args, &starts);
            let types: Vec<_> = args.iter().map(|&arg| self.module.constant_type(arg)).collect();
            (self.address_type(&types), Op::GetElementPtr(element), args)
        } else if let Some(cast) = self.eat_parsed::<CastOp>() {
            self.expect("(")?;
            let value = self.typed_constant()?;
            self.expect("to")?;
            let ty = self.value_type()?;
            self.expect(")")?;
            (ty, Op::Cast(cast), vec![value])
        } else if let Some(op) = self.eat_parsed::<BinaryOp>() {
            let flags = self.flags();
            self.suitable(&flags, op.keyword(), Type::I64);
            self.expect("(")?;
            let args = self.list(")", Self::typed_constant)?;
            (args.first().map_or(Type::I64, |&left| self.module.constant_type(left)), Op::Binary(op), args)
        } else {
            return Err(self.expected("a value"));
        };
        self.expression(self.since(start), ty, op, args)
    }

    fn expression(&mut self, span: Span, ty: Type, op: Op, args: Vec<Value>) -> Result<Value> {
        let types: Vec<_> = args.iter().map(|&arg| self.module.constant_type(arg)).collect();
        if let Err(problem) = self.module.check_operands(&op, ty, &args, &types) {
            return Err(Diagnostic::error(
                Code::TypeMismatch,
                span,
                problem.describe(|ty| type_name(&self.module, ty)),
            ));
        }
        if matches!(op, Op::GetElementPtr(element) if self.module.types.has_unknown_size(element)) {
            return Err(dropped_expression(span));
        }
        let is_unmodelled = |&ty: &Type| {
            let types = &self.module.types;
            types.has_unknown_size(ty) || (types.is_huge(ty) && op != Op::Cast(CastOp::BitCast))
        };
        if let Some(&ty) = types.iter().chain([&ty]).find(|ty| is_unmodelled(ty)) {
            return Err(unsupported(span, format_args!("constant expressions on `{}`", type_name(&self.module, ty))));
        }
        use {BinaryOp::*, CastOp::*};
        match View::of_expression(&op, &args) {
            // These two are how typed pointers spelled a plain address.
            View::Cast(view::Cast { op: BitCast, value }) if self.module.constant_type(value) == ty => Ok(value),
            View::Gep(gep) if gep.has_zero_indices() => Ok(gep.base),
            View::Gep(_)
            | View::Cast(view::Cast {
                op: Trunc | PtrToInt | PtrToAddr | IntToPtr | BitCast | AddrSpaceCast, ..
            })
            | View::Binary(view::Binary { op: Add | Sub | Xor, .. }) => {
                Ok(self.module.intern(Constant::Expr(ty, op, args)))
            }
            _ => Err(dropped_expression(span)),
        }
    }
}

fn dropped_expression(span: Span) -> Diagnostic {
    unsupported(span, "this constant expression, which LLVM 22 has dropped too")
        .with_help("Write it as an instruction.")
}
