//! The reports of a whole lowering. The tests of the command check their text.

use crate::example;
use coroscope_driver::Level;
use coroscope_explain::report;
use std::collections::HashMap;

#[test]
fn each_change_starts_from_what_the_one_before_it_left() {
    let explainer = example("await.mlir", Level::O2);
    let compilation = explainer.compilation();
    let (mut texts, mut followed) = (HashMap::new(), [0, 0]);
    for stage in report::stages(compilation, compilation.lowering().unwrap()) {
        let is_mlir = stage.mlir_module().is_some();
        for change in stage.changes() {
            if let Some(earlier) = texts.insert((is_mlir, change.name), change.after()) {
                assert_eq!(change.before(), earlier, "{} of {}", stage.pass(), change.name);
                followed[usize::from(is_mlir)] += 1;
            }
        }
        for change in stage.last_changes() {
            assert_eq!(change.after(), texts[&(is_mlir, change.name)]);
        }
    }
    assert!(followed.iter().all(|&count| count > 2), "{followed:?}");
}
