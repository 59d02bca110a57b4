//! `-o` spares every input, and replaces a file whole or not at all.

#![cfg(unix)]

use crate::support::{command, finish, programs, scratch};
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;

const PROGRAM: &str = "fn main() { print(1); }\n";

/// A new folder with `in.coro` in it.
fn folder(name: &str) -> PathBuf {
    let folder = PathBuf::from(scratch(&format!("output-{name}")));
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(folder.join("sub")).unwrap();
    fs::write(folder.join("in.coro"), PROGRAM).unwrap();
    folder
}

/// Runs a line of the shell, in which `$0` is the command.
fn shell(folder: &Path, line: &str) -> Option<i32> {
    let mut shell = Command::new("sh");
    shell.args(["-c", line, env!("CARGO_BIN_EXE_coroscope")]).current_dir(folder).output().unwrap().status.code()
}

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

fn assert_refused(folder: &Path, args: &[&str], output: &str) {
    let before = read(folder, output);
    let outcome = finish(command(args).args(["-o", output]).current_dir(folder), "");
    assert!(outcome.status == Some(2) && outcome.stderr.contains("would overwrite"), "{args:?} {output} {outcome:?}");
    assert_eq!(read(folder, output), before);
}

#[test]
fn the_program_is_spared_under_every_name() {
    let folder = folder("names");
    symlink("in.coro", folder.join("soft")).unwrap();
    fs::hard_link(folder.join("in.coro"), folder.join("hard")).unwrap();
    for verb in ["build", "opt", "translate"] {
        for output in ["in.coro", "sub/../in.coro", "soft", "hard"] {
            assert_refused(&folder, &[verb, "in.coro"], output);
        }
    }
    assert_eq!(shell(&folder, "$0 opt - --lang coro -o in.coro < in.coro"), Some(2));
    assert_eq!(read(&folder, "in.coro"), PROGRAM);
}

#[test]
fn a_header_is_spared() {
    let folder = folder("header");
    fs::write(folder.join("sub/my status.h"), "#define STATUS 0\n").unwrap();
    fs::write(folder.join("main.cpp"), "#include \"sub/my status.h\"\nint main() { return STATUS; }\n").unwrap();
    assert_refused(&folder, &["translate", "main.cpp"], "sub/my status.h");
    assert_eq!(shell(&folder, "$0 translate main.cpp -o in.coro"), Some(0));
}

#[test]
fn an_embedded_file_is_spared() {
    let folder = folder("embed");
    for name in ["data.txt", "sub/my $data #1.txt", "module.wasm"] {
        fs::write(folder.join(name), "data").unwrap();
        let text = format!("const char data[] = {{\n#embed \"{name}\"\n}};\nint main() {{}}\n");
        fs::write(folder.join("main.cpp"), text).unwrap();
        assert_refused(&folder, &["opt", "main.cpp"], name);
    }
}

#[test]
fn lessons_and_answers_are_spared() {
    let folder = folder("grade");
    let samples = fs::read_dir(programs().join("../course")).unwrap().map(|entry| entry.unwrap().path());
    let samples: Vec<_> = samples.filter(|path| path.is_file()).collect();
    for (extension, copy) in [("md", "lesson.md"), ("json", "sub/answers.json")] {
        let sample = samples.iter().find(|path| path.extension().is_some_and(|it| it == extension));
        fs::copy(sample.unwrap(), folder.join(copy)).unwrap();
    }
    for output in ["lesson.md", "sub/answers.json"] {
        assert_refused(&folder, &["grade", ".", "sub"], output);
    }
    assert_eq!(shell(&folder, "$0 grade . sub -o sub/marks.csv"), Some(0));
}

#[test]
fn a_failure_leaves_the_old_file() {
    let folder = folder("failure");
    fs::write(folder.join("sub/out"), "old").unwrap();
    assert_eq!(shell(&folder, "echo fn | $0 opt - --lang coro -o sub/out"), Some(1));
    // No file may grow beyond one block, which is less than the module.
    assert_eq!(shell(&folder, "trap '' XFSZ; ulimit -f 1; $0 build in.coro -o sub/out"), Some(1));
    assert_eq!((&*read(&folder, "sub/out"), fs::read_dir(folder.join("sub")).unwrap().count()), ("old", 1));
}

#[test]
fn links_pipes_and_descriptors_are_written_through() {
    let folder = folder("through");
    fs::write(folder.join("sub/old"), "old").unwrap();
    fs::set_permissions(folder.join("sub/old"), fs::Permissions::from_mode(0o640)).unwrap();
    let script = "set -e; $0 opt in.coro > plain; ln -s sub/old old; ln -s sub/new new; mkfifo fifo; echo kept > log
        for out in old new /dev/null; do $0 opt in.coro -o $out; done
        $0 opt in.coro -o /dev/stdout | cat > piped; $0 opt in.coro -o /dev/stdout >> log
        cat fifo > drained & $0 opt in.coro -o fifo; wait; test -L old; test -L new; test -p fifo";
    assert_eq!(shell(&folder, script), Some(0));
    let plain = read(&folder, "plain");
    ["sub/old", "sub/new", "piped", "drained"].iter().for_each(|name| assert_eq!(read(&folder, name), plain, "{name}"));
    assert_eq!(read(&folder, "log"), format!("kept\n{plain}"));
    assert_eq!(folder.join("sub/old").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
