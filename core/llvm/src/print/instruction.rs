//! A function's blocks and instructions.

use super::Printer;
use super::names::{Locals, identifier};
use super::operand::{Mangled, Shown, separated};
use coroscope_ir::*;
use std::fmt::{self, Display, Write};

/// Displays the operands of one function's instructions.
#[derive(Clone, Copy)]
struct Operands<'a> {
    module: &'a Module,
    function: &'a Function,
    locals: &'a Locals,
}

impl Operands<'_> {
    fn bare(self, value: Value) -> impl Display {
        fmt::from_fn(move |f| match value {
            Value::Param(index) => write!(f, "%{}", identifier(self.locals.param(index as usize))),
            Value::Inst(inst) => write!(f, "%{}", identifier(self.locals.inst(inst))),
            constant => Shown(self.module, constant).fmt(f),
        })
    }

    fn ty(self, value: Value) -> impl Display {
        Shown(self.module, self.module.type_of(self.function, value))
    }

    fn typed(self, value: Value) -> impl Display {
        fmt::from_fn(move |f| write!(f, "{} {}", self.ty(value), self.bare(value)))
    }

    fn all_typed(self, values: &[Value]) -> impl Display {
        separated(values.iter().map(move |&value| self.typed(value)))
    }

    fn block(self, block: Block) -> impl Display {
        fmt::from_fn(move |f| write!(f, "%{}", identifier(self.locals.block(block))))
    }
}

