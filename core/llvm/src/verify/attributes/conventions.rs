//! What some calling conventions forbid in a function's signature.

use super::{Checker, Owner};
use AttrKind::*;
use Limit::*;
use coroscope_ir::diag::{Code, Diagnostic};
use coroscope_ir::{AttrKind, Convention, Type, TypeData};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Limit {
    NoVarargs,
    NoResult,
    NoResultSlot,
    NoStackArguments,
    /// The first parameter is what the processor has pushed.
    FirstIsByVal,
}

const LIMITS: [(&str, &[Limit]); 5] = [
    ("fastcc coldcc intel_ocl_bicc ptx_kernel ptx_device", &[NoVarargs]),
    ("x86_intrcc", &[FirstIsByVal]),
    ("spir_kernel", &[NoVarargs, NoResult, NoResultSlot]),
    ("amdgpu_kernel amdgpu_cs_chain amdgpu_cs_chain_preserve", &[NoVarargs, NoResult, NoResultSlot, NoStackArguments]),
    ("amdgpu_vs amdgpu_gs amdgpu_ps amdgpu_cs amdgpu_hs", &[NoVarargs, NoResultSlot, NoStackArguments]),
];

fn limits(convention: Convention) -> &'static [Limit] {
    if convention == Convention::Ccc {
        return &[];
    }
    let name = convention.to_string();
    LIMITS.iter().find(|(names, _)| names.split(' ').any(|it| it == name)).map_or(&[], |&(_, limits)| limits)
}

impl Checker<'_> {
    pub(super) fn convention(&mut self, owner: &Owner, convention: Convention) {
        for limit in limits(convention) {
            match limit {
                NoVarargs if owner.is_variadic => self.breaks(owner, convention, "cannot take variable arguments"),
                NoResult if owner.result != Type::VOID => self.breaks(owner, convention, "must return `void`"),
                FirstIsByVal if !owner.params.is_empty() && !owner.attrs.param(0).has(ByVal) => {
                    self.breaks(owner, convention, "finds its first parameter on the stack, so that must be `byval`");
                }
                NoResultSlot => self.forbid(owner, convention, &[StructRet]),
                NoStackArguments => self.forbid(owner, convention, &[ByVal, ByRef, InAlloca, Preallocated]),
                _ => {}
            }
        }
    }

    fn forbid(&mut self, owner: &Owner, convention: Convention, kinds: &[AttrKind]) {
        let types = &self.module.types;
        // The data layout's `A5` puts the stack in address space 5.
        let space = types.target().text.split('-').find_map(|part| part.strip_prefix('A')?.parse().ok()).unwrap_or(0);
        for (index, attribute) in kinds.iter().flat_map(|&kind| owner.params_with(kind)) {
            let is_on_stack = types[owner.params[index]] == TypeData::Pointer { space };
            if attribute.kind != ByRef || is_on_stack {
                let message = format!("`{convention}` has no way to pass a parameter as `{attribute}`");
                self.refuse(owner, Code::AttributeConflict, attribute, &message);
            }
        }
    }

    fn breaks(&mut self, owner: &Owner, convention: Convention, rule: &str) {
        let message = format!("a function with the calling convention `{convention}` {rule}");
        self.diagnostics.push(Diagnostic::error(Code::AttributeConflict, owner.span, message));
    }
}
