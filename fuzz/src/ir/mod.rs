//! Random LLVM IR: one coroutine of any ABI, and a driver that interleaves two instances of it.
//!
//! The coroutine's blocks form a chain, with further edges to anywhere, so its loops are often irreducible. Those
//! edges are taken only while `@flip` has fuel, so every program ends. Nothing is undefined, but for a false
//! attribute if that is asked for, and nothing that is printed depends on a frame's size or address.

mod abi;
mod attributes;
mod code;
mod flow;

use crate::Choices;
use coroscope_ir::analysis::Abi;

const PLAIN_ACT: &str = "define void @act(ptr %in, i32 %action, ptr %own) noinline nounwind {
  call void @drive(ptr %in, i32 %action, ptr %own)
  ret void
}

";

/// How much a program may ask of a lowering.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Demands {
    /// All that the reference interpreter gives a meaning.
    All,
    /// The same, and an attribute may be false. Then no pass may get the blame.
    Lying,
    /// Without what LLVM 22 is known to get wrong: uses of values and locals once the frame is freed or handed over,
    /// pointers into a `byval` parameter, pointers that a `select` chose before `coro.begin`, and destroying a
    /// coroutine whose ramp threw.
    Portable,
}

pub fn program(choices: &mut Choices, abi: Abi, demands: Demands) -> String {
    let mut text =
        format!("@fuel = global i32 {}\n@state = global i32 {}\n", 8 + choices.below(60), 1 + choices.below(1 << 20));
    text += include_str!("prelude.ll");
    let throws = choices.chance(30);
    text += if throws { include_str!("exceptions.ll") } else { PLAIN_ACT };
    let access = attributes::Access::choose(choices);
    text += include_str!("helpers.ll");
    let (callee, address) =
        if demands != Demands::Portable && choices.chance(20) { ("%taken", "@f") } else { ("@f", "null") };
    text += &abi::driver(abi)
        .replace("<own>", &attributes::of_own(access))
        .replace("<call>", &attributes::of_function(abi, throws))
        .replace("<callee>", callee)
        .replace("<address>", address);
    text += &flow::coroutine(code::Code::new(choices, access), abi, demands, throws);
    attributes::choose(&text, choices, demands)
}
