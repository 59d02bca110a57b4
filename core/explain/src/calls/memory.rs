//! How many bytes a call of a coroutine takes, and from where.

use super::Allocates;
use super::sites::{Instance, Site};
use super::why::Reasons;
use coroscope_driver::Language;
use coroscope_ir::analysis::{Uses, coroutine_id, graph, is_alloca};
use coroscope_ir::diag::count;
use coroscope_ir::frame::{Frame, Home};
use coroscope_ir::{Function, Inst, InstData, Intrinsic, Module, Symbol, Type, Value};
use coroscope_passes::{Choice, Lowering};
use rustc_hash::FxHashMap;

pub struct Memory<'a> {
    input: &'a Module,
    reasons: Reasons<'a>,
    frames: FxHashMap<Symbol, &'a Frame>,
    /// For each switch coroutine, the function that it asks for the memory of its frame.
    allocators: FxHashMap<Symbol, Symbol>,
    /// By the coroutine's async function pointer.
    context_sizes: FxHashMap<Symbol, u64>,
    /// The calls of `malloc` with a constant size, by where they start. Coro makes one for a handle, at the call.
    mallocs: FxHashMap<u32, u64>,
}

/// What one call does about memory.
pub struct Cost {
    pub allocates: Allocates,
    pub bytes: u64,
    /// What follows the coroutine's name in a sentence: "allocates 40 bytes with `malloc`".
    pub predicate: String,
}

