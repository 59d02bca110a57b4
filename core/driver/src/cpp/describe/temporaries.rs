//! Gives a temporary its type, and a name that is the expression which makes it.
//!
//! | The source | Has the temporary |
//! |---|---|
//! | `co_await fetch(key)` | `fetch(key)` |
//! | `fetch(buf)`, which takes a `std::string` | `std::string(buf)`, so that it is not mistaken for `buf` |
//! | A call of `fetch` in a macro or a library | `fetch(…)` |

use super::Body;
use super::builders::Builder;
use super::callee::result_address;
use crate::cpp::text::Extent;
use coroscope_ir::debug_info::{Role, Type};
use coroscope_ir::{Inst, InstData, Value};

/// A name, and the text that it stands for.
type Naming = (String, Option<Extent>);

impl Body<'_> {
    pub(super) fn describe_temporary(&mut self, object: Value, builder: Builder, by: Inst) {
        let (variable, data) = (self.variables[&object], &self.function[by]);
        let ty = self.temporary_type(object, builder, data);
        self.table.info.variables[variable].ty = ty;
        let role = self.info().variables[variable].role;
        if role == Role::Local {
            let names = self.bindings(object);
            self.table.info.variables[variable].span = self.text.zip(names).map(|(text, names)| text.span(names));
            return;
        }
        let location = self.location(data).or_else(|| self.location(self.lifetime_start(object)?));
        self.place_variable(object, location);
        if role != Role::Temporary {
            return;
        }
        let bindings = self.bindings(object);
        let naming = bindings.and_then(|names| self.quoted(names)).or_else(|| self.naming(object, ty, builder, by));
        let Some((name, extent)) = naming else { return };
        self.extents.extend(extent.map(|extent| (object, extent)));
        let data = &mut self.table.info.variables[variable];
        (data.name, data.span) = (Some(name.into()), self.text.zip(extent).map(|(text, extent)| text.span(extent)));
        // The object behind `auto [a, b]` is declared like any local, but has no record if it is like a tuple.
        data.role = if bindings.is_some() { Role::Local } else { Role::Temporary };
    }

    fn bindings(&self, object: Value) -> Option<Extent> {
        self.text?.bindings(self.first_token(object)?)
    }

    /// An object's lifetime begins at the first token of its expression or declaration.
    fn first_token(&self, object: Value) -> Option<usize> {
        self.token(self.location(self.lifetime_start(object)?))
    }

    fn naming(&self, object: Value, ty: Type, builder: Builder, by: Inst) -> Option<Naming> {
        let data = &self.function[by];
        match builder {
            Builder::Call if self.is_default_argument(object, data) => Some((self.call_name(data, ty)?, None)),
            _ if self.is_default_argument(object, data) => None,
            Builder::Copy(source)
                if self.function.definition(source).is_some_and(|it| it.is_phi() || it.as_select().is_some()) =>
            {
                self.quoted(self.text?.conditional(self.first_token(object)?)?)
            }
            Builder::Call => match self.extents.get(&by.into()) {
                Some(&extent) => self.quoted(extent),
                None => self.unwritten_call(data, ty),
            },
            Builder::Copy(source) => {
                let extent = self.source(source, self.token(self.location(data))?)?;
                let is_computed = self.function.definition(source).is_some_and(|it| it.as_binary().is_some());
                let is_same =
                    self.value_types.get(&source).is_some_and(|&own| self.info().peeled(own) == self.info().peeled(ty));
                let is_result = is_same && self.function.definition(source).is_some_and(InstData::is_call);
                if is_computed || is_result || source.is_constant() {
                    self.quoted(extent)
                } else {
                    self.converted(extent, ty)
                }
            }
            Builder::Pieces => self.literal(object, ty),
            Builder::OneOfSeveral => self.quoted(self.text?.conditional(self.first_token(object)?)?),
        }
    }

    /// The default arguments of a converting constructor are placed at what it converts, but are not made from that.
    fn is_default_argument(&self, object: Value, builder: &InstData) -> bool {
        let at = self.token(self.location(builder));
        let is_later_argument = |call: &InstData| call.call_args().iter().skip(2).any(|&argument| argument == object);
        let mut calls =
            self.users(object).filter(|call| is_later_argument(call) && self.token(self.location(call)) == at);
        at.is_some() && calls.any(|call| self.callee(call).is_some_and(|callee| callee.is_constructor))
    }

    /// A call that the text does not show: a conversion, a default argument, a step of a `co_await`, or one in a macro
    /// or a library.
    fn unwritten_call(&self, call: &InstData, ty: Type) -> Option<Naming> {
        let callee = self.callee(call)?;
        let converted = match callee.operator() {
            None if callee.is_constructor => self.conversion(call, 1, ty),
            Some(target) if target != "co_await" && target.starts_with(char::is_alphabetic) => {
                self.conversion(call, usize::from(result_address(call).is_some()), ty)
            }
            _ => None,
        };
        converted.or_else(|| Some((self.call_name(call, ty)?, None)))
    }

    /// `fetch(…)` or `Point()`, which needs no text.
    fn call_name(&self, call: &InstData, ty: Type) -> Option<String> {
        let callee = self.callee(call).filter(|callee| callee.operator().is_none())?;
        let arguments = if self.has_arguments(&callee) { "…" } else { "" };
        let name = if callee.is_constructor && ty != Type::UNKNOWN { self.info().type_name(ty) } else { callee.name };
        Some(format!("{name}({arguments})"))
    }

    /// `argument` is the index of what is converted.
    fn conversion(&self, call: &InstData, argument: usize, ty: Type) -> Option<Naming> {
        let (at, &source) = (self.token(self.location(call))?, call.call_args().get(argument)?);
        match self.text?.braces(at) {
            Some(braces) => self.braced(braces, ty),
            None => self.converted(self.source(self.passed(source), at)?, ty),
        }
    }

    /// The temporary from which an argument in a register was loaded, or else the argument itself.
    fn passed(&self, argument: Value) -> Value {
        let load = self.function.definition(argument).and_then(InstData::as_load);
        load.map(|load| self.base(load.address))
            .filter(|object| self.extents.contains_key(object) && self.element(*object).is_some())
            .unwrap_or(argument)
    }

    /// `Point{1, 2}`, `{1, 2}` or a lambda. The pieces of an aggregate are placed at its brace.
    fn literal(&self, object: Value, ty: Type) -> Option<Naming> {
        let text = self.text?;
        let first_touch = self.users(object).find(|user| user.as_lifetime().is_none());
        let touched = first_touch.and_then(|user| self.token(self.location(user)));
        let is_list = self.is_array(self.element(object)?) || self.info().std_name(ty) == Some("initializer_list");
        [self.first_token(object), touched].into_iter().flatten().find_map(|at| match text.spelling(at) {
            "[" => self.quoted(text.lambda(at).filter(|_| self.ir_class_name(object) == Some("anon"))?),
            // In `v{1, 2}`, the name is that of what the list initialises, and not of the list or its array.
            "{" if is_list => self.braced(Extent { start: at, ..text.braces(at)? }, ty),
            "{" => self.braced(text.braces(at)?, ty),
            _ => {
                let (extent, name) = text.call(at)?;
                self.quoted(extent).filter(|_| self.ir_class_name(object) == Some(name) || self.is_named(ty, name))
            }
        })
    }

    fn quoted(&self, extent: Extent) -> Option<Naming> {
        Some((self.text?.excerpt(extent), Some(extent)))
    }

    /// Braces get the name of their class, if the text has none.
    fn braced(&self, extent: Extent, ty: Type) -> Option<Naming> {
        let (text, _) = self.quoted(extent)?;
        let class = self.info().class_name(ty).filter(|_| text.starts_with('{')).map(|_| self.info().type_name(ty));
        Some((class.unwrap_or_default() + &text, Some(extent)))
    }

    fn converted(&self, source: Extent, ty: Type) -> Option<Naming> {
        let (text, class) = (self.text?.excerpt(source), self.info().type_name(ty));
        let is_simple = !class.contains(['*', '(']) && !class.split('<').next()?.contains(' ');
        (ty != Type::UNKNOWN)
            .then(|| (if is_simple { format!("{class}({text})") } else { format!("({class}) {text}") }, Some(source)))
    }
}
