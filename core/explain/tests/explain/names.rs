//! C++ names, as a person would write them.

use crate::{example, explain, view};
use coroscope_driver::{Language, Level};
use coroscope_explain::names::{readable, shortened};
use coroscope_explain::{FunctionKind, Tab};
use coroscope_ir::{DataLayout, Module};

#[test]
fn defaults_go_and_parameters_stay() {
    let name = "_Z1fNSt3__26vectorINS_12basic_stringIcNS_11char_traitsIcEENS_9allocatorIcEEEENS4_IS6_EEEES5_";
    assert_eq!(
        readable(&Module::new(DataLayout::default()), name).unwrap(),
        "f(std::vector<std::string>, std::allocator<char>)"
    );
}

#[test]
fn long_names_lose_their_arguments_but_not_their_operators() {
    for (long, short) in [
        ("std::coroutine_handle<Task<int>::promise_type>::done() const", "std::coroutine_handle<…>::done() const"),
        ("std::operator<<(std::basic_ostream<char>&, char const*)", "std::operator<<(…)"),
        ("std::unique_ptr<Task<int>::promise_type>::operator->() const", "std::unique_ptr<…>::operator->() const"),
    ] {
        assert_eq!(shortened(long), short);
    }
}

#[test]
fn a_name_in_a_string_stays_as_it_is() {
    let text = r#"define void @_Z1fv() {
                    call void @g([6 x i8] c"@_Z1fv", ptr @_Z1fv)
                    ret void
                  }
                  declare void @g([6 x i8], ptr)"#;
    let rows = view(&explain(text, Language::Llvm, Level::O0), "input", Tab::Ir).listing.rows;
    assert!(rows.iter().any(|row| row.text.ends_with(r#"c"@_Z1fv", ptr @"f()")"#)), "{rows:#?}");
}

#[test]
fn clangs_names_are_read_and_its_library_is_set_apart() {
    let explainer = example("squares.ll", Level::O0);
    let listing = view(&explainer, "input", Tab::Ir).listing;
    assert!(
        listing.rows[0].text.contains(r#"@"squares(int)"("#) && !listing.rows.iter().any(|it| it.text.contains("@_Z"))
    );
    assert!(
        listing.terms[r#"@"squares(int)""#].contains("_Z7squaresi") && listing.terms.contains_key("presplitcoroutine")
    );
    for function in &explainer.summary().functions {
        let is_library = function.kind == FunctionKind::Library;
        assert!(is_library || !function.label.starts_with("std::"), "{function:?}");
        assert!(!is_library || function.label.contains("std::") || function.name.starts_with("__"), "{function:?}");
    }
}
