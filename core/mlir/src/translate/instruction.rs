//! One operation to one instruction, without its targets. Most have their opcode as their name.

use super::body::Values;
use super::{Result, Translator, alignment};
use crate::attr::Attr;
use crate::attributes::convention;
use crate::table;
use crate::tree::{DYNAMIC_INDEX, Op};
use crate::types::Type;
use crate::unsupported;
use coroscope_ir as ir;
use coroscope_ir::Op::*;
use coroscope_ir::diag::Code;
use coroscope_ir::view;
use coroscope_ir::{CallSite, Flags, Header, InstData, Intrinsic, MemoryAccess, Ordering};

impl Translator<'_> {
    pub(super) fn instruction(&mut self, op: &Op, values: &Values) -> Result<InstData> {
        self.span = self.tables.span(op.origin);
        let result = op.results.first().map(|&result| &self.tables.values[result]);
        let ty = result.map_or(Ok(ir::Type::VOID), |result| self.value_type(&result.ty))?;
        let mut data =
            InstData::new(Unreachable, ty, op.operands.iter().map(|operand| values[operand]), self.origin(op.origin));
        data.name = result.map(|result| result.name.clone());
        data.op = self.opcode(op, &mut data)?;
        data.flags = op.flags;
        let is_float = matches!(data.op, FCmp(_) | FNeg) || matches!(data.op, Binary(op) if op.is_float());
        if is_float
            || (self.module.types.is_float(self.module.types.scalar(ty)) && (data.is_call() || data.op == Select))
        {
            let words = op.attrs.get("fastmathFlags").and_then(Attr::parameters).unwrap_or_default().split(',');
            words.filter_map(|word| Flags::from_word(word.trim())).for_each(|flag| data.flags.insert(flag));
        }
        Ok(data)
    }

    /// Also adds the operands that the dialect keeps in attributes.
    fn opcode(&mut self, op: &Op, data: &mut InstData) -> Result<ir::Op> {
        let (name, attrs) = (op.name().trim_start_matches("llvm."), &op.attrs);
        let word = |attribute| attrs.text(attribute).trim_start_matches('_');
        let ordering = |attribute| word(attribute).parse().unwrap_or(Ordering::SeqCst);
        let path = || attrs.ints("position").iter().map(|&index| index as u32).collect();
        let element = attrs.ty("elem_type").unwrap_or(&Type::Void);
        Ok(match name {
            _ if let Ok(binary) = name.parse() => Binary(binary),
            _ if let Ok(cast) = name.parse() => Cast(cast),
            "icmp" if let Ok(predicate) = word("predicate").parse() => ICmp(predicate),
            "fcmp" if let Ok(predicate) = word("predicate").parse() => FCmp(predicate),
            "fneg" => FNeg,
            "select" => Select,
            "freeze" => Freeze,
            "extractvalue" => ExtractValue(path()),
            "insertvalue" => InsertValue(path()),
            "extractelement" => ExtractElement,
            "insertelement" => InsertElement,
            "shufflevector" => {
                let lane = |&at: &i64| {
                    if at < 0 { ir::Value::Poison(ir::Type::I32) } else { ir::Value::Int(ir::Type::I32, at) }
                };
                let ty = self.module.types.like(ir::Type::I32, &[data.ty]);
                data.args.push(
                    self.module.intern(ir::Constant::Aggregate(ty, attrs.ints("mask").iter().map(lane).collect())),
                );
                ShuffleVector
            }
            "alloca" => {
                let element = self.sized(element)?;
                Alloca { element, align: alignment(op).unwrap_or(self.module.types.layout(element).align) }
            }
            "load" => Load(self.access(op, op.results[0], "ordering")?),
            "store" => Store(self.access(op, op.operands[0], "ordering")?),
            "atomicrmw" => {
                let access = self.access(op, op.results[0], "ordering")?;
                let mut updates = table::choices(op.name(), "bin_op").split(' ').map(|it| it.trim_start_matches('_'));
                let update = updates.find(|&it| it == word("bin_op")).unwrap_or_default();
                match update.parse() {
                    Ok(kind) if self.module.types.lanes(data.ty).is_none() => AtomicRmw(kind, access),
                    _ => ir::OpaqueOp::AtomicRmw(update, access).into(),
                }
            }
            "cmpxchg" => CmpXchg(self.access(op, op.operands[1], "success_ordering")?, ordering("failure_ordering")),
            "fence" => Fence(ordering("ordering")),
            "getelementptr" => {
                for (position, &index) in
                    attrs.ints("rawConstantIndices").iter().enumerate().filter(|(_, it)| **it != DYNAMIC_INDEX)
                {
                    data.args.insert(view::Gep::FIRST_INDEX + position, self.module.int(ir::Type::I32, index));
                }
                GetElementPtr(self.sized(element)?)
            }
            "br" | "cond_br" => Br,
            "switch" => {
                let ty = self.ty(self.tables.ty(op.operands[0]))?;
                for case in attrs.array("case_values") {
                    data.args.push(self.constant(case, ty)?);
                }
                Switch
            }
            "return" => Ret,
            "resume" => Resume,
            "unreachable" => Unreachable,
            "landingpad" if data.args.iter().all(|clause| clause.is_constant()) => {
                let kind = |&clause| {
                    if matches!(self.tables.ty(clause), Type::Array(..)) {
                        ir::Clause::Filter
                    } else {
                        ir::Clause::Catch
                    }
                };
                LandingPad { cleanup: attrs.has("cleanup"), clauses: op.operands.iter().map(kind).collect() }
            }
            "landingpad" => {
                return Err(self.error(Code::LandingpadClauses, "a clause of a landingpad must be a constant".into()));
            }
            "call" | "invoke" => self.call(op, Some(attrs.text("callee")).filter(|_| !op.is_indirect_call()), data)?,
            "call_intrinsic" => self.call(op, Some(attrs.text("intrin")), data)?,
            _ if let Some(intrinsic) = name.strip_prefix("intr.") => self.intrinsic(op, intrinsic, data)?,
            _ => return Err(unsupported(self.span, &format!("`{}` here", op.name()))),
        })
    }

    fn access(&mut self, op: &Op, moved: crate::tree::Value, ordering: &str) -> Result<MemoryAccess> {
        let ty = self.sized(self.tables.ty(moved))?;
        let align = alignment(op).unwrap_or(self.module.types.layout(ty).align);
        Ok(MemoryAccess { align, ordering: op.attrs.text(ordering).parse().ok() })
    }

    fn intrinsic(&mut self, op: &Op, name: &str, data: &mut InstData) -> Result<ir::Op> {
        let mut name = format!("llvm.{}", name.replace("debug", ""));
        if name.starts_with("llvm.va") {
            name.insert("llvm.va".len(), '_');
        }
        for number in ["len", "bit"].into_iter().filter_map(|name| op.attrs.get(name)) {
            let ty = self.ty(number.ty().unwrap_or(&Type::Index))?;
            data.args.push(self.constant(number, ty)?);
        }
        let flags =
            ["is_int_min_poison", "is_zero_poison", "isVolatile"].into_iter().filter_map(|flag| op.attrs.int(flag));
        data.args.extend(flags.map(|flag| ir::Value::bool(flag != 0)));
        if Intrinsic::from_name(&name).is_none() {
            name += &self.suffixes(op);
        }
        self.call(op, Some(&name), data)
    }

    /// What an intrinsic's name says of its types: each that its results and operands have, once, but for truth values.
    fn suffixes(&self, op: &Op) -> String {
        fn mangled(ty: &Type) -> String {
            match ty {
                Type::Vector(shaped) => format!("v{}{}", ty.count().unwrap_or(1), mangled(&shaped.element)),
                Type::Ptr(space, _) => format!("p{space}"),
                _ => ty.to_string(),
            }
        }
        let mut types = Vec::new();
        for ty in op.results.iter().chain(&op.operands).map(|&value| self.tables.ty(value)) {
            let parts =
                if let Type::Struct(body) = ty { body.fields.clone().unwrap_or_default() } else { vec![ty.clone()] };
            for part in parts {
                if part != part.mask() && !types.contains(&part) {
                    types.push(part);
                }
            }
        }
        types.iter().map(|ty| format!(".{}", mangled(ty))).collect()
    }

    /// With no name, the callee is the first operand.
    fn call(&mut self, op: &Op, callee: Option<&str>, data: &mut InstData) -> Result<ir::Op> {
        let args = &op.operands[usize::from(callee.is_none())..];
        data.attrs = self.attributes(op, args.len())?;
        if let Some(intrinsic) = callee.and_then(Intrinsic::from_name) {
            return Ok(ir::Op::Intrinsic(intrinsic));
        }
        let signature = match op.attrs.ty("var_callee_type") {
            Some(variadic @ Type::LlvmFunction(_)) => self.ty(variadic)?,
            _ => {
                // Those behind the operands were attributes.
                let mut params = self.types(&self.tables.types(args))?;
                params.extend(data.args[op.operands.len()..].iter().map(|&arg| self.module.constant_type(arg)));
                self.module.types.function(data.ty, params)
            }
        };
        if let Some(name) = callee {
            if name.starts_with("llvm.coro.") {
                return Err(unsupported(
                    self.span,
                    &format!("`{name}`, which is no coroutine intrinsic that it knows"),
                ));
            }
            // Only an intrinsic may be called without a declaration. One of the program's own takes this one's place.
            if name.starts_with("llvm.") && self.module.find(name).is_none() {
                let header = Header::new(name, ir::Linkage::External, data.origin);
                self.module.define(ir::Function::new(header, signature, &self.module.types));
            }
            data.args.insert(view::Call::CALLEE, self.address(name)?);
        }
        Ok(Call(CallSite { signature, convention: convention(op), tail: op.attrs.text("TailCallKind").parse().ok() }))
    }
}
