//! A function's body: its blocks, and the names in it, which may be used before they are defined.

use super::debug_info::Records;
use super::{Parser, Result, duplicate, upgrade};
use crate::lexer::Kind;
use crate::type_name;
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_ir::{Block, Function, Inst, InstData, Name, Op, Origin, Patch, Type, Value};
use rustc_hash::FxHashMap;
use std::borrow::Cow;

#[derive(Clone, Copy)]
enum Local {
    Value(Value),
    Block(Block),
    /// Its instruction could not be read. That has been reported, so its uses pass in silence.
    Broken,
}

#[derive(Default)]
pub(super) struct Body<'t> {
    defined: FxHashMap<Cow<'t, str>, (Local, Span)>,
    /// Each use of a value ahead of its definition gets a stand-in, and each such label its block.
    early_values: Vec<(Cow<'t, str>, Span, Inst)>,
    early_labels: FxHashMap<Cow<'t, str>, (Block, Span)>,
    /// The number that the next unnamed value or block takes.
    next_number: u64,
    /// One number out of turn puts all later ones out, so only the first is reported.
    is_misnumbered: bool,
    /// The block that has not met its terminator yet.
    pub(super) open: Option<Block>,
    is_damaged: bool,
    pub records: Records<'t>,
}

/// What reading an instruction needs beside the parser.
pub(super) struct Scope<'t, 'f> {
    pub function: &'f mut Function,
    pub body: Body<'t>,
}

impl<'t> Parser<'t> {
    pub(super) fn body(&mut self, function: &mut Function) -> Result<()> {
        let open_brace = self.span();
        self.expect("{")?;
        let mut scope = Scope { function, body: Body::default() };
        for index in 0..scope.function.params.len() {
            let param = &scope.function.params[index];
            let (name, span) =
                (param.name.as_deref().map(|name| name.to_owned().into()), self.module.span(param.origin));
            let name = self.define_local(&mut scope.body, name, Local::Value(Value::Param(index as u32)), span);
            scope.function.params[index].name = Some(name);
        }
        while !self.is("}") && self.kind() != Kind::End && !self.starts_item() && !self.is_flooded() {
            self.line(&mut scope);
        }
        if scope.function.order.is_empty() {
            self.start_block(&mut scope, None, open_brace);
        }
        if self.is("}") {
            self.close_block(&mut scope, self.span());
            self.bump();
        } else {
            scope.body.is_damaged = true;
            self.close_block(&mut scope, self.span());
            self.diagnostics.push(self.expected("`}`").with_label(open_brace, "the function's body opens here"));
        }
        self.finish(scope);
        Ok(())
    }

    fn line(&mut self, scope: &mut Scope<'t, '_>) {
        let (start, start_span) = (self.at, self.span());
        if self.kind() == Kind::Label {
            self.close_block(scope, start_span);
            self.start_block(scope, Some(self.name()), start_span);
            self.bump();
            return;
        }
        if self.is("uselistorder") {
            let outcome = self.use_list_order();
            self.report(outcome);
            return;
        }
        let block = scope.body.open.unwrap_or_else(|| self.start_block(scope, None, start_span));
        let name = (self.kind() == Kind::Local && self.ahead(1) == "=").then(|| self.name()).inspect(|_| self.at += 2);
        match self.instruction(scope, start_span) {
            Ok(Some(data)) => self.place(scope, block, name, data, start_span),
            // A dropped intrinsic's result is only ever handed to another such.
            Ok(None) => name
                .into_iter()
                .for_each(|name| drop(self.define_local(&mut scope.body, Some(name), Local::Broken, start_span))),
            Err(error) => {
                let ends_early =
                    error.code == Code::Syntax && error.span == self.span() && self.at > start && self.starts_line();
                let error = if ends_early {
                    error.with_label(self.last_span(), "this instruction is not finished")
                } else {
                    error
                };
                self.diagnostics.push(error);
                scope.body.is_damaged = true;
                if name.is_some() {
                    self.define_local(&mut scope.body, name, Local::Broken, start_span);
                }
                self.recover(start, |parser| parser.starts_instruction() || parser.starts_item() || parser.is("}"));
            }
        }
    }

