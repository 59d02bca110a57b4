//! A lowering as `Lowering` in `index.d.ts` describes it.

use coroscope_driver::Compilation;
use coroscope_explain::diagnosis;
use coroscope_explain::report::{self, ChangeReport, StageReport};
use coroscope_passes::Lowering;
use serde_json::{Value, json};

pub fn describe(compilation: &Compilation, lowering: &Lowering) -> Value {
    json!({
        "input": report::input_text(lowering),
        "stages": report::stages(compilation, lowering).map(stage).collect::<Vec<_>>(),
        "output": report::output_text(lowering),
        "note": diagnosis::note_on_llc(compilation),
    })
}

fn stage(stage: StageReport) -> Value {
    let change = |it: &ChangeReport| json!({ "name": it.name, "before": it.before(), "after": it.after() });
    let changes: Vec<_> = stage.changes().iter().map(change).collect();
    json!({ "pass": stage.pass(), "changes": changes, "remarks": stage.remarks() })
}
