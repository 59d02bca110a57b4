//! LLVM programs that grow in one direction. Each function takes a size and gives the text.

use super::each;

const PRELUDE: &str = "declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @__gxx_personality_v0(...)
@g = global i32 1
@kept = global ptr null
define void @use(i32 %x) noinline nounwind {
  store volatile i32 %x, ptr @g
  ret void
}
define void @keep(ptr %p) noinline nounwind {
  store volatile ptr %p, ptr @kept
  ret void
}
";

/// Sets `%x` and `%c` to values that no optimiser knows.
const UNKNOWNS: &str = "%x = load volatile i32, ptr @g\n%c = icmp eq i32 %x, 7";

fn plain(body: String) -> String {
    format!("{PRELUDE}define i32 @main() {{\nentry:\n{UNKNOWNS}\n{body}\nret i32 0\n}}\n")
}

fn coroutine(body: String) -> String {
    format!(
        "{PRELUDE}define ptr @f() presplitcoroutine {{
entry:
  %id = call token @llvm.coro.id(i32 8, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
{UNKNOWNS}
{body}
  br label %clean
clean:
  %dead = call ptr @llvm.coro.free(token %id, ptr %handle)
  call void @free(ptr %dead)
  br label %end
end:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}}
define i32 @main() {{
  %handle = call ptr @f()
  call void @llvm.coro.destroy(ptr %handle)
  ret i32 0
}}
"
    )
}

/// Goes on in the block `resumed{i}`.
fn suspend(i: usize) -> String {
    format!(
        "%s{i} = call i8 @llvm.coro.suspend(token none, i1 false)
switch i8 %s{i}, label %end [i8 0, label %resumed{i} i8 1, label %clean]
resumed{i}:"
    )
}

/// Branches on a value that is read afresh, so that no two branches can be merged.
fn branch(name: &str, yes: &str, no: &str) -> String {
    format!(
        "%{name}.read = load volatile i32, ptr @g
%{name}.test = icmp eq i32 %{name}.read, 7
br i1 %{name}.test, label %{yes}, label %{no}"
    )
}

fn maybe(i: usize, code: String) -> String {
    let (then, next) = (format!("then{i}"), format!("next{i}"));
    format!("{}\n{then}:\n{code}\nbr label %{next}\n{next}:", branch(&then, &then, &next))
}

fn cases(n: usize, default: &str) -> String {
    format!("label %{default} [\n{}]", each(n, |i| format!("i32 {i}, label %case{i}")))
}

fn values(n: usize) -> String {
    each(n, |i| format!("%v{i} = load volatile i32, ptr @g"))
}

fn locals(n: usize) -> String {
    each(n, |i| format!("%a{i} = alloca i32\nstore i32 %x, ptr %a{i}"))
}

fn read_local(i: usize) -> String {
    format!("%v{i} = load i32, ptr %a{i}\ncall void @use(i32 %v{i})")
}

/// Loops that test at the bottom, each with a counter of its own.
fn nest(n: usize, at_level: impl Fn(usize) -> String, innermost: String) -> String {
    let counters = each(n, |i| format!("%counter{i} = alloca i32"));
    let heads = each(n, |i| format!("store i32 0, ptr %counter{i}\nbr label %head{i}\nhead{i}:\n{}", at_level(i)));
    let latches = each(n, |outwards| {
        let i = n - 1 - outwards;
        format!(
            "%old{i} = load i32, ptr %counter{i}\n%new{i} = add i32 %old{i}, 1\nstore i32 %new{i}, ptr %counter{i}
%again{i} = icmp slt i32 %new{i}, %x\nbr i1 %again{i}, label %head{i}, label %left{i}\nleft{i}:"
        )
    });
    format!("{counters}{heads}{innermost}\n{latches}")
}

pub fn blocks(n: usize) -> String {
    plain(each(n, |i| maybe(i, format!("call void @use(i32 {i})"))))
}

pub fn nested_loops(n: usize) -> String {
    plain(nest(n, |i| format!("call void @use(i32 {i})"), String::new()))
}

pub fn suspends_in_nested_loops(n: usize) -> String {
    coroutine(nest(n, |i| maybe(i, suspend(i)), String::new()))
}

pub fn suspend_under_nested_loops(n: usize) -> String {
    coroutine(nest(n, |i| format!("call void @use(i32 {i})"), maybe(0, suspend(0))))
}

/// Each block leads to both its neighbours, and the row is entered at both ends.
pub fn irreducible_loops(n: usize) -> String {
    let row = each(n, |i| {
        let [here, before, after] = [i + 1, i, i + 2].map(|index| format!("b{index}"));
        format!("{here}:\n{}", branch(&here, &before, &after))
    });
    plain(format!("br i1 %c, label %b1, label %b{n}\nb0:\nret i32 1\n{row}b{}:", n + 1))
}

