//! The words between an opcode and its operands, such as `nsw`, and the instructions that each suits.

use super::Parser;
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_ir::{Flags, InstData, Type, TypeData, Value};

/// Flags, what they say, and the opcodes that take them.
const RULES: [(&str, &str, &str); 10] = [
    ("nsw", "promises that no signed number overflows", "add sub mul shl trunc"),
    ("nuw", "promises that no unsigned number overflows", "add sub mul shl trunc getelementptr"),
    ("exact", "promises that there is no remainder", "udiv sdiv lshr ashr"),
    ("disjoint", "promises that the operands have no bit in common", "or"),
    ("nneg", "promises that the operand is not negative", "zext uitofp"),
    ("samesign", "promises that the operands have the same sign", "icmp"),
    ("inbounds nusw", "is a promise about how an address is computed", "getelementptr"),
    ("volatile", "says that an access of memory must happen as written", "load store atomicrmw cmpxchg"),
    ("weak", "lets an exchange fail for no reason", "cmpxchg"),
    ("swifterror inalloca", "says how a local is passed to a call", "alloca"),
];
/// All other flags are the fast-math flags.
const FAST_MATH: (&str, &str) =
    ("relaxes floating-point arithmetic", "fadd fsub fmul fdiv frem fneg fcmp fptrunc fpext select phi call");

/// A flag, with its place.
pub(super) type Written<'t> = (&'t str, Span);

impl<'t> Parser<'t> {
    pub(super) fn flags(&mut self) -> Vec<Written<'t>> {
        let mut flags = Vec::new();
        while Flags::from_word(self.ahead(0)).is_some() {
            flags.push((self.bump(), self.last_span()));
        }
        flags
    }

    /// Gives those flags that suit `opcode`, whose result is a `ty`, and reports the others.
    pub(super) fn suitable(&mut self, written: &[Written], opcode: &str, ty: Type) -> Flags {
        let has = |list: &str, word| list.split(' ').any(|it| it == word);
        let mut flags = Flags::default();
        for &(flag, span) in written {
            let rule = RULES.into_iter().find(|rule| has(rule.0, flag)).map(|(_, says, opcodes)| (says, opcodes));
            let (says, opcodes) = rule.unwrap_or(FAST_MATH);
            let message = if !has(opcodes, opcode) {
                format!("`{flag}` {says}, so it is for {}, not for `{opcode}`", listed(opcodes))
            } else if rule.is_none() && has("select phi call", opcode) && !self.holds_floats(ty) {
                format!("`{flag}` {says}, but this `{opcode}` gives no floating-point number")
            } else {
                flags.insert(Flags::from_word(flag).unwrap_or_default());
                continue;
            };
            let error = Diagnostic::error(Code::InstructionFlag, span, message);
            self.diagnostics.push(error.with_help("Remove it.").with_fix(span, ""));
        }
        flags
    }

    /// A `swifterror` local stands for one register.
    pub(super) fn check_swifterror_local(&mut self, data: &InstData, at: Span) {
        let Some(local) = data.as_alloca().filter(|_| data.flags.contains(Flags::SWIFTERROR)) else { return };
        if !self.module.types.is_pointer(local.element) || !matches!(local.count, Value::Int(_, 1)) {
            let message = "a `swifterror` local stands for a register, so it holds exactly one pointer";
            self.diagnostics.push(Diagnostic::error(Code::InstructionFlag, at, message));
        }
    }

    /// A floating-point number or a vector of them, alone, in arrays, or as each member of a literal struct.
    pub(super) fn holds_floats(&self, ty: Type) -> bool {
        let types = &self.module.types;
        let inner = |&ty: &Type| if let TypeData::Array(element, _) = types[ty] { Some(element) } else { None };
        let member = match &types[ty] {
            TypeData::Struct(body) if body.name.is_none() && body.fields.iter().all(|&it| it == body.fields[0]) => {
                body.fields.first().copied()
            }
            _ => std::iter::successors(Some(ty), inner).last(),
        };
        member.is_some_and(|member| types.is_any_float(types.scalar(member)))
    }
}

/// `` `a`, `b` and `c` ``
pub(super) fn listed(words: &str) -> String {
    match words.rsplit_once(' ') {
        Some((others, last)) => format!("`{}` and `{last}`", others.replace(' ', "`, `")),
        None => format!("`{words}`"),
    }
}