    fn place(
        &mut self,
        scope: &mut Scope<'t, '_>,
        block: Block,
        name: Option<Cow<'t, str>>,
        data: InstData,
        span: Span,
    ) {
        let (has_result, opcode) = (data.ty != Type::VOID, data.opcode());
        scope.body.open = scope.body.open.filter(|_| !data.is_terminator());
        let inst = scope.function.append(block, data);
        if has_result {
            scope.function[inst].name = Some(self.define_local(&mut scope.body, name, Local::Value(inst.into()), span));
        } else if let Some(name) = name {
            let message = format!("`%{name}` names nothing: this `{opcode}` has no result");
            self.diagnostics.push(Diagnostic::error(Code::TypeMismatch, span, message));
            self.define_local(&mut scope.body, Some(name), Local::Broken, span);
        }
    }

    fn start_block(&mut self, scope: &mut Scope<'t, '_>, name: Option<Cow<'t, str>>, span: Span) -> Block {
        let name = name.unwrap_or_else(|| scope.body.next_number.to_string().into());
        let origin = self.module.new_origin(span);
        let block = match scope.body.early_labels.remove(&name) {
            Some((block, _)) => block,
            None => scope.function.new_block("", origin),
        };
        scope.function[block].name = self.define_local(&mut scope.body, Some(name), Local::Block(block), span);
        scope.function[block].origin = origin;
        scope.function.order.push(block);
        *scope.body.open.insert(block)
    }

    /// Ends the open block, if there is one, at the label or brace that it runs into.
    fn close_block(&mut self, scope: &mut Scope<'t, '_>, at: Span) {
        let Some(block) = scope.body.open.take() else { return };
        // After an error, the instruction that could not be read may well have been the terminator.
        let begin = self.module.span(scope.function[block].origin);
        if !scope.body.is_damaged
            || self.diagnostics.last().is_some_and(|last| last.span < begin && self.kind() != Kind::End)
        {
            let message = format!("block `{}` has no terminator", scope.function[block].name);
            let mut error =
                Diagnostic::error(Code::MissingTerminator, at, message).with_label(begin, "the block begins here");
            error = match self.ahead(0).strip_suffix(':') {
                Some(next) => error.with_help(format!(
                    "Control never falls into the next block. To go there, write `br label %{next}`."
                )),
                None => error.with_help("End it with `ret`, `br`, `switch` or `unreachable`."),
            };
            self.diagnostics.push(error);
        }
        scope.body.is_damaged = true;
        scope.function.append(block, InstData::new(Op::Unreachable, Type::VOID, [], Origin::default()));
    }

    /// Enters a name, or the next number if there is none, and gives it back.
    fn define_local(&mut self, body: &mut Body<'t>, name: Option<Cow<'t, str>>, local: Local, span: Span) -> Name {
        let name = name.unwrap_or_else(|| body.next_number.to_string().into());
        let number = name.parse::<u32>().ok();
        let least = body.next_number;
        body.next_number = number.map_or(least, |number| least.max(u64::from(number) + 1));
        let shared = name.as_ref().into();
        if let Some(&(_, first)) = body.defined.get(&name) {
            let help = match number {
                Some(_) => "A parameter, block or result with no name takes the next number, so this one was taken.",
                None => "In SSA form a name is set once. Give this one a name of its own.",
            };
            self.diagnostics.push(duplicate(&format!("%{name}"), span, first).with_help(help));
            body.is_damaged = true;
        } else if number.is_some_and(|it| u64::from(it) < least) && !std::mem::replace(&mut body.is_misnumbered, true) {
            let message = format!("`%{name}` comes after `%{}`, but numbers must rise through a function", least - 1);
            let help = "Number the parameters, blocks and results in the order of the text, or give them names.";
            self.diagnostics.push(Diagnostic::error(Code::Syntax, span, message).with_help(help));
        }
        body.defined.entry(name).or_insert((local, span));
        shared
    }

