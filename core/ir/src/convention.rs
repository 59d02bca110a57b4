//! Calling conventions. The lowering minds a few, and passes all others on to LLVM's code generator.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Convention {
    Ccc,
    FastCc,
    TailCc,
    SwiftCc,
    SwiftTailCc,
    /// The one at this index among the other keywords.
    Other(u8),
    /// `cc 11`.
    Numbered(u16),
}

const KNOWN: [(Convention, &str); 5] = [
    (Convention::Ccc, "ccc"),
    (Convention::FastCc, "fastcc"),
    (Convention::TailCc, "tailcc"),
    (Convention::SwiftCc, "swiftcc"),
    (Convention::SwiftTailCc, "swifttailcc"),
];

const OTHERS: &str = "coldcc preserve_mostcc preserve_allcc preserve_nonecc cxx_fast_tlscc cfguard_checkcc anyregcc \
    ghccc graalcc win64cc x86_64_sysvcc x86_stdcallcc x86_fastcallcc x86_thiscallcc x86_vectorcallcc x86_regcallcc \
    x86_intrcc intel_ocl_bicc arm_apcscc arm_aapcscc arm_aapcs_vfpcc aarch64_vector_pcs aarch64_sve_vector_pcs \
    aarch64_sme_preservemost_from_x0 aarch64_sme_preservemost_from_x1 aarch64_sme_preservemost_from_x2 \
    riscv_vector_cc m68k_rtdcc msp430_intrcc avr_intrcc avr_signalcc ptx_kernel ptx_device spir_kernel spir_func \
    amdgpu_kernel amdgpu_gfx amdgpu_vs amdgpu_ls amdgpu_hs amdgpu_es amdgpu_gs amdgpu_ps amdgpu_cs";

impl Convention {
    /// Whether a `musttail` callee may have other parameters than its caller.
    pub fn guarantees_tail_calls(self) -> bool {
        matches!(self, Convention::TailCc | Convention::SwiftTailCc)
    }
}

impl FromStr for Convention {
    type Err = ();

    fn from_str(word: &str) -> Result<Convention, ()> {
        // Each call has a word here, which is nearly always its type or an attribute.
        if !word.contains("cc") && !word.contains('_') {
            return Err(());
        }
        let known = KNOWN.iter().find(|(_, keyword)| *keyword == word).map(|&(known, _)| known);
        let other = || Some(Convention::Other(OTHERS.split(' ').position(|other| other == word)? as u8));
        let numbered = || word.strip_prefix("cc")?.parse().ok().map(Convention::Numbered);
        known.or_else(other).or_else(numbered).ok_or(())
    }
}

impl fmt::Display for Convention {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let keyword = match *self {
            Convention::Numbered(number) => return write!(f, "cc {number}"),
            Convention::Other(index) => OTHERS.split(' ').nth(index.into()),
            _ => KNOWN.iter().find(|(known, _)| known == self).map(|&(_, keyword)| keyword),
        };
        f.write_str(keyword.unwrap_or_default())
    }
}
