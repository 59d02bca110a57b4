//! Code in the user's own headers is explained like that of the main file, by the lines of its own file.

use crate::support::{Outcome, command, finish, scratch};
use coroscope_harness::{File, files, root};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

fn run_in(folder: &Path, line: &str) -> Outcome {
    finish(command(&line.split(' ').collect::<Vec<_>>()).current_dir(folder).env("COLUMNS", "5000"), "")
}

/// Runs a command line in `tests/headers`.
fn run(line: &str) -> Outcome {
    run_in(&root().join("tests/headers"), line)
}

#[track_caller]
fn assert_says(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "`{part}` is not in:\n{text}"));
}

fn parsed(outcome: Outcome) -> Value {
    serde_json::from_str(&outcome.stdout).unwrap_or_else(|_| panic!("{outcome:#?}"))
}

fn project(name: &str, files: &[(&str, &str)]) -> PathBuf {
    let folder = PathBuf::from(scratch(&format!("headers-{name}")));
    let task = File::at("tests/headers/include/task.h").text();
    for (path, text) in [("task.h", &*task)].iter().chain(files) {
        std::fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        std::fs::write(folder.join(path), text).unwrap();
    }
    folder
}

/// This finds any place that prints a line's key, or that treats a header as a library's.
#[test(each = files(["tests/events/tasks.cpp", "tests/memory/dangling.cpp"]))]
fn a_program_that_is_moved_into_a_header_is_explained_alike(file: File) {
    let (name, text) = (file.path().replace('/', "-"), file.text());
    let whole = project(&format!("whole-{name}"), &[("main.cpp", &text)]);
    let moved = project(&format!("moved-{name}"), &[("main.cpp", "\n#include \"all.h\"\n"), ("all.h", &text)]);
    for line in ["frames", "code -O2", "events", "memory", "run", "opt -O2 --remarks -o out.ll"] {
        let [expected, found] = [&whole, &moved].map(|folder| {
            let Outcome { stdout, stderr, .. } = run_in(folder, &format!("{line} main.cpp"));
            // Only a cure in a header says where it is.
            let mut parts = stdout.split("]]`, on line ");
            let first = parts.next().unwrap().to_owned();
            let text = parts.fold(first, |text, part| text + "]]`" + part.trim_start_matches(char::is_numeric));
            let text = (text + &stderr).replace(" of all.h", "").replace(", in all.h", "").replace("all.h", "main.cpp");
            let lines = text.lines().filter(|line| line.trim() != "main.cpp");
            lines.map(|line| line.split([' ', '─']).collect()).collect::<Vec<String>>()
        });
        assert!(!expected.is_empty(), "{line}");
        assert_eq!(found, expected, "{line}");
    }
}

#[test]
fn frames_and_cures_name_the_lines_of_headers() {
    let parts = [
        "net::read<int>(int), in include/net/read.h\n",
        "It is the awaiter of the `co_await` on line 5. ",
        "It is read on line 10 of net/read.h, after the `co_await` on line 9 of net/read.h.",
        "read afterwards on line 6 of disk/read.h.",
        "Line 9 of net/read.h: `disk::read`, called from `net::read`",
        "include/task.h\n       6 │ struct [[clang::coro_await_elidable]] Task {\n",
    ];
    assert_says(&run("frames src/main.cpp").stdout, &parts);
}

