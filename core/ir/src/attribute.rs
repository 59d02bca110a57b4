//! Attributes, and the one table that says what each takes, where it may stand, which types it fits and what it means.

use super::{Name, Type};
use crate::diag::Span;
use std::rc::Rc;

/// What is written after an attribute's keyword.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    Unit,
    Int,
    Type,
    /// Text in parentheses that we pass on as it is.
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Function,
    Result,
    Param,
}

/// The types of value that an attribute can describe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fits {
    Any,
    Pointer,
    Integer,
    Float,
}

macro_rules! attributes {
    ($([$($place:ident)*] $rows:tt)*) => { attributes!(@rows $(&[$(Place::$place),*], $rows)*); };
    (@rows $($places:expr, { $($variant:ident $keyword:literal $kind:ident $fits:ident $meaning:literal;)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum AttrKind {
            /// `"key"` or `"key"="value"`, which any tool may add anywhere.
            Custom,
            /// An operand bundle of a call. LLVM writes it behind the attributes.
            Bundle,
            $($($variant,)*)*
        }

        impl AttrKind {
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

            fn row(self) -> (&'static str, ValueKind, Fits, &'static [Place]) {
                match self {
                    AttrKind::Custom => ("", ValueKind::Unit, Fits::Any, &[Place::Function, Place::Result, Place::Param]),
                    AttrKind::Bundle => ("", ValueKind::Unit, Fits::Any, &[Place::Function]),
                    $($(AttrKind::$variant => ($keyword, ValueKind::$kind, Fits::$fits, $places),)*)*
                }
            }
        }
    };
}

attributes! {
    [Result Param] {
        Align "align" Int Pointer "The pointer is a multiple of this many bytes.";
        Dereferenceable "dereferenceable" Int Pointer
            "This many bytes can be read through the pointer without a fault.";
        DereferenceableOrNull "dereferenceable_or_null" Int Pointer
            "The pointer is null, or this many bytes can be read through it.";
        NoAlias "noalias" Unit Pointer
            "While the call lasts, what is changed through this pointer is reached through no other. Of a result: new memory.";
        NonNull "nonnull" Unit Pointer "The pointer is not null; a null one becomes poison.";
        NoUndef "noundef" Unit Any "Every bit is defined: to pass undef or poison here is undefined behaviour.";
        SignExt "signext" Unit Integer "The integer is widened to a register by copying its sign.";
        ZeroExt "zeroext" Unit Integer "The integer is widened to a register with zeros.";
        NoExt "noext" Unit Integer "The integer is not widened, so the rest of its register means nothing.";
        InReg "inreg" Unit Any "Asks the target to pass this in a register.";
        Range "range" Text Integer "The integer lies in this range; any other becomes poison.";
        NoFpClass "nofpclass" Text Float "The number is of none of these classes, such as NaN or infinity.";
    }
    [Param] {
        ByVal "byval" Type Pointer "The callee gets a copy of what this points to.";
        ByRef "byref" Type Pointer "The argument is passed in memory, with no copy.";
        StructRet "sret" Type Pointer "Points to where the callee puts the structure that it returns.";
        InAlloca "inalloca" Type Pointer "Points to arguments that the caller has built in place on the stack.";
        ElementType "elementtype" Type Pointer "The type that the pointer points to, for an intrinsic that must know.";
        Captures "captures" Text Pointer
            "Which parts of the pointer the callee may keep. With none, it does not escape.";
        ReadNone "readnone" Unit Pointer "Nothing is read or written through this pointer.";
        ReadOnly "readonly" Unit Pointer "Nothing is written through this pointer.";
        WriteOnly "writeonly" Unit Pointer "Nothing is read through this pointer.";
        Writable "writable" Unit Pointer "The memory may be written, even where the program would not.";
        Initializes "initializes" Text Pointer "The callee writes these bytes before it reads them.";
        DeadOnUnwind "dead_on_unwind" Unit Pointer "If the call throws, the caller does not read this memory.";
        DeadOnReturn "dead_on_return" Unit Pointer "Once the call returns, the caller does not read this memory.";
        Returned "returned" Unit Any "The function returns this argument.";
        ImmArg "immarg" Unit Any "The argument must be a constant.";
        Nest "nest" Unit Pointer "The link from a nested function to the frame around it.";
        SwiftSelf "swiftself" Unit Any "Swift's self or closure context, in a register of its own.";
        SwiftAsync "swiftasync" Unit Any "The async context, in a register of its own.";
        SwiftError "swifterror" Unit Pointer "Swift's error slot, which looks like memory and is really a register.";
        AllocAlign "allocalign" Unit Integer "The alignment that this allocator is asked for.";
        AllocPtr "allocptr" Unit Pointer "The block that this allocator frees or resizes.";
    }
    [Function Param] {
        NoFree "nofree" Unit Any "Frees no memory that existed before the call.";
        AlignStack "alignstack" Int Any "The stack is aligned to this many bytes here.";
    }
    [Function] {
        PresplitCoroutine "presplitcoroutine" Unit Any
            "A coroutine that is not split yet. No inliner may touch it, and coro-split removes the mark.";
        CoroElideSafe "coro_elide_safe" Unit Any
            "The coroutine that this call starts ends before its caller, so its frame may lie in the caller's.";
        CoroOnlyDestroyWhenComplete "coro_only_destroy_when_complete" Unit Any
            "The coroutine is destroyed only at its final suspend.";
        AlwaysInline "alwaysinline" Unit Any "Inline this wherever that can be done, whatever it costs.";
        NoInline "noinline" Unit Any "Never inline this.";
        InlineHint "inlinehint" Unit Any "The source asked for inlining, which the inliner may take as a hint.";
        OptNone "optnone" Unit Any "Do not optimise this. Clang adds it at -O0.";
        OptSize "optsize" Unit Any "Prefer small code to fast code.";
        MinSize "minsize" Unit Any "Make the code as small as can be.";
        OptDebug "optdebug" Unit Any "Prefer code that is easy to debug.";
        OptForFuzzing "optforfuzzing" Unit Any "Keep the branches that guide a fuzzer.";
        NoUnwind "nounwind" Unit Any "No exception leaves this, so a call of it needs no landing pad.";
        NoReturn "noreturn" Unit Any "Never returns, though it may throw.";
        WillReturn "willreturn" Unit Any "Always comes back, by returning or by throwing.";
        MustProgress "mustprogress" Unit Any "An endless loop here that does nothing visible is undefined behaviour.";
        NoRecurse "norecurse" Unit Any "Never calls itself, directly or through others.";
        NoSync "nosync" Unit Any "Does not synchronise with another thread.";
        NoCallback "nocallback" Unit Any "Calls nothing in this module.";
        NoMerge "nomerge" Unit Any "Calls of this are not merged, so each keeps its place in the source.";
        NoDuplicate "noduplicate" Unit Any "A call of this may not be copied.";
        Memory "memory" Text Any "Which memory this may read and write.";
        UwTable "uwtable" Text Any "Gets an entry in the unwind tables, even if it never throws.";
        AllocSize "allocsize" Text Any "Allocates as many bytes as the arguments at these positions say.";
        AllocKind "allockind" Text Any "What kind of allocator this is: one that allocates, resizes or frees.";
        VScaleRange "vscale_range" Text Any "The bounds on the length of scalable vectors.";
        Builtin "builtin" Unit Any "The optimiser may treat this call as the library's own, and even remove it.";
        NoBuiltin "nobuiltin" Unit Any "The optimiser must not take this for the library function of the same name.";
        Speculatable "speculatable" Unit Any "Has no effect and cannot fail, so it may be run early.";
        Cold "cold" Unit Any "Rarely called.";
        Hot "hot" Unit Any "Often called.";
        Convergent "convergent" Unit Any "Threads of a GPU call this together, so it may not move into a branch.";
        Naked "naked" Unit Any "Gets no prologue and no epilogue.";
        ReturnsTwice "returns_twice" Unit Any "May return a second time, as setjmp does.";
        NoCreateUndefOrPoison "nocreateundeforpoison" Unit Any
            "Gives a defined result whenever its arguments are defined.";
        NonLazyBind "nonlazybind" Unit Any "Is linked when the program is loaded, not at the first call.";
        NoRedZone "noredzone" Unit Any "Uses no memory below the stack pointer.";
        NoImplicitFloat "noimplicitfloat" Unit Any "Uses floating-point registers only where the source does.";
        NoProfile "noprofile" Unit Any "Gets no profiling counters, and is not inlined into what has them.";
        SkipProfile "skipprofile" Unit Any "Gets no profiling counters.";
        NoCfCheck "nocf_check" Unit Any "Is left out of the processor's control-flow checks.";
        NoOutline "nooutline" Unit Any "No part of this is moved out into a shared function.";
        NullPointerIsValid "null_pointer_is_valid" Unit Any "Address 0 is ordinary memory here.";
        StrictFp "strictfp" Unit Any "Floating-point rounding modes and exceptions matter here.";
        JumpTable "jumptable" Unit Any "Its address is that of an entry in a table of jumps.";
        Ssp "ssp" Unit Any "Guards the stack with a canary if it holds a character array.";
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
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AttrValue {
    Unit,
    Int(u64),
    Type(Type),
    /// What stands in the parentheses, or the whole of a custom attribute.
    Text(Name),
    /// A bundle's tag with its quotes, and the number of its operands.
    Bundle(Name, u32),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    pub kind: AttrKind,
    pub value: AttrValue,
    pub span: Span,
}

impl From<AttrKind> for Attribute {
    fn from(kind: AttrKind) -> Attribute {
        Attribute { kind, value: AttrValue::Unit, span: Span::default() }
    }
}

/// The attributes in one place, in the order they were written. Cheap to copy.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AttributeSet(Option<Rc<[Attribute]>>);

impl FromIterator<Attribute> for AttributeSet {
    fn from_iter<I: IntoIterator<Item = Attribute>>(attributes: I) -> AttributeSet {
        let attributes: Vec<_> = attributes.into_iter().collect();
        AttributeSet((!attributes.is_empty()).then(|| attributes.into()))
    }
}

impl AttributeSet {
    pub fn iter(&self) -> std::slice::Iter<'_, Attribute> {
        self.0.as_deref().unwrap_or_default().iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn get(&self, kind: AttrKind) -> Option<&Attribute> {
        self.iter().find(|attribute| attribute.kind == kind)
    }

    pub fn has(&self, kind: AttrKind) -> bool {
        self.get(kind).is_some()
    }

    pub fn int(&self, kind: AttrKind) -> Option<u64> {
        if let AttrValue::Int(value) = self.get(kind)?.value { Some(value) } else { None }
    }

    pub fn ty(&self, kind: AttrKind) -> Option<Type> {
        if let AttrValue::Type(ty) = self.get(kind)?.value { Some(ty) } else { None }
    }

    pub fn text(&self, kind: AttrKind) -> Option<&str> {
        if let AttrValue::Text(text) = &self.get(kind)?.value { Some(text) } else { None }
    }

    /// The tag of each operand bundle, and the number of its operands.
    pub fn bundles(&self) -> impl Iterator<Item = (&str, usize)> + Clone {
        self.iter().filter_map(|attribute| match &attribute.value {
            AttrValue::Bundle(tag, count) => Some((&**tag, *count as usize)),
            _ => None,
        })
    }

    /// What a custom attribute such as `"target-cpu"="x86-64"` gives its key.
    pub fn setting(&self, key: &str) -> Option<&str> {
        self.iter().find_map(|attribute| match &attribute.value {
            AttrValue::Text(text) => {
                text.strip_prefix('"')?.strip_prefix(key)?.strip_prefix("\"=\"")?.strip_suffix('"')
            }
            _ => None,
        })
    }

    pub fn add(&mut self, attribute: impl Into<Attribute>) {
        *self = self.iter().cloned().chain([attribute.into()]).collect();
    }

    /// Those that say how a value is passed, on which a call and its callee must agree.
    pub fn passing(&self) -> AttributeSet {
        use AttrKind::*;
        let passing =
            [ZeroExt, SignExt, InReg, ByVal, ByRef, StructRet, InAlloca, Nest, SwiftSelf, SwiftAsync, SwiftError];
        let counts = |kind| passing.contains(&kind) || (kind == Align && self.has(ByVal));
        self.iter().filter(|attribute| counts(attribute.kind)).cloned().collect()
    }

    pub fn without(&self, kinds: &[AttrKind]) -> AttributeSet {
        self.iter().filter(|attribute| !kinds.contains(&attribute.kind)).cloned().collect()
    }
}

/// All attributes of a function or a call. Cheap to copy.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attributes(Option<Rc<Vec<AttributeSet>>>);

impl Attributes {
    pub fn new(function: AttributeSet, result: AttributeSet, params: Vec<AttributeSet>) -> Attributes {
        let any = !function.is_empty() || !result.is_empty() || params.iter().any(|set| !set.is_empty());
        Attributes(any.then(|| Rc::new([function, result].into_iter().chain(params).collect())))
    }

    pub fn function(&self) -> &AttributeSet {
        self.set(0)
    }

    pub fn result(&self) -> &AttributeSet {
        self.set(1)
    }

    pub fn param(&self, index: usize) -> &AttributeSet {
        self.set(2 + index)
    }

    pub fn function_mut(&mut self) -> &mut AttributeSet {
        self.set_mut(0)
    }

    pub fn result_mut(&mut self) -> &mut AttributeSet {
        self.set_mut(1)
    }

    pub fn param_mut(&mut self, index: usize) -> &mut AttributeSet {
        self.set_mut(2 + index)
    }

    pub fn sets(&self) -> &[AttributeSet] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    fn set(&self, index: usize) -> &AttributeSet {
        self.sets().get(index).unwrap_or(&AttributeSet(None))
    }

    fn set_mut(&mut self, index: usize) -> &mut AttributeSet {
        let sets = Rc::make_mut(self.0.get_or_insert_default());
        if sets.len() <= index {
            sets.resize(index + 1, AttributeSet::default());
        }
        &mut sets[index]
    }
}
