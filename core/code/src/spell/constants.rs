//! Literals, and the addresses of globals.

use super::Speller;
use super::code::{Code, Precedence};
use crate::names::identifier;
use crate::tree::{Expr, Kind, Offset};
use crate::types::{Need, Ty};
use coroscope_ir::analysis::Abi;
use coroscope_ir::debug_info::tidied;
use coroscope_ir::{Constant, Convention, Global, Op, Origin, Symbol, Type, Value};

/// A constant expression with more parts than this is written as `…`. Shared parts could double its text at each level.
const MOST_PARTS: usize = 4096;

impl Speller<'_> {
    pub fn constant(&self, value: Value) -> Code {
        let (types, module) = (self.types, self.types.printer.module);
        let plain = || types.of_ir(module.constant_type(value));
        match value {
            Value::Int(Type::I1, bits) => Code::atom((bits != 0).to_string(), Ty::Bool),
            Value::Int(_, number) => self.integer(number),
            Value::Float(ty, bits) => float(f64::from_bits(bits), ty, plain()),
            Value::Global(symbol) => self.global(symbol),
            Value::Zero(ty) | Value::Undef(ty) | Value::Poison(ty) => match plain() {
                Ty::Pointer(_) => Code::atom("nullptr", plain()),
                Ty::Auto => Code::atom("none", plain()),
                Ty::Struct(_) | Ty::Exception | Ty::Array(..) => self.aggregate(&[], &plain()),
                Ty::Int { .. } => self.integer(0),
                Ty::OtherFloat(_) => float(0.0, ty, plain()),
                _ => self.constant(module.zero(ty)),
            },
            Value::Const(constant) => match module.constant(constant) {
                &Constant::Wide(ty, bits) if let Ty::OtherFloat(format) = plain() => {
                    float(format.approximate(bits.cast_unsigned()), ty, plain())
                }
                Constant::Wide(_, number) => Code::new(number.to_string(), Precedence::Prefix, plain()),
                Constant::Bytes(ty, bytes) if module.types.is_huge(*ty) => {
                    let digits: String = bytes.iter().rev().map(|byte| format!("{byte:02x}")).collect();
                    Code::atom(format!("0x{:0>1}", digits.trim_start_matches('0')), plain())
                }
                Constant::Bytes(_, bytes) => Code::atom(string(bytes.strip_suffix(&[0]).unwrap_or(bytes)), plain()),
                _ => self.expanded(value).map_or_else(|| Code::atom("…", plain()), |expr| self.expr(&expr)),
            },
            Value::Param(_) | Value::Inst(_) => Code::atom("undefined", Ty::Auto),
        }
    }

    /// A struct, an array or a constant expression, as the tree that it would be if it were computed.
    pub(super) fn expanded(&self, value: Value) -> Option<Expr> {
        let expr = self.expand(value, &mut { MOST_PARTS })?;
        expr.as_constant().is_none().then_some(expr)
    }

    fn expand(&self, value: Value, parts_left: &mut usize) -> Option<Expr> {
        let module = self.types.printer.module;
        *parts_left = parts_left.checked_sub(1)?;
        let constant = if let Value::Const(constant) = value { Some(module.constant(constant)) } else { None };
        let (kind, operands) = match constant {
            Some(Constant::Aggregate(_, members)) => (Kind::Aggregate, &members[..]),
            Some(&Constant::Expr(_, Op::GetElementPtr(element), ref operands)) => {
                let (base, indices) = operands.split_at_checked(1)?;
                let bytes = coroscope_ir::analysis::constant_offset(module, element, indices)?;
                let element = Some(element).filter(|&it| it != Type::I8);
                (Kind::Offset(Offset { bytes, strides: Vec::new(), element, origin: Origin::default() }.into()), base)
            }
            Some(Constant::Expr(_, op, operands)) => (Kind::Op { op: op.clone(), unwind: None }, &operands[..]),
            _ if value.is_constant() => (Kind::Constant(value), &[][..]),
            _ => return None,
        };
        let operands = operands.iter().map(|&operand| self.expand(operand, parts_left)).collect::<Option<_>>()?;
        Some(Expr::new(kind, module.constant_type(value), operands))
    }

    fn global(&self, symbol: Symbol) -> Code {
        let (types, printer) = (self.types, self.types.printer);
        if let Some(text) = self.text_of(symbol) {
            return Code::atom(string(text), Ty::Text);
        }
        types.need(Need::Global(symbol));
        let (name, ir_name) = (self.global_name(symbol), printer.module.symbol_name(symbol));
        match printer.global_at(symbol) {
            Some(Global::Variable(_)) if let Some(ty) = name.strip_prefix("typeinfo for ") => {
                types.need(Need::Prelude("#include <typeinfo>"));
                let code = Code::atom(format!("typeid({ty})"), Ty::Void).address();
                if printer.catalog.is_coro { self.cast(&code, Ty::Void.pointer()) } else { code }
            }
            Some(Global::Variable(variable)) => {
                Code::atom(name, types.of_global(variable.header.origin, variable.ty)).address()
            }
            _ if let Some((coroutine, _)) =
                printer.catalog.clone_named(ir_name).filter(|it| it.0.layout.abi == Abi::Switch) =>
            {
                Code::atom(name, Ty::Clone(Ty::Frame(Some(coroutine.symbol)).into()).pointer())
            }
            Some(Global::Function(function)) => {
                // Its parameters may have the types of the source, which its type in the IR lacks.
                let is_async = function.convention == Convention::SwiftTailCc;
                let is_plain = printer.input.function(symbol).is_none_or(|it| {
                    it.params.iter().all(|param| printer.module.origins[param.origin].variable.is_none())
                });
                let ty = if is_plain {
                    Ty::Function { signature: function.signature, is_async }
                } else {
                    Ty::Clone(Ty::Auto.into())
                };
                Code::atom(name, ty.pointer())
            }
            _ => Code::atom(name, Ty::Clone(Ty::Auto.into()).pointer()),
        }
    }

    pub fn global_name(&self, symbol: Symbol) -> String {
        let printer = self.types.printer;
        let ir_name = printer.module.symbol_name(symbol);
        if let Some(name) = printer.catalog.global_name(symbol) {
            return name.into();
        }
        let name = tidied(&coroscope_llvm::short_name(printer.module, ir_name)).replace(char::is_control, "");
        let is_path = name.starts_with("typeinfo for ") || !name.contains(['.', '{']) && !name.contains(" for ");
        if is_path && !name.starts_with("_Z") { name } else { identifier(name.trim_start_matches("_Z")) }
    }

    /// The characters of a string literal, which is written where it is used.
    pub fn text_of(&self, symbol: Symbol) -> Option<&[u8]> {
        let printer = self.types.printer;
        let Global::Variable(variable) = printer.global_at(symbol)? else { return None };
        let Value::Const(constant) =
            variable.initializer.filter(|_| variable.constant && variable.header.linkage.is_local())?
        else {
            return (self.types.ir().layout(variable.ty).size == 1 && variable.header.name.starts_with(".str"))
                .then_some(&[]);
        };
        let Constant::Bytes(_, bytes) = printer.module.constant(constant) else { return None };
        bytes.strip_suffix(&[0]).filter(|text| !text.contains(&0))
    }
}

