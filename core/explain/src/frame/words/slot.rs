//! Why a slot is in the frame, in whole sentences.

use super::*;

/// A slot names no more of the variables that depend on it than this.
const MOST_DEPENDANTS: usize = 3;

impl Words<'_> {
    /// Why a slot is in the frame, in whole sentences. `dependants` are the variables that take their values from it.
    pub fn slot(&self, index: usize, claim: &Claim, dependants: &[&Claim]) -> Note {
        let slot = &self.coroutine.frame.slots[index];
        let served = dependants.iter().filter_map(|claim| self.dependant(claim)).take(MOST_DEPENDANTS);
        let served: Vec<String> = served.collect();
        let own = match &claim.need {
            Need::Used { defined, suspend, used } => self.used(claim, *defined, *suspend, *used),
            // The optimiser has followed the address, so the slot is there for the value.
            Need::Escapes { escape, .. } if let InFrame::Crosses { suspend, .. } = &slot.reason => format!(
                "{}, and the compiled code still needs its value after {}.",
                self.escape(*escape),
                self.suspend(suspend.origin)
            ),
            Need::Escapes { escape, suspend, end } => self.escapes(claim, *escape, *suspend, *end),
            Need::Reborn { escape, suspend } => format!(
                "{}, in a loop that suspends at {}. Its scope ends before that. But it has the same address in each \
                 round, so the compiler assumes that a pointer from an earlier round is still in use.",
                self.escape(*escape),
                self.suspend(suspend.origin)
            ),
            _ if !served.is_empty() => String::new(),
            Need::Compiled(Some(reason)) => self.compiled(index, reason),
            _ => self.unneeded(slot),
        };
        let sentences = [self.introduction(claim), own].into_iter().chain(served).filter(|it| !it.is_empty());
        let text = sentences.collect::<Vec<_>>().join(" ");

        let declared = self.variable(claim).and_then(|it| variable_line(self.coroutine.source, it));
        let path = std::iter::once(claim).chain(dependants.iter().copied()).flat_map(|claim| self.lines(claim));
        self.note(text, declared.or(self.coroutine.source.line(slot.origin)), path.take(8))
    }

    /// What the thing is, where its role alone goes some way to explain its slot.
    fn introduction(&self, claim: &Claim) -> String {
        let info = &*self.coroutine.source.module.debug_info;
        match self.data(claim).map(|data| (data.role, data.ty)) {
            Some((Role::ParameterCopy(_), ty)) if info.is_reference(ty) => {
                "The parameter is copied before the initial suspend: only the reference, not what it refers to.".into()
            }
            Some((Role::ParameterCopy(_), _)) => "The parameter is copied before the initial suspend.".into(),
            Some((Role::Parameter, ty)) if self.variable(claim).is_some_and(|it| is_this(info, it)) => {
                match info.pointee(ty).is_some_and(|class| info.is_closure(class)) {
                    true => {
                        "The frame has only this pointer to the lambda's closure, and no copy of its captures.".into()
                    }
                    false => "The frame has only this pointer to the object, and no copy of the object.".into(),
                }
            }
            Some((Role::Awaiter(suspend), _)) => {
                format!("It is the awaiter of {}.", suspend_words(self.coroutine.source, suspend))
            }
            Some((Role::Compiler(purpose), _)) => format!("It is {purpose}."),
            _ => String::new(),
        }
    }

    fn used(&self, claim: &Claim, defined: Option<Site>, suspend: Site, used: Site) -> String {
        let (role, after) = (self.data(claim).map(|data| data.role), self.suspend(suspend.origin));
        let is_its_awaiter = self.is_awaiter_of(claim, suspend);
        let reason = match used.action {
            Action::AwaitResume if is_its_awaiter && !matches!(role, Some(Role::Awaiter(_))) => {
                format!("It is the awaiter of {after}, whose `await_resume` is called after the coroutine is resumed.")
            }
            Action::AwaitResume if is_its_awaiter => {
                "Its `await_resume` is called after the coroutine is resumed.".into()
            }
            Action::AwaitResume => format!("Its `await_resume` is called{}, after {after}.", self.at(used)),
            Action::Destructor(_) if is_its_awaiter && self.is_final(suspend.origin) => {
                "Its destructor runs only when the frame is destroyed.".into()
            }
            Action::Destructor(End::Frame) => "Its destructor runs only when the frame is destroyed.".into(),
            Action::Destructor(End::Statement) => format!(
                "A temporary lives until the end of its full expression, so its destructor runs only after {after}."
            ),
            Action::Destructor(End::Scope) => {
                // A scope without braces, such as that of a `for`, has its end placed at its start.
                let is_behind = self.line(used) > self.line(suspend) || self.line(suspend).is_none();
                let end = if is_behind { self.at(used) } else { String::new() };
                format!("Its destructor runs at the end of its scope{end}, after {after}.")
            }
            _ if self.is_within_one_line(claim, defined, suspend, used) => {
                format!("It is computed before {after}, and used after it on the same line.")
            }
            action => {
                let verb = if action == Action::Read && self.variable(claim).is_some() { "read" } else { "used" };
                let is_copy = matches!(role, Some(Role::ParameterCopy(_)));
                if is_copy && self.suspend_kind(suspend.origin) == Some(SuspendKind::Initial) {
                    let what =
                        self.whole(claim).map_or("The copy".into(), |it| format!("This is a part of `{it}`, which"));
                    return format!("{what} is {verb} afterwards{}.{}", self.at(used), self.unless_real(suspend));
                }
                let is_parameter = matches!(role, Some(Role::Parameter)) || defined.is_none();
                let start = match defined.filter(|site| site.action == Action::Set).map(|site| self.at(site)) {
                    _ if let Some(whole) = self.whole(claim) => format!("It is a part of `{whole}`, which is"),
                    _ if is_copy => "The copy is".into(),
                    _ if self.data(claim).is_some_and(|data| data.is_artificial) => "It is".into(),
                    _ if is_parameter && self.is_as_passed(claim, defined) => "It is a parameter, and is".into(),
                    Some(set) if !set.is_empty() && !matches!(role, Some(Role::Compiler(_))) => {
                        format!("It is set{set}, and")
                    }
                    _ => "It is".into(),
                };
                format!("{start} {verb}{} after {after}.", with_comma(self.use_of(claim, used)))
            }
        };
        reason + self.unless_real(suspend)
    }

    fn escapes(&self, claim: &Claim, escape: Site, suspend: Site, end: Option<End>) -> String {
        let at = self.suspend(suspend.origin);
        let role = self.data(claim).map(|data| data.role);
        if matches!(role, Some(Role::Awaiter(_))) && self.is_awaiter_of(claim, suspend) {
            let life = if self.is_final(suspend.origin) { "frame is destroyed" } else { "coroutine is resumed" };
            let reason = format!("Its member functions are given its address, and it lives until the {life}.");
            return reason + self.unless_real(suspend);
        }
        let life = match end {
            Some(End::Statement) => {
                format!("a temporary lives until the end of its full expression, which is after {at}")
            }
            Some(End::Frame) => "it lives until the frame is destroyed".into(),
            _ if self.coroutine.is_ir() => format!("it is still alive at {at}"),
            None if !self.is_local_in_scope(claim, suspend) => {
                format!("the compiler does not note where its life ends, so it counts as alive at {at}")
            }
            Some(End::Scope) | None => format!("it is still in scope at {at}"),
        };
        let doubt = "The compiler must assume that a pointer to it is still in use.";
        format!("{}, and {life}. {doubt}{}", self.escape(escape), self.unless_real(suspend))
    }

    /// A sentence without its full stop.
    fn escape(&self, escape: Site) -> String {
        let source = self.coroutine.source;
        let function = |symbol: Symbol| short_name(source.module, source.module.symbol_name(symbol));
        let is_users = |&variable: &Variable| self.names.variable(variable).is_some();
        let how = match escape.action {
            Action::Passed(Some(callee)) if is_lambda(&function(callee)) => {
                "Its address is passed to a lambda that is called".into()
            }
            Action::Passed(Some(callee)) => format!("Its address is passed to `{}`", function(callee)),
            Action::Passed(None) | Action::AwaitSuspend | Action::AwaitResume => {
                "Its address is passed to a function".into()
            }
            Action::Built(Some(callee)) => format!("Its address is given to `{}`, which builds it", function(callee)),
            Action::Stored(Some(variable)) if is_users(&variable) => {
                format!("Its address is kept in `{}`", variable_name(source, variable))
            }
            _ if self.coroutine.is_ir() => "Its address escapes".into(),
            _ => "Its address is taken".into(),
        };
        how + &self.at(escape)
    }

    /// How another variable depends on a slot, if the source needs that variable after a suspend.
    fn dependant(&self, claim: &Claim) -> Option<String> {
        let (source, variable) = (self.coroutine.source, self.variable(claim)?);
        let name = match (self.names.variable(variable), self.data(claim)?) {
            (Some(name), _) => format!("`{name}`"),
            (None, VariableData { role: Role::Compiler(purpose), .. }) => purpose[..1].to_uppercase() + &purpose[1..],
            (None, VariableData { role: Role::Temporary, name: Some(text), .. }) => format!("The temporary `{text}`"),
            (None, _) => format!("The {}", role_words(source, variable)),
        };
        let how = match claim.place {
            Place::SameAs(_) => "has the same value",
            Place::PartlySameAs(_) => "has this value in one of its parts",
            _ => "is computed again from it",
        };
        match claim.need {
            Need::Used { suspend, used, .. } => {
                let verb = match used.action {
                    Action::Destructor(_) => "destroyed",
                    Action::Read => "read",
                    _ => "used",
                };
                let (at, after) = (with_comma(self.use_of(claim, used)), self.suspend(suspend.origin));
                Some(format!("{name} {how}, and is {verb}{at} after {after}."))
            }
            Need::Escapes { suspend, .. } => {
                Some(format!("{name} {how}, and is still alive at {}.", self.suspend(suspend.origin)))
            }
            _ => None,
        }
    }

    /// coro-split's own reason, for the ABI's slots and for what the passes made.
    fn compiled(&self, index: usize, reason: &InFrame) -> String {
        let (source, frame) = (self.coroutine.source, self.coroutine.frame);
        let place = |origin| match inlined_function(source, frame, origin) {
            Some(function) => format!(" in the inlined {}", quoted(&function)),
            None if self.is_implicit(origin) => String::new(),
            None => on_line(source, origin),
        };
        let elided = elided_callee(source, &frame.slots[index]);
        let started = started_callee(source, frame, &frame.slots[index]).filter(|_| !self.coroutine.is_ir());
        match reason {
            InFrame::ResumePointer => "The function that resumes the coroutine; null once it is done.".into(),
            InFrame::DestroyPointer => "The function that cleans the coroutine up.".into(),
            InFrame::Index => "Which suspend point the coroutine stands at.".into(),
            InFrame::Promise => "The promise, which whoever holds the handle finds at this fixed offset.".into(),
            _ if is_awaiter_flag(&frame.slots[index]) => {
                "If an exception leaves the coroutine, there is no final awaiter to destroy. This flag says so.".into()
            }
            InFrame::Crosses { suspend, .. }
            | InFrame::Contents { suspend, .. }
            | InFrame::Pointer { suspend, .. }
            | InFrame::Escapes { suspend, .. }
                if let Some(callee) = &elided =>
            {
                let (call, at) = (on_line(source, frame.slots[index].origin), self.suspend(suspend.origin));
                format!(
                    "The call of {}{call} allocates nothing. Its frame lies within this one, and is alive at {at}.",
                    called(callee)
                )
            }
            InFrame::Crosses { suspend, .. } if let Some((callee, call)) = started => {
                let (callee, call, after) = (called(&callee), on_line(source, call), self.suspend(suspend.origin));
                format!("It points to the frame that the call of {callee}{call} makes, and is used after {after}.")
            }
            InFrame::Pointer { suspend, used } => {
                let (at, after) = (place(used.origin), self.suspend(suspend.origin));
                format!("A pointer to it is used{at}, after {after}.")
            }
            InFrame::Escapes { escape, suspend } => {
                let (at, suspend) = (place(escape.origin), self.suspend(suspend.origin));
                format!("Its address is taken{at}, so the compiler must assume that it is still in use at {suspend}.")
            }
            InFrame::Crosses { suspend, .. } | InFrame::Contents { suspend, .. } => {
                // The use may be one that the optimiser has moved here, whose line runs only before the suspend.
                format!("The compiled code sets it before {}, and uses it afterwards.", self.suspend(suspend.origin))
            }
        }
    }

    /// A slot for something that the source does not need after a suspend.
    fn unneeded(&self, slot: &Slot) -> String {
        match &slot.reason {
            InFrame::Crosses { suspend, .. } if slot.variables.iter().any(|held| held.inlined_from.is_some()) => {
                format!(
                    "This coroutine does not read it after {}, but a function that is inlined here has the same value.",
                    self.suspend(suspend.origin)
                )
            }
            InFrame::Crosses { suspend, .. } => format!(
                "The compiled code uses the value that it had before {}, and so keeps that value here.",
                self.suspend(suspend.origin)
            ),
            _ => "The source does not need it after a suspend, but the compiler cannot prove that.".into(),
        }
    }

    fn unless_real(&self, suspend: Site) -> &'static str {
        if self.coroutine.idle_suspends.contains(&suspend.origin) {
            " The coroutine never really stops there, but it takes the optimiser to see that."
        } else {
            ""
        }
    }

    /// Where a use is. A loop reads its counter in code that has the place of the counter's declaration.
    fn use_of(&self, claim: &Claim, used: Site) -> String {
        // An `await` is a loop too, but not to the programmer.
        let is_callees =
            |data: &&VariableData| matches!(data.role, Role::Compiler(it) if it.contains("called coroutine"));
        let declared = self.data(claim).filter(|data| !is_callees(data)).and_then(|data| data.span);
        let by = if used.span.is_some() && used.span == declared { " by the loop" } else { "" };
        format!("{by}{}", self.at(used))
    }

    /// The name of the variable, if the slot has only a part of it.
    fn whole(&self, claim: &Claim) -> Option<&str> {
        let Place::Slot(index) = claim.place else { return None };
        let held = self.coroutine.frame.slots[index].variables.first()?;
        self.names.variable(held.variable).filter(|_| is_part(&self.coroutine.source.module.debug_info, held))
    }

    /// Whether this is a part of an expression, whose whole path lies on the line of its suspend.
    fn is_within_one_line(&self, claim: &Claim, defined: Option<Site>, suspend: Site, used: Site) -> bool {
        let line = self.line(suspend).filter(|_| self.variable(claim).is_none() && !self.coroutine.is_ir());
        line.is_some() && defined.and_then(|site| self.line(site)) == line && self.line(used) == line
    }

    fn is_local_in_scope(&self, claim: &Claim, at: Site) -> bool {
        let local = self.variable(claim).filter(|_| self.data(claim).is_some_and(|data| data.role == Role::Local));
        local.is_some_and(|local| self.coroutine.source.module.is_in_scope(local, at.origin))
    }

    fn is_awaiter_of(&self, claim: &Claim, suspend: Site) -> bool {
        let info = &*self.coroutine.source.module.debug_info;
        let awaiter = self.suspend_data(suspend.origin).and_then(|suspend| info.suspends[suspend].awaiter);
        awaiter.is_some() && awaiter == self.variable(claim)
    }

    /// Whether a parameter still has the value that it was passed.
    fn is_as_passed(&self, claim: &Claim, defined: Option<Site>) -> bool {
        defined.is_none_or(|site| site.span.is_some() && site.span == self.data(claim).and_then(|data| data.span))
    }

    fn is_final(&self, origin: Origin) -> bool {
        self.suspend_kind(origin) == Some(SuspendKind::Final)
    }
}