impl Printer<'_> {
    pub(super) fn body(&mut self, function: &Function, locals: &Locals) -> fmt::Result {
        let operands = Operands { module: self.module, function, locals };
        for &block in &function.order {
            write!(self.text, "{}:", identifier(locals.block(block)))?;
            self.end_line(function[block].origin);
            for &inst in &function[block].insts {
                self.text.push_str("  ");
                if function[inst].ty != Type::VOID {
                    write!(self.text, "{} = ", operands.bare(inst.into()))?;
                }
                self.instruction(&function[inst], operands)?;
                self.end_line(function[inst].origin);
            }
        }
        Ok(())
    }

    fn instruction(&mut self, data: &InstData, operands: Operands) -> fmt::Result {
        if let Op::Call(CallSite { tail: Some(tail), .. }) = data.op {
            write!(self.text, "{} ", tail.keyword())?;
        }
        self.text.push_str(data.opcode());
        if let Op::Load(MemoryAccess { ordering: Some(_), .. }) | Op::Store(MemoryAccess { ordering: Some(_), .. }) =
            data.op
        {
            self.text.push_str(" atomic");
        }
        data.flags.words().try_for_each(|word| write!(self.text, " {word}"))?;
        self.operands(data, operands)
    }

    /// All that follows the opcode and the flags.
    fn operands(&mut self, data: &InstData, operands: Operands) -> fmt::Result {
        let (all, ty) = (operands.all_typed(&data.args), self.show(data.ty));
        let pair = |left, right| fmt::from_fn(move |f| write!(f, "{}, {}", operands.typed(left), operands.bare(right)));
        let ordering = |access: MemoryAccess| {
            access.ordering.map(|ordering| format!(" {}", ordering.keyword())).unwrap_or_default()
        };
        let out = &mut self.text;
        match data.view() {
            View::Binary(binary) => write!(out, " {}", pair(binary.left, binary.right)),
            View::ICmp(icmp) => write!(out, " {} {}", icmp.predicate.keyword(), pair(icmp.left, icmp.right)),
            View::FCmp(fcmp) => write!(out, " {} {}", fcmp.predicate.keyword(), pair(fcmp.left, fcmp.right)),
            View::Cast(_) => write!(out, " {all} to {ty}"),
            View::Phi(_) => {
                let entry = |(from, value)| {
                    fmt::from_fn(move |f| write!(f, "[ {}, {} ]", operands.bare(value), operands.block(from)))
                };
                write!(out, " {ty} {}", separated(data.incoming().map(entry)))
            }
            View::ExtractValue(view::ExtractValue { indices, .. })
            | View::InsertValue(view::InsertValue { indices, .. }) => {
                write!(out, " {all}, {}", separated(indices.iter()))
            }
            View::Alloca(alloca) => self.alloca(data, alloca, operands),
            View::Load(view::Load { access, .. }) => {
                write!(out, " {ty}, {all}{}, align {}", ordering(access), access.align)
            }
            View::Store(view::Store { access, .. }) => {
                write!(out, " {all}{}, align {}", ordering(access), access.align)
            }
            View::AtomicRmw(view::AtomicRmw { op, access, .. }) => {
                write!(out, " {} {all}{}, align {}", op.keyword(), ordering(access), access.align)
            }
            View::CmpXchg(view::CmpXchg { access, failure, .. }) => {
                write!(out, " {all}{} {}, align {}", ordering(access), failure.keyword(), access.align)
            }
            View::Fence(ordering) => write!(out, " {}", ordering.keyword()),
            View::Gep(gep) => write!(out, " {}, {all}", Shown(operands.module, gep.element)),
            View::LandingPad(pad) => {
                write!(out, " {ty}{}", if pad.cleanup { " cleanup" } else { "" })?;
                let mut clauses = pad.clauses.iter().zip(pad.values);
                clauses.try_for_each(|(clause, &value)| write!(out, " {} {}", clause.keyword(), operands.typed(value)))
            }
            View::Jump(jump) => write!(out, " label {}", operands.block(jump.target)),
            View::Branch(view::Branch { if_true, if_false, .. }) => {
                write!(out, " {all}, label {}, label {}", operands.block(if_true), operands.block(if_false))
            }
            View::Switch(switch) => self.switch(switch, data.origin, operands),
            View::Ret(view::Ret { value: None }) => write!(out, " void"),
            View::Unreachable => Ok(()),
            View::Opaque(opaque) => match (opaque.op, data.look_alike(), opaque.blocks) {
                (_, Some(plain), []) => self.operands(&plain, operands),
                (_, Some(call), [next, others @ ..]) => {
                    self.call(&call, operands)?;
                    let others = separated(others.iter().map(|&other| format!("label {}", operands.block(other))));
                    write!(self.text, " to label {} [{others}]", operands.block(*next))
                }
                (&OpaqueOp::AtomicRmw(word, access), ..) => {
                    write!(out, " {word} {all}{}, align {}", ordering(access), access.align)
                }
                (OpaqueOp::Stop(message), ..) => write!(out, " ; {message}"),
                _ => write!(out, " {all}, {ty}"),
            },
            _ if data.is_call() => self.call(data, operands),
            // `fneg`, `freeze`, `select`, `ret`, `resume` and the instructions on lanes only list their operands.
            _ => write!(out, " {all}"),
        }
    }

    fn alloca(&mut self, data: &InstData, alloca: view::Alloca, operands: Operands) -> fmt::Result {
        let view::Alloca { element, count, align } = alloca;
        write!(self.text, " {}", self.show(element))?;
        if count.as_int() != Some(1) {
            write!(self.text, ", {}", operands.typed(count))?;
        }
        write!(self.text, ", align {align}")?;
        if let TypeData::Pointer { space: space @ 1.. } = self.module.types[data.ty] {
            write!(self.text, ", addrspace({space})")?;
        }
        if data.flags.contains(Flags::OUTSIDE_FRAME) {
            self.text.push_str(", !coro.outside.frame !{}");
        }
        Ok(())
    }

    fn switch(&mut self, switch: view::Switch, origin: Origin, operands: Operands) -> fmt::Result {
        write!(self.text, " {}, label {} [", operands.typed(switch.value), operands.block(switch.default))?;
        for (case, target) in switch.cases() {
            self.end_line(origin);
            write!(self.text, "    {}, label {}", operands.typed(case), operands.block(target))?;
        }
        self.end_line(origin);
        write!(self.text, "  ]")
    }

    fn call(&mut self, data: &InstData, operands: Operands) -> fmt::Result {
        self.text.push(' ');
        match data.as_call() {
            Some(view::Call { site, callee, .. }) => {
                self.convention_and_result(site.convention, &data.attrs)?;
                let ty = if self.module.types.signature(site.signature).variadic { site.signature } else { data.ty };
                write!(self.text, "{} {}", self.show(ty), operands.bare(callee))?;
            }
            None => {
                self.convention_and_result(Convention::Ccc, &data.attrs)?;
                self.intrinsic_callee(data, operands)?;
            }
        }
        let argument = |(index, &arg)| {
            let attributes = Shown(operands.module, data.attrs.param(index));
            fmt::from_fn(move |f| write!(f, "{}{attributes} {}", operands.ty(arg), operands.bare(arg)))
        };
        let bundles = data.attrs.function().bundles();
        let bundled: usize = bundles.clone().map(|(_, count)| count).sum();
        let (arguments, mut bundled) = data.call_args().split_at(data.call_args().len().saturating_sub(bundled));
        write!(self.text, "({}", separated(arguments.iter().enumerate().map(argument)))?;
        if data.is_musttail() && self.module.types.signature(operands.function.signature).variadic {
            self.text.push_str(if arguments.is_empty() { "..." } else { ", ..." });
        }
        self.text.push(')');
        self.function_attributes(data.attrs.function())?;
        let bundle = |(tag, count)| Some(format!("{tag}({})", operands.all_typed(bundled.split_off(..count)?)));
        let bundles: Vec<_> = bundles.filter_map(bundle).collect();
        if !bundles.is_empty() {
            write!(self.text, " [ {} ]", bundles.join(", "))?;
        }
        match data.as_invoke() {
            Some(view::Invoke { normal, unwind }) => {
                write!(self.text, " to label {} unwind label {}", operands.block(normal), operands.block(unwind))
            }
            None => Ok(()),
        }
    }

    /// Writes the type and name of the intrinsic, which follow from the call, and notes its declaration.
    fn intrinsic_callee(&mut self, data: &InstData, operands: Operands) -> fmt::Result {
        let Some(intrinsic) = data.intrinsic() else { return Ok(()) };
        let (result, params) = intrinsic.signature();
        let given = data.args.iter().map(|&arg| self.module.type_of(operands.function, arg));
        let mut name = format!("llvm.{}", intrinsic.name());
        for (_, ty) in [(&result, data.ty)]
            .into_iter()
            .chain(params.iter().zip(given.clone()))
            .filter(|(shape, _)| shape.is_overloaded())
        {
            write!(name, ".{}", self.show(Mangled(ty)))?;
        }
        let is_variadic = params.last() == Some(&Shape::Rest);
        let fixed = given.take(params.len() - usize::from(is_variadic)).map(|ty| self.show(ty).to_string());
        let list = fixed.chain(is_variadic.then(|| "...".to_owned())).collect::<Vec<_>>().join(", ");
        let (ty, name) = (self.show(data.ty), identifier(&name));
        self.intrinsics.insert(format!("declare {ty} @{name}({list})"));
        if is_variadic { write!(self.text, "{ty} ({list}) @{name}") } else { write!(self.text, "{ty} @{name}") }
    }
}