/// Two rows of blocks, with a jump from each block of the first into the second.
pub fn ladder(n: usize) -> String {
    let rungs = each(n, |i| {
        let here = format!("rung{i}");
        format!("{here}:\nstore i32 {i}, ptr %a\n{}", branch(&here, &format!("side{i}"), &format!("rung{}", i + 1)))
    });
    let sides =
        each(n, |i| format!("side{i}:\n%v{i} = load i32, ptr %a\ncall void @use(i32 %v{i})\nbr label %side{}", i + 1));
    plain(format!("%a = alloca i32\nbr label %rung0\n{rungs}rung{n}:\nret i32 1\n{sides}side{n}:"))
}

pub fn switch_cases(n: usize) -> String {
    let bodies = each(n, |i| format!("case{i}:\ncall void @use(i32 {i})\nbr label %out"));
    plain(format!("switch i32 %x, {}\n{bodies}out:", cases(n, "out")))
}

pub fn empty_switch_cases(n: usize) -> String {
    let bodies = each(n, |i| format!("case{i}:\nbr label %other"));
    plain(format!("switch i32 %x, {}\n{bodies}other:\ncall void @use(i32 0)\nbr label %out\nout:", cases(n, "out")))
}

pub fn state_machine(n: usize) -> String {
    let bodies = each(n, |i| format!("case{i}:\ncall void @use(i32 {i})\nstore i32 {}, ptr %a\nbr label %loop", i + 1));
    plain(format!(
        "%a = alloca i32\nstore i32 %x, ptr %a\nbr label %loop
loop:\n%state = load i32, ptr %a\nswitch i32 %state, {}\n{bodies}out:",
        cases(n, "out")
    ))
}

/// In SSA form each local needs a phi with an entry for each case.
pub fn a_local_for_each_case(n: usize) -> String {
    let bodies = each(n, |i| format!("case{i}:\nstore i32 {i}, ptr %a{i}\nbr label %out"));
    plain(format!("{}switch i32 %x, {}\n{bodies}out:\n{}", locals(n), cases(n, "out"), each(n, read_local)))
}

/// As Clang writes a scope with many ways out: each sets a flag, and a switch after the clean-up tests that.
pub fn exits_through_one_clean_up(n: usize) -> String {
    let exits = each(n, |i| {
        let (exit, next) = (format!("exit{i}"), format!("next{i}"));
        format!("{}\n{exit}:\nstore i32 {i}, ptr %flag\nbr label %clean\n{next}:", branch(&exit, &exit, &next))
    });
    let ends = each(n, |i| format!("case{i}:\ncall void @use(i32 {i})\nbr label %end"));
    let clean_up = format!("call void @use(i32 %x)\n%way = load i32, ptr %flag\nswitch i32 %way, {}", cases(n, "end"));
    plain(format!("%flag = alloca i32\n{exits}br label %end\nclean:\n{clean_up}\n{ends}end:"))
}

/// Each says whether an object was built, and all are tested at the end.
pub fn flags(n: usize) -> String {
    let cleared = each(n, |i| format!("%flag{i} = alloca i1\nstore i1 false, ptr %flag{i}"));
    let set = each(n, |i| maybe(i, format!("store i1 true, ptr %flag{i}\ncall void @use(i32 {i})")));
    let tested = each(n, |i| {
        let test = format!("%is{i} = load i1, ptr %flag{i}\nbr i1 %is{i}, label %built{i}, label %done{i}");
        format!("{test}\nbuilt{i}:\ncall void @use(i32 {i})\nbr label %done{i}\ndone{i}:")
    });
    plain(cleared + &set + &tested)
}

pub fn fields_with_markers(n: usize) -> String {
    let body = each(n, |i| {
        format!(
            "call void @llvm.lifetime.start.p0(ptr %a)
%a{i} = getelementptr i32, ptr %a, i32 {i}\nstore i32 %x, ptr %a{i}\n{}
call void @llvm.lifetime.end.p0(ptr %a)",
            read_local(i)
        )
    });
    plain(format!("%a = alloca [{n} x i32]\n{body}"))
}

pub fn struct_fields(n: usize) -> String {
    let stores = each(n, |i| format!("%a{i} = getelementptr %S, ptr %a, i32 0, i32 {i}\nstore i32 %x, ptr %a{i}"));
    let body = coroutine(format!("%a = alloca %S\n{stores}{}\n{}", suspend(0), each(n, read_local)));
    format!("%S = type {{ {} }}\n{body}", vec!["i32"; n].join(", "))
}

pub fn values_across_suspends(n: usize) -> String {
    let before = each(n, |i| format!("%v{i} = load volatile i32, ptr @g\n{}", suspend(i)));
    coroutine(before + &each(n, |i| format!("call void @use(i32 %v{i})")))
}

pub fn values_across_blocks(n: usize) -> String {
    let after = each(n, |i| maybe(i, format!("call void @use(i32 %v{i})")));
    coroutine(format!("{}{}\n{after}", values(n), suspend(0)))
}

/// Each value crosses all the later suspends, and a path leads around each of them.
pub fn values_around_suspends(n: usize) -> String {
    let before = each(n, |i| format!("%v{i} = load volatile i32, ptr @g\n{}", maybe(i, suspend(i))));
    coroutine(before + &each(n, |i| format!("call void @use(i32 %v{i})")))
}

