//! The manual's command lines work as it shows them, and its links lead somewhere.

use crate::support::{command, finish, scratch};
use std::fs;
use std::path::{Path, PathBuf};

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn pages() -> Vec<(PathBuf, String)> {
    let manual = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = manual.filter(|path| path.extension().is_some_and(|it| it == "md")).chain([root().join("README.md")]);
    paths.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// The lines of `sh` blocks that run the command on files of the repository. A comment `# exits with N` gives the status.
#[test]
fn command_lines_work() {
    let mut count = 0;
    for (path, text) in pages() {
        let blocks = text.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
        for line in blocks.flat_map(str::lines).filter(|line| line.contains(" assets/") || line.contains(" tests/")) {
            let Some(line) = line.strip_prefix("coroscope ") else { continue };
            let (words, comment) = line.split_once('#').unwrap_or((line, ""));
            let status = comment.split_once("exits with ").map_or(0, |(_, rest)| rest[..1].parse().unwrap());
            let mut words: Vec<_> = words.split_whitespace().take_while(|word| *word != ">").collect();
            let output = scratch("docs.out");
            if let Some(flag) = words.iter().position(|word| *word == "-o") {
                words[flag + 1] = &output;
            }
            let outcome = finish(command(&words).current_dir(root()), "");
            assert_eq!(outcome.status, Some(status), "{}: {line}\n{}", path.display(), outcome.stderr);
            count += 1;
        }
    }
    assert!(count >= 8, "only {count} command lines were found");
}

#[test]
fn links_lead_somewhere() {
    for (path, text) in pages() {
        let prose = text.split('`').step_by(2).collect::<String>();
        let targets = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for target in targets.filter(|target| !target.contains(':')) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(file.exists(), "{}: {target}", path.display());
            assert!(anchor.is_empty() || anchors(&file).iter().any(|it| it == anchor), "{}: {target}", path.display());
        }
    }
}

fn anchors(page: &Path) -> Vec<String> {
    let slug = |heading: &str| {
        let kept =
            heading.trim_start_matches('#').trim().replace(|c: char| !c.is_alphanumeric() && !" -".contains(c), "");
        kept.to_lowercase().replace(' ', "-")
    };
    fs::read_to_string(page).unwrap().lines().filter(|line| line.starts_with('#')).map(slug).collect()
}
