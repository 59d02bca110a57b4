//! Each code's wrong example draws that code, and its right example draws nothing from the same command.

use crate::support::coroscope;
use coroscope_ir::diag::Code;

/// From the earliest stage at which a problem can be found to the latest.
const COMMANDS: [&[&str]; 4] = [&["opt", "-"], &["run", "-"], &["run", "-", "--interp"], &["check", "-", "-O2"]];
const LANGUAGES: [&[&str]; 5] =
    [&[], &["--lang", "mlir"], &["--lang", "coro"], &["--lang", "coro", "--abi", "once"], &["--lang", "cpp"]];

#[test(each = Code::all().iter().map(|code| code.name()))]
fn the_examples_show_what_they_claim(name: &str) {
    let code = *Code::all().iter().find(|code| code.name() == name).unwrap();
    let page = code.explanation();
    assert!(page.rule.ends_with('.') && page.why.ends_with('.'), "{name} lacks its rule or its reason");
    let Some((wrong, right)) = page.examples else {
        assert!(
            matches!(code, Code::Clang | Code::BehavesDifferently | Code::Internal | Code::ReplayedBug),
            "{name} has no examples"
        );
        return;
    };
    let is_ir = right.contains("define ") || right.contains("declare ");
    let is_mlir = right.contains(".func @");
    let languages = &LANGUAGES[if is_ir {
        0..1
    } else if is_mlir {
        1..2
    } else if right.starts_with("#include") {
        4..5
    } else {
        2..4
    }];
    let mut commands =
        COMMANDS.iter().flat_map(|command| languages.iter().map(move |language| [*command, language].concat()));
    let command = commands.find(|command| coroscope(command, &wrong).stderr.contains(&format!("[{name}]")));
    let outcome = coroscope(&command.unwrap_or_else(|| panic!("the wrong example of {name} does not draw it")), &right);
    assert_eq!((outcome.status, &outcome.stderr[..]), (Some(0), ""), "the right example of {name}");
}

#[test]
fn verify_finds_what_only_the_split_can_know() {
    let (wrong, _) = Code::DynamicAlloca.explanation().examples.unwrap();
    let outcome = coroscope(&["verify", "-"], &wrong);
    assert!(outcome.status == Some(1) && outcome.stderr.starts_with("error[dynamic-alloca]"), "{outcome:#?}");
    let unread = wrong.replace("%kept = load i8, ptr %bytes", "");
    assert_eq!(coroscope(&["verify", "-"], unread).status, Some(0));
}
