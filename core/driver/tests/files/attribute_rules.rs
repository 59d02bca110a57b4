//! The fixes of attributes, and their way through the printer. `tests/verify` has the verdicts.

use crate::support::{module, problems, rendered};
use coroscope_ir::diag::Source;
use coroscope_ir::{AttrKind, Fits, IntRange, Place, ValueKind};
use coroscope_llvm::print_module;

/// A text with one mistake, and what its fix makes of it.
pub const FIXES: [(&str, &str); 37] = [
    ("declare void @f(ptr zeroext)", "declare void @f(ptr)"),
    ("declare void @f(i32 nonnull %x)", "declare void @f(i32 %x)"),
    ("declare byval(i32) ptr @f()", "declare ptr @f()"),
    ("declare void @f(ptr align 3)", "declare void @f(ptr align 1)"),
    ("declare void @f(ptr align(24))", "declare void @f(ptr align 8)"),
    ("declare void @f() alignstack(12)", "declare void @f() alignstack(16)"),
    ("@x = global i32 0, align 12", "@x = global i32 0, align 16"),
    ("declare void @f(ptr %p nonnull align 8)", "declare void @f(ptr nonnull align 8 %p)"),
    ("declare void @f(noundef [2 x i8] %p)", "declare void @f([2 x i8] noundef %p)"),
    ("declare ptr nonnull @f()", "declare nonnull ptr @f()"),
    ("declare void @f(ptr dereferenceable 8)", "declare void @f(ptr dereferenceable(8))"),
    ("declare void @f(ptr restrict %p)", "declare void @f(ptr noalias %p)"),
    ("declare void @f(ptr notnull %p)", "declare void @f(ptr nonnull %p)"),
    ("declare void @f() nounwnd", "declare void @f() nounwind"),
    ("declare void @f() nooutline", "declare void @f() \"nooutline\""),
    ("declare void @f() memory(argmem: readonly)", "declare void @f() memory(argmem: read)"),
    ("attributes #0 = { cold, nounwind }", "attributes #0 = { cold nounwind }"),
    ("declare nounwind void @f() unnamed_addr cold", "declare void @f() unnamed_addr nounwind cold"),
    ("declare void @f(i32 cold, i32)", "declare void @f(i32, i32) cold"),
    ("declare nounwind void @f() nounwind", "declare void @f() nounwind"),
    ("declare noinline void @f() alwaysinline", "declare void @f() alwaysinline"),
    ("declare ptr @f(i64) cold noalias", "declare noalias ptr @f(i64) cold"),
    // It might have been meant for the parameter.
    ("declare ptr @f(ptr) nonnull", "declare ptr @f(ptr)"),
    (
        "define void @f(ptr %p) { call noreturn void %p(i32 1) ret void }",
        "define void @f(ptr %p) { call void %p(i32 1) noreturn ret void }",
    ),
    ("declare void @f(i32 range(i8 -1, 9))", "declare void @f(i32 range(i32 -1, 9))"),
    ("declare void @f(i8 range(i32 0, 300))", "declare void @f(i8)"),
    (
        "declare void @f(ptr initializes((16, 20), (0, 8), (2, 4), (8, 9)))",
        "declare void @f(ptr initializes((0, 9), (16, 20)))",
    ),
    ("declare void @f() memory(argmem: write, read)", "declare void @f() memory(read, argmem: write)"),
    ("declare void @f() memory(argmen: read)", "declare void @f() memory(argmem: read)"),
    ("declare ptr @f() allockind(\"alloc,zerod\")", "declare ptr @f() allockind(\"alloc,zeroed\")"),
    ("declare ptr @f(i64) allocsize(1)", "declare ptr @f(i64) allocsize(0)"),
    ("declare void @f() jumptable", "declare void @f() unnamed_addr jumptable"),
    ("declare void @f() \"no-jump-tables\"=\"yes\"", "declare void @f() \"no-jump-tables\"=\"true\""),
    ("declare void @f() #0 attributes #0 = { cold builtin }", "declare void @f() #0 attributes #0 = { cold }"),
    ("declare void @f() #0\nattributes #0 = { builtin }", "declare void @f() #0\n"),
    (
        "declare void @f() #0 declare void @g() #0 attributes #0 = { cold nonnull }",
        "declare void @f() #0 declare void @g() #0 attributes #0 = { cold }",
    ),
    (
        "declare void @f() #0 declare void @g() #0 attributes #0 = { optnone }",
        "declare void @f() #0 declare void @g() #0 attributes #0 = { optnone noinline }",
    ),
];

