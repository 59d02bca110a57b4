//! Expressions and calls. Divisors are positive, indices are in range, and doubles stay small.

use super::{Function, Generator, Kind, TURNS, WORK};

impl Generator<'_> {
    pub(super) fn expr(&mut self, ty: &'static str) -> String {
        self.expr_within(ty, 2)
    }

    fn expr_within(&mut self, ty: &'static str, depth: usize) -> String {
        let compound = match self.choices.below(if depth == 0 { 3 } else { 10 }) {
            0 => None,
            1 | 2 => self.readable(ty),
            3 => Some(self.conversion(ty, depth - 1)),
            4 | 5 => self.result_of_call(ty),
            _ => Some(self.operation(ty, depth - 1)),
        };
        compound.unwrap_or_else(|| self.literal(ty))
    }

    fn literal(&mut self, ty: &str) -> String {
        let number = *self.choices.pick(&[0, 1, 2, 3, 7, -1, -5, 100, 127]);
        match ty {
            "bool" => (number > 1).to_string(),
            "f64" => format!("{number}.5"),
            "i32" => number.to_string(),
            _ => format!("({number} as {ty})"),
        }
    }

    fn readable(&mut self, ty: &'static str) -> Option<String> {
        match ty == "i32" && self.choices.chance(30) {
            true => self.variable(|kind| kind == Kind::Counter).map(|(name, _)| name).or_else(|| self.assignable(ty)),
            false => self.assignable(ty),
        }
    }

    pub(super) fn assignable(&mut self, ty: &'static str) -> Option<String> {
        let fits = |kind| kind == Kind::Scalar(ty) || (ty == "i32" && matches!(kind, Kind::Array | Kind::Pointer));
        Some(match self.variable(fits)? {
            (name, Kind::Array) => format!("{name}[{} & 3]", self.expr_within("i32", 0)),
            (name, Kind::Pointer) => format!("*{name}"),
            (name, _) => name,
        })
    }

    fn conversion(&mut self, ty: &'static str, depth: usize) -> String {
        let from = self.scalar();
        let operand = self.expr_within(from, depth);
        match (from, ty) {
            ("bool", "bool") => format!("!{operand}"),
            (_, "bool") => {
                format!(
                    "({operand} {} {})",
                    self.choices.pick(&["<", "==", "!=", ">", "<=", ">="]),
                    self.expr_within(from, depth)
                )
            }
            ("f64", "f64") => format!("-{operand}"),
            (_, "f64") => format!("({operand} as i16 as f64)"),
            _ => format!("({operand} as i32 as {ty})"),
        }
    }

    fn operation(&mut self, ty: &'static str, depth: usize) -> String {
        if ty == "bool" && !self.choices.chance(40) {
            return self.conversion(ty, depth);
        }
        let (left, right) = (self.expr_within(ty, depth), self.expr_within(ty, depth));
        match ty {
            "bool" => format!("({left} {} {right})", self.choices.pick(&["&&", "||", "=="])),
            "f64" => format!(
                "(({left} {} {right}) {})",
                self.choices.pick(&["+", "-"]),
                self.choices.pick(&["* 0.5", "/ 4.0"])
            ),
            _ => match *self.choices.pick(&["+", "-", "*", "^", "&", "|", "/", "%"]) {
                divide @ ("/" | "%") => format!("({left} {divide} (({right} & 7) + 1))"),
                operator => format!("({left} {operator} {right})"),
            },
        }
    }

    fn result_of_call(&mut self, ty: &'static str) -> Option<String> {
        let callee = self.callee(|generator, callee| callee.result == Some(ty) && generator.can_run(callee))?;
        Some(self.run(callee))
    }

    /// Whether [`Self::run`] may be used here.
    pub(super) fn can_run(&self, callee: &Function) -> bool {
        let caller = self.current();
        !(callee.is_coroutine && caller.is_coroutine) || (self.body.place.may_suspend && callee.yields == caller.yields)
    }

    /// Calls a function, or awaits a coroutine.
    pub(super) fn run(&mut self, callee: usize) -> String {
        self.body.suspends += self.body.place.weight * self.functions[callee].suspends;
        let call = self.call(callee);
        if self.functions[callee].is_coroutine { format!("await {call}") } else { call }
    }

    /// One of the functions that are `wanted` and can be called here.
    pub(super) fn callee(&mut self, wanted: impl Fn(&Self, &Function) -> bool) -> Option<usize> {
        let fits = |&index: &usize| self.can_call(index) && wanted(self, &self.functions[index]);
        let fitting: Vec<_> = (0..self.body.function).rev().filter(fits).collect();
        fitting.get(self.choices.below(fitting.len())).copied()
    }

    pub(super) fn can_call(&self, index: usize) -> bool {
        let (callee, body) = (&self.functions[index], &self.body);
        let is_at_hand = |param: &Kind| match param {
            Kind::Handle(_) => body.variables.iter().any(|(_, kind)| kind == param),
            Kind::Pointer => body.variables.iter().any(|(_, kind)| *kind == Kind::Scalar("i32")),
            _ => true,
        };
        (body.place.may_throw || !callee.throws)
            && body.work + body.place.weight * callee.work <= WORK
            && callee.params.iter().all(is_at_hand)
    }

    pub(super) fn call(&mut self, callee: usize) -> String {
        let Function { name, params, work, .. } = self.functions[callee].clone();
        self.body.work += self.body.place.weight * work;
        let args: Vec<_> = params.into_iter().map(|param| self.argument(param)).collect();
        format!("{name}({})", args.join(", "))
    }

    pub(super) fn argument(&mut self, kind: Kind) -> String {
        match kind {
            Kind::Scalar(ty) => self.expr_within(ty, 1),
            Kind::Counter => self.choices.below(TURNS).to_string(),
            Kind::Pointer => format!("&{}", self.assignable("i32").expect("each function begins with an `i32`")),
            Kind::Array | Kind::Handle(_) => self.variable(|other| other == kind).expect("one is at hand").0,
        }
    }
}
