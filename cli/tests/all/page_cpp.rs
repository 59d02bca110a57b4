//! C++ as the page compiles it: by the same Clang, flags and headers, but under Node.

use crate::support::{coroscope, scratch};
use std::fs;
use std::path::Path;
use std::process::Command;

/// Each without its `.cpp`, and what its output's file has in place of that.
const PROGRAMS: [(&str, &str); 12] = [
    ("assets/examples/generator", "cpp.expected"),
    ("assets/examples/task", "cpp.expected"),
    ("assets/examples/exceptions", "cpp.expected"),
    ("tests/run/cpp/gen_fibonacci", "expected"),
    ("tests/run/cpp/symmetric_million", "expected"),
    ("tests/run/cpp/frame_overaligned", "expected"),
    ("tests/run/cpp/exc_body_rethrow", "expected"),
    ("tests/clang/streams", "expected"),
    ("tests/clang/formatting", "expected"),
    ("tests/clang/throwing", "expected"),
    ("tests/clang/containers", "expected"),
    ("tests/clang/std_generator", "expected"),
];

#[test]
fn programs_print_what_they_do_elsewhere() {
    let (root, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")).join(".."), scratch("page-cpp"));
    let mut node = Command::new("node");
    node.current_dir(&root).args(["web/cpp/translate.ts", &folder]);
    assert!(node.args(PROGRAMS.map(|(path, _)| format!("{path}.cpp"))).status().unwrap().success());
    for (path, extension) in PROGRAMS {
        let stem = format!("{folder}/{}", path.rsplit('/').next().unwrap());
        assert_eq!(fs::read_to_string(format!("{stem}.messages")).unwrap(), "", "{path}");
        let expected = fs::read_to_string(root.join(format!("{path}.{extension}"))).unwrap();
        for level in ["-O0", "-O2"] {
            let outcome = coroscope(&["run", &format!("{stem}.ll"), level, "--timeout", "100"], "");
            assert_eq!(
                (outcome.status, &outcome.stdout),
                (Some(0), &expected),
                "{path} at {level}: {}",
                outcome.stderr
            );
        }
    }
}
