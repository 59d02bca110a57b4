//! What may be called, and how: inline asm, intrinsics, and the types that only intrinsics can take.

use super::{Checker, globals};
use coroscope_ir::diag::{Code, Diagnostic};
use coroscope_ir::{CallSite, Inst, InstData, Intrinsic, Type, Types, Value};

/// How the names begin of the intrinsics outside our table that may be invoked.
const INVOKABLE: [&str; 6] =
    ["donothing", "seh.", "experimental.patchpoint", "experimental.gc.statepoint", "wasm.throw", "wasm.rethrow"];

/// Whether values of this type exist only for the compiler, so that no real function can take or return one.
pub(super) fn is_for_intrinsics(types: &Types, ty: Type) -> bool {
    ty == Type::TOKEN || types.is_target(ty, "metadata") || types.is_target(ty, "x86_amx")
}

impl Checker<'_> {
    /// `data` is the instruction as it would be if it were not opaque.
    pub(super) fn call(&mut self, inst: Inst, data: &InstData) {
        let mut operands = data.call_args();
        let problem = if let Some(call) = data.as_call() {
            // A bundle may name an intrinsic, as Objective-C's do.
            let bundled: usize = data.attrs.function().bundles().map(|(_, count)| count).sum();
            operands = &operands[..operands.len().saturating_sub(bundled)];
            self.call_problem(inst, data, call.site, call.callee)
        } else {
            let message = data.intrinsic().and_then(|intrinsic| self.intrinsic_problem(intrinsic, data));
            message.map(|message| self.error(Code::IntrinsicSignature, inst, message))
        };
        let mut symbols = operands.iter().filter_map(|operand| operand.as_global());
        let reserved = symbols.find_map(|symbol| globals::reserved_use(self.module, symbol, self.span(inst)));
        self.diagnostics.extend(problem.or(reserved));
    }

    fn call_problem(&self, inst: Inst, call: &InstData, site: CallSite, callee: Value) -> Option<Diagnostic> {
        let (types, function) = (&self.module.types, self.module.function_at(callee));
        let signature = types.signature(site.signature);
        let is_callbr = self.function[inst].opcode() == "callbr";
        let (code, message) = if site.convention.is_entry_point() {
            (
                Code::TypeMismatch,
                format!("only a GPU's driver can start `{}` code, so it cannot be called", site.convention),
            )
        } else if let Some(asm) = self.module.asm_at(callee) {
            let labels = if is_callbr { self.function[inst].targets.len() - 1 } else { 0 };
            let throws = (is_callbr && asm.may_unwind()).then(|| "the asm of a `callbr` cannot unwind".to_owned());
            (Code::InlineAsm, throws.or_else(|| self.asm_problem(asm, call, signature, labels))?)
        } else if let Some(function) = function
            && let Some(name) = function.name().strip_prefix("llvm.")
        {
            let message = if function.signature != site.signature {
                let (declared, called) = (self.name(function.signature), self.name(site.signature));
                format!("`{name}` is declared as {declared}, but this call's type is {called}")
            } else if call.is_invoke() && !INVOKABLE.iter().any(|start| name.starts_with(start)) {
                format!("`{name}` cannot throw, so it takes a `call` and not an `invoke`")
            } else {
                return None;
            };
            (Code::IntrinsicSignature, message)
        } else if is_callbr {
            (Code::InlineAsm, "`callbr` is for inline asm, which alone can jump to its labels".to_owned())
        } else if function.is_some_and(|function| function.signature == site.signature) {
            // Any such type is reported at the function.
            return None;
        } else {
            let params = signature.params.iter().filter(|&&ty| !types.is_target(ty, "x86_amx"));
            let &ty = params.chain([&signature.result]).find(|&&ty| is_for_intrinsics(types, ty))?;
            (Code::TypeMismatch, format!("only an intrinsic can take or return {}", self.name(ty)))
        };
        Some(self.error(code, inst, message))
    }

    /// What an intrinsic demands beyond its signature.
    fn intrinsic_problem(&self, intrinsic: Intrinsic, call: &InstData) -> Option<String> {
        let types = &self.module.types;
        let bits = types.int_bits(types.scalar(call.ty));
        let is_thread_local = |variable: Value| {
            let global = variable.as_global().map(|symbol| self.module.global(symbol));
            global.is_some_and(|global| global.is_none_or(|global| global.header().is_thread_local()))
        };
        let demand = match intrinsic {
            Intrinsic::Bswap if bits? % 16 != 0 => "an even number of bytes",
            Intrinsic::SCmp | Intrinsic::UCmp if bits? < 2 => "a result of at least two bits, for -1, 0 and 1",
            Intrinsic::VaStart if !types.signature(self.function.signature).variadic => {
                "a function whose parameters end in `...`"
            }
            _ if !is_thread_local(call.as_thread_local_address()?.variable) => "a `thread_local` variable",
            _ => return None,
        };
        Some(format!("`{}` needs {demand}", intrinsic.name()))
    }
}
