//! What `frames` says of C++, and that its cures work.

use crate::support::{coroscope, scratch, succeeds};
use coroscope_driver::Options;
use coroscope_explain::cure::Cure;
use coroscope_harness::root;
use serde_json::Value;
use std::fmt::Write;

fn frames(path: &str, level: &str) -> Vec<Value> {
    serde_json::from_str(&succeeds(&["frames", path, level, "--json"], "").stdout).unwrap()
}

fn list<'a>(object: &'a Value, field: &str) -> &'a [Value] {
    object[field].as_array().unwrap()
}

fn text<'a>(object: &'a Value, field: &str) -> &'a str {
    object[field].as_str().unwrap_or("?")
}

#[test]
fn cpp_is_explained_in_its_own_terms() {
    let mut told = String::new();
    for level in ["-O0", "-O2"] {
        for frame in frames("../frames/reasons.cpp", level) {
            writeln!(told, "{} at {level}, {}", text(&frame, "name"), text(&frame, "home")).unwrap();
            for slot in list(&frame, "slots")
                .iter()
                .filter(|slot| !slot["type"].is_null() || slot["role"] != "the compiler's own")
            {
                let [name, ty, role, reason] = ["name", "type", "role", "reason"].map(|field| text(slot, field));
                let members: String =
                    list(slot, "members").iter().map(|it| format!(" .{}", text(it, "name"))).collect();
                writeln!(told, "  {name} | {ty}{members} | {role}\n    {reason}").unwrap();
            }
            for other in list(&frame, "others") {
                writeln!(told, "  not {}: {}", text(other, "name"), text(other, "reason")).unwrap();
            }
        }
    }
    expect_test::expect_file![root().join("tests/frames/reasons.frames")].assert_eq(&told);
}

#[test]
fn one_coroutine_is_chosen_by_any_of_its_names() {
    let chosen = |name| coroscope(&["frames", "../frames/reasons.cpp", "--function", name, "--ir-names"], "");
    for name in ["add", "_ZN7Counter3addEv"] {
        let shown = chosen(name).stdout;
        assert!(shown.starts_with("Counter::add()  @_ZN7Counter3addEv\n") && shown.contains("%ref.tmp"), "{shown}");
        assert_eq!(shown.matches(" ABI: ").count(), 1);
    }
    let unknown = chosen("dd");
    assert!(unknown.status == Some(1) && unknown.stderr.contains("scopes(int), values(int)"), "{unknown:?}");
}

/// Each pair of braces is in a coroutine of its own, so all can be tried in one compilation.
#[test(each = ["-O0", "-O2"])]
fn cures_are_safe_and_save_what_they_promise(level: &str) {
    let (original, edited) = ("../frames/savings.cpp", scratch(&format!("savings{level}.cpp")));
    let (mut all_edits, mut promised) = (Cure::in_words(""), Vec::new());
    for frame in frames(original, level) {
        let name = text(&frame, "name");
        let savings = list(&frame, "savings").iter().map(|it| (it["bytes"].as_u64().unwrap(), it["cure"].clone()));
        let mut cures = savings.map(|(bytes, cure)| (bytes, serde_json::from_value::<Cure>(cure).unwrap()));
        let Some((bytes, cure)) = cures.find(|(_, cure)| !cure.optimise) else {
            assert!(name.starts_with("none"), "{frame}");
            continue;
        };
        assert!(cures.all(|(_, other)| other.edits.is_empty() || other.edits != cure.edits), "{frame}");
        assert!(name.starts_with(if cure.edits.is_empty() { "function" } else { "braces" }), "{frame}");
        promised.push((name.replace("function_", "none_once_moved_"), frame["size"].as_u64().unwrap() - bytes));
        all_edits.edits.extend(cure.edits);
    }
    let source = std::fs::read_to_string(root().join("tests/frames/savings.cpp")).unwrap();
    let header = root().join("tests/frames/task.h").display().to_string();
    std::fs::write(&edited, all_edits.apply(&source, &Options::default()).0.replace("task.h", &header)).unwrap();

    let after = frames(&edited, level);
    assert!(promised.len() >= 7);
    for (name, size) in promised {
        assert_eq!(after.iter().find(|frame| frame["name"] == name).unwrap()["size"], size, "{name}");
    }
    // The interpreter would stop at a pointer to a local whose scope has ended.
    let [before, after] = [original, &edited].map(|path| succeeds(&["run", path, "--interp"], "").stdout);
    assert_eq!(before, after);
}