#[test]
fn json_has_the_line_within_a_header_and_its_file() {
    let frames = parsed(run("frames src/main.cpp -O2 --json"));
    let files = [0, 1, 2].map(|index| frames[index].get("file").and_then(Value::as_str));
    assert_eq!(files, [None, Some("include/net/read.h"), Some("include/disk/read.h")]);
    let call = &frames[2]["calls"][0];
    let place = json!([call["file"], call["line"], call["column"], call["files"], call["lines"]]);
    assert_eq!(place, json!(["include/net/read.h", 9, 25, ["include/net/read.h"], [9]]));
    let edit = &call["cure"]["edits"][0];
    assert_eq!(json!([edit["file"], edit["from"]]), json!(["include/task.h", { "line": 6, "column": 7 }]));

    let run_of = parsed(run("events src/dangling.cpp --json"));
    let (first, last) = (&run_of["events"][0], run_of["events"].as_array().unwrap().last().unwrap());
    assert_eq!(json!([first["file"], first["line"]]), json!([null, 4]));
    assert_eq!(json!([last["file"], last["line"]]), json!(["include/disk/read.h", 5]));
    let fault = &run_of["diagnostics"][0];
    assert_eq!(json!([fault["file"], fault["line"], fault["column"]]), json!(["include/disk/read.h", 6, 13]));
    assert_eq!(fault["story"][2]["calls"][1], json!({ "text": "`Task::run`", "file": "include/task.h", "line": 27 }));

    let waiter = &parsed(run("memory src/main.cpp --line disk/read.h:6 --json"))["awaits"]["shown"][1];
    assert_eq!(json!([waiter["file"], waiter["line"]]), json!(["include/net/read.h", 9]));
}

#[test]
fn a_fault_is_shown_in_each_file_that_takes_part() {
    let parts = [
        "--> include/disk/read.h:6:13\n",
        "6 |   co_return block * 2;\n",
        "::: src/dangling.cpp:4:26\n",
        "`Task::run`, line 27 of task.h\n",
        "5 + inline Task read(int block) {\n",
    ];
    assert_says(&run("run --interp src/dangling.cpp").stderr, &parts);
}

#[test]
fn memory_stops_at_a_line_of_a_header() {
    let stopped = run("memory src/main.cpp --line net/read.h:10").stdout;
    assert_says(&stopped, &["Line 10 of net/read.h is about to run.", "cached: int = 8", "main, line 9\n"]);
    let refusals = [
        ("read.h:6", "`read.h` could be any of include/net/read.h, include/disk/read.h"),
        ("other.h:6", "none of the program's own files is `other.h`"),
        // A line without a statement does not stand for one of the next file.
        ("11", "line 11 is never reached"),
        ("net/read.h:12", "line 12 of net/read.h is never reached"),
    ];
    for (line, why) in refusals {
        assert_says(&run(&format!("memory src/main.cpp --line {line}")).stderr, &[why]);
    }
}

#[test]
fn function_picks_a_coroutine_by_its_name_in_the_source() {
    let picked = |name: &str| {
        let frames = parsed(run(&format!("frames src/main.cpp --json --function {name}")));
        Vec::from_iter(frames.as_array().unwrap().iter().map(|frame| frame["name"].as_str().unwrap().to_owned()))
    };
    assert_eq!(picked("net::read"), ["net::read<int>(int)"]);
    assert_eq!(picked("::read"), ["read()"]);
    let several = "3 coroutines are named `read`. To pick one, give its whole name:\n  read()\n  net::read<int>(int)\n";
    assert_says(&run("frames src/main.cpp --function read").stderr, &[several]);
    let unused = run("frames src/no-main.cpp --function unused").stderr;
    assert_says(&unused, &["no coroutine is named `unused`; there are ", "only if this file uses it"]);
    assert_says(&run("frames src/no-main.cpp --function poll").stderr, &["has no `co_await`"]);
}

#[test]
fn a_lambda_in_a_header_is_picked_by_its_line() {
    let main = "#include \"task.h\"\n#include \"one.h\"\nint main() { return one().run(); }\n";
    let folder = project("lambda", &[("main.cpp", main), ("one.h", "\nauto one = []() -> Task { co_return 1; };\n")]);
    for name in ["lambda on line 2", "lambda on line 2 of one.h"] {
        let outcome = finish(command(&["frames", "main.cpp", "--function", name]).current_dir(&folder), "");
        assert!(outcome.stdout.starts_with("lambda on line 2 of one.h\n"), "{outcome:#?}");
    }
}

#[test]
fn only_a_run_needs_a_main() {
    for (line, part) in
        [("verify", ""), ("opt -O2", ".resume("), ("frames -O2", "net::read<int>"), ("code -O2", "_resume(")]
    {
        let outcome = run(&format!("{line} src/no-main.cpp"));
        assert_eq!((outcome.status, &*outcome.stderr), (Some(0), ""), "{line}");
        assert_says(&outcome.stdout, &[part]);
    }
    assert_says(&run("run src/no-main.cpp").stderr, &["there is no `main` to run", "add an `int main()`"]);
}

