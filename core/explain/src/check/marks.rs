//! The mark that each stage gets. It claims no more than the check has shown.

use coroscope_driver::{Behaviour, Check, Compilation, StageId, Verdict};
use coroscope_interp::Ending;
use coroscope_passes::Pass;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CheckMark {
    /// Valid IR, with the behaviour of the input.
    Same,
    Differs,
    /// The IR is not valid, or no machine can run it.
    Invalid,
    /// It comes after the stage that broke the program, so its own behaviour proves nothing.
    AfterCulprit,
    /// The input has undefined behaviour.
    Undefined,
    /// The program behaves differently once its frames are elided.
    DependsOnElision,
    NotChecked,
}

impl CheckMark {
    pub fn is_fault(self) -> bool {
        matches!(self, CheckMark::Differs | CheckMark::Invalid)
    }

    pub(super) fn of_culprit(check: &Check) -> CheckMark {
        if check.verdict == Verdict::Invalid { CheckMark::Invalid } else { CheckMark::Differs }
    }
}

pub fn marks(compilation: &Compilation, check: &Check) -> Vec<CheckMark> {
    use CheckMark::*;
    let of_input = match check.input.as_ref().map(|input| &input.ending) {
        Some(Ending::Exited(_) | Ending::Trapped(_)) => Same,
        Some(Ending::Undefined(_)) => Undefined,
        None if check.culprit.is_none() => return Vec::new(),
        Some(Ending::Exhausted(_) | Ending::CutOff) | None => NotChecked,
    };
    let stages = check.front.iter().chain(&check.marks).map(|mark| (mark.stage, mark.behaviour));
    let (mut marks, mut previous) = (vec![of_input], of_input);
    for (stage, behaviour) in stages.chain([(StageId::Wasm, check.wasm)]) {
        let elides = matches!(stage, StageId::Pass(pass, _) if pass == Pass::CORO_ELIDE);
        let mark = match behaviour {
            _ if check.culprit == Some(stage) => CheckMark::of_culprit(check),
            _ if previous.is_fault() || previous == AfterCulprit => AfterCulprit,
            _ if stage == StageId::Wasm && !compilation.can_run() => Invalid,
            Behaviour::Same if elides && check.depends_on_elision() => DependsOnElision,
            Behaviour::Same => Same,
            Behaviour::Unchanged if matches!(previous, Same | DependsOnElision) => Same,
            // Only the culprit is known to have made a difference.
            Behaviour::Unchanged | Behaviour::NotChecked | Behaviour::Differs => NotChecked,
        };
        marks.push(mark);
        // LLVM's passes are compared with the translation, whether or not that could be compared with the MLIR.
        previous = if stage == StageId::Translate && mark == NotChecked { of_input } else { mark };
    }
    marks
}
