//! How MLIR 22's `llvm` dialect spells LLVM's attributes. What they mean, and their rules, are in [`coroscope_ir`].
//!
//! | On | MLIR | LLVM IR |
//! |---|---|---|
//! | An argument or a result | `llvm.align = 8` | `align 8` |
//! | A function or a call | `no_unwind`, `target_cpu = "x86-64"` | `nounwind`, `"target-cpu"="x86-64"` |
//! | A function, where the dialect has no name of its own | `passthrough = ["noreturn"]` | `noreturn` |

pub mod passthrough;
pub mod reword;
pub mod values;

use crate::attr::{Attr, Named};
use crate::tree::Op;
use crate::types::Type;
use AttrKind::*;
use coroscope_ir::{AttrKind, Convention, Fits};

/// Those that the dialect has for arguments and results. It lacks `swiftself`, `writable` and a few more.
const OF_VALUES: &str = "align alignstack allocalign allocptr byref byval dereferenceable dereferenceable_or_null \
    elementtype inalloca inreg nest noalias nofree nonnull noundef preallocated range readnone readonly returned \
    signext sret writeonly zeroext";

/// The attribute of an argument or a result that has this name in MLIR.
pub fn of_value(name: &str) -> Option<AttrKind> {
    match name.strip_prefix("llvm.")? {
        "nocapture" => Some(Captures),
        keyword => AttrKind::from_keyword(OF_VALUES.split(' ').find(|known| *known == keyword)?),
    }
}

/// Whether an attribute can describe a value of this LLVM type. On a function the dialect is stricter than LLVM.
pub fn fits(kind: AttrKind, ty: &Type, is_on_function: bool) -> bool {
    let ty = match ty {
        Type::Vector(shaped) if kind == Range || (kind == Align && !is_on_function) => &shaped.element,
        _ => ty,
    };
    match describes(kind, is_on_function) {
        Fits::Pointer => matches!(ty, Type::Ptr(..)),
        Fits::Integer => matches!(ty, Type::Int(_)),
        _ => true,
    }
}

pub fn describes(kind: AttrKind, is_on_function: bool) -> Fits {
    match kind {
        NoFree if is_on_function => Fits::Pointer,
        WriteOnly if !is_on_function => Fits::Any,
        _ => kind.fits(),
    }
}

/// Where the translation looks for an attribute. Each includes the places of the one before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Scope {
    /// It only guides the code generator, so a declaration has no use for it.
    Definition,
    Function,
    Call,
    /// None reaches this far: an `llvm.invoke` and an intrinsic take no attributes but those of their values.
    Other,
}

impl Scope {
    /// The least scope that includes an operation.
    pub fn of(op: &Op) -> Scope {
        match op.name() {
            "llvm.call" | "func.call" | "func.call_indirect" | "async.call" => Scope::Call,
            name if name.ends_with(".func") && op.body().is_empty() => Scope::Function,
            name if name.ends_with(".func") => Scope::Definition,
            _ => Scope::Other,
        }
    }
}

