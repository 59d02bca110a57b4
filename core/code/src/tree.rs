//! The statement tree: a function as C would have it, with variables, nested expressions and nested statements.
//!
//! The tree means exactly what the IR means. Its operations and types are still those of the IR, and it has no names.
//! So it can be lowered back to IR and run, which is how the tests check it.

use coroscope_ir::{Block, Inst, Intrinsic, Op, Origin, Symbol, Type, Value, debug_info};
use cranelift_entity::{PrimaryMap, entity_impl};

pub struct Tree {
    /// The parameters come first.
    pub variables: PrimaryMap<Var, Variable>,
    /// Each call that unwinds to a label sets this variable on the way, to the result of its `landingpad`.
    pub exception: Var,
    /// The block of the IR that each label stands for.
    pub blocks: PrimaryMap<Label, Block>,
    /// The function starts with the first. None of them runs on into the next.
    pub sections: Vec<(Path, Vec<Statement>)>,
}

/// How control comes to a part of a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Path {
    Main,
    /// Only when a coroutine that is not split yet is left at a suspend, or destroyed there.
    Suspend,
    /// Only by an exception.
    Throw,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Var(u32);
entity_impl!(Var, "var");

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Label(u32);
entity_impl!(Label, "label");

#[derive(Clone, Debug)]
pub struct Variable {
    /// For an object, the type of its `alloca`'s elements.
    pub ty: Type,
    /// An object stays in memory, since its address is used. Any other variable is only read and assigned.
    pub is_object: bool,
    /// The parameter or instruction that it was made for.
    pub value: Option<Value>,
    /// The variable of the source whose value it holds.
    pub source: Option<debug_info::Variable>,
    /// Whether the user assigned it in the source, so that a reader will look for the assignment.
    pub is_declared: bool,
    /// The coroutine whose frame it points to. An object is that frame itself.
    pub frame: Option<Symbol>,
}

/// The operands of an expression may be evaluated in any order, since none of them has an effect that another can
/// notice. All are evaluated before the operation. Only a [`Kind::Conditional`] leaves one out.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: Kind,
    pub operands: Vec<Expr>,
    pub ty: Type,
    /// The instruction that it stands for. That has the origin, the flags and the attributes.
    pub inst: Option<Inst>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Constant(Value),
    Read(Var),
    /// The address of an object.
    Address(Var),
    /// The first operand is a pointer, and the others are indices.
    Offset(Box<Offset>),
    /// `a ? b : c`. With a constant for `b` or `c`, that is `a && b` or `a || c`.
    Conditional,
    Not,
    /// A struct or an array, with an operand for each member.
    Aggregate,
    /// `*address += value`, or another operator. The load comes after the operands, as it does in C++.
    Update {
        load: Inst,
        op: Inst,
    },
    /// Any other instruction, with its operands in the IR's order. A call goes on at `unwind` if it throws.
    Op {
        op: Op,
        unwind: Option<Label>,
    },
}

/// A pointer plus `bytes`, plus each index times its stride.
#[derive(Clone, Debug, PartialEq)]
pub struct Offset {
    pub bytes: i64,
    pub strides: Vec<u64>,
    /// What the IR takes the pointer to point to, if it says so.
    pub element: Option<Type>,
    /// That of the first address on the way. If several slots share their bytes, it tells which one is meant.
    pub origin: Origin,
}

/// `target = value;`, or `value;`.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub target: Option<Var>,
    pub value: Expr,
    /// The instruction that gives the step its line.
    pub inst: Inst,
}

/// Each has the meaning that it has in C.
#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    Step(Step),
    Label(Label),
    If {
        test: Step,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    Loop(Box<Loop>),
    Switch {
        test: Step,
        cases: Vec<Case>,
    },
    /// A `coro.suspend` with the `switch` on its result. A coroutine that is resumed goes on to the next statement.
    /// If `destroyed` is `None`, so does one that is destroyed.
    Suspend {
        call: Step,
        suspended: Label,
        destroyed: Option<Label>,
    },
    Goto(Label),
    Break,
    Continue,
    /// A `ret`, a `resume` or an `unreachable`.
    Leave(Step),
}

/// `for (init; test; advance) body`, or `do body while (test)`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Loop {
    pub init: Option<Step>,
    pub test: Option<Step>,
    pub is_tested_last: bool,
    pub advance: Vec<Step>,
    pub body: Vec<Statement>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    /// The `default` has none.
    pub values: Vec<Value>,
    pub body: Vec<Statement>,
}

impl Expr {
    pub fn new(kind: Kind, ty: Type, operands: Vec<Expr>) -> Expr {
        Expr { kind, operands, ty, inst: None }
    }

    pub fn leaf(kind: Kind, ty: Type) -> Expr {
        Expr::new(kind, ty, Vec::new())
    }

    pub fn op(&self) -> Option<&Op> {
        if let Kind::Op { op, .. } = &self.kind { Some(op) } else { None }
    }

    pub fn is(&self, intrinsic: Intrinsic) -> bool {
        self.op() == Some(&Op::Intrinsic(intrinsic))
    }

    pub fn as_read(&self) -> Option<Var> {
        if let Kind::Read(var) = self.kind { Some(var) } else { None }
    }

    pub fn as_constant(&self) -> Option<Value> {
        if let Kind::Constant(value) = self.kind { Some(value) } else { None }
    }

