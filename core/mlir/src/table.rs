//! The description of each operation, from `operations.txt`. The parser, the printer and the verifier all follow it.
//!
//! An entry is one or more lines of names, an indented line of types, and an indented line for each custom form.
//! The first form is MLIR 22's, which is printed; any others are older spellings.
//!
//! **Types** are `operands -> results ; traits`. A capital letter stands for one type of the class that [`class`]
//! gives it, `element` for what the memref, vector or async value holds, and `_` for anything. One that ends in `*`
//! repeats. The traits are `item` (stands in the module), `exit` (leaves its region), `edges=N`, `regions=N`, `dropped`
//! (is read and left out) and `lanes` (in the `llvm` dialect, a letter may also be a vector of its class).
//!
//! | In a form | Stands for |
//! |---|---|
//! | `%`, `%*`, `%*:` | One operand; the remaining ones; those with their types |
//! | `^` | A block, with its arguments |
//! | A type, as above | That type |
//! | `attrs` | A dictionary of the attributes that nothing else spells |
//! | `@a`, `"a`, `=a`, `$a` | The attribute `a`: a symbol, a string, a type, or anything |
//! | `~a`, `"~a` | One of the attribute's [`choices`], bare or in quotes |
//! | `?nsw` | A flag that may be there |
//! | `<name>` | A part that `parse/custom.rs` and `print/custom.rs` spell out |
//! | Anything else | Itself; `_(` has a space before it |

use super::attributes::CONVENTIONS;
use super::types::{PTR, Type};
use coroscope_ir::diag::{Code, Diagnostic, Span};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

#[derive(Clone, Default)]
pub struct Description {
    pub name: &'static str,
    pub operands: Vec<&'static str>,
    pub results: Vec<&'static str>,
    traits: &'static str,
    pub forms: Vec<&'static str>,
}

static TABLE: LazyLock<FxHashMap<&str, Description>> = LazyLock::new(|| {
    let mut table = FxHashMap::default();
    let lines: Vec<_> =
        include_str!("operations.txt").lines().filter(|l| !l.is_empty() && !l.starts_with("//")).collect();
    for entry in lines.chunk_by(|above, below| !above.starts_with(' ') || below.starts_with(' ')) {
        let (names, rest) = entry.split_at(entry.partition_point(|line| !line.starts_with(' ')));
        let (types, traits) = rest[0].split_once(';').unwrap_or((rest[0], ""));
        let (operands, results) = types.split_once("->").expect("each entry has its types");
        let [operands, results] = [operands, results].map(|list| list.split_whitespace().collect());
        let forms = rest[1..].iter().map(|form| form.trim()).collect();
        let shared = Description { name: "", operands, results, traits, forms };
        for name in names.iter().flat_map(|line| line.split(' ')) {
            table.insert(name, Description { name, ..shared.clone() });
        }
    }
    table
});

/// What MLIR 14 and 16 call an operation, and what a function's body may leave the dialect off.
const OLD_NAMES: &str = "func=func.func builtin.func=func.func return=func.return call=func.call \
    call_indirect=func.call_indirect constant=func.constant br=cf.br cond_br=cf.cond_br switch=cf.switch \
    assert=cf.assert select=arith.select arith.maxf=arith.maximumf arith.minf=arith.minimumf \
    arith.addui_carry=arith.addui_extended llvm.mlir.null=llvm.mlir.zero \
    unrealized_conversion_cast=builtin.unrealized_conversion_cast";

pub fn find(name: &str) -> Option<&'static Description> {
    TABLE.get(name)
}

/// The operation that a text means by `name`, inside an operation of this `dialect`.
pub fn find_written(name: &str, dialect: &str) -> Option<&'static Description> {
    let bare = name.trim_start_matches("std.");
    let renamed = || OLD_NAMES.split(' ').find_map(|pair| pair.strip_prefix(bare)?.strip_prefix('='));
    find(name).or_else(|| find(&format!("{dialect}.{name}"))).or_else(|| find(renamed()?))
}

