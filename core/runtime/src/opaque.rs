//! Decides what becomes of the [opaque](coroscope_ir::OpaqueOp) instructions of a program that is to run.
//!
//! An asm with no instructions and a hint to the processor run as nothing. Every other opaque instruction, each call of
//! an unknown intrinsic and all arithmetic on types such as `long double` becomes a [`OpaqueOp::Stop`], which is an
//! error only if the run gets there. Whatever only that instruction named is then not linked.

use super::linker::Linker;
use coroscope_ir::transform::tidy;
use coroscope_ir::*;
use coroscope_llvm::{label, type_name};

/// Hints for a loop that spins, and fences, which order nothing when one thread runs at a time.
const IDLE_INTRINSICS: &str = "x86.sse2.pause aarch64.hint arm.hint riscv.pause x86.sse2.mfence x86.sse2.lfence \
    x86.sse.sfence aarch64.isb aarch64.dmb aarch64.dsb arm.isb arm.dmb arm.dsb donothing";
/// The same in asm, without spaces. `rep nop` is x86's `pause`, and `or 27,27,27` is PowerPC's.
const IDLE_INSTRUCTIONS: &str = "pause yield nop rep repnop isb isbsy or27,27,27 mfence lfence sfence dmbish";
/// These give their first argument, and tell the optimiser something about it.
const TRANSPARENT_INTRINSICS: [&str; 5] = [
    "expect.with.probability.",
    "launder.invariant.group.",
    "strip.invariant.group.",
    "ptr.annotation.",
    "annotation.",
];

enum Meaning {
    /// Nothing happens but that values are passed on: to the result's members, and by stores to addresses.
    Idle { results: Vec<Value>, stores: Vec<(Value, Value)> },
    /// What cannot run.
    Unknown(String),
}

impl Linker {
    pub(super) fn lower_opaque(&mut self, function: &mut Function) {
        let found = function.placed().filter_map(|(block, inst)| Some((block, inst, self.meaning(function, inst)?)));
        let (mut patch, mut rewritten, mut lost_edges) = (Patch::default(), Vec::new(), false);
        for (block, inst, meaning) in found.collect::<Vec<_>>() {
            let InstData { ty, origin, targets, .. } = function[inst].clone();
            let mut b = Builder::new(&mut self.module, function, origin);
            let (op, result, last) = match meaning {
                Meaning::Idle { results, stores } => {
                    stores.into_iter().for_each(|(value, address)| b.store_aligned(value, address, 1));
                    let jump = targets.first().map(|&next| InstData::jump(next, origin));
                    (Op::Intrinsic(Intrinsic::DoNothing), packed(&mut b, ty, &results), jump)
                }
                Meaning::Unknown(what) => {
                    let stop = OpaqueOp::Stop(format!("coroscope cannot run {what}").into());
                    let end = targets.first().map(|_| InstData::new(Op::Unreachable, Type::VOID, [], origin));
                    (stop.into(), Value::Poison(ty), end)
                }
            };
            patch.insert_before(inst, b.take());
            patch.replace_uses(inst.into(), result);
            rewritten.push((inst, op));
            lost_edges |= last.map(|last| function.append(block, last)).is_some();
        }
        // Each instruction stays in its place, so that a breakpoint on its line is still met.
        for (inst, op) in rewritten {
            let InstData { origin, blame, begins, .. } = function[inst].clone();
            function[inst] = InstData { blame, begins, ..InstData::new(op, Type::VOID, [], origin) };
        }
        patch.apply(function);
        if lost_edges {
            tidy::unreachable_blocks(function);
        }
    }

