//! Arithmetic. Divisors and shifts are masked, and floats are made of small integers, so that none is a NaN.

use super::{Generator, INTEGERS, OTHER_SCALARS};

const TOTAL: [&str; 10] = ["addi", "subi", "muli", "andi", "ori", "xori", "maxsi", "maxui", "minsi", "minui"];
const DIVISIONS: [&str; 7] = ["divsi", "divui", "remsi", "remui", "ceildivsi", "ceildivui", "floordivsi"];
const FLOATS: [&str; 9] = ["addf", "subf", "mulf", "divf", "remf", "maximumf", "minimumf", "maxnumf", "minnumf"];
const PREDICATES: [&str; 10] = ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];
const FLOAT_PREDICATES: [&str; 8] = ["oeq", "olt", "oge", "one", "ugt", "ule", "uno", "true"];

fn bits(ty: &str) -> u32 {
    ty[1..].parse().unwrap_or(64)
}

impl Generator<'_> {
    pub(super) fn constant(&mut self, number: i64, ty: &str) -> String {
        self.temporary(format!("arith.constant {number} : {ty}"))
    }

    pub(super) fn literal(&mut self, ty: &'static str) -> String {
        let literal = match ty {
            "i1" => self.choices.chance(50).to_string(),
            "f32" | "f64" => format!("{}.25 : {ty}", self.choices.below(200) as i64 - 50),
            _ => {
                let (least, small) = (i64::MIN >> (64 - bits(ty)), self.choices.below(100) as i64);
                format!("{} : {ty}", self.choices.pick(&[small, small, -small, least + small, !least - small]))
            }
        };
        self.define(ty, format!("arith.constant {literal}"))
    }

    /// An integer of this type from 0 to `mask`.
    pub(super) fn masked(&mut self, ty: &'static str, mask: i64) -> String {
        let (value, mask) = (self.value(ty), self.constant(mask, ty));
        self.temporary(format!("arith.andi {value}, {mask} : {ty}"))
    }

    /// Neither 0 nor -1.
    fn divisor(&mut self, ty: &'static str) -> String {
        let base = *self.choices.pick(&[1, -9]);
        let (small, base) = (self.masked(ty, 7), self.constant(base, ty));
        self.temporary(format!("arith.addi {small}, {base} : {ty}"))
    }

    pub(super) fn condition(&mut self) -> String {
        let ty = *self.choices.pick(&INTEGERS);
        let (predicate, a, b) = (*self.choices.pick(&PREDICATES), self.value(ty), self.value(ty));
        self.define("i1", format!("arith.cmpi {predicate}, {a}, {b} : {ty}"))
    }

    pub(super) fn print(&mut self) {
        let is_scalar = |ty| INTEGERS.contains(ty) || OTHER_SCALARS.contains(ty);
        let latest = self.scope.values.iter().rev().filter(|(_, ty)| is_scalar(ty)).nth(self.choices.below(4)).cloned();
        let (value, ty) = latest.unwrap_or_else(|| (self.literal("i32"), "i32"));
        self.line(format!("vector.print {value} : {ty}"));
    }

    pub(super) fn compute(&mut self) {
        let ty = *self.choices.pick(&INTEGERS);
        let a = self.value(ty);
        let (operation, b) = match self.choices.below(9) {
            0 | 1 => (*self.choices.pick(&TOTAL), self.value(ty)),
            2 | 3 => (*self.choices.pick(&DIVISIONS), self.divisor(ty)),
            4 => (*self.choices.pick(&["shli", "shrsi", "shrui"]), self.masked(ty, 7)),
            5 => return self.convert(&a, ty),
            6 => return self.compute_float(),
            7 => return self.extended(&a, ty),
            _ => {
                let (test, ty) = (self.condition(), self.ty());
                let (yes, no) = (self.value(ty), self.value(ty));
                self.define(ty, format!("arith.select {test}, {yes}, {no} : {ty}"));
                return;
            }
        };
        self.define(ty, format!("arith.{operation} {a}, {b} : {ty}"));
        if self.choices.chance(50) {
            self.print();
        }
    }

    fn convert(&mut self, value: &str, from: &str) {
        let to = *self.choices.pick(&INTEGERS);
        let operation = match (from, to) {
            _ if from == to => return,
            ("index", _) | (_, "index") => *self.choices.pick(&["index_cast", "index_castui"]),
            _ if bits(from) < bits(to) => *self.choices.pick(&["extsi", "extui"]),
            _ => "trunci",
        };
        self.define(to, format!("arith.{operation} {value} : {from} to {to}"));
    }

    fn extended(&mut self, a: &str, ty: &'static str) {
        let (b, names) = (self.value(ty), self.names(2));
        let (operation, second) = *self.choices.pick(&[("addui", "i1"), ("mulsi", ty), ("mului", ty)]);
        let types = if operation == "addui" { format!("{ty}, i1") } else { ty.into() };
        self.line(format!("{} = arith.{operation}_extended {a}, {b} : {types}", names.join(", ")));
        self.declare(&names, &[ty, second]);
    }

    fn compute_float(&mut self) {
        let (ty, other) = *self.choices.pick(&[("f32", "extf"), ("f64", "truncf")]);
        let [a, b] = [self.value("i16"), self.divisor("i16")].map(|integer| {
            let operation = *self.choices.pick(&["sitofp", "uitofp"]);
            self.temporary(format!("arith.{operation} {integer} : i16 to {ty}"))
        });
        let operation = *self.choices.pick(&FLOATS);
        let result = self.define(ty, format!("arith.{operation} {a}, {b} : {ty}"));
        let (to, operation) = match self.choices.below(4) {
            0 => (ty, format!("negf {result} : {ty}")),
            1 => ("i64", format!("fptosi {result} : {ty} to i64")),
            2 => {
                let to = if ty == "f32" { "f64" } else { "f32" };
                (to, format!("{other} {result} : {ty} to {to}"))
            }
            _ => {
                let predicate = *self.choices.pick(&FLOAT_PREDICATES);
                ("i1", format!("cmpf {predicate}, {result}, {} : {ty}", self.value(ty)))
            }
        };
        self.define(to, format!("arith.{operation}"));
    }
}
