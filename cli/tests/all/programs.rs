//! Runs each program under `tests/run`; the README there says what the files mean.

use crate::support::{coroscope, programs};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

#[test]
fn llvm_programs_behave_as_expected() {
    check_all("ll");
}

/// Needs Clang on PATH.
#[test]
fn cpp_programs_behave_as_expected() {
    check_all("cpp");
}

fn check_all(extension: &str) {
    let entries = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let folders = entries(&programs()).filter(|path| path.is_dir());
    let files: Vec<PathBuf> = folders
        .flat_map(|folder| entries(&folder))
        .filter(|path| path.extension() == Some(extension.as_ref()))
        .collect();
    assert!(!files.is_empty());
    let (queue, failures) = (Mutex::new(files), Mutex::new(Vec::new()));
    let next = || queue.lock().unwrap().pop();
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(file) = next() {
                    let failure = check(&file).err().map(|why| format!("{}: {why}", file.display()));
                    failures.lock().unwrap().extend(failure);
                }
            });
        }
    });
    let failures = failures.into_inner().unwrap();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn check(file: &Path) -> Result<(), String> {
    let beside = |extension| fs::read_to_string(file.with_extension(extension)).ok();
    let text = fs::read_to_string(file).unwrap();
    let marks: Vec<_> =
        (1..).zip(text.lines()).filter_map(|(n, line)| Some((n, line.split_once("; error[")?.1))).collect();
    let status = match (beside("exit"), marks.first()) {
        (Some(status), _) => status.trim().parse().unwrap(),
        (None, Some((_, mark))) if mark.starts_with("trap]") => 134,
        (None, Some(_)) => 1,
        (None, None) => 0,
    };
    let stdout = beside("expected").or((!marks.is_empty()).then(String::new)).ok_or("it expects nothing")?;

    let run = |level| {
        let outcome = coroscope(&["run", file.to_str().unwrap(), level, "--timeout", "100"], "");
        if outcome.status == Some(status) && outcome.stdout == stdout {
            Ok(outcome)
        } else {
            Err(format!("expected status {status} and {stdout:?} at {level}, got {outcome:#?}"))
        }
    };
    let outcome = run("-O0")?;
    // What traps is undefined, so the optimiser may do away with it.
    if marks.is_empty() {
        run("-O2")?;
    }
    let lines: Vec<_> = outcome.stderr.lines().collect();
    for (line, mark) in marks {
        let is_it =
            |pair: &[&str]| pair[0].starts_with(&format!("error[{mark}")) && pair[1].contains(&format!(":{line}:"));
        if !lines.windows(2).any(is_it) {
            return Err(format!("expected error[{mark} on line {line}, got:\n{}", outcome.stderr));
        }
    }
    Ok(())
}
