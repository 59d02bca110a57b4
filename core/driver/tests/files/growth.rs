//! Large programs: the limits, and the counts that must stay in proportion. `./dev bench growth` measures the time.

use crate::support::{compile, module};
use coroscope_driver::{CheckOptions, Compilation, Language, Level, Options, Pass, Phase, Pipeline, Verdict};
use coroscope_ir::diag::{Code, Source, limits};
use coroscope_ir::frame::InFrame;
use coroscope_ir::{Function, Op};
use coroscope_passes::{Choice, Lowering, Plan, lower};

const SUSPEND: &str = "%how = call i8 @llvm.coro.suspend(token none, i1 false)
switch i8 %how, label %end [i8 0, label %resumed]\nresumed:\n";

fn each(n: usize, line: impl Fn(usize) -> String) -> String {
    (0..n).map(|i| line(i) + "\n").collect()
}

/// `main` runs it up to its suspend, and resumes it once.
fn coroutine(body: &str) -> String {
    format!(
        "declare void @print(i32)\ndeclare ptr @malloc(i64)\ndeclare void @free(ptr)\n@g = global i32 1
define void @keep(ptr %p) noinline {{\nstore volatile i32 0, ptr %p\nret void\n}}
define ptr @f(i32 %x) presplitcoroutine {{
%id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
%size = call i64 @llvm.coro.size.i64()\n%memory = call ptr @malloc(i64 %size)
%h = call ptr @llvm.coro.begin(token %id, ptr %memory)
{body}br label %end\nend:\ncall void @llvm.coro.end(ptr %h, i1 false, token none)\nret ptr %h\n}}
define i32 @main() {{\n%h = call ptr @f(i32 3)\ncall void @llvm.coro.resume(ptr %h)\nret i32 0\n}}\n"
    )
}

/// Lowers a program, which must behave as it did before.
fn lowered(text: &str, options: impl Into<Options>) -> Lowering {
    let compilation = compile(text, options);
    assert_eq!(compilation.check(CheckOptions::default()).verdict, Verdict::Same);
    lower(module(text), compilation.plan())
}

fn function<'a>(lowering: &'a Lowering, name: &str) -> &'a Function {
    lowering.module.function(lowering.module.find(name).unwrap()).unwrap()
}

fn said(lowering: &Lowering, words: &str) -> usize {
    let remarks = lowering.stages.iter().flat_map(|stage| &stage.effects.remarks);
    remarks.filter(|remark| remark.kind.to_string().contains(words)).count()
}

fn codes(text: &str, language: Language) -> Vec<Code> {
    Compilation::new(Source::new("", text), language, Options::default())
        .diagnostics(Phase::Read)
        .iter()
        .map(|diagnostic| diagnostic.code)
        .collect()
}

/// A browser gives WebAssembly about this much stack. Overflowing it aborts the tests.
fn on_a_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

const LONG_RUN: usize = 50_000;

/// A run of `ignored` text before a program changes nothing. A run of anything else draws errors, and not too many.
fn try_long_runs(language: Language, program: &'static str, ignored: &'static [&str], tokens: &'static [&str]) {
    on_a_small_stack(move || {
        for text in ignored {
            assert_eq!(codes(&(text.repeat(LONG_RUN) + "\n" + program), language), [], "{text:?}");
        }
        let (head, tail) = program.split_at(program.find('{').unwrap() + 1);
        for run in tokens.iter().flat_map(|token| ["", " "].map(|gap| format!("{token}{gap}").repeat(LONG_RUN))) {
            for text in [format!("{run}?\n{program}"), format!("{head}\n{run}?\n{tail}")] {
                let errors = codes(&text, language).len();
                assert!((1..=limits::DIAGNOSTICS).contains(&errors), "{:?}: {errors}", &run[..12]);
            }
        }
    });
}

#[test]
fn long_runs_of_llvm_tokens_need_no_stack() {
    let ignored = &["; note\n", ";", "/* note */", "/***/\n", "^0 = note\n", " ", "\n", "\r\n", "\u{a0}", "!0 = !{}\n"];
    let tokens = &[
        "%a", "@a", "a:", "$a", "a", "1", "-1", "1.5", "0x1", "\"a\"", "\"", "#0", "#dbg_a", "!a", "!", "=", ",", "*",
        "(", ")", "{", "}", "[", "]", "<", ">", "|", "...", "/*", "%", "@", "é", "\\", "define", "[1 x",
    ];
    try_long_runs(Language::Llvm, "define void @f() {\nret void\n}\n", ignored, tokens);
}

