//! The floating-point types other than `float` and `double`. Their values can be copied, but not computed with.

use strum::{EnumString, IntoStaticStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr)]
pub enum FloatFormat {
    #[strum(serialize = "half")]
    Half,
    #[strum(serialize = "bfloat")]
    BFloat,
    /// `long double` on x86. Unlike the others, it stores the 1 before the binary point.
    #[strum(serialize = "x86_fp80")]
    X86,
    #[strum(serialize = "fp128")]
    Quad,
    /// The sum of two `double`s, of which the greater has the low 64 bits.
    #[strum(serialize = "ppc_fp128")]
    DoubleDouble,
}

impl FloatFormat {
    pub fn keyword(self) -> &'static str {
        self.into()
    }

    pub fn bits(self) -> u32 {
        match self {
            FloatFormat::Half | FloatFormat::BFloat => 16,
            FloatFormat::X86 => 80,
            FloatFormat::Quad | FloatFormat::DoubleDouble => 128,
        }
    }

    /// A `double` near the number that these bits stand for, to be shown to people.
    pub fn approximate(self, bits: u128) -> f64 {
        let exponent_bits = match self {
            FloatFormat::Half => 5,
            FloatFormat::BFloat => 8,
            FloatFormat::X86 | FloatFormat::Quad => 15,
            FloatFormat::DoubleDouble => return f64::from_bits(bits as u64),
        };
        let (below, top) = (self.bits() - 1 - exponent_bits, (1 << exponent_bits) - 1);
        let fraction_bits = below - u32::from(self == FloatFormat::X86);
        let fraction = (bits % (1 << fraction_bits)) as f64 / (1u128 << fraction_bits) as f64;
        let magnitude = match (bits >> below) as i32 & top {
            0 => fraction * 2f64.powi(1 - top / 2),
            exponent if exponent < top => (1.0 + fraction) * 2f64.powi(exponent - top / 2),
            _ if fraction == 0.0 => f64::INFINITY,
            _ => f64::NAN,
        };
        if bits >> (self.bits() - 1) & 1 == 1 { -magnitude } else { magnitude }
    }
}