/// The words that an attribute may be, in the order that the generic form numbers them.
pub fn choices(op: &str, attribute: &str) -> &'static str {
    match attribute {
        "predicate" if op == "arith.cmpf" => "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true",
        "predicate" if op == "llvm.fcmp" => "_false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno _true",
        "predicate" if op == "arith.cmpi" || op == "llvm.icmp" => "eq ne slt sle sgt sge ult ule ugt uge",
        "kind" if op == "memref.atomic_rmw" => {
            "addf addi andi assign maximumf maxnumf maxs maxu minimumf minnumf mins minu mulf muli ori xori"
        }
        "punctuation" if op == "vector.print" => "no_punctuation newline comma open close",
        _ if !op.starts_with("llvm.") => "",
        "ordering" | "success_ordering" | "failure_ordering" => {
            "not_atomic unordered monotonic acquire release acq_rel seq_cst"
        }
        "bin_op" => {
            "xchg add sub _and nand _or _xor max min umax umin fadd fsub fmax fmin uinc_wrap udec_wrap usub_cond \
             usub_sat fmaximum fminimum"
        }
        "linkage" => {
            "private internal available_externally linkonce weak common appending extern_weak linkonce_odr weak_odr \
             external"
        }
        "visibility_" => "default hidden protected",
        "unnamed_addr" => "none local_unnamed_addr unnamed_addr",
        "CConv" => CONVENTIONS,
        "TailCallKind" if op == "llvm.call" => "none tail musttail notail",
        _ => "",
    }
}

pub fn is_choice(op: &str, attribute: &str, word: &str) -> bool {
    choices(op, attribute).split_whitespace().any(|choice| choice == word)
}

/// The attributes that `<qualifiers>` spells, in its order. Those that have no choices are flags.
pub const QUALIFIERS: [&str; 7] =
    ["linkage", "visibility_", "thread_local", "unnamed_addr", "CConv", "TailCallKind", "constant"];

impl Description {
    pub fn is_item(&self) -> bool {
        self.traits.contains("item")
    }

    pub fn is_exit(&self) -> bool {
        self.traits.contains("exit")
    }

    pub fn is_dropped(&self) -> bool {
        self.traits.contains("dropped")
    }

    fn takes_vectors(&self) -> bool {
        self.traits.contains("lanes") && self.name.starts_with("llvm.")
    }

    /// Whether its form has this `<part>`.
    pub fn has_part(&self, part: &str) -> bool {
        self.forms.first().is_some_and(|form| form.contains(part))
    }

    /// On any other operation, the attribute that stands for the flag means nothing.
    pub fn takes_flag(&self, word: &str) -> bool {
        match word {
            "nsw" => self.has_part("<overflow>"),
            "nuw" => self.has_part("<overflow>") || self.has_part("<wrap>"),
            "inbounds" | "nusw" => self.has_part("<wrap>"),
            _ => self.has_part(&format!("?{word}")),
        }
    }

    pub fn is_terminator(&self) -> bool {
        self.is_exit() || self.traits.contains("edges=")
    }

    /// Whether it may have this many `edges=` or `regions=`. A `*` means one or more.
    pub fn allows(&self, what: &str, count: usize) -> bool {
        match self.traits.split(' ').find_map(|word| word.strip_prefix(what)) {
            Some("*") => count > 0,
            Some("any") => true,
            wanted => count == wanted.and_then(|number| number.parse().ok()).unwrap_or(0),
        }
    }
}

