//! The programs to pick from. Beside each in `assets/examples` is the output that it is tested for.

pub struct Example {
    pub title: &'static str,
    pub text: &'static str,
}

macro_rules! example {
    ($title:literal, $file:literal) => {
        Example { title: $title, text: include_str!(concat!("../../assets/examples/", $file)) }
    };
}

/// The page opens on the first.
pub const EXAMPLES: &[Example] = &[
    example!("Fibonacci (switch)", "fibonacci.ll"),
    example!("Running total (retcon)", "running-total.ll"),
    example!("Borrowed field (retcon.once)", "borrowed-field.ll"),
    example!("Event loop (async)", "event-loop.ll"),
    example!("C++ generator (from Clang)", "squares.ll"),
    example!("A mistake to fix", "mistake.ll"),
];