    /// The operands, to be named by a pattern: `let [value, address] = store.parts();`.
    ///
    /// # Panics
    /// If there are more or fewer, which the verifier rules out.
    #[track_caller]
    pub fn parts<const N: usize>(&self) -> &[Expr; N] {
        self.operands.as_slice().try_into().expect("the verifier has counted the operands")
    }

    /// Visits this expression and all within it. No expression is more than a few dozen levels deep.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        visit(self);
        self.operands.iter().for_each(|operand| operand.walk(visit));
    }

    /// The same, but operands come first.
    pub fn walk_mut(&mut self, visit: &mut dyn FnMut(&mut Expr)) {
        self.operands.iter_mut().for_each(|operand| operand.walk_mut(visit));
        visit(self);
    }

    pub fn any(&self, test: &dyn Fn(&Expr) -> bool) -> bool {
        test(self) || self.operands.iter().any(|operand| operand.any(test))
    }

    pub fn reads(&self, var: Var) -> bool {
        self.any(&|part| part.kind == Kind::Read(var))
    }

    pub fn for_each_read(&self, visit: &mut dyn FnMut(Var)) {
        self.walk(&mut |part| part.as_read().into_iter().for_each(&mut *visit));
    }

    pub fn size(&self) -> usize {
        1 + self.operands.iter().map(Expr::size).sum::<usize>()
    }

    /// Where its calls go on if they throw. They all have the same place.
    pub fn unwind(&self) -> Option<Label> {
        match self.kind {
            Kind::Op { unwind: Some(label), .. } => Some(label),
            _ => self.operands.iter().find_map(Expr::unwind),
        }
    }

    /// Whether both are written alike, whichever instructions they stand for.
    pub fn is_like(&self, other: &Expr) -> bool {
        let is_same_kind = match (&self.kind, &other.kind) {
            (Kind::Offset(own), Kind::Offset(its)) => (own.bytes, &own.strides) == (its.bytes, &its.strides),
            (own, its) => own == its,
        };
        is_same_kind
            && (self.ty, self.operands.len()) == (other.ty, other.operands.len())
            && self.operands.iter().zip(&other.operands).all(|(own, its)| own.is_like(its))
    }

    /// The condition that holds exactly when this one does not.
    pub fn negated(mut self) -> Expr {
        let is_negative = |it: &Expr| {
            matches!(it.kind, Kind::Not | Kind::Constant(Value::Int(..)) | Kind::Op { op: Op::ICmp(_), .. })
        };
        let is_simple = self.operands.iter().skip(1).all(is_negative);
        match &mut self.kind {
            Kind::Not => return self.operands.remove(0),
            Kind::Constant(value @ Value::Int(..)) => *value = Value::bool(*value == Value::FALSE),
            Kind::Op { op: Op::ICmp(predicate), .. } => *predicate = predicate.inverse(),
            // De Morgan's law, where it needs no further `!`.
            Kind::Conditional if is_simple => {
                let arms: Vec<Expr> = self.operands.drain(1..).map(Expr::negated).collect();
                self.operands.extend(arms);
            }
            _ => return Expr::new(Kind::Not, Type::I1, vec![self]),
        }
        self
    }

    /// Puts the expression that `change` makes of this one in its place.
    pub fn replace_with(&mut self, change: impl FnOnce(Expr) -> Expr) {
        *self = change(std::mem::replace(self, Expr::leaf(Kind::Not, Type::VOID)));
    }
}

impl Statement {
    /// The lists of statements directly within it.
    pub fn bodies(&self) -> Vec<&[Statement]> {
        match self {
            Statement::If { then, otherwise, .. } => vec![then, otherwise],
            Statement::Loop(it) => vec![&it.body],
            Statement::Switch { cases, .. } => cases.iter().map(|case| &case.body[..]).collect(),
            _ => Vec::new(),
        }
    }

    /// Its own steps, without those of its bodies.
    pub fn steps(&self) -> Vec<&Step> {
        match self {
            Statement::Step(step) | Statement::Leave(step) | Statement::Suspend { call: step, .. } => vec![step],
            Statement::If { test, .. } | Statement::Switch { test, .. } => vec![test],
            Statement::Loop(it) => it.init.iter().chain(&it.test).chain(&it.advance).collect(),
            Statement::Label(_) | Statement::Goto(_) | Statement::Break | Statement::Continue => Vec::new(),
        }
    }

    /// The labels that it may go to, without those of its bodies.
    pub fn jumps(&self) -> Vec<Label> {
        match *self {
            Statement::Goto(label) => vec![label],
            Statement::Suspend { suspended, destroyed, .. } => [suspended].into_iter().chain(destroyed).collect(),
            _ => self.steps().into_iter().filter_map(|step| step.value.unwind()).collect(),
        }
    }

    /// Visits this statement and all within it, in the order of the text.
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Statement)) {
        visit(self);
        self.bodies().into_iter().flatten().for_each(|inner| inner.walk(visit));
    }
}

/// Whether control may run off the end of these statements.
pub fn completes(statements: &[Statement]) -> bool {
    match statements.last() {
        Some(Statement::Goto(_) | Statement::Break | Statement::Continue | Statement::Leave(_)) => false,
        Some(Statement::If { then, otherwise, .. }) => completes(then) || completes(otherwise),
        _ => true,
    }
}

impl Tree {
    pub fn walk<'a>(&'a self, visit: &mut dyn FnMut(&'a Statement)) {
        self.sections.iter().flat_map(|(_, statements)| statements).for_each(|statement| statement.walk(visit));
    }
}
