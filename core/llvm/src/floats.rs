//! How LLVM writes a constant of the floating-point types other than `float` and `double`: `0x`, a letter for the
//! type, and the bits. So 1 is `0xH3C00` as a `half`, and `0xK3FFF8000000000000000` as an `x86_fp80`.

use coroscope_ir::FloatFormat;

pub fn written(format: FloatFormat, bits: u128) -> String {
    format!("{}{:02$X}", prefix(format), in_written_order(format, bits), format.bits() as usize / 4)
}

/// The types of 16 bits may also be written as a `double` that they hold exactly.
pub fn read(format: FloatFormat, text: &str) -> Option<u128> {
    if let Some(digits) = text.strip_prefix(prefix(format)) {
        // Leading zeros may be missing from the second of two words, which follows a first of this many digits.
        let first = match format.bits() {
            80 => digits.len().min(4),
            128 if digits.len() >= 16 => 16,
            _ => 0,
        };
        let word = |digits: &str| u128::from_str_radix(&format!("0{digits}"), 16).ok();
        let (high, low) = digits.split_at(first);
        let fits = (1..=format.bits() as usize / 4).contains(&digits.len());
        return fits.then_some(in_written_order(format, word(high)? << 64 | word(low)?));
    }
    let number = match text.strip_prefix("0x") {
        Some(digits) => f64::from_bits(u64::from_str_radix(digits, 16).ok()?),
        None => text.parse().ok()?,
    };
    if number.is_nan() && format.bits() == 16 {
        // The sign stays, the exponent is all ones, and the payload must fit in the fraction.
        let (bits, fraction) = (number.to_bits(), if format == FloatFormat::Half { 10 } else { 7 });
        let narrow = bits >> 63 << 15 | bits >> (52 - fraction) & 0x7fff;
        return (bits.trailing_zeros() >= 52 - fraction).then_some(narrow.into());
    }
    // The bits of positive numbers are in the order of the numbers, so each can be found from the highest down.
    let with_bit = |bits: u128, bit: u32| Some(bits | 1 << bit).filter(|&it| format.approximate(it) <= number.abs());
    let magnitude = (0..15).rev().fold(0, |bits, bit| with_bit(bits, bit).unwrap_or(bits));
    let bits = magnitude | u128::from(number.is_sign_negative()) << 15;
    (format.bits() == 16 && format.approximate(bits) == number).then_some(bits)
}

fn prefix(format: FloatFormat) -> &'static str {
    match format {
        FloatFormat::Half => "0xH",
        FloatFormat::BFloat => "0xR",
        FloatFormat::X86 => "0xK",
        FloatFormat::Quad => "0xL",
        FloatFormat::DoubleDouble => "0xM",
    }
}

/// Of 128 bits, the low half is written first.
fn in_written_order(format: FloatFormat, bits: u128) -> u128 {
    if format.bits() == 128 { bits.rotate_left(64) } else { bits }
}
