//! The manual's command lines work, what it shows of their output is true, and its links lead somewhere.

use crate::support::{Outcome, command, coroscope, finish, scratch, succeeds};
use coroscope_harness::{File, files, root};
use serde_json::Value;
use std::fs;
use std::path::Path;

const PAGES: [&str; 3] = ["README.md", "docs/*.md", "tests/*/README.md"];

/// The contents of the page's code blocks in this language.
fn blocks(page: &File, language: &str) -> Vec<String> {
    let (text, fence) = (page.text(), format!("```{language}\n"));
    text.split(&fence).skip(1).map(|rest| rest.split_once("```").unwrap().0.to_owned()).collect()
}

/// The lines of `sh` blocks that run the command on files of the repository.
fn command_lines(page: &File) -> Vec<String> {
    let is_ours =
        |line: &&str| line.starts_with("coroscope ") && (line.contains(" assets/") || line.contains(" tests/"));
    blocks(page, "sh").concat().lines().filter(is_ours).map(str::to_owned).collect()
}

/// A comment `# exits with N` gives the status.
#[test(each = files(PAGES).filter(|page| !command_lines(page).is_empty()))]
fn command_lines_work(page: File) {
    for line in command_lines(&page) {
        let (words, comment) = line.split_once('#').unwrap_or((&line, ""));
        let status = comment.split_once("exits with ").map_or(0, |(_, rest)| rest[..1].parse().unwrap());
        let words = shlex::split(words).unwrap();
        let words: Vec<_> = words.iter().skip(1).map(String::as_str).collect();
        assert!(!words.contains(&"-o"), "`{line}` would write into the repository");
        let outcome = finish(command(&words).current_dir(root()), "");
        assert!(outcome.status == Some(status) && has_done_its_job(&words, &outcome), "{line}\n{outcome:#?}");
    }
}

fn has_done_its_job(words: &[&str], Outcome { status, stdout, stderr }: &Outcome) -> bool {
    let program = File::at(words.iter().find(|word| word.contains('/')).unwrap());
    // `fibonacci.coro` has `fibonacci.coro.expected`, and `fibonacci.ll` has `fibonacci.expected`.
    let expected = || {
        let own = File::at(&format!("{program}.expected")).text_if_any();
        own.unwrap_or_else(|| program.beside("expected").text())
    };
    let has = |flag| words.contains(&flag);
    match words[0] {
        "run" => *stdout == expected() && stderr.is_empty(),
        "check" => {
            let verdict = if *status == Some(0) { "\n\nsame: " } else { "\n\ndiffers: " };
            stdout.contains("coro-split ") && stdout.contains(verdict)
        }
        "events" => stdout.starts_with(" 1  main ") && stdout.contains("The program "),
        "memory" => File::at("docs/running.md").text().contains(&format!("```text\n{stdout}```")),
        "code" if has("--function") => {
            blocks(&File::at("docs/code.md"), "cpp").iter().all(|shown| stdout.contains(shown))
        }
        "code" => stdout.contains("_frame {") && stdout.contains("int main() {"),
        "frames" => {
            let abi = words.iter().skip_while(|word| **word != "--abi").nth(1).unwrap_or(&"switch");
            stdout.contains(&format!("\n{abi} ABI: ")) && stdout.contains(" B │")
        }
        // The IR that is printed is a program that does the same.
        "opt" | "translate" => {
            let is_remark = |line: &str| line.starts_with(&format!("{program}:")) && line.contains(" in ");
            coroscope(&["run", "-"], stdout).stdout == expected()
                && stderr.lines().any(is_remark) == has("--remarks")
                && stderr.contains(" *** ") == has("--print-after-all")
        }
        verb => panic!("say here what `{verb}` must print"),
    }
}

/// Whether `real` has just the keys of `shown`, and its values. `…` stands for any text, and an item for some item.
fn is_as_shown(real: &Value, shown: &Value) -> bool {
    match (real, shown) {
        (Value::String(_), _) if shown == "…" => true,
        (Value::Array(real), Value::Array(shown)) if !shown.is_empty() => {
            shown.iter().all(|shown| real.iter().any(|real| is_as_shown(real, shown)))
        }
        (Value::Object(real), Value::Object(shown)) => {
            real.len() == shown.len()
                && shown.iter().all(|(key, shown)| real.get(key).is_some_and(|real| is_as_shown(real, shown)))
        }
        _ => real == shown,
    }
}

#[test]
fn the_json_is_as_shown() {
    // The lines are broken so that the error and its label stand where the manual has them.
    let mistake =
        "define i32 @f(i1 %c) { br i1 %c, label %a, label %b a:\n%x = add i32 1, 2 br label %b\nb:    ret i32 %x }";
    let printed = [
        coroscope(&["verify", "-", "--json"], mistake),
        succeeds(&["frames", "cpp/gen_fibonacci.cpp", "--json"], ""),
        succeeds(&["check", "../../assets/examples/fibonacci.ll", "--json"], ""),
    ];
    let shown = blocks(&File::at("docs/command.md"), "json");
    assert_eq!(shown.len(), printed.len());
    for (shown, real) in shown.iter().zip(printed.map(|outcome| outcome.stdout)) {
        let parse = |text| serde_json::from_str(text).unwrap();
        assert!(is_as_shown(&parse(&real), &parse(shown)), "the manual shows\n{shown}but the command prints\n{real}");
    }
}

/// The manual's lesson is graded for a student who gives its solution, one who did another lesson, and a broken file.
#[test]
fn the_marks_are_as_shown() {
    let (page, folder) = (File::at("docs/teaching.md"), scratch("manual-class"));
    let text = page.text();
    let lesson = text.split_once("````markdown\n").unwrap().1.split_once("````").unwrap().0;
    let solution = &blocks(&page, "coro program powers-small")[0];
    let answers = blocks(&page, "json")[0].replace("\"…\"", &Value::from(&**solution).to_string());
    let other = answers.replace("A. Student", "B. Student").replace("first-frame", "another");
    fs::create_dir_all(format!("{folder}/in")).unwrap();
    for (name, text) in [("lesson.md", lesson), ("in/a.json", &answers), ("in/b.json", &other), ("in/c.json", "?")] {
        fs::write(format!("{folder}/{name}"), text).unwrap();
    }
    let outcome = finish(command(&["grade", "lesson.md", "in"]).current_dir(&folder), "");
    assert_eq!((outcome.status, vec![outcome.stdout]), (Some(0), blocks(&page, "csv")), "{}", outcome.stderr);
}

#[test(each = files(PAGES))]
fn links_lead_somewhere(page: File) {
    let (path, prose) = (Path::new(page.path()), page.text().split('`').step_by(2).collect::<String>());
    let targets = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
    for target in targets.filter(|target| !target.contains(':')) {
        let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
        let file = if file.is_empty() { path.to_owned() } else { path.with_file_name(file) };
        assert!(file.exists(), "{target}");
        assert!(anchor.is_empty() || anchors(&file).iter().any(|it| it == anchor), "{target}");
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
