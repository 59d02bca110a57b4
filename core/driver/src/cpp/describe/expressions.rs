//! The expression that an instruction computes. The text at its place must agree with the instruction: a call of
//! `fetch` is placed at the word `fetch`. Code from a macro, and calls that nobody wrote, fail that test.

use super::Body;
use super::callee::Callee;
use crate::cpp::text::{Extent, Text};
use coroscope_ir::debug_info::{SourceExpression, Type};
use coroscope_ir::{BinaryOp, Inst, InstData, Value, View};

impl Body<'_> {
    pub(super) fn expression(&self, data: &InstData) -> Option<Extent> {
        let (text, at) = (self.text?, self.token(self.location(data))?);
        let operation = |signs: &[&str]| text.operation(at).filter(|_| signs.contains(&text.spelling(at)));
        match data.view() {
            View::Call(_) => match self.callee(data) {
                Some(callee) => self.call(text, at, &callee),
                // A virtual function, or a pointer to a function. A name in capitals is taken for a macro.
                None => {
                    let (extent, name) = text.call(at)?;
                    (name.contains(char::is_lowercase) && text.spelling(extent.end) != "(").then_some(extent)
                }
            },
            View::Binary(binary) => operation(signs(binary.op)),
            View::FNeg(_) => operation(&["-"]),
            View::ICmp(_) | View::FCmp(_) => operation(&["==", "!=", "<", ">", "<=", ">="]),
            View::Load(load) => self.source(load.address, at).or_else(|| operation(&["*"]).filter(|it| it.start == at)),
            View::Gep(gep) if gep.indices.len() == 2 && !self.is_array(gep.element) => {
                let (extent, name) = text.named(at)?;
                (self.field_at(gep)?.name.as_ref() == name).then_some(extent)
            }
            View::Gep(gep) if !gep.has_zero_indices() => text.through_only(at, "["),
            _ => None,
        }
    }

    fn call(&self, text: &Text, at: usize, callee: &Callee) -> Option<Extent> {
        match callee.operator() {
            Some("()") => text.through_only(at, "("),
            Some("[]") => text.through_only(at, "["),
            Some(sign) if sign.starts_with("\"\"") => Some(Extent::token(at)),
            Some(sign) => text.operation(at).filter(|_| text.spelling(at) == sign && sign != "co_await"),
            None => {
                let (extent, name) = text.call(at)?;
                (name == callee.name || callee.is_constructor && self.is_named(callee.product, name)).then_some(extent)
            }
        }
    }

    /// Whether `name` is that of the class, or of a typedef for it.
    pub(super) fn is_named(&self, class: Type, name: &str) -> bool {
        let info = self.info();
        let is_spelled = || info.type_name(info.peeled(class)).rsplit("::").next() == Some(name);
        is_spelled() || self.table.by_name.get(name).is_some_and(|all| all.contains(&info.peeled(class)))
    }

    /// The expression round the token `at` that gave this value, or that names the object at this address.
    pub(super) fn source(&self, mut value: Value, at: usize) -> Option<Extent> {
        let text = self.text?;
        loop {
            if let Some(extent) = self.extents.get(&value) {
                return extent.contains(at).then_some(*extent);
            } else if let Some(variable) = self.variable(value) {
                return (variable.name.as_deref() == Some(text.spelling(at))).then_some(Extent::token(at));
            } else if value.is_constant() {
                return text.constant(at);
            }
            // These are conversions that the text does not show.
            let operand = match self.function.definition(value)?.view() {
                View::Cast(cast) => cast.value,
                View::Gep(gep) if gep.has_zero_indices() => gep.base,
                _ => return None,
            };
            // In unreachable code, an instruction may be its own operand.
            value = Some(operand).filter(|operand| operand.as_inst() < value.as_inst())?;
        }
    }

    pub(super) fn note_expression(&mut self, inst: Inst, extent: Extent) {
        let (Some(text), data) = (self.text, &self.function[inst]) else { return };
        self.extents.insert(inst.into(), extent);
        let ty = self.value_types.get(&inst.into()).copied().unwrap_or(Type::UNKNOWN);
        let excerpt = text.excerpt(extent);
        let excerpt = if data.as_gep().is_some() { format!("&{excerpt}") } else { excerpt };
        let expression = SourceExpression { text: excerpt.into(), span: text.span(extent), ty };
        self.table.info.expressions.insert(data.origin, expression);
    }
}

/// The operators that may become this instruction.
fn signs(op: BinaryOp) -> &'static [&'static str] {
    match op {
        BinaryOp::Add | BinaryOp::FAdd => &["+"],
        BinaryOp::Sub | BinaryOp::FSub => &["-"],
        BinaryOp::Mul | BinaryOp::FMul => &["*"],
        BinaryOp::SDiv | BinaryOp::UDiv | BinaryOp::FDiv => &["/"],
        BinaryOp::SRem | BinaryOp::URem | BinaryOp::FRem => &["%"],
        BinaryOp::Shl => &["<<"],
        BinaryOp::LShr | BinaryOp::AShr => &[">>"],
        BinaryOp::And => &["&"],
        BinaryOp::Or => &["|"],
        BinaryOp::Xor => &["^", "~", "!"],
    }
}
