//! The intrinsics that coroscope understands, in one table: name, type, effects and meaning.
//!
//! They are operations, not functions: no module declares them, and the printer writes the declarations. Any other
//! `llvm.*` name is kept as an ordinary declared function, which lowers but cannot run.

/// A result or parameter type in an intrinsic's signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Void,
    Token,
    Ptr,
    I1,
    I8,
    I32,
    /// Types that the call chooses. Each adds a suffix to the name, such as `.i64`. Arithmetic takes vectors too.
    AnyInt,
    AnyFloat,
    AnyPtr,
    Any,
    /// The last type that the call chose.
    Same,
    /// The type of that vector's lanes.
    Lane,
    /// `{ T, i1 }` of the type that the call chose.
    WithOverflow,
    /// Any further arguments.
    Rest,
}

impl Shape {
    pub fn is_overloaded(self) -> bool {
        matches!(self, Shape::AnyInt | Shape::AnyFloat | Shape::AnyPtr | Shape::Any)
    }
}

/// What a pass must assume that a call does, besides giving its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effects {
    /// Nothing.
    Pure,
    /// It reads memory or the stack pointer, and changes nothing.
    Reads,
    /// It may write memory, or it marks a place for a later pass, so it stays even if its result is unused.
    Acts,
    /// It runs the program's own code, which may do anything, and may throw.
    Calls,
}

/// The sections of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// `llvm.coro.*`, of which none is left after the lowering.
    Coroutine,
    /// Memory, the stack, and hints.
    General,
    /// Arithmetic on integers.
    Integer,
    /// Arithmetic on floating-point numbers.
    Float,
    /// `llvm.vector.reduce.*`, which make one number of all the lanes of a vector.
    Reduction,
}

macro_rules! intrinsics {
    ($($family:ident {
        $($variant:ident $name:literal $result:ident($($param:ident),*) $effects:ident $meaning:literal;)*
    })*) => {
        /// The variants have no order, so that nothing can come to depend on where a row stands in the table.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Intrinsic { $($(#[doc = $meaning] $variant,)*)* }

        impl Intrinsic {
            /// Every intrinsic, in the order of the table.
            pub const ALL: &[Intrinsic] = &[$($(Intrinsic::$variant,)*)*];

            /// The name without `llvm.` and without type suffixes.
            pub fn name(self) -> &'static str {
                match self { $($(Intrinsic::$variant => $name,)*)* }
            }

            pub fn meaning(self) -> &'static str {
                match self { $($(Intrinsic::$variant => $meaning,)*)* }
            }

            pub fn signature(self) -> (Shape, &'static [Shape]) {
                match self { $($(Intrinsic::$variant => (Shape::$result, &[$(Shape::$param),*]),)*)* }
            }

            pub fn effects(self) -> Effects {
                match self { $($(Intrinsic::$variant => Effects::$effects,)*)* }
            }

            pub fn family(self) -> Family {
                match self { $($(Intrinsic::$variant)|* => Family::$family,)* }
            }

            fn from_exact_name(name: &str) -> Option<Intrinsic> {
                match name { $($($name => Some(Intrinsic::$variant),)*)* _ => None }
            }
        }
    };
}

