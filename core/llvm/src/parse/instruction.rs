//! One instruction. Whether its operands' types suit it is for the verifier to say. A single wrong word is reported
//! here, where its place is known and a fix can replace it.

use super::{Parser, Result, body::Scope, items::Aligned, opaque, unsupported};
use crate::lexer::Kind;
use crate::type_name;
use crate::verify::atomics::{self, Role};
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_ir::*;

/// The opcodes that a line can begin with when it names no result.
const STATEMENTS: [&str; 16] = [
    "store",
    "call",
    "invoke",
    "callbr",
    "indirectbr",
    "tail",
    "musttail",
    "notail",
    "br",
    "switch",
    "ret",
    "resume",
    "unreachable",
    "fence",
    "cleanupret",
    "catchret",
];

fn inst(op: Op, ty: Type, args: impl IntoIterator<Item = Value>) -> InstData {
    InstData::new(op, ty, args, Origin::default())
}

impl<'t> Parser<'t> {
    pub(super) fn starts_instruction(&self) -> bool {
        match self.kind() {
            Kind::Local => self.ahead(1) == "=",
            Kind::Word => STATEMENTS.contains(&self.ahead(0)),
            kind => kind == Kind::Label,
        }
    }

    /// Reads from the opcode on. Debug records, and calls of the intrinsics that we drop, give nothing.
    pub(super) fn instruction(&mut self, scope: &mut Scope<'t, '_>, start: Span) -> Result<Option<InstData>> {
        let data = if self.kind() == Kind::DebugRecord {
            let name = self.bump();
            self.debug_record(name, &mut scope.body.records).map(|()| None)?
        } else if matches!(self.ahead(0), "call" | "invoke" | "callbr" | "tail" | "musttail" | "notail") {
            self.call(scope)?
        } else {
            Some(self.operation(scope)?)
        };
        let origin = self.module.new_origin(self.since(start));
        let attached = self.attach_to(origin)?;
        let Some(mut data) = data else { return Ok(None) };
        if matches!(self.module.types[data.ty], TypeData::Opaque(_)) {
            self.require_size(data.ty, start)?;
        }
        data.origin = origin;
        scope.body.records.precede(origin);
        if matches!(data.op, Op::Alloca { .. }) {
            data.flags.insert(attached.flags);
            self.check_swifterror_local(&data, self.module.span(origin));
        }
        attached.hints.iter().for_each(|hint| self.check_hint(hint, &data));
        self.hide_if_unmodelled(scope.function, &mut data);
        Ok(Some(data))
    }

