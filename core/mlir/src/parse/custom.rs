//! The parts of custom forms that the table only names.

use super::attributes::typed;
use super::form::Draft;
use super::{Parser, Result};
use crate::attr::Attr;
use crate::tree::DYNAMIC_INDEX;
use crate::types::{I32, I64, Type};
use crate::window::{DYNAMIC_EXTENT, WINDOW};
use coroscope_ir::Flags;
use coroscope_ir::diag::{Code, Diagnostic};

impl<'t> Parser<'t> {
    pub(super) fn custom(&mut self, part: &str, draft: &mut Draft<'t>) -> Result<()> {
        match part {
            "<type>" => self.operation_type(draft)?,
            "<overflow>" if self.eat("overflow") => {
                self.expect("<")?;
                self.list(">", &mut |parser| match parser.flag(&["nsw", "nuw", "none"], draft) {
                    true => Ok(()),
                    false => Err(parser.expected("`nsw` or `nuw`")),
                })?;
            }
            "<wrap>" => while self.flag(&["inbounds", "nusw", "nuw", "none"], draft) && self.eat("|") {},
            "<fastmath>" if self.is("fastmath") => {
                let start = self.span();
                self.skip_clause("fastmath")?;
                let text: String = self.text[self.since(start).range()].split_whitespace().collect();
                draft.op.attrs.set("fastmath", Attr::Other(format!("#arith.{text}").into()));
            }
            "<weights>" => self.skip_clause("weights")?,
            "<scope>" => self.skip_clause("syncscope")?,
            "<dereferenceable>" => self.skip_clause("dereferenceable")?,
            "<probability>" => _ = self.literal()?,
            "<bundles>" if self.is("[") => self.skip_group()?,
            "<lane>" => {
                self.expect("[")?;
                draft.uses.push(self.argument()?);
                self.expect("]")?;
            }
            "<mask>" => {
                let lanes = if self.is("[") { self.attribute()?.to_ints() } else { return Err(self.expected("`[`")) };
                draft.op.attrs.set("mask", Attr::Ints(I32, lanes.into()));
            }
            "<late-attrs>" => self.dictionary(&mut draft.op.attrs)?,
            "<atomic>" => {
                if self.eat("atomic") {
                    self.skip_clause("syncscope")?;
                    self.choice("ordering", &mut draft.op)?;
                }
                let _ = self.eat("invariant") | self.eat("invariant_group");
            }
            "<constant>" => {
                let (span, value) = (self.span(), self.attribute()?);
                let untyped =
                    || Diagnostic::error(Code::TypeMismatch, span, "`arith.constant` takes a number and its type");
                draft.results = Some(vec![value.ty().ok_or_else(untyped)?.clone()]);
                draft.op.attrs.set("value", value);
            }
            "<cases>" => self.cases(draft)?,
            "<printed>" => self.printed(draft)?,
            "<indices>" => self.indices("rawConstantIndices", I32, DYNAMIC_INDEX, draft)?,
            "<window>" => {
                let words: [&[&str]; 3] = [&["offset", ":"], &[",", "sizes", ":"], &[",", "strides", ":"]];
                let is_worded = draft.op.is("memref.reinterpret_cast");
                for (list, words) in WINDOW.into_iter().zip(words) {
                    words.iter().filter(|_| is_worded).try_for_each(|word| self.expect(word))?;
                    self.indices(list, I64, DYNAMIC_EXTENT, draft)?;
                }
            }
            "<new-size>" if self.is("(") => ["(", "%", ")"].iter().try_for_each(|word| self.part(word, draft))?,
            "<position>" if self.is("[") => self.part("$position", draft)?,
            "<position>" => return Err(self.expected("`[`")),
            // The text names these two operands in the other order.
            "<inserted>" | "<copied>" => {
                let first = self.value_use()?;
                self.expect(if part == "<copied>" { "to" } else { "," })?;
                draft.uses = vec![self.value_use()?, first];
            }
            "<clauses>" => self.clauses(draft)?,
            "<overflow>" | "<fastmath>" | "<new-size>" | "<bundles>" => {}
            _ => self.function_part(part, draft)?,
        }
        Ok(())
    }

    fn flag(&mut self, words: &[&str], draft: &mut Draft) -> bool {
        let word = words.iter().find(|word| self.eat(word));
        draft.op.flags.insert(word.and_then(|word| Flags::from_word(word)).unwrap_or_default());
        word.is_some()
    }

    /// `^default [1: ^one]` for `llvm.switch`, and `[default: ^default, 1: ^one]` for `cf.switch`.
    fn cases(&mut self, draft: &mut Draft<'t>) -> Result<()> {
        let (ty, mut values) = (draft.bindings.resolve("K").unwrap_or(I64), Vec::new());
        if draft.op.is("cf.switch") {
            ["[", "default", ":"].iter().try_for_each(|word| self.expect(word))?;
        }
        draft.op.edges.push(self.edge()?);
        if draft.op.is("llvm.switch") {
            self.expect("[")?;
        } else if !self.is("]") {
            self.expect(",")?;
        }
        self.list("]", &mut |parser| {
            values.push(typed(parser.literal()?, &ty)?);
            parser.expect(":")?;
            parser.edge().map(|edge| draft.op.edges.push(edge))
        })?;
        draft.op.attrs.set("case_values", Attr::Array(values.into()));
        Ok(())
    }

    /// `str "text"` or `punctuation <comma>`
    fn printed(&mut self, draft: &mut Draft<'t>) -> Result<()> {
        if self.eat("str") {
            draft.op.attrs.set("stringLiteral", Attr::Str(self.string()?.into()));
        }
        if self.eat("punctuation") {
            self.expect("<")?;
            self.choice("punctuation", &mut draft.op)?;
            self.expect(">")?;
        }
        Ok(())
    }

    /// `[0, %i]`. In the attribute, `dynamic` holds the place of each operand.
    fn indices(&mut self, attribute: &str, ty: Type, dynamic: i64, draft: &mut Draft<'t>) -> Result<()> {
        let mut indices = Vec::new();
        self.expect("[")?;
        self.list("]", &mut |parser| {
            if parser.is("%") {
                indices.push(dynamic);
                parser.value_use().map(|index| draft.uses.push(index))
            } else {
                parser.integer(&ty).map(|index| indices.push(index))
            }
        })?;
        draft.op.attrs.set(attribute, Attr::Ints(ty, indices.into()));
        Ok(())
    }

    /// `cleanup (catch %a : !llvm.ptr) (filter %b : …)`. A clause is a filter if its operand is an array.
    fn clauses(&mut self, draft: &mut Draft<'t>) -> Result<()> {
        if self.eat("cleanup") {
            draft.op.attrs.set("cleanup", Attr::Unit);
        }
        while self.eat("(") {
            if !self.eat("filter") {
                self.expect("catch")?;
            }
            draft.uses.push(self.argument()?);
            self.expect(")")?;
        }
        Ok(())
    }

    /// `-> (a, b)`, or nothing.
    pub(super) fn arrow_types(&mut self) -> Result<Vec<Type>> {
        if self.eat("->") { self.result_types() } else { Ok(Vec::new()) }
    }
}