intrinsics! {
    Coroutine {
        CoroId "coro.id" Token(I32, Ptr, Ptr, Ptr) Acts
            "Makes this function a switch coroutine, and names its promise.";
        CoroIdRetcon "coro.id.retcon" Token(I32, I32, Ptr, Ptr, Ptr, Ptr) Acts
            "Makes this function a coroutine that returns a continuation at each suspend.";
        CoroIdRetconOnce "coro.id.retcon.once" Token(I32, I32, Ptr, Ptr, Ptr, Ptr) Acts
            "Makes this function a coroutine that suspends once and returns a continuation.";
        CoroIdAsync "coro.id.async" Token(I32, I32, I32, Ptr) Acts
            "Makes this function an async coroutine, whose frame lies in a context from its caller.";
        CoroAlloc "coro.alloc" I1(Token) Acts
            "Whether the frame needs memory of its own. It does unless it was elided.";
        CoroBegin "coro.begin" Ptr(Token, Ptr) Acts "Sets up the frame, and gives the coroutine's handle.";
        CoroSize "coro.size" AnyInt() Pure "The frame's size in bytes, known once the coroutine is split.";
        CoroAlign "coro.align" AnyInt() Pure "The frame's alignment, known once the coroutine is split.";
        CoroFrame "coro.frame" Ptr() Acts "The handle of the coroutine that this code is in.";
        CoroFree "coro.free" Ptr(Token, Ptr) Acts "The frame's memory to free, or null if it was elided.";
        CoroSave "coro.save" Token(Ptr) Acts
            "From here on the coroutine counts as suspended, and others may resume it.";
        CoroSuspend "coro.suspend" I8(Token, I1) Acts "Gives -1 as it suspends, 0 when resumed and 1 when destroyed.";
        CoroSuspendRetcon "coro.suspend.retcon" Any(Rest) Acts
            "Returns a continuation and these values; gives the arguments that the continuation is called with.";
        CoroSuspendAsync "coro.suspend.async" Any(I32, Ptr, Ptr, Rest) Acts
            "Leaves by a tail call; gives the arguments that the resume function is called with.";
        CoroAwaitSuspendVoid "coro.await.suspend.void" Void(Ptr, Ptr, Ptr) Calls "Calls an awaiter's await_suspend.";
        CoroAwaitSuspendBool "coro.await.suspend.bool" I1(Ptr, Ptr, Ptr) Calls
            "Calls an awaiter's await_suspend, which says whether to suspend after all.";
        CoroAwaitSuspendHandle "coro.await.suspend.handle" Void(Ptr, Ptr, Ptr) Calls
            "Calls an awaiter's await_suspend, and transfers to the coroutine that it returns.";
        CoroEnd "coro.end" Void(Ptr, I1, Token) Acts "Where a resumed coroutine returns to whoever resumed it.";
        CoroEndAsync "coro.end.async" Void(Ptr, I1, Rest) Acts
            "Ends an async coroutine, by a tail call if one is given.";
        CoroEndResults "coro.end.results" Token(Rest) Acts "The values that a retcon.once continuation returns.";
        CoroIsInRamp "coro.is_in_ramp" I1() Acts "True until the coroutine is first resumed or destroyed.";
        CoroResume "coro.resume" Void(Ptr) Calls "Runs a suspended switch coroutine until it suspends again.";
        CoroDestroy "coro.destroy" Void(Ptr) Calls "Runs the clean-up path of a suspended switch coroutine.";
        CoroDone "coro.done" I1(Ptr) Acts "Whether a switch coroutine stands at its final suspend.";
        CoroPromise "coro.promise" Ptr(Ptr, I32, I1) Acts "Goes from a handle to its promise, or back.";
        CoroNoop "coro.noop" Ptr() Acts "The handle of a coroutine that does nothing when resumed or destroyed.";
        CoroSubfnAddr "coro.subfn.addr" Ptr(Ptr, I8) Reads "A frame's resume function (0) or destroy function (1).";
        CoroPrepareRetcon "coro.prepare.retcon" Ptr(Ptr) Acts
            "Its argument, hidden from the inliner until that is split.";
        CoroPrepareAsync "coro.prepare.async" Ptr(Ptr) Acts
            "Its argument, hidden from the inliner until that is split.";
        CoroAllocaAlloc "coro.alloca.alloc" Token(AnyInt, I32) Acts
            "Reserves memory whose size is known only at run time.";
        CoroAllocaGet "coro.alloca.get" Ptr(Token) Acts "The address of what coro.alloca.alloc reserved.";
        CoroAllocaFree "coro.alloca.free" Void(Token) Acts "Gives back what coro.alloca.alloc reserved.";
        CoroAsyncResume "coro.async.resume" Ptr() Acts
            "The function that will continue this coroutine after a suspend.";
        CoroAsyncContextAlloc "coro.async.context.alloc" Ptr(Ptr, Ptr) Acts
            "Allocates a context of the size that an async function pointer asks for.";
        CoroAsyncContextDealloc "coro.async.context.dealloc" Void(Ptr) Acts
            "Frees a context from coro.async.context.alloc.";
        CoroAsyncSizeReplace "coro.async.size.replace" Void(Ptr, Ptr) Acts
            "Gives the first async function pointer the context size of the second.";
    }

    General {
        LifetimeStart "lifetime.start" Void(AnyPtr) Acts "The local is in use from here on, and holds nothing yet.";
        LifetimeEnd "lifetime.end" Void(AnyPtr) Acts "The local's contents are not needed from here on.";
        Memcpy "memcpy" Void(AnyPtr, AnyPtr, AnyInt, I1) Acts "Copies bytes between places that do not overlap.";
        Memmove "memmove" Void(AnyPtr, AnyPtr, AnyInt, I1) Acts "Copies bytes between places that may overlap.";
        Memset "memset" Void(AnyPtr, I8, AnyInt, I1) Acts "Fills memory with one byte.";
        StackSave "stacksave" AnyPtr() Reads "The stack pointer.";
        StackRestore "stackrestore" Void(AnyPtr) Acts "Frees every alloca made since the stacksave.";
        VaStart "va_start" Void(AnyPtr) Acts "Points a va_list at the first variadic argument.";
        VaCopy "va_copy" Void(AnyPtr, Same) Acts "Copies a va_list.";
        VaEnd "va_end" Void(AnyPtr) Acts "Ends the use of a va_list.";
        ThreadLocalAddress "threadlocal.address" AnyPtr(Same) Acts "This thread's copy of a variable.";
        EhTypeidFor "eh.typeid.for" I32(AnyPtr) Pure "The selector that a landingpad gives for this type.";
        Expect "expect" AnyInt(Same, Same) Pure "Its first argument, with a hint of the likely value.";
        Assume "assume" Void(I1) Acts "Promises that the condition holds.";
        IsConstant "is.constant" I1(Any) Acts
            "Whether the argument is known to be constant. Here it never is, so that all stages agree.";
        ObjectSize "objectsize" AnyInt(AnyPtr, I1, I1, I1) Acts
            "The bytes left in an object, as far as they are known.";
        Trap "trap" Void() Acts "Stops the program.";
        DoNothing "donothing" Void() Pure "Does nothing.";
    }

    Integer {
        Abs "abs" AnyInt(Same, I1) Pure "The absolute value.";
        SMax "smax" AnyInt(Same, Same) Pure "The greater, as signed numbers.";
        SMin "smin" AnyInt(Same, Same) Pure "The lesser, as signed numbers.";
        UMax "umax" AnyInt(Same, Same) Pure "The greater, as unsigned numbers.";
        UMin "umin" AnyInt(Same, Same) Pure "The lesser, as unsigned numbers.";
        Ctlz "ctlz" AnyInt(Same, I1) Pure "The number of leading zero bits.";
        Cttz "cttz" AnyInt(Same, I1) Pure "The number of trailing zero bits.";
        Ctpop "ctpop" AnyInt(Same) Pure "The number of one bits.";
        Bswap "bswap" AnyInt(Same) Pure "The bytes in reverse order.";
        BitReverse "bitreverse" AnyInt(Same) Pure "The bits in reverse order.";
        SCmp "scmp" AnyInt(AnyInt, Same) Pure "-1, 0 or 1 for less, equal or greater, as signed numbers.";
        UCmp "ucmp" AnyInt(AnyInt, Same) Pure "-1, 0 or 1 for less, equal or greater, as unsigned numbers.";
        SAddSat "sadd.sat" AnyInt(Same, Same) Pure "The signed sum, or the nearest number that fits.";
        UAddSat "uadd.sat" AnyInt(Same, Same) Pure "The unsigned sum, or the nearest number that fits.";
        SSubSat "ssub.sat" AnyInt(Same, Same) Pure "The signed difference, or the nearest number that fits.";
        USubSat "usub.sat" AnyInt(Same, Same) Pure "The unsigned difference, or 0 if that is negative.";
        SShlSat "sshl.sat" AnyInt(Same, Same) Pure "A signed number shifted left, or the nearest number that fits.";
        UShlSat "ushl.sat" AnyInt(Same, Same) Pure "An unsigned number shifted left, or the nearest number that fits.";
        Fshl "fshl" AnyInt(Same, Same, Same) Pure "The high half of two joined values, shifted left.";
        Fshr "fshr" AnyInt(Same, Same, Same) Pure "The low half of two joined values, shifted right.";
        SAddWithOverflow "sadd.with.overflow" WithOverflow(AnyInt, Same) Pure
            "The signed sum, and whether it overflowed.";
        UAddWithOverflow "uadd.with.overflow" WithOverflow(AnyInt, Same) Pure
            "The unsigned sum, and whether it overflowed.";
        SSubWithOverflow "ssub.with.overflow" WithOverflow(AnyInt, Same) Pure
            "The signed difference, and whether it overflowed.";
        USubWithOverflow "usub.with.overflow" WithOverflow(AnyInt, Same) Pure
            "The unsigned difference, and whether it overflowed.";
        SMulWithOverflow "smul.with.overflow" WithOverflow(AnyInt, Same) Pure
            "The signed product, and whether it overflowed.";
        UMulWithOverflow "umul.with.overflow" WithOverflow(AnyInt, Same) Pure
            "The unsigned product, and whether it overflowed.";
    }

    Float {
        FMulAdd "fmuladd" AnyFloat(Same, Same, Same) Pure "a * b + c, which coroscope rounds after each step.";
        FAbs "fabs" AnyFloat(Same) Pure "The absolute value.";
        CopySign "copysign" AnyFloat(Same, Same) Pure "The first value with the sign of the second.";
        MinNum "minnum" AnyFloat(Same, Same) Pure "The lesser, ignoring a NaN.";
        MaxNum "maxnum" AnyFloat(Same, Same) Pure "The greater, ignoring a NaN.";
        Minimum "minimum" AnyFloat(Same, Same) Pure "The lesser, or a NaN if either is one.";
        Maximum "maximum" AnyFloat(Same, Same) Pure "The greater, or a NaN if either is one.";
        Floor "floor" AnyFloat(Same) Pure "Rounds down.";
        Ceil "ceil" AnyFloat(Same) Pure "Rounds up.";
        Trunc "trunc" AnyFloat(Same) Pure "Rounds towards zero.";
        Rint "rint" AnyFloat(Same) Pure "Rounds to the nearest integer, and halves to an even one.";
        Round "round" AnyFloat(Same) Pure "Rounds to the nearest integer, and halves away from zero.";
        Sqrt "sqrt" AnyFloat(Same) Pure "The square root.";
        Pow "pow" AnyFloat(Same, Same) Pure "The first value to the power of the second.";
        Exp "exp" AnyFloat(Same) Pure "e to this power.";
        Exp2 "exp2" AnyFloat(Same) Pure "2 to this power.";
        Log "log" AnyFloat(Same) Pure "The natural logarithm.";
        Log2 "log2" AnyFloat(Same) Pure "The logarithm to base 2.";
        Log10 "log10" AnyFloat(Same) Pure "The logarithm to base 10.";
        Sin "sin" AnyFloat(Same) Pure "The sine.";
        Cos "cos" AnyFloat(Same) Pure "The cosine.";
        Tan "tan" AnyFloat(Same) Pure "The tangent.";
        FpToSiSat "fptosi.sat" AnyInt(AnyFloat) Pure "Rounds towards zero, to a signed integer that fits. A NaN is 0.";
        FpToUiSat "fptoui.sat" AnyInt(AnyFloat) Pure
            "Rounds towards zero, to an unsigned integer that fits. A NaN is 0.";
    }

    Reduction {
        ReduceAdd "vector.reduce.add" Lane(AnyInt) Pure "The sum of the lanes.";
        ReduceMul "vector.reduce.mul" Lane(AnyInt) Pure "The product of the lanes.";
        ReduceAnd "vector.reduce.and" Lane(AnyInt) Pure "The bitwise and of the lanes.";
        ReduceOr "vector.reduce.or" Lane(AnyInt) Pure "The bitwise or of the lanes.";
        ReduceXor "vector.reduce.xor" Lane(AnyInt) Pure "The exclusive or of the lanes.";
        ReduceSMax "vector.reduce.smax" Lane(AnyInt) Pure "The greatest lane, as signed numbers.";
        ReduceSMin "vector.reduce.smin" Lane(AnyInt) Pure "The least lane, as signed numbers.";
        ReduceUMax "vector.reduce.umax" Lane(AnyInt) Pure "The greatest lane, as unsigned numbers.";
        ReduceUMin "vector.reduce.umin" Lane(AnyInt) Pure "The least lane, as unsigned numbers.";
        ReduceFAdd "vector.reduce.fadd" Lane(Lane, AnyFloat) Pure "The first value plus each lane in turn.";
        ReduceFMul "vector.reduce.fmul" Lane(Lane, AnyFloat) Pure "The first value times each lane in turn.";
        ReduceFMax "vector.reduce.fmax" Lane(AnyFloat) Pure "The greatest lane, ignoring a NaN.";
        ReduceFMin "vector.reduce.fmin" Lane(AnyFloat) Pure "The least lane, ignoring a NaN.";
        ReduceFMaximum "vector.reduce.fmaximum" Lane(AnyFloat) Pure "The greatest lane, or a NaN if there is one.";
        ReduceFMinimum "vector.reduce.fminimum" Lane(AnyFloat) Pure "The least lane, or a NaN if there is one.";
    }
}

