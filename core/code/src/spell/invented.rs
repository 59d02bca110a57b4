//! Invents a name for a variable that has none in the source, from what it holds: `frame`, `awaited`, `size_result`.

use super::Speller;
use super::code::MENTION;
use crate::names::{identifier, words};
use crate::tree::{Expr, Step, Tree, Var};
use crate::types::Ty;
use coroscope_ir::{AttrKind, Function, Intrinsic, Op, Type};
use cranelift_entity::EntityRef;

/// The words of which Clang makes the names of values that it has no name for.
const MEANINGLESS: [&str; 14] = [
    "call",
    "ref",
    "agg",
    "tmp",
    "conv",
    "coerce",
    "dive",
    "cond",
    "loaded",
    "retval",
    "exn",
    "arrayidx",
    "arraydecay",
    "unnamed",
];

impl Speller<'_> {
    pub(super) fn invented_name(&self, function: &Function, tree: &Tree, var: Var, assignments: &[&Step]) -> String {
        let (types, variable) = (self.types, &tree.variables[var]);
        let catalog = types.printer.catalog;
        let own = catalog
            .clone_named(function.name())
            .map(|(coroutine, _)| coroutine.symbol)
            .or(types.printer.module.symbol_named(function.name()));
        let pointee = if variable.is_object {
            Some(self.variables[var].ty.clone())
        } else {
            types.pointee(&self.variables[var].ty)
        };
        match pointee.clone() {
            Some(Ty::Frame(Some(coroutine))) if Some(coroutine) == own && variable.frame.is_some() => {
                return "frame".into();
            }
            Some(frame @ Ty::Frame(Some(_))) => {
                return types.name(&frame).replacen(
                    "_frame",
                    if variable.is_object { "_on_stack" } else { "_handle" },
                    1,
                );
            }
            _ if self.variables[var].ty == Ty::Exception => return "exception".into(),
            _ if self.variables[var].is_reference && function.attrs.param(var.index()).has(AttrKind::StructRet) => {
                return "result".into();
            }
            _ => {}
        }
        if let Some(name) = variable.source.and_then(|source| types.name_by_role(source)) {
            return name;
        }
        let ir_name = variable.value.map_or("", |value| function.value_name(value));
        if let Some(name) = self.piece_of_frame(ir_name) {
            return name;
        }
        // Clang names a parameter as the source does, and adds a suffix to the bytes of a struct.
        if types.info.describes_cpp && var < tree.exception && !ir_name.is_empty() {
            return identifier(ir_name.split('.').next().unwrap_or(ir_name));
        }
        let mut known = words(ir_name);
        known.retain(|word| !MEANINGLESS.contains(word));
        // Clang names a value after its instruction: `add`, `cmp`.
        let value = assignments.first().map(|step| &step.value);
        let is_computed = types.info.describes_cpp
            && matches!(value.and_then(|it| it.op()), Some(Op::Binary(_) | Op::ICmp(_) | Op::FCmp(_) | Op::Cast(_)));
        let is_destroy_flag = var < tree.exception && variable.ty == Type::I1 && catalog.is_coro;
        let name = match value {
            _ if is_destroy_flag && matches!(known[..], [] | ["arg"]) => "destroy".into(),
            Some(it) if it.is(Intrinsic::CoroId) => "id".into(),
            Some(it) if it.is(Intrinsic::CoroBegin) => "handle".into(),
            Some(it) if it.is(Intrinsic::CoroSave) => "saved".into(),
            Some(it) if it.is(Intrinsic::CoroFree) => "memory".into(),
            Some(call) if self.callee_name(call).as_deref() == Some("get_return_object") => "result".into(),
            Some(call) if self.callee_name(call).as_deref() == Some("await_resume") => "awaited".into(),
            Some(call) if self.callee_name(call).as_deref() == Some("__cxa_allocate_exception") => "object".into(),
            _ if !known.is_empty() && !is_computed => known.join("_"),
            Some(call)
                if let Some(callee) =
                    self.callee_name(call).filter(|it| !it.is_empty() && !it.starts_with("operator")) =>
            {
                format!("{}_result", callee.split('<').next().unwrap_or_default())
            }
            _ if variable.is_object => "temporary".into(),
            _ if matches!(pointee, Some(Ty::Frame(_) | Ty::FrameWith(_))) => "other".into(),
            Some(load) if let (Some(member), [_]) = (self.loaded_member(load), assignments) => member,
            _ if variable.ty == Type::I1 => "condition".into(),
            _ if types.ir().is_pointer(variable.ty) && !types.is_class(&self.variables[var].ty) => "pointer".into(),
            _ => "value".into(),
        };
        let name = identifier(&name);
        let is_handle = types.printer.input.find(&name).is_some_and(|it| catalog.has_frame(it))
            && types.ir().is_pointer(variable.ty);
        if catalog.scope.has(&name) { name + if is_handle { "_handle" } else { "_result" } } else { name }
    }

    /// `sroa` takes an elided frame apart, and calls the piece at byte 24 of `fib`'s frame `fib.frame.at24`.
    fn piece_of_frame(&self, ir_name: &str) -> Option<String> {
        let (coroutine, offset) = ir_name.split_once(".frame.at")?;
        let offset: u64 = offset.split('.').next()?.parse().ok()?;
        let coroutine = self.types.printer.input.find(coroutine)?;
        let members = self.types.members(&Ty::Frame(Some(coroutine)));
        let [member] = &members
            [members.partition_point(|it| it.offset < offset)..members.partition_point(|it| it.offset <= offset)]
        else {
            return None;
        };
        let stem = &self.types.printer.catalog.frame(coroutine)?.name;
        Some(identifier(&format!("{} {}", stem.replacen("_frame", "", 1), member.name)))
    }

    /// A copy of a member is named after that, but so that it is not taken for the member itself.
    fn loaded_member(&self, load: &Expr) -> Option<String> {
        let text = matches!(load.op(), Some(Op::Load(_))).then(|| self.expr(load).text)?;
        let name = text.trim_end_matches(MENTION).rsplit_once(['.', '>', MENTION[1]])?.1;
        let name = name.trim_start_matches("_M_").trim_end_matches('_');
        (!name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || it == '_')).then(|| format!("{name}_copy"))
    }
}
