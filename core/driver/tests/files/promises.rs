//! Attributes that a run keeps or breaks. `tests/promises/README.md` says how the programs are written.

use crate::support::compile;
use coroscope_driver::{CheckOptions, Level, Verdict};
use coroscope_harness::{File, files};
use coroscope_interp::Ending;
use coroscope_ir::diag::Code;

#[test(each = files(["tests/promises/*.ll"]))]
fn a_lie_is_blamed_on_the_input_and_the_truth_holds_at_every_stage(file: File) {
    let text = file.text();
    let (programs, shared) = text.split_once("; ----- shared\n").unwrap_or((&text, ""));
    let mut lines_before = 0;
    for program in programs.split("; -----\n") {
        // Blank lines keep the numbers of the file.
        hold(&format!("{}{program}{shared}", "\n".repeat(lines_before)), lines_before + 1);
        lines_before += program.lines().count() + 1;
    }
}

fn hold(text: &str, first_line: usize) {
    let compilation = compile(text, Level::O2);
    let (source, check) =
        (compilation.source(), compilation.check(CheckOptions { every_stage: true, ..Default::default() }));
    let found: Vec<_> = check.diagnostics.iter().map(|it| source.render(it, false)).collect();
    let found = format!("the program on line {first_line} gives\n{}", found.join("\n"));
    let ending = check.input.as_ref().map(|input| &input.ending);
    let Some((line, mark)) = marks(text, "expected-stop").next() else {
        assert_eq!((check.verdict, ending), (Verdict::Same, Some(&Ending::Exited(0))), "{found}");
        return;
    };
    assert_eq!((check.verdict, check.culprit), (Verdict::Undefined, None), "{found}");
    let stop = check.reason().unwrap();
    let (code, words) = mark.strip_suffix("}}").and_then(|mark| mark.split_once("@below {{")).unwrap();
    let is_expected = if code.is_empty() { stop.code == Code::BrokenAttribute } else { found.contains(code.trim()) };
    assert!(is_expected && stop.message.contains(words) && stop.help.is_some(), "{found}");
    assert_eq!(source.line(stop.span), line, "{found}");
    for (line, _) in marks(text, "expected-label") {
        assert!(stop.labels.iter().any(|label| source.line(label.span) == line), "no label on line {line}: {found}");
    }
}

/// For each comment with this mark: the next line that is no comment, and the rest of the comment.
fn marks<'a>(text: &'a str, mark: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
    let is_comment = |line: &&str| line.trim_start().starts_with(';');
    text.lines().enumerate().filter_map(move |(index, line)| {
        let rest = line.trim().strip_prefix("; ")?.strip_prefix(mark)?;
        Some((index + 1 + text.lines().skip(index).take_while(is_comment).count(), rest.trim_start()))
    })
}