pub fn values_between_suspends(n: usize) -> String {
    let after = each(n, |i| maybe(i, format!("call void @use(i32 %v{i})")));
    coroutine(format!("{}\n{}{after}{}", suspend(0), values(n), suspend(1)))
}

/// The frame is gone by the time that the values are used, so they must be loaded early and travel in registers.
pub fn values_after_free(n: usize) -> String {
    let after = each(n, |i| maybe(i, format!("call void @use(i32 %v{i})")));
    let free = "%early = call ptr @llvm.coro.free(token %id, ptr %handle)\ncall void @free(ptr %early)";
    coroutine(format!("{}{}\n{free}\n{after}br label %end\nnever:", values(n), suspend(0)))
}

pub fn locals_across_suspends(n: usize) -> String {
    coroutine(locals(n) + &each(n, suspend) + &each(n, read_local))
}

pub fn locals_across_blocks(n: usize) -> String {
    coroutine(format!("{}{}\n{}", locals(n), suspend(0), each(n, |i| maybe(i, read_local(i)))))
}

pub fn escaping_locals(n: usize) -> String {
    let starts = each(n, |i| {
        format!("call void @llvm.lifetime.start.p0(ptr %a{i})\ncall void @keep(ptr %a{i})\n{}", suspend(i))
    });
    let ends = each(n, |i| format!("call void @keep(ptr %a{i})\ncall void @llvm.lifetime.end.p0(ptr %a{i})"));
    coroutine(each(n, |i| format!("%a{i} = alloca i8, align 8")) + &starts + &ends)
}

/// Each phi takes the next one's value, so what is known of the last takes a turn of the loop to reach each other.
pub fn phi_ring(n: usize) -> String {
    let next = |i| if i + 1 < n { format!("%p{}", i + 1) } else { "1".to_owned() };
    let phis = each(n, |i| format!("%p{i} = phi i32 [0, %entry], [{}, %resumed0]", next(i)));
    let test = "%more = icmp eq i32 %p0, 0\nbr i1 %more, label %loop, label %out\nout:";
    coroutine(format!("br label %loop\nloop:\n{phis}{}\n{test}", suspend(0)))
}

/// Each phi turns out needless once the next one has.
pub fn needless_phis(n: usize) -> String {
    let phis = each(n, |i| format!("%p{i} = phi i32 [%y, %resumed0], [%p{}, %loop]", (i + 1).min(n - 1)));
    let test = format!("call void @use(i32 %p0)\n{}\nout:", branch("more", "loop", "out"));
    coroutine(format!("{}\n%y = load volatile i32, ptr @g\nbr label %loop\nloop:\n{phis}{test}", suspend(0)))
}

pub fn invokes(n: usize) -> String {
    let calls = each(n, |i| format!("b{i}:\ninvoke void @thrower(i32 {i}) to label %b{} unwind label %pad", i + 1));
    let entries: Vec<_> = (0..n).map(|i| format!("[{i}, %b{i}]")).collect();
    format!(
        "{PRELUDE}@callee = global ptr @use
define void @thrower(i32 %x) alwaysinline {{\n%f = load ptr, ptr @callee\ncall void %f(i32 %x)\nret void\n}}
define i32 @main() personality ptr @__gxx_personality_v0 {{\nbr label %b0\n{calls}b{n}:\nret i32 0
pad:\n%which = phi i32 {}\n%e = landingpad {{ ptr, i32 }} catch ptr null\nret i32 %which\n}}\n",
        entries.join(", ")
    )
}

pub fn long_inlined_callee(n: usize) -> String {
    let calls = each(n, |i| format!("call void %f(i32 {i})"));
    format!(
        "{PRELUDE}@callee = global ptr @use
define void @thrower() alwaysinline {{\n%f = load ptr, ptr @callee\n{calls}ret void\n}}
define i32 @main() personality ptr @__gxx_personality_v0 {{\ninvoke void @thrower() to label %out unwind label %pad
out:\nret i32 0\npad:\n%e = landingpad {{ ptr, i32 }} catch ptr null\nret i32 1\n}}\n"
    )
}

pub fn functions(n: usize) -> String {
    let all = each(n, |i| format!("define internal void @f{i}() {{\ncall void @use(i32 {i})\nret void\n}}"));
    plain(each(n, |i| format!("call void @f{i}()"))) + &all
}

/// Each points to the next.
pub fn globals(n: usize) -> String {
    let all = each(n, |i| format!("@p{i} = internal global ptr @p{}", (i + 1) % n));
    plain(each(n, |i| format!("call void @keep(ptr @p{i})"))) + &all
}

pub fn stray_sigils(n: usize) -> String {
    "@ ".repeat(n)
}

pub fn numbers_without_spaces(n: usize) -> String {
    "-1".repeat(n)
}

pub fn unclosed_comments(n: usize) -> String {
    "/* ".repeat(n)
}

pub fn unclosed_brackets(n: usize) -> String {
    "attributes #0 = { unheard(\n".repeat(n)
}

pub fn undefined_names(n: usize) -> String {
    plain(each(n, |i| format!("%value{i} = add i32 %valeu{i}, 1")))
}
