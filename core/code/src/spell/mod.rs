//! Step 4: writes each expression of a tree in C++.
//!
//! | Module | Writes |
//! |---|---|
//! | `variables` | The name and the type of each variable |
//! | `invented` | A name for a variable that has none in the source |
//! | `places` | `frame->table[i]`, for an address and what is loaded from it |
//! | `sharing` | The slot that is meant, if several lie at one address |
//! | `numbers` | Arithmetic, comparisons and casts, with the IR's signs and widths |
//! | `calls` | `awaiter.await_ready()`, for a call that is given the awaiter's address |
//! | `constants` | Literals and globals |

pub mod code;

mod calls;
mod constants;
mod invented;
mod numbers;
mod places;
mod sharing;
mod variables;

pub use variables::Named;

use crate::tree::{Expr, Kind, Step, Tree, Var};
use crate::types::{Signature, Ty, Types};
use code::{Code, Precedence, list};
use coroscope_ir::analysis::Cfg;
use coroscope_ir::{BinaryOp, Function, Inst, Op, OpaqueOp, Value};
use cranelift_entity::SecondaryMap;
use places::Want;
use std::cell::{Cell, OnceCell};
use variables::Scopes;

pub struct Speller<'a> {
    pub types: &'a Types<'a>,
    /// A global's initializer is in no function.
    function: Option<&'a Function>,
    pub variables: SecondaryMap<Var, Named>,
    /// The name with which each parameter of the IR is declared.
    pub parameters: Vec<String>,
    /// The type of the function's result.
    pub result: Ty,
    /// The innermost instruction that is being written.
    at_hand: Cell<Option<Inst>>,
    cfg: OnceCell<Cfg>,
}

