//! A piece of C++ with its type and its precedence, so that brackets and casts stand only where they are needed.

use crate::types::Ty;
use coroscope_ir::Origin;

/// These enclose the number of an origin, and then a name that stands for it. `layout::line` takes them out again.
pub const MENTION: [char; 3] = ['\u{1}', '\u{2}', '\u{3}'];

#[derive(Clone)]
pub struct Code {
    pub text: String,
    pub precedence: Precedence,
    /// The type that C++ gives the text. An integer may be wider or narrower than it is in the IR: see `numbers`.
    pub ty: Ty,
    /// Its value, if it is an integer that is written out.
    pub literal: Option<i64>,
    /// For `&x` this is `x`, and for `*p` it is `p`.
    inverse: Option<Box<Code>>,
    is_address: bool,
}

/// From the loosest to the tightest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Assignment,
    Conditional,
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Comparison,
    Shift,
    Sum,
    Product,
    Prefix,
    Postfix,
}

impl Precedence {
    pub fn of(operator: &str) -> Option<Precedence> {
        use Precedence::*;
        Some(match operator {
            "=" | "+=" | "-=" | "*=" | "/=" | "%=" | "&=" | "|=" | "^=" | "<<=" | ">>=" => Assignment,
            "||" => Or,
            "&&" => And,
            "|" => BitOr,
            "^" => BitXor,
            "&" => BitAnd,
            "==" | "!=" => Equality,
            "<" | "<=" | ">" | ">=" | "<=>" => Comparison,
            "<<" | ">>" => Shift,
            "+" | "-" => Sum,
            "*" | "/" | "%" => Product,
            _ => return None,
        })
    }
}

pub fn mention(name: &str, origin: Option<Origin>) -> String {
    let [start, middle, end] = MENTION;
    origin.map_or_else(|| name.into(), |origin| format!("{start}{}{middle}{name}{end}", origin.as_u32()))
}

impl Code {
    pub fn new(text: String, precedence: Precedence, ty: Ty) -> Code {
        Code { text, precedence, ty, literal: None, inverse: None, is_address: false }
    }

    /// A name, a call, or anything else that never needs brackets.
    pub fn atom(text: impl Into<String>, ty: Ty) -> Code {
        Code::new(text.into(), Precedence::Postfix, ty)
    }

    pub fn typed(self, ty: Ty) -> Code {
        Code { ty, ..self }
    }

    /// The text, as an operand of something that binds this tightly.
    pub fn within(&self, precedence: Precedence) -> String {
        if self.precedence < precedence { format!("({})", self.text) } else { self.text.clone() }
    }

    pub fn prefixed(&self, operator: &str, ty: Ty) -> Code {
        let operand = self.within(Precedence::Prefix);
        // Two minus signs would be a decrement.
        let operand = if operator == "-" && operand.starts_with('-') { format!("({operand})") } else { operand };
        Code::new(format!("{operator}{operand}"), Precedence::Prefix, ty)
    }

    /// # Panics
    /// If C++ has no such operator.
    pub fn infix(&self, operator: &str, right: &Code, ty: Ty) -> Code {
        use Precedence::*;
        let own = Precedence::of(operator).expect("it is an operator of C++");
        let operand = |code: &Code, is_left: bool| {
            // Where few readers know the precedence, brackets are written all the same.
            let least = match own {
                Assignment => Assignment,
                _ if code.precedence == own && is_left && own != Equality && own != Comparison => own,
                Or | And => Equality,
                BitOr | BitXor | BitAnd | Shift | Product => Prefix,
                Equality | Comparison => Sum,
                _ => Product,
            };
            code.within(least)
        };
        Code::new(format!("{} {operator} {}", operand(self, true), operand(right, false)), own, ty)
    }

    /// `self ? then : otherwise`.
    pub fn choosing(&self, then: &Code, otherwise: &Code, ty: Ty) -> Code {
        let (condition, then) = (self.within(Precedence::Or), then.within(Precedence::Or));
        let otherwise = otherwise.within(Precedence::Conditional);
        Code::new(format!("{condition} ? {then} : {otherwise}"), Precedence::Conditional, ty)
    }

    pub fn address(self) -> Code {
        match self.inverse {
            Some(pointer) if !self.is_address => *pointer,
            _ => self.prefixed("&", self.ty.clone().pointer()).pointing_to(self),
        }
    }

    /// What this pointer points to, which has the type `ty`.
    pub fn dereferenced(self, ty: Ty) -> Code {
        match self.inverse {
            Some(object) if self.is_address => *object,
            _ => self.prefixed("*", ty).undoing(self),
        }
    }

    /// As a statement, which needs no address of a result.
    pub fn discarded(self) -> String {
        self.inverse.filter(|_| self.is_address).map_or(self.text, |result| result.text)
    }

    /// Says that this is the address of `object`.
    pub fn pointing_to(self, object: Code) -> Code {
        Code { is_address: true, ..self }.undoing(object)
    }

    fn undoing(self, inverse: Code) -> Code {
        Code { inverse: Some(inverse.into()), ..self }
    }

    /// `object.name`, or `pointer->name`.
    pub fn member(&self, name: &str, ty: Ty) -> Code {
        match self.inverse.as_ref().filter(|_| !self.is_address) {
            Some(pointer) => {
                // The arrow of a smart pointer calls that operator by itself.
                let pointer = pointer.within(Precedence::Postfix);
                Code::atom(format!("{}->{name}", pointer.strip_suffix(".operator->()").unwrap_or(&pointer)), ty)
            }
            None => Code::atom(format!("{}.{name}", self.within(Precedence::Postfix)), ty),
        }
    }

    pub fn element(&self, index: &Code, ty: Ty) -> Code {
        Code::atom(format!("{}[{}]", self.within(Precedence::Postfix), index.text), ty)
    }

    pub fn called(&self, arguments: &[Code], ty: Ty) -> Code {
        Code::atom(format!("{}({})", self.within(Precedence::Postfix), list(arguments)), ty)
    }
}

pub fn list(codes: &[Code]) -> String {
    codes.iter().map(|code| &*code.text).collect::<Vec<_>>().join(", ")
}
