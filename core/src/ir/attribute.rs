//! Attributes, and the one table that says what each takes, where it may stand and which types it fits.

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
    (@rows $($places:expr, { $($variant:ident $keyword:literal $kind:ident $fits:ident,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum AttrKind {
            /// `"key"` or `"key"="value"`, which any tool may add anywhere.
            Custom,
            $($($variant,)*)*
        }

        impl AttrKind {
            pub fn from_keyword(keyword: &str) -> Option<AttrKind> {
                match keyword { $($($keyword => Some(AttrKind::$variant),)*)* _ => None }
            }

            fn row(self) -> (&'static str, ValueKind, Fits, &'static [Place]) {
                match self {
                    AttrKind::Custom => ("", ValueKind::Unit, Fits::Any, &[Place::Function, Place::Result, Place::Param]),
                    $($(AttrKind::$variant => ($keyword, ValueKind::$kind, Fits::$fits, $places),)*)*
                }
            }
        }
    };
}

attributes! {
    [Result Param] {
        Align "align" Int Pointer, Dereferenceable "dereferenceable" Int Pointer,
        DereferenceableOrNull "dereferenceable_or_null" Int Pointer, NoAlias "noalias" Unit Pointer,
        NonNull "nonnull" Unit Pointer, NoUndef "noundef" Unit Any, SignExt "signext" Unit Integer,
        ZeroExt "zeroext" Unit Integer, NoExt "noext" Unit Integer, InReg "inreg" Unit Any,
        Range "range" Text Integer, NoFpClass "nofpclass" Text Float,
    }
    [Param] {
        ByVal "byval" Type Pointer, ByRef "byref" Type Pointer, StructRet "sret" Type Pointer,
        InAlloca "inalloca" Type Pointer, ElementType "elementtype" Type Pointer, Captures "captures" Text Pointer,
        ReadNone "readnone" Unit Pointer, ReadOnly "readonly" Unit Pointer, WriteOnly "writeonly" Unit Pointer,
        Writable "writable" Unit Pointer, Initializes "initializes" Text Pointer,
        DeadOnUnwind "dead_on_unwind" Unit Pointer, DeadOnReturn "dead_on_return" Unit Pointer,
        Returned "returned" Unit Any, ImmArg "immarg" Unit Any, Nest "nest" Unit Pointer,
        SwiftSelf "swiftself" Unit Any, SwiftAsync "swiftasync" Unit Any, SwiftError "swifterror" Unit Pointer,
        AllocAlign "allocalign" Unit Integer, AllocPtr "allocptr" Unit Pointer,
    }
    [Function Param] {
        NoFree "nofree" Unit Any, AlignStack "alignstack" Int Any,
    }
    [Function] {
        PresplitCoroutine "presplitcoroutine" Unit Any, CoroElideSafe "coro_elide_safe" Unit Any,
        CoroOnlyDestroyWhenComplete "coro_only_destroy_when_complete" Unit Any,
        AlwaysInline "alwaysinline" Unit Any, NoInline "noinline" Unit Any, InlineHint "inlinehint" Unit Any,
        OptNone "optnone" Unit Any, OptSize "optsize" Unit Any, MinSize "minsize" Unit Any,
        OptDebug "optdebug" Unit Any, OptForFuzzing "optforfuzzing" Unit Any,
        NoUnwind "nounwind" Unit Any, NoReturn "noreturn" Unit Any, WillReturn "willreturn" Unit Any,
        MustProgress "mustprogress" Unit Any, NoRecurse "norecurse" Unit Any, NoSync "nosync" Unit Any,
        NoCallback "nocallback" Unit Any, NoMerge "nomerge" Unit Any, NoDuplicate "noduplicate" Unit Any,
        Memory "memory" Text Any, UwTable "uwtable" Text Any, AllocSize "allocsize" Text Any,
        AllocKind "allockind" Text Any, VScaleRange "vscale_range" Text Any, Builtin "builtin" Unit Any,
        NoBuiltin "nobuiltin" Unit Any, Speculatable "speculatable" Unit Any, Cold "cold" Unit Any, Hot "hot" Unit Any,
        Convergent "convergent" Unit Any, Naked "naked" Unit Any, ReturnsTwice "returns_twice" Unit Any,
        NoCreateUndefOrPoison "nocreateundeforpoison" Unit Any, NonLazyBind "nonlazybind" Unit Any,
        NoRedZone "noredzone" Unit Any, NoImplicitFloat "noimplicitfloat" Unit Any, NoProfile "noprofile" Unit Any,
        SkipProfile "skipprofile" Unit Any, NoCfCheck "nocf_check" Unit Any, NoOutline "nooutline" Unit Any,
        NullPointerIsValid "null_pointer_is_valid" Unit Any, StrictFp "strictfp" Unit Any, JumpTable "jumptable" Unit Any,
        Ssp "ssp" Unit Any, SspReq "sspreq" Unit Any, SspStrong "sspstrong" Unit Any, SafeStack "safestack" Unit Any,
        ShadowCallStack "shadowcallstack" Unit Any, SanitizeAddress "sanitize_address" Unit Any,
        SanitizeHwAddress "sanitize_hwaddress" Unit Any, SanitizeMemory "sanitize_memory" Unit Any,
        SanitizeThread "sanitize_thread" Unit Any, NoSanitizeCoverage "nosanitize_coverage" Unit Any,
        NoSanitizeBounds "nosanitize_bounds" Unit Any,
        DisableSanitizerInstrumentation "disable_sanitizer_instrumentation" Unit Any,
        SpeculativeLoadHardening "speculative_load_hardening" Unit Any,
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
