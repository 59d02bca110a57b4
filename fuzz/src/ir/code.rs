//! Straight-line code over the values that are at hand.

use super::attributes::Access;
use crate::Choices;
use std::fmt::Write;

/// The kinds of value. A pointer always leads to an initialised `i32` that lives as long as the coroutine.
pub(super) const TYPES: [&str; 6] = ["i32", "i64", "i8", "double", "ptr", "{ i32, i64 }"];
pub(super) const I32: usize = 0;
pub(super) const I64: usize = 1;
const I8: usize = 2;
const DOUBLE: usize = 3;
pub(super) const PTR: usize = 4;
const PAIR: usize = 5;

/// The operands of each type that dominate some place.
#[derive(Clone)]
pub(super) struct Pool(pub [Vec<String>; 6]);

impl Pool {
    pub fn constants() -> Pool {
        Pool(["7", "-9000000000", "100", "1.5", "@cell", "{ i32 1, i64 2 }"].map(|constant| vec![constant.to_owned()]))
    }
}

pub(super) struct Code<'c> {
    pub choices: &'c mut Choices,
    pub text: String,
    pub pool: Pool,
    /// The label of the block being written.
    pub block: String,
    pub access: Access,
    names: usize,
}

impl<'c> Code<'c> {
    pub fn new(choices: &'c mut Choices, access: Access) -> Code<'c> {
        Code { choices, text: String::new(), pool: Pool::constants(), block: String::new(), access, names: 0 }
    }

    pub fn line(&mut self, line: impl AsRef<str>) {
        writeln!(self.text, "  {}", line.as_ref()).expect("writing to a string succeeds");
    }

    pub fn start(&mut self, label: &str) {
        self.block = label.to_owned();
        self.text += &format!("{label}:\n");
    }

    pub fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    /// Writes an instruction with a result that is kept out of the pool.
    pub fn temporary(&mut self, instruction: impl AsRef<str>) -> String {
        let name = self.name("%t");
        self.line(format!("{name} = {}", instruction.as_ref()));
        name
    }

    pub fn define(&mut self, ty: usize, instruction: impl AsRef<str>) -> String {
        let name = self.name("%v");
        self.line(format!("{name} = {}", instruction.as_ref()));
        self.pool.0[ty].push(name.clone());
        name
    }

    /// Choice 0 is the newest value.
    pub fn any(&mut self, ty: usize) -> String {
        let values = &self.pool.0[ty];
        values[values.len() - 1 - self.choices.below(values.len())].clone()
    }

    /// Prints a value. It reads memory only if `may_load`.
    pub fn show(&mut self, may_load: bool) {
        let ty = self.choices.below(TYPES.len());
        let value = self.any(ty);
        let number = match ty {
            I64 => self.temporary(format!("trunc i64 {value} to i32")),
            I8 => self.temporary(format!("sext i8 {value} to i32")),
            DOUBLE => self.temporary(format!("fptosi double {value} to i32")),
            PTR if may_load => self.temporary(format!("load i32, ptr {value}")),
            PTR => self.any(I32),
            PAIR => self.temporary(format!("extractvalue {{ i32, i64 }} {value}, 0")),
            _ => value,
        };
        self.line(format!("call void @show(i32 {number})"));
    }

    pub fn shows(&mut self, may_load: bool) {
        (0..self.choices.below(3)).for_each(|_| self.show(may_load));
    }

    pub fn statements(&mut self) {
        for _ in 0..self.choices.below(7) {
            match self.choices.below(6) {
                0 => self.show(true),
                1 => self.memory(),
                4 => self.callers_memory(),
                5 => self.call_helper(),
                _ => self.arithmetic(),
            }
        }
    }

    pub fn arithmetic(&mut self) {
        let (choice, a) = (self.choices.below(9), self.any(I32));
        let op = *self.choices.pick(&["add", "xor", "mul", "sub", "or", "and"]);
        let (ty, instruction) = match choice {
            0 | 1 => (I32, format!("{op} i32 {a}, {}", self.any(I32))),
            2 => (I64, format!("{op} i64 {}, {}", self.any(I64), self.any(I64))),
            3 => (I64, format!("sext i32 {a} to i64")),
            4 => (I8, format!("trunc i32 {a} to i8")),
            5 => (DOUBLE, format!("sitofp i8 {} to double", self.any(I8))),
            6 => (PAIR, format!("insertvalue {{ i32, i64 }} {}, i32 {a}, 0", self.any(PAIR))),
            7 => (I32, format!("ashr i32 {a}, {}", self.choices.below(32))),
            _ => (I32, format!("sdiv i32 {a}, {}", 2 + self.choices.below(9))),
        };
        self.define(ty, instruction);
    }

    pub fn choose_pointer(&mut self) {
        let (number, yes, no) = (self.any(I32), self.any(PTR), self.any(PTR));
        let test = self.temporary(format!("icmp slt i32 {number}, 0"));
        self.define(PTR, format!("select i1 {test}, ptr {yes}, ptr {no}"));
    }

    /// These pointers are kept out of the pool, so that the attributes of `%own` stay true.
    fn callers_memory(&mut self) {
        let (pointer, number) = (*self.choices.pick(&["%own.last", "%own.last", "%own"]), self.any(I32));
        if self.access.reads {
            self.define(I32, format!("load i32, ptr {pointer}"));
        }
        if self.access.writes {
            self.line(format!("store i32 {number}, ptr {pointer}"));
        }
    }

    fn call_helper(&mut self) {
        let (choice, pointer, number) = (self.choices.below(7), self.any(PTR), self.any(I32));
        let lent = format!("ptr {} {pointer}", "{{captures(none)|nonnull|align 4|dereferenceable(4)|nofree}}");
        match choice {
            0 => self.line(format!("call void @set({lent}, i32 {number})")),
            1 => _ = self.define(I32, format!("call i32 @peek({lent})")),
            2 => _ = self.define(I32, "call i32 @peek(ptr null)"),
            3 => _ = self.define(PTR, format!("call ptr @same(ptr {pointer})")),
            4 => _ = self.define(I8, format!("call fastcc zeroext i8 @nibble(i32 {number})")),
            5 => {
                let number = self.any(DOUBLE);
                self.define(DOUBLE, format!("call double @half(double {number})"));
            }
            _ => {
                let other = self.any(PTR);
                self.line(format!("call void @add({lent}, ptr {other})"));
            }
        }
    }

    fn memory(&mut self) {
        let (choice, pointer, number) = (self.choices.below(7), self.any(PTR), self.any(I32));
        match choice {
            0 => _ = self.define(I32, format!("load i32, ptr {pointer}")),
            1 | 2 => self.line(format!("store i32 {number}, ptr {pointer}")),
            3 => self.line(format!("call void @bump(ptr {pointer})")),
            4 => self.line(format!("store ptr {pointer}, ptr %escaped")),
            5 => _ = self.define(PTR, "load ptr, ptr %escaped"),
            _ => self.choose_pointer(),
        }
    }
}