#[test(each = ["crlf", "byte-order-mark", "line", "line-and-file", "twice"])]
fn an_unusual_header_has_its_own_lines(kind: &str) {
    let body =
        "inline Task add(int a) {\n  int kept = a + 1;\n  co_await std::suspend_never{};\n  co_return kept;\n}\n";
    let include = "#include \"add.h\"\n";
    let (header, includes, line) = match kind {
        "crlf" => (body.replace('\n', "\r\n"), include.into(), 3),
        "byte-order-mark" => (format!("\u{feff}{}", body.replace('\n', " ")), include.into(), 1),
        "line" => (format!("\n#line 2\n{body}"), include.into(), 5),
        "line-and-file" => (format!("#line 700 \"grammar.y\"\n{body}"), include.into(), 4),
        _ => (body.into(), format!("namespace other {{\n#include \"./add.h\"\n}}\n{include}"), 3),
    };
    let main = format!("#include \"task.h\"\n{includes}int main() {{ return add(1).run(); }}\n");
    let folder = project(kind, &[("main.cpp", &main), ("add.h", &header)]);
    let place = format!("the `co_await` on line {line} of add.h");
    assert_says(&run_in(&folder, "frames main.cpp").stdout, &["add(int), in add.h\n", "std::suspend_never{} ", &place]);
}

#[test]
fn a_header_is_found_however_its_path_is_spelt() {
    let main = "#include <task.h>\n#include <one.h>\nint main() { return one().run(); }\n";
    let folder = project("paths", &[("src/main.cpp", main), ("one.h", "inline Task one() { co_return 1; }\n")]);
    let whole = folder.to_str().unwrap();
    let map = format!("-ffile-prefix-map={whole}=elsewhere");
    for flags in [&["-I.."][..], &["-I", whole], &["-I", whole, "--", &map], &["-I..", "--", &map]] {
        let arguments = [&["frames", "main.cpp", "--json"], flags].concat();
        let frames = parsed(finish(command(&arguments).current_dir(folder.join("src")), ""));
        assert!(frames[0]["file"].as_str().is_some_and(|file| file.ends_with("/one.h")), "{flags:?}");
    }
}

#[test]
fn large_and_system_libraries_are_not_the_users() {
    let padding = "// A library has many lines.\n".repeat(10_000);
    let coroutine = |name: &str| format!("inline Task {name}() {{ co_return 1; }}\n");
    let main = "#include \"task.h\"\n#include <big/all.h>\n#include <mine/small.h>\n#include \"big/named.h\"\n\
                #include <system.h>\nTask top() { co_return co_await big() + co_await small() + co_await named() + \
                co_await installed(); }\n";
    let files = [
        ("main.cpp", main),
        ("include/big/all.h", &format!("#include \"more.h\"\n{padding}{}", coroutine("big"))),
        ("include/big/more.h", &padding),
        ("include/big/named.h", &coroutine("named")),
        ("include/mine/small.h", &coroutine("small")),
        ("system/system.h", &coroutine("installed")),
    ];
    let folder = project("libraries", &files);
    let frames = |more: &str| run_in(&folder, &format!("frames main.cpp{more} -I include -- -isystem system")).stdout;
    let listing = frames("");
    let headings = ["top()\n", "small(), in include/mine/small.h\n", "named(), in include/big/named.h\n"];
    assert_says(&listing, &headings);
    assert_says(&listing, &["which `--function` draws:\n  big: ", "\n  installed: "]);
    assert_eq!(listing.matches("switch ABI").count(), headings.len());
    assert!(frames(" --function installed").starts_with("installed()\nswitch ABI"));
}

#[test]
fn an_error_in_a_header_is_located_there() {
    let folder = project("error", &[("main.cpp", "#include \"wrong.h\"\n"), ("wrong.h", "\nint a = b;\n")]);
    let error = &parsed(run_in(&folder, "verify main.cpp --json"))[0];
    assert_eq!(json!([error["file"], error["line"], error["column"]]), json!(["wrong.h", 2, 9]));
}