    /// Nothing for an instruction that the engines can run.
    fn meaning(&self, function: &Function, inst: Inst) -> Option<Meaning> {
        let (module, data) = (&self.module, &function[inst]);
        let types = || data.args.iter().map(|&arg| module.type_of(function, arg)).chain([data.ty]);
        let unmodelled = || types().find(|&ty| is_unmodelled(&module.types, ty)).map(|ty| described(module, ty));
        let what = match data.view() {
            View::Call(call) => return self.meaning_of_call(function, data, call, unmodelled),
            View::Opaque(opaque) => match (opaque.op, &data.look_alike()) {
                (_, Some(plain)) if let Some(call) = plain.as_call() => {
                    let unknown = || Meaning::Unknown("`callbr`".into());
                    return self.meaning_of_call(function, data, call, unmodelled).or_else(|| Some(unknown()));
                }
                (_, Some(plain)) if let Some(alloca) = plain.as_alloca() => {
                    match data.flags.contains(Flags::INALLOCA) {
                        true => "`inalloca`".into(),
                        false => format!("`alloca` of {}", described(module, alloca.element)),
                    }
                }
                (OpaqueOp::Like(op), _) if let Some(ty) = unmodelled() => format!("`{}` with {ty}", op.keyword()),
                (OpaqueOp::Like(op), _) => format!("`{}` on a type of unknown size", op.keyword()),
                (OpaqueOp::AtomicRmw(update, _), _) => format!("`atomicrmw {update}`"),
                (OpaqueOp::Stop(_), _) => return None,
                (op, _) => format!("`{}`", op.keyword()),
            },
            View::Cast(cast) if cast.op == CastOp::BitCast => return None,
            View::Binary(_) | View::FNeg(_) | View::FCmp(_) | View::Cast(_) => {
                format!("`{}` with {}", data.opcode(), unmodelled()?)
            }
            _ => {
                let intrinsic =
                    data.intrinsic().filter(|it| !matches!(it.family(), Family::General | Family::Coroutine));
                format!("`llvm.{}` with {}", intrinsic?.name(), unmodelled()?)
            }
        };
        Some(Meaning::Unknown(what))
    }

    fn meaning_of_call(
        &self,
        function: &Function,
        data: &InstData,
        call: view::Call,
        unmodelled: impl Fn() -> Option<String>,
    ) -> Option<Meaning> {
        let module = &self.module;
        let idle = |results: &[Value]| Some(Meaning::Idle { results: results.to_vec(), stores: Vec::new() });
        if let Some((tag, _)) = data.attrs.function().bundles().next() {
            return Some(Meaning::Unknown(format!("a call with the operand bundle {tag}")));
        }
        if let Some(asm) = module.asm_at(call.callee) {
            let idle = is_idle(asm).then(|| passed_on(module, function, data, asm, call.arguments)).flatten();
            return Some(idle.unwrap_or_else(|| Meaning::Unknown("inline asm".into())));
        }
        if data.is_musttail() && module.types.signature(call.site.signature).variadic {
            return Some(Meaning::Unknown("a `musttail` call that passes variadic arguments on".into()));
        }
        let symbol = call.callee.as_global()?;
        let (name, global) = (module.symbol_name(symbol), module.global(symbol));
        let is_declared = !self.imports.contains_key(&symbol) && global.is_some_and(Global::is_declaration);
        let what = match name.strip_prefix("llvm.").filter(|_| is_declared) {
            Some(name) if data.ty == Type::VOID && IDLE_INTRINSICS.split(' ').any(|it| it == name) => return idle(&[]),
            Some(name)
                if let Some(&first) = call.arguments.first().filter(|&&it| module.type_of(function, it) == data.ty)
                    && TRANSPARENT_INTRINSICS.iter().any(|it| name.starts_with(it))
                    && !module.types.is_aggregate(data.ty) =>
            {
                return idle(&[first]);
            }
            Some(_) => format!("the intrinsic `{name}`"),
            // The library would take a `long double` for something else, if it has the function at all.
            None if is_declared || self.imports.contains_key(&symbol) => {
                let ty = unmodelled()?;
                format!("`{}` with {ty}", label(module, name).trim_start_matches('@'))
            }
            None => return None,
        };
        Some(Meaning::Unknown(what))
    }

