//! Types, constants and attributes, which print the same in any function.

use super::names::{global_name, identifier, quoted};
use crate::floats;
use coroscope_ir::*;
use std::fmt::{self, Display, Formatter};

/// Something that needs the module to be displayed.
pub(super) trait Show: Copy {
    fn show(self, module: &Module, f: &mut Formatter) -> fmt::Result;
}

pub(super) struct Shown<'m, T>(pub &'m Module, pub T);

impl<T: Show> Display for Shown<'_, T> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.1.show(self.0, f)
    }
}

pub(super) fn separated<T: Display>(items: impl Iterator<Item = T> + Clone) -> impl Display {
    fmt::from_fn(move |f| {
        items.clone().enumerate().try_for_each(|(index, item)| write!(f, "{}{item}", if index > 0 { ", " } else { "" }))
    })
}

fn braced(f: &mut Formatter, body: &StructType, members: impl Display) -> fmt::Result {
    let (open, close) = if body.packed { ("<{", "}>") } else { ("{", "}") };
    if body.fields.is_empty() { write!(f, "{open}{close}") } else { write!(f, "{open} {members} {close}") }
}

impl Show for &StructType {
    fn show(self, module: &Module, f: &mut Formatter) -> fmt::Result {
        braced(f, self, separated(self.fields.iter().map(|&field| Shown(module, field))))
    }
}

impl Show for Type {
    fn show(self, module: &Module, f: &mut Formatter) -> fmt::Result {
        match &module.types[self] {
            TypeData::Void => f.write_str("void"),
            TypeData::Token => f.write_str("token"),
            TypeData::Float => f.write_str("float"),
            TypeData::Double => f.write_str("double"),
            TypeData::OtherFloat(format) => f.write_str(format.keyword()),
            TypeData::Target(text) => f.write_str(text),
            TypeData::Scalable(element, length) => write!(f, "<vscale x {length} x {}>", Shown(module, *element)),
            TypeData::Pointer { space: 0 } => f.write_str("ptr"),
            TypeData::Pointer { space } => write!(f, "ptr addrspace({space})"),
            TypeData::Int(bits) | TypeData::HugeInt(bits) => write!(f, "i{bits}"),
            TypeData::Array(element, length) => write!(f, "[{length} x {}]", Shown(module, *element)),
            TypeData::Vector(element, length) => write!(f, "<{length} x {}>", Shown(module, *element)),
            TypeData::Opaque(name) | TypeData::Struct(StructType { name: Some(name), .. }) => {
                write!(f, "%{}", identifier(name))
            }
            TypeData::Struct(body) => body.show(module, f),
            TypeData::Function(Signature { result, params, variadic }) => {
                let rest = if !variadic {
                    ""
                } else if params.is_empty() {
                    "..."
                } else {
                    ", ..."
                };
                write!(
                    f,
                    "{} ({}{rest})",
                    Shown(module, *result),
                    separated(params.iter().map(|&param| Shown(module, param)))
                )
            }
        }
    }
}

impl Show for Value {
    fn show(self, module: &Module, f: &mut Formatter) -> fmt::Result {
        match self {
            Value::Global(symbol) => write!(f, "{}", global_name(module.symbol_name(symbol))),
            Value::Int(Type::I1, value) => write!(f, "{}", value != 0),
            Value::Int(_, value) => write!(f, "{value}"),
            Value::Float(ty, bits) => {
                // LLVM takes a decimal `float` only if it is exact, which the digits of its `double` always are.
                let decimal = format!("{:?}", f64::from_bits(bits));
                let is_short = decimal.contains('.') && (ty == Type::DOUBLE || decimal.len() < 12);
                if is_short { f.write_str(&decimal) } else { write!(f, "0x{bits:016X}") }
            }
            Value::Zero(Type::TOKEN) => f.write_str("none"),
            Value::Zero(ty) => f.write_str(if module.types.is_pointer(ty) { "null" } else { "zeroinitializer" }),
            Value::Undef(_) => f.write_str("undef"),
            Value::Poison(_) => f.write_str("poison"),
            Value::Const(constant) => module.constant(constant).show(module, f),
            Value::Param(_) | Value::Inst(_) => unreachable!("a constant is made of constants"),
        }
    }
}

