//! Coro programs that grow in one direction. Each function takes a size and gives the text.

use super::each;

const CHILD: &str = "coro child(x: i32) yields i32 { yield x; }\n";

fn coroutine(body: String) -> String {
    format!("{CHILD}coro parent(x: i32) yields i32 {{\n{body}}}\nfn main() {{ for v in parent(3) {{ print(v); }} }}\n")
}

pub fn yields(n: usize) -> String {
    coroutine(each(n, |i| format!("yield x + {i};")))
}

pub fn awaits(n: usize) -> String {
    coroutine(each(n, |i| format!("await child({i});")))
}

pub fn defers(n: usize) -> String {
    coroutine(each(n, |i| format!("defer print({i});")) + "yield x;")
}

pub fn defers_and_yields(n: usize) -> String {
    coroutine(each(n, |i| format!("let v{i} = x * {i}; defer print(v{i}); yield v{i};")))
}

pub fn defers_and_exits(n: usize) -> String {
    let body = each(n, |i| format!("defer print({i}); if x == {i} {{ return; }} if x == -{i} {{ throw {i}; }}"));
    format!("fn work(x: i32) {{\n{body}}}\nfn main() {{ work(3); }}\n")
}

pub fn arrays_and_yields(n: usize) -> String {
    coroutine(each(n, |i| format!("let a{i} = [x, {i}]; yield x;")) + &each(n, |i| format!("print(a{i}[x & 1]);")))
}

pub fn live_handles(n: usize) -> String {
    let starts = each(n, |i| format!("let h{i} = child({i});"));
    let ends = each(n, |i| format!("if !done(h{i}) {{ resume(h{i}); }} destroy(h{i});"));
    format!("{CHILD}fn main() {{\n{starts}{ends}}}\n")
}

/// All the ramps end up in one function, where each frame might be elided.
pub fn inlined_handles(n: usize) -> String {
    format!("#[inline(always)]\n{}", live_handles(n))
}

pub fn loops_in_a_row(n: usize) -> String {
    coroutine(each(n, |i| format!("for v in child({i}) {{ if v > x {{ break; }} yield v; }}")))
}

pub fn handles_across_yields(n: usize) -> String {
    coroutine(each(n, |i| format!("let h{i} = child({i}); defer destroy(h{i}); yield value(h{i});")))
}

pub fn try_blocks(n: usize) -> String {
    coroutine(each(n, |i| format!("try {{ if x == {i} {{ throw x; }} yield {i}; }} catch e {{ print(e); }}")))
}

/// In SSA form each variable needs a phi with an entry for each arm.
pub fn a_variable_for_each_arm(n: usize) -> String {
    let arms = each(n, |i| format!("if x == {i} {{ v{i} = 1; }} else"));
    let uses = each(n, |i| format!("print(v{i});"));
    coroutine(each(n, |i| format!("let v{i} = x;")) + &arms + "{ yield x; }\n" + &uses)
}

pub fn else_ifs(n: usize) -> String {
    coroutine(each(n, |i| format!("if x == {i} {{ print({i}); }} else")) + "{ yield x; }\n")
}

pub fn coroutines(n: usize) -> String {
    let callers = each(n, |i| format!("coro c{i}() yields i32 {{ yield {i}; }} fn f{i}() {{ await c{i}(); }}"));
    format!("{callers}fn main() {{\n{}}}\n", each(n, |i| format!("f{i}();")))
}

pub fn call_depth(n: usize) -> String {
    let chain = each(n, |i| format!("fn f{i}(x: i32) {{ if x > 0 {{ f{}(x - 1); }} print({i}); }}", i + 1));
    format!("{chain}fn f{n}(x: i32) {{}}\nfn main() {{ f0(3); }}\n")
}

pub fn await_depth(n: usize) -> String {
    let chain = each(n, |i| format!("coro c{i}() yields i32 {{ await c{}(); }}", i + 1));
    format!("{chain}coro c{n}() yields i32 {{ yield 1; }}\nfn main() {{ await c0(); }}\n")
}

pub fn mutual_recursion(n: usize) -> String {
    let ring = each(n, |i| format!("fn f{i}(x: i32) {{ if x > 0 {{ f{}(x - 1); }} print({i}); }}", (i + 1) % n));
    format!("{ring}fn main() {{ f0(3); }}\n")
}

pub fn unknown_names(n: usize) -> String {
    format!("fn main() {{\n{}}}\n", each(n, |i| format!("let value{i} = valeu{i};")))
}