    /// Makes an `ifunc` a function that stops the run. Its resolver would ask the processor what it can do.
    pub(super) fn lower_ifunc(&mut self, symbol: Symbol) {
        let Some(Global::Alias(alias)) = self.module.global(symbol).filter(|_| !self.imports.contains_key(&symbol))
        else {
            return;
        };
        if alias.is_ifunc && matches!(self.module.types[alias.ty], TypeData::Function(_)) {
            let message =
                format!("coroscope cannot run `{}`, which is an `ifunc`", label(&self.module, &alias.header.name));
            let mut function = Function::new(alias.header.clone(), alias.ty, &self.module.types);
            let entry = function.append_block("entry", Origin::default());
            for op in [OpaqueOp::Stop(message.into()).into(), Op::Unreachable] {
                function.append(entry, InstData::new(op, Type::VOID, [], Origin::default()));
            }
            self.module.set(symbol, Some(function.into()));
        }
    }
}

/// Whether this is a number that the engines can only copy, or a vector of such numbers.
fn is_unmodelled(types: &Types, ty: Type) -> bool {
    matches!(types[types.scalar(ty)], TypeData::OtherFloat(_) | TypeData::HugeInt(_))
}

fn described(module: &Module, ty: Type) -> String {
    let is_long_double = module.types[ty] == TypeData::OtherFloat(FloatFormat::X86);
    if is_long_double { "`long double` (`x86_fp80`)".into() } else { format!("`{}`", type_name(module, ty)) }
}

/// Whether the asm has only comments and hints.
fn is_idle(asm: &InlineAsm) -> bool {
    let text = String::from_utf8_lossy(&asm.template).to_ascii_lowercase().replace([' ', '\t'], "");
    let is_comment =
        |it: &str| it.starts_with('#') || it.starts_with("//") || (it.starts_with("/*") && it.ends_with("*/"));
    let mut instructions = text.lines().flat_map(|line| line.split(';').take_while(|it| !is_comment(it)));
    instructions.all(|it| it.is_empty() || IDLE_INSTRUCTIONS.split(' ').any(|idle| idle == it))
}

/// What an asm that does nothing leaves in its outputs: each holds the input that is tied to it by its number, so
/// `"=r,0"` gives its argument. Nothing if a result has no such input, and so is whatever a register held.
fn passed_on(
    module: &Module,
    function: &Function,
    data: &InstData,
    asm: &InlineAsm,
    arguments: &[Value],
) -> Option<Meaning> {
    let (mut arguments, mut outputs) = (arguments.iter().copied(), Vec::new());
    for constraint in asm.constraints.split(',').filter(|it| !it.is_empty() && !it.starts_with(['~', '!'])) {
        if let Some(output) = constraint.strip_prefix('=') {
            // An output in memory has its address among the arguments.
            outputs.push((if output.contains('*') { Some(arguments.next()?) } else { None }, None));
        } else if let (input, Some(tied)) =
            (arguments.next()?, constraint.split('|').find_map(|it| it.parse::<usize>().ok()))
        {
            outputs.get_mut(tied)?.1 = Some(input);
        }
    }
    let stores: Vec<_> = outputs.iter().filter_map(|&(address, input)| input.zip(address)).collect();
    let results: Vec<_> =
        outputs.iter().filter(|(address, _)| address.is_none()).map(|&(_, input)| input).collect::<Option<_>>()?;
    let (types, wanted) = (&module.types, module.types.unpacked(data.ty));
    // A `bool` goes in as an `i1`, and comes out as an `i8`.
    let fits = |given, wanted| given == wanted || (types.is_int(given) && types.is_int(wanted));
    let all_fit = results.len() == wanted.len()
        && results.iter().zip(wanted).all(|(&result, wanted)| fits(module.type_of(function, result), wanted));
    let are_addresses = stores.iter().all(|&(_, address)| module.types.is_pointer(module.type_of(function, address)));
    (are_addresses && all_fit).then_some(Meaning::Idle { results, stores })
}

/// The value of type `ty` that these results make: a struct of them, or the only one.
fn packed(b: &mut Builder, ty: Type, results: &[Value]) -> Value {
    let mut whole = Value::Poison(ty);
    for (index, (&result, member)) in (0..).zip(results.iter().zip(b.module.types.unpacked(ty))) {
        let result = b.resize("", result, member);
        if member == ty {
            return result;
        }
        whole = b.inst("", Op::InsertValue([index].into()), ty, [whole, result]).into();
    }
    whole
}