    fn operation(&mut self, scope: &mut Scope<'t, '_>) -> Result<InstData> {
        if self.kind() != Kind::Word {
            return Err(self.expected("an instruction"));
        }
        let (span, opcode) = (self.span(), self.bump());
        let is_atomic = matches!(opcode, "load" | "store") && self.eat("atomic");
        let flags = self.flags();
        let data = match opcode {
            "alloca" => self.alloca(scope)?,
            "load" => {
                let ty = self.sized_type()?;
                let (_, address) = self.next_operand(scope)?;
                inst(Op::Load(self.access(ty, is_atomic.then_some(Role::Load))?), ty, [address])
            }
            "store" => {
                let (ty, value) = self.operand(scope)?;
                let (_, address) = self.next_operand(scope)?;
                inst(Op::Store(self.access(ty, is_atomic.then_some(Role::Store))?), Type::VOID, [value, address])
            }
            "getelementptr" => {
                let element = self.sized_type()?;
                let (mut types, mut args, mut starts) = (Vec::new(), Vec::new(), Vec::new());
                while args.is_empty() || self.has_more() {
                    self.expect(",")?;
                    starts.push(self.span());
                    let (ty, value) = self.operand(scope)?;
                    types.push(ty);
                    args.push(value);
                }
                self.narrow_field_indices(element, &mut args, &starts);
                inst(Op::GetElementPtr(element), self.address_type(&types), args)
            }
            "icmp" | "fcmp" => {
                let op = match opcode {
                    "icmp" => Op::ICmp(self.expect_parsed("a comparison such as `eq` or `slt`")?),
                    _ => Op::FCmp(self.expect_parsed("a comparison such as `oeq` or `olt`")?),
                };
                let (ty, args) = self.pair(scope)?;
                inst(op, self.module.types.like(Type::I1, &[ty]), args)
            }
            "fneg" | "freeze" => {
                let (ty, value) = self.operand(scope)?;
                inst(if opcode == "fneg" { Op::FNeg } else { Op::Freeze }, ty, [value])
            }
            "select" => {
                let ((_, test), (ty, yes), (_, no)) =
                    (self.operand(scope)?, self.next_operand(scope)?, self.next_operand(scope)?);
                inst(Op::Select, ty, [test, yes, no])
            }
            "phi" => self.phi(scope)?,
            "extractvalue" | "insertvalue" => self.member_access(scope, opcode == "insertvalue")?,
            "extractelement" | "insertelement" | "shufflevector" => self.lane_access(scope, opcode)?,
            "atomicrmw" | "cmpxchg" | "fence" => self.atomic(scope, opcode)?,
            "landingpad" => self.landingpad()?,
            "br" => self.branch(scope)?,
            "switch" => self.switch(scope)?,
            "indirectbr" => self.indirect_branch(scope, span)?,
            "va_arg" => {
                let (_, list) = self.operand(scope)?;
                self.expect(",")?;
                inst(OpaqueOp::VaArg.into(), self.value_type()?, [list])
            }
            "ret" if self.is("void") && self.ahead(1) != "(" => {
                self.bump();
                inst(Op::Ret, Type::VOID, [])
            }
            "ret" => inst(Op::Ret, Type::VOID, [self.operand(scope)?.1]),
            "resume" => inst(Op::Resume, Type::VOID, [self.operand(scope)?.1]),
            "unreachable" => inst(Op::Unreachable, Type::VOID, []),
            _ if let Ok(op) = opcode.parse() => {
                let (ty, args) = self.pair(scope)?;
                inst(Op::Binary(op), ty, args)
            }
            _ if let Ok(cast) = opcode.parse() => {
                let (_, value) = self.operand(scope)?;
                self.expect("to")?;
                inst(Op::Cast(cast), self.value_type()?, [value])
            }
            _ => return Err(unknown_opcode(span, opcode)),
        };
        if matches!(opcode, "load" | "store") && !is_atomic && self.ahead(0).parse::<Ordering>().is_ok() {
            let message = format!("only an atomic access has an ordering, and that is written `{opcode} atomic`");
            let error = Diagnostic::error(Code::Atomic, self.span(), message);
            return Err(error.with_fix(span.behind(), " atomic"));
        }
        Ok(InstData { flags: self.suitable(&flags, opcode, data.ty), ..data })
    }

    /// A type and a value of it.
    pub(super) fn operand(&mut self, scope: &mut Scope<'t, '_>) -> Result<(Type, Value)> {
        let ty = self.value_type()?;
        Ok((ty, self.value(scope, ty)?))
    }

    fn next_operand(&mut self, scope: &mut Scope<'t, '_>) -> Result<(Type, Value)> {
        self.expect(",")?;
        self.operand(scope)
    }

    /// A type and two values of it.
    fn pair(&mut self, scope: &mut Scope<'t, '_>) -> Result<(Type, [Value; 2])> {
        let (ty, left) = self.operand(scope)?;
        self.expect(",")?;
        Ok((ty, [left, self.value(scope, ty)?]))
    }

    /// Whether a comma follows that leads to another operand, and not to metadata.
    fn has_more(&self) -> bool {
        self.is(",") && !self.ahead(1).starts_with('!')
    }

    pub(super) fn label(&mut self, scope: &mut Scope<'t, '_>) -> Result<Block> {
        self.expect("label")?;
        self.block_reference(scope)
    }

    fn scoped_ordering(&mut self, role: Role) -> Result<Ordering> {
        if self.eat("syncscope") {
            self.expect("(")?;
            self.expect_name(Kind::String, "the scope's name, in quotes")?;
            self.expect(")")?;
        }
        self.ordering(role)
    }

    fn ordering(&mut self, role: Role) -> Result<Ordering> {
        if self.eat("relaxed") {
            let (span, message) = (self.last_span(), "LLVM calls C++'s `relaxed` ordering `monotonic`");
            self.diagnostics.push(Diagnostic::error(Code::Atomic, span, message).with_fix(span, "monotonic"));
            return Ok(Ordering::SeqCst);
        }
        let ordering = self.expect_parsed("a memory ordering such as `seq_cst`")?;
        Ok(self.report(atomics::ordering(role, ordering, self.last_span())).unwrap_or(Ordering::SeqCst))
    }

