//! The metadata that promises something of an instruction, such as `!range`. It is checked here, and then dropped.
//!
//! A text may have lost its metadata, so an attachment whose node is missing is checked only for its place.

use super::Parser;
use super::flags::listed;
use super::metadata::Node;
use crate::lexer::{self, Kind};
use crate::type_name;
use coroscope_ir::diag::{Code, Diagnostic, Span, count};
use coroscope_ir::{InstData, Type};

/// Any number of instructions may share a node, so one whose text is longer than this is not read.
const MOST_READ: usize = 1024;

/// Each kind, and the opcodes that take it. An empty list stands for all.
const RULES: [(&str, &str); 18] = [
    ("!range", "load call invoke"),
    ("!nonnull", "load"),
    ("!align", "load"),
    ("!dereferenceable", "load inttoptr"),
    ("!dereferenceable_or_null", "load inttoptr"),
    ("!nofree", "inttoptr"),
    ("!captures", "store"),
    ("!invariant.group", "load store"),
    ("!noalias.addrspace", "load store atomicrmw cmpxchg call"),
    ("!callsite", "call invoke callbr"),
    ("!memprof", "call invoke callbr"),
    ("!mmra", "load store atomicrmw cmpxchg fence call invoke callbr"),
    ("!noalias", ""),
    ("!alias.scope", ""),
    ("!llvm.access.group", ""),
    ("!annotation", ""),
    ("!fpmath", ""),
    ("!prof", ""),
];

pub(super) struct Hint {
    kind: &'static str,
    opcodes: &'static str,
    node: Option<Node>,
    /// From the comma before it.
    span: Span,
}

impl Hint {
    /// There is none for a kind that has no rule here.
    pub(super) fn new(kind: &str, node: Option<Node>, span: Span) -> Option<Hint> {
        RULES.into_iter().find(|rule| rule.0 == kind).map(|(kind, opcodes)| Hint { kind, opcodes, node, span })
    }
}

/// The type and the value of a field of a tuple. The type of a string is `!`.
type Field<'t> = (&'t str, &'t str);

impl<'t> Parser<'t> {
    pub(super) fn check_hint(&mut self, hint: &Hint, data: &InstData) {
        let error = |problem| Diagnostic::error(Code::Metadata, hint.span, format!("`{}` {problem}", hint.kind));
        if let Some(problem) = self.misplaced_hint(hint, data) {
            self.diagnostics.push(error(problem).with_help("Remove it.").with_fix(hint.span, ""));
        } else if let Some(problem) = self.tuple(hint).and_then(|fields| self.malformed_hint(hint, &fields, data)) {
            self.diagnostics.push(error(problem));
        }
    }

    fn misplaced_hint(&self, hint: &Hint, data: &InstData) -> Option<String> {
        let (types, opcode) = (&self.module.types, data.opcode());
        if !hint.opcodes.is_empty() && !hint.opcodes.split(' ').any(|it| it == opcode) {
            return Some(format!("is for {}, not for `{opcode}`", listed(hint.opcodes)));
        }
        let described = match hint.kind {
            "!range" if !types.is_any_int(types.scalar(data.ty)) => "an integer",
            "!fpmath" if !self.holds_floats(data.ty) => "a floating-point number",
            "!nonnull" | "!align" | "!dereferenceable" | "!dereferenceable_or_null" if !types.is_pointer(data.ty) => {
                "a pointer"
            }
            _ => return None,
        };
        Some(format!("describes {described}, but this `{opcode}` gives `{}`", type_name(&self.module, data.ty)))
    }