impl Show for &Constant {
    fn show(self, module: &Module, f: &mut Formatter) -> fmt::Result {
        let typed = |&value| {
            fmt::from_fn(move |f| write!(f, "{} {}", Shown(module, module.constant_type(value)), Shown(module, value)))
        };
        let operands = separated(self.operands().iter().map(typed));
        match self {
            &Constant::Wide(ty, bits) if let TypeData::OtherFloat(format) = module.types[ty] => {
                f.write_str(&floats::written(format, bits.cast_unsigned()))
            }
            Constant::Wide(_, value) => write!(f, "{value}"),
            Constant::Bytes(ty, bytes) if module.types.is_huge(*ty) => {
                let length = bytes.iter().rposition(|&byte| byte != 0).unwrap_or(0);
                f.write_str("u0x")?;
                bytes[..=length].iter().rev().try_for_each(|byte| write!(f, "{byte:02X}"))
            }
            Constant::Bytes(_, bytes) => write!(f, "c{}", quoted(bytes)),
            Constant::Aggregate(ty, _) => match &module.types[*ty] {
                TypeData::Struct(body) => braced(f, body, operands),
                TypeData::Vector(..) => write!(f, "<{operands}>"),
                _ => write!(f, "[{operands}]"),
            },
            Constant::Expr(_, Op::GetElementPtr(element), _) => {
                write!(f, "getelementptr ({}, {operands})", Shown(module, *element))
            }
            Constant::Expr(ty, Op::Cast(cast), _) => {
                write!(f, "{} ({operands} to {})", cast.keyword(), Shown(module, *ty))
            }
            Constant::Expr(_, Op::Binary(op), _) => write!(f, "{} ({operands})", op.keyword()),
            Constant::Expr(_, Op::Opaque(op), values) => match (&**op, &values[..]) {
                (OpaqueOp::Asm(InlineAsm { keywords, template, constraints }), _) => {
                    ["asm"].iter().chain(keywords).try_for_each(|word| write!(f, "{word} "))?;
                    write!(f, "{}, {}", quoted(template), quoted(constraints.as_bytes()))
                }
                (OpaqueOp::Metadata(text), _) => f.write_str(text),
                (OpaqueOp::Equivalent(keyword), &[function]) => write!(f, "{keyword} {}", Shown(module, function)),
                _ => write!(f, "{} ({operands})", op.keyword()),
            },
            Constant::Expr(_, op, _) => unreachable!("{op:?} is no constant expression"),
        }
    }
}

impl Show for &Attribute {
    fn show(self, module: &Module, f: &mut Formatter) -> fmt::Result {
        match self.value {
            AttrValue::Type(ty) => write!(f, "{self}({})", Shown(module, ty)),
            _ => write!(f, "{self}"),
        }
    }
}

/// Each attribute has a space before it.
impl Show for &AttributeSet {
    fn show(self, module: &Module, f: &mut Formatter) -> fmt::Result {
        self.iter().try_for_each(|attribute| write!(f, " {}", Shown(module, attribute)))
    }
}

/// A type as it is spelled in an overloaded intrinsic's name.
#[derive(Clone, Copy)]
pub(super) struct Mangled(pub Type);

impl Show for Mangled {
    fn show(self, module: &Module, f: &mut Formatter) -> fmt::Result {
        match &module.types[self.0] {
            TypeData::Void => f.write_str("isVoid"),
            TypeData::Float => f.write_str("f32"),
            TypeData::Double => f.write_str("f64"),
            TypeData::OtherFloat(FloatFormat::BFloat) => f.write_str("bf16"),
            TypeData::OtherFloat(FloatFormat::DoubleDouble) => f.write_str("ppcf128"),
            TypeData::OtherFloat(format) => write!(f, "f{}", format.bits()),
            TypeData::Pointer { space } => write!(f, "p{space}"),
            TypeData::Array(element, length) => write!(f, "a{length}{}", Shown(module, Mangled(*element))),
            TypeData::Vector(element, length) => write!(f, "v{length}{}", Shown(module, Mangled(*element))),
            TypeData::Struct(StructType { name: Some(name), .. }) => write!(f, "s_{name}s"),
            TypeData::Struct(body) => {
                f.write_str("sl_")?;
                body.fields.iter().try_for_each(|&field| Mangled(field).show(module, f))?;
                f.write_str("s")
            }
            _ => self.0.show(module, f),
        }
    }
}