#[test]
fn long_runs_of_coro_tokens_need_no_stack() {
    let ignored = &["// note\n", "//", "//\n", " ", "\n", "\r\n", "\t"];
    let tokens = &[
        "a", "1", "1.5", "\"a\"", "\"", "\\\"", "+", "-", "*", "&", "!", "<", "==", "&&", "->", "..", "(", ")", "{",
        "}", "[", "]", ",", ";", ":", "#", "é", "fn", "let", "if", "else", "while", "await", "defer", "try", "as",
    ];
    try_long_runs(Language::Coro, "fn main() {\n}\n", ignored, tokens);
}

#[test]
fn a_coroutine_is_limited_in_size() {
    let text = coroutine(&"fence seq_cst\n".repeat(limits::COROUTINE_INSTRUCTIONS));
    let failure = lower(module(&text), &Plan::from(Level::O0)).failure.unwrap();
    assert_eq!(failure.code, Code::Limit);
    assert!(text[failure.span.range()].contains("@f"), "{failure:?}");
}

#[test]
fn pointers_that_may_lead_to_many_locals_are_limited() {
    let with_locals = |n| {
        let chain = each(n, |i| format!("%a{i} = alloca i32\n%p{} = select i1 %c, ptr %a{i}, ptr %p{i}", i + 1));
        let text = coroutine(&format!("%c = trunc i32 %x to i1\n%p0 = alloca i32\n{chain}{SUSPEND}"));
        lower(module(&text), &Plan::from(Level::O0)).failure.map(|failure| failure.code)
    };
    assert_eq!(with_locals(300), None);
    assert_eq!(with_locals(2 * limits::LOCAL_ACCESSES.isqrt()), Some(Code::Limit));
}

#[test]
fn elision_gives_up_on_very_many_long_lives_but_not_on_short_ones() {
    let (starts, ends) = (each(1000, |i| format!("let h{i} = one();")), each(1000, |i| format!("destroy(h{i});")));
    let work = "print(0);".repeat(2000);
    let text = format!(
        "#[inline(always)] coro one() yields i32 {{ yield 1; }}
#[inline(always)] coro last() yields i32 {{ yield 2; }}
fn main() {{ {starts} {work} {ends} destroy(last()); }}"
    );
    let module = Compilation::new(Source::new("", text), Language::Coro, Options::default()).input().unwrap().clone();
    let lowering = lower(
        module,
        &Plan::new(
            &Pipeline::from_iter([
                Pass::CORO_EARLY,
                Pass::CORO_SPLIT,
                Pass::ALWAYS_INLINE,
                Pass::CORO_DEVIRT,
                Pass::CORO_ELIDE,
            ]),
            Level::O0,
            None,
        ),
    );
    let elided = |name: &str| {
        let is_elided =
            |choice: &Choice| matches!(choice, Choice::Elide { callee, verdict: Ok(()), .. } if &**callee == name);
        lowering.decisions().filter(|decision| is_elided(&decision.choice)).count()
    };
    assert_eq!([said(&lowering, "too many frames"), elided("one"), elided("last")], [1000, 0, 1]);
}

#[test]
fn an_attribute_group_is_limited() {
    let with_attributes = |n| {
        let text = format!("declare void @f() #0\nattributes #0 = {{ {} }}", each(n, |i| format!("\"key{i}\"")));
        codes(&text, Language::Llvm)
    };
    assert_eq!(with_attributes(limits::GROUP_ATTRIBUTES), []);
    assert_eq!(with_attributes(limits::GROUP_ATTRIBUTES + 1), [Code::Limit]);
}

#[test]
fn the_phis_of_a_coro_program_are_limited() {
    let with_arms = |n| {
        let (lets, uses) = (each(n, |i| format!("let v{i} = x;")), each(n, |i| format!("print(v{i});")));
        let text = format!(
            "fn f(x: i32) {{ {lets} {} {{}} {uses} }}",
            each(n, |i| format!("if x == {i} {{ v{i} = 1; }} else"))
        );
        codes(&text, Language::Coro)
    };
    assert_eq!(with_arms(200), []);
    assert_eq!(with_arms(5 * limits::PHI_ENTRIES.isqrt()), [Code::Limit]);
}

