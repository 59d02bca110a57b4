//! No fix of LLVM IR or MLIR loses a comment, wherever it stands.

use crate::{attribute_rules, mlir_attributes};
use coroscope_driver::{Compilation, Language, Level, Phase};
use coroscope_harness::{File, files};
use coroscope_ir::diag::{Diagnostic, Source};

fn problems(text: &str, language: Language) -> Vec<Diagnostic> {
    Compilation::new(Source::new("", text), language, Level::O0.into()).diagnostics(Phase::Read)
}

fn mended(text: &str, problem: &Diagnostic) -> String {
    let fix = problem.fix.as_ref().unwrap_or_else(|| panic!("{text} draws {problem:#?}"));
    [&text[..fix.span.range().start], &fix.replacement, &text[fix.span.range().end..]].concat()
}

/// Whether this place is between two tokens.
fn is_gap(text: &str, at: usize) -> bool {
    let Some((before, after)) = text.split_at_checked(at) else { return false };
    let line = before.rsplit('\n').next().unwrap_or(before);
    let is_code = line.matches('"').count().is_multiple_of(2) && !line.contains(';');
    is_code && (before.ends_with([' ', '(', '[', '{', ',']) || after.starts_with([' ', ')', ']', '}', ',']))
}

/// Puts each comment into each gap of a text that has one mistake.
fn assert_kept(text: &str, language: Language, comments: &[&str]) {
    for at in (0..text.len()).filter(|&at| is_gap(text, at)) {
        for comment in comments {
            // A word that begins a line may be taken for a new item, with or without a comment before it.
            let on_new_line = [&text[..at], "\n", &text[at..]].concat();
            if comment.ends_with('\n') && problems(&on_new_line, language)[0].fix.is_none() {
                continue;
            }
            let text = [&text[..at], comment, &text[at..]].concat();
            let found = problems(&text, language);
            let [problem] = &found[..] else { panic!("{text} draws {found:#?}") };
            let mended = mended(&text, problem);
            assert_eq!(mended.matches(comment).count(), 1, "{text}\nbecomes\n{mended}");
            assert_eq!(problems(&mended, language), [], "{text}\nbecomes\n{mended}");
        }
    }
}

#[test]
fn in_llvm_ir() {
    for (wrong, _) in attribute_rules::FIXES {
        assert_kept(wrong, Language::Llvm, &["; \"mine, é {\n", "/* ; mine */"]);
    }
}

#[test]
fn in_mlir() {
    for (frame, cases) in mlir_attributes::FIXES {
        for (wrong, _) in cases {
            assert_kept(&frame.replace('…', wrong), Language::Mlir, &["// \"mine, é {\n"]);
        }
    }
}

#[test(each = files(["tests/verify/*.ll"]))]
fn in_the_verifiers_files(file: File) {
    let text = file.text();
    let found = problems(&text, Language::Llvm);
    for (index, problem) in found.iter().enumerate() {
        let Some(span) = problem.fix.as_ref().map(|fix| fix.span.range()) else { continue };
        let Some(at) = span.skip(1).rfind(|&at| is_gap(&text, at)) else { continue };
        let text = [&text[..at], "/* mine */", &text[at..]].concat();
        let mended = mended(&text, &problems(&text, Language::Llvm)[index]);
        assert_eq!(mended.matches("/* mine */").count(), 1, "{mended}");
        assert_eq!(problems(&mended, Language::Llvm).len(), found.len() - 1, "{mended}");
    }
}

#[test]
fn comments_follow_the_new_text_and_strings_hold_none() {
    let llvm = [
        ("declare void @f(ptr %p ; a\r\n ; a\r\n nonnull)", "declare void @f(ptr nonnull %p ; a\r\n ; a\r\n )"),
        ("declare void @f(ptr %\"a;b\" nonnull)", "declare void @f(ptr nonnull %\"a;b\")"),
        ("declare void @\"\\\"(ptr %p /* a */ nonnull)", "declare void @\"\\\"(ptr nonnull %p /* a */ )"),
        ("declare cold void @f(i8, ; a\n i8 ; b\n)", "declare void @f(i8, ; a\n i8 ; b\n) cold"),
    ];
    let mlir = [
        ("llvm.func @\"a\\\"//b\"(i32 {llvm.nonnull})", "llvm.func @\"a\\\"//b\"(i32)"),
        ("llvm.func @f(i32 { // first,\n llvm.nonnull})", "llvm.func @f(i32 // first,\n )"),
    ];
    for (language, cases) in [(Language::Llvm, &llvm[..]), (Language::Mlir, &mlir[..])] {
        for (wrong, right) in cases {
            assert_eq!(mended(wrong, &problems(wrong, language)[0]), *right);
        }
    }
}

#[test]
fn a_fix_that_would_copy_only_some_comments_is_not_offered() {
    let text = "declare void @f(ptr %p /* a */ nonnull /* b */ noundef)";
    assert_eq!(problems(text, Language::Llvm)[0].fix, None);
}