    /// The fields of a hint's node, if that is a tuple of plain constants and strings.
    fn tuple(&self, hint: &Hint) -> Option<Vec<Field<'t>>> {
        let text = self.debug_info.metadata.tuple_text(hint.node?).filter(|text| text.len() <= MOST_READ)?;
        let words: Vec<_> = lexer::scan(text).map(|(kind, at)| (kind, &text[at])).collect();
        let [(_, "{"), fields @ .., (_, "}")] = &words[..] else { return None };
        let field =
            |field: &[(Kind, &'t str)]| if let [(_, ty), (_, value)] = *field { Some((ty, value)) } else { None };
        fields.split(|word| word.1 == ",").filter(|field| !field.is_empty()).map(field).collect()
    }

    fn malformed_hint(&self, hint: &Hint, fields: &[Field], data: &InstData) -> Option<String> {
        let is_alignment = |bytes: u64| bytes.is_power_of_two() && bytes <= 1 << 32;
        let is_accuracy = |text: &str| match text.strip_prefix("0x") {
            Some(digits) => u64::from_str_radix(digits, 16).is_ok_and(|it| (1..f64::INFINITY.to_bits()).contains(&it)),
            None => text.parse().is_ok_and(|number: f64| number > 0.0),
        };
        let wanted = match (hint.kind, fields) {
            ("!range", _) => return self.malformed_range(fields, self.module.types.scalar(data.ty)),
            (
                "!prof",
                [("!", "\"branch_weights\""), ("!", _), weights @ ..] | [("!", "\"branch_weights\""), weights @ ..],
            ) => {
                return malformed_weights(weights, data);
            }
            ("!nonnull" | "!nofree", [_, ..]) => "the empty node, `!{}`",
            ("!noalias" | "!alias.scope" | "!llvm.access.group", [_, ..]) => "a list of other nodes",
            ("!annotation", []) => "at least one string",
            ("!align", [("i64", bytes)]) if bytes.parse().is_ok_and(is_alignment) => return None,
            ("!align", _) => "one `i64` that is a power of two, up to 2^32",
            ("!dereferenceable" | "!dereferenceable_or_null", [("i64", _)]) => return None,
            ("!dereferenceable" | "!dereferenceable_or_null", _) => "one `i64`, the number of bytes",
            ("!fpmath", [("float", accuracy)]) if is_accuracy(accuracy) => return None,
            ("!fpmath", _) => "one positive `float`, the greatest error",
            _ => return None,
        };
        Some(format!("takes {wanted}"))
    }

    /// Each pair is an interval from its first number up to its second, which may wrap around.
    fn malformed_range(&self, fields: &[Field], ty: Type) -> Option<String> {
        let name = type_name(&self.module, ty);
        if fields.is_empty() || fields.len() % 2 == 1 || fields.iter().any(|field| field.0 != name) {
            return Some(format!(
                "takes pairs of `{name}`: the first value of an interval, and the one behind its last"
            ));
        }
        // At the top of an `i128`, the numbers of any width compare and wrap as they should.
        let unused = 128 - self.module.types.int_bits(ty)?;
        let number = |field: &Field| field.1.parse().ok().or(field.1.parse::<bool>().ok().map(i128::from));
        let bounds: Vec<i128> = fields.iter().map(|field| Some(number(field)? << unused)).collect::<Option<_>>()?;
        let distance = |bound: &i128| bound.wrapping_sub(bounds[0]).cast_unsigned();
        let problem = if bounds.chunks(2).any(|pair| pair[0] == pair[1]) {
            "has an interval that ends where it begins, so it holds no value or all"
        } else if !bounds.iter().step_by(2).is_sorted() || !bounds.iter().map(distance).is_sorted_by(|a, b| a < b) {
            "needs its intervals in ascending order, with a gap between any two"
        } else {
            return None;
        };
        Some(problem.to_owned())
    }
}

fn malformed_weights(weights: &[Field], data: &InstData) -> Option<String> {
    let wanted = match data.opcode() {
        "call" => 1,
        "invoke" if weights.len() == 1 => 1,
        "select" => 2,
        "br" | "switch" | "invoke" | "callbr" => data.targets.len(),
        opcode => return Some(format!("has branch weights, but `{opcode}` does not branch")),
    };
    (weights.len() != wanted || weights.iter().any(|weight| !weight.0.starts_with('i')))
        .then(|| format!("needs {} here, one for each way that this can go", count(wanted, "integer weight")))
}