impl Intrinsic {
    /// The intrinsic that a function name such as `llvm.memcpy.p0.p0.i64` stands for.
    pub fn from_name(name: &str) -> Option<Intrinsic> {
        // On scalable vectors and on integers of over 128 bits, even a known intrinsic is opaque, as is `expect` on
        // any vector.
        let is_huge = |suffix: &str| {
            suffix.rsplit_once('i').is_some_and(|(_, bits)| bits.parse().is_ok_and(|bits: u32| bits > 128))
        };
        let is_opaque =
            |name: &str| name.contains(".nxv") || name.starts_with("expect.v") || name.split('.').any(is_huge);
        let name = name.strip_prefix("llvm.").filter(|name| !is_opaque(name))?;
        Intrinsic::from_exact_name(name).or_else(|| {
            let with_suffix = name
                .rmatch_indices('.')
                .find_map(|(dot, _)| Some((Intrinsic::from_exact_name(&name[..dot])?, &name[dot + 1..])));
            let (intrinsic, suffix) = with_suffix?;
            let (result, params) = intrinsic.signature();
            // Every type suffix has a digit in it, bar that of void; a longer name such as `memcpy.element` has none.
            let first = suffix.split('.').next()?;
            let is_type = result == Shape::Any || first == "inline" || first.contains(|c: char| c.is_ascii_digit());
            (is_type && (result.is_overloaded() || params.iter().any(|p| p.is_overloaded()))).then_some(intrinsic)
        })
    }

