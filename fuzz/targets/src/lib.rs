//! What the targets share.

/// Mutates by bytes, as libFuzzer does, or more often by lines and words.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut random = fastrand::Rng::with_seed(seed.into());
    match str::from_utf8(&data[..size]).ok().filter(|_| random.u8(..3) > 0) {
        Some(text) => {
            let text = coroscope_fuzz::mutated(text, &mut random);
            let size = text.len().min(max_size);
            data[..size].copy_from_slice(&text.as_bytes()[..size]);
            size
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
}

/// Defines a target for a text, with that mutator.
#[macro_export]
macro_rules! text_target {
    (|$bytes:ident| $body:expr) => {
        libfuzzer_sys::fuzz_target!(|$bytes: &[u8]| {
            $body;
        });
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            $crate::mutate(data, size, max_size, seed)
        });
    };
}