    /// An access is atomic if it has a role.
    fn access(&mut self, ty: Type, role: Option<Role>) -> Result<MemoryAccess> {
        let ordering = role.map(|role| self.scoped_ordering(role)).transpose()?;
        if matches!(role, Some(Role::Load | Role::Store)) && self.ahead(1) != "align" {
            let (last, bytes) = (self.last_span(), self.module.types.store_size(ty).next_power_of_two());
            let message = "an atomic `load` or `store` must state its alignment, which decides whether one machine \
                instruction can do it";
            let error = Diagnostic::error(Code::Atomic, last, message);
            self.diagnostics.push(error.with_fix(last.behind(), format!(", align {bytes}")));
        }
        Ok(MemoryAccess { ordering, align: self.alignment_of(ty, Aligned::Access)? })
    }

    fn alignment_of(&mut self, ty: Type, aligned: Aligned) -> Result<u64> {
        if self.eat_option("align") { self.alignment(aligned) } else { Ok(self.module.types.layout(ty).align) }
    }

    fn alloca(&mut self, scope: &mut Scope<'t, '_>) -> Result<InstData> {
        let element = self.sized_type()?;
        let has_count = self.has_more() && !matches!(self.ahead(1), "align" | "addrspace");
        let count = if has_count { self.next_operand(scope)?.1 } else { Value::Int(Type::I32, 1) };
        let align = self.alignment_of(element, Aligned::Object)?;
        let space = if self.has_more() && self.eat(",") { self.address_space()? } else { 0 };
        Ok(inst(Op::Alloca { element, align }, self.module.types.intern(TypeData::Pointer { space }), [count]))
    }

    fn phi(&mut self, scope: &mut Scope<'t, '_>) -> Result<InstData> {
        let mut data = inst(Op::Phi, self.value_type()?, []);
        while if data.args.is_empty() { self.is("[") } else { self.has_more() && self.eat(",") } {
            self.expect("[")?;
            let value = self.value(scope, data.ty)?;
            self.expect(",")?;
            data.add_incoming(self.block_reference(scope)?, value);
            self.expect("]")?;
        }
        Ok(data)
    }

    fn member_access(&mut self, scope: &mut Scope<'t, '_>, inserts: bool) -> Result<InstData> {
        let start = self.span();
        let (ty, whole) = self.operand(scope)?;
        let new = if inserts { Some(self.next_operand(scope)?.1) } else { None };
        let mut path = Vec::new();
        while path.is_empty() || self.has_more() {
            self.expect(",")?;
            path.push(self.expect_parsed("a member's index, with no type before it")?);
        }
        let Some(member) = self.module.types.member_at(ty, &path) else {
            let message = format!("`{}` has no member at this index", type_name(&self.module, ty));
            return Err(Diagnostic::error(Code::TypeMismatch, self.since(start), message));
        };
        Ok(match new {
            Some(new) => inst(Op::InsertValue(path.into()), ty, [whole, new]),
            None => inst(Op::ExtractValue(path.into()), member, [whole]),
        })
    }

    fn lane_access(&mut self, scope: &mut Scope<'t, '_>, opcode: &str) -> Result<InstData> {
        let ((ty, vector), (_, second)) = (self.operand(scope)?, self.next_operand(scope)?);
        let lane = self.module.types.scalar(ty);
        if opcode == "extractelement" {
            return Ok(inst(Op::ExtractElement, lane, [vector, second]));
        }
        let (last_type, last) = self.next_operand(scope)?;
        Ok(match opcode {
            "insertelement" => inst(Op::InsertElement, ty, [vector, second, last]),
            _ if lane == ty => inst(Op::ShuffleVector, ty, [vector, second, last]),
            _ => inst(Op::ShuffleVector, self.module.types.like(lane, &[last_type]), [vector, second, last]),
        })
    }

    /// What a `getelementptr` gives from operands of these types: a vector of pointers if any of them is a vector.
    pub(super) fn address_type(&mut self, operands: &[Type]) -> Type {
        let base = operands.first().copied().unwrap_or(Type::PTR);
        if self.module.types.is_pointer(base) { self.module.types.like(base, operands) } else { base }
    }

