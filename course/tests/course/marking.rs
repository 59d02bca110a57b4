use crate::{FROZEN, edited, lesson};
use coroscope_course::{Answer, Feedback, Rubric};

fn rubric_in(text: &str, id: &str) -> Rubric {
    Rubric::new(lesson(text).exercises().find(|exercise| exercise.id == id).unwrap()).unwrap()
}

fn rubric(id: &str) -> Rubric {
    rubric_in(FROZEN, id)
}

fn program(name: &str) -> &'static str {
    program_in(FROZEN, name)
}

fn program_in(lesson: &'static str, name: &str) -> &'static str {
    let (_, rest) = lesson.split_once(&format!("program {name}")).unwrap();
    rest.split_once('\n').unwrap().1.split_once("```").unwrap().0
}

fn text(text: &str) -> Answer {
    Answer::Text(text.into())
}

fn list(words: &str) -> Answer {
    Answer::List(words.split_whitespace().map(String::from).collect())
}

#[track_caller]
fn passes(rubric: &Rubric, answer: &Answer) {
    let feedback = rubric.mark(answer);
    assert!(feedback.passed, "{feedback:#?}");
}

#[track_caller]
fn fails(rubric: &Rubric, answer: &Answer, why: &str) -> Feedback {
    let feedback = rubric.mark(answer);
    assert!(!feedback.passed && feedback.message.contains(why), "{why}: {feedback:#?}");
    feedback
}

#[test]
fn an_output_is_held_against_a_run() {
    let rubric = rubric("output");
    passes(&rubric, &text("\n10 \r\n  6\n\n"));
    fails(&rubric, &text("10\n7"), "line 2 differs");
    fails(&rubric, &text("10"), "more than 1 line");
    fails(&rubric, &text("10\n6\n1"), "before your line 3");
    fails(&rubric, &list("10 6"), "another kind");
}

#[test]
fn ticks_are_held_against_the_frame() {
    let rubric = rubric("frame");
    passes(&rubric, &list("next"));
    fails(&rubric, &list("next twice"), "`twice` has no slot");
    fails(&rubric, &list(""), "`next` needs a slot");
}

#[test]
fn any_order_that_works_passes() {
    let rubric = rubric("order");
    passes(&rubric, &list("coro-early coro-split coro-cleanup always-inline"));
    fails(&rubric, &list("always-inline coro-early coro-split coro-cleanup"), "is not inlined");
    fails(&rubric, &list("coro-early coro-cleanup coro-split always-inline"), "In this order");
    fails(&rubric, &list("coro-early coro-split coro-split always-inline"), "exactly the given passes");
}

#[test]
fn the_stage_check_names_the_culprit() {
    let rubric = rubric("blame");
    passes(&rubric, &text("always-inline"));
    fails(&rubric, &text("coro-split"), "another pass breaks");
}

#[test]
fn a_shrink_must_keep_the_behaviour() {
    let (rubric, solution) = (rubric("shrink"), program("powers-small"));
    passes(&rubric, &text("coro powers(m: i64) yields i64 { yield m; yield m * m; let c = m * m; yield m * c; }"));
    fails(&rubric, &text(program("powers")), "The frame has 48 bytes, and may have 40");
    let canned = fails(&rubric, &text("coro powers(n: i64) yields i64 { yield 2; yield 4; yield 8; }"), "line 1");
    assert_eq!(canned.driver, Some(1));
    assert!(
        canned.outputs.is_some_and(|[expected, found]| expected.starts_with("3 3\n") && found.starts_with("2 2\n"))
    );
    fails(&rubric, &text(&edited(solution, "yield n;", "while true {}")), "never ends");
    fails(&rubric, &text(&format!("{solution} fn main() {{}}")), "the driver's");
    fails(&rubric, &text(&format!("{solution} coro helper() {{ yield; }}")), "a new coroutine");
    let broken = fails(&rubric, &text(&edited(solution, "yield n;", "yield q;")), "refuses");
    assert_eq!(broken.notes[0].span, Some(41..42));
}

#[test]
fn an_elision_must_keep_the_coroutine_at_work() {
    let rubric = rubric("elide");
    fails(&rubric, &text(program("leaky")), "is not elided");
    fails(&rubric, &text("fn first(n: i64) -> i64 { destroy(powers(n)); return n * n; }"), "must do the work");
}

#[test]
fn a_repair_cannot_go_round_the_coroutine() {
    let (rubric, solution) = (rubric("repair"), program("count"));
    passes(&rubric, &text(&format!("declare i32 @main()\ndeclare void @print(i32)\n{solution}")));
    fails(
        &rubric,
        &text(&format!("{solution}define void @print(i32 %n) {{ ret void }}")),
        "not the answer's to define",
    );
    fails(&rubric, &text(&edited(solution, "(i32 %from)", "(i32 %from, i32 %more)")), "must have the type `ptr (i32)`");
    fails(&rubric, &text(program("by-hand")), "must stay a coroutine");
    fails(&rubric, &text(&format!("{solution}@n = global i32 0")), "keeps state in a global");
    fails(&rubric, &text(&format!("{solution}@n = external global i32")), "keeps state in a global");
    fails(&rubric, &text(&format!("{solution}define i32 @puts(ptr %s) {{ ret i32 0 }}")), "not the answer's to define");
    fails(&rubric, &text(&format!("target datalayout = \"p:32:32\"\n{solution}")), "size of a pointer");
    fails(&rubric, &text(&format!("{solution}@big = constant [200000000 x i8] zeroinitializer")), "refuses");
    fails(&rubric, &text(&format!("{solution}@open = constant [9 x i8] c\"")), "refuses");
    fails(&rubric, &text(&edited(solution, "call void @free(ptr %frame)", "")), "never frees 1 block");
}

#[test]
fn a_shrink_cannot_hide_its_state_behind_the_frame() {
    let shrink = "kind = \"shrink\"\nfunction = \"count\"\nmax_size = 24";
    let rubric = rubric_in(&edited(FROZEN, "kind = \"repair\"", shrink), "repair");
    passes(&rubric, &text(program("count")));
    fails(&rubric, &text(&edited(program("count"), "@malloc(i64 %size)", "@malloc(i64 64)")), "moved to the heap");
}

#[test]
fn a_split_is_plain_code_that_runs_alike() {
    let (rubric, solution) = (rubric("split"), program("by-hand"));
    fails(&rubric, &text(program("count")), "still uses `coro.id`");
    fails(&rubric, &text(&solution.replace("fastcc ", "")), "`@count.resume` must be `fastcc`");
    let overrun = fails(&rubric, &text(&edited(solution, "i64 24", "i64 16")), "undefined behaviour");
    assert!(solution[overrun.notes[0].span.clone().unwrap()].starts_with("store i32 %from"));
}

#[test]
fn an_address_is_no_right_answer() {
    let answer = edited(program("by-hand"), "load i32, ptr %slot", "load i32, ptr %frame");
    fails(&rubric("split"), &text(&answer), "prints something else");
}

#[test]
fn an_exercise_whose_solution_fails_marks_nobody() {
    let lesson = lesson(&edited(FROZEN, "max_size = 40", "max_size = 8"));
    let why = Rubric::new(lesson.exercises().find(|exercise| exercise.id == "shrink").unwrap()).err().unwrap();
    assert!(why.starts_with("the solution fails"), "{why}");
}

const ELISION: &str = include_str!("../../../assets/lessons/15-elision.md");

#[test]
fn the_chain_blames_the_link_that_is_out_of_place() {
    let rubric = rubric_in(ELISION, "chain");
    for (middle, why) in [
        ("infer-attrs inline coro-elide coro-devirt coro-cleanup", "coro-devirt shows which"),
        ("infer-attrs coro-elide inline coro-devirt coro-cleanup", "inline runs after coro-elide"),
        ("inline coro-devirt coro-elide infer-attrs coro-cleanup", "Only infer-attrs can show"),
        ("infer-attrs coro-cleanup inline coro-devirt coro-elide", "coro-elide runs after coro-cleanup"),
    ] {
        fails(&rubric, &list(&format!("coro-early coro-split {middle}")), why);
    }
}

#[test]
fn each_starter_of_an_elision_is_told_what_its_hints_expect() {
    for (lesson, id, starter, why) in [
        (ELISION, "ask", "upto", "without asking `coro.alloc`"),
        (ELISION, "one-at-a-time", "total", "shares a variable with other handles"),
        (include_str!("../../../assets/lessons/16-webassembly.md"), "no-heap", "gaps", "and the limit is 16384"),
    ] {
        fails(&rubric_in(lesson, id), &text(program_in(lesson, &format!("{starter} "))), why);
    }
}
