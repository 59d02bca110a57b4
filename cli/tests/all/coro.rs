//! Runs Coro under each ABI: the programs of `tests/coro/run`, the examples, and those in the reference.

use crate::support::{coroscope, succeeds};
use coroscope_harness::{File, files};

const ABIS: [&str; 4] = ["switch", "retcon", "once", "async"];

/// The programs that every ABI can express, and those in which an exception leaves a coroutine. Of the rest, only the
/// once ABI refuses.
const SUSPEND_ONCE: [&str; 5] = ["values", "accessor", "escape", "lend", "late-local"];
const THROW: [&str; 2] = ["exceptions", "cleanup"];

fn check(name: &str, text: &str, stdout: &str, status: i32) {
    for (abi, level) in ABIS.into_iter().flat_map(|abi| [(abi, "-O0"), (abi, "-O2")]) {
        let outcome = coroscope(&["run", "-", "--lang", "coro", "--abi", abi, level, "--timeout", "100"], text);
        if (abi == "once" && !SUSPEND_ONCE.contains(&name)) || (abi == "async" && THROW.contains(&name)) {
            let is_refused = outcome.status == Some(1) && outcome.stderr.starts_with("error[inexpressible]");
            assert!(is_refused, "{name} under {abi}: {outcome:#?}");
        } else {
            let found = (outcome.status, &outcome.stdout[..], &outcome.stderr[..]);
            assert_eq!(found, (Some(status), stdout, ""), "{name} under {abi} at {level}");
        }
    }
}

#[test(each = files(["tests/coro/run/*.coro", "assets/examples/*.coro"]))]
fn means_the_same_under_each_abi(file: File) {
    let status = file.beside("coro.exit").text_if_any().map_or(0, |status| status.trim().parse().unwrap());
    check(file.stem(), &file.text(), &file.beside("coro.expected").text(), status);
}

#[test]
fn the_reference_prints_what_it_says() {
    let listings: Vec<_> = include_str!("../../../docs/coro.md").split("```").skip(1).step_by(2).collect();
    assert!(!listings.is_empty());
    for pair in listings.chunks(2) {
        let (text, output) = (pair[0].strip_prefix("coro\n").unwrap(), pair[1].strip_prefix("output\n").unwrap());
        let first_coroutine = text.split([' ', '(']).nth(1).unwrap();
        check(first_coroutine, text, output, 0);
    }
}

#[test]
fn the_extension_chooses_coro_and_the_abi_is_for_coro_alone() {
    let translated = succeeds(&["translate", "../../assets/examples/fibonacci.coro"], "");
    assert_eq!(translated.stdout, include_str!("../../../tests/coro/ir/fibonacci.switch.ll"));
    let refused = coroscope(&["verify", "-", "--abi", "retcon"], "");
    assert_eq!(refused.status, Some(2));
    assert!(refused.stderr.contains("--abi is for Coro"), "{refused:#?}");
}

#[test]
fn a_use_after_free_names_the_call_and_the_destroy() {
    let text = "coro once() { yield; }\nfn main() {\n  let h = once();\n  destroy(h);\n  resume(h);\n}\n";
    let stderr = coroscope(&["run", "-", "--lang", "coro", "--interp"], text).stderr;
    let label_of = |code| stderr.lines().skip_while(|line| !line.ends_with(code)).nth(1).unwrap_or_default();
    assert!(label_of("let h = once();").ends_with("called here"), "{stderr}");
    assert!(label_of("destroy(h);").ends_with("destroyed here"), "{stderr}");
}
