//! What a call calls, in the terms of C++.

use super::Body;
use coroscope_ir::debug_info::{Scope, ScopeKind, Type, TypeKind};
use coroscope_ir::{AttrKind, Global, InstData, Value};

pub struct Callee {
    /// Without its scope and its template arguments: `fetch`, `~task`, `operator+`.
    pub name: String,
    pub is_constructor: bool,
    /// What the call makes: its result, or the class of a constructor.
    pub product: Type,
    subprogram: Option<Scope>,
}

impl Callee {
    /// The `+` of `operator+`, or the `bool` of `operator bool`.
    pub fn operator(&self) -> Option<&str> {
        let rest = self.name.strip_prefix("operator")?;
        rest.starts_with(|next: char| !next.is_alphanumeric() && next != '_').then(|| rest.trim_start())
    }
}

impl Body<'_> {
    /// There is none for an intrinsic, or for a call through a pointer.
    pub(super) fn callee(&self, data: &InstData) -> Option<Callee> {
        let (info, symbol) = (self.info(), data.callee()?.as_global()?);
        let symbol =
            if let Global::Alias(alias) = self.module.global(symbol)? { alias.target.as_global()? } else { symbol };
        let mangled = self.module.symbol_name(symbol);
        let Some(&subprogram) = info.subprograms.get(mangled) else { return Some(self.undescribed(mangled)) };
        let name = info.bare_name(subprogram)?;
        let constructed = info.class_of(subprogram).filter(|&class| info.class_name(class) == Some(name));
        let product = constructed.or(self.signature(subprogram).map(|(result, _)| result)).unwrap_or(Type::UNKNOWN);
        Some(Callee { name: name.into(), is_constructor: constructed.is_some(), product, subprogram: Some(subprogram) })
    }

    /// Clang does not describe every function that is only declared.
    fn undescribed(&self, mangled: &str) -> Callee {
        let (mut bare, mut depth) = (String::new(), 0);
        for letter in coroscope_llvm::short_name(self.module, mangled).chars() {
            match letter {
                '<' if !bare.contains("operator") => depth += 1,
                '>' if depth > 0 => depth -= 1,
                _ if depth == 0 => bare.push(letter),
                _ => {}
            }
        }
        let (scope, name) = bare.rsplit_once("::").unwrap_or(("", &bare));
        let is_constructor =
            scope.rsplit("::").next() == Some(name) && (mangled.contains("C1") || mangled.contains("C2"));
        Callee { name: name.into(), is_constructor, product: Type::UNKNOWN, subprogram: None }
    }

    /// The result and the parameters, `this` among them.
    pub(super) fn signature(&self, subprogram: Scope) -> Option<(Type, &[Type])> {
        let TypeKind::Subroutine { result, parameters, .. } = self.function_type(subprogram)? else { return None };
        Some((*result, parameters))
    }

    /// Whether a call of it may have anything between its parentheses.
    pub(super) fn has_arguments(&self, callee: &Callee) -> bool {
        let ty = callee.subprogram.and_then(|it| self.function_type(it));
        !matches!(ty, Some(TypeKind::Subroutine { parameters, has_this, .. }) if parameters.len() == usize::from(*has_this))
    }

    fn function_type(&self, subprogram: Scope) -> Option<&TypeKind> {
        let ScopeKind::Subprogram { ty, .. } = self.info().scopes[subprogram].kind else { return None };
        Some(&self.info().types[ty].kind)
    }

    /// The type of the parameter that receives this argument. The ABI may split or drop parameters, so there is an
    /// answer only if their number has not changed.
    pub(super) fn parameter_for(&self, call: &InstData, argument: Value) -> Option<Type> {
        let (_, parameters) = self.signature(self.callee(call)?.subprogram?)?;
        let arguments = &call.call_args()[usize::from(result_address(call).is_some())..];
        let index = arguments.iter().position(|&other| other == argument)?;
        (arguments.len() == parameters.len()).then(|| parameters[index])
    }
}

/// Where a call is to build its result, if it does not return that in registers.
pub fn result_address(call: &InstData) -> Option<Value> {
    call.as_call()?.arguments.first().copied().filter(|_| call.attrs.param(0).has(AttrKind::StructRet))
}