    /// An operand that must have type `ty`.
    pub(super) fn value(&mut self, scope: &mut Scope<'t, '_>, ty: Type) -> Result<Value> {
        if self.kind() != Kind::Local {
            return self.constant(ty);
        }
        let (name, span) = self.expect_name(Kind::Local, "a value")?;
        if scope.body.defined.contains_key(&name) {
            return Ok(self.look_up(scope, &name, span, ty));
        }
        let stand_in = scope.function.insts.push(InstData::new(Op::Freeze, ty, [], Origin::default()));
        scope.body.early_values.push((name, span, stand_in));
        Ok(stand_in.into())
    }

    /// The value of this name, or poison once we have said why there is none of this type.
    fn look_up(&mut self, scope: &mut Scope<'t, '_>, name: &str, span: Span, ty: Type) -> Value {
        let error = match scope.body.defined.get(name) {
            Some(&(Local::Value(value), defined)) => {
                let found = self.module.type_of(scope.function, value);
                if found == ty {
                    return value;
                }
                let (found, wanted) = (type_name(&self.module, found), type_name(&self.module, ty));
                Diagnostic::error(
                    Code::TypeMismatch,
                    span,
                    format!("`%{name}` is `{found}`, but it is used here as `{wanted}`"),
                )
                .with_label(defined, format!("defined as `{found}`"))
            }
            Some(&(Local::Block(_), defined)) => {
                Diagnostic::error(Code::TypeMismatch, span, format!("`%{name}` is a label, not a value"))
                    .with_label(defined, "its block")
            }
            Some((Local::Broken, _)) => return Value::Poison(ty),
            None => {
                let message = format!("`%{name}` is undefined: no value in this function has that name");
                self.undefined(&scope.body, name, span, message, |local| matches!(local, Local::Value(_)))
            }
        };
        self.diagnostics.push(error);
        scope.body.is_damaged = true;
        Value::Poison(ty)
    }

    /// Suggests a like name that `fits`, unless there are too many errors for this one to be shown.
    fn undefined(&self, body: &Body, name: &str, span: Span, message: String, fits: fn(&Local) -> bool) -> Diagnostic {
        let known = body.defined.iter().take_while(|_| !self.is_flooded()).filter(|(_, (local, _))| fits(local));
        Diagnostic::error(Code::UndefinedName, span, message).with_suggestion("%", name, known.map(|(name, _)| &**name))
    }

    /// `%name`, as a block.
    pub(super) fn block_reference(&mut self, scope: &mut Scope<'t, '_>) -> Result<Block> {
        let (name, span) = self.expect_name(Kind::Local, "a label such as `%next`")?;
        if let Some(&(Local::Block(block), _)) = scope.body.defined.get(&name) {
            return Ok(block);
        }
        let new_block = || (scope.function.new_block(name.as_ref(), Origin::default()), span);
        Ok(scope.body.early_labels.entry(name.clone()).or_insert_with(new_block).0)
    }

    fn finish(&mut self, mut scope: Scope<'t, '_>) {
        let mut patch = Patch::default();
        let is_cut_short = self.is_flooded() || self.text[self.last_span().range()] != *"}";
        let known = self.diagnostics.len();
        for (name, span, stand_in) in std::mem::take(&mut scope.body.early_values) {
            let ty = scope.function[stand_in].ty;
            patch.replace_uses(stand_in.into(), self.look_up(&mut scope, &name, span, ty));
        }
        for (name, (block, span)) in std::mem::take(&mut scope.body.early_labels) {
            let message = format!("the label `{name}` is undefined: no block in this function has it");
            let error = self.undefined(&scope.body, &name, span, message, |local| matches!(local, Local::Block(_)));
            self.diagnostics.push(error);
            scope.function.append(block, InstData::new(Op::Unreachable, Type::VOID, [], Origin::default()));
            scope.function.order.push(block);
            scope.body.is_damaged = true;
        }
        if is_cut_short {
            self.diagnostics.truncate(known);
        }
        let Scope { function, body } = scope;
        patch.apply(function);
        self.debug_info.records.extend(body.records.resolve(|name| match body.defined.get(name)? {
            &(Local::Value(value), _) => Some(function.value_origin(value)),
            _ => None,
        }));
        upgrade::intrinsic_calls(&mut self.module, function);
        if body.is_damaged {
            self.damaged.insert(self.module.symbol(function.name()));
        }
    }
}