fn float(number: f64, ty: Type, plain: Ty) -> Code {
    let sign = if number.is_sign_negative() { "-" } else { "" };
    let digits = match number.abs() {
        it if it.is_nan() => "__builtin_nan(\"\")".into(),
        f64::INFINITY => "__builtin_inf()".into(),
        it if ty == Type::FLOAT => format!("{:?}f", it as f32),
        it => format!("{it:?}"),
    };
    Code::new(format!("{sign}{digits}"), if sign.is_empty() { Precedence::Postfix } else { Precedence::Prefix }, plain)
}

/// An octal escape has three digits, so unlike a hexadecimal one it cannot swallow the next character.
pub(super) fn string(bytes: &[u8]) -> String {
    let mut text = String::from('"');
    let octal = |bytes: &[u8]| bytes.iter().map(|byte| format!("\\{byte:03o}")).collect::<String>();
    for chunk in bytes.utf8_chunks() {
        for letter in chunk.valid().chars() {
            match letter {
                '\n' | '\t' | '\r' | '"' | '\\' => text.extend(letter.escape_default()),
                // Two question marks may start a trigraph.
                '?' if text.ends_with('?') => text += "\\?",
                _ if letter == ' ' || letter.is_ascii_graphic() || letter.is_alphanumeric() => text.push(letter),
                _ => text += &octal(letter.encode_utf8(&mut [0; 4]).as_bytes()),
            }
        }
        text += &octal(chunk.invalid());
    }
    text + "\""
}
