//! Inline asm against its call. In `asm "…", "=r,r,~{memory}"`, the constraints name the outputs (`=`), then the
//! inputs and labels (`!`), then the clobbers (`~`). An output is a result, unless it is written through a pointer
//! (`*`), which is an argument as the inputs are.

use super::Checker;
use coroscope_ir::diag::count;
use coroscope_ir::{AttrKind, InlineAsm, InstData, Signature, Type, TypeData};

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Kind {
    Output,
    Input,
    Label,
    Clobber,
}

impl Checker<'_> {
    /// `labels` is the number of blocks that a `callbr` may jump to.
    pub(super) fn asm_problem(
        &self,
        asm: &InlineAsm,
        call: &InstData,
        signature: &Signature,
        labels: usize,
    ) -> Option<String> {
        let (mut kinds, mut results, mut are_indirect) = (Vec::new(), 0, Vec::new());
        for text in asm.constraints.split(',').filter(|_| !asm.constraints.is_empty()) {
            let Some((kind, is_indirect)) = constraint(text, &kinds) else {
                return Some(format!("`{text}` is no constraint, or is tied to no output"));
            };
            if kinds.last().is_some_and(|&last| last > kind && (last == Kind::Clobber || kind == Kind::Output)) {
                return Some(format!("`{text}` comes too late: outputs come first, then inputs, then clobbers"));
            }
            match kind {
                Kind::Output if !is_indirect => results += 1,
                Kind::Output | Kind::Input => are_indirect.push(is_indirect),
                Kind::Label | Kind::Clobber => {}
            }
            kinds.push(kind);
        }
        let gives_results = match &self.module.types[call.ty] {
            TypeData::Struct(body) => results > 1 && results == body.fields.len(),
            // LLVM lets a call ignore a single result.
            _ => results == 1 || (results == 0 && call.ty == Type::VOID),
        };
        let named_labels = kinds.iter().filter(|&&kind| kind == Kind::Label).count();
        Some(if signature.variadic {
            "inline asm cannot be variadic".to_owned()
        } else if !gives_results {
            format!("the constraints name {}, but the call gives {}", count(results, "result"), self.name(call.ty))
        } else if are_indirect.len() != signature.params.len() {
            let (wanted, given) = (count(are_indirect.len(), "argument"), signature.params.len());
            format!("the constraints name {wanted}, but the call has {given}")
        } else if named_labels != labels {
            format!("the constraints name {}, but the call can jump to {labels}", count(named_labels, "label"))
        } else {
            let has_type = |index| call.attrs.param(index).has(AttrKind::ElementType);
            let index = (0..are_indirect.len()).find(|&index| are_indirect[index] != has_type(index))?;
            format!("argument {} must have `elementtype` exactly if its constraint has a `*`", index + 1)
        })
    }
}

/// The kind of one constraint, and whether it is indirect. There is none if it is malformed.
fn constraint(text: &str, earlier: &[Kind]) -> Option<(Kind, bool)> {
    let (kind, rest) = match text.split_at_checked(1)? {
        ("=", rest) => (Kind::Output, rest),
        ("!", rest) => (Kind::Label, rest),
        ("~", rest) => (Kind::Clobber, Some(rest).filter(|rest| rest.starts_with('{'))?),
        _ => (Kind::Input, text),
    };
    let (is_indirect, rest) = rest.strip_prefix('*').map_or((false, rest), |rest| (true, rest));
    let codes = rest.trim_start_matches(|c| c == '%' || (c == '&' && kind == Kind::Output));
    let is_tied_well =
        codes.parse().ok().is_none_or(|to: usize| kind == Kind::Input && earlier.get(to) == Some(&Kind::Output));
    let is_closed = codes.rfind('{') <= codes.rfind('}');
    (!codes.is_empty() && !codes.starts_with(['&', '#', '*']) && is_tied_well && is_closed)
        .then_some((kind, is_indirect))
}
