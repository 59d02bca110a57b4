//! Marks the code that nobody wrote: the calls of destructors, and what a coroutine does before and after its body.

use super::Body;
use coroscope_ir::debug_info::{End, Implicit, Role, ScopeKind};
use coroscope_ir::{InstData, Intrinsic, Value};

impl Body<'_> {
    pub(super) fn describe_implicit(&mut self) {
        if self.function.calls_of(Intrinsic::CoroId).next().is_some() {
            self.mark_start_and_finish();
            self.move_copies();
        }
        for object in self.allocas().map(Value::from) {
            let Some(&variable) = self.variables.get(&object) else { continue };
            let destroyers: Vec<_> = self.users(object).filter(|user| self.destroys(user, object)).collect();
            let implicit = Implicit::Destroys(variable, self.end(object, &destroyers));
            self.table.info.implicit.extend(destroyers.iter().map(|data| (data.origin, implicit)));
        }
    }

    /// A coroutine's body is a lexical block. What lies right in the function's own scope is Clang's.
    fn mark_start_and_finish(&mut self) {
        let (info, origins) = (&mut self.table.info, &self.module.origins);
        let mut has_begun = false;
        let mut marks = Vec::new();
        for (_, data) in self.function.instructions().filter(|(_, data)| data.as_alloca().is_none()) {
            let scope = origins[data.origin].location.and_then(|location| info.locations[location].scope);
            let around = scope.into_iter().flat_map(|scope| info.scopes_around(scope));
            let mut inner = around.take_while(|&scope| scope != self.subprogram);
            let is_in_body = inner.any(|scope| !matches!(info.scopes[scope].kind, ScopeKind::OtherFile));
            has_begun |= is_in_body;
            if !has_begun {
                marks.push((data.origin, Implicit::Start));
            } else if !is_in_body && scope.is_some() {
                marks.push((data.origin, Implicit::Finish));
            }
        }
        info.implicit.extend(marks.into_iter().filter(|_| has_begun));
    }

    /// Clang places the copying of the parameters at the first `co_await`, which has nothing to do with it.
    fn move_copies(&mut self) {
        let mut current = None;
        for (_, data) in self.function.instructions().take_while(|(_, data)| !data.is(Intrinsic::CoroSuspend)) {
            for variable in data.args.iter().filter_map(|&arg| self.variables.get(&self.base(arg))) {
                current = match self.info().variables[*variable].role {
                    Role::ParameterCopy(parameter) => self.declared_at.get(&parameter).copied(),
                    Role::Promise => None,
                    _ => current,
                };
            }
            if let Some(location) = current.filter(|_| self.location(data).is_some()) {
                self.table.moves.push((data.origin, location));
            }
        }
    }

    fn destroys(&self, data: &InstData, object: Value) -> bool {
        if let Some(marker) = data.as_lifetime() {
            return !marker.is_start();
        }
        let is_destructor =
            data.call_args() == [object] && self.callee(data).is_some_and(|it| it.name.starts_with('~'));
        is_destructor && self.spelling(data) != "~"
    }

    fn end(&self, object: Value, destroyers: &[&InstData]) -> End {
        let Some(variable) = self.variable(object) else { return End::Scope };
        let is_extended = || {
            self.is_bound(object)
                || self.backs_lasting_list(object)
                || destroyers.iter().any(|data| self.spelling(data) == "}")
        };
        match variable.role {
            Role::Promise | Role::ParameterCopy(_) => End::Frame,
            Role::Temporary | Role::Awaiter(_) if !is_extended() => End::Statement,
            _ => End::Scope,
        }
    }

    /// Whether a temporary is bound to a reference, and so lives as long as that does.
    fn is_bound(&self, object: Value) -> bool {
        self.kept_in(object).filter_map(|holder| self.variable(holder)).any(|it| self.info().is_reference(it.ty))
    }

    /// Whether this is the array behind a `std::initializer_list` that outlives its statement, as in `for (k : {1, 2})`.
    fn backs_lasting_list(&self, array: Value) -> bool {
        self.kept_in(array).map(|field| self.base(field)).any(|list| {
            let data = self.variable(list).filter(|it| self.info().std_name(it.ty) == Some("initializer_list"));
            data.is_some_and(|it| it.role == Role::Local || self.is_bound(list))
        })
    }

    /// The addresses at which this one is stored.
    fn kept_in(&self, object: Value) -> impl Iterator<Item = Value> {
        self.users(object).filter_map(InstData::as_store).filter(move |it| it.value == object).map(|it| it.address)
    }

    /// Of the token at which an instruction is placed.
    fn spelling(&self, data: &InstData) -> &str {
        self.text.zip(self.token(self.location(data))).map_or("", |(text, at)| text.spelling(at))
    }
}
