//! What the runtime says on standard error when it ends a program.

use crate::support::coroscope;

fn last_words(declarations: &str, body: &str) -> String {
    let outcome = coroscope(&["run", "-"], format!("{declarations}\ndefine void @main() {{\n{body}\nret void\n}}"));
    assert_eq!(outcome.status, Some(134), "{outcome:#?}");
    outcome.stderr
}

#[test]
fn an_uncaught_exception_says_its_type_and_message() {
    let declarations = "@text = constant [5 x i8] c\"boom\\00\"\ndeclare void @_ZSt19__throw_range_errorPKc(ptr)";
    assert_eq!(
        last_words(declarations, "call void @_ZSt19__throw_range_errorPKc(ptr @text)"),
        "terminate called after throwing an instance of 'std::range_error'\n  what():  boom\n"
    );
}

#[test]
fn what_printf_lacks_is_named() {
    let declarations = "@format = constant [3 x i8] c\"%m\\00\"\ndeclare i32 @printf(ptr, ...)";
    assert_eq!(
        last_words(declarations, "call i32 (ptr, ...) @printf(ptr @format)"),
        "abort: coroscope's printf does not have `%m`\n"
    );
}

#[test]
fn a_second_free_is_caught() {
    let body = "%block = call ptr @malloc(i64 8)\ncall void @free(ptr %block)\ncall void @free(ptr %block)";
    assert_eq!(
        last_words("declare ptr @malloc(i64)\ndeclare void @free(ptr)", body),
        "free: this memory is freed already, or is not from the heap\n"
    );
}

#[test]
fn what_a_streambuf_lacks_is_named() {
    let cases = [
        ("pubseekoff(0, std::ios::cur)", "`pubseekoff`"),
        ("pubseekpos(0)", "`pubseekpos`"),
        ("pubsetbuf(nullptr, 0)", "`pubsetbuf`"),
        ("sungetc()", "cannot read"),
    ];
    for (call, words) in cases {
        let text = format!("#include <iostream>\nint main() {{ std::cout.rdbuf()->{call}; }}");
        for engine in ["-O0", "--interp"] {
            let outcome = coroscope(&["run", "-", "--lang", "cpp", engine], &text);
            assert!(outcome.status == Some(134) && outcome.stderr.contains(words), "{call} {engine} {outcome:#?}");
        }
    }
}
