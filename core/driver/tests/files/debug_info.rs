//! The table of debug information: from Clang's own output, and from metadata that is unusual or broken.

use crate::support;
use coroscope_ir::Module;
use coroscope_ir::debug_info::*;
use coroscope_ir::diag::Span;
use expect_test::expect;
use std::io::Write;
use std::process::{Command, Stdio};

fn clang(level: &str, program: &str) -> Module {
    let flags = "-x c++ -std=c++20 --target=x86_64-pc-linux-gnu -g -S -emit-llvm -fno-discard-value-names -o - -";
    let start = |name| {
        Command::new(name).arg(level).args(flags.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()
    };
    let mut clang = start("clang++-22").or_else(|_| start("clang++")).expect("Clang is on PATH");
    clang.stdin.take().unwrap().write_all(program.as_bytes()).unwrap();
    let output = clang.wait_with_output().unwrap();
    assert!(output.status.success());
    support::module(&String::from_utf8(output.stdout).unwrap())
}

fn or_blank(name: &Option<coroscope_ir::Name>) -> &str {
    name.as_deref().unwrap_or("_")
}

/// A type by its name, or else by its parts.
fn spelled(info: &DebugInfo, ty: Type) -> String {
    info.types[ty].name.as_deref().map_or_else(|| defined(info, ty), str::to_owned)
}

fn defined(info: &DebugInfo, ty: Type) -> String {
    let name = |ty: &Type| spelled(info, *ty);
    match &info.types[ty].kind {
        TypeKind::Unknown => "?".into(),
        TypeKind::Void => "void".into(),
        TypeKind::Basic(encoding) => format!("{encoding:?}"),
        TypeKind::Pointer(base) => name(base) + "*",
        TypeKind::Reference(base) => name(base) + "&",
        TypeKind::RvalueReference(base) => name(base) + "&&",
        TypeKind::MemberPointer { base, class } => format!("{} {}::*", name(base), name(class)),
        TypeKind::Qualified(qualifier, base) => format!("{qualifier:?} {}", name(base)),
        TypeKind::Typedef(base) => format!("= {}", name(base)),
        TypeKind::Array { element, counts } => format!("{}{counts:?}", name(element)),
        TypeKind::Enum { underlying, is_scoped, enumerators } => {
            let values = joined(enumerators.iter().map(|it| format!("{} = {}", it.name, it.value)));
            format!("enum{} : {} {{ {values} }}", if *is_scoped { " class" } else { "" }, name(underlying))
        }
        TypeKind::Subroutine { result, parameters, is_variadic, .. } => {
            format!(
                "{}({})",
                name(result),
                joined(parameters.iter().map(name).chain(is_variadic.then(|| "...".into())))
            )
        }
        TypeKind::Struct { keyword, is_declaration: true, .. } => format!("{keyword:?};"),
        TypeKind::Struct { keyword, members, arguments, .. } => {
            let member = |it: &Member| {
                let mark = if it.is_artificial { " artificial" } else { "" };
                format!("\n  {}: {}, {:?}{mark}", or_blank(&it.name), name(&it.ty).replace('\n', "\n  "), it.kind)
            };
            format!("{keyword:?}{}{}", template(info, arguments), members.iter().map(member).collect::<String>())
        }
    }
}

fn template(info: &DebugInfo, arguments: &[TemplateArgument]) -> String {
    let value = |argument: &TemplateArgument| match &argument.value {
        TemplateValue::Type(ty) => spelled(info, *ty),
        TemplateValue::Int(ty, value) => format!("{} {value}", spelled(info, *ty)),
        TemplateValue::Pack(pack) => template(info, pack),
        TemplateValue::Other => "?".into(),
    };
    let all = joined(arguments.iter().map(|it| format!("{} = {}", or_blank(&it.name), value(it))));
    if all.is_empty() { all } else { format!("<{all}>") }
}

fn joined(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(", ")
}

/// The scopes from the outermost to this one.
fn path(info: &DebugInfo, scope: Option<Scope>) -> String {
    let part = |scope| match &info.scopes[scope] {
        ScopeData { kind: ScopeKind::LexicalBlock { column }, line, .. } => {
            format!("{{{}:{column}}}", line.unwrap_or(0))
        }
        ScopeData { kind: ScopeKind::OtherFile, file, .. } => format!("\"{}\"", info.files[file.unwrap()].name),
        ScopeData { kind: ScopeKind::Namespace { name, is_inline: true }, .. } => format!("inline {}", or_blank(name)),
        ScopeData { kind: ScopeKind::Subprogram { name, .. } | ScopeKind::Namespace { name, .. }, .. } => {
            or_blank(name).into()
        }
        ScopeData { kind: ScopeKind::Type(ty), .. } => or_blank(&info.types[*ty].name).into(),
    };
    let mut parts: Vec<String> = scope.into_iter().flat_map(|it| info.scopes_around(it)).map(part).collect();
    parts.reverse();
    parts.join("/")
}

fn chain(info: &DebugInfo, location: Option<Location>) -> String {
    let links = location.into_iter().flat_map(|it| info.inlining_chain(it)).map(|it| &info.locations[it]);
    let link = |it: &LocationData| {
        let scope = it.scope.map_or(String::new(), |_| format!(" in {}", path(info, it.scope)));
        format!("{}:{}{scope}", it.line.unwrap_or(0), it.column)
    };
    if location.is_some() { joined(links.map(link)) } else { "no location".into() }
}

/// Each record and each call of the module, in order, with what the table says of it.
fn listing(module: &Module) -> String {
    let (info, mut text) = (&*module.debug_info, String::new());
    for (_, function) in module.definitions() {
        let header = module.origins[function.header.origin].location;
        text += &format!("@{} at {}\n", function.name(), chain(info, header));
        let params = function.params.iter().map(|it| (it.origin, &it.name));
        let values: Vec<_> = params.chain(function.instructions().map(|(_, it)| (it.origin, &it.name))).collect();
        for (_, data) in function.instructions() {
            for record in info.records.iter().filter(|record| record.before == data.origin) {
                let operand = match record.operand {
                    Operand::Local(origin) => {
                        format!("%{}", or_blank(values.iter().find(|it| it.0 == origin).unwrap().1))
                    }
                    other => format!("{other:?}"),
                };
                let VariableData { name, ty, argument, is_artificial, .. } = &info.variables[record.variable];
                let argument = argument.map_or(String::new(), |number| format!(" #{number}"));
                let mark = if *is_artificial { " artificial" } else { "" };
                text += &format!("  {:?} {operand} is {:?} of ", record.kind, record.expression);
                text += &format!("{}{argument}{mark}: {}", or_blank(name), spelled(info, *ty));
                text += &format!(" at {}\n", chain(info, record.location));
            }
            if data.is_call() {
                text += &format!("  call at {}\n", chain(info, module.origins[data.origin].location));
            }
        }
    }
    text
}

#[test]
fn clang_describes_types() {
    let module = clang(
        "-O0",
        "namespace geo {
           enum class Colour : unsigned char { red, green = 200 };
           struct Base { int id; };
           class Shared { char16_t tag; };
           struct Hidden;
           template <class T, int N, class... Rest> struct Row { T cells[2][3]; T more[]; };
           using Wide = Row<long, -3, char, bool>;
           struct Node : Base, virtual Shared {
             Node* next;
             unsigned low : 3, high : 5;
             static int count;
             const volatile Colour colour = Colour::red;
             union { float real; bool flag; };
             int (*callback)(Wide&, Base&&, ...);
             int Base::*field;
             enum Sign { minus = -1 } sign;
             Hidden* hidden;
             void* __restrict raw;
             int get();
           };
         }
         void make(geo::Wide* wide) { geo::Node node; wide->cells[0][0] = 1; }",
    );
    let info = &*module.debug_info;
    let describe = |(ty, data): (Type, &TypeData)| {
        let (name, size) = (data.name.as_ref()?, data.size.unwrap_or(0));
        Some(format!("{}/{name}, {size} bits: {}\n", path(info, data.scope), defined(info, ty)))
    };
    let mut named: Vec<_> = info.types.iter().filter_map(describe).collect();
    named.sort();
    expect![[r#"
        /__vtbl_ptr_type, 64 bits: int()*
        /bool, 8 bits: Boolean
        /char, 8 bits: SignedChar
        /char16_t, 16 bits: Utf
        /float, 32 bits: Float
        /int, 32 bits: Signed
        /long, 64 bits: Signed
        /unsigned char, 8 bits: UnsignedChar
        /unsigned int, 32 bits: Unsigned
        geo/Base, 32 bits: Struct
          id: int, Field { offset: 0 }
        geo/Colour, 8 bits: enum class : unsigned char { red = 0, green = 200 }
        geo/Hidden, 0 bits: Struct;
        geo/Node, 640 bits: Struct
          _: Base, Base { offset: 64 }
          _: Shared, VirtualBase
          _vptr$Node: __vtbl_ptr_type*, Field { offset: 0 } artificial
          next: Node*, Field { offset: 128 }
          low: unsigned int, BitField { offset: 192, width: 3 }
          high: unsigned int, BitField { offset: 195, width: 5 }
          colour: Const Volatile Colour, Field { offset: 200 }
          _: Union
            real: float, Field { offset: 0 }
            flag: bool, Field { offset: 0 }, Field { offset: 224 }
          callback: int(Wide&, Base&&, ...)*, Field { offset: 256 }
          field: int Base::*, Field { offset: 320 }
          sign: Sign, Field { offset: 384 }
          hidden: Hidden*, Field { offset: 448 }
          raw: Restrict void*, Field { offset: 512 }
        geo/Node/Sign, 32 bits: enum : int { minus = -1 }
        geo/Row<long, -3, char, bool>, 384 bits: Struct<T = long, N = int -3, Rest = <_ = char, _ = bool>>
          cells: long[Some(2), Some(3)], Field { offset: 0 }
          more: long[None], Field { offset: 384 }
        geo/Shared, 16 bits: Class
          tag: char16_t, Field { offset: 0 }
        geo/Wide, 0 bits: = Row<long, -3, char, bool>
    "#]]
    .assert_eq(&named.concat());
}

#[test]
fn clang_describes_scopes_and_variables() {
    let module = clang(
        "-O0",
        "void sink(int);
namespace outer { inline namespace v1 {
struct Counter { void add(int step); };
void Counter::add(int step) {
  for (int i = 0; i < step; i++) {
    int twice = 2 * i;
    sink(twice);
  }
#line 40 \"other.h\"
  sink(0);
}
} }",
    );
    expect![[r#"
        @_ZN5outer2v17Counter3addEi at 4:0 in outer/inline v1/Counter/add
          Declare %this.addr is Whole of this #1 artificial: Counter* at 0:0 in outer/inline v1/Counter/add
          Declare %step.addr is Whole of step #2: int at 4:23 in outer/inline v1/Counter/add
          Declare %i is Whole of i: int at 5:12 in outer/inline v1/Counter/add/{5:3}
          Declare %twice is Whole of twice: int at 6:9 in outer/inline v1/Counter/add/{5:3}/{5:3}/{5:34}
          call at 7:5 in outer/inline v1/Counter/add/{5:3}/{5:3}/{5:34}
          call at 40:3 in outer/inline v1/Counter/add/"other.h"
    "#]]
    .assert_eq(&listing(&module));

    let (info, (_, add)) = (&module.debug_info, module.definitions().next().unwrap());
    let calls = add.instructions().filter(|(_, data)| data.is_call());
    let places = calls.map(|(_, data)| info.own_place(module.origins[data.origin].location.unwrap()));
    assert_eq!(places.collect::<Vec<_>>(), [Some((7, 5)), None]);
    let twice = info.variables.values().last().unwrap();
    assert_eq!((twice.line, &*path(info, twice.scope)), (Some(6), "outer/inline v1/Counter/add/{5:3}/{5:3}/{5:34}"));
    let subprogram = info.scopes_around(twice.scope.unwrap()).find_map(|it| match &info.scopes[it].kind {
        ScopeKind::Subprogram { linkage_name, ty, .. } => Some((or_blank(linkage_name), spelled(info, *ty))),
        _ => None,
    });
    assert_eq!(subprogram, Some((&**add.name(), "void(Counter*, int)".into())));
}

#[test]
fn clang_describes_what_it_inlined() {
    let module = clang(
        "-O2",
        "void sink(long);
static void leaf(long x) { sink(x); }
static void middle(long y) { leaf(y + 1); }
struct Pair { long a, b; };
void top(Pair p) { long seven = 7, unused = p.a + p.b, later = p.a + 2; middle(p.a); leaf(seven); }",
    );
    expect![[r#"
        @_Z3top4Pair at 5:0 in top
          Value %p.coerce0 is Fragment { offset: 0, size: 64 } of p #1: Pair at 0:0 in top
          Value %p.coerce1 is Fragment { offset: 64, size: 64 } of p #1: Pair at 0:0 in top
          Value Int(7) is Whole of seven: long at 0:0 in top
          Value Unknown is Computed of unused: long at 0:0 in top
          Value %p.coerce0 is Computed of later: long at 0:0 in top
          Value %p.coerce0 is Whole of y #1: long at 0:0 in middle, 5:73 in top
          Value %add.i is Whole of x #1: long at 0:0 in leaf, 3:30 in middle, 5:73 in top
          call at 2:28 in leaf, 3:30 in middle, 5:73 in top
          Value Int(7) is Whole of x #1: long at 0:0 in leaf, 5:86 in top
          call at 2:28 in leaf, 5:86 in top
    "#]]
    .assert_eq(&listing(&module));
}

/// A function with these instructions, and then the metadata.
fn with_metadata(instructions: &str, metadata: &str) -> Module {
    support::module(&format!("declare void @g()\ndefine void @f(i32 %x) {{\n{instructions}\nret void\n}}\n{metadata}"))
}

#[test]
fn every_spelling_of_a_record_is_read() {
    let module = with_metadata(
        r#"#dbg_declare(ptr %"a b", !1, !DIExpression(), !2)
           %"a b" = alloca i32
           call void @llvm.dbg.declare(metadata i32* %"a b", metadata !1, metadata !3), !dbg !2
           tail call void @llvm.dbg.value(metadata i32 %x, metadata !1, metadata !DIExpression(DW_OP_deref)) #0, !dbg !2
           call void @llvm.dbg.value(metadata i32 -4, i64 0, metadata !1, metadata !3), !dbg !2
           #dbg_assign(i32 %x, !1, !DIExpression(), !4, ptr %"a b", !DIExpression(), !2)
           #dbg_value(ptr getelementptr (i8, ptr @g, i64 1), !1, !DIExpression(), !2)
           #dbg_value(i1 true, !DILocalVariable(name: "inline"), !DIExpression(), !DILocation(line: 8))
           #dbg_value(i32 %x, !99, !DIExpression(), !2)
           #dbg_label(!5, !2)"#,
        r#"!1 = !DILocalVariable(name: "v")
           !2 = !DILocation(line: 7, column: 2)
           !3 = !DIExpression()
           !4 = distinct !DIAssignID()
           !5 = !DILabel(name: "label")"#,
    );
    expect![[r#"
        @f at no location
          Declare %a b is Whole of v: ? at 7:2
          Declare %a b is Whole of v: ? at 7:2
          Value %x is Computed of v: ? at 7:2
          Value Int(-4) is Whole of v: ? at 7:2
          Value %x is Whole of v: ? at 7:2
          Value Unknown is Whole of v: ? at 7:2
          Value Int(1) is Whole of inline: ? at 8:0
    "#]]
    .assert_eq(&listing(&module));
}

#[test]
fn lines_and_names_come_from_fields_and_not_from_text_that_looks_like_them() {
    let line = |attached: &str, metadata: &str| {
        let module = with_metadata(&format!("call void @g(), !dbg {attached}"), metadata);
        let (_, call) = module.definitions().next().unwrap().1.instructions().next().unwrap();
        module.origins[call.origin].source_line
    };
    assert_eq!(line("!1", "!1 = !DILocation(column: 3,line: 5 )"), Some(5));
    assert_eq!(line("!1", "!1 = distinct !DILocation(\n\tline: 5, ; not line: 6\n\tfuture: !{1, 2})"), Some(5));
    assert_eq!(line("!1", r#"!1 = !DISubprogram(name: "f, line: 9)", line: 5)"#), Some(5));
    assert_eq!(line("!1", "!1 = !DILocation(scope: !DISubprogram(line: 9), line: 5)"), Some(5));
    assert_eq!(line("!DILocation(line: 5)", ""), Some(5));
    assert_eq!(line("!1", "!1 = !DILocation(scope: !DISubprogram(line: 9, "), None);
    for silent in
        ["!DILocation(line: 0)", "!DILocation(line: -5)", "!DILocation(line: 99999999999)", "!Future(line: 5)"]
    {
        assert_eq!(line("!1", &format!("!1 = {silent}")), None);
    }

    let variable = r#"!1 = !DILocalVariable(type: !DIBasicType(name: "int"), name: "a\22, b")"#;
    let module = with_metadata("#dbg_value(i32 %x, !1, !DIExpression(), !2)", variable);
    let param = module.definitions().next().unwrap().1.params[0].origin;
    assert_eq!(module.debug_info.variables[module.origins[param].variable.unwrap()].name.as_deref(), Some("a\", b"));
}

#[test]
fn an_instruction_that_cannot_be_read_has_a_place() {
    let text = r#"define void @f() {
        nonsense ", !dbg !5", !dbg !1
        more nonsense
        nonsense in a header, !dbg !5
        }
        !0 = distinct !DICompileUnit(file: !DIFile(filename: "./a.cpp", checksum: "12"))
        !1 = !DILocation(line: 4, column: 9, scope: !2)
        !2 = distinct !DISubprogram(file: !DIFile(filename: "a.cpp", checksum: "12"))
        !5 = !DILocation(line: 1, scope: !DISubprogram(file: !DIFile(filename: "a.h")))"#;
    let starts = ["nonsense", "more", "nonsense in"].map(|words| text.find(words).unwrap());
    let spans = starts.into_iter().chain([text.len()]).map(|start| Span::from(start..start));
    assert_eq!(coroscope_llvm::source_places(text, spans), [Some((4, 9)), None, None, None]);
}

#[test]
fn chains_end_though_the_metadata_goes_round() {
    let module = with_metadata(
        "#dbg_value(i32 %x, !1, !DIExpression(), !2)",
        r#"!1 = !DILocalVariable(name: "v", type: !6)
           !2 = !DILocation(line: 2, scope: !4, inlinedAt: !3)
           !3 = !DILocation(line: 3, scope: !1, inlinedAt: !2)
           !4 = !DILexicalBlock(line: 4, scope: !5)
           !5 = !DILexicalBlock(line: 5, scope: !5)
           !6 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !7)
           !7 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !6)"#,
    );
    expect![[r#"
        @f at no location
          Value %x is Whole of v: Const ?* at 2:0 in {5:0}/{4:0}, 3:0
    "#]]
    .assert_eq(&listing(&module));
}

#[test]
fn deep_and_much_shared_metadata_is_read_once() {
    const COUNT: usize = 10_000;
    let chain = "!DILocation(line: 1, inlinedAt: ".repeat(COUNT) + "null" + &")".repeat(COUNT);
    let mut metadata = format!("!v = !DILocalVariable(type: !0)\n!list = !{{{}}}\n", ["!m"; COUNT].join(", "));
    metadata += "!m = !DIDerivedType(tag: DW_TAG_member, baseType: !0)\n";
    for id in 0..COUNT {
        metadata += &format!("!{id} = !DICompositeType(tag: DW_TAG_class_type, scope: !{}, elements: !list)\n", id + 1);
    }
    let info = with_metadata(&format!("#dbg_value(i32 %x, !v, !DIExpression(), {chain})"), &metadata).debug_info;
    assert_eq!(info.inlining_chain(info.records[0].location.unwrap()).count(), COUNT);
    let lists = info.types.values().filter_map(|data| match &data.kind {
        TypeKind::Struct { members, .. } => Some(members),
        _ => None,
    });
    let lists: Vec<_> = lists.collect();
    assert_eq!((lists.len(), lists[0].len()), (COUNT, COUNT));
    assert!(lists.iter().all(|list| std::rc::Rc::ptr_eq(list, lists[0])));
}

#[test]
fn no_damage_to_a_node_refuses_the_module() {
    let nodes = [
        r#"!1 = !DILocalVariable(name: "é", arg: 1, scope: !3, type: !4, flags: DIFlagArtificial | DIFlagThunk)"#,
        r#"!2 = !DILocation(line: 1, scope: !3, inlinedAt: !DILocation(line: 2, scope: !3))"#,
        r#"!3 = distinct !DISubprogram(name: "f", scope: !4, type: !DISubroutineType(types: !{null, !4, null}))"#,
        r#"!4 = !DICompositeType(tag: DW_TAG_class_type, templateParams: !5, elements: !{!DIDerivedType(offset: 8)})"#,
        r#"!5 = !{!DITemplateValueParameter(tag: DW_TAG_GNU_template_parameter_pack, value: !5)}"#,
    ];
    for (index, node) in nodes.iter().enumerate() {
        let others = [&nodes[..index], &nodes[index + 1..]].concat().join("\n");
        for (at, _) in node.char_indices().skip("!1 =".len()) {
            for rest in
                ["(", ")", "\"", ",", "!4"].map(|sign| sign.to_owned() + &node[at..]).into_iter().chain([String::new()])
            {
                let metadata = format!("{others}\n{}{rest}", &node[..at]);
                let module = with_metadata("#dbg_value(i32 %x, !1, !DIExpression(), !2)", &metadata);
                assert!(index == 0 || listing(&module).contains("of é #1 artificial"), "{metadata}");
            }
        }
    }
}