    /// Reports and mends each index that would choose a field if it were an `i32`. The operands' types are at `starts`.
    pub(super) fn narrow_field_indices(&mut self, element: Type, operands: &mut [Value], starts: &[Span]) {
        let Some((_, indices)) = operands.split_first_mut() else { return };
        while let Some(position) = self.module.misfit_index(element, indices)
            && let written @ Value::Int(ty, field @ 0..=0x7fff_ffff) = indices[position]
        {
            indices[position] = Value::Int(Type::I32, field);
            if self.module.misfit_index(element, indices) == Some(position) {
                indices[position] = written;
                return;
            }
            let span = starts[view::Gep::FIRST_INDEX + position];
            let message = format!("an index into a struct must be an `i32`, not `{}`", type_name(&self.module, ty));
            let error = Diagnostic::error(Code::TypeMismatch, span, message)
                .with_help("It names a field. Only an index into an array is a number of any width.");
            self.diagnostics.push(error.with_fix(span, "i32"));
        }
    }

    fn atomic(&mut self, scope: &mut Scope<'t, '_>, opcode: &str) -> Result<InstData> {
        if opcode == "fence" {
            return Ok(inst(Op::Fence(self.scoped_ordering(Role::Fence)?), Type::VOID, []));
        }
        if let Some(word) = opaque::OTHER_UPDATES.into_iter().find(|word| opcode == "atomicrmw" && self.eat(word)) {
            let ((_, address), (ty, value)) = (self.operand(scope)?, self.next_operand(scope)?);
            let access = self.access(ty, Some(Role::Update))?;
            let op = match word.parse() {
                Ok(update) if self.module.types.is_float(ty) => Op::AtomicRmw(update, access),
                _ => OpaqueOp::AtomicRmw(word, access).into(),
            };
            return Ok(inst(op, ty, [address, value]));
        }
        let update =
            if opcode == "atomicrmw" { Some(self.expect_parsed("an integer operation such as `add`")?) } else { None };
        let ((_, address), (ty, value)) = (self.operand(scope)?, self.next_operand(scope)?);
        if let Some(update) = update {
            return Ok(inst(Op::AtomicRmw(update, self.access(ty, Some(Role::Update))?), ty, [address, value]));
        }
        let (_, new) = self.next_operand(scope)?;
        let (success, failure) = (self.scoped_ordering(Role::Update)?, self.ordering(Role::Failure)?);
        let access = MemoryAccess { ordering: Some(success), align: self.alignment_of(ty, Aligned::Access)? };
        Ok(inst(Op::CmpXchg(access, failure), self.module.types.tuple(vec![ty, Type::I1]), [address, value, new]))
    }

    fn landingpad(&mut self) -> Result<InstData> {
        let ty = self.value_type()?;
        let cleanup = self.eat("cleanup");
        let (mut clauses, mut args) = (Vec::new(), Vec::new());
        while let Some(clause) = self.eat_parsed() {
            clauses.push(clause);
            args.push(self.typed_constant()?);
        }
        Ok(inst(Op::LandingPad { cleanup, clauses: clauses.into() }, ty, args))
    }

    fn branch(&mut self, scope: &mut Scope<'t, '_>) -> Result<InstData> {
        let mut data = inst(Op::Br, Type::VOID, []);
        if !self.is("label") {
            data.args.push(self.operand(scope)?.1);
            self.expect(",")?;
            data.targets.push(self.label(scope)?);
            self.expect(",")?;
        }
        data.targets.push(self.label(scope)?);
        Ok(data)
    }

    fn switch(&mut self, scope: &mut Scope<'t, '_>) -> Result<InstData> {
        let (start, (ty, value)) = (self.span(), self.operand(scope)?);
        if self.module.types.is_huge(ty) {
            return Err(unsupported(start, "a `switch` on more than 128 bits"));
        }
        let mut data = inst(Op::Switch, Type::VOID, [value]);
        self.expect(",")?;
        data.targets.push(self.label(scope)?);
        self.expect("[")?;
        while !self.eat("]") {
            data.args.push(self.typed_constant()?);
            self.expect(",")?;
            data.targets.push(self.label(scope)?);
        }
        Ok(data)
    }
}

fn unknown_opcode(span: Span, opcode: &str) -> Diagnostic {
    match opcode {
        "cleanuppad" | "cleanupret" | "catchswitch" | "catchpad" | "catchret" => opaque::funclets(span),
        "align" => Diagnostic::error(Code::Syntax, span, "expected a comma before `align`"),
        _ => Diagnostic::error(Code::Syntax, span, format!("`{opcode}` is not an instruction")),
    }
}