/// There are more of them than one sweep takes.
#[test]
fn each_of_many_variables_gets_its_own_verdict() {
    let before = each(500, |i| match i % 5 {
        0 => format!("%v{i} = add i32 %x, {i}"),
        1 => format!("%v{i} = alloca i32\ncall void @keep(ptr %v{i})"),
        _ => format!("%v{i} = alloca i32\nstore i32 {i}, ptr %v{i}"),
    });
    let read = |i| format!("%r{i} = load i32, ptr %v{i}\ncall void @print(i32 %r{i})");
    let after = each(500, |i| match i % 5 {
        0 => format!("call void @print(i32 %v{i})"),
        2 => read(i),
        3 => format!("store i32 0, ptr %v{i}\nbr label %b{i}\nb{i}:\n{}", read(i)),
        _ => String::new(),
    });
    let lowering = lowered(&coroutine(&format!("{before}{SUSPEND}{after}")), Level::O0);
    let mut counts = [0; 3];
    for slot in lowering.frames().flat_map(|(_, frame)| &frame.slots).filter(|slot| !slot.reason.is_bookkeeping()) {
        let kind = slot.name[1..].parse::<usize>().unwrap() % 5;
        let is_right = matches!(
            (kind, &slot.reason),
            (0, InFrame::Crosses { .. }) | (1, InFrame::Escapes { .. }) | (2, InFrame::Contents { .. })
        );
        assert!(is_right, "{slot:?}");
        counts[kind] += 1;
    }
    assert_eq!(counts, [100; 3]);
}

#[test]
fn values_that_outlive_the_frame_need_no_phi_in_each_block() {
    let values = each(300, |i| format!("%v{i} = add i32 %x, {i}"));
    let uses = each(300, |i| {
        let test = format!("%g{i} = load i1, ptr @g\nbr i1 %g{i}, label %then{i}, label %next{i}");
        format!("{test}\nthen{i}:\ncall void @print(i32 %v{i})\nbr label %next{i}\nnext{i}:")
    });
    let free = "%dead = call ptr @llvm.coro.free(token %id, ptr %h)\ncall void @free(ptr %dead)\n";
    let lowering = lowered(&coroutine(&format!("{values}{SUSPEND}{free}{uses}")), Level::O0);
    let steps = lowering.stages.iter().flat_map(|stage| &stage.effects.steps);
    let ever_made = steps.map(|step| step.body.insts.len()).max().unwrap();
    assert!(ever_made < 300 * 12, "{ever_made}");
}

#[test]
fn sroa_does_not_copy_many_markers_for_many_pieces() {
    let with_fields = |n| {
        let lives = each(n, |i| {
            format!(
                "call void @llvm.lifetime.start.p0(ptr %a)\n%p{i} = getelementptr i32, ptr %a, i32 {i}
store i32 %x, ptr %p{i}\n%v{i} = load i32, ptr %p{i}\ncall void @print(i32 %v{i})
call void @llvm.lifetime.end.p0(ptr %a)"
            )
        });
        lowered(
            &coroutine(&format!("%a = alloca [{n} x i32]\n{lives}{SUSPEND}")),
            Options::default().with_passes(Pipeline::from_iter([Pass::SROA])),
        )
    };
    assert_eq!(said(&with_fields(30), "`a` is cut into 30 pieces"), 1);
    assert_eq!(said(&with_fields(300), "`a` stays in memory: each of its many pieces"), 1);
}

#[test]
fn sroa_stops_before_phis_swamp_a_function() {
    let n = 600;
    let text = coroutine(&format!(
        "{}switch i32 %x, label %out [{}]\n{}out:\n{}{SUSPEND}",
        each(n, |i| format!("%a{i} = alloca i32\nstore i32 %x, ptr %a{i}")),
        each(n, |i| format!("i32 {i}, label %case{i}")),
        each(n, |i| format!("case{i}:\nstore i32 7, ptr %a{i}\nbr label %out")),
        each(n, |i| format!("%v{i} = load i32, ptr %a{i}\ncall void @print(i32 %v{i})")),
    ));
    let lowering = lowered(&text, Options::default().with_passes(Pipeline::from_iter([Pass::SROA])));
    let phis = function(&lowering, "f").instructions().filter(|(_, data)| data.op == Op::Phi);
    let entries: usize = phis.map(|(_, phi)| phi.args.len()).sum();
    assert!((n..n * n / 4).contains(&entries), "{entries}");
    assert!(said(&lowering, "too many phis") > n / 2);
}

/// Each coroutine takes in the clones of the next, and most of that code is then removed.
#[test]
fn a_chain_of_awaits_keeps_no_record_of_inlined_calls_that_are_gone() {
    let most_bodies = |n: usize| {
        let chain = each(n, |i| format!("coro c{i}() yields i32 {{ await c{}(); }}", i + 1));
        let text = format!("{chain}coro c{n}() yields i32 {{ yield 1; }}\nfn main() {{ await c0(); }}");
        let compilation = Compilation::new(Source::new("", text), Language::Coro, Options::from(Level::O2));
        let functions = compilation.lowering().unwrap().module.definitions();
        functions.map(|(_, function)| function.marks.bodies.len()).max().unwrap()
    };
    let (short, long) = (most_bodies(4), most_bodies(8));
    assert!(short > 1 && long <= 8 * short, "{short} bodies, and {long} for twice the chain");
}