    pub fn is_coroutine(self) -> bool {
        self.family() == Family::Coroutine
    }

    pub fn is_coro_id(self) -> bool {
        matches!(
            self,
            Intrinsic::CoroId | Intrinsic::CoroIdRetcon | Intrinsic::CoroIdRetconOnce | Intrinsic::CoroIdAsync
        )
    }

    pub fn is_suspend(self) -> bool {
        matches!(self, Intrinsic::CoroSuspend | Intrinsic::CoroSuspendRetcon | Intrinsic::CoroSuspendAsync)
    }

    pub fn is_await_suspend(self) -> bool {
        use Intrinsic::*;
        matches!(self, CoroAwaitSuspendVoid | CoroAwaitSuspendBool | CoroAwaitSuspendHandle)
    }

    pub fn is_coro_end(self) -> bool {
        matches!(self, Intrinsic::CoroEnd | Intrinsic::CoroEndAsync)
    }

    pub fn is_lifetime_marker(self) -> bool {
        matches!(self, Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd)
    }

    /// Whether it runs the program's own code, and so may be invoked.
    pub fn may_unwind(self) -> bool {
        self.effects() == Effects::Calls
    }

    /// Whether a call must stay even if nothing uses its result.
    pub fn has_side_effects(self) -> bool {
        !matches!(self.effects(), Effects::Pure | Effects::Reads)
    }
}
