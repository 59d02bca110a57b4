//! The attributes of each function and each call, against the table in [`coroscope_ir`].
//!
//! Each attribute is first judged by itself, in [`single`]. Those that pass are then judged [`together`], and against
//! the [`function`] or the [`call`] that has them. A call need not repeat its callee's attributes.
//!
//! An attribute of a group such as `#0` has one span for all that use the group. So a fix edits it only if the
//! attribute is wrong for every user, or if there is no other user.

mod call;
mod conventions;
mod function;
mod settings;
mod single;
mod together;

pub(crate) use single::{bad_alignment, misplaced, problem};

use crate::type_name;
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_ir::{AttrKind, Attribute, AttributeSet, Attributes, Function, Module, Place, Type};
use rustc_hash::FxHashMap;
use std::cell::OnceCell;

pub(super) fn check(module: &Module) -> Vec<Diagnostic> {
    let mut checker = Checker { module, uses: OnceCell::new(), diagnostics: Vec::new() };
    for function in functions(module) {
        checker.function(function);
        for (_, data) in function.instructions() {
            let plain = data.look_alike();
            checker.instruction(function, plain.as_ref().unwrap_or(data));
        }
    }
    checker.diagnostics
}

struct Checker<'a> {
    module: &'a Module,
    /// How many functions and calls have each attribute of the text. Only an error needs it.
    uses: OnceCell<FxHashMap<(Span, AttrKind), u32>>,
    diagnostics: Vec<Diagnostic>,
}

/// A function or a call.
struct Owner {
    attrs: Attributes,
    result: Type,
    /// With a call's variable arguments.
    params: Vec<Type>,
    /// How many of them the function's type names.
    fixed: usize,
    is_variadic: bool,
    /// Whether the variable arguments are those of another call, as a statepoint's are.
    wraps_call: bool,
    span: Span,
}

impl Owner {
    /// Each parameter that has an attribute of this kind.
    fn params_with(&self, kind: AttrKind) -> impl Iterator<Item = (usize, &Attribute)> {
        (0..self.params.len()).filter_map(move |index| Some((index, self.attrs.param(index).get(kind)?)))
    }
}

impl Checker<'_> {
    /// The rules that functions and calls share. The owner loses what is wrong by itself, so that one mistake draws
    /// one error.
    fn owner(&mut self, owner: &mut Owner) {
        if owner.attrs.sets().is_empty() {
            return;
        }
        let mut attrs = owner.attrs.clone();
        if let Some(sound) = self.sound(owner, owner.attrs.function(), Place::Function, Type::VOID) {
            *attrs.function_mut() = sound;
        }
        if let Some(sound) = self.sound(owner, owner.attrs.result(), Place::Result, owner.result) {
            *attrs.result_mut() = sound;
        }
        for (index, &ty) in owner.params.iter().enumerate() {
            if let Some(sound) = self.sound(owner, owner.attrs.param(index), Place::Param, ty) {
                *attrs.param_mut(index) = sound;
            }
        }
        owner.attrs = attrs;
        self.together(owner);
        self.settings(owner);
    }

    /// Reports those that are wrong by themselves and, if there are any, gives the rest.
    fn sound(&mut self, owner: &Owner, set: &AttributeSet, place: Place, ty: Type) -> Option<AttributeSet> {
        let module = self.module;
        set.iter().find_map(|attribute| problem(module, attribute, place, ty))?;
        let mut rest = Vec::new();
        for attribute in set.iter() {
            match problem(module, attribute, place, ty) {
                None => rest.push(attribute.clone()),
                // A group's `align=8` is right for a function, and wrong for a call.
                Some(error) if error.code == Code::AttributePlacement && self.is_shared(attribute) => {
                    self.remove(owner, error.code, attribute, &error.message);
                }
                Some(error) => self.diagnostics.push(error),
            }
        }
        Some(rest.into_iter().collect())
    }

    /// Reports an attribute that does not suit this owner, where more than one edit could be meant.
    fn refuse(&mut self, owner: &Owner, code: Code, attribute: &Attribute, message: &str) {
        self.diagnostics.push(self.applied(owner, attribute, error(code, attribute, message, "")));
    }

    /// Reports an attribute that does not suit this owner and should go.
    fn remove(&mut self, owner: &Owner, code: Code, attribute: &Attribute, message: &str) {
        self.replace(owner, attribute, removal(code, attribute, message));
    }

    /// Reports an error whose fix edits the attribute, which is right for this owner and perhaps for no other.
    fn replace(&mut self, owner: &Owner, attribute: &Attribute, mut error: Diagnostic) {
        if self.is_shared(attribute) {
            let advice = "Other functions or calls use the same group, so give this one attributes of its own.";
            error = error.without_fix().with_help(help(attribute, advice));
        }
        self.diagnostics.push(self.applied(owner, attribute, error));
    }

    /// Points out the owner of an attribute that may stand far from it, in a group.
    fn applied(&self, owner: &Owner, attribute: &Attribute, error: Diagnostic) -> Diagnostic {
        let is_inside = owner.span.start <= attribute.span.start && attribute.span.end <= owner.span.end;
        let may_be_in_group = owner.attrs.function().iter().any(|it| it.span == attribute.span);
        if may_be_in_group && !is_inside { error.with_label(owner.span, "it applies to this") } else { error }
    }

    fn is_shared(&self, attribute: &Attribute) -> bool {
        let uses = self.uses.get_or_init(|| {
            let mut uses = FxHashMap::default();
            let mut count =
                |set: &AttributeSet| set.iter().for_each(|it| *uses.entry((it.span, it.kind)).or_default() += 1);
            self.module.globals().for_each(|(_, global)| count(&global.header().attrs));
            for function in functions(self.module) {
                count(function.attrs.function());
                function.instructions().for_each(|(_, data)| count(data.attrs.function()));
            }
            uses
        });
        uses.get(&(attribute.span, attribute.kind)).is_some_and(|&count| count > 1)
    }

    fn name(&self, ty: Type) -> String {
        type_name(self.module, ty)
    }
}

fn functions(module: &Module) -> impl Iterator<Item = &Function> {
    module.globals().filter_map(|(_, global)| Some(&**global.as_function()?))
}

/// The message says why the attribute cannot hold. The help says what it promises, and then gives the advice.
fn error(code: Code, attribute: &Attribute, message: &str, advice: &str) -> Diagnostic {
    let (error, help) = (Diagnostic::error(code, attribute.span, message), help(attribute, advice));
    if help.is_empty() { error } else { error.with_help(help) }
}

fn removal(code: Code, attribute: &Attribute, message: &str) -> Diagnostic {
    error(code, attribute, message, "Remove it here.").with_fix(attribute.span, "")
}

pub(crate) fn help(attribute: &Attribute, advice: &str) -> String {
    match attribute.kind {
        AttrKind::Custom => advice.to_owned(),
        kind => format!("`{}` means: “{}” {advice}", kind.keyword(), kind.meaning()).trim_end().to_owned(),
    }
}

/// An attribute's name for a message: `` `nonnull` `` or `` `"frame-pointer"` ``.
fn quoted(attribute: &Attribute) -> String {
    let quote = if attribute.kind == AttrKind::Custom { "\"" } else { "" };
    format!("`{quote}{}{quote}`", attribute.key())
}

/// "`a`, `b` or `c`"
pub(crate) fn alternatives(words: &[&str]) -> String {
    match words {
        [rest @ .., last] if !rest.is_empty() => format!("`{}` or `{last}`", rest.join("`, `")),
        _ => format!("`{}`", words.concat()),
    }
}
