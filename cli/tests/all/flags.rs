//! The user's flags for Clang, from the command line and from `compile_commands.json`.

use crate::support::{coroscope, folder_with, succeeds};
use serde_json::{Value, json};
use std::path::Path;

const MAIN: &str = "#include <app/answer.h>\nint main() { return ANSWER + OFFSET + __cplusplus / 100 % 100; }\n";
const HEADER: &str = "#define ANSWER 100\n";

fn project(name: &str) -> String {
    folder_with(name, &[("src/main.cpp", MAIN), ("my include/app/answer.h", HEADER), ("build/extra.h", "")])
}

#[test]
fn flags_reach_clang() {
    let root = project("flags");
    let (main, include) = (format!("{root}/src/main.cpp"), format!("{root}/my include"));
    let status = |flags: &[&str]| coroscope(&[&["run", &main, "--interp", "-I", &include], flags].concat(), "").status;
    assert_eq!(status(&["-DOFFSET=0"]), Some(123));
    assert_eq!(status(&["-D", "OFFSET=1", "-std=c++20"]), Some(121));
    let pasted = ["-std=c++20", "--", "-std=c++17", "-D", "OFFSET=0", "-O3", "-g0", "-c", "-o", "main.o", "-lm", "-MD"];
    assert_eq!(status(&pasted), Some(117));
    assert_eq!(coroscope(&["verify", "-", "-DX"], "").status, Some(2));
}

#[test]
fn a_database_gives_the_flags_and_runs_and_writes_nothing() {
    let root = project("database");
    let (main, build) = (format!("{root}/src/main.cpp"), format!("{root}/build"));
    let command = format!(
        "/no/such/g++ -I'../my include' @defines.rsp @missing.modmap -std=gnu++20 -O3 -flto=auto -fsanitize=address \
         -fconcepts-diagnostics-depth=2 -mavx256-split-unaligned-load -Werror -Wno-maybe-uninitialized -fplugin=no.so \
         -Xclang -load -Xclang no.so -Xclang -include-pch -Xclang no.pch -Xclang -include -Xclang extra.h -D@no \
         -MD -MF {root}/written -Wp,-MD,{root}/written -ftime-trace={root}/written -o {root}/written -c ../src/main.cpp"
    );
    std::fs::write(format!("{build}/defines.rsp"), "-D OFFSET=2").unwrap();
    let other = json!({ "directory": build, "file": "main.cpp", "command": "c++ -DOFFSET=9" });
    for (key, value) in [("arguments", json!(shlex::split(&command))), ("command", json!(command))] {
        let entries = json!([other, { "directory": build, "file": "../src/main.cpp", key: value }]);
        std::fs::write(format!("{build}/compile_commands.json"), entries.to_string()).unwrap();
        let outcome = coroscope(&["run", "--interp", "-p", &build, &main], "");
        assert_eq!((outcome.status, &*outcome.stderr), (Some(122), ""));
        assert!(!Path::new(&root).join("written").exists());
    }
    assert_eq!(coroscope(&["run", "--interp", "-p", &build, &main, "-std=c++17"], "").status, Some(119));
    let database = format!("{build}/compile_commands.json");
    assert_eq!(coroscope(&["opt", "-p", &build, &main, "-o", &database], "").status, Some(2));
}

#[test]
fn a_bad_database_or_sysroot_is_named() {
    let refused = |flag, database: &str, words| {
        let root = folder_with("bad-database", &[("main.cpp", ""), ("compile_commands.json", database)]);
        let outcome = coroscope(&["verify", &format!("{root}/main.cpp"), flag, &root], "");
        assert!(outcome.status == Some(1) && outcome.stderr.contains(words), "{outcome:?}");
    };
    refused("-p", "[]", "has no entry for");
    refused("-p", "[\n{", "at line 2");
    refused("-p", r#"[{"directory": ".", "file": "main.cpp", "command": "c++ '"}]"#, "quotes are closed");
    refused("--sysroot", "", "it has no clang.cfg");
}

#[test]
fn a_sysroot_brings_its_flags() {
    let root = folder_with("sysroot", &[("clang.cfg", "--target=wasm32-unknown-wasip1"), ("libc++.ll", "")]);
    let ir = succeeds(&["translate", "-", "--lang", "cpp", "--sysroot", &root], "int main() {}").stdout;
    assert!(ir.contains("target triple = \"wasm32"), "{ir}");
}

#[test(each = ["verify", "check", "frames", "events", "memory"])]
fn clangs_errors_are_json(command: &str) {
    let outcome = coroscope(&[command, "-", "--lang", "cpp", "--json"], "int main() {\n  return 1\n}\n");
    let printed: Value = serde_json::from_str(&outcome.stdout).unwrap();
    let error = &printed.get("diagnostics").unwrap_or(&printed)[0];
    assert_eq!(outcome.status, Some(1));
    assert_eq!([&error["code"], &error["line"], &error["column"]], [&json!("clang"), &json!(2), &json!(11)]);
    let place = json!({ "line": 2, "column": 11 });
    assert_eq!(error["fix"], json!({ "from": place, "to": place, "text": ";" }));
}

#[test]
fn an_error_in_a_header_names_the_header() {
    let files = [("main.cpp", "#include <größe.h>\n"), ("include/größe.h", "\nint größe = 1\n")];
    let root = folder_with("error-in-header", &files);
    let outcome = coroscope(&["verify", &format!("{root}/main.cpp"), "--json", &format!("-I{root}/include")], "");
    let error = &serde_json::from_str::<Value>(&outcome.stdout).unwrap()[0];
    let (file, end) = (format!("{root}/include/größe.h"), json!({ "line": 2, "column": 14 }));
    assert_eq!([&error["file"], &error["line"]], [&json!(file), &json!(2)]);
    assert_eq!(error["fix"], json!({ "file": file, "from": end, "to": end, "text": ";" }));
}

#[test(each = ["-Wall", "-fno-exceptions", "-isystem vendor", "-pthread"])]
fn a_flag_of_clangs_before_the_dashes_is_sent_behind_them(flag: &str) {
    let outcome = coroscope(&["frames", "main.cpp"].into_iter().chain(flag.split(' ')).collect::<Vec<_>>(), "");
    assert!(outcome.status == Some(2) && outcome.stderr.contains(&format!("`-- {flag}`")), "{outcome:?}");
}
