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
    /// Any other, by LLVM's number for it.
    Numbered(u16),
}

/// The keywords, in runs that are numbered on from the first. `cc 8` is another way to write `fastcc`.
const RUNS: [(u16, &str); 11] = [
    (0, "ccc"),
    (8, "fastcc coldcc ghccc"),
    (
        13,
        "anyregcc preserve_mostcc preserve_allcc swiftcc cxx_fast_tlscc tailcc cfguard_checkcc swifttailcc \
          preserve_nonecc",
    ),
    (
        64,
        "x86_stdcallcc x86_fastcallcc arm_apcscc arm_aapcscc arm_aapcs_vfpcc msp430_intrcc x86_thiscallcc \
          ptx_kernel ptx_device",
    ),
    (
        75,
        "spir_func spir_kernel intel_ocl_bicc x86_64_sysvcc win64cc x86_vectorcallcc hhvmcc hhvm_ccc x86_intrcc \
          avr_intrcc avr_signalcc",
    ),
    (87, "amdgpu_vs amdgpu_gs amdgpu_ps amdgpu_cs amdgpu_kernel x86_regcallcc amdgpu_hs"),
    (95, "amdgpu_ls amdgpu_es aarch64_vector_pcs aarch64_sve_vector_pcs"),
    (100, "amdgpu_gfx"),
    (
        102,
        "aarch64_sme_preservemost_from_x0 aarch64_sme_preservemost_from_x2 amdgpu_cs_chain \
           amdgpu_cs_chain_preserve m68k_rtdcc graalcc",
    ),
    (110, "riscv_vector_cc aarch64_sme_preservemost_from_x1"),
    (124, "amdgpu_gfx_whole_wave cheriot_compartmentcallcc cheriot_compartmentcalleecc cheriot_librarycallcc"),
];

const MINDED: [(Convention, u16); 5] = [
    (Convention::Ccc, 0),
    (Convention::FastCc, 8),
    (Convention::SwiftCc, 16),
    (Convention::TailCc, 18),
    (Convention::SwiftTailCc, 20),
];

impl Convention {
    pub fn from_number(number: u16) -> Convention {
        MINDED.iter().find(|it| it.1 == number).map_or(Convention::Numbered(number), |it| it.0)
    }

    fn number(self) -> u16 {
        match self {
            Convention::Numbered(number) => number,
            minded => MINDED.iter().find(|it| it.0 == minded).map_or(0, |it| it.1),
        }
    }

    /// Whether only a GPU's driver can start such a function: a kernel or a shader.
    pub fn is_entry_point(self) -> bool {
        matches!(self.number(), 76 | 87..=91 | 93 | 95 | 96 | 104 | 105 | 124)
    }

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
        let number = keywords().find(|it| it.1 == word).map(|it| it.0);
        number.or_else(|| word.strip_prefix("cc")?.parse().ok()).map(Convention::from_number).ok_or(())
    }
}

impl fmt::Display for Convention {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match keywords().find(|it| it.0 == self.number()) {
            Some((_, keyword)) => f.write_str(keyword),
            None => write!(f, "cc {}", self.number()),
        }
    }
}

fn keywords() -> impl Iterator<Item = (u16, &'static str)> {
    RUNS.into_iter().flat_map(|(first, run)| (first..).zip(run.split(' ')))
}
