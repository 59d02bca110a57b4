//! The rest of the table: how attributes combine, and what the string attributes that LLVM knows may say.

use super::AttrKind::{self, *};
use super::{Attribute, AttributeSet};

/// At most one of each group may stand in one place, for this reason.
const EXCLUSIVE: [(&[AttrKind], &str); 12] = [
    (&[ByVal, ByRef, InAlloca, Preallocated, Nest, StructRet], "each is a different way to pass the argument"),
    (&[ByVal, ByRef, InAlloca, Preallocated, Nest, InReg], "each is a different way to pass the argument"),
    (&[SignExt, ZeroExt], "a value is widened in one way"),
    (&[ReadNone, ReadOnly, WriteOnly], "they say different things of the same memory"),
    (&[ReadNone, ReadOnly, Writable], "one forbids the writes that the other allows"),
    (&[InAlloca, ReadOnly], "arguments that are built in place are the callee's to overwrite"),
    (&[StructRet, Returned], "a function with a result slot returns nothing"),
    (&[NoInline, AlwaysInline], "one forbids what the other demands"),
    (&[OptNone, AlwaysInline], "inlined code would be optimised with its caller"),
    (&[OptNone, OptDebug, OptSize], "they ask for different kinds of optimisation"),
    (&[OptNone, OptDebug, MinSize], "they ask for different kinds of optimisation"),
    (&[SanitizeRealtime, SanitizeRealtimeBlocking], "one says that the function must not block, and one that it does"),
];

/// The same for string attributes, by their keys.
const EXCLUSIVE_SETTINGS: [(&[&str], &str); 3] = [
    (&["aarch64_pstate_sm_enabled", "aarch64_pstate_sm_compatible"], "each says in which mode the function is called"),
    (
        &[
            "aarch64_new_za",
            "aarch64_in_za",
            "aarch64_out_za",
            "aarch64_inout_za",
            "aarch64_preserves_za",
            "aarch64_za_state_agnostic",
        ],
        "each says what becomes of the register ZA",
    ),
    (
        &[
            "aarch64_new_zt0",
            "aarch64_in_zt0",
            "aarch64_out_zt0",
            "aarch64_inout_zt0",
            "aarch64_preserves_zt0",
            "aarch64_za_state_agnostic",
        ],
        "each says what becomes of the register ZT0",
    ),
];

/// What the value of a string attribute must be. All but a [`Setting::Flag`] count only on a function or a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// `true`, `false` or nothing.
    Flag,
    /// One of these words, where the empty one stands for no value.
    Word(&'static [&'static str]),
    /// One of these for results and, behind a comma, one for operands.
    WordPair(&'static [&'static str]),
    /// A decimal number of 32 bits.
    Count,
    Name,
    /// `+simd128,-atomics`
    Features,
    /// The name of an allocator that is like this one, but clears its blocks.
    ZeroedVariant,
    /// The mangled name of a version of this function that works on vectors.
    VectorVariant,
    /// Five or more fields, of which the third is the position of an argument.
    ModularFormat,
}

/// The keys, what they take, and what they are for.
const SETTINGS: [(&[&str], Setting, &str); 12] = [
    (
        &[
            "less-precise-fpmad",
            "no-infs-fp-math",
            "no-nans-fp-math",
            "no-signed-zeros-fp-math",
            "no-jump-tables",
            "no-inline-line-tables",
            "profile-sample-accurate",
            "use-sample-profile",
            "loader-replaceable",
            "marked_for_windows_hot_patching",
            "allow_direct_access_in_hot_patch_function",
        ],
        Setting::Flag,
        "turns an option of the compiler on or off",
    ),
    (
        &["branch-target-enforcement", "branch-protection-pauth-lr", "guarded-control-stack"],
        Setting::Word(&["true", "false", ""]),
        "turns a protection of branches on or off",
    ),
    (
        &["frame-pointer"],
        Setting::Word(&["all", "non-leaf", "non-leaf-no-reserve", "reserved", "none"]),
        "says when a frame pointer is kept",
    ),
    (&["sign-return-address"], Setting::Word(&["all", "non-leaf", "none"]), "says when the return address is signed"),
    (&["sign-return-address-key"], Setting::Word(&["a_key", "b_key"]), "names the key that signs the return address"),
    (
        &["denormal-fp-math", "denormal-fp-math-f32"],
        Setting::WordPair(&["ieee", "preserve-sign", "positive-zero", "dynamic", ""]),
        "says what becomes of subnormal numbers",
    ),
    (&["patchable-function-prefix", "patchable-function-entry", "warn-stack-size"], Setting::Count, "gives a size"),
    (&["patchable-function-entry-section"], Setting::Name, "names a section"),
    (&["target-features"], Setting::Features, "turns features of the processor on and off"),
    (&["alloc-variant-zeroed"], Setting::ZeroedVariant, "names a like allocator that clears its blocks"),
    (&["vector-function-abi-variant"], Setting::VectorVariant, "names a version of the function for vectors"),
    (&["modular-format"], Setting::ModularFormat, "describes a function like `printf`"),
];

impl AttrKind {
    /// Those that at most one parameter may have.
    pub const UNIQUE: [AttrKind; 6] = [StructRet, Returned, Nest, SwiftSelf, SwiftAsync, SwiftError];
}

impl Setting {
    /// What a key takes and what it is for, if LLVM checks it.
    pub fn of(key: &str) -> Option<(Setting, &'static str)> {
        SETTINGS.iter().find(|(keys, ..)| keys.contains(&key)).map(|&(_, setting, purpose)| (setting, purpose))
    }
}

impl AttributeSet {
    /// The first two that exclude each other, and why.
    pub fn conflict(&self) -> Option<(&Attribute, &Attribute, &'static str)> {
        let pair = |is_member: &dyn Fn(&Attribute) -> bool, why| {
            let mut members = self.iter().filter(|attribute| is_member(attribute));
            let first = members.next()?;
            Some((first, members.find(|other| other.key() != first.key())?, why))
        };
        if self.iter().len() < 2 {
            return None;
        }
        let of_keywords = EXCLUSIVE.iter().find_map(|&(group, why)| pair(&|it| group.contains(&it.kind), why));
        of_keywords.or_else(|| {
            EXCLUSIVE_SETTINGS
                .iter()
                .find_map(|&(keys, why)| pair(&|it| it.kind == Custom && keys.contains(&it.key()), why))
        })
    }
}
