//! The one table of attributes, which serves LLVM IR and MLIR alike.
//!
//! Under the places where it may stand, a row gives an attribute's keyword, what follows the keyword, the types that it
//! fits and what it means. Behind `=>`, a promise that a run can break says what a compiler may do because of it.

/// What is written after an attribute's keyword.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Unit,
    Int,
    Type,
    /// A syntax of its own in parentheses, as in `memory(argmem: read)`.
    Special,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Function,
    Result,
    Param,
}

impl Place {
    pub fn words(self) -> &'static str {
        match self {
            Place::Function => "a function",
            Place::Result => "a result",
            Place::Param => "a parameter",
        }
    }
}

/// The types of value that an attribute can describe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fits {
    Any,
    Pointer,
    Integer,
    Float,
}

impl Fits {
    pub fn words(self) -> &'static str {
        match self {
            Fits::Any => "a value of any type",
            Fits::Pointer => "a pointer",
            Fits::Integer => "an integer",
            Fits::Float => "a floating-point number",
        }
    }
}

macro_rules! attributes {
    ($([$($place:ident)*] $rows:tt)*) => { attributes!(@rows $(&[$(Place::$place),*], $rows)*); };
    (@rows $($places:expr, {
        $($variant:ident $keyword:literal $kind:ident $fits:ident $meaning:literal $(=> $licence:literal)?;)*
    })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum AttrKind {
            /// `"key"` or `"key"="value"`, which any tool may add anywhere.
            Custom,
            /// An operand bundle of a call. LLVM writes it behind the attributes.
            Bundle,
            $($($variant,)*)*
        }

        impl AttrKind {
            /// Every attribute that has a keyword.
            pub const ALL: &[AttrKind] = &[$($(AttrKind::$variant,)*)*];

            pub fn from_keyword(keyword: &str) -> Option<AttrKind> {
                match keyword { $($($keyword => Some(AttrKind::$variant),)*)* _ => None }
            }

            pub fn meaning(self) -> &'static str {
                match self {
                    AttrKind::Custom => "A setting for some other tool.",
                    AttrKind::Bundle => "Further operands of a call, for the code generator.",
                    $($(AttrKind::$variant => $meaning,)*)*
                }
            }

            /// What a compiler may do because of this promise, if it is one that a run can break.
            pub fn licence(self) -> Option<&'static str> {
                let licence = match self {
                    AttrKind::Custom | AttrKind::Bundle => "",
                    $($(AttrKind::$variant => concat!($($licence)?),)*)*
                };
                (!licence.is_empty()).then_some(licence)
            }

            fn row(self) -> (&'static str, ValueKind, Fits, &'static [Place]) {
                match self {
                    AttrKind::Custom => {
                        ("", ValueKind::Unit, Fits::Any, &[Place::Function, Place::Result, Place::Param])
                    }
                    AttrKind::Bundle => ("", ValueKind::Unit, Fits::Any, &[Place::Function]),
                    $($(AttrKind::$variant => ($keyword, ValueKind::$kind, Fits::$fits, $places),)*)*
                }
            }
        }
    };
}

