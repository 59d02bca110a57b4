//! Which intrinsics make a function a coroutine. The verifier and the splitter go by the same answers.

use crate::ir::{Function, Inst, InstData, Intrinsic, Value};

/// The four ways in which LLVM lowers a coroutine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Abi {
    Switch,
    Retcon,
    Once,
    Async,
}

impl Abi {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The ABI of the coroutine that this instruction defines, if it is such an id. The id of a ramp that is already
    /// split defines none: it names its resume functions, and may be inlined into any caller.
    pub fn defined_by(data: &InstData) -> Option<Abi> {
        match data.intrinsic()? {
            Intrinsic::CoroId if matches!(data.args.get(3), Some(Value::Global(_) | Value::Const(_))) => None,
            Intrinsic::CoroId => Some(Abi::Switch),
            Intrinsic::CoroIdRetcon => Some(Abi::Retcon),
            Intrinsic::CoroIdRetconOnce => Some(Abi::Once),
            Intrinsic::CoroIdAsync => Some(Abi::Async),
            _ => None,
        }
    }

    pub fn suspend(self) -> Intrinsic {
        match self {
            Abi::Switch => Intrinsic::CoroSuspend,
            Abi::Retcon | Abi::Once => Intrinsic::CoroSuspendRetcon,
            Abi::Async => Intrinsic::CoroSuspendAsync,
        }
    }
}

/// The id that makes this function a coroutine, if it is one that is not split yet.
pub fn coroutine_id(function: &Function) -> Option<(Inst, Abi)> {
    function.instructions().find_map(|(inst, data)| Some((inst, Abi::defined_by(data)?)))
}

/// Whether a `coro.suspend` is final, or a `coro.end` unwinds: both say so in their second operand.
pub fn is_flagged(data: &InstData) -> bool {
    data.args.get(1) == Some(&Value::TRUE)
}