impl<'a> Memory<'a> {
    pub fn new(input: &'a Module, lowering: &'a Lowering, reasons: Reasons<'a>) -> Memory<'a> {
        let (frames, allocators, context_sizes, mallocs) = Default::default();
        let mut memory = Memory { input, reasons, frames, allocators, context_sizes, mallocs };
        for decision in lowering.decisions() {
            match &decision.choice {
                Choice::Frame(frame) => {
                    let allocator = input.function(decision.function).and_then(|coroutine| allocator(coroutine));
                    memory.allocators.extend(allocator.map(|allocator| (decision.function, allocator)));
                    memory.frames.insert(decision.function, frame);
                }
                Choice::ContextSize { pointer, size } => _ = memory.context_sizes.insert(*pointer, (*size).into()),
                _ => {}
            }
        }
        let malloc = input.find("malloc").map(Value::Global);
        for (_, data) in input.definitions().flat_map(|(_, function)| function.instructions()) {
            if let Some(call) = data.as_call().filter(|call| Some(call.callee) == malloc) {
                let size = call.arguments.first().and_then(|size| size.as_int());
                memory.mallocs.extend(size.map(|size| (input.span(data.origin).start, size as u64)));
            }
        }
        memory
    }

    /// There is none for a coroutine that was never split.
    pub fn frame_size(&self, coroutine: Symbol) -> Option<u64> {
        Some(self.frames.get(&coroutine)?.size)
    }

    /// The cost of a call of one of these switch coroutines, if its frame is not elided.
    pub fn of_switch(&self, coroutines: &[Symbol]) -> Option<Cost> {
        let sizes = || coroutines.iter().filter_map(|&coroutine| self.frame_size(coroutine));
        let (least, bytes) = (sizes().min()?, sizes().max()?);
        let amount = if least == bytes { in_bytes(bytes) } else { format!("{least} to {bytes} bytes") };
        let mut allocators: Vec<String> =
            coroutines.iter().filter_map(|it| self.allocators.get(it)).map(|&it| self.allocator_name(it)).collect();
        allocators.dedup();
        Some(if allocators.is_empty() {
            let predicate = format!("keeps its frame of {amount} in the memory that it gives to `coro.begin`");
            Cost { allocates: Allocates::Unknown, bytes: 0, predicate }
        } else {
            let predicate = format!("allocates {amount} with {}", allocators.join(" or "));
            Cost { allocates: Allocates::Yes, bytes, predicate }
        })
    }

    /// The cost of a call under the other ABIs, where the caller provides memory and no pass changes that.
    pub fn of_lent(&self, site: &Site) -> Option<Cost> {
        let instance = &site.instances[0];
        let (frame, coroutine) =
            (self.frames.get(&instance.coroutines[0])?, self.input.function(instance.coroutines[0])?);
        let id = &coroutine[coroutine_id(coroutine)?.0];
        let (lent, lent_bytes, parameter) = match id.as_coro_id_async() {
            Some(id) => ("context", *self.context_sizes.get(&id.function_pointer.as_global()?)?, id.context()),
            None => ("buffer", id.as_coro_id_retcon()?.size.as_int()? as u64, id.as_coro_id_retcon()?.buffer),
        };
        let (its_frame, lent) =
            (format!("its frame of {}", in_bytes(frame.size)), format!("a {lent} of {}", in_bytes(lent_bytes)));
        let caller = self.reasons.name(instance.caller);
        let mut heap = Vec::new();
        if let (Home::Allocated { .. }, Some(id)) = (frame.home, id.as_coro_id_retcon()) {
            let allocator = self.allocator_name(id.alloc.as_global()?);
            heap.push((frame.size, format!("with {allocator} for its frame, which does not fit {lent}")));
        }
        let is_coro = self.reasons.language() == Language::Coro;
        let lender = self.lender(instance, parameter);
        let handle = self.mallocs.get(&site.span.start).copied().filter(|_| is_coro);
        match (&lender, handle) {
            (Lender::Call(_), _) if is_coro && id.is(Intrinsic::CoroIdAsync) => {
                heap.push((lent_bytes, format!("with `malloc` for a context, which holds {its_frame}")));
                heap.extend(handle.map(|bytes| (bytes, "for its handle".into())));
            }
            (_, Some(bytes)) if heap.is_empty() => {
                heap.push((bytes, format!("with `malloc` for its handle, which holds {its_frame} in {lent}")));
            }
            (_, handle) => heap.extend(handle.map(|bytes| (bytes, "for its handle".into()))),
        }
        let (allocates, predicate) = match lender {
            _ if !heap.is_empty() => {
                let parts: Vec<_> = heap.iter().map(|(bytes, what)| format!("{} {what}", in_bytes(*bytes))).collect();
                (Allocates::Yes, format!("allocates {}", parts.join(", and ")))
            }
            Lender::Local => {
                (Allocates::No, format!("does not allocate: {its_frame} fits {lent}, a local of {caller}"))
            }
            Lender::Malloc(size) => {
                let predicate = format!("keeps {its_frame} in {lent}, which {caller} allocates with `@malloc`");
                return Some(Cost { allocates: Allocates::Yes, bytes: size.unwrap_or(lent_bytes), predicate });
            }
            Lender::Call(function) => (
                Allocates::Unknown,
                format!("keeps {its_frame} in {lent}, which comes from {}", self.reasons.name(function)),
            ),
            Lender::Unknown => (Allocates::Unknown, format!("keeps {its_frame} in {lent}, which {caller} provides")),
        };
        Some(Cost { allocates, bytes: heap.iter().map(|(bytes, _)| bytes).sum(), predicate })
    }

    /// Where the caller gets the memory that it passes as the coroutine's `parameter`.
    fn lender(&self, instance: &Instance, parameter: Value) -> Lender {
        let (Some(caller), Value::Param(index)) = (self.input.function(instance.caller), parameter) else {
            return Lender::Unknown;
        };
        let call = &caller[instance.inst];
        let arguments = match call.as_coro_suspend_async() {
            // If the coroutine is among the arguments, they are those of a dispatcher, in an order of its own.
            Some(suspend) if suspend.arguments.contains(&Value::Global(instance.coroutines[0])) => &[],
            Some(suspend) => suspend.arguments,
            None => call.call_args(),
        };
        let memory = arguments.get(index as usize).and_then(|&memory| caller.without_casts(memory).as_inst());
        let Some(memory) = memory else { return Lender::Unknown };
        let is_beside_call = || {
            let mut blocks = caller.order.iter().map(|&block| &caller[block].insts);
            blocks.find(|insts| insts.contains(&memory)).is_some_and(|insts| insts.contains(&instance.inst))
        };
        match caller[memory].callee().and_then(Value::as_global) {
            _ if is_alloca(caller, memory.into()) => Lender::Local,
            Some(callee) if Some(callee) == self.input.find("malloc") && is_beside_call() => Lender::Malloc(
                caller[memory].call_args().first().and_then(|size| size.as_int()).map(|size| size as u64),
            ),
            callee => callee.map_or(Lender::Unknown, Lender::Call),
        }
    }

    fn allocator_name(&self, allocator: Symbol) -> String {
        match self.reasons.name(allocator) {
            name if name.contains("::operator new") => "the promise's own `operator new`".into(),
            name if name.contains("operator new") => "`operator new`".into(),
            name => name,
        }
    }
}

enum Lender {
    Local,
    /// A call of `malloc` in the same block, with its size if that is a constant.
    Malloc(Option<u64>),
    Call(Symbol),
    Unknown,
}

/// The function that turns a switch coroutine's `coro.size`, or a number that is worked out from it, into a pointer.
fn allocator(coroutine: &Function) -> Option<Symbol> {
    allocation(coroutine)?.callee()?.as_global()
}

/// The call of that function.
pub fn allocation(coroutine: &Function) -> Option<&InstData> {
    let uses = Uses::new(coroutine);
    let users =
        |inst: Inst| uses.of(inst).iter().map(|used| used.inst).filter(move |_| coroutine[inst].ty != Type::PTR);
    let from_size = graph::reachable(coroutine.calls_of(Intrinsic::CoroSize), users);
    let allocates = |data: &InstData| data.callee().and_then(Value::as_global).is_some() && data.ty == Type::PTR;
    from_size.into_iter().map(|inst| &coroutine[inst]).find(|data| allocates(data))
}

fn in_bytes(bytes: u64) -> String {
    count(bytes as usize, "byte")
}