/// What an attribute of a function or a call becomes in LLVM IR.
#[derive(Clone, Copy)]
pub enum Meaning {
    /// A unit attribute becomes a keyword.
    Flag(AttrKind),
    /// `#llvm.mnemonic<…>` becomes a keyword with a value.
    Valued(AttrKind, &'static str),
    /// A unit attribute becomes a string attribute with no value.
    Marker(&'static str),
    /// These become the value of a string attribute: a string, `true` or `false`, and `#llvm.mnemonic<…>`.
    Text(&'static str),
    Truth(&'static str),
    Setting(&'static str, &'static str),
}

impl Meaning {
    /// The keyword, or the key of a string attribute.
    pub fn key(self) -> &'static str {
        match self {
            Meaning::Flag(kind) | Meaning::Valued(kind, _) => kind.keyword(),
            Meaning::Marker(key) | Meaning::Text(key) | Meaning::Truth(key) | Meaning::Setting(key, _) => key,
        }
    }
}

/// The dialect's own names for attributes of functions and calls.
pub const OF_FUNCTIONS: [(&str, Scope, Meaning); 32] = [
    ("no_inline", Scope::Call, Meaning::Flag(NoInline)),
    ("always_inline", Scope::Call, Meaning::Flag(AlwaysInline)),
    ("inline_hint", Scope::Call, Meaning::Flag(InlineHint)),
    ("optimize_none", Scope::Function, Meaning::Flag(OptNone)),
    ("no_unwind", Scope::Call, Meaning::Flag(NoUnwind)),
    ("will_return", Scope::Call, Meaning::Flag(WillReturn)),
    ("convergent", Scope::Call, Meaning::Flag(Convergent)),
    ("memory_effects", Scope::Call, Meaning::Valued(Memory, "memory_effects")),
    ("uwtable_kind", Scope::Function, Meaning::Valued(UwTable, "uwtableKind")),
    ("frame_pointer", Scope::Function, Meaning::Setting("frame-pointer", "framePointerKind")),
    ("target_features", Scope::Function, Meaning::Setting("target-features", "target_features")),
    ("vscale_range", Scope::Definition, Meaning::Valued(VScaleRange, "vscale_range")),
    ("target_cpu", Scope::Definition, Meaning::Text("target-cpu")),
    ("tune_cpu", Scope::Definition, Meaning::Text("tune-cpu")),
    ("reciprocal_estimates", Scope::Definition, Meaning::Text("reciprocal-estimates")),
    ("prefer_vector_width", Scope::Definition, Meaning::Text("prefer-vector-width")),
    ("denormal_fp_math", Scope::Definition, Meaning::Text("denormal-fp-math")),
    ("denormal_fp_math_f32", Scope::Definition, Meaning::Text("denormal-fp-math-f32")),
    ("fp_contract", Scope::Definition, Meaning::Text("fp-contract")),
    ("instrument_function_entry", Scope::Definition, Meaning::Text("instrument-function-entry")),
    ("instrument_function_exit", Scope::Definition, Meaning::Text("instrument-function-exit")),
    ("no_infs_fp_math", Scope::Definition, Meaning::Truth("no-infs-fp-math")),
    ("no_nans_fp_math", Scope::Definition, Meaning::Truth("no-nans-fp-math")),
    ("no_signed_zeros_fp_math", Scope::Definition, Meaning::Truth("no-signed-zeros-fp-math")),
    // Of the three about streaming, and of the five about ZA, the last that a function has counts.
    ("arm_streaming_compatible", Scope::Definition, Meaning::Marker("aarch64_pstate_sm_compatible")),
    ("arm_locally_streaming", Scope::Definition, Meaning::Marker("aarch64_pstate_sm_body")),
    ("arm_streaming", Scope::Definition, Meaning::Marker("aarch64_pstate_sm_enabled")),
    ("arm_preserves_za", Scope::Definition, Meaning::Marker("aarch64_preserves_za")),
    ("arm_inout_za", Scope::Definition, Meaning::Marker("aarch64_inout_za")),
    ("arm_out_za", Scope::Definition, Meaning::Marker("aarch64_out_za")),
    ("arm_in_za", Scope::Definition, Meaning::Marker("aarch64_in_za")),
    ("arm_new_za", Scope::Definition, Meaning::Marker("aarch64_new_za")),
];

pub fn of_function(name: &str) -> Option<(Scope, Meaning)> {
    OF_FUNCTIONS.iter().find(|(known, ..)| *known == name).map(|&(_, scope, meaning)| (scope, meaning))
}

/// The dialect's own name for LLVM's keyword or string attribute on a function.
pub fn function_name(key: &str) -> Option<&'static str> {
    OF_FUNCTIONS.iter().find(|(.., meaning)| meaning.key() == key).map(|&(name, ..)| name)
}

/// A flag counts only if it has no value.
pub fn flag<'o>(op: &'o Op, name: &str) -> Option<&'o Named> {
    op.attrs.entry(name).filter(|entry| matches!(entry.value, Attr::Unit))
}

pub const CONVENTIONS: &str = "ccc fastcc coldcc tailcc swiftcc swifttailcc preserve_mostcc preserve_allcc \
    cxx_fast_tlscc anyregcc cfguard_checkcc cc_10 cc_11 hhvmcc hhvm_ccc win64cc x86_64_sysvcc x86_stdcallcc \
    x86_fastcallcc x86_thiscallcc x86_vectorcallcc x86_regcallcc x86_intrcc intel_ocl_bicc arm_apcscc arm_aapcscc \
    arm_aapcs_vfpcc aarch64_vectorcallcc aarch64_sve_vectorcallcc msp430_intrcc msp430_builtincc avr_intrcc \
    avr_signalcc avr_builtincc m68k_intrcc wasm_emscripten_invokecc ptx_kernelcc ptx_devicecc spir_funccc \
    spir_kernelcc amdgpu_kernelcc amdgpu_gfxcc amdgpu_vscc amdgpu_lscc amdgpu_hscc amdgpu_escc amdgpu_gscc \
    amdgpu_pscc amdgpu_cscc";

/// The calling convention of a function or a call.
pub fn convention(op: &Op) -> Convention {
    let keyword = match op.attrs.text("CConv") {
        "cc_10" => "ghccc",
        "cc_11" => "cc11",
        "hhvmcc" => "cc81",
        "hhvm_ccc" => "cc82",
        "avr_builtincc" => "cc86",
        "msp430_builtincc" => "cc94",
        "wasm_emscripten_invokecc" => "cc99",
        "m68k_intrcc" => "cc101",
        "aarch64_vectorcallcc" => "aarch64_vector_pcs",
        "aarch64_sve_vectorcallcc" => "aarch64_sve_vector_pcs",
        word => word,
    };
    // Where LLVM's keyword does not end in `cc`, the dialect adds that.
    keyword.parse().ok().or_else(|| keyword.strip_suffix("cc")?.parse().ok()).unwrap_or(Convention::Ccc)
}