impl<'a> Speller<'a> {
    pub fn new(
        types: &'a Types<'a>,
        function: &'a Function,
        signature: &Signature,
        tree: &Tree,
        scopes: &Scopes,
    ) -> Speller<'a> {
        let mut speller =
            Speller { function: Some(function), result: signature.result.clone(), ..Speller::of_globals(types) };
        speller.name_variables(function, signature, tree, scopes);
        speller
    }

    pub fn of_globals(types: &'a Types<'a>) -> Speller<'a> {
        Speller {
            types,
            function: None,
            variables: SecondaryMap::new(),
            parameters: Vec::new(),
            result: Ty::Void,
            at_hand: Cell::new(None),
            cfg: OnceCell::new(),
        }
    }

    /// Without its semicolon.
    pub fn step(&self, step: &Step) -> String {
        let Some(target) = step.target else { return self.expr(&step.value).discarded() };
        let variable = self.variables[target].code();
        match (step.value.op(), &step.value.operands[..]) {
            (Some(&Op::Binary(op)), [left, right])
                if left.as_read() == Some(target)
                    && let Some(update) = self.update(&variable, op, right) =>
            {
                update.text
            }
            _ => self.assignment(&variable, &self.assigned(step, target)).text,
        }
    }

    /// The value that a step gives its variable.
    pub fn assigned(&self, step: &Step, target: Var) -> Code {
        self.at_hand.set(Some(step.inst));
        self.converted(&step.value, &self.variables[target].ty)
    }

    pub fn expr(&self, expr: &Expr) -> Code {
        self.within(expr, || self.operation(expr))
    }

    fn within(&self, expr: &Expr, write: impl FnOnce() -> Code) -> Code {
        let outer = self.at_hand.replace(expr.inst.or(self.at_hand.get()));
        let code = write();
        self.at_hand.set(outer);
        code
    }

    fn operation(&self, expr: &Expr) -> Code {
        let plain = || self.types.of_ir(expr.ty);
        let op = match &expr.kind {
            &Kind::Constant(value) => return self.constant(value),
            &Kind::Read(var) if self.variables[var].is_reference => return self.variables[var].code().address(),
            &Kind::Read(var) => return self.variables[var].code(),
            Kind::Address(_) | Kind::Offset(_) => return self.pointer(expr, Want::Any),
            Kind::Conditional => return self.conditional(expr),
            Kind::Not => return self.negation(expr),
            Kind::Aggregate => return self.aggregate(&expr.operands, &plain()),
            &Kind::Update { op, .. } => {
                let ([address, value], op) = (expr.parts(), self.function.and_then(|it| it[op].as_binary()));
                let (place, op) = (self.place(address, value.ty, None), op.map_or(BinaryOp::Add, |it| it.op));
                return self.update(&place, op, value).expect("an update has an operator that needs no sign");
            }
            Kind::Op { op, .. } => op,
        };
        match (op, &expr.operands[..]) {
            (op, operands) if let Some(name) = self.types.ir().lanes(expr.ty).and_then(|_| lanewise(op)) => {
                Code::atom(name, Ty::Void).called(&operands.iter().map(|it| self.expr(it)).collect::<Vec<_>>(), plain())
            }
            (&Op::Binary(op), [left, right]) => self.binary(op, left, right),
            (Op::FNeg, [value]) => self.expr(value).prefixed("-", plain()),
            (&Op::ICmp(predicate), [left, right]) => self.compare(predicate, left, right),
            (&Op::FCmp(predicate), [left, right]) => self.compare_floats(predicate, left, right),
            (&Op::Cast(op), [value]) => self.conversion(op, value, expr.ty),
            (Op::Load(_), [address]) => self.place(address, expr.ty, None),
            (Op::Store(_), [value, address]) => self.store(value, address),
            (Op::ExtractValue(path), [whole]) => path.iter().fold(self.expr(whole), |it, &index| self.part(&it, index)),
            (Op::InsertValue(path), [whole, value]) => {
                let member =
                    path.iter().fold(Code::atom("", self.types.of_ir(whole.ty)), |it, &index| self.part(&it, index));
                let change = member.infix("=", &self.expr(value), Ty::Void);
                Code::atom("with", Ty::Void).called(&[self.expr(whole), change], plain())
            }
            (Op::Call(_) | Op::Intrinsic(_), _) => self.call(expr),
            (Op::Ret, []) => Code::atom("return", Ty::Void),
            (Op::Ret, [value]) => {
                let value = match value.kind {
                    Kind::Aggregate => Code::atom(format!("{{{}}}", self.members(&value.operands)), Ty::Void),
                    _ => self.converted(value, &self.result),
                };
                Code::atom(format!("return {}", value.text), Ty::Void)
            }
            (&Op::Alloca { element, .. }, [count]) => {
                let size = self.integer(self.types.ir().layout(element).size as i64);
                Code::atom("alloca", Ty::Void).called(&[self.expr(count).infix("*", &size, Ty::INT)], plain())
            }
            (op, operands) => {
                let name = match op {
                    Op::Resume => self.exception_function("rethrow"),
                    Op::Unreachable => "__builtin_unreachable".into(),
                    Op::AtomicRmw(operation, _) => format!("atomic_fetch_{}", operation.keyword()),
                    Op::CmpXchg(..) => "atomic_compare_exchange".into(),
                    Op::Fence(_) => "atomic_thread_fence".into(),
                    Op::ExtractElement => "extract_element".into(),
                    Op::InsertElement => "insert_element".into(),
                    Op::ShuffleVector => "shuffle_vector".into(),
                    Op::Opaque(op) => match &**op {
                        OpaqueOp::Asm(asm) => {
                            return Code::atom(format!("asm({})", constants::string(&asm.template)), plain());
                        }
                        OpaqueOp::Metadata(text) => return Code::atom(constants::string(text.as_bytes()), plain()),
                        OpaqueOp::AtomicRmw(operation, _) => format!("atomic_fetch_{operation}"),
                        op => format!("__{}", op.keyword()),
                    },
                    _ => "address_of".into(),
                };
                Code::atom(name, Ty::Void).called(&operands.iter().map(|it| self.expr(it)).collect::<Vec<_>>(), plain())
            }
        }
    }

    /// The expression where C++ converts it to `wanted`: in an assignment, an argument or a `return`.
    pub fn converted(&self, expr: &Expr, wanted: &Ty) -> Code {
        let types = self.types;
        match types.shape(wanted) {
            _ if types.is_class(wanted) => self.object(expr, wanted),
            // A cast between a class and its base leaves a null pointer as it is.
            Ty::Pointer(pointee) if expr.kind == Kind::Conditional && types.is_class(&pointee) => {
                let [condition, then, otherwise] = expr.parts();
                let arms = [then, otherwise].map(|arm| self.converted(arm, wanted));
                self.expr(condition).choosing(&arms[0], &arms[1], wanted.clone())
            }
            Ty::Pointer(pointee) if types.ir().is_pointer(expr.ty) => {
                let want = if types.shape(&pointee) == Ty::Void { Want::Any } else { Want::Object(&pointee) };
                self.as_pointer(self.pointer(expr, want), wanted)
            }
            Ty::Bool | Ty::Int { .. } if types.ir().is_int(expr.ty) => self.converted_integer(expr, wanted),
            _ => self.expr(expr),
        }
    }

    /// Adds the cast that C++ needs between two types of pointer. The user's own C++ needs none that a reader would miss.
    fn as_pointer(&self, code: Code, wanted: &Ty) -> Code {
        let types = self.types;
        let (from, to) =
            (types.pointee(&code.ty).map(|it| types.shape(&it)), types.pointee(wanted).map(|it| types.shape(&it)));
        let is_implicit = match (&from, &to) {
            _ if code.text == "nullptr" || types.are_alike(&code.ty, wanted) => true,
            (Some(Ty::Frame(_)), _) if types.info.describes_cpp => true,
            (_, Some(Ty::Frame(Some(_)))) => false,
            _ if types.info.describes_cpp => true,
            (Some(Ty::Function { .. } | Ty::Clone(_)), _) => false,
            (_, Some(Ty::Void)) => code.ty != Ty::Text || !types.printer.catalog.is_coro,
            _ => false,
        };
        if is_implicit { code } else { self.cast(&code, wanted.clone()) }
    }

    fn cast(&self, code: &Code, ty: Ty) -> Code {
        code.prefixed(&format!("({})", self.types.name(&ty)), ty)
    }

    fn store(&self, value: &Expr, address: &Expr) -> Code {
        // A small object of a class is returned in a register, and then stored whole.
        let is_call = matches!(value.op(), Some(Op::Call(_))) || value.as_read().is_some();
        let class = is_call.then(|| self.expr(value)).filter(|it| self.types.is_class(&it.ty));
        let place = self.place(address, value.ty, class.as_ref().map(|it| &it.ty));
        self.assignment(&place, &class.unwrap_or_else(|| self.converted(value, &place.ty)))
    }

    /// `p = p + 1` is `p++`. For a class those are different operators.
    fn assignment(&self, place: &Code, value: &Code) -> Code {
        let is_plain = place.precedence == Precedence::Postfix && !place.text.contains('(');
        match value.text.strip_prefix(&place.text).filter(|_| is_plain && !self.types.is_class(&place.ty)) {
            Some(" + 1") => Code::atom(format!("{}++", place.text), Ty::Void),
            Some(" - 1") => Code::atom(format!("{}--", place.text), Ty::Void),
            _ => place.infix("=", value, Ty::Void),
        }
    }

    fn negation(&self, not: &Expr) -> Code {
        let [operand] = not.parts();
        let code = self.expr(operand);
        // Since C++20, `a != b` on classes calls `operator==`.
        let is_equality = code.precedence == Precedence::Equality
            && code.text.matches(" == ").count() == 1
            && !code.text.contains(" != ");
        if is_equality {
            Code::new(code.text.replace(" == ", " != "), Precedence::Equality, Ty::Bool)
        } else {
            code.prefixed("!", Ty::Bool)
        }
    }

    fn conditional(&self, expr: &Expr) -> Code {
        let [condition, then, otherwise] = expr.parts();
        let logical = |is_negated: bool, operator, other: &Expr| {
            let first = if is_negated { self.expr(&condition.clone().negated()) } else { self.expr(condition) };
            first.infix(operator, &self.expr(other), Ty::Bool)
        };
        match (then.as_constant(), otherwise.as_constant()) {
            (Some(Value::TRUE), Some(Value::FALSE)) => return self.expr(condition),
            (Some(Value::FALSE), Some(Value::TRUE)) => return self.expr(&condition.clone().negated()),
            (_, Some(Value::FALSE)) => return logical(false, "&&", then),
            (_, Some(Value::TRUE)) => return logical(true, "||", then),
            (Some(Value::TRUE), _) => return logical(false, "||", otherwise),
            (Some(Value::FALSE), _) => return logical(true, "&&", otherwise),
            _ => {}
        }
        let [then, otherwise] = match self.types.ir().is_pointer(expr.ty) {
            true => self.of_one_pointer_type(then, otherwise),
            false => [self.expr(then), self.expr(otherwise)],
        };
        let ty = match self.types.ir().is_int(expr.ty) && expr.ty != coroscope_ir::Type::I1 {
            true => self.common_type(&then, &otherwise),
            false => if then.text == "nullptr" { &otherwise.ty } else { &then.ty }.clone(),
        };
        self.expr(condition).choosing(&then, &otherwise, ty)
    }

    fn of_one_pointer_type(&self, left: &Expr, right: &Expr) -> [Code; 2] {
        let both = [self.expr(left), self.expr(right)];
        if self.types.info.describes_cpp || both[0].ty == both[1].ty || both.iter().any(|it| it.text == "nullptr") {
            return both;
        }
        both.map(|it| if it.ty == Ty::Void.pointer() { it } else { self.cast(&it, Ty::Void.pointer()) })
    }

    /// One member of a struct or an array that is a value.
    fn part(&self, whole: &Code, index: u32) -> Code {
        match self.types.shape(&whole.ty) {
            Ty::Array(element, _) => whole.element(&self.integer(index.into()), Ty::clone(&element)),
            Ty::Struct(_) | Ty::Exception if let Some(member) = self.types.members(&whole.ty).get(index as usize) => {
                whole.member(&member.name, member.ty.clone())
            }
            _ => whole.member(&format!("part{index}"), Ty::Auto),
        }
    }

    fn aggregate(&self, members: &[Expr], ty: &Ty) -> Code {
        let name = if matches!(ty, Ty::Struct(_) | Ty::Exception) { self.types.name(ty) } else { String::new() };
        Code::atom(format!("{name}{{{}}}", self.members(members)), ty.clone())
    }

    /// What stands between the braces. C++ narrows nothing there by itself.
    fn members(&self, members: &[Expr]) -> String {
        let is_set = |member: &Expr| !matches!(member.as_constant(), Some(Value::Undef(_) | Value::Poison(_)));
        let count = members.iter().rposition(is_set).map_or(0, |last| last + 1);
        let member = |expr: &Expr| match self.types.of_ir(expr.ty) {
            Ty::Int { .. } => self.signed(expr),
            pointer @ Ty::Pointer(_) => self.converted(expr, &pointer),
            _ => self.expr(expr),
        };
        list(&members[..count].iter().map(member).collect::<Vec<_>>())
    }
}

/// C++ has no operators for the lanes of a vector, so each is a call that is named after its instruction.
fn lanewise(op: &Op) -> Option<String> {
    let word = match op {
        Op::Binary(op) => op.keyword(),
        Op::ICmp(predicate) => predicate.keyword(),
        Op::FCmp(predicate) => predicate.keyword(),
        Op::Cast(cast) if *cast != coroscope_ir::CastOp::BitCast => cast.keyword(),
        Op::FNeg => "fneg",
        Op::Select => "select",
        Op::GetElementPtr(_) => "address",
        _ => return None,
    };
    Some(format!("vector_{word}"))
}
