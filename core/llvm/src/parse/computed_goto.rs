//! `blockaddress` and `indirectbr`, which are read as numbers and a `switch`, as LLVM does for WebAssembly.
//!
//! ```text
//! store ptr blockaddress(@f, %b), ptr %next               store ptr inttoptr (i64 1 to ptr), ptr %next
//! indirectbr ptr %to, [label %a, label %b]         =>     %label = ptrtoint ptr %to to i64
//!                                                         switch i64 %label, label %a [ i64 1, label %b ]
//! ```
//!
//! An address would name one copy of its block. A number still holds when the block is copied into a coroutine's clones.

use super::{Parser, Result, body::Scope};
use crate::lexer::Kind;
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
pub(super) struct Labels {
    /// By the function and the block's name.
    numbers: FxHashMap<(Symbol, Name), i64>,
    last: i64,
    /// Each `blockaddress`, which may come before its function.
    taken: Vec<(Symbol, Name, Span)>,
}

impl Labels {
    fn number(&mut self, function: Symbol, block: Name) -> i64 {
        let next = self.unused();
        *self.numbers.entry((function, block)).or_insert(next)
    }

    fn unused(&mut self) -> i64 {
        self.last += 1;
        self.last
    }
}

impl<'t> Parser<'t> {
    pub(super) fn block_address(&mut self) -> Result<Value> {
        self.expect("blockaddress")?;
        self.expect("(")?;
        let function = self.expect_name(Kind::Global, "a function's name")?.0;
        self.expect(",")?;
        let (block, span) = self.expect_name(Kind::Local, "a label such as `%next`")?;
        self.expect(")")?;
        let (function, block) = (self.module.symbol(&function), Name::from(block));
        self.labels.taken.push((function, block.clone(), span));
        let number = self.module.int(self.module.types.size_type(), self.labels.number(function, block));
        Ok(self.module.intern(Constant::Expr(Type::PTR, Op::Cast(CastOp::IntToPtr), vec![number])))
    }

    pub(super) fn indirect_branch(&mut self, scope: &mut Scope<'t, '_>, at: Span) -> Result<InstData> {
        let (ty, address) = self.operand(scope)?;
        if !self.module.types.is_pointer(ty) {
            return Err(Diagnostic::error(Code::TypeMismatch, self.since(at), "`indirectbr` jumps to a pointer"));
        }
        self.expect(",")?;
        self.expect("[")?;
        let targets = self.list("]", |parser| parser.label(scope))?;
        let Some(block) = scope.body.open.filter(|_| !targets.is_empty()) else {
            return Ok(InstData::new(Op::Unreachable, Type::VOID, [], Origin::default()));
        };
        let (function, ty) = (self.module.symbol(scope.function.name()), self.module.types.size_type());
        let cast = InstData::new(Op::Cast(CastOp::PtrToInt), ty, [address], self.module.new_origin(self.since(at)));
        let label = scope.function.append(block, InstData { name: Some("label".into()), ..cast });
        let mut switch = InstData::new(Op::Switch, Type::VOID, [label.into()], Origin::default());
        // The first target is the default. One that is listed twice keeps both edges, as its phis expect.
        let mut listed = FxHashSet::default();
        for &target in &targets[1..] {
            let name = scope.function[target].name.clone();
            let number = if listed.insert(target) { self.labels.number(function, name) } else { self.labels.unused() };
            switch.args.push(self.module.int(ty, number));
        }
        Ok(InstData { targets: targets.into(), ..switch })
    }

    pub(super) fn check_block_addresses(&mut self) {
        let mut blocks = FxHashMap::<Symbol, FxHashSet<&Name>>::default();
        for (symbol, name, span) in &self.labels.taken {
            let function = self.module.function(*symbol).into_iter();
            let names = || function.flat_map(|function| function.blocks.values().map(|block| &block.name)).collect();
            if !blocks.entry(*symbol).or_insert_with(names).contains(name) {
                let message = format!("`@{}` has no block `{name}`", self.module.symbol_name(*symbol));
                self.diagnostics.push(Diagnostic::error(Code::UndefinedName, *span, message));
            } else if self.module.function(*symbol).is_some_and(|it| it[it.entry()].name == *name) {
                let message = "nothing may branch to the entry block, so it has no address";
                self.diagnostics.push(Diagnostic::error(Code::BranchToEntry, *span, message));
            }
        }
    }
}