/// The text as the fix of its only problem leaves it, which must be valid.
fn mended(text: &str) -> String {
    let problems = problems(&Source::new("", text));
    let [problem] = &problems[..] else { panic!("{text} should have one problem:\n{}", rendered(text)) };
    let fix = problem.fix.as_ref().unwrap_or_else(|| panic!("this has no fix:\n{}", rendered(text)));
    let mut mended = text.to_owned();
    mended.replace_range(fix.span.range(), &fix.replacement);
    assert_eq!(rendered(&mended), "");
    mended
}

#[test]
fn a_fix_gives_a_module_that_verifies() {
    for (wrong, right) in FIXES {
        assert_eq!(mended(wrong), right);
    }
}

#[test]
fn a_fix_spares_a_group_that_is_right_for_another_user() {
    for attribute in ["builtin", "allocsize(1)"] {
        let text = format!(
            "declare ptr @f(i64) #0
             define void @g(ptr %p) {{ call ptr %p(i64 1, i64 2) #0 ret void }}
             attributes #0 = {{ {attribute} }}"
        );
        let problems = problems(&Source::new("", &text));
        assert!(matches!(&problems[..], [only] if only.fix.is_none()), "{}", rendered(&text));
        assert_eq!(&text[problems[0].labels[0].span.range()], "@f");
    }
}

/// The attribute with a value that is right for it.
fn sample(kind: AttrKind) -> String {
    let value = match (kind, kind.value_kind()) {
        (AttrKind::Align, _) => " 16",
        (_, ValueKind::Unit) => "",
        (_, ValueKind::Int) => "(16)",
        (_, ValueKind::Type) => "({ i8, ptr })",
        (AttrKind::Range, _) => "(i32 -1, 9)",
        (AttrKind::NoFpClass, _) => "(nan pinf)",
        (AttrKind::Captures, _) => "(address, ret: address, provenance)",
        (AttrKind::Initializes, _) => "((0, 4), (8, 9))",
        (AttrKind::Memory, _) => "(read, argmem: write)",
        (AttrKind::UwTable, _) => "(sync)",
        (AttrKind::AllocSize, _) => "(0)",
        (AttrKind::AllocKind, _) => "(\"alloc,zeroed\")",
        (AttrKind::VScaleRange, _) => "(1,16)",
        _ => panic!("{kind:?} needs a sample"),
    };
    format!("{}{value}", kind.keyword())
}

/// A declaration or a call with the attribute in this place, and on this type.
fn line(attribute: &str, place: Place, ty: &str, is_call: bool) -> String {
    let (start, callee, arg) = if is_call { ("call", "@llvm.own", " poison") } else { ("declare", "@llvm.f", "") };
    match place {
        Place::Function => format!("{start} void {callee}(i32{arg}) {attribute}"),
        Place::Result => format!("{start} {attribute} {ty} {callee}()"),
        Place::Param if attribute == "returned" => format!("{start} {ty} {callee}({ty} {attribute}{arg})"),
        Place::Param => format!("{start} void {callee}({ty} {attribute}{arg})"),
    }
}

fn fitting_type(kind: AttrKind) -> &'static str {
    match kind.fits() {
        Fits::Pointer => "ptr",
        Fits::Float => "double",
        Fits::Any | Fits::Integer => "i32",
    }
}

#[test]
fn each_attribute_is_printed_in_each_of_its_places() {
    for &kind in AttrKind::ALL {
        for &place in kind.places() {
            let ty = fitting_type(kind);
            let line = match (kind, place) {
                (AttrKind::OptNone, _) => line("optnone noinline", place, ty, false),
                (AttrKind::JumpTable, _) => line("unnamed_addr jumptable", place, ty, false),
                _ => line(&sample(kind), place, ty, matches!(kind, AttrKind::Builtin | AttrKind::ElementType)),
            };
            let text = match line.starts_with("call") {
                true => format!("declare void @llvm.own({ty})\ndefine void @g() {{\n{line}\nret void\n}}"),
                false => line.clone(),
            };
            let printed = print_module(&module(&text));
            assert!(printed.lines().any(|it| it.trim() == line), "{line} is lost in:\n{printed}");
        }
    }
}

#[test]
fn each_attribute_in_a_wrong_place_or_on_a_wrong_type_has_a_fix() {
    for &kind in AttrKind::ALL {
        let attribute = sample(kind);
        // Behind a `)` these are a function's alignment, and old spellings of `memory`.
        let has_other_sense = matches!(kind.keyword(), "align" | "readnone" | "readonly" | "writeonly");
        for place in [Place::Function, Place::Result, Place::Param] {
            if !kind.places().contains(&place) && (place != Place::Function || !has_other_sense) {
                mended(&line(&attribute, place, fitting_type(kind), false));
            }
        }
        if kind.fits() != Fits::Any && !matches!(kind, AttrKind::WriteOnly | AttrKind::NoExt) {
            assert_eq!(mended(&line(&attribute, Place::Param, "{ i8 }", false)), "declare void @llvm.f({ i8 })");
        }
    }
}

/// On the right is what `opt-22` prints, but for groups, which we spell out.
#[test]
fn values_are_printed_as_llvm_prints_them() {
    for (written, printed) in [
        ("(ptr nocapture)", "(ptr captures(none))"),
        ("(ptr captures(address_is_null, address, read_provenance))", "(ptr captures(address, read_provenance))"),
        ("(ptr captures(none, ret : provenance))", "(ptr captures(ret: provenance))"),
        ("(ptr captures(address, ret: none))", "(ptr captures(address, ret: none))"),
        ("(ptr align(4) align 8)", "(ptr align 8)"),
        ("(float nofpclass(547))", "(float nofpclass(nan pinf nzero))"),
        ("(float nofpclass(norm sub zero inf snan qnan))", "(float nofpclass(all))"),
        ("(i8 range(i8 u0x1, 255))", "(i8 range(i8 1, -1))"),
        ("(i128 range(i128 0, 340282366920938463463374607431768211455))", "(i128 range(i128 0, -1))"),
        ("(i200 range(i200 -3, 5))", "(i200 range(i200 -3, 5))"),
        ("() memory(argmem: none)", "() memory(none)"),
        ("() memory(errnomem: write, argmem : read)", "() memory(argmem: read, errnomem: write)"),
        ("() memory(read, argmem: read, target_mem1: none)", "() memory(read, target_mem1: none)"),
        ("() readonly inaccessiblemem_or_argmemonly", "() memory(argmem: read, inaccessiblemem: read)"),
        ("() readonly memory(write)", "() memory(read)"),
        ("() uwtable(async)", "() uwtable"),
        ("() vscale_range(2)", "() vscale_range(2,2)"),
        ("() allockind(\"aligned,alloc\")", "() allockind(\"alloc,aligned\")"),
        ("() #0 memory(read) attributes #0 = { memory(write) }", "() memory(write)"),
        ("() align 4 #0 attributes #0 = { alignstack=8 align=16 }", "() alignstack(8) align 16"),
    ] {
        let text = print_module(&module(&format!("declare void @f{written}")));
        assert_eq!(text.lines().last(), Some(&*format!("declare void @f{printed}")));
    }
}

#[test]
fn a_variable_keeps_its_attributes() {
    let printed = print_module(&module("@x = global i32 0, align 4 #3\nattributes #3 = { \"bss-section\"=\"mine\" }"));
    assert!(
        printed.ends_with("@x = global i32 0, align 4 #0\n\nattributes #0 = { \"bss-section\"=\"mine\" }\n"),
        "{printed}"
    );
}

#[test]
fn a_range_holds_the_numbers_from_its_first_bound_round_to_its_second() {
    let held = |low, high| (0..8).filter(|&it| IntRange::new(3, low, high).contains(it)).collect::<Vec<_>>();
    assert_eq!(held(1, 4), [1, 2, 3]);
    assert_eq!(held(-2, 1), [0, 6, 7]);
    assert_eq!(held(0, 0), []);
}