/// One pattern for each of `count` values, if that many fit.
pub fn spread(patterns: &[&'static str], count: usize) -> Option<Vec<&'static str>> {
    match patterns.split_last().and_then(|(last, fixed)| Some((fixed, last.strip_suffix('*')?))) {
        Some((fixed, repeated)) => {
            Some(fixed.iter().copied().chain(std::iter::repeat_n(repeated, count.checked_sub(fixed.len())?)).collect())
        }
        None => (patterns.len() == count).then(|| patterns.to_vec()),
    }
}

/// Whether a letter may stand for this type, and what it may stand for.
fn class(letter: &str, ty: &Type) -> (bool, &'static str) {
    match letter {
        "B" => (*ty == Type::Int(1), "`i1`"),
        "V" => (matches!(ty, Type::Vector(_)), "a vector"),
        "I" | "J" => (matches!(ty, Type::Int(_) | Type::Index), "an integer or an index"),
        "K" | "L" => (matches!(ty, Type::Int(_)), "an integer"),
        "F" | "G" => (ty.is_float(), "a floating-point number"),
        "P" | "Q" => (matches!(ty, Type::Ptr(..)), "a pointer"),
        "S" => (matches!(ty, Type::Int(_) | Type::Ptr(..)), "an integer or a pointer"),
        "M" | "R" => (matches!(ty, Type::MemRef(_)) && ty.sizes().is_some(), "a ranked memref"),
        "N" | "O" => (matches!(ty, Type::MemRef(_)), "a memref"),
        "C" => (matches!(ty, Type::Function(_)), "a function"),
        "A" => (ty.is_counted(), "an async token, value or group"),
        "W" => (matches!(ty, Type::AsyncToken | Type::AsyncValue(_)), "an async token or an async value"),
        "X" => (matches!(ty, Type::AsyncValue(_)), "an async value"),
        _ => (true, ""),
    }
}

pub fn is_letter(pattern: &str) -> bool {
    matches!(pattern.as_bytes(), [b'A'..=b'Z'])
}

/// Whether a word of a form stands for a type.
pub fn is_type(word: &str) -> bool {
    is_letter(word) || word == "element" || Type::named(word).is_some()
}

/// The types that the letters of one operation stand for.
#[derive(Clone, Default)]
pub struct Bindings(Vec<(&'static str, Type)>);

impl Bindings {
    /// The first type that a letter is given stays.
    pub fn bind(&mut self, pattern: &'static str, ty: &Type) {
        if is_letter(pattern) && self.bound(pattern).is_none() {
            self.0.push((pattern, ty.clone()));
        }
    }

    pub fn bound(&self, letter: &str) -> Option<&Type> {
        self.0.iter().find(|(known, _)| *known == letter).map(|(_, ty)| ty)
    }

    /// The type that a pattern demands, if that is settled.
    pub fn resolve(&self, pattern: &str) -> Option<Type> {
        match pattern {
            "element" => self.bound("M").or(self.bound("X")).or(self.bound("V"))?.element().cloned(),
            _ => self.bound(pattern).cloned().or_else(|| Type::named(pattern)),
        }
    }

    /// Whether `ty` fits the pattern of an operand or a result of the operation `op`.
    pub fn check(&self, op: &str, what: &str, pattern: &str, ty: &Type, span: Span) -> Result<(), Diagnostic> {
        let is_lanewise = matches!(ty, Type::Vector(_)) && find(op).is_some_and(Description::takes_vectors);
        let classed = ty.element().filter(|_| is_lanewise && pattern != "V").unwrap_or(ty);
        let wanted = match (class(pattern, classed), self.resolve(pattern)) {
            ((true, _), None) => return Ok(()),
            ((true, _), Some(wanted)) if wanted == *ty => return Ok(()),
            _ if matches!(ty, Type::Vector(_)) && op.starts_with("arith.") => {
                return Err(super::unsupported(
                    span,
                    &format!("arithmetic on vectors outside the `llvm` dialect, such as this `{op}`"),
                ));
            }
            ((false, class), _) => class.to_owned(),
            (_, wanted) => format!("`{}`", wanted.unwrap_or(PTR)),
        };
        let code = if op.starts_with("async.") { Code::AsyncType } else { Code::TypeMismatch };
        Err(Diagnostic::error(code, span, format!("this {what} of `{op}` must be {wanted}, but its type is `{ty}`")))
    }

    /// The same as [`Bindings::resolve`], for old forms that leave a pointer's type unsaid.
    pub fn resolve_or_pointer(&self, pattern: &str) -> Option<Type> {
        self.resolve(pattern).or((pattern == "P").then_some(PTR))
    }
}