attributes! {
    [Result Param] {
        Align "align" Int Pointer "The address is a multiple of this many bytes; any other becomes poison."
            => "An optimiser may take the low bits of the address to be zero, and use instructions that need them so.";
        Dereferenceable "dereferenceable" Int Pointer
            "This many bytes can be read through the pointer without a fault."
            => "An optimiser may read those bytes early, even ahead of the test that guards the read.";
        DereferenceableOrNull "dereferenceable_or_null" Int Pointer
            "The pointer is null, or this many bytes can be read through it."
            => "Once it knows that the pointer is not null, an optimiser may read those bytes early.";
        NoAlias "noalias" Unit Pointer
            "Memory that changes during the call, if reached through this pointer, is reached through no other. \
             A result points to new memory."
            => "An optimiser may keep that memory in a register, and reorder its accesses with those through \
                other pointers.";
        NonNull "nonnull" Unit Pointer "The pointer is not null; a null one becomes poison."
            => "An optimiser may remove every test of the pointer for null.";
        NoUndef "noundef" Unit Any "Every bit is defined: undef or poison here is undefined behaviour."
            => "An optimiser may remove, as unreachable, a path on which the value is undef or poison.";
        SignExt "signext" Unit Integer "The integer is widened to a register by copying its sign."
            => "The code that receives the integer may use the whole register without widening it again.";
        ZeroExt "zeroext" Unit Integer "The integer is widened to a register with zeros."
            => "The code that receives the integer may use the whole register without widening it again.";
        NoExt "noext" Unit Integer "The integer is not widened, so the rest of its register means nothing.";
        InReg "inreg" Unit Any "The value is passed in a way that the target chooses, usually in a register."
            => "The code that receives the value may look for it in a register and not on the stack.";
        Range "range" Special Integer
            "The integer is at least the first bound and below the second; any other becomes poison."
            => "An optimiser may decide comparisons from the range, and remove the branches for other values.";
        NoFpClass "nofpclass" Special Float
            "The number is of none of these classes, such as NaN or infinity; one that is becomes poison."
            => "An optimiser may remove every test for those classes.";
    }
    [Param] {
        ByVal "byval" Type Pointer "The callee gets a copy of what this points to."
            => "The code generator may pass the bytes themselves on the stack, and no pointer at all.";
        ByRef "byref" Type Pointer "The argument is passed in memory, with no copy."
            => "An optimiser may read the whole argument early, even where the program would not.";
        StructRet "sret" Type Pointer "Points to where the callee puts the structure that it returns."
            => "The code generator may pass the pointer in a register of its own, and not as an ordinary argument.";
        InAlloca "inalloca" Type Pointer "Points to arguments that the caller has built in place on the stack."
            => "The callee may look for its arguments on top of the stack, and release them.";
        ElementType "elementtype" Type Pointer
            "The type that the pointer points to, for an intrinsic or inline assembly that must know.";
        Captures "captures" Special Pointer
            "What the callee may capture of the pointer: its address, or the right to use it after the call. \
             With none, it does not escape."
            => "An optimiser may assume that no later code reaches the memory through a copy that the callee kept.";
        ReadNone "readnone" Unit Pointer "Nothing is read or written through this pointer."
            => "If the callee has no other way to that memory, an optimiser may move the caller's loads and stores \
                of it past the call.";
        ReadOnly "readonly" Unit Pointer "Nothing is written through this pointer."
            => "If the callee has no other way to that memory, an optimiser may reuse a value that it loaded from \
                there before the call.";
        WriteOnly "writeonly" Unit Pointer "What the memory held before the call is not read through this pointer."
            => "An optimiser may remove a store before the call that only the callee would have read.";
        Writable "writable" Unit Pointer
            "The bytes that are dereferenceable may be written on entry, even where the program would not.";
        Initializes "initializes" Special Pointer
            "The callee writes these bytes before it reads them, and before it returns."
            => "An optimiser may remove the caller's stores to those bytes before the call.";
        DeadOnUnwind "dead_on_unwind" Unit Pointer
            "If the call throws, the caller does not read what was written through this pointer."
            => "An optimiser may remove a store that would be seen only after an exception.";
        DeadOnReturn "dead_on_return" Unit Pointer
            "Once the call returns or throws, the caller does not read what was written through this pointer."
            => "An optimiser may remove a store that only the caller would have seen.";
        Returned "returned" Unit Any "The function returns this argument."
            => "An optimiser may use the argument in place of the call's result.";
        ImmArg "immarg" Unit Any "The argument of this intrinsic must be a number that is written out in the call.";
        Nest "nest" Unit Pointer "The link from a nested function to the frame around it."
            => "The code generator may pass the pointer in a register of its own, and not as an ordinary argument.";
        SwiftSelf "swiftself" Unit Any "Swift's self or closure context, in a register of its own."
            => "The code generator may pass the value in a register of its own, and not as an ordinary argument.";
        SwiftAsync "swiftasync" Unit Any "The async context, in a register of its own."
            => "The code generator may pass the value in a register of its own, and not as an ordinary argument.";
        SwiftError "swifterror" Unit Pointer "Swift's error slot, which looks like memory and is really a register."
            => "The code generator may pass what the slot holds in a register, and no pointer at all.";
        AllocAlign "allocalign" Unit Integer "The result is null or a multiple of this argument."
            => "An optimiser may take the low bits of the result to be zero.";
        AllocPtr "allocptr" Unit Pointer "The block that this allocator frees or resizes.";
    }
    [Function Param] {
        NoFree "nofree" Unit Any
            "A function frees no memory that existed before the call. Of a parameter: the callee does not free it."
            => "An optimiser may assume that memory which it could read before the call can still be read after.";
        Preallocated "preallocated" Type Pointer
            "Points to an argument that the caller has built in room from llvm.call.preallocated.arg.";
    }
    [Function Result Param] {
        AlignStack "alignstack" Int Any
            "A function aligns its stack to this many bytes. Of a value: the alignment of its slot on the stack.";
    }
    [Function] {
        PresplitCoroutine "presplitcoroutine" Unit Any
            "A coroutine that is not split yet. No inliner may touch it, and coro-split removes the mark.";
        CoroElideSafe "coro_elide_safe" Unit Any
            "The coroutine that this call starts ends before its caller, so its frame may lie in the caller's.";
        CoroOnlyDestroyWhenComplete "coro_only_destroy_when_complete" Unit Any
            "The coroutine is destroyed only once it has reached its final suspend.";
        AlwaysInline "alwaysinline" Unit Any "Inline this wherever that can be done, whatever it costs.";
        NoInline "noinline" Unit Any "Never inline this.";
        InlineHint "inlinehint" Unit Any "The source asked for inlining, which the inliner may take as a hint.";
        OptNone "optnone" Unit Any "Most passes skip this function. Clang adds it at -O0.";
        OptSize "optsize" Unit Any "Prefer small code to fast code.";
        MinSize "minsize" Unit Any "Make the code as small as can be.";
        OptDebug "optdebug" Unit Any "Prefer code that is easy to debug.";
        OptForFuzzing "optforfuzzing" Unit Any "Keep the branches that guide a fuzzer.";
        NoUnwind "nounwind" Unit Any "No exception leaves this, so a call of it needs no landing pad."
            => "An optimiser may remove the handlers and the clean-up code around its calls.";
        NoReturn "noreturn" Unit Any "Never returns, though it may throw."
            => "An optimiser may remove all code that follows a call of it.";
        WillReturn "willreturn" Unit Any "Always comes back, by returning or by throwing."
            => "An optimiser may remove a call that has no other effect, without asking whether it ends.";
        MustProgress "mustprogress" Unit Any "An endless loop here that does nothing visible is undefined behaviour.";
        NoRecurse "norecurse" Unit Any
            "Is never called while a call of it is under way, whether directly or through others."
            => "An optimiser may assume that only one call of it is under way, and turn a global into a local.";
        NoSync "nosync" Unit Any "Does not synchronise with another thread.";
        NoCallback "nocallback" Unit Any "Comes back to the caller's module only by returning or throwing.";
        NoMerge "nomerge" Unit Any "Calls of this are not merged, so each keeps its place in the source.";
        NoDuplicate "noduplicate" Unit Any "A call of this may not be copied.";
        Memory "memory" Special Any "Which memory this may read and write."
            => "An optimiser may move loads and stores past a call, merge two calls, or remove one whose result is \
                unused.";
        UwTable "uwtable" Special Any "Gets an entry in the unwind tables, even if no exception passes it.";
        AllocSize "allocsize" Special Any
            "Returns null, or at least as many bytes as this argument says, or as the product of these two. \
             Arguments count from 0."
            => "An optimiser may take that for the size of the object, and decide bounds checks from it.";
        AllocKind "allockind" Special Any "What kind of allocator this is: one that allocates, resizes or frees.";
        VScaleRange "vscale_range" Special Any "The bounds on vscale, the factor in the length of scalable vectors.";
        Builtin "builtin" Unit Any "The optimiser may treat this call as the library's own, and even remove it.";
        NoBuiltin "nobuiltin" Unit Any "The optimiser must not take this for the library function of the same name.";
        Speculatable "speculatable" Unit Any "Has no effect and cannot fail, so it may be run early.";
        Cold "cold" Unit Any "Rarely called.";
        Hot "hot" Unit Any "Often called.";
        Convergent "convergent" Unit Any "Threads of a GPU call this together, so it may not move into a branch.";
        NoDivergenceSource "nodivergencesource" Unit Any
            "Threads of a GPU that pass the same arguments get the same result.";
        HybridPatchable "hybrid_patchable" Unit Any "On Arm64EC, is called through a thunk that x64 code can patch.";
        Naked "naked" Unit Any "Gets no prologue and no epilogue.";
        ReturnsTwice "returns_twice" Unit Any "May return a second time, as setjmp does.";
        NoCreateUndefOrPoison "nocreateundeforpoison" Unit Any
            "Gives a defined result whenever its arguments are defined.";
        NonLazyBind "nonlazybind" Unit Any "Is linked when the program is loaded, not at the first call.";
        NoRedZone "noredzone" Unit Any "Uses no memory below the stack pointer.";
        NoImplicitFloat "noimplicitfloat" Unit Any "Uses floating-point registers only where its instructions do.";
        NoProfile "noprofile" Unit Any
            "Gets no profiling counters, and is inlined only where the caller has this attribute too.";
        SkipProfile "skipprofile" Unit Any "Gets no profiling counters.";
        NoCfCheck "nocf_check" Unit Any "Is left out of the processor's control-flow checks.";
        NullPointerIsValid "null_pointer_is_valid" Unit Any "Address 0 is ordinary memory here.";
        StrictFp "strictfp" Unit Any "Floating-point rounding modes and exceptions matter here.";
        JumpTable "jumptable" Unit Any "Its address is that of an entry in a table of jumps.";
        Ssp "ssp" Unit Any "Guards the stack with a canary if it holds a large character array.";
        SspReq "sspreq" Unit Any "Always guards the stack with a canary.";
        SspStrong "sspstrong" Unit Any
            "Guards the stack with a canary if it holds an array, or a local whose address is taken.";
        SafeStack "safestack" Unit Any "Keeps locals that might overflow on a separate stack.";
        ShadowCallStack "shadowcallstack" Unit Any "Keeps its return address on a separate stack.";
        SanitizeAddress "sanitize_address" Unit Any "Is checked by AddressSanitizer.";
        SanitizeHwAddress "sanitize_hwaddress" Unit Any "Is checked by AddressSanitizer, with tagged pointers.";
        SanitizeMemory "sanitize_memory" Unit Any "Is checked by MemorySanitizer.";
        SanitizeThread "sanitize_thread" Unit Any "Is checked by ThreadSanitizer.";
        SanitizeMemTag "sanitize_memtag" Unit Any "Its locals are checked by the processor's memory tags.";
        SanitizeType "sanitize_type" Unit Any "Is checked by TypeSanitizer.";
        SanitizeNumericalStability "sanitize_numerical_stability" Unit Any
            "Is checked by NumericalStabilitySanitizer.";
        SanitizeAllocToken "sanitize_alloc_token" Unit Any "Its allocations pass a token to the allocator.";
        SanitizeRealtime "sanitize_realtime" Unit Any "Is checked by RealtimeSanitizer, and must not block.";
        SanitizeRealtimeBlocking "sanitize_realtime_blocking" Unit Any "Counts as blocking to RealtimeSanitizer.";
        FnRetThunkExtern "fn_ret_thunk_extern" Unit Any "Returns by a jump to a thunk that is defined elsewhere.";
        NoSanitizeCoverage "nosanitize_coverage" Unit Any "Gets no coverage counters.";
        NoSanitizeBounds "nosanitize_bounds" Unit Any "Gets no bounds checks.";
        DisableSanitizerInstrumentation "disable_sanitizer_instrumentation" Unit Any
            "No sanitizer adds anything to this.";
        SpeculativeLoadHardening "speculative_load_hardening" Unit Any
            "Its loads are hardened against speculative execution.";
    }
}

impl AttrKind {
    pub fn keyword(self) -> &'static str {
        self.row().0
    }

    pub fn value_kind(self) -> ValueKind {
        self.row().1
    }

    pub fn fits(self) -> Fits {
        self.row().2
    }

    pub fn places(self) -> &'static [Place] {
        self.row().3
    }

    /// Its places as a phrase, such as "a result or a parameter".
    pub fn place_words(self) -> String {
        self.places().iter().map(|place| place.words()).collect::<Vec<_>>().join(" or ")
    }

    /// The types that it fits as a phrase, such as "a pointer". `None` if it describes only functions.
    pub fn type_words(self) -> Option<&'static str> {
        match self {
            AttrKind::Align => Some("a pointer or a vector of pointers"),
            AttrKind::Range => Some("an integer or a vector of integers"),
            _ => (self.places() != [Place::Function]).then(|| self.fits().words()),
        }
    }
}
