//! The check's verdict on the whole program, as a headline and a few sentences.

use super::{CheckMark, is_too_large};
use crate::advice::advice;
use crate::explainer::{Context, first_error};
use coroscope_driver::{Behaviour, Check, StageId, Verdict};
use coroscope_interp::Ending;
use coroscope_ir::diag::Code;

pub struct Words {
    pub verdict: CheckMark,
    pub headline: String,
    pub detail: String,
}

fn say(verdict: CheckMark, headline: impl Into<String>, detail: impl Into<String>) -> Words {
    Words { verdict, headline: headline.into(), detail: detail.into() }
}

/// The gravest finding comes first.
pub fn words(context: Context, check: &Check, marks: &[CheckMark]) -> Words {
    if let Some(culprit) = check.culprit {
        blame(context, check, culprit)
    } else if let Some(warning) = check.diagnostics.iter().find(|it| it.code == Code::DependsOnElision) {
        let detail = format!("A compiler may elide a frame or not, but {}.", warning.message);
        say(CheckMark::DependsOnElision, "depends on elision", detail)
    } else if check.verdict == Verdict::Undefined && check.diagnostics.iter().any(|it| it.code == Code::BrokenAttribute)
    {
        let detail = "The input breaks the promise of an attribute, which is undefined behaviour. A pass may rely on \
                      that promise and change what the program does, so the stages are not compared.";
        say(CheckMark::Undefined, "false attribute", detail)
    } else if check.verdict == Verdict::Undefined {
        let detail =
            "The input does something undefined, so a pass may change what it does, and the stages are not compared.";
        say(CheckMark::Undefined, "undefined behaviour", detail)
    } else if check.reason().is_some_and(|reason| reason.code == Code::MissingMain) {
        say(CheckMark::NotChecked, "nothing to run", "Give the program a `main`, and each stage is run and compared.")
    } else if !context.compilation.can_run() {
        say(CheckMark::Invalid, "cannot be compiled", why_not_compiled(context).unwrap_or_default())
    } else if let Some(Ending::Trapped(stop)) = check.common_ending() {
        let detail = format!("No pass changes what the program does, but each run stops: {}.", stop.message);
        say(CheckMark::Undefined, "stops at a fault", detail)
    } else if check.verdict == Verdict::Same {
        how_far_the_same(context, check, marks)
    } else {
        let help = check.reason().and_then(|it| it.help.as_ref()).map(|help| format!(" Help: {help}."));
        let detail = format!("The check cannot tell: {}.{}", reason(check), help.unwrap_or_default());
        say(CheckMark::NotChecked, "not checked", detail)
    }
}

fn reason(check: &Check) -> &str {
    check.reason().map_or("", |reason| &reason.message)
}

fn blame(context: Context, check: &Check, culprit: StageId) -> Words {
    let options = context.compilation.options();
    let cause = match (options.bug, &options.passes) {
        (Some(_), _) => "A bug is being replayed.",
        (None, Some(_)) => "The passes are not the usual ones.",
        (None, None) => "This is a fault of coroscope's.",
    };
    let name = if culprit == StageId::Wasm { "WebAssembly" } else { culprit.name() };
    say(CheckMark::of_culprit(check), format!("differs at {name}"), format!("{cause} {}.", reason(check)))
}

fn why_not_compiled(context: Context) -> Option<String> {
    let of_passes = advice(context).into_iter().find(|advice| advice.breaks).map(|advice| advice.text);
    of_passes.or_else(|| Some(format!("The compiler stops: {}.", first_error(context.compilation)?.message)))
}

/// Says which stages were really run.
fn how_far_the_same(context: Context, check: &Check, marks: &[CheckMark]) -> Words {
    let wasm = match check.wasm {
        Behaviour::Same => "So did the WebAssembly.",
        _ if context.compilation.needs_interpreter().is_some() => "A program with threads has no WebAssembly.",
        _ => "Run compares the WebAssembly too.",
    };
    let mut before_wasm = marks.iter().rev().skip(1);
    if before_wasm.all(|&mark| mark == CheckMark::Same) {
        let detail = format!("After each pass the IR was valid, and gave the input's output and exit status. {wasm}");
        say(CheckMark::Same, "same output at every stage", detail)
    } else if check.front.last().is_some_and(|translation| translation.behaviour == Behaviour::NotChecked) {
        let others = if is_too_large(context.lowering) {
            "The program is too large to run after each pass, but the last"
        } else {
            "Each later stage"
        };
        let detail = format!(
            "The interpreter of MLIR cannot run this program to its end, so mlir-translate is not checked. \
             {others} gave the translation's output and exit status. {wasm}"
        );
        say(CheckMark::Same, "same output from mlir-translate on", detail)
    } else {
        let detail = format!(
            "The program is too large to run at the stages marked ○. The last gave the input's output and exit \
             status. {wasm}"
        );
        say(CheckMark::Same, "same output after the last pass", detail)
    }
}
