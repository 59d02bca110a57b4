//! Conditions and loops, as regions of `scf` and as blocks of `cf`. Each carries values of any type in and out.

use super::{Generator, TURNS, arguments, assigned, typed};

/// What one of them gives.
struct Results {
    names: Vec<String>,
    types: Vec<&'static str>,
}

impl Results {
    /// `%a, %b = operation -> (i32, f32) {`
    fn header(&self, operation: &str) -> String {
        let types = if self.types.is_empty() { String::new() } else { format!(" -> ({})", self.types.join(", ")) };
        format!("{}{operation}{types} {{", assigned(&self.names))
    }
}

/// `%a = %x, %b = %y`
fn initialised(names: &[String], values: &[String]) -> String {
    names.iter().zip(values).map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join(", ")
}

/// `^label(%a : i32)`
fn edge(label: &str, values: &[String], types: &[&str]) -> String {
    if values.is_empty() { label.into() } else { format!("{label}({})", typed(values, types)) }
}

impl Generator<'_> {
    pub(super) fn control(&mut self) {
        let types = self.types();
        let results = Results { names: self.names(types.len()), types };
        match self.choices.below(6) {
            0 => self.choice(&results),
            1 => self.for_loop(&results),
            2 => self.while_loop(&results),
            3 => self.index_switch(&results),
            4 => self.graph(&results),
            _ => return self.parallel(),
        }
        self.declare(&results.names, &results.types);
    }

    fn choice(&mut self, results: &Results) {
        let test = self.condition();
        self.line(results.header(&format!("scf.if {test}")));
        self.nested(|this| this.body_to("scf.yield", &results.types));
        if !results.types.is_empty() || self.choices.chance(50) {
            self.line("} else {");
            self.nested(|this| this.body_to("scf.yield", &results.types));
        }
        self.line("}");
    }

    fn index_switch(&mut self, results: &Results) {
        let index = self.masked("index", 3);
        let arrow = if results.types.is_empty() { String::new() } else { format!(" -> {}", results.types.join(", ")) };
        self.line(format!("{}scf.index_switch {index}{arrow}", assigned(&results.names)));
        for case in ["case 2", "case 0", "default"] {
            self.line(format!("{case} {{"));
            self.nested(|this| this.body_to("scf.yield", &results.types));
            self.line("}");
        }
    }

    /// A start, an end and a step that give at most [`TURNS`] turns.
    fn bounds(&mut self, ty: &'static str) -> [String; 3] {
        let (start, step) = (self.choices.below(5) as i64 - 2, 1 + self.choices.below(3));
        let length = (step * TURNS - self.choices.below(step * TURNS + 2).min(step * TURNS)) as i64;
        [start, start + length, step as i64].map(|number| self.constant(number, ty))
    }

    fn for_loop(&mut self, results: &Results) {
        let ty = *self.choices.pick(&["index", "i32", "i8"]);
        let ([start, end, step], counter) = (self.bounds(ty), self.name());
        let (initial, carried) = (self.values(&results.types), self.names(results.types.len()));
        let mut header = format!("{}scf.for {counter} = {start} to {end} step {step}", assigned(&results.names));
        if !carried.is_empty() {
            header += &format!(" iter_args({}) -> ({})", initialised(&carried, &initial), results.types.join(", "));
        }
        self.line(format!("{header} : {ty} {{"));
        self.nested(|this| {
            this.scope.loops += 1;
            this.declare(&[counter], &[ty]);
            this.declare(&carried, &results.types);
            this.body_to("scf.yield", &results.types);
        });
        self.line("}");
    }

    fn while_loop(&mut self, results: &Results) {
        let [start, end, step] = self.bounds("i32");
        let types = [&["i32"], &results.types[..]].concat();
        let initial = [vec![start], self.values(&results.types)].concat();
        let (before, after, listed) = (self.names(types.len()), self.names(types.len()), types.join(", "));
        let all = [&[self.name()], &results.names[..]].concat();
        self.line(format!(
            "{}scf.while ({}) : ({listed}) -> ({listed}) {{",
            assigned(&all),
            initialised(&before, &initial)
        ));
        self.nested(|this| {
            this.scope.loops += 1;
            this.declare(&before, &types);
            let passed = [vec![before[0].clone()], this.body(&results.types)].concat();
            let more = this.temporary(format!("arith.cmpi slt, {}, {end} : i32", before[0]));
            this.line(format!("scf.condition({more}) {}", typed(&passed, &types)));
        });
        self.line(format!("}} do {{ ^body({}):", arguments(&after, &types)));
        self.nested(|this| {
            this.scope.loops += 1;
            this.declare(&after, &types);
            let next = this.temporary(format!("arith.addi {}, {step} : i32", after[0]));
            let passed = [vec![next], this.body(&results.types)].concat();
            this.line(format!("scf.yield {}", typed(&passed, &types)));
        });
        self.line("}");
    }

    fn parallel(&mut self) {
        let bounds: Vec<_> = (0..1 + self.choices.below(2)).map(|_| self.bounds("index")).collect();
        let [starts, ends, steps] =
            [0, 1, 2].map(|list| bounds.iter().map(|it| &*it[list]).collect::<Vec<_>>().join(", "));
        let types = vec!["i64"; self.choices.below(3)];
        let (counters, initial) = (self.names(bounds.len()), self.values(&types));
        let init = if types.is_empty() { String::new() } else { format!(" init ({})", initial.join(", ")) };
        let results = Results { names: self.names(types.len()), types };
        self.line(
            results.header(&format!(
                "scf.parallel ({}) = ({starts}) to ({ends}) step ({steps}){init}",
                counters.join(", ")
            )),
        );
        self.nested(|this| {
            this.scope.loops += counters.len() as u32;
            this.declare(&counters, &["index"; 2]);
            let values = this.body(&results.types);
            let regions = values.iter().map(|_| {
                let ([a, b, c], operation) = ([(); 3].map(|()| this.name()), this.choices.pick(&["addi", "subi", "maxsi"]));
                format!("{{ ^pair({a}: i64, {b}: i64): {c} = arith.{operation} {a}, {b} : i64 scf.reduce.return {c} : i64 }}")
            });
            let regions = regions.collect::<Vec<_>>().join(", ");
            this.line(format!("{} {regions}", edge("scf.reduce", &values, &results.types)));
        });
        self.line("}");
        self.declare(&results.names, &results.types);
    }

    /// Blocks that branch to one another at random. Each passes on less fuel, and leaves when that has run out.
    fn graph(&mut self, results: &Results) {
        let (blocks, types) = (1 + self.choices.below(3), [&["i32"], &results.types[..]].concat());
        self.line(results.header("scf.execute_region"));
        self.nested(|this| {
            let fuel = this.constant(TURNS as i64, "i32");
            let first = this.random_edge(blocks, &fuel, &types);
            let (test, second) = (this.condition(), this.random_edge(blocks, &fuel, &types));
            this.line(format!("cf.cond_br {test}, {first}, {second}"));
        });
        for block in 0..blocks {
            let args = self.names(types.len());
            self.line(format!("^b{block}({}):", arguments(&args, &types)));
            self.nested(|this| {
                this.scope.loops += 1;
                this.declare(&args, &types);
                let (left, one) = (this.body(&results.types), this.constant(1, "i32"));
                let fuel = this.temporary(format!("arith.subi {}, {one} : i32", args[0]));
                let [even, odd] = [(); 2].map(|()| this.random_edge(blocks, &fuel, &types));
                this.line(format!(
                    "cf.switch {fuel} : i32, [default: {even}, 1: {odd}, 0: {}]",
                    edge("^out", &left, &results.types)
                ));
            });
        }
        let args = self.names(results.types.len());
        self.line(format!("^out({}):", arguments(&args, &results.types)));
        self.line(format!("  scf.yield {}", typed(&args, &results.types)));
        self.line("}");
    }

    fn random_edge(&mut self, blocks: usize, fuel: &str, types: &[&'static str]) -> String {
        let values = [vec![fuel.to_owned()], self.values(&types[1..])].concat();
        edge(&format!("^b{}", self.choices.below(blocks)), &values, types)
    }
}
