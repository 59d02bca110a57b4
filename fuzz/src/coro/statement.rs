//! Statements. One that is not allowed where it would go becomes a `print`.

use super::{Function, Generator, Kind, Place, TURNS, WORK};

const DEEPEST: usize = 4;

impl Generator<'_> {
    pub(super) fn statements(&mut self) {
        for _ in 0..self.choices.below(DEEPEST + 3 - self.body.place.depth.min(DEEPEST)) {
            if self.statement().is_none() {
                self.print();
            }
        }
    }

    fn statement(&mut self) -> Option<()> {
        let place = self.body.place;
        let may_nest = place.depth < DEEPEST && self.body.work < WORK;
        match self.choices.below(24) {
            1 | 2 => {
                let ty = self.scalar();
                self.let_scalar(ty);
            }
            3..=5 => self.assignment()?,
            6..=8 if place.may_suspend => self.yield_statement(),
            9 => self.let_array(),
            10 => self.let_value(Kind::Pointer),
            11 => {
                let callee = self.callee(Self::can_run)?;
                self.run_statement(callee);
            }
            12 => self.let_handle()?,
            13 | 14 => self.use_handle()?,
            15 | 16 => self.leave()?,
            17 if may_nest => self.if_chain(),
            18 if may_nest => self.counted_loop(),
            19 | 20 if may_nest => {
                let callee = self.callee(|_, callee| callee.yields.is_some())?;
                self.iterate(callee, Self::statements);
            }
            21 | 22 if may_nest && !place.in_defer => {
                let inside = Place { weight: place.weight, in_defer: true, ..Place::default() };
                self.braces("defer", inside, Self::printing_block);
            }
            23 if may_nest => self.try_catch(Self::statements),
            _ => return None,
        }
        Some(())
    }

    fn printing_block(&mut self) {
        self.print();
        self.statements();
    }

    fn print(&mut self) {
        let ty = self.scalar();
        let value = self.expr(ty);
        self.line(&format!("print(\"{}.{}\", {value});", self.current().name, self.body.work));
    }

    pub(super) fn print_variables(&mut self) {
        let shown = self.body.variables.iter().filter_map(|(name, kind)| match kind {
            Kind::Scalar(_) | Kind::Counter => Some(name.clone()),
            Kind::Array => Some(format!("{name}[0], {name}[3]")),
            Kind::Pointer => Some(format!("*{name}")),
            Kind::Handle(_) => None,
        });
        let shown: Vec<_> = shown.filter(|_| self.choices.chance(60)).collect();
        self.line(&format!("print({});", shown.join(", ")));
    }

    pub(super) fn let_scalar(&mut self, ty: &'static str) {
        let value = self.expr(ty);
        self.let_named(Kind::Scalar(ty), &value);
    }

    fn let_value(&mut self, kind: Kind) {
        let value = self.argument(kind);
        self.let_named(kind, &value);
    }

    fn let_named(&mut self, kind: Kind, value: &str) -> String {
        let name = self.declare(kind);
        let annotation = if self.choices.chance(20) { format!(": {}", self.type_name(kind)) } else { String::new() };
        self.line(&format!("let {name}{annotation} = {value};"));
        name
    }

    fn let_array(&mut self) {
        let elements = match self.choices.chance(50) {
            true => [(); 4].map(|()| self.expr("i32")).join(", "),
            false => format!("{}; 4", self.expr("i32")),
        };
        self.let_named(Kind::Array, &format!("[{elements}]"));
    }

    fn assignment(&mut self) -> Option<()> {
        let ty = self.scalar();
        let (place, value) = (self.assignable(ty)?, self.expr(ty));
        let operator = if ty.starts_with('i') { self.choices.pick(&["=", "+=", "-=", "*=", "^="]) } else { "=" };
        self.line(&format!("{place} {operator} {value};"));
        Some(())
    }

    pub(super) fn yield_statement(&mut self) {
        let value = self.current().yields.map(|kind| format!(" {}", self.argument(kind)));
        self.body.suspends += self.body.place.weight;
        self.line(&format!("yield{};", value.unwrap_or_default()));
    }

    /// Exactly one suspend on every path, as the once ABI asks.
    pub(super) fn only_suspend(&mut self) {
        let place = self.body.place;
        let around = |generator: &mut Self| {
            generator.statements();
            generator.only_suspend();
            generator.statements();
        };
        let yields = self.current().yields;
        match self.choices.below(if place.depth < DEEPEST { 5 } else { 2 }) {
            1 | 4 if let Some(callee) = self.callee(|_, callee| callee.is_coroutine && callee.yields == yields) => {
                self.run_statement(callee);
            }
            2 => self.braces("", place, around),
            3 => {
                let condition = self.expr("bool");
                self.braces(&format!("if {condition}"), place, around);
                self.braces("else", place, around);
            }
            _ => self.yield_statement(),
        }
    }

    pub(super) fn return_statement(&mut self) {
        let value = self.current().result.map(|ty| format!(" {}", self.expr(ty)));
        self.line(&format!("return{};", value.unwrap_or_default()));
    }

    /// A jump, which is nearly always under a condition.
    fn leave(&mut self) -> Option<()> {
        let place = self.body.place;
        let jump: fn(&mut Self) = match self.choices.below(5) {
            0 if place.in_loop => |generator| generator.line("break;"),
            1 if place.in_loop => |generator| generator.line("continue;"),
            2 if place.may_return && self.current().name != "main" => Self::return_statement,
            _ if place.may_throw => |generator| {
                let value = generator.expr("i32");
                generator.line(&format!("throw {value};"));
            },
            _ => return None,
        };
        let head = if self.choices.chance(10) { String::new() } else { format!("if {}", self.expr("bool")) };
        self.braces(&head, place, jump);
        Some(())
    }

    fn if_chain(&mut self) {
        for keyword in &["if", "else if", "else"][..1 + self.choices.below(3)] {
            let condition = if *keyword == "else" { String::new() } else { format!(" {}", self.expr("bool")) };
            self.braces(&format!("{keyword}{condition}"), self.body.place, Self::statements);
        }
    }

    fn in_loop(&self, turns: usize) -> Place {
        Place { in_loop: true, weight: self.body.place.weight * turns.max(1), ..self.body.place }
    }

    fn counted_loop(&mut self) {
        let (turns, place) = (self.choices.below(TURNS + 1), self.in_loop(TURNS));
        if !self.choices.chance(50) {
            let counter = self.declare(Kind::Counter);
            self.braces(&format!("for {counter} in 0..{turns}"), place, Self::statements);
            self.body.variables.pop();
            return;
        }
        let (counter, is_endless) = (self.let_named(Kind::Counter, "0"), self.choices.chance(30));
        let head = if is_endless { "while true".into() } else { format!("while {counter} < {turns}") };
        self.braces(&head, place, |generator| {
            generator.line(&format!("{counter} = {counter} + 1;"));
            if is_endless {
                generator.line(&format!("if {counter} > {turns} {{ break; }}"));
            }
            generator.statements();
        });
    }

    fn iterate(&mut self, callee: usize, inside: fn(&mut Self)) {
        let Function { yields: Some(kind), suspends, .. } = self.functions[callee] else { return };
        let (call, name) = (self.call(callee), self.declare(kind));
        self.braces(&format!("for {name} in {call}"), self.in_loop(suspends), |generator| {
            generator.line(&format!("print({}{name});", if kind == Kind::Pointer { "*" } else { "" }));
            inside(generator);
        });
        self.body.variables.pop();
    }

    fn try_catch(&mut self, inside: impl FnOnce(&mut Self)) {
        let place = self.body.place;
        self.braces("try", Place { may_throw: true, ..place }, inside);
        let thrown = self.declare(Kind::Scalar("i32"));
        self.braces(&format!("catch {thrown}"), place, |generator| {
            generator.line(&format!("print(\"caught\", {thrown});"));
            generator.statements();
        });
        self.body.variables.pop();
    }

    fn run_statement(&mut self, callee: usize) {
        let run = self.run(callee);
        self.line(&if self.functions[callee].result.is_some() { format!("print({run});") } else { run + ";" });
    }

    /// Makes sure that a function is used, if its arguments can be had.
    pub(super) fn try_call(&mut self, callee: usize) {
        self.body.work = 0;
        let Function { params, yields, throws, .. } = self.functions[callee].clone();
        let call = |generator: &mut Self| {
            for param in params {
                if let Kind::Handle(coroutine) = param
                    && generator.can_call(coroutine)
                {
                    generator.own_handle(coroutine);
                }
            }
            match generator.choices.below(3) {
                _ if !generator.can_call(callee) => {}
                0 | 1 if yields.is_some() => generator.iterate(callee, Self::statements),
                _ => generator.run_statement(callee),
            }
        };
        if throws { self.try_catch(call) } else { call(self) }
    }

    pub(super) fn recurse(&mut self, function: &Function) {
        self.braces("if v0 > 0", self.body.place, |generator| {
            let rest = function.params[1..].iter().map(|&param| format!(", {}", generator.argument(param)));
            let keyword = if function.is_coroutine { "await " } else { "" };
            let call = format!("{keyword}{}(v0 - 1{});", function.name, rest.collect::<String>());
            generator.line(&call);
        });
    }

    fn let_handle(&mut self) -> Option<()> {
        let callee = self.callee(|generator, callee| callee.is_coroutine && !generator.body.place.in_defer)?;
        self.own_handle(callee);
        self.use_handle()
    }

    fn own_handle(&mut self, coroutine: usize) {
        let call = self.call(coroutine);
        let handle = self.let_named(Kind::Handle(coroutine), &call);
        self.line(&format!("defer destroy({handle});"));
    }

    fn use_handle(&mut self) -> Option<()> {
        let (handle, Kind::Handle(coroutine)) = self.variable(|kind| matches!(kind, Kind::Handle(_)))? else {
            return None;
        };
        let Function { yields, result, .. } = self.functions[coroutine];
        let is_alike = |other: &&Function| other.is_coroutine && (other.yields, other.result) == (yields, result);
        let may_throw = self.functions.iter().filter(is_alike).any(|other| other.throws);
        let show =
            yields.map(|kind| format!("print({}value({handle})); ", if kind == Kind::Pointer { "*" } else { "" }));
        let keyword = self.choices.pick(&["if", "if", "while"]);
        let step = format!("{keyword} !done({handle}) {{ {}resume({handle}); }}", show.unwrap_or_default());
        if may_throw && (!self.body.place.may_throw || self.choices.chance(50)) {
            self.line(&format!("try {{ {step} }} catch thrown {{ print(thrown, done({handle})); }}"));
        } else {
            self.line(&step);
        }
        if result.is_some() && !may_throw {
            self.line(&format!("if done({handle}) {{ print(result({handle})); }}"));
        }
        Some(())
    }
}
